"""What a beginner may have meant by an expression."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from hanoi_edu.tutor.syntax import called_name, changed, filled, nodes_in

_COMPARISONS = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot),
]  # fmt: skip
_UNLIKE_COMPARISONS = [
    {ast.Eq, ast.Lt}, {ast.Eq, ast.Gt}, {ast.NotEq, ast.LtE}, {ast.NotEq, ast.GtE},
    {ast.Lt, ast.GtE}, {ast.Gt, ast.LtE},
]  # fmt: skip
OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add, ast.FloorDiv),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Mod, ast.Sub, ast.Div),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitXor: (ast.Pow,),
}
_CONFUSED_NAMES = [
    ("min", "max", "sum"), ("sum", "len"), ("any", "all"), ("append", "extend", "add"),
    ("keys", "values", "items"), ("left", "right"), ("forward", "backward"),
    ("startswith", "endswith"),
]  # fmt: skip
SIMPLE_RESULTS = ("0", "1", "True", "False", "''", "[]", "[[]]", "['']", "-1", "None")
_SMALLER = ("_ - 1", "_ + 1", "_[1:]", "_[:-1]", "_ // 2", "_ // 10")
_CONVERSIONS = ("str", "int", "list", "set", "sorted", "abs")
_MOST_SWAPPED = 6  # items
_ANGLES = (30, 45, 60, 90, 120, 180)
_SLICES = ("_[1:]", "_[:-1]", "_[1:-1]", "_[0]", "_[-1]")


class Rewrite(NamedTuple):
    new: ast.expr
    rarity: int
    fault: str | None = None


@dataclass(frozen=True)
class Scope:
    """What surrounds a node."""

    own: frozenset[str]  # the functions that were written
    parameters: tuple[str, ...]
    variables: tuple[str, ...]  # with the parameters, and those of enclosing functions
    name: str
    is_generator: bool
    in_loop: bool = False

    @classmethod
    def of(
        cls, function: ast.FunctionDef, own: frozenset[str], outer: tuple[str, ...] = ()
    ) -> Self:
        parameters = tuple(each.arg for each in function.args.args)
        assigned = [
            node.id
            for node in nodes_in(function)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
        variables = tuple(dict.fromkeys([*parameters, *assigned, *outer]))
        is_generator = any(
            isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes_in(function)
        )
        return cls(own, parameters, variables, function.name, is_generator)

    def inside(self, node: ast.AST) -> Self:
        if isinstance(node, ast.FunctionDef):
            return self.of(node, self.own, self.variables)
        return replace(self, in_loop=True) if isinstance(node, ast.For | ast.While) else self

    def is_own_call(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and called_name(node) in self.own

    def has_own_call(self, node: ast.AST) -> bool:
        return any(map(self.is_own_call, nodes_in(node)))


def expression_edits(node: ast.expr, parent: ast.AST, scope: Scope) -> Iterator[Rewrite]:
    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        yield from (Rewrite(new, 1) for new in _regrouped(node))
        return
    yield from _of_operators(node, scope)
    yield from _of_values(node, scope)
    yield from (Rewrite(ast.copy_location(new, node), 2) for new in _regrouped(node))
    if isinstance(node, ast.Call):
        yield from _of_call(node, scope)
    if not isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue):
        yield from _of_place(node, parent, scope)


def _others(item: Any, groups: list[Any]) -> list[Any]:
    return [other for group in groups if item in group for other in group if other != item]


def _of_operators(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    match node:
        case ast.Compare(ops=operators):
            for place, operator in enumerate(operators):
                for other in _others(type(operator), _COMPARISONS):
                    swapped = [*operators[:place], other(), *operators[place + 1 :]]
                    is_usual = {type(operator), other} not in _UNLIKE_COMPARISONS
                    yield Rewrite(changed(node, ops=swapped), 0 if is_usual else 1)
        case ast.BinOp(left=left, right=right):
            yield from (
                Rewrite(changed(node, op=op()), 0) for op in OPERATORS.get(type(node.op), ())
            )
            yield Rewrite(changed(node, left=right, right=left), 0)
            yield from (Rewrite(changed(side), 1) for side in (left, right))
        case ast.BoolOp(values=values):
            joins_calls = sum(map(scope.has_own_call, values)) > 1
            flipped = changed(node, op=ast.Or() if type(node.op) is ast.And else ast.And())
            yield Rewrite(flipped, 0, "wrong-combination" if joins_calls else None)
            yield from (Rewrite(changed(value), 1) for value in values)
        case ast.UnaryOp(operand=operand):
            yield Rewrite(changed(operand), 1)


def _regrouped(node: ast.expr) -> Iterator[ast.expr]:
    """The same parts, with brackets elsewhere or in another order."""
    match node:
        case ast.BinOp(left=left, op=outer, right=right):
            if isinstance(left, ast.BinOp) and type(left.op) is not type(outer):
                yield changed(left, right=changed(node, left=left.right))
            if isinstance(right, ast.BinOp) and type(right.op) is not type(outer):
                yield changed(right, left=changed(node, right=right.left))
        case ast.Call(func=ast.Name(id="max" | "min"), args=[first, ast.BinOp() as last]):
            yield changed(last, left=changed(node, args=[first, last.left]))
        case ast.UnaryOp(operand=ast.BinOp() | ast.Compare() as inner):
            yield changed(inner, left=changed(node, operand=inner.left))
        case ast.Subscript(value=ast.Subscript() as row):
            yield changed(node, value=changed(row, slice=node.slice), slice=row.slice)
        case ast.Slice(lower=lower, upper=upper) if (lower is None) != (upper is None):
            yield changed(node, lower=upper, upper=lower)
        case ast.Tuple(elts=items) | ast.List(elts=items) if len(items) <= _MOST_SWAPPED:
            yield from (changed(node, elts=swapped) for swapped in _swaps(items))


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    """The items, with each two neighbours swapped."""
    for at in range(len(items) - 1):
        yield [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def _of_values(node: ast.expr, scope: Scope) -> Iterator[Rewrite]:
    match node:
        case ast.Constant(value=bool(truth)):
            yield Rewrite(ast.Constant(not truth), 0)
        case ast.Constant(value=int(number)):
            for other in sorted({number - 1, number + 1, 0, 1} - {number}):
                yield Rewrite(filled(str(other), node), 0)
            angles = _ANGLES if number in _ANGLES else ()
            yield from (Rewrite(ast.Constant(angle), 1) for angle in angles if angle != number)
        case ast.Constant(value=str(text)) if text in ("", " "):
            yield Rewrite(ast.Constant("" if text else " "), 2)
        case ast.Name(id=name):
            yield from (Rewrite(changed(node, id=v), 1) for v in scope.variables if v != name)
        case ast.Attribute(attr=name):
            for sibling in _others(name, _CONFUSED_NAMES):
                yield Rewrite(changed(node, attr=sibling), 0)
            yield Rewrite(changed(node.value), 2)
        case ast.Subscript(value=whole):
            yield Rewrite(changed(whole), 1)
            yield from (Rewrite(filled(template, whole), 2) for template in _SLICES)
        case ast.List(elts=[item]):
            yield Rewrite(changed(item), 1)


def _of_call(call: ast.Call, scope: Scope) -> Iterator[Rewrite]:
    field = "id" if isinstance(call.func, ast.Name) else "attr"
    for other in _others(called_name(call), _CONFUSED_NAMES):
        yield Rewrite(changed(call, func=changed(call.func, **{field: other})), 0)
    if len(call.args) == 1 and not isinstance(call.args[0], ast.Starred):
        if called_name(call) == "print" and scope.is_own_call(call.args[0]):
            yield Rewrite(changed(call.args[0]), -1)
        elif called_name(call) in _CONVERSIONS:
            yield Rewrite(changed(call.args[0]), 2)
    if not scope.is_own_call(call):
        return
    given = call.args
    yield from (Rewrite(changed(call, args=swapped), 1) for swapped in _swaps(given))
    if left_out := [filled(name, call) for name in scope.parameters[len(given) :]]:
        yield Rewrite(changed(call, args=[*given, *left_out]), 0)
        yield Rewrite(changed(call, args=[*given, filled("_ + 1", left_out[0]), *left_out[1:]]), 0)
    yield from (Rewrite(filled(template, call), 2) for template in ("_ + 1", "_ - 1"))


def _of_place(node: ast.expr, parent: ast.AST, scope: Scope) -> Iterator[Rewrite]:
    """Edits that depend on what the expression is used for."""
    is_variable = isinstance(node, ast.Name)
    name = called_name(parent) if isinstance(parent, ast.Call) else ""
    templates: tuple[str, ...] = ()
    if is_variable and (
        name in ("append", *scope.own) or isinstance(parent, ast.Assign | ast.List)
    ):
        yield Rewrite(filled("_.copy()", node), 1 if name == "append" else 2, "shared-state")
    if scope.is_own_call(parent):
        templates = _SMALLER if is_variable else _SMALLER[:2]
    elif name == "range" or isinstance(parent, ast.Slice | ast.Compare | ast.Subscript):
        templates = () if isinstance(node, ast.Constant) else _SMALLER[:2]
        templates += ("abs(_)",) if isinstance(getattr(node, "op", None), ast.Sub) else ()
    elif isinstance(parent, ast.Return) and scope.has_own_call(node):
        templates = ("_ + 1", "_ - 1")
    elif isinstance(parent, ast.Return | ast.arguments):
        templates = (*SIMPLE_RESULTS, *scope.parameters, "[_]")
        templates += () if isinstance(node, ast.Constant) else ("_[0]", "_ + 1")
        templates += ("1e999", "-1e999") if ast.unparse(node) in ("0", "-1") else ()
    elif isinstance(parent, ast.If | ast.IfExp) and node is parent.test:
        templates = ("not _",)
    elif isinstance(parent, ast.BinOp) and isinstance(node, ast.Name | ast.Subscript):
        templates = ("[_]", "1")
    elif isinstance(parent, ast.BinOp) and scope.is_own_call(node):
        templates = ("[_]",)
    yield from (Rewrite(filled(template, node), 2) for template in templates)
