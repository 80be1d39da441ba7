"""Functions that come as source text: an exercise's solution, its `given` code, an edited copy."""

import ast
import hashlib
import linecache
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

import hanoi_edu
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.methods import function_in as function_in


class DefinitionError(ValueError):
    """Running the definitions raised an error, or did not end."""


def compiled(source: str, origin: str = "given") -> CodeType:
    """Code whose lines can be quoted later. `origin` begins its file name."""
    file = f"<{origin} {hashlib.sha256(source.encode()).hexdigest()[:12]}>"
    linecache.cache[file] = (len(source), None, (source + "\n").splitlines(True), file)
    return compile(source, file, "exec")


def is_given(code: CodeType) -> bool:
    """True for code that the exercise gave, and the learner did not write."""
    return code.co_filename.startswith("<given ")


def _execute(code: CodeType, namespace: dict[str, Any]) -> None:
    if (done := run(exec, [code, namespace])).failed:
        raise DefinitionError(done.trace.explanation)


def new_namespace(given: str = "") -> dict[str, Any]:
    """The names of a notebook that has imported `he` and run the `given` code."""
    namespace: dict[str, Any] = {"__name__": "__main__", "he": hanoi_edu}
    if given:
        _execute(compiled(given), namespace)
    return namespace


def define(source: str, function: str, given: str = "") -> Callable[..., Any]:
    """Run `source` in a new namespace, and return one of its functions."""
    namespace = new_namespace(given)
    _execute(compiled(source, "exercise"), namespace)
    if (fn := function_in(namespace, function)) is None:
        raise KeyError(function)
    return fn


@contextmanager
def executed(code: str | CodeType, namespace: dict[str, Any]) -> Iterator[None]:
    """Run definitions in `namespace`, and put its names back afterwards. Text is `given` code."""
    before = dict(namespace)
    try:
        if code:
            _execute(compiled(code) if isinstance(code, str) else code, namespace)
        yield
    finally:
        for name in namespace.keys() - before.keys():
            del namespace[name]
        namespace.update(before)


def blank_lines(
    source: str, is_left_out: Callable[[ast.AST], bool] = lambda node: False
) -> list[str]:
    """The lines of `source` that still hold a `...`."""
    try:
        waiting: list[ast.AST] = [ast.parse(source)]
    except (SyntaxError, ValueError, RecursionError):
        return []
    numbers = set()
    while waiting:
        if is_left_out(node := waiting.pop()):
            continue
        if isinstance(node, ast.Constant) and node.value is Ellipsis:
            numbers.add(node.lineno)
        hints = getattr(node, "annotation", None), getattr(node, "returns", None)
        waiting += [child for child in ast.iter_child_nodes(node) if child not in hints]
    return [source.split("\n")[number - 1].rstrip() for number in sorted(numbers)]
