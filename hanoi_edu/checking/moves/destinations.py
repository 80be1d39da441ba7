"""Read lines that name a disk and where it goes, but not where it comes from."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from hanoi_edu.checking.moves import vocabulary
from hanoi_edu.checking.moves.forms import NAME, NUMBER, Form, PegNames, group_lines
from hanoi_edu.checking.moves.model import DESTINATIONS, MOST_DISKS, Pair, Reading
from hanoi_edu.checking.moves.outcome import outcome_of
from hanoi_edu.checking.moves.rows import other_lines
from hanoi_edu.checking.moves.splitting import Pieces


class _DiskAndTarget(NamedTuple):
    """The columns of a form that hold the disk and its target."""

    form: Form
    disk: int
    peg: int

    @property
    def points_to_peg(self) -> bool:
        before, after = self.form.before(self.peg), self.form.after(self.peg)
        return vocabulary.TO in (vocabulary.arrow(before), vocabulary.role(before, after))


def read_destinations(runs: Sequence[Pieces], names: PegNames) -> list[Reading]:
    """A Reading for each run, or none if the first is not in this style."""
    layouts = _layouts(group_lines([pieces.texts for pieces in runs], names), names)
    spelling: dict[str, str] = {}
    said = {
        line.text: (int(line.words[disk]), spelling.setdefault(line.words[peg], line.written[peg]))
        for form, disk, peg in layouts
        for line in form.lines
    }
    found = [list(map(said.get, pieces.texts)) for pieces in runs]
    opening = list(filter(None, found[0][:4096]))
    if not opening:
        return []
    start = _start_peg(opening, names.words or vocabulary.three_names(sorted(spelling.values())))
    usual = all(len(name) == 1 or name in vocabulary.PEG_WORDS for name in spelling)
    directed = layouts[0].points_to_peg and (usual or names.given)
    return [
        Reading(
            DESTINATIONS,
            with_sources(filter(None, steps), start),
            list(compress(pieces.lines, steps)),
            disks=[disk for disk, _peg in filter(None, steps)],
            skipped=other_lines(pieces, steps),
            directed=directed,
        )
        for pieces, steps in zip(runs, found, strict=True)
    ]


def _layouts(forms: list[Form], names: PegNames) -> list[_DiskAndTarget]:
    """The disk and target columns of each recurring form. Without labels, only one may recur."""
    forms = [form for form in forms if len(form.values) > 1 and form.peg_columns]
    forms = forms[:1] + [form for form in forms[1:] if form.count > 1]
    layouts = list(filter(None, map(_disk_and_label if names.given else _disk_and_peg, forms)))
    return layouts if len(layouts) == len(forms) and (names.given or len(forms) == 1) else []


def _start_peg(steps: list[tuple[int, str]], pegs: Sequence[str]) -> str:
    """The peg from which the most moves are legal. A short solution never names it."""
    starts = [name for name in pegs if name != steps[0][1]]
    return max(starts, key=lambda start: len(outcome_of(with_sources(steps, start)).moved))


def _disk_and_label(form: Form) -> _DiskAndTarget | None:
    """The columns of the disk and of the one known label."""
    *others, peg = form.peg_columns
    others = [i for i in others if not form.is_small_word(i) and not form.counts_steps(i)]
    if len(others) > 1 or any(form.mask[i] == NAME for i in others):
        return None
    numbers = [i for i in form.number_columns if i != peg and not form.counts_steps(i)]
    disks = list(filter(form.is_called_disk, numbers)) or numbers
    return (
        _DiskAndTarget(form, disks[-1], peg) if disks and _may_hold_disks(form, disks[-1]) else None
    )


def _disk_and_peg(form: Form) -> _DiskAndTarget | None:
    """Apart from a step number, just two columns may vary."""
    varying = [i for i in form.values if form.varies(i) and not form.counts_steps(i)]
    if form.count < 3 or len(varying) != 2:
        return None
    disk, peg = varying[::-1] if form.mask[varying[0]] == NAME else varying
    pegs = form.values[peg]
    if len(pegs) > 3 or not _may_hold_disks(form, disk) or _has_fixed_source(form, peg):
        return None
    usual = "?" not in vocabulary.three_names(sorted(pegs))
    return _DiskAndTarget(form, disk, peg) if usual or max(map(len, pegs)) <= 2 else None


def _may_hold_disks(form: Form, column: int) -> bool:
    if form.mask[column] != NUMBER or form.says_from:
        return False
    return all(0 <= int(number) <= MOST_DISKS for number in form.values[column])


def _has_fixed_source(form: Form, peg: int) -> bool:
    """True if a name or number never changes, unless it is the Spanish "a" before the target."""
    words = form.lines[0].words
    fixed = [i for i in form.values if not form.varies(i)]
    if fixed != [peg - 1] or not vocabulary.is_cue(words[peg - 1]):
        return bool(fixed)
    return bool(re.search(r"\bmove\b|\bdis[ck]\b", " ".join(words))) or form.has_no_wording


def with_sources(
    steps: Iterable[tuple[int, str]], start: str, placed: Iterable[tuple[int, str]] = ()
) -> list[Pair]:
    """The source and target of each (disk, target). Disks begin on `start`, or as `placed`."""
    where = dict(placed)
    moves = []
    for disk, target in steps:
        moves.append((where.get(disk, start), target))
        where[disk] = target
    return moves
