"""The verdict on moves that start from a tower on the first move's peg."""

from collections.abc import Sequence
from typing import NamedTuple

from hanoi_edu.checking.moves.model import MOST_DISKS, Pair, peg_names
from hanoi_edu.puzzle.replay import play
from hanoi_edu.puzzle.rules import PEG_LETTERS, Board, Rules

OPTIMAL, LONGER, ILLEGAL, INCOMPLETE = "optimal", "legal-not-optimal", "illegal", "incomplete"
_RULES = [Rules(pegs) for pegs in range(3, len(PEG_LETTERS) + 1)]


class MovesOutcome(NamedTuple):
    verdict: str
    size: int  # the number of disks
    moved: list[int]  # the disk of each move, up to the first illegal one

    @property
    def solved(self) -> bool:
        return self.verdict in (OPTIMAL, LONGER)


def is_full_count(count: int) -> bool:
    """True if `count` is 2^n - 1 for some n. Even wrong programs mostly print so many moves."""
    return count > 0 and count & (count + 1) == 0


def is_optimal(moves: Sequence[Pair]) -> bool:
    return is_full_count(len(moves)) and outcome_of(moves).verdict == OPTIMAL


def outcome_of(
    moves: Sequence[Pair], n: int | None = None, names: Sequence[str] = ()
) -> MovesOutcome:
    """With no `n`, the tower has the disks that get moved. `names` saves finding the peg names."""
    names = (names or peg_names(moves))[: len(PEG_LETTERS)]
    rules = _RULES[max(len(names) - 3, 0)]
    board = Board("A" * (min(MOST_DISKS, len(moves) + 1) if n is None else n), rules)
    moved = list(play(board, moves, [*names, *range(rules.pegs - len(names))]))
    size = max(moved, default=1) if n is None else n
    position = board.position[:size]
    if len(moved) < len(moves):
        verdict = ILLEGAL
    elif len(set(position)) > 1 or "A" in position:
        verdict = INCOMPLETE
    else:
        verdict = OPTIMAL if len(moves) == 2**size - 1 else LONGER
    return MovesOutcome(verdict, size, moved)
