"""Typed records as JSON. The JSON may come from a student's process, so every field is checked."""

from dataclasses import is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from hanoi_edu.checking.running.values import pack, unpack

Record = TypeVar("Record")
LARGEST = 10**30  # of a field that is an int
Phrase = Annotated[str, "cut to one short line when it is read"]
_fields = cache(partial(get_type_hints, include_extras=True))


class Damaged(ValueError):
    """The JSON does not hold the record that was expected."""


def to_json(record: object) -> dict[str, Any]:
    """A dataclass or named tuple as JSON. A field of type `Any` may hold any value."""
    return _dump(type(record), record)


def from_json(kind: type[Record], data: Any) -> Record:
    """The record that `to_json` wrote. Raises Damaged for anything else."""
    return _load(kind, data)


@cache
def _shape(kind: Any) -> tuple[Any, tuple[Any, ...], bool]:
    """A type's origin and arguments, and whether it is a record."""
    return get_origin(kind), get_args(kind), is_dataclass(kind) or hasattr(kind, "_fields")


def _dump(kind: Any, value: Any) -> Any:
    if kind in (int, bool, str):
        return value
    origin, inner, is_record = _shape(kind)
    if kind is Any:
        return pack(value)
    if value is None:
        return None
    if kind is float:
        return float(value)
    if origin in (UnionType, Union):
        return _dump(inner[0], value)
    if origin in (list, tuple):
        return [_dump(inner[0], item) for item in value]
    if is_record:
        return {name: _dump(field, getattr(value, name)) for name, field in _fields(kind).items()}
    return value


def _load(kind: Any, data: Any) -> Any:
    if type(data) is kind and not (kind is int and abs(data) > LARGEST):
        return data
    origin, inner, is_record = _shape(kind)
    if kind is Any:
        return _unpacked(data)
    if origin is Annotated and kind == Phrase:
        text = _load(str, data)[:400]
        return text if text.isprintable() else "".join(filter(str.isprintable, text))
    if origin in (UnionType, Union) and inner[1:] == (NoneType,):
        return None if data is None else _load(inner[0], data)
    if origin in (list, tuple) and type(data) is list:
        return origin(_load(inner[0], item) for item in data)
    if origin is Literal and type(data) is type(inner[0]) and data in inner:
        return data
    if is_record and type(data) is dict and data.keys() == _fields(kind).keys():
        return kind(**{name: _load(field, data[name]) for name, field in _fields(kind).items()})
    raise Damaged(f"expected {kind}")


def _unpacked(data: Any) -> Any:
    try:
        return unpack(data)
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise Damaged("expected a packed value") from error
