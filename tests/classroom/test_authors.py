"""Whose work is it? No score or page reaches another student without a word."""

import os
import re
import zipfile

import pytest
from classroom.own_exercises import EXERCISES
from classroom.school import answered, assign, grade, page, rows_of, write_folder, zipped
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.classroom.collecting.entries import answers_in
from hanoi_edu.classroom.collecting.matching import collect
from hanoi_edu.classroom.roster import Roster, Student

pytestmark = pytest.mark.usefixtures("quick_start")
CLASS = "id,name\n20250001,Student One\n20250002,Student Two\n20250003,Student Three\n"
WORKSHEET = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed\n"
    "Participant 11,Student One,s1@example.org,Submitted,Team Red,,13.00,Yes\n"
    "Participant 12,Student Two,s2@example.org,Submitted,Team Blue,,13.00,Yes\n"
    "Participant 13,Student Three,s3@example.org,Submitted,Team Red,,13.00,Yes\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,hw1 (5)\n    Points Possible,,,,,13.00\n"
    '"One, Student",11,20250001,s1,A,\n"Two, Student",12,20250002,s2,A,\n'
    f'"Student, Test",99,,{"3f" * 20},A,\n'
)


def scores(rows):
    return {student: row["score"] for student, row in rows.items()}


def in_zip(hw):
    with zipfile.ZipFile(hw / "results" / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def by_participant(hw):
    """Moodle's importer splits a name at underscores into name, number, plugin type and plugin."""
    pieces = {name: name.split("_", 4) for name in in_zip(hw)}
    assert all(each[2:4] == ["assignsubmission", "file"] for each in pieces.values())
    return {pieces[name][1]: text for name, text in in_zip(hw).items()}


@pytest.fixture
def teams(tmp_path, one, two):
    files = {
        "Team Red_12_assignsubmission_file/hw.ipynb": answered(two, proof_answer="Ours."),
        "Team Blue_11_assignsubmission_file/hw.ipynb": answered(one, "x", "Student Two"),
    }
    return write_folder(tmp_path / "in", files)


@pytest.mark.parametrize("roster", [None, WORKSHEET, CLASS])
def test_a_teams_score_mark_and_page_go_to_its_members(hw, teams, saved, roster):
    options = ["--gradebook", saved("sheet.csv", WORKSHEET)]
    options += ["--roster", saved("class.csv", roster)] if roster else []
    grade(hw, teams, *options)
    (row,) = rows_of(hw / "teacher" / "marks.csv")
    marks = saved("m.csv", f"student,exercise,points\n{row['student']},proof,3\n")
    rows = grade(hw, teams, *options, "--marks", marks)
    assert {row["name"]: row["score"] for row in rows.values()} == {
        "Student One": "5", "Student Two": "1", "Student Three": "5",
    }  # fmt: skip
    assert [row["Grade"] for row in rows_of(hw / "results" / "gradebook.csv")] == ["5", "1", "5"]
    assert {n: "Ours." in text for n, text in by_participant(hw).items()} == {
        "11": True, "12": False, "13": True,
    }  # fmt: skip


def test_a_worksheet_as_the_roster_is_enough_for_teams(hw, teams, saved):
    rows = grade(hw, teams, "--roster", saved("class.csv", WORKSHEET))
    assert scores(rows) == {"s1@example.org": "2", "s2@example.org": "1", "s3@example.org": "2"}
    assert sorted(by_participant(hw)) == ["11", "12", "13"]


def test_without_groups_a_teams_number_matches_nobody(hw, teams, saved, capsys):
    sheet = re.sub(",(Group|Team Red|Team Blue)", "", WORKSHEET)
    grade(hw, teams, "--gradebook", saved("sheet.csv", sheet))
    assert [row["Grade"] for row in rows_of(hw / "results" / "gradebook.csv")] == ["", "", ""]
    assert "Enter them yourself: 11, 12" in capsys.readouterr().out
    assert in_zip(hw) == {}


@pytest.mark.parametrize("name", ["Student Two", "Participant", "Team Blue-Student Two"])
def test_moodle_gets_each_page_under_its_participant(hw, saved, one, name):
    download = saved("a.zip", zipped({f"{name}_12_assignsubmission_file_/hw.ipynb": one}))
    grade(hw, download, "--gradebook", saved("sheet.csv", WORKSHEET))
    assert [row["Grade"] for row in rows_of(hw / "results" / "gradebook.csv")] == ["", "1", ""]
    assert by_participant(hw) == {"12": page(hw, "feedback/12.html")}


def test_canvas_gets_each_page_under_its_user_and_latest_file(hw, saved, one, blank, capsys):
    files = {
        "onestudent_11_900_hw1.ipynb": one,
        "onestudent_11_950_hw1-1.ipynb": blank,
        "twostudent_LATE_12_901_7_hw1.ipynb": one,
        "threestudent_13_text.html": "<p>Sorry</p>",
        "anon_aB3xY_902_hw1.ipynb": one,
        "studenttest_99_903_hw1.ipynb": one,
    }
    rows = grade(hw, saved("a.zip", zipped(files)), "--roster", saved("class.csv", CANVAS))
    assert list(rows) == ["13", "20250001", "20250002", "anon_aB3xY"]
    assert list(in_zip(hw)) == [
        "onestudent_11_950_feedback.html",
        "twostudent_12_901_feedback.html",
        "anon_aB3xY_902_feedback.html",
    ]
    assert in_zip(hw)["twostudent_12_901_feedback.html"] == page(hw, "feedback/20250002.html")
    assert "cannot place them: 13" in capsys.readouterr().out
    assert page(hw, "report.html").count('"badge">late') == 1


@pytest.fixture(scope="module")
def gather(assignment, tmp_path_factory):
    def entries(*downloads, roster=()):
        folder = tmp_path_factory.mktemp("downloads")
        sources = [write_folder(folder / f"d{n}", files) for n, files in enumerate(downloads)]
        found = collect(sources, assignment, Roster(roster), folder)
        return {entry.student.id: entry for entry in found if entry.file}

    return entries


STUDENTS = [Student(*line.split(",")) for line in CLASS.splitlines()[1:]]


@pytest.mark.parametrize("roster", [(), STUDENTS])
@pytest.mark.parametrize(
    "pattern",
    [
        "hw_1_{}_student.ipynb",
        "lab_3_2025_{}.ipynb",
        "gradebook_CS101_Hanoi_2025-03-05-09-00-00/Hanoi_{}_attempt_2025-03-01-09-00-00_a.ipynb",
    ],
)
def test_names_that_look_like_one_account_are_a_class(gather, key, pattern, roster):
    found = gather({pattern.format(s.id): answered(key, s.id) for s in STUDENTS}, roster=roster)
    assert {name: entry.typed_id for name, entry in found.items()} == {s.id: s.id for s in STUDENTS}


@pytest.mark.parametrize(
    "name", ["gradebook_CS101_Hanoi_2025-03-05-09-00-00.zip", "2025-section.zip"]
)
def test_a_zip_of_the_class_in_a_folder_is_no_student(gather, key, name):
    pattern = "Hanoi_{}_attempt_2025-03-01-09-00-00_a.ipynb" if "grade" in name else "{}.ipynb"
    download = zipped({pattern.format(s.id): answered(key, s.id) for s in STUDENTS})
    assert list(gather({name: download})) == [s.id for s in STUDENTS]


def test_two_ids_under_one_account_are_pointed_out(gather, key):
    files = {f"onestudent_11_90{n}_hw.ipynb": answered(key, f"0{n}", "Student One") for n in (1, 2)}
    (entry,) = gather(files).values()
    assert entry.doubtful and "different ids: 01, 02" in entry.notes[-1]


@pytest.mark.parametrize("roster", [(), STUDENTS])
@pytest.mark.parametrize("first", ["onestudent_11_900_hw.ipynb", "hw.ipynb"])
@pytest.mark.parametrize("other", ["Student Two", "Somebody Else"])
def test_a_classmates_id_with_another_name_stays_apart(gather, key, roster, first, other):
    own, late = (answered(key, "20250001", name) for name in ("Student One", other))
    found = gather({first: own}, {"hw-20250001.ipynb": late}, roster=roster)
    owner = found.pop("11" if "_" in first and not roster else "20250001")
    (stranger,) = found.values()
    assert (owner.file, stranger.file) == (first, "hw-20250001.ipynb")
    assert owner.doubtful and stranger.doubtful
    assert (stranger.student.id == "20250002") == (bool(roster) and other == "Student Two")


OWN_WORK = [
    ("onestudent_11_900_hw.ipynb", "20250001", "Student One"),
    ("Student One_11_assignsubmission_file/hw.ipynb", "20250001", ""),
    ("20250001-Student One.zip", "", ""),
    ("hw.ipynb", "20250001", "Student One"),
    ("hw.ipynb", "20250001", ""),
    ("20250001.ipynb", "", ""),
]


def handed_in(path, notebook):
    return {path: zipped({"hw.ipynb": notebook}) if path.endswith(".zip") else notebook}


@pytest.mark.parametrize("roster", [(), STUDENTS, [Student(s.id) for s in STUDENTS]])
@pytest.mark.parametrize("own", OWN_WORK)
def test_an_id_alone_takes_no_students_place(gather, one, two, roster, own):
    first = handed_in(own[0], answered(one, *own[1:]))
    ((student, before),) = gather(first, roster=roster).items()
    for path in ("hw.ipynb", "work.zip", "20250002.ipynb", "Student Two.ipynb"):
        found = gather(first, handed_in(path, answered(two, "20250001")), roster=roster)
        kept = found.pop(student)
        assert answers_in(kept.cells, EXERCISES) == answers_in(before.cells, EXERCISES)
        (late,) = found.values()
        assert late.doubtful or not (roster or own[1])


def test_an_id_alone_is_no_match_for_a_later_name_either(gather, one, two):
    late = {"b.ipynb": answered(two, "20250001", "Student Two")}
    found = gather({"a.ipynb": answered(one, "20250001")}, late)
    assert {name: entry.file for name, entry in found.items()} == {
        "20250001": "a.ipynb", "b": "b.ipynb",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("path", "name"), [("20250001 v2.ipynb", ""), ("Student One.ipynb", "Student One")]
)
@pytest.mark.parametrize("own", OWN_WORK)
def test_a_chosen_file_name_makes_a_later_attempt(gather, one, two, own, path, name):
    first = handed_in(own[0], answered(one, *own[1:]))
    found = gather(first, {path: answered(two, "20250001", name)}, roster=STUDENTS)
    assert list(found) == ["20250001"] and "moves" in answers_in(found["20250001"].cells, EXERCISES)


def test_a_handouts_file_name_does_not_stand_in_for_a_deleted_name(tmp_path, saved, one, two):
    hw = assign(tmp_path / "hw", "--roster", str(saved("class.csv", CLASS)))
    first = saved("in/a.ipynb", answered(one, "20250001", "Student One"))
    late = saved("late/hw-20250001.ipynb", answered(two, "20250001"))
    assert grade(hw, first, late)["20250001"]["file"] == "a.ipynb"


def test_an_id_alone_in_a_classmates_file_is_pointed_out(gather, one):
    (entry,) = gather({"20250002.ipynb": answered(one, "20250001")}, roster=STUDENTS).values()
    assert entry.doubtful and "named after another student" in entry.notes[0]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2), st.booleans()), min_size=1))
def test_a_notebook_is_never_graded_under_another_name_in_silence(gather, blank, typed):
    first = {"cells": [{"cell_type": "code", "source": "he.exercise('pick')", "id": "student"}]}
    downloads = [{"notes.txt": ""}, {"notes.txt": ""}]
    for number, (by_id, by_name, is_late) in enumerate(typed[:5]):
        notebook = answered(first, STUDENTS[by_id].id, STUDENTS[by_name].name)
        downloads[is_late][f"{number}.ipynb"] = answered(notebook, extra=["he.exercise('pick')"])
    for entry in gather(*downloads, roster=STUDENTS).values():
        is_plain = (entry.typed_id, entry.typed_name) == (entry.student.id, entry.student.name)
        assert is_plain or entry.doubtful


@pytest.mark.parametrize("with_roster", [False, True])
def test_a_second_attempt_in_the_same_folder_keeps_the_mark(hw, tmp_path, saved, one, with_roster):
    options = ["--roster", saved("class.csv", CLASS)] if with_roster else []
    first = answered(one, "20250001", "Student One", proof_answer="A proof.")
    source = write_folder(tmp_path / "in", {"hw1.ipynb": first})
    os.utime(source / "hw1.ipynb", (1e9, 1e9))
    marks = saved("m.csv", "student,exercise,points\n20250001,proof,3\n")
    grade(hw, source, *options, "--marks", marks)
    second = answered(first, moves_answer='homework.exercise("moves").answer(2047)')
    row = grade(hw, write_folder(source, {"20250001.ipynb": second}), *options)["20250001"]
    assert (row["status"], row["score"], row["file"]) == ("graded", "5", "20250001.ipynb")
    assert "hw1.ipynb" in row["reason"] and "changed" not in row["reason"]


def test_a_file_that_is_no_notebook_is_named(hw, tmp_path, saved, one):
    files = {
        "hw1.py": 'student_name = ""\nstudent_id = "20250001"\n',
        "20250002.pdf": "%PDF",
        "Student Three.html": "<p>Hello</p>",
        "20250004.ipynb": one,
        "20250004.pdf": "%PDF",
    }
    roster = saved("class.csv", CLASS + "20250004,Student Four\n")
    rows = grade(hw, write_folder(tmp_path / "in", files), "--roster", roster)
    assert [row["status"] for row in rows.values()] == ["could-not-grade"] * 3 + ["unmarked"]
    assert all(
        name in row["reason"] for name, row in zip(files, list(rows.values())[:3], strict=False)
    )


@pytest.mark.parametrize(
    ("name", "squeezed"),
    [("İki, Öğrenci", "i̇kiöğrenci"), ("एक, विद्यार्थी", "एकविद्यार्थी"), ("หนึ่ง, นักเรียน", "หนึ่งนักเรียน")],
)
def test_canvas_names_may_hold_combining_marks(gather, key, name, squeezed):
    found = gather({f"{squeezed}_LATE_11_900_hw.ipynb": key}, roster=[Student("007", name)])
    assert [(n, entry.account, entry.late) for n, entry in found.items()] == [("007", "11", True)]


def test_only_new_work_in_a_download_named_late_is_late(hw, tmp_path, one, two):
    first = {"a.ipynb": answered(one, "001"), "b.ipynb": answered(one, "002", "B")}
    late = write_folder(tmp_path / "late", {**first, "002.ipynb": answered(two, "002", "B")})
    rows = grade(hw, write_folder(tmp_path / "in", first), late)
    assert [(row["score"], row["late"]) for row in rows.values()] == [("1", ""), ("2", "late")]
