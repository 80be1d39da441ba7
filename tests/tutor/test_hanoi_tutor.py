"""The line and the cause for Hanoi functions and ordering exercises, and fixed forms of moves."""

from pathlib import Path

import pytest

import hanoi_edu as he
from hanoi_edu.checking.running.source import define
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.sandbox import Sandbox
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.exercises.submitted.submission import Submission

ANSWERS = (Path(__file__).parent / "data" / "hanoi_answers.txt").read_text(encoding="utf-8")
CASES = [
    pytest.param(*case.split("\n", 1), id=str(number), marks=[pytest.mark.thorough] * (number > 7))
    for number, case in enumerate(ANSWERS.split("=== ")[1:])
]
TOWER = """def move_tower(n, start, end, via):
    if n == 0:
        return
    move_tower(n - 1, start, via, end)
    print(start, "->", end)
    move_tower(n - 1, via, end, start)
"""
ROAD = """def closed_road(n, source, spare, target):
    if n and (source, target) == ("A", "C"):
        closed_road(n - 1, source, spare, target)
        show(source, spare)
        closed_road(n - 1, target, spare, source)
        show(spare, target)
        closed_road(n - 1, source, spare, target)
    elif n:
        closed_road(n - 1, source, target, spare)
        show(source, target)
        closed_road(n - 1, spare, source, target)
def show(start, end):
    print(start, "->", end)
"""


def function_in(source):
    return define(source, source.removeprefix("def ").partition("(")[0])


def on_card(exercise, source):
    return he.exercise(exercise).check(function_in(source)).feedback


@pytest.mark.parametrize(("heading", "source"), CASES)
def test_a_card_names_the_line_and_no_other_cause(heading, source):
    exercise, lines, faults = heading.split(" | ")
    feedback = on_card(exercise, source)
    assert str(feedback.line) in lines.split()
    assert feedback.mistake in (*faults.split(), "wrong-moves")


@pytest.mark.parametrize(("heading", "source"), CASES[:3])
def test_diagnose_quotes_the_line_and_no_innocent_one(heading, source):
    _exercise, lines, fault = heading.split(" | ")
    report = he.diagnose(function_in(source))
    quoted = {line.split()[0] for line in report.feedback.code.splitlines()}
    assert report.fault == fault and str(report.line) in quoted <= set(lines.split())


def test_the_line_is_found_where_pegs_are_lists():
    source = TOWER.replace('print(start, "->", end)', "end.append(start.pop())")
    assert he.diagnose(function_in(source.replace("n - 1, via", "n, via"))).line == 6


def test_without_source_an_endless_chain_blames_no_line():
    names = {}
    exec(TOWER.replace("n - 1, via", "n, via"), names)
    report = he.diagnose(names["move_tower"])
    assert (report.fault, report.line) == ("never-stops", None) and "line 4" not in repr(report)


def test_the_call_at_which_an_endless_chain_was_stopped_is_not_blamed():
    feedback = on_card("fill-the-calls", TOWER.replace("n - 1, via", "n, via"))
    assert feedback.tree and feedback.blamed_call is None


def test_the_tree_blames_the_smallest_wrong_call():
    feedback = on_card("fill-the-calls", TOWER.replace('"->", end', '"->", via'))
    assert (feedback.line, feedback.blamed_call) == (5, 0) and feedback.tree


@pytest.mark.parametrize(("exercise", "source"), [("fill-the-calls", TOWER), ("closed-road", ROAD)])
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ('print(f"Move a disk from {start} to {end}.")', "right"),
        ('print(f"从{start}移到{end}")', "right"),
        ('print(f"{start}->{end}")', "right"),
        ('print(start, "->", end + "x")', "wrong"),
        ('print(start, "->", end + "3")', "wrong"),
        ('print(start + "_", "->", end)', "wrong"),
        ('print("a move")', "wrong"),
        ("print(start.title_of(), end)", "wrong"),
    ],
)
def test_a_fixed_form_gives_a_verdict(exercise, source, line, status):
    answer = function_in(source.replace('print(start, "->", end)', line))
    assert he.exercise(exercise)._exercise.examine(answer).feedback.status == status


@pytest.mark.parametrize(
    ("exercise", "order", "line"),
    [
        ("order-the-plan", (1, 2, 3, 5, 4, 6), 4),
        ("order-the-plan", (1, 2, 3, 6, 5, 4), 4),
        ("order-the-plan", (1, 4, 5, 6, 2, 3), 5),
        ("order-reverse", (1, 4, 5, 6, 2, 3, 7), 5),
    ],
)
def test_an_ordering_exercise_names_a_misplaced_line(exercise, order, line):
    card = he.exercise(exercise)
    feedback = card.answer(card._exercise.letters_for(order)).feedback
    assert feedback.line == line and feedback.tree
    text = card._exercise.lines[order[line - 1] - 1].strip()
    assert feedback.code.endswith(text) and f"`{text}`" in feedback.advice[0]
    assert f"line {line}" not in str(feedback) and "│" not in feedback.code


def test_grading_gives_the_line_and_the_cause_too():
    source = ANSWERS.split("=== ")[3].split("\n", 1)[1]
    notebook = Submission.from_notebook({"cells": [{"cell_type": "code", "source": source}]})
    with Runner(Sandbox.best(), 60) as runner:
        verdicts = grade_submission(notebook, [he.exercise("fill-the-calls")._exercise], runner)
    verdict = verdicts["fill-the-calls"]
    assert (verdict.status, verdict.mistake) == ("wrong", "wrong-indentation")
    assert "Line 4 never runs" in verdict.html


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("for disk in range(n - 1):\n        print(a, '->', b)", "these lines are changed: 4"),
        ("print(a, '->', b)", "only line 4 is changed"),
    ],
)
def test_every_line_of_a_replaced_loop_is_named(step, words):
    source = f"def hanoi(n, a, b, c):\n    if n == 0:\n        return\n    {step}\n"
    source += "    print(a, '->', c)\n    hanoi(n - 1, b, a, c)"
    assert words in repr(he.diagnose(define(source, "hanoi")))
