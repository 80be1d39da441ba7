"""Keep an edit from making huge values. No budget can stop one operator or built-in function."""

import ast
import operator
from collections.abc import Container
from typing import Any

from hanoi_edu.tracing.values import ATOMS, fields_of
from hanoi_edu.tutor.syntax import changed

BOUNDED = "_hanoi_edu_bounded"  # the name by which edited code calls `bounded`
MOST_PARTS = 10_000  # of a value that an edit makes
_MOST_BITS = 100_000
_GROWING: dict[type, str] = {ast.Add: "add", ast.Mult: "mul", ast.Pow: "pow"}
_SEQUENCES = (list, tuple, str)
_TAKE_ALL = ("sum", "min", "max", "any", "all", "list", "tuple", "set", "sorted")


def bounded(name: str, left: Any, right: Any) -> Any:
    """The operator of this name, which raises OverflowError in place of a huge result.

    "items" gives `left` itself, for a built-in function that goes through all its items.
    """
    if name == "items":
        if type(left) is range and left[MOST_PARTS:]:
            raise OverflowError
        return left
    one, other = (right, left) if type(right) in _SEQUENCES else (left, right)
    if type(one) in _SEQUENCES:
        size = len(one) + len(other) if type(other) in _SEQUENCES else 0
        if (len(one) * other if type(other) is int and "mul" in name else size) > MOST_PARTS:
            raise OverflowError
    elif type(left) is type(right) is int:
        bits = (left.bit_length() - 1) * right if "pow" in name else left.bit_length()
        if bits > _MOST_BITS:
            raise OverflowError
    return getattr(operator, name)(left, right)


def with_bounds(code: Any, kept: Container[ast.AST] = ()) -> Any:
    """A copy of a node or a block that calls `bounded`, but for the `kept` nodes in it."""
    if isinstance(code, list):
        return [with_bounds(part, kept) for part in code]
    if not isinstance(code, ast.AST) or code in kept or not code._fields:
        return code
    if isinstance(code, ast.Name | ast.Constant | ast.pattern):
        return code
    node = changed(code, **{name: with_bounds(part, kept) for name, part in ast.iter_fields(code)})
    match node:
        case ast.BinOp(op=ast.Add(), right=ast.Constant()):
            pass
        case ast.BinOp(left, op, right) if type(op) in _GROWING:
            return _call(_GROWING[type(op)], left, right, node)
        case ast.Call(ast.Name(name), [whole]) if name in _TAKE_ALL:
            node.args = [_call("items", whole, ast.copy_location(ast.Constant(None), node), node)]
        case ast.AugAssign(target, op, value) if type(op) in _GROWING:
            call = _call("i" + _GROWING[type(op)], changed(target, ctx=ast.Load()), value, node)
            return ast.copy_location(ast.Assign([target], call), node)
    return node


def _call(name: str, left: ast.expr, right: ast.expr, at: ast.AST) -> ast.expr:
    function = ast.copy_location(ast.Name(BOUNDED, ast.Load()), at)
    given = [ast.copy_location(ast.Constant(name), at), left, right]
    return ast.copy_location(ast.Call(function, given, []), at)


def count_parts(value: Any, most: int) -> int:
    """How many parts it has when it is written out. The count ends once it is above `most`."""
    count, enclosing = 0, set[int]()
    waiting: list[tuple[Any, bool]] = [(value, False)]
    while waiting and count <= most:
        whole, is_done = waiting.pop()
        if is_done:
            enclosing.remove(id(whole))
        elif id(whole) not in enclosing:  # a cycle is written once
            is_flat = type(whole) in (list, tuple, set)
            parts = whole if is_flat else (whole if type(whole) is dict else fields_of(whole) or {})
            count += len(parts)
            enclosing.add(id(whole))
            waiting.append((whole, True))
            inner = parts if is_flat else parts.values()
            waiting += [(part, False) for part in inner if type(part) not in ATOMS]
    return count
