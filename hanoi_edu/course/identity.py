"""Which lesson, practice topic or handout a notebook is. Its file name plays no part."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from html import unescape
from pathlib import Path

from hanoi_edu.course import contents
from hanoi_edu.course.handout_contents import STATEMENT, exercise_names, questions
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

LESSON, PRACTICE, HANDOUT = "lesson", "topic", "assignment"  # their keys in the metadata


@dataclass(frozen=True, eq=False)
class Identity:
    """Equal for all copies of one notebook, whatever their answers, names and releases.

    Two handouts are equal if they have the same name and exercises, are not of different
    students, and ask the same questions. What a learner has deleted from one does not matter.
    """

    kind: str
    name: str  # the lesson's number, the topic, or the assignment's name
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


def identify(notebook: Notebook) -> Identity | None:
    """None for a notebook that is neither the course's nor a handout."""
    ours = our_metadata(labelled(notebook))
    language = ours["language"] if ours.get("language") in languages() else "en"
    kind = _kind(notebook)
    if kind != HANDOUT:
        return Identity(kind, str(ours[kind]), language) if kind else None
    work = Submission.from_notebook(notebook)
    assert work
    name, exercises = str(ours[kind]), frozenset(exercise_names(notebook))
    return Identity(kind, name, language, exercises, questions(work), work.copy(), work.identity())


def _kind(notebook: Notebook) -> str | None:
    return next((key for key in (LESSON, PRACTICE, HANDOUT) if key in our_metadata(notebook)), None)


def labelled(notebook: Notebook) -> Notebook:
    """The same notebook. If a program has removed our metadata, it is put back from the cells."""
    if not _kind(notebook) and (ours := _handout_label(notebook) or _course_label(notebook)):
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


def _course_label(notebook: Notebook) -> dict[str, object] | None:
    """That of the built notebook whose cells it holds, if it holds more than half of them."""
    held = {digest(cell) for cell in notebook["cells"]}
    best, label = 0.5, None
    for language in languages():
        for path in contents.notebooks(language):
            built = _built(path)
            for release in (built, {}):  # a notebook with no list of its cells is release 1's
                cells = originals(release, path.name, language)
                share = sum(each in held for each in cells.values()) / max(len(cells), 1)
                if share > best:
                    listed = [f"{name} {text}" for name, text in cells.items()]
                    best, label = share, {**our_metadata(built), "cells": listed}
    return label


def installed(language: str) -> dict[Identity, Path]:
    """The course's built notebooks, in the order of study."""
    return _identified(tuple(contents.notebooks(language)))


@lru_cache
def _identified(paths: tuple[Path, ...]) -> dict[Identity, Path]:
    built = ((path, _built(path)) for path in paths)
    return {identity: path for path, each in built if _kind(each) and (identity := identify(each))}


def _built(path: Path) -> Notebook:
    """An installed notebook without its cells."""
    return _metadata_only(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=256)
def _metadata_only(path: Path, modified: int) -> Notebook:
    return {"cells": [], "metadata": (read(path) or {}).get("metadata", {})}
