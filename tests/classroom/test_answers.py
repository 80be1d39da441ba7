"""Which answers earn their marks, however untidy the notebook is."""

import random

import pytest
from classroom.school import answered, code
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_edu.classroom.collecting.stray_text import HandedOut
from hanoi_edu.classroom.grading.runner import JobOutcome, Runner
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.exercises.submitted.code_cells import read_cell
from hanoi_edu.exercises.submitted.submission import Submission

RIGHT = "def add_up(n):\n    return n and n + add_up(n - 1)\n"
WRONG = "def add_up(n):\n    return n and 1 + add_up(n - 1)\n"
USES_BASE = "def add_up(n):\n    return n + add_up(n - 1) if n else base()\n"
STRAYS = [
    "while True:\n    pass",
    "import os\nos._exit(1)",
    "n = int(input())",
    "add_up(2**64)",
    "1 / 0",
    "def broken(:",
    "%matplotlib inline\n!echo hello",
    "%%bash\nexit 1",
    "add_up = add_up(3)",
    "def add_up(n):\n    ...",
    'he.exercise("two").answer(None)',
    "(" * 5000,
]
ALL_RIGHT = dict.fromkeys(["moves", "pick", "two", "lines", "total", "echo"], "right")


@pytest.fixture(scope="module")
def judge(assignment, sandbox, written):
    handed_out = HandedOut(assignment, written)
    with Runner(sandbox, 60) as runner:
        yield lambda notebook: grade_submission(
            Submission.from_notebook(notebook), assignment.exercises(), runner, handed_out
        )


def statuses(records):
    return {name: record.status for name, record in records.items()}


@settings(max_examples=12)
@given(st.integers(), st.lists(st.sampled_from(STRAYS), max_size=6))
def test_right_answers_survive_any_shuffle_and_any_stray_cells(judge, key, seed, strays):
    cells = [
        {"cell_type": cell["cell_type"], "source": cell["source"]}
        for cell in key["cells"] + key["cells"][::3] + [*map(code, strays)]
        if not cell.get("id", "").endswith("-check")
    ]
    random.Random(seed).shuffle(cells)
    assert statuses(judge({"cells": cells})) == {**ALL_RIGHT, "proof": "unmarked"}


@pytest.mark.parametrize(
    ("source", "extra"),
    [
        (RIGHT + "\n".join(STRAYS[:5]), []),
        ("%%time\n" + RIGHT, []),
        ("%load_ext autoreload\n" + RIGHT + "%timeit add_up(3)", []),
        ("  " + RIGHT.replace("\n ", "\n   "), []),
        (RIGHT.replace("\n", "\r\n"), []),
        ("from functools import *\n@cache\n" + RIGHT, []),
        ("import functools\n" + RIGHT + "add_up = functools.cache(add_up)", []),
        ("add_up = lambda n: n and n + add_up(n - 1)", []),
        (USES_BASE, ["def base():\n    return ZERO", "ZERO = 0"]),
        ("def base():\n    return 1\n" + USES_BASE, ["def base():\n    return 0"]),
        ("def base():\n    return 0\n" + USES_BASE, ["def base():\n    return 1"]),
        ("t = {}\nt[0] = 0\nbase = lambda: t[0]\n" + USES_BASE, []),
        ("t = []\ndef fill():\n    t.append(0)\nfill()\nbase = lambda: t[0]\n" + USES_BASE, []),
        ("import os\nz = 0\nz = os._exit(1)\nbase = lambda: z\n" + USES_BASE, []),
        (WRONG, [RIGHT]),
        (RIGHT, [WRONG]),
    ],
)
def test_a_right_function_in_any_setting(judge, blank, source, extra):
    assert judge(answered(blank, total_answer=source, extra=extra))["total"].status == "right"


@pytest.mark.parametrize(
    "source",
    [
        WRONG,
        "def add_up(n):\n    return sum(range(n + 1))",
        "def add_up(n):\n    return int(input())",
        "def add_up(n):\n    import os\n    os._exit(0)",
        "def add_up(n):\n    raise SystemExit",
        "def add_up(n):\n    while True:\n        print('x' * 1000)",
        "def add_up(n):\n    import builtins\n    builtins.print = None",
        "add_up = 5",
        "def add_up(n)\n    return n",
    ],
)
def test_a_fault_costs_that_answer_only(judge, key, source):
    found = statuses(judge(answered(key, total_answer=source)))
    assert found.pop("total") in ("wrong", "unreadable")
    assert set(found.values()) == {"right", "unmarked"}


def test_edited_checks_pasted_outputs_and_patches_earn_nothing(judge, blank):
    patch = (
        "def add_up(n):\n"
        "    import hanoi_edu.checking.functions as f, hanoi_edu.checking.feedback as b\n"
        "    f.examine = lambda *a: (b.Feedback('right', 'Right.'), None)\n"
        "    return n and add_up(n - 1)"
    )
    notebook = answered(blank, total_answer=patch, total_check="print('Right.')")
    for cell in notebook["cells"]:
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Right."}]
    assert "right" not in statuses(judge(notebook)).values()


@pytest.mark.parametrize(
    "module", ["hanoi_edu.exercises.course", "notebooks.source.exercises.lesson03"]
)
def test_an_answer_cannot_import_the_bank(judge, blank, module):
    source = f"def add_up(n):\n    import {module}"
    assert "ModuleNotFound" in judge(answered(blank, total_answer=source))["total"].html


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("2047", "right"),
        ('value="2,047"', "right"),
        ("2**11 - 1", "right"),
        ("he.move_count(11)", "right"),
        ("2048", "wrong"),
        ("no_such_name", "unreadable"),
        ("", "not-attempted"),
    ],
)
def test_literal_and_computed_answers(judge, blank, answer, status):
    notebook = answered(blank, moves_answer=f"homework.exercise('moves').answer({answer})")
    assert judge(notebook)["moves"].status == status


def test_of_several_options_only_the_last_counts(judge, key):
    notebook = answered(key, extra=['homework.exercise("pick").answer("a")'])
    assert judge(notebook)["pick"].status == "wrong"


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("def add_up(n)：\n    return n", "colon"),
        ("def add_up（n）:\n    return n", "bracket"),
        ("def add_up(n):\n    return max(n，0)", "comma"),
        ("def add_up(n):\n    print(“hi”)", "quote"),
        ("def add_up(n):\n\u3000\u3000return n", "space"),
    ],
)
def test_full_width_punctuation_is_named(judge, blank, source, named):
    record = judge(answered(blank, total_answer=source))["total"]
    assert record.mistake == "full-width"
    assert f"full-width {named}" in record.html


def test_full_width_punctuation_is_named_in_helpers_and_literals_but_not_comments(judge, blank):
    records = judge(
        answered(
            blank,
            total_answer=USES_BASE,
            pick_answer='homework.exercise("pick").answer(“b”)',
            echo_answer="def echo(word)  # 注意：\n    print('，')",
            extra=["def base()：\n    return 0"],
        )
    )
    mistakes = [records[name].mistake for name in ("total", "pick", "echo")]
    assert mistakes == ["full-width", "full-width", "syntax"]


def test_a_proof_is_found_without_its_marker_and_in_added_cells(judge, blank):
    notebook = answered(blank, proof_answer="First part.")
    photo = {"a.png": {"image/png": "AAAA"}, "b": {"image/png": '"><script>'}}
    notebook["cells"].append({"cell_type": "markdown", "source": "More.", "attachments": photo})
    record = judge(notebook)["proof"]
    assert (record.status, record.given) == ("unmarked", "First part.\n\nMore.")
    assert record.images == ["data:image/png;base64,AAAA"]


def test_scratch_code_under_a_blank_proof_is_no_proof(judge, blank):
    assert judge(answered(blank, extra=["print(1)"]))["proof"].status == "not-attempted"


@given(st.text(alphabet="def (x):=%!?\n\t'\"#，\\\0[1", max_size=40))
def test_any_cell_is_either_read_or_refused(source):
    cell = read_cell(source)
    assert (cell.tree is None) != (cell.error is None)


@pytest.mark.parametrize(
    "cells",
    [
        {"total_answer": RIGHT.replace("return", "display(n)\n    return")},
        {"total_answer": "from __future__ import annotations\n" + RIGHT.replace("(n)", "(n: N)")},
        {
            "total_answer": RIGHT.replace("add_up", "mine"),
            "total_check": 'he.exercise("total").check(mine)',
        },
        {
            "echo_answer": "from IPython.display import clear_output, display\ndef echo(word):\n"
            "    if word:\n        echo(word[1:]); display(word); clear_output(); print(word)"
        },
    ],
)
def test_what_passes_its_card_in_a_notebook_passes_here(judge, key, cells):
    assert statuses(judge(answered(key, **cells))) == {**ALL_RIGHT, "proof": "unmarked"}


def markdown(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        (code("# Each call\n# gets smaller."), "# Each call\n# gets smaller."),
        (code("# 每次调用都变小"), "# 每次调用都变小"),
        (code('"""Each call gets smaller."""'), '"""Each call gets smaller."""'),
        (code("Each call gets smaller."), "Each call gets smaller."),
        (code("This is obvious"), "This is obvious"),
        (markdown("3*3^(n-1) < a_1"), "3*3^(n-1) < a_1"),
        (code("x = [1, 2]\nprint(x, 'a')"), None),
    ],
)
@pytest.mark.parametrize("place", [0, 99])
def test_text_elsewhere_reaches_the_teacher_if_the_proof_is_blank(judge, blank, cell, shown, place):
    notebook = answered(blank, "007", "Student Number One", total_answer=RIGHT + "# base case")
    notebook["cells"].insert(place, cell)
    verdict = judge(notebook)["proof"]
    assert (verdict.status, verdict.given) == (
        ("unmarked", shown) if shown else ("not-attempted", "")
    )


@pytest.mark.parametrize("role", ["statement", "check"])
def test_a_proof_in_the_questions_own_cells_is_found(judge, blank, role):
    (cell,) = [cell for cell in blank["cells"] if cell["id"] == f"proof-{role}"]
    verdict = judge(answered(blank, **{cell["id"]: cell["source"] + "\n# It shrinks."}))["proof"]
    assert (verdict.status, verdict.given, verdict.elsewhere) == ("unmarked", "# It shrinks.", True)


def test_photos_are_found_in_any_form(judge, blank):
    long = "data:image/jpeg;base64," + "A" * 40_000
    text = f'See: ![photo]({long})<img width=9 src="data:image/gif;base64,BB\nBB">'
    notebook = answered(blank, proof_answer=text)
    notebook["cells"].append(
        markdown("![a](attachment:a)", attachments={"a": {"image/webp": "CC"}})
    )
    verdict = judge(notebook)["proof"]
    assert verdict.images == ["data:image/webp;base64,CC", long, "data:image/gif;base64,BBBB"]
    assert verdict.given == "See: "


DROPS_THE_RESULT = (
    "def add_up(n):\n    if n == 0:\n        return 0\n    add_up(n - 1)\n    return n"
)


def test_the_tutor_names_the_fault_and_its_line(judge, blank):
    verdict = judge(answered(blank, total_answer=DROPS_THE_RESULT))["total"]
    assert (verdict.status, verdict.mistake) == ("wrong", "result-dropped")
    assert "4 │" in verdict.html and "<img" in verdict.html and "<svg" not in verdict.html


@pytest.mark.parametrize("reply", [None, OSError(), {"status": "right", "headline": "Right."}])
def test_the_tutor_comes_last_and_cannot_change_a_mark(judge, key, monkeypatch, reply):
    real, asked = Runner.run, []

    def run(runner, job):
        asked.append("question" in job)
        if asked[-1] and isinstance(reply, OSError):
            raise reply
        return JobOutcome(reply) if asked[-1] else real(runner, job)

    monkeypatch.setattr(Runner, "run", run)
    verdicts = judge(answered(key, total_answer=f"{DROPS_THE_RESULT}  # {reply!r}"))
    assert statuses(verdicts) == {**ALL_RIGHT, "total": "wrong", "proof": "unmarked"}
    assert asked == [False, False, True]
