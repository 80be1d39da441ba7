"""`hanoi-edu export DIR --live`.

DIR/index.html is the map, DIR/front/ holds our scripts, and DIR/app/ is JupyterLite with Python.
"""

import hashlib
import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hanoi_edu.course.archive import ARCHIVE, packed, unpacked
from hanoi_edu.course.copying import as_bytes, fresh_copy
from hanoi_edu.course.lessons import built_notebooks, data_files, folder_for
from hanoi_edu.course.live import downloads, pages, runtime
from hanoi_edu.course.live.housekeeping import plain
from hanoi_edu.course.live.site_course import PACKED
from hanoi_edu.course.originals import Notebook
from hanoi_edu.exercises.course import Course, following
from hanoi_edu.language import _
from hanoi_edu.syllabus import COURSE_JSON
from hanoi_edu.widgets import assets

MANIFEST = "hanoi-edu-site.json"
PUBLISHED = f"app/{ARCHIVE}"  # a teacher's course, for students who also install hanoi-edu
FORMAT = 1  # of the manifest
_APPS = ("notebooks", "tree", "edit", "consoles")
_DISABLED = (
    # "Not Trusted" and "Kernel Initializing" alarm a beginner.
    "@jupyter-notebook/notebook-extension:trusted",
    "@jupyter-notebook/notebook-extension:kernel-status",
    # It deletes all of a learner's work, and warns of that in English only.
    "@jupyterlite/application-extension:clear-browser-data",
)
# Menu entries that a language pack translates only for JupyterLab, by the domain that needs them.
_BORROWED_LABELS = {"jupyterlite": "Download", "notebook": "Close and Shut Down Notebook…"}
_FRONT_ENDS = ("anywidget", "jupyterlab_widgets")  # wheels that hold a JupyterLab extension


class Handout(NamedTuple):
    name: str
    notebook: Notebook

    @property
    def path(self) -> str:
        """Each version gets a folder. A browser's copy of an earlier one is found by content."""
        return f"homework-{_digest(as_bytes(self.notebook))[:6]}/{plain(self.name)}.ipynb"


def build(
    root: Path, course: Course, handouts: Sequence[Handout] = (), pyodide: Path | None = None
) -> None:
    """Write the site, or replace an earlier build. If this fails, `root` stays as it was."""
    root = root.resolve()
    _check_destination(root)
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent, prefix=".hanoi-edu-") as scratch:
        draft, python = Path(scratch, "site"), Path(scratch, "python")
        _announce(1, _("Getting Pyodide"))
        runtime.unpack_pyodide(pyodide or downloads.pyodide(), python)
        _announce(2, _("Getting Python's packages"))
        wheels = downloads.wheels()
        _announce(3, _("Packing the course"))
        notebooks = _notebooks(course)
        needed = [wheel for name, wheel in wheels.items() if name != "jupyterlab_widgets"]
        for_python = _for_python(course, notebooks)
        packages = runtime.add_packages(python, [*needed, *runtime.kernel_wheels()], for_python)
        _announce(4, _("Building JupyterLite"))
        files = notebooks | _data_files(course)
        files |= {each.path: as_bytes(each.notebook) for each in handouts}
        _build_lite(Path(scratch, "lite"), draft / "app", files, wheels, packages)
        python.rename(draft / "app" / "python")
        address = None
        if course.built_file:
            (draft / PUBLISHED).write_bytes(content := course.built_file.read_bytes())
            address = f"{PUBLISHED}?{_digest(content)}"  # a browser may have cached an earlier one
        with following(course):
            pages.write(draft, course, {each.path: each.notebook for each in handouts}, address)
        write_manifest(draft)
        _swap(draft, root, Path(scratch, "old"))


def _announce(step: int, words: str) -> None:
    print(f"[{step}/4] {words}", flush=True)


def _check_destination(root: Path) -> None:
    if root.exists() and (not root.is_dir() or _visible(root) and not (root / MANIFEST).exists()):
        message = _("{path} already exists. Choose a new or empty folder.")
        raise FileExistsError(message.format(path=root))


def _visible(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if not path.name.startswith(".")]


def _swap(draft: Path, root: Path, old: Path) -> None:
    """Replace only what a build writes. A file such as .git or CNAME stays."""
    root.mkdir(exist_ok=True)
    old.mkdir()
    names = sorted((path.name for path in draft.iterdir()), key=lambda name: name == MANIFEST)
    moves = [(root / name, old / name) for name in names if (root / name).exists()]
    moves += [(draft / name, root / name) for name in names]
    try:
        for source, target in moves:
            source.rename(target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                target.rename(source)
        raise


def _notebooks(course: Course) -> dict[str, bytes]:
    return {
        (folder_for(code, Path()) / built.name).as_posix(): as_bytes(fresh_copy(built, course))
        for code in course.languages
        for built in built_notebooks(course, code).values()
    }


def _data_files(course: Course) -> dict[str, bytes]:
    return {
        (folder_for(code, Path()) / name).as_posix(): source.read_bytes()
        for code in course.languages
        for name, source in data_files(course).items()
    }


def _for_python(course: Course, notebooks: dict[str, bytes]) -> dict[str, bytes]:
    """What the site's Python has in place of our built notebooks. It needs no outputs or data."""
    if not course.built_file:
        return notebooks
    members = {f"notebooks/{name}": content for name, content in notebooks.items()}
    members[COURSE_JSON] = (unpacked(course.built_file) / COURSE_JSON).read_bytes()
    return {PACKED.name: packed(members)}


def _build_lite(
    work: Path, out: Path, files: dict[str, bytes], wheels: dict[str, Path], packages: list[str]
) -> None:
    for name, content in files.items():
        (work / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (work / "files" / name).write_bytes(content)
    extensions = [runtime.kernel_extension(), assets.FRONT.with_name("labextension")]
    extensions += [wheels[name] for name in _FRONT_ENDS]
    options = {
        "apps": _APPS,
        "contents": ["files"],
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": ["federated_extensions"],  # only those above
        "no_sourcemaps": True,
        "output_dir": str(out),
    }
    _write_json(work / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    _write_json(work / "jupyter-lite.json", {"jupyter-config-data": _settings(packages)})
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    downloads.run(command, _("JupyterLite could not build the site."), work)
    for pack in (out / "api" / "translations").glob("*.json"):
        _complete_menus(pack)


def _complete_menus(pack: Path) -> None:
    content = json.loads(pack.read_bytes())
    known = content["data"].get("jupyterlab", {})
    for domain, label in _BORROWED_LABELS.items():
        if label in known:
            labels = content["data"].setdefault(domain, {"": {**known[""], "domain": domain}})
            labels.setdefault(label, known[label])
    _write_json(pack, content)


def _settings(packages: list[str]) -> dict[str, Any]:
    kernel = {
        "pyodideUrl": "./python/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages, "env": runtime.ENVIRONMENT},
    }
    return {
        "appUrl": "./tree",
        "faviconUrl": "./static/favicons/favicon.ico",
        "disabledExtensions": _DISABLED,
        "exposeAppInBrowser": True,  # front/lesson.js takes it from there
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }


def write_manifest(site: Path) -> None:
    """front/work.js reads this at each visit, to notice a new build."""
    lasting = ("app/build/", "app/static/")  # JupyterLite names these files by their content
    paths = {p.relative_to(site).as_posix(): p for p in sorted(site.rglob("*")) if p.is_file()}
    paths = {name: path for name, path in paths.items() if name not in (MANIFEST, PUBLISHED)}
    digests = {
        name: _digest(path.read_bytes())
        for name, path in paths.items()
        if not name.startswith(lasting) or name.endswith(("bundle.js", "all_federated.json"))
    }
    _write_json(site / MANIFEST, {"format": FORMAT, "files": digests})


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content), encoding="utf-8")
