"""Notebooks for Colab, on a kernel with Colab's versions and a stand-in for `google.colab`."""

import json
import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import nbformat
import pytest
from classroom.school import AUTOMATIC_POINTS, answered, assign, grade, read, write_folder
from course.learners import run
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from our_lessons import assemble, number_of, parts, sources
from versions.environments import build_wheel, new_python, output_of, packages_of, uv

from hanoi_edu import __version__
from hanoi_edu.course.colab.first_cell import WHEEL, add_first_cell
from hanoi_edu.exercises.kinds.base import Exercise

pytestmark = pytest.mark.thorough
VIEW = "application/vnd.jupyter.widget-view+json"
# What a kernel may import, as in pip-freeze.txt of github.com/googlecolab/backend-info at 003ff57.
COLAB = [
    *("anywidget==0.9.21", "babel==2.18.0", "chardet==5.2.0", "filelock==4.2.4"),
    *("ipykernel==6.17.1", "ipython==7.34.0", "ipywidgets==7.7.1", "jinja2==3.1.6"),
    *("jupyter-client==7.4.9", "matplotlib==3.10.0", "nbformat==5.11.1", "notebook==6.5.7"),
    *("numpy==2.1.3", "pip", "psutil==5.9.5", "pygments==2.21.0", "traitlets==5.7.1"),
]
STAND_IN = {
    "__init__.py": "from . import output",
    "output.py": "class _widgets: _installed_url = 'manager'\n"
    "def enable_custom_widget_manager(): ...",
    "files.py": "import pathlib\n"
    "def upload(): return {'renamed (1).whl': pathlib.Path('chosen').read_bytes()}",
    "_message.py": "import json, pathlib\n"
    "def blocking_request(kind, timeout_sec):\n"
    "    return {'ipynb': json.loads(pathlib.Path('open').read_bytes())}",
}


class ColabKernel:
    def __init__(self, folder):
        self.wheel, self.specs = build_wheel(folder), folder / "kernels"
        self.python = new_python(folder / "venv", "3.13", *COLAB)
        self.own_packages = packages_of(self.python)
        where = "import sysconfig; print(sysconfig.get_path('purelib'))"
        site = Path(output_of(self.python, "-c", where).strip())
        write_folder(site / "google/colab", STAND_IN)
        launch = "import google.colab, ipykernel.kernelapp as app; app.launch_new_instance()"
        spec = {"argv": [str(self.python), "-c", launch, "-f", "{connection_file}"]}
        write_folder(self.specs, {"python3/kernel.json": spec})

    def uninstall(self):
        uv("pip", "uninstall", "--python", self.python, "hanoi-edu")

    def run(self, notebook, folder):
        """Each code cell's outputs. None is an error or a warning."""
        notebook = nbformat.reads(json.dumps(notebook), 4)
        shutil.copy(self.wheel, folder / "chosen")
        specs = KernelSpecManager(kernel_dirs=[str(self.specs)])
        manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs)
        client = NotebookClient(notebook, km=manager, timeout=300, coalesce_streams=True)
        client.on_notebook_start = lambda notebook: setattr(client.kc, "allow_stdin", True)
        client.execute(cwd=folder, env={**os.environ, "IPYTHONDIR": str(folder)}, cleanup_kc=True)
        outputs = {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}
        for output in (each for cell in outputs.values() for each in cell):
            assert output.output_type != "error" and output.get("name") != "stderr", output
            if VIEW in output.get("data", {}):
                assert output.metadata[VIEW].colab.custom_widget_manager.url == "manager"
        return outputs


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    return ColabKernel(tmp_path_factory.mktemp("colab"))


@pytest.fixture
def address(colab):
    handler = partial(SimpleHTTPRequestHandler, directory=colab.wheel.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{WHEEL}"
        server.shutdown()


def test_a_handout_installs_an_uploaded_wheel_and_nothing_else(colab, tmp_path):
    folder = assign(tmp_path / "hw", "--colab", str(colab.wheel))
    assert (folder / "handout" / WHEEL).read_bytes() == colab.wheel.read_bytes()
    work = answered(read(folder / "teacher/key.ipynb"), "s1")
    colab.uninstall()
    outputs = colab.run(work, write_folder(tmp_path / "content", {"open": work}))
    assert packages_of(colab.python) == colab.own_packages | {f"hanoi-edu=={__version__}"}
    listed = outputs["saved"][0].data["text/plain"]
    assert "Your student id: s1" in listed and listed.count("nothing written") == 1  # the name
    rows = grade(folder, write_folder(tmp_path / "in", {"a.ipynb": work}))
    assert float(rows["s1"]["score"]) == AUTOMATIC_POINTS


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_teachers_lessons_install_from_an_address(colab, address, tmp_path, language):
    run("new", tmp_path / "own", "--lang", language)
    run("build", tmp_path / "own")
    run("export", tmp_path / "out", "--course", tmp_path / "own/course.zip", "--colab", address)
    (lesson,) = (tmp_path / "out").rglob("*warm_up.ipynb")
    colab.uninstall()
    outputs = colab.run(read(lesson), write_folder(tmp_path / "content", {"open": ""}))
    assert packages_of(colab.python) == colab.own_packages | {f"hanoi-edu=={__version__}"}
    assert any(VIEW in each.get("data", {}) for cell in outputs.values() for each in cell)


@pytest.mark.parametrize(
    "source, solved",
    [pytest.param(each, True, id=each.stem) for each in sources()]
    + [pytest.param(each, False, id=f"{each.stem}-blank") for each in sources()[1:6:2]],
)
def test_every_lesson_runs(colab, tmp_path, source, solved):
    notebook = assemble(source, solved=solved)
    add_first_cell(notebook.cells, WHEEL)
    notebook.cells.append(new_code_cell(f"print(he.scorecard({number_of(source)}))", id="tally"))
    count = sum(isinstance(each, Exercise) and not each.is_marked_by_hand for each in parts(source))
    tally = colab.run(notebook, tmp_path)["tally"][0].text
    assert f" {count if solved else 0} of {count}\n" in tally, tally
    assert "out of date" in tally
