"""Try each way of reading a text, and keep the one that explains the most of it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from hanoi_edu.checking.moves import vocabulary
from hanoi_edu.checking.moves.destinations import read_destinations
from hanoi_edu.checking.moves.forms import (
    LONGEST_LINE,
    PegNames,
    between_cues,
    group_lines,
    is_number,
    split_line,
    tidy,
    touching_names,
)
from hanoi_edu.checking.moves.model import NoMoves, Reading, Unreadable, too_many_pegs
from hanoi_edu.checking.moves.outcome import ILLEGAL, outcome_of
from hanoi_edu.checking.moves.rows import find_rows, make_readings
from hanoi_edu.checking.moves.splitting import (
    Cut,
    Pieces,
    beginning,
    cuts,
    whole_lines,
    without_prompt,
)
from hanoi_edu.checking.moves.states import OnlyHeights, is_drawing, read_states, without_pegs
from hanoi_edu.language import _

FEW_LINES = 6  # one or two moves are accepted only if the text has little else


def read(runs: Sequence[list[str]], labels: Sequence[str] = ()) -> list[Reading]:
    """A Reading for each run of one program, legal or not. Raises Unreadable.

    The longest run shows the style, and all are read in it. With `labels`, no other word is
    taken for a peg.
    """
    order = sorted(range(len(runs)), key=lambda run: -sum(map(len, runs[run])))
    names = PegNames(tuple(map(tidy, labels)), given=bool(labels))
    readings = _read_longest_first([runs[run] for run in order], names)
    return [readings[order.index(run)] for run in range(len(runs))]


def _read_longest_first(runs: list[list[str]], names: PegNames) -> list[Reading]:
    plain = list(map(without_prompt, without_pegs(runs)))
    try:
        states = read_states(runs)
    except Unreadable as doubt:
        named = _read_columns(plain, names)
        if not named or not named[0].directed or len(named[0].moves) < 3:
            raise
        return [replace(r, disks=()) for r in named] if isinstance(doubt, OnlyHeights) else named
    named = _read_columns(plain, names)
    if states and (states[0].moves or states[0].flaw):
        return _moves_or_states(named, states)
    if named and not _may_name_disks(named[0]):
        return named
    by_disk = read_destinations(list(map(whole_lines, plain)), names)
    if by_disk and (not named or _disks_rather_than_pegs(by_disk[0], named[0], plain[0])):
        return by_disk
    if not named:
        raise _no_moves(runs[0])
    return named


def _moves_or_states(named: list[Reading], states: list[Reading]) -> list[Reading]:
    """Where both are printed, the moves count, unless they are too few or only bare numbers."""
    if not named or len(named[0].moves) < len(states[0].moves):
        return states
    if not named[0].directed and is_number(named[0].moves[0][0]):
        return states
    for reading, pegs in zip(named, states, strict=True):
        reading.size, reading.states = pegs.size, pegs
    return named


def _may_name_disks(named: Reading) -> bool:
    """True if the lines could just as well give a disk and its target, as in "move 1 to 3"."""
    if len(named.moves) < 3:
        return True
    bare = is_number(named.moves[0][0]) and not named.disks
    return bare and outcome_of(named.moves[:1000]).verdict == ILLEGAL


def _disks_rather_than_pegs(by_disk: Reading, named: Reading, lines: list[str]) -> bool:
    if len(named.moves) < min(3, len(by_disk.moves)):
        return True
    moved = outcome_of(by_disk.moves).moved
    if not moved[:3] == list(by_disk.disks[:3]) == [1, 2, 1]:
        return len(named.names) > 3 and len(moved) > 2
    worded = vocabulary.NUMBERED_DISK.search(tidy(lines[by_disk.lines[0]]).lower())
    if worded and by_disk.directed and len(moved) == len(by_disk.moves):
        return True
    if moved[:7] == list(by_disk.disks[:7]) == [1, 2, 1, 3, 1, 2, 1]:
        return True
    raise Unreadable(
        _("I cannot tell whether the first number of each move is a peg or a disk."),
        _("Print both pegs of each move, like `from 1 to 3`."),
        by_disk.lines[0],
    )


def _no_moves(lines: list[str]) -> Unreadable:
    opening = "\n".join(beginning(lines)).lower()
    cure = _(
        "Print one move on each line, with the peg it leaves and the peg it reaches: `A -> C`."
    )
    if vocabulary.PRINT_CALL.search(opening) or vocabulary.CRASH.search(opening):
        return NoMoves(
            _("This looks like a program or an error message. The check found no moves in it."),
            _("Run the program, and give me the moves that it prints."),
        )
    if is_drawing(lines):
        return Unreadable(_("The pegs seem to be drawn upright. I cannot read a drawing."), cure)
    split = list(map(split_line, beginning(lines)))
    names = {line.written[line.words.index(w)] for line in split for w in between_cues(line)}
    if len(names) > 3:
        doubt = too_many_pegs(sorted(names))
        return NoMoves(doubt.reason, doubt.cure)
    return NoMoves(_("The check found no moves in this text."), cure)


def _read_columns(runs: list[list[str]], names: PegNames) -> list[Reading]:
    """A Reading for each run, or none if the first does not name both pegs of its moves."""
    best = _best_trial(beginning(runs[0]), names)
    if best is None:
        return []
    pieces = list(map(best.cut, runs))
    rows = find_rows(pieces, best.names)
    if not any(rows[0]):
        return []
    readings = make_readings(pieces, rows)
    if len(readings[0].moves) < 3 and not names.given:
        skipped = [line.text for line in readings[0].skipped]
        forms = [form for form in group_lines([skipped]) if len(form.mask) > 1]
        if len(skipped) > FEW_LINES or any(f.count > 2 or len(f.lines) > 1 for f in forms):
            return []
    return readings


class _CutSample(NamedTuple):
    """What one cut finds in the beginning of a text."""

    cut: Cut
    names: PegNames
    moves: int
    leaves_pegs: bool  # cut in the wrong places, "A to C, A to B" gives "A", "to C, A", "to B"
    leaves_much: bool  # another cut might find more moves

    def beats(self, other: "_CutSample") -> bool:
        """True if this cut reads better. One more move than a good reading is not enough."""
        return self.moves > other.moves + (other.moves > 2)


def _best_trial(lines: list[str], names: PegNames) -> _CutSample | None:
    best = _CutSample(whole_lines, names, 0, False, True)
    for cut in cuts(lines):
        pieces = cut(lines)
        trial = _try(cut, pieces, names)
        if trial.leaves_much and (touching := touching_names(pieces.texts, names)).words:
            other = _try(cut, pieces, touching)
            trial = other if other.beats(trial) else trial
        cleaner = best.leaves_pegs and not trial.leaves_pegs and trial.moves >= best.moves
        if cleaner or trial.beats(best):
            best = trial
            if not trial.leaves_pegs and not trial.leaves_much:
                break
    return best if best.moves else None


def _try(cut: Cut, pieces: Pieces, names: PegNames) -> _CutSample:
    rows = find_rows([pieces], names)[0]
    count = len(rows) - rows.count(None)
    pegs = {name.lower() for row in set(rows) if row for name in row.move}
    used = set(compress(pieces.lines, rows))
    unread = [
        (text, line)
        for text, line, row in zip(*pieces, rows, strict=True)
        if not row and text.strip()
    ]
    named = {text: sum(map(pegs.__contains__, split_line(text).words)) for text in dict(unread)}
    leaves_pegs = any(named[text] for text, line in unread if line in used)
    crowded = any(len(text) > LONGEST_LINE or times > 3 for text, times in named.items())
    return _CutSample(cut, names, count, leaves_pegs, count < 3 or count <= len(unread) or crowded)
