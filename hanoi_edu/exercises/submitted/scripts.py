"""Read a Python file that was handed in as if it were a notebook."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hanoi_edu.exercises.submitted.code_cells import STRING_OR_COMMENT
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language.decoding import decode

_CELL_MARK = re.compile(r"(?m)^# (?:In\[[\d ]*\]:|%%(?: .*)?)$")  # Jupyter's and VS Code's
_DEFINITION = re.compile(r"(?:def|class|async def)\s|@")
_Cell = tuple[str, str]  # its type and its source


def read_script(content: bytes) -> Submission:
    """A notebook's export has its cells again. In any other file, each definition starts a cell.

    So a slip in one function costs the others nothing, and feedback shows just that function.
    """
    text = re.sub("\r\n?", "\n", decode(content).text)
    pieces = _CELL_MARK.split(text)
    is_export = len(pieces) > 1 and "import hanoi_edu" in text
    found = [c for piece in pieces for c in (_exported if is_export else _definitions)(piece)]
    cells = [{"cell_type": kind, "source": source.strip("\n")} for kind, source in found]
    return Submission.from_notebook({"cells": cells}) or Submission([])


def _definitions(text: str) -> Iterator[_Cell]:
    """Each top-level function or class, with the statements that follow it."""
    lines = text.split("\n")
    bare = STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text).split("\n")
    starts, is_decorated = [0], False
    for number, line in enumerate(bare):
        if _DEFINITION.match(line) and lines[number].startswith(line[:1]):
            starts += [] if is_decorated else [number]
            is_decorated = line.startswith("@")
    for start, end in pairwise([*starts, len(lines)]):
        yield "code", "\n".join(lines[start:end])


def _exported(piece: str) -> Iterator[_Cell]:
    """A code cell, and the text cells after it, each of which became a paragraph of comments."""
    paragraphs = piece.strip("\n").split("\n\n")
    texts: list[str] = []
    while paragraphs and all(re.match("#|$", line) for line in paragraphs[-1].split("\n")):
        texts.append(re.sub(r"(?m)^#!.*|^# coding: .*|^# ?", "", paragraphs.pop()))
    yield "code", "\n\n".join(paragraphs)
    yield from (("markdown", text) for text in reversed(texts))
