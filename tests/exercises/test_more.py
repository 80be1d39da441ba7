"""`more=` draws further inputs: the same ones everywhere, and `assign` stores them."""

import hashlib
import re
from dataclasses import replace

import pytest
from classroom.school import answered, grade, read, write_folder
from our_bank import bank, single_checks

from hanoi_edu.checking.running.source import define
from hanoi_edu.checking.specs import inputs_of
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.cli import main
from hanoi_edu.exercises import Code, Draws, Moves, Prints, Returns, Source
from hanoi_edu.exercises.exercise_json import from_text, to_text

SOLUTION = "def total(n):\n    return n + total(n - 1) if n else 0"
FILE = f"""
import random as unseeded
from hanoi_edu.exercises import Code, Returns
EXERCISES = [Code(id="total", title="Total", statement="Add 1 to n.", function="total",
    starter="def total(n):\\n    ...", solution={SOLUTION!r}, example=(3,),
    check=Returns([0, 1, 200], most_calls=lambda n: n + 2, more=MORE))]
"""
TOTAL = Code(
    id="total",
    title="Total",
    statement="Add 1 to n.",
    function="total",
    starter="def total(n):\n    ...",
    solution=SOLUTION,
    check=Returns([0, 1, 50], more=lambda random: random.randint(0, 19)),
    example=(3,),
)


def wrong_from(n):
    return f"def total(n):\n    return n + total(n - 1) + (n == {n}) if n else 0"


def attempt(exercise, source):
    return exercise.attempt(define(source, exercise.function))


def assign(tmp_path, more):
    (tmp_path / "own.py").write_text(FILE.replace("MORE", more), encoding="utf-8")
    return main(["assign", "--exercises", str(tmp_path / "own.py"), "--out", str(tmp_path / "hw")])


@pytest.mark.parametrize("kind", [Returns, Prints, Draws, Moves])
def test_dozens_are_drawn_and_a_small_domain_is_covered_once(kind):
    assert len(set(inputs_of(kind([0], more=lambda random: random.randint(1, 999))))) == 49
    small = kind([7, 0], more=lambda random: random.randint(0, 30))
    assert inputs_of(small) == [(n,) for n in range(31)]


def test_without_more_the_authors_order_stays():
    assert inputs_of(Returns([3, 1, 2])) == [(3,), (1,), (2,)]


def test_a_list_that_more_returns_again_and_again_is_copied():
    items = [1, 2, 3]
    assert len(inputs_of(Returns([], more=lambda random: random.shuffle(items) or items))) == 6


def test_feedback_shows_the_smallest_failure_of_chosen_and_drawn():
    tried = attempt(TOTAL, wrong_from(13))
    assert tried.failing == (13,) and "total(13)" in tried.feedback.headline
    assert "all 21 inputs" in attempt(TOTAL, SOLUTION).feedback.headline


def test_the_shallowest_drawing_comes_first_whatever_its_length():
    pen = Source("he.Pen()")
    check = Draws([(pen, 300, 0)], more=lambda r: (pen, r.randint(10, 99), r.randint(0, 3)))
    depths = [depth for _pen, _length, depth in inputs_of(check)]
    assert depths == sorted(depths)


def test_the_bank_draws_the_same_inputs_on_every_python():
    """After a change to the bank's inputs, put in the new digest."""
    inputs = [inputs_of(each.check) for each in single_checks().values()]
    assert hashlib.sha256(repr(inputs).encode()).hexdigest()[:16] == "cbaea97022d0f80d"


def test_a_handout_holds_the_smaller_half_and_nothing_of_the_rest():
    (shown,) = from_text(to_text([TOTAL.without_solution()]))
    assert inputs_of(shown.check) == [(n,) for n in range(11)]
    assert attempt(shown, wrong_from(10)).failing == (10,)
    assert "held back" in repr(attempt(shown, wrong_from(11)).feedback)


def test_a_stored_check_of_moves_keeps_the_positions_of_drawn_inputs():
    exercise = bank()["closed-road"]
    (stored,) = from_text(to_text([replace(exercise, id="own")]))
    assert inputs_of(stored.check) == inputs_of(exercise.check)
    assert stored.check.ends_of((2, "C", "A", "B")) == ("CC", "BB")
    assert attempt(stored, exercise.solution).feedback.status == "right"


def test_assign_stores_what_it_drew_and_grade_tries_it(tmp_path):
    assert assign(tmp_path, "lambda random: unseeded.randint(2, 150)") == 0
    (tmp_path / "own.py").unlink()
    hw = tmp_path / "hw"
    (exercise,) = Assignment.load(hw).exercises()
    *_smaller, (largest_drawn,), _chosen = inputs = inputs_of(exercise.check)
    assert len(inputs) == 51 and read(hw / "teacher" / "assignment.json")["format"] == 3
    slip = f"(top and n == {largest_drawn})"
    source = f"def total(n, top=True):\n    return n and n + total(n - 1, False) + {slip}"
    key = read(hw / "teacher" / "key.ipynb")
    work = {"a.ipynb": answered(key, "a"), "b.ipynb": answered(key, "b", total_answer=source)}
    rows = grade(hw, write_folder(tmp_path / "in", work))
    assert (rows["a"]["score"], rows["b"]["score"]) == ("2", "0")


@pytest.mark.parametrize(
    "more, said",
    [
        ("[5, 6]", "Give `more` as a function"),
        ("30", "Give `more` as a function"),
        ("0", "Give `more` as a function"),
        ("lambda: 3", "`more` fails with TypeError.*takes a `random.Random`"),
        ("lambda random: random.choice([])", "`more` fails with IndexError"),
        (
            "lambda random: (1, 2)",
            r"`more` drew \(1, 2\)\. The listed inputs have another number of arguments",
        ),
        ("lambda random: -random.randint(1, 3)", r"solution fails.*total\(-1\).*`more` drew that"),
        ("lambda random: object()", "`more` drew .*Inputs may hold only numbers"),
        ("lambda random: None", "`more` drew None"),
    ],
)
def test_assign_names_a_slip_in_more(more, said, tmp_path, capsys):
    assert assign(tmp_path, more) == 2
    assert re.search(f'(?s)Exercise "total": .*{said}', capsys.readouterr().err)
    assert not (tmp_path / "hw").exists()
