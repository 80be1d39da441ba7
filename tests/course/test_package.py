"""The shape of the package: what imports what, what it needs, and what a wheel holds."""

import ast
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

import hanoi_edu

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "hanoi_edu"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LAYERS = [
    *("__init__", "language", "puzzle", "tracing", "drawing", "checking", "syllabus", "tutor"),
    *("exercises", "widgets", "plots", "course", "classroom", "cli", "__main__"),
]


def imports(layer):
    """Each (file, module) that a layer imports, inside functions too."""
    for path in [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def libraries(layer):
    tops = {module.partition(".")[0] for _file, module in imports(layer)}
    return tops - sys.stdlib_module_names - {"hanoi_edu"}


def canonical(requirement):
    return re.sub("[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def test_every_part_has_its_layer():
    assert {
        path.relative_to(PACKAGE).with_suffix("").parts[0] for path in PACKAGE.rglob("*.py")
    } == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    above = tuple(f"hanoi_edu.{name}." for name in LAYERS[LAYERS.index(layer) + 1 :])
    upward = [found for found in imports(layer) if f"{found[1]}.".startswith(above)]
    if layer == "tracing":  # he.trace's result loads its picture when a notebook shows it
        upward = [f for f in upward if f[0] != "trace.py" or ".drawing." not in f[1]]
    assert upward == []


def test_the_core_loads_no_other_part_and_no_library():
    core = [path for part in ("puzzle", "tracing") for path in PACKAGE.glob(f"{part}/[!_]*.py")]
    code = (
        "import sys; before = set(sys.modules); import hanoi_edu as he;"
        + "".join(f"import hanoi_edu.{path.parent.name}.{path.stem};" for path in core)
        + "repr(he.trace(lambda: list(he.solve(2)))); print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    parts = {name.split(".")[1] for name in loaded if name.startswith("hanoi_edu.")}
    assert parts == {"language", "puzzle", "tracing"}
    tops = {name.partition(".")[0] for name in loaded if not name.startswith("_sysconfigdata")}
    assert tops - sys.stdlib_module_names == {"hanoi_edu"}


@pytest.mark.parametrize("layer", ["puzzle", "tracing", "drawing"])
def test_the_core_needs_only_the_standard_library(layer):
    assert libraries(layer) == set()


def test_every_library_is_declared():
    declared = {canonical(each) for each in PROJECT["dependencies"]}
    declared |= {canonical(each) for each in PROJECT["optional-dependencies"]["live"]}
    declared |= {"traitlets", "tornado"}  # they come with ipywidgets and jupyter-server
    providers = packages_distributions()
    in_browser = {"pyodide", "pyodide_js", "pyodide_kernel"}
    used = set().union(*map(libraries, LAYERS)) - in_browser
    assert {name for name in used if not declared & set(map(canonical, providers[name]))} == set()


def test_heavy_libraries_load_on_first_use():
    code = (
        "import sys, hanoi_edu as he; he.solve(3); he.board(3); he.trace(abs, 1);"
        "he.check_moves('A->C'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "hanoi_edu.puzzle.classic" in loaded
    assert {"matplotlib", "ipywidgets", "anywidget", "babel", "IPython"} & set(loaded) == set()


@pytest.mark.parametrize("name", hanoi_edu.__all__)
def test_every_public_name_is_there_and_explained(name):
    assert getattr(hanoi_edu, name).__doc__


def test_conda_gets_what_pip_gets():
    environment = yaml.safe_load((ROOT / "environment.yml").read_bytes())
    *packages, last = environment["dependencies"]
    assert environment["channels"] == ["conda-forge", "nodefaults"]
    as_pip = {re.sub("-(base|core)>", ">", each).replace("_", "-") for each in packages}
    # The tests that need these skip. nbgrader would add a teacher's menus to JupyterLab.
    left_out = ("nbgrader", "hanoi-edu[live]", "selenium")
    tests = {e for e in PROJECT["optional-dependencies"]["test"] if not e.startswith(left_out)}
    wanted = {*PROJECT["dependencies"], *tests, "python" + PROJECT["requires-python"], "pip", "."}
    assert as_pip | set(last["pip"]) == wanted


def test_a_wheel_holds_the_course_and_finds_it(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
        names = set(archive.namelist())
    kinds = (".py", ".po", ".js", ".css", ".html", ".json")
    needed = {path.relative_to(ROOT) for path in PACKAGE.rglob("*") if path.suffix in kinds}
    assert {path.as_posix() for path in needed} <= names
    assert any(name.endswith("/jupyter_server_config.d/hanoi_edu.json") for name in names)
    assert any(name.endswith("/labextensions/hanoi-edu/package.json") for name in names)
    code = (
        "from hanoi_edu.course.lessons import built_notebooks as f\n"
        "from hanoi_edu.syllabus import our_syllabus as c\n"
        "for p in [*f(c(), 'en').values(), *f(c(), 'zh').values()]:\n"
        "    print(p.relative_to(p.cwd().resolve() / 'hanoi_edu').as_posix())"
    )
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    committed = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/zh/*.ipynb")]
    assert set(found) == {path.relative_to(ROOT).as_posix() for path in committed}
