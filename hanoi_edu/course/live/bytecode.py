"""Compile the modules that a lesson imports. This takes most of the time off Python's start.

Bytecode belongs to one version of Python, so Pyodide itself makes it, under Node.js.
"""

import json
import pkgutil
import py_compile
import re
import shutil
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hanoi_edu.language import OUR_FOLDER

WHEEL = "bytecode-0-py3-none-any.whl"
_LIBRARIES = ("pyodide_kernel", "piplite", "anywidget", "babel.messages.pofile", "babel.numbers")
_TOOLS = re.compile("classroom|commands|cli|__main__|catalogues|proofreading|downloads|export")
_SCRIPT = """
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide({ packages: %s });
python.mountNodeFS("/site", ".");
python.pyimport("hanoi_edu.course.live.bytecode").compile_imports("/site");
process.exit();
"""


def command(packages: list[str]) -> list[str] | None:
    """What to run in the folder of Pyodide and its wheels. None if there is no Node.js."""
    node = shutil.which("node")
    return [node, "--input-type=module", "--eval", _SCRIPT % json.dumps(packages)] if node else None


def compile_imports(folder: str) -> None:
    """Under Pyodide: add bytecode to the standard library's archive, and the rest to WHEEL."""
    ours = pkgutil.walk_packages(import_module("hanoi_edu").__path__, "hanoi_edu.")
    for name in [*_LIBRARIES, *(each.name for each in ours if not _TOOLS.search(each.name))]:
        with suppress(ImportError):  # some modules need a library that a browser lacks
            import_module(name)
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    files |= set(map(str, OUR_FOLDER.rglob("*.py")))  # exercises, which stay out of sys.modules
    with (
        ZipFile(Path(folder, "python_stdlib.zip"), "a") as standard,
        ZipFile(Path(folder, WHEEL), "w") as wheel,
    ):
        for file in sorted(name for name in files if name.endswith(".py")):
            if inside := file.partition(".zip/")[2]:
                if inside in standard.namelist():
                    compiled = _compiled(standard.read(inside), file)
                    standard.writestr(ZipInfo(f"{inside}c"), compiled, ZIP_DEFLATED)
            elif inside := cache_from_source(file).partition("/site-packages/")[2]:
                compiled = _compiled(Path(file).read_bytes(), file)
                wheel.writestr(ZipInfo(inside), compiled, ZIP_DEFLATED)
        wheel.writestr(ZipInfo("bytecode-0.dist-info/METADATA"), "Name: bytecode\nVersion: 0\n")


def _compiled(source: bytes, file: str) -> bytes:
    copy, unchecked = Path("/tmp/module.py"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    copy.write_bytes(source)
    py_compile.compile(str(copy), f"{copy}c", file, doraise=True, invalidation_mode=unchecked)
    return copy.with_suffix(".pyc").read_bytes()
