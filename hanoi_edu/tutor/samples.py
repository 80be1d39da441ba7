"""Tell the type of an expression, an edited one too, from values that a run has shown."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, product
from typing import Any

from hanoi_edu.tracing.values import fields_of
from hanoi_edu.tutor.syntax import called_name

NUMBER, TRUTH, TEXT, NONE, OBJECT = "number", "truth", "text", "none", "object"
LIST, TUPLE, DICT, SET = "list", "tuple", "dict", "set"
SEQUENCES, COLLECTIONS = frozenset([TEXT, LIST, TUPLE]), frozenset([TEXT, LIST, TUPLE, DICT, SET])
CONSTANTS = {
    NUMBER: ("0", "1"), TRUTH: ("True", "False"), TEXT: ("''",), LIST: ("[]", "[[]]"),
    NONE: ("None",), TUPLE: ("(0, 0)",), DICT: ("{}",),
}  # fmt: skip
_TYPES = {
    int: NUMBER, float: NUMBER, bool: TRUTH, str: TEXT, type(None): NONE, list: LIST, tuple: TUPLE,
    dict: DICT, set: SET, frozenset: SET,
}  # fmt: skip
_OF_NODES: dict[type, Any] = {
    ast.List: [], ast.ListComp: [], ast.Tuple: (), ast.Dict: {}, ast.DictComp: {}, ast.Set: set(),
    ast.SetComp: set(), ast.JoinedStr: "",
}  # fmt: skip
_OF_BUILT_INS = {
    "len": 1, "sum": 1, "int": 1, "float": 1, "abs": 1, "ord": 1, "str": "a", "chr": "a",
    "list": [], "sorted": [], "set": set(), "tuple": (), "any": True, "all": True,
    "isinstance": True,
}  # fmt: skip
_TAKE_ITEMS = ("len", "sum", "list", "sorted", "set", "tuple", "any", "all", "min", "max")
_MOST_ITEMS = 4  # that stand for all items of a collection
_Values = list[Any] | None  # None if they are not known, and empty if there can be none


def type_of(value: Any) -> str:
    return _TYPES.get(type(value), OBJECT)


def _distinct(values: Iterable[Any]) -> list[Any]:
    """One value of each type, and one that is not empty if there is any."""
    found: dict[type, Any] = {}
    for value in values:
        if type(value) not in found or (type(value) in _TYPES and not found[type(value)]):
            found[type(value)] = value
    return list(found.values())


class Samples:
    """Variables and functions are known by their names alone."""

    def __init__(
        self, variables: list[tuple[str, Any]], results: Iterable[tuple[str, Any]]
    ) -> None:
        self._variables, self._results = _by_name(variables), _by_name(results)
        self.negative = {name for name, value in variables if type(value) is int and value < 0}
        self._known: dict[ast.AST, _Values] = {}
        self.result_types = {type_of(v) for values in self._results.values() for v in values}

    def types(self, node: ast.AST) -> frozenset[str]:
        """Empty if they are not known."""
        return frozenset(map(type_of, self._values(node) or ()))

    def fields(self, node: ast.AST) -> list[str]:
        return [name for value in self._values(node) or () for name in fields_of(value) or ()]

    def must_fail(self, node: ast.AST) -> bool:
        """True if its parts have types that do not go together."""
        return self._values(node) == []

    def _values(self, node: ast.AST) -> _Values:
        if node not in self._known:
            parts = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
            values = [] if any(map(self.must_fail, parts)) else self._work_out(node)
            self._known[node] = values and _distinct(values)
        return self._known[node]

    def _work_out(self, node: ast.AST) -> _Values:
        match node:
            case ast.Name(id=name):
                return self._variables.get(name)
            case ast.Constant(value=value):
                return [value]
            case ast.BinOp(left, operator, right):
                return self._of_operator(left, operator, right)
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
                one, other = self.types(left), self.types(right)
                return [] if one and other and one.isdisjoint(other) else [True]
            case ast.Compare() | ast.UnaryOp(op=ast.Not()):
                return [True]
            case ast.UnaryOp(operand=operand):
                return self._values(operand)
            case ast.BoolOp(values=[one, *_, other]) | ast.IfExp(body=one, orelse=other):
                return _joined([self._values(one), self._values(other)])
            case ast.Subscript(value=whole, slice=index):
                return _joined([self._item(v, index) for v in self._values(whole) or [object()]])
            case ast.Attribute(value=whole, attr=name):
                return _joined([_field(v, name) for v in self._values(whole) or [object()]])
            case ast.Call():
                return self._of_call(node)
        return [_OF_NODES[type(node)]] if type(node) in _OF_NODES else None

    def _of_operator(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> _Values:
        """A truth value counts as a number only where it comes straight from a comparison."""
        sides = [[1] if isinstance(n, ast.Compare) else self._values(n) for n in (left, right)]
        if any(not side or OBJECT in map(type_of, side) for side in sides):
            return None
        found = []
        for one, other in product(*filter(None, sides)):
            match type_of(one), operator, type_of(other):
                case ("number", _, "number") | ("text", ast.Mod(), _):
                    found.append(one)
                case "text" | "list" | "tuple", ast.Add(), _ if type(one) is type(other):
                    found += [one, other]
                case "text" | "list" | "tuple", ast.Mult(), "number":
                    found.append(one)
                case "number", ast.Mult(), "text" | "list" | "tuple":
                    found.append(other)
                case "set", ast.Sub(), "set":
                    found.append(one)
                case _, ast.BitOr() | ast.BitAnd() | ast.BitXor(), _:
                    found.append(one)
        return found

    def _item(self, whole: Any, index: ast.expr) -> _Values:
        if type_of(whole) in SEQUENCES:
            if isinstance(index, ast.Slice):
                return [whole]
            has_index = not self.types(index) or self.types(index) & {NUMBER, TRUTH}
            return [*whole[:_MOST_ITEMS], *whole[-1:]] or None if has_index else []
        if type(whole) is dict:
            items = list(islice(whole.values(), _MOST_ITEMS))
            return [] if isinstance(index, ast.Slice) else items or None
        return None if type_of(whole) == OBJECT else []

    def _of_call(self, call: ast.Call) -> _Values:
        name, types = called_name(call), self.types(call.args[0]) if call.args else frozenset()
        if name in self._results:
            return self._results[name]
        if isinstance(call.func, ast.Attribute):
            return self._values(call.func.value) if name == "copy" else None
        if name in _TAKE_ITEMS and len(call.args) == 1 and types and types <= {NUMBER, TRUTH, NONE}:
            return []
        if name in ("min", "max") and len(call.args) > 1:
            return _joined([self._values(each) for each in call.args])
        return [_OF_BUILT_INS[name]] if name in _OF_BUILT_INS else None


def _by_name(pairs: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for name, value in pairs:
        found[name].append(value)
    return {name: _distinct(values) for name, values in found.items()}


def _joined(choices: list[_Values]) -> _Values:
    return None if None in choices else [value for values in choices for value in values or ()]


def _field(whole: Any, name: str) -> _Values:
    if type(whole) in _TYPES:
        return None if hasattr(whole, name) else []
    fields = fields_of(whole) or {}
    return [fields[name]] if name in fields else None
