"""The classic puzzle: three pegs, and a whole tower to move."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from hanoi_edu.language import _
from hanoi_edu.puzzle.rules import Move, disk_count, whole_number
from hanoi_edu.puzzle.solution import Solution

SMALL_TOWER = 10  # towers up to this height are solved once and remembered


def move_count(n: int) -> int:
    """The fewest moves for n disks: 2^n - 1."""
    return (1 << disk_count(n)) - 1


def solve(n: int, source: str = "A", spare: str = "B", target: str = "C") -> Solution:
    """The shortest way to move n disks from source to target."""
    n = disk_count(n)
    if not all(isinstance(peg, str | int) for peg in (source, spare, target)):
        raise TypeError(_('Name each peg with a text or a whole number, such as "A" or 1.'))
    if len({str(source), str(spare), str(target)}) < 3:
        raise ValueError(
            _(
                'The three pegs need three different names, such as "A", "B", "C". '
                "They were {source!r}, {spare!r}, {target!r}."
            ).format(source=source, spare=spare, target=target)
        )
    start = (source if {source, spare, target} == set("ABC") else "A") * n
    return Solution(
        start, move_count(n), lambda: chain.from_iterable(_pieces(n, source, spare, target))
    )


@lru_cache(maxsize=256)
def _small_tower(n: int, source: str, spare: str, target: str) -> tuple[Move, ...]:
    if n == 0:
        return ()
    clear_the_way = _small_tower(n - 1, source, target, spare)
    rebuild = _small_tower(n - 1, spare, source, target)
    return (*clear_the_way, Move(n, source, target), *rebuild)


def _pieces(n: int, source: str, spare: str, target: str) -> Iterator[tuple[Move, ...]]:
    """The moves of a tall tower, in batches. A list of waiting calls replaces recursion."""
    waiting = []
    while True:
        while n > SMALL_TOWER:
            waiting.append((n, source, spare, target))
            n, spare, target = n - 1, target, spare
        yield _small_tower(n, source, spare, target)
        if not waiting:
            return
        n, source, spare, target = waiting.pop()
        yield (Move(n, source, target),)
        n, source, spare = n - 1, spare, source


def position_after(n: int, k: int) -> str:
    """The position after the first k moves of `solve(n)`, without making them."""
    k = whole_number(k, _("The number of moves"), 0, move_count(n))
    source, spare, target = "A", "B", "C"
    largest_first = []
    for disk in range(n, 0, -1):
        if k >> (disk - 1) & 1:  # this disk has moved, so the smaller ones are being rebuilt
            largest_first.append(target)
            source, spare = spare, source
        else:
            largest_first.append(source)
            spare, target = target, spare
    return "".join(reversed(largest_first))


def move_at(n: int, k: int) -> Move:
    """Move number k of `solve(n)`, counting from 1, without making the moves before it."""
    if move_count(n) == 0:
        raise ValueError(_("With no disks there are no moves. Use 1 disk or more."))
    k = whole_number(k, _("The number of the move"), 1, move_count(n))
    disk = (k & -k).bit_length()  # the place of the lowest 1 in k's binary digits
    return Move(disk, position_after(n, k - 1)[disk - 1], position_after(n, k)[disk - 1])


def solve_by_detour(n: int) -> Solution:
    """The state 0, 1, 2 method: after each largest disk, the pile goes back to A."""
    n = disk_count(n)

    def moves() -> Iterator[Move]:
        for disk in range(n, 0, -1):
            yield from solve(disk - 1, "A", "C", "B")
            yield Move(disk, "A", "C")
            yield from solve(disk - 1, "B", "C", "A")

    return Solution("A" * n, 2 ** (n + 1) - n - 2, moves)
