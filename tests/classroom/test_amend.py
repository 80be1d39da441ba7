"""`hanoi-edu amend`, with handouts that were given out before it."""

import shutil
import zipfile
from pathlib import Path

import pytest
from classroom.school import EXERCISES, answered, assign, grade, page, read, write_folder

from hanoi_edu.classroom.assigning.handouts import for_site
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.cli import main

pytestmark = pytest.mark.usefixtures("quick_start")
OPTIONS = '[("The smallest", "It moves most often."), ("The largest", None)]'


@pytest.fixture
def amend(saved):
    """Amend with the tests' exercises, in which each odd text is replaced by the next."""

    def run(folder, *edits):
        source = EXERCISES.read_text(encoding="utf-8")
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        return main(["amend", str(folder), "--exercises", str(saved("mended.py", source))])

    return run


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_a_mended_key_keeps_numbers_marks_and_the_earlier_version(tmp_path, saved, amend, capsys):
    roster = saved("class.csv", "id\ns1\ns2\n")
    hw = assign(
        tmp_path / "hw1", "moves", "proof", "--roster", str(roster), "--print", "--nbgrader"
    )
    before, old = contents(hw), Assignment.load(hw)
    files = {}
    for student, handout in (("s1", read(hw / "handout/hw1-s1.ipynb")), ("s2", for_site(old))):
        n = old.exercises("s1" if student == "s1" else "")[0].chosen["n"]
        answer = f'homework.exercise("moves").answer({2**n - 2})'
        files[f"{student}.ipynb"] = answered(handout, student, moves_answer=answer)
    source = write_folder(tmp_path / "in", files)
    grade(hw, source, "--marks", saved("m.csv", "student,exercise,points\ns1,proof,2\n"))

    edits = ("2**n - 1", "2**n - 2", "range(11, 31)", "range(40, 5, -1)", "How many", "Count the")
    assert amend(hw, *edits, 'id="moves",', 'id="moves", points=5,') == 0
    assert "was 2047, and is now 2046" in capsys.readouterr().out
    assert contents(hw / "teacher/earlier/1") == before
    assert "2046" in (hw / "teacher/key.html").read_text(encoding="utf-8")
    assert "Count the moves do" in str(read(hw / "source/hw1/hw1.ipynb"))

    rows = grade(hw, source)
    assert [(row["status"], row["score"], row["reason"]) for row in rows.values()] == [
        ("graded", "7", ""), ("graded", "5", ""),
    ]  # fmt: skip
    assert "s1, moves: 0 → 5" in capsys.readouterr().out
    assert page(hw, "feedback/s1.html").count("corrected this exercise") == 1


def test_letters_keep_their_meaning(hw, tmp_path, key, amend):
    picked = answered(key, pick_answer='homework.exercise("pick").answer("a")')
    source = write_folder(tmp_path / "in", {"a.ipynb": picked})
    lines = Assignment.load(hw).exercises()[3].shuffled_lines()
    moved = '[("None", "No."), ("The largest", "No."), ("The smallest", None)]'
    swap = (r"print(n)\n    down(n - 1)", r"down(n - 1)\n    print(n)")
    assert amend(hw, OPTIONS, moved, *swap) == 0
    pick, __, order = Assignment.load(hw).exercises()[1:4]
    assert list(pick.lettered_options().values()) == ["The smallest", "The largest", "None"]
    assert order.shuffled_lines() == lines
    write_folder(source, {"b.ipynb": read(hw / "teacher/key.ipynb")})
    rows = grade(hw, source)
    assert [(row["pick"], row["lines"]) for row in rows.values()] == [("1", "0"), ("1", "1")]


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (("range(11, 31)", "range(12, 31)"), "n=11"),
        ((OPTIONS, '[("The largest", None), ("The tiniest", "No.")]'), "Keep each option"),
        (("add_up", "total"), "names of its functions"),
        (('id="', 'id="new-'), "Keep the ids"),
        (("points=4", "points=2"), "'3' is not a mark from 0 to 2"),
        (("n + 2", "1"), '"total"'),
    ],
)
def test_a_change_that_would_misgrade_is_refused(hw, amend, capsys, edits, words):
    write_folder(hw, {"teacher/marks.csv": "student,exercise,points\ns1,total,3\n"})
    before = contents(hw)
    assert amend(hw, *edits) == 2
    assert words in capsys.readouterr().err and contents(hw) == before


def test_the_same_exercises_change_nothing(hw, amend):
    before = contents(hw)
    assert amend(hw) == 0 and contents(hw) == before


def test_only_a_mark_that_the_new_verdict_contradicts_needs_confirming(
    hw, tmp_path, blank, saved, amend
):
    picked = answered(blank, pick_answer='homework.exercise("pick").answer("a")')
    source = write_folder(tmp_path / "in", {"a.ipynb": picked, "b.ipynb": picked})
    grade(hw, source, "--marks", saved("m.csv", "student,exercise,points\na,pick,1\nb,pick,0.5\n"))
    assert amend(hw, OPTIONS, '[("The smallest", None), ("The largest", "No.")]') == 0
    first, second = grade(hw, source).values()
    assert (first["pick"], first["reason"], second["pick"]) == ("1", "", "0.5")
    assert "verdict on pick has changed" in second["reason"]


def test_an_assignment_of_an_earlier_release_can_be_amended(tmp_path, saved):
    hw = shutil.copytree(Path(__file__).with_name("format_2_bank"), tmp_path / "hw")
    old = Assignment.load(hw)
    name = old.exercises()[0].id
    source = f"""
from dataclasses import replace
from hanoi_edu.exercises.course import our_course
EXERCISES = [replace(our_course().exercises["{name}"], points=9)]
"""
    assert main(["amend", str(hw), "--exercises", str(saved("mended.py", source))]) == 0
    new = Assignment.load(hw)
    assert (new.site_copy, new.amended_ids) == (old.site_copy, {name})
    assert [each.points for each in new.exercises()] == [
        9,
        *(e.points for e in old.exercises()[1:]),
    ]


def test_parts_and_given_code_are_mended_for_every_grader(tmp_path, saved, capsys):
    """Amended twice: first the given code, then the parts."""
    source = """
from hanoi_edu.exercises import Code, Part, Returns, Written
EXERCISES = [
    Code(
        id="twice", title="Twice", statement="Add up twice each number to `n`.", function="f",
        given="def twice(n):\\n    return n + 2", starter="def f(n):\\n    ...", example=(2,),
        solution="def f(n):\\n    return n and twice(n) + f(n - 1)",
        parts=[Part(title="Small", check=Returns([0, 1])), Part(title="Big", check=Returns([9]))],
    ),
    Written(id="why", title="Why", statement="Why does it end?", solution="So.", rubric=["All."]),
]
"""
    hw, file = tmp_path / "hw1", saved("own.py", source)
    options = ["--exercises", str(file)]
    assert main(["assign", *options, "--out", str(hw), "--nbgrader", "--gradescope"]) == 0
    key = answered(read(hw / "teacher/key.ipynb"), why_answer=None)
    small = "def f(n):\n    return n and (n < 5) * twice(n) + f(n - 1)"
    work = write_folder(
        tmp_path / "in", {"a.ipynb": key, "b.ipynb": answered(key, twice_answer=small)}
    )
    grade(hw, work, "--marks", saved("m.csv", "student,exercise,points\nb,twice,1.5\n"))

    source = source.replace("n + 2", "n * 2").replace("Why does it end?", "Prove that it stops.")
    file.write_text(source, encoding="utf-8")
    assert main(["amend", str(hw), *options]) == 0
    first, second = grade(hw, work).values()
    assert (first["status"], first["twice"], first["why"]) == ("graded", "2", "0")
    assert second["twice"] == "1.5" and "verdict" not in second["reason"]

    more = 'Part(title="Tiny", check=Returns([1, 3]), points=4), Part(title="Big"'
    file.write_text(source.replace('Part(title="Big"', more), encoding="utf-8")
    assert main(["amend", str(hw), *options]) == 0
    said = capsys.readouterr().out
    assert "with 6 autograder points" in said and "number of parts has changed" in said
    first, second = grade(hw, work).values()
    assert (first["twice"], first["why"], second["twice"]) == ("6", "0", "1.5")
    assert "verdict on twice has changed" in second["reason"]
    with zipfile.ZipFile(hw / "teacher/autograder.zip") as archive:
        assert (
            archive.read("teacher/assignment.json") == (hw / "teacher/assignment.json").read_bytes()
        )
    assert (hw / "teacher/earlier/2/teacher/autograder.zip").is_file()
