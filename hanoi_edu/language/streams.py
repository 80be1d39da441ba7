"""Printing that never fails. On Windows, output sent to a file has a small set of characters."""

import io
import sys


def escape_unprintable() -> None:
    """Make the standard streams write `\\u2192` for a character that their encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed and _may_fail(stream):
            stream.reconfigure(errors="backslashreplace")


def _may_fail(stream: io.TextIOWrapper) -> bool:
    """Windows starts with "surrogateescape", which rescues only the bytes of a file's name."""
    if stream.errors == "surrogateescape":
        return stream.encoding != "utf-8"
    return stream.errors == "strict"
