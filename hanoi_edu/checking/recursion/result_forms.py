"""The form of a result whose value is right: 13.0 is not the whole number 13, nor True the 1.

The solution shows which forms are wanted. Where it gives two itself, as in 1 for `power(2, 0)`
and 0.5 for `power(2, -1)`, either will do.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from hanoi_edu.checking.running.values import Instance, canonical, is_pen

LAZY = "lazy"  # among the forms: the result may be a generator or another iterator
_KINDS = {bool: "bool", int: "int", float: "float", set: "set", frozenset: "set"}


class ValuePair(NamedTuple):
    """A value within the solution's result or arguments, and the answer's in the same place."""

    role: str  # such as "result", "argument 0" or "result.value": all items of a list share one
    expected: Any
    got: Any

    @property
    def form(self) -> str:
        return f"{self.role}: {_KINDS.get(type(self.got), '')}"

    @property
    def is_other_kind(self) -> bool:
        """A whole number may stand for a float, and a list for a set."""
        wanted, kind = _KINDS.get(type(self.expected)), _KINDS.get(type(self.got))
        return kind not in (None, wanted) and (wanted, kind) != ("float", "int")


def parts_of(role: str, expected: Any, got: Any, any_order: bool = False) -> Iterator[ValuePair]:
    """Two values, and then their parts in pairs, as far as their shapes agree."""
    yield ValuePair(role, expected, got)
    if isinstance(expected, Instance) and isinstance(got, Instance) and not is_pen(expected):
        for name in sorted(vars(expected).keys() & vars(got).keys()):
            yield from parts_of(f"{_root(role)}.{name}", vars(expected)[name], vars(got)[name])
    elif isinstance(expected, dict) and isinstance(got, dict):
        keys = {key: key for key in got}
        for key in filter(keys.__contains__, expected):
            yield from parts_of(f"{_root(role)}.keys()", key, keys[key])
            yield from parts_of(role, expected[key], got[key])
    elif all(isinstance(each, list | tuple | set | frozenset) for each in (expected, got)):
        is_record = isinstance(expected, tuple) and len(expected) <= 4 and not any_order
        if any_order or isinstance(expected, set | frozenset):
            with suppress(OverflowError):
                expected, got = sorted(expected, key=canonical), sorted(got, key=canonical)
        for place, pair in enumerate(zip(expected, got, strict=False)):
            yield from parts_of(f"{_root(role)}.{place}" if is_record else role, *pair)


def _root(role: str) -> str:
    return role.partition(".")[0]


def argument_parts(expected: Iterable[Any], got: Iterable[Any]) -> Iterator[ValuePair]:
    for place, pair in enumerate(zip(expected, got, strict=False)):
        yield from parts_of(f"argument {place}", *pair)


def forms_in(outcomes: Iterable[Any]) -> list[str]:
    """The forms in each Outcome of the solution, or each Expected, which may have been lazy."""
    forms = set()
    for each in outcomes:
        if getattr(each, "is_lazy", True):
            forms.add(LAZY)
        forms.update(part.form for part in parts_of("result", each.result, each.result))
        forms.update(part.form for part in argument_parts(each.arguments, each.arguments))
    return sorted(forms)


def first_misformed(parts: Iterable[ValuePair], forms: Collection[str]) -> ValuePair | None:
    return next((part for part in parts if part.is_other_kind and part.form not in forms), None)
