"""Edits that build an expression or a step from the function's own variables and expressions."""

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from hanoi_edu.tutor.edits import Edit, replacing
from hanoi_edu.tutor.expression_edits import Scope
from hanoi_edu.tutor.samples import (
    CONSTANTS,
    DICT,
    LIST,
    NONE,
    NUMBER,
    OBJECT,
    SEQUENCES,
    SET,
    TEXT,
    TRUTH,
    TUPLE,
    Samples,
)
from hanoi_edu.tutor.syntax import (
    blocks_in,
    called_name,
    changed,
    filled,
    functions_in,
    own_nodes,
    statements,
)
from hanoi_edu.tutor.typed_edits import base_cases

_LONGEST_PART, _MOST_PARTS = 30, 40  # characters; parts
_CONVERSIONS = {
    NUMBER: ("str(_)", "abs(_)", "-_", "[_]", "2 * _", "_ % 10", "_ + 1", "_ - 1", "_ == 0"),
    TEXT: ("_.lower()", "_.strip()", "_[::-1]", "int(_)", "[_]", "_[0]", "_[1:]", "len(_)"),
    LIST: ("_[::-1]", "_[0]", "_[1:]", "[_]", "len(_)", "''.join(_)", "tuple(_)"),
    TUPLE: ("list(_)", "_[0]", "_[1]", "[_]"),
    DICT: ("_.values()", "_.items()", "dict(_)"),
    SET: ("set(_)", "len(_)"),
    TRUTH: ("not _",),
}
# How a value of the first type may be joined with a part of the second.
_JOINS = {
    (NUMBER, NUMBER): ("_ + {}", "_ - {}", "_ * {}", "_ + {} + 1", "max(_, {})", "min(_, {})"),
    (TEXT, TEXT): ("_ + {}", "{} + _"),
    (TEXT, NUMBER): ("_ + str({})", "str({}) + _"),
    (LIST, LIST): ("_ + {}", "{} + _"),
    (DICT, DICT): ("{} | _",),
    (SET, SET): ("_ | {}",),
    (TRUTH, TRUTH): ("_ and {}", "_ or {}"),
    **{(LIST, item): ("_ + [{}]", "[{}] + _") for item in (NUMBER, TEXT, TUPLE)},
    **{(NONE, other): ("_ or {}",) for other in (NUMBER, TEXT, LIST, OBJECT)},
}
_STEPS = {LIST: ("{}.append({})",), SET: ("{}.add({})", "{}.discard({})")}
_HOLDS_VALUE = (ast.Return, ast.Assign, ast.AugAssign, ast.For, ast.Yield, ast.Call, ast.ListComp)
_NO_VALUES = (ast.Slice, ast.Starred, ast.FormattedValue, ast.Lambda, ast.Yield, ast.YieldFrom)


def graft_edits(
    function: ast.FunctionDef, own: frozenset[str], samples: Samples, may_add_case: bool
) -> Iterator[Edit]:
    """Every such edit of one function, and of those inside it."""
    outer = Scope.of(function, own)
    for inner in functions_in(function):
        grafts = _Grafts(inner, outer if inner is function else outer.inside(inner), samples)
        for parent in own_nodes(inner):
            for node in grafts.values_in(parent):
                for template, rarity in dict.fromkeys(grafts.templates(node, parent)):
                    yield replacing(parent, node, filled(template, node), rarity)
            yield from grafts.further_arguments(parent) if isinstance(parent, ast.Call) else ()
            yield from grafts.other_targets(parent) if isinstance(parent, ast.Assign) else ()
        yield from grafts.further_steps()
        if may_add_case and grafts.calls:
            yield from base_cases(inner, grafts.conditions, samples, rarity=3)


def _is_place(text: str) -> bool:
    """True for a variable or an attribute."""
    return all(map(str.isidentifier, text.split(".")))


class _Grafts:
    def __init__(self, function: ast.FunctionDef, scope: Scope, samples: Samples) -> None:
        self.function, self.scope, self.samples = function, scope, samples
        nodes = own_nodes(function)
        self._called = {node.func for node in nodes if isinstance(node, ast.Call)}
        self.variables = {name: self._types(name) for name in scope.variables if name != "_"}
        self.calls = [node for node in nodes if scope.is_own_call(node)]
        written = [
            ast.unparse(node)
            for node in nodes
            if isinstance(node, ast.Subscript | ast.Attribute | ast.BinOp | ast.Call)
            if node not in self._called and not scope.has_own_call(node)
        ]
        texts = dict.fromkeys([*self.variables, *written, *self._insides()])
        texts = dict.fromkeys([t for t in texts if len(t) <= _LONGEST_PART][:_MOST_PARTS])
        self.parts = {text: self._types(text) for text in texts}
        self.call_parts = {text: self._types(text) for text in map(ast.unparse, self.calls)}
        self.conditions = list(self._conditions())

    def _parsed(self, text: str) -> ast.expr:
        statement: Any = statements(text, self.function)[0]
        return statement.value

    def _types(self, text: str) -> frozenset[str]:
        return self.samples.types(self._parsed(text))

    def _named(self, *types: str) -> list[str]:
        return [name for name, held in self.variables.items() if held.intersection(types)]

    def _insides(self) -> Iterator[str]:
        """The items and the attributes of the variables."""
        for name in self._named(OBJECT):
            yield from (f"{name}.{field}" for field in self.samples.fields(self._parsed(name)))
        for name in self._named(*SEQUENCES):
            yield from (f"{name}[0]", f"len({name})", f"{name}[-1]", f"{name}[1:]")
            yield from (f"{name}[{index}]" for index in self._named(NUMBER))
        for name in self._named(DICT):
            yield from (f"{name}[{key}]" for key in self._named(NUMBER, TEXT))

    def _conditions(self) -> Iterator[str]:
        """Those on which a recursion may end."""
        numbers = [name for name in self._named(NUMBER) if name in self.scope.parameters]
        for name in numbers:
            yield from (f"{name} == 0", f"{name} <= 1")
            for whole in self._named(*SEQUENCES):
                yield from (f"{name} >= len({whole})", f"{name} >= len({whole}) // 2")
        for one, other in permutations(numbers, 2):
            yield from (f"{one} >= {other}", f"{one} > {other}")
        for name in self._named(*SEQUENCES):
            yield from (f"not {name}", f"len({name}) <= 1")
        yield from (f"{text} is None" for text, types in self.parts.items() if NONE in types)
        for whole in self._named(SET, DICT, LIST):
            yield from (f"{name} in {whole}" for name in self._named(NUMBER, TEXT))

    def values_in(self, parent: ast.AST) -> Iterator[ast.expr]:
        if not isinstance(parent, ast.FunctionDef | ast.Expr | ast.JoinedStr | ast.arg):
            for node in ast.iter_child_nodes(parent):
                is_read = not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
                if isinstance(node, ast.expr) and is_read and node not in self._called:
                    yield from () if isinstance(node, _NO_VALUES) else (node,)

    def templates(self, node: ast.expr, parent: ast.AST) -> Iterator[tuple[str, int]]:
        """What may stand in place of a value, and how rare each slip is."""
        if node is getattr(parent, "test", None):
            for condition in self.conditions:
                yield from ((f"_ or {condition}", 3), (f"_ and not {condition}", 3))
                yield from ((f"_ and {condition}", 3), (condition, 3))
            return
        types, text = self.samples.types(node), ast.unparse(node)
        is_whole = isinstance(parent, _HOLDS_VALUE) or node in self.calls
        is_simple = isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Constant)
        is_result = isinstance(parent, ast.Return | ast.Assign | ast.AugAssign)
        if isinstance(parent, ast.Return):
            types |= self.samples.result_types
        parts = self.parts | self.call_parts if is_result else self.parts
        for part, held in parts.items() if is_whole or is_simple else ():
            is_usual = part in self.variables and isinstance(node, ast.Name)  # tried already
            if part != text and not is_usual and (types & held or not (types and held)):
                yield part, 3
            for pair in ((a, b) for a in sorted(types) for b in sorted(held) if is_whole):
                yield from ((join.format(f"({part})"), 4) for join in _JOINS.get(pair, ()))
            if isinstance(parent, ast.Return) and part in self.variables and LIST in types:
                yield f"[{part}]", 3
        for kind in sorted(types):
            yield from ((constant, 3) for constant in CONSTANTS.get(kind, ()) if is_whole)
        if isinstance(node, ast.Constant):
            return
        for kind in sorted(self.samples.types(node)):
            yield from ((template, 3) for template in _CONVERSIONS.get(kind, ()))
        yield from ((f"_.{field}", 3) for field in self.samples.fields(node))

    def further_arguments(self, call: ast.Call) -> Iterator[Edit]:
        """For a call of a class, or of a function that was written."""
        name = called_name(call)
        for part in self.parts if name[:1].isupper() or name in self.scope.own else ():
            yield Edit(call.lineno, call, "args", [*call.args, filled(part, call)], 3)

    def other_targets(self, statement: ast.Assign) -> Iterator[Edit]:
        """The value, stored in another place."""
        target = statement.targets[0]
        places = [text for text, types in self.parts.items() if OBJECT in types]
        places = [f"{text}.{target.attr}" for text in places] if hasattr(target, "attr") else []
        for text in (*places, *self._named(*self.samples.types(statement.value))):
            new = changed(filled(text, target), ctx=ast.Store())
            yield Edit(statement.lineno, statement, "targets", [new], 3)

    def further_steps(self) -> Iterator[Edit]:
        """One more statement, at the end of a block or after a smaller call."""
        items = [text for text in self.parts if text in self.variables or text.endswith("]")]
        steps = [
            template.format(name, item)
            for kind, templates in _STEPS.items()
            for name in self._named(kind)
            for template in templates
            for item in items
            if name not in item
        ]
        counters = [
            text for text, types in self.parts.items() if NUMBER in types and _is_place(text)
        ]
        steps += [f"{text} {sign}= 1" for text in counters for sign in "+-"]
        for parent, field, block in blocks_in(self.function):
            for at, old in enumerate(block, 1):
                is_last = at == len(block) or isinstance(block[at], ast.Return)
                if not isinstance(old, ast.Return) and (is_last or self.scope.has_own_call(old)):
                    line = block[at].lineno if block[at:] else old.end_lineno or old.lineno
                    for step in steps:
                        longer = [*block[:at], *statements(step, old), *block[at:]]
                        yield Edit(line, parent, field, longer, 4)
