"""The special methods that code may call without naming them, as `len(x)` calls `__len__`."""

import dis
from collections.abc import Iterable, Iterator
from types import CodeType

_TEXT = "str repr format"
# By an instruction's name, the global that it loads, or its operator.
_CALLED_BY = {
    **dict.fromkeys(["FORMAT_VALUE", "FORMAT_SIMPLE", "FORMAT_WITH_SPEC", "str", "format"], _TEXT),
    **dict.fromkeys(["GET_ITER", "GET_YIELD_FROM_ITER", "LIST_EXTEND", "list", "tuple"], "iter"),
    **dict.fromkeys(["BINARY_SUBSCR", "BINARY_SLICE", "[]"], "getitem"),
    "STORE_SUBSCR": "setitem", "DELETE_SUBSCR": "delitem", "CONTAINS_OP": "contains",
    "UNARY_NEGATIVE": "neg", "UNARY_INVERT": "invert",
    "==": "eq", "!=": "ne eq", "<": "lt gt", ">": "gt lt", "<=": "le ge", ">=": "ge le",
    "+": "add radd", "-": "sub rsub", "*": "mul rmul", "/": "truediv", "//": "floordiv",
    "%": f"mod {_TEXT}", "**": "pow", "@": "matmul", "&": "and", "|": "or", "^": "xor",
}  # fmt: skip


def special_methods_in(codes: Iterable[CodeType]) -> set[str]:
    """Which of them really run depends on the objects, so this is only what is possible."""
    steps = (step for code in codes for step in dis.get_instructions(code))
    return {f"__{name}__" for step in steps for name in _called_by(step)}


def _called_by(step: dis.Instruction) -> Iterator[str]:
    key = step.opname
    if key == "LOAD_GLOBAL":
        yield (key := step.argval)
    elif key == "COMPARE_OP":
        key = step.argval
    elif key == "BINARY_OP":
        key = step.argrepr.rstrip("=")
    yield from _CALLED_BY.get(key, "").split()
