"""What an edit does to the code and to other runs, as signs of whether the author meant it."""

import ast
from itertools import chain
from math import log
from typing import Any, NamedTuple, Self

from hanoi_edu.tutor.candidates import Candidate
from hanoi_edu.tutor.edit_tests import EditTests
from hanoi_edu.tutor.glances import Glance
from hanoi_edu.tutor.plausibility import Signs, oddness
from hanoi_edu.tutor.syntax import called_name, nodes_in

_RUNAWAY = 3  # a run that was e to this power times as long had missed its base case
_ENOUGH_RESULTS = 3  # of nearby inputs, to tell two functions apart


class _Measures(NamedTuple):
    oddness: float
    size: int  # in nodes
    calls: int  # of itself
    lines: set[int]

    @classmethod
    def of(cls, function: ast.FunctionDef) -> Self:
        nodes = nodes_in(function)
        names = {each.name for each in nodes if isinstance(each, ast.FunctionDef)}
        calls = sum(isinstance(each, ast.Call) and called_name(each) in names for each in nodes)
        lines = {each.lineno for each in nodes if isinstance(each, ast.stmt)}
        return cls(oddness(function), len(nodes), calls, lines)


class EditEffects:
    """It must be made while no edit is in force."""

    def __init__(self, tests: EditTests) -> None:
        self.tests = tests
        self._before = self._glances()
        self._were_missed = list(map(tests.misses, self._before[1:]))
        definitions = tests.trials.program.definitions
        self._written = {each: _Measures.of(each.node) for each in definitions}

    def _glances(self) -> list[Glance]:
        """The run on the failing input, and those on the nearby ones."""
        glances = self.tests.glances
        return [glances.at(self.tests.failing.args, False), *map(glances.at, self.tests.nearby)]

    def of(self, candidate: Candidate) -> tuple[Signs, tuple[str, ...] | None]:
        """The signs of the edit that is in force, and its results if they tell it from others.

        The results are empty if a solution finds them all right.
        """
        definition, edit, tests = candidate.definition, candidate.edit, self.tests
        (was, *were), (now, *others) = self._before, self._glances()
        with edit.applied():
            old, new = self._written[definition], _Measures.of(definition.node)
        file = definition.function.__code__.co_filename
        needed = set(was.steps) & {(file, line) for line in old.lines & new.lines - {edit.line}}
        ever = {line for each in (now, *others) for line in each.steps}
        ended = [(a.text, b.text) for a, b in zip(were, others, strict=True) if b.work]
        misses = list(zip(self._were_missed, map(tests.misses, others), strict=True))
        growth = 0 if tests.failing.run.failed else log(now.call_count / was.call_count)
        growth = 0 if growth < -_RUNAWAY else growth
        has_enough = len(ended) >= _ENOUGH_RESULTS
        signs = {
            "odder code": new.oddness - old.oddness,
            "more code": max(new.size - old.size, 0) / 4,
            "less code": min(max(old.size - new.size, 0) / 4, 3),
            "further calls": new.calls > old.calls,
            "lost calls": new.calls < old.calls,
            "spoils inputs": _share(misses, (False, True)),
            "leaves inputs wrong": _share(misses, (True, True)),
            "keeps results": _share([a == b for a, b in ended], True),
            "one result for all": has_enough and len({b for _a, b in ended}) == 1,
            "lines that never run": min(len(needed - ever), 2) if others else 0,
            "skips lines": min(len(needed - set(now.steps)), 2),
            "wakes lines": min(len(set(now.steps) - set(was.steps) - {(file, edit.line)}), 2),
            "never recurses": was.call_count > 1 and not self._recurses([now, *others]),
            "shorter run": min(max(-growth, 0), 2),
            "longer run": min(max(growth, 0), 2),
        }
        results = tuple(each.text for each in others) if has_enough else None
        is_right = tests.trials.has_solution and not any(is_miss for _was, is_miss in misses)
        found = {name: float(value) for name, value in signs.items() if value}
        return candidate.signs | found, () if is_right else results

    def _recurses(self, known: list[Glance]) -> bool:
        later = (self.tests.glances.at(args, is_short=False) for args in self.tests.rest)
        return any(each.call_count > 1 for each in chain(known, later))


def _share(values: list[Any], wanted: Any) -> float:
    return values.count(wanted) / len(values) if values else 0
