"""Bring a learner's notebooks up to the present version of their course, and keep the old files."""

import re
from dataclasses import replace
from pathlib import Path

from hanoi_edu import __version__
from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.copying import add_missing, fresh_copy
from hanoi_edu.course.folder import BEFORE_UPDATE, CourseFolder, existing_course, which_counts
from hanoi_edu.course.identity import LESSON
from hanoi_edu.course.links import relink
from hanoi_edu.course.merging import merge
from hanoi_edu.course.moved_answers import copy_moved_answers
from hanoi_edu.course.originals import Notebook, originals, our_metadata
from hanoi_edu.course.remembering import take_up
from hanoi_edu.course.storage import LATER, as_bytes, keep, overwrite, parse, sole_writer
from hanoi_edu.exercises.course import Course, course_at, following
from hanoi_edu.language import _, speaking


def update(root: Path | None, course: Course | None = None) -> bool:
    """Update each language's notebooks, and print what happens. True if none had to be left.

    With `course`, the folder follows that one from now on.
    """
    root = existing_course(root, course).root
    with sole_writer(root):
        folder = take_up(root, course, "update")
        with following(folder.course):
            return _update(folder)


def _update(folder: CourseFolder) -> bool:
    replaced, added = [], []
    unreadable = _("It is not a readable notebook. Rename it to get a fresh copy.")
    failed: dict[Path, object] = dict.fromkeys(folder.damaged(), unreadable)
    for language in folder.course_languages:
        for path in out_of_date(folder.root, language):
            try:
                if kept := update_file(path):
                    replaced.append(kept)
                    print(_("Updated: {path}").format(path=path))
            except (ValueError, OSError) as error:
                failed[path] = getattr(error, "strerror", None) or error
        for path in add_missing(folder.root, language):
            added.append(path)
            print(_("Added: {path}").format(path=path))
    moved = copy_moved_answers(folder)
    for answer, path in moved:
        words = _("“{exercise}” has moved to {path}, and your answer is there too.")
        print(words.format(exercise=answer.exercise.say(answer.exercise.title), path=path))
    relink(folder.root)
    for path, reason in failed.items():
        print(_("Not updated: {path}. {reason}").format(path=path, reason=reason))
    for copies in folder.copies.values():
        if note := which_counts(copies, folder.root):
            print(note)
    for old in dict.fromkeys(kept.parent for kept in replaced):
        print(_("Your work was carried over. The old files are in {folder}.").format(folder=old))
    if replaced or moved:
        print(reload_advice())
    elif not added and not failed:
        print(_("Your lessons are up to date."))
    return not failed


def reload_advice() -> str:
    return _(
        "If a lesson is open in JupyterLab, choose File > Reload Notebook from Disk. If it "
        "has unsaved work, save it instead, choose Overwrite, and run this command again."
    )


def out_of_date(root: Path, language: str) -> list[Path]:
    """Of the copies that count, those that were made from another version of their notebook."""
    counted = (copies[0] for copies in CourseFolder(root).copies.values())
    return [each.path for each in counted if each.identity.language == language and _newer(each)]


def update_file(path: Path) -> Path | None:
    """Update one notebook. Return where its old file is kept, or None if it was up to date."""
    content = path.read_bytes()
    old = NotebookCopy.of(path, parse(content), path.stat().st_mtime, course_at(path.parent))
    if old is None or (new := updated(old)) is old:
        return None
    kept = keep(path, content, BEFORE_UPDATE)
    overwrite(path, content, as_bytes(new.notebook), old.saved + LATER)
    return kept


def updated(old: NotebookCopy) -> NotebookCopy:
    """The installed version with the work of `old`, or `old` itself if that is up to date."""
    if new := _newer(old):
        with speaking(old.identity.language):
            return replace(old, notebook=merge(old.notebook, old.originals, new, old.course))
    return old


def _newer(old: NotebookCopy) -> Notebook | None:
    """The installed version of a notebook, unless `old` came from that or from a later release."""
    if not old.built or _numbers(our_metadata(old.notebook).get("release")) > _numbers(__version__):
        return None
    new = fresh_copy(old.built, old.course)
    cells = originals(new, old.built.name, old.identity.language)
    is_same = str(our_metadata(new).get(LESSON)) == str(our_metadata(old.notebook).get(LESSON))
    return None if is_same and list(cells.items()) == list(old.originals.items()) else new


def _numbers(version: object) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", str(version))[:3]]
