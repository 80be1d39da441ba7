"""Walk through folders, zips and zips in zips. Nothing is unpacked under its own name."""

import os
import re
import shutil
import tempfile
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from hanoi_edu.language import _
from hanoi_edu.language.decoding import decode

MB = 1_000_000
MAX_FILE_BYTES = 50 * MB
MAX_NESTING = 3
EXPORTS = (".py", ".html")  # a notebook that is saved as one of these still shows its id
_CLUTTER = re.compile(
    r"__MACOSX|\..*|Thumbs\.db|desktop\.ini|__pycache__|site-packages|.*-checkpoint\.ipynb"
)
_OFFICE = re.compile(r".*\.(docx|xlsx|pptx|od[tsp])", re.IGNORECASE)  # zips that stay unopened
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


class UnusableZip(ValueError):
    """A zip that is unsafe, too large or damaged."""


@dataclass
class Allowance:
    """What a zip, with all zips inside it, may still hold."""

    files: int
    size: int


def class_allowance() -> Allowance:
    return Allowance(20_000, 1000 * MB)


def student_allowance() -> Allowance:
    return Allowance(2_000, 200 * MB)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path in the download, through any zips
    modified: float = 0
    content: bytes = b""  # only read for a notebook, its export, or a Blackboard receipt
    problem: str = ""


def walk(source: Path) -> Iterator[File]:
    """Every file that is not clutter. A fault in one student's zip is that file's `problem`."""
    if source.is_dir():
        yield from _folder(source)
    elif not source.is_file():
        raise FileNotFoundError(_("There is no file or folder {path}.").format(path=source))
    else:
        with source.open("rb") as file:
            if file.read(2) == b"PK" or source.suffix.lower() == ".zip":
                yield from _zip(file, source.name, (), 1, None)
            else:
                file.seek(0)
                yield _read(file, (source.name,), source.stat().st_mtime)


def _folder(root: Path) -> Iterator[File]:
    paths = []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not _CLUTTER.fullmatch(name)]
        paths += [Path(folder, name) for name in names if not _CLUTTER.fullmatch(name)]
        if len(paths) > class_allowance().files:
            message = _("{path} holds more than {count:,} files. Is it the right folder?")
            raise UnusableZip(message.format(path=root, count=class_allowance().files))
    for path in sorted(paths):
        parts = tuple(_decode_name(os.fsencode(part)) for part in path.relative_to(root).parts)
        if path.is_symlink() or not path.is_file():  # a link could point at the teacher's key
            yield File(parts, problem=_("The file is a link, and links are not followed."))
            continue
        try:
            with path.open("rb") as file:
                allowance = None if len(paths) == 1 else student_allowance()
                yield from _member(file, parts, path.stat().st_mtime, 0, allowance)
        except OSError as error:
            yield File(parts, problem=_("The file cannot be read: {error}").format(error=error))


def _member(
    file: IO[bytes],
    parts: tuple[str, ...],
    modified: float,
    depth: int,
    allowance: Allowance | None,
) -> Iterator[File]:
    is_zip = file.read(2) == b"PK"
    file.seek(0)
    if not is_zip and parts[-1].lower().endswith(".zip"):
        is_zip = not _is_json(file.read(200))  # a damaged zip must be reported as one
        file.seek(0)
    if not is_zip or _OFFICE.fullmatch(parts[-1]):
        yield _read(file, parts, modified)
        return
    # The name says "zip" to later steps, whatever the student called the file.
    name, parts = parts[-1], (*parts[:-1], re.sub(r"(?i)(\.zip)?$", ".zip", parts[-1], count=1))
    try:
        with tempfile.TemporaryFile() as copy:  # seeking inside a zip's member is slow
            if depth:
                shutil.copyfileobj(file, copy)
            yield File(parts, modified)
            yield from _zip(copy if depth else file, name, parts, depth + 1, allowance)
    except UnusableZip as refusal:
        yield File(parts, modified, problem=str(refusal))


def _is_json(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def _read(file: IO[bytes], parts: tuple[str, ...], modified: float) -> File:
    start = file.read(200)
    if not _is_json(start):
        if parts[-1].lower().endswith(EXPORTS):
            return File(parts, modified, start + file.read(2 * MB))
        return File(parts, modified, start if parts[-1].endswith(".txt") else b"")
    content = start + file.read(MAX_FILE_BYTES)
    if len(content) > MAX_FILE_BYTES:
        message = _("The file is larger than {size} MB. Clear its outputs and hand it in again.")
        return File(parts, modified, problem=message.format(size=MAX_FILE_BYTES // MB))
    return File(parts, modified, content)


def _zip(
    file: IO[bytes], name: str, parts: tuple[str, ...], depth: int, allowance: Allowance | None
) -> Iterator[File]:
    """The files in a zip. `allowance` is None for the download, or a zip that is alone in it."""
    if depth > MAX_NESTING:
        message = _("{name} is refused: it lies inside {most} other zips.")
        raise UnusableZip(message.format(name=name, most=MAX_NESTING))
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE:
        message = _("{name} is not a complete zip file. Download it again.")
        raise UnusableZip(message.format(name=name)) from None
    with archive:
        members = _check(archive, name, allowance or class_allowance())
        for path, info in members:
            inner = allowance or (None if len(members) == 1 else student_allowance())
            modified = time.mktime((*info.date_time, 0, 0, -1))
            try:
                # Only deflate unpacks in steps of bounded size.
                if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with archive.open(info) as member:
                    yield from _member(member, parts + path, modified, depth, inner)
            except _DAMAGE:
                problem = _("The file is damaged, has a password or is packed in an unusual way.")
                yield File(parts + path, modified, problem=problem)


def _check(
    archive: zipfile.ZipFile, name: str, allowance: Allowance
) -> list[tuple[tuple[str, ...], zipfile.ZipInfo]]:
    """Judge a zip by its index, before any of it is read. Returns the members worth reading."""
    infos = [info for info in archive.infolist() if not info.is_dir()]
    size = sum(info.file_size for info in infos)
    if len(infos) > allowance.files:
        message = _("{name} is refused: it holds more than {count:,} files.")
        raise UnusableZip(message.format(name=name, count=allowance.files))
    if size > allowance.size:
        message = _("{name} is refused: it unpacks to more than {size:,} MB.")
        raise UnusableZip(message.format(name=name, size=allowance.size // MB))
    allowance.files -= len(infos)
    allowance.size -= size
    members = []
    for info in archive.infolist():
        path = _member_name(info).replace("\\", "/")
        parts = tuple(part for part in path.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/.|[A-Za-z]:/", path):
            message = _("{name} is refused: the path {path} in it points outside the zip.")
            raise UnusableZip(message.format(name=name, path=repr(path[:100])))
        if parts and not path.endswith("/") and not any(map(_CLUTTER.fullmatch, parts)):
            members.append((parts, info))
    return sorted(members, key=lambda member: member[0])


def _member_name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & 0x800:  # the name is marked as UTF-8
        return unicodedata.normalize("NFC", info.filename)
    try:
        return _decode_name(info.orig_filename.encode("cp437"))
    except UnicodeEncodeError:
        return info.filename


def _decode_name(name: bytes) -> str:
    """A member's name as text. A guess of Windows-1252 is replaced by cp437, zip's default."""
    decoded = decode(name, "ascii" if name.isascii() else None)
    text = name.decode("cp437") if decoded.encoding == "cp1252" else decoded.text
    return unicodedata.normalize("NFC", text)
