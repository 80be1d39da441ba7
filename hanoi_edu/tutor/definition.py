"""One function of the learner's, and a way to run it with an edit in force."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.values import pack
from hanoi_edu.tracing.function import codes_in
from hanoi_edu.tutor.bounding import BOUNDED, bounded, is_explosive, with_bounds
from hanoi_edu.tutor.edits import Edit
from hanoi_edu.tutor.syntax import nodes_in


@dataclass(frozen=True, eq=False)
class Definition:
    function: FunctionType
    node: ast.FunctionDef

    def place(self, line: int) -> Place:
        return place_in(self.function.__code__, line)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        return [node for node in nodes_in(self.node, ast.expr) if isinstance(node, ast.stmt)]

    @property
    def behaviour(self) -> Any:
        """Equal for two edits that give the same code."""
        code = self.function.__code__
        return (
            self,
            code.co_code,
            code.co_consts,
            code.co_names,
            repr(pack(self.function.__defaults__)),
        )

    @contextmanager
    def edited(self, edit: Edit | None) -> Iterator[None]:
        """Put the edit and the bounds in force for every caller, or raise SyntaxError."""
        fn = self.function
        before, had_bounds = (fn.__code__, fn.__defaults__), BOUNDED in fn.__globals__
        if edit and not self.can_explode:
            edit = replace(edit, value=with_bounds(edit.value, self._written))
        try:
            with edit.applied() if edit else nullcontext():
                fn.__code__ = self._compiled()
                if edit and edit.parent is self.node.args:
                    fn.__defaults__ = self._defaults()
            fn.__globals__[BOUNDED] = bounded
            yield
        finally:
            fn.__code__, fn.__defaults__ = before
            if not had_bounds:
                fn.__globals__.pop(BOUNDED, None)

    def _defaults(self) -> tuple[Any, ...]:
        try:
            return tuple(map(ast.literal_eval, self.node.args.defaults))
        except ValueError:
            raise SyntaxError from None

    @cached_property
    def _written(self) -> frozenset[ast.AST]:
        return frozenset(nodes_in(self.node))

    @cached_property
    def can_explode(self) -> bool:
        return any(map(is_explosive, self._written))

    def _compiled(self) -> CodeType:
        original = self.function.__code__
        node = with_bounds(self.node) if self.can_explode else self.node
        if original.co_freevars:
            outer: Any = ast.parse(f"def _({', '.join(original.co_freevars)}): pass").body[0]
            outer.body = [node]
            node = outer
        with warnings.catch_warnings(action="ignore"):
            module = compile(ast.Module([node], []), original.co_filename, "exec")
        code = next(code for code in codes_in(module) if code.co_name == original.co_name)
        if code.co_freevars != original.co_freevars:
            raise SyntaxError
        return code


def place_in(code: CodeType, line: int) -> Place:
    text = linecache.getline(code.co_filename, line) if code.co_filename != "<string>" else ""
    return Place(code.co_name, line, text.strip()[:200])
