"""Turn a lesson's source, jupytext Markdown, into a notebook in one language."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from hanoi_edu.course.lessons import NOTEBOOKS, new_metadata
from hanoi_edu.course.originals import listing
from hanoi_edu.course.prose import translate_prose
from hanoi_edu.exercises.cells import cells as exercise_cells
from hanoi_edu.exercises.course import our_course
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import get_language, speaking, translate_code

SOURCES = NOTEBOOKS / "source"
IMPORT = "import hanoi_edu as he"
_EXERCISE = re.compile(r"^<!-- *exercise: *(\S+) *--> *$", re.MULTILINE)


def sources() -> list[Path]:
    return sorted(SOURCES.glob("[0-9][0-9]_*.md"))


def number_of(lesson: Path) -> int:
    return int(lesson.name[:2])


def parts(source: Path) -> Iterator[NotebookNode | Exercise]:
    """A lesson's English cells and its exercises, in reading order."""
    for cell in jupytext.reads(source.read_text(encoding="utf-8"), fmt="md").cells:
        if cell.cell_type == "code":
            yield new_code_cell(cell.source)
            continue
        for index, piece in enumerate(_EXERCISE.split(cell.source)):
            if index % 2:
                yield _exercise(piece, source)
            elif piece.strip():
                yield new_markdown_cell(piece.strip("\n"))


def _exercise(name: str, source: Path) -> Exercise:
    if name not in our_course().exercises:
        raise ValueError(f"{source.name} asks for the exercise {name!r}, which the bank lacks.")
    return our_course().exercises[name]


def assemble(source: Path, language: str = "en", *, solved: bool = False) -> NotebookNode:
    """A lesson with no outputs yet. If `solved`, it has the reference solutions filled in."""
    with speaking(language):
        cells = list(_cells(source, solved))
        if not _first_code(cells).source.startswith(IMPORT):
            raise ValueError(f"The first code cell of {source.name} must be `{IMPORT}`.")
        return notebook_of(cells, lesson=number_of(source))


def notebook_of(cells: list[NotebookNode], **ours: object) -> NotebookNode:
    """A notebook that sets the current language, and records its cells for `update`."""
    if get_language() != "en":
        _first_code(cells).source += f'\nhe.set_language("{get_language()}")'
    return new_notebook(cells=cells, metadata=new_metadata(**ours, cells=listing(cells)))


def _first_code(cells: list[NotebookNode]) -> NotebookNode:
    return next((cell for cell in cells if cell.cell_type == "code"), new_code_cell())


def _cells(source: Path, solved: bool) -> Iterator[NotebookNode]:
    exercises, seen = 0, Counter[str]()
    for part in parts(source):
        if isinstance(part, Exercise):
            exercises += 1
            yield from exercise_cells(
                part, solved=solved, number=f"{number_of(source)}.{exercises}"
            )
            continue
        # An id follows from the English text, so editing one cell leaves all other ids alone.
        seen[part.source] += 1
        part.id = hashlib.sha256(f"{seen[part.source]} {part.source}".encode()).hexdigest()[:10]
        translate = translate_code if part.cell_type == "code" else translate_prose
        part.source = translate(part.source)
        yield part
