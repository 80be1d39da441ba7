"""Copy a learner's answer into the notebook to which the course has moved its exercise."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.choosing_answers import GivenAnswer
from hanoi_edu.course.folder import CourseFolder
from hanoi_edu.course.identity import HANDOUT, entry_identity
from hanoi_edu.course.merging import make_ids_unique
from hanoi_edu.course.originals import Cell, digest
from hanoi_edu.course.storage import LATER, as_bytes, overwrite, parse
from hanoi_edu.exercises.submitted.submission import cell_id


def copy_moved_answers(before: CourseFolder) -> list[tuple[GivenAnswer, Path]]:
    """Fill blank places only, and return each answer with the file that now has it.

    `before` is the folder as it was read before its notebooks were updated.
    """
    moved = sorted(_moved_answers(before), key=lambda answer: -answer.copy.saved)
    present = [copies[0] for copies in CourseFolder(before.root).copies.values()] if moved else []
    copied = []
    for answer in moved:
        for copy in present:
            is_course_notebook = copy.built and copy.identity != answer.copy.identity
            is_same_language = copy.identity.language == answer.copy.identity.language
            if is_course_notebook and is_same_language and _has_blank_for(copy, answer):
                with suppress(ValueError, OSError):  # the answer is still in its old notebook
                    _fill(copy.path, answer)
                    copied.append((answer, copy.path))
    return copied


def _moved_answers(folder: CourseFolder) -> Iterator[GivenAnswer]:
    """Those whose exercises the course no longer has in the notebook that holds them."""
    course = folder.course
    for identity, (copy, *_others) in folder.copies.items():
        if identity.kind != HANDOUT:
            entries = (
                e for e in course.notebooks if entry_identity(e, identity.language) == identity
            )
            staying = {each.id for entry in entries for each in course.exercises_in(entry)}
            left = (GivenAnswer(copy, each) for each in copy.exercises if each.id not in staying)
            yield from (answer for answer in left if answer.text)


def _has_blank_for(copy: NotebookCopy, answer: GivenAnswer) -> bool:
    name = answer.exercise.id
    return cell_id(name, "answer") in copy.originals and name not in copy.answers


def _fill(path: Path, answer: GivenAnswer) -> None:
    """Put the answer, with its helpers and its check, in place of the untouched blank."""
    content, saved = path.read_bytes(), path.stat().st_mtime
    copy = NotebookCopy.of(path, parse(content), saved, answer.copy.course)
    blank, check = (cell_id(answer.exercise.id, role) for role in ("answer", "check"))
    cells: list[Cell] = copy.notebook["cells"] if copy else []
    untouched = [cell.get("id") for cell in cells if copy and copy.is_original(cell)]
    if not copy or blank not in untouched:
        raise ValueError(path)
    held = set(map(digest, cells))
    arriving = [
        {**cell, "id": cell["id"] if has_role else None}
        for cell in answer.all_cells
        for has_role in [cell.get("id") in (blank, check)]
        if has_role or not (digest(cell) in held or str(cell.get("id")).endswith("-given"))
    ]
    replaced = {blank} | {check}.intersection(untouched, (cell["id"] for cell in arriving))
    at = [cell.get("id") for cell in cells].index(blank)
    above, below = (
        [c for c in part if c.get("id") not in replaced] for part in (cells[:at], cells[at:])
    )
    make_ids_unique(arriving, [cell for cell in above + below if "id" in cell])
    notebook = {**copy.notebook, "cells": above + arriving + below}
    overwrite(path, content, as_bytes(notebook), saved + LATER)
