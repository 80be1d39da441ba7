"""Bring work back into a course folder: each notebook's work goes into the copy that counts."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.combining import Combination, combine
from hanoi_edu.course.copying import add_missing
from hanoi_edu.course.folder import BEFORE_RESTORE, CourseFolder, is_earlier_version, ranked
from hanoi_edu.course.identity import HANDOUT
from hanoi_edu.course.links import relink
from hanoi_edu.course.originals import digest, text_of
from hanoi_edu.course.remembering import how_to_follow, missing_course, newest, remember
from hanoi_edu.course.storage import (
    as_bytes,
    free_place,
    is_damaged,
    keep,
    overwrite,
    parse,
    sole_writer,
    write_whole,
)
from hanoi_edu.course.unpacking import BroughtFile, unpack
from hanoi_edu.course.updating import updated
from hanoi_edu.exercises.course import Course, course_at, following
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import cell_id
from hanoi_edu.language import _, speaking


def restore(content: bytes, root: Path, name: str = "", saved: float | None = None) -> list[str]:
    """Add the work in a zip file, or in one notebook with that name and date. Say what happened."""
    return Restoration(unpack(content, name, saved), root).run()


class Restoration:
    """Adds the work in some files to a course folder. Nothing there is lost."""

    def __init__(self, files: list[BroughtFile], root: Path, course: Course | None = None) -> None:
        """With `course`, the folder follows that one from now on."""
        self.root, self.new_course = root, course
        self.course = newest(root, course) if course else course_at(root)
        self.arrivals = [(file, _copy_in(file, self.course)) for file in files]
        self.lessons = [
            copy for __, copy in self.arrivals if copy and copy.identity.kind != HANDOUT
        ]
        self.missing_course = missing_course(self.course, self.lessons)  # its title
        self.written: list[Path] = []  # the notebooks that were there, and have changed
        self.is_complete = True

    def run(self) -> list[str]:
        """Return what to tell the learner."""
        lines: list[str] = []
        with sole_writer(self.root), following(self.course):
            news = remember(self.root, self.new_course) if self.new_course else []
            for language in dict.fromkeys(c.identity.language for c in self.lessons if c.built):
                add_missing(self.root, language)
            self.folder = CourseFolder(self.root)
            for file, copy in sorted(self.arrivals, key=lambda arrival: arrival[0].saved):
                try:
                    lines += self._bring(file, copy) if copy else self._add(file)
                except (ValueError, OSError) as error:
                    self.is_complete = False
                    reason = getattr(error, "strerror", None) or error
                    words = _("Not brought back: {path}. {reason}")
                    lines.append(words.format(path=file.name, reason=reason))
            relink(self.root)
        lines = lines or [_("All the work in that file is here already.")]
        if self.missing_course and sys.platform != "emscripten":
            lines.append(how_to_follow(self.missing_course, f'update "{self.root}"'))
        return news + lines

    def _add(self, file: BroughtFile) -> Iterator[str]:
        """Under its own name or, if another file has that, the like of name-2."""
        if not (path := free_place(self.root / file.name, file.content)).exists():
            write_whole(path, file.content, file.saved)
            yield _("Added: {path}").format(path=path)
            if path.suffix == ".ipynb" and is_damaged(path):
                yield "  " + _("It is not a readable notebook, so no answers were taken from it.")

    def _bring(self, file: BroughtFile, arriving: NotebookCopy) -> Iterator[str]:
        copies = self.folder.copies.get(arriving.identity, [])
        itself = [each for each in copies if file.source and each.path.samefile(file.source)]
        others = ranked([each for each in copies if each not in itself])
        if others:
            if arriving.changes:
                yield from self._combine(others, arriving)
            for each in itself:  # left in the folder, it could be the copy that counts
                kept = keep(each.path, file.content, BEFORE_RESTORE)
                each.path.unlink()
                yield _("Moved {path} to {kept}.").format(path=each.path, kept=kept)
            del self.folder.copies[arriving.identity]  # a blank handout may have got a name
            self.folder.copies[others[0].identity] = others
        elif not itself and (arriving.built or arriving.changes or arriving not in self.lessons):
            yield from self._add_first_copy(file, arriving)

    def _add_first_copy(self, file: BroughtFile, arriving: NotebookCopy) -> Iterator[str]:
        """A new handout, a lesson that the course lacks, or one whose file here is damaged."""
        content = as_bytes(updated(arriving).notebook)
        path, kept = free_place(self.root / file.name, content), None
        if arriving.built:
            usual = self.folder.home(arriving.identity.language) / arriving.built.name
            if is_damaged(usual):
                path, kept = usual, keep(usual, usual.read_bytes(), BEFORE_RESTORE)
        write_whole(path, content, file.saved)
        self.folder.copies[arriving.identity] = [replace(arriving, path=path)]
        yield _("Added: {path}").format(path=path)
        if arriving in self.lessons and not arriving.built:
            yield "  " + _("It is not in this folder's course, so the map does not show it.")
        if kept:
            yield "  " + _("The version that was here is kept as {path}.").format(path=kept)

    def _combine(self, copies: list[NotebookCopy], arriving: NotebookCopy) -> Iterator[str]:
        """Put the arriving work into the first of the copies."""
        path = copies[0].path
        content = path.read_bytes()
        present = NotebookCopy.of(path, parse(content), path.stat().st_mtime, self.course)
        if present is None:
            raise ValueError(_("It was saved during the update. Run this command again."))
        with speaking(present.identity.language):
            result = combine(updated(present), updated(arriving))
        lines = list(_describe_changes(result, present))
        if result.is_changed:
            if not present.changes <= set(map(digest, result.notebook["cells"])):
                words = _("The version that was here is kept as {path}.")
                lines.append(words.format(path=keep(path, content, BEFORE_RESTORE)))
            # The file is dated by its work. It must stay later than the copies that do not count.
            dates = [arriving.saved, *(each.saved + 1 for each in copies[1:] if each.answers)]
            saved = max(dates + [present.saved] * bool(present.answers))
            overwrite(path, content, as_bytes(result.notebook), saved)
            copies[0] = NotebookCopy.of(path, result.notebook, saved, self.course) or present
            self.written.append(path)
            yield _("Brought back: {path}").format(path=path)
        elif lines:
            yield _("Not changed: {path}").format(path=path)
        yield from (f"  {line}" for line in lines)


def _copy_in(file: BroughtFile, course: Course) -> NotebookCopy | None:
    if is_earlier_version(file.name) or file.name.suffix.lower() != ".ipynb":
        return None
    return NotebookCopy.of(file.name, parse(file.content), file.saved, course)


def _describe_changes(result: Combination, copy: NotebookCopy) -> Iterator[str]:
    """A line for each exercise whose answers differed."""
    for exercise in [*result.taken, *result.declined]:
        if exercise in result.declined:
            words = _("{exercise}: the answer that was here still counts.")
        elif exercise.id in copy.answers:
            words = _("{exercise}: the file's answer has replaced the one that was here.")
        else:
            words = _("{exercise}: the file's answer was added.")
        line = words.format(exercise=_heading(exercise, copy))
        if exercise in result.set_aside and exercise.id in copy.answers:
            line = _("{sentence} The other one stands below it.").format(sentence=line)
        yield line
    if result.has_unchecked:
        yield _(
            "To count an answer that is not checked, run all cells of its notebook, and save it."
        )


def _heading(exercise: Exercise, copy: NotebookCopy) -> str:
    """As the learner sees it in the notebook, with its number."""
    for cell in copy.notebook["cells"]:
        if cell.get("id") == cell_id(exercise.id, "statement"):
            heading = re.match(r"#+ (.{1,200})", text_of(cell))
            if heading and not re.search("[<&]", heading[1]):
                return heading[1]
    return exercise.say(exercise.title)
