"""The parts of the course, and their notebooks in the order of study."""

from pathlib import Path
from typing import NamedTuple

from hanoi_edu.course.lessons import lessons
from hanoi_edu.language import N_
from hanoi_edu.syllabus import our_syllabus


class Part(NamedTuple):
    title: str
    advice: str
    lessons: range = range(0)


PRACTICE = Part(N_("Practice"), N_("More exercises on each topic, easiest first."))
PARTS = (
    Part(N_("The core"), N_("Take these lessons in order."), range(8)),
    Part(
        N_("Beyond the tower"),
        N_("After the core: learn to write any recursive function."),
        range(13, 100),
    ),
    Part(
        N_("Deeper into the tower"),
        N_("After the core: more about the puzzle. You may take the two tracks in either order."),
        range(8, 13),
    ),
    PRACTICE,
)


def practice_name(topic: str) -> str:
    return f"practice_{topic}.ipynb"


def part_of(notebook: Path) -> Part:
    number = notebook.name[:2]
    return next((p for p in PARTS if number.isdigit() and int(number) in p.lessons), PRACTICE)


def notebooks(language: str) -> list[Path]:
    """The installed lessons and practice notebooks of one language, part by part."""
    numbered = lessons(language)
    practice = [numbered[0].with_name(practice_name(topic)) for topic in our_syllabus().topics]
    found = [*numbered, *filter(Path.exists, practice)]
    return sorted(found, key=lambda path: PARTS.index(part_of(path)))
