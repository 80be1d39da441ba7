"""What a notebook's cells were when it was built. This tells the learner's changes from ours.

A built notebook lists "ID DIGEST" for each cell in `metadata.hanoi_edu.cells`. Release 1's do not,
so their lists are in our course's release_1.json, which never changes.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from hanoi_edu.syllabus import OUR_FOLDER

Cell = dict[str, Any]
Notebook = dict[str, Any]  # as JSON holds it; nbformat is not there in a browser
_RELINKED = re.compile(r'\]\([^\s()#]+(#[^\s()]*|) "([\w.%-]+\.ipynb)"\)')


def text_of(cell: Mapping[str, Any]) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n")


def words_of(text: str) -> list[str]:
    """Each word and number, and each other character but for spaces."""
    return re.findall(r"[A-Za-z0-9_]+|\S", text)


def with_built_links(text: str) -> str:
    """Undo what links.py does to the links in a text."""
    return _RELINKED.sub(r"](\2\1)", text)


def digest(cell: Mapping[str, Any]) -> str:
    content = f"{cell['cell_type']} {with_built_links(text_of(cell)).strip()}"
    content += json.dumps(cell["attachments"], sort_keys=True) if cell.get("attachments") else ""
    return hashlib.sha256(content.encode(errors="replace")).hexdigest()[:10]


def listing(cells: Iterable[Mapping[str, Any]]) -> list[str]:
    return [f"{cell['id']} {digest(cell)}" for cell in cells]


def our_metadata(notebook: Notebook) -> dict[str, Any]:
    ours = notebook.get("metadata", {}).get("hanoi_edu")
    return ours if isinstance(ours, dict) else {}


def originals(notebook: Notebook, name: str, language: str) -> dict[str, str]:
    """The digest of each cell as it was built, by its id and in order. `name` is the file's."""
    listed = our_metadata(notebook).get("cells")
    if not isinstance(listed, list):
        listed = _release_1().get(language, {}).get(name, "").split(",")
    return dict(str(entry).partition(" ")[::2] for entry in listed if entry)


def exercise_ids(cell_ids: Iterable[str]) -> list[str]:
    return [name.removesuffix("-answer") for name in cell_ids if name.endswith("-answer")]


@cache
def _release_1() -> dict[str, dict[str, str]]:
    return dict(json.loads((OUR_FOLDER / "release_1.json").read_bytes()))
