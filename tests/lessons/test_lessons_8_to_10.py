"""The code that lessons 8 to 10 teach is right, and so are the numbers in their prose."""

import ast
import json
import re
from collections import Counter
from functools import cache
from itertools import product
from types import SimpleNamespace

import pytest
from our_bank import bank
from our_lessons import SOURCES

import hanoi_edu as he
from hanoi_edu.puzzle.rules import Board
from hanoi_edu.widgets.monks import YEAR, date_after


def lesson(number):
    """A lesson's text, and the functions that it defines."""
    (source,) = SOURCES.glob(f"{number:02}_*.md")
    text, names = source.read_text(encoding="utf-8"), {"cache": cache, "he": he}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        definitions = [node for node in ast.parse(code).body if isinstance(node, ast.FunctionDef)]
        exec(compile(ast.Module(definitions, []), source.name, "exec"), names)
    return SimpleNamespace(text=text, **names)


def versions(name):
    """Each number that a prediction may be dealt, with its stated answer."""
    exercise = bank()[name]
    (values,) = exercise.numbers.values()
    return [(value, exercise.solution(value)) for value in values]


def printed(moves):
    return "".join(f"{move.source} -> {move.target}\n" for move in moves)


def test_the_calls_of_fibonacci():
    code = lesson(8)
    assert [code.plain(n) for n in (5, 20)] == [15, 21_891]
    assert [code.with_memo(n) for n in (5, 20, 100)] == [9, 39, 199]
    assert all(code.plain(n) == 2 * code.fib(n + 1) - 1 for n in range(12))
    assert (2 * code.fib_cached(101) - 1) / 10**9 / YEAR > 30_000
    for n, answer in versions("calls-after-folding"):
        assert code.with_memo(n) == answer


def test_hanoi_has_few_different_calls():
    code = lesson(8)
    calls = [call.values for call in he.trace(code.count, 10, "A", "B", "C").calls]
    rows = Counter(values[0] for values in set(calls))
    assert (len(calls), rows.total()) == (1023, 27)
    assert [rows[n] for n in range(10, 0, -1)] == [1, 2] + [3] * 8
    for n, answer in versions("distinct-hanoi-calls"):
        code.count_cached.cache_clear()
        assert code.count_cached(n, "A", "B", "C") == 2**n - 1
        assert code.count_cached.cache_info().currsize == answer
    assert (2**64 - 1) / 10**9 / YEAR > 500


def test_the_moves_given_to_the_board_are_those_that_the_cached_function_prints(capsys):
    code = lesson(8)
    code.hanoi(4, "A", "B", "C")
    lines = capsys.readouterr().out.replace(" ", "").split()
    assert len(lines) == 9
    assert json.dumps([line.replace("->", "") for line in lines]) in code.text
    board = Board("AAAA")
    assert [board.move(line[0], line[-1]).disk for line in lines[:8]] == [1, 2, 1, 3, 1, 2, 1, 2]
    assert board.refusal(lines[8][0], lines[8][-1])
    assert code.moves(6, "A", "B", "C") == [move.source + move.target for move in he.solve(6)]


@pytest.mark.parametrize("n", range(9))
def test_the_three_ways_without_recursion_make_the_classic_moves(n, capsys):
    code = lesson(9)
    for solver in (code.hanoi_stack, code.hanoi_loop):
        solver(n)
        assert capsys.readouterr().out == printed(he.solve(n))
    for k, move in enumerate(he.solve(n), start=1):
        assert code.move_number(n, k) == move
        assert code.disk_of(k) == move.disk


def test_the_numbers_of_lesson_9():
    code = lesson(9)
    assert code.move_number(3, 6) == (2, "B", "C")
    assert code.move_number(64, 10**18) == he.move_at(64, 10**18) == (19, "A", "B")
    assert [date_after(2 ** (disk - 1))[0] for disk in (33, 34)] == [2019, 2155]
    assert f"{date_after(2**63)[0]:,}" in code.text
    for k, answer in versions("which-disk-moves"):
        assert list(he.solve(10))[k - 1].disk == answer
    tallest = bank()["tallest-todo"].solution
    assert all(max(map(len, he.show.jobs(n).data["turns"])) == tallest(n) for n in range(1, 8))


def test_the_numbers_of_lesson_10():
    code = lesson(10)
    from_goal = code.distances("CCCC")
    assert from_goal["BCAB"] == 10
    assert "BCAB" not in [he.position_after(4, k) for k in range(16)]
    assert (max(from_goal.values()), Counter(from_goal.values())[15]) == (15, 16)
    assert {p for p in from_goal if len(code.neighbours(p)) < 3} == {"AAAA", "BBBB", "CCCC"}
    assert round(3**20 / 10**9, 1) == 3.5
    for n, answer in versions("count-the-edges"):
        assert sum(len(code.neighbours(p)) for p in code.distances("A" * n)) == 2 * answer
    for pile, once, twice in [(2, 7, 5), (3, 15, 9)]:
        assert len(code.finish("B" * pile, "C")) + 1 + len(code.finish("C" * pile, "A")) == once
        assert he.shortest_path("B" * pile + "A", "A" * pile + "B").count == twice


def test_search_recursion_and_the_package_agree_on_all_pairs():
    code = lesson(10)
    for start in map("".join, product("ABC", repeat=4)):
        for goal, distance in code.distances(start).items():
            path = he.shortest_path(start, goal)
            assert distance == path.count
            if len(set(goal)) == 1:
                assert code.finish(start, goal[0]) == [move.source + move.target for move in path]
            if start[-1] != goal[-1] and 1 in (len(set(start)), len(set(goal))):
                assert [move.disk for move in path].count(4) == 1


ROUTES_TO_THE_CORNER = """
def city_routes(east, north, memo):
    if east < 0 or north < 0:
        return 0
    if east == 0 and north == 0:
        return 1
    if (east, north) not in memo:
        going_east = city_routes(east - 1, north, memo)
        memo[east, north] = going_east + city_routes(east, north - 1, memo)
    return memo[east, north]
"""


def test_a_memoised_answer_passes_with_another_base_case_and_fails_without_its_memo():
    exercise = bank()["mend-the-memo-key"]
    forgetful = ROUTES_TO_THE_CORNER.replace("(east, north) not in memo", "True")
    assert exercise.verdict_on(ROUTES_TO_THE_CORNER).feedback.status == "right"
    assert exercise.verdict_on(forgetful).feedback.mistake == "too-many-calls"
