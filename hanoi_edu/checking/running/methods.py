"""The function that an exercise names, which may be a method such as "Link.count"."""

import ast
import inspect
from collections.abc import Iterator, Mapping
from typing import Any


class Method:
    """A method as a function of its object. A subclass's own version is used for its objects."""

    def __init__(self, owner: type, name: str) -> None:
        self.owner, self.__name__, self.__wrapped__ = owner, name, getattr(owner, name)

    def __call__(self, instance: Any, /, *args: Any) -> Any:
        return getattr(instance, self.__name__)(*args)


def method_of(owner: Any, name: str) -> Method | None:
    """None unless `owner` is a class that has or inherits such a method, written in Python."""
    member = getattr(owner, name, None) if isinstance(owner, type) else None
    return Method(owner, name) if inspect.isfunction(inspect.unwrap(member)) else None  # type: ignore[arg-type]


def function_in(namespace: Mapping[str, Any], name: str) -> Any:
    """What can be called by this name, or None."""
    owner, _dot, member = name.rpartition(".")
    if owner:
        return method_of(namespace.get(owner), member)
    return found if callable(found := namespace.get(name)) else None


def members_defined(statement: ast.stmt) -> Iterator[str]:
    """Such as "Link.count", for a `def` in `class Link`, `Link.count = ...` or `setattr`."""
    match statement:
        case ast.ClassDef(name=owner, body=body):
            for each in body:
                if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef):
                    yield f"{owner}.{each.name}"
                for target in each.targets if isinstance(each, ast.Assign) else ():
                    yield f"{owner}.{ast.unparse(target)}"
        case ast.Assign(targets=targets):
            for node in (part for target in targets for part in ast.walk(target)):
                match node:
                    case ast.Attribute(ast.Name(owner), name, ast.Store()):
                        yield f"{owner}.{name}"
        case ast.Expr(ast.Call(ast.Name("setattr"), [ast.Name(owner), ast.Constant(name), _])):
            yield f"{owner}.{name}"


def classes_defined(source: str) -> list[str]:
    return [node.name for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
