"""The site's Python: Pyodide, with a lock file that lists only the wheels beside it."""

import hashlib
import json
import re
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from jupyter_core.paths import jupyter_path

import hanoi_edu
from hanoi_edu.course.live import bytecode
from hanoi_edu.course.live.downloads import PYODIDE, PYTHON, run
from hanoi_edu.course.wheels import package_files, write_zip
from hanoi_edu.language import _, languages

LOCK = "pyodide-lock.json"
_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)
_STARTER = "hanoi_edu_starter.py"
# IPython runs the file that this variable names.
ENVIRONMENT = {"PYTHONSTARTUP": f"/lib/python{PYTHON}/site-packages/{_STARTER}"}
# Completion works without the large jedi, though the kernel asks for a package of that name.
_UNUSED = re.compile(
    rf"""[^/]+\.data/ | anywidget/(lab|nb)extension/ | .*/tests/
    | babel/locale-data/(?!(root|{"|".join(languages())})\.dat)
    | jedi/
    | pygments/lexers/(?!(__init__|_mapping|python|special)\.py)""",
    re.VERBOSE,
)
# Each look into the learner's folder is a round trip to the page, and each import would look there
# first. The kernel imports this file before all others. kernel.py puts that folder last.
_PREFIXES = {"piplite/__init__.py": b"import sys; sys.path[:] = filter(None, sys.path)\n"}


def unpack_pyodide(archive: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    try:
        with tarfile.open(archive) as packed:
            for member in packed:
                name = PurePosixPath(member.name).name
                if name in _FILES and (content := packed.extractfile(member)):
                    (folder / name).write_bytes(content.read())
        is_whole = all((folder / name).exists() for name in _FILES)
        fits = is_whole and _lock(folder)["info"]["python"].startswith(f"{PYTHON}.")
    except (tarfile.TarError, EOFError, ValueError, KeyError):
        fits = False
    if not fits:
        message = _("{path} is not Pyodide {version}. To get it, run: npm pack pyodide@{version}")
        raise ValueError(message.format(path=archive, version=PYODIDE))


def kernel_extension() -> Path:
    """The front end of JupyterLite's kernel, which also holds the kernel's own wheels."""
    places = jupyter_path("labextensions", "@jupyterlite", "pyodide-kernel-extension")
    return next(Path(place) for place in places if Path(place).is_dir())


def kernel_wheels() -> list[Path]:
    found = sorted(kernel_extension().glob("static/pypi/*.whl"))
    return [path for path in found if not path.name.startswith("widgetsnbextension")]


def add_packages(folder: Path, wheels: Iterable[Path], notebooks: dict[str, bytes]) -> list[str]:
    """Write each wheel without its unused files, and our own. Return the packages' names."""
    for wheel in wheels:
        with ZipFile(wheel) as packed:
            used = [name for name in packed.namelist() if not _UNUSED.match(name)]
            files = ((name, _PREFIXES.get(name, b"") + packed.read(name)) for name in used)
            write_zip(folder / wheel.name, files)
    ours = folder / f"hanoi_edu-{hanoi_edu.__version__}-py3-none-any.whl"
    write_zip(ours, _our_files(notebooks))
    if command := bytecode.command(write_lock(folder)):
        run(command, _("Node.js could not run Pyodide. Install a newer Node.js."), folder)
    return write_lock(folder)


def write_lock(folder: Path) -> list[str]:
    """List the folder's wheels as Pyodide's packages, and return their names."""
    packages = {}
    for wheel in sorted(folder.glob("*.whl")):
        name, version = wheel.name.split("-")[:2]
        packages[name.replace("_", "-")] = {
            "name": name.replace("_", "-"),
            "version": version,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [],
            "depends": [],
        }
    lock = {"info": _lock(folder)["info"], "packages": packages}
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return list(packages)


def _lock(folder: Path) -> dict[str, dict[str, str]]:
    return dict(json.loads((folder / LOCK).read_bytes()))


def _our_files(notebooks: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    yield from package_files(notebooks)
    yield _STARTER, b'__import__("hanoi_edu.course.live.kernel").course.live.kernel.start()\n'
    about = f"Metadata-Version: 2.1\nName: hanoi-edu\nVersion: {hanoi_edu.__version__}\n"
    yield f"hanoi_edu-{hanoi_edu.__version__}.dist-info/METADATA", about.encode()
