"""Edits for slips that span statements, stand in several places, or misuse a list."""

import ast
from collections.abc import Iterator
from typing import Any

from hanoi_edu.tutor.edits import Edit, replacing
from hanoi_edu.tutor.expression_edits import SIMPLE_RESULTS, Scope
from hanoi_edu.tutor.syntax import (
    blocks_in,
    called_name,
    changed,
    copied_tree,
    functions_in,
    names_in,
    nodes_in,
    own_nodes,
    statements,
)

_MOST_MOVED = 4  # statements
_COPY = "[v[:] if type(v) is list else v for v in NAME] if type(NAME) is list else NAME.copy()"
_TWINS: dict[Any, tuple[Any, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt), ast.LtE: (ast.Lt, ast.GtE), ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE), ast.Is: (ast.Eq,), ast.Div: (ast.FloorDiv,),
    "append": ("extend",), "extend": ("append",), "min": ("max",), "max": ("min",),
}  # fmt: skip


def structure_edits(function: ast.FunctionDef, own: frozenset[str]) -> Iterator[Edit]:
    """Every such edit of one function, and of those inside it."""
    yield from (edit for edit, _name in copying_edits(function))
    yield from _everywhere(function)
    for inner in functions_in(function):
        scope = Scope.of(inner, own)
        for parent in own_nodes(inner):
            yield from _of_expressions(parent, inner, scope)
        for parent, field, block in blocks_in(inner):
            for at in range(len(block)):
                for line, new, rarity, fault in _of_block(block, at, parent, scope):
                    yield Edit(line, parent, field, new, rarity, fault)
                for code, count, rarity, fault in _restated(block[at:], scope):
                    new = [*block[:at], *statements(code, block[at]), *block[at + count :]]
                    yield Edit(block[at].lineno, parent, field, new, rarity, fault)


def copying_edits(function: ast.FunctionDef) -> Iterator[tuple[Edit, str]]:
    """For each place that stores a named value: an edit that stores a copy, and that name."""
    for parent in sorted(nodes_in(function), key=lambda node: isinstance(node, ast.Return)):
        is_stored = isinstance(parent, ast.List | ast.Yield | ast.Return) or (
            isinstance(parent, ast.Call) and called_name(parent) in ("append", "insert")
        )
        is_item = isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Subscript)
        for node in ast.iter_child_nodes(parent):
            match node:
                case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()) if (
                    is_stored or is_item
                ) and node is not getattr(parent, "func", None):
                    new = _expression(_COPY, node)
                    yield replacing(parent, node, new, 1, "shared-state"), ast.unparse(node)
                case ast.BinOp(left=ast.List(elts=[row]), op=ast.Mult(), right=count):
                    code = f"[({ast.unparse(row)}).copy() for _row in range({ast.unparse(count)})]"
                    yield replacing(parent, node, _expression(code, node), 0, "shared-state"), ""


def _expression(code: str, at: ast.AST) -> ast.expr:
    """The expression `code` on the line of `at`, in which NAME stands for `at`."""
    statement: Any = statements(code.replace("NAME", f"({ast.unparse(at)})"), at)[0]
    return statement.value


def _everywhere(function: ast.FunctionDef) -> Iterator[Edit]:
    """The same edit in each place that has the same slip."""

    def slip(node: ast.AST) -> tuple[Any, bool]:
        old = _slip_in(node)
        return old, old in _TWINS and function.name in names_in(node)

    for old, has_call in sorted({*map(slip, nodes_in(function))}, key=str):
        lines = [getattr(n, "lineno", 0) for n in nodes_in(function) if slip(n) == (old, has_call)]
        for new in _TWINS.get(old, ()) if len(lines) > 1 else ():
            twin: Any = copied_tree(function)
            for node in [each for each in nodes_in(twin) if slip(each) == (old, has_call)]:
                _put(node, new)
            yield Edit(min(lines), function, "body", twin.body, 1)
    stored = [n for n in nodes_in(function) if isinstance(getattr(n, "ctx", None), ast.Store)]
    of_self = [n for n in stored if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "self"]
    own = {node.attr for node in of_self} if function.name != "__init__" else set()
    answers = {  # which hold a smaller answer
        ast.unparse(node.targets[0]).removeprefix("self.")
        for node in nodes_in(function, ast.expr)
        if isinstance(node, ast.Assign) and function.name in names_in(node.value)
    }
    for names in filter(None, [own, own & answers if own - answers else set()]):
        twin = _AttributesToLocals(names).visit(copied_tree(function))  # each call needs its own
        line = min(node.lineno for node in of_self if node.attr in names)
        yield Edit(line, function, "body", twin.body, 0, "shared-state")
    tails = [node for node in nodes_in(function) if _is_tail_call(node, function)]
    if len(tails) > 1:  # none of them counts its own step
        twin = copied_tree(function)
        for tail in [node for node in nodes_in(twin) if _is_tail_call(node, function)]:
            vars(tail)["value"] = _expression("1 + NAME", vars(tail)["value"])
        yield Edit(min(getattr(n, "lineno", 0) for n in tails), function, "body", twin.body, 2)
    turns = [n for n in nodes_in(function) if _slip_in(n) in ("left", "right")]
    if len(turns) > 1:
        twin = copied_tree(function)
        for node in (each for each in nodes_in(twin) if _slip_in(each) in ("left", "right")):
            _put(node, "left" if _slip_in(node) == "right" else "right")
        yield Edit(min(getattr(n, "lineno", 0) for n in turns), function, "body", twin.body, 1)


def _is_tail_call(node: ast.AST, function: ast.FunctionDef) -> bool:
    is_return = isinstance(node, ast.Return)
    return is_return and _slip_in(vars(node)["value"]) == function.name


def _slip_in(node: ast.AST) -> Any:
    """The operator of an expression, or the name that a call calls."""
    match node:
        case ast.Compare(ops=[operator]) | ast.BinOp(op=operator):
            return type(operator)
        case ast.Call():
            return called_name(node)
    return None


def _put(node: Any, new: Any) -> None:
    if isinstance(node, ast.Call):
        setattr(node.func, "id" if isinstance(node.func, ast.Name) else "attr", new)
    else:
        vars(node).update({"ops": [new()]} if isinstance(node, ast.Compare) else {"op": new()})


class _AttributesToLocals(ast.NodeTransformer):
    def __init__(self, names: set[str]) -> None:
        self.names = names

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if ast.unparse(node.value) == "self" and node.attr in self.names:
            return ast.copy_location(ast.Name(f"_own_{node.attr}", node.ctx), node)
        return self.generic_visit(node)


def _of_expressions(parent: ast.AST, function: ast.FunctionDef, scope: Scope) -> Iterator[Edit]:
    defaults = zip(function.args.args[::-1], function.args.defaults[::-1], strict=False)
    unset = {each.arg for each, value in defaults if ast.unparse(value) == "None"}
    for node in ast.iter_child_nodes(parent):
        is_test = node is getattr(parent, "test", None) or isinstance(parent, ast.BoolOp)
        codes: list[tuple[str, int, str | None]] = []
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=ast.Name(id=name)) if name in unset:
                codes = [(f"{name} is None", -1, "shared-state")]
            case ast.BoolOp(op=ast.Or(), values=[ast.Name(id=name), other]) if name in unset:
                codes = [
                    (f"{ast.unparse(other)} if {name} is None else {name}", -1, "shared-state")
                ]
            case ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()], [first]), *others]) if all(
                isinstance(each, ast.Constant) for each in others
            ):
                choices = ", ".join(map(ast.unparse, [first, *others]))
                codes = [(f"({ast.unparse(left)}) in ({choices})", -2, None)]
            case ast.Constant(value=2 | 10 | 100 as base) if isinstance(parent, ast.BinOp):
                codes = [(str(other), 2, None) for other in (2, 10) if other != base]
            case ast.Constant(value=0) if _starts_best_so_far(parent, function):
                codes = [("-1e999", 0, None), ("1e999", 0, None)]
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                codes = [(f"({ast.unparse(operand)}) is None", 1, None)]
            case ast.Name() | ast.Attribute() if is_test:
                codes = [("NAME is not None", 1, None)]
            case ast.Compare(left=left, ops=[ast.Is()], comparators=[right]):
                codes = [(f"({ast.unparse(left)}) == ({ast.unparse(right)})", 1, None)]
            case ast.Name() | ast.Attribute() if node is getattr(parent, "iter", None):
                codes = [("list(NAME)", 0, "shared-state"), ("NAME.values()", 1, None)]
            case ast.Call(func=ast.Attribute(value=whole, attr="append"), args=[item]):
                codes = [(f"{ast.unparse(whole)}.insert(0, {ast.unparse(item)})", 1, None)]
            case ast.Call(func=ast.Attribute(attr="pop"), args=[]):
                codes = [(f"{ast.unparse(node.func)}(0)", 1, None)]
            case ast.Call(func=ast.Attribute(attr=scope.name), args=given, keywords=[]):
                if left_out := scope.parameters[1 + len(given) :]:  # a method's, after `self`
                    longer = ", ".join([*map(ast.unparse, given), *left_out])
                    codes = [(f"{ast.unparse(node.func)}({longer})", 0, None)]
            case ast.BinOp(left=left, op=ast.Add(), right=right) if scope.has_own_call(left):
                both = f"({ast.unparse(left)}, {ast.unparse(right)})"
                codes = [(name + both, 1, None) for name in ("max", "min")]
            case ast.Call(func=ast.Name(id="max" | "min"), args=[left, right]):
                codes = [(f"({ast.unparse(left)}) + ({ast.unparse(right)})", 1, None)]
            case (
                ast.Call(func=ast.Attribute(value=whole, attr="copy"))
                | ast.Subscript(value=whole, slice=ast.Slice(lower=None, upper=None, step=None))
            ):  # the lists inside it are still shared
                codes = [(_COPY.replace("NAME", f"({ast.unparse(whole)})"), 0, "shared-state")]
        for code, rarity, fault in codes:
            yield replacing(parent, node, _expression(code, node), rarity, fault)


def _starts_best_so_far(statement: ast.AST, function: ast.FunctionDef) -> bool:
    """True if it sets a variable that is later set to the larger or smaller of two values."""
    if not isinstance(statement, ast.Assign):
        return False
    name = ast.unparse(statement.targets[0])
    for node in nodes_in(function):
        match node:
            case ast.Assign([target], ast.Call(ast.Name("max" | "min")) as choice) | ast.If(
                ast.Compare() as choice, [ast.Assign([target]), *_]
            ) if ast.unparse(target) == name and name in names_in(choice):
                return True
    return False


def _of_block(
    block: Any, at: int, parent: ast.AST, scope: Scope
) -> Iterator[tuple[int, list[ast.stmt], int, str | None]]:
    """The line, the new block, the rarity and the kind of fault of each edit at one statement."""
    before, statement, after = block[:at], block[at], block[at + 1 :]
    line = statement.lineno
    if isinstance(statement, ast.For | ast.While | ast.If):  # several lines are indented wrongly
        body = statement.body
        for count in range(2, min(len(body), _MOST_MOVED + 1)):
            is_early = isinstance(body[-1], ast.Return) and not isinstance(statement, ast.If)
            moved = [*before, changed(statement, body=body[:-count]), *body[-count:], *after]
            yield body[-count].lineno, moved, 2 - is_early, "early-return" if is_early else None
        if after and not isinstance(after[0], ast.Return):
            moved = [*before, changed(statement, body=[*body, after[0]]), *after[1:]]
            yield after[0].lineno, moved, 2, None
    match statement, after:  # two base cases are tested in the wrong order
        case ast.If(body=[*_, ast.Return()], orelse=[]), [
            ast.If(body=[ast.Return()]) as second,
            *_,
        ]:
            if not (scope.has_own_call(statement) or scope.has_own_call(second.body[0])):
                swapped = [changed(second, orelse=[]), statement, *second.orelse]
                yield line, [*before, *swapped, *after[1:]], 0, None
        case ast.If(body=[ast.Return()], orelse=[ast.If(body=[ast.Return()]) as second]), _:
            inner = changed(statement, orelse=second.orelse)
            yield line, [*before, changed(second, orelse=[inner]), *after], 0, None
    match statement:
        case ast.For(body=[ast.Assign() as first, *rest]) if rest and not _reads(first):
            yield first.lineno, [*before, first, changed(statement, body=rest), *after], 0, None
        case ast.For(body=[*kept, ast.If(orelse=[ast.Return() as last]) as choice]):
            loop = changed(statement, body=[*kept, changed(choice, orelse=[])])
            yield last.lineno, [*before, loop, last, *after], -1, "early-return"
        case ast.If(orelse=[ast.If() as second]):  # `elif` for `if`
            yield second.lineno, [*before, changed(statement, orelse=[]), second, *after], 1, None
        case ast.If(orelse=[_, *_] as other):  # `else` around what must always be done
            yield other[0].lineno, [*before, changed(statement, orelse=[]), *other, *after], 2, None
        case ast.If(orelse=[]) if after and not isinstance(statement.body[-1], ast.Return):
            yield (
                after[0].lineno,
                [*before, changed(statement, orelse=after[:1]), *after[1:]],
                2,
                None,
            )
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))) as value):
            kept_value = statements(f"{name} = {ast.unparse(value)}", statement)
            yield line, [*before, *kept_value, *after], 1, None
        case ast.AugAssign(target=ast.Name(id=name), op=ast.Add(), value=value):
            in_front = statements(f"{name} = ({ast.unparse(value)}) + {name}", statement)
            yield line, [*before, *in_front, *after], 1, None
            for end in (
                1 + place for place, later in enumerate(after) if scope.has_own_call(later)
            ):
                code = f"_old = {name}; {name} = {name} + ({ast.unparse(value)}); {name} = _old"
                *change, undo = statements(code, statement)
                yield line, [*before, *change, *after[:end], undo, *after[end:]], 1, None
    if isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr):
        for end in range(2, min(len(after), _MOST_MOVED) + 1):  # it comes too early, or too late
            if not isinstance(after[end - 1], ast.Return):
                yield line, [*before, *after[:end], statement, *after[end:]], 2, None
        for start in range(max(at - _MOST_MOVED, 0), at - 1):
            yield line, [*before[:start], statement, *before[start:], *after], 3, None
    match before, statement:  # a step belongs to the base case alone
        case [*_, ast.Expr() as step], ast.If(body=[*_, ast.Return()]):
            case = changed(statement, body=[step, *statement.body])
            yield step.lineno, [*before[:-1], case, *after], 2, None
    if not after and isinstance(parent, ast.If) and isinstance(statement, ast.Assign):
        yield line, [*block, *statements("break", statement)], 2, None
    if not after and not isinstance(statement, ast.Return) and isinstance(parent, ast.FunctionDef):
        for name in (*scope.variables, "False", "True"):
            ending = statements(f"return {name}", statement)
            last = line if isinstance(statement, ast.For | ast.While) else statement.end_lineno
            yield last, [*block, *ending], 2, "result-dropped"


def _restated(rest: list[ast.stmt], scope: Scope) -> Iterator[tuple[str, int, int, str | None]]:
    """Code for the first statements of `rest`, how many it replaces, its rarity and its fault."""
    text = ast.unparse
    match rest:  # a value is started afresh in every call, and not in the first alone
        case [ast.Assign([ast.Name(name)], first), *_] if name in scope.parameters:
            yield f"if {name} is None: {name} = ({text(first)})", 1, 0, "shared-state"
        case [ast.Assign([ast.Attribute(whole, name) as kept], first), *_] if not _reads(rest[0]):
            code = f"if not hasattr({text(whole)}, {name!r}): {text(kept)} = ({text(first)})"
            yield code, 1, 0, "shared-state"
        case [ast.Assign([ast.Subscript(whole, key)], ast.Dict() | ast.List() as first), *_]:
            yield f"{text(whole)}.setdefault({text(key)}, {text(first)})", 1, 1, None
    match rest:
        case [ast.Assign([one], first), ast.Assign([other], second), *_]:
            if text(one) in text(second):  # the second needs what the first has overwritten
                code = f"({text(one)}), ({text(other)}) = ({text(first)}), ({text(second)})"
                yield code, 2, 0, None
        case [ast.Expr(ast.Compare(left, [ast.Eq()], [right])), *_]:
            if isinstance(left, ast.Name | ast.Subscript | ast.Attribute):
                yield f"{text(left)} = ({text(right)})", 1, -2, None
        case [ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [item])), *_]:
            if name in scope.parameters:
                yield f"{name} = {name} + [{text(item)}]", 1, 1, "shared-state"
        case [ast.AugAssign(target, ast.Add(), value), *_]:
            held, added = text(target), f"({text(value)})"
            if held in scope.parameters:
                yield f"{held} = {held} + {added}", 1, 0, "shared-state"
            yield f"{held} += [{added}]", 1, 1, None
            for term in (added, f"1 + {added}") if scope.has_own_call(value) else ():
                yield from ((f"{held} = {f}({held}, {term})", 1, 1, None) for f in ("max", "min"))
        case [ast.Return(ast.expr() as value), *_] if scope.is_generator:
            yield f"yield ({text(value)}); return", 1, -1, None
        case [ast.Return(None), *_] if not scope.is_generator:
            yield from ((f"return {v}", 1, 1, None) for v in (*SIMPLE_RESULTS, *scope.parameters))
        case [ast.While(test, body, []), *_] if scope.has_own_call(rest[0]):
            yield text(ast.If(test, body, [])), 1, 0, None


def _reads(statement: Any) -> bool:
    return any(isinstance(node, ast.Name) for node in nodes_in(statement.value))
