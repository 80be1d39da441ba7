"""Edits that put in what was left out: a mirrored step, a fresh start, a part of a memo's key."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from hanoi_edu.tutor.edits import Edit
from hanoi_edu.tutor.expression_edits import Scope
from hanoi_edu.tutor.syntax import (
    blocks_in,
    copied_tree,
    functions_in,
    nodes_in,
    own_nodes,
    statements,
)

_TOKEN = re.compile(r"\w+|\S")
_OPPOSITES = ({"+": "-", "-": "+"}, {"left": "right", "right": "left"})
_MOST_MIRRORS = 6
_Mirrors = list[dict[str, str]]


def omission_edits(function: ast.FunctionDef, own: frozenset[str]) -> Iterator[Edit]:
    """Every such edit of one function, and of those inside it."""
    for inner in functions_in(function):
        yield from _whole_keys(inner)
        yield from _fresh_starts(inner)
        scope = Scope.of(inner, own)
        mirrors = _mirrors(inner, scope)
        yield from _mirrored_steps(inner, scope, mirrors)
        yield from _further_terms(inner, mirrors)


def _swapped(text: str, names: dict[str, str]) -> str:
    return _TOKEN.sub(lambda found: names.get(found[0], found[0]), text)


def _mirrors(function: ast.FunctionDef, scope: Scope) -> _Mirrors:
    """The swaps of names that turn one of its expressions into another, as `a[i]` into `b[j]`."""
    parts = (n for n in own_nodes(function) if isinstance(n, ast.Subscript | ast.Compare))
    found = [*_OPPOSITES]
    if len(last := scope.parameters[-2:]) == 2:  # such as a row and a column
        found.append(dict(zip(last, last[::-1], strict=True)))
    for one, other in combinations([_TOKEN.findall(ast.unparse(part)) for part in parts], 2):
        swap = {a: b for a, b in zip(one, other, strict=False) if a != b}
        swap |= {b: a for a, b in swap.items()}
        is_mirror = len(one) == len(other) and swap and swap.keys() <= set(scope.variables)
        found += [swap] if is_mirror and swap not in found else []
    return found[:_MOST_MIRRORS]


def _further_terms(function: ast.FunctionDef, mirrors: _Mirrors) -> Iterator[Edit]:
    """A result or a test with one more term: the mirror of one that it has."""
    nodes: list[Any] = own_nodes(function)
    for node in nodes:
        field = "test" if isinstance(node, ast.If) else "value"
        match getattr(node, field) if isinstance(node, ast.If | ast.Return) else None:
            case ast.BoolOp(op=operator, values=terms) as whole:
                sign = type(operator).__name__.lower()
            case ast.BinOp(op=ast.Add(), right=term) as whole:
                sign, terms = "+", [term]
            case ast.Call() | ast.List() as whole if field == "value":
                sign, terms = "+", [whole]
            case _:
                continue
        written = ast.unparse(whole)
        texts = {_swapped(ast.unparse(term), mirror) for term in terms for mirror in mirrors}
        for text in sorted(texts):
            longer: Any = text not in written and _parsed(f"({written}) {sign} ({text})", whole)
            if longer:
                yield Edit(whole.lineno, node, field, longer[0].value, 2)


def _mirrored_steps(function: ast.FunctionDef, scope: Scope, mirrors: _Mirrors) -> Iterator[Edit]:
    """A step that is made for one side or direction only, made for the other too."""
    written = ast.unparse(function)
    for parent, field, block in blocks_in(function):
        steps = [each for each in block if isinstance(each, ast.Expr | ast.AugAssign | ast.While)]
        calls = [each for each in steps if scope.has_own_call(each)]
        for group in [[each] for each in steps] + [calls] * (len(calls) > 1):
            end = block.index(group[-1]) + 1
            for mirror in mirrors:
                texts = (_swapped(ast.unparse(each), mirror) for each in group)
                code = "\n".join(text for text in texts if text.partition("\n")[0] not in written)
                if added := _parsed(code, group[-1]):
                    longer = [*block[:end], *added, *block[end:]]
                    yield Edit(group[-1].lineno, parent, field, longer, 2)


def _parsed(code: str, at: ast.AST) -> list[ast.stmt]:
    try:
        return statements(code, at)
    except SyntaxError:  # such as an arrow or a number whose sign was mirrored
        return []


def _fresh_starts(function: ast.FunctionDef) -> Iterator[Edit]:
    """A variable that a loop adds to gets its first value again, after a line has used it."""
    firsts: dict[str, ast.expr] = {}
    for statement in function.body:
        match statement:
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
                firsts |= dict(zip(map(ast.unparse, names), values, strict=False))
            case ast.Assign(targets=[name], value=value):
                firsts[ast.unparse(name)] = value
            case ast.For() | ast.While():
                adding = (n for n in nodes_in(statement) if isinstance(n, ast.AugAssign))
                for changed in sorted({ast.unparse(node.target) for node in adding} & {*firsts}):
                    yield from _restarts(statement, changed, firsts[changed])


def _restarts(loop: ast.stmt, name: str, first: ast.expr) -> Iterator[Edit]:
    for parent, field, block in blocks_in(loop):
        reads = (n for n in nodes_in(block[-1]) if isinstance(n, ast.Name) and n.id == name)
        if any(isinstance(node.ctx, ast.Load) for node in reads):
            again = statements(f"{name} = {ast.unparse(first)}", block[-1])
            yield Edit(block[-1].lineno, parent, field, [*block, *again], 2)


def _whole_keys(function: ast.FunctionDef) -> Iterator[Edit]:
    """A memo whose key also holds every parameter that the function's own calls vary."""
    nodes = own_nodes(function)
    stored = [n for n in nodes if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store)]
    for memo, key in sorted({(ast.unparse(n.value), ast.unparse(n.slice)) for n in stored}):
        varied = [each.arg for each in function.args.args if each.arg not in (memo, "self")]
        twin = copied_tree(function)
        uses = [use for node in own_nodes(twin) if (use := _key_in(node, memo, key))]
        if any(field == "left" for _node, field in uses):
            start = statements(f"_whole_key = repr([{', '.join(varied)}])", function.body[0])
            for node, field in uses:
                whole: Any = statements(f"({key}, _whole_key)", node)[0]
                setattr(node, field, whole.value)
            made = [n for n in nodes if isinstance(n, ast.Assign) and _sets(n, key)]
            line = min(node.lineno for node in made or [node for node, _field in uses])
            yield Edit(line, function, "body", [*start, *twin.body], -1, "shared-state")


def _sets(statement: ast.Assign, name: str) -> bool:
    return ast.unparse(statement.targets[0]) == name


def _key_in(node: Any, memo: str, key: str) -> tuple[Any, str] | None:
    """The node and its field, if it looks up or stores this key in this memo."""
    match node:
        case ast.Subscript(value=held, slice=used):
            field = "slice"
        case ast.Compare(left=used, ops=[ast.In() | ast.NotIn()], comparators=[held]):
            field = "left"
        case _:
            return None
    return (node, field) if (ast.unparse(held), ast.unparse(used)) == (memo, key) else None
