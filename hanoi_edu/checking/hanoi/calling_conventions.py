"""The ways to call a Hanoi function: which labels, lists or objects to hand it."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any

from hanoi_edu.checking.hanoi.pegs import LETTERS, Pegs, disks_in, find_pegs
from hanoi_edu.checking.hanoi.recording import Arguments, Recording
from hanoi_edu.checking.hanoi.signature import (
    CallingHints,
    Label,
    ParameterLayout,
    is_label,
    meanings,
)
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.exposure import exposure_of
from hanoi_edu.checking.running.reach import Reach, Variable, is_learners
from hanoi_edu.tracing.budget import Budget

# No program prints these by itself, so wherever one turns up, it came from a parameter.
UNUSUAL = ("◐", "◑", "◒")
# The steps are for each disk. There is room for a search through all 243 positions of 5 disks.
BUDGET = Budget(calls=30_000, depth=260, steps=40_000, characters=100_000, seconds=3)
PegMaker = Callable[[str, list[int]], Any]  # makes a peg from its name and disks

# What a parameter that is neither n nor a peg can be given, and the meaning of a name that
# suggests it: a list or function to take the moves, all three pegs, their labels, or 0.
_EXTRAS = {"list": "sink", "callback": "sink", "board": "board", "labels": "board", "0": "counter"}
_MOST_MIXES = 8  # combinations of _EXTRAS that are tried


@contextmanager
def without_pauses() -> Iterator[None]:
    """Switch `time.sleep` off, so that an animation takes no time."""
    sleep, time.sleep = time.sleep, lambda seconds: None
    try:
        yield
    finally:
        time.sleep = sleep


@dataclass(frozen=True)
class Convention:
    layout: ParameterLayout
    labels: tuple[Any, ...] = ()  # of pegs 0, 1 and 2, if the function is given any
    extras: tuple[str, ...] = ()  # a key of _EXTRAS for each of the layout's extras
    make_peg: PegMaker | None = None  # with None, the labels themselves are passed
    tower: str = "top last"  # or "top first", or "none" where the program builds it
    stock: bool = False  # put the tower on pegs that the program keeps outside the function

    def record(self, fn: Callable[..., Any], n: int, reach: Reach) -> Recording:
        budget = replace(BUDGET, steps=BUDGET.steps * max(n, 1))
        with without_pauses():
            return Recording(fn, self.arguments(n, reach), n, reach, budget)

    def arguments(self, n: int, reach: Reach, **instead: Any) -> Arguments:
        """New arguments for `n` disks. `instead` replaces some of them, by name."""
        layout = self.layout
        tower = {"top last": range(n, 0, -1), "top first": range(1, n + 1), "none": ()}[self.tower]
        lists = [list(tower) if peg == layout.start else [] for peg in range(3)]
        values = dict(zip(layout.pegs, self.labels, strict=False))
        pegs, logs = None, []
        if self.make_peg:
            made = list(map(self.make_peg, self.labels, lists))
            values = dict(zip(layout.pegs, made, strict=True))
            pegs = Pegs(lambda: list(map(disks_in, made)), self.labels)
        for name, kind in zip(layout.extras, self.extras, strict=True):
            if kind == "board":
                values[name], pegs = self._board(lists)
            elif kind in ("list", "callback"):
                log: list[Any] = []
                values[name] = log if kind == "list" else _adder(log)
                logs.append(Variable(name, {name: log}))
            else:
                values[name] = list(LETTERS) if kind == "labels" else 0
        if self.stock:
            pegs = self._stocked(find_pegs(reach.variables)[0], list(tower))
        if layout.size:
            values[layout.size] = n
        return Arguments(*layout.bind(values | instead), pegs, logs)

    def _board(self, lists: list[list[int]]) -> tuple[Any, Pegs]:
        labels = self.labels or (0, 1, 2)
        board = dict(sorted(zip(labels, lists, strict=True)))
        value = list(board.values()) if set(board) == {0, 1, 2} else board
        return value, Pegs(lambda: [value[label] for label in labels], labels)

    def _stocked(self, pegs: Pegs, tower: list[int]) -> Pegs:
        names = pegs.names if set(pegs.names) == set(self.labels) else sorted(self.labels)
        order = [names.index(label) for label in self.labels] or [0, 1, 2]
        for disks in pegs.lists():
            disks.clear()
        pegs.lists()[order[self.layout.start]].extend(tower)
        return Pegs(lambda: [pegs.lists()[peg] for peg in order], self.labels or pegs.names)

    @property
    def has_plain_pegs(self) -> bool:
        """False for pegs that are objects, which may keep more state than can be set up here."""
        return self.make_peg in (None, plain_list, _name_first, _name_last)


def _adder(log: list[Any]) -> Callable[..., None]:
    return lambda *move: log.append(move if len(move) != 1 else move[0])


def _mixes(layout: ParameterLayout) -> list[tuple[str, ...]]:
    """Combinations of one key of _EXTRAS for each extra parameter, the best match first."""
    choices = [
        sorted(_EXTRAS, key=lambda kind: _EXTRAS[kind] not in meanings(name))
        for name in layout.extras[:3]
    ]
    choices += [["list"]] * len(layout.extras[3:])

    def unlikelihood(mix: tuple[str, ...]) -> int:
        return sum(map(list.index, choices, mix))

    return sorted(product(*choices), key=unlikelihood)[:_MOST_MIXES]


def with_labels(layout: ParameterLayout, reach: Reach, hints: CallingHints) -> Iterator[Convention]:
    if not layout.size:
        return
    stockable = bool(find_pegs(reach.variables))
    for extras in _mixes(layout):
        has_board = "board" in extras
        for labels in _label_sets(layout, reach, hints) or [(), LETTERS][: 1 + has_board]:
            yield (plain := Convention(layout, labels, extras))
            if stockable:
                yield replace(plain, stock=True)
            if stockable or has_board:
                yield replace(plain, stock=stockable, tower="top first")


def _by_role(layout: ParameterLayout, family: tuple[Label, ...]) -> tuple[Label, ...]:
    """Give the source the first label, and the target the last."""
    start, goal = layout.start, layout.goals[0]
    place = {start: 0, goal: 2, 3 - start - goal: 1}
    return tuple(family[place[peg]] for peg in range(3))


def _label_sets(
    layout: ParameterLayout, reach: Reach, hints: CallingHints
) -> list[tuple[Label, ...]]:
    if not layout.pegs:
        return []
    if hints.labels:
        return [_by_role(layout, hints.labels)]
    families: list[tuple[Label, ...]] = [LETTERS, (1, 2, 3), (0, 1, 2)]
    families += [*islice(_families_in(reach), 4), ("a", "b", "c")]
    sets = [_by_role(layout, family) for family in [UNUSUAL, *families]]
    defaults = layout.default_labels
    if len(defaults) == 3:
        sets.insert(1, defaults)
    elif defaults:  # the third peg is worked out, so only the learner's own labels need to work
        fitting = [family for family in families if set(defaults) <= set(family)]
        sets = [(*defaults, *({*family} - {*defaults})) for family in fitting] or sets
    return list(dict.fromkeys(sets))


def _families_in(reach: Reach) -> Iterator[tuple[Label, ...]]:
    """Any three labels that the program itself mentions together."""
    groups = [variable.get() for variable in reach.variables]
    for code in reach.codes:
        groups += code.co_consts
        groups.append([word for word in code.co_consts if type(word) is str and word.isalnum()])
    for group in groups:
        if isinstance(group, str | list | tuple | dict | set | frozenset) and len(group) == 3:
            alike = len(set(map(type, group))) == 1 and all(map(is_label, group))
            if alike and len(set(group)) == 3 and (type(group) is not str or group.isalnum()):
                yield tuple(sorted(group) if isinstance(group, set | frozenset) else group)


def with_names(layout: ParameterLayout, reach: Reach) -> Iterator[Convention]:
    """A convention whose labels are the parameters' names, if the code's strings hold those."""
    texts = [text for code in reach.codes for text in code.co_consts if type(text) is str]
    mentioned = {*layout.pegs} & {*re.findall(r"\w+", " ".join(texts))}
    if layout.size and len(layout.pegs) == 3 and len(mentioned) > 1:
        yield Convention(layout, layout.pegs, _mixes(layout)[0])


def with_lists(layout: ParameterLayout, reach: Reach) -> Iterator[list[Convention]]:
    """For each kind of peg, the ways to put the tower on it."""
    if len(layout.pegs) != 3:
        return
    classes = [x for x in list(reach.namespace.values()) if isinstance(x, type) and is_learners(x)]
    classes = [x for x in classes if not exposure_of(x).risk]
    makers: list[PegMaker] = [plain_list, *filter(None, map(_maker_of, classes[-4:]))]
    makers += [_PegStack, _name_first, _name_last, lambda name, disks: deque(disks)]
    labels, extras = _by_role(layout, LETTERS), _mixes(layout)[0]
    towers = ("top last", "top first", "none")[: 3 if layout.size else 2]
    for make_peg in makers:
        yield [Convention(layout, labels, extras, make_peg, tower) for tower in towers]


def plain_list(name: str, disks: list[int]) -> list[int]:
    return disks


def _name_first(name: str, disks: list[int]) -> tuple[str, list[int]]:
    return name, disks


def _name_last(name: str, disks: list[int]) -> tuple[list[int], str]:
    return disks, name


class _PegStack(list[int]):
    """A list with a name and the usual methods of a stack."""

    push = list.append
    size = list.__len__

    def __init__(self, name: str, disks: list[int]) -> None:
        super().__init__(disks)
        self.name = name

    def peek(self) -> int:
        return self[-1]

    def is_empty(self) -> bool:
        return not self


def _maker_of(kind: type) -> PegMaker | None:
    """How to make a peg of the learner's own class, if it is one that holds a list."""

    def build(arguments: tuple[Any, ...], disks: list[int]) -> Any:
        peg = kind(*arguments)
        inner = disks_in(peg)
        inner.clear()
        adders = [getattr(peg, word) for word in ("push", "add", "put") if hasattr(peg, word)]
        for disk in disks:
            [*adders, inner.append][0](disk)
        return peg

    def maker(arguments: Callable[[str], tuple[Any, ...]]) -> PegMaker:
        return lambda name, disks: run(build, [arguments(name), disks], budget=BUDGET).trace.result

    for make in map(maker, [lambda s: (s,), lambda s: (), lambda s: (s, []), lambda s: ([],)]):
        if sorted(disks_in(make("A", [2, 1])) or ()) == [1, 2]:
            return make
    return None
