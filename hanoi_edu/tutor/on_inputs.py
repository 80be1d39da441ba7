"""Diagnose any function on the caller's own inputs, with examples, a reference or neither."""

import copy
import dis
import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNMARKED, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.hanoi.ambiguity import lacks_instance
from hanoi_edu.checking.inputs import size_of
from hanoi_edu.checking.mistakes import RECURSION_FAULTS
from hanoi_edu.checking.observe import Seen, examine
from hanoi_edu.checking.recursion.endings import explain_ending, no_value
from hanoi_edu.checking.recursion.judge import Verdict, judge
from hanoi_edu.checking.recursion.task import Expected, Reference, Task
from hanoi_edu.checking.running.exposure import Risk, exposure_of
from hanoi_edu.checking.running.observations import Observation, Outcome, Request, observe_calls
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.records import to_json
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments, Draws, Prints, Returns, Spec
from hanoi_edu.language import _, joined, ngettext
from hanoi_edu.tracing.budget import Stop
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tutor import failed_runs, symptoms
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts
from hanoi_edu.tutor.examples import UNKNOWN, Example
from hanoi_edu.tutor.explaining import Explanation, explain_and_ask
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.further_tests import nearby_inputs
from hanoi_edu.tutor.program import Program
from hanoi_edu.tutor.questions import Answers
from hanoi_edu.tutor.remarks import remark_on_division
from hanoi_edu.tutor.symptoms import evident_fault
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trial, Trials, with_trials
from hanoi_edu.tutor.wording import explained

_WASTEFUL_SHARE = 0.3  # of the calls
_LARGE_INPUT = 900  # from this size on, a right function may go too deep as well


def _name(fn: Callable[..., Any]) -> str:
    return getattr(fn, "__name__", "function")


def _copied(args: Arguments) -> Arguments:
    """A deep copy of an input. An open file or the like cannot be copied, so it is shared."""
    shared = {id(each): each for each in args if exposure_of(each).risk is Risk.OPEN}
    return copy.deepcopy(args, shared)


def _request(fn: Callable[..., Any], inputs: list[Arguments]) -> Request:
    return Request(_name(fn), list(map(_copied, inputs)))


def against_examples(
    fn: Callable[..., Any], examples: list[Example], answers: Answers, left_out: int = 0
) -> Explanation:
    """`left_out` is the number of doctests that could not be made into examples."""
    inputs = [example.args for example in examples]
    seen = examine(fn, _request(fn, inputs))
    is_silent = all(got.result is None for got in seen.outcomes)
    is_silent = is_silent and not Program(Reach(fn)).has_return_value(_name(fn))
    expected = [Expected(each.result, (), each.text or "", [], 1) for each in examples]
    spec: Spec = Returns(inputs, recursive=None)
    doubt = ""
    if left_out:
        doubt = _("Some doctests were not tried, as they are no plain calls of the function.")
    if all(each.text for each in examples) and _prints_only(seen.outcomes, is_silent):
        spec = Prints(inputs, recursive=None)
        expected = [replace(each, result=None) for each in expected]
    elif any(each.result is UNKNOWN for each in examples):
        headline = _("The results in the doctests are not written as Python values.")
        advice = _("Give the expected results yourself, such as examples=[([1, 2, 3], 6)].")
        return Explanation(Feedback(UNREADABLE, headline, advice=(advice,)))
    elif is_silent and _prints_results(examples, seen.outcomes):
        spec = Prints(inputs, recursive=None)
        expected = [Expected(None, (), each.result, [], 1) for each in examples]
        doubt = _(
            "It returns nothing, so the expected result was compared with what it prints. If it "
            "should return that result, it needs a `return`."
        )
    elif is_silent and (place := _changed_place(fn, examples, seen.outcomes)) is not None:
        spec = Returns(inputs, recursive=None, changes=True)
        ends = ((*each.args[:place], each.result, *each.args[place + 1 :]) for each in examples)
        expected = [Expected(None, args, "", [], 1) for args in ends]
        doubt = _(
            "It returns nothing, so the expected result was compared with its changed argument. "
            "If it should return that result, it needs a `return`."
        )
    found = _judged(fn, [_task(fn, spec, expected, seen.code.solvers)], seen, answers)
    if not doubt:
        return found
    feedback = replace(found.feedback, details=(*found.feedback.details, doubt))
    if feedback.status == RIGHT:
        headline = _("`{name}` agrees with the examples that were tried.").format(name=_name(fn))
        feedback = replace(feedback, status=UNMARKED, headline=headline)
    return found._replace(feedback=feedback)


def _prints_only(outcomes: list[Outcome], is_silent: bool) -> bool:
    has_output = any(got.output for got in outcomes)
    return has_output and (is_silent or all(got.result is None for got in outcomes))


def _prints_results(examples: list[Example], outcomes: list[Outcome]) -> bool:
    """True if it prints each expected text. One line may be meant as output, or as a result."""
    printed = [got.output.rstrip() for got in outcomes]
    return all(printed) and printed == [each.result for each in examples]


def _changed_place(
    fn: Callable[..., Any], examples: list[Example], outcomes: list[Outcome]
) -> int | None:
    """The index of an argument that the function changes, and that is of the expected type."""
    assigns_items = Program(Reach(fn)).assigns_items  # a wrong one may put them all back
    for example, got in zip(examples, outcomes, strict=False):
        for place, (before, after) in enumerate(zip(example.args, got.arguments, strict=False)):
            is_alike = type(before) is type(example.result)
            if is_alike and (
                pack(before) != pack(after) or (assigns_items and type(after) is list)
            ):
                return place
    return None


def against_reference(
    fn: Callable[..., Any],
    inputs: list[Arguments],
    reference: Callable[..., Any],
    answers: Answers,
) -> Explanation:
    known = _observed_reference(inputs, reference)
    if known is None:
        return Explanation(_without_reference(fn, inputs, reference))
    expected = list(map(Expected.of, known.outcomes))
    specs = _specs(inputs, known.outcomes)
    tasks = [_task(fn, spec, expected, known.code.solvers) for spec in specs]
    return _judged(fn, tasks, examine(fn, _request(fn, inputs)), answers, reference)


def _task(fn: Callable[..., Any], spec: Spec, expected: list[Expected], solvers: list[str]) -> Task:
    known = Reference(expected, solvers, needs_recursion=False)
    return Task(spec, _name(fn), "", recorded=json.dumps(to_json(known)))


def _judged(
    fn: Callable[..., Any],
    tasks: list[Task],
    seen: Seen,
    answers: Answers,
    reference: Callable[..., Any] | None = None,
) -> Explanation:
    """The verdict on the first of the tasks that fails, explained. All have the same inputs."""
    observation, solution = to_json(seen), reference if _reads_arguments(reference) else None
    for task in tasks:
        if (verdict := judge(task, observation)).feedback.status != RIGHT:
            break
    else:
        return Explanation(with_trials(_on_second_run, fn, tasks[0], solution) or verdict.feedback)
    with restrained(fn) as restraint:
        after_an_act = task.inputs[restraint.harmless_runs + 1 :]
    is_spoiled = any(args is verdict.failing for args in after_an_act)
    if is_spoiled and (reference is None or exposure_of(reference, task.inputs).risk):
        return Explanation(_after_changes(task.call_text(verdict.failing or ())))
    if verdict.got and (unjudged := _no_verdict(fn, task, verdict)):
        return Explanation(unjudged)
    found = explain_and_ask(fn, task, verdict.feedback, verdict.failing, solution, answers)
    kind = found.feedback.mistake if found.feedback.mistake in RECURSION_FAULTS else None
    return found._replace(feedback=replace(found.feedback, mistake=kind))


def _reads_arguments(reference: Callable[..., Any] | None) -> bool:
    """False for a reference that gives one fixed result, and so knows nothing of other calls."""
    code = getattr(reference, "__code__", None)
    if code is None:
        return True
    return any(re.search("_FAST|CLOSURE|DEREF", step.opname) for step in dis.get_instructions(code))


def _after_changes(call: str) -> Feedback:
    headline = _("`{call}` does not give what was expected, but there is no verdict.")
    detail = _(
        "Your function acted outside Python on an earlier input, so this call may have seen "
        "other files than you meant. Try this input alone."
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


def _no_verdict(fn: Callable[..., Any], task: Task, verdict: Verdict) -> Feedback | None:
    """Feedback on a failure that a right function may have too."""
    args, expected, got = verdict.failing or (), verdict.expected, verdict.got
    assert got is not None
    call = task.call_text(args)
    if not got.started and lacks_instance(fn):
        owner, _dot, method = fn.__qualname__.rpartition(".")
        headline = _("This is a method, so give it with an object: `{owner}().{method}`.")
        return Feedback(UNREADABLE, headline.format(owner=owner, method=method))
    stop = got.ending and got.ending.kind
    if stop == "depth" and max(size_of(args)) >= _LARGE_INPUT:
        headline = _("`{call}` went too deep and was stopped, so there is no verdict.")
        advice = _(
            "With an input this large, that can happen to a right function. Try smaller ones."
        )
        return Feedback(UNREADABLE, headline.format(call=call), advice=(advice,))
    if verdict.feedback.mistake == "too-many-calls":
        headline = _("`{call}` made so many calls that it was stopped, so there is no verdict.")
        advice = _("A right function can be this slow. Try a smaller input.")
        return Feedback(UNREADABLE, headline.format(call=call), advice=(advice,))
    is_value = verdict.feedback.mistake == "wrong-value"
    if is_value and expected and pack(expected.result) == pack(got.result):
        headline = _("`{call}` returned `{value}`, a kind of value that the check cannot compare.")
        return Feedback(UNREADABLE, headline.format(call=call, value=describe(got.result)))
    is_example = expected and not expected.arguments  # no reference has shown that the input fits
    if is_example and not got.started:
        return Feedback(
            UNREADABLE, verdict.feedback.headline, (*_reason(verdict.feedback, got)[1:],)
        )
    return None


def _observed_reference(
    inputs: list[Arguments], reference: Callable[..., Any]
) -> Observation | None:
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
    return seen


def _seen_if_harmless(reference: Callable[..., Any], inputs: list[Arguments]) -> Observation | None:
    if exposure_of(reference, inputs).risk is Risk.OPEN:
        return None
    with restrained(reference, may_act=False) as restraint:
        seen = observe_calls(reference, _request(reference, inputs))
    return None if restraint.acts else seen


def _reason(fault: Feedback, outcome: Outcome) -> list[str]:
    advice = _(
        "In an input, a tuple holds the arguments of one call. To pass a tuple as the only "
        "argument, put it inside another: `((1, 2),)`."
    )
    is_refused = not outcome.started and outcome.ending and outcome.ending.error_type == "TypeError"
    if is_refused and outcome.ending and "unhashable" in outcome.ending.error:
        advice = _(
            "A cache such as `@lru_cache` cannot remember a list, a dictionary or a set. Could the "
            "function take a tuple, a string or an index in its place?"
        )
    return [fault.headline, *fault.details, *[advice] * bool(is_refused)]


def _specs(inputs: list[Arguments], outcomes: list[Outcome]) -> list[Spec]:
    """A check for each thing that the reference does: return, draw, print, change its arguments.

    Beside a real result, a changed argument is taken for working space, and is not compared.
    """
    results = [outcome.result for outcome in outcomes if outcome.result is not None]
    specs: list[Spec] = [Returns(inputs, recursive=None)] if results else []
    if any(outcome.pens for outcome in outcomes):
        specs.append(Draws(inputs, recursive=None))
    if any(outcome.output for outcome in outcomes):
        specs.append(Prints(inputs, recursive=None))
    pairs = zip(inputs, outcomes, strict=True)
    changes = any(pack(args) != pack(got.arguments) and not got.pens for args, got in pairs)
    if changes and all(type(result) is bool for result in results):
        specs.append(Returns(inputs, recursive=None, changes=True))
    return specs or [Returns(inputs, recursive=None)]


def _has_memo(trials: Trials) -> bool:
    """True for a dictionary in a default or a global. An object may be made for one task."""
    variables = (each for each in trials.reach.variables if type(each.get()) is dict)
    return any(each.is_default or trials.program.origin(each) for each in variables)


def _on_second_run(trials: Trials) -> Feedback | None:
    args = trials.inputs[-1]
    found = symptoms.left_behind(trials, [], args)
    if not found and trials.may_repeat and _has_memo(trials):
        # A memo may hold answers that are right only for other arguments.
        nearby = nearby_inputs(trials, trials.afresh(args))
        others = (each for each in nearby if not trials.afresh(each, SIDE_BUDGET).run.failed)
        found = next(filter(None, (symptoms.left_behind(trials, [o], args) for o in others)), None)
    return explained(Feedback(WRONG, ""), trials, found, CallVerdicts()) if found else None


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
        found = None if trial.run.trace.stopped == Stop.DEPTH else evident_fault(trials, trial)
        if not (found or trial.run.failed):
            found = symptoms.left_behind(trials, trials.inputs[:place][-1:], args)
        if found and not trial.run.error:
            headline = _("`{call}` has a fault, whatever it is meant to give.")
            fault = Feedback(WRONG, headline.format(call=trials.task.call_text(args)))
            return explained(fault, trials, found, CallVerdicts())
        wasteful = wasteful or symptoms.repeated_work(trial, _WASTEFUL_SHARE)
        if trial.run.failed:
            return _with_remark(_unfinished(trials, trial, found), wasteful)
        if needs_value and trial.root and trial.run.result is None:
            fault = no_value(trials.task.call_text(args), printed=False)
            found = failed_runs.gave_none(trials, trial, trial.root)
            return explained(fault, trials, found, CallVerdicts())
        remark = remark or remark_on_division(trials, trial)
    return _with_remark(_no_fault_found(trials, remark), wasteful)


def _with_remark(feedback: Feedback, wasteful: Finding | None) -> Feedback:
    """Repeated work makes a function slow, and not wrong."""
    if not (wasteful and feedback.status == UNMARKED):
        return feedback
    remark = _("That repeated work makes it slow, but not wrong. How could it keep that answer?")
    return replace(feedback, details=(*feedback.details, joined([*wasteful.facts, remark])))


def _unfinished(trials: Trials, trial: Trial, found: Finding | None) -> Feedback:
    outcome, call = Outcome.of(trial.run), trials.task.call_text(trial.args)
    fault, trace = explain_ending(call, outcome, needs_value=False), trial.run.trace
    assert fault is not None
    if unjudged := _no_verdict(trials.fn, trials.task, Verdict(fault, trial.args, None, outcome)):
        return replace(unjudged, status=UNMARKED)
    is_meant = not trace.stopped and trial.run.place.text.startswith("raise ")
    if fault.status != WRONG or not outcome.started or is_meant:
        details = tuple(_reason(fault, outcome)[1:])
        return Feedback(UNMARKED, fault.headline, details, advice=() if is_meant else fault.advice)
    if trace.stopped not in (None, Stop.DEPTH):
        headline = _("`{call}` was stopped before it finished, so it was not checked.")
        return Feedback(UNMARKED, headline.format(call=call), (trace.explanation,))
    found = found or (failed_runs.endless if trace.stopped else failed_runs.crashed)(trials, trial)
    return explained(fault, trials, found, CallVerdicts())


def _no_fault_found(trials: Trials, remark: str) -> Feedback:
    count = len(trials.task.inputs)
    headline = ngettext(
        "`{name}` shows no fault by itself on the {count} input that was tried.",
        "`{name}` shows no fault by itself on the {count} inputs that were tried.",
        count,
    )
    detail = _("Every run reached a base case and stopped.")
    if not trials.reach.names_itself:
        detail = _("It never calls itself, so it is not recursive.")
    advice = _(
        "Whether the answers are right was not checked. For that, say what you expect, such as "
        "`examples=[([1, 2, 3], 6)]` in place of `inputs`."
    )
    headline = headline.format(name=trials.task.function, count=count)
    return Feedback(UNMARKED, headline, (detail,), advice=tuple(filter(None, [remark, advice])))
