"""The numbers of moves that a program reports: returned, printed or kept in a counter."""

import dis
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from types import CodeType

from hanoi_edu.checking.hanoi.recording import PRINTED, RETURNED, Recording

_COUNTING = re.compile("count|cnt|total|move|step|times|次|步|共", re.IGNORECASE)
_TOTAL = re.compile(r"total|count|moves|steps|times|次|步|共|^#$", re.IGNORECASE)
_NAMED_TOTAL = re.compile(
    r"(?:^\W*(?:total|count|moves|steps)|(?:total|of) (?:moves|steps))\W*#$|共.*#\s*[次步]",
    re.IGNORECASE,
)
_OTHER_THINGS = re.compile("call|depth|level|frame|second|调用|深度", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\d.])\d{1,30}(?!\d|\.\d)")
_NOT_A_TOTAL = re.compile(
    r"\d+\s*(?:dis[ck]|ring|peg|plate|个|层|片)|(?:\bn|dis[ck]s|rings)\s*[=:]\s*\d+"
    r"|(?:peg|rod|tower|post|from|to)\s+\d+|2\s*(?:\^|\*\*)\s*\w+\s*-\s*1",
    re.IGNORECASE,
)


def reported_counts(
    runs: Sequence[Recording], made: Sequence[int], slack: set[int]
) -> list[list[int]]:
    """The counts that each run reported, having made `made` moves.

    Counting need not begin at 0: `slack` holds the other differences that are no mistake.
    """
    found: list[list[int]] = [[] for _run in runs]
    written = (_written(runs, made, channel) for channel in (PRINTED, RETURNED))
    for source in (_returned(runs), *written):
        for counts, number, moves in zip(found, source, made, strict=True):
            if number is not None:
                counts.append(moves if number - moves in slack else number)
    if not any(found):
        for counts, run, moves in zip(found, runs, made, strict=True):
            counts += _kept(run, moves)
    return [[] if run.failed else counts for run, counts in zip(runs, found, strict=True)]


def _returned(runs: Sequence[Recording]) -> list[int | None]:
    def number_in(result: object) -> int | None:
        if isinstance(result, dict):
            result = tuple(value for key, value in result.items() if _COUNTING.search(str(key)))
        elif isinstance(result, tuple) and len(result) != 2:
            return None
        parts = result if isinstance(result, tuple) else (result,)
        whole = [int(p) for p in parts if type(p) is int or (type(p) is float and p.is_integer())]
        return max(-(10**30), min(whole[0], 10**30)) if len(whole) == 1 else None

    numbers = [number_in(run.run.result) for run in runs]
    fixed = len(set(numbers) - {None}) == 1 and 1 not in numbers  # `return 0`, as in C
    codes = {call.function.code for call in runs[-1].trace.calls if type(call.result) is int}
    return [None] * len(runs) if fixed and not any(map(works_out_a_result, codes)) else numbers


def _written(runs: Sequence[Recording], made: Sequence[int], channel: str) -> list[int | None]:
    """The totals in each run's text: near either end, on a line that each run has once."""
    texts = [
        [_NOT_A_TOTAL.sub("…", line.text.strip()) for line in run.channels[channel]] for run in runs
    ]
    found: list[int | None] = [None] * len(runs)
    for shape in dict.fromkeys(_NUMBER.sub("#", text) for text in texts[-1][:3] + texts[-1][-3:]):
        if "#" not in shape or _OTHER_THINGS.search(shape):
            continue
        alike = [[text for text in lines if _NUMBER.sub("#", text) == shape] for lines in texts]
        first = 0 if alike[0] else 1  # "1 move" may be worded differently
        if len(runs) < 3 or any(len(lines) != 1 for lines in alike[first:]):
            continue
        columns = _totals_in(shape, [lines[0] for lines in alike[first:]], runs[first:])
        if list(made[first:]) in columns:
            found[first:] = made[first:]
        elif columns:
            return [*found[:first], *columns[-1]]
    return found


def _totals_in(shape: str, lines: list[str], runs: Sequence[Recording]) -> list[list[int]]:
    """The columns of numbers in these lines, one from each run, that may be a total."""
    rows = [list(map(int, _NUMBER.findall(line))) for line in lines]
    columns = [list(column) for column in zip(*rows, strict=True)]
    if not _NAMED_TOTAL.search(shape):  # then n itself, or a fixed number, is no total
        sizes = [run.n for run in runs]
        columns = [column for column in columns if column != sizes and len(set(column)) > 1]
    return [c for c in columns if _TOTAL.search(shape) or _grows_like_a_total(c, runs[-1])]


def _grows_like_a_total(numbers: list[int], last: Recording) -> bool:
    """True if the numbers start small, outgrow n, and do not count the calls."""
    calls = Counter(call.function for call in last.trace.calls).values()
    rising = numbers[0] <= 2 and all(a < b for a, b in pairwise(numbers))
    return rising and last.n + 1 < numbers[-1] < 2 ** (last.n + 2) and numbers[-1] not in calls


def may_be_no_count(runs: Sequence[Recording], moves: int) -> bool:
    """True if a wrong number may not be meant as the number of moves: it is n, or the calls."""
    last = runs[-1]
    if all(type(run.run.result) is int and run.run.result == run.n for run in runs[1:]):
        codes = {call.function.code for call in last.trace.calls}
        steps = (step for code in codes for step in dis.get_instructions(code))
        return not any(step.argrepr in ("+", "+=") for step in steps)  # nothing is added up
    silent = last.run.result is None and len(last.channels[PRINTED]) <= moves
    counters = [
        (after - before, bool(re.search("move|step", variable.name, re.IGNORECASE)))
        for variable, before, after in last.counts
        if _COUNTING.search(variable.name) and not _OTHER_THINGS.search(variable.name)
    ]
    return silent and counters == [(last.trace.call_count, False)]


def works_out_a_result(code: CodeType) -> bool:
    """True if it returns a variable or an expression, and not just a constant or a call."""
    return any(
        step.opname == "RETURN_VALUE" and not re.search("CONST|SMALL|CALL", last.opname)
        for last, step in pairwise(dis.get_instructions(code))
    )


def _kept(run: Recording, moves: int) -> list[int]:
    """The counts in variables, which may not have been reset, or may number the next move."""
    counts = []
    for variable, before, after in run.counts:
        if moves in (after, after - before) or (after == moves + 1 and "step" in variable.name):
            counts.append(moves)
        elif _COUNTING.search(variable.name) and not _OTHER_THINGS.search(variable.name):
            counts.append(after)
    return [moves] if moves in counts else counts
