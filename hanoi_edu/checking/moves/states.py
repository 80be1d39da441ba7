"""Read moves from the states of the pegs, printed like `[3, 2] [] [1]` or watched as lists."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, pairwise, permutations
from typing import Any

from hanoi_edu.checking.moves.forms import tidy
from hanoi_edu.checking.moves.model import (
    MOST_DISKS,
    STATES,
    Line,
    Reading,
    ReadMove,
    Unreadable,
    which_is_smallest,
)
from hanoi_edu.language import _

Pile = tuple[int, ...]  # bottom first
State = Sequence[Pile]
Printed = tuple[int, list[str]]  # a line number, and the text of each of the three pegs
Finder = Callable[[list[str]], Iterator[Printed]]

_LIST = re.compile(r"[\[({]([\d,' ]{0,300})[\])}]")
_ANY_LIST = re.compile(r"\[[\w,'\" ]{0,300}\]|[({][\d, ]{0,300}[)}]")
_EMPTY_LIST = re.compile(r"[\[({] ?[\])}](?<!\w\(\))|\[0(?:,? 0)+\]")
_NAME = r"(?<!\w)(\w{1,12})['\"]? ?"
_NAMED_LIST = re.compile(_NAME + r"(?:[:=]|=>|->)? {0,9}(?:deque\()?" + _LIST.pattern)
_NAMED_NUMBERS = re.compile(
    _NAME + r"(?:[:=|]|(?<=^[a-z])(?=[ \d]*$))((?:[ ,\t]{0,9}\d{1,9}(?!\d| ?:)){0,64})", re.M
)
_BETWEEN_BARS = re.compile(r"\|?([\d, ]{0,200})[|/]([\d, ]{0,200})[|/]([\d, ]{0,200})\|?")
_DRAWN_LINE = re.compile(r"^(?=.*[|│])(?:[^\w\n]|[\d_])+$", re.M)  # bars, and no letters
_EMPTY_LEVEL = re.compile(r"(?:^|[|│]) +[|│]|[|│] +$")
SAMPLE = 200


class OnlyHeights(Unreadable):
    """The text says how many disks each peg holds, but not which."""


def moves_between(states: Sequence[Sequence[Sequence[Any]]]) -> tuple[list[ReadMove], int | None]:
    """The moves from a tower through watched states, and the first state that no move gives.

    While a disk is missing or doubled, a move is under way. That is a flaw only if it stays so.
    """
    way = _direction(states[0])
    old = [tuple(pile)[::way] for pile in states[0]]
    moves: list[ReadMove] = []
    unsettled = None
    for index, state in enumerate(states):
        new = [tuple(pile)[::way] for pile in state]
        if any(type(disk) is not int for disk in chain(*new)):
            return moves, index
        if sorted(chain(*new)) != sorted(chain(*old)):
            unsettled = unsettled or index
            continue
        if move := _move_between(old, new):
            moves.append(ReadMove(index, *move))
        elif new != old:
            return moves, index
        old, unsettled = new, None
    return moves, unsettled


def _move_between(old: State, new: State) -> tuple[int, int] | None:
    """The source and target, if just one top disk has gone to the top of another peg."""
    changed = [peg for peg in (0, 1, 2) if new[peg] != old[peg]]
    if len(changed) != 2:
        return None
    i, j = changed if len(new[changed[0]]) < len(old[changed[0]]) else changed[::-1]
    return (i, j) if new[i] == old[i][:-1] and new[j] == old[j] + old[i][-1:] else None


def _direction(piles: Sequence[Sequence[int]]) -> int:
    """-1 if the first pile of several disks lists its smallest first, or else 1."""
    return next((-1 if pile[0] < pile[-1] else 1 for pile in piles if len(pile) > 1), 1)


def _direction_over(states: list[list[Pile]]) -> int:
    """The same for printed states. If the first shows no order, the moves that follow decide."""

    def moves(way: int) -> int:
        turned = [[pile[::way] for pile in state] for state in states]
        return sum(bool(_move_between(*pair)) for pair in pairwise(turned))

    return _direction(states[0]) if max(map(len, states[0])) > 1 else max((1, -1), key=moves)


def is_drawing(lines: list[str]) -> bool:
    """True if the pegs are drawn upright: several lines have bars with nothing beside them."""
    return sum(bool(_EMPTY_LEVEL.search(line)) for line in _DRAWN_LINE.findall(_sample(lines))) > 3


def without_pegs(runs: list[list[str]]) -> list[list[str]]:
    """The runs with printed or drawn pegs taken out, so that they are not mistaken for moves."""
    has_lists = len(_EMPTY_LIST.findall(_sample(runs[0]))) > 1
    if not has_lists and not is_drawing(runs[0]):
        return runs
    pegs = _ANY_LIST if has_lists else _DRAWN_LINE
    return [pegs.sub(" ", "\n".join(lines)).split("\n") for lines in runs]


def read_states(runs: list[list[str]]) -> list[Reading]:
    """A Reading for each run, or none if the first does not print its pegs."""
    names, find = _layout(runs[0])
    opening = list(islice(find(runs[0]), 8))
    if len(opening) < 2:
        return []
    if _are_heights([texts for _line, texts in opening]):
        raise OnlyHeights(
            _("These numbers seem to say how many disks each peg holds, not which disks."),
            _("Print each move with an arrow from source to target: `A -> C`."),
            opening[0][0],
        )
    parse = _pile_parser(opening[0][1])
    states = [list(map(parse, texts)) for _line, texts in opening]
    tower = tuple(sorted(chain(*states[0]), reverse=True))
    if not 0 < len(set(tower)) == len(tower) <= MOST_DISKS or all(states[0]):
        return []
    if _largest_goes_first(*states[:2]):
        raise which_is_smallest(opening[1][0])
    parse = partial(parse, way=_direction_over(states))
    first = list(map(parse, opening[0][1]))
    # The first state printed is the tower, or the state one move after it.
    start = next((first.index(pile) for pile in (tower, tower[:-1]) if pile in first), None)
    if start is None:
        raise Unreadable(
            _("The first pegs that are printed do not show a tower on one peg."),
            _("Print the pegs once before the first move, and copy the output from its start."),
            opening[0][0],
        )
    return [_follow(find(lines), names, parse, start) for lines in runs]


def _are_heights(states: list[list[str]]) -> bool:
    """True if each peg always shows one number, and the three always add up to the same."""
    if not all(text.strip(", \t").isdecimal() for text in chain(*states)):
        return False
    totals = {sum(int(text.strip(", \t")) for text in texts) for texts in states}
    return len(totals) == 1 and totals != {1}


def _largest_goes_first(first: State, second: State) -> bool:
    tower = max(first, key=len)
    rest = tuple(disk for disk in tower if disk != max(tower))
    whole = len(tower) == sum(map(len, first)) > 1
    return whole and (max(tower),) in second and second[first.index(tower)] == rest


def _pile_parser(first: list[str]) -> Callable[..., Pile]:
    """Piles may be padded with zeros, or lack spaces: "321" is a tower, not disk 321."""
    piles = [text.strip() for text in first if len(text.strip()) > 1]
    unspaced = any(pile in "123456789" or pile in "987654321" for pile in piles)

    def words(text: str) -> list[str]:
        return (" ".join(text) if unspaced else text).replace(",", " ").replace("'", " ").split()

    padded = words(" ".join(first)).count("0") > 1

    def parse(text: str, way: int = 1) -> Pile:
        numbers = map(int, words(text))
        return tuple(filter(None, numbers) if padded else numbers)[::way]

    return parse


def _sample(lines: list[str]) -> str:
    return tidy("\n".join(line[:2000] for line in lines[:SAMPLE]))


def _layout(lines: list[str]) -> tuple[list[str], Finder]:
    """The names of the pegs, and a function that finds the printed states."""
    sample = _sample(lines)
    has_lists = bool(_EMPTY_LIST.search(sample))
    pattern = _NAMED_LIST if has_lists else _NAMED_NUMBERS
    found = pattern.findall(sample.lower())
    names = list(dict.fromkeys(name for name, _text in found))
    if not has_lists or len(found) < len(_LIST.findall(sample)) - 1:
        names = _sometimes_empty(found)
    if len(names) != 3:
        return list("ABC"), _in_threes if has_lists else _between_bars
    spelling = {name.lower(): name for name, _text in pattern.findall(sample)}
    return [spelling.get(name, name) for name in names], partial(_by_name, pattern, names)


def _sometimes_empty(found: list[tuple[str, str]]) -> list[str]:
    """The names of pegs, which are empty at some times only, unlike "Step: 1" or "State:"."""
    times = Counter(name for name, _text in found)
    filled = {name for name, text in found if text.strip("0, ")}
    emptied = [name for name, text in found if name in filled and not text.strip("0, ")]
    if 0 < len(set(emptied)) < 3:  # a short run never empties the start peg
        return [name for name in times if times[name] == times[emptied[0]]]
    return [name for name in times if name in emptied]


def _by_name(pattern: re.Pattern[str], names: list[str], lines: list[str]) -> Iterator[Printed]:
    seen: dict[str, str] = {}
    for number, line in enumerate(lines):
        for name, text in pattern.findall((line if line.isascii() else tidy(line)).lower()):
            if name in names:
                seen[name] = text
                if len(seen) == 3:
                    yield number, [seen.pop(name) for name in names]


def _in_threes(lines: list[str]) -> Iterator[Printed]:
    waiting: list[str] = []
    for number, line in enumerate(lines):
        texts = _LIST.findall(line if line.isascii() else tidy(line))
        if len(texts) == 1:
            waiting += texts
            texts, waiting = (waiting, []) if len(waiting) == 3 else ([], waiting)
        elif texts:
            waiting = []
        for start in range(len(texts) % 3, len(texts), 3):
            yield number, texts[start : start + 3]


def _between_bars(lines: list[str]) -> Iterator[Printed]:
    sample = filter(_BETWEEN_BARS.fullmatch, lines[:SAMPLE])
    # In a drawing, the bars are the pegs and a line is one level, so it never has a whole pile.
    if any(re.search(r"\d[ ,]{1,2}\d", line) for line in sample):
        for number, line in enumerate(lines):
            if match := _BETWEEN_BARS.fullmatch(line):
                yield number, list(match.groups())


def _follow(
    printed: Iterator[Printed], names: list[str], parse: Callable[[str], Pile], start: int
) -> Reading:
    """Turn each change of state into a move, up to the first change that is no move."""
    lines: list[int] = []
    reading = Reading(STATES, [], lines)
    pairs = {(i, j): (names[i], names[j]) for i, j in permutations(range(3), 2)}
    old: list[Pile] = []
    old_texts = ["", "", ""]
    for line, texts in printed:
        new = old[:] or [(), (), ()]
        for peg in (0, 1, 2):
            if texts[peg] != old_texts[peg]:
                new[peg] = parse(texts[peg])
        if not old:
            tower = tuple(sorted(chain(*new), reverse=True))
            old, reading.size = [tower if peg == start else () for peg in range(3)], len(tower)
        if move := _move_between(old, new):
            reading.moves.append(pairs[move])
            lines.append(line)
        elif new != old:
            reading.flaw = Line(line, _what_went_wrong(old, new, line))
            break
        old, old_texts = new, texts
    return reading


def _what_went_wrong(old: State, new: State, line: int) -> str:
    before, after = sorted(chain(*old)), sorted(chain(*new))
    if lost := set(before) - set(after):
        return _("Disk {disk} has vanished from the pegs.").format(disk=min(lost))
    if before != after:
        return _("The pegs now hold more disks than before.")
    moved = [disk for i in range(3) for disk in new[i] if disk not in old[i]]
    if len(moved) == 1 and not any(_move_between(old, order) for order in permutations(new)):
        return _("Disk {disk} did not go from the top of one peg to the top of another.").format(
            disk=moved[0]
        )
    if not moved and any(list(pile) != sorted(pile, reverse=True) for pile in new):
        return _("The disks on one peg have changed their order.")
    raise Unreadable(
        _(
            "More than one disk has changed place on line {line}. Either some moves are not "
            "shown, or the pegs are printed in a different order."
        ).format(line=line + 1),
        _("Print the three pegs in the same order after every move, or print each move."),
        line,
    )
