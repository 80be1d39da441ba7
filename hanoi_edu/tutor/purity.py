"""What some code may change outside itself, judged without running it."""

import ast
from collections.abc import Sequence

from hanoi_edu.tutor.syntax import called_name, names_in, nodes_in

_NEW = (ast.Constant, ast.List, ast.Dict, ast.Set, ast.ListComp, ast.BinOp, ast.JoinedStr)
_MAKERS = ("list", "dict", "set", "len")
_CHANGING = {
    "pop",
    "popleft",
    "popitem",
    "setdefault",
    "append",
    "add",
    "remove",
    "write",
    "send",
    "extend",
    "insert",
    "update",
}


def changed_names(block: Sequence[ast.stmt], functions: frozenset[str]) -> set[str]:
    """The variables and attributes that may be changed in place, or from inside a function."""
    found: set[str] = set()
    for node in (part for statement in block for part in nodes_in(statement)):
        match node:
            case ast.Global(names=names):
                found.update(names)
            case ast.Attribute(ctx=ast.Store(), attr=name):
                found.add(name)
            case ast.Subscript(ctx=ast.Store(), value=held) | ast.AugAssign(target=held):
                found |= names_in(held)
            case ast.Attribute(value=held, attr=name) if name in _CHANGING:
                found |= names_in(held)
            case ast.Call(args=given) if called_name(node) in functions:
                found.update(*(names_in(a) for a in given if isinstance(a, ast.Name)))
    return found


def made_inside(function: ast.FunctionDef) -> set[str]:
    """The variables that only ever get a new value, which no other call can hold."""
    is_new = {each.arg: False for each in function.args.args}
    for node in nodes_in(function):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                is_call = isinstance(value, ast.Call) and ast.unparse(value.func) in _MAKERS
                is_call = is_call or isinstance(getattr(value, "slice", None), ast.Slice)
                is_new[name] = is_new.get(name, True) and (is_call or isinstance(value, _NEW))
    return {name for name in is_new if is_new[name]}


def may_have_effect(node: ast.AST, own: set[str], functions: frozenset[str]) -> bool:
    """True if this could change anything but the `own` variables. Printing does not count."""
    match node:
        case ast.Global() | ast.Nonlocal() | ast.Raise() | ast.Assert():
            return True
        case (
            ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store() | ast.Del())
        ):
            return ast.unparse(node.value) not in own
        case ast.AugAssign(target=ast.Name(id=name)):
            return name not in own
        case ast.Expr(value=ast.Call(func=ast.Name(id=name))):
            return name not in functions and name != "print"
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=holder, attr=name))):
            return name not in functions and ast.unparse(holder) not in own
        case ast.Attribute(value=holder, attr=name) if name in _CHANGING:
            return ast.unparse(holder) not in own
    return isinstance(node, ast.Name) and node.id in ("next", "open", "input", "os", "shutil")
