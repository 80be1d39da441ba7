"""A topic's practice notebook, made from its exercises that stand in no lesson."""

from collections.abc import Iterator
from itertools import groupby

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from hanoi_edu.exercises.cells import cells as exercise_cells
from hanoi_edu.exercises.course import Course
from hanoi_edu.language import N_, _
from hanoi_edu.syllabus import CourseNotebook

_LEVELS = {
    1: N_("Level 1: first steps"),
    2: N_("Level 2: like homework"),
    3: N_("Level 3: like a hard exam question"),
}


def practice_title(course: Course, entry: CourseNotebook) -> str:
    return _("Practice: {topic}").format(topic=_(course.topics[str(entry.topic)].title))


def practice_cells(
    course: Course, entry: CourseNotebook, first_code: str, solved: bool
) -> Iterator[NotebookNode]:
    yield new_markdown_cell(_opening(course, entry), id="opening")
    yield new_code_cell(first_code, id="import")
    for level, group in groupby(course.exercises_in(entry), lambda each: each.level):
        if level:
            yield new_markdown_cell(f"## {_(_LEVELS[level])}", id=f"level-{level}")
        for exercise in group:
            yield from exercise_cells(exercise, solved=solved, number=course.number_of(exercise))
    yield new_markdown_cell("## " + _("Your score"), id="score")
    yield new_code_cell(f'he.scorecard("{entry.topic}")', id="scorecard")
    if course.map:
        back = _("Back to [the map of the course]({file}).").format(file=course.map.file)
        yield new_markdown_cell(back, id="closing")


def _opening(course: Course, entry: CourseNotebook) -> str:
    paragraphs = [
        "# " + practice_title(course, entry),
        _(
            "The easiest exercises come first. Each stands alone, so you may start with any of "
            "them. If you are stuck, ask its card for a hint. Run the next cell before you begin."
        ),
    ]
    number = course.topics[str(entry.topic)].lesson
    if number is not None and (lesson := course.notebook(number)):
        words = _("[Lesson {number}]({file}) teaches this topic.")
        paragraphs.insert(1, words.format(number=number, file=lesson.file))
    return "\n\n".join(paragraphs)
