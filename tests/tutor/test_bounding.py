"""An edit that makes huge values is given up before it fills the memory."""

import ast

import pytest

from hanoi_edu.tutor.bounding import BOUNDED, bounded, count_parts, with_bounds


def run_bounded(source):
    names = {BOUNDED: bounded}
    exec(compile(with_bounds(ast.parse(source)), "", "exec"), names)
    return names["x"]


@pytest.mark.parametrize("step", ["x = x + x", "x += x", "x = 3 * x", "x *= 3", "x = 9 ** 9**9"])
def test_a_value_may_not_grow_without_end(step):
    with pytest.raises(OverflowError):
        run_bounded(f"x = [1]\nfor i in range(15): {step}")


def test_small_values_are_worked_out_as_ever():
    assert run_bounded("x = y = [2**3]\ny += 2 * x\nx[0] *= 2") == [16, 8, 8]


def test_a_shared_part_counts_each_time_and_a_cycle_once():
    nested, cycle = [], []
    cycle.append(cycle)
    for _level in range(60):
        nested = [nested, nested]
    assert 1000 < count_parts(nested, 1000) < 1010 and count_parts(cycle, 1000) == 1
