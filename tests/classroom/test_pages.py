"""The results and the handout in a real browser, and the guide's example."""

import re
from pathlib import Path

import pytest
from classroom.school import answered, grade, read, write_folder

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.cli import main
from hanoi_edu.exercises import Predict
from hanoi_edu.exercises.bank import bank
from hanoi_edu.exercises.typed import as_text

pytestmark = pytest.mark.usefixtures("quick_start")
GUIDE = Path(__file__).parents[2] / "docs" / "teachers.md"
MARKUP = "<img src=x onerror=alert(1)> $x$"


@pytest.fixture
def source(hw, tmp_path, blank):
    notebook = answered(blank, proof_answer=MARKUP, two_answer='he.exercise("two").answer("AB AB")')
    files = {f"{n}.ipynb": answered(notebook, f"-0{n}", MARKUP) for n in (1, 2)}
    grade(hw, write_folder(tmp_path / "in", files))
    return tmp_path / "in"


def test_marks_typed_on_the_page_reach_the_grades(hw, source, visit, tmp_path):
    page = visit(hw / "results" / "proofs.html").page
    assert page.locator("article pre").first.text_content() == MARKUP
    page.get_by_label("Points").first.focus()
    for keys in ("2", "Tab", "=", "Enter", "3", "Enter"):
        page.keyboard.press(keys)
    page.reload()
    assert page.locator("output").inner_text() == "2 of 2 marked"
    with page.expect_download() as download:
        page.get_by_role("button").press("Enter")
    download.value.save_as(tmp_path / "saved.csv")
    rows = grade(hw, source, "--marks", tmp_path / "saved.csv")
    assert [(row["status"], row["proof"]) for row in rows.values()] == [
        ("graded", "2"), ("graded", "3"),
    ]  # fmt: skip


@pytest.mark.parametrize("dark", [False, True])
def test_pages_are_offline_and_accessible(hw, source, visit, dark):
    for name in ("report.html", "proofs.html", "feedback/-01.html"):
        tab = visit(hw / "results" / name, dark=dark)
        assert tab.errors == tab.outside == []
        assert tab.page.locator("img[onerror]").count() == 0
        assert tab.axe("main") == []


@pytest.mark.thorough
def test_an_answer_given_in_a_handouts_card_is_graded(lab, tmp_path):
    exercise = next(e for e in bank().values() if isinstance(e, Predict) and e.numbers)
    (tmp_path / "class.csv").write_text("id\nstudent-01\n")
    hw = tmp_path / "hw"
    main(["assign", exercise.id, "--out", str(hw), "--roster", str(tmp_path / "class.csv")])
    tab = lab.open(hw / "handout" / "hw-student-01.ipynb")
    tab.run_all()
    (own,) = Assignment.load(hw).exercises("student-01")
    tab.output(4).get_by_role("textbox").fill(as_text(own.solution))
    tab.output(4).get_by_role("button", name="Check").click()
    tab.wait_idle()
    assert tab.output(4).get_by_role("button", name="solution").count() == 0
    rows = grade(hw, write_folder(tmp_path / "in", {"Untitled.ipynb": tab.save()}))
    assert rows["student-01"]["score"] == str(exercise.points)


def test_the_guides_own_exercises_can_be_assigned_and_graded(tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    own, hw = tmp_path / "my_exercises.py", tmp_path / "hw2"
    own.write_text(example, encoding="utf-8")
    assert main(["assign", "--exercises", str(own), "--out", str(hw)]) == 0
    own.unlink()
    key = read(hw / "teacher" / "key.ipynb")
    wrong = answered(key, two_towers_answer='homework.exercise("two-towers").answer(31)')
    rows = grade(hw, write_folder(tmp_path / "in", {"key.ipynb": key, "wrong.ipynb": wrong}))
    assert [row["score"] for row in rows.values()] == ["3", "2"]
    assert "That is one tower." in (hw / "results/feedback/wrong.html").read_text(encoding="utf-8")
