import pytest
from every_distance import distances

from hanoi_edu.plots import repeats, rings, ruler
from hanoi_edu.plots.calls import MOST_BARS
from hanoi_edu.puzzle.rules import CLASSIC


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def tops(figure):
    return [bar.get_y() + bar.get_height() for bar in figure.axes[0].containers[-1]]


def test_repeats_counts_each_different_call():
    figure = repeats(fib, 12)
    assert tops(figure) == [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 89]
    assert figure.alt == "fib(12): 465 calls, 13 different"


def test_repeats_limits_its_bars_and_keeps_text_as_text():
    def shrink(word):
        return word and shrink(word[1:])

    figure = repeats(shrink, "$\\bad$" * 10)
    assert len(tops(figure)) == MOST_BARS
    assert "61 different" in figure.alt
    assert "<img" in figure._repr_html_()


def test_repeats_explains_a_run_that_fails():
    def endless(n):
        return endless(n)

    with pytest.raises(ValueError, match="base case"):
        repeats(endless, 1)


def test_the_ruler_is_oeis_a001511():
    assert tops(ruler(4)) == [1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1]


def test_the_right_half_of_the_rings_is_the_left_half_doubled():
    sizes = tops(rings(distances("CCCC", CLASSIC)))
    assert sizes[8:] == [2 * size for size in sizes[:8]]
    assert (sum(sizes), sizes[-1]) == (81, 16)


@pytest.mark.parametrize("given", [{}, [1, 2], {"AB": "far"}, {"AX": 1}])
def test_rings_refuses_what_is_no_search_result(given):
    with pytest.raises((TypeError, ValueError), match="dictionary|whole number|not a position"):
        rings(given)
