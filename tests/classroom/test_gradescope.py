"""The autograder's results. test_gradescope_scripts.py runs the zip's own scripts as root."""

import os
import zipfile

import pytest
from classroom.gradescope_folders import (
    before_publication,
    hand_in,
    results_in,
    scored,
    scores,
    unpack,
)
from classroom.gradescope_homework import IN_BANK, ONE, TWO, assign_in, handout, partly_right
from classroom.school import answered, grade, write_folder

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.gradescope import autograder
from hanoi_edu.classroom.gradescope.autograder import GradescopePaths
from hanoi_edu.classroom.grading import batch

WRONG_FROM_40 = (
    "def add_up(n):\n    if n > 30:\n        return 0\n    return n and n + add_up(n - 1)"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    hw = assign_in(tmp_path_factory.mktemp("gradescope"))
    unpack(hw, hw.parent / "autograder")
    return hw


@pytest.fixture
def submit(folder, basic):
    def run(files, *users):
        root = folder.parent / "autograder"
        hand_in(root, files if "cells" not in files else {"hw.ipynb": files}, *users)
        autograder.grade(GradescopePaths(root), basic)
        return results_in(root)

    return run


@pytest.fixture(scope="module")
def number(folder):
    return {each.id: str(n) for n, each in enumerate(Assignment.load(folder).exercises(), 1)}


def test_the_zip_has_what_gradescope_looks_for(folder):
    with zipfile.ZipFile(folder / "teacher" / "autograder.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111
            assert archive.read(name).startswith(b"#!") and b"\r" not in archive.read(name)
        (wheel,) = [name for name in archive.namelist() if name.endswith(".whl")]
        with zipfile.ZipFile(archive.open(wheel)) as inner:
            names = inner.namelist()
            needs = inner.read(next(name for name in names if name.endswith("/METADATA")))
    assert "hanoi_edu/notebooks/source/course.toml" in names
    assert b"chardet>=" in needs and b"jupyterlab" not in needs


def test_the_scores_are_those_of_grade(folder, submit, number, tmp_path, quick_start):
    notebook = partly_right(folder)
    results = submit(notebook, ONE)
    row = grade(folder, write_folder(tmp_path, {"hw.ipynb": notebook}))["007"]
    assert sum(scores(results).values()) == float(row["score"]) == 4 + IN_BANK.points
    for name in number.keys() - {"proof"}:
        own = [s for n, s in scores(results).items() if n.split(".")[0] == number[name]]
        assert sum(own) == float(row[name])
    parts = [scored(results, f"{number['size']}.{part}") for part in (1, 2)]
    assert [(p["name"], p["score"], p["max_score"]) for p in parts] == [
        ("Size: Short", 2, 2),
        ("Size: Spaces", 0, 3),
    ]
    assert scored(results, number[IN_BANK.id])["visibility"] == "visible"
    for test in (each for each in results["tests"] if each["number"] == number["total"]):
        assert "base case" in test["output"]  # the tutor's, both before and after publication
    (proof,) = [test for test in results["tests"] if test["number"] == number["proof"]]
    assert "score" not in proof and "It &lt;b&gt;shrinks" in proof["output"]


def test_nothing_visible_tells_a_right_sealed_answer_from_a_wrong_one(folder, submit, number):
    right, wrong = (
        submit(handout(folder, pick_answer=f'homework.exercise("pick").answer("{letter}")'), ONE)
        for letter in "ba"
    )
    assert (scores(right)[number["pick"]], scores(wrong)[number["pick"]]) == (1, 0)
    assert before_publication(right).replace("answer: b", "answer: a") == before_publication(wrong)


def test_held_back_inputs_stay_hidden(folder, submit, number):
    results = submit(handout(folder, total_answer=WRONG_FROM_40), ONE)
    assert "add_up(40)" in scored(results, number["total"])["output"]
    assert scores(results)[number["total"]] == 0
    assert "Right so far" in before_publication(results)
    assert "add_up(40)" not in before_publication(results)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="without fork, answers share no folder")
def test_visible_answers_run_before_any_held_back_input(folder, submit, number, tmp_path):
    """One function saves its inputs, and another reports what has been saved."""
    saving = (
        "def add_up(n):\n    print(f'input {n};', file=open('log', 'a'))\n"
        "    return n and n + add_up(n - 1)"
    )
    reporting = "def echo(word):\n    raise ValueError(max(open('log'), key=len))"
    results = submit(handout(folder, total_answer=saving, echo_answer=reporting), ONE)
    assert "input 40;" in scored(results, number["echo"])["output"]
    assert "ValueError: input " in before_publication(results)
    assert "input 40;" not in before_publication(results)


@pytest.mark.parametrize(
    "users",
    [
        [{"sid": "007", "name": "Student Two"}],
        [{"sid": None, "email": "One@example.edu", "id": 2}],
        [{"email": "007@example.edu", "name": "S. One"}],
        [{"email": "other@example.edu", "name": "One, Student"}],
        [TWO, ONE],
    ],
)
def test_an_account_finds_its_numbers(folder, submit, number, users):
    results = submit(handout(folder), *users)
    assert scores(results)[number["moves"]] == 1
    assert "handout" not in results["output"] and "nobody" not in results["output"]


def test_a_classmates_handout_is_checked_against_ones_own_numbers(folder, submit, number):
    results = submit(handout(folder), TWO)
    assert scores(results)[number["moves"]] == 0
    assert "another student" in results["output"] and "hw-s2.ipynb" in results["output"]


def test_someone_who_is_not_on_the_roster_is_told(folder, submit, number):
    stranger = {"email": "new@example.edu", "name": "Student New"}
    results = submit(handout(folder), stranger)
    assert scores(results)[number["moves"]] == 1 and "matches nobody" in results["output"]
    unnamed = handout(folder, setup="import hanoi_edu as he")
    assert "numbers in hw-007.ipynb" in submit(unnamed, stranger)["output"]  # by the typed id
    results = submit(answered(unnamed, "new"), stranger)
    assert scores(results) == {"0": 0} and "whose numbers" in results["output"]


def test_a_python_file_is_graded(submit, number):
    results = submit({"hw.py": "def add_up(n):\n    return n and n + add_up(n - 1)"}, ONE)
    assert scores(results)[number["total"]] == 4


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "Nothing was handed in"),
        ({"hw.ipynb": '{"cells": ['}, "not a readable notebook"),
        ({"&lt;.pdf": "%PDF"}, "only: &amp;lt;.pdf"),
        ({"hw.zip": "PK"}, "not a complete zip"),
        ({"hw.ipynb": {"cells": [{"cell_type": "code", "source": "1"}]}}, "none of this"),
    ],
)
def test_a_wrong_file_gives_results_with_the_reason(submit, files, reason):
    results = submit(files, ONE)
    assert scores(results) == {"0": 0} and reason in results["output"]


def test_a_students_text_stays_text(folder, submit):
    markup = "<script>alert(1)</script>"
    results = submit(
        handout(
            folder,
            moves_answer=f'homework.exercise("moves").answer("{markup}")',
            total_answer=f'def add_up(n):\n    raise ValueError("{markup}")',
            proof_answer=markup + "\0",
        ),
        ONE,
    )
    assert "&lt;script&gt;" in str(results) and "<script" not in str(results)
    assert not any("\0" in test["output"] for test in results["tests"])


def test_when_the_time_for_all_answers_is_up_the_others_keep_their_marks(
    folder, submit, number, monkeypatch
):
    monkeypatch.setattr(autograder, "SECONDS_FOR_A_ROUND", 0)
    results = submit(handout(folder, total_answer=WRONG_FROM_40), ONE)
    assert "time ran out" in scored(results, number["total"])["output"]
    assert scores(results)[number["moves"]] == 1


def test_results_are_valid_if_grading_is_stopped(folder, submit, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(batch, "grade_submission", stop)
    with pytest.raises(KeyboardInterrupt):
        submit(handout(folder), ONE)
    assert "stopped before" in results_in(folder.parent / "autograder")["output"]


def test_feedback_is_in_the_notebooks_language(folder, submit):
    setup = 'import hanoi_edu as he\nhe.set_language("zh")\nhandout_for = "007"'
    assert "成绩发布后" in submit(handout(folder, setup=setup), ONE)["output"]
