"""Judge the calls of a wrong run one by one, from the smallest up, as in an induction."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from hanoi_edu.tracing.calls import Call
from hanoi_edu.tutor.questions import MOST_ASKABLE, Answers
from hanoi_edu.tutor.trial import Trial, comparable
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials

MOST_JUDGED = 60  # calls


@dataclass
class CallVerdicts:
    """A call that is in neither collection could not be judged."""

    is_right: dict[Call, bool] = field(default_factory=dict)
    right_alone: set[Call] = field(default_factory=set)  # wrong only because of earlier calls
    answers: Answers = field(default_factory=Answers)
    suspect: Call | None = None  # a wrong call with no call below it that is known to be wrong


def lowest_wrong_call(trials: Trials, trial: Trial, marks: CallVerdicts) -> Call | None:
    """A wrong call with no call below it that is known to be wrong. It fills in `marks`."""
    call = trial.root
    for each in trial.run.trace.calls[1:MOST_ASKABLE] if marks.answers.texts else ():
        if (verdict := marks.answers.verdict(trial, each)) is not None:
            marks.is_right[each] = verdict
    while call and not trial.run.trace.stopped:
        marks.is_right[call] = False
        for child in call.children[:MOST_JUDGED]:
            if child not in marks.is_right:
                _judge(trials, trial, child, marks)
        wrong = next((c for c in doubtful_calls(call, marks)[1:] if c in marks.is_right), None)
        if wrong is None or len(marks.is_right) > MOST_ASKABLE:
            break
        call = wrong
    marks.suspect = call
    return call


def doubtful_calls(call: Call, marks: CallVerdicts) -> list[Call]:
    """This call and those below it, without the right calls and what lies below those."""
    calls = [call]
    for each in islice(calls, MOST_ASKABLE):  # the list grows
        calls += [child for child in each.children if not marks.is_right.get(child)]
    return calls


def is_isolated(call: Call, marks: CallVerdicts) -> bool:
    """True for a wrong call whose smaller calls are all known to be right."""
    return marks.is_right.get(call) is False and all(
        marks.is_right.get(child) or child.name == "__init__" for child in call.children
    )


def mark_the_rest(trials: Trials, trial: Trial, marks: CallVerdicts) -> None:
    for call in trial.run.trace.calls[:MOST_JUDGED]:
        if call not in marks.is_right and call.returned:
            _judge(trials, trial, call, marks)


def _judge(trials: Trials, trial: Trial, call: Call, marks: CallVerdicts) -> None:
    """Run the call again by itself, as a trace does not keep all that a check looks at."""
    args = trials.as_input(call, trial)
    if args is None or trials.solved(args) is None:
        return
    if not trials.may_repeat:
        if (verdict := trials.verdict_on_result(args, call)) is not None:
            marks.is_right[call] = verdict
        return
    alone = trials.afresh(args, SIDE_BUDGET)
    verdict = trials.verdict(alone)
    if verdict is None or alone.root is None or alone.run.trace.stopped:
        return
    if _ended_alike(call, alone.root):
        marks.is_right[call] = verdict
    elif verdict:
        marks.is_right[call] = False
        marks.right_alone.add(call)


def _ended_alike(one: Call, other: Call) -> bool:
    return (one.returned, one.printed, comparable([one.result])) == (
        other.returned, other.printed, comparable([other.result]),
    )  # fmt: skip


def began_alike(one: Call, other: Call) -> bool:
    return one.name == other.name and comparable(one.values) == comparable(other.values)


class Parting(NamedTuple):
    """The first call that does not act like its twin in the repaired run."""

    call: Call
    twin: Call
    calls_differ: bool  # if not, they made the same calls, got the same back, and ended apart


def first_parting(trial: Trial, mended: Trial, marks: CallVerdicts) -> Parting | None:
    """Follow both runs until they part."""
    root, repaired = trial.root, mended.root
    assert root is not None and repaired is not None
    stack = [(root, repaired, _paired(root, repaired))]
    while stack:
        call, twin, children = stack[-1]
        child, other = next(children, (None, None))
        if child and other and began_alike(child, other):
            is_alike = child.result is not None and _ended_alike(child, other)
            is_alike = is_alike and trial.printed_by(child) == mended.printed_by(other)
            if not (is_alike or marks.is_right.get(child)):  # a right call is never to blame
                stack.append((child, other, _paired(child, other)))
            continue
        # A call that crashed has not made other calls: it did not get as far as making them.
        calls_differ = bool(child or (other and call.returned))
        if calls_differ or not _ended_alike(call, twin):
            return Parting(call, twin, calls_differ)
        stack.pop()
    return None


def _paired(one: Call, other: Call) -> Iterator[tuple[Call | None, Call | None]]:
    return zip([*one.children, None], [*other.children, None], strict=False)
