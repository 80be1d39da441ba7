"""Make one of a course's notebooks in one language, with no outputs yet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from hanoi_edu.course.building import navigation
from hanoi_edu.course.building.lesson_files import MAY_FAIL, SourceCell, read_lesson
from hanoi_edu.course.building.practice import practice_cells, practice_title
from hanoi_edu.course.building.slide_types import with_slide_types
from hanoi_edu.course.lessons import folder_for, new_metadata
from hanoi_edu.course.originals import listing
from hanoi_edu.course.prose import translate_prose
from hanoi_edu.course.slideshow import NOTES, SAME, SKIP
from hanoi_edu.exercises.cells import cells as exercise_cells
from hanoi_edu.exercises.course import Course, following
from hanoi_edu.language import _, get_language, speaking, translate_code
from hanoi_edu.syllabus import CourseNotebook, slip

IMPORT = "import hanoi_edu as he"


@dataclass(frozen=True)
class Draft:
    entry: CourseNotebook
    language: str
    notebook: NotebookNode
    origins: dict[str, SourceCell]  # where each cell comes from, by its id

    @property
    def path(self) -> str:
        """In course.zip."""
        return (folder_for(self.language, Path("notebooks")) / self.entry.file).as_posix()

    @property
    def title(self) -> str:
        return str(self.notebook.cells[0].source).partition("\n")[0]


def assemble(
    course: Course, entry: CourseNotebook, language: str = "en", *, solved: bool = False
) -> Draft:
    """If `solved`, it has the reference solutions filled in."""
    sources = _lesson(course, entry) if entry.source else []
    onward = None if navigation.has_our_order(course) else navigation.next_after(course, entry)
    if any(navigation.leads_on(cell.text, onward) for cell in sources):
        onward = None
    heading = onward and onward.source and _titled(onward.source)[0].text.partition("\n")[0]
    with following(course), speaking(language):
        if entry.topic:
            listed = SourceCell(
                "exercise", "", (course.folder or Path()) / "course.toml", entry.line
            )
            made = [(cell, listed) for cell in practice_cells(course, entry, IMPORT, solved)]
        else:
            made = [(cell, each) for each in sources for cell in _cells(course, each, solved)]
        cells = [cell for cell, _origin in made]
        for cell, origin in made:
            if entry.number is not None and origin.kind == "markdown":
                cell.source = navigation.with_absences_noted(cell.source, course)
        if onward:
            title = translate_prose(heading)[2:] if heading else practice_title(course, onward)
            words = _("Next: {link}.").format(link=navigation.link_to(onward, title.strip()))
            cells.append(new_markdown_cell(words, id="next"))
            if entry.source:
                _set_slide_type(cells[-1], SKIP)
        notebook = _notebook(entry, cells)
    return Draft(entry, language, notebook, {cell.id: origin for cell, origin in made})


def _titled(path: Path) -> list[SourceCell]:
    cells = read_lesson(path)
    title = re.match(r"\s*#(?!#)[^\S\n]*(?=\S)", cells[0].text) if cells else None
    if not title or cells[0].kind != "markdown":
        words = _("Begin the lesson with its title, as text in this form: # My title")
        raise cells[0].slip(words) if cells else slip(path, 1, words)
    return [replace(cells[0], text=f"# {cells[0].text[title.end() :]}"), *cells[1:]]


def _lesson(course: Course, entry: CourseNotebook) -> list[SourceCell]:
    """The cells of a lesson's file, checked. Its first code cell only imports the package."""
    assert entry.source
    cells = with_slide_types(_titled(entry.source))
    first = next((cell for cell in cells if cell.kind != "markdown"), None)
    if first is None or first.text.strip() != IMPORT:
        added = replace(cells[0], kind="code", text=IMPORT, id="import", attachments={})
        after_opening = [cell.id for cell in cells].index(cells[0].id.partition("-")[0]) + 1
        cells.insert(after_opening, replace(added, slide_type=SKIP))
    for at, cell in enumerate(cells):
        if cell.kind == "markdown":
            if not navigation.has_our_order(course):
                onward = navigation.next_after(course, entry)
                cell = replace(cell, text=navigation.in_order(cell.text, course, onward))
            cells[at] = navigation.linked(cell, course)
    return [cell for cell in cells if cell.text or cell.kind == "code"]


def _cells(course: Course, source: SourceCell, solved: bool) -> list[NotebookNode]:
    cells = list(_translated(course, source, solved))
    for cell in cells:
        goes_on = cell is not cells[0] and source.slide_type not in (NOTES, SKIP)
        _set_slide_type(cell, SAME if goes_on else source.slide_type)
    return cells


def _set_slide_type(cell: NotebookNode, slide_type: str) -> None:
    cell.metadata.slideshow = from_dict({"slide_type": slide_type})


def _translated(course: Course, source: SourceCell, solved: bool) -> Iterator[NotebookNode]:
    if source.kind == "exercise":
        exercise = course.exercises[source.text]
        yield from exercise_cells(exercise, solved=solved, number=course.number_of(exercise))
    elif source.kind == "code":
        tags = {"tags": [MAY_FAIL]} if source.may_fail else {}
        yield new_code_cell(translate_code(source.text), id=source.id, metadata=tags)
    else:
        pictures = {"attachments": from_dict(source.attachments)} if source.attachments else {}
        yield new_markdown_cell(translate_prose(source.text), id=source.id, **pictures)


def _notebook(entry: CourseNotebook, cells: list[NotebookNode]) -> NotebookNode:
    """It sets the current language, says which it is, and records its cells for `update`."""
    if get_language() != "en":
        first = next(cell for cell in cells if cell.cell_type == "code")
        first.source += f'\nhe.set_language("{get_language()}")'
    lesson = entry.name if entry.number is None else entry.number
    identity = {"topic": entry.topic} if entry.topic else {"lesson": lesson}
    return new_notebook(cells=cells, metadata=new_metadata(**identity, cells=listing(cells)))
