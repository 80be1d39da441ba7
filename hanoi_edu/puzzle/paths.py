"""The shortest way between any two positions of the classic puzzle, without search.

Disks larger than the largest misplaced one never move. That one goes to its goal either directly
or by way of the third peg, and never takes more than two moves. So there are only
two routes to compare.
"""

from collections.abc import Iterator
from itertools import chain

from hanoi_edu.language import _
from hanoi_edu.puzzle.classic import move_count, solve
from hanoi_edu.puzzle.rules import CLASSIC, Move
from hanoi_edu.puzzle.solution import Solution

# A route is a list of legs. A leg (height, move) carries the `height` disks that end with
# move.disk: 1 for that disk alone, or move.disk for a whole tower.
Leg = tuple[int, Move]


def shortest_path(start: str, goal: str) -> Solution:
    """A shortest way from one position to another, such as from "BBA" to "AAB".

    If two ways are equally short, it is the one in which the largest disk moves once.
    """
    start, goal = CLASSIC.position(start), CLASSIC.position(goal)
    if len(start) != len(goal):
        raise ValueError(
            _(
                "The start and the goal must have the same number of letters, one for each disk. "
                "The start has {start} and the goal has {goal}."
            ).format(start=len(start), goal=len(goal))
        )
    route = min(_routes(start, goal), key=_length)
    return Solution(start, _length(route), lambda: chain.from_iterable(map(_moves, route)))


def _routes(start: str, goal: str) -> list[list[Leg]]:
    """Two routes: the largest misplaced disk moves once on the first, twice on the second."""
    misplaced = [disk for disk in range(1, len(start) + 1) if start[disk - 1] != goal[disk - 1]]
    if not misplaced:
        return [[]]
    disk = misplaced[-1]
    source, target = start[disk - 1], goal[disk - 1]
    spare = _third(source, target)
    before, after = start[: disk - 1], goal[: disk - 1]
    once = [*_gather(before, spare), (1, Move(disk, source, target)), *_scatter(spare, after)]
    twice = [
        *_gather(before, target),
        (1, Move(disk, source, spare)),
        (disk - 1, Move(disk - 1, target, source)),
        (1, Move(disk, spare, target)),
        *_scatter(source, after),
    ]
    return [once, twice]


def _gather(position: str, target: str) -> list[Leg]:
    """The legs from any position to a tower on `target`: those of `_scatter`, reversed."""
    legs = reversed(_scatter(target, position))
    return [(height, Move(move.disk, move.target, move.source)) for height, move in legs]


def _scatter(source: str, position: str) -> list[Leg]:
    """The legs from a tower on `source` to any position. The largest disk is placed first."""
    legs: list[Leg] = []
    for disk in range(len(position), 0, -1):
        target = position[disk - 1]
        if target != source:
            spare = _third(source, target)
            legs += [(disk - 1, Move(disk - 1, source, spare)), (1, Move(disk, source, target))]
            source = spare
    return legs


def _third(one: str, other: str) -> str:
    return "ABC".replace(one, "").replace(other, "")


def _length(route: list[Leg]) -> int:
    return sum(move_count(height) for height, move in route)


def _moves(leg: Leg) -> Iterator[Move]:
    height, move = leg
    if height == 1:
        return iter([move])
    return iter(solve(height, move.source, _third(move.source, move.target), move.target))
