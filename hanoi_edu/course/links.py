"""Keep the links between notebooks working after one is renamed or moved."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.folder import CourseFolder
from hanoi_edu.course.originals import with_built_links
from hanoi_edu.course.storage import as_bytes, overwrite, parse


def address(target: Path, start: Path) -> str:
    """The URL of a file, for a link in the folder `start`."""
    return quote(Path(os.path.relpath(target, start)).as_posix())


def link_targets(folder: CourseFolder) -> dict[tuple[str, str], Path]:
    """The file that counts for each notebook of the course, by its language and built name."""
    counted = (copies[0] for copies in folder.copies.values())
    return {(each.identity.language, each.built.name): each.path for each in counted if each.built}


def relink(root: Path, leave: Collection[Path] = ()) -> None:
    """Point each link in the course's notebooks at the copy that counts. No file's date changes.

    A changed link keeps its built address as its title, so the cell still counts as unchanged.
    """
    folder = CourseFolder(root)
    targets = link_targets(folder)
    for copy, *_others in folder.copies.values():
        if copy.built and copy.path not in leave:
            with suppress(OSError, ValueError):  # it cannot be written now; the map still leads on
                _relink_one(copy, targets)


def _relink_one(copy: NotebookCopy, targets: dict[tuple[str, str], Path]) -> None:
    def link(found: re.Match[str]) -> str:
        name, anchor = found.groups()
        target = targets.get((copy.identity.language, unquote(name)))
        now = address(target, copy.path.parent) if target else name
        return found[0] if unquote(now) == unquote(name) else f']({now}{anchor} "{name}")'

    def linked(text: str) -> str:
        return re.sub(r"\]\(([\w.%-]+\.ipynb)([^\s()]*)\)", link, with_built_links(text))

    def stale(cells: list[dict[str, str]]) -> list[dict[str, str]]:
        prose = (cell for cell in cells if cell["cell_type"] == "markdown")
        return [cell for cell in prose if linked(cell["source"]) != cell["source"]]

    if stale(copy.notebook["cells"]) and (notebook := parse(content := copy.path.read_bytes())):
        for cell in stale(notebook["cells"]):
            cell["source"] = linked(cell["source"])
        overwrite(copy.path, content, as_bytes(notebook), copy.saved)
