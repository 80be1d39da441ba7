"""Work out which part of a string or list each call is responsible for."""

import ast
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from hanoi_edu.drawing.pictures.moments import PicturedRun, Visit
from hanoi_edu.drawing.pictures.syntax import (
    SEQUENCES,
    assignments,
    calls_to,
    expression,
    is_variable,
    names_in,
    value_of,
)
from hanoi_edu.drawing.pictures.view import Unfit
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.function import Function

MOST_ITEMS = 100


@dataclass
class Track:
    """One string or list. `parts` holds indices into the outermost call's, if they are known."""

    variable: ast.expr
    parts: dict[Call, Sequence[int]]
    is_sliced: bool  # each call has a copy of its part, and not the whole with an index
    pointers: list[str] = field(default_factory=list)  # the variables that are indices into it


def tracks_of(run: PicturedRun, function: Function) -> list[Track]:
    visits = list(run.visits(function).values())
    indexed = [node.value for node in run.all_syntax() if isinstance(node, ast.Subscript)]
    names = [*function.parameters, *(ast.unparse(node) for node in indexed if is_variable(node))]
    tracks = []
    for variable in map(expression, dict.fromkeys(names)):
        values = {visit: value_of(variable, visit.scope) for visit in visits}
        if all(type(value) in SEQUENCES and len(value) <= MOST_ITEMS for value in values.values()):
            lengths = {
                len(v) - len(values[visit.above]) for visit, v in values.items() if visit.above
            }
            try:
                if lengths == {0}:
                    tracks.append(_by_index(run, function, variable, values))
                elif lengths and isinstance(variable, ast.Name):
                    tracks.append(_by_slices(run, function, variable, values))
            except Unfit:
                continue
    return tracks


def _by_slices(
    run: PicturedRun, function: Function, variable: ast.Name, values: dict[Visit, Any]
) -> Track:
    keys = {visit: list(map(run.key, value)) for visit, value in values.items()}
    parts: dict[Call, Sequence[int]] = {}
    for visit, own in keys.items():
        if visit.above is None:
            parts[visit.call] = range(len(own))
            continue
        whole = keys[visit.above]
        places = _earliest(own, whole)
        latest = [len(whole) - 1 - place for place in _earliest(own[::-1], whole[::-1])]
        if places != latest[::-1]:  # equal items leave a choice, which only the source can settle
            places = _as_written(run, function, variable.id, visit, keys)
        parts[visit.call] = [parts[visit.above.call][place] for place in places]
    return Track(variable, parts, is_sliced=True)


def _earliest(part: list[Hashable], whole: list[Hashable]) -> list[int]:
    """The first places in `whole` that hold the items of `part`, in their order."""
    places = [-1]
    for item in part:
        if item not in whole[places[-1] + 1 :]:
            raise Unfit
        places.append(whole.index(item, places[-1] + 1))
    return places[1:]


def _as_written(
    run: PicturedRun, function: Function, name: str, visit: Visit, keys: dict[Visit, list[Hashable]]
) -> list[int]:
    """Apply the slices on the calling line to a list of indices, and see which gives the part."""
    assert visit.above
    whole = keys[visit.above]
    current: Any = visit.scope_above.get(name)
    if type(current) not in SEQUENCES or list(map(run.key, current)) != whole:
        raise Unfit
    numbers = {key: value for key, value in visit.scope_above.items() if type(value) is int}
    lengths = {k: "?" * len(v) for k, v in visit.scope_above.items() if type(v) in SEQUENCES}
    known: dict[str, Any] = {**numbers, **lengths, name: list(range(len(whole)))}
    found = []
    for argument in _arguments_on_line(run.syntax(function), visit.line_above):
        places = value_of(argument, known)
        if type(places) is list and [whole[p] for p in places] == keys[visit]:
            found.append(places)
    if found and found.count(found[0]) == len(found):
        return found[0]
    twins = visit.twins(keys.get)
    if len(twins) != len(found):
        raise Unfit
    return found[twins.index(visit)]


def _arguments_on_line(nodes: list[Any], line: int) -> Iterator[ast.expr]:
    """The arguments of the calls on a line. A variable gives each value assigned to it instead."""
    named = assignments(nodes)
    for call in nodes:
        if isinstance(call, ast.Call) and call.lineno == line:
            for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
                meanings = [value for key, value in named if key == getattr(argument, "id", None)]
                yield from meanings or [argument]


def _by_index(
    run: PicturedRun, function: Function, variable: ast.expr, values: dict[Visit, Any]
) -> Track:
    if any(v.above and run.key(value) != run.key(values[v.above]) for v, value in values.items()):
        raise Unfit
    nodes = run.all_syntax()
    indices = _indices_into(variable, nodes)
    related = _with_their_sources(names_in(*indices), nodes)
    parameters = [p for p in function.parameters if p in related and _is_always_int(p, values)]
    lengths = {visit: len(value) for visit, value in values.items()}
    own = [i for i in indices if i in run.syntax(function) and names_in(i) & {*parameters}]
    bounds = [_Bound(node, lengths) for node in [*map(expression, parameters), *own]]
    if not any(bound.steps - {0} for bound in bounds[: len(parameters)]):
        raise Unfit
    plain = [index.id for index in indices if isinstance(index, ast.Name)]
    is_counted = all(_is_counted(run, function, parameter) for parameter in parameters)
    parts = _between(bounds[: len(parameters)], bounds, lengths) if is_counted else {}
    return Track(variable, parts, False, list(dict.fromkeys([*parameters, *plain])))


def _indices_into(variable: ast.expr, nodes: list[Any]) -> list[ast.expr]:
    name = ast.unparse(variable)
    subscripts = [node for node in nodes if isinstance(node, ast.Subscript)]
    return [node.slice for node in subscripts if ast.unparse(node.value) == name]


def _is_always_int(parameter: str, visits: Iterable[Visit]) -> bool:
    return all(type(visit.scope[parameter]) is int for visit in visits)


def _is_counted(run: PicturedRun, function: Function, parameter: str) -> bool:
    """Whether an index moves along the list. It may instead jump, as in a graph or a heap."""
    nodes = run.syntax(function)
    passed = [given[parameter] for given in calls_to(function, nodes) if parameter in given]
    names = names_in(*passed)
    passed += [value for name, value in assignments(nodes) if name in names]
    loops = [node for node in nodes if isinstance(node, ast.For | ast.ListComp | ast.GeneratorExp)]
    for loop in (each for node in loops for each in getattr(node, "generators", [node])):
        if names & names_in(loop.target) and "range" not in names_in(loop.iter):
            return False
    parts = (part for value in passed for part in ast.walk(value))
    return not any(isinstance(part, ast.Subscript | ast.Mult | ast.LShift) for part in parts)


def _with_their_sources(names: set[str], nodes: list[Any]) -> set[str]:
    """These names, and those that they are computed from, as mid is from low and high."""
    sources = [
        (name, value)
        for name, value in assignments(nodes)
        if not any(isinstance(part, ast.Subscript) for part in ast.walk(value))
    ]
    loops = [node for node in nodes if isinstance(node, ast.For)]
    sources += [(loop.target.id, loop.iter) for loop in loops if isinstance(loop.target, ast.Name)]
    while more := names_in(*(value for name, value in sources if name in names)) - names:
        names = names | more
    return names


class _Bound:
    """An expression that may be one end of each call's part, with its value in each call."""

    def __init__(self, node: ast.expr, lengths: dict[Visit, int]) -> None:
        self.at = {visit: value_of(node, visit.scope) for visit in lengths}
        if any(type(value) is not int for value in self.at.values()):
            self.at = {}
        firsts = [visit for visit in self.at if not visit.above]
        if not isinstance(node, ast.Name) and all(self.at[visit] < 0 for visit in firsts):
            self.at = {visit: value + lengths[visit] for visit, value in self.at.items()}
        self.steps = {value - self.at[v.above] for v, value in self.at.items() if v.above}
        self.rises, self.falls = max(self.steps, default=0) > 0, min(self.steps, default=0) < 0
        self.starts = {self.at[visit] for visit in firsts}
        self.gaps = {lengths[visit] - self.at[visit] for visit in firsts}  # before the end

    @property
    def is_at_an_end(self) -> bool:
        return self.starts == {0} or self.gaps in ({0}, {1})


def _between(
    parameters: list[_Bound], bounds: Iterable[_Bound], lengths: dict[Visit, int]
) -> dict[Call, Sequence[int]]:
    """Each call's range of indices. Empty unless the range starts whole and only shrinks."""
    rising, falling = sum(p.rises for p in parameters), sum(p.falls for p in parameters)
    is_plain = all(p.rises != p.falls or (p.is_at_an_end and not p.rises) for p in parameters)
    low = next((b for b in bounds if b.rises and not b.falls and b.starts == {0}), None)
    high = next((b for b in bounds if b.falls and not b.rises and b.gaps in ({0}, {1})), None)
    if not is_plain or rising > bool(low) or falling > bool(high):
        return {}
    return {
        visit.call: range(
            low.at[visit] if low else 0, high.at[visit] + min(high.gaps) if high else length
        )
        for visit, length in lengths.items()
    }
