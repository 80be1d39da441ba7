"""Ways to cut a text that does not have one move to a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, groupby, pairwise, repeat
from typing import NamedTuple

from hanoi_edu.checking.moves import vocabulary
from hanoi_edu.checking.moves.forms import LONGEST_LINE, split_line, tidy
from hanoi_edu.checking.moves.model import MOST_MOVES

EXACT_PIECES = 2000
SAMPLE_LINES, SAMPLE_CHARACTERS = 600, 30_000
_LONG_NUMBER = re.compile(r"\d\d\d+")
_SEPARATORS = [
    re.compile(pattern)
    for pattern in (
        r"(?<=[)\]}])[,;\s]{0,9}(?=\w{0,12}[(\[{])|(?=[(\[{]{2})",  # between items in brackets
        r"\\n|/n|<br ?/?>|[;|。]|\. ",
        r"(?<=[>→]\w)(?=\w ?[-=→>])|(?<=[>→] \w)(?=\w [-=→>])",  # A->CA->B
        r"[,、]",
        r"\t|  +",
        r"(?<=\w) (?=\w)",
        r" ",
    )
]


class Pieces(NamedTuple):
    texts: list[str]
    lines: Sequence[int]  # the line that each comes from


Cut = Callable[[list[str]], Pieces]


def whole_lines(lines: list[str]) -> Pieces:
    return Pieces(_mask_long_numbers(lines), range(len(lines)))


def without_prompt(lines: list[str]) -> list[str]:
    """Saved output lacks what was typed, so the first move follows the prompt on its line."""
    for number, line in enumerate(lines[:20]):
        text = tidy(line[:LONGEST_LINE])
        if vocabulary.PROMPT.search(text.lower()) and len(line) <= LONGEST_LINE:
            later = [_punctuation(line) for line in lines[number + 1 : number + 5]]
            for mark in re.finditer(r"[:?>=]", text):
                rest = text[mark.end() :]
                if _punctuation(rest) in later and len(rest.strip()) > 2:
                    return [*lines[:number], rest, *lines[number + 1 :]]
    return lines


def _punctuation(text: str) -> list[str]:
    return [glue.strip() for glue in split_line(text).glue]


def _mask_long_numbers(texts: list[str]) -> list[str]:
    """Far into a text, make all long numbers the same.

    Step numbers are all that makes a million lines differ. Without them there are few different
    lines, and each of those is read only once.
    """
    if len(texts) <= EXACT_PIECES:
        return texts
    rest = _LONG_NUMBER.sub("999", "\n".join(texts[EXACT_PIECES:]))
    return texts[:EXACT_PIECES] + rest.split("\n")


def beginning(lines: list[str]) -> list[str]:
    """Enough of a text to choose a cut by. A short text is given back as it is."""
    room, kept = SAMPLE_CHARACTERS, []
    for line in lines[:SAMPLE_LINES]:
        kept.append(line[:room])
        room -= len(line)
        if room <= 0:
            return kept
    return lines if len(lines) <= SAMPLE_LINES else kept


def cuts(lines: list[str]) -> Iterator[Cut]:
    """The cuts worth trying: one move to a line, several to a line, or several lines to one."""
    yield whole_lines
    sample = tidy("\n".join(lines[:50])[:5000])
    for separator in [*_SEPARATORS[:2], *_before_opening_word(sample), *_SEPARATORS[2:]]:
        if separator.search(sample):
            yield partial(_cut, separator)
    if period := _period(sample.split()):
        yield partial(_cut, re.compile(rf"(?<!\S)((?:\S+ ){{{period - 1}}}\S+) "))
    if re.match(r"\s*[\[({] *\n", sample):
        yield _indented_items
    if word := _alternating_word(lines):
        yield partial(_two_lines, word)
    if not sample.strip("ABCabc \t\n" + "0123" * (len(_filled(lines)) == 1)):
        yield _flat_pairs


def _period(words: list[str]) -> int:
    """How many words a move has, if a word like the "to" of "A to C A to B" recurs at even gaps."""
    for word, _count in Counter(words).most_common(4):
        places = [i for i, other in enumerate(words) if other == word]
        gaps = {after - before for before, after in pairwise(places)}
        if len(places) > 2 and len(gaps) == 1 and 2 < min(gaps) < 12:
            return min(gaps)
    return 0


def _filled(lines: list[str]) -> list[int]:
    return list(compress(range(len(lines)), map(re.compile(r"\w").search, lines)))


def _flat_pairs(lines: list[str]) -> Pieces:
    """Nothing but pegs: "1 3 1 2 3 2" on one line, or a letter on each line."""
    pegs = [(peg, number) for number, line in enumerate(lines) for peg in "".join(line.split())]
    if len(pegs) % 2 or len(pegs) > 2 * MOST_MOVES:
        return Pieces([], [])
    texts = [f"{a} {b}" for (a, _), (b, _) in zip(pegs[::2], pegs[1::2], strict=True)]
    return Pieces(texts, [number for _peg, number in pegs[1::2]])


def _indented_items(lines: list[str]) -> Pieces:
    """Indented JSON: an item is a stretch of lines between lines that hold only brackets."""
    runs = groupby(enumerate(_filled(lines)), key=lambda pair: pair[1] - pair[0])
    items = [[number for _place, number in run] for _offset, run in runs]
    texts = [" ".join(lines[number].strip() for number in item) for item in items]
    return Pieces(_mask_long_numbers(texts), [item[0] for item in items])


def _two_lines(word: str, lines: list[str]) -> Pieces:
    pairs = [(a, b) for a, b in pairwise(_filled(lines)) if word in lines[a].lower()]
    return Pieces(
        _mask_long_numbers([f"{lines[a]} {lines[b]}" for a, b in pairs]), [a for a, _b in pairs]
    )


def _alternating_word(lines: list[str]) -> str | None:
    """A word like "take" that stands on every second line, where two-line moves start."""
    words = [split_line(lines[number]).words for number in _filled(lines)[:60]]
    counts = Counter(word for line in words for word in dict.fromkeys(line))
    for word, count in counts.items():
        if count > 2 and not word.isdecimal() and not (len(word) == 1 and word.isascii()):
            places = [i for i, line in enumerate(words) if word in line]
            if {b - a for a, b in pairwise(places)} == {2} and places[0] < 8:
                return word
    return None


def _before_opening_word(sample: str) -> list[re.Pattern[str]]:
    """Sentences with nothing between them all start with the first word that keeps coming back."""
    counts = Counter(re.findall(r"[A-Z]?[a-z]{2,}|[A-Z]{3,}|[^\W\d\x00-\x7f]", sample))
    most = max(counts.values(), default=0)
    words = [word for word, count in counts.items() if count >= max(3, most / 2)]
    words = [word for word in words if vocabulary.role(word.lower(), "") != vocabulary.TO]
    return [re.compile(f"(?={re.escape(word)})") for word in words[:2]]


def _cut(separator: re.Pattern[str], lines: list[str]) -> Pieces:
    texts: list[str] = []
    numbers: list[int] = []
    for number, line in enumerate(lines):
        parts = separator.split(line if line.isascii() else tidy(line), MOST_MOVES)
        texts += parts
        numbers += repeat(number, len(parts))
        if len(texts) > MOST_MOVES:
            return Pieces([], [])
    return Pieces(_mask_long_numbers(texts), numbers)
