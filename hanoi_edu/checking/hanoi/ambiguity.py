"""When what was seen of a function allows more than one verdict, and why."""

import inspect
import re
from collections.abc import Callable
from itertools import pairwise, permutations
from typing import Any

from hanoi_edu.checking.hanoi.attempts import ConventionAttempt, labels_passed_on
from hanoi_edu.checking.hanoi.calling_conventions import BUDGET, without_pauses
from hanoi_edu.checking.hanoi.counts import may_be_no_count
from hanoi_edu.checking.hanoi.errors import doubt_about_error
from hanoi_edu.checking.hanoi.evidence import Doubt
from hanoi_edu.checking.hanoi.pegs import LETTERS
from hanoi_edu.checking.hanoi.plans import SIZES
from hanoi_edu.checking.hanoi.recording import (
    APPENDED,
    LISTS,
    PRINTED,
    RETURNED,
    Arguments,
    Recording,
)
from hanoi_edu.checking.hanoi.signature import HANOI_WORD, meanings
from hanoi_edu.checking.moves.runs import RunsReading

_WITHOUT_EFFECT = {"print", "len", "range", "list", "str", "append", "extend", "format", "join"}
_COUNTS_MOVES = re.compile(r"(?:_|count|min|imum|num|ber|of|total|get)*moves?(?:_?count)?", re.I)


def lacks_instance(fn: Callable[..., Any]) -> bool:
    """True for a method that was taken from its class, and not from an object."""
    if not inspect.isfunction(fn) or "." not in fn.__qualname__:
        return False
    owner = fn.__globals__.get(fn.__qualname__.split(".")[-2])
    in_class = isinstance(owner, type) and vars(owner).get(fn.__name__) is fn
    first = "".join(fn.__code__.co_varnames[:1])
    return first == "self" or (in_class and "size" not in meanings(first))


def parameter_for_disks(attempt: ConventionAttempt) -> str:
    """The parameter that takes a list of disks, if the function makes moves when it gets one."""
    parameters = attempt.layout.parameters
    needed = [name for name, p in parameters.items() if p.default is p.empty]
    for name in needed if len(needed) in (1, 4) else ():
        others = dict(zip((other for other in needed if other != name), LETTERS, strict=False))
        given = Arguments(*attempt.layout.bind({name: [3, 2, 1], **others}))
        with attempt.reach.undisturbed(), without_pauses():
            run = Recording(attempt.fn, given, 3, attempt.reach, BUDGET)
        if not run.failed and run.trace.recursive_calls and run.line_count:
            return name
    return ""


def unexplained_parameters(attempt: ConventionAttempt) -> list[str]:
    """The extra parameters whose purpose shows neither in their name nor in the run."""
    moved = any(reading.channel == LISTS and reading.total for reading in attempt.readings)
    return [
        name
        for name, kind in zip(attempt.layout.extras, attempt.convention.extras, strict=True)
        if not meanings(name) - {"size"}
        and f"{APPENDED} {name}" not in attempt.last.channels
        and not (kind == "board" and moved)
    ]


def doubt_about(
    attempt: ConventionAttempt, counts: list[list[int]], must_return: bool = False
) -> Doubt:
    """Why no verdict is safe, or "". `counts` are the numbers of moves that each run reported."""
    if attempt.reading and attempt.reading.joined and not attempt.last.failed:
        return "joined-pegs"
    if attempt.perfect and attempt.reading:
        doubt = _doubt_when_perfect(attempt, attempt.reading, must_return)
        return doubt or _doubt_about_count(attempt, counts)
    if unexplained_parameters(attempt) and (attempt.last.line_count or not _counts_rightly(counts)):
        return "parameters"
    if attempt.last.trace.truncated:
        plain_call = len(attempt.layout.pegs) == 3 and not attempt.layout.extras
        return "" if attempt.size_is_known or plain_call else "parameters"
    if _may_ignore_n(attempt):
        return "ignores-n"
    if attempt.last.failed:
        return doubt_about_error(attempt)
    if attempt.reading is None:
        return _doubt_without_moves(attempt, counts)
    if not attempt.sure or not _is_about_hanoi(attempt, counts):
        return "no-moves"
    return "roles" if _solves_from_another_peg(attempt, attempt.reading) else ""


def _counts_rightly(counts: list[list[int]]) -> bool:
    return [set(run) for run in counts] == [{2**n - 1} for n in SIZES]


def _doubt_without_moves(attempt: ConventionAttempt, counts: list[list[int]]) -> Doubt:
    if not _surely_gives_no_moves(attempt, counts):
        return "no-moves"
    return "" if _counts_rightly(counts) or _is_about_hanoi(attempt, counts) else "not-hanoi"


def _doubt_about_count(attempt: ConventionAttempt, counts: list[list[int]]) -> Doubt:
    needed = 2 ** SIZES[-1] - 1
    return "counter" if set(counts[-1]) - {needed} and may_be_no_count(attempt.runs, needed) else ""


def _may_ignore_n(attempt: ConventionAttempt) -> bool:
    """True if the run does not follow n, and a variable outside may hold the number of disks."""
    first = attempt.runs[0]
    if isinstance(attempt.last.run.error, NameError) or not attempt.layout.size:
        return False
    values = _values_outside(attempt)
    has_number = any(type(value) is int and value > 1 for value in values)
    has_data = any(isinstance(value, list | dict | tuple) and value for value in values)
    work = [(run.line_count, run.trace.call_count) for run in attempt.runs if not run.failed]
    if len(work) > 1:
        return (has_number or has_data) and work[0] == work[1] and first.line_count > 1
    too_long = first.line_count > 1 or (first.failed and len(first.states) > 1)
    return has_number and too_long and not first.trace.recursive_calls


def _values_outside(attempt: ConventionAttempt) -> list[Any]:
    """What its globals and attributes hold, but for the counters that the runs changed."""
    counters = {count.variable for run in attempt.runs for count in run.counts}
    variables = [v for v in attempt.reach.variables if v not in counters]
    return [variable.get() for variable in variables if not variable.is_default]


def _solves_from_another_peg(attempt: ConventionAttempt, reading: RunsReading) -> bool:
    """True if the moves are perfect for roles that the parameters' names do not rule out."""
    layout = attempt.layout
    for source, target in permutations(range(3), 2) if layout.pegs else ():
        roles = {"source": source, "spare": 3 - source - target, "target": target}
        allowed = source != layout.start and layout.roles.items() <= roles.items()
        if allowed and attempt.sizes_solved(reading, source, target) == len(SIZES):
            return True
    return False


def _doubt_when_perfect(attempt: ConventionAttempt, best: RunsReading, must_return: bool) -> Doubt:
    layout = attempt.layout
    target_is_open = len(layout.pegs) == 3 and len(layout.goals) == 2
    if target_is_open and "middle" in meanings(layout.pegs[best.moves[0][0].target]):
        return "roles"
    for other in attempt.readings:
        if not other.sure or attempt.is_perfect(other):
            continue
        if must_return and other.channel == PRINTED:  # such lines are only for debugging
            continue
        if other.channel == LISTS and attempt.pegs_are_real:
            return "" if any(map(attempt.flaw_in, attempt.runs)) else "two-channels"
        # One line for each run is a heading or a closing message, unless it is in a list.
        is_list = other.channel == RETURNED and isinstance(attempt.last.run.result, list)
        gives_moves = other.total > (2 if is_list else len(SIZES))
        if other.channel in (PRINTED, RETURNED) and gives_moves and not other.by_disk:
            return "two-channels"
    return ""


def _surely_gives_no_moves(attempt: ConventionAttempt, counts: list[list[int]]) -> bool:
    """True if the function only counts or does nothing, and cannot have hidden its moves."""
    last, reach, layout = attempt.last, attempt.reach, attempt.layout
    own = {code.co_name for code in reach.codes} | {v.name for v in reach.variables}
    self_contained = bool(reach.codes) and reach.names <= own | _WITHOUT_EFFECT
    if not attempt.size_is_known:
        return False
    if any(counts) and last.line_count <= 2:
        return self_contained or not layout.pegs
    has_switch = len(layout.parameters) > len(layout.pegs) + 1
    has_state = any(not isinstance(v.get(), list | None) for v in reach.variables)
    silent = not last.line_count and not any(run.run.result for run in attempt.runs)
    return silent and self_contained and not has_switch and not has_state


def _is_about_hanoi(attempt: ConventionAttempt, counts: list[list[int]]) -> bool:
    """True if its words, pegs, moves or counts show the puzzle. Else it may solve another."""
    last, reading, layout = attempt.last, attempt.reading, attempt.layout
    if speaks_of_hanoi(last) or len(layout.roles) == 3:
        return True
    has_pegs = attempt.keeps_labels if layout.pegs else bool(labels_passed_on(last))
    if reading:
        return has_pegs or reading.directed or attempt.sizes_right(reading) > 1
    if has_pegs and (last.trace.recursive_calls or not any(counts)):
        return True
    numbers = [run[0] for run in counts if run]
    added = {b - 2 * a for a, b in pairwise(numbers)}  # as in F(1) = 1, F(n) = 2 F(n - 1) + 1
    has_recurrence = numbers[:1] == [1] and len(added) == 1 and added != {0}
    has_formula = numbers == [(2 ^ n) - 1 for n in SIZES]  # beginners take ^ for a power
    is_named = any(_COUNTS_MOVES.fullmatch(code.co_name) for code in attempt.reach.codes)
    return has_recurrence or has_formula or is_named


def speaks_of_hanoi(run: Recording) -> bool:
    """True if a name in the code, or a line that it gave, has a word of the puzzle."""
    functions = {call.function for call in run.trace.calls[:50]}
    words = [word for f in functions for word in (f.code.co_name, *f.parameters)]
    words += [line.text for lines in run.channels.values() for line in lines[:5]]
    return any(map(HANOI_WORD.search, words))
