"""What a notebook was made from, and which folders of a download are one learner's own."""

import re
from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.course.folder import is_earlier_version
from hanoi_edu.course.identity import HANDOUT, Identity, identify
from hanoi_edu.course.lessons import NOTEBOOKS
from hanoi_edu.course.storage import parse
from hanoi_edu.exercises.submitted.submission import Submission, cell_id

WORK_ARCHIVE = "hanoi-work"  # what the live site calls the zip of all work
_SITE_HOMEWORK = re.compile("homework-[0-9a-f]{6}")
_FEWEST_LESSONS_IN_A_DOWNLOAD = 3  # fewer may be the wrong files of several students
Parts = tuple[str, ...]


class Provenance(IntEnum):
    """In the order in which a student's notebooks are considered for grading."""

    HANDOUT = 0  # this assignment's, in any language
    KEPT_HANDOUT = 1  # a version from before a reset, restore or update
    UNKNOWN = 2  # the student made it, or it cannot be read
    SIMILAR_HANDOUT = 3  # it has only this assignment's name, or only its exercises
    OTHER = 4  # a lesson, a practice notebook or another homework

    @property
    def is_other_work(self) -> bool:
        return self > Provenance.UNKNOWN


def identity_of(content: bytes, submission: Submission) -> Identity | None:
    """What the notebook was made from. A damaged one is identified by its readable cells."""
    cells = [
        {"cell_type": "code" if cell["is_code"] else "markdown", "source": cell["source"]}
        for cell in submission.cells
    ]
    return identify(parse(content) or {"cells": cells, "metadata": {}})


def provenance_of(identity: Identity | None, path: Parts, assignment: Assignment) -> Provenance:
    is_kept = is_earlier_version(Path(*path))
    if not (identity and identity.kind == HANDOUT):
        return Provenance.OTHER if identity or is_kept else Provenance.UNKNOWN
    assigned = {exercise.id for exercise in assignment.exercises()}
    # An exercise whose statement was deleted is known only by the ids of its cells.
    held, expected = (
        {cell_id(n, "answer") for n in names} for names in (identity.exercises, assigned)
    )
    has_name, has_no_others = identity.name == assignment.name, held <= expected
    # The same assignment in another language has a folder, and so a name, of its own.
    is_twin = identity.language != assignment.language and assigned <= identity.exercises
    if has_no_others and (has_name or is_twin):
        return Provenance.KEPT_HANDOUT if is_kept else Provenance.HANDOUT
    is_similar = (has_name or has_no_others) and not is_kept
    return Provenance.SIMILAR_HANDOUT if is_similar else Provenance.OTHER


def work_folders(authors: Mapping[Parts, str], download: str) -> set[Parts]:
    """The folders and zips that are a course folder, or all of a learner's work on the live site.

    `authors` has the typed id or name of each notebook. `download` is the name of the folder ().
    """
    lessons = {path.name for path in NOTEBOOKS.glob("*.ipynb")}
    inside: dict[Parts, list[Parts]] = defaultdict(list)
    for path in authors:
        for length in range(len(path)):
            inside[path[:length]].append(path[length:])

    def is_work_folder(folder: Parts, paths: list[Parts]) -> bool:
        has_zips = any(part.lower().endswith(".zip") for path in paths for part in path)
        if has_zips or len({authors[folder + path] for path in paths} - {""}) > 1:
            return False
        if any(
            is_earlier_version(Path(path[0])) or _SITE_HOMEWORK.fullmatch(path[0]) for path in paths
        ):
            return True
        count = len({path[0] for path in paths} & lessons)
        fewest = 1 if folder or download.startswith(WORK_ARCHIVE) else _FEWEST_LESSONS_IN_A_DOWNLOAD
        return count >= max(fewest, sum(path[-1] not in lessons for path in paths))

    return {folder for folder, paths in inside.items() if is_work_folder(folder, paths)}
