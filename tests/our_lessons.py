"""Our course's lessons, by the paths of their sources, and its practice notebooks, by topic."""

from nbformat.v4 import new_code_cell, new_markdown_cell

from hanoi_edu.course.building import assembling
from hanoi_edu.course.building.lesson_files import read_lesson
from hanoi_edu.exercises.course import our_course
from hanoi_edu.syllabus import OUR_FOLDER, CourseNotebook

SOURCES = OUR_FOLDER


def sources():
    return sorted(each.source for each in our_course().notebooks if each.source)


def number_of(source):
    return int(source.name[:2])


def parts(source):
    """A lesson's English cells and its exercises, in reading order."""
    makers = {"code": new_code_cell, "markdown": new_markdown_cell, "exercise": our_course().find}
    return [makers[cell.kind](cell.text) for cell in read_lesson(source)]


def assemble(source, language="en", solved=False):
    entry = CourseNotebook(source.stem, number_of(source), source=source)
    return assembling.assemble(our_course(), entry, language, solved=solved).notebook


def topics():
    return [each.topic for each in our_course().notebooks if each.topic]


def assemble_practice(topic, language="en", solved=False):
    entry = our_course().notebook(f"practice_{topic}")
    return assembling.assemble(our_course(), entry, language, solved=solved).notebook
