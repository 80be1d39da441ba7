"""A returned value as lines of text, and the step of the run that made each line."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from enum import Enum
from types import GeneratorType
from typing import Any

from hanoi_edu.tracing.calls import Call, Step

_SEQUENCES = (list, tuple, deque)
_PIECE = re.compile(r"\w+|[^\w\s]+")


def texts_in(value: Any) -> list[str]:
    """One line for each sentence, pair or record in a value, however they are nested."""
    return list(_texts(value, ()))


def _word(value: Any) -> str | None:
    if isinstance(value, Enum):
        return str(value.name)
    if type(value) is int:
        return str(value) if value.bit_length() < 1000 else None
    return value if type(value) is str else None


def _texts(value: Any, outer: tuple[int, ...]) -> Iterator[str]:
    """`outer` has the ids of the values that hold this one, as a list may hold itself."""
    depth, inner = len(outer), (*outer, id(value))
    if id(value) in outer:
        return
    if type(value) is str:
        yield from filter(str.strip, value.splitlines())
        return
    if value is None or depth > 40 or callable(value) or isinstance(value, GeneratorType):
        return
    keys: Sequence[Any] = getattr(value, "_fields", ())
    if not isinstance(value, _SEQUENCES):
        fields = value if isinstance(value, dict) else getattr(value, "__dict__", {})
        keys, value = list(fields), list(fields.values())
    words = list(map(_word, value)) if depth and 2 <= len(value) <= 5 else [None]
    sentences = all(word and len(_PIECE.findall(word)) > 2 for word in words)
    if None in words or sentences:
        for item in value:
            yield from _texts(item, inner)
    elif keys:
        yield " ".join(f"{key} {word}" for key, word in zip(keys, words, strict=True))
    else:
        yield " ".join(map(str, words))


def origins(texts: list[str], steps: list[Step]) -> list[int]:
    """The step that made each line of the first call's result.

    The lines of a smaller call's result belong to that call. Any other line was made by the
    caller: where it yielded it, or else between the calls on either side of the line.
    """
    found = [len(steps) - 1] * len(texts)
    steps_of: dict[Call, list[int]] = defaultdict(list)
    for index, step in enumerate(steps):
        steps_of[step.call].append(index)
    waiting = [(steps[0].call, 0, len(texts))] if steps and texts else []
    while waiting:
        call, start, end = waiting.pop()
        own = steps_of[call]
        yields = [index for index in own if steps[index].kind == "yield"]
        if len(yields) == end - start:
            found[start:end] = yields
        earlier: list[int] = []  # the steps of the smaller call whose lines came last
        for child in call.children:
            made = _added_by(child)
            places = range(start, end - len(made) + 1) if made else ()
            place = next((i for i in places if texts[i : i + len(made)] == made), None)
            if place is None:
                earlier = earlier or steps_of[child]
                continue
            if not yields:
                found[start:place] = [_between(own, earlier, steps_of[child])] * (place - start)
            waiting.append((child, place, place + len(made)))
            start, earlier = place + len(made), steps_of[child]
        if not yields:
            found[start:end] = [_between(own, earlier, [])] * (end - start)
    return found


def _between(own: list[int], earlier: list[int], later: list[int]) -> int:
    """A caller's step between the steps of two smaller calls, or else the nearest of theirs."""
    low, high = earlier[-1] if earlier else -1, later[0] if later else own[-1] + 1
    inside = [index for index in own if low < index < high]
    if not inside:
        return high if later else low
    return inside[0] if earlier else inside[-1]


def _added_by(call: Call) -> list[str]:
    """The lines that a call returned, without those that it was handed to add to."""
    made = texts_in(call.result)
    handed = [texts_in(value) for value in call.values if isinstance(value, _SEQUENCES)]
    return made[max((len(lines) for lines in handed if made[: len(lines)] == lines), default=0) :]
