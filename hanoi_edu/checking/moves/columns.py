"""Find the two columns that hold the pegs, and read a move from each line that has them."""

from itertools import combinations, pairwise, takewhile
from typing import NamedTuple

from hanoi_edu.checking.moves import vocabulary
from hanoi_edu.checking.moves.forms import NUMBER, Form, Words
from hanoi_edu.checking.moves.model import Pair
from hanoi_edu.checking.moves.outcome import outcome_of
from hanoi_edu.checking.moves.vocabulary import FROM, TO

MOST_PEGS, MOST_FORMS, MOST_COLUMNS = 8, 200, 12
WORD, ARROW = 2, 3  # how much a word like "from", or an arrow, supports a direction


class PegColumns(NamedTuple):
    """One way to read a form: the pegs stand in columns `left` and `right`."""

    form: Form
    left: int
    right: int
    support: int = 0  # how strongly words and arrows mark them as source and target
    target_first: bool = False

    @property
    def places(self) -> tuple[int, int]:
        return self.left, self.right

    @property
    def others(self) -> list[int]:
        return [i for i in self.form.values if i not in self.places]

    @property
    def names(self) -> set[str]:
        return self.form.values[self.left] | self.form.values[self.right]

    @property
    def middle(self) -> str:
        return "".join(self.form.between(self.left, self.right).split())

    @property
    def numeric(self) -> bool:
        return self.form.mask[self.left] == NUMBER

    @property
    def varying(self) -> int:
        return sum(map(self.form.varies, self.places))

    @property
    def share_names(self) -> bool:
        return bool(self.form.values[self.left] & self.form.values[self.right])

    @property
    def opening_moves(self) -> list[Pair]:
        return list(zip(self.form.column(self.left), self.form.column(self.right), strict=True))

    @property
    def are_neighbours(self) -> bool:
        """True if no column between the two could be a peg in their place."""
        form = self.form
        return not any(
            self.numeric or (form.varies(i) and form.values[i] & self.names)
            for i in (form.peg_columns if form.labels else form.values)
            if self.left < i < self.right and form.mask[i] == form.mask[self.left]
        )

    @property
    def have_third_peg(self) -> bool:
        """True if a third column holds pegs too, as in a printed call."""
        form = self.form
        return not self.numeric and any(
            (form.varies(i) and form.values[i] <= self.names)
            or (form.labels and i in form.peg_columns and not form.is_small_word(i))
            for i in self.others
        )

    @property
    def have_second_move(self) -> bool:
        """True if two more columns, joined in the same way, make a second move on the line."""
        form = self.form
        bracketed = any(set(glue) & set(")]}") for glue in form.lines[0].glue[1:-1])
        if self.numeric and not (self.support or bracketed):
            return False  # a plain row of numbers: step, disk, source, target
        alike = [i for i in self.others if form.mask[i] == form.mask[self.left]]
        twins = [
            PegColumns(form, i, j) for i, j in pairwise(alike) if j - i == self.right - self.left
        ]
        return any(twin.middle == self.middle and twin.names & self.names for twin in twins)


class MoveRow(NamedTuple):
    """A line that holds a move."""

    move: Pair
    numbers: tuple[int, ...]  # its other numbers
    wording: str  # the line with * for its pegs and numbers
    form: int
    directed: bool
    joined: str  # the line, if a peg's name has another name joined to it, as in "A -> CC"


class _ColumnFit(NamedTuple):
    """How well two columns serve as the pegs. More is better, and earlier fields count first."""

    varies_or_is_marked: bool
    support: int
    moves_that_take_the_named_disk: int
    columns_unlike_counters: int
    varying: int
    few_names: int
    written_alike: bool  # in "from source A to destination C", A is like C


def read_rows(forms: list[Form]) -> dict[str, MoveRow]:
    """The move in each line that has one. The surest form shows how to read the others."""
    forms = [form for form in forms[:MOST_FORMS] if 2 <= len(form.values) <= MOST_COLUMNS]
    main = max(filter(None, map(_best_columns, forms)), key=_weight, default=None)
    if main is None:
        return {}
    others = (_columns_like(main, form) for form in forms if form is not main.form)
    spelling: dict[str, str] = {}
    return {
        line.text: _row(line, columns, number, spelling)
        for number, columns in enumerate([main, *filter(None, others)])
        for line in columns.form.lines
    }


def _weight(columns: PegColumns) -> tuple[bool, int]:
    """How surely the form holds moves, by its frequency, its cues and its names."""
    sureness = 1 + 2 * bool(columns.support) + (not columns.numeric)
    return columns.form.count > 1, columns.form.count * sureness


def _candidates(form: Form) -> list[PegColumns]:
    pairs = (PegColumns(form, *places) for places in combinations(form.peg_columns, 2))
    alike = (pair for pair in pairs if form.mask[pair.left] == form.mask[pair.right])
    return [_with_direction(pair) for pair in alike if len(pair.names) <= MOST_PEGS]


def _with_direction(columns: PegColumns) -> PegColumns:
    form, left, right = columns[:3]
    first = vocabulary.role(form.before(left), form.after(left, right))
    second = vocabulary.role(form.before(right, left), form.after(right))
    neighbours = columns.are_neighbours
    if not neighbours and None in (first, second):
        return columns  # the one cue may belong to the column in between
    pointed = vocabulary.arrow(form.between(left, right)) if neighbours else None
    forward = WORD * ((first == FROM != second) + (second == TO)) + ARROW * (pointed == TO)
    backward = WORD * (second == FROM != first) * (1 + (first == TO)) + ARROW * (pointed == FROM)
    if not (forward or backward) and vocabulary.OPENS_WITH_TO.fullmatch(form.before(left)):
        backward = WORD  # "To C, move the top disk of A"
    return PegColumns(form, left, right, abs(forward - backward), backward > forward)


def _plausible(columns: PegColumns) -> bool:
    form, marked = columns.form, columns.support or not columns.numeric
    if form.labels and len(form.peg_columns) == 2 and (marked or form.count > 2):
        return not any(map(form.is_small_word, columns.places))
    if _ruled_out(columns):
        return False
    return columns.support >= ARROW or _plausible_without_clear_direction(columns)


def _ruled_out(columns: PegColumns) -> bool:
    form = columns.form
    if len(columns.names) == 1 or any(map(form.is_ending, columns.places)):
        return True
    return columns.have_second_move or (
        columns.varying == 2 and form.count > 3 and not columns.share_names
    )


def _plausible_without_clear_direction(columns: PegColumns) -> bool:
    form = columns.form
    words = [i for i in columns.others if form.mask[i] != NUMBER and not form.is_ending(i)]
    if not columns.varying and len(form.lines) > 1:
        return False
    if columns.numeric and any(map(form.varies, words)):
        return False  # those words are far more likely to be the pegs
    if not form.has_no_wording and any(map(form.is_small_word, columns.places)):
        return False
    if form.is_called_disk(columns.left) and (columns.target_first or not columns.support):
        return False
    if columns.support:
        return not any(map(form.is_called_disk, columns.places)) or len(form.number_columns) == 2
    return _plausible_unmarked(columns, bare=form.has_no_wording and not words)


def _plausible_unmarked(columns: PegColumns, bare: bool) -> bool:
    if not columns.are_neighbours or columns.have_third_peg:
        return False
    if columns.varying == 2:
        return columns.share_names
    usual = all(len(name) == 1 or name in vocabulary.PEG_WORDS for name in columns.names)
    return len(columns.names) <= 3 and usual and (bare or columns.form.count > 1)


def _best_columns(form: Form) -> PegColumns | None:
    plausible = list(filter(_plausible, _candidates(form)))
    arrows = [c for c in plausible if c.support == ARROW and not c.numeric]
    if form.labels and len(arrows) > 1:  # "A -> B -> C"
        return None
    fits = list(map(_fit, plausible))
    best = [columns for columns, fit in zip(plausible, fits, strict=True) if fit == max(fits)]
    return best[0] if len(best) == 1 else None


def _fit(columns: PegColumns) -> _ColumnFit:
    form, written = columns.form, columns.form.lines[0].written
    named = 0
    if columns.numeric and len(columns.names) <= 3:
        for i in set(form.number_columns) - set(columns.places):
            named = max(named, disks_named(columns.opening_moves, list(map(int, form.column(i)))))
    return _ColumnFit(
        columns.varying > 0 or columns.support > ARROW,
        columns.support,
        named,
        sum(not _is_step_or_disk(form, i) for i in columns.places),
        columns.varying,
        -max(len(columns.names), 3),
        len({(len(written[i]) > 1, written[i].islower()) for i in columns.places}) == 1,
    )


def disks_named(moves: list[Pair], numbers: list[int]) -> int:
    """For how many moves from the start the numbers name the disk, unless that could be chance."""
    moved = zip(outcome_of(moves).moved, numbers, strict=False)
    count = len(list(takewhile(lambda pair: pair[0] == pair[1], moved)))
    return count if count > 2 else 0


def _is_step_or_disk(form: Form, column: int) -> bool:
    first = form.column(column)[:3]
    alternates = form.mask[column] == NUMBER and first[:1] == first[2:] != first[1:2]
    return alternates or form.counts_steps(column) or form.is_called_disk(column)


def _columns_like(main: PegColumns, form: Form) -> PegColumns | None:
    """The pegs in a second wording, such as that of the base case, or of a header."""
    fitting = [columns for columns in _candidates(form) if _agrees_with(main, columns)]
    pegs = [i for i, found in form.values.items() if found <= main.names]
    if _has_more_pegs(main, form, pegs) or any(c.have_second_move for c in fitting):
        return None
    sure = [c for c in fitting if c.support or _joined_alike(main, c)]
    just_two = len(form.peg_columns) == 2 if form.labels else len(pegs) == 2 and not main.numeric
    if not sure and just_two and form.count > 1:
        sure = [c for c in fitting if c.varying]
    return max(
        sure,
        key=lambda c: (c.support, c.names <= main.names, _joined_alike(main, c), c.varying, c.left),
        default=None,
    )


def _agrees_with(main: PegColumns, other: PegColumns) -> bool:
    if other.numeric != main.numeric or not other.names & main.names:
        return False
    if other.form.count > main.form.count and not _plausible(other):
        return False
    no_new_peg = len(other.names | main.names) <= max(3, len(main.names), len(main.form.labels))
    return (len(other.names) > 1 and no_new_peg) or _joined_alike(main, other)


def _has_more_pegs(main: PegColumns, form: Form, pegs: list[int]) -> bool:
    """True if the form names more pegs than a move does, as a call or a row of states would."""
    three = len({form.lines[0].words[i] for i in pegs}) > 2 and not main.have_third_peg
    in_main = sum(found <= main.names for found in main.form.values.values())
    return not main.numeric and (three or len(pegs) > max(3, in_main + 1))


def _joined_alike(main: PegColumns, other: PegColumns) -> bool:
    """True if the same stands between the pegs. If it is no word, the lines must end alike too."""
    mask = main.form.mask
    telling = any(map(str.isalpha, main.middle)) or vocabulary.arrow(main.middle)
    same_end = other.form.mask[-len(mask) :] == mask and not main.numeric
    return main.middle == other.middle and bool(telling or same_end)


def _row(line: Words, columns: PegColumns, number: int, spelling: dict[str, str]) -> MoveRow:
    form, names = columns.form, columns.names
    first, second = (spelling.setdefault(line.words[i], line.written[i]) for i in columns.places)
    numbers = [i for i in form.number_columns if i not in columns.places and not form.is_spare(i)]
    words = ["*" if w in names or form.mask[i] == NUMBER else w for i, w in enumerate(line.words)]
    wording = "".join(glue + word for glue, word in zip(line.glue, [*words, ""], strict=True))
    return MoveRow(
        (second, first) if columns.target_first else (first, second),
        tuple(abs(int(line.words[i])) for i in numbers),
        "".join(wording.split()).strip("[](){},;.。'\""),
        number,
        bool(columns.support),
        line.text.strip() if _has_joined_names(line, columns) else "",
    )


def _has_joined_names(line: Words, columns: PegColumns) -> bool:
    """True for a line like "A -> CC". A source that touches its target, as in "AC", is none."""
    names = columns.names | columns.form.labels
    pegs = [i for i, word in enumerate(line.words) if word in names]
    touching = [(i, j) for i, j in pairwise(pegs) if j == i + 1 and not line.glue[j]]
    if columns.numeric or len(pegs) < 3:
        return False
    is_one_peg = line.words[columns.left] == line.words[columns.right]
    return any(
        {*pair} & {*columns.places} and (pair != columns.places or is_one_peg) for pair in touching
    )
