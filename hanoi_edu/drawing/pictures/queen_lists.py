"""Work out from the source which list holds the queens, and whether by row or by column."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from hanoi_edu.drawing.pictures.cells import COLUMN_NAME, ROW_NAME, collections_in
from hanoi_edu.drawing.pictures.moments import PicturedRun
from hanoi_edu.drawing.pictures.syntax import calls_to, expression, is_variable
from hanoi_edu.drawing.pictures.view import Unfit
from hanoi_edu.tracing.function import Function, codes_in

_QUEENS = re.compile("queen|皇后")
_DIAGONALS = re.compile(r"^(?=.*\bcol(s?|umns?)\b)(?=.*(\babs\b|diag))")


class QueenList(NamedTuple):
    """The place in `function` that puts a queen in `owner`: owner[key] = value, or an append."""

    function: Function
    owner: ast.expr
    key: ast.expr | None  # None if the list grows by one number
    value: ast.expr
    is_by_column: bool  # the key is a column, and the value a row
    line: int = 0  # of the assignment. 0 if the list grows, so that each entry is a queen
    order: int = 1  # -1 if the list holds pairs that are written (value, key)


def _words_of(run: PicturedRun) -> str:
    """All the names in the code that ran, in lower case."""
    codes = [inner for function in run.functions for inner in codes_in(function.code)]
    words = [w for code in codes for w in (code.co_qualname, *code.co_varnames, *code.co_names)]
    return " ".join(words).lower()


def names_queens(run: PicturedRun) -> bool:
    return bool(_QUEENS.search(_words_of(run)))


def queen_lists(run: PicturedRun) -> Iterator[QueenList]:
    """The candidates, if the program's names mention queens, or columns and diagonals."""
    if not (names_queens(run) or _DIAGONALS.search(_words_of(run))):
        raise Unfit
    for function in dict.fromkeys([*run.recursive, *run.functions]):
        for owner, index, value, line in _placings(run, function):
            votes = {-_axis(run, function, value), _axis(run, function, index)} - {0}
            if len(votes) == 1:
                yield QueenList(function, owner, index, value, votes == {-1}, line)
                if index and not line:  # either half of a pair may be the one that counts up
                    yield QueenList(function, owner, value, index, votes == {1}, line, -1)


def _placings(
    run: PicturedRun, function: Function
) -> Iterator[tuple[ast.expr, ast.expr | None, ast.expr, int]]:
    syntax = run.syntax(function)
    headers = {node.lineno for node in syntax if isinstance(node, ast.If | ast.For | ast.While)}
    for node in syntax:
        match node:
            case ast.Assign([ast.Subscript(owner, ast.Name() as index)], ast.Name() as value) if (
                is_variable(owner)
                and value.id in (*function.code.co_varnames, *function.code.co_cellvars)
                and node.lineno not in headers  # else a step on this line need not run it
            ):
                yield owner, index, value, node.lineno
    targets = {ast.unparse(node.target) for node in syntax if isinstance(node, ast.For)}
    for name, item in collections_in(run):
        if item in syntax and name not in targets:
            if isinstance(item, ast.Name):
                yield expression(name), None, item, 0
            elif isinstance(item, ast.Tuple) and len(item.elts) == 2:
                yield expression(name), item.elts[0], item.elts[1], 0


def _axis(run: PicturedRun, function: Function, variable: ast.expr | None) -> int:
    """1 if a variable, or else a parameter that it is passed to, is named a row. -1 if a column."""
    if not isinstance(variable, ast.Name):
        return 0
    parameters = [
        parameter
        for callee in run.functions
        for arguments in calls_to(callee, run.syntax(function))
        for parameter, argument in arguments.items()
        if ast.unparse(argument) == variable.id
    ]
    for names in ([variable.id], parameters):
        is_row, is_column = (any(map(axis.search, names)) for axis in (ROW_NAME, COLUMN_NAME))
        if is_row or is_column:
            return is_row - is_column
    return 0
