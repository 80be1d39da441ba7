"""The tutor of a Hanoi function. The judge names the fault; this finds its line and its call."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, WRONG, Feedback
from hanoi_edu.checking.hanoi import HanoiEvidence, failing_arguments, judge_hanoi, observe_hanoi
from hanoi_edu.checking.hanoi.calling_conventions import without_pauses
from hanoi_edu.checking.hanoi.culprit import Culprit
from hanoi_edu.checking.hanoi.faults import find_fault
from hanoi_edu.checking.hanoi.fitting import best_attempt
from hanoi_edu.checking.hanoi.hints import check_pegs_named, hints_from
from hanoi_edu.checking.hanoi.plans import shortest
from hanoi_edu.checking.hanoi.recording import PRINTED, RETURNED
from hanoi_edu.checking.hanoi.report import pointing_at
from hanoi_edu.checking.hanoi.results import texts_in
from hanoi_edu.checking.hanoi.signature import NO_HINTS, CallingHints, Label
from hanoi_edu.checking.moves.model import Unreadable
from hanoi_edu.checking.moves.runs import moves_from, read_with_any_names
from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.recursion.judge import judge
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.call import BUDGET, run
from hanoi_edu.checking.running.observations import prepared
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.restraint import NotRepeatable, restrained
from hanoi_edu.checking.specs import Hanoi
from hanoi_edu.drawing.tree import MOST_ROWS, CallMark, draw_tree
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.record import Trace
from hanoi_edu.tutor.hanoi_repair import find_culprit
from hanoi_edu.tutor.program import Program

_TREE = replace(BUDGET, calls=200, depth=20, steps=20_000)
_ENDLESS_ROWS = 6


def diagnose_hanoi(
    fn: Callable[..., Any], pegs: Sequence[Label] | None, moves: str | None, **keywords: Any
) -> Feedback:
    """`he.diagnose` for a Hanoi function, with that call's keywords."""
    hints = hints_from(fn, pegs, moves, **keywords)
    seen = observe_hanoi(fn, hints=hints)
    check_pegs_named(hints, seen)
    report = partial(judge_hanoi, exercise=False)
    feedback = report(seen)
    if feedback.status != WRONG or not _may_repeat(fn):
        return feedback
    culprit = _culprit(fn, seen, hints, lambda: report(observe_hanoi(fn, hints=hints)))
    return _with_tree(report(seen, culprit=culprit), fn, seen)


def explain_hanoi(fn: Callable[..., Any], task: Task, spec: Hanoi, feedback: Feedback) -> Feedback:
    """The judge's `feedback` on a wrong answer to an exercise, with the line and the tree."""
    report = partial(judge_hanoi, must_return=spec.returns, fixed_form=spec.form != "any")
    if feedback.mistake == "blanks-left" or not _may_repeat(fn):
        return feedback
    with prepared(fn, task.given):
        with restrained(fn, may_act=False):
            seen = observe_hanoi(fn, spec.returns)
        plain = report(seen)
        if plain.status == RIGHT and feedback.mistake == "wrong-form":
            request = task.request()
            found = _culprit(fn, seen, NO_HINTS, lambda: judge(task, observe(fn, request)).feedback)
            return pointing_at(found, feedback)
        if plain.headline != feedback.headline:  # it breaks another demand of the exercise
            return feedback
        culprit = _culprit(fn, seen, NO_HINTS, lambda: report(observe_hanoi(fn, spec.returns)))
        explained = _with_tree(report(seen, culprit=culprit), fn, seen)
    details = (each for each in feedback.details if each not in plain.details)
    advice = (each for each in feedback.advice if each not in plain.advice)
    return replace(
        explained, details=(*explained.details, *details), advice=(*explained.advice, *advice)
    )


def _may_repeat(fn: Callable[..., Any]) -> bool:
    """If it may not, the check under way notes that less was tried."""
    with restrained(fn) as restraint:
        restraint.consider(fn)
        restraint.tried_less |= not restraint.may_repeat
        return restraint.may_repeat


def _culprit(
    fn: Callable[..., Any], seen: HanoiEvidence, hints: CallingHints, check: Callable[[], Feedback]
) -> Culprit | None:
    def is_right() -> bool:
        with restrained(fn, may_act=False):
            return check().status == RIGHT

    reach = Reach(fn)
    program = Program(reach)
    if not (program.definitions and seen.runs):
        return None
    with restrained(fn) as restraint, suppress(NotRepeatable), restraint.repeating():
        with restrained(fn, may_act=False) as inner, reach.undisturbed():
            inner.consider(fn)
            attempt = best_attempt(fn, reach, hints)
        return find_culprit(program, attempt, find_fault(seen), is_right) if attempt else None
    return None


def _with_tree(feedback: Feedback, fn: Callable[..., Any], seen: HanoiEvidence) -> Feedback:
    """Add the marked tree of the failing run, if the function takes just n and three labels."""
    args = failing_arguments(seen)
    if args is None or len(seen.call.pegs) != 3:
        return feedback
    with restrained(fn) as restraint, Reach(fn).undisturbed(), without_pauses():
        try:
            with restraint.repeating():
                done = run(fn, args, budget=_TREE)
        except NotRepeatable:
            return feedback
    trace = done.trace
    if trace.root is None or not trace.root.children:
        return feedback
    marks = {} if trace.stopped or trace.error else _marks(trace, trace.root, seen)
    blamed = trace.root if marks else None
    if trace.error and not trace.stopped and done.place.line == feedback.line:
        blamed = trace.failed_call
    while (
        blamed and marks and (wrong := [c for c in blamed.children if marks[c] is CallMark.WRONG])
    ):
        blamed = wrong[0]
    marks |= {blamed: CallMark.BLAMED} if blamed else {}
    tree = draw_tree(trace, marks=marks, most_rows=_ENDLESS_ROWS if trace.stopped else MOST_ROWS)
    return replace(feedback, tree=tree, blamed_call=trace.calls.index(blamed) if blamed else None)


def _marks(trace: Trace, root: Call, seen: HanoiEvidence) -> dict[Call, CallMark]:
    """Whether each call takes its disks from its own source to its own target, if that is known."""
    found, start = find_fault(seen), seen.moves.start
    if seen.moves.channel not in (PRINTED, RETURNED) or found.fault == "miscount":
        return {}
    roles = [seen.call.pegs[peg] for peg in (start, 3 - start - found.goal, found.goal)]
    labels = [str(root.args.get(name)) for name in roles]
    printed = dict.fromkeys(trace.calls, "")
    for step in (step for step in trace.steps() if step.kind == "output"):
        call: Call | None = step.call
        while call:
            printed[call] += step.value
            call = trace.callers.get(call)
    texts = [
        printed[call].splitlines() if seen.moves.channel == PRINTED else texts_in(call.result)
        for call in trace.calls
    ]
    try:
        readings = read_with_any_names(texts, labels)
    except Unreadable:
        return {}
    marks = dict.fromkeys(trace.calls, CallMark.UNKNOWN)
    for call, reading in zip(trace.calls, readings, strict=True):
        n, pegs = call.args.get(seen.call.size), [str(call.args.get(name)) for name in roles]
        is_task = type(n) is int and 0 <= n <= 5 and sorted(pegs) == sorted(labels)
        # A line that was not read as a move may be one, so such a call gets no verdict.
        if call.function is root.function and is_task and call.returned and not reading.skipped:
            needed = [(pegs[source], pegs[target]) for source, target in shortest(n, 0, 2)]
            is_right = moves_from(reading, pegs[0]) == needed
            marks[call] = CallMark.RIGHT if is_right else CallMark.WRONG
    return marks if marks[root] is CallMark.WRONG else {}
