"""Which lesson, practice topic or handout a notebook is. Its file name plays no part."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from html import unescape
from pathlib import Path

from hanoi_edu.course.handout_contents import STATEMENT, exercise_names, questions
from hanoi_edu.course.lessons import built_notebooks
from hanoi_edu.course.originals import (
    Notebook,
    digest,
    originals,
    our_metadata,
    text_of,
)
from hanoi_edu.course.storage import read
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import languages
from hanoi_edu.syllabus import CourseNotebook, Syllabus, our_syllabus

LESSON, PRACTICE, HANDOUT = "lesson", "topic", "assignment"  # their keys in the metadata
_LEAST_SHARE = 0.5  # of a built notebook's cells, by which another file is known as a copy of it


@dataclass(frozen=True, eq=False)
class Identity:
    """Equal for all copies of one notebook, whatever their answers, names and releases.

    Two handouts are equal if they have the same name and exercises, are not of different
    students, and ask the same questions. What a learner has deleted from one does not matter.
    """

    kind: str
    name: str  # the lesson's number or else its name, the topic, or the assignment's name
    language: str
    exercises: frozenset[str] = frozenset()  # this field and the next three are a handout's
    questions: dict[str, str] = field(default_factory=dict, repr=False)  # by exercise
    handout_for: str | None = None
    student: tuple[str, str] = ("", "")  # the id and the name that were typed

    @property
    def _exact_part(self) -> tuple[object, ...]:
        return self.kind, self.name, self.language, self.exercises

    def __hash__(self) -> int:
        return hash(self._exact_part)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Identity) or self._exact_part != other._exact_part:
            return False
        typed = zip(self.student, other.student, strict=True)
        if all(one and two and one.casefold() != two.casefold() for one, two in typed):
            return False  # if only one of them differs, it may be a slip
        both = self.questions.keys() & other.questions.keys()
        return len({self.handout_for, other.handout_for} - {None}) <= 1 and all(
            self.questions[name] == other.questions[name] for name in both
        )


def identify(notebook: Notebook, course: Syllabus | None = None) -> Identity | None:
    """None for a notebook that is neither a course's nor a handout. The default course is ours."""
    course = course or our_syllabus()
    ours = our_metadata(labelled(notebook, course))
    language = ours["language"] if ours.get("language") in languages() else "en"
    kind = _kind(notebook)
    if kind is None:
        return None
    if kind != HANDOUT:
        identity = Identity(kind, str(ours[kind]), language)
        return _renamed_by_teacher(notebook, identity, course) or identity
    work = Submission.from_notebook(notebook)
    assert work
    name, exercises = str(ours[kind]), frozenset(exercise_names(notebook))
    return Identity(kind, name, language, exercises, questions(work), work.copy(), work.identity())


def _kind(notebook: Notebook) -> str | None:
    return next((key for key in (LESSON, PRACTICE, HANDOUT) if key in our_metadata(notebook)), None)


def _renamed_by_teacher(notebook: Notebook, old: Identity, course: Syllabus) -> Identity | None:
    """For a lesson that the course lacks: the teacher's lesson that has most of its built cells."""
    own = [each for each in course.notebooks if each.is_own]
    if not own or old in (entry_identity(each, old.language) for each in course.notebooks):
        return None
    held = {*originals(notebook, "", old.language).values()}
    shares = {}
    for each, path in built_notebooks(course, old.language).items():
        if each.is_own:
            cells = {*originals(_built(path), path.name, old.language).values()}
            shares[each] = len(held & cells) / max(len(held), len(cells), 1)
    best = max(shares, key=shares.__getitem__, default=None)
    return entry_identity(best, old.language) if best and shares[best] > _LEAST_SHARE else None


def labelled(notebook: Notebook, course: Syllabus) -> Notebook:
    """The same notebook. If a program has removed our metadata, it is put back from the cells."""
    if not _kind(notebook) and (
        ours := _handout_label(notebook) or _course_label(notebook, course)
    ):
        notebook["metadata"]["hanoi_edu"] = ours
    return notebook


def _handout_label(notebook: Notebook) -> dict[str, object] | None:
    work = Submission.from_notebook(notebook)
    language = work and work.language()
    if not (language and any(STATEMENT.search(text_of(cell)) for cell in notebook["cells"])):
        return None
    headings = (text_of(cell) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    title = re.search(r"(?m)^# (.+)", "\n".join(headings))
    return {HANDOUT: unescape(title[1].strip()) if title else "", "language": language}


def _course_label(notebook: Notebook, course: Syllabus) -> dict[str, object] | None:
    """That of the built notebook whose cells it holds, if it holds more than half of them."""
    held = {digest(cell) for cell in notebook["cells"]}
    best, label = _LEAST_SHARE, None
    for language in course.languages:
        for path in built_notebooks(course, language).values():
            built = _built(path)
            for release in (built, {}):  # a notebook with no list of its cells is release 1's
                cells = originals(release, path.name, language)
                share = sum(each in held for each in cells.values()) / max(len(cells), 1)
                if share > best:
                    listed = [f"{name} {text}" for name, text in cells.items()]
                    best, label = share, {**our_metadata(built), "cells": listed}
    return label


def entry_identity(entry: CourseNotebook, language: str) -> Identity:
    if entry.topic:
        return Identity(PRACTICE, entry.topic, language)
    return Identity(LESSON, entry.name if entry.number is None else str(entry.number), language)


def installed(course: Syllabus, language: str) -> dict[Identity, Path]:
    """The course's built notebooks, in the order of study."""
    built = built_notebooks(course, language)
    return {entry_identity(entry, language): path for entry, path in built.items()}


def _built(path: Path) -> Notebook:
    """An installed notebook without its cells."""
    return _metadata_only(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=256)
def _metadata_only(path: Path, modified: int) -> Notebook:
    return {"cells": [], "metadata": (read(path) or {}).get("metadata", {})}
