"""course.zip: a built course, as one file for students.

course.json       the course, with the teacher's own exercises
contents.json     the number of this layout, and when this content was first built
notebooks/        every notebook with its outputs; other languages than English in subfolders
files/            the data files that lessons use
"""

import atexit
import io
import json
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from hanoi_edu.language import _

ARCHIVE = "course.zip"
FILES = "files"
FORMAT = 1
_CONTENTS = "contents.json"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


def packed(members: Mapping[str, bytes], built: float = 0) -> bytes:
    """The zip of these files by their paths. The same files always give the same bytes."""
    content, contents = io.BytesIO(), json.dumps({"format": FORMAT, "built": built}).encode()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in {_CONTENTS: contents, **members}.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def built_at(file: Path) -> float:
    """When a course.zip was built, in seconds since 1970. 0 if that is not known."""
    try:
        with zipfile.ZipFile(file) as archive:
            return float(json.loads(archive.read(_CONTENTS))["built"])
    except (*_ZIP_ERRORS, OSError, ValueError, KeyError, TypeError):
        return 0


def packed_after(last: Path, members: Mapping[str, bytes]) -> bytes:
    """The zip, dated later than the last build. It is the same zip if no file has changed."""
    date = built_at(last)
    if date and (same := packed(members, date)) == last.read_bytes():
        return same
    return packed(members, max(time.time(), date + 1))


def unpacked(file: Path) -> Path:
    """A folder that holds the content of a course.zip until Python ends. Do not change it."""
    try:
        folder = _unpacked(file.read_bytes())
        is_newer = json.loads((folder / _CONTENTS).read_bytes())["format"] > FORMAT
    except (*_ZIP_ERRORS, FileNotFoundError, ValueError, KeyError, TypeError):
        message = _(
            "{path} is not a course, or is damaged. Get the file course.zip again, as "
            "`hanoi-edu build` wrote it."
        )
        if not file.exists():
            message = _("There is no file {path}. Check its name and folder.")
        raise ValueError(message.format(path=file)) from None
    if is_newer:
        message = _("{path} needs a newer hanoi-edu. Upgrade, and try again.")
        raise ValueError(message.format(path=file))
    return folder


@cache
def _unpacked(content: bytes) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="hanoi-edu-course-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.extractall(folder)
    return folder
