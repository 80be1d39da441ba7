"""Write files so that a stop halfway leaves the old one whole, and read our own stored data."""

import errno
import hashlib
import json
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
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
    path.parent.mkdir(parents=True, exist_ok=True)
    # SQLite is the standard library's only file lock that works on every system.
    with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as lock:
        for tries in count():
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OSError(errno.ENOLCK, str(error), str(path)) from None
                if tries == 0:
                    print(waiting_message, flush=True)
        yield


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
