"""Partial credit: an exercise's parts in cards, handouts, grading, reports and nbgrader."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from classroom.exercises_in_parts import EXERCISES
from classroom.school import answered, grade, page, read, write_folder
from sampling import case

import hanoi_edu as he
from hanoi_edu.checking.running.source import compiled, new_namespace
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.cli import main
from hanoi_edu.exercises import Part, Returns
from hanoi_edu.exercises.exercise_json import freeze, from_text, to_text
from hanoi_edu.exercises.submitted.submission import Submission

CHAIN, DEPTH = EXERCISES
LENGTH, TOTAL = CHAIN.solution.split("\n\n\n")
NO_LENGTH, NO_TOTAL = CHAIN.starter.split("\n\n\n")
BAD_LENGTH, BAD_TOTAL = LENGTH.replace("1 +", "2 +"), TOTAL.replace("] +", "] *")
NO_EMPTY = DEPTH.solution.replace(", default=0", "")
ONLY_EMPTY = DEPTH.solution.replace("return 0", "return 5")
BY_HELPER = (
    "def length(c):\n    return 0 if c is None else step(c) + length(c[1])\n"
    "def total(c):\n    return 0 if c is None else step(c) + total(c[1])\n"
)


def cell(*definitions):
    return "\n\n".join(definitions)


def run(*cells):
    names = new_namespace() | {"In": list(cells)}
    for source in cells:
        exec(compiled(source, "cell"), names)
    return names


def checked(exercise, source):
    return he.exercise(exercise).check(run(source)[exercise.function])


def statuses(feedback):
    return [part.feedback.status for part in feedback.parts]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts") / "hw1"
    file = Path(__file__).with_name("exercises_in_parts.py")
    options = ["--exercises", str(file), "--out", str(folder), "--nbgrader", "--print"]
    assert main(["assign", *options]) == 0
    return folder


@pytest.fixture(scope="module")
def runner(sandbox):
    with Runner(sandbox, 2) as started:
        yield started


def points_in_nbgrader(folder, exercise, names):
    """Run the hidden tests, each of which gives its points unless it raises."""
    earned = []
    for each in read(folder / "source" / "hw1" / "hw1.ipynb")["cells"]:
        if each["id"].startswith(f"{exercise.id}-test"):
            names["In"].append(each["source"])
            try:
                exec(each["source"], names)
                earned.append(each["metadata"]["nbgrader"]["points"])
            except AssertionError:
                earned.append(0)
    return earned


@pytest.mark.parametrize(
    ("exercise", "cells", "earned"),
    [
        (CHAIN, [cell(LENGTH, TOTAL)], [3, 4]),
        (CHAIN, [cell(LENGTH, NO_TOTAL)], [3, 0]),
        (CHAIN, [TOTAL], [0, 4]),
        case(
            CHAIN, [cell(LENGTH, "def total(chain):\n while True: pass")], [3, 0], by_default=False
        ),
        (CHAIN, [cell("def length(chain):\n    raise SystemExit", TOTAL)], [0, 4]),
        (CHAIN, [LENGTH, TOTAL], [3, 4]),
        (CHAIN, [LENGTH, cell(NO_LENGTH, TOTAL)], [3, 4]),
        (CHAIN, [cell(LENGTH, BAD_TOTAL), TOTAL], [3, 4]),
        (CHAIN, [cell(LENGTH, TOTAL), cell(BAD_LENGTH, BAD_TOTAL)], [3, 4]),
        # No version has both right, so the better one counts.
        (CHAIN, [cell(LENGTH, BAD_TOTAL), cell(BAD_LENGTH, TOTAL)], [0, 4]),
        (CHAIN, [cell(BAD_LENGTH, TOTAL), cell(LENGTH, BAD_TOTAL)], [0, 4]),
        (CHAIN, [BY_HELPER + "step = lambda c: c[0]", "step = lambda c: 1"], [0, 4]),
        (DEPTH, [NO_EMPTY], [2, 0]),
        (DEPTH, [NO_EMPTY, ONLY_EMPTY], [2, 0]),
        (DEPTH, [ONLY_EMPTY], [0, 1]),
        (DEPTH, ["def depth(value):\n    return 1"], [0, 0]),
    ],
)
def test_both_graders_give_each_part_its_points(written, runner, exercise, cells, earned):
    notebook = Submission([{"is_code": True, "source": source} for source in cells])
    stored = [each for each in Assignment.load(written).exercises() if each.id == exercise.id]
    record = grade_submission(notebook, stored, runner)[exercise.id]
    assert [part.status == "right" for part in record.parts] == list(map(bool, earned))
    assert (record.earned, record.status == "right") == (sum(earned), all(earned))
    assert points_in_nbgrader(written, exercise, run(*cells)) == earned


def test_nbgrader_runs_again_only_what_a_wrong_answer_needs(written, capsys):
    names = run("unused = print('slow work')", cell(LENGTH, BAD_TOTAL))
    assert points_in_nbgrader(written, CHAIN, names) == [3, 0]
    assert capsys.readouterr().out == "slow work\n"


def test_grade_leaves_out_the_tests_of_a_notebook_from_nbgrader(written):
    submission = Submission.from_notebook(read(written / "source" / "hw1" / "hw1.ipynb"))
    assert "def total(chain)" in (text := "\n".join(submission.sources)) and "require" not in text


def test_a_crash_of_python_costs_only_its_own_part(runner):
    source = cell("import os\ndef length(chain):\n    os._exit(1)", TOTAL)
    notebook = Submission([{"is_code": True, "source": source}])
    assert grade_submission(notebook, [CHAIN], runner)["chain"].earned == 4


def test_the_card_shows_each_part_and_explains_the_first_fault():
    card = checked(CHAIN, cell(BAD_LENGTH, BAD_TOTAL))
    first, second = (part.feedback for part in card.feedback.parts)
    assert first.line and first.tree and not second.tree
    assert "(0 / 3)" in repr(card) and "(0 / 4)" in repr(card) and second.headline in repr(card)
    assert "Each call handles" in repr(checked(CHAIN, CHAIN.solution))
    assert checked(CHAIN, CHAIN.starter).feedback.status == "not-attempted"


def test_an_unwritten_function_does_not_hide_the_other_ones_fault():
    feedback = checked(CHAIN, cell(NO_LENGTH, BAD_TOTAL)).feedback
    assert statuses(feedback) == ["not-attempted", "wrong"]
    assert feedback.mistake != "blanks-left" and feedback.tree


def test_the_card_checks_the_second_function_if_the_first_is_missing():
    names = run(TOTAL) | {"CHAIN": CHAIN}
    card = eval("he.exercise(CHAIN).check(length)", names)
    assert statuses(card.feedback) == ["not-attempted", "right"]
    assert "length" not in names


def test_watching_shows_the_part_that_fails():
    loop = "def total(c):\n    s = 0\n    while c:\n        s, c = s + c[0], c[1]\n    return s"
    for wrong in (BAD_TOTAL, loop):
        scene = checked(CHAIN, cell(LENGTH, wrong))._reply({"do": "watch"})["scene"]
        assert "total(" in str(scene) and "length(" not in str(scene)


def test_a_handout_holds_no_solution_and_half_of_each_parts_inputs():
    for hidden in (CHAIN.without_solution(), CHAIN.as_withheld()):
        (shown,) = from_text(to_text([hidden]))
        assert "chain[" not in str(freeze(shown)) and "Each call" not in str(freeze(shown))
        assert [len(part.check.inputs) for part in shown.parts] == [2, 2]
        card = checked(shown, cell(LENGTH, "def total(chain):\n    return 0"))
        assert statuses(card.feedback) == ["right", "wrong"]
        assert "so far" in repr(card) and "3 / 3" not in repr(card)
        assert "Where does the first value go?" in repr(card)
        assert "held back" in repr(checked(shown, CHAIN.solution))


@pytest.mark.parametrize(
    "check", [Returns([{}, {"a": 1}]), Returns([{}], recursive=None)], ids=["same", "one"]
)
def test_a_part_that_a_fixed_result_passes_is_named(check):
    weak = replace(DEPTH, parts=[DEPTH.parts[0], Part(title="Flat dicts", check=check)])
    assert weak.weakness().startswith('Part "Flat dicts": ') and DEPTH.weakness() is None


def test_a_part_that_the_starter_passes_is_named():
    weakness = replace(CHAIN, starter=cell(NO_LENGTH, TOTAL)).weakness()
    assert weakness.startswith('Part "`total` adds the values": The starter')


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"check": Returns([1])}, "either a `check`, or a list of parts"),
        ({"parts": ["length"]}, "either a `check`, or a list of parts"),
        ({"parts": []}, "`check` must be one of"),
        ({"points": 10}, "add up to 7"),
        ({"parts": [CHAIN.parts[0]] * 2}, "a title of its own"),
        ({"parts": CHAIN.parts[1:], "points": 4}, "No part tests length"),
        ({"parts": [Part(title="A", check=[1], points=7)]}, 'Part "A": `check` must'),
        ({"parts": [Part(title="A", check=Returns([None]), points=0)]}, "whole numbers"),
        ({"starter": NO_LENGTH}, "starter must define the function total"),
    ],
)
def test_a_slip_in_the_parts_is_named(change, words):
    with pytest.raises(ValueError, match=words):
        replace(CHAIN, **change).validate()


def test_the_handout_the_paper_and_its_key_list_the_parts(written):
    for name in ("handout/hw1.html", "teacher/key.html"):
        text = (written / name).read_text(encoding="utf-8")
        assert "adds the values (4 points)" in text and "The empty dict (1 point)" in text
    for name in ("handout/hw1.ipynb", "teacher/key.ipynb"):
        (statement,) = [c for c in read(written / name)["cells"] if c["id"] == "chain-statement"]
        assert "\n- `total` adds the values (4 points)\n" in "".join(statement["source"])


@pytest.fixture(scope="module")
def graded(written, tmp_path_factory):
    folder = shutil.copytree(written, tmp_path_factory.mktemp("graded") / "hw1")
    blank = read(written / "handout" / "hw1.ipynb")
    half = answered(blank, "s1", chain_answer=cell(LENGTH, BAD_TOTAL), depth_answer=NO_EMPTY)
    whole = answered(blank, "s2", chain_answer=CHAIN.solution)
    download = write_folder(folder.parent / "in", {"1.ipynb": half, "2.ipynb": whole})
    return folder, download, grade(folder, download)


def test_grades_feedback_and_report_count_the_parts(graded):
    folder, __, rows = graded
    assert [rows["s1"][name] for name in ("chain", "depth", "score")] == ["3", "2", "5"]
    assert [rows["s2"][name] for name in ("chain", "depth", "max_score")] == ["7", "0", "10"]
    feedback = page(folder, "feedback/s1.html")
    assert "3 / 7" in feedback and "(3 / 3)" in feedback and "(0 / 4)" in feedback
    assert "<img" in feedback  # the tutor's tree
    assert "adds the values" in page(folder, "report.html")


def test_misnamed_functions_are_shown_to_their_author_and_the_marker(written, tmp_path):
    folder = shutil.copytree(written, tmp_path / "hw1")
    misnamed = CHAIN.solution.replace("length", "my_length").replace("total", "my_total")
    work = answered(read(folder / "handout" / "hw1.ipynb"), "s1", chain_answer=misnamed)
    assert grade(folder, write_folder(tmp_path / "in", {"1.ipynb": work}))["s1"]["chain"] == "0"
    feedback, marking = page(folder, "feedback/s1.html"), page(folder, "proofs.html")
    assert "def my_total(chain)" in feedback and "def my_total(chain)" in marking
    assert feedback.count("defines no function") == 2  # once for each part
    assert 'data-student="s1" data-exercise="depth"' not in marking  # a starter is no answer


def test_an_answer_in_two_cells_keeps_its_place_when_a_copy_turns_up(written, tmp_path):
    folder = shutil.copytree(written, tmp_path / "hw1")
    blank = answered(read(folder / "handout" / "hw1.ipynb"), "s1")
    files = {"b.ipynb": answered(blank, chain_answer=LENGTH, extra=[TOTAL])}
    assert grade(folder, write_folder(tmp_path / "in", files))["s1"]["score"] == "7"
    copy = write_folder(tmp_path / "in", {"a.ipynb": answered(blank, depth_answer=NO_EMPTY)})
    os.utime(copy / "a.ipynb", (10**9, 10**9))
    assert grade(folder, copy)["s1"]["score"] == "7"


def test_a_marker_changes_a_code_score_on_the_page(graded, visit, tmp_path, capsys):
    folder, download = shutil.copytree(graded[0], tmp_path / "hw1"), graded[1]
    tab = visit(folder / "results" / "proofs.html").page
    answer = tab.locator('article[data-student="s1"][data-exercise="chain"]')
    assert not answer.is_visible()
    tab.locator("details.answers > summary").first.click()
    assert "chain[0] * total" in answer.inner_text() and "3 / 3" in answer.inner_text()
    answer.locator("input").fill("5.5")
    tab.reload()
    assert answer.is_visible() and answer.locator("input").input_value() == "5.5"
    with tab.expect_download() as saved:
        tab.get_by_role("button", name="Save the marks").click()
    saved.value.save_as(tmp_path / "marks.csv")
    assert grade(folder, download, "--marks", tmp_path / "marks.csv")["s1"]["score"] == "7.5"
    assert "s1, chain: 3 → 5.5" in capsys.readouterr().out
