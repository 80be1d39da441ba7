"""Play moves on a board. This is the only loop in the package that does."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import tee

from hanoi_edu.puzzle.rules import CLASSIC, Board, Move, Rules

Pegs = Sequence[Hashable]


def play(board: Board, moves: Iterable[Pegs], names: Pegs | None = None) -> Iterator[int]:
    """Make each move on `board` and yield its disk, stopping before the first illegal move.

    A move is a source and a target. `names` stand for the pegs, from left to right, in place of
    the letters A, B, C. A move with any other name is illegal.
    """
    rules = board.rules
    name = dict(zip(rules.letters, names or rules.letters, strict=True))
    routes = {
        (name[pair[0]], name[pair[1]]): (board.stacks[pair[0]], board.stacks[pair[1]])
        for pair in rules.pairs
    }
    size = list(map(rules.size, range(board.disks + 1)))
    no_route: tuple[list[int], list[int]] = [], []
    for source, target in moves:
        taken, onto = routes.get((source, target), no_route)
        if not taken or (onto and size[taken[-1]] > size[onto[-1]]):
            return
        onto.append(disk := taken.pop())
        yield disk


def numbered_moves(pairs: Iterable[str], start: str, rules: Rules) -> Iterator[Move]:
    """Legal moves like "AC", each with the disk that it takes."""
    played, listed = tee(pairs)
    for disk, pair in zip(play(Board(start, rules), played), listed, strict=True):
        yield Move(disk, pair[0], pair[1])


@dataclass(frozen=True)
class Replay:
    """How far some moves got. If one is illegal, its index is `len(disks)`."""

    board: Board  # after the last legal move
    disks: list[int]  # the disk of each move before the first illegal one
    refused: tuple[str, str] | None  # the first illegal move, in the board's letters

    def refusal(self, names: Sequence[str] | None = None) -> str | None:
        """Why the first illegal move is illegal, or None. `names` replace the letters in it."""
        if self.refused is None:
            return None
        name = dict(zip(self.board.rules.letters, names or (), strict=False))
        source, target = self.refused
        return self.board.refusal(
            source, target, (name.get(source, source), name.get(target, target))
        )


def replay(
    moves: Sequence[Pegs], start: str, rules: Rules = CLASSIC, names: Pegs | None = None
) -> Replay:
    """Play `moves` from the position `start`, up to the first illegal one. See `play`."""
    board = Board(start, rules)
    disks = list(play(board, moves, names))
    if len(disks) == len(moves):
        return Replay(board, disks, None)
    letter = dict(zip(names or (), rules.letters, strict=False))
    source, target = (letter.get(peg, str(peg)) for peg in moves[len(disks)])
    return Replay(board, disks, (source, target))
