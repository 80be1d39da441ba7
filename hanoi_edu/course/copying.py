"""A learner's folder: read its notebooks, and copy in the missing ones."""

import json
import os
import shutil
from pathlib import Path

from hanoi_edu import __version__
from hanoi_edu.course.contents import notebooks
from hanoi_edu.course.originals import Notebook, our_metadata
from hanoi_edu.language import _, languages

DEFAULT_FOLDER = "hanoi-course"


def copy_lessons(root: Path, language: str) -> tuple[Path, int]:
    """Add the notebooks that are missing. Return the first lesson, and how many were added.

    The first language to arrive gets `root` itself, and each later one a folder such as root/zh.
    """
    _refuse_a_file(root)
    there, own = language_of(root) or language, root / language
    folder = own if there != language or holds_lessons(own) else root
    folder.mkdir(parents=True, exist_ok=True)
    return folder / notebooks(language)[0].name, len(add_missing(folder, language))


def add_missing(folder: Path, language: str) -> list[Path]:
    missing = [path for path in notebooks(language) if not os.path.lexists(folder / path.name)]
    for installed in missing:
        write_whole(folder / installed.name, as_bytes(fresh_copy(installed)))
    return [folder / installed.name for installed in missing]


def usual_folder(root: Path | None) -> Path:
    """The folder that was named. By default: here, or hanoi-course."""
    if root is None:
        root = Path() if holds_lessons(Path()) else Path(DEFAULT_FOLDER)
    root = root.expanduser().resolve()
    _refuse_a_file(root)
    return root


def course_folders(root: Path | None) -> dict[Path, str]:
    """The folders of a course, each with its language."""
    root = usual_folder(root)
    expected = {root: "en", **{root / code: code for code in languages()}}
    found = {at: language_of(at) or code for at, code in expected.items() if holds_lessons(at)}
    if not found:
        message = _(
            "There are no lessons in {folder}. Name your course folder, or make one with: "
            "hanoi-edu start"
        )
        raise FileNotFoundError(message.format(folder=root))
    return found


def holds_lessons(folder: Path) -> bool:
    return any((folder / installed.name).exists() for installed in notebooks("en"))


def language_of(folder: Path) -> str | None:
    """That of the first lesson there that names one."""
    for installed in notebooks("en"):
        if (notebook := read(folder / installed.name)) and (code := language_in(notebook)):
            return code
    return None


def language_in(notebook: Notebook) -> str | None:
    code = our_metadata(notebook).get("language")
    return code if code in languages() else None


def _refuse_a_file(root: Path) -> None:
    if root.exists() and not root.is_dir():
        raise NotADirectoryError(_("{path} is a file. Name a folder instead.").format(path=root))


def read(path: Path) -> Notebook | None:
    """None if the file is missing, or holds no notebook."""
    try:
        return parse(path.read_bytes())
    except OSError:
        return None


def parse(content: bytes) -> Notebook | None:
    try:
        notebook = json.loads(content, strict=False)
        for cell in notebook["cells"]:
            cell.update(cell_type=str(cell["cell_type"]), source="".join(cell["source"]))
        return {**notebook, "metadata": {**notebook.get("metadata", {})}}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def fresh_copy(installed: Path) -> Notebook:
    """A lesson with only its opening picture. Later outputs would give away the predictions."""
    notebook, opened = json.loads(installed.read_bytes()), False
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(execution_count=None, outputs=[] if opened else cell["outputs"])
            opened = opened or bool(cell["outputs"])
    notebook["metadata"]["hanoi_edu"]["release"] = __version__
    return dict(notebook)


def as_bytes(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
    return text.encode(errors="backslashreplace")  # half an emoji becomes a JSON escape


def write_whole(path: Path, content: bytes) -> None:
    """However this is stopped, `path` holds either all of `content` or what it held before."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)
