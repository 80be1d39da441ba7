"""Judge any function on its caller's inputs, and say when a failure allows no verdict."""

import copy
import dis
import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.hanoi.ambiguity import lacks_instance
from hanoi_edu.checking.inputs import size_of
from hanoi_edu.checking.mistakes import RECURSION_FAULTS
from hanoi_edu.checking.observe import Seen
from hanoi_edu.checking.recursion.judge import Verdict, judge
from hanoi_edu.checking.recursion.task import Expected, Reference, Task
from hanoi_edu.checking.running.exposure import Risk, exposure_of
from hanoi_edu.checking.running.observations import Outcome, Request
from hanoi_edu.checking.running.records import to_json
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments, Spec
from hanoi_edu.language import _
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts
from hanoi_edu.tutor.explaining import Explanation, explain_and_ask
from hanoi_edu.tutor.further_tests import nearby_inputs
from hanoi_edu.tutor.questions import Answers
from hanoi_edu.tutor.shared_state import left_behind
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials, with_trials
from hanoi_edu.tutor.wording import explained

_LARGE_INPUT = 900  # from this size on, a right function may go too deep as well


def name_of(fn: Callable[..., Any]) -> str:
    return getattr(fn, "__name__", "function")


def _copied(args: Arguments) -> Arguments:
    """A deep copy of an input. An open file or the like cannot be copied, so it is shared."""
    shared = {id(each): each for each in args if exposure_of(each).risk is Risk.OPEN}
    return copy.deepcopy(args, shared)


def request_for(fn: Callable[..., Any], inputs: list[Arguments]) -> Request:
    return Request(name_of(fn), list(map(_copied, inputs)))


def task_for(
    fn: Callable[..., Any], spec: Spec, expected: list[Expected], solvers: list[str]
) -> Task:
    known = Reference(expected, solvers, needs_recursion=False)
    return Task(spec, name_of(fn), "", recorded=json.dumps(to_json(known)))


def judged(
    fn: Callable[..., Any],
    tasks: list[Task],
    seen: Seen,
    answers: Answers,
    reference: Callable[..., Any] | None = None,
) -> Explanation:
    """The verdict on the first of the tasks that fails, explained. All have the same inputs."""
    observation, solution = to_json(seen), reference if _may_ask_more(reference) else None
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
    if verdict.got and (unjudged := no_verdict(fn, task, verdict)):
        return Explanation(unjudged)
    found = explain_and_ask(fn, task, verdict.feedback, verdict.failing, solution, answers)
    kind = found.feedback.mistake if found.feedback.mistake in RECURSION_FAULTS else None
    return found._replace(feedback=replace(found.feedback, mistake=kind))


def _may_ask_more(reference: Callable[..., Any] | None) -> bool:
    """False for a reference that may act outside Python unseen, or that gives one fixed result."""
    if exposure_of(reference).risk > Risk.GUARDED:
        return False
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


def no_verdict(fn: Callable[..., Any], task: Task, verdict: Verdict) -> Feedback | None:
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
            UNREADABLE, verdict.feedback.headline, (*reasons(verdict.feedback, got)[1:],)
        )
    return None


def reasons(fault: Feedback, outcome: Outcome) -> list[str]:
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


def _has_memo(trials: Trials) -> bool:
    """True for a dictionary in a default or a global. An object may be made for one task."""
    variables = (each for each in trials.reach.variables if type(each.get()) is dict)
    return any(each.is_default or trials.program.origin(each) for each in variables)


def _on_second_run(trials: Trials) -> Feedback | None:
    if not trials.may_repeat:
        return None
    args = trials.inputs[-1]
    found = left_behind(trials, [], args)
    if not found and _has_memo(trials):
        # A memo may hold answers that are right only for other arguments.
        nearby = nearby_inputs(trials, trials.afresh(args))
        others = (each for each in nearby if not trials.afresh(each, SIDE_BUDGET).run.failed)
        found = next(filter(None, (left_behind(trials, [o], args) for o in others)), None)
    return explained(Feedback(WRONG, ""), trials, found, CallVerdicts()) if found else None
