"""What was seen of a Hanoi function. It crosses from a student's process to the judge as JSON."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hanoi_edu.checking.hanoi.plans import SIZES, Pair
from hanoi_edu.checking.running.call import Ending, Place
from hanoi_edu.checking.running.records import Damaged, Phrase

MOST_MOVES = 400  # of one run; any more only repeat that it is not the shortest
Doubt = Literal[
    "", "no-size", "no-instance", "parameters", "call-failed", "size-is-no-number", "ignores-n",
    "needs-setting-up", "not-hanoi", "no-moves", "two-channels", "roles", "counter", "unusual",
    "acts-outside", "joined-pegs",
]  # fmt: skip


class SeenMove(NamedTuple):
    source: int
    target: int
    disk: int | None
    place: Place


@dataclass(frozen=True)
class SeenRun:
    n: int
    moves: list[SeenMove]
    counts: list[int]  # the numbers of moves that it reported
    ending: Ending | None = None
    place: Place = Place()  # of the ending or of the flaw
    flaw: Phrase = ""  # a state of the lists that no move explains
    sizes: list[int] = field(default_factory=list)  # the values of n in an endless chain of calls
    printed_lines: int = 0
    took_from_empty_peg: bool = False  # the error came from taking a disk off an empty list
    used_none_result: bool = False  # the call with the error had just been handed None for a result

    @property
    def pairs(self) -> list[Pair]:
        return [(move.source, move.target) for move in self.moves]


@dataclass(frozen=True)
class SeenCall:
    """How the function was called. Pegs are numbered in the order of their parameters."""

    function: Phrase = ""
    parameters: list[Phrase] = field(default_factory=list)  # those that were given a value
    size: Phrase = ""
    pegs: list[Phrase] = field(default_factory=list)
    labels: list[Any] = field(default_factory=list)  # as passed; none if any labels would do
    given_lists: bool = False


@dataclass(frozen=True)
class SeenMoves:
    """How the moves were read."""

    channel: Phrase = ""  # "printed", "returned", "lists", "appended NAME", or "" without moves
    labels: list[Phrase] = field(default_factory=list)  # as shown; none if any labels would do
    start: int = 0
    goals: list[int] = field(default_factory=lambda: [2])  # the pegs that may be the target
    by_disk: bool = False
    follow_labels: bool = True  # False if they change when the pegs get other labels
    odd_line: Phrase = ""  # a move with a misspelt peg or, if no move was read, the first line


@dataclass(frozen=True)
class HanoiEvidence:
    doubt: Doubt  # why the runs may have been misunderstood, or ""
    detail: Phrase = ""  # what the doubt is about
    call: SeenCall = SeenCall()
    moves: SeenMoves = SeenMoves()
    runs: list[SeenRun] = field(default_factory=list)
    recursed: bool = False
    branching: int = 0  # the most smaller calls that one call made
    smaller_calls: list[Place] = field(default_factory=list)  # if there are just two
    returns_moves: bool = False  # smaller calls returned or yielded moves
    fails_for_zero: bool = False
    results: list[Any] = field(default_factory=list)  # of two runs in a row for 2 disks, if asked
    is_lazy: bool = False  # it gave a generator or another iterator

    def __post_init__(self) -> None:
        runs, read, call = self.runs, self.moves, self.call
        pegs = {peg for run in runs for move in run.moves for peg in move[:2]}
        sound = [
            [run.n for run in runs] == list(SIZES[: len(runs)]),
            len(runs) == len(SIZES) or (runs[-1].ending if runs else self.doubt),
            all(len(run.moves) <= MOST_MOVES for run in runs),
            not any(run.ending for run in runs[:-1]),
            {read.start, *read.goals, *pegs} <= {0, 1, 2},
            read.goals and read.start not in read.goals,
            (len(read.labels), len(set(read.labels))) in ((0, 0), (3, 3)),
            len(call.labels) in (0, 3) and len(call.pegs) in (0, 2, 3),
        ]
        if not all(sound):
            raise Damaged("the parts of the evidence do not fit together")
