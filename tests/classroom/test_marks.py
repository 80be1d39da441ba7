"""The teacher's own marks: none is lost or undone, and none outlives its answer unseen."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from classroom.school import answered, grade, page, read, rows_of, two_proofs, write_folder
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.classroom.grading import batch
from hanoi_edu.classroom.grading.marks_file import read_marks, write_marks
from hanoi_edu.classroom.roster import Roster

pytestmark = pytest.mark.usefixtures("quick_start")
HEADER = "student,exercise,points,comment\n"


@pytest.fixture
def source(tmp_path, blank):
    return two_proofs(tmp_path / "in", blank)


@pytest.fixture
def marks(tmp_path):
    def saved(name, lines, age=0):
        path = write_folder(tmp_path, {name: HEADER + lines}) / name
        os.utime(path, (path.stat().st_mtime - age,) * 2)
        return path

    return saved


def edit(hw, old, new):
    path = hw / "teacher" / "marks.csv"
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_a_mark_typed_during_a_run_is_kept(hw, source, marks, monkeypatch):
    grade(hw, source / "1.ipynb")
    real = batch.grade_submission

    def type_meanwhile(*arguments):
        edit(hw, "s1,proof,,", "s1,proof,2,")
        return real(*arguments)

    monkeypatch.setattr(batch, "grade_submission", type_meanwhile)
    rows = grade(hw, source, "--marks", marks("m.csv", "s2,proof,1,\n"))
    assert [row["proof"] for row in rows.values()] == ["2", "1"]
    assert [row["points"] for row in rows_of(hw / "teacher" / "marks.csv")] == ["2", "1"]


def test_two_runs_at_once_keep_the_marks_of_both(hw, source, marks):
    command = [sys.executable, "-m", "hanoi_edu", "grade", hw, source, "--jobs", "1", "--marks"]
    runs = [subprocess.Popen([*command, marks(f"m{n}.csv", f"s{n},proof,{n},\n")]) for n in (1, 2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert [row["proof"] for row in rows_of(hw / "results" / "grades.csv")] == ["1", "2"]


def test_an_older_file_undoes_no_correction(hw, source, marks, capsys):
    old = marks("hw1-marks.csv", "s1,proof,1,\ns2,proof,1,\n", age=60)
    new = marks("hw1-marks (1).csv", "s1,proof,3,\n", age=30)
    grade(hw, source, "--marks", old)
    assert f'--marks "{new}"' in capsys.readouterr().out
    grade(hw, source, "--marks", new)
    assert "s1, proof: 1 → 3" in capsys.readouterr().out
    edit(hw, "s2,proof,1", "s2,proof,2")
    rows = grade(hw, source, "--marks", shutil.copy(old, old.with_name("copy.csv")))
    assert [row["proof"] for row in rows.values()] == ["3", "2"]
    said = capsys.readouterr().out
    assert "s2, proof: 1 → 2" in said and "s1, proof: 3 stays, not 1 from copy.csv" in said


@pytest.mark.parametrize(
    ("exercise", "change"),
    [
        ("proof", {"proof_answer": "Another proof."}),
        ("proof", {}),
        ("pick", {"pick_answer": 'homework.exercise("pick").answer("a")'}),
        ("*", {"proof_answer": "Another proof."}),
    ],
)
def test_a_mark_on_a_changed_answer_is_noted_until_it_is_confirmed(
    hw, source, marks, blank, exercise, change
):
    grade(hw, source)
    given = marks("m.csv", f"s1,{exercise},1,\n", age=5)
    write_folder(source, {"1.ipynb": answered(blank, "s1", **change)})
    for __ in range(2):  # passing the same file again confirms nothing
        row = grade(hw, source, "--marks", given)["s1"]
        assert row["score"] == "1" and "changed since it was marked" in row["reason"]
    assert "provisional" in page(hw, "report.html").split(">s1<")[1].split("</tr>")[0]
    again = marks("again.csv", f"s1,{exercise},1,Confirmed.\n")
    assert "changed" not in grade(hw, source, "--marks", again)["s1"]["reason"]


def test_a_score_for_a_missing_student_is_noted_when_work_arrives(hw, source, marks, tmp_path):
    roster = write_folder(tmp_path, {"class.csv": "id\ns1\ns2\n"}) / "class.csv"
    grade(hw, source / "1.ipynb", "--roster", roster, "--marks", marks("m.csv", "s2,*,0,\n"))
    assert "changed since it was marked" in grade(hw, source, "--roster", roster)["s2"]["reason"]


def test_a_comment_stays_as_it_was_typed(hw, source, marks):
    comment = "Good; -1 for the base case"
    grade(hw, source, "--marks", marks("m.csv", f"s1,proof,2,{comment}\n"))
    grade(hw, source)
    assert comment in page(hw, "feedback/s1.html")
    assert rows_of(hw / "teacher" / "marks.csv")[0]["comment"] == comment


@given(st.text("=-+@ ,\"'1a\n", max_size=8).map(str.strip))
def test_any_comment_survives_the_file(tmp_path_factory, comment):
    path = tmp_path_factory.getbasetemp() / "marks.csv"
    row = {"student": "-1;=2", "exercise": "*", "points": "1", "comment": comment, "version": ""}
    write_marks(path, {("", ""): row})
    assert read_marks(path, {"*": 1}, Roster(), None) == {("-1;=2", "*"): row}


def test_release_1s_results_keep_their_marks_but_no_stop_by_the_clock(tmp_path):
    """Release 1.0.0 wrote format_1_graded/ while it was paused. Never regenerate it."""
    here = Path(__file__).parent
    hw = shutil.copytree(here / "format_1", tmp_path / "hw1")
    shutil.copytree(here / "format_1_graded", hw, dirs_exist_ok=True)
    stored = read(hw / "results" / "records" / "student-01.json")
    assert "never-stops" in [answer["mistake"] for answer in stored["answers"].values()]
    (row,) = grade(hw, hw / "submissions").values()
    assert (row["status"], row["score"], row["reason"]) == ("graded", "12", "")
    assert "Good; -1 for the base case" in page(hw, "feedback/student-01.html")


class TestOnThePage:
    @pytest.fixture
    def save(self, hw, source, tmp_path):
        def save_and_grade(tab, name):
            with tab.expect_download() as download:
                tab.get_by_role("button", name="Save").click()
            download.value.save_as(tmp_path / name)
            return grade(hw, source, "--marks", tmp_path / name)["s1"]

        return save_and_grade

    def test_a_deleted_mark_and_comment_are_deleted(self, hw, source, visit, save, tmp_path):
        grade(hw, source)
        tab = visit(hw / "results" / "proofs.html").page
        for points, comment, name in (("2", "Fine.", "a.csv"), ("", "", "b.csv")):
            tab.get_by_label("Points").first.fill(points)
            tab.get_by_label("Comment").first.fill(comment)
            assert tab.locator(".pending").first.is_visible()
            assert save(tab, name)["proof"] == (points or "unmarked")
        assert grade(hw, source, "--marks", tmp_path / "a.csv")["s1"]["proof"] == "unmarked"
        assert "Fine." not in page(hw, "feedback/s1.html")
        edit(hw, "s1,proof,,", "s1,proof,3,")
        grade(hw, source)
        tab.reload()
        assert tab.get_by_label("Points").first.input_value() == "3"
        assert not tab.locator(".pending").first.is_visible()

    def test_an_old_mark_can_be_kept(self, hw, source, visit, save, marks, blank):
        grade(hw, source, "--marks", marks("m.csv", "s1,proof,2,\n"))
        grade(hw, write_folder(source, {"1.ipynb": answered(blank, "s1")}))
        tab = visit(hw / "results" / "proofs.html").page
        tab.get_by_role("button", name="Keep the mark").click()
        row = save(tab, "a.csv")
        assert (row["proof"], row["reason"]) == ("2", "")
