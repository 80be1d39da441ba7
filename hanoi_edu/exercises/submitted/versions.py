"""An answer's versions: each definition, with the code that stood at a point of the notebook."""

import ast
import builtins
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hanoi_edu.exercises.kinds.code import Code
from hanoi_edu.exercises.submitted.code_cells import CodeCell, Statement
from hanoi_edu.exercises.submitted.dependencies import (
    Place,
    defining_cells,
    inherited_names,
    redefines,
    select,
)
from hanoi_edu.exercises.submitted.submission import Submission

MAX_DEFINITIONS = 12  # of one function in one notebook
_MOST_POINTS = 8  # at which one definition is judged
_MOST_SEARCHES = 10  # further down, for a helper, for its helpers, and so on
_BUILT_IN = frozenset(vars(builtins))

_Statements = dict[Place, Statement]


class Version(NamedTuple):
    name: str
    home: int  # the cell that defines the function
    places: tuple[Place, ...]  # the statements to run, in this order
    unreadable: CodeCell | None = None  # a cell that it needs, and that Python cannot read
    is_starter: bool = False  # its own cell is the starter, but a later one redefines a helper


def versions_of(submission: Submission, exercise: Code) -> Iterator[Version]:
    """The last definition first."""
    cells = submission.code
    written = {n: submission.attempts(exercise, n) for n in submission.function_names(exercise)}
    homes = sorted(((home, name) for name in written for home in written[name]), reverse=True)
    for home, name in homes[:MAX_DEFINITIONS]:
        versions = list(versions_at(cells, name, home, written[name]))
        yield from versions
        if "." in name:
            yield from _with_one_class(versions[0], cells, exercise.given)
    name = exercise.function
    for home in [each for each in defining_cells(cells, name) if each not in written[name]][-1:]:
        for version in versions_at(cells, name, home, written[name]):
            if any(c > home and cells[c].statements[i].defines for c, i in version.places):
                yield version._replace(is_starter=True)


def _with_one_class(version: Version, cells: Sequence[CodeCell], given: str) -> Iterator[Version]:
    """The version as it runs if the given cell is run only once, so that earlier methods stay.

    Grading runs `given` first in any case.
    """
    repeated = {ast.dump(node) for node in ast.parse(given).body}
    again = {
        (number, index)
        for number, index in version.places
        if (tree := cells[number].tree) and ast.dump(tree.body[index]) in repeated
    }
    kept = [place for place in version.places if place not in again]
    if again and any(
        place < max(again) and cells[place[0]].statements[place[1]].members for place in kept
    ):
        yield version._replace(places=tuple(kept))


def versions_at(
    cells: Sequence[CodeCell], name: str, home: int, attempts: Sequence[int] = ()
) -> Iterator[Version]:
    """The different programs for the definition in cell `home`, the likeliest first.

    The definition applies until the next of the `attempts`, which are cells that define `name`.
    """
    if cells[home].error:
        yield Version(name, home, (), cells[home])
        return
    later = [number for number in attempts if number > home and not cells[number].error]
    members = {member for s in cells[home].statements for member in s.members}
    holders = {each.partition(".")[0] for each in members & {*inherited_names(cells, name)}}

    def is_replacing(statement: Statement) -> bool:
        return any(redefines(statement, each) for each in (name, *holders))

    every = {
        (number, index): s
        for number, cell in enumerate(cells)
        for index, s in enumerate(cell.statements)
        if number <= home or not (number in later or is_replacing(s))
    }
    # Another exercise's given code may make the class again, without this method.
    remade = (
        n
        for n in range(home + 1, len(cells))
        if holders and any(map(is_replacing, cells[n].statements))
    )
    end = min([*later, *remade], default=len(cells))
    is_rewritten = any(s.defines for cell in cells[end : end + 1] for s in cell.statements)
    given: set[tuple[Place, ...]] = set()
    for point in _points(_in_cells(every, range(end)), name, home, is_rewritten):
        in_order = select(_in_cells(every, range(point + 1)), name)
        completed = _with_later_helpers(every, in_order, name, point)
        for places in (_helpers_first(completed, name, home), tuple(in_order)):
            if places not in given:
                given.add(places)
                yield Version(name, home, places, _unreadable_cell(cells, _missing(completed)))


def _in_cells(statements: _Statements, numbers: Iterable[int]) -> _Statements:
    wanted = set(numbers)
    return {place: s for place, s in statements.items() if place[0] in wanted}


def _points(statements: _Statements, name: str, home: int, is_rewritten: bool) -> list[int]:
    """The cells after which a definition is judged: first where it was last checked or tried.

    If the function `is_rewritten` next, a helper that is rewritten after that last try belongs
    to the next version.
    """
    owner = name.partition(".")[0]
    tries = (c for (c, __), s in statements.items() if owner in s.uses and not s.is_plain_def)
    last_try = max([home, *tries])
    selected = select(statements, name)
    used = {each for s in selected.values() for each in s.uses}
    changes: dict[int, None] = {}
    bound: set[str] = set()
    for (number, __), s in selected.items():
        rewrites = any(redefines(s, helper) for helper in s.binds & bound & used)
        if is_rewritten and rewrites and number > last_try:
            changes.pop(number, None)
            break
        bound |= s.binds
        if number > home:
            changes[number] = None
    last = [*changes][-2:]
    return list(dict.fromkeys([last_try, home, *reversed(last), *changes]))[:_MOST_POINTS]


def _missing(statements: _Statements) -> set[str]:
    used = {name for s in statements.values() for name in s.uses}
    return used.difference(_BUILT_IN, *(s.binds | s.declares for s in statements.values()))


def _with_later_helpers(
    every: _Statements, selected: _Statements, name: str, point: int
) -> _Statements:
    """Cells need not be run from the top, so a name that is unknown is taken from further down."""
    first = {n: c for (c, __), s in reversed(every.items()) if c > point for n in s.binds}
    numbers = set(range(point + 1))
    for __ in range(_MOST_SEARCHES):
        found = {first.get(each, first.get("*", point)) for each in _missing(selected) - {"he"}}
        if found <= numbers:
            break
        numbers |= found
        selected = select(_in_cells(every, numbers), name)
    return selected


def _helpers_first(statements: _Statements, name: str, home: int) -> tuple[Place, ...]:
    """If code would run before a name that it uses exists, the later helpers go before it."""
    unbound = {each for s in statements.values() for each in s.binds}
    wanted: set[str] = set()
    early: set[Place] = set()
    is_too_soon = False
    for place, s in statements.items():
        stands_alone = name.partition(".")[0] not in s.uses and (s.defines or s.uses <= _BUILT_IN)
        if place[0] > home and stands_alone and s.binds and s.binds <= unbound:
            early.add(place)
        unbound -= s.binds
        wanted |= s.uses
        is_too_soon |= not s.is_plain_def and bool(wanted and unbound & (wanted | {"*"}))
    return tuple(sorted(statements, key=lambda place: not (is_too_soon and place in early)))


def _unreadable_cell(cells: Sequence[CodeCell], missing: set[str]) -> CodeCell | None:
    broken = (cell for cell in reversed(cells) if cell.error)
    return next((cell for cell in broken if cell.apparent_names & missing), None)
