"""What a learner brings back: a zip file, the folder that came out of it, or one notebook."""

import io
import re
import struct
import time
import zlib
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from hanoi_edu.course.folder import is_earlier_version
from hanoi_edu.course.storage import files_in, parse
from hanoi_edu.language import _, languages
from hanoi_edu.language.decoding import decode

LARGEST = 500_000_000  # bytes, unpacked
_UTF8_NAME, _UNIX_TIME = 0x800, 0x5455  # a flag and an extra field of a zip file's member
_SITE_HANDOUTS = re.compile(r"homework-[0-9a-f]{6}")


class BroughtFile(NamedTuple):
    name: Path  # its place in a course folder
    content: bytes
    saved: float  # when
    source: Path | None = None  # the file on this disk, unless it was in a zip file


def files_at(path: Path) -> list[BroughtFile]:
    if not path.is_dir():
        return unpack(path.read_bytes(), path.name, path.stat().st_mtime, path)
    found = [each for each in files_in(path) if _is_work(str(each.relative_to(path)))]
    if sum(each.stat().st_size for each in found) > LARGEST:
        found = []
    return _as_work(
        [BroughtFile(at.relative_to(path), at.read_bytes(), at.stat().st_mtime, at) for at in found]
    )


def unpack(
    content: bytes, name: str, saved: float | None, source: Path | None = None
) -> list[BroughtFile]:
    """The members of a zip file, or the one notebook that `content` is."""
    if not content.startswith(b"PK") and parse(content):
        stem = re.sub(r"(?i)(\.ipynb|\.json|\.txt)+$", "", PureWindowsPath(name).name).lstrip(".")
        place = Path(f"{stem or 'notebook'}.ipynb")
        return _as_work([BroughtFile(place, content, saved or time.time(), source)])
    if name.lower().endswith(".ipynb") and not content.startswith(b"PK"):
        message = _("{name} is damaged, and cannot be read as a notebook. Download it again.")
        raise ValueError(message.format(name=name))
    try:
        with ZipFile(io.BytesIO(content)) as packed:
            members = [each for each in packed.infolist() if _is_work(each.filename)]
            if sum(each.file_size for each in members) > LARGEST:
                members = []
            files = [BroughtFile(_name(each), packed.read(each), _date(each)) for each in members]
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        files = []
    return _as_work(files)


def _is_work(name: str) -> bool:
    """False for a folder, a hidden file, and a path that leads out of the course folder."""
    parts = PureWindowsPath(name).parts
    return bool(parts) and not (
        name.endswith(("/", "\\"))
        or any(p.startswith(".") or p == "__MACOSX" or PureWindowsPath(p).anchor for p in parts)
    )


def _name(member: ZipInfo) -> Path:
    """Windows may write backslashes. It and macOS do not say which encoding a name is in."""
    name = member.filename
    if not (name.isascii() or member.flag_bits & _UTF8_NAME):
        decoded = decode(name.encode("cp437", "replace")).text
        name = decoded if _is_work(decoded) else name
    return Path(*PureWindowsPath(name).parts)


def _date(member: ZipInfo) -> float:
    """The exact time if the member has one. Its plain date is in an unknown time zone."""
    extra = member.extra
    while len(extra) >= 9:
        kind, size, flags, seconds = struct.unpack_from("<HHBI", extra)
        if kind == _UNIX_TIME and flags & 1:
            return float(seconds)
        extra = extra[4 + size :]
    return time.mktime((*member.date_time, 0, 0, -1))


def _as_work(files: list[BroughtFile]) -> list[BroughtFile]:
    """The files without the folders that were zipped around them, and with no date to come."""
    if not any(each.name.suffix.lower() == ".ipynb" for each in files):
        raise ValueError(
            _(
                "That file holds no saved work. Choose the .zip file from the course's site, or "
                "a notebook."
            )
        )
    while _is_wrapper(top := files[0].name.parts[0]) and all(
        len(each.name.parts) > 1 and each.name.parts[0] == top for each in files
    ):
        files = [each._replace(name=each.name.relative_to(top)) for each in files]
    return [each._replace(saved=min(each.saved, time.time())) for each in files]


def _is_wrapper(folder: str) -> bool:
    is_ours = folder in languages() or _SITE_HANDOUTS.fullmatch(folder)
    return not (is_ours or is_earlier_version(Path(folder)))
