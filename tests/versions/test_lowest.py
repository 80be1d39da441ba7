"""The lowest version of each dependency that pyproject.toml allows."""

import socket
import tomllib

import pytest
from classroom.school import AUTOMATIC_POINTS, EXERCISES, answered, read, rows_of, write_folder
from lab import Lab, Server
from playwright.sync_api import expect
from versions.environments import ROOT, build_wheel, new_python, output_of

pytestmark = pytest.mark.thorough
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lowest")
    pins = [each.replace(">=", "==") for each in PROJECT["dependencies"]]
    version = PROJECT["requires-python"].removeprefix(">=")
    return new_python(folder / "venv", version, build_wheel(folder), *pins)


@pytest.fixture
def command(python, tmp_path):
    return lambda *words: output_of(python, "-m", "hanoi_edu", *words, cwd=tmp_path)


def test_lessons_run_and_are_exported(command, tmp_path):
    """Lesson 3 has cards and players, and lesson 5 has charts and formulas."""
    course = 'title = "Trial"\n[[units]]\ntitle = "Week 1"\nnotebooks = [3, 5]\n'
    write_folder(tmp_path, {"course.toml": course})
    command("build")
    command("export", "site", "--course", "course.zip")
    page = (tmp_path / "site/05_counting_moves.html").read_text(encoding="utf-8")
    assert "<math" in page and "data:image/" in page


@pytest.mark.parametrize("language", ["en", "zh"])
def test_homework_is_assigned_and_graded(command, tmp_path, language):
    roster = "学号,姓名\ns1,学生甲\ns2,学生乙\n".encode("gb18030")
    write_folder(tmp_path, {"roster.csv": roster})
    command("assign", "--exercises", EXERCISES, "--out", "hw", "--print", "--lang", language)
    files = {
        "a.ipynb": answered(read(tmp_path / "hw/teacher/key.ipynb"), "s1"),
        "b.ipynb": answered(read(tmp_path / "hw/handout/hw.ipynb"), "s2"),
    }
    command("grade", "hw", write_folder(tmp_path / "in", files), "--roster", "roster.csv")
    rows = rows_of(tmp_path / "hw/results/grades.csv")
    scores = {row["name"]: float(row["score"]) for row in rows}
    assert scores == {"学生甲": AUTOMATIC_POINTS, "学生乙": 0}


def test_a_card_writes_its_cell_in_jupyterlab(python, browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:  # an old server would report port 0
        arguments = ("-m", "jupyterlab", "--port", str(free.getsockname()[1]))
    with Server(tmp_path, arguments, python) as server:
        lab = Lab(server, browser)
        tab = lab.open(["import hanoi_edu as he", 'he.exercise("warm-up").answer(None)'])
        tab.run_all()
        card = tab.output(1).locator(".he-card")
        card.get_by_role("textbox").press_sequentially("5\n")
        expect(card).to_have_attribute("data-status", "right", timeout=60_000)
        saved = tab.save().cells[1]
        lab.close()
    assert saved.source.endswith('.answer("5")')
    assert saved.outputs[0].metadata.hanoi_edu.status == "right"
