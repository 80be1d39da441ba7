"""Inputs beyond the given ones, which tell a real repair from an edit that passes by chance."""

import copy
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from hanoi_edu.checking.inputs import Arguments, size_of
from hanoi_edu.checking.running.exposure import exposure_of
from hanoi_edu.checking.specs import Prints, Returns
from hanoi_edu.tracing.values import fields_of
from hanoi_edu.tutor.trial import Trial, comparable
from hanoi_edu.tutor.trials import Trials

_MOST_SMALLER = 20
_LARGE = 12  # the size of an input that is slow to vary
_MOST_NEARBY, _MOST_SOLVED = 8, 12  # without a solution, and with one


def smaller_inputs(trials: Trials, failing: Trial) -> list[Arguments]:
    """The smaller problems that both the function and the solution ask."""
    solved, count = trials.solved(failing.args), len(failing.args)
    solutions = solved.trace.calls[1:_MOST_SMALLER] if solved and solved.trace else []
    asked = [comparable(call.values[:count]) for call in solutions]
    return [args for args in _new(trials, _asked(trials, failing)) if comparable(args) in asked]


def nearby_inputs(trials: Trials, failing: Trial) -> list[Arguments]:
    """Inputs like the given ones. They may lie outside the contract, so they prove less."""
    spec = trials.task.spec
    if exposure_of(trials.fn, trials.inputs).risk or not isinstance(spec, Returns | Prints):
        return []
    most = _MOST_SOLVED if trials.has_solution else _MOST_NEARBY
    rows = [
        [(*args[:at], other, *args[at + 1 :]) for other in _near(value)]
        for args in (failing.args, *[a for a in trials.inputs if max(size_of(a)) < _LARGE][:-4:-1])
        for at, value in enumerate(args)
    ]
    mixed = _new(trials, [each for turn in zip_longest(*rows) for each in turn if each])
    inner = [] if failing.run.failed else _asked(trials, failing)
    found = _new(trials, [*mixed[: most - 2], *inner])[:most]
    return [args for args in found if trials.solved(args)] if trials.has_solution else found


def _asked(trials: Trials, failing: Trial) -> list[Arguments]:
    calls = failing.run.trace.calls[1:_MOST_SMALLER]
    return [args for call in calls if (args := trials.as_input(call, failing))]


def _new(trials: Trials, inputs: list[Arguments]) -> list[Arguments]:
    known = {repr(comparable(args)) for args in trials.inputs}
    distinct = {repr(comparable(args)): args for args in inputs}
    return [args for key, args in distinct.items() if key not in known]


def _near(value: Any) -> Iterator[Any]:
    """Values that are a little smaller, larger or in another order. A sorted list stays sorted."""
    if type(value) is int and value > 1:
        yield from (value - 1, value + 1, 1, value // 2, value + 2)
    elif fields := fields_of(value):  # a tree or a linked list: its parts, and itself without each
        links = {name: held for name, held in fields.items() if type(held) is type(value)}
        yield from links.values()
        for name in links:
            shorter = copy.copy(value)
            with suppress(AttributeError):
                setattr(shorter, name, None)
                yield shorter
    elif type(value) is list and len(value) == 1 and type(value[0]) is int:
        yield [value[0] + 1]
    elif type(value) in (list, str) and len(value) > 1:
        with suppress(TypeError):
            is_sorted = list(value) == sorted(value)
            yield from [] if is_sorted else [value[::-1], value[1:] + value[:1]]
        yield from (value[:-1], value[:1], value[1:])
        yield from [value[: len(value) // 2] + value[len(value) // 2 + 1 :]] * (len(value) > 2)
