"""A practice notebook for each topic, made from the bank's exercises that stand in no lesson."""

from collections.abc import Iterator
from itertools import groupby

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from hanoi_edu.course.sources import IMPORT, notebook_of, number_of, sources
from hanoi_edu.exercises.cells import cells as exercise_cells
from hanoi_edu.exercises.course import our_course
from hanoi_edu.language import N_, _, speaking

_LEVELS = {
    1: N_("Level 1: first steps"),
    2: N_("Level 2: like homework"),
    3: N_("Level 3: like a hard exam question"),
}


def topics() -> list[str]:
    """Those that have practice exercises."""
    return [topic for topic in our_course().topics if our_course().practice(topic)]


def assemble_practice(topic: str, language: str = "en", *, solved: bool = False) -> NotebookNode:
    """A notebook with no outputs yet. If `solved`, it has the reference solutions filled in."""
    with speaking(language):
        return notebook_of(list(_cells(topic, solved)), topic=topic)


def _cells(topic: str, solved: bool) -> Iterator[NotebookNode]:
    yield new_markdown_cell(_opening(topic), id="opening")
    yield new_code_cell(IMPORT, id="import")
    numbered = enumerate(our_course().practice(topic), 1)
    for level, group in groupby(numbered, lambda each: each[1].level):
        if level:
            yield new_markdown_cell(f"## {_(_LEVELS[level])}", id=f"level-{level}")
        for number, exercise in group:
            yield from exercise_cells(exercise, solved=solved, number=str(number))
    yield new_markdown_cell("## " + _("Your score"), id="score")
    yield new_code_cell(f'he.scorecard("{topic}")', id="scorecard")
    back = _("Back to [the map of the course]({file}).").format(file=_lesson_file(0))
    yield new_markdown_cell(back, id="closing")


def _opening(topic: str) -> str:
    title, lesson = our_course().topics[topic]
    paragraphs = [
        "# " + _("Practice: {topic}").format(topic=_(title)),
        _(
            "The easiest exercises come first. Each stands alone, so you may start with any of "
            "them. If you are stuck, ask its card for a hint. Run the next cell before you begin."
        ),
    ]
    if file := _lesson_file(lesson):
        words = _("[Lesson {number}]({file}) teaches this topic.")
        paragraphs.insert(1, words.format(number=lesson, file=file))
    return "\n\n".join(paragraphs)


def _lesson_file(number: int | None) -> str | None:
    return next((f"{each.stem}.ipynb" for each in sources() if number_of(each) == number), None)
