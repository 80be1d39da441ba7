"""Small edits of a function's syntax tree, each of which undoes a slip that beginners make."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from hanoi_edu.tutor.expression_edits import Scope, expression_edits
from hanoi_edu.tutor.statement_edits import statement_edits
from hanoi_edu.tutor.syntax import changed, copied_tree, nodes_in


@dataclass(frozen=True)
class Edit:
    """Gives `field` of `parent` a new value."""

    line: int
    parent: ast.AST
    field: str
    value: Any
    rarity: int  # 0 for the most usual slips
    fault: str | None = None  # the kind of fault, if the edit alone tells it
    adds_case: bool = False  # it puts a new base case before its line, and changes no line

    @property
    def change(self) -> tuple[Any, Any]:
        """The node that it replaces, and the new one. Each is None unless there is exactly one."""
        old, new = getattr(self.parent, self.field), self.value
        if isinstance(new, list):
            old, new = [n for n in old if n not in new], [n for n in new if n not in old]
            old, new = (nodes[0] if len(nodes) == 1 else None for nodes in (old, new))
        return (old, new) if isinstance(new, ast.AST) else (None, None)

    @property
    def lines(self) -> set[int]:
        """Its line, and those of the statements inside one that it replaces."""
        old, new = self.change
        lost = {*nodes_in(old)} - {*nodes_in(new)} if old and new else ()
        return {self.line, *(node.lineno for node in lost if isinstance(node, ast.stmt))}

    @contextmanager
    def applied(self) -> Iterator[None]:
        before = getattr(self.parent, self.field)
        setattr(self.parent, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.parent, self.field, before)


def replacing(
    parent: ast.AST, old: Any, new: ast.AST, rarity: int, fault: str | None = None
) -> Edit:
    for field, held in ast.iter_fields(parent):
        if held is old or (isinstance(held, list) and old in held):
            value = new if held is old else [new if each is old else each for each in held]
            return Edit(old.lineno, parent, field, value, rarity, fault)
    raise LookupError(old)


def edits(function: ast.FunctionDef, own: frozenset[str]) -> Iterator[Edit]:
    """Every edit of one function. `own` holds the names of the functions that were written."""
    return _edits_below(function, Scope.of(function, own))


def calls_of_itself(function: ast.FunctionDef, own: frozenset[str]) -> Iterator[Edit]:
    """For each other function that it calls: all of those calls turned into recursive ones."""
    for other in sorted(own - {function.name}):
        twin = copied_tree(function)
        names = [node for node in ast.walk(twin) if isinstance(node, ast.Name) and node.id == other]
        for name in names:
            name.id = function.name
        if names:
            line = min(name.lineno for name in names)
            yield Edit(line, function, "body", twin.body, 0, "wrong-smaller-call")


def calls_of_siblings(
    function: ast.FunctionDef, recursive: Sequence[ast.FunctionDef]
) -> Iterator[Edit]:
    """Each call of one of these functions, turned into a call of another that takes as much."""
    names = {each.name for each in recursive}
    for call in (node for node in ast.walk(function) if isinstance(node, ast.Call)):
        if isinstance(call.func, ast.Name) and call.func.id in names:
            for other in recursive:
                if other.name != call.func.id and len(other.args.args) == len(call.args):
                    name = changed(call.func, id=other.name)
                    yield Edit(call.lineno, call, "func", name, 0, "wrong-smaller-call")


def edited_sources(source: str) -> Iterator[tuple[int, str]]:
    """Each different edit of the functions in `source`: its line, and the whole edited source."""
    module = ast.parse(source)
    own = frozenset(each.name for each in ast.walk(module) if isinstance(each, ast.FunctionDef))
    seen = {ast.unparse(module)}
    for function in (each for each in module.body if isinstance(each, ast.FunctionDef)):
        for edit in list(edits(function, own)):
            with edit.applied():
                text = ast.unparse(ast.fix_missing_locations(module))
            if text not in seen:
                seen.add(text)
                yield edit.line, text


def _edits_below(parent: ast.AST, scope: Scope) -> Iterator[Edit]:
    for field, held in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list") or _is_text(parent):
            continue
        children: Sequence[Any] = held if isinstance(held, list) else [held]
        for index, child in enumerate(children):
            if isinstance(child, ast.stmt):
                for line, block, rarity, fault in statement_edits(held, index, scope):
                    yield Edit(line, parent, field, block, rarity, fault)
            elif isinstance(child, ast.expr) and field != "func":
                for new, rarity, fault in expression_edits(child, parent, scope):
                    ast.copy_location(new, child)
                    value = [*held[:index], new, *held[index + 1 :]] if held is children else new
                    yield Edit(child.lineno, parent, field, value, rarity, fault)
            if isinstance(child, ast.AST):
                yield from _edits_below(child, scope.inside(child))


def _is_text(node: ast.AST) -> bool:
    """True for a docstring."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
