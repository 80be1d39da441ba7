"""Read the runs of one function together, with the peg labels that it was given."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from hanoi_edu.checking.moves.ambiguity import rule_out_misread_runs
from hanoi_edu.checking.moves.destinations import with_sources
from hanoi_edu.checking.moves.forms import PegNames, is_number, split_line, tidy
from hanoi_edu.checking.moves.inputs import without_colour
from hanoi_edu.checking.moves.model import (
    DESTINATIONS,
    NoMoves,
    Pair,
    Reading,
    ReadMove,
    Unreadable,
)
from hanoi_edu.checking.moves.outcome import is_optimal
from hanoi_edu.checking.moves.reader import read
from hanoi_edu.checking.moves.vocabulary import in_order, three_names
from hanoi_edu.language import _, listed

__all__ = ["ReadMove", "RunsReading", "in_order", "read_runs"]


@dataclass(frozen=True)
class RunsReading:
    """The moves of each run. With a `doubt`, they can show a function to be right, never wrong."""

    labels: tuple[str, ...]  # of pegs 0, 1 and 2, as they were printed
    moves: list[list[ReadMove]]
    doubt: str = ""
    by_disk: bool = False  # the lines name a disk and its target, and the source is worked out
    directed: bool = False  # a word or an arrow says which peg is the source
    complete: bool = False  # every line holds a move

    @property
    def sure(self) -> bool:
        return not self.doubt

    @property
    def total(self) -> int:
        return sum(map(len, self.moves))


def read_runs(
    runs: Sequence[Sequence[str]], labels: Sequence[str] = (), start: int = 0
) -> RunsReading | None:
    """The moves in the lines of each run, or None if nothing in them looks like a move.

    Other names than `labels` are matched to them in sorted order. The tower is taken to begin on
    peg `start` where the lines name no source.
    """
    try:
        readings = read_with_any_names(runs, labels)
        names = list(dict.fromkeys(chain.from_iterable(r.names for r in readings)))
        if len(names) > 3:
            reason = _("These moves seem to use more than three pegs: {names}.")
            raise Unreadable(reason.format(names=listed(name[:20] for name in names[:8])), "")
    except NoMoves:
        return None
    except Unreadable as doubt:
        return RunsReading(tuple(labels) or tuple("ABC"), [[] for _run in runs], doubt.reason)
    pegs, doubt_about_names = _match_names(names, labels, readings)
    doubt_about_lines = doubt_about(readings, labels)
    longest = max(readings, key=lambda reading: len(reading.moves))
    by_disk = longest.kind == DESTINATIONS
    if _names_three_pegs(longest, runs[readings.index(longest)], pegs):
        doubt_about_names = _("I cannot tell which words or numbers are the pegs.")
    # With no labels, only the moves themselves show where the tower begins.
    first = pegs[start] if labels or not longest.moves else longest.moves[0][0]
    return RunsReading(
        pegs,
        [_numbered(reading, pegs, first) for reading in readings],
        doubt_about_lines.reason if doubt_about_lines else doubt_about_names,
        by_disk,
        longest.directed,
        not any(reading.skipped for reading in readings),
    )


def read_with_any_names(runs: Sequence[Sequence[str]], labels: Sequence[str]) -> list[Reading]:
    """Read with `labels` as the pegs, unless other names explain more lines. Raises Unreadable."""
    lines = [[without_colour(line).replace("\n", " ") for line in run] for run in runs] or [[]]
    found: list[list[Reading]] = []
    doubts: list[Unreadable] = []
    for known in dict.fromkeys([tuple(labels), ()]):
        try:
            found.append(read(lines, known))
        except Unreadable as doubt:
            doubts.append(doubt)
        else:
            if all(len(r.skipped) < max(len(r.moves), 1) or is_optimal(r.moves) for r in found[0]):
                break
    if not found:
        raise min(doubts, key=lambda doubt: isinstance(doubt, NoMoves))
    return max(found, key=lambda readings: sum(len(reading.moves) for reading in readings))


def doubt_about(readings: list[Reading], labels: Sequence[str]) -> Unreadable | None:
    """Why a fault in these moves may come from how they were read, or None."""
    try:
        rule_out_misread_runs(readings, labels)
    except Unreadable as doubt:
        return doubt
    return None


def moves_from(reading: Reading, start: str, position: Sequence[str] = ()) -> list[Pair]:
    """The moves, with sources that are not printed worked out from where the disks begin."""
    if reading.kind != DESTINATIONS:
        return reading.moves
    targets = (target for _source, target in reading.moves)
    return with_sources(zip(_disks(reading), targets, strict=True), start, enumerate(position, 1))


def _disks(reading: Reading) -> list[int]:
    """Disk numbers from 1, even if they were printed from 0."""
    shift = 0 in reading.disks
    return [(disk or 0) + shift for disk in reading.disks]


def _match_names(
    names: list[str], labels: Sequence[str], readings: list[Reading]
) -> tuple[tuple[str, ...], str]:
    """The printed name of each peg, and a doubt if that is a guess that could do harm."""
    spelling = {name.lower(): name for name in names}
    keys = [tidy(label).lower() for label in labels]
    if len(keys) == 3 and spelling.keys() <= set(keys):
        return tuple(map(spelling.get, keys, labels)), ""
    pegs = three_names(names)
    if len(keys) == 3:
        pegs = [pegs[sorted(labels).index(label)] for label in labels]
    longest = max(readings, key=lambda reading: len(reading.moves))
    unclear = "?" in pegs or len(longest.skipped) > 4 * len(longest.moves)
    if unclear or (longest.skipped and not longest.directed):
        return tuple(pegs), _("I cannot tell which words or numbers are the pegs.")
    one_too_many = len(readings) > 1 and len(readings[0].moves) > 1  # the first run has one disk
    if labels and not one_too_many and all(is_optimal(reading.moves) for reading in readings):
        return tuple(pegs), _("It prints other peg names than those that it was given.")
    return tuple(pegs), ""


def _names_three_pegs(reading: Reading, lines: Sequence[str], pegs: tuple[str, ...]) -> bool:
    """True if the first move has a line to itself with every peg and no word: "A -> B -> C"."""
    alone = len(set(reading.lines[:2])) == 2 and not reading.states
    words = split_line(lines[reading.lines[0]], PegNames(pegs, given=True)).written if alone else ()
    return sorted(word for word in words if not is_number(word)) == sorted(pegs)


def _numbered(reading: Reading, pegs: tuple[str, ...], start: str) -> list[ReadMove]:
    disks = _disks(reading) if reading.kind == DESTINATIONS else reading.disks
    moves = moves_from(reading, start)
    return [
        ReadMove(line, pegs.index(source), pegs.index(target), disk)
        for line, (source, target), disk in zip(
            reading.lines, moves, disks or [None] * len(moves), strict=True
        )
    ]
