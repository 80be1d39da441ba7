"""A Syllabus as JSON data, which is how a built course and an assignment hold it."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import Any

from hanoi_edu.language import _
from hanoi_edu.syllabus.model import CourseNotebook, LessonPointer, Syllabus, Topic, Unit
from hanoi_edu.syllabus.slips import CourseError

FORMAT = 1
COURSE_JSON = "course.json"  # in course.zip
REMEMBERED = ".hanoi-course.zip"  # a student's folder holds its course.zip under this name
_NOTEBOOK_FIELDS = ("name", "number", "topic", "needs", "exercise_ids", "is_own")


def to_data(syllabus: Syllabus) -> dict[str, Any]:
    """The syllabus as JSON data, without its file paths."""

    def listed(notebooks: tuple[CourseNotebook, ...]) -> list[dict[str, Any]]:
        return [{name: getattr(each, name) for name in _NOTEBOOK_FIELDS} for each in notebooks]

    return {
        "format": FORMAT,
        "title": syllabus.title,
        "languages": syllabus.languages,
        "units": [[unit.title, unit.advice, listed(unit.notebooks)] for unit in syllabus.units],
        "left_out": listed(syllabus.left_out),
        "map": syllabus.map_name,
        "topics": dict(syllabus.topics),
        "mistakes": dict(syllabus.mistakes),
        "withheld": syllabus.withheld,
        "answers_shown_in": dict(syllabus.answers_shown_in),
        "translations": dict(syllabus.translations),
        "is_ours": syllabus.is_ours,
    }


def from_data(data: dict[str, Any]) -> Syllabus:
    def notebooks(listed: list[dict[str, Any]]) -> tuple[CourseNotebook, ...]:
        return tuple(CourseNotebook(**_with_tuples(each)) for each in listed)

    mistakes = {
        name: tuple(LessonPointer(*each) for each in pointers)
        for name, pointers in data["mistakes"].items()
    }
    return Syllabus(
        title=data["title"],
        languages=tuple(data["languages"]),
        units=tuple(Unit(title, advice, notebooks(each)) for title, advice, each in data["units"]),
        left_out=notebooks(data["left_out"]),
        map_name=data["map"],
        topics=MappingProxyType({name: Topic(*each) for name, each in data["topics"].items()}),
        mistakes=MappingProxyType(mistakes),
        withheld=tuple(data["withheld"]),
        answers_shown_in=MappingProxyType(_with_tuples(data["answers_shown_in"])),
        translations=MappingProxyType(data["translations"]),
        is_ours=data["is_ours"],
    )


def _with_tuples(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in table.items()}


@contextmanager
def opened(path: Path) -> Iterator[dict[str, Any]]:
    """The data of a course.zip or a course.json. An error in using it means that it is damaged."""
    try:
        if path.name == COURSE_JSON:
            data = json.loads(path.read_bytes())
        else:
            with zipfile.ZipFile(path) as archive:
                data = json.loads(archive.read(COURSE_JSON))
        if data["format"] <= FORMAT:
            yield data
            return
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError),
        *(ValueError, LookupError, TypeError, AttributeError),
    ):
        message = _(
            "{path} is damaged, or is not a course. Get your teacher's course.zip again, and "
            "run: hanoi-edu update --course course.zip"
        )
        raise CourseError(message.format(path=path)) from None
    message = _("{path} was built by a newer hanoi-edu. Upgrade hanoi-edu to use it.")
    raise CourseError(message.format(path=path))
