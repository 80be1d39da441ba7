"""Edits for usual slips that can be told only from the values that a run has shown."""

import ast
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from hanoi_edu.tutor.edits import Edit, replacing
from hanoi_edu.tutor.expression_edits import Scope
from hanoi_edu.tutor.samples import COLLECTIONS, CONSTANTS, NUMBER, TRUTH, Samples
from hanoi_edu.tutor.syntax import (
    called_name,
    changed,
    copied_tree,
    filled,
    functions_in,
    nodes_in,
    own_nodes,
    statements,
)

_PARTS = (ast.Name, ast.Attribute, ast.Subscript)


def typed_edits(function: ast.FunctionDef, own: frozenset[str], samples: Samples) -> Iterator[Edit]:
    """Every such edit of one function, and of those inside it."""
    for inner in functions_in(function):
        scope, nodes = Scope.of(inner, own), own_nodes(inner)
        calls = [node for node in nodes if scope.is_own_call(node)]
        recursions = list(dict.fromkeys(_recursions(calls, scope)))
        for node in nodes:
            yield from _of_call(node, scope, samples) if isinstance(node, ast.Call) else ()
            yield from _swapped_names(node, scope, samples) if isinstance(node, ast.stmt) else ()
            yield from _best_so_far(node) if isinstance(node, ast.For) else ()
            if part := _handed_on(node):  # as it is, where a smaller call should work on it
                rarity = 1 if isinstance(node, ast.Return) else 2
                yield from (replacing(node, part, filled(r, part), rarity) for r in recursions)
        yield from _failures_handed_on([n for n in nodes if isinstance(n, ast.Return)], scope)
        # Below 0, Python counts from the end of a list.
        below = " or ".join(f"{name} < 0" for name in scope.parameters if name in samples.negative)
        for test in (node for node in nodes if below and isinstance(node, ast.If)):
            for template in (f"{below} or _", f"not ({below}) and _"):
                yield Edit(test.lineno, test, "test", filled(template, test.test), 0)
        yield from base_cases(inner, [below], samples, rarity=1) if below and calls else ()


def base_cases(
    function: ast.FunctionDef, conditions: Iterable[str], samples: Samples, rarity: int
) -> Iterator[Edit]:
    """A further base case at the start, for each condition and each simple result."""
    body, types = function.body, samples.result_types
    first = int(ast.get_docstring(function) is not None)
    line = next((each for each in body if isinstance(each, ast.If)), body[first]).lineno
    results = ["None", *(text for kind in sorted(types) for text in CONSTANTS.get(kind, ()))]
    results += ["1e999"] * (NUMBER in types)
    results += [
        each.arg for each in function.args.args if samples.types(ast.Name(each.arg)) & types
    ]
    for condition in conditions:
        for result in dict.fromkeys(results):
            case = statements(f"if {condition}: return {result}", body[first])
            longer = [*body[:first], *case, *body[first:]]
            yield Edit(line, function, "body", longer, rarity, "base-case-missing", adds_case=True)


def _recursions(calls: list[ast.Call], scope: Scope) -> Iterator[str]:
    """The function's calls of itself, with `_` in place of one argument."""
    if scope.parameters[:1] != ("self",):
        yield f"{scope.name}({', '.join(['_', *scope.parameters[1:]])})"
    for call in (each for each in calls if called_name(each) == scope.name):
        given = [*map(ast.unparse, call.args)]
        for at in (at for at, text in enumerate(given) if text not in scope.parameters):
            yield f"{ast.unparse(call.func)}({', '.join([*given[:at], '_', *given[at + 1 :]])})"


def _handed_on(node: ast.AST) -> ast.expr | None:
    """The variable, attribute or item that this node returns, stores or adds up."""
    match node:
        case ast.Return(part) | ast.Assign(value=part) | ast.AugAssign(value=part):
            pass
        case ast.ListComp(part) | ast.GeneratorExp(part) | ast.DictComp(value=part):
            pass
        case ast.Call(ast.Attribute(attr="append" | "extend"), [part]) | ast.BinOp(right=part):
            pass
        case _:
            return None
    return part if isinstance(part, _PARTS) else None


def _failures_handed_on(returns: list[ast.Return], scope: Scope) -> Iterator[Edit]:
    """A smaller answer that means "not found" is returned as it is, and not built on."""
    for failure in sorted({"-1", "None"} & {ast.unparse(r.value) for r in returns if r.value}):
        for statement in (each for each in returns if isinstance(each.value, ast.BinOp)):
            whole: Any = statement.value
            for side in ("left", "right"):
                part = getattr(whole, side)
                if isinstance(part, ast.Name) or scope.is_own_call(part):
                    rest = ast.unparse(changed(whole, **{side: ast.Name("_kept")}))
                    new = filled(f"{failure} if (_kept := _) == {failure} else {rest}", part)
                    yield Edit(statement.lineno, statement, "value", new, 0)


def _best_so_far(loop: ast.For) -> Iterator[Edit]:
    """A variable keeps the largest or the smallest value of a loop, and not the last."""
    for node in nodes_in(loop, ast.expr):
        match node:
            case ast.Assign([ast.Name(name)], ast.Name() as value):
                for template in (f"max({name}, _)", f"min({name}, _)"):
                    yield replacing(node, value, filled(template, value), 0, "wrong-combination")


def _of_call(call: ast.Call, scope: Scope, samples: Samples) -> Iterator[Edit]:
    name = called_name(call)
    if name in ("max", "min") and samples.types(call) & COLLECTIONS:
        by_length: Any = filled("f(key=len)", call)
        yield Edit(call.lineno, call, "keywords", by_length.keywords, -1)
    if name in scope.own - {scope.name} and isinstance(call.func, ast.Name):
        yield Edit(call.lineno, call, "func", changed(call.func, id=scope.name), 2)
    for given in call.args if name in scope.own else ():
        if isinstance(given, ast.Name) and samples.types(given) == {TRUTH}:
            for template in ("True", "False", "not _"):
                yield replacing(call, given, filled(template, given), 1)


def _swapped_names(statement: ast.stmt, scope: Scope, samples: Samples) -> Iterator[Edit]:
    """Two variables of one type, swapped all through a condition or a value."""
    field = "test" if hasattr(statement, "test") else "value"
    whole = getattr(statement, field, None)
    names = {n.id: n for n in nodes_in(whole) if isinstance(n, ast.Name)} if whole else {}
    for one, other in combinations(sorted(names.keys() & set(scope.variables)), 2):
        if samples.types(names[one]) & samples.types(names[other]):
            twin = copied_tree(whole)
            for node in (each for each in nodes_in(twin) if isinstance(each, ast.Name)):
                node.id = {one: other, other: one}.get(node.id, node.id)
            yield Edit(statement.lineno, statement, field, twin, 2)
