"""A handout's first cell for Colab, and its last cell, which lists what the file holds."""

import json
import sys
from types import ModuleType, SimpleNamespace

import pytest
from classroom.school import AUTOMATIC_POINTS, EXERCISES, answered, assign, grade, read
from classroom.school import write_folder as write

import hanoi_edu as he
from hanoi_edu.classroom.assigning import handouts
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.stray_text import HandedOut
from hanoi_edu.cli import main
from hanoi_edu.course.colab.first_cell import WHEEL
from hanoi_edu.exercises.submitted.submission import Submission

ADDRESS = "https://example.invalid/a'b\"c\\n{x}$(id);`x`.whl"


@pytest.fixture(scope="module")
def for_colab(tmp_path_factory):
    return assign(tmp_path_factory.mktemp("colab") / "hw1", "--colab", ADDRESS)


@pytest.fixture
def handout(for_colab):
    return read(for_colab / "handout" / "hw1.ipynb")


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    return tmp_path


def test_the_first_cell_is_opt_in_and_does_nothing_outside_colab(blank, handout, capsys):
    assert "colab" not in json.dumps(blank)
    assert "colab" not in json.dumps(
        handouts.for_site(Assignment("hw", "en", [], [], {}, [], colab=ADDRESS))
    )
    names = {}
    exec(handout["cells"][1]["source"], names)
    assert capsys.readouterr().out == ""
    assert names.keys() == {"__builtins__", "set_up_colab"}


def test_the_teachers_address_reaches_pip_as_one_argument(handout, monkeypatch):
    commands = []

    def refuse(command, **options):
        commands.append(command)
        return SimpleNamespace(returncode=1, stderr="no such file")

    monkeypatch.setitem(sys.modules, "google.colab", ModuleType("google.colab"))
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    monkeypatch.setattr("subprocess.run", refuse)
    with pytest.raises(RuntimeError, match="could not be installed.*\nno such file"):
        exec(handout["cells"][1]["source"], {})
    assert commands[0][-2:] == ["--no-deps", ADDRESS]


@pytest.mark.parametrize(
    "given",
    [
        "",
        "hanoi-edu",
        "-r x",
        "https://a b",
        "https://me:key@example.invalid/x",
        "other.whl",
        WHEEL,
    ],
)
def test_a_bad_source_writes_nothing(here, capsys, given):
    assert main(["assign", "--exercises", str(EXERCISES), "--out", "hw", f"--colab={given}"]) == 2
    assert main(["export", "lessons", f"--colab={given}"]) == 2
    assert capsys.readouterr().err.count("hanoi-edu: ") == 2
    assert list(here.iterdir()) == []


def test_grading_ignores_both_cells_but_not_what_a_student_adds(for_colab, handout, here, capsys):
    key = answered(read(for_colab / "teacher" / "key.ipynb"), "s1")
    assert float(grade(for_colab, write(here, {"a.ipynb": key}))["s1"]["score"]) == AUTOMATIC_POINTS
    assignment = Assignment.load(for_colab)
    assert assignment.colab == ADDRESS
    first, proof = handout["cells"][1]["source"], assignment.exercises()[-1]
    # Colab may give cells other ids, and a student may delete the card above the last cell.
    bare = answered(handout, proof_check=None)
    bare["cells"] = [{**cell, "id": f"c{at}"} for at, cell in enumerate(bare["cells"])]
    work = Submission.from_notebook(bare)
    assert not any("colab" in each or "saved_answers" in each for each in work.sources)
    assert work.writing(proof) == ("", [])
    other = HandedOut(Assignment.load(for_colab), here)
    assert other.stray_writing(work) == ("", [])
    added = Submission.from_notebook(answered(handout, colab=f"{first}\n# It holds by induction."))
    assert other.stray_writing(added) == ("# It holds by induction.", [])


def test_the_last_cell_lists_what_the_file_holds(one, here):
    assert one["cells"][-1]["source"].startswith("he.saved_answers()")
    write(here, {"mine.ipynb": answered(one, "s1", proof_answer="Since <b>n</b> falls.")})
    shown = he.saved_answers()
    lines = repr(shown).split("\n")
    assert lines[0].endswith("With an answer: 2.")
    assert lines[1:3] == ["Your name: ○ nothing written", "Your student id: s1"]
    held = [line.partition(": ")[2] for line in lines[3:-1] if "nothing written" not in line]
    assert held == ["'b'", "Since <b>n</b> falls."]
    assert "mine.ipynb" in lines[-1]
    assert "&lt;b&gt;n" in shown._repr_html_()


@pytest.mark.parametrize(
    ("sources", "fault"),
    [
        ({"moves_answer": 'he.exercise("moves").answer(b)'}, 'Put it in quotes: `"b"`'),
        ({"moves_answer": 'he.exercise("moves").answer(d c e)'}, "cannot read line 1"),
        ({"moves_answer": 'he.exercise("moves").answer（7）'}, "full-width"),
        ({"total_answer": "def add_up(n):\nreturn 0"}, "cannot read line 2"),
        ({"moves_answer": 'b = 7\nhe.exercise("moves").answer(b)'}, ""),
        ({"proof_answer": "def f(n:"}, ""),
    ],
)
def test_the_last_cell_marks_an_answer_that_python_cannot_read(blank, here, sources, fault):
    write(here, {"mine.ipynb": answered(blank, **sources)})
    shown = repr(he.saved_answers())
    assert fault in shown and ("Python cannot read 1 of them." in shown) == bool(fault)


def test_the_last_cell_says_when_it_cannot_know(blank, one, here, monkeypatch):
    assert "cannot tell" in repr(he.saved_answers())
    write(here, {"hw1.ipynb": blank, "hw1 (1).ipynb": one, "broken.ipynb": "{"})
    assert "cannot tell" in repr(he.saved_answers())
    assert "With an answer: 1." in repr(he.saved_answers("hw1 (1).ipynb"))
    for name in ("broken.ipynb", "absent.ipynb", "."):
        assert "There is no handout" in repr(he.saved_answers(name))
    monkeypatch.setenv("JPY_SESSION_NAME", str(here / "hw1.ipynb"))
    assert "With an answer: 0." in repr(he.saved_answers())


@pytest.mark.parametrize("replies", [True, False])
def test_in_colab_the_last_cell_asks_the_page(blank, one, here, monkeypatch, replies):
    write(here, {"hw1.ipynb": blank})
    reply = {"ipynb": {"cells": one["cells"]}} if replies else None
    messages = SimpleNamespace(blocking_request=lambda kind, timeout_sec: reply)
    monkeypatch.setitem(sys.modules, "google.colab", ModuleType("google.colab"))
    monkeypatch.setitem(sys.modules, "google.colab._message", messages)
    assert ("With an answer: 1." if replies else "does not know") in repr(he.saved_answers())
