"""The board of a run that makes Hanoi moves."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.labels import clip
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.language import _
from hanoi_edu.puzzle.replay import replay
from hanoi_edu.puzzle.rules import Board, Rules
from hanoi_edu.tracing.calls import Call

PEGS = "ABC"
_NOT_A_GOAL = re.compile("spare|aux|via|help|te?mp|mid|buf|using|other|extra|inter|辅助|中转", re.I)


class PegMove(NamedTuple):
    step: int
    source: int
    target: int


class PegsView:
    """A StepView. `calls` holds the running call of each step."""

    def __init__(
        self,
        calls: Sequence[Call],
        moves: Sequence[PegMove],
        start: str,
        names: Sequence[object],
        rules: Rules,
    ) -> None:
        self.title, self.calls, self.start, self.rules = _("Board"), calls, start, rules
        self.names = [clip(str(name), 14) for name in names]
        self.moves = moves
        played = replay([move[1:] for move in moves], start, rules, range(3))
        self.disks = played.disks + [0] * (len(moves) - len(played.disks))  # 0: not played
        self.refusal = played.refusal(self.names) or ""  # why the first illegal move is illegal
        self.last_board = played.board
        firsts = list(dict.fromkeys(calls))[:3]
        sizes = (
            n for call in firsts for n, v in call.args.items() if _is_small(v) and v == len(start)
        )
        self._size_parameter = next(sizes, "")

    @property
    def is_solved(self) -> bool:
        """Whether the moves are the shortest way to another peg, which is not named as a spare."""
        ends = set(self.last_board.position)
        if self.refusal or len(self.moves) != 2 ** len(self.start) - 1 or len(ends) != 1:
            return False
        goal = PEGS.index(ends.pop())
        roles = next(filter(any, map(self.roles, dict.fromkeys(self.calls))), [""] * 3)
        return PEGS[goal] != self.start[0] and not _NOT_A_GOAL.search(roles[goal])

    def roles(self, call: Call) -> list[str]:
        """For each peg, the parameter that holds its name in this call."""
        held = {
            str(value): name
            for name, value in reversed(call.args.items())
            if name != self._size_parameter and (type(value) is str or _is_small(value))
        }
        return [clip(held.get(name, ""), 16) for name in self.names]

    def size(self, call: Call) -> int | None:
        """The number of disks that the call was given."""
        size = call.args.get(self._size_parameter)
        return size if _is_small(size) else None

    def at(self, step: int) -> Picture:
        made = [move for move in self.moves if move.step <= step]
        board = replay([move[1:] for move in made], self.start, self.rules, range(3)).board
        arrow, bad = None, False
        if made and made[-1].step == step:
            arrow, bad = (
                (PEGS[made[-1].source], PEGS[made[-1].target]),
                not self.disks[len(made) - 1],
            )
        roles = self.roles(self.calls[step])
        return draw_board(board, move=arrow, bad=bad, names=self.names, roles=roles)

    def data(self) -> dict[str, Any]:
        start = Board(self.start, self.rules)
        duties = [(*self.roles(call), self.size(call)) for call in dict.fromkeys(self.calls)]
        numbers = {duty: number for number, duty in enumerate(dict.fromkeys(duties))}
        return {
            "kind": "board",
            "svg": draw_board(start, names=self.names, roles=[""] * 3).svg,
            "names": self.names,
            "stacks": list(start.stacks.values()),
            "moves": [(*move[1:], disk) for move, disk in zip(self.moves, self.disks, strict=True)],
            "refusal": self.refusal,
            "duties": list(numbers),  # the role of each peg, and the number of disks
            "dutyOf": [numbers[duty] for duty in duties],  # for each call
        }


def _is_small(value: Any) -> bool:
    return type(value) is int and abs(value) < 10**6
