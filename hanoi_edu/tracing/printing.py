"""Catch what a run prints, also through a name for sys.stdout that was bound before the run."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import BuiltinMethodType, MethodType
from typing import Any


class _Console(io.TextIOBase):
    """sys.stdout and sys.stderr in every run. Code that keeps it still prints after its run."""

    def write(self, text: str) -> int:
        return 0 if sys.stdout is self else sys.stdout.write(text)

    def close(self) -> None:
        """Later runs need it."""


CONSOLE = _Console()


@contextmanager
def printing_to(printed: io.StringIO, names: dict[str, Any]) -> Iterator[None]:
    """`names` are the function's globals, among which may be `write = sys.stdout.write`."""
    streams = {id(stream): stream for stream in (CONSOLE, sys.stdout, sys.__stdout__) if stream}
    with ExitStack() as stack:
        for name, value in list(names.items()):
            is_method = type(value) in (BuiltinMethodType, MethodType)
            if is_method and id(value.__self__) in streams and value.__name__ == "write":
                stack.enter_context(_replaced(names, name, printed.write))
        for stream in streams.values():
            with suppress(TypeError):  # it takes no attributes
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
