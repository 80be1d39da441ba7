"""A card's verdict is the true one, whatever the style of the answer or the form of its result."""

import json
import linecache
import tomllib
from pathlib import Path

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from sampling import sampled

import hanoi_edu as he
from hanoi_edu.exercises.course import our_course

DATA = Path(__file__).with_name("data")
FALSE_MARKS = list(map(json.loads, (DATA / "false_marks.jsonl").read_text("utf-8").splitlines()))
STYLES = tomllib.loads((DATA / "styles.toml").read_text("utf-8"))["answers"]


@pytest.fixture
def feedback_on(monkeypatch):
    """The card's feedback after each of these cells has run."""

    def check_each(exercise_id, cells, with_source=True):
        exercise, names = our_course().find(exercise_id), {"__name__": "__main__", "he": he}
        for number, source in enumerate([exercise.given, *cells]):
            file = f"<cell {number}>"
            if with_source:
                entry = len(source), None, source.splitlines(True), file
                monkeypatch.setitem(linecache.cache, file, entry)
            exec(compile(source, file, "exec"), names)
            if number:
                yield he.exercise(exercise_id).check(names[exercise.function]).feedback

    return check_each


@pytest.mark.parametrize("case", FALSE_MARKS, ids=lambda case: case["exercise"])
def test_answers_that_release_1_1_misjudged(case, feedback_on):
    statuses = {each.status for each in feedback_on(case["exercise"], case["cells"])}
    assert statuses == {"wrong"} if case["status"] == "wrong" else "right" in statuses


@pytest.mark.parametrize("with_source", [True, pytest.param(False, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("case", sampled(STYLES, "{0[exercise]}: {0[style]}".format))
def test_answers_in_many_styles(case, with_source, feedback_on):
    *_earlier, feedback = feedback_on(case["exercise"], case["cells"], with_source)
    assert case["verdict"] in (feedback.status, feedback.mistake), feedback
    assert case.get("says", "") in repr(feedback)


def test_an_earlier_versions_answers_do_not_pass_for_a_base_case(feedback_on):
    step = "    if n not in memo: memo[n] = n * factorial(n - 1)\n    return memo[n]\n"
    right = f"def factorial(n):\n    memo.setdefault(0, 1)\n{step}factorial(40)"
    cells = [f"memo = {{}}\n{right}", f"def factorial(n):\n{step}"]
    assert [each.status for each in feedback_on("write-factorial", cells)] == ["right", "wrong"]


def test_a_check_fills_the_memo_again():
    names = {}
    source = "def factorial(n, memo={0: 1}):\n"
    source += "    return memo.get(n) or memo.setdefault(n, n * factorial(n - 1))\n"
    exec(source + "factorial(3)", names)
    assert he.exercise("write-factorial").check(names["factorial"]).feedback.status == "right"
    assert names["factorial"].__defaults__ == ({0: 1, 1: 1, 2: 2, 3: 6},)


def test_printing_through_names_that_an_earlier_cell_bound_counts_in_a_kernel():
    answer = """
def print_evens(n):
    if n:
        print_evens(n - 1)
        print(2 * n, file=stdout, end="")
        write("\\n")
"""
    check = 'write(he.exercise("print-evens").check(print_evens).feedback.status);'
    cells = ["import hanoi_edu as he\nfrom sys import stdout\nwrite = stdout.write", answer, check]
    notebook = NotebookClient(new_notebook(cells=list(map(new_code_cell, cells)))).execute()
    assert [output.text for output in notebook.cells[-1].outputs] == ["right"]
