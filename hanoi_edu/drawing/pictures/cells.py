"""Work out from the source which grid a run uses, and which cell each call is at."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from hanoi_edu.drawing.pictures.moments import PicturedRun
from hanoi_edu.drawing.pictures.syntax import calls_to, expression, is_variable, names_in
from hanoi_edu.tracing.function import Function, codes_in
from hanoi_edu.tracing.values import ATOMS

MOST_SIDE = 32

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


def order_of_pairs(run: PicturedRun, accesses: list[Access]) -> int:
    """1 if the code writes cells as (row, column), -1 if the other way, and 0 if it is unclear."""
    tuples = [node.elts for node in run.all_syntax() if isinstance(node, ast.Tuple)]
    written = {tuple(map(ast.unparse, items)) for items in tuples}
    straight = any(a.pair in written or a.pair[0].endswith("[0]") for a in accesses)
    turned = any(a.pair[::-1] in written or a.pair[0].endswith("[1]") for a in accesses)
    return straight - turned


def words_of(run: PicturedRun) -> str:
    """All the names in the code that ran, in lower case."""
    codes = [inner for function in run.functions for inner in codes_in(function.code)]
    words = [w for code in codes for w in (code.co_qualname, *code.co_varnames, *code.co_names)]
    return " ".join(words).lower()


def queens_in(run: PicturedRun, function: Function) -> Iterator[Access]:
    """Lists that may hold a queen's column, or its cell, for each row."""
    syntax = run.syntax(function)
    for node in syntax:
        match node:
            case ast.Assign([ast.Subscript(owner, ast.Name() as row)], ast.Name() as column):
                yield Access(function, ast.unparse(owner), row, column, True)
    for name, item in collections_in(run):
        if item in syntax and isinstance(item, ast.Name):
            yield Access(function, name, expression(f"len({name})"), item, True)
        elif item in syntax and isinstance(item, ast.Tuple) and len(item.elts) == 2:
            yield Access(function, name, item.elts[0], item.elts[1], True)
