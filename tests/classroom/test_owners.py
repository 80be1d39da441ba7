"""The right notebook is graded for the right student, and the teacher decides where unsure."""

import csv
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from classroom.school import answered, assign, grade, page, read, rows_of, write_folder, zipped

from hanoi_edu.classroom.assigning import handouts
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.cli import main
from hanoi_edu.course.lessons import NOTEBOOKS
from hanoi_edu.language import speaking

pytestmark = pytest.mark.usefixtures("quick_start")
CLASS = "id,name\n101,Student One\n102,Student Two\n"
BOOK = "id,name,hw1\n101,Student One,\n102,Student Two,\n"
SITE = "homework-0a1b2c/hw1.ipynb"


def signed(notebook):
    return answered(notebook, "101", "Student One")


def renamed(notebook, name, **more):
    return {**notebook, "metadata": {"hanoi_edu": {"assignment": name, "language": "en", **more}}}


def scores(rows):
    """Rows that belong to nobody are all called "?"."""
    names = ["?" if name.startswith("notebook-") else name for name in rows]
    return sorted(zip(names, (row["score"] for row in rows.values()), strict=True))


def decide(hw, file, student):
    path = hw / "teacher" / "owners.csv"
    rows = rows_of(path)
    (row,) = [row for row in rows if row["file"] == file]
    row["student"] = student
    with path.open("w", encoding="utf-8", newline="") as out:
        writer = csv.DictWriter(out, list(row), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return row["notebook"]


@pytest.fixture
def work(one, two):
    """All of a student's work on the live site. Every other notebook would earn more."""
    lesson = answered(read(NOTEBOOKS / "03_plan_to_function.ipynb"), extra=["def add_up(n): 0"])
    return {
        SITE: signed(one),
        "03_plan_to_function.ipynb": lesson,
        "practice_lists.ipynb": read(NOTEBOOKS / "practice_lists.ipynb"),
        "homework-ffffff/retake.ipynb": answered(renamed(two, "retake"), "110", "Student One"),
        "homework-0a1b2c/before-restore/hw1.ipynb": signed(two),
        f"before-reset/{SITE}": signed(two),
    }


@pytest.mark.parametrize(
    "place",
    [
        "in/onestudent_101_900_hanoi-work.zip",
        "in/Student One_101_assignsubmission_file/hanoi-work.zip",
        "in/101-Student One.zip",
        "in/hanoi-work.zip",
        "in/hanoi-work-Student-One.zip",
        "in/anything.zip",
        "in/unpacked/",
        "in/",
        "hanoi-work.zip",
    ],
)
def test_the_handout_in_a_zip_of_all_work_is_graded(hw, tmp_path, saved, work, capsys, place):
    if place.endswith("/"):
        write_folder(tmp_path / place, work)
        os.utime(tmp_path / place / SITE, (1e9, 1e9))
    else:
        saved(place, zipped(work))
    (row,) = grade(hw, tmp_path / place.split("/")[0]).values()
    assert (row["student"], row["status"], row["score"]) == ("101", "graded", "1")
    assert row["file"].endswith(SITE) and "Look at these" not in capsys.readouterr().out


def test_the_twin_in_another_language_comes_first_and_its_text_is_no_proof(hw, tmp_path, work):
    twin = read(assign(tmp_path / "作业一", "--lang", "zh") / "handout" / "作业一.ipynb")
    work[SITE] = answered(twin, "101", pick_answer='homework.exercise("pick").answer("b")')
    (row,) = grade(hw, write_folder(tmp_path / "in", {"a.zip": zipped(work)})).values()
    assert (row["file"], row["status"], row["proof"]) == (f"a.zip/{SITE}", "graded", "0")


def test_a_blank_handout_is_graded_and_answers_elsewhere_are_named(hw, saved, blank, two):
    files = {SITE: signed(blank), "homework-ffffff/retake.ipynb": renamed(two, "retake")}
    (row,) = grade(hw, saved("hanoi-work.zip", zipped(files))).values()
    assert row["score"] == "0" and "retake.ipynb has other answers to: moves, pick" in row["reason"]


def test_a_kept_version_counts_if_the_handout_is_blank(hw, saved, blank, two):
    files = {SITE: signed(blank), f"before-reset/{SITE}": signed(two)}
    (row,) = grade(hw, saved("hanoi-work.zip", zipped(files))).values()
    assert row["score"] == "2" and "before a reset" in row["reason"]


def test_a_lesson_in_place_of_the_handout_is_pointed_out(hw, tmp_path, work):
    files = {"a.ipynb": work[SITE], "03_plan_to_function.ipynb": work["03_plan_to_function.ipynb"]}
    rows = grade(hw, write_folder(tmp_path / "in", files))
    assert "not made from this assignment" in rows["03_plan_to_function"]["reason"]


@pytest.mark.parametrize("pattern", ["hw1{}.ipynb", "hanoi-work{}.zip", "hw1{}.zip"])
def test_files_without_a_name_are_nobodys(hw, tmp_path, saved, one, two, pattern):
    notebooks = {pattern.format(copy): each for copy, each in {"": one, " (1)": two}.items()}
    files = {n: zipped({SITE: each}) if "zip" in n else each for n, each in notebooks.items()}
    source = write_folder(tmp_path / "in", files)
    rows = grade(hw, source)
    assert scores(rows) == [("?", "1"), ("?", "2")]
    assert all("owners.csv" in row["reason"] for row in rows.values())
    label = decide(hw, rows_of(hw / "teacher" / "owners.csv")[0]["file"], "102")
    saved("hw1/teacher/marks.csv", f"student,exercise,points\n{label},*,9\n")
    assert grade(hw, source)["102"]["score"] == "9"


def test_a_mark_given_to_the_student_hw1_stays_with_that_notebook(hw, saved, one):
    saved("hw1/teacher/marks.csv", "student,exercise,points\nhw1,proof,3\n")
    assert scores(grade(hw, saved("in/hw1.ipynb", one).parent)) == [("?", "4")]


@pytest.mark.parametrize("with_roster", [False, True])
def test_the_sites_downloads_are_known_by_their_names(hw, tmp_path, saved, one, two, with_roster):
    files = {
        "hw1-Student-One.ipynb": answered(one, "", "Student One"),
        "hw1-Student-One (1).ipynb": answered(one, "", "Student One"),
        "hanoi-work-学生乙.zip": zipped({SITE: answered(two, "", "学生乙")}),
        "hw1-Student Three.zip": zipped({"hw1.ipynb": answered(two, "", "Student Three")}),
    }
    roster = "id,name\n101,Student One\n102,学生乙\n103,Student Three\n"
    options = ["--roster", saved("class.csv", roster)] if with_roster else []
    rows = grade(hw, write_folder(tmp_path / "in", files), *options)
    ids = ["101", "102", "103"] if with_roster else ["Student One", "学生乙", "Student Three"]
    assert scores(rows) == sorted(zip(ids, "122", strict=True))
    assert not (hw / "teacher" / "owners.csv").exists()


@pytest.mark.parametrize("own", ["hw1-101.ipynb", "Student One_101_assignsubmission_file/a.ipynb"])
@pytest.mark.parametrize("copy", ["hw1-101.ipynb", "hw1-Student-One.ipynb"])
@pytest.mark.parametrize("with_roster", [False, True])
def test_a_copy_with_the_name_left_in_waits_for_the_teacher(
    hw, tmp_path, saved, one, two, own, copy, with_roster
):
    saved(f"in/{own}", signed(two))
    words = [hw, tmp_path / "in", saved(f"late/{copy}", signed(one)).parent]
    words += ["--gradebook", saved("book.csv", BOOK)]
    words += ["--roster", saved("class.csv", CLASS)] if with_roster else []
    rows = grade(*words)
    assert scores(rows) == [("101", "2"), *[("102", "")] * with_roster, ("?", "1")]
    assert rows["101"]["late"] == "" and "not counted yet" in rows["101"]["reason"]
    assert page(hw, "gradebook.csv") == BOOK.replace("One,", "One,2")
    decide(hw, f"late/{copy}", "102")
    for __ in range(2):
        rows = grade(*words)
        assert scores(rows) == [("101", "2"), ("102", "1")] and rows["101"]["reason"] == ""
        assert page(hw, "gradebook.csv") == BOOK.replace("One,", "One,2").replace("Two,", "Two,1")


@pytest.mark.parametrize(("student", "score"), [("101", "2"), ("-", "1")])
@pytest.mark.parametrize("own", ["a.ipynb", "onestudent_101_900_a.ipynb"])
def test_a_second_attempt_can_be_taken_or_left_out(hw, saved, one, two, own, student, score):
    downloads = saved(f"in/{own}", signed(one)).parent, saved("late/b.ipynb", signed(two)).parent
    assert scores(grade(hw, *downloads)) == [("101", "1"), ("b", "2")]
    decide(hw, "late/b.ipynb", student)
    for __ in range(2):
        assert scores(grade(hw, *downloads)) == [("101", score)]


@pytest.mark.parametrize("own", [("101", "Student One"), ("101", "Nickname"), ("", "")])
@pytest.mark.parametrize("copy", [("101", "Student One"), ("101", ""), ("", "Student One")])
def test_no_copy_lowers_the_score_of_the_last_run(hw, saved, one, two, own, copy):
    source = saved("in/b.ipynb" if any(own) else "in/101.ipynb", answered(two, *own)).parent
    roster = ("--roster", saved("class.csv", CLASS))
    grade(hw, source, *roster)
    os.utime(saved("in/a.ipynb", answered(one, *copy)), (1e9, 1e9))
    assert scores(grade(hw, source, *roster)) == [("101", "2"), ("102", ""), ("a", "1")]
    assert "in/a.ipynb" in [row["file"] for row in rows_of(hw / "teacher" / "owners.csv")]


def test_an_id_and_a_file_name_that_disagree_decide_nothing(hw, saved, one):
    source = saved("late/102.ipynb", answered(one, "101")).parent
    rows = grade(hw, source, "--roster", saved("class.csv", CLASS))
    assert rows["101"]["status"] == rows["102"]["status"] == "missing"


@pytest.mark.parametrize(
    ("path", "typed", "row", "named"),
    [
        ("a.ipynb", ("007", "Student One"), "007", "7"),
        ("a.ipynb", ("", "Student One"), "a", "a"),
        ("hw1.ipynb", ("", "Student One"), "Student One", "Student One"),
        ("onestudent_11_900_a.ipynb", ("007", "Student One"), "11", "11"),
        ("onestudent_11_900_a.ipynb", ("007", "Student One"), "11", "007"),
    ],
)
def test_the_teacher_names_a_student_as_the_grades_do(hw, saved, one, two, path, typed, row, named):
    files = saved(f"in/{path}", answered(one, *typed)), saved("b.ipynb", answered(two, *typed))
    assert grade(hw, *files)[row]["score"] == "1"
    decide(hw, "b.ipynb", named)
    assert scores(grade(hw, *files)) == [(row, "2")]


def test_a_resubmission_through_an_account_needs_no_decision(hw, saved, one, two):
    path = "Student One_101_assignsubmission_file/hw1.ipynb"
    saved(f"in/{path}", signed(two))
    late = saved(f"late/{path}", signed(one)).parents[1]
    assert scores(grade(hw, late.with_name("in"), late)) == [("101", "1")]
    assert not (hw / "teacher" / "owners.csv").exists()


def test_two_students_for_one_notebook_are_refused(hw, saved, one, capsys):
    saved("hw1/teacher/owners.csv", "notebook,student\nnotebook-1,101\nnotebook-1,102\n")
    assert main(["grade", str(hw), str(saved("a.ipynb", one))]) == 2
    assert "line 3" in capsys.readouterr().err


@pytest.mark.parametrize("third", ["late2", "late (1)", "补交2", "everything"])
@pytest.mark.parametrize("is_changed", [False, True])
def test_a_further_download_neither_clears_nor_sets_late(hw, tmp_path, one, two, third, is_changed):
    first, second = (f"Student_{number}_assignsubmission_file/a.ipynb" for number in (101, 102))
    files = {
        "in": {first: one},
        "late": {second: one},
        third: {first: one, second: two if is_changed else one},
    }
    rows = grade(hw, *(write_folder(tmp_path / name, each) for name, each in files.items()))
    assert [row["late"] for row in rows.values()] == ["", "late"]


def test_the_next_run_clears_up_after_a_killed_one(hw, tmp_path, saved, one, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    source = saved("in/a.ipynb", one)
    with monkeypatch.context() as killed:
        killed.setattr(
            tempfile.TemporaryDirectory, "cleanup", lambda self: self._finalizer.detach()
        )
        grade(hw, source)
    (left,) = temporary.iterdir()
    write_folder(left, {"student/closed/notes.txt": ""})
    (left / "student" / "closed").chmod(0)
    write_folder(hw, {"results/records/.a.json.77.part": "{", "teacher/.marks.csv.77.part": ""})
    (hw / "teacher" / ".lock").write_bytes(b"SQLite format 3\0")
    grade(hw, source)
    assert not [*temporary.iterdir(), *hw.rglob("*.part")]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_handouts_own_text_is_taken_for_a_proof(tmp_path, language):
    hw, ids = tmp_path / "hw", ["warm-up", "prove-the-detour"]
    assert main(["assign", *ids, "--out", str(hw), "--lang", language]) == 0
    released = Path(__file__).parent.glob("release_*_handouts/*.json")
    notebooks = [read(path) for path in released]
    for each in ("en", "zh"):
        with speaking(each):
            notebooks.append(handouts.for_site(replace(Assignment.load(hw), name=f"{each}_2*")))
    files = {f"blank{n}.ipynb": notebook for n, notebook in enumerate(notebooks)}
    for n, notebook in enumerate(notebooks):
        introduction = "".join(notebook["cells"][0]["source"]) + "\n\nThe largest disk must move."
        files[f"written{n}.ipynb"] = answered(notebook, introduction=introduction)
    rows = grade(hw, write_folder(tmp_path / "in", files))
    assert [row["prove-the-detour"] for row in rows.values()] == ["0"] * 8 + ["unmarked"] * 8


def test_a_graded_function_and_proof_keep_their_place(hw, saved, one):
    right = "def add_up(n):\n    return n and n + add_up(n - 1)\n"
    own = answered(signed(one), total_answer=right, proof_answer="Mine.")
    first = saved("in/a.ipynb", own).parent
    grade(hw, first)
    copy = saved("more/b.ipynb", answered(own, total_answer="def add_up(n):\n    return 0"))
    assert scores(grade(hw, copy.parent, first)) == [("101", "5"), ("b", "1")]


@pytest.mark.parametrize(
    "metadata",
    [
        None,
        [],
        {"hanoi_edu": 3},
        {"hanoi_edu": {"assignment": ["(", 1], "language": {}}},
        {"hanoi_edu": {"assignment": "*", "language": []}},
        {"hanoi_edu": {"assignment": ""}},
    ],
)
def test_odd_metadata_costs_no_score(hw, saved, one, metadata):
    notebook = {"cells": [*signed(one)["cells"], {"id": []}], "metadata": metadata}
    files = [saved("a.ipynb", notebook), saved("b.ipynb", {**signed(one), "metadata": metadata})]
    assert scores(grade(hw, *files)) == [("101", "1")]


def test_a_run_may_leave_out_every_notebook(hw, saved, one):
    source = saved("hw1.ipynb", one)
    grade(hw, source)
    decide(hw, "hw1.ipynb", "-")
    assert grade(hw, source) == {}
