"""`grade` judges each version of a function with the code that stood there, as its card does."""

import json
from dataclasses import replace
from pathlib import Path

import hypothesis
import pytest
from classroom.school import code, grade, write_folder
from hypothesis import strategies as st

from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.cli import main
from hanoi_edu.exercises.submitted.submission import Submission

CHECK = 'he.exercise("total").check(add_up)'
BODY = "def add_up(n):\n    return n + add_up(n - 1) if n else "
RIGHT, WRONG, BY_TABLE, BY_BASE = (BODY + end for end in ("0", "1", "T[0]", "base()"))
GOOD_BASE, BAD_BASE = "def base():\n    return 0", "def base():\n    return 1"
OFF_BY_ONE = BODY + "base() + 1"
PUT = "def put(table, value):\n    table[0] = value"
# Each leaves `base()` equal to {0}.
SET_UPS = [
    "def base():\n    return {0}",
    "T = {{}}\n" + PUT + "\nput(T, {0})\nbase = lambda: T[0]",
    "T = {{0: 9}}\nalias = T\nalias[0] = {0}\ndef base():\n    return T[0]",
    "T = [9]\nbox = []\nbox.append(T)\nbox[0][0] = {0}\ndef base():\n    return T[0]",
    "T = []\nfor i in [{0}]:\n    T.insert(0, i)\ndef base():\n    return T[0]",
    "T = {{}}\ndef keep(f):\n    T[0] = f\n@keep\ndef zero():\n    return {0}\n"
    "def base():\n    return T[0]()",
    "def start():\n    global Z\n    Z = {0}\ndef both():\n    start()\nboth()\n"
    "def base():\n    return Z",
    "def base():\n    return base.value\nsetattr(base, 'value', {0})",
    "def base(new=None, kept=[]):\n    kept += [] if new is None else [new]\n    return kept[-1]\n"
    "base({0})",
    "def make():\n    t = []\n    return t.append, lambda: t[-1]\nadd, base = make()\nadd({0})",
    "class Rule:\n    def __init_subclass__(cls):\n        Rule.last = cls\n"
    "class Zero(Rule):\n    value = {0}\ndef base():\n    return Rule.last.value",
    "T = [9, {0}]\ndel T[0]\ndef base():\n    return T[0]",
    "T = []\nT += [{0}]\n[T.append(x) for x in 'ab']\ndef base():\n    return T[0]",
    "exec('def base(): return {0}')",
    "globals()['Z'] = {0}\ndef base():\n    return Z",
    "import decimal\ndecimal.getcontext().prec = 20 + {0}\n"
    "def base():\n    return decimal.getcontext().prec - 20",
]
NOISE = [
    "print(add_up(3))",
    "for i in range(3):\n    print(i)",
    "1 / 0",
    "def broken(:",
    "del base",
    "T = None",
    "len = 3",
    "def other(n):\n    return n",
]


@pytest.fixture(scope="module")
def total(assignment):
    return next(each for each in assignment.exercises() if each.id == "total")


@pytest.fixture(scope="module")
def judge(total, sandbox):
    with Runner(sandbox, 60) as runner:

        def verdict(*cells, seconds=60, exercise=total):
            runner.seconds = seconds
            submission = Submission.from_notebook({"cells": [*map(code, cells)]})
            return grade_submission(submission, [exercise], runner)[exercise.id]

        yield verdict


@pytest.mark.parametrize("set_up", SET_UPS)
def test_any_set_up_is_run_above_or_below_the_function(judge, set_up):
    assert judge(set_up.format(0), BY_BASE).status == "right"
    assert judge(BY_BASE, set_up.format(0), CHECK, WRONG).status == "right"


@pytest.mark.parametrize(
    "cells",
    [
        [BAD_BASE, BY_BASE, GOOD_BASE],
        [BAD_BASE, BY_BASE, GOOD_BASE, BAD_BASE],
        [BAD_BASE, BY_BASE, GOOD_BASE, CHECK, OFF_BY_ONE],
        [GOOD_BASE, BY_BASE, "del base", "del add_up", "add_up = 6"],
        [BODY + "len('')", "len = 3"],
        [BY_BASE, WRONG, GOOD_BASE],
        [BY_BASE, "def add_up(:", "T = {}\n" + PUT, "%time put(T, 0)", "base = lambda: T[0]"],
        ["@cache\n" + RIGHT, "from functools import cache"],
        ["@cache\n" + RIGHT, "from functools import *"],
        [BODY + "add_up.zero", "def mend(f):\n    f.zero = 0", "mend(add_up)"],
        [RIGHT, *[WRONG] * 7],
        ["import sys\nsys.setrecursionlimit(40)", RIGHT],
        ["seen = []\n" + BODY + "seen.append(0) or len(seen) * 0", "add_up(2**64)"],
    ],
)
def test_a_version_that_was_right_earns_the_marks(judge, cells):
    assert judge(*cells).status == "right"


@pytest.mark.parametrize(
    "cells",
    [
        [f"{BAD_BASE}\n{BY_BASE}", f"{GOOD_BASE}\n{OFF_BY_ONE}"],
        [f"{GOOD_BASE}\n{OFF_BY_ONE}", f"{BAD_BASE}\n{BY_BASE}"],
        [BAD_BASE, BY_BASE, GOOD_BASE, OFF_BY_ONE],
        [BY_BASE, f"{GOOD_BASE}\n{OFF_BY_ONE}"],
        ["T = {0: 0}", PUT, "put(T, 1)", BY_TABLE],
        [GOOD_BASE, "del base", BY_BASE],
    ],
)
def test_a_mixture_of_wrong_versions_earns_nothing(judge, cells):
    assert judge(*cells).status == "wrong"


def test_strays_are_not_even_started(judge):
    strays = [
        "while True:\n    pass",
        "for i in range(10**12):\n    add_up(i)",
        "import time\ntime.sleep(999)",
        "def spin(n):\n    while n: pass\nspin(1)",
        "he.trace(add_up, 10**9)",
    ]
    answer = "T = {}\nfor i in [0]:\n    T[i] = 0\n" + BODY + "spin(0) or T[0]"
    verdict = judge("\n".join([*strays, answer.replace("= 0", "= 1"), *strays]))
    assert verdict.status == "wrong" and "left out" not in verdict.html


def test_set_up_that_never_ends_is_left_out_and_named(judge):
    endless = "while True:\n    T[1] = 1"
    assert judge("T = {0: 0}", *[endless] * 4, BY_TABLE, seconds=0.4).status == "right"
    verdict = judge("T = {}", endless + "\n    T[0] = 0", BY_TABLE, seconds=0.4)
    assert verdict.status == "wrong" and "while True:</code> did not finish" in verdict.html


def test_a_definition_that_fails_is_not_judged_as_the_one_before(judge):
    verdict = judge(WRONG, "@no_such\n" + RIGHT)
    assert verdict.status == "unreadable" and "no_such" in verdict.html


def test_a_starters_helper_may_be_mended_in_another_cell(judge, total):
    hunt = replace(total, starter=f"{BAD_BASE}\n{BY_BASE}", task="bug")
    assert judge(hunt.starter, GOOD_BASE, exercise=hunt).status == "right"
    assert judge(hunt.starter, "add_up(3)", exercise=hunt).status == "not-attempted"


def passes_a_card(exercise, cells):
    """Whether the check passes at any of its places, when all cells are run from the top."""
    names, statuses = {"__name__": "__main__"}, []
    for cell in cells:
        try:
            if cell == CHECK:
                statuses.append(exercise.examine(names["add_up"]).feedback.status)
            else:
                exec(cell, names)
        except (SyntaxError, NameError, ArithmeticError, TypeError, LookupError, AttributeError):
            pass
    return "right" in statuses


helpers = st.builds(str.format, st.sampled_from(SET_UPS[:-1]), st.sampled_from([0, 1, -1]))
functions = st.sampled_from([BY_BASE, OFF_BY_ONE, WRONG])
versions = st.builds("{}\n{}".format, helpers, functions)


@hypothesis.seed(22)
@hypothesis.settings(max_examples=15)
@hypothesis.given(
    versions, st.lists(helpers | functions | versions | st.sampled_from(NOISE), max_size=5)
)
def test_the_card_and_grade_agree(judge, total, first, others):
    cells = [each for cell in (first, *others) for each in (cell, CHECK)]
    assert (judge(*cells).status == "right") == passes_a_card(total, cells)


@pytest.mark.usefixtures("quick_start")
@pytest.mark.thorough
def test_the_known_false_marks_are_gone(tmp_path):
    lines = Path(__file__).with_name("false_marks.jsonl").read_text(encoding="utf-8").splitlines()
    cases = {f"student-{number:02}": json.loads(line) for number, line in enumerate(lines, 1)}
    ids = sorted({case["exercise"] for case in cases.values()})
    assert main(["assign", *ids, "--out", str(tmp_path / "hw")]) == 0
    files = {f"{name}.ipynb": {"cells": [*map(code, c["cells"])]} for name, c in cases.items()}
    rows = grade(tmp_path / "hw", write_folder(tmp_path / "in", files))
    found = {name: rows[name][case["exercise"]] for name, case in cases.items()}
    statuses = {name: "right" if float(points) else "wrong" for name, points in found.items()}
    assert statuses == {name: case["status"] for name, case in cases.items()}
