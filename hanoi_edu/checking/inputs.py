"""The inputs of a check: those that its author chose, and more that are drawn with a fixed seed."""

import re
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from numbers import Real
from random import Random
from typing import Any, Self

from hanoi_edu.checking.running.values import Source

Arguments = tuple[Any, ...]
Size = tuple[int, float]

_SEED = 2
MOST_DRAWN = 48
_MOST_DRAWS = 600  # enough to meet every input of a `more` that has only a few dozen


@dataclass(frozen=True)
class WithInputs:
    """An input is a tuple of arguments, or one argument that is no tuple.

    `more` takes a `random.Random`, and returns one further input. A stored check holds no
    function, so it has `drawn` in its place.
    """

    inputs: Sequence[Any]
    _: KW_ONLY
    more: Callable[[Random], Any] | None = None
    drawn: Sequence[Any] = ()

    @cached_property
    def chosen_inputs(self) -> list[Arguments]:
        return list(map(as_arguments, self.inputs))

    @cached_property
    def drawn_inputs(self) -> list[Arguments]:
        """Those that differ from one another and from the chosen ones, in the order of drawing."""
        more, random = self.more, Random(_SEED)
        draws = (more(random) for _draw in range(_MOST_DRAWS)) if more else self.drawn
        found: list[Arguments] = []
        for args in map(as_arguments, draws):
            if args not in self.chosen_inputs and args not in found:
                found.append(deepcopy(args))
            if more and len(found) == MOST_DRAWN:
                break
        return found

    @cached_property
    def all_inputs(self) -> list[Arguments]:
        """Smallest first. If none were drawn, the author's order says what is smaller."""
        inputs = self.chosen_inputs + self.drawn_inputs
        return self._smallest_first(inputs) if self.drawn_inputs else inputs

    def _smallest_first(self, inputs: list[Arguments]) -> list[Arguments]:
        return sorted(inputs, key=size_of)

    def as_stored(self) -> Self:
        """The same check, with what `more` drew in place of `more`."""
        return replace(self, more=None, drawn=self.drawn_inputs)

    def only_on(self, inputs: Sequence[Any]) -> Self:
        """The same check on just these inputs, in this order."""
        return replace(self, inputs=inputs, more=None, drawn=())


def as_arguments(value: Any) -> Arguments:
    return value if isinstance(value, tuple) else (value,)


def size_of(value: Any) -> Size:
    """The number of parts of an input, and the sum of its numbers without their signs."""
    match value:
        case Source(text):
            numbers = re.findall(r"\b\d+", text)
            return text.count("(") + len(numbers), sum(map(int, numbers))
        case str():
            return 1 + len(value), 0
        case dict():
            return _size_of_parts([*value, *value.values()])
        case list() | tuple() | set() | frozenset():
            return _size_of_parts(value)
    return (1, abs(value)) if isinstance(value, Real) else (0, 0)  # type: ignore[return-value]


def _size_of_parts(parts: Iterable[Any]) -> Size:
    sizes = sorted(map(size_of, parts))
    return 1 + sum(count for count, _total in sizes), sum(total for _count, total in sizes)
