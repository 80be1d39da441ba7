"""The course that feedback refers to. In a kernel, it is the one that the folder remembers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from hanoi_edu.checking.history import starting_folder
from hanoi_edu.language import use_translations
from hanoi_edu.syllabus.model import Syllabus
from hanoi_edu.syllabus.reading import our_syllabus
from hanoi_edu.syllabus.stored import REMEMBERED, from_data, opened

_followed: Syllabus | None = None


def follow(course: Syllabus | None) -> None:
    """Use this course from now on, whatever the folder remembers. None undoes that."""
    global _followed
    _followed = course
    use_translations(course.translations if course else {})


@contextmanager
def following(course: Syllabus) -> Iterator[None]:
    """Use this course inside a `with` block."""
    before, translations = _followed, use_translations({})
    follow(course)
    try:
        yield
    finally:
        follow(before)
        use_translations(translations)


def current_syllabus() -> Syllabus:
    """The followed course, or else the folder's, or else ours. Its translations take effect."""
    if _followed:
        return _followed
    file = remembered_file(Path()) or remembered_file(starting_folder())
    syllabus = read_built(file) if file else our_syllabus()
    use_translations(syllabus.translations)
    return syllabus


def remembered_file(folder: Path) -> Path | None:
    """The built course that this folder, or one around it, remembers."""
    with suppress(OSError):  # the working directory was removed
        folder = folder.resolve()
        return next(
            filter(os.path.isfile, (at / REMEMBERED for at in [folder, *folder.parents])), None
        )
    return None


def read_built(file: Path) -> Syllabus:
    """The Syllabus of a built course, cached for as long as the file is unchanged."""
    facts = file.stat()
    return _read_built(file.resolve(), (facts.st_ino, facts.st_mtime_ns, facts.st_size))


@lru_cache(maxsize=8)
def _read_built(file: Path, version: tuple[int, ...]) -> Syllabus:
    with opened(file) as data:
        return replace(from_data(data), built_file=file)
