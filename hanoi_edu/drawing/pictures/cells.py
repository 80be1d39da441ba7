"""Work out from the source which grid a run uses, and which cell each call is at."""

import ast
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from hanoi_edu.drawing.pictures.moments import PicturedRun
from hanoi_edu.drawing.pictures.syntax import calls_to, expression, is_variable, names_in
from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.values import ATOMS

MOST_SIDE = 32
ROW_NAME = re.compile(r"(?i:(?<![a-z])row|^r\d?$)|Row|行")
COLUMN_NAME = re.compile(r"(?i:(?<![a-z])col(?!ou?r)|^c\d?$)|Col(?!ou?r)|列(?!表)")

Cell = tuple[int, int]
Rows = tuple[tuple[Any, ...], ...]


class Access(NamedTuple):
    """`grid[row][column]`, somewhere in `function`."""

    function: Function
    grid: str
    row: ast.expr
    column: ast.expr
    is_store: bool

    @property
    def pair(self) -> tuple[str, str]:
        return ast.unparse(self.row), ast.unparse(self.column)

    @property
    def is_turned(self) -> bool:
        """Whether the code calls its first index a column, as in grid[col][row]."""
        return bool(COLUMN_NAME.search(self.pair[0]) and ROW_NAME.search(self.pair[1]))


def rows_of(value: Any) -> Rows | None:
    """A rectangle of plain values, held as lists, strings or a numpy array. Otherwise None."""
    if type(value).__name__ == "ndarray" and value.size <= MOST_SIDE**2:
        value = value.tolist()
    if type(value) not in (list, tuple) or not 0 < len(value) <= MOST_SIDE:
        return None
    if not {list, tuple, str}.issuperset(map(type, value)):
        return None
    if len(set(map(len, value))) != 1 or not 0 < len(value[0]) <= MOST_SIDE:
        return None
    return tuple(map(tuple, value)) if all(ATOMS.issuperset(map(type, r)) for r in value) else None


def accesses_in(run: PicturedRun) -> Iterator[Access]:
    for function in run.functions:
        for node in run.syntax(function):
            match node:
                case ast.Subscript(ast.Subscript(grid, row), column, use) | ast.Subscript(
                    grid, ast.Tuple([row, column]), use
                ) if is_variable(grid) and all(
                    names_in(index) and not isinstance(index, ast.Slice) for index in (row, column)
                ):
                    yield Access(function, ast.unparse(grid), row, column, type(use) is ast.Store)


def cursor_of(run: PicturedRun, function: Function, accesses: list[Access]) -> Access | None:
    """The access that gives the current cell of a call. One by its parameters is preferred."""
    parameters = set(function.parameters)
    own = [access for access in accesses if access.function is function]
    borrowed = [a for a in accesses if set(a.pair) <= parameters]
    passed = [found for access in own for found in _passed_on(run, access)]

    def merit(access: Access) -> tuple[bool, ...]:
        is_plain = all(type(index) is ast.Name for index in (access.row, access.column))
        is_given = names_in(access.row, access.column) <= parameters
        is_offset = any(type(index) is ast.BinOp and type(index.op) in (ast.Add, ast.Sub)
                        for index in (access.row, access.column))  # fmt: skip
        return is_given and not is_offset, access.is_store, is_plain

    return max([*own, *passed, *borrowed], key=merit, default=None)


def _passed_on(run: PicturedRun, access: Access) -> Iterator[Access]:
    """The access, rewritten in the parameters that a recursive call passes its indices to."""
    for arguments in calls_to(access.function, run.syntax(access.function)):
        given = {ast.unparse(argument): parameter for parameter, argument in arguments.items()}
        if set(access.pair) <= given.keys():
            row, column = (expression(given[index]) for index in access.pair)
            yield access._replace(row=row, column=column, is_store=False)


def collections_in(run: PicturedRun) -> Iterator[tuple[str, ast.expr]]:
    """Each variable that something is added to, and that thing: seen.add(x), or path + [x]."""
    for node in run.all_syntax():
        match node:
            case ast.Call(ast.Attribute(owner, "add" | "append"), [item]) | ast.BinOp(
                owner, _, ast.List([item]) | ast.Set([item]) | ast.Tuple([item])
            ) if is_variable(owner):
                yield ast.unparse(owner), item


def cell_collections(run: PicturedRun, accesses: list[Access]) -> dict[str, int]:
    """The variables that collect cells: 1 if as (row, column), and -1 if the other way round.

    Other pairs, such as directions, are left out, as the code never indexes the grid with them.
    """
    pairs = {access.pair for access in accesses}
    calls = [
        {parameter: ast.unparse(argument) for parameter, argument in arguments.items()}
        for function in run.functions
        for arguments in calls_to(function, run.all_syntax())
    ]
    pairs |= {(c[row], c[column]) for c in calls for row, column in pairs if {row, column} <= {*c}}
    orders = {f"({a}, {b})": 1 for a, b in pairs} | {f"({b}, {a})": -1 for a, b in pairs}
    for row, column in pairs:  # grid[cell[0]][cell[1]]
        if row[:-3] == column[:-3] and {row[-3:], column[-3:]} == {"[0]", "[1]"}:
            orders[row[:-3]] = 1 if row.endswith("[0]") else -1
    assigned = [node for node in run.all_syntax() if isinstance(node, ast.Assign)]
    same = [(ast.unparse(node.targets[0]), ast.unparse(node.value)) for node in assigned]
    same += [pair for call in calls for pair in call.items()]
    for one, other in same * 2:
        if order := orders.get(one) or orders.get(other):
            orders = {one: order, other: order} | orders
    found = [(name, ast.unparse(item)) for name, item in collections_in(run)]
    return {name: orders[item] for name, item in found if item in orders}
