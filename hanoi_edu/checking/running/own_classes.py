"""The `given` code of an exercise in which the learner adds to classes, or writes them again.

The learner's classes stay in force, and the inputs are made with them.
"""

import ast
import inspect
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any

from hanoi_edu.checking.running.source import compiled, executed, new_namespace
from hanoi_edu.tracing.function import codes_in
from hanoi_edu.tracing.values import fields_of


@contextmanager
def given_around(classes: Collection[str], given: str, namespace: dict[str, Any]) -> Iterator[None]:
    """Put `given` in force, but for these classes. Their unchanged methods count as given code."""
    kept = {name for name in classes if isinstance(namespace.get(name), type)}
    rest = [node for node in ast.parse(given).body if not _is_in_place(node, kept, namespace)]
    code = compile(ast.Module(rest, []), compiled(given).co_filename, "exec")
    originals = new_namespace(given)
    unchanged = {
        own: (own.__code__, original.__code__)
        for name in kept & originals.keys()
        for member, original in _methods(originals[name]).items()
        if (own := _methods(namespace[name]).get(member)) and _shape(own) == _shape(original)
    }
    try:
        for own, (_before, as_given) in unchanged.items():
            own.__code__ = as_given
        with executed(code, namespace):
            yield
    finally:
        for own, (before, _as_given) in unchanged.items():
            own.__code__ = before


def _is_in_place(statement: ast.stmt, kept: set[str], namespace: dict[str, Any]) -> bool:
    """True for a kept class, and for `END = Empty()`, whose object a class may already hold.

    An object of an earlier version of its class has to be made again.
    """
    if isinstance(statement, ast.ClassDef | ast.FunctionDef):
        return statement.name in kept
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    assigned = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    is_constant = isinstance(getattr(statement, "value", None), ast.Constant) and bool(assigned)
    if is_constant or not (names and kept and assigned <= namespace.keys()):
        return False
    objects = _objects_in([namespace[name] for name in assigned], kept)
    return all(type(each) is namespace[type(each).__name__] for each in objects)


def _methods(owner: type) -> dict[str, FunctionType]:
    members = {name: plain_function(member) for name, member in vars(owner).items()}
    return {name: member for name, member in members.items() if inspect.isfunction(member)}


def plain_function(member: Any) -> Any:
    """The function behind a property, a static method or a class method."""
    if isinstance(member, property):
        return member.fget
    return member.__func__ if isinstance(member, staticmethod | classmethod) else member


def _shape(fn: FunctionType) -> list[Any]:
    """Equal for the same code, wherever it stands."""
    return [
        (code.co_code, code.co_names, code.co_varnames, code.co_freevars)
        + tuple(constant for constant in code.co_consts if not isinstance(constant, CodeType))
        for code in codes_in(fn.__code__)
    ]


def recast(value: Any, classes: Collection[str], namespace: dict[str, Any]) -> None:
    """Give each object within `value` the class of the same name in `namespace`."""
    for each in _objects_in(value, classes):
        object.__setattr__(each, "__class__", namespace[type(each).__name__])


def _objects_in(value: Any, classes: Collection[str]) -> Iterator[Any]:
    waiting, seen = [value], set[int]()
    while waiting:
        if id(part := waiting.pop()) in seen or isinstance(part, type):
            continue
        seen.add(id(part))
        if isinstance(part, list | tuple | set | dict):
            waiting += part.values() if isinstance(part, dict) else part
        if type(part).__name__ in classes:
            waiting += (fields_of(part) or {}).values()
            yield part
