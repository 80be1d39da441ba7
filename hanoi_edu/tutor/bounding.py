"""Keep an edit from making huge values. No budget can stop one operator or built-in function."""

import ast
import math
import operator
from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import islice
from types import BuiltinFunctionType
from typing import Any

from hanoi_edu.tracing.values import ATOMS, fields_of
from hanoi_edu.tutor.syntax import called_name, changed

BOUNDED = "_hanoi_edu_bounded"  # the name by which edited code calls `bounded`
MOST_PARTS = 10_000  # of a value that an edit makes
_MOST_BITS = 100_000
_GROWING: dict[type, str] = {ast.Add: "add", ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
_GROWING_CALLS = (
    "replace", "join", "ljust", "rjust", "center", "zfill", "pow", "factorial",
    "permutations", "combinations", "product",
)  # fmt: skip
_SEQUENCES = (list, tuple, str)
_TAKE_ALL = ("sum", "min", "max", "any", "all", "list", "tuple", "set", "sorted")


def is_explosive(node: ast.AST) -> bool:
    """True for a step that can turn a large value into a huge one. A sum only doubles it."""
    if isinstance(node, ast.Call):
        return called_name(node) in ("range", *_GROWING_CALLS)
    return isinstance(getattr(node, "op", None), ast.Mult | ast.Pow | ast.LShift)


def bounded(name: str, left: Any, right: Any) -> Any:
    """The operator of this name, which raises OverflowError in place of a huge result.

    "items" gives `left` itself, for a built-in function that goes through all its items.
    "function" gives the function `left`, with bounds if it is built in.
    """
    if name == "function":
        is_built_in = isinstance(left, BuiltinFunctionType) or (
            isinstance(left, type) and left.__module__ == "itertools"
        )
        return partial(_bounded_call, left) if is_built_in else left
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
        if bits + (right if "lshift" in name else 0) > _MOST_BITS:
            raise OverflowError
    return getattr(operator, name)(left, right)


def _bounded_call(function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
    """The size of the result is estimated as the product of the sizes of what it is made from."""
    if function is pow:
        return bounded("pow", *args) if len(args) == 2 and not keywords else pow(*args, **keywords)
    given: list[Any] = [getattr(function, "__self__", None), *args]
    sizes = (len(each) if type(each) in _SEQUENCES else each for each in given)
    if math.prod(size for size in sizes if type(size) is int and size > 0) > 10 * MOST_PARTS:
        raise OverflowError
    result = function(*args, **keywords)
    if not isinstance(result, Iterator):
        return result
    items = list(islice(result, MOST_PARTS + 1))
    if len(items) > MOST_PARTS:
        raise OverflowError
    return iter(items)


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
            node.args = [_call("items", whole, None, node)]
        case ast.Call(function) if called_name(node) in _GROWING_CALLS:
            node.func = _call("function", function, None, node)
        case ast.AugAssign(target, op, value) if type(op) in _GROWING:
            call = _call("i" + _GROWING[type(op)], changed(target, ctx=ast.Load()), value, node)
            return ast.copy_location(ast.Assign([target], call), node)
    return node


def _call(name: str, left: ast.expr, right: ast.expr | None, at: ast.AST) -> ast.expr:
    function = ast.copy_location(ast.Name(BOUNDED, ast.Load()), at)
    right = right or ast.copy_location(ast.Constant(None), at)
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
