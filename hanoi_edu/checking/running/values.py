"""Arguments and results as JSON, so that a function can run in one process and be judged in
another. Unpacking builds nothing but plain data, whoever wrote the JSON."""

import math
import numbers
import operator
from collections import deque
from collections.abc import Callable, Mapping, Set, ValuesView
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from pathlib import PurePath
from types import ModuleType
from typing import Any

from hanoi_edu.drawing.pen import Pen
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.values import Abridged, fields_of

MOST_ITEMS = 500_000
_DEEPEST = 120
_AS_THEY_ARE = (type(None), bool, str)


@dataclass(frozen=True, repr=False)
class Source:
    """An input written as source text, such as `Source("Node(1, Node(2))")`.

    It is evaluated afresh for each run, and may use the names of the exercise's `given` code.
    """

    text: str

    def __repr__(self) -> str:
        return self.text


class Instance:
    """An unpacked object: it has the attributes of the original, and none of its methods."""

    __slots__ = ("__dict__", "class_name")

    def __init__(self, class_name: str, fields: Mapping[str, Any]) -> None:
        self.class_name = class_name
        vars(self).update(fields)

    def __repr__(self) -> str:
        if is_cycle(self):
            return "<cycle>"
        return f"{self.class_name}({', '.join(map(repr, vars(self).values()))})"


def fresh(value: Any, namespace: dict[str, Any]) -> Any:
    """A copy of an input, with each Source in it evaluated in `namespace`."""
    if isinstance(value, Source):
        return eval(value.text, namespace)
    if isinstance(value, dict):
        return {key: fresh(item, namespace) for key, item in value.items()}
    if type(value) in (list, tuple, set):
        return type(value)(fresh(item, namespace) for item in value)
    return value


def pack(value: Any) -> Any:
    """`value` as JSON. What is too large, or is no plain data, is kept as its description."""
    with suppress(Exception):  # too large, or one of the value's own methods failed
        return _Packer().pack(value, 0)
    return {"other": describe(value)}


class _Packer:
    def __init__(self) -> None:
        self.room = MOST_ITEMS
        self.enclosing: dict[int, int] = {}  # the depth of each object being packed, by its id

    def _spend(self, items: int) -> None:
        self.room -= items
        if self.room < 0:
            raise OverflowError

    def pack(self, item: Any, depth: int) -> Any:
        self._spend(1 + (len(item) // 20 if isinstance(item, str) else 0))
        if depth > _DEEPEST:
            raise OverflowError
        if type(item) in _AS_THEY_ARE or (type(item) is int and abs(item) < 2**53):
            return item
        if type(item) in (list, tuple, dict):  # the tests below are slow
            return self._pack_whole(item, depth)
        if isinstance(item, Abridged):
            return {"other": str(item)}
        if isinstance(item, str):
            return item
        if type(item).__module__ == "numpy":
            return self.pack(item.tolist(), depth + 1)
        if isinstance(item, numbers.Integral):
            number = operator.index(item)
            self._spend(number.bit_length() // 80)
            return number if abs(number) < 2**53 else {"int": hex(number)}
        if isinstance(item, Fraction):
            return {"fraction": [hex(item.numerator), hex(item.denominator)]}
        if isinstance(item, float):
            return {"float": float(item).hex()}
        if isinstance(item, range):
            return {"range": [hex(item.start), hex(item.stop), hex(item.step)]}
        if isinstance(item, Source):
            return {"source": item.text}
        if isinstance(item, PurePath):
            return {"object": ["Path", {"text": str(item)}]}
        return self._pack_whole(item, depth)

    def _pack_whole(self, item: Any, depth: int) -> Any:
        if id(item) in self.enclosing:  # a cycle, such as a node's link to its parent
            return {"object": ["Cycle", {"levels_up": depth - self.enclosing[id(item)]}]}
        self.enclosing[id(item)] = depth
        packed = self._pack_parts(item, depth + 1)
        del self.enclosing[id(item)]
        return packed

    def _pack_parts(self, item: Any, depth: int) -> Any:
        if isinstance(item, Mapping):
            return {"dict": [self.pack(list(pair), depth) for pair in item.items()]}
        if isinstance(item, list | tuple | deque | Set | ValuesView):
            items = [self.pack(part, depth) for part in item]
            if isinstance(item, tuple | set | frozenset):
                return {"tuple" if isinstance(item, tuple) else "set": items}
            return items
        if fields := _fields_of(item):
            name = item.class_name if isinstance(item, Instance) else type(item).__name__
            return {"object": [name, {key: self.pack(part, depth) for key, part in fields.items()}]}
        return {"other": describe(item)}


def _fields_of(item: Any) -> dict[str, Any]:
    """The attributes of a plain object, or what a Pen drew and where it stands."""
    if callable(item) or isinstance(item, Enum | ModuleType):
        return {}
    if isinstance(item, Pen):
        return {"lines": item.lines, "position": tuple(item.position()), "heading": item.heading()}
    return vars(item) if isinstance(item, Instance) else fields_of(item) or {}


def unpack(packed: Any) -> Any:
    match packed:
        case None | int() | str():
            return packed
        case list():
            return [unpack(item) for item in packed]
        case {"int": digits}:
            return int(digits, 16)
        case {"float": digits}:
            return float.fromhex(digits)
        case {"fraction": [above, below]}:
            return Fraction(int(above, 16), int(below, 16))
        case {"range": [*parts]}:
            return range(*(int(part, 16) for part in parts))
        case {"tuple": [*items]}:
            return tuple(unpack(items))
        case {"set": [*items]}:
            return {_as_key(item) for item in unpack(items)}
        case {"dict": [*pairs]}:
            return {_as_key(key): item for key, item in unpack(pairs)}
        case {"source": str(text)}:
            return Source(text)
        case {"object": [str(name), dict(fields)]}:
            return Instance(name[:80], {key: unpack(item) for key, item in fields.items()})
        case {"other": str(text)}:
            return Abridged(text[:200])
    raise ValueError("This is not a packed value.")


def _as_key(item: Any) -> Any:
    if isinstance(item, tuple | list):
        return tuple(map(_as_key, item))
    return frozenset(item) if isinstance(item, set) else item


def is_cycle(value: Any) -> bool:
    """True for what an unpacked value has in place of a link back to something that holds it."""
    is_named = isinstance(value, Instance) and value.class_name == "Cycle"
    return is_named and "levels_up" in vars(value)


def is_plain(value: Any) -> bool:
    """Whether `value` survives packing."""
    return same(value, unpack(pack(value)))


def same(expected: Any, actual: Any) -> bool:
    """Equality as a teacher sees it: a tuple may stand for a list, and floats may be rounded."""
    if isinstance(actual, Abridged):
        return False
    if isinstance(expected, list | tuple | range) and isinstance(actual, list | tuple | range):
        if isinstance(actual, range):  # it may be too long for len()
            actual = actual[: len(expected) + 1]
        return len(expected) == len(actual) and all(map(same, expected, actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() == actual.keys() and all(
            same(item, actual[key]) for key, item in expected.items()
        )
    if isinstance(expected, Instance) and isinstance(actual, Instance):
        return expected.class_name == actual.class_name and same(vars(expected), vars(actual))
    if isinstance(expected, float) and isinstance(actual, int | float | Fraction):
        with suppress(OverflowError):
            return math.isclose(expected, actual)
    return bool(expected == actual)


def without_extra_attributes(expected: Any, actual: Any) -> Any:
    """`actual`, with its objects cut down to the attributes of the expected ones, if they have all.

    A learner's own class may keep more, such as a size.
    """
    wanted: dict[str, set[str]] = {}

    def note(value: Instance) -> Instance:
        wanted.setdefault(value.class_name, set()).update(vars(value))
        return value

    def cut(value: Instance) -> Instance:
        names, fields = wanted.get(value.class_name), vars(value)
        if not (names and names <= fields.keys()):
            return value
        return Instance(value.class_name, {name: fields[name] for name in fields if name in names})

    _with_each_object(expected, note)
    return _with_each_object(actual, cut) if wanted else actual


def _with_each_object(value: Any, change: Callable[[Instance], Instance]) -> Any:
    if isinstance(value, Instance):
        return Instance(value.class_name, _with_each_object(vars(change(value)), change))
    if type(value) is dict:
        return {key: _with_each_object(item, change) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)([_with_each_object(item, change) for item in value])
    return value


def canonical(value: Any) -> str:
    """A text that two values share if a teacher sees them as equal.

    Raises OverflowError for a value that is too large to be known in full.
    """
    if isinstance(value, Abridged) or (isinstance(value, range) and value[MOST_ITEMS:]):
        raise OverflowError
    if isinstance(value, list | tuple | range):
        return f"[{','.join(map(canonical, value))}]"
    if isinstance(value, set | frozenset | dict):
        items = value.items() if isinstance(value, dict) else value
        return f"{{{','.join(sorted(map(canonical, items)))}}}"
    if isinstance(value, Instance):
        return value.class_name + canonical(vars(value))
    if isinstance(value, float | Fraction):
        value = float(f"{float(value):.9g}") if value % 1 else value
        return repr(value) if value % 1 else hex(int(value))
    return hex(value) if isinstance(value, int) else repr(value)


def is_pen(value: Any) -> bool:
    return isinstance(value, Instance) and value.class_name == "Pen" and "lines" in vars(value)
