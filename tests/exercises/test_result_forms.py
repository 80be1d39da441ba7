"""A teacher's check asks for the forms that the solution gives, and for no more."""

import json
from dataclasses import replace

import pytest

import hanoi_edu as he
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises import Code, Hanoi, Moves, Returns

ANY = Returns(range(6), recursive=None)
TOWER = """
def f(n, a="A", b="B", c="C"):
    DEBUG
    return f(n - 1, a, c, b) + [(a, c)] + f(n - 1, b, a, c) if n else []
"""
PAIRS = TOWER.replace("DEBUG", "pass")


def exercise(solution, check=ANY):
    fields = {"id": "f", "title": "f", "statement": "f", "starter": "", "example": (1,)}
    return Code(function="f", solution=solution, check=check, **fields)


def feedback(task, source):
    return task.examine(define(source, "f")).feedback


@pytest.mark.parametrize(
    ("solution", "answer", "mistake"),
    [
        ("n / 1", "n", None),
        ("n / 2 if n % 2 else n // 2", "n / 2", None),
        ("n > 0 and n", "n", None),
        ("[n, n]", "n, n", None),
        ("[1, n / 2]", "[1.0, n / 2]", None),
        ("iter([n])", "[n]", None),
        ("(k for k in [n])", "map(abs, [n])", None),
        ("n", "n / 1", "wrong-form"),
        ("n % 2", "n % 2 == 1", "wrong-form"),
        ("n > 2", "int(n > 2)", "wrong-form"),
        ("n, n / 2", "n / 1, n / 2", "wrong-form"),
        ("{'a': [n]}", "{'a': [n / 1]}", "wrong-form"),
        ("{n: 'a'}", "{n / 1: 'a'}", "wrong-form"),
        ("{n, 9}", "{n / 1, 9}", "wrong-form"),
        ("[n]", "map(abs, [n])", "wrong-form"),
    ],
)
def test_the_solution_shows_which_forms_are_wanted(solution, answer, mistake):
    task = exercise(f"def f(n): return {solution}")
    assert feedback(task, f"def f(n): return {answer}").mistake == mistake


def test_items_in_any_order_keep_their_form():
    task = exercise("def f(n): return [n, 9]", replace(ANY, any_order=True))
    assert feedback(task, "def f(n): return [9, n]").status == "right"
    assert "`9.0` is not the whole number `9`" in repr(feedback(task, "def f(n): return [9.0, n]"))


def test_a_handout_knows_the_forms_of_the_results_that_it_holds_back():
    answer = "def f(n): return n / 1"
    mixed, whole = (exercise(f"def f(n): return {x}") for x in ("n if n < 5 else n / 1", "n"))
    assert feedback(mixed.without_solution(), answer).status == "right"
    assert feedback(whole.without_solution(), answer).mistake == "wrong-form"


def test_a_record_without_forms_still_takes_a_generator():
    shown = exercise("def f(n): yield n").without_solution()
    stored = {key: value for key, value in json.loads(shown.recorded).items() if key != "forms"}
    earlier = replace(shown, recorded=json.dumps(stored))
    assert feedback(earlier, "def f(n): yield n").status == "right"
    assert feedback(earlier, "def f(n): yield n / 1").mistake == "wrong-form"


def test_a_diagnosis_has_no_statement_and_takes_any_form():
    assert he.diagnose(lambda n: n / 1, inputs=[1, 2], reference=abs).verdict == "correct"


@pytest.mark.parametrize("check", [Hanoi(returns=True), Moves(range(4), returns=True)])
def test_moves_are_pairs_only_where_the_check_says_so(check):
    texts = PAIRS.replace("(a, c)]", "f'{a} -> {c}']")
    strict = exercise(PAIRS, replace(check, form="pairs"))
    assert feedback(exercise(PAIRS, check), texts).status == "right"
    assert feedback(strict, PAIRS).status == "right"
    assert "strings" in repr(feedback(strict, texts))


@pytest.mark.parametrize("check", [Hanoi(returns=True), Moves(range(4), returns=True)])
@pytest.mark.parametrize(
    "line",
    [
        "print('  ' * n, 'f', n, a, b, c)",
        "print('-' * n, a, '->', c)",
        "print(f'move {n} disks from {a} to {c}, in {2 ** n - 1 * 1} moves')",
        "print('n =', n * 1)",
    ],
)
def test_a_function_that_returns_its_moves_may_print_for_debugging(check, line):
    task = exercise(PAIRS, replace(check, forbid=["*"]))
    assert feedback(task, TOWER.replace("DEBUG", line)).status == "right"


@pytest.mark.parametrize("line", ["{a} -> {c}{c}", "{a}{a} -> {c}", "从{a}移到{c}{b}"])
def test_two_names_are_no_peg(line):
    source = PAIRS.replace("[(a, c)]", f"(print(f'{line}') or [])")
    report = he.diagnose(define(source, "f"))
    assert report.verdict == "wrong" and line.format(a="A", b="B", c="C") in repr(report)
    assert feedback(exercise(PAIRS, Moves(range(4))), source).status == "wrong"


def test_a_text_with_doubled_names_is_told_why_it_is_unreadable():
    report = he.check_moves("\n".join(f"{m.source} -> {m.target * 2}" for m in he.solve(3)))
    assert report.verdict == "unreadable" and "more than three pegs" in repr(report)


@pytest.mark.parametrize("n", [2, 3, 4])
@pytest.mark.parametrize("closing", ["A --> C done", "Finished: A --> C", "A --> C 完成"])
def test_a_closing_line_is_never_counted_as_a_move(n, closing):
    lines = [f"{move.source} --> {move.target}" for move in he.solve(n)]
    assert he.check_moves("\n".join([*lines, closing]), n).verdict == "optimal"
    short = he.check_moves("\n".join([*lines[:-1], closing]), n)
    assert short.verdict == "unreadable" and "move or a remark" in repr(short)
