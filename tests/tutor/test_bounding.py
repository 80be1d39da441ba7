"""An edit that makes huge values is given up before it fills the memory."""

import ast
import itertools
import math

import pytest

from hanoi_edu.tutor.bounding import BOUNDED, bounded, count_parts, with_bounds


def run_bounded(source):
    names = {BOUNDED: bounded, "itertools": itertools, "math": math}
    exec(compile(with_bounds(ast.parse(source)), "", "exec"), names)
    return names["x"]


@pytest.mark.parametrize("step", ["x = x + x", "x += x", "x = 3 * x", "x *= 3", "x = 9 ** 9**9"])
def test_a_value_may_not_grow_without_end(step):
    with pytest.raises(OverflowError):
        run_bounded(f"x = [1]\nfor i in range(15): {step}")


@pytest.mark.parametrize(
    "code",
    [
        "text.replace('a', text)", "text.join(text)", "'a'.ljust(10**7)", "pow(9, 10**6)",
        "1 << 10**7", "math.factorial(200_000)", "list(itertools.permutations(text[:9]))",
    ],
)  # fmt: skip
def test_one_step_may_not_make_a_huge_value(code):
    with pytest.raises(OverflowError):
        run_bounded(f"text = 'a' * 1000\nx = {code}")


@pytest.mark.parametrize(
    "code",
    [
        "'aab'.replace('a', 'cd', 1)", "'-'.join(c for c in 'abc')", "pow(2**40, 2)",
        "pow(7, 10**9, 13)", "math.pow(2, 3)", "3 << 4", "[*itertools.product('ab', repeat=2)]",
        "(lambda factorial: factorial(10**9))(lambda n: n)",
    ],
)  # fmt: skip
def test_small_steps_give_what_python_gives(code):
    assert run_bounded(f"x = {code}") == eval(code)


def test_small_values_are_worked_out_as_ever():
    assert run_bounded("x = y = [2**3]\ny += 2 * x\nx[0] *= 2") == [16, 8, 8]


def test_a_shared_part_counts_each_time_and_a_cycle_once():
    nested, cycle = [], []
    cycle.append(cycle)
    for _level in range(60):
        nested = [nested, nested]
    assert 1000 < count_parts(nested, 1000) < 1010 and count_parts(cycle, 1000) == 1
