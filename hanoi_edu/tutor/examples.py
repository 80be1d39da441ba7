"""Read the inputs and the expected results that a caller gives, or that doctests hold."""

import ast
import doctest
import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from hanoi_edu.checking.inputs import Arguments, as_arguments, size_of
from hanoi_edu.checking.moves.check import check_moves
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.exposure import Risk, exposure_of
from hanoi_edu.checking.running.guard import watching
from hanoi_edu.checking.running.values import pack
from hanoi_edu.language import _
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.values import ATOMS
from hanoi_edu.tracing.variables import is_data

_MOST_INPUTS = 200
UNKNOWN = object()  # the result of a doctest whose text is no value


class Example(NamedTuple):
    args: Arguments
    result: Any
    text: str | None = None  # what is expected of a function that prints and returns nothing


def _items(given: Any) -> list[Any]:
    """The items of a list, or none if it is no list or too long."""
    is_list = isinstance(given, Iterable) and not isinstance(given, str | dict)
    items = list(islice(given, _MOST_INPUTS + 1)) if is_list else []
    return items if len(items) <= _MOST_INPUTS else []


def listed_inputs(inputs: Any) -> list[Arguments]:
    """Each input as a tuple of arguments, the smallest first."""
    if not (items := _items(inputs)):
        message = _(
            "inputs must be a list of 1 to {most} things to try, such as inputs=[0, 1, 2, 5]. For "
            "two arguments, write inputs=[(2, 0), (2, 3)]. It was {value}."
        )
        raise ValueError(message.format(most=_MOST_INPUTS, value=describe(inputs)))
    return sorted(map(as_arguments, items), key=lambda args: size_of(pack(args)))


def listed_examples(examples: Any) -> list[Example]:
    """The examples, the smallest first. A result of several lines may stand for printed text."""
    items = _items(examples)
    if not items or not all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        message = _(
            "examples must be a list of 1 to {most} pairs of an input and its expected result, "
            "such as examples=[([1, 2, 3], 6)]. For two arguments, write examples=[((2, 3), 8)]. "
            "It was {value}."
        )
        raise ValueError(message.format(most=_MOST_INPUTS, value=describe(examples)))
    found = [
        Example(as_arguments(given), result, result if isinstance(result, str) else None)
        for given, result in items
    ]
    if not any("\n" in (example.text or "") for example in found):
        found = [example._replace(text=None) for example in found]
    return _smallest_first(found)


def _smallest_first(examples: list[Example]) -> list[Example]:
    return sorted(examples, key=lambda example: size_of(pack(example.args)))


def doctests_of(fn: Callable[..., Any]) -> tuple[list[Example], int]:
    """The doctests that are plain calls of `fn`, and the number of those that are not.

    There are none for a function whose doctests show the moves of the puzzle.
    """
    try:
        tests = doctest.DocTestParser().get_examples(inspect.getdoc(fn) or "")
    except ValueError:
        return [], 0
    names = dict(getattr(inspect.unwrap(fn), "__globals__", {}))
    data = {name for name, value in names.items() if is_data(value) and type(value) not in ATOMS}
    name, found = getattr(fn, "__name__", ""), []
    for test in tests[:_MOST_INPUTS]:
        with suppress(SyntaxError, ValueError):
            if test.want:
                found += [] if test.options or test.exc_msg else [_example(test, fn, names)]
                continue
        if not test.want and (name + "(" in test.source or not _prepares(test.source, names, data)):
            break  # the later ones may depend on what this one did
    left_out = sum(bool(test.want) for test in tests) - len(found)
    return ([], 0) if _shows_moves(found) else (_smallest_first(found), left_out)


def _prepares(source: str, names: dict[str, Any], data: set[str]) -> bool:
    """Run a line that sets up a later doctest. False if it fails, or reads the learner's `data`."""
    with suppress(SyntaxError, ValueError):
        read = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name))
        if not any(node.id in data and isinstance(node.ctx, ast.Load) for node in read):
            _evaluated(source, names, "exec")
            data -= {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
            return True
    return False


def _evaluated(source: str, names: dict[str, Any], mode: str = "eval") -> Any:
    """The value of code from a docstring. Raises ValueError if it fails, or could act outside."""
    tree = ast.parse(source.strip(), mode=mode)
    used = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    probe = f"lambda: [{', '.join(used)}]"  # exposure_of follows the names that a function uses
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    if imports or exposure_of(eval(probe, names)).risk > Risk.GUARDED:
        raise ValueError(source)
    acts: list[str] = []
    with watching(acts, refuse=True):
        done = run(eval, [compile(tree, "<doctest>", mode), names])  # type: ignore[call-overload]
    if done.failed or acts:
        raise ValueError(source)
    return done.result


def _example(test: doctest.Example, fn: Callable[..., Any], names: dict[str, Any]) -> Example:
    """Raises ValueError unless the doctest is a call of `fn`, or a list made from one."""
    call = ast.parse(test.source, mode="eval").body
    match call:
        case ast.Call(func=ast.Name(id="list"), args=[inner]) if inspect.isgeneratorfunction(fn):
            call = inner
    if not (isinstance(call, ast.Call) and ast.unparse(call.func) == fn.__name__):
        raise ValueError(test.source)
    call.func = ast.parse("lambda *args, **named: (args, named)", mode="eval").body
    args, named = _evaluated(ast.unparse(call), names)
    try:
        bound = inspect.signature(fn).bind(*args, **named)
    except TypeError:
        raise ValueError(test.source) from None
    if bound.kwargs:
        raise ValueError(test.source)
    result = UNKNOWN
    with suppress(SyntaxError, ValueError):
        if fn.__name__ + "(" not in test.want:
            result = _evaluated(test.want, names)
    return Example(bound.args, result, test.want.replace(doctest.BLANKLINE_MARKER, ""))


def _shows_moves(examples: list[Example]) -> bool:
    """True if the largest example is a shortest solution, for as many disks as it is given."""
    last = max(examples, key=lambda example: len(example.text or ""), default=None)
    if last is None:
        return False
    disks = [n for n in last.args if type(n) is int and 0 < n < 10 and (n > 1 or last.args[2:])]
    return any(check_moves(last.text or "", n).verdict == "optimal" for n in disks)
