"""Read the runs of one function together, with the peg labels that it was given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest

from hanoi_edu.checking.moves.ambiguity import doubt_about_runs
from hanoi_edu.checking.moves.destinations import with_sources
from hanoi_edu.checking.moves.forms import PegNames, is_number, split_line, tidy
from hanoi_edu.checking.moves.inputs import without_colour
from hanoi_edu.checking.moves.model import (
    DESTINATIONS,
    STATES,
    Line,
    NoMoves,
    Pair,
    Reading,
    ReadMove,
    Unreadable,
    too_many_pegs,
)
from hanoi_edu.checking.moves.outcome import is_optimal
from hanoi_edu.checking.moves.reader import read
from hanoi_edu.checking.moves.vocabulary import three_names
from hanoi_edu.language import _

_FIRST_CHINESE = "\u2e80"  # Chinese has no spaces between words


@dataclass(frozen=True)
class RunsReading:
    """The moves of each run, as one channel gives them.

    A reading that is not `sure` can show that a program is right, since no accident gives five
    perfect solutions, but never that it is wrong.
    """

    channel: str
    labels: tuple[str, ...]  # of pegs 0, 1 and 2, as they were printed
    moves: list[list[ReadMove]]
    sure: bool
    doubt: str = ""  # why it is not sure, if there are words for that
    by_disk: bool = False  # the lines name a disk and its target, and the source is worked out
    directed: bool = True  # a word or an arrow says which peg is the source
    complete: bool = False  # every line holds a move
    joined: str = ""  # as in a Reading
    misspelt: str = ""  # what `misspelt_move` gives

    @cached_property
    def pairs(self) -> list[list[tuple[int, int]]]:
        return [[(move.source, move.target) for move in run] for run in self.moves]

    @property
    def total(self) -> int:
        return sum(map(len, self.moves))


def read_runs(
    channel: str, runs: Sequence[Sequence[Line]], labels: Sequence[str], start: int
) -> RunsReading | None:
    """The moves in the lines of each run, or None if nothing in them looks like a move.

    Other names than `labels` are matched to them in sorted order. The tower is taken to begin on
    peg `start` where the lines name no source.
    """
    texts = [[line.text for line in run] for run in runs]
    try:
        readings = read_with_any_names(texts, labels)
        names = list(dict.fromkeys(chain.from_iterable(r.names for r in readings)))
        if len(names) > 3:
            raise too_many_pegs(names)
    except NoMoves:
        return None
    except Unreadable as error:
        pegs = tuple(labels or "ABC")
        return RunsReading(channel, pegs, [[] for _run in runs], False, error.reason)
    longest = max(readings, key=lambda reading: len(reading.moves))
    pegs, doubt = _match_names(names, labels, readings, longest)
    if _names_three_pegs(longest, runs[readings.index(longest)], pegs):
        doubt = _("I cannot tell which words or numbers are the pegs.")
    doubt = doubt_about_runs(readings, labels) or doubt
    # With no labels, only the moves themselves show where the tower begins.
    first = pegs[start] if labels or not longest.moves else longest.moves[0][0]
    return RunsReading(
        channel,
        pegs,
        [_numbered(r, run, pegs, first) for r, run in zip(readings, runs, strict=True)],
        not doubt,
        doubt,
        by_disk=longest.kind == DESTINATIONS,
        directed=longest.directed,
        complete=not any(reading.skipped for reading in readings),
        joined=next((reading.joined for reading in reversed(readings) if reading.joined), ""),
        misspelt=next(filter(None, map(misspelt_move, readings, texts)), ""),
    )


def read_with_any_names(runs: Sequence[Sequence[str]], labels: Sequence[str]) -> list[Reading]:
    """Read with `labels` as the pegs, unless other names explain more lines. Raises Unreadable."""
    lines = [[without_colour(line).replace("\n", " ") for line in run] for run in runs]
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


def misspelt_move(reading: Reading, lines: Sequence[str]) -> str:
    """The first move whose peg is only part of a word, as in "A -> Cx", or "".

    The reader takes such a line, since "fromAtoC" is a move. An exercise that fixes the form
    of its moves does not.
    """
    moves = () if reading.kind == STATES else zip(reading.lines, reading.moves, strict=False)
    for line, move in dict.fromkeys((lines[number], move) for number, move in moves):
        text = tidy(without_colour(line))
        for name in move[reading.kind == DESTINATIONS :]:
            if not _stands_alone(tidy(name), text):
                return line.strip()[:80]
    return ""


def _stands_alone(name: str, text: str) -> bool:
    """Whether the name occurs with no letter or digit next to it.

    The pattern has no range for Chinese, as compiling one would be half the time of a check.
    """
    sides = re.findall(rf"(?=(?:(\w)|\W){re.escape(name)}(\w?))", f" {text}", re.IGNORECASE)
    return any(all(not side or side >= _FIRST_CHINESE for side in pair) for pair in sides)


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
    names: list[str], labels: Sequence[str], readings: list[Reading], longest: Reading
) -> tuple[tuple[str, ...], str]:
    """The printed name of each peg, and a doubt if that is a guess that could do harm."""
    spelling = {name.lower(): name for name in names}
    keys = [tidy(label).lower() for label in labels]
    if len(keys) == 3 and spelling.keys() <= set(keys):
        return tuple(map(spelling.get, keys, labels)), ""
    pegs = three_names(names)
    if len(keys) == 3:
        pegs = [pegs[sorted(labels).index(label)] for label in labels]
    unclear = "?" in pegs or len(longest.skipped) > 4 * len(longest.moves)
    if unclear or (longest.skipped and not longest.directed):
        return tuple(pegs), _("I cannot tell which words or numbers are the pegs.")
    one_too_many = len(readings) > 1 and len(readings[0].moves) > 1  # the first run has one disk
    if labels and not one_too_many and all(is_optimal(reading.moves) for reading in readings):
        return tuple(pegs), _("It prints other peg names than those that it was given.")
    return tuple(pegs), ""


def _names_three_pegs(reading: Reading, lines: Sequence[Line], pegs: tuple[str, ...]) -> bool:
    """True if the first move has a line to itself with every peg and no word: "A -> B -> C"."""
    alone = len(set(reading.lines[:2])) == 2 and not reading.states
    words = split_line(lines[reading.lines[0]].text if alone else "", PegNames(pegs, True)).written
    return sorted(word for word in words if not is_number(word)) == sorted(pegs)


def _numbered(
    reading: Reading, run: Sequence[Line], pegs: tuple[str, ...], start: str
) -> list[ReadMove]:
    disks = _disks(reading) if reading.kind == DESTINATIONS else reading.disks
    moves = zip_longest(reading.lines, moves_from(reading, start), disks)
    return [
        ReadMove(run[line].number, pegs.index(source), pegs.index(target), disk)
        for line, (source, target), disk in moves
    ]
