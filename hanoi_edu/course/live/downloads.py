"""Fetch Pyodide and the wheels with the user's own npm and pip, and keep them for later builds."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from hanoi_edu.language import _

PYODIDE = "314.0.8"  # the one that jupyterlite-pyodide-kernel is made for
PYTHON = "3.14"  # the one in that Pyodide
WHEELS = {
    "anywidget": "0.11.0",
    "asttokens": "3.0.2",
    "babel": "2.19.0",
    "chardet": "7.8.0",
    "comm": "0.2.3",
    "decorator": "5.3.2",
    "executing": "2.3.0",
    "ipython": "9.19.1",
    "ipython_pygments_lexers": "1.2.0",
    "ipywidgets": "8.1.9",
    "jedi": "0.20.2",
    "jupyterlab_widgets": "3.0.17",
    "matplotlib_inline": "0.2.2",
    "micropip": "0.11.1",
    "psygnal": "0.17.0",
    "pure_eval": "0.2.4",
    "pygments": "2.21.1",
    "stack_data": "0.6.3",
    "traitlets": "5.16.1",
    "typing_extensions": "4.16.0",
}


def cache_folder() -> Path:
    return user_cache_path("hanoi-edu", appauthor=False, ensure_exists=True)


def pyodide() -> Path:
    """The npm package, as an archive."""
    archive = cache_folder() / f"pyodide-{PYODIDE}.tgz"
    if not archive.exists():
        npm = shutil.which("npm")
        if not npm:
            message = _(
                "Pyodide, the Python that runs in a browser, is downloaded with npm, which was not "
                "found. Install Node.js, which includes npm. Or run `npm pack pyodide@{version}` "
                "on another computer, and name its file with --pyodide FILE."
            )
            raise FileNotFoundError(message.format(version=PYODIDE))
        _download([npm, "pack", f"pyodide@{PYODIDE}", "--pack-destination"], "npm")
    return archive


def wheels() -> dict[str, Path]:
    def kept(name: str) -> Path | None:
        return next(cache_folder().glob(f"{name}-{WHEELS[name]}-*.whl"), None)

    if missing := [f"{name}=={version}" for name, version in WHEELS.items() if not kept(name)]:
        pure = ["--only-binary=:all:", "--platform=any", f"--python-version={PYTHON}"]
        pip = [sys.executable, "-m", "pip", "download", "--no-deps"]
        _download([*pip, *pure, *missing, "--dest"], "pip")
    return {name: path for name in WHEELS if (path := kept(name))}


def _download(command: Sequence[str], program: str) -> None:
    """The command's last option takes a folder. Only whole files reach the cache."""
    with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
        run([*command, scratch], _("The download with {program} failed.").format(program=program))
        for path in Path(scratch).iterdir():
            path.replace(cache_folder() / path.name)


def run(command: Sequence[str], failure: str, folder: Path | None = None) -> None:
    """Run a program quietly. If it fails, the error quotes its last lines."""
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-8:]
        raise OSError("\n  ".join([failure, *said]))
