"""Read a value, and write it in a few characters, without running any of its code."""

import reprlib
from itertools import islice
from typing import Any

ATOMS = frozenset({int, float, complex, bool, str, bytes, range, type(None)})


class Abridged(str):
    """Stands for a value that was too large to copy, and shows how it began."""

    def __repr__(self) -> str:
        return str(self)


def fields_of(value: Any) -> dict[str, Any] | None:
    """The attributes of a plain object or a dataclass. None for any other value."""
    kind = type(value)
    if kind.__new__ is not object.__new__ or kind is object:
        return None
    try:
        state: Any = object.__getstate__(value)
    except (TypeError, AttributeError):
        return None
    return {**(state[0] or {}), **state[1]} if type(state) is tuple else state or {}


class PlainRepr(reprlib.Repr):
    """A short repr that runs none of the value's own code."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxdeque = 16
        self.maxlevel, self.maxstring = 3, 80

    def repr(self, x: Any) -> str:
        self._open: set[int] = set()
        return super().repr(x)

    def repr1(self, x: Any, level: int) -> str:
        if id(x) in self._open:  # it holds itself
            return "..."
        opened = self._open
        opened.add(id(x))
        try:
            return super().repr1(x, level)
        finally:
            opened.discard(id(x))

    def repr_int(self, x: int, level: int) -> str:
        return super().repr_int(x, level) if x.bit_length() < 10_000 else "<int>"

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In the dict's own order. The inherited method would sort all of it first."""
        pairs = [
            f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
            for key, value in islice(x.items(), 8 if level > 0 else 0)
        ]
        return "{" + ", ".join(pairs + ["..."] * (len(x) > len(pairs))) + "}"

    def repr_instance(self, x: Any, level: int) -> str:
        if type(x) in ATOMS or type(x) is Abridged:
            return repr(x[:80] if type(x) is bytes else x)
        if isinstance(x, tuple):
            return self.repr_tuple(x, level)
        return f"<{type(x).__name__}>"
