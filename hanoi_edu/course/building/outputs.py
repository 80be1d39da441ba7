"""Give a notebook its outputs: from the installed notebook, from the last build, or from a run."""

import json
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict

import hanoi_edu
from hanoi_edu.course.archive import FILES
from hanoi_edu.course.building.assembling import Draft
from hanoi_edu.course.building.lesson_files import MAY_FAIL
from hanoi_edu.course.lessons import folder_for
from hanoi_edu.course.running import SECONDS_PER_CELL
from hanoi_edu.course.storage import as_bytes, read, write_whole
from hanoi_edu.language import _
from hanoi_edu.syllabus import COURSE_JSON, OUR_FOLDER, CourseError

CACHE = ".build-cache"
RUN_ERRORS = (CellExecutionError, CellTimeoutError, DeadKernelError)


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def shows_map(draft: Draft) -> bool:
    return any("progress(" in cell.source for cell in code_cells(draft.notebook))


def installed_path(draft: Draft) -> Path:
    return folder_for(draft.language, OUR_FOLDER.parent) / draft.entry.file


def take_outputs(notebook: NotebookNode, path: Path) -> bool:
    """Copy the outputs of the notebook at `path`, if it has just the same code. True if it has."""
    stored = read(path)
    theirs, ours = code_cells(stored) if stored else [], code_cells(notebook)
    if [cell["source"] for cell in theirs] != [cell.source for cell in ours]:
        return False
    for cell, source in zip(ours, theirs, strict=True):
        cell.update(outputs=from_dict(source["outputs"]), execution_count=source["execution_count"])
    return True


class OutputCache:
    """Notebooks that ran before, each under a digest of all that its outputs depend on."""

    def __init__(self, folder: Path, drafts: list[Draft], members: dict[str, bytes]) -> None:
        """`members` are those of course.zip, but for the notebooks."""
        self.folder = folder / CACHE
        self.titles = [draft.title for draft in drafts]
        self.course = json.loads(members[COURSE_JSON])
        data = (name.encode() + each for name, each in members.items() if name.startswith(FILES))
        self.files = sha256(b"".join(data)).hexdigest()

    def own_exercises(self, draft: Draft) -> list[Any]:
        """The stored form of the teacher's exercises that the notebook's code names."""
        code = "\n".join(cell.source for cell in code_cells(draft.notebook))
        return [each for each in self.course["exercises"] if each["id"] in code]

    def path_of(self, draft: Draft) -> Path:
        code = [(cell.source, cell.metadata.get("tags")) for cell in code_cells(draft.notebook)]
        exercises = self.own_exercises(draft)
        outline = shows_map(draft) and [self.titles, self.course["title"], self.course["units"]]
        shared = [_package_digest(), self.files, self.course["translations"]]
        inputs = [shared, draft.path, code, exercises, outline]
        return self.folder / f"{sha256(json.dumps(inputs).encode()).hexdigest()[:20]}.json"

    def store(self, draft: Draft) -> None:
        write_whole(self.path_of(draft), as_bytes(draft.notebook))
        (self.folder / ".gitignore").write_bytes(b"*\n")

    def keep_only(self, drafts: list[Draft]) -> None:
        for path in {*self.folder.glob("*.json")} - {*map(self.path_of, drafts)}:
            path.unlink(missing_ok=True)


@cache
def _package_digest() -> str:
    """Of the package's code and our exercises, which draw the outputs."""

    def files() -> Iterator[Path]:
        for folder in (Path(hanoi_edu.__file__).parent, OUR_FOLDER):
            yield from sorted(p for p in folder.rglob("*") if p.suffix in (".py", ".po", ".css"))

    return sha256(b"".join(map(Path.read_bytes, files()))).hexdigest()


def run_slip(draft: Draft, error: Exception) -> CourseError:
    """Where in the lesson's file a run failed, and the cure."""
    cells = code_cells(draft.notebook)
    cell = next((each for each in reversed(cells) if each.execution_count), cells[0])
    origin, line = draft.origins[cell.id], 1
    if isinstance(error, CellTimeoutError):
        words = _("This cell ran for more than {seconds} seconds. Give it less to do.")
        words = words.format(seconds=SECONDS_PER_CELL)
    elif isinstance(error, CellExecutionError):
        traceback = re.sub(r"\x1b\[[\d;]*m", "", error.traceback)
        place = re.search(rf"In\s*\[{cell.execution_count}\], line (\d+)", traceback)
        line = int(place[1]) if place and origin.kind == "code" else 1
        cure = _("Mend it or, if students are to see this error, give the cell the tag {tag}.")
        if error.ename == "FileNotFoundError":
            cure = _('Put the file in the folder {folder}, and open it as "{folder}/NAME".')
        cure = cure.format(tag=MAY_FAIL, folder=FILES)
        words = f"{error.ename}: {error.evalue[:300].rstrip('.')}. {cure}"
    else:
        words = _("Python stopped in this cell. Run it in JupyterLab to see why, and mend it.")
    return origin.slip(words, line - 1)
