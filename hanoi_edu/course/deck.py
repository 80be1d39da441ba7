"""An executed lesson as slides, split where the `slideshow` metadata of its cells says."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from itertools import islice, pairwise
from string import ascii_lowercase

from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from hanoi_edu.course.building.lesson_files import without_code
from hanoi_edu.course.slideshow import (
    FRAGMENT,
    NOTES,
    QUESTION,
    SKIP,
    SLIDE,
    SUBSLIDE,
    code_to_project,
    slide_type_of,
)
from hanoi_edu.course.typesetting import markdown_html
from hanoi_edu.exercises import Choose, Predict
from hanoi_edu.exercises.course import Course
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import cell_id
from hanoi_edu.language import _
from hanoi_edu.widgets.cards.notes import paragraph
from hanoi_edu.widgets.cards.parts import solution_note

_HEADING = re.compile(r"\s*<h([1-6])>(.*?)</h\1>", re.DOTALL)
_SENTENCE_END = re.compile(r"[.?!]\**(?= +[^a-z ])|[。？！]|(?<=[。？！])\*+")


@dataclass
class SlidePart:
    html: str
    is_view: bool = False  # code or an output, which is scaled as a whole
    step: int = 0  # the presses after which it appears
    role: str = ""  # "answer", or "question" for what makes room for the answer


@dataclass
class Slide:
    title: str  # HTML
    keeps_view: bool  # if it has no view of its own, it shows the latest one
    is_opening: bool = False
    parts: list[SlidePart] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    steps: int = 0
    question: str = ""  # Markdown: its last words, if they ask what the next output will be
    right_option: str = ""

    def add(self, html: str, is_view: bool = False, role: str = "") -> None:
        if html.strip():
            self.parts.append(SlidePart(html, is_view, self.steps, role))

    @property
    def lacks_words(self) -> bool:
        """Whether it has only views, and room for text. A player needs the whole slide."""
        return all(part.is_view and '"kind":"player"' not in part.html for part in self.parts)

    @property
    def layout(self) -> tuple[list[SlidePart], list[SlidePart], list[SlidePart]]:
        """The last run of views, and what stands before and after it."""
        end = max((at + 1 for at, part in enumerate(self.parts) if part.is_view), default=0)
        start = max((at + 1 for at in range(end) if not self.parts[at].is_view), default=0)
        if not end:
            return self.parts, [], []
        return self.parts[:start], self.parts[start:end], self.parts[end:]


def slides_of(
    notebook: NotebookNode, course: Course, outputs_html: Callable[[NotebookNode], str]
) -> list[Slide]:
    exercises = {
        cell_id(exercise.id, role): (exercise, role)
        for exercise in course.exercises.values()
        for role in ("statement", "given", "answer", "check")
    }
    slides = [Slide("", keeps_view=False, is_opening=True)]
    section = ""
    cells = [cell for cell in notebook.cells if slide_type_of(cell.metadata) != SKIP]
    for at, cell in enumerate(cells):
        kind = slide_type_of(cell.metadata)
        exercise, role = exercises.get(cell.id, (None, ""))
        is_code = cell.cell_type == "code"
        if kind == NOTES:
            slides[-1].notes.append((_code if is_code else markdown_html)(cell.source))
            continue
        if kind in (SLIDE, SUBSLIDE) and (slides[-1].parts or slides[-1].title):
            slides.append(Slide(section, keeps_view=kind == SUBSLIDE))
        slide = slides[-1]
        slide.steps += kind == FRAGMENT
        if exercise:
            _add_exercise(slide, exercise, role, cell, outputs_html(cell))
        elif is_code:
            _add_code(slides, cell, outputs_html(cell))
        else:
            following = (each for each in cells[at + 1 :] if slide_type_of(each.metadata) != NOTES)
            precedes_run = any(each.get("outputs") for each in islice(following, 1))
            section = _add_text(slide, cell.source, precedes_run) or section
    for asking, slide in pairwise(slides):
        if asking.question and slide.lacks_words:
            slide.parts.insert(0, SlidePart(markdown_html(asking.question)))
    return slides


def _code(source: str) -> str:
    return str(highlight(source, PythonLexer(), HtmlFormatter())) if source.strip() else ""


def _add_text(slide: Slide, markdown: str, precedes_run: bool) -> str:
    """Return its opening heading, if that has become the slide's title."""
    start, end = precedes_run and _question_span(markdown) or (len(markdown), len(markdown))
    slide.question = markdown[start:end].strip()
    slide.notes.append(markdown_html(markdown[end:]))  # how to run the cell
    html, title = markdown_html(markdown[:end]), ""
    while not slide.parts and (heading := _HEADING.match(html)):
        slide.title = title = heading[2]
        html = html[heading.end() :]
    slide.add(html)
    return title


def _question_span(markdown: str) -> tuple[int, int] | None:
    """From the first to the last sentence that asks, in the last paragraph if that is one line."""
    masked = zip(markdown, without_code(markdown), strict=True)
    text = "".join(sign if sign == mask else "_" for sign, mask in masked)
    start = text.rfind("\n") + 1
    asked = [found.start() for found in QUESTION.finditer(text, start)]
    if not asked:
        return None
    ends = (found.end() for found in _SENTENCE_END.finditer(text, start))
    cuts = [start, *(end for end in ends if _is_closed(text[start:end])), len(text)]
    return max(cut for cut in cuts if cut <= asked[0]), min(cut for cut in cuts if cut > asked[-1])


def _is_closed(text: str) -> bool:
    """Whether all its emphasis, formulas, quotes and brackets have ended."""
    is_even = all(text.count(sign) % 2 == 0 for sign in ("**", "*", "$", '"'))
    return is_even and all(text.count(a) == text.count(b) for a, b in ("()", "[]", "（）", "“”"))


def _add_code(slides: list[Slide], cell: NotebookNode, outputs: str) -> None:
    """Code whose result the room is to predict also stands on the slide that asks."""
    slide, projected = slides[-1], code_to_project(cell.source)
    if projected != cell.source:
        slide.notes.append(_code(cell.source))
    asking = slides[-2] if len(slides) > 1 and not slide.parts and slides[-2].question else None
    is_text = all(
        set(each.get("data", ["text/plain"])) == {"text/plain"} for each in cell.get("outputs", [])
    )
    if asking and "def " in projected and not any(part.is_view for part in asking.parts):
        asking.add(_code(projected), is_view=True)
        projected *= is_text
    slide.add(_code(projected), is_view=True)
    slide.add(outputs, is_view=True)
    slide.question = ""


def _add_exercise(
    slide: Slide, exercise: Exercise, role: str, cell: NotebookNode, outputs: str
) -> None:
    """The statement, with a card or the starter code. An answer to type needs neither."""
    is_card = exercise.answered_in == "card"
    if role == "statement":
        words, fence, code = cell.source.partition("\n```python\n")
        is_last = code.count("```") == 1 and code.endswith("```")
        _add_text(slide, words if is_last else cell.source, precedes_run=False)
        slide.add(markdown_html(fence + code) * is_last, is_view=True)
        slide.notes += [
            paragraph(f"{_('Hint')} {number}: {exercise.say(hint)}").html
            for number, hint in enumerate(exercise.hints, 1)
        ]
    elif role != "check" and cell.cell_type == "code" and not isinstance(exercise, Predict):
        slide.add(outputs if is_card else _code(cell.source), is_view=True)
    if role == ("answer" if is_card else "check") and exercise.offers_solution:
        _add_solution(slide, exercise)


def _add_solution(slide: Slide, exercise: Exercise) -> None:
    """It appears one press later. A written one is too long for that, and goes to the notes."""
    if exercise.is_marked_by_hand:
        slide.notes.append(solution_note(exercise).html)
        return
    slide.steps += 1
    solution, why = exercise.solution_text(), exercise.say(exercise.explanation)
    words = ""
    if isinstance(exercise, Choose):
        slide.right_option = exercise.reference_answer()
        for letter, (_text, wrong) in zip(ascii_lowercase, exercise.options, strict=False):
            slide.notes.append(
                paragraph(f"({letter}) {exercise.say(wrong) if wrong else '✓'}").html
            )
    elif exercise.solution_is_code and "\n" in solution:
        for part in slide.parts:
            part.role = "question"
        slide.add(_code(solution), is_view=True, role="answer")
    else:
        words = f'<p class="solution">{escape(solution)}</p>'
    slide.add(words + (paragraph(why).html if why else ""), role="answer")
