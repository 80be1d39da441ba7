"""Statements whose work is lost: a value that nothing reads, or an expression that does nothing."""

import ast
from typing import Any, NamedTuple

from hanoi_edu.tutor.syntax import functions_in, names_in, nodes_in

_NEW_BY_METHOD = ("lower", "upper", "strip", "replace", "lstrip", "split", "union", "copy")
_NEW_BY_FUNCTION = ("sorted", "reversed", "str", "int", "abs", "list")
_HARD_TO_FOLLOW = (ast.Try, ast.With, ast.Match)
_EVERYWHERE = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)  # which may read a variable later


class IdleStatement(NamedTuple):
    line: int
    name: str  # the variable that it sets, or "" if it stores nothing
    is_parameter: bool = False  # what is lost is the value that the call was given


def idle_statements(function: ast.FunctionDef) -> set[IdleStatement]:
    """Those of the function, and of the functions inside it."""
    found: set[IdleStatement] = set()
    for inner in functions_in(function):
        nodes = nodes_in(inner)[1:]
        if not any(isinstance(node, _HARD_TO_FOLLOW) for node in nodes):
            shared = {n for node in nodes if isinstance(node, _EVERYWHERE) for n in _read(node)}
            shared |= {name for node in nodes for name in getattr(node, "names", ())}
            needed = _needed(inner.body, shared, shared, found)
            unread = {each.arg for each in inner.args.args} - needed
            for statement in inner.body:
                match statement:
                    case ast.Assign(targets=[ast.Name(id=name)]) if name in unread:
                        found.add(IdleStatement(statement.lineno, name, is_parameter=True))
                        unread.remove(name)
    return found


def _read(node: ast.AST) -> set[str]:
    names = (each for each in nodes_in(node) if isinstance(each, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, ast.Load)}


def _needed(
    block: list[Any], later: set[str], always: set[str], idle: set[IdleStatement]
) -> set[str]:
    """The variables whose values this block, or the code `later`, may read. It fills in `idle`."""
    needed = later
    for statement in reversed(block):
        match statement:
            case ast.If(test, body, orelse):
                ways = [_needed(way, needed, always, idle) for way in (body, orelse)]
                needed = _read(test) | ways[0] | ways[1]
            case ast.For(iter=head) | ast.While(test=head):
                own = names_in(statement.target) if isinstance(statement, ast.For) else set()
                around = needed | _read(head) | _needed(statement.orelse, needed, always, idle)
                around |= _needed(statement.body, around, always, set()) - own
                has_jump = any(isinstance(n, ast.Break | ast.Continue) for n in nodes_in(statement))
                _needed(statement.body, around, always | around if has_jump else always, idle)
                needed = around
            case ast.Return():
                needed = _read(statement) | always
            case ast.Assign(targets=[ast.Name() | ast.Tuple() as target], value=value):
                parts = getattr(target, "elts", [target])
                names = {each.id for each in parts if isinstance(each, ast.Name)}
                lost = names - needed - always if _read(value) else ()
                idle.update(IdleStatement(statement.lineno, n) for n in lost if n[0] != "_")
                needed = needed - names | _read(statement)
            case ast.Expr(value=value) if _has_no_effect(value):
                idle.add(IdleStatement(statement.lineno, ""))
            case ast.AugAssign(target=ast.Name(id=name)):  # it may change a list in place
                needed = needed | _read(statement) | {name}
            case _:
                needed = needed | _read(statement)
    return needed


def _has_no_effect(value: ast.expr) -> bool:
    match value:
        case ast.Call(func=ast.Attribute(attr=name)):
            return name in _NEW_BY_METHOD
        case ast.Call(func=ast.Name(id=name), args=[ast.Name()]):
            return name in _NEW_BY_FUNCTION
    has_call = any(isinstance(node, ast.Call) for node in nodes_in(value))
    return isinstance(value, ast.BinOp | ast.Compare | ast.Subscript | ast.Name) and not has_call
