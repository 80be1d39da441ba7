"""The figures that the prose of lessons 1 to 7 states, checked with the lessons' own functions."""

import re
from math import comb
from pathlib import Path

from lessons.lesson_code import lesson as functions_of
from our_bank import bank

import hanoi_edu as he
from hanoi_edu.checking.running.source import define

SOURCES = Path(__file__).parents[2] / "notebooks" / "source"


def text_of(number):
    return next(SOURCES.glob(f"{number:02}_*.md")).read_text(encoding="utf-8")


def test_lesson_2():
    by_states = functions_of(2).by_states
    assert all(by_states(n) == list(he.solve_by_detour(n)) for n in range(7))
    assert len(by_states(3)) == 11
    assert by_states(3)[3] == (3, "A", "C")
    assert he.move_at(8, 1) == (1, "A", "B")


def test_lesson_3():
    lesson = functions_of(3)
    assert [lesson.weight(n) for n in range(5)] == [0, 1, 3, 6, 10]
    assert he.diagnose(lesson.hanoi).verdict == "correct"
    begun = re.search(r'check_moves\("""\n(.*?)"""', text_of(3), re.DOTALL)[1]
    rest = "C -> B\nA -> B\n"
    assert he.check_moves(begun, n=3).verdict == "incomplete"
    assert begun + rest == he.trace(lesson.hanoi, 3, "A", "C", "B").output
    assert he.check_moves(begun + rest, n=3).verdict == "optimal"


def test_lesson_4():
    lesson = functions_of(4)
    assert lesson.hanoi.__code__.co_code == functions_of(3).hanoi.__code__.co_code
    runs = [he.trace(lesson.hanoi, n, "A", "B", "C") for n in (3, 4)]
    assert [(run.call_count, run.max_depth) for run in runs] == [(15, 4), (31, 5)]
    assert he.trace(lesson.book_hanoi, 3, "A", "B", "C").call_count == 15 - 8
    assert isinstance(he.trace(lesson.book_hanoi, 0, "A", "B", "C").error, RecursionError)
    run = he.trace(lesson.book_hanoi, 5, "A", "B", "C")
    assert run.output.splitlines() == [f"{d} {a} -> {b}" for d, a, b in he.solve(5)]
    assert run.output.splitlines()[16 - 1] == "5 A -> C"
    assert run.picture.svg.count("he-is-done") == 31  # no call is folded away


def test_the_solution_for_the_shared_variable_repeats_no_call_and_the_plain_repair_passes():
    exercise = bank()["shared-variable"]
    solution = define(exercise.solution, "count_boxes")
    assert [call.args["n"] for call in he.trace(solution, 4).calls] == [4, 3, 2, 1]
    repaired = define(exercise.starter.replace("    global left\n", ""), "count_boxes")
    assert exercise.judge(repaired).status == "right"


def test_near_misses_get_their_own_reply():
    tree, repeats = bank()["read-the-tree"], bank()["repeated-calls"]
    for pegs in ("B A", "A B", "A C", "C B"):
        assert "The disk is right" in repr(tree.judge(f"4 {pegs}"))
    fib = functions_of(6).fib
    counts = [[call.args["n"] for call in he.trace(fib, n).calls].count(2) for n in (7, 9)]
    assert "`fib(8 - 1)`" in repr(repeats.judge(counts[0]))
    assert "`fib(8 + 1)`" in repr(repeats.judge(counts[1])) and counts[1] == fib(8)


def test_lesson_5():
    assert functions_of(5).F(64) // (365 * 86_400) == 584_942_417_355
    assert [comb(n, 4) + comb(n, 2) + 1 for n in range(1, 7)] == [1, 2, 4, 8, 16, 31]


def test_lesson_6():
    lesson = functions_of(6)
    endless = he.trace(lesson.bottomless, 2, "A", "B", "C")
    assert (endless.output, type(endless.error)) == ("", RecursionError)
    assert [n for n in range(6) if he.trace(lesson.trips, n).error] == [1, 3, 5]
    printed = [he.trace(lesson.doubter, n, "A", "B", "C").output for n in (1, 2, 3)]
    assert [he.check_moves(text).verdict for text in printed] == ["optimal", "optimal", "illegal"]
    assert [call.args["n"] for call in he.trace(lesson.fib, 5).calls].count(2) == 3
    assert lesson.calls_made(15) == 1973 == 2 * lesson.fib(16) - 1
    assert 2 * functions_of(8).fib_cached(41) - 1 > 300_000_000


def test_lesson_6_ends_with_a_mistake_that_the_learner_finds_by_answering():
    code = re.search(r"def highest.*?(?=```)", text_of(6), re.DOTALL)[0]
    examples = eval(re.search(r"diagnose\(highest, examples=(.*)\)", text_of(6))[1])
    report = he.diagnose(define(code, "highest"), examples=examples)
    assert report.line is None
    while question := report.question:
        is_right = repr(eval(question.subject, {"highest": max})) == question.value
        answers = [*report.answers, question.yes if is_right else question.no]
        report = he.diagnose(define(code, "highest"), examples=examples, answers=answers)
    assert (report.call, len(answers)) == ("highest([5, 3, 9, 4])", 3)
    fixed = define(code.replace("> scores[1]", "> rest"), "highest")
    assert he.diagnose(fixed, examples=examples, answers=answers).verdict == "correct"


def test_lesson_6_has_a_function_that_the_learner_checks_and_breaks():
    code = re.search(r"def my_function.*?(?=```)", text_of(6), re.DOTALL)[0]
    versions = [code, re.sub(r"    if n == 0:\n.*\n", "", code), code.replace("n - 1", "n")]
    found = [he.diagnose(define(each, "my_function"), inputs=[0, 1, 2, 5, 10]) for each in versions]
    assert [(each.verdict, each.fault) for each in found] == [
        ("unchecked", None),
        ("wrong", "base-case-missing"),
        ("wrong", "no-progress"),
    ]


def test_lesson_7():
    lesson = functions_of(7)
    assert (lesson.slow_calls(64), lesson.fast_calls(64), lesson.fast_calls(10**3)) == (65, 8, 11)
    assert he.trace(lesson.fast_power, 1, 10**6).call_count == 21
    run = he.trace(lesson.merge_sort, list(range(64, 0, -1)))
    assert run.result == list(range(1, 65))
    assert [call.name for call in run.calls].count("merge_sort") == 127
    primes = [2, 3, 5, 7, 11, 13, 17]
    assert [n for n in range(20) if lesson.contains(primes, n)] == primes
    assert max(he.trace(lesson.contains, primes, n).call_count for n in range(20)) == 4


def test_every_level_of_merge_sort_does_the_same_work():
    for n, levels in [(64, 7), (128, 8), (256, 9)]:
        bars = functions_of(7).work_by_level(n).axes[0].patches
        assert [bar.get_width() for bar in bars] == [n] * levels
