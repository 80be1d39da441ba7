"""Trace one call, and if it is a Tower of Hanoi, right or wrong, list its moves for a board."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hanoi_edu.checking.hanoi.ambiguity import speaks_of_hanoi
from hanoi_edu.checking.hanoi.attempts import labels_passed_on, readings_of
from hanoi_edu.checking.hanoi.pegs import LETTERS, MOST_DISKS, Pegs, find_pegs, tower_in
from hanoi_edu.checking.hanoi.recording import LISTS, RETURNED, Arguments, Recording
from hanoi_edu.checking.hanoi.signature import ParameterLayout, is_label, layouts
from hanoi_edu.checking.moves.outcome import is_optimal
from hanoi_edu.checking.moves.runs import RunsReading
from hanoi_edu.checking.moves.vocabulary import in_order
from hanoi_edu.checking.running.reach import Reach, Variable
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.record import Trace, record

_FAMILIES = (LETTERS, ("1", "2", "3"), ("0", "1", "2"), ("a", "b", "c"), ("X", "Y", "Z"))


@dataclass(frozen=True)
class MoveLog:
    disks: int
    names: tuple[str, ...]  # the learner's labels of pegs 0, 1 and 2, from left to right
    start: int
    moves: list[tuple[int, int, int]]  # the index in trace.steps(), the source and the target


def follow(
    fn: Callable[..., Any],
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
    budget: Budget | None = None,
) -> tuple[Trace, MoveLog | None]:
    """The function is called exactly once, and has the effects that any call of it has."""
    kwargs, budget = kwargs or {}, budget or Budget.current()
    for layout in layouts(fn):
        values = {name: parameter.default for name, parameter in layout.parameters.items()}
        values |= dict(zip(layout.parameters, args, strict=False)) | dict(kwargs)
        pegs = _lists_among(values, layout)
        n = values[layout.size] if layout.size else sum(map(len, pegs.state())) if pegs else None
        if type(n) is int and 0 <= n <= MOST_DISKS:
            others = [name for name in values if name not in layout.pegs]
            logs = [Variable(name, values) for name in others if isinstance(values[name], list)]
            given = Arguments(args, kwargs, pegs, logs)
            run = Recording(fn, given, n, Reach(fn), budget, variables=True)
            return run.trace, _log(run, layout, [values[name] for name in layout.pegs])
    return record(fn, args, kwargs, budget, variables=True), None


def _lists_among(values: dict[str, Any], layout: ParameterLayout) -> Pegs | None:
    found = find_pegs(Variable(name, values) for name in layout.pegs)
    found += find_pegs(Variable(name, values) for name in values)
    return next((pegs for pegs in found if tower_in(pegs.state()) is not None), None)


def _log(run: Recording, layout: ParameterLayout, pegs: list[Any]) -> MoveLog | None:
    passed = tuple(map(str, pegs)) if all(map(is_label, pegs)) else ()
    if len(set(passed)) != len(passed):
        return None
    choices = [passed]
    if len(passed) == 2:
        families = [labels_passed_on(run), *_FAMILIES]
        choices = [(*passed, *{*f} - {*passed}) for f in families if {*passed} < {*f}] or [()]
    found = [
        reading
        for given in dict.fromkeys(choices)
        for reading in readings_of([run], given, layout.start)
        if (run.n > 1 and _solves(run, reading))
        or (reading.total and _is_hanoi(run, layout, reading, passed))
    ]
    if not found:
        return _still_board(run, layout, choices[0], pegs)
    best = max(found, key=lambda r: (_solves(run, r), r.sure, r.total, r.channel != RETURNED))
    start = layout.start if passed else best.moves[0][0].source
    if best.channel == LISTS and not passed:
        start = tower_in(run.states[0][1]) or 0
    names = in_order(best.labels)
    place = [names.index(label) for label in best.labels]
    moves = [(move.line, place[move.source], place[move.target]) for move in best.moves[0]]
    return MoveLog(run.n, names, place[start], moves)


def _solves(run: Recording, reading: RunsReading) -> bool:
    moves = [(str(source), str(target)) for source, target in reading.pairs[0]]
    return len(moves) == 2**run.n - 1 and is_optimal(moves)


def _still_board(
    run: Recording, layout: ParameterLayout, labels: tuple[str, ...], pegs: list[Any]
) -> MoveLog | None:
    """The unchanged board of a Hanoi function that makes no move."""
    labels = labels or (layout.pegs if run.pegs and not run.pegs_are_local else ())
    only_counts = run.trace.root is not None and type(run.trace.root.result) is int
    if len(labels) != 3 or ((only_counts or run.line_count) and not run.failed):
        return None
    if speaks_of_hanoi(run) or len(layout.roles) == 3 or _swaps(run, pegs):
        names = in_order(labels)
        return MoveLog(run.n, names, names.index(labels[layout.start]), [])
    return None


def _is_hanoi(
    run: Recording, layout: ParameterLayout, reading: RunsReading, passed: tuple[str, ...]
) -> bool:
    """True if the moves solve the puzzle, or other signs show that it is meant."""
    if speaks_of_hanoi(run):
        return True
    if reading.by_disk or reading.channel == LISTS:
        return reading.channel == LISTS and len(layout.pegs) == 3 and not run.pegs_are_local
    if len(layout.roles) == 3:
        return True
    handed = set(reading.labels) >= set(passed or labels_passed_on(run) or [None])
    if not reading.sure or not handed:
        return False
    if all(map(str.isdecimal, reading.labels)):
        two_calls = any(len(call.children) >= 2 for call in run.trace.recursive_calls[:50])
        one_disk = run.n == reading.total == 1 and reading.directed
        return reading.complete and (two_calls or one_disk)
    return len(passed) == 3 or reading.directed


def _swaps(run: Recording, pegs: list[Any]) -> bool:
    """True if a smaller call gets the same three short names, with two of them swapped."""
    if len(pegs) != 3 or not all(type(peg) is str and len(peg) == 1 for peg in pegs):
        return False
    orders = ([v for v in call.values if type(v) is str] for call in run.trace.recursive_calls[:50])
    return any(sorted(o) == sorted(pegs) and sum(map(str.__eq__, o, pegs)) == 1 for o in orders)
