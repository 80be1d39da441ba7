"""The work in one saved notebook: its exercises and their answers. No learner's code is run."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from hanoi_edu.course.handout_contents import dealt_numbers, exercise_names, own_exercises
from hanoi_edu.course.identity import HANDOUT, Identity, entry_identity, identify, installed
from hanoi_edu.course.originals import Cell, Notebook, digest, exercise_ids, originals, text_of
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.course import Course
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import Submission, cell_id
from hanoi_edu.language import speaking, translate_code

_OTHER = "other-answer-"


def other_answer_id(cell: Cell) -> str:
    """The id of the note in which `restore` shows a cell of an answer that does not count."""
    return _OTHER + digest(cell)


@dataclass(eq=False)
class NotebookCopy:
    """One file of a lesson, a practice notebook or a handout."""

    path: Path
    notebook: Notebook
    identity: Identity
    saved: float  # when
    course: Course  # the one that its folder follows

    @classmethod
    def of(cls, path: Path, notebook: Notebook | None, saved: float, course: Course) -> Self | None:
        """None unless the notebook is a lesson, a practice notebook or a handout."""
        identity = identify(notebook, course) if notebook else None
        return cls(path, notebook, identity, saved, course) if notebook and identity else None

    @cached_property
    def built(self) -> Path | None:
        """The installed notebook that this is a copy of. None if the course lacks it."""
        return installed(self.course, self.identity.language).get(self.identity)

    @cached_property
    def originals(self) -> dict[str, str]:
        """The digest of each cell as it was built, by its id. A handout does not list them."""
        language, entries = self.identity.language, [*self.course.notebooks, *self.course.left_out]
        names = (each.file for each in entries if entry_identity(each, language) == self.identity)
        return originals(self.notebook, next(names, self.path.name), language)

    @cached_property
    def work(self) -> Submission:
        cells = [c for c in self.notebook["cells"] if not str(c.get("id")).startswith(_OTHER)]
        return Submission.from_notebook({**self.notebook, "cells": cells}) or Submission([])

    @cached_property
    def own_exercises(self) -> dict[str, Exercise]:
        """Those of a handout that the teacher wrote."""
        return own_exercises(self.work)

    @cached_property
    def exercises(self) -> list[Exercise]:
        """Those that it came with, even if it is out of date."""
        if self.identity.kind == HANDOUT:
            known = {**self.course.exercises, **self.own_exercises}
            exercises = [known[name] for name in exercise_names(self.notebook) if name in known]
            numbers = dealt_numbers(self.work)
            return [_with_numbers(each, numbers.get(each.id)) for each in exercises]
        cell_ids = self.originals or [str(cell.get("id")) for cell in self.notebook["cells"]]
        known = {**self.course.exercises}
        return [known[name] for name in exercise_ids(cell_ids) if name in known]

    def is_original(self, cell: Cell) -> bool:
        """Whether a cell is known to be as it was handed out."""
        return digest(cell) in self._original_digests

    @cached_property
    def _original_digests(self) -> set[str]:
        if self.identity.kind != HANDOUT:
            return {*self.originals.values()}
        return {digest(cell) for cell in self._blank_cells()}

    def _blank_cells(self) -> Iterator[Cell]:
        """A handout's cells for the name, the answers and the checks, with nothing filled in."""
        by_id = {str(cell.get("id")): cell for cell in self.notebook["cells"]}
        if "student" in by_id and not any(self.work.identity()):
            yield by_id["student"]
        for exercise in self.exercises:
            roles = ["check"]
            if isinstance(exercise, Code):
                with speaking(self.identity.language):
                    starter = translate_code(exercise.starter)
                yield {"cell_type": "code", "source": starter}
            elif exercise.id not in self.answers:
                roles.append("answer")
            for cell in filter(None, (by_id.get(cell_id(exercise.id, role)) for role in roles)):
                if cell["cell_type"] != "code" or not re.search("[#\n]", text_of(cell).strip()):
                    yield cell

    @cached_property
    def answers(self) -> dict[str, str]:
        """The text of each answer that was given, by its exercise's id."""
        texts = {each.id: self.work.answer_text(each) for each in self.exercises}
        return {name: text for name, text in texts.items() if text}

    def has_set_aside(self, cell: Cell) -> bool:
        """Whether `restore` has put that cell of another copy below an exercise here."""
        return other_answer_id(cell) in (each.get("id") for each in self.notebook["cells"])

    @cached_property
    def changes(self) -> set[str]:
        """The digests of the cells that may be the learner's."""
        written = (cell for cell in self.notebook["cells"] if text_of(cell).strip())
        return {digest(cell) for cell in written if not self.is_original(cell)}


def _with_numbers(exercise: Exercise, numbers: Any) -> Exercise:
    with suppress(ValueError, TypeError, AttributeError):  # none, or none that it has today
        return exercise.with_numbers(numbers)
    return exercise
