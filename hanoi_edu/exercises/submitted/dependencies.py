"""Choose the statements of a notebook that one answer needs. The others are never run.

That is why a stray `hanoi(64)`, `input()` or endless loop costs nothing, even in the answer's cell.
"""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_edu.exercises.submitted.code_cells import CodeCell, Statement

Place = tuple[int, int]  # the number of a cell, and of a statement in it


@dataclass(frozen=True)
class Program:
    places: tuple[Place, ...]
    unreadable: CodeCell | None = None  # a cell that it needs, and that Python cannot read


def defining_cells(cells: Sequence[CodeCell], function: str) -> list[int]:
    return [
        number
        for number, cell in enumerate(cells)
        if (cell.error and cell.seems_to_bind(function))
        or any(function in s.binds and (s.defines or function not in s.uses)
               for s in cell.statements)
    ]  # fmt: skip


def select(cells: Sequence[CodeCell], function: str, home: int, seen_until: int) -> Program:
    """What `function`, as cell `home` defines it, needs once cell `seen_until` has run.

    A helper that has not been defined by then is taken from further down.
    """
    if cells[home].error:
        return Program((), cells[home])
    every = {(c, i): s for c, cell in enumerate(cells) for i, s in enumerate(cell.statements)}
    chosen: set[Place] = set()
    needed, waiting, unreadable = {function}, [function], None
    while waiting:
        name = waiting.pop()
        if name == function:
            places = _own_statements(every, function, home, seen_until)
        else:
            places = _helper_statements(every, name, function, seen_until)
        if not places and name != "*" and not hasattr(builtins, name):
            broken = [cell for cell in cells if cell.error and cell.seems_to_bind(name)]
            unreadable = broken[-1] if broken else unreadable
            places = [place for place, statement in every.items() if "*" in statement.binds]
        chosen.update(places)
        new = {used for place in places for used in every[place].uses} - needed
        needed |= new
        waiting += sorted(new)

    def order(place: Place) -> tuple[int, Place]:
        statement = every[place]
        early = place[0] > seen_until and function not in statement.uses - statement.binds
        independent = statement.imports or statement.defines or not statement.uses
        return (0 if early and independent else 1, place)

    return Program(tuple(sorted(chosen, key=order)), unreadable)


def _own_statements(
    every: dict[Place, Statement], function: str, home: int, seen_until: int
) -> list[Place]:
    """The definition, and what builds on it: `f = cache(f)` or `f.calls = 0`."""
    return [
        place
        for place, s in every.items()
        if (place[0] == home and function in s.binds)
        or (home <= place[0] <= seen_until and not s.defines
            and function in (s.binds & s.uses) | s.changes)
    ]  # fmt: skip


def _helper_statements(
    every: dict[Place, Statement], name: str, function: str, seen_until: int
) -> list[Place]:
    binding = [place for place, statement in every.items() if name in statement.binds]
    if not binding:
        return []
    last_cell = max(seen_until, binding[0][0])
    binding = [place for place in binding if place[0] <= last_cell]
    if every[binding[-1]].imports:  # `time.sleep(99)` and `he.solve = ...` are not part of it
        return binding
    # A call such as `fill_table()` counts too, unless it is a try-out of the answer or a helper.
    fillers = {
        filler
        for s in every.values()
        if s.defines and name in s.uses - s.binds and not s.uses & (s.binds | {function})
        for filler in s.binds - {function}
        if not every[binding[-1]].defines
    }
    return binding + [
        place
        for place, s in every.items()
        if place[0] <= last_cell and (name in s.changes or s.calls in fillers)
    ]
