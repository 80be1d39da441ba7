"""What `grade` tells the teacher: failures that it cannot decide, and scores that change."""

import csv
import shutil
from pathlib import Path

import nbformat
import pytest
from classroom.school import answered, grade, page, read, rows_of, write_folder

from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.course.running import execute
from hanoi_edu.exercises.submitted.submission import Submission

pytestmark = pytest.mark.usefixtures("quick_start")
WRONG = "def add_up(n):\n    return n and 1 + add_up(n - 1)"
BY_TABLE = "T = T\ndef add_up(n):\n    return n + add_up(n - 1) if n else T[0]"
ONLY_SHORT = (
    "def echo(word):\n    if word:\n        echo(word[1:])\n        print(word[:2])"  # fmt: skip
)


@pytest.fixture(scope="module")
def checked(blank):
    """Its cards really said right, with the help of a cell that was deleted afterwards."""

    notebook = answered(blank, total_answer=BY_TABLE, echo_answer=ONLY_SHORT)
    notebook = nbformat.reads(nbformat.writes(nbformat.from_dict(notebook)), 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("T = [0]"))
    del execute(notebook).cells[0]
    return notebook


def test_a_failure_that_the_card_did_not_see_waits_for_the_teacher(hw, checked, tmp_path, capsys):
    source = write_folder(tmp_path / "in", {"a.ipynb": checked})
    row = grade(hw, source)["a"]
    assert (row["status"], row["total"]) == ("unmarked", "unmarked")
    for text in (capsys.readouterr().out, page(hw, "report.html"), page(hw, "feedback/a.html")):
        assert "saved in the notebook says right" in text and "NameError" in text
    assert row["echo"] == "0"  # its card said right too, but the failing input was held back

    write_folder(tmp_path, {"m.csv": "student,exercise,points\na,total,3\n"})
    row = grade(hw, source, "--marks", tmp_path / "m.csv")["a"]
    assert (row["status"], row["total"]) == ("graded", "3") and "says right" not in row["reason"]


def test_a_passed_function_that_no_cell_defines_waits_too(hw, checked, tmp_path):
    notebook = answered(checked, total_answer="%run mine.py")
    (check,) = [cell for cell in notebook.cells if cell.id == "total-check"]
    check.outputs[0].metadata.hanoi_edu.update(function="", code=[])
    row = grade(hw, write_folder(tmp_path / "in", {"a.ipynb": notebook}))["a"]
    assert row["total"] == "unmarked"


def test_a_saved_verdict_on_other_code_counts_for_nothing(hw, checked, tmp_path):
    files = {"a.ipynb": answered(checked, total_answer=WRONG)}
    assert grade(hw, write_folder(tmp_path / "in", files))["a"]["total"] == "0"


@pytest.mark.parametrize(
    "outputs", [None, [3], [{"metadata": []}], [{"metadata": {"hanoi_edu": 1}}]]
)
def test_damaged_outputs_are_no_saved_verdicts(hw, blank, tmp_path, outputs):
    notebook = answered(blank, total_answer=WRONG)
    for cell in notebook["cells"]:
        cell["outputs"] = outputs
    assert grade(hw, write_folder(tmp_path / "in", {"a.ipynb": notebook}))["a"]["total"] == "0"


@pytest.mark.parametrize(
    "opening", ["def add_up(n):\n    OPEN", "log = OPEN\ndef add_up(n):\n    print(n, file=log)"]
)
def test_an_answer_that_the_guard_stops_waits_for_the_teacher(
    assignment, blank, basic, tmp_path, opening
):
    log = tmp_path / "log.txt"
    source = opening.replace("OPEN", f"open({str(log)!r}, 'w')")
    source += "\n    return n and n + add_up(n - 1)"
    submission = Submission.from_notebook(answered(blank, total_answer=source))
    with Runner(basic, 60) as runner:
        verdict = grade_submission(submission, assignment.exercises(), runner)["total"]
    assert verdict.status == "unmarked" and "is not allowed" in verdict.html
    assert not log.exists()


def changes(capsys):
    lines = capsys.readouterr().out.partition("Scores that changed")[2].splitlines()
    return [line.strip() for line in lines if "→" in line]


def test_late_work_is_listed_once(hw, key, tmp_path, capsys):
    early = answered(key, "101", "Student One", total_answer=WRONG, proof_answer=None)
    first = write_folder(tmp_path / "in", {"101.ipynb": early})
    mended = answered(key, "101", "Student One", proof_answer=None)
    files = {"101.ipynb": mended, "102.ipynb": answered(mended, "102", "Student Two")}
    late = write_folder(tmp_path / "late", files)
    grade(hw, first)
    assert changes(capsys) == []
    grade(hw, first, late)
    assert changes(capsys) == [
        "101, total: 0 → 4",
        "101, total score: 6 → 10",
        "102, total score: no score → 10",
    ]
    grade(hw, first, late)
    assert changes(capsys) == []
    grade(hw, first)
    assert "name them all:\n  101\n" in capsys.readouterr().out


def test_of_work_that_comes_or_goes_only_the_total_is_listed(hw, key, tmp_path, capsys):
    roster = write_folder(tmp_path, {"class.csv": "id,name\n101,Student One\n102,Student Two\n"})
    first, late = (
        write_folder(tmp_path / name, {f"{id_}.ipynb": answered(key, id_, proof_answer=None)})
        for name, id_ in (("in", "101"), ("late", "102"))
    )
    options = "--roster", roster / "class.csv"
    grade(hw, first, *options)
    grade(hw, first, late, *options)
    assert changes(capsys) == ["102, total score: no score → 10"]
    grade(hw, first, *options)
    assert changes(capsys) == ["102, total score: 10 → no score"]


def test_grades_that_a_spreadsheet_saved_or_damaged(hw, key, tmp_path, capsys):
    source, path = write_folder(tmp_path / "in", {"a.ipynb": key}), hw / "results" / "grades.csv"
    grade(hw, source)
    (row,) = rows_of(path)
    with path.open("w", encoding="utf-16", newline="") as file:
        saved = {**row, "total": "4,0", "moves": "0,5"}
        csv.writer(file, delimiter=";").writerows([saved, saved.values()])
    grade(hw, source)
    assert changes(capsys) == ["a, moves: 0.5 → 1"]
    path.write_bytes(b"\0\xff")
    assert grade(hw, source)["a"] == row
    assert "cannot be read" in capsys.readouterr().out


def test_verdicts_of_release_1_1_are_not_reused(tmp_path, capsys):
    """Release 1.1.0 wrote this folder, with two false marks. Never regenerate it."""
    hw = shutil.copytree(Path(__file__).with_name("format_2_misjudged"), tmp_path / "hw")
    assert read(hw / "results" / "records" / "student-01.json")["format"] == 2
    grade(hw, hw / "submissions")
    assert changes(capsys) == [
        "student-01, write-factorial: 2 → 0",
        "student-01, flip-bits: 0 → 2",
    ]
