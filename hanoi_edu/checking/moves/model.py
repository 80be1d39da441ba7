"""What the reader gives: a Reading, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from hanoi_edu.language import _, listed

Pair = tuple[str, str]
COLUMNS, DESTINATIONS, STATES, LIST = "columns", "destinations", "states", "list"
MOST_MOVES, MOST_DISKS = 2**22, 64


class Unreadable(Exception):
    """Why no verdict can be given, what to do about it, and the line at fault (from 0)."""

    def __init__(self, reason: str, cure: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.cure, self.line = reason, cure, line


class NoMoves(Unreadable):
    """Nothing in the text looks like a move."""


def move_or_remark(line: int) -> Unreadable:
    return Unreadable(
        _("I cannot tell whether line {line} is a move or a remark.").format(line=line + 1),
        _("Print every move in the same words, and leave out the other lines."),
        line,
    )


def too_many_pegs(names: Sequence[str], line: int | None = None) -> Unreadable:
    reason = _("These moves seem to use more than three pegs: {names}.")
    cure = _("Use the same three peg names in every move.")
    return Unreadable(reason.format(names=listed(name[:20] for name in names[:8])), cure, line)


def no_move(line: str) -> str:
    words = _("`{line}` is no move: it has two names joined together in place of one peg.")
    return words.format(line=line[:80])


def not_a_peg(line: str) -> str:
    words = _("`{line}` is no move: a peg's name must stand alone, as in `A -> C`.")
    return words.format(line=line)


def which_is_smallest(line: int) -> Unreadable:
    return Unreadable(
        _("The first disk to move has the highest number. Is that the smallest disk?"),
        _("Number the disks from 1, the smallest, or print each move, like `A -> C`."),
        line,
    )


class Line(NamedTuple):
    number: int  # from 0: its place in a text, or the step of a trace that gave it
    text: str


class ReadMove(NamedTuple):
    """A move between pegs 0, 1 and 2, and the number of the line or state that shows it."""

    line: int
    source: int
    target: int
    disk: int | None = None  # the number that was printed for the disk, if any


@dataclass
class Reading:
    """The moves of one run, in the writer's peg names. `lines` to `forms` have an item for each."""

    kind: str
    moves: list[Pair]
    lines: Sequence[int] = ()  # where each move stands, from 0
    disks: Sequence[int | None] = ()  # numbers that seem to name the disk
    steps: Sequence[int | None] = ()  # numbers that seem to count the moves
    forms: Sequence[int] = ()  # moves that are worded alike have the same number
    skipped: list[Line] = field(default_factory=list)  # the lines that hold no move
    directed: bool = True  # a word or an arrow says which peg is the source
    unexplained: bool = False  # there are other numbers, not plainly those of steps or disks
    joined: str = ""  # the first line like "A -> CC", in which two names stand for one peg
    size: int | None = None  # the number of disks, where the input shows it
    flaw: Line | None = None  # where printed pegs change by no move, and what went wrong
    states: "Reading | None" = None  # from the pegs, if they are printed beside the moves

    @cached_property
    def names(self) -> list[str]:
        return peg_names(self.moves)


def peg_names(moves: Sequence[Pair]) -> list[str]:
    """In order of first use, so the start peg comes first."""
    return list(dict.fromkeys(chain.from_iterable(dict.fromkeys(moves))))


def backwards(moves: Sequence[Pair]) -> list[Pair]:
    return [(target, source) for source, target in moves]
