"""What a beginner may have meant by a statement, or by its place in a block."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from hanoi_edu.tutor.expression_edits import OPERATORS, Scope
from hanoi_edu.tutor.syntax import called_name, changed, filled

_UNDO = {"append": "pop", "add": "discard"}
_GATHERINGS = ("{} or _", "{} and _", "max({}, _)", "min({}, _)")
_GOOD_RESULTS = ("(_kept := _)", "not (_kept := _)", "(_kept := _) not in (None, -1)")

_Replacement = tuple[ast.stmt, int, str | None]  # a statement, its rarity and the kind of fault


class NewBlock(NamedTuple):
    line: int
    statements: list[ast.stmt]
    rarity: int
    fault: str | None = None


def statement_edits(block: list[ast.stmt], index: int, scope: Scope) -> Iterator[NewBlock]:
    """The blocks that differ from `block` by one slip in its statement at `index`."""
    before, statement, after = block[:index], block[index], block[index + 1 :]
    line = statement.lineno
    for new, rarity, fault in _replacements(statement, scope):
        yield NewBlock(line, [*before, _at(statement, new), *after], rarity, fault)
    if isinstance(statement, ast.For | ast.While | ast.If):  # a line is indented wrongly
        *kept, last = statement.body
        if kept:
            of_return = "result-dropped" if isinstance(statement, ast.If) else "early-return"
            fault = of_return if isinstance(last, ast.Return) else _if_undo(last)
            moved = [*before, changed(statement, body=kept), last, *after]
            yield NewBlock(last.lineno, moved, 0 if fault else 2, fault)
        if after and _is_open_case(statement, scope):
            closed = changed(statement, body=[*statement.body, _at(last, ast.Return(None))])
            yield NewBlock(last.lineno, [*before, closed, *after], -1, "base-case-wrong")
        if after and (fault := _if_undo(after[0])):
            moved = [*before, changed(statement, body=[*statement.body, after[0]]), *after[1:]]
            yield NewBlock(after[0].lineno, moved, 0, fault)
    if after and not isinstance(after[0], ast.Return) and not isinstance(statement, ast.Global):
        yield NewBlock(line, [*before, after[0], statement, *after[1:]], 2)
    for undo in _undoings(statement):
        for place in (1 + at for at, later in enumerate(after) if scope.has_own_call(later)):
            undone = [*before, statement, *after[:place], _at(statement, undo), *after[place:]]
            yield NewBlock(line, undone, 1, "shared-state")


def _is_open_case(statement: ast.stmt, scope: Scope) -> bool:
    """True for an `if` that could be a base case whose `return` was forgotten."""
    match statement:
        case ast.If(body=[*_, ast.Expr()], orelse=[]):
            return not scope.has_own_call(statement)
    return False


def _if_undo(statement: ast.stmt) -> str | None:
    """The kind of fault, if this statement could be a misplaced undoing of a choice."""
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="pop" | "remove" | "discard"))):
            return "shared-state"
        case ast.Assign(targets=[ast.Subscript()], value=ast.Constant()):
            return "shared-state"
    return None


def _at(old: ast.stmt, new: ast.stmt) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(new, old))


def _assignments(names: Any, value: ast.expr) -> Iterator[ast.stmt]:
    for name in names:
        yield ast.AugAssign(ast.Name(name, ast.Store()), ast.Add(), value)
        yield ast.Assign([ast.Name(name, ast.Store())], value)


def _return_if(test: str, value: ast.expr) -> ast.stmt:
    """Return `value` only if it passes `test`. It is worked out once."""
    return ast.If(filled(test, value), [ast.Return(ast.Name("_kept", ast.Load()))], [])


def _replacements(statement: ast.stmt, scope: Scope) -> Iterator[_Replacement]:
    match statement:
        case ast.Expr(value=value):
            yield from _for_unused_value(value, scope)
        case ast.Global() | ast.Nonlocal():
            yield ast.Pass(), 0, "shared-state"
        case ast.Return(value=ast.expr() as value):
            yield from _for_returned_value(value, scope)
        case ast.Break():
            yield ast.Continue(), 0, None
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            yield ast.AugAssign(target, ast.Add(), value), 1, None
            for template in _GATHERINGS if scope.in_loop and scope.has_own_call(value) else ():
                gathered = filled(template.format(ast.unparse(target)), value)
                yield changed(statement, value=gathered), 0, "wrong-combination"
        case ast.AugAssign(target=target, op=operator, value=value):
            yield ast.Assign([target], value), 1, None
            for other in OPERATORS.get(type(operator), ()):
                yield changed(statement, op=other()), 0, None
    if not isinstance(statement, ast.FunctionDef | ast.Pass | ast.Global | ast.Nonlocal):
        fault = _if_undo(statement)
        yield ast.Pass(), 0 if fault else 2, fault


def _for_unused_value(value: ast.expr, scope: Scope) -> Iterator[_Replacement]:
    """For an expression that stands alone as a statement."""
    dropped = "result-dropped"
    match value:
        case ast.Call(func=ast.Name(id="print"), args=[*_, shown]):
            yield ast.Return(shown), 0, dropped
        case ast.Yield(value=ast.expr() as yielded) if scope.is_own_call(yielded):
            yield ast.Expr(ast.YieldFrom(yielded)), 0, "wrong-combination"
        case _ if scope.is_generator and scope.is_own_call(value):
            yield ast.Expr(ast.YieldFrom(value)), 0, dropped
        case _ if scope.has_own_call(value):
            yield ast.Return(value), 0, dropped
            yield from ((_return_if(test, value), 0, dropped) for test in _GOOD_RESULTS)
            yield from ((new, 0, dropped) for new in _assignments(scope.variables, value))
            if isinstance(value, ast.BinOp) and isinstance(value.left, ast.Name):
                yield from ((new, 0, dropped) for new in _assignments([value.left.id], value))


def _for_returned_value(value: ast.expr, scope: Scope) -> Iterator[_Replacement]:
    """For a `return` that may come too early."""
    early = "early-return"
    if scope.in_loop and isinstance(value, ast.Constant):
        yield from [] if value.value else [(ast.Pass(), 0, early)]
    elif scope.in_loop:
        yield from ((_return_if(test, value), 0, early) for test in _GOOD_RESULTS)
        yield ast.Pass(), 2, early
        yield from ((new, 1, early) for new in _assignments(scope.variables, value))
    elif scope.is_own_call(value):
        yield from ((_return_if(test, value), 1, early) for test in _GOOD_RESULTS)


def _undoings(statement: ast.stmt) -> Iterator[ast.stmt]:
    """The statements that could take back a change to a list, a set or a grid."""
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method) as call):
            if undo := _UNDO.get(called_name(call)):
                given = call.args if undo == "discard" else []
                yield ast.Expr(changed(call, func=changed(method, attr=undo), args=given))
        case ast.AugAssign(
            target=ast.Attribute() | ast.Subscript(), op=ast.Add() | ast.Sub() as op
        ):
            yield changed(statement, op=ast.Sub() if isinstance(op, ast.Add) else ast.Add())
        case ast.Assign(targets=[ast.Subscript()], value=value):
            yield from (changed(statement, value=filled(empty, value)) for empty in ("0", "'.'"))
