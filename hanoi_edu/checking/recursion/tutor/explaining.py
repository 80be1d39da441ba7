"""The tutor's entrance. It runs after the verdict is settled, and never changes that verdict."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import WRONG, Feedback
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.recursion.tutor import symptoms
from hanoi_edu.checking.recursion.tutor.blaming import blame
from hanoi_edu.checking.recursion.tutor.marking import Marks, mark_the_rest
from hanoi_edu.checking.recursion.tutor.trials import SIDE_BUDGET, Trials
from hanoi_edu.checking.recursion.tutor.wording import explained, with_evidence
from hanoi_edu.checking.running.call import BUDGET
from hanoi_edu.checking.running.observations import prepared
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments, Hanoi, Moves

# The judge's names for the faults that the tutor can say more about.
_OF_ANSWERS = {
    "wrong-value", "wrong-output", "wrong-change", "wrong-drawing", "missing-return",
    "printed-not-returned", "never-stops", "crash", "too-much-output", "changes-arguments",
}  # fmt: skip
_OF_ANY_FUNCTION = ("crash", "shared-state", "result-dropped", "early-return")
_OF_STOPS = ("never-stops", "too-much-output")
_ENDLESS = replace(BUDGET, steps=100_000)  # enough of a run that is known not to end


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
    if feedback.status != WRONG or failing is None or feedback.mistake == "blanks-left":
        return feedback
    is_tower = isinstance(task.spec, Hanoi)
    if is_tower and sorted(map(str, failing[1:])) != ["A", "B", "C"]:
        return feedback
    task = _as_moves(task, failing[1:]) if is_tower else task
    args = next((each for each in task.inputs if pack(each) == pack(failing)), None)
    if args is None:
        return feedback
    with prepared(fn, task.given) as reach:
        trials = Trials(fn, reach, task, solution)
        if feedback.mistake == "too-many-calls":
            return _too_many_calls(trials, feedback)
        makes_moves = isinstance(task.spec, Moves)
        if not (makes_moves or feedback.mistake in _OF_ANSWERS):
            return feedback
        marks = Marks()
        found = blame(trials, args, marks, _ENDLESS if feedback.mistake in _OF_STOPS else BUDGET)
        if found is None:
            return feedback
        if feedback.mistake == "changes-arguments" and found.fault != "shared-state":
            return replace(feedback, mistake="shared-state")
        if not found.first_trial:
            mark_the_rest(trials, found.trial, marks)
        # A Hanoi function keeps the puzzle's own name for its fault, and a loop has no base case.
        if feedback.mistake == "wrong-change" and not found.is_confirmed:
            return feedback  # a trace does not keep how each call left its arguments
        if not is_tower and (reach.names_itself or found.fault in _OF_ANY_FUNCTION):
            return explained(feedback, trials, found, marks)
        found = found if found.is_confirmed else replace(found, place=None)
        return with_evidence(feedback, found, marks) if is_tower or found.place else feedback


def _as_moves(task: Task, pegs: Arguments) -> Task:
    """The classic puzzle as a check on single inputs, so that each call can be judged.

    `pegs` holds the source "A", the spare "B" and the target "C", in the function's own order.
    """
    source, target = pegs.index("A"), pegs.index("C")
    spec = Moves(
        [(n, *pegs) for n in range(1, 5)],
        ends=lambda n, *given: (given[source] * n, given[target] * n),
        returns=isinstance(task.spec, Hanoi) and task.spec.returns,
    )
    return replace(task, spec=spec)


def _too_many_calls(trials: Trials, feedback: Feedback) -> Feedback:
    for args in trials.inputs:
        trial = trials.afresh(args, SIDE_BUDGET)
        if found := symptoms.repeated_work(trial, share=0):
            # The tree shows a smaller input than the failing one, so no call is named to watch.
            return replace(explained(feedback, trials, found, Marks()), blamed_call=None)
        if trial.run.failed:
            break
    return feedback
