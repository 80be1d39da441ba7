"""How the site's Python, in a kernel or in the worker, comes to follow the site's course."""

import shutil
from pathlib import Path

from hanoi_edu.syllabus import OUR_FOLDER, REMEMBERED, current_syllabus, follow, our_syllabus

PACKED = OUR_FOLDER.parent / "site-course.zip"  # only the site of a teacher's course has it


def follow_site_course() -> None:
    """The top of Pyodide's file system remembers the course, and so every folder follows it."""
    if PACKED.exists():
        shutil.copyfile(PACKED, Path("/", REMEMBERED))
    # Without this, each card would look for a course among the browser's files, which is slow.
    follow(current_syllabus() if PACKED.exists() else our_syllabus())
