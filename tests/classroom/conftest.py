import shutil

import pytest
from classroom.school import answered, assign, read, write_folder

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.grading.sandbox import Sandbox


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    return assign(tmp_path_factory.mktemp("class") / "hw1", "--nbgrader")


@pytest.fixture
def hw(written, tmp_path):
    """A fresh copy of the assignment folder."""
    return shutil.copytree(written, tmp_path / "hw1")


@pytest.fixture(scope="session")
def assignment(written):
    return Assignment.load(written)


@pytest.fixture(scope="session")
def key(written):
    return read(written / "teacher" / "key.ipynb")


@pytest.fixture(scope="session")
def blank(written):
    return read(written / "handout" / "hw1.ipynb")


@pytest.fixture
def one(blank):
    """A notebook that earns one point, and needs no process."""
    return answered(blank, pick_answer='homework.exercise("pick").answer("b")')


@pytest.fixture
def two(one):
    return answered(one, moves_answer='homework.exercise("moves").answer(2047)')


@pytest.fixture
def saved(tmp_path):
    return lambda name, text: write_folder(tmp_path, {name: text}) / name


@pytest.fixture(scope="session")
def sandbox():
    return Sandbox.best()


@pytest.fixture(scope="session")
def basic():
    return Sandbox.best(isolate=False)


@pytest.fixture
def quick_start(monkeypatch, sandbox):
    """Spare each command in a test its trial of the sandbox."""
    monkeypatch.setattr(Sandbox, "best", lambda *arguments: sandbox)
