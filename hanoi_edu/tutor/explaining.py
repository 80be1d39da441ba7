"""The tutor's entrance. It runs after the verdict is settled, and never changes that verdict."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from hanoi_edu.checking.feedback import WRONG, Feedback
from hanoi_edu.checking.recursion.constructs import constructs_in
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.call import BUDGET
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments, Hanoi, Moves
from hanoi_edu.language import _
from hanoi_edu.tutor import symptoms
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts, is_isolated, mark_the_rest
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.hanoi import explain_hanoi
from hanoi_edu.tutor.localisation import blame
from hanoi_edu.tutor.questions import Answers, CallQuestion, next_question
from hanoi_edu.tutor.remarks import remark_on_division
from hanoi_edu.tutor.shared_state import changed_argument
from hanoi_edu.tutor.trials import Trials, with_trials
from hanoi_edu.tutor.wording import explained, with_evidence

# The judge's names for the faults that the tutor can say more about.
_OF_ANSWERS = {
    "wrong-value", "wrong-output", "wrong-change", "wrong-drawing", "missing-return",
    "printed-not-returned", "never-stops", "crash", "too-much-output", "changes-arguments",
}  # fmt: skip
_OF_ANY_FUNCTION = ("crash", "shared-state", "result-dropped", "early-return")
_OF_STOPS = ("never-stops", "too-much-output")
_SMALL_TREE = replace(BUDGET, calls=100)
_ENDLESS = replace(BUDGET, steps=100_000)  # enough of a run that is known not to end


class Explanation(NamedTuple):
    feedback: Feedback
    question: CallQuestion | None = None  # the next one to ask
    call: str | None = None  # a wrong call whose smaller calls are all right


def explain(
    fn: Callable[..., Any],
    task: Task,
    feedback: Feedback,
    failing: Arguments | None,
    solution: Callable[..., Any] | None = None,
) -> Feedback:
    """Add the kind of fault, its line, the marked tree and a question, as far as they are found.

    `feedback` and `failing` are the judge's. `solution` stands in for the task's source text.
    """
    if feedback.status == WRONG and isinstance(task.spec, Hanoi):
        with restrained(fn) as restraint:
            return restraint.noted(explain_hanoi(fn, task, task.spec, feedback))
    if feedback.status != WRONG or failing is None or feedback.mistake == "blanks-left":
        return feedback
    args = next((each for each in task.inputs if pack(each) == pack(failing)), None)
    if args is None:
        return feedback
    with restrained(fn) as restraint:
        work = partial(_with_findings, feedback=feedback, args=args, answers=None)
        return restraint.noted(with_trials(work, fn, task, solution).feedback)


def explain_and_ask(
    fn: Callable[..., Any],
    task: Task,
    feedback: Feedback,
    failing: Arguments | None,
    solution: Callable[..., Any] | None,
    answers: Answers,
) -> Explanation:
    """Like `explain`, for a caller who can answer questions about calls."""
    if feedback.status != WRONG or failing is None:
        return Explanation(feedback)
    work = partial(_with_findings, feedback=feedback, args=failing, answers=answers)
    return with_trials(work, fn, task, solution)


def _with_findings(
    trials: Trials, feedback: Feedback, args: Arguments, answers: Answers | None
) -> Explanation:
    """It asks a question only if there can be `answers`."""
    if not any(each is args for each in trials.inputs):  # it may not be repeated, and was not kept
        return Explanation(feedback)
    if feedback.mistake == "too-many-calls":
        return Explanation(_too_many_calls(trials, args, feedback))
    if not (isinstance(trials.task.spec, Moves) or feedback.mistake in _OF_ANSWERS):
        return Explanation(feedback)
    marks = CallVerdicts(answers=answers or Answers())
    found = blame(trials, args, marks, _ENDLESS if feedback.mistake in _OF_STOPS else BUDGET)
    if found and feedback.mistake == "changes-arguments" and not _is_undoing(found):
        found, marks = changed_argument(trials, found.trial), CallVerdicts()
    if found is None:
        return Explanation(feedback)
    trial, suspect = found.trial, marks.suspect
    if suspect:
        mark_the_rest(trials, trial, marks)
    is_settled = trial.run.failed or found.is_evident or (found.place and trials.has_solution)
    # Nobody can tell the right value of a call that `/` has given a tiny fraction.
    can_ask = answers is not None and not (is_settled or remark_on_division(trials, trial))
    question = next_question(trial, suspect, marks.is_right) if suspect and can_ask else None
    feedback = _told(feedback, trials, found, marks, question)
    if answers is not None and feedback.mistake == "crash":  # a cause only on the failing line
        is_cause = found.fault == "crash" and found.place == trial.run.place
        feedback = replace(feedback, mistake="crash" if is_cause else None)
    is_found = suspect and not question and is_isolated(suspect, marks)
    return Explanation(feedback, question, trial.name(suspect) if suspect and is_found else None)


def _is_undoing(found: Finding) -> bool:
    return found.fault == "shared-state" and found.is_confirmed


def _told(
    feedback: Feedback,
    trials: Trials,
    found: Finding,
    marks: CallVerdicts,
    question: CallQuestion | None,
) -> Feedback:
    """As much of the finding as applies to this function and this check."""
    recurses = trials.reach.names_itself or found.trial.run.trace.recursive_calls
    if recurses or found.fault in _OF_ANY_FUNCTION:
        return explained(feedback, trials, found, marks, question)
    solved = trials.solved(trials.inputs[-1])
    needs_recursion = trials.task.spec.recursive or (solved and solved.recursed)
    if needs_recursion and "loops" not in constructs_in(trials.reach.codes):
        return _without_recursion(feedback)
    if trials.task.spec.recursive:
        feedback = _without_recursion(feedback)
        return with_evidence(feedback, found, marks) if found.is_confirmed else feedback
    return explained(feedback, trials, replace(found, fault=None), marks, question)


def _too_many_calls(trials: Trials, failing: Arguments, feedback: Feedback) -> Feedback:
    for args in (failing, *trials.inputs):
        trial = trials.afresh(args, _SMALL_TREE)
        if found := None if trial.run.failed else symptoms.repeated_work(trial, share=0):
            feedback = explained(feedback, trials, found, CallVerdicts())
            if args is failing:
                return feedback
            note = _("The tree shows the same on a smaller input.")
            return replace(feedback, details=(*feedback.details, note), blamed_call=None)
    return feedback


def _without_recursion(feedback: Feedback) -> Feedback:
    question = _(
        "If you had the answer for a smaller input, how would you get this one from it? Which "
        "line should ask for that smaller answer?"
    )
    details = (*feedback.details, _("Your function never calls itself."))
    return replace(feedback, details=details, advice=(question,), mistake="wrong-smaller-call")
