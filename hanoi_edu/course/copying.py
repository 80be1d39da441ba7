"""Copy the missing notebooks into a learner's folder."""

import json
import os
from pathlib import Path

from hanoi_edu import __version__
from hanoi_edu.course.folder import CourseFolder
from hanoi_edu.course.identity import installed
from hanoi_edu.course.lessons import COURSE_KEY, data_files
from hanoi_edu.course.originals import Notebook
from hanoi_edu.course.storage import as_bytes, free_place, is_damaged, write_whole
from hanoi_edu.syllabus import Syllabus


def copy_lessons(root: Path, language: str) -> tuple[Path, int]:
    """Add the notebooks that are missing. Return the first lesson, and how many were added."""
    added = add_missing(root, language)
    folder = CourseFolder(root)
    first, built = next(iter(installed(folder.course, language).items()))
    return folder.path_of(first) or folder.home(language) / built.name, len(added)


def add_missing(root: Path, language: str, home: Path | None = None) -> list[Path]:
    """Add the missing notebooks and data files to `home`. Return the notebooks.

    A notebook is missing if no file is a copy of it, and no damaged file has its name.
    """
    folder, added = CourseFolder(root), []
    home = home or folder.home(language)
    for identity, built in installed(folder.course, language).items():
        if identity not in folder.copies and not is_damaged(home / built.name):
            content = as_bytes(fresh_copy(built, folder.course))
            added.append(free_place(home / built.name, content))
            write_whole(added[-1], content)
    for name, source in data_files(folder.course).items():
        if not os.path.lexists(home / name):
            write_whole(home / name, source.read_bytes())
    return added


def fresh_copy(built: Path, course: Syllabus | None = None) -> Notebook:
    """A lesson with only its opening picture. Later outputs would give away the predictions."""
    notebook, opened = json.loads(built.read_bytes()), False
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(execution_count=None, outputs=[] if opened else cell["outputs"])
            opened = opened or bool(cell["outputs"])
    notebook["metadata"]["hanoi_edu"]["release"] = __version__
    if course and not course.is_ours:
        notebook["metadata"][COURSE_KEY] = {"format": 1, "title": course.title}
    return dict(notebook)
