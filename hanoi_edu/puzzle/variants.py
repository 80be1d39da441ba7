"""Other rules: neighbours only, clockwise only, double disks and more pegs.

Each plan reads like an ordinary recursive function, but it yields its smaller plans
instead of calling them. `_unfold` keeps the stack, so a tall tower meets no recursion limit.
"""

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from hanoi_edu.language import _
from hanoi_edu.puzzle.classic import solve
from hanoi_edu.puzzle.replay import numbered_moves
from hanoi_edu.puzzle.rules import MAX_DISKS, Move, Rules, disk_count
from hanoi_edu.puzzle.solution import Solution

NEIGHBOURS = Rules(allowed="AB BA BC CB")
CLOCKWISE = Rules(allowed="AB BC CA")
DOUBLE = Rules(copies=2)

Plan: TypeAlias = Iterator["Move | Plan"]


def _unfold(plan: Plan) -> Iterator[Move]:
    stack = [plan]
    while stack:
        step = next(stack[-1], None)
        if step is None:
            stack.pop()
        elif isinstance(step, Move):
            yield step
        else:
            stack.append(step)


def _target_peg(target: object) -> str:
    if not isinstance(target, str) or target.upper() not in ("B", "C"):
        raise ValueError(_('The tower starts on A, so the target must be "B" or "C", in quotes.'))
    return target.upper()


def solve_adjacent(n: int, target: str = "C") -> Solution:
    """The shortest way from A to target when no disk may jump between A and C."""
    n = disk_count(n)
    if _target_peg(target) == "C":
        return Solution("A" * n, 3**n - 1, lambda: _unfold(_end_to_end(n, "A", "C")), NEIGHBOURS)
    return Solution("A" * n, 3**n // 2, lambda: _unfold(_to_middle(n, "A", "C")), NEIGHBOURS)


def _end_to_end(n: int, source: str, target: str) -> Plan:
    if n > 0:
        yield _end_to_end(n - 1, source, target)
        yield Move(n, source, "B")
        yield _end_to_end(n - 1, target, source)
        yield Move(n, "B", target)
        yield _end_to_end(n - 1, source, target)


def _to_middle(n: int, source: str, far_end: str) -> Plan:
    if n > 0:
        yield _end_to_end(n - 1, source, far_end)
        yield Move(n, source, "B")
        yield _to_middle(n - 1, far_end, source)


def solve_cyclic(n: int, target: str = "C") -> Solution:
    """The shortest way from A to target when disks go only from A to B, B to C and C to A."""
    n = disk_count(n)
    one = two = 0  # the cost of taking a tower one step round, and two steps
    for _disk in range(n):
        one, two = 2 * two + 1, 2 * two + one + 2
    if _target_peg(target) == "B":
        return Solution("A" * n, one, lambda: _unfold(_one_step(n, "A", "C", "B")), CLOCKWISE)
    return Solution("A" * n, two, lambda: _unfold(_two_steps(n, "A", "B", "C")), CLOCKWISE)


def _one_step(n: int, source: str, spare: str, target: str) -> Plan:
    if n > 0:
        yield _two_steps(n - 1, source, target, spare)
        yield Move(n, source, target)
        yield _two_steps(n - 1, spare, source, target)


def _two_steps(n: int, source: str, spare: str, target: str) -> Plan:
    if n > 0:
        yield _two_steps(n - 1, source, spare, target)
        yield Move(n, source, spare)
        yield _one_step(n - 1, target, spare, source)
        yield Move(n, spare, target)
        yield _two_steps(n - 1, source, spare, target)


def solve_double(n: int, keep_order: bool = False) -> Solution:
    """The shortest way from A to C with two disks of each of n sizes.

    Disks 1 and 2 are the smallest pair. The largest pair arrives swapped, unless `keep_order`.
    """
    n = disk_count(n)
    start, careful = DOUBLE.tower(n), keep_order and n > 0

    def pile(sizes: int, pegs: str) -> Iterator[str]:
        for move in solve(sizes, *pegs):
            yield from [move.source + move.target] * 2

    def in_order() -> Iterator[str]:
        # The largest two travel separately. The pile moves four times, which undoes its swaps.
        for pegs, largest in ("ABC", "AB"), ("CAB", "AC"), ("BCA", "BC"):
            yield from pile(n - 1, pegs)
            yield largest
        yield from pile(n - 1, "ABC")

    def moves() -> Iterator[Move]:
        return numbered_moves(in_order() if careful else pile(n, "ABC"), start, DOUBLE)

    return Solution(start, 2 ** (n + 2) - 5 if careful else 2 ** (n + 1) - 2, moves, DOUBLE)


def solve_pegs(n: int, pegs: int = 4) -> Solution:
    """Frame and Stewart's way from A to the last of 3 to 8 pegs.

    It is proved shortest for three and four pegs. For more, no shorter way is known.
    """
    n, rules = disk_count(n), Rules(pegs)
    count = _best_splits(rules.pegs)[n][0]
    return Solution("A" * n, count, lambda: _unfold(_split(n, 0, rules.letters)), rules)


def _split(n: int, smaller: int, pegs: str) -> Plan:
    """Move the n disks after the `smaller` smallest from the first of `pegs` to the last."""
    source, parking, others, target = pegs[0], pegs[1], pegs[2:-1], pegs[-1]
    if n == 1:
        yield Move(smaller + 1, source, target)
    elif n > 1:
        parked = _best_splits(len(pegs))[n][1]
        yield _split(parked, smaller, source + target + others + parking)
        yield _split(n - parked, smaller + parked, source + others + target)
        yield _split(parked, smaller, parking + source + others + target)


@cache
def _best_splits(pegs: int) -> list[tuple[int, int]]:
    """For each number of disks: the fewest moves of any split, and how many disks it parks."""
    if pegs == 3:
        return [(2**n - 1, max(n - 1, 0)) for n in range(MAX_DISKS + 1)]
    one_peg_fewer, best = _best_splits(pegs - 1), [(0, 0), (1, 0)]
    for n in range(2, MAX_DISKS + 1):
        # In both parts each further disk costs at least as much as the one before. So there is
        # no need to try every split: keep the last one, and add the disk to the cheaper part.
        parked = best[-1][1]
        best.append(
            min((2 * best[k][0] + one_peg_fewer[n - k][0], k) for k in (parked, parked + 1))
        )
    return best
