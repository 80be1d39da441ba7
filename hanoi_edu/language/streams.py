"""Printing that never fails. On Windows, output sent to a file has a small set of characters."""

import io
import sys


def escape_unprintable() -> None:
    """Make the standard streams write `\\u2192` for a character that their encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed and stream.errors == "strict":
            stream.reconfigure(errors="backslashreplace")
