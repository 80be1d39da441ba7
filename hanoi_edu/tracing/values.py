"""Read a value, and write it in a few characters, without running any of its code."""

import reprlib
from itertools import islice
from types import SimpleNamespace
from typing import Any

from hanoi_edu.tracing.constructors import arguments_for

ATOMS = frozenset({int, float, complex, bool, str, bytes, range, type(None)})
_HEAP_TYPE, _NO_INSTANCES = 1 << 9, 1 << 7  # flags of a class


class Abridged(str):
    """Stands for a value that was too large to copy, and shows how it began."""

    def __repr__(self) -> str:
        return str(self)


def fields_of(value: Any) -> dict[str, Any] | None:
    """The attributes of a plain object or a dataclass. None for any other value."""
    kind = type(value)
    is_python_class = kind.__flags__ & (_HEAP_TYPE | _NO_INSTANCES) == _HEAP_TYPE
    if not (is_python_class and kind.__new__ is object.__new__) and kind is not SimpleNamespace:
        return None
    try:
        state: Any = object.__getstate__(value)
    except (TypeError, AttributeError):
        return None
    return {**(state[0] or {}), **state[1]} if type(state) is tuple else state or {}


class PlainRepr(reprlib.Repr):
    """A short repr that runs none of the value's own code."""

    def __init__(self, items: int = 16, levels: int = 3, characters: int = 80) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdeque = items
        self.maxdict, self.maxlevel = items // 2, levels
        self.maxstring, self.maxlong = characters, characters // 2
        self._open: set[int] = set()
        self._most_parts = self._parts_left = characters + 50  # each takes a few characters

    def repr(self, x: Any) -> str:
        self._parts_left = self._most_parts
        return super().repr(x)

    def repr1(self, x: Any, level: int) -> str:
        if id(x) in self._open and not isinstance(x, list | dict | tuple):
            return "<cycle>"
        if id(x) in self._open or self._parts_left < 0:  # it holds itself, or enough is written
            return "..."
        self._parts_left -= 1
        self._open.add(id(x))
        try:
            return super().repr1(x, level)
        finally:
            self._open.discard(id(x))

    def repr_int(self, x: int, level: int) -> str:
        return super().repr_int(x, level) if x.bit_length() < 10_000 else "<int>"

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        """In the dict's own order. The inherited method would sort all of it first."""
        pairs = [
            f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
            for key, value in islice(x.items(), self.maxdict if level > 0 else 0)
        ]
        return "{" + ", ".join(pairs + ["..."] * (len(x) > len(pairs))) + "}"

    def repr_instance(self, x: Any, level: int) -> str:
        if type(x) in ATOMS or type(x) is Abridged:
            return repr(x[:80] if type(x) is bytes else x)
        if isinstance(x, tuple):
            return self.repr_tuple(x, level)
        fields = fields_of(x)
        if fields is None or hasattr(type(x), "__snapshot__"):
            return f"<{type(x).__name__}>"
        parts = [(f"{name}=", field) for name, field in fields.items()]
        if (arguments := arguments_for(type(x), fields)) is not None:
            parts = [("", argument) for argument in arguments]
        shown = parts[: self.maxdict if level > 0 else 0]
        texts = [name + self.repr1(part, level - 1) for name, part in shown]
        return f"{type(x).__name__}({', '.join(texts + ['...'] * (len(parts) > len(texts)))})"
