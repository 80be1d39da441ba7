"""What the site does with all of a learner's files. front/worker.js runs it under Pyodide.

The browser's files are written to a folder, and the code for a local course folder works there.
"""

import json
import os
import re
import tempfile
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zipfile import is_zipfile

from hanoi_edu.course import progress_map
from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.copying import add_missing
from hanoi_edu.course.folder import CourseFolder
from hanoi_edu.course.identity import HANDOUT, Identity, identify
from hanoi_edu.course.lessons import folder_for
from hanoi_edu.course.moved_answers import copy_moved_answers
from hanoi_edu.course.originals import Notebook
from hanoi_edu.course.progress import advice, outline, standings
from hanoi_edu.course.restoring import restore
from hanoi_edu.course.storage import as_bytes, free_place, parse, read, write_whole
from hanoi_edu.course.updating import out_of_date, update_file
from hanoi_edu.exercises.course import course_at
from hanoi_edu.language import _, get_language, speaking
from hanoi_edu.syllabus import Syllabus


def plain(name: str) -> str:
    """A file name without the signs that JupyterLite takes for parts of an address."""
    return re.sub(r"[%#?:\\/]", "_", name)


def link_to(path: str) -> str:
    return f"app/notebooks/index.html?path={quote(path)}"


def starting_map(course: Syllabus) -> str:
    """The first page's map in the current language, with nothing counted."""
    code = get_language()
    blank = outline(course, code)
    return progress_map.starting_html(blank, lambda path: link_to(_on_site(path, code)))


def _on_site(built: Path, language: str) -> str:
    return (folder_for(language, Path()) / built.name).as_posix()


def serve(request: str) -> str:
    """Answer `ask` in front/work.js, in JSON. Files travel as base64, by their paths."""
    asked = json.loads(request)
    with tempfile.TemporaryDirectory() as scratch, speaking(asked["language"]):
        work = BrowserWork(Path(scratch), asked["files"], asked["handouts"])
        try:
            result = getattr(work, asked["task"])(**asked["options"])
        except ValueError as error:
            return json.dumps({"error": str(error)})
        return json.dumps({"result": result, "changed": work.changed()})


class BrowserWork:
    """A browser's stored files in a folder, with the site's notebooks where it has no copy."""

    def __init__(self, root: Path, files: dict[str, Any], handouts: dict[str, Notebook]) -> None:
        self.root, self.stored, self.course = root, set(files), course_at(root)
        for name, file in files.items():
            write_whole(root / name, b64decode(file["content"]), file["saved"])
        for code in self.course.languages:
            add_missing(root, code, folder_for(code, root))
        self.handouts = {name: identify(notebook) for name, notebook in handouts.items()}
        present = CourseFolder(root).copies if handouts else {}
        for name, identity in self.handouts.items():
            if identity not in present and name not in files:
                write_whole(root / name, as_bytes(handouts[name]))
        self._before = self._files()

    def map(self) -> str:
        course = standings(self.root, get_language())
        if not any(each.is_begun for each in course):
            return progress_map.starting_html(course, self._link)
        notes = advice([replace(each, note="") for each in course])  # the page tells of copies
        return progress_map.counted_html(course, notes, self._link)

    def update(self) -> None:
        before = CourseFolder(self.root) if self.course.built_file else None  # ours moves none
        for code in self.course.languages:
            for path in out_of_date(self.root, code):
                with suppress(ValueError):  # that lesson stays as it is
                    update_file(path)
        if before:
            copy_moved_answers(before)

    def restore(self, content: str, name: str, saved: float) -> dict[str, Any]:
        """What happened and, if the file is one notebook, the path that now holds its work."""
        arriving = b64decode(content)
        lines = self._restore(arriving, name, saved)
        notebook = None if is_zipfile(BytesIO(arriving)) else parse(arriving)
        path = None
        if notebook and (identity := identify(notebook, self.course)):
            path = CourseFolder(self.root).path_of(identity)
        elif notebook:
            found = (at for at in self.root.rglob("*.ipynb") if read(at) == notebook)
            path = next(found, None)
        return {"lines": lines, "path": path and self._name(path)}

    def copies(self, combine: list[str]) -> dict[str, Any]:
        """The stored files of each notebook. Those with a file in `combine` pool their answers."""
        lines = []
        folder = CourseFolder(self.root)
        for counted, *others in folder.copies.values():
            if any(self._name(each.path) in combine for each in (counted, *others)):
                for other in others:
                    if not other.answers.items() <= counted.answers.items():
                        lines += self._restore(other.path.read_bytes(), "", other.saved)
        found = (CourseFolder(self.root) if lines else folder).copies
        stored = self.stored | self.changed().keys()
        groups = [
            self._group(copies, found)
            for copies in found.values()
            if self._name(copies[0].path) in stored
        ]
        return {"groups": groups, "lines": lines}

    def changed(self) -> dict[str, dict[str, Any]]:
        """The files to store. A blank notebook whose only change is its links is left out."""
        return {
            name: {"content": b64encode(content).decode(), "saved": saved}
            for name, (content, saved) in self._files().items()
            if (content, saved) != (before := self._before.get(name))
            if name in self.stored or not before or saved != before[1]
        }

    def _group(
        self, copies: list[NotebookCopy], found: dict[Identity, list[NotebookCopy]]
    ) -> dict[str, Any]:
        """`original` is the site's blank version, and `addresses` are its paths that lead here."""
        counted = copies[0]
        identity, answers = counted.identity, counted.answers
        originals = [name for name, each in self.handouts.items() if each == identity]
        originals += [_on_site(counted.built, identity.language)] if counted.built else []
        stand_ins = {name: _stand_in(each, found) for name, each in self.handouts.items()}
        addresses = [name for name in originals if not stand_ins.get(name)]
        addresses += [name for name, copy in stand_ins.items() if copy is counted]
        answered = _("Answered: {answered} of {count}")
        return {
            "files": [self._name(each.path) for each in copies],
            "original": next(iter(originals), None),
            "addresses": addresses,
            "isDivided": any(each.answers.keys() - answers.keys() for each in copies),
            "isHandout": identity.kind == HANDOUT,
            "answered": answered.format(answered=len(answers), count=len(counted.exercises)),
        }

    def _restore(self, content: bytes, name: str, saved: float) -> list[str]:
        text = "\n".join(restore(content, self.root, name, saved))
        for added in self._files().keys() - self._before.keys():
            usable = self.root.joinpath(*map(plain, added.split("/")))
            if usable != (path := self.root / added):
                usable = free_place(usable, path.read_bytes())
                os.renames(path, usable)
                text = text.replace(str(path), str(usable))
        return text.replace(f"{self.root}{os.sep}", "").split("\n")

    def _name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def _link(self, path: Path) -> str:
        return link_to(self._name(path))

    def _files(self) -> dict[str, tuple[bytes, float]]:
        files = filter(Path.is_file, self.root.rglob("*"))
        return {self._name(path): (path.read_bytes(), path.stat().st_mtime) for path in files}


def _stand_in(
    handout: Identity | None, found: dict[Identity, list[NotebookCopy]]
) -> NotebookCopy | None:
    """A student's personal copy of the site's handout, unless they have answered the site's."""
    if not handout or (handout in found and found[handout][0].answers):
        return None
    personal = [
        copies[0]
        for each, copies in found.items()
        if (each.kind, each.name, each.exercises) == (HANDOUT, handout.name, handout.exercises)
        if each.handout_for and not each.handout_for.startswith("site-")
    ]
    return max(personal, key=lambda copy: (bool(copy.answers), copy.saved), default=None)
