"""One set of cases for both layouts of the tree: the still's in Python, and the player's."""

import re
from xml.etree import ElementTree

import pytest

import hanoi_edu as he
from hanoi_edu.drawing.tree import draw_tree


def merge(a, b):
    return sorted(a + b)


def merge_sort(xs):
    half = len(xs) // 2
    return merge(merge_sort(xs[:half]), merge_sort(xs[half:])) if half else xs


def act(n):
    pass


def before(n):
    if n:
        act(n), act(n), act(n)
        before(n - 1), before(n - 1)


def between(n):
    if n:
        between(n - 1)
        act(n), act(n), act(n)
        between(n - 1)


def around(n):
    if n:
        act(n), around(n - 1), act(n), act(n), around(n - 1), act(n), merge([], [])


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def fan(n):
    for _ in range(n):
        fan(0)


# A call, and the boxes right under it from left to right. "call" is a call of the same function.
CASES = {
    "a small merge sort": (merge_sort, [3, 1, 2], "call, call, merge"),
    "a large merge sort": (merge_sort, list(range(12, 0, -1)), r"call, call, \+1 merge"),
    "helpers first": (before, 3, r"\+3 act, call, call"),
    "helpers between": (between, 3, r"call, \+3 act, call"),
    "helpers all round": (around, 3, r"\+1 act, call, \+2 act, call, \+2"),
    "no helpers": (fib, 5, "call, call"),
    "a folded tree": (fib, 12, "call, call"),
    "a long row": (fan, 200, r"(call, )+\+\d+, call"),
}
READ_BOXES = """player => [...player.querySelectorAll(".he-node")].map((node) => {
    const { e: x, f: y } = node.transform.baseVal[0].matrix;
    const half = node.querySelector("rect").width.baseVal.value / 2;
    return [y, x - half, x + half, node.querySelector("text").textContent];
})"""


def in_still(player, path, visit):
    wide = draw_tree(player.trace, 2000)  # so that no tree is turned sideways
    for node in ElementTree.fromstring(wide.svg).iterfind(".//{*}g[@class]"):
        x, y, width = (float(node[0].get(name)) for name in ("x", "y", "width"))
        yield y, x, x + width, node[1].text


def in_player(player, path, visit):
    player.at(0, end=True).save(path.with_suffix(".html"))
    return visit(path.with_suffix(".html")).page.locator(".he-player").evaluate(READ_BOXES)


@pytest.mark.parametrize("read", [in_still, in_player])
@pytest.mark.parametrize("case", CASES)
def test_boxes_stand_in_the_order_of_their_calls(case, read, tmp_path, visit):
    function, argument, expected = CASES[case]
    player = he.watch(function, argument)
    boxes = sorted(map(tuple, read(player, tmp_path / "tree", visit)))
    second_row = [label for y, *_, label in boxes if y == boxes[1][0]]
    kinds = [re.match(r"\+.*|merge(?=\()|", label)[0] or "call" for label in second_row]
    assert re.fullmatch(expected, ", ".join(kinds))
    counts = [re.match(r"\+([\d,]+)", label) for *_, label in boxes]
    assert sum(int(c[1].replace(",", "")) if c else 1 for c in counts) == player.trace.call_count
    assert all(a[0] < b[0] or a[2] <= b[1] for a, b in zip(boxes, boxes[1:], strict=False))


def is_new(chosen, item):
    return item not in chosen


def orders(chosen):
    for item in range(3):
        if is_new(chosen, item) and len(chosen) < 1:
            orders([*chosen, item])


@pytest.mark.parametrize(("chosen", "folds"), [([2], False), ([], True)])
def test_helpers_of_a_small_tree_fold_only_if_it_is_too_wide(chosen, folds, tmp_path, visit):
    he.watch(orders, chosen).at(0, end=True).save(tmp_path / "tree.html")
    player = visit(tmp_path / "tree.html", width=700).page.locator(".he-player")
    labels = [label for *_, label in player.evaluate(READ_BOXES)]
    assert ("+3 is_new" in labels) == folds
    assert sum(label.startswith("is_new(") for label in labels) == (0 if folds else 3)
    assert player.locator(".he-levels").evaluate("el => el.scrollWidth <= el.clientWidth")


def test_a_short_label_with_brackets_has_commas():
    svg = draw_tree(he.trace(merge_sort, [3, 1, 2]), 420).svg
    assert ">merge([3], [1,2])<" in svg
