"""When what was seen of a function allows more than one verdict, and why."""

import inspect
from collections.abc import Callable
from itertools import pairwise, permutations
from typing import Any

from hanoi_edu.checking.hanoi.attempts import Attempt, Reading
from hanoi_edu.checking.hanoi.counts import may_be_no_count
from hanoi_edu.checking.hanoi.errors import doubt_about_error
from hanoi_edu.checking.hanoi.evidence import Doubt
from hanoi_edu.checking.hanoi.plans import SIZES
from hanoi_edu.checking.hanoi.recording import APPENDED, LISTS, PRINTED, RETURNED, Recording
from hanoi_edu.checking.hanoi.signature import HANOI_WORD, meanings

_WITHOUT_EFFECT = {"print", "len", "range", "list", "str", "append", "extend", "format", "join"}


def lacks_instance(fn: Callable[..., Any]) -> bool:
    """True for a method that was taken from its class, and not from an object."""
    if not inspect.isfunction(fn) or "." not in fn.__qualname__:
        return False
    owner = fn.__globals__.get(fn.__qualname__.split(".")[-2])
    in_class = isinstance(owner, type) and vars(owner).get(fn.__name__) is fn
    return in_class or fn.__code__.co_varnames[:1] == ("self",)


def unexplained_parameters(attempt: Attempt) -> list[str]:
    """The extra parameters whose purpose shows neither in their name nor in the run."""
    moved = any(reading.channel == LISTS and reading.total for reading in attempt.readings)
    return [
        name
        for name, kind in zip(attempt.layout.extras, attempt.convention.extras, strict=True)
        if not meanings(name) - {"size"}
        and f"{APPENDED} {name}" not in attempt.last.channels
        and not (kind == "board" and moved)
    ]


def doubt_about(attempt: Attempt, counts: list[list[int]]) -> Doubt:
    """Why no verdict is safe, or "". `counts` are the numbers of moves that each run reported."""
    if attempt.perfect and attempt.reading:
        needed = 2 ** SIZES[-1] - 1
        odd_count = set(counts[-1]) - {needed} and may_be_no_count(attempt.runs, needed)
        return _doubt_when_perfect(attempt, attempt.reading) or ("counter" if odd_count else "")
    counts_rightly = [set(run) for run in counts] == [{2**n - 1} for n in SIZES]
    if unexplained_parameters(attempt) and not (counts_rightly and not attempt.last.line_count):
        return "parameters"
    if attempt.last.trace.truncated:
        return "" if attempt.size_is_known else "parameters"
    if _may_ignore_n(attempt):
        return "ignores-n"
    if attempt.last.failed:
        return doubt_about_error(attempt)
    if attempt.reading is None:
        return _doubt_without_moves(attempt, counts, counts_rightly)
    if not attempt.sure:
        return "no-moves"
    return "roles" if _solves_from_another_peg(attempt, attempt.reading) else ""


def _may_ignore_n(attempt: Attempt) -> bool:
    """True if the run does not follow n, and a variable outside may hold the number of disks."""
    reach, runs = attempt.reach, attempt.runs
    if isinstance(attempt.last.run.error, NameError) or not attempt.layout.size:
        return False
    fixed = [
        v.get()
        for v in reach.variables
        if v.name not in reach.assigned and type(v.holder) is not tuple
    ]
    has_number = any(type(value) is int and value > 1 for value in fixed)
    has_data = any(isinstance(value, list | dict | tuple) and value for value in fixed)
    work = [(run.line_count, run.trace.call_count) for run in runs if not run.failed]
    if len(work) > 1:
        return (has_number or has_data) and work[0] == work[1] and work[0][0] > 1
    too_long = runs[0].line_count > 1 or (runs[0].failed and len(runs[0].states) > 1)
    return has_number and too_long and not runs[0].trace.recursive_calls


def _solves_from_another_peg(attempt: Attempt, reading: Reading) -> bool:
    """True if the moves are perfect for roles that the parameters' names do not rule out."""
    layout = attempt.layout
    for source, target in permutations(range(3), 2) if layout.pegs else ():
        roles = {"source": source, "spare": 3 - source - target, "target": target}
        allowed = source != layout.start and layout.roles.items() <= roles.items()
        if allowed and attempt.sizes_solved(reading, source, target) == len(SIZES):
            return True
    return False


def _doubt_when_perfect(attempt: Attempt, best: Reading) -> Doubt:
    layout = attempt.layout
    target_is_open = len(layout.pegs) == 3 and len(layout.goals) == 2
    if target_is_open and "middle" in meanings(layout.pegs[best.moves[0][0].target]):
        return "roles"
    for other in attempt.readings:
        if not other.sure or attempt.is_perfect(other):
            continue
        if other.channel == LISTS and attempt.pegs_are_real:
            return "" if any(map(attempt.flaw_in, attempt.runs)) else "two-channels"
        # One line for each run is a heading or a closing message, unless it is in a list.
        is_list = other.channel == RETURNED and isinstance(attempt.last.run.result, list)
        gives_moves = other.total > (2 if is_list else len(SIZES))
        if other.channel in (PRINTED, RETURNED) and gives_moves and not other.by_disk:
            return "two-channels"
    return ""


def _doubt_without_moves(attempt: Attempt, counts: list[list[int]], right: bool) -> Doubt:
    """A program may only count. It is silent for certain if it uses nothing that could print."""
    last, reach, layout = attempt.last, attempt.reach, attempt.layout
    own = {code.co_name for code in reach.codes} | {v.name for v in reach.variables}
    self_contained = bool(reach.codes) and reach.names <= own | _WITHOUT_EFFECT
    if not attempt.size_is_known:
        return "no-moves"
    if any(counts) and last.line_count <= 2:
        if not right and not _is_meant_to_count_moves(attempt, counts):
            return "not-hanoi"
        return "" if self_contained or not layout.pegs else "no-moves"
    has_switch = len(layout.parameters) > len(layout.pegs) + 1 + len(layout.extras)
    has_state = any(not isinstance(v.get(), list | None) for v in reach.variables)
    silent = not last.line_count and last.run.result in (None, [], (), "", 0)
    return "" if silent and self_contained and not has_switch and not has_state else "no-moves"


def _is_meant_to_count_moves(attempt: Attempt, counts: list[list[int]]) -> bool:
    """A function that gives only numbers may be a right answer to another problem."""
    last, reach = attempt.last, attempt.reach
    names = [code.co_name for code in reach.codes]
    if speaks_of_hanoi(last) or len(attempt.layout.pegs) == 3 or "move" in str(names).lower():
        return True
    numbers = [run[0] for run in counts if run]
    doubles = len({b - 2 * a for a, b in pairwise(numbers)}) == 1
    if doubles and len(numbers) == len(SIZES):  # as F(n) = 2 F(n - 1) + 1 does
        return numbers != [2**n for n in SIZES]
    is_formula = last.trace.call_count == 1 and not (reach.has_loop or reach.names)
    return is_formula and all(len(name) == 1 or name == "<lambda>" for name in names)


def speaks_of_hanoi(run: Recording) -> bool:
    """True if a name in the code, or a line that it gave, has a word of the puzzle."""
    functions = {call.function for call in run.trace.calls[:50]}
    words = [word for f in functions for word in (f.code.co_name, *f.parameters)]
    words += [line.text for lines in run.channels.values() for line in lines[:5]]
    return any(map(HANOI_WORD.search, words))
