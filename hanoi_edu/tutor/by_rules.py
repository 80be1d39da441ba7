"""Diagnose any function by the rules of recursion, where no result is known."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_edu.checking.feedback import UNMARKED, WRONG, Feedback
from hanoi_edu.checking.recursion.endings import explain_ending, no_value
from hanoi_edu.checking.recursion.judge import Verdict
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.exposure import exposure_of
from hanoi_edu.checking.running.observations import Outcome, observe_calls
from hanoi_edu.checking.specs import Arguments, Returns
from hanoi_edu.language import _, joined, ngettext
from hanoi_edu.tracing.budget import Stop
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tutor import failed_runs, symptoms
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.on_inputs import name_of, no_verdict, reasons, request_for
from hanoi_edu.tutor.remarks import remark_on_division
from hanoi_edu.tutor.shared_state import left_behind
from hanoi_edu.tutor.symptoms import evident_fault
from hanoi_edu.tutor.trial import Trial
from hanoi_edu.tutor.trials import Trials, with_trials
from hanoi_edu.tutor.wording import explained

_WASTEFUL_SHARE = 0.3  # of the calls


def by_the_rules(
    fn: Callable[..., Any], inputs: list[Arguments], needs_value: bool = False
) -> Feedback:
    """The faults that show without a reference. With `needs_value`, None is no answer."""
    task = Task(Returns(inputs, recursive=None), name_of(fn), "")
    if exposure_of(fn, inputs).risk:  # these may be the only runs that can be made
        observe_calls(fn, request_for(fn, inputs))
    return with_trials(partial(_first_broken_rule, needs_value=needs_value), fn, task)


def _first_broken_rule(trials: Trials, needs_value: bool) -> Feedback:
    wasteful, remark = None, ""
    for place, args in enumerate(trials.inputs):
        trial = trials.afresh(args)
        found = None if trial.run.trace.stopped == Stop.DEPTH else evident_fault(trials, trial)
        if not (found or trial.run.failed):
            found = left_behind(trials, trials.inputs[:place][-1:], args)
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
    if unjudged := no_verdict(trials.fn, trials.task, Verdict(fault, trial.args, None, outcome)):
        return replace(unjudged, status=UNMARKED)
    is_meant = not trace.stopped and trial.run.place.text.startswith("raise ")
    if fault.status != WRONG or not outcome.started or is_meant:
        details = tuple(reasons(fault, outcome)[1:])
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
        "Whether the answers are right was not checked. For that, write `examples=[({input}, ?)]` "
        "in place of `inputs`, with the result that you expect in place of the question mark."
    )
    args = trials.task.inputs[count // 2]
    is_bare = len(args) == 1 and type(args[0]) is not tuple
    advice = advice.format(input=describe(args[0] if is_bare else args))
    headline = headline.format(name=trials.task.function, count=count)
    return Feedback(UNMARKED, headline, (detail,), advice=tuple(filter(None, [remark, advice])))
