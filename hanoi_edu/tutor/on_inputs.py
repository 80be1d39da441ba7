"""Diagnose any function on the caller's own inputs, with or without a reference."""

import copy
import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNMARKED, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.hanoi.ambiguity import lacks_instance
from hanoi_edu.checking.mistakes import RECURSION_FAULTS
from hanoi_edu.checking.observe import examine
from hanoi_edu.checking.recursion.endings import explain_ending, no_value
from hanoi_edu.checking.recursion.judge import judge
from hanoi_edu.checking.recursion.task import Expected, Reference, Task
from hanoi_edu.checking.running.exposure import Risk, exposure_of
from hanoi_edu.checking.running.observations import Observation, Outcome, Request, observe_calls
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.records import to_json
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments, Draws, Prints, Returns, Spec, inputs_of
from hanoi_edu.language import _, joined, ngettext
from hanoi_edu.tracing.budget import Stop
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tutor import symptoms
from hanoi_edu.tutor.algorithmic_debugging import Marks
from hanoi_edu.tutor.explaining import explain
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.program import Program
from hanoi_edu.tutor.remarks import remark_on_division
from hanoi_edu.tutor.trials import Trial, Trials, with_trials
from hanoi_edu.tutor.wording import explained

_MOST_INPUTS = 200
_WASTEFUL_SHARE = 0.3  # of the calls
_LARGE_INPUT = 900  # from this size on, a right function may go too deep as well
# The nearest kind of fault, where the tutor could add nothing to the judge's name for it.
_NEAREST = {
    "never-stops": "no-progress",
    "too-much-output": "no-progress",
    "missing-return": "result-dropped",
    "printed-not-returned": "result-dropped",
}


def listed_inputs(inputs: Any) -> list[Arguments]:
    """Each input as a tuple of arguments, the shortest first."""
    is_list = isinstance(inputs, Iterable) and not isinstance(inputs, str | dict)
    items = list(islice(inputs, _MOST_INPUTS + 1)) if is_list else []
    if not 0 < len(items) <= _MOST_INPUTS:
        message = _(
            "inputs must be a list of 1 to {most} things to try, such as inputs=[0, 1, 2, 5]. For "
            "two arguments, write inputs=[(2, 0), (2, 3)]. It was {value}."
        )
        raise ValueError(message.format(most=_MOST_INPUTS, value=describe(inputs)))
    return sorted(inputs_of(Returns(items)), key=lambda args: symptoms.size_of(pack(args)))


def _name(fn: Callable[..., Any]) -> str:
    return getattr(fn, "__name__", "function")


def _copied(args: Arguments) -> Arguments:
    """A deep copy of an input. An open file or the like cannot be copied, so it is shared."""
    shared = {id(each): each for each in args if exposure_of(each).risk is Risk.OPEN}
    return copy.deepcopy(args, shared)


def _request(fn: Callable[..., Any], inputs: list[Arguments]) -> Request:
    return Request(_name(fn), list(map(_copied, inputs)))


def against_reference(
    fn: Callable[..., Any], inputs: list[Arguments], reference: Callable[..., Any]
) -> Feedback:
    task = _task(_name(fn), inputs, reference)
    if task is None:
        return _without_reference(fn, inputs, reference)
    with restrained(fn) as restraint:
        verdict = judge(task, to_json(examine(fn, _request(fn, inputs))))
    if verdict.feedback.status == RIGHT:
        return with_trials(_on_second_run, fn, task, reference) or verdict.feedback
    is_spoiled = any(args is verdict.failing for args in inputs[restraint.harmless_runs + 1 :])
    if is_spoiled and exposure_of(reference, inputs).risk:
        return _after_changes(task.call_text(verdict.failing or ()))
    if verdict.got and (unjudged := _no_verdict(fn, task, verdict.failing or (), verdict.got)):
        return unjudged
    feedback = explain(fn, task, verdict.feedback, verdict.failing, reference)
    kind = _NEAREST.get(feedback.mistake or "", feedback.mistake)
    return replace(feedback, mistake=kind if kind in RECURSION_FAULTS else None)


def _after_changes(call: str) -> Feedback:
    headline = _("`{call}` does not agree with the reference, but there is no verdict.")
    detail = _(
        "Your function acted outside Python on an earlier input, so the reference may have seen "
        "other files than this call did. Try this input alone."
    )
    return Feedback(UNREADABLE, headline.format(call=call), (detail,))


def _without_reference(
    fn: Callable[..., Any], inputs: list[Arguments], reference: Callable[..., Any]
) -> Feedback:
    """The reference may not be run, so only its code shows anything."""
    gives_value = Program(Reach(reference)).always_returns_a_value(_name(reference))
    feedback = by_the_rules(fn, inputs, needs_value=gives_value)
    detail = _(
        "The reference was not run to its end, as it could change a file or act outside Python "
        "in another way. To compare the answers, give a reference that only works them out."
    )
    return replace(feedback, details=(*feedback.details, detail))


def _no_verdict(
    fn: Callable[..., Any], task: Task, args: Arguments, got: Outcome
) -> Feedback | None:
    """Feedback on a failure that a right function may have too."""
    if not got.started and lacks_instance(fn):
        owner, _dot, method = fn.__qualname__.rpartition(".")
        headline = _("This is a method, so give it with an object: `{owner}().{method}`.")
        return Feedback(UNREADABLE, headline.format(owner=owner, method=method))
    is_too_deep = got.ending and got.ending.kind == "depth"
    if is_too_deep and max(symptoms.size_of(pack(args))) >= _LARGE_INPUT:
        headline = _("`{call}` went too deep and was stopped, so there is no verdict.")
        advice = _(
            "With an input this large, that can happen to a right function. Try smaller ones."
        )
        return Feedback(UNREADABLE, headline.format(call=task.call_text(args)), advice=(advice,))
    return None


def _task(name: str, inputs: list[Arguments], reference: Callable[..., Any]) -> Task | None:
    """None if the reference would act outside the process."""
    if not callable(reference):
        message = _(
            "reference must be a right function, with no brackets after it. It was {value}."
        )
        raise TypeError(message.format(value=describe(reference)))
    seen = _seen_if_harmless(reference, inputs)
    if seen is None:
        return None
    call = Task(Returns(inputs), _name(reference), "").call_text(inputs[len(seen.outcomes) - 1])
    if fault := explain_ending(call, seen.outcomes[-1], needs_value=False):
        raise ValueError(
            joined([_("The reference itself fails."), *_reason(fault, seen.outcomes[-1])])
        )
    known = Reference([*map(Expected.of, seen.outcomes)], seen.code.solvers, needs_recursion=False)
    return Task(_spec(inputs, seen.outcomes), name, "", recorded=json.dumps(to_json(known)))


def _seen_if_harmless(reference: Callable[..., Any], inputs: list[Arguments]) -> Observation | None:
    if exposure_of(reference, inputs).risk is Risk.OPEN:
        return None
    with restrained(reference, may_act=False) as restraint:
        seen = observe_calls(reference, _request(reference, inputs))
    return None if restraint.acts else seen


def _reason(fault: Feedback, outcome: Outcome) -> list[str]:
    tuples = _(
        "In `inputs`, a tuple holds the arguments of one call. To pass a tuple as the only "
        "argument, put it inside another: `((1, 2),)`."
    )
    is_refused = not outcome.started and outcome.ending and outcome.ending.error_type == "TypeError"
    return [fault.headline, *fault.details, *[tuples] * bool(is_refused)]


def _spec(inputs: list[Arguments], outcomes: list[Outcome]) -> Spec:
    """Compare whatever the reference does: return, draw, print, or change its arguments."""
    if any(outcome.result is not None for outcome in outcomes):
        return Returns(inputs, recursive=None)
    if any(outcome.pens for outcome in outcomes):
        return Draws(inputs, recursive=None)
    if any(outcome.output for outcome in outcomes):
        return Prints(inputs, recursive=None)
    changes = any(pack(a) != pack(o.arguments) for a, o in zip(inputs, outcomes, strict=True))
    return Returns(inputs, recursive=None, changes=changes or None)


def _on_second_run(trials: Trials) -> Feedback | None:
    found = symptoms.left_behind(trials, [], trials.inputs[-1])
    return explained(Feedback(WRONG, ""), trials, found, Marks()) if found else None


def by_the_rules(
    fn: Callable[..., Any], inputs: list[Arguments], needs_value: bool = False
) -> Feedback:
    """The faults that show without a reference. With `needs_value`, None is no answer."""
    task = Task(Returns(inputs, recursive=None), _name(fn), "")
    if exposure_of(fn, inputs).risk:  # these may be the only runs that can be made
        observe_calls(fn, _request(fn, inputs))
    return with_trials(partial(_first_broken_rule, needs_value=needs_value), fn, task)


def _first_broken_rule(trials: Trials, needs_value: bool) -> Feedback:
    wasteful, remark = None, ""
    for place, args in enumerate(trials.inputs):
        trial = trials.afresh(args)
        if wasteful and trial.run.trace.stopped not in (None, Stop.DEPTH):
            break
        if trial.run.failed:
            return _unfinished(trials, trial)
        if needs_value and trial.root and trial.run.result is None:
            fault = no_value(trials.task.call_text(args), printed=False)
            return explained(fault, trials, symptoms.dropped(trials, trial, trial.root), Marks())
        found = symptoms.lost_result(trials, trial)
        if found := found or symptoms.left_behind(trials, trials.inputs[:place][-1:], args):
            return _rule_broken(trials, found)
        remark = remark or remark_on_division(trials, trial)
        wasteful = wasteful or symptoms.repeated_work(trial, _WASTEFUL_SHARE)
    if wasteful:
        return _rule_broken(trials, wasteful)
    return _no_rule_broken(trials.task, trials.reach.names_itself, remark)


def _unfinished(trials: Trials, trial: Trial) -> Feedback:
    outcome, call, stop = (
        Outcome.of(trial.run),
        trials.task.call_text(trial.args),
        trial.run.trace.stopped,
    )
    fault = explain_ending(call, outcome, needs_value=False)
    assert fault is not None
    if unjudged := _no_verdict(trials.fn, trials.task, trial.args, outcome):
        return replace(unjudged, status=UNMARKED)
    if fault.status != WRONG or not outcome.started:
        return Feedback(
            UNMARKED, fault.headline, tuple(_reason(fault, outcome)[1:]), advice=fault.advice
        )
    if not stop:
        return explained(fault, trials, symptoms.crashed(trials, trial), Marks())
    if stop == Stop.DEPTH:
        return explained(fault, trials, symptoms.endless(trials, trial), Marks())
    if wasteful := symptoms.repeated_work(trial, _WASTEFUL_SHARE):
        return _rule_broken(trials, wasteful)
    headline = _("`{call}` was stopped before it finished, so it was not checked.")
    return Feedback(UNMARKED, headline.format(call=call), (trial.run.trace.explanation,))


def _rule_broken(trials: Trials, found: Finding) -> Feedback:
    headline = _("`{call}` breaks a rule of recursion.")
    fault = Feedback(WRONG, headline.format(call=trials.task.call_text(found.trial.args)))
    return explained(fault, trials, found, Marks())


def _no_rule_broken(task: Task, is_recursive: bool, remark: str) -> Feedback:
    headline = ngettext(
        "`{name}` kept rules 1, 2 and 4 on the {count} input that was tried.",
        "`{name}` kept rules 1, 2 and 4 on the {count} inputs that were tried.",
        len(task.inputs),
    )
    detail = _("Every run reached a base case and stopped, and little or no work was repeated.")
    advice = _(
        "Whether the answers are right was not checked. That part of the design rule is yours: "
        "assume that the smaller calls are right, and check one call against the contract."
    )
    details = (detail if is_recursive else _("It never calls itself, so it is not recursive."),)
    headline = headline.format(name=task.function, count=len(task.inputs))
    return Feedback(UNMARKED, headline, details, advice=tuple(filter(None, [remark, advice])))
