"""Find the arguments from which a class would make an object, so as to write it as Link(4)."""

import dis
import re
from functools import lru_cache
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any

# All that `self.a = a` and `self.a, self.b = a, b` compile to. Nothing here calls or jumps.
_STORING = re.compile(
    r"RESUME|NOP|LOAD_FAST\w*|LOAD_CONST|SWAP|BUILD_TUPLE|UNPACK_SEQUENCE|STORE_ATTR|RETURN_\w+"
)


def arguments_for(kind: type, fields: dict[str, Any]) -> list[Any] | None:
    """The arguments that give exactly these fields. None unless `__init__` only stores them.

    A None at the end is left out if it is the default.
    """
    inherited = {
        name: next(vars(base)[name] for base in kind.__mro__ if name in vars(base))
        for name in ("__init__", "__setattr__")
    }
    init = inherited["__init__"]
    if type(init) is not FunctionType or inherited["__setattr__"] is not object.__setattr__:
        return None
    names = _stored_in(init.__code__)
    if not names or fields.keys() != set(names):
        return None
    arguments, defaults = [fields[name] for name in names], list(init.__defaults__ or ())
    while arguments and defaults and arguments[-1] is None and defaults.pop() is None:
        arguments.pop()
    return arguments


@lru_cache(maxsize=256)
def _stored_in(code: CodeType) -> tuple[str, ...]:
    """The attribute that gets each parameter, in their order. Empty if the code does more."""
    if not all(_STORING.fullmatch(step.opname) for step in dis.get_instructions(code)):
        return ()
    blank, tokens = SimpleNamespace(), [object() for _place in range(code.co_argcount - 1)]
    try:
        FunctionType(code, {})(blank, *tokens)
    except (TypeError, ValueError, AttributeError, NameError):
        return ()
    names = {id(token): name for name, token in vars(blank).items()}
    is_one_each = len(vars(blank)) == len(tokens) and names.keys() == set(map(id, tokens))
    return tuple(names[id(token)] for token in tokens) if is_one_each else ()
