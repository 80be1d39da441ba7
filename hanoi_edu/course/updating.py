"""Bring a learner's folder up to the installed release, and keep the old files."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from hanoi_edu import __version__
from hanoi_edu.course.contents import notebooks
from hanoi_edu.course.copying import (
    add_missing,
    as_bytes,
    course_folders,
    fresh_copy,
    language_in,
    parse,
    read,
    write_whole,
)
from hanoi_edu.course.merging import merge
from hanoi_edu.course.originals import Notebook, originals, our_metadata
from hanoi_edu.language import _, speaking

OLD_FILES = "before-update"  # a folder beside the lessons
# An updated file is dated just after the old one. JupyterLab then sees that it has changed, and
# progress still sees which lesson was worked on last.
LATER = 2  # seconds


def update(root: Path | None) -> bool:
    """Update each language's folder, and print what happens. True if no lesson had to be left."""
    replaced, added, failed = [], [], []
    for folder, language in course_folders(root).items():
        for path in _present(folder, language):
            try:
                kept = update_file(path, language)
            except (ValueError, OSError) as error:
                failed.append(path)
                reason = getattr(error, "strerror", None) or error
                print(_("Not updated: {path}. {reason}").format(path=path, reason=reason))
                continue
            if kept:
                replaced.append(kept)
                print(_("Updated: {path}").format(path=path))
        for path in add_missing(folder, language):
            added.append(path)
            print(_("Added: {path}").format(path=path))
    for folder in dict.fromkeys(kept.parent for kept in replaced):
        print(_("Your work was carried over. The old files are in {folder}.").format(folder=folder))
    if replaced:
        print(
            _(
                "If a lesson is open in JupyterLab, choose File > Reload Notebook from Disk. If it "
                "has unsaved work, save it instead, choose Overwrite, and run this command again."
            )
        )
    elif not added and not failed:
        print(_("Your lessons are up to date."))
    return not failed


def out_of_date(folder: Path, language: str) -> list[Path]:
    found = ((path, read(path)) for path in _present(folder, language))
    return [path for path, old in found if old and _newer(old, path.name, language)]


def update_file(path: Path, language: str) -> Path | None:
    """Update one notebook. Return where its old file is kept, or None if it was up to date."""
    content, saved = path.read_bytes(), path.stat().st_mtime
    old = parse(content)
    if old is None:
        raise ValueError(_("It is not a readable notebook. Rename it to get a fresh copy."))
    language = language_in(old) or language
    new = _newer(old, path.name, language)
    if new is None:
        return None
    with speaking(language):
        merged = as_bytes(merge(old, originals(old, path.name, language), new))
    kept = keep(path, content, OLD_FILES)
    if path.read_bytes() != content:
        raise ValueError(_("It was saved during the update. Run this command again."))
    write_whole(path.resolve(), merged)
    os.utime(path, (saved + LATER, saved + LATER))
    return kept


def _present(folder: Path, language: str) -> Iterator[Path]:
    return filter(Path.exists, (folder / installed.name for installed in notebooks(language)))


def _newer(old: Notebook, name: str, language: str) -> Notebook | None:
    """The installed version of a notebook, unless `old` came from that or from a later release."""
    if _numbers(our_metadata(old).get("release")) > _numbers(__version__):
        return None
    language = language_in(old) or language
    new = fresh_copy(notebooks(language)[0].with_name(name))
    before, after = (list(originals(each, name, language).items()) for each in (old, new))
    return new if before != after else None


def _numbers(version: object) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", str(version))[:3]]


def free_place(path: Path, content: bytes) -> Path:
    """`path`, or else the like of name-2: the first that is free, or that holds just `content`."""
    places = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(
        at for at in places if not at.exists() or at.is_file() and at.read_bytes() == content
    )


def keep(path: Path, content: bytes, folder: str) -> Path:
    """Store a file's old content in a folder beside it, and return where."""
    kept = free_place(path.parent / folder / path.name, content)
    kept.parent.mkdir(exist_ok=True)
    write_whole(kept, content)
    return kept
