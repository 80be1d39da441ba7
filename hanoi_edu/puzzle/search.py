"""Breadth-first search: slow, but right under any rules. Clever solvers are tested against it."""

from collections import deque
from collections.abc import Iterator

from hanoi_edu.language import _
from hanoi_edu.puzzle.replay import numbered_moves
from hanoi_edu.puzzle.rules import CLASSIC, Rules, as_rules
from hanoi_edu.puzzle.solution import Solution

MAX_POSITIONS = 600_000  # 12 disks on three pegs, or 9 on four: a few seconds


def search(start: int | str, goal: str | None = None, rules: Rules = CLASSIC) -> Solution | None:
    """A shortest way from start to goal, or None if the rules allow no way.

    `start` is a position, or n for a tower on A. The goal is by default a tower on the last peg.
    Disks of equal size count as alike, so they may arrive in either order.
    """
    if isinstance(goal, Rules):
        raise TypeError(_("Write rules= before the rules, as in he.search(3, rules=my_rules)."))
    first = _searchable(start, rules)
    goal = rules.letters[-1] * len(first) if goal is None else rules.position(goal)
    if len(goal) != len(first):
        raise ValueError(
            _(
                "The start and the goal need the same number of disks. "
                "The start has {start} and the goal has {goal}."
            ).format(start=len(first), goal=len(goal))
        )
    goal = _tidy(goal, rules)
    came_from = {}
    for position, before, pair in _spread(first, rules):
        came_from[position] = before, pair
        if position == goal:
            break
    else:
        return None

    pairs = []
    before, pair = came_from[goal]
    while pair:
        pairs.append(pair)
        before, pair = came_from[before]
    moves = list(numbered_moves(reversed(pairs), first, rules))
    return Solution(first, len(moves), lambda: iter(moves), rules)


def most_disks(rules: Rules) -> int:
    """The largest number of disks that search accepts under these rules."""
    disks = 0
    while rules.pegs ** (disks + 1) <= MAX_POSITIONS:
        disks += 1
    return disks


def _searchable(start: int | str, rules: Rules) -> str:
    position = as_rules(rules).start(start)
    if len(position) > most_disks(rules):
        raise ValueError(
            _(
                "{disks} disks on {pegs} pegs have too many positions to search. "
                "Use at most {most} disks."
            ).format(disks=len(position), pegs=rules.pegs, most=most_disks(rules))
        )
    return position


def _spread(start: str, rules: Rules) -> Iterator[tuple[str, str, str]]:
    """Each position within reach, nearest first, with the position and the move that led to it."""
    start = _tidy(start, rules)
    pairs, copies = rules.pairs, rules.copies
    seen, queue = {start}, deque([start])
    yield start, "", ""
    while queue:
        here = queue.popleft()
        for pair in pairs:
            # A peg's top disk is the first place where its letter stands; -1 means empty.
            top, under = here.find(pair[0]), here.find(pair[1])
            if top < 0 or 0 <= under // copies < top // copies:
                continue
            there = here[:top] + pair[1] + here[top + 1 :]
            if copies > 1:
                there = _tidy(there, rules)
            if there not in seen:
                seen.add(there)
                queue.append(there)
                yield there, here, pair


def _tidy(position: str, rules: Rules) -> str:
    """One spelling for all the positions that differ only by swapping equal disks."""
    step = rules.copies
    return "".join("".join(sorted(position[i : i + step])) for i in range(0, len(position), step))
