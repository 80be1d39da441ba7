"""The code that lessons 11 and 12 teach, and the facts that their prose states."""

import ast
import re
from functools import cache
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest

import hanoi_edu as he
from hanoi_edu.puzzle.rules import Board
from hanoi_edu.puzzle.variants import CLOCKWISE, DOUBLE, NEIGHBOURS
from notebooks.source.exercises.lesson12 import STAR, STAR_COUNT, STAR_MOVES

SOURCES = Path(__file__).parents[2] / "notebooks" / "source"
FOUR = he.Rules(pegs=4)


def functions_in(code):
    tree, names = ast.parse(code), {"he": he, "cache": cache}
    tree.body = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    exec(compile(tree, "lesson", "exec"), names)
    return SimpleNamespace(**names)


def taught_in(name):
    text = (SOURCES / name).read_text(encoding="utf-8")
    return functions_in("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)))


ELEVEN, TWELVE = taught_in("11_change_the_rules.md"), taught_in("12_four_pegs.md")


def assert_shortest(moves, n, goal, rules):
    board = Board(rules.tower(n), rules)
    for source, target in moves:
        board.move(source, target)
    assert board.position == rules.tower(n, goal)
    assert len(moves) == he.search(n, board.position, rules).count


@pytest.mark.parametrize(
    ("name", "pegs", "rules"),
    [
        ("end_to_end", "ABC", NEIGHBOURS),
        ("one_step", "ACB", CLOCKWISE),
        ("two_steps", "ABC", CLOCKWISE),
        ("doubles", "ABC", DOUBLE),
    ],
)
def test_each_solver_of_lesson_11_is_shortest_and_counted_rightly(name, pegs, rules, capsys):
    for n in range(6):
        getattr(ELEVEN, name)(n, *pegs)
        moves = [line.split(" -> ") for line in capsys.readouterr().out.splitlines()]
        assert_shortest(moves, n, pegs[-1], rules)
        count = 2 * (2**n - 1) if name == "doubles" else getattr(ELEVEN, f"{name}_count")(n)
        assert count == len(moves)


def test_the_clockwise_counts():
    p, q = ELEVEN.one_step_count, ELEVEN.two_steps_count
    assert (p(2), q(2), p(6), q(6)) == (5, 7, 327, 447)
    assert all(q(n) == 2 * q(n - 1) + 2 * q(n - 2) + 3 for n in range(2, 12))


def test_the_fewest_roads_that_will_do_are_a_circle():
    few = [" ".join(pairs) for size in range(4) for pairs in combinations(he.Rules().pairs, size)]
    enough = {allowed for allowed in few if he.search(6, rules=he.Rules(allowed=allowed))}
    assert enough == {"AB BC CA", "AC BA CB"}


def test_closed_road_solves_other_rules_with_another_test(capsys):
    from notebooks.source.exercises.lesson11 import CLOSED_ROAD

    for rules in (NEIGHBOURS, CLOCKWISE):
        test = f"source + target not in {rules.pairs}"
        code = CLOSED_ROAD.replace('source == "A" and target == "C"', test)
        functions_in(code).closed_road(5, *"ABC")
        moves = [line.split(" -> ") for line in capsys.readouterr().out.splitlines()]
        assert_shortest(moves, 5, "C", rules)


def test_the_four_peg_solver_is_shortest():
    for n in range(8):
        assert_shortest(TWELVE.four_pegs(n, *"ABCD"), n, "D", FOUR)
    assert len(TWELVE.four_pegs(64, *"ABCD")) == TWELVE.fewest(64) == 18_433


def test_parking_half_holds_eight_times_and_then_fails():
    assert [n for n in range(10) if TWELVE.park_half(n) != TWELVE.fewest(n)] == [9]
    assert TWELVE.park_half(9) == 49
    assert [k for k, cost in enumerate(TWELVE.split_costs(9)) if cost == 41] == [5, 6]


def test_six_disks_park_in_five_moves_and_rest_for_seven():
    board = Board("A" * 6, FOUR)
    parked = [board.move(*move).disk <= 3 for move in TWELVE.four_pegs(6, *"ABCD")]
    assert parked == [True] * 5 + [False] * 7 + [True] * 5


def test_without_its_cache_fewest_doubles_its_calls_with_each_disk():
    code = (SOURCES / "12_four_pegs.md").read_text(encoding="utf-8").replace("@cache\n", "")
    slow = functions_in(re.search(r"def split_costs.*?(?=```)", code, re.DOTALL)[0])
    for n in range(9):
        assert sum(call.name == "fewest" for call in he.trace(slow.fewest, n).calls) == 2**n


def test_what_more_pegs_save_on_64_disks():
    three, four, six = (he.solve_pegs(64, pegs).count for pegs in (3, 4, 6))
    assert round(three / (365.25 * 24 * 3600) / 1e9) == 585
    assert round(three / four / 1e15, 1) == 1
    assert four / six < 30


def test_five_pegs_agree_with_search_as_the_exercise_says():
    assert all(he.solve_pegs(n, 5).count == he.search(n, rules=he.Rules(5)).count for n in range(8))
    assert he.solve_pegs(20, 5).count == 111


def test_the_capstones_recurrence_and_solver_agree_with_search():
    count, solver = functions_in(STAR_COUNT).star_count, functions_in(STAR_MOVES).star_moves
    for n in range(9):
        assert_shortest(solver(n, *"ACD"), n, "D", STAR)
        assert count(n) == len(solver(n, *"ACD"))
