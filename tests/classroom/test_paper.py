"""A quiz on paper: one student to a sheet, no answer in another question, and no screen."""

import html
import re

import pytest
from our_bank import bank

from hanoi_edu.classroom.assigning import paper
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.roster import Student
from hanoi_edu.cli import main
from hanoi_edu.exercises import Choose, Code, Order, Play, Predict, Returns, Written
from hanoi_edu.language import speaking

STUDENTS = [Student(f"student-0{n}") for n in (1, 2, 3)]
SCREEN = re.compile(
    r"(?i)\b((this|next|same|code) cell|run (this|the|it|all)|buttons?|cards?|sliders?|press"
    r"|click|drag|type|notebook|he\.(?!pen)\w+|the check)\b"
    "|单元格|按钮|卡片|滑块|点击|拖动|笔记本|运行(下一|下面|这|上面)"
)


def printed(folder, exercises, name="handout/hw.html", students=()):
    paper.write(Assignment.deal("hw", list(exercises), students), folder)
    return folder / name


def titles(path):
    return re.findall(r"<h2><span>\d+\. (.*?)</span>", html.unescape(path.read_text("utf-8")))


def lesson(number):
    return [each for each in bank().values() if each.lesson == number]


LONG_CODE = "".join(f"x{n} = {n}\n" for n in range(150))
LONG = Written(id="long", title="Long", statement=f"```python\n{LONG_CODE}```", solution="So.")


@pytest.mark.parametrize("exercises", [lesson(0), lesson(2) + lesson(17), [*lesson(0), LONG]])
def test_no_sheet_holds_two_students(tmp_path, visit, exercises):
    tab = visit(printed(tmp_path, exercises, "teacher/all-quizzes.html", STUDENTS), width=500)
    counts = [quiz.locator(".page").count() for quiz in tab.page.locator(".quiz").all()]
    assert tab.errors == [] and len(counts) == 3 and all(n and n % 2 == 0 for n in counts)
    for size in ("A4", "Letter", "A5"):
        assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format=size))) == sum(counts)
    words = tab.page.locator(".quiz").first.locator(".page:not(.soft)").all_inner_texts()
    single = visit(tmp_path / "handout" / "hw-student-01.html").page
    assert " ".join(words).split() == single.inner_text("main").split()


def test_lesson_3_prints_without_the_questions_that_others_answer(tmp_path, capsys):
    hw = tmp_path / "hw"
    assert main(["assign", "3", "--print", "--out", str(hw)]) == 0
    kept = [each.title for each in lesson(3) if each.id not in ("order-the-plan", "fill-the-calls")]
    assert titles(hw / "handout/hw.html") == titles(hw / "teacher/key.html") == kept
    assignment = Assignment.load(hw)
    assert len(assignment.exercises()) == len(lesson(3))
    assert f"/ {assignment.max_score - 3}</p>" in (hw / "handout/hw.html").read_text("utf-8")
    assert '"order-the-plan" is left out on paper' in capsys.readouterr().out


@pytest.mark.parametrize(
    "ids",
    [
        "order-the-plan early-return",
        "fill-the-calls order-the-plan",
        "order-the-plan read-the-tree",
        "early-return mend-three-states",
        "after-the-smallest mend-three-states",
        "order-reverse largest-by-halves",
        "stairs-with-memo mend-the-memo-key",
        "back-to-a room-to-move",
    ],
)
def test_only_one_of_such_a_pair_is_printed(tmp_path, ids):
    assert len(titles(printed(tmp_path, (bank()[name] for name in ids.split())))) == 1


SOLUTION = "def total(n):\n    if n == 0:\n        return 0\n    return n + total(n - 1)"
FUNCTION = {"function": "total", "solution": SOLUTION, "check": Returns([0, 3]), "example": (3,)}
RENAMED = SOLUTION.replace("total", "add").replace("(n", "(k").replace(" n ", " k ")
ASKED = {"id": "asked", "title": "Asked", "statement": "How many moves do 5 disks take?"}


@pytest.mark.parametrize(
    ("asked", "shows", "harmless"),
    [
        (
            Code(**ASKED, **FUNCTION, starter="def total(n): ..."),
            f"```\n{RENAMED}\n```",
            f"```\n{RENAMED.replace('k + add(k - 1)', '2 * add(k // 2)')}\n```",
        ),
        (Order(**ASKED, **FUNCTION), f"```\n{RENAMED}\n```", "```\ndef f(n):\n    return n\n```"),
        (Predict(**ASKED, solution=31), "A tower of 5 takes 31 moves. Why?", "Is 31 prime?"),
        (
            Choose(**ASKED, options=[("Few", "No."), ("Twice as many, and one more", None)]),
            "Each disk makes it twice as many and one more. Why?",
            "Why are there few?",
        ),
        (Play(**ASKED, start="AA", goal="CC", solution="AB AC BC"), "Why A→B, A→C, B→C?", "AB?"),
    ],
)
def test_a_teachers_own_questions_are_compared_too(tmp_path, asked, shows, harmless):
    for statement, kept in ((shows, ["Other"]), (harmless, ["Asked", "Other"])):
        other = Written(id="other", title="Other", statement=statement, solution="So.")
        assert titles(printed(tmp_path, [asked, other])) == kept


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_on_paper_speaks_of_the_screen(tmp_path, monkeypatch, language):
    monkeypatch.setattr(paper, "shows_answer", lambda *pair: False)  # print the whole bank
    with speaking(language):
        quiz = printed(tmp_path, bank().values()).read_text("utf-8").partition("<main>")[2]
    assert quiz.count("<section>") == len(bank())
    text = " ".join(html.unescape(re.sub("<[^>]*>", " ", quiz)).split())
    assert [text[max(0, m.start() - 30) : m.end()] for m in SCREEN.finditer(text)] == []


@pytest.mark.thorough
def test_the_whole_bank_on_paper_loses_only_known_questions(tmp_path):
    kept = titles(printed(tmp_path, bank().values()))
    assert {each.id for each in bank().values() if each.title not in kept} == {
        "room-to-move", "order-the-plan", "early-return", "mend-three-states",
        "stairs-with-memo", "fill-the-calls", "one-more-disk", "largest-by-halves", "rename-pegs",
        "order-reverse",  # mend-the-reversal has steps of the same kinds, in the same order
    }  # fmt: skip
