"""The source of the functions that ran, as one listing."""

import inspect
import linecache
import tokenize
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from os.path import commonprefix
from types import CodeType
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Token

from hanoi_edu.language import _

MOST_LINES, LONGEST_LINE = 400, 200  # of one function
_COLOURED = {
    "comment": Token.Comment,
    "keyword": Token.Keyword,
    "string": Token.String,
    "number": Token.Number,
    "name": Token.Name.Function,
}

Row = tuple[int | None, list[tuple[str, str]]]  # a line's number, and its (colour, text) pieces


class Listing:
    """Functions in the order of their first call. An inner one shows inside its outer one."""

    def __init__(self, codes: Iterable[CodeType]) -> None:
        self.rows: list[Row] = []
        self._places: dict[tuple[str, int], int] = {}
        for code in codes:
            if self.row(code, code.co_firstlineno) >= 0:
                continue
            if self.rows:
                self.rows.append((None, []))
            lines = _lines(code)
            if not lines:
                missing = _("Python has not kept the source of {name}.").format(name=code.co_name)
                self.rows.append((None, [("comment", missing)]))
            for number, pieces in enumerate(_coloured(lines), code.co_firstlineno):
                self._places.setdefault((code.co_filename, number), len(self.rows))
                self.rows.append((number, pieces))

    def row(self, code: CodeType, line: int) -> int:
        """Where that line stands in the listing, or -1."""
        return self._places.get((code.co_filename, line), -1)


def _lines(code: CodeType) -> list[str]:
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :][:MOST_LINES]
    last = max((position[1] or 0 for position in code.co_positions()), default=0)
    count = max(last - code.co_firstlineno + 1, 1)
    if code.co_name != "<lambda>":
        # Lines that can never run have no position, and may be the very mistake.
        with suppress(tokenize.TokenError, SyntaxError):
            count = max(count, len(inspect.getblock(lines)))
    lines = [line.rstrip().expandtabs(4)[:LONGEST_LINE] for line in lines[:count]]
    indent = len(commonprefix([line[: -len(line.lstrip())] for line in lines if line]))
    return [line[indent:] for line in lines]


def _coloured(lines: list[str]) -> list[list[tuple[str, str]]]:
    rows: list[list[tuple[str, str]]] = [[]]
    tokens = PythonLexer().get_tokens_unprocessed("\n".join(lines) + "\n")
    for colour, run in groupby(tokens, lambda token: _colour(token[1])):
        first, *others = "".join(token[2] for token in run).split("\n")
        rows[-1].append((colour, first))
        rows += [[(colour, other)] for other in others]
    return [[piece for piece in row if piece[1]] for row in rows[: len(lines)]]


def _colour(token: Any) -> str:
    return next((name for name, kind in _COLOURED.items() if token in kind), "")
