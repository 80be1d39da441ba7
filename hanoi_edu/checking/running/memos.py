"""Empty the memos that earlier calls have filled, so that a check sees the function's own work.

A memo may begin with answers that its author wrote down, such as `{0: 0, 1: 1}`, and those stay.
The source shows how many they are. Where it does not, the function is tried with more and more.
"""

import ast
import dis
import linecache
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from hanoi_edu.checking.running.call import BUDGET, run
from hanoi_edu.checking.running.observations import Request, prepared, source_names
from hanoi_edu.checking.running.reach import Reach, Variable
from hanoi_edu.checking.running.restraint import NotRepeatable, restrained
from hanoi_edu.checking.running.values import fresh, pack

_ADDING = {"append", "add", "setdefault", "update", "extend", "__setitem__"}
_SIZES_TRIED = (0, 1, 2, 4, 8, 16)
_BLANKS = (None, 0, -1)  # that a list made in advance holds where it has no answer
_TRIAL = replace(BUDGET, calls=20_000)


def empty_memos(fn: Callable[..., Any], reach: Reach, request: Request) -> list[str] | None:
    """The names of the memos that were emptied. None if trying the function was not safe.

    `reach.restore` fills them again.
    """
    if not reach.names & _ADDING and not any(
        step.opname == "STORE_SUBSCR" for code in reach.codes for step in dis.get_instructions(code)
    ):
        return []
    search = _MemoSearch(fn, reach, request)
    filled = [v for v in reach.variables if isinstance(v.get(), dict | list | set) and v.get()]
    with restrained(fn) as restraint, restraint.repeating():
        restraint.consider(fn)
        try:
            for variable in filled:
                search.empty(variable)
            for variable in filled if search.emptied else ():  # one memo can stand before another
                search.empty(variable)
        except NotRepeatable:
            return None
        finally:
            search.reset()
    return [variable.name for variable in search.emptied]


@contextmanager
def prepared_without_memos(fn: Callable[..., Any], request: Request) -> Iterator[Reach]:
    """Like `prepared`, with the memos as a check begins with them."""
    with prepared(fn, request.given, request.classes) as reach:
        yield Reach(fn, reach.classes) if empty_memos(fn, reach, request) else reach


class _MemoSearch:
    def __init__(self, fn: Callable[..., Any], reach: Reach, request: Request) -> None:
        self.fn, self.reach, self.request = fn, reach, request
        self.names = source_names(reach, request.given)
        self.emptied: dict[Variable, Any] = {}  # the contents that each memo begins with

    def reset(self) -> None:
        self.reach.restore()
        for variable, contents in self.emptied.items():
            _fill(variable.get(), contents)

    def empty(self, variable: Variable) -> None:
        self.reach.restore()
        memo = variable.get()
        if variable in self.emptied:
            return
        size = _first_size(variable.name, self.reach, self.request.function.rpartition(".")[2])
        if size is None:
            contents = self._first_contents(memo)
        else:
            contents = _beginning(memo, size) if size < len(memo) else None
        if contents is not None:
            self.emptied[variable] = contents

    def _first_contents(self, memo: Any) -> Any:
        """The least contents from which the function fills the memo and gets the same results.

        If its results are never the same, the memo holds those of other code.
        """
        candidates = list(_earlier_contents(memo))
        results, grows = self._results(memo)
        other = None
        for contents in candidates:
            own, is_filled = self._results(memo, contents, results)
            if own == results:
                return contents if is_filled else None
            if other is None and is_filled and not grows and own[-1] is not None:
                other = contents
        return other

    def _results(
        self, memo: Any, contents: Any = None, expected: list[Any] | None = None
    ) -> tuple[list[Any], bool]:
        """The work on each input, up to the first unexpected, and whether the memo changed."""
        self.reset()
        if contents is not None:
            _fill(memo, contents)
        before = pack(memo)
        results: list[Any] = []
        for args in self.request.inputs:
            done = run(self.fn, fresh(args, self.names), budget=_TRIAL)
            results.append(None if done.failed else pack([done.result, done.arguments]))
            if done.failed or (expected and results != expected[: len(results)]):
                break
        return results, pack(memo) != before


def _beginning(memo: Any, size: int) -> Any:
    return dict(islice(memo.items(), size)) if isinstance(memo, dict) else list(memo)[:size]


def _earlier_contents(memo: Any) -> Iterator[Any]:
    for size in (0,) if isinstance(memo, set) else _SIZES_TRIED:
        if size < len(memo):
            yield _beginning(memo, size)
            for blank in _BLANKS if isinstance(memo, list) else ():
                yield memo[:size] + _blanked(memo[size:], blank)


def _blanked(table: Any, blank: Any) -> Any:
    return [_blanked(row, blank) for row in table] if type(table) is list else blank


def _fill(memo: Any, contents: Any) -> None:
    memo.clear()
    if isinstance(memo, list):
        memo.extend(row.copy() if type(row) is list else row for row in contents)
    else:
        memo.update(contents)


def _first_size(name: str, reach: Reach, function: str) -> int | None:
    """How many items the source gives a variable. None unless only the function adds to them."""
    own = {code.co_name for code in reach.codes}
    cells = _cells_with(name, reach)
    made = {source: list(_values_in(ast.walk(tree), name)) for source, tree in cells.items()}
    making = next((source for source in [*reach.sources, *cells] if made.get(source)), None)
    for source, tree in cells.items() if making else ():
        outside = list(_nodes_outside(tree, own))
        mentions = [getattr(node, "id", None) or getattr(node, "attr", None) for node in outside]
        is_used = mentions.count(name) > len(list(_values_in(outside, name)))
        if is_used or set(mentions) & own - {function}:
            break
        if source == making:
            return _size_of_literal(made[source][0]) if len(made[source]) == 1 else None
    return None


def _cells_with(name: str, reach: Reach) -> dict[str, ast.AST]:
    """The cells of the function's notebook that hold this name, the newest first."""
    sources = [
        "".join(entry[2])
        for file, entry in reversed(linecache.cache.items())
        if len(entry) == 4 and entry[1] is None and not file.startswith(("<exercise ", "<given "))
    ]
    cells: dict[str, ast.AST] = {}
    for source in [*sources, *reach.sources] if all(reach.sources) else ():
        with suppress(SyntaxError, ValueError):
            if name in source:
                cells[source] = ast.parse(source)
    return cells


def _nodes_outside(node: ast.AST, own: set[str]) -> Iterator[ast.AST]:
    """All but those in the function's own definitions."""
    if not (isinstance(node, ast.FunctionDef) and node.name in own):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _nodes_outside(child, own)


def _values_in(nodes: Iterable[ast.AST], name: str) -> Iterator[ast.expr | None]:
    """What assignments and defaults of parameters give to the name."""
    for node in nodes:
        if isinstance(node, ast.arguments):
            defaults = zip(node.args[::-1], node.defaults[::-1], strict=False)
            yield from (value for parameter, value in defaults if parameter.arg == name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if name in (getattr(target, "id", None), getattr(target, "attr", None)):
                    yield node.value


def _size_of_literal(value: ast.expr | None) -> int | None:
    """A set has no order, and a list with items may have been changed in place."""
    match value:
        case ast.Dict(keys=keys) if None not in keys:
            return len(keys)
        case ast.List(elts=[]) | ast.Call(func=ast.Name("dict" | "set"), args=[], keywords=[]):
            return 0
    return None
