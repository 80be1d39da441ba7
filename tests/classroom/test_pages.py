"""The results and the handout in a real browser, and the guide's example."""

import re
from pathlib import Path

import pytest
from classroom.school import answered, assign, grade, page, read, write_folder
from our_bank import bank

from hanoi_edu.checking.mistakes import MISTAKES
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.cli import main
from hanoi_edu.course.typesetting import prose
from hanoi_edu.exercises import Predict
from hanoi_edu.exercises.typed import as_text

pytestmark = pytest.mark.usefixtures("quick_start")
DOCS = Path(__file__).parents[2] / "docs"
PLANS = DOCS / "plans.md"
MARKUP = "<img src=x onerror=alert(1)> $x$"


@pytest.fixture
def source(hw, tmp_path, blank):
    notebook = answered(blank, proof_answer=MARKUP, two_answer='he.exercise("two").answer("AB AB")')
    files = {f"{n}.ipynb": answered(notebook, f"-0{n}", MARKUP) for n in (1, 2)}
    grade(hw, write_folder(tmp_path / "in", files))
    return tmp_path / "in"


def test_marks_typed_on_the_page_reach_the_grades(hw, source, visit, tmp_path):
    tab = visit(hw / "results" / "proofs.html").page
    assert tab.locator("article pre").first.text_content() == MARKUP
    tab.get_by_label("Points").first.focus()
    for keys in ("2", "Tab", "=", "Enter", "3", "Enter"):
        tab.keyboard.press(keys)
    tab.reload()
    assert tab.locator("output").inner_text() == "2 of 2 marked"
    with tab.expect_download() as download:
        tab.get_by_role("button").press("Enter")
    download.value.save_as(tmp_path / "saved.csv")
    rows = grade(hw, source, "--marks", tmp_path / "saved.csv")
    assert [(row["status"], row["proof"]) for row in rows.values()] == [
        ("graded", "2"), ("graded", "3"),
    ]  # fmt: skip


@pytest.mark.parametrize("dark", [False, True])
def test_pages_are_offline_accessible_and_fit_a_phone(hw, source, visit, dark):
    for name in ("report.html", "proofs.html", "feedback/-01.html"):
        tab = visit(hw / "results" / name, dark=dark)
        assert tab.errors == tab.outside == []
        assert tab.page.locator("img[onerror]").count() == 0
        assert tab.axe("main") == []
        tab.page.set_viewport_size({"width": 340, "height": 700})
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 340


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


def planned(guide):
    return re.findall(r"`(?:hanoi-edu )?(assign (?:\d|--topic)[^`]*)`", guide.read_text("utf-8"))


@pytest.mark.parametrize(
    "command",
    [c if "--pool" in c else pytest.param(c, marks=pytest.mark.thorough) for c in planned(PLANS)],
)
def test_the_plans_commands_work_as_typed(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 0
    assert len(Assignment.load(tmp_path / command.split()[-1]).exercises()) >= 2
    assert f"{command} --lang zh" in planned(DOCS / "plans.zh.md")


def test_the_guides_own_exercises_can_be_assigned_and_graded(tmp_path):
    text = "".join((DOCS / name).read_text("utf-8") for name in ("assigning.md", "grading.md"))
    example, script = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    own, hw = tmp_path / "my_exercises.py", tmp_path / "hw2"
    own.write_text(example, encoding="utf-8")
    assert main(["assign", "--exercises", str(own), "--out", str(hw)]) == 0
    own.unlink()
    key = read(hw / "teacher" / "key.ipynb")
    wrong = answered(key, two_towers_answer='homework.exercise("two-towers").answer(31)')
    files = {"key.ipynb": key, "hw1.py": script, "wrong.ipynb": wrong}
    rows = grade(hw, write_folder(tmp_path / "in", files))
    assert [row["score"] for row in rows.values()] == ["3", "2", "2"]
    assert "That is one tower." in (hw / "results/feedback/wrong.html").read_text(encoding="utf-8")


def test_a_feedback_page_makes_sense_on_its_own(hw, tmp_path, blank, assignment):
    proof = r"3*3^(n-1) < a_1, $\frac{n}{2}$ $\text{<b>}\href{javascript:x}{y}$"
    notebook = answered(
        blank,
        proof_answer=proof,
        pick_answer='homework.exercise("pick").answer("A")',
        lines_answer='he.exercise("lines").answer("abcd")',
    )
    grade(hw, write_folder(tmp_path / "in", {"a.ipynb": notebook}))
    text = page(hw, "feedback/a.html")
    assert '<li class="chosen"><b>a</b> <span>The smallest' in text and "The largest" in text
    for letter, line in assignment.exercises()[3].shuffled_lines()[1].items():
        assert text.count(f"<b>{letter}</b>  {line}") == 2
    typeset = re.search('<div class="text">(.*)</div>', text)[1]
    assert typeset.startswith("3*3^(n-1) &lt; a_1, <math") and "<mfrac>" in typeset
    assert "<b>" not in typeset and "javascript" not in typeset


def test_every_formula_in_the_bank_is_typeset():
    for exercise in bank().values():
        html = re.sub(r"(?s)<code.*?</code>", "", prose(exercise.say(exercise.statement)))
        assert "$" not in html and "\\" not in html, exercise.id


def test_the_report_groups_one_kind_of_fault_across_exercises(hw, tmp_path, blank):
    loops = {
        "total_answer": "def add_up(n):\n    return n * (n + 1) // 2",
        "echo_answer": "def echo(word):\n    for i in range(len(word)):\n        print(word[~i:])",
    }
    files = {"a.ipynb": answered(blank, **loops), "b.ipynb": blank}
    grade(hw, write_folder(tmp_path / "in", files))
    (fault,) = re.findall('(?s)<section class="fault">(.*?)</section>', page(hw, "report.html"))
    assert MISTAKES["not-recursive"].title in fault and "1 student<" in fault
    assert "5. Add up" in fault and "6. Echo" in fault and "lesson 3" in fault


def test_a_quiz_on_paper_has_each_students_numbers_and_no_answers(tmp_path, visit):
    (tmp_path / "class.csv").write_text("id,name\n01,<Student One>\n02,Student Two\n")
    hw = assign(tmp_path / "hw", "--print", "--roster", str(tmp_path / "class.csv"))
    key = visit(hw / "teacher" / "key.html").page
    for student in Assignment.load(hw).students:
        quiz = visit(hw / "handout" / f"hw-{student.id}.html").page
        n = Assignment.load(hw).exercises(student.id)[0].chosen["n"]
        text = quiz.inner_text("main")
        for shown in (student.name, f"do {n} disks", "The largest", "down(n - 1)"):
            assert shown in text
        for secret in (
            str(2**n - 1),
            "add_up(n - 1)",
            "n smaller",
            "goes straight",
            'class="chosen',
        ):
            assert secret not in quiz.inner_html("main")
        assert quiz.locator("svg").count() == 2 and quiz.locator(".ruled").count() == 4
        assert key.locator("tr", has_text=student.name).inner_text().split()[-1] == str(2**n - 1)
    assert visit(hw / "teacher" / "all-quizzes.html").page.locator(".quiz").count() == 2
