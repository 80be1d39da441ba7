"""Read from a function's source how it reaches into its data. None of its code is run."""

import ast
import inspect
import linecache
import operator
import tokenize
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import CodeType
from typing import Any

from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.values import fields_of

SEQUENCES = (str, list, tuple)
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.RShift: operator.rshift,
}


def nodes_of(code: CodeType) -> list[Any]:
    """The expressions and statements of a function in the order written, without inner defs."""
    try:
        lines = inspect.getblock(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :])
        is_indented = lines[0][0].isspace()
        tree = ast.parse("if 1:\n" * is_indented + "".join(lines))
        ast.increment_lineno(tree, code.co_firstlineno - 1 - is_indented)
    except (SyntaxError, tokenize.TokenError, IndexError):
        return []
    function = next((n for n in ast.walk(tree) if type(n) in (ast.FunctionDef, ast.Lambda)), tree)
    nodes = list(ast.iter_child_nodes(function))
    for node in nodes:
        if not isinstance(node, ast.FunctionDef):
            nodes += ast.iter_child_nodes(node)
    placed = [node for node in nodes if isinstance(node, ast.expr | ast.stmt)]
    return sorted(placed, key=lambda node: (node.lineno, node.col_offset))


def names_in(*expressions: ast.AST) -> set[str]:
    return {n.id for each in expressions for n in ast.walk(each) if isinstance(n, ast.Name)}


def expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def is_variable(node: ast.AST) -> bool:
    """True of `grid` and of `self.grid`."""
    return is_variable(node.value) if isinstance(node, ast.Attribute) else type(node) is ast.Name


def assignments(nodes: Iterable[ast.AST]) -> list[tuple[str, ast.expr]]:
    """Each name that is assigned, and its expression. `first, *rest = xs` gives rest as xs[1:]."""
    pairs = [(node.targets[0], node.value) for node in nodes if isinstance(node, ast.Assign)]
    for target, value in pairs:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs += zip(target.elts, value.elts, strict=False)
        elif isinstance(target, ast.Tuple):
            for place, part in enumerate(target.elts):
                if isinstance(part, ast.Starred):
                    cut = f"[{place}:{place + 1 - len(target.elts) or ''}]"
                    pairs.append((part.value, expression(f"({ast.unparse(value)}){cut}")))
    return [(target.id, value) for target, value in pairs if isinstance(target, ast.Name)]


def calls_to(function: Function, nodes: Iterable[ast.AST]) -> Iterator[dict[str, ast.expr]]:
    """The arguments of each call of this function, by parameter."""
    for node in nodes:
        if isinstance(node, ast.Call):
            *owner, name = ast.unparse(node.func).split(".")
            if name == function.code.co_name:
                given = dict(zip(function.parameters[bool(owner) :], node.args, strict=False))
                yield given | {each.arg: each.value for each in node.keywords if each.arg}


def value_of(node: ast.AST | None, scope: Mapping[str, Any]) -> Any:
    """The value of an expression of variables, indices and whole numbers. None if not known."""
    try:
        return _evaluate(node, scope)
    except (LookupError, TypeError, ValueError, ArithmeticError):
        return None


def _evaluate(node: ast.AST | None, scope: Mapping[str, Any]) -> Any:
    def plain(part: ast.AST, *kinds: type) -> Any:
        if type(value := _evaluate(part, scope)) not in kinds:
            raise TypeError
        return value

    match node:
        case ast.Name(name):
            return scope[name]
        case ast.Constant(constant):
            return constant
        case ast.Attribute(owner, name):
            return (fields_of(_evaluate(owner, scope)) or {})[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -plain(operand, int)
        case ast.BinOp(left, sign, right):
            kinds = (int, *SEQUENCES) if isinstance(sign, ast.Add) else (int,)
            return _ARITHMETIC[type(sign)](plain(left, *kinds), plain(right, *kinds))
        case ast.Call(ast.Name("len"), [argument]):
            return len(plain(argument, *SEQUENCES))
        case ast.Slice(lower, upper, step):
            return slice(*(part and plain(part, int) for part in (lower, upper, step)))
        case ast.Subscript(owner, index):
            return plain(owner, *SEQUENCES)[plain(index, int, slice)]
    raise TypeError
