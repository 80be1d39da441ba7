"""From a platform's download to one entry for each student."""

import os

import pytest
from classroom.school import answered, write_folder, zipped

from hanoi_edu.classroom.collecting import downloads
from hanoi_edu.classroom.collecting.matching import collect
from hanoi_edu.classroom.roster import Roster, Student

ROSTER = [Student("007", "Student One"), Student("008", "学生乙"), Student("009", "Student Three")]


@pytest.fixture(params=["zip", "folder"])
def gather(request, assignment, tmp_path):
    def entries(files, roster=()):
        source = tmp_path / "下载 1"
        if request.param == "zip":
            source.write_bytes(zipped(files))
        else:
            write_folder(source, files)
        return {e.student.id: e for e in collect([source], assignment, Roster(roster), tmp_path)}

    return entries


def test_canvas(gather, key):
    found = gather({
        "onestudent_11_900_hw1.ipynb": key,
        "onestudent_11_1000_hw1-1.ipynb": key,
        "twostudent_LATE_12_902_2024_01_renamed.txt": key,
        "threestudent_13_903_essay.pdf": "%PDF",
        "fourstudent_14_904_work.zip": zipped({"deep/a.ipynb": key}),
        "__MACOSX/._onestudent_11_900_hw1.ipynb": "\0",
        ".DS_Store": "\0",
    })  # fmt: skip
    assert list(found) == ["11", "12", "13", "14"]
    assert "_1000_" in found["11"].file and "2 notebooks" in found["11"].notes[0]
    assert found["12"].late and found["12"].cells and found["14"].cells
    assert "No notebook" in found["13"].problem


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(gather, key, joint):
    names = {"Student One": 31, "学生乙": 32}
    files = {f"{name}_{n}_assignsubmission_file{joint}hw.ipynb": key for name, n in names.items()}
    found = gather(files, ROSTER)
    assert [(e.account, bool(e.cells)) for e in found.values()] == [
        ("31", True), ("32", True), ("", False),
    ]  # fmt: skip


def test_blackboard_takes_the_last_attempt_and_names_from_the_receipt(gather, key):
    start = "Home_work 1_student_01_attempt_2025-03-0"
    found = gather({
        f"{start}1-09-00-00_z.ipynb": key,
        f"{start}2-08-00-00_a.ipynb": key,
        f"{start}2-08-00-00.txt": "Name: Student One (student_01)\r\nAssignment: Home_work 1",
        "Home_work 1_s2_attempt_2025-03-02-08-00-00.txt": "Name: Student Two (s2)\n",
    })  # fmt: skip
    assert found["student_01"].file.endswith("_a.ipynb")
    assert found["student_01"].student.name == "Student One"
    assert found["s2"].problem


def test_one_zip_for_each_student_with_gbk_names(gather, key, blank):
    own = zipped({"作业/汉诺塔.ipynb": key, "作业/空白.ipynb": blank}, "gbk")
    everyone = zipped({"008-学生乙.zip": own, "007-Student One.zip": b"PK broken"}, "gbk")
    found = gather({"class.zip": everyone})
    assert list(found) == ["007", "008"]
    assert found["008"].student.name == "学生乙"
    assert found["008"].file.endswith("作业/汉诺塔.ipynb")
    assert "not a complete zip" in found["007"].problem


def test_a_class_zip_of_plain_notebooks_is_no_student(gather, key):
    assert len(gather({"class.zip": zipped({"a.ipynb": key, "b.ipynb": key})})) == 2


def test_a_folder_named_like_an_id_is_a_student_only_if_it_holds_one_notebook(gather, key):
    names = ["2025-spring/a", "2025-spring/b", "20250003-Three/hw1"]
    found = gather({f"2025-all/{name}.ipynb": key for name in names})
    assert list(found) == ["2025-spring/a", "2025-spring/b", "20250003"]


def test_zips_of_whole_sections_are_split_by_student(gather, key):
    first = zipped({"a.ipynb": answered(key, "01"), "b.ipynb": answered(key, "02")})
    assert list(gather({"a.zip": first, "b.zip": zipped({"hw.ipynb": key})})) == ["01", "02", "b"]


def test_plain_folder(gather, key):
    found = gather({
        "hw1.ipynb": answered(key, "01"),
        "hw1 (1).ipynb": answered(key, "02"),
        "a.ipynb": key,
        "b.ipynb": key,
        "c.ipynb": answered(key, "03", "Student Three"),
        "d.ipynb": answered(key, "03", "Student Four"),
        "cut.ipynb": '{"cells": [',
        "other.ipynb": {"cells": []},
        "notes.txt": "hello",
        ".ipynb_checkpoints/a-checkpoint.ipynb": key,
    })  # fmt: skip
    assert list(found) == ["01", "02", "03", "a", "b", "cut", "d", "other"]
    assert [name for name, entry in found.items() if entry.problem] == ["cut", "other"]
    assert all("also gives the id 03" in found[name].notes[0] for name in ("03", "d"))


def test_unnamed_copies_in_a_plain_folder_are_each_a_student(gather, key):
    assert len(gather({"hw1.ipynb": key, "hw1 (1).ipynb": key})) == 2


def test_the_platform_outranks_a_typed_id(gather, key):
    found = gather(
        {
            "onestudent_8_1_a.ipynb": answered(key, "009"),
            "nickname_9_2_a.ipynb": answered(key, "8"),
            "stranger_7_3_a.ipynb": key,
        },
        ROSTER,
    )
    assert {name: entry.account for name, entry in found.items()} == {
        "007": "8", "008": "9", "009": "", "7": "7",
    }  # fmt: skip
    assert "another student" in found["007"].notes[0]
    assert "nobody on the roster" in found["7"].notes[0]


@pytest.fixture
def with_late(assignment, tmp_path):
    def entries(first, late, roster=ROSTER):
        sources = [write_folder(tmp_path / "first", first), write_folder(tmp_path / "late", late)]
        found = collect(sources, assignment, Roster(roster), tmp_path)
        return {entry.student.id: entry for entry in found if entry.file}

    return entries


@pytest.mark.parametrize("name", ["onestudent_11_900_hw1.ipynb", "007.ipynb"])
@pytest.mark.parametrize("damaged", [False, True])
def test_a_notebook_sent_later_is_a_further_attempt(with_late, key, name, damaged):
    work = answered(key, "007")
    found = with_late({name: "{" if damaged else work}, {"again.ipynb": work})
    assert list(found) == ["007"]
    assert found["007"].file == "again.ipynb" and not found["007"].problem
    assert "2 notebooks" in found["007"].notes[0]


def test_a_notebook_sent_later_keeps_the_platforms_account(with_late, key):
    work = answered(key, "007")
    found = with_late({"onestudent_11_900_hw1.ipynb": work}, {"again.ipynb": work}, ())
    assert [(e.platform, e.account, e.file) for e in found.values()] == [
        ("canvas", "11", "again.ipynb")
    ]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_later_notebook_without_work_replaces_nothing(with_late, key, blank, damaged):
    late = {"007.ipynb": "{" if damaged else answered(blank, "007")}
    found = with_late({"onestudent_11_900_hw1.ipynb": key}, late)
    assert [entry.file for entry in found.values()] == ["onestudent_11_900_hw1.ipynb"]


def test_two_accounts_that_give_one_id_stay_apart(with_late, key):
    work = answered(key, "007")
    assert len(with_late({"a_11_900_hw.ipynb": work}, {"b_12_901_hw.ipynb": work}, ())) == 2


def test_a_newcomer_is_not_taken_for_the_owner_of_the_handout(gather, key):
    roster = [Student("student-01", "Student 01"), Student("student-02", "Student 02")]
    files = {
        "hw1-student-01.ipynb": answered(key, "student-31", "Student 31"),
        "hw1-student-02.ipynb": answered(key, "mistyped", "Student 02"),
    }
    found = gather(files, roster)
    assert [name for name, entry in found.items() if entry.cells] == ["student-02", "student-31"]


def test_a_students_bad_zip_costs_only_that_student(gather, key):
    nested = zipped({"hw.ipynb": key})
    for __ in range(3):
        nested = zipped({"more.zip": nested})
    found = gather({
        "01-one.zip": zipped({"../hw.ipynb": key}),
        "02-two.zip": nested,
        "03-three.zip": zipped({"hw.ipynb": key}),
    })  # fmt: skip
    assert "outside the zip" in found["01"].problem
    assert "other zips" in found["02"].problem
    assert found["03"].cells


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a/../../b.ipynb": ""}, "outside the zip"),
        ({"..\\b.ipynb": ""}, "outside the zip"),
        ({"/b.ipynb": ""}, "outside the zip"),
        ({"big": "0" * 2 * downloads.MB}, "more than 1 MB"),
        (dict.fromkeys("abcdef", ""), "more than 5 files"),
    ],
)
def test_an_unsafe_download_is_refused_before_any_of_it_is_read(
    tmp_path, monkeypatch, files, cause
):
    monkeypatch.setattr(downloads, "class_allowance", lambda: downloads.Allowance(5, downloads.MB))
    (tmp_path / "a.zip").write_bytes(zipped(files))
    with pytest.raises(ValueError, match=cause):
        next(downloads.walk(tmp_path / "a.zip"))


@pytest.mark.skipif(os.name == "nt", reason="making a link needs extra rights")
def test_a_link_to_the_key_is_not_followed(written, tmp_path):
    (tmp_path / "a.ipynb").symlink_to(written / "teacher" / "key.ipynb")
    (file,) = downloads.walk(tmp_path)
    assert file.problem and not file.content
