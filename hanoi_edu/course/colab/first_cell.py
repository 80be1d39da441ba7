"""The cell that installs the package in Colab. `OUR_LINES` in submission.py must match it."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from hanoi_edu import __version__
from hanoi_edu.language import _

WHEEL = f"hanoi_edu-{__version__}-py3-none-any.whl"
_ADDRESS = re.compile(r"(git\+)?https?://[!-~]+")

# A function binds no name that a student's code might come to rely on. Without --no-deps, pip
# would replace the IPython and ipykernel that Colab needs. Colab has all that lessons import.
_CELL = """\
# @title {title} {{ display-mode: "form" }}
def set_up_colab():
    import importlib.util, pathlib, subprocess, sys

    if "google.colab" not in sys.modules:
        return
    if not importlib.util.find_spec("hanoi_edu"):
        source = {source!r}{upload}
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", source]
        done = subprocess.run(pip, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError({failure!r} + "\\n" + done.stderr)
        importlib.invalidate_caches(){course}
    print({ready!r})


set_up_colab()"""
_UPLOAD = """
        if not pathlib.Path(source).exists():
            print({request!r})
            for content in importlib.import_module("google.colab.files").upload().values():
                pathlib.Path(source).write_bytes(content)  # a browser may have renamed it"""
_COURSE = '''
    from hanoi_edu.course.colab.carried_course import load

    load("""
{text}
    """)'''


def package_source(given: str) -> tuple[str, dict[str, bytes]]:
    """What pip is to install, and the files that students then need, by their names."""
    if _ADDRESS.fullmatch(given):
        if "@" in urlsplit(given).netloc:
            raise ValueError(_("Students can read this address. Give one with no login in it."))
        return given, {}
    path = Path(given).expanduser()
    if path.name != WHEEL:
        message = _(
            "Give --colab an address that begins with https:// or git+https://, or the file "
            "{wheel}. To make that file, type in a copy of hanoi-edu's source: "
            "pip wheel --no-deps ."
        )
        raise ValueError(message.format(wheel=WHEEL))
    return WHEEL, {WHEEL: path.read_bytes()}


def add_first_cell(cells: list[Any], source: str, course: str = "") -> NotebookNode:
    """Put the cell above the first code cell, and return it. `course` is from `carried_course`."""
    request = _("Choose the file {wheel}, which your teacher gave you.").format(wheel=source)
    text = "\n".join(f"    {course[at : at + 92]}" for at in range(0, len(course), 92))
    code = _CELL.format(
        title=_("In Google Colab, run this cell first. Anywhere else it does nothing."),
        source=source,
        upload="" if _ADDRESS.fullmatch(source) else _UPLOAD.format(request=request),
        failure=_("hanoi-edu could not be installed. Show your teacher this message."),
        course=_COURSE.format(text=text) if course else "",
        ready=_("Ready. Go on with the next cell."),
    )
    metadata = {"cellView": "form", "jupyter": {"source_hidden": True}}
    cell = new_code_cell(code, id="colab", metadata=metadata)
    cells.insert([each["cell_type"] for each in cells].index("code"), cell)
    return cell
