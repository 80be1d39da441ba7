"""Write files so that a stop halfway leaves the old one whole, and read our own stored data."""

import hashlib
import json
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from hanoi_edu.language import _

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def put_in_place(draft: Path, path: Path) -> None:
    try:
        os.replace(draft, path)
    except PermissionError:
        message = _("{path} cannot be replaced. If it is open in Excel, close it and try again.")
        raise PermissionError(message.format(path=path)) from None


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield draft
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Like `drafting`, with the draft opened for text."""
    with (
        drafting(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        yield file


@contextmanager
def locked(path: Path, waiting_message: str) -> Iterator[None]:
    """Wait until no other process holds this lock. It is released even if the holder is killed."""
    from filelock import FileLock, Timeout  # handouts import this module on the live site

    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(waiting_message, flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def remove_drafts(folder: Path) -> None:
    """Delete what `drafting` left under this folder when its process was killed."""
    for draft in folder.rglob(".*.part"):
        if re.search(r"\.\d+\.part$", draft.name):
            with suppress(OSError):
                draft.unlink()


@contextmanager
def scratch_folder(owner: Path) -> Iterator[str]:
    """A temporary folder for whoever holds the lock of `owner`. Killed runs' are deleted."""
    prefix = f"hanoi-edu-{digest(str(owner.resolve()))[:12]}-"
    for left in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
        _remove_tree(left)
    with tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True) as scratch:
        yield scratch


def _remove_tree(root: Path) -> None:
    """An answer may have made parts of its folder read-only."""
    if root.is_symlink():
        return
    for folder, subfolders, files in os.walk(root):
        for path in (Path(folder, name) for name in subfolders + files * (os.name == "nt")):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(stat.S_IRWXU)
    shutil.rmtree(root, ignore_errors=True)


def write_json(path: Path, data: Any, indent: int | None = None) -> None:
    with replacing(path) as file:
        file.write(json.dumps(data, ensure_ascii=False, indent=indent) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def digest(data: Any) -> str:
    """A fingerprint of JSON data that is the same on every machine."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def file_stem(student: str) -> str:
    """A name that every file system accepts, and that no other student's id leads to."""
    stem = re.sub(r"[^\w.@-]+", "_", student)[:50].strip(".").lower()
    if stem == student and not _RESERVED_ON_WINDOWS.fullmatch(stem):
        return stem
    return f"{stem.replace('.', '_')}~{digest(student)[:6]}"
