"""What the site does with all of a learner's files. front/worker.js runs it under Pyodide.

The browser's files are written to a folder, and the code for a local course folder works there.
"""

import json
import os
import re
import tempfile
from base64 import b64decode, b64encode
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from hanoi_edu.course import contents, progress_map
from hanoi_edu.course.copying import add_missing
from hanoi_edu.course.lessons import folder_for
from hanoi_edu.course.progress import Standing, advice, standings, title_of
from hanoi_edu.course.restoring import restore
from hanoi_edu.course.updating import out_of_date, update_file
from hanoi_edu.language import get_language, languages, speaking


def link_to(path: str) -> str:
    return f"app/notebooks/index.html?path={quote(path)}"


def course_map(root: Path | None) -> str:
    """The map in the current language, for the first page. With no folder, nothing is counted."""
    code = get_language()
    blank = [Standing(path, title_of(path)) for path in contents.notebooks(code)]
    course = standings(folder_for(code, root)) if root else blank
    if any(each.is_begun for each in course):
        html = progress_map.counted_html(course, advice(course))
    else:
        html = progress_map.starting_html(blank)

    def linked(name: re.Match[str]) -> str:
        return escape(link_to((folder_for(code, Path()) / name[0]).as_posix()))

    return re.sub(r'(?<=href=")[^"]+', linked, html)


def serve(request: str) -> str:
    """Answer `ask` in front/work.js, in JSON. Files travel as base64, by their paths."""
    asked = json.loads(request)
    with tempfile.TemporaryDirectory() as scratch, speaking(asked["language"]):
        root = Path(scratch)
        for name, file in asked["files"].items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(b64decode(file["content"]))
            os.utime(root / name, (file["saved"], file["saved"]))
        for code in languages():
            folder_for(code, root).mkdir(exist_ok=True)
            add_missing(folder_for(code, root), code)
        before = _files(root)
        try:
            result = _do(asked, root)
        except ValueError as error:
            return json.dumps({"error": str(error)})
        changed = {name: file for name, file in _files(root).items() if file != before.get(name)}
        return json.dumps({"result": result, "changed": changed})


def _do(asked: dict[str, Any], root: Path) -> Any:
    if asked["task"] == "restore":
        lines = restore(b64decode(asked["archive"]), root)
        return [line.replace(f"{root}{os.sep}", "") for line in lines]
    if asked["task"] == "map":
        return course_map(root)
    for code in languages():
        for path in out_of_date(folder_for(code, root), code):
            with suppress(ValueError):  # that lesson stays as it is
                update_file(path, code)
    return None


def _files(root: Path) -> dict[str, dict[str, Any]]:
    return {
        path.relative_to(root).as_posix(): {
            "content": b64encode(path.read_bytes()).decode(),
            "saved": path.stat().st_mtime,
        }
        for path in root.rglob("*")
        if path.is_file()
    }
