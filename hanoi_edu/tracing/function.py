"""What the tracer needs to know about a function, and whose code it is."""

import dis
import inspect
import os
import re
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from types import CodeType, FrameType
from typing import Any

RETURNS = {dis.opmap.get(name) for name in ("RETURN_VALUE", "RETURN_CONST")}
_BACKWARD_JUMPS = {number for name, number in dis.opmap.items() if "JUMP_BACKWARD" in name}
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_PAUSING = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
# Code that runs in a frame of its own, though nobody called a function.
_IMPLICIT = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "__annotate__"}
_LIBRARIES = tuple(
    os.path.normcase(os.path.join(folder, ""))
    for folder in (
        os.path.dirname(os.path.dirname(__file__)),
        os.path.dirname(os.__file__),
        sysconfig.get_path("purelib"),
        site.getusersitepackages(),
        *site.getsitepackages()[-1:],
    )
    if folder  # Pyodide has no folder for the user's packages
)


@dataclass(frozen=True, slots=True, eq=False)
class Function:
    """What all calls of one function share."""

    code: CodeType
    parameters: tuple[str, ...]
    bytecode: bytes
    is_generator: bool
    has_loop: bool
    spins: bool  # see `has_silent_loop`
    is_hidden: bool
    is_special: bool  # it is a generator or a coroutine, or it `spins` or `is_hidden`
    written_returns: frozenset[int]
    read_arguments: Callable[[Any], tuple[Any, ...]]  # from a frame's local variables

    @classmethod
    def of(cls, code: CodeType, is_library: bool = False) -> "Function":
        starred = bool(code.co_flags & inspect.CO_VARARGS) + bool(
            code.co_flags & inspect.CO_VARKEYWORDS
        )
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
        is_function = code.co_flags & inspect.CO_OPTIMIZED and code.co_name not in _IMPLICIT
        is_hidden, pauses = is_library or not is_function, bool(code.co_flags & _PAUSING)
        spins = has_silent_loop(code)
        return cls(
            code,
            names,
            code.co_code,
            is_generator=bool(code.co_flags & inspect.CO_GENERATOR),
            has_loop=not _BACKWARD_JUMPS.isdisjoint(code.co_code[::2]),
            spins=spins,
            is_hidden=is_hidden,
            is_special=pauses or spins or is_hidden,
            written_returns=frozenset() if is_hidden else _written_returns(code),
            read_arguments=itemgetter(*names)
            if len(names) > 1 and not pauses
            else lambda variables: tuple(map(variables.get, names)),
        )


def has_silent_loop(code: CodeType) -> bool:
    """True for a loop like `while True: pass`, for which Python 3.11 reports no lines."""
    return sys.version_info < (3, 12) and _JUMP_TO_ITSELF in code.co_code


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@lru_cache(maxsize=256)
def _written_returns(code: CodeType) -> frozenset[int]:
    """The offsets of the returns that have a value in the source, be it None.

    Python adds a `return None` of its own where a function ends. That has the position of the
    statement before it, and a written one has the position of the word None.
    """
    steps = [step for step in dis.get_instructions(code) if step.opname != "NOP"]
    leaving = re.compile("RETURN|CONST|POP_TOP|POP_ITER|POP_EXCEPT")
    worked_at = {step.positions for step in steps if not leaving.search(step.opname)}
    written = set()
    for before, step in pairwise(steps):
        if step.opcode in RETURNS:
            value = step if step.opname == "RETURN_CONST" else before
            _first, _last, start, end = value.positions or (None,) * 4
            is_word = (end or 0) - (start or 0) == len("None") and value.positions not in worked_at
            if is_word or "CONST" not in value.opname or value.argval is not None:
                written.add(step.offset)
    return frozenset(written)


def in_library(frame: FrameType) -> bool:
    code = frame.f_code
    return (
        os.path.normcase(code.co_filename).startswith((*_LIBRARIES, "<frozen"))
        # The methods that dataclass and namedtuple write:
        or code.co_qualname.startswith("__create_fn__")
        or str(frame.f_globals.get("__name__")).startswith("namedtuple_")
    )
