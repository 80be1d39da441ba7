"""A learner's work as one zip file, and the way from that file back into a course folder."""

import io
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from hanoi_edu.course.contents import notebooks
from hanoi_edu.course.copying import copy_lessons
from hanoi_edu.course.lessons import folder_for
from hanoi_edu.course.merging import merge
from hanoi_edu.course.originals import Notebook, digest, originals
from hanoi_edu.course.storage import as_bytes, free_place, keep, parse, write_whole
from hanoi_edu.course.updating import update_file
from hanoi_edu.language import _, languages, speaking

OLD_FILES = "before-restore"  # a folder beside the lessons
LARGEST = 500_000_000  # bytes, unpacked


def pack(root: Path) -> bytes:
    """Every file in the folder, under its path there."""
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(filter(Path.is_file, root.rglob("*"))):
            archive.write(path, path.relative_to(root))
    return content.getvalue()


def restore(archive: bytes, root: Path) -> list[str]:
    """Add the archive's work to the folder's, and say what happened. Nothing there is lost."""
    lessons = {
        (folder_for(code, Path()) / installed.name).as_posix(): code
        for code in languages()
        for installed in notebooks(code)
    }
    lines = []
    for name, content in _unpack(archive).items():
        notebook = parse(content)
        if name in lessons and notebook:
            language = lessons[name]
            path = copy_lessons(root, language)[0].with_name(PurePosixPath(name).name)
            with speaking(language):
                combined = _combined(notebook, path, language)
            lines += _replace(path, combined, language) if combined else []
        elif not (path := free_place(root / name, content)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
            lines.append(_("Added: {path}").format(path=path))
    return lines or [_("All the work in that file is here already.")]


def _unpack(archive: bytes) -> dict[str, bytes]:
    try:
        with ZipFile(io.BytesIO(archive)) as packed:
            members = [each for each in packed.infolist() if _is_work(each.filename)]
            is_small = sum(each.file_size for each in members) <= LARGEST
            files = {each.filename: packed.read(each) for each in members if is_small}
    except (BadZipFile, zlib.error, EOFError, RuntimeError):
        files = {}
    if not any(name.endswith(".ipynb") for name in files):
        raise ValueError(
            _("That file holds no saved work. Choose the .zip file from the course's site.")
        )
    return files


def _is_work(name: str) -> bool:
    """False for a folder, a hidden file, and a path that leads out of the course folder."""
    path = PureWindowsPath(name)
    is_hidden = any(part.startswith(".") for part in path.parts)
    return not (name.endswith("/") or path.anchor or is_hidden)


def _changes(notebook: Notebook, name: str, language: str) -> set[str]:
    """The digests of the cells that the learner has added or changed."""
    written = {digest(cell) for cell in notebook["cells"] if cell["source"].strip()}
    return written - {*originals(notebook, name, language).values()}


def _combined(arriving: Notebook, path: Path, language: str) -> Notebook | None:
    """The lesson with the work of both versions, or None if `arriving` adds nothing.

    Where both answer one exercise, the arriving answer counts.
    """
    present = parse(path.read_bytes())
    if present is None:
        return arriving
    theirs, ours = (_changes(each, path.name, language) for each in (arriving, present))
    if theirs <= ours:
        return None
    if ours <= theirs:
        return arriving
    built = originals(arriving, path.name, language)
    cells = [c for c in arriving["cells"] if c.get("id") in built or digest(c) not in ours]
    named = [{"id": f"cell-{n}", "metadata": {}, **c} for n, c in enumerate(present["cells"])]
    return merge({**arriving, "cells": cells}, built, {**present, "cells": named})


def _replace(path: Path, notebook: Notebook, language: str) -> list[str]:
    lines, content = [_("Brought back: {path}").format(path=path)], path.read_bytes()
    present = parse(content)
    if not present or _changes(present, path.name, language) - _changes(
        notebook, path.name, language
    ):
        words = _("It had other answers here. That version is kept as {path}.")
        lines.append(words.format(path=keep(path, content, OLD_FILES)))
    write_whole(path, as_bytes(notebook))
    update_file(path, language)
    return lines
