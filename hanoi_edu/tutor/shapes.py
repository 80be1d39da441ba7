"""Name the change that an edit makes. Some slips are made far more often than others."""

import ast
import math
from typing import Any

from hanoi_edu.tutor.syntax import called_name, nodes_in

_STRICTNESS = ({ast.Lt, ast.LtE}, {ast.Gt, ast.GtE})


def shape_of(old: ast.AST | None, new: ast.AST | None, parent: ast.AST) -> str:
    """`old` and `new` are an edit's `change`."""
    if isinstance(old, ast.expr) and isinstance(new, ast.expr):
        return _of_expression(old, new, parent)
    if isinstance(new, ast.Pass):
        return "deleted step"
    if new is None:
        return "moved steps"
    return "added step" if old is None else "other step"


def _of_expression(old: ast.expr, new: ast.expr, parent: ast.AST) -> str:
    if _is_fixed(new):
        if any(getattr(part, "value", None) == math.inf for part in nodes_in(new)):
            return "infinity"
        if isinstance(parent, ast.Return):
            is_truth = isinstance(getattr(new, "value", None), bool)
            return "truth result" if is_truth else "fixed result"
        if _is_fixed(old):
            return "limit" if isinstance(parent, ast.Compare) else "other number"
        return "fixed value"
    if type(old) is type(new) and (shape := _of_like_nodes(old, new)):
        return shape
    if any(_is_copy(part, new) for part in ast.iter_child_nodes(old)):
        return "less"
    if not any(_is_copy(part, old) for part in nodes_in(new)[1:]):
        return "other expression"
    match new:
        case ast.BinOp(op=ast.Add() | ast.Sub(), right=ast.Constant(value=1)):
            return "off by one"
        case ast.BoolOp():
            return "further condition"
        case ast.BinOp() | ast.Call(func=ast.Name(id="max" | "min")):
            return "further term"
    return "conversion"


def _of_like_nodes(old: Any, new: Any) -> str:
    match old:
        case ast.Compare(ops=[before]) if new.left is old.left and new.ops[0] is not before:
            if {type(before), type(new.ops[0])} in _STRICTNESS:
                return "strictness"
            is_widened = isinstance(before, ast.Eq) and isinstance(new.ops[0], ast.LtE | ast.GtE)
            return "wider test" if is_widened else "other comparison"
        case ast.BinOp() if new.left is old.left and new.right is old.right:
            return "whole division" if isinstance(old.op, ast.Div) else "operator"
        case ast.BinOp() if new.left is old.right:
            return "order"
        case ast.BoolOp() if new.values is old.values:
            return "and for or"
        case ast.Name():
            return "variable"
        case ast.Attribute() if new.value is old.value:
            return "other name"
        case ast.Call() if new.args is old.args and called_name(new) != called_name(old):
            return "other name"
        case ast.Call() if new.func is old.func:
            return "order" if len(new.args) == len(old.args) else "further argument"
    return ""


def _is_fixed(node: ast.expr) -> bool:
    return not any(isinstance(part, ast.Name) for part in nodes_in(node))


def _is_copy(one: ast.AST, other: ast.AST) -> bool:
    return type(one) is type(other) and all(
        getattr(one, f) == getattr(other, f) for f in one._fields
    )
