import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from classroom.school import AUTOMATIC_POINTS, EXERCISES, assign, grade, read, rows_of
from our_bank import bank

from hanoi_edu.classroom.assign import verify
from hanoi_edu.classroom.assigning import handouts
from hanoi_edu.classroom.assigning.choosing import choose
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.roster import Student
from hanoi_edu.cli import main
from hanoi_edu.exercises import Predict
from hanoi_edu.exercises.course import our_course
from hanoi_edu.exercises.exercise_json import freeze, from_text, thaw
from hanoi_edu.exercises.loading import load_file

pytestmark = pytest.mark.usefixtures("quick_start")
HERE = Path(__file__).parent


def run_cells(notebook):
    """The status that each answer or check cell shows."""
    names, shown = {}, {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and re.match(r"\w+\.exercise", cell["source"]):
            value = eval(cell["source"], names)
            shown[cell["id"].rpartition("-")[0]] = getattr(value, "feedback", value).status
        elif cell["cell_type"] == "code":
            exec(cell["source"], names)
    return shown


def test_exercises_lists_the_bank(capsys):
    assert main(["exercises", "--exercises", str(EXERCISES)]) == 0
    lines = {line.split()[0]: line.split() for line in capsys.readouterr().out.split("\n") if line}
    for each in bank().values():
        assert lines[each.id][1] == ("-" if each.lesson is None else str(each.lesson))
        assert lines[each.id][3:5] == [str(each.points), str(each.minutes)]
    assert lines["moves"][1:3] == ["-", "predict*"]


@pytest.mark.thorough
def test_the_whole_bank_can_be_stored_and_assigned():
    assignment = Assignment.deal("all", list(bank().values()), [Student("01"), Student("02")])
    for frozen in (version for versions in assignment.versions for version in versions):
        assert freeze(thaw(json.loads(json.dumps(frozen)))) == frozen
    verify(assignment)
    handout = handouts.handout(assignment, Student("01"))
    nbformat.validate(handout)
    cards = [cell.source for cell in handout.cells if cell.source.startswith("he.exercise")]
    assert len(cards) == len(bank()) and all("solution=False" in card for card in cards)


def test_a_handout_works_without_the_teachers_file(blank, key):
    assert {run_cells(blank)[name] for name in ("moves", "pick", "two", "total")} == {
        "not-attempted"
    }
    shown = run_cells(key)
    assert {shown[name] for name in ("two", "lines", "total", "echo")} == {"right"}
    assert shown["moves"] == shown["pick"] == "unmarked"


def test_a_handout_holds_none_of_the_teachers_solutions(blank):
    packed = re.search(r'"""(.*)"""', blank["cells"][3]["source"], re.DOTALL)[1]
    everything = json.dumps(blank) + repr(from_text(packed))
    for secret in ("2047", "One too many", "most often", "goes straight", "AB AC BC", "n smaller"):
        assert secret not in everything
    assert "add_up(n - 1)" not in everything and "820" not in everything


def test_numbers_are_personal_and_reproducible():
    exercises = list(load_file(EXERCISES).values())
    students = [Student(f"student-{n:02}") for n in range(30)]

    def numbers(students, seed=""):
        assignment = Assignment.deal("hw", exercises, students, seed)
        return {student.id: assignment.exercises(student.id)[0].chosen["n"] for student in students}

    dealt = numbers(students)
    assert len(set(dealt.values())) > 10
    assert numbers(students[:4:-1]).items() <= dealt.items()
    assert numbers(students, "retake") != dealt


def test_a_bank_handout_checks_the_students_own_numbers():
    varied = [each for each in bank().values() if isinstance(each, Predict) and each.numbers]
    assignment = Assignment.deal("hw", varied, [Student("01")])
    notebook = handouts.handout(assignment, Student("01"))
    for exercise in assignment.exercises("01"):
        (cell,) = [cell for cell in notebook.cells if cell.id == f"{exercise.id}-answer"]
        cell.source = cell.source.replace("(None)", f"({exercise.solution!r})")
    assert set(run_cells(notebook).values()) == {"right"}


def test_a_roster_gives_each_student_a_handout(tmp_path):
    (tmp_path / "class.csv").write_text('id,name\n007,"学生""甲"\n../8,B\n', encoding="utf-8")
    hw = assign(tmp_path / "hw", "--roster", str(tmp_path / "class.csv"))
    rows = rows_of(hw / "teacher" / "numbers.csv")
    assert {row["file"] for row in rows} == {path.name for path in (hw / "handout").iterdir()}
    names = {}
    exec(read(hw / "handout" / "hw-007.ipynb")["cells"][1]["source"], names)
    assert (names["student_id"], names["student_name"]) == ("007", '学生"甲')


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Name lessons"),
        (["99"], "lesson 99"),
        (["no-such-thing"], "no exercise"),
        (["--topic", "cooking"], "no topic"),
        (["--level", "hard"], "1, 2 or 3"),
        (["1", "--topic", "fractals"], "No exercise has"),
    ],
)
def test_a_wrong_choice_writes_nothing(tmp_path, capsys, words, cause):
    assert main(["assign", *words, "--out", str(tmp_path / "hw")]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_solution_that_fails_its_check_is_refused(tmp_path, capsys):
    source = EXERCISES.read_text(encoding="utf-8").replace("n and n + add_up(n - 1)", "n")
    (tmp_path / "own.py").write_text(source, encoding="utf-8")
    assert main(["assign", "--exercises", str(tmp_path / "own.py"), "--out", str(tmp_path / "a")])
    assert 'solution of "total" fails' in capsys.readouterr().err


def test_an_existing_assignment_is_never_overwritten(hw, capsys):
    assert main(["assign", "3", "--out", str(hw)]) == 2
    assert "already exists" in capsys.readouterr().err


@pytest.mark.parametrize("folder", ["format_1", "format_2"])
def test_a_released_folder_still_grades(folder, tmp_path):
    """Releases 1.0.0 and 1.1.0 wrote these. Never regenerate them."""
    hw = shutil.copytree(HERE / folder, tmp_path / "hw1")
    (row,) = grade(hw, hw / "submissions").values()
    assert (row["status"], row["score"]) == ("graded", str(AUTOMATIC_POINTS + 2))
    assert run_cells(read(hw / "submissions" / "student-01.json"))["total"] == "right"


def test_a_folder_of_format_3_keeps_its_parts_owners_marks_and_penalty(tmp_path, capsys):
    """Release 1.2.0 wrote it, and amended it once. Never regenerate it."""
    hw = shutil.copytree(HERE / "format_3", tmp_path / "hw1")
    rows = grade(hw, hw / "submissions", hw / "late").values()
    columns = ["student", "moves", "links", "proof", "late_penalty", "score"]
    assert [[row[name] for name in columns] for row in rows] == [
        ["student-01", "1", "5", "2", "", "8"],
        ["student-02", "1", "2", "1", "1", "3"],
    ]
    assert "changed" not in capsys.readouterr().out
    assert run_cells(read(hw / "submissions" / "student-01.json"))["links"] == "right"


def test_a_newer_format_is_refused(hw):
    path = hw / "teacher" / "assignment.json"
    path.write_text(json.dumps({**read(path), "format": 99}), encoding="utf-8")
    with pytest.raises(ValueError, match="newer hanoi-edu"):
        Assignment.load(hw)


def test_exercises_are_chosen_by_topic_and_level(capsys):
    wanted = [e.id for e in bank().values() if e.topic in ("hanoi", "memo") and e.level == 2]
    assert main(["exercises", "--topic", "hanoi,memo", "--level", "2"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[1:-2]] == wanted
    assert [each.id for each in choose(our_course(), [], {}, ["hanoi", "memo"], ["2"])] == wanted
    own = load_file(EXERCISES)
    course = our_course().with_exercises(own.values())
    assert list(own) == [each.id for each in choose(course, ["3", *own], own, pool=True)]


def test_a_check_that_doing_nothing_passes_is_refused(tmp_path, capsys):
    (tmp_path / "own.py").write_text("""
from hanoi_edu.exercises import Code, Returns
EXERCISES = [Code(
    id="zero", title="Zero", statement="Set all items to 0.", function="zero",
    starter="def zero(items, i):\\n    ...",
    solution="def zero(items, i):\\n    if i < len(items):\\n        items[i] = 0; zero(items, i + 1)",
    check=Returns([([1], 0), ([1, 2], 0)]), example=([1], 0),
)]""")  # noqa: E501
    assert main(["assign", "--exercises", str(tmp_path / "own.py"), "--out", str(tmp_path / "a")])
    assert "changes=True" in capsys.readouterr().err
