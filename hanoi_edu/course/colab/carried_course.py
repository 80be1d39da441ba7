"""A teacher's course inside a lesson's first cell, as a small course.zip in base64.

Lessons for Colab import `load` from here, so that name must stay.
"""

import base64
import io
import os
import zipfile
import zlib

from hanoi_edu.checking.history import starting_folder
from hanoi_edu.course.archive import packed, unpacked
from hanoi_edu.course.lessons import data_files
from hanoi_edu.course.storage import as_bytes, read, write_whole
from hanoi_edu.exercises.course import Course, course_at
from hanoi_edu.language import _
from hanoi_edu.syllabus import COURSE_JSON, REMEMBERED


def carried_text(course: Course, with_data_files: bool) -> str:
    """Of each notebook it keeps only the first cell, whose title the course map shows."""
    assert course.built_file
    folder = unpacked(course.built_file)
    members = {COURSE_JSON: (folder / COURSE_JSON).read_bytes()}
    for path in sorted((folder / "notebooks").rglob("*.ipynb")):
        first = (read(path) or {})["cells"][0]
        title = {"cell_type": "markdown", "source": first["source"].partition("\n")[0]}
        members[path.relative_to(folder).as_posix()] = as_bytes({"cells": [title]})
    if with_data_files:
        members |= {name.as_posix(): at.read_bytes() for name, at in data_files(course).items()}
    return base64.b64encode(packed(members)).decode()


def load(text: str) -> None:
    """Make the kernel's folder follow the course, and add the data files that it lacks."""
    try:
        content = base64.b64decode(text)
        zipfile.ZipFile(io.BytesIO(content)).read(COURSE_JSON)
    except (ValueError, KeyError, zipfile.BadZipFile, zlib.error):
        raise ValueError(_("This cell has been changed. Copy it from a fresh lesson.")) from None
    folder = starting_folder()
    write_whole(folder / REMEMBERED, content)
    for name, source in data_files(course_at(folder)).items():
        if not os.path.lexists(folder / name):
            write_whole(folder / name, source.read_bytes())
