"""Read a lesson's file, Markdown or a notebook, as cells that know where they stand in it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from hanoi_edu.course.slideshow import NOTES, SKIP, SLIDE, slide_type_of
from hanoi_edu.course.storage import parse
from hanoi_edu.language import _
from hanoi_edu.syllabus import EXERCISE_MARK, CourseError, slip
from hanoi_edu.syllabus.slips import read_text

MAY_FAIL = "raises-exception"  # Jupyter's tag for a cell whose error does not stop a run
SLIDE_MARK = re.compile(r"^<!-- *slide\b(?P<type>|[ ]*[:：][^\n>]*?) *-->[ \t]*$\n*", re.MULTILINE)
_FENCE = re.compile(
    r"^(?P<fence>`{3,}|~{3,})(?P<info>[^`\n]*)\n(?P<inside>.*?)"
    r"(?:^(?P=fence)[`~]*[ \t]*$|(?P<open>\Z))",
    re.MULTILINE | re.DOTALL,
)
_CODE_SPAN = re.compile(r"`[^`\n]+`")
_PYTHON = re.compile(r" *(python3?|py)\b", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"---\n\w+:.*?\n---\n", re.DOTALL)
_CELL_BREAK = r"\n[ \t]*\n[ \t]*\n"
_MISWRITTEN_MARK = re.compile(r"<!-+ *exc?er[cs]i[sz]es?[:： ]+[\"']?[\w.-]*[\"']? *-+>", re.I)


@dataclass(frozen=True)
class SourceCell:
    kind: Literal["markdown", "code", "exercise"]
    text: str  # of an exercise, its id
    path: Path
    line: int = 1  # where the text begins: in the file or, in a notebook, in the cell
    cell_number: int | None = None  # in a notebook, from 1
    id: str = ""
    may_fail: bool = False
    attachments: dict[str, Any] = field(default_factory=dict)
    slide_type: str = ""

    def slip(self, words: str, lines_down: int = 0) -> CourseError:
        line = self.line + lines_down
        if self.cell_number is None:
            return slip(self.path, line, words)
        place = _("{path}, cell {number}").format(path=self.path, number=self.cell_number)
        return slip(Path(place), line, words)

    def slip_at(self, words: str, offset: int) -> CourseError:
        return self.slip(words, self.text.count("\n", 0, offset))

    def part(self, start: int, end: int, **changes: Any) -> "SourceCell":
        """That much of the text, without the blank lines around it."""
        text = re.sub(r"\A([ \t]*\n)*", "", self.text[start:end])
        line = self.line + self.text.count("\n", 0, end - len(text))
        return replace(self, text=text.rstrip(), line=line, **changes)

    def without_slide_marks(self) -> "SourceCell":
        text = self.text
        marks = list(SLIDE_MARK.finditer(without_code(text))) if self.kind == "markdown" else []
        for mark in reversed(marks):
            text = text[: mark.start()] + text[mark.end() :]
        return replace(self, text=text.rstrip()) if marks else self


def read_lesson(path: Path) -> list[SourceCell]:
    cells = _notebook_cells(path) if path.suffix.lower() == ".ipynb" else _markdown_cells(path)
    return list(_with_ids([piece for cell in cells for piece in _split(cell)]))


def without_code(markdown: str) -> str:
    """A text of the same length, with a dot for each character of its code."""
    for code in (_FENCE, _CODE_SPAN):
        markdown = code.sub(lambda found: "." * len(found[0]), markdown)
    return markdown


def _markdown_cells(path: Path) -> Iterator[SourceCell]:
    """A block in ```python is a code cell. Other fenced blocks are shown, and not run."""
    text = read_text(path)
    whole = SourceCell("markdown", text, path)
    start = header.end() if (header := _FRONT_MATTER.match(text)) else 0
    for block in _FENCE.finditer(text, start):
        is_code = block["fence"][0] == "`" and _PYTHON.match(block["info"])
        if block["open"] is not None or is_code and re.search(r"(?m)^```py", block["inside"]):
            words = _("This block has no end. Add a line with {fence} after it.")
            raise whole.slip_at(words.format(fence=block["fence"]), block.start())
        if is_code:
            yield whole.part(start, block.start())
            yield whole.part(*block.span("inside"), kind="code", may_fail=MAY_FAIL in block["info"])
            start = block.end()
    yield whole.part(start, len(text))


def _notebook_cells(path: Path) -> Iterator[SourceCell]:
    """Its outputs are not used, and neither are its raw cells."""
    notebook = parse(path.read_bytes())
    if notebook is None:
        raise slip(path, 1, _("This is not a notebook. Open it in JupyterLab, and save it again."))
    cells = notebook["cells"]
    while cells and not cells[-1]["source"].strip():
        cells.pop()
    for number, cell in enumerate(cells, 1):
        if built := re.fullmatch(r"(.+)-(statement|answer|check)", str(cell.get("id"))):
            words = _(
                "This cell belongs to an exercise that was built before. Replace the exercise's "
                "cells with one text cell that holds: <!-- exercise: {id} -->"
            )
            raise SourceCell("markdown", "", path, 1, number).slip(words.format(id=built[1]))
        if cell["cell_type"] in ("markdown", "code"):
            yield SourceCell(
                cell["cell_type"],
                cell["source"],
                path,
                cell_number=number,
                id=str(cell.get("id") or ""),
                may_fail=MAY_FAIL in str((cell.get("metadata") or {}).get("tags")),
                attachments=cell.get("attachments") or {},
                slide_type=slide_type_of(cell.get("metadata")),
            )


def _split(cell: SourceCell) -> Iterator[SourceCell]:
    """Text is split at each exercise and, in a Markdown file, at two blank lines."""
    if cell.kind == "code":
        if mark := EXERCISE_MARK.search(cell.text):
            words = _("This line is in a code cell. Put it in text, such as a Markdown cell.")
            raise cell.slip_at(words, mark.start())
        yield cell
        return
    prose = without_code(cell.text)
    marks = list(re.finditer(EXERCISE_MARK, prose))
    for found in _MISWRITTEN_MARK.finditer(prose):
        if not any(mark.start() <= found.start() < mark.end() for mark in marks):
            words = _("Write <!-- exercise: its-id --> in just this way, on a line of its own.")
            raise cell.slip_at(words, found.start())
    breaks = [] if cell.cell_number else re.finditer(_CELL_BREAK, prose)
    start, pieces = 0, []
    for found in sorted([*marks, *breaks], key=lambda each: each.start()):
        pieces.append(cell.part(start, found.start()))
        if found in marks:
            pieces.append(cell.part(*found.span(1), kind="exercise"))
        start = found.end()
    pieces = [piece for piece in [*pieces, cell.part(start, len(cell.text))] if piece.text]
    # A notebook cell's slide type is its first piece's. Each other piece begins a slide.
    rest = cell.slide_type if cell.slide_type in ("", NOTES, SKIP) else SLIDE
    yield from [*pieces[:1], *(replace(piece, slide_type=rest) for piece in pieces[1:])]


def _with_ids(cells: list[SourceCell]) -> Iterator[SourceCell]:
    """An id follows from the cell's id in JupyterLab, or else from its text before translation.

    So editing one cell leaves all other ids alone, and `update` finds a student's work.
    """
    seen = Counter[str]()
    for cell in cells:
        if cell.kind != "exercise":
            origin = cell.id or cell.without_slide_marks().text
            seen[origin] += 1
            content = f"{seen[origin]} {origin}".encode(errors="replace")
            cell = replace(cell, id=hashlib.sha256(content).hexdigest()[:10])
        yield cell
