"""Find out, without running it, what a function could touch outside its process.

Every object that the function or its arguments lead to is looked at. Whatever is not known to be
harmless, or to be seen by the guard, counts as unknown.
"""

import builtins
import dis
import gc
import io
import sys
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from types import BuiltinFunctionType, CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any, NamedTuple

from hanoi_edu.checking.running.reach import is_learners, is_learners_module
from hanoi_edu.tracing.function import codes_in
from hanoi_edu.tracing.printing import CONSOLE, is_write_of_stdout

_MOST_OBJECTS = 200_000
_ATOMS = {int, float, complex, bool, str, bytes, range, type(None)}
_HARMLESS = {
    "__future__", "abc", "array", "ast", "bisect", "builtins", "calendar", "cmath", "collections",
    "contextlib", "copy", "dataclasses", "datetime", "decimal", "enum", "fnmatch", "fractions",
    "functools", "graphlib", "hanoi_edu", "hashlib", "heapq", "inspect", "itertools", "json",
    "math", "numbers", "operator", "pprint", "queue", "random", "re", "reprlib", "stat",
    "statistics", "string", "sys", "textwrap", "thread", "time", "traceback", "types", "typing",
    "unicodedata", "weakref", "weakrefset", "collections_abc",
}  # fmt: skip
_GUARDED = {
    "os", "posixpath", "ntpath", "genericpath", "pathlib", "glob", "shutil", "filecmp", "io", "csv",
    "numpy", "logging",
}  # fmt: skip
_DISPLAY = ("IPython.display", "IPython.core.display")
# The built-in functions of `os` that only read, or that raise an audit event.
_OF_OS = {
    "access", "fspath", "getcwd", "listdir", "lstat", "readlink", "scandir", "stat", "DirEntry",
    "chmod", "link", "mkdir", "remove", "rename", "replace", "rmdir", "symlink", "system",
    "truncate", "unlink", "utime",
}  # fmt: skip
# Some of `os.path` is built in under such names, as `isdir` is on Windows. All only read.
_OF_OS_PATH = "_path_"
_FINDS_BY_TEXT = (eval, exec, globals, __import__)


class Risk(IntEnum):
    NONE = 0
    GUARDED = 1  # it can use files, in ways that the guard sees
    UNKNOWN = 2  # it uses code whose acts the guard may miss
    OPEN = 3  # it can reach a file, a database or a connection that is already open


class Exposure(NamedTuple):
    risk: Risk = Risk.NONE
    name: str = ""  # by which the learner's code reaches the cause of that risk


def exposure_of(*roots: Any) -> Exposure:
    """The greatest risk among all that these functions and values lead to."""
    worst = Exposure()
    seen: dict[int, Any] = {}
    modules: list[tuple[ModuleType, str]] = []
    mentioned: set[str] = set()
    waiting = [(root, "") for root in roots]
    while waiting and worst.risk < Risk.OPEN:
        value, name = waiting.pop()
        if type(value) not in _ATOMS and id(value) not in seen and not is_write_of_stdout(value):
            seen[id(value)] = value
            if len(seen) > _MOST_OBJECTS:
                return max(worst, Exposure(Risk.UNKNOWN, name))
            if (risk := _risk(value)) > worst.risk:
                worst = Exposure(risk, name or getattr(value, "__name__", type(value).__name__))
            if isinstance(value, ModuleType):
                modules.append((value, name))
            elif isinstance(value, FunctionType) and is_learners(value):
                mentioned.update(*(code.co_names for code in codes_in(value.__code__)))
                waiting += _named_by(value)
            waiting += [(part, name) for part in _parts(value) if type(part) not in _ATOMS]
        if not waiting:
            waiting = [each for each in _members(modules, mentioned) if id(each[0]) not in seen]
    saves = next((name for name in mentioned if name.startswith("save")), "")  # as a Pen can
    return max(worst, Exposure(Risk.GUARDED, saves)) if saves else worst


def _members(modules: list[tuple[ModuleType, str]], names: set[str]) -> Iterator[tuple[Any, str]]:
    """What the learner's code may take from these modules."""
    for module, name in modules:
        for attribute in sorted(names & vars(module).keys()):
            if type(member := vars(module)[attribute]) not in _ATOMS:
                yield member, f"{name}.{attribute}"


@lru_cache(maxsize=256)
def _outer_names(code: CodeType) -> tuple[list[str], list[str]]:
    """The global names that this code loads, and the modules that it imports."""
    steps = [step for part in codes_in(code) for step in dis.get_instructions(part)]
    loaded = [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    return loaded, [step.argval for step in steps if step.opname == "IMPORT_NAME"]


def _named_by(fn: FunctionType) -> Iterator[tuple[Any, str]]:
    loaded, imported = _outer_names(fn.__code__)
    for name in loaded:
        yield fn.__globals__.get(name, vars(builtins).get(name)), name
    for name in imported:
        yield sys.modules.get(name) or ModuleType(name), name
    yield from zip(fn.__closure__ or (), fn.__code__.co_freevars, strict=True)


def _parts(value: Any) -> list[Any]:
    """The objects that `value` holds. A library's globals and classes are not entered."""
    if isinstance(value, FunctionType):
        return [value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)]
    if isinstance(value, type):
        return [*vars(value).values(), *value.__bases__] if is_learners(value) else []
    if isinstance(value, BuiltinFunctionType):
        return [] if isinstance(value.__self__, ModuleType) else [value.__self__]
    if isinstance(value, ModuleType) or _is_captured(value) or _is_logger(value):
        return []
    return gc.get_referents(value)


def _is_logger(value: Any) -> bool:
    """A repeat runs with logging switched off, so the files of a logger's handlers are safe."""
    logging = sys.modules.get("logging")
    if logging is None or not isinstance(value, logging.Logger):
        return False
    return value is logging.root or logging.root.manager.loggerDict.get(value.name) is value


def _is_captured(value: Any) -> bool:
    """True for a stream whose text a run takes as its printed output."""
    streams = sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__, CONSOLE
    return any(value is stream for stream in streams)


def _risk(value: Any) -> Risk:
    if isinstance(value, ModuleType):
        is_own = is_learners_module(value.__name__) and hasattr(value, "__file__")
        return Risk.NONE if is_own else _risk_of_library(value.__name__)
    if isinstance(value, FunctionType | BuiltinFunctionType | type):
        return _risk_of_code(value)
    if _is_captured(value) or isinstance(value, io.StringIO | io.BytesIO | GeneratorType):
        return Risk.NONE
    kind = type(value)
    is_open = any("close" in vars(base) and not is_learners(base) for base in kind.__mro__)
    return Risk.OPEN if is_open or kind.__name__ == "memmap" else _risk_of_code(kind)


def _risk_of_code(code: Any) -> Risk:
    if is_learners(code):
        return Risk.NONE
    if any(code is each for each in _FINDS_BY_TEXT):
        return Risk.UNKNOWN
    if code.__module__ in ("posix", "nt"):
        is_known = code.__name__ in _OF_OS or code.__name__.startswith(_OF_OS_PATH)
        return Risk.GUARDED if is_known else Risk.OPEN  # most take a descriptor
    is_python = isinstance(code, FunctionType)  # functools.wraps changes its __module__
    module = code.__globals__.get("__name__") if is_python else code.__module__
    return _risk_of_library(module or "builtins")


def _risk_of_library(module: str) -> Risk:
    package = module.partition(".")[0].lstrip("_")
    if package in _HARMLESS or module in _HARMLESS or module.startswith(_DISPLAY):
        return Risk.NONE
    return Risk.GUARDED if package in _GUARDED else Risk.UNKNOWN
