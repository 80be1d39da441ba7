"""An exercise as JSON data, so that an assignment depends on no bank and no teacher's file.

Functions in a definition are replaced by their values on the exercise's own inputs, and `more` by
the inputs that it drew.
"""

import ast
import base64
import json
import zlib
from dataclasses import fields, replace
from fractions import Fraction
from typing import Any

from hanoi_edu.checking.inputs import WithInputs
from hanoi_edu.checking.running.values import Source
from hanoi_edu.checking.specs import Draws, Hanoi, Moves, Prints, Returns, inputs_of
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.kinds.choose import Choose
from hanoi_edu.exercises.kinds.code import Code
from hanoi_edu.exercises.kinds.order import Order
from hanoi_edu.exercises.kinds.parts import Part
from hanoi_edu.exercises.kinds.play import Play
from hanoi_edu.exercises.kinds.predict import Predict
from hanoi_edu.exercises.kinds.written import Written
from hanoi_edu.language import _
from hanoi_edu.puzzle.rules import Rules

_KINDS: tuple[Any, ...] = (Play, Predict, Choose, Order, Code, Written)
_KINDS += (Returns, Prints, Draws, Hanoi, Moves, Rules, Source, Part)
_CLASSES = {kind.__name__: kind for kind in _KINDS}
TEXT_FORMAT = 3  # earlier formats lack some fields, which then take their defaults


class Lookup:
    """Stands in for a function: it knows the answers for a few arguments."""

    def __init__(self, pairs: list[tuple[Any, Any]]) -> None:
        self.pairs = pairs

    def __call__(self, *arguments: Any) -> Any:
        return next(value for known, value in self.pairs if known == arguments)


def freeze(exercise: Exercise) -> dict[str, Any]:
    """`exercise` must have its numbers already, from `with_numbers`."""
    if isinstance(exercise, Predict):
        wrong = [(exercise.value_of(value), why) for value, why in exercise.wrong]
        exercise = replace(exercise, solution=exercise.value_of(exercise.solution), wrong=wrong)
    try:
        return dict(_pack(exercise))
    except (ValueError, SyntaxError):
        raise ValueError(
            _(
                "The exercise {id} cannot be stored. Its inputs and answers must be plain values: "
                "numbers, text, and lists, tuples, sets or dicts of them."
            ).format(id=exercise.id)
        ) from None


def _pack(value: Any) -> Any:
    kind = next((kind for kind in _KINDS if isinstance(value, kind)), None)
    if kind:
        value = value.as_stored() if isinstance(value, WithInputs) else value
        packed = {"kind": kind.__name__}
        for field in fields(kind):
            member = getattr(value, field.name)
            if callable(member):
                table = [(arguments, member(*arguments)) for arguments in inputs_of(value)]
                packed[field.name] = {"lookup": _pack(table)}
            else:
                packed[field.name] = _pack(member)
        return packed
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, list | range):
        return [_pack(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [_pack(item) for item in value]}
    if isinstance(value, dict):
        return {"dict": [[_pack(key), _pack(item)] for key, item in value.items()]}
    if isinstance(value, Fraction):
        return {"fraction": str(value)}
    ast.literal_eval(repr(value))
    return {"literal": repr(value)}


def thaw(data: Any) -> Any:
    if isinstance(data, list):
        return [thaw(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "kind" in data:
        members = {name: thaw(value) for name, value in data.items() if name != "kind"}
        return _CLASSES[data["kind"]](**members)
    ((form, content),) = data.items()
    makers: dict[str, Any] = {
        "tuple": tuple, "dict": dict, "lookup": Lookup, "literal": ast.literal_eval,
        "fraction": Fraction,
    }  # fmt: skip
    return makers[form](thaw(content))


def to_text(exercises: list[Exercise]) -> str:
    """Exercises in a form that fits between quotes in a notebook. This hides nothing."""
    data = json.dumps([freeze(exercise) for exercise in exercises]).encode()
    return f"{TEXT_FORMAT}:{base64.b64encode(zlib.compress(data)).decode()}"


def format_of(text: str) -> int:
    """The format in which `to_text` wrote this, or 0 if it names none."""
    version = text.partition(":")[0].strip()
    return int(version) if version.isdecimal() else 0


def from_text(text: str) -> list[Exercise]:
    data = "".join(text.split()).partition(":")[2]
    if format_of(text) > TEXT_FORMAT:
        raise ValueError(_("This notebook needs a newer hanoi-edu. Upgrade, and run it again."))
    try:
        return list(thaw(json.loads(zlib.decompress(base64.b64decode(data)))))
    except (ValueError, zlib.error):
        raise ValueError(_("This cell has been changed. Copy it from a fresh handout.")) from None
