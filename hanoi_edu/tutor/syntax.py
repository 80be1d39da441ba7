"""Read and build the syntax trees that edits are made of."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

_POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_OPERATORS = (ast.expr_context, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)


def called_name(call: ast.Call) -> str:
    return getattr(call.func, "id", getattr(call.func, "attr", ""))


def _is_node(part: Any) -> bool:
    return isinstance(part, ast.AST) and not isinstance(part, _OPERATORS)


def nodes_in(root: ast.AST, skipped: type | tuple[type, ...] = ()) -> list[Any]:
    """As `ast.walk`, several times as fast, without operators and the `skipped` kinds of node."""
    nodes: list[Any] = [root]
    left_out = (_OPERATORS, skipped)
    for node in nodes:  # the list grows
        for field in node._fields:
            held = getattr(node, field, None)
            for part in held if type(held) is list else (held,):
                if isinstance(part, ast.AST) and not isinstance(part, left_out):
                    nodes.append(part)
    return nodes


def own_nodes(function: ast.AST) -> list[Any]:
    """The function and its nodes, without those of the functions inside it."""
    return nodes_in(function, ast.FunctionDef)


def functions_in(function: ast.FunctionDef) -> list[ast.FunctionDef]:
    """The function, and those inside it."""
    return [node for node in nodes_in(function, ast.expr) if isinstance(node, ast.FunctionDef)]


def blocks_in(function: ast.AST) -> Iterator[tuple[ast.AST, str, list[ast.stmt]]]:
    """Each block of statements, with the node and the field that hold it."""
    for parent in nodes_in(function, (ast.FunctionDef, ast.expr)):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(parent, field, None), list) and block:
                yield parent, field, block


def names_in(node: ast.AST) -> set[str]:
    """The variables and attributes that some code names."""
    return {getattr(part, "id", getattr(part, "attr", "")) for part in nodes_in(node)}


def changed(node: Any, **fields: Any) -> Any:
    """A shallow copy of a node, with these fields replaced."""
    twin = ast.AST.__new__(type(node))
    vars(twin).update(vars(node), **fields)
    return twin


def copied_tree(node: Any) -> Any:
    """A deep copy of a node or a block."""
    if type(node) is list:
        return [*map(copied_tree, node)]
    if not _is_node(node):
        return node
    return changed(node, **{name: copied_tree(part) for name, part in ast.iter_fields(node)})


@lru_cache(maxsize=4096)
def _parsed(code: str) -> list[ast.stmt]:
    return ast.parse(code).body


def _built(part: Any, position: dict[str, int], inner: ast.expr | None) -> Any:
    if type(part) is list:
        return [_built(each, position, inner) for each in part]
    if not _is_node(part):
        return part
    if inner and getattr(part, "id", "") == "_":
        return changed(inner)
    fields = {name: _built(getattr(part, name), position, inner) for name in part._fields}
    return changed(part, **fields, **position)


def statements(code: str, at: Any, inner: ast.expr | None = None) -> list[ast.stmt]:
    """The statements of `code` at the position of `at`, with `inner` in place of `_`."""
    return _built(_parsed(code), {name: getattr(at, name) for name in _POSITION}, inner)


def filled(template: str, inner: ast.expr) -> ast.expr:
    """The expression `template` at the position of `inner`, with `inner` in place of `_`."""
    statement: Any = statements(template, inner, inner)[0]
    return statement.value
