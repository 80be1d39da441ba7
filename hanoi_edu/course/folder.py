"""A learner's course folder: where it is, and which of its files is which notebook."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.identity import HANDOUT, Identity, identify, installed
from hanoi_edu.course.lessons import offered_language
from hanoi_edu.course.originals import Notebook
from hanoi_edu.course.storage import DEEPEST, files_in, is_damaged, read
from hanoi_edu.exercises.course import Course, course_at
from hanoi_edu.exercises.submitted.submission import cell_id
from hanoi_edu.language import _, languages, listed
from hanoi_edu.syllabus import REMEMBERED

DEFAULT_FOLDER = "hanoi-course"
# Folders for earlier versions, which never count. The last is the live site's.
BEFORE_UPDATE, BEFORE_RESTORE, BEFORE_RESET = "before-update", "before-restore", "before-reset"
_FEWEST_LESSONS = 3  # in a course folder; fewer may be downloads that lie about


def is_earlier_version(relative: Path) -> bool:
    return not {BEFORE_UPDATE, BEFORE_RESTORE, BEFORE_RESET}.isdisjoint(relative.parts)


def _notebooks_in(root: Path, depth: int) -> Iterator[tuple[Path, Notebook, float]]:
    """Each with its date. It skips earlier versions, and subfolders with their own course."""
    for path in files_in(root, depth):
        relative = path.relative_to(root)
        is_notebook = path.suffix.lower() == ".ipynb" and not path.name.startswith(".")
        if is_notebook and not is_earlier_version(relative):
            with suppress(OSError):  # it was removed meanwhile
                is_apart = any((root / at / REMEMBERED).exists() for at in relative.parents[:-1])
                if not is_apart and (notebook := read(path)):
                    yield path, notebook, path.stat().st_mtime


class CourseFolder:
    """The lessons, practice notebooks and handouts in a folder and its subfolders, read once."""

    def __init__(self, root: Path, course: Course | None = None) -> None:
        """The course is by default the one that the folder remembers, and else ours."""
        if root.exists() and not root.is_dir():
            message = _("{path} is a file. Name a folder instead.")
            raise NotADirectoryError(message.format(path=root))
        self.root, self.course = root, course or course_at(root)
        found = (NotebookCopy.of(*each, self.course) for each in _notebooks_in(root, DEEPEST))
        self.files = list(filter(None, found))

    @cached_property
    def copies(self) -> dict[Identity, list[NotebookCopy]]:
        """The files of each notebook. The first is the one that counts."""
        found: dict[Identity, list[NotebookCopy]] = {}
        # A handout with no name in it equals every student's, so it must not stand for a group.
        for copy in sorted(self.files, key=lambda copy: not all(copy.identity.student)):
            found.setdefault(copy.identity, []).append(copy)
        return {identity: ranked(copies) for identity, copies in found.items()}

    def path_of(self, identity: Identity) -> Path | None:
        """The file that counts."""
        return self.copies[identity][0].path if identity in self.copies else None

    @cached_property
    def lessons(self) -> list[NotebookCopy]:
        """The files that are not handouts."""
        return [copy for copy in self.files if copy.identity.kind != HANDOUT]

    @cached_property
    def language(self) -> str | None:
        """That of most of the lessons that are in no language's subfolder."""
        known = languages()
        codes = [
            copy.identity.language
            for copy in self.lessons
            if copy.path.relative_to(self.root).parts[0] not in known
        ]
        return max(known, key=codes.count) if codes else None

    @property
    def languages(self) -> list[str]:
        """Those of the lessons, the folder's own first."""
        codes = {copy.identity.language for copy in self.lessons}
        return sorted(codes, key=lambda code: (code != self.language, code))

    @property
    def course_languages(self) -> list[str]:
        """The same, but the course's first language stands in for any that it lacks."""
        return list(dict.fromkeys(offered_language(self.course, code) for code in self.languages))

    def home(self, language: str) -> Path:
        """The first language to arrive gets the root, and each later one a folder such as zh."""
        own = self.root / language
        is_first = self.language in (None, language)
        return self.root if is_first and all(c.path.parent != own for c in self.lessons) else own

    def damaged(self) -> list[Path]:
        """The unreadable files that have the names of missing notebooks."""
        return [
            path
            for language in {self.language or "en": None, **dict.fromkeys(self.languages)}
            for identity, built in installed(self.course, language).items()
            if identity not in self.copies and is_damaged(path := self.home(language) / built.name)
        ]


def ranked(copies: list[NotebookCopy]) -> list[NotebookCopy]:
    """First comes the last saved of those whose work no other copy includes.

    Of copies with the same work, the one with the usual name, or else the shortest path, is first.
    """
    if len(copies) <= 1:
        return copies

    def rank(copy: NotebookCopy) -> tuple[object, ...]:
        alike = [other for other in copies if _includes(other, copy) and _includes(copy, other)]
        is_outdone = any(_includes(other, copy) for other in copies if other not in alike)
        is_renamed = copy.built is not None and copy.path.name != copy.built.name
        saved = max(other.saved for other in alike)
        return not copy.answers, is_outdone, -saved, is_renamed, len(str(copy.path))

    return sorted(copies, key=rank)


def _includes(copy: NotebookCopy, other: NotebookCopy) -> bool:
    """Whether `copy` has the answers of `other`. If they are the same, its other cells too."""
    if copy.answers == other.answers:
        return other.changes <= copy.changes
    aside = {cell.get("id") for cell in other.notebook["cells"] if copy.has_set_aside(cell)}
    return all(
        copy.answers.get(name) == text or cell_id(name, "answer") in aside
        for name, text in other.answers.items()
    )


def which_counts(copies: list[NotebookCopy], root: Path) -> str:
    """What to say about several files of one notebook, or "" if there is only one."""
    # Release 1.1.0 could make a whole second course inside the first. Ignore its blank files.
    copies = copies[:1] + [
        copy
        for copy in copies[1:]
        if copy.changes or root / DEFAULT_FOLDER not in copy.path.parents
    ]
    if len(copies) == 1 or sys.platform == "emscripten":  # the live site's pages say it themselves
        return ""
    counted, *others = (copy.path.relative_to(root).as_posix() for copy in copies)
    words = _("The same notebook is also in {others}. The file that counts is {name}.")
    note = words.format(name=counted, others=listed(others))
    fuller = next((copy for copy in copies if not _includes(copies[0], copy)), None)
    if fuller:
        words = _('To add the other work to it, type: hanoi-edu restore "{path}" "{folder}"')
        return f"{note} {words.format(path=fuller.path, folder=root)}"
    return note


def lessons_in(folder: Path) -> list[Identity]:
    """The first few lessons that stand directly in a folder."""
    found = (identify(notebook) for _path, notebook, _saved in _notebooks_in(folder, 0))
    return list(islice((each for each in found if each and each.kind != HANDOUT), _FEWEST_LESSONS))


def course_around(here: Path) -> Path | None:
    """The course folder that `here` is, or is a subfolder of, such as its zh/."""
    nearby = [here, *here.parents][: DEEPEST + 1]
    # The live site's Python keeps its course at the top of the file system.
    remembering = (at for at in nearby if at.name and os.path.isfile(at / REMEMBERED))
    filled = (at for at in reversed(nearby) if len(lessons_in(at)) == _FEWEST_LESSONS)
    return next(remembering, None) or next(filled, None)


def usual_folder(named: Path | None) -> Path:
    """The folder that was named. By default: the course folder that we are in, or hanoi-course."""
    if named is not None:
        return named.resolve()
    here = Path.cwd().resolve()
    around, default = course_around(here), here / DEFAULT_FOLDER
    if around and (around == here or not default.is_dir()):
        return around
    return here if here.name == DEFAULT_FOLDER and not default.is_dir() else default.resolve()


def existing_course(named: Path | None, course: Course | None = None) -> CourseFolder:
    """Like `usual_folder`, but it must have lessons. Failing that, the current folder is tried."""
    folder = CourseFolder(usual_folder(named), course)
    if not folder.lessons and named is None and lessons_in(Path()):
        folder = CourseFolder(Path.cwd().resolve(), course)
    if not folder.lessons and not folder.damaged():
        message = _(
            "There are no lessons in {folder}. Name your course folder, or make one with: "
            "hanoi-edu start"
        )
        raise FileNotFoundError(message.format(folder=folder.root))
    return folder
