"""Catch what a run prints, also through a name for sys.stdout that was bound before the run."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import BuiltinMethodType, FunctionType, MethodType
from typing import Any

_ROUTINES = (BuiltinMethodType, MethodType, FunctionType)


class _Console(io.TextIOBase):
    """sys.stdout and sys.stderr in every run. Code that keeps it still prints after its run."""

    def write(self, text: str) -> int:
        return 0 if sys.stdout is self else sys.stdout.write(text)

    def close(self) -> None:
        """Do nothing, as later runs print to this same object."""


CONSOLE = _Console()


def _streams() -> list[Any]:
    return [stream for stream in (CONSOLE, sys.stdout, sys.__stdout__) if stream]


def is_write_of_stdout(value: Any) -> bool:
    """True if `value` is a standard stream's `write` method, or IPython's wrapper of one."""
    if type(value) not in _ROUTINES or getattr(value, "__name__", "") != "write":
        return False
    if type(value) is not FunctionType:
        return any(value.__self__ is stream for stream in _streams())
    is_ipythons = str(value.__module__).startswith("IPython.")
    return is_ipythons and any(is_write_of_stdout(c.cell_contents) for c in value.__closure__ or ())


@contextmanager
def printing_to(printed: io.StringIO, names: dict[str, Any]) -> Iterator[None]:
    """`names` are the function's globals, among which may be `write = sys.stdout.write`."""
    with ExitStack() as stack:
        for name in [name for name, value in list(names.items()) if is_write_of_stdout(value)]:
            stack.enter_context(_replaced(names, name, printed.write))
        for stream in _streams():
            with suppress(TypeError):  # the stream has no __dict__
                stack.enter_context(_replaced(vars(stream), "write", printed.write))
        with redirect_stdout(CONSOLE), redirect_stderr(CONSOLE):
            yield


@contextmanager
def _replaced(names: dict[str, Any], name: str, value: Any) -> Iterator[None]:
    before = {name: names[name]} if name in names else {}
    names[name] = value
    try:
        yield
    finally:
        names.pop(name, None)
        names.update(before)
