"""Inputs beyond the given ones, which tell a real repair from an edit that passes by chance."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from hanoi_edu.checking.inputs import Arguments
from hanoi_edu.checking.running.exposure import exposure_of
from hanoi_edu.checking.specs import Prints, Returns
from hanoi_edu.tutor.trials import Trial, Trials, comparable

_MOST_SMALLER, _MOST_NEARBY = 20, 8


def smaller_inputs(trials: Trials, failing: Trial) -> list[Arguments]:
    """The smaller problems that both the function and the solution ask."""
    solved, count = trials.solved(failing.args), len(failing.args)
    solutions = solved.trace.calls[1:_MOST_SMALLER] if solved and solved.trace else []
    asked = [comparable(call.values[:count]) for call in solutions]
    return [args for args in _new(trials, _asked(trials, failing)) if comparable(args) in asked]


def nearby_inputs(trials: Trials, failing: Trial) -> list[Arguments]:
    """Inputs like the failing one. They may lie outside the contract, so they prove less."""
    args = failing.args
    if exposure_of(trials.fn, args).risk or not isinstance(trials.task.spec, Returns | Prints):
        return []
    varied = [[(*args[:at], v, *args[at + 1 :]) for v in _near(a)] for at, a in enumerate(args)]
    mixed = [each for turn in range(4) for row in varied for each in row[turn : turn + 1]]
    inner = [] if failing.run.failed else _asked(trials, failing)[:_MOST_NEARBY]
    return _new(trials, [*mixed[: _MOST_NEARBY - 2], *inner])[:_MOST_NEARBY]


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
        yield from (value - 1, value + 1)
    elif type(value) in (list, str) and len(value) > 1:
        with suppress(TypeError):
            yield from [value[::-1]] if list(value) != sorted(value) else []
        shorter = (value[:at] + value[at + 1 :] for at in (len(value) - 1, 0, len(value) // 2))
        yield from islice(shorter, len(value))
