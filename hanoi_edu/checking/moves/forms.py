"""Split lines into words, and group the lines that differ only in names and numbers."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, combinations, pairwise
from os.path import commonprefix
from string import ascii_lowercase
from typing import NamedTuple

from hanoi_edu.checking.moves import vocabulary

LONGEST_LINE, MOST_WORDS = 400, 40  # a longer line is not one move
MOST_DIFFERENT_LINES, OPENING = 20_000, 200
NAME, NUMBER = "<name>", "<number>"

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0980-\u0eff"
_WORD = re.compile(
    rf"((?:(?<![^\s(\[,])-)?\d+|[{_LATIN}]+|(?:[^\W\d_{_LATIN}]|[{_MARKS}])+)"
)  # a number, a Latin word, or a run of another script
_STEM = re.compile(r"(?<![A-Za-z])([A-Za-z]+)\d(?!\d)")
_NUMBER_FRILLS = re.compile(r"(?<=\d)(?:,(?=\d{3}(?!\d))|\.0(?![\w.]\w|\d)|(?:st|nd|rd|th)\b)")
_NUMBER_IN_ARROW = re.compile(r"(?<=[^\d=-])[-=]{1,9}\(?\d{1,2}\)?(?=[-=]{1,9}>)")  # A --1--> C
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufe0f\ufeff]")


class Words(NamedTuple):
    """A line, split into words."""

    text: str  # as given
    written: Sequence[str]  # its words, in their own letter case
    words: tuple[str, ...]
    glue: Sequence[str]  # what stands before each word, and after the last


class PegNames(NamedTuple):
    """What is known of the pegs' names before the lines are grouped."""

    words: tuple[str, ...] = ()
    given: bool = False  # the caller named them, in their exact letter case: no other word is a peg
    touching: bool = False  # they are split off even where they touch other letters or digits


NO_NAMES = PegNames()


def tidy(text: str) -> str:
    """Full-width characters become ordinary ones, invisible ones go, and "1,023rd" is 1023."""
    return _NUMBER_FRILLS.sub("", _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)))


def is_number(word: str) -> bool:
    return word.removeprefix("-").isdecimal()


def is_counter(numbers: Sequence[int]) -> bool:
    """True if most numbers are one more than the last, or most are one less."""
    changes = Counter(b - a for a, b in pairwise(numbers))
    return 2 * max(changes[1], changes[-1]) > changes.total() and len(set(numbers)) > 2


@lru_cache(maxsize=1024)
def split_line(text: str, names: PegNames = NO_NAMES) -> Words:
    """A line that is too long, or is source code or a shell prompt, has no words."""
    parts = [""]
    lowered = text[:LONGEST_LINE].lower()
    noise = vocabulary.PRINT_CALL.search(lowered) or vocabulary.COMMAND_LINE.search(lowered)
    if len(text) <= LONGEST_LINE and not noise:
        plain = _NUMBER_IN_ARROW.sub("-", tidy(text))
        known = _pattern_for(names) or _numbered(plain)
        for place, chunk in enumerate(
            re.split(f"({known})", plain, flags=0 if names.given else re.I)
        ):
            first, *rest = ["", chunk, ""] if place % 2 else _WORD.split(chunk)
            parts[-1] += first
            parts += rest
    if len(parts) > 2 * MOST_WORDS:
        parts = [""]
    return Words(text, parts[1::2], tuple(word.lower() for word in parts[1::2]), parts[::2])


@lru_cache(maxsize=64)
def _pattern_for(names: PegNames) -> str:
    def pattern(name: str) -> str:
        kind = r"\d" if is_number(name) else _LATIN
        if names.touching and names.given and re.fullmatch("[a-z]", name):  # "ac", but not "take"
            kind = "".join(sorted(set(ascii_lowercase) - set(names.words)))
        elif names.touching or not re.search("[A-Za-z0-9]", name):
            return re.escape(name)
        return f"(?<![{kind}]){re.escape(name)}(?![{kind}])"

    return "|".join(map(pattern, sorted(filter(None, names.words), key=len, reverse=True)))


def _numbered(text: str) -> str:
    """A pattern for names like "P1" and "P3", or "peg1" if the line has "peg3" too."""
    stems = [stem.lower() for stem in _STEM.findall(text)]
    shared = [commonprefix([a[::-1], b[::-1]])[::-1] for a, b in combinations(stems[:5], 2)]
    stem = max(shared, key=len, default="")
    return rf"{stem or '(?<![a-z0-9])[a-z]'}\d(?!\d)"


@dataclass
class Form:
    """Lines that are worded alike. A column is a place in their words."""

    mask: tuple[str, ...]  # the words, with NAME or NUMBER where they may vary
    labels: frozenset[str]  # the pegs' names in lower case, if they were given
    lines: list[Words] = field(default_factory=list)  # of all runs, without repeats
    count: int = 0  # how many lines the first run has in this form
    opening: list[Words] = field(default_factory=list)  # the first of those, with repeats

    def column(self, column: int) -> list[str]:
        return [line.words[column] for line in self.opening]

    @cached_property
    def values(self) -> dict[int, set[str]]:
        """The words found in each column that may vary."""
        slots = [i for i, word in enumerate(self.mask) if word in (NAME, NUMBER)]
        return {i: {line.words[i] for line in self.lines} for i in slots}

    @cached_property
    def number_columns(self) -> list[int]:
        return [i for i in self.values if self.mask[i] == NUMBER]

    @cached_property
    def peg_columns(self) -> list[int]:
        """The columns that may hold a source or a target."""
        columns = [i for i in self.values if not self.is_spare(i)]
        if not self.labels:
            return columns
        if not self.says_from:  # "move disk 1 to 3"
            columns = [i for i in columns if not self.is_called_disk(i)]
        return [i for i in columns if self.values[i] <= self.labels]

    @property
    def says_from(self) -> bool:
        return vocabulary.says_from(self.between(-1, len(self.mask)))

    @property
    def has_no_wording(self) -> bool:
        return len(self.mask) == len(self.values)

    @cached_property
    def _stops(self) -> list[int]:
        """The columns that hold data, unlike the "a" of Spanish or an ending like "'dan"."""
        names = [i for i in self.values if self.varies(i) and not self.is_ending(i)]
        return self.number_columns + names

    def varies(self, column: int) -> bool:
        return len(self.values.get(column, ())) > 1

    def is_ending(self, column: int) -> bool:
        glue = self.lines[0].glue[column]
        return column > 0 and glue in ("'", "’")

    def is_spare(self, column: int) -> bool:
        """True for the peg in "via B"."""
        line = self.lines[0]
        if column == 0 or self.varies(column - 1) or line.glue[column].strip():
            return False
        return bool(vocabulary.VIA.search(line.words[column - 1]))

    def is_called_disk(self, column: int) -> bool:
        before = self.lines[0].words[column - 1] if column else ""
        return self.mask[column] == NUMBER and bool(vocabulary.DISK.search(before))

    def is_small_word(self, column: int) -> bool:
        """True for the "a" of "a disk" or of "mueva 1 a c", which is no peg."""
        _text, written, words, glue = self.lines[0]
        if self.varies(column) or not vocabulary.is_cue(words[column]) or not words[column + 1 :]:
            return False
        before_name = self.varies(column + 1) or vocabulary.DISK.search(words[column + 1])
        capitals = any(len(word) <= 2 and word.isupper() for word in written)
        among_capitals = capitals and written[column].islower()
        return glue[column + 1].isspace() and bool(before_name or among_capitals)

    def counts_steps(self, column: int) -> bool:
        return self.mask[column] == NUMBER and is_counter(list(map(int, self.column(column))))

    def between(self, left: int, right: int) -> str:
        """The text between two columns."""
        line = self.lines[0]
        inner = "".join(line.glue[i] + line.words[i] for i in range(left + 1, right))
        return inner + line.glue[right]

    def before(self, column: int, partner: int = -1) -> str:
        stops = [i for i in (*self._stops, partner) if i < column]
        return self.between(max(stops, default=-1), column)

    def after(self, column: int, partner: int = -1) -> str:
        stops = [i for i in (*self._stops, partner) if i > column]
        return self.between(column, min(stops, default=len(self.mask)))


def group_lines(runs: Sequence[Sequence[str]], names: PegNames = NO_NAMES) -> list[Form]:
    """The first run's most frequent form comes first. There are none if the lines vary too much."""
    counts = Counter(runs[0])
    texts = dict.fromkeys(chain(counts, *runs[1:]))
    if len(texts) > MOST_DIFFERENT_LINES:
        return []
    lines = [split_line(text, names) for text in texts]
    known = set(names.words)
    if not names.given:
        known |= {*vocabulary.PEG_WORDS, *chain.from_iterable(map(between_cues, lines))}
        known |= _interchangeable({_mask(line, known, False) for line in lines})
    labels = frozenset(map(str.lower, names.words) if names.given else ())
    forms: dict[object, Form] = {}
    placed = {}
    for line in lines:
        mask, glue = _mask(line, known, names.given)
        form = forms.setdefault((mask, glue), Form(mask, labels))
        form.lines.append(line)
        form.count += counts[line.text]
        placed[line.text] = form, line
    for form, line in map(placed.__getitem__, runs[0][:OPENING]):
        form.opening.append(line)
    return sorted(forms.values(), key=lambda form: -form.count)


def between_cues(line: Words) -> tuple[str, ...]:
    """The two names in "from here to there", "from peg here to peg there" or "here -> there"."""
    words = line.words
    found = [words[-2:]] if len(words) > 1 and _ends_in_arrow(line) else []
    for i, word in enumerate(words[:-3]):
        if vocabulary.is_cue(word) and vocabulary.says_from(word):
            if vocabulary.is_cue(words[i + 2]):
                found.append((words[i + 1], words[i + 3]))
            elif (
                i + 5 < len(words)
                and vocabulary.is_cue(words[i + 3])
                and words[i + 1] == words[i + 4]
            ):
                found.append((words[i + 2], words[i + 5]))
    plain = (pair for pair in found if not any(map(vocabulary.is_cue, pair)))
    return next((pair for pair in plain if not any(map(is_number, pair))), ())


def _ends_in_arrow(line: Words) -> bool:
    """True if an arrow joins the last two words, and they are set apart from any before them."""
    apart = len(line.words) == 2 or line.glue[-3].strip() or is_number(line.words[-3])
    return bool(apart and vocabulary.arrow(line.glue[-2]))


def _mask(line: Words, names: set[str], given: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The line's words with its names and numbers masked, and its punctuation."""

    def masked(word: str, written: str) -> str:
        if is_number(word):
            return NUMBER
        if given:
            return NAME if written in names else word
        short = word.isascii() and (len(word) == 1 or word[-1].isdigit())
        return NAME if short or word in names else word

    mask = tuple(map(masked, line.words, line.written))
    return mask, tuple("".join(dict.fromkeys("".join(glue.split()))) for glue in line.glue[1:-1])


def _interchangeable(masks: Iterable[tuple[tuple[str, ...], tuple[str, ...]]]) -> set[str]:
    """The words by which two lines, otherwise the same, differ."""
    fillers = defaultdict(set)
    for mask, glue in masks:
        for i, word in enumerate(mask):
            if word != NUMBER:
                fillers[hash((mask[:i], mask[i + 1 :], glue))].add(word)
    return {word for words in fillers.values() if len(words) > 1 for word in words} - {NAME}


def touching_names(texts: Sequence[str], names: PegNames) -> PegNames:
    """The names to try if no space sets them apart: those given, or else a guess."""
    different = list(dict.fromkeys(filter(str.strip, texts[:OPENING])))
    words = names.words if names.given else tuple(_guess_touching_names(different))
    return PegNames(words, names.given, touching=True)


def _guess_touching_names(texts: Sequence[str]) -> list[str]:
    """Three peg names that no space sets apart, as in "fromAtoC" or "从左边移到右边".

    Without its shared start and end, each line must be a name, a shared middle, and a name.
    Headers and totals share nothing with the moves, so a few lines at each end may be left out.
    """
    lowered = [tidy(text[:LONGEST_LINE]).lower().strip() for text in texts]
    digits = [text for text in lowered if text.isdecimal()]
    for lines in ([re.sub(r"\s*\d+", "", text) for text in lowered], digits):
        for head, tail in sorted(((h, t) for h in range(4) for t in range(4)), key=sum):
            body = list(dict.fromkeys(lines[head : len(lines) - tail]))
            if 3 <= len(body) <= 9 and (names := _two_slots(body)):
                return names
    found = (vocabulary.UNSPACED_MOVE.search(text) for text in lowered)
    names = sorted({name for match in found if match for name in match.groups()})
    return names if len(names) <= 3 else []


def _two_slots(lines: list[str]) -> list[str]:
    start = len(commonprefix(lines))
    end = len(commonprefix([line[start:][::-1] for line in lines]))
    cores = [line[start : len(line) - end] for line in lines]
    first = min(cores, key=len)
    if len(first) > 60:
        return []
    middles = {first[i:j] for i in range(1, len(first)) for j in range(i + 1, len(first))}
    splits = [
        [core.partition(middle)[::2] for core in cores]
        for middle in sorted(middles, key=lambda middle: (-len(middle), middle))
        if all(middle in core for core in cores)
    ]
    splits.append([(core[: len(core) // 2], core[len(core) // 2 :]) for core in cores])
    for pairs in splits:
        names = {name.strip() for pair in pairs for name in pair}
        if len(names) == 3 and all(names):
            return sorted(names)
    return []
