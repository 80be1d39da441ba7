"""Labels tell a call from its neighbours, in programs as people write them (model-written)."""

from collections import deque
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.drawing.folding import WHOLE
from hanoi_edu.drawing.labels import Labels
from hanoi_edu.drawing.tree import COLUMN, CallMark, draw_tree

TEXT = (Path(__file__).parent / "data" / "programs.txt").read_text(encoding="utf-8")
PROGRAMS = dict(block.split("\n", 1) for block in TEXT.split("### ")[1:])


def run_of(name):
    names = {"he": he, "__name__": "__main__"}
    exec(PROGRAMS[name], names)
    return names["run"]


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_small_tree_is_whole_and_no_call_looks_like_its_caller(name):
    run = run_of(name)
    labels, svg = Labels(run), run.picture.svg
    wanted = [call for call in run.calls if run.call_count <= WHOLE or not labels.is_helper(call)]
    assert run.error is None and run.picture.width <= COLUMN
    assert svg.count("he-is-done") >= len(wanted)
    for call in run.calls:
        for child in call.children:
            assert (child.name, labels.short(child)) != (call.name, labels.short(call))


@pytest.mark.parametrize(
    ("name", "number", "full", "short"),
    [
        ("twigs", 1, "total(Twig(3))", "Twig(3)"),
        ("bst_method", 1, "Node(3, …).size()", "Node(3,…)"),
        ("reverse_linked", 1, "reverseList(ListNode(2, …))", "ListNode(2,…)"),
        ("two_dataclasses", 1, "mirrored(TreeNode(3), TreeNode(3))", "TreeNode(3) TreeNode(3)"),
        ("dict_bst", 1, "height({'value': 2, …})", "{'value':2,…}"),
        ("graph_objects", 1, "tour(City('Bergen', …))", "City('Bergen',…)"),
        ("graph_dict", 1, "dfs(graph, 'B', visited)", "'B'"),
        ("paint", 1, "paint(grid, 3, 2)", "3 2"),
        ("queens", 2, "place(board, 1)", "1 [0][0]=1"),
        ("sudoku_method", 2, "solve()", "board[0][0]=1"),
        ("choose", 6, "choose([1, 3], [2], found)", "[1,3] [2]"),
        ("subsets", 2, "subsets(items, 2, [1, 2], results)", "2 [1,2]"),
        ("memo_decorator", 2, "wrapper(2)", "2"),
        ("memo_dict", 1, "edits(a, b, 2, 2, memo)", "2 2"),
    ],
)
def test_labels(name, number, full, short):
    run = run_of(name)
    labels, call = Labels(run), run.calls[number]
    assert (labels.full(call), labels.short(call)) == (full, short)


ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary()
VALUES = st.recursive(
    ATOMS | st.frozensets(ATOMS),
    lambda inner: (
        st.lists(inner).flatmap(lambda items: st.sampled_from([items, tuple(items), deque(items)]))
        | st.dictionaries(ATOMS, inner)
        | st.builds(SimpleNamespace, key=inner, link=inner)
    ),
    max_leaves=12,
)


@given(st.lists(VALUES, min_size=1, max_size=4))
def test_any_values_get_labels_that_fit(values):
    def each(value, rest):
        return each(rest[0], rest[1:]) if rest else value

    run = he.trace(each, values[0], values[1:])
    assert run.picture.width <= COLUMN and "each(" in run._repr_html_()
    assert all(Labels(run).full(call).isprintable() for call in run.calls)


def test_none_is_shown_only_where_it_is_an_answer():
    found, painted = run_of("find_none"), run_of("paint")
    assert {Labels(found).result(call) for call in found.calls} == {"None"}
    assert {Labels(painted).result(call) for call in painted.calls} == {""}


def test_a_cut_value_can_be_opened():
    run = run_of("binary_search")
    whole = repr(list(range(0, 200, 2)))
    assert Labels(run).cut(run.calls[1]) == [("items", whole)]
    assert run._repr_html_().count(whole) == 1
    third = he.trace(lambda length: 0, 100 / 3)
    assert Labels(third).full(third.root) == "<lambda>(33.3…)"
    assert Labels(third).cut(third.root) == [("length", repr(100 / 3))]


def test_a_tree_with_nothing_cut_has_nothing_to_open():
    def hanoi(n, source, spare, target):
        if n:
            hanoi(n - 1, source, target, spare)
            hanoi(n - 1, spare, source, target)

    assert "<details>" not in he.trace(hanoi, 4, *"ABC")._repr_html_()


@pytest.mark.parametrize("number", [0, 7, 200, 464])
def test_the_call_to_blame_is_never_folded_away(number):
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    run = he.trace(fib, 12)
    blamed = run.calls[number]
    picture = draw_tree(
        run, marks=dict.fromkeys(run.calls, CallMark.RIGHT) | {blamed: CallMark.BLAMED}
    )
    assert f"The mistake is in {blamed!r} = {blamed.result}." in picture.alt
    assert picture.svg.count(">!") == 2  # on the call, and in the legend
    assert "calls not drawn" in picture.svg


def test_the_call_that_is_asked_about_is_drawn_even_in_a_folded_tree():
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    run = he.trace(fib, 12)
    picture = draw_tree(run, marks={run.calls[200]: CallMark.ASKED})
    assert f"The question is about {run.calls[200]!r}" in picture.alt
    assert picture.svg.count(">?") == 2  # on the call, and in the legend
