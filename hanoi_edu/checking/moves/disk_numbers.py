"""What the numbers in a text say: how many disks there are, and which disk each move takes."""

import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from hanoi_edu.checking.moves import vocabulary
from hanoi_edu.checking.moves.forms import LONGEST_LINE, tidy
from hanoi_edu.checking.moves.model import Reading
from hanoi_edu.checking.moves.outcome import is_full_count

_DISK = f"(?:{vocabulary.DISK.pattern})"
_NUMBER = r"(?<![\d.-])(\d{1,2})(?![\d.])"
_STATED = re.compile(
    rf"{_NUMBER}[ -]?[个個개]?[的의の]? ?[圆圓円]?{_DISK}(?!.{{0,9}}(?:moved|left))"
    rf"|(?:{_DISK}[^\d(]{{0,12}}[:=?]|\bn ?[:=]|\bsize ?[:=]?) *{_NUMBER}\s*(?:$|[^\w\s])"
)
_ABOUT_MOVES = re.compile("move[sd]|steps|total|步|次")


class Misnamed(NamedTuple):
    move: int  # its index
    disk: int  # the number that it should have named


def stated_sizes(reading: Reading) -> set[int]:
    """The numbers of disks that the lines before the first move announce."""
    found = set()
    for line, text in reading.skipped:
        if reading.lines and line <= reading.lines[0]:
            words = tidy(text[:LONGEST_LINE]).lower()
            if words.strip().isdecimal() and int(words) > 3 and is_full_count(int(words)):
                found |= {int(words).bit_length(), int(words)}  # an online judge's count of moves
            for before, after in _STATED.findall(words):
                if before or not _ABOUT_MOVES.search(words):
                    found.add(int(before or after))
    return found - {0}


def numbered_size(reading: Reading) -> int:
    """The number of disks that the disk numbers imply, or 0."""
    named = {disk for disk in set(reading.disks) if disk is not None}
    if not named or len(named) != max(named) - min(named) + 1 or min(named) > 2:
        return 0
    return max(named) + (0 in named)


def first_misnamed(reading: Reading, moved: list[int]) -> Misnamed | None:
    """The first move that names the wrong disk.

    Disks may be numbered from 0, from the largest, or in tens: any straight line through the
    most common pairs of true and printed number will do.
    """
    pairs = Counter(zip(moved, reading.disks, strict=False))
    common = {true: named for (true, named), _times in reversed(pairs.most_common())}
    known = sorted((true, named) for true, named in common.items() if named is not None)
    lines = [(Fraction(1), Fraction(0))]
    if len(known) > 1 and known[0][1] != known[1][1]:
        slope = Fraction(known[1][1] - known[0][1], known[1][0] - known[0][0])
        lines.append((slope, known[0][1] - slope * known[0][0]))

    def misfits(line: tuple[Fraction, Fraction]) -> set[tuple[int, int | None]]:
        return {(t, named) for t, named in pairs if named not in (None, line[0] * t + line[1])}

    slope, offset = min(lines, key=lambda line: sum(pairs[pair] for pair in misfits(line)))
    if wrong := misfits((slope, offset)):
        for index, pair in enumerate(zip(moved, reading.disks, strict=False)):
            if pair in wrong:
                return Misnamed(index, int(slope * pair[0] + offset))
    return None
