"""Read and write the files of a learner's folder, so that none is ever lost or half written."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from hanoi_edu.course.originals import Notebook, text_of
from hanoi_edu.language import _, languages
from hanoi_edu.language.decoding import decode

# An updated file is dated just after the old one. JupyterLab then sees that it has changed, and
# progress still sees which lesson was worked on last.
LATER = 2  # seconds
DEEPEST = 4  # levels of subfolders in which notebooks are looked for
_WHOLE_NUMBERS = {"nbformat", "nbformat_minor", "execution_count", "format", "lesson"}
_PARTIAL = re.compile(r"\..+\.\d+\.partial")


def files_in(folder: Path, depth: int = DEEPEST) -> Iterator[Path]:
    """The files of a folder and its subfolders, but for hidden folders and installed packages."""
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            if not os.path.isdir(path):
                yield path
            elif depth and not re.fullmatch(r"\..*|__MACOSX|site-packages|node_modules", path.name):
                yield from files_in(path, depth - 1)


@contextmanager
def sole_writer(root: Path) -> Iterator[None]:
    """Wait until no other command changes the course folder, and clear up after a killed one."""
    if sys.platform == "emscripten":  # the site runs one task at a time, and has no filelock
        yield
        return
    from filelock import FileLock, Timeout

    root = root.resolve()
    course = root.parent if root.name in languages() else root
    # The lock is not in the course folder, which may be on a drive that has no locks.
    name = sha256(os.fsencode(f"{os.path.expanduser('~')} {course}".casefold())).hexdigest()[:16]
    lock = FileLock(Path(tempfile.gettempdir(), f"hanoi-edu-{name}.lock"))
    try:
        lock.acquire(timeout=2)
    except Timeout:
        print(_("Waiting for another hanoi-edu command to finish with this folder."), flush=True)
        lock.acquire()
    try:
        for path in files_in(root, DEEPEST + 1):
            if _PARTIAL.fullmatch(path.name):
                path.unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def read(path: Path) -> Notebook | None:
    """None if the file is missing, or holds no notebook."""
    try:
        return parse(path.read_bytes())
    except OSError:
        return None


def is_damaged(path: Path) -> bool:
    return os.path.lexists(path) and read(path) is None


def parse(content: bytes) -> Notebook | None:
    try:
        try:
            notebook = _from_json(content)
        except UnicodeDecodeError:
            notebook = _from_json(decode(content).text)
        for cell in notebook["cells"]:
            cell.update(cell_type=str(cell["cell_type"]), source=text_of(cell))
        return {**notebook, "metadata": {**notebook.get("metadata", {})}}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def _from_json(text: str | bytes) -> Any:
    """Some programs write a whole number as 1.0 or "1". Jupyter and the verdicts need 1."""

    def mended(entry: dict[str, Any]) -> dict[str, Any]:
        for key in _WHOLE_NUMBERS & entry.keys():
            if number := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(entry[key])):
                entry[key] = int(number[1])
        return entry

    return json.loads(text, strict=False, object_hook=mended)


def as_bytes(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
    return text.encode(errors="backslashreplace")  # half an emoji becomes a JSON escape


def write_whole(path: Path, content: bytes, saved: float | None = None) -> None:
    """However this is stopped, `path` holds either all of `content` or what it held before.

    `saved` is the file's date, if not now.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        if saved is not None:
            os.utime(partial, (saved, saved))
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def free_place(path: Path, content: bytes) -> Path:
    """`path`, or else the like of name-2: the first that is free, or that holds just `content`."""
    places = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(
        at for at in places if not at.exists() or at.is_file() and at.read_bytes() == content
    )


def overwrite(path: Path, before: bytes, content: bytes, saved: float) -> None:
    """Replace a file's content, unless it is no longer `before`."""
    if path.read_bytes() != before:
        raise ValueError(_("It was saved during the update. Run this command again."))
    write_whole(path.resolve(), content, saved)


def keep(path: Path, content: bytes, folder: str) -> Path:
    """Store a file's old content in a folder beside it, and return where."""
    kept = free_place(path.parent / folder / path.name, content)
    write_whole(kept, content)
    return kept
