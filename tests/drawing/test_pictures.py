"""The pictures of data, by property and on the model-written cases in test_pictures_cases.txt."""

import linecache
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.drawing.pictures.choosing import view_of
from hanoi_edu.tracing.record import Trace

_TEXT = Path(__file__).with_name("test_pictures_cases.txt").read_text(encoding="utf-8")
_PARTS = re.split(r"^=== (.*): (\w+)\n", _TEXT, flags=re.MULTILINE)[1:]
TITLES = dict(zip(_PARTS[::3], _PARTS[1::3], strict=True))
SOURCES = dict(zip(_PARTS[::3], _PARTS[2::3], strict=True))


def run_case(name, watch):
    """What `watch` gives for the case's last line."""
    source, file, results = SOURCES[name], f"<{name}>", []
    linecache.cache[file] = (0, None, source.splitlines(True), file)
    names = {"__name__": "__main__", "Pen": he.Pen, "watch": lambda *a: results.append(watch(*a))}
    exec(compile(source, file, "exec"), names)
    return results[0]


class Seen:
    def __init__(self, fn, *args):
        trace = Trace.of(fn, args, variables=True)
        self.steps = list(trace.steps())
        self.view = view_of(trace, self.steps)

    def pictures(self, kind=None):
        """Each step of this kind, with its picture as XML."""
        for index, step in enumerate(self.steps):
            if kind in (None, step.kind):
                yield step, ElementTree.fromstring(self.view.at(index).svg)

    def captions(self, kind=None):
        every = [svg.get("aria-label") for _step, svg in self.pictures(kind)]
        return [new for old, new in zip(["", *every], every, strict=False) if new and new != old]


def boxes(svg, look):
    """The labelled boxes with this look, as (x, y, label), from left to right."""
    groups = [g for g in svg.iterfind(f".//*[@data-look='{look}']") if len(g) == 2]
    return sorted((float(g[1].get("x")), float(g[1].get("y")), g[1].text) for g in groups)


@pytest.mark.parametrize("name", SOURCES)
def test_each_function_gets_the_picture_that_suits_it(name, tmp_path):
    player = run_case(name, he.watch)
    assert player.data["notice"] == ""
    assert (player.data["picture"] or {"title": "none"})["title"] == TITLES[name]
    player.save(tmp_path / "still.svg")
    texts = [text.text for text in ElementTree.parse(tmp_path / "still.svg").iterfind(".//{*}text")]
    assert (TITLES[name] in texts) == (TITLES[name] != "none")


def front(s, offset):
    return s and front(s[1:], offset + 1)


def back(s, offset):
    return s and back(s[:-1], offset)


def ends(s, offset):
    inner = s[1:-1]
    return len(s) > 1 and ends(inner, offset + 1)


def halves(s, offset):
    half = len(s) // 2
    return half and (halves(s[:half], offset), halves(s[half:], offset + half))


def either(s, offset):
    if len(s) % 2:
        return either(s[1:], offset + 1)
    return s and either(s[:-1], offset)


@given(st.text("ab", min_size=2, max_size=7), st.sampled_from([front, back, ends, halves, either]))
def test_a_slice_is_marked_where_it_came_from_even_among_equal_letters(word, fn):
    for step, svg in Seen(fn, word, 0).pictures("call"):
        part, offset = step.call.values
        cells = sorted(boxes(svg, "owned") + boxes(svg, "outside"))
        assert "".join(label for *_place, label in cells) == word
        assert boxes(svg, "owned") == cells[offset : offset + len(part)]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("binary search", ["0 8", "5 8", "5", ""]),
        ("a length", ["0 3", "0 2", "0 1", "0", ""]),
        ("one index from both ends", ["0 9", "1 8", "2 7", "3 6"]),
        ("permutations", ["0 2", "1 2", "2", "", "1", "", "0 2"]),
    ],
)
def test_the_caption_names_the_part(name, parts):
    captions = run_case(name, Seen).captions("call")
    assert [" ".join(re.findall(r"\d+", c)) for c in captions][: len(parts)] == parts


def test_ends_that_may_or_may_not_be_included_get_only_pointers():
    def span(items, low, high):
        return low < high and items[low] + span(items, low + 1, high)

    seen = Seen(span, [1, 2, 3, 4, 5, 6], 1, 3)
    assert seen.captions() == [] and ">low</text>" in seen.view.at(0).svg


def leaves(data):
    return sum([leaves(item) for item in data]) if isinstance(data, list) else 1


@given(st.lists(st.recursive(st.integers(0, 1), st.lists, max_leaves=4), min_size=1, max_size=3))
def test_each_call_has_a_node_of_its_own_even_among_equal_items(data):
    marked = []
    for step, svg in Seen(leaves, data).pictures("call"):
        [(x, y, label)], [value] = boxes(svg, "current"), step.call.values
        assert label == ("[…]" if value and isinstance(value, list) else str(value))
        marked.append((x, y))
    assert len(set(marked)) == len(marked)


def count(data):
    parts = data.values() if isinstance(data, dict) else data
    return 1 if isinstance(data, int) else sum([count(part) for part in parts])


def test_only_what_is_empty_looks_empty():
    calls = Seen(count, [[], (1,), (), {"a": 2}, {}]).pictures("call")
    labels = [boxes(svg, "current")[0][2] for _step, svg in calls]
    assert labels == ["[…]", "[]", "(…)", "1", "()", "{…}", "a: 2", "{}"]


def holds(data, wanted):
    if isinstance(data, int):
        return data == wanted
    for item in data:  # noqa: SIM110
        if holds(item, wanted):
            return True
    return False


def test_a_finished_search_marks_only_the_visited_nodes_and_has_a_key():
    (_first, start), *_, (_last, end) = Seen(holds, [1, 2, 3, [4]], 2).pictures()
    assert [label for *_, label in boxes(end, "done")] == ["1", "2"]
    assert len(boxes(start, "owned")) == len(boxes(end, "plain")) + 2 == 5
    assert "finished call" in end.itertext() and "finished call" not in start.itertext()
    [(x, _y, _label)] = boxes(end, "current")
    assert "▼" in end.get("aria-label")
    assert end.find(".//{*}path[@class='ink']").get("d").startswith(f"M{x:g} ")


@pytest.mark.parametrize("data", [[1, [2, [3, 4]], 5], [[[1]]], [*range(20), [20, 21]]])
def test_a_result_stands_under_its_own_node_and_clear_of_the_others(data):
    *_, (_step, svg) = Seen(holds, data, -1).pictures()
    nodes = boxes(svg, "done") + boxes(svg, "current")
    results = [
        (float(t.get("x")), float(t.get("y"))) for t in svg.iterfind(".//*[@class='result']")
    ]
    assert len(results) == len(nodes)
    for (x, y), (node_x, node_y, _label) in zip(sorted(results), sorted(nodes), strict=True):
        assert x == node_x and 0 < y - node_y < 20
        others = {*results, *(node[:2] for node in nodes)} - {(x, y), (node_x, node_y)}
        assert all(abs(x - a) >= 39 or abs(y - b) >= 24 for a, b in others)


def test_a_search_ends_at_the_right_empty_link_and_a_new_node_appears_there():
    seen = run_case("insert into a search tree", Seen)
    *_, (_step, at_none) = seen.pictures("call")
    stub = at_none.find(".//*[@data-look='current']")[0]
    [(x, _y, _label)] = [each for each in boxes(at_none, "waiting") if each[2] == "2"]
    assert float(stub.get("x")) > x and ">3<" not in seen.view.at(0).svg
    assert ">3<" in seen.view.at(len(seen.steps) - 1).svg


def wander(grid, row, col):
    if 0 <= row < len(grid) and 0 <= col < 3 and grid[row][col] == ".":
        grid[row][col] = "o"
        wander(grid, row + 1, col)
        wander(grid, row, col - 1)
        grid[row][col] = "." if row else "x"


@given(st.lists(st.lists(st.sampled_from(".#"), min_size=3, max_size=3), max_size=2))
def test_the_grid_is_the_one_that_the_call_was_given(rows):
    for step, svg in Seen(wander, [list("..."), *rows], 0, 2).pictures("call"):
        grid, row, col = step.call.values
        shown = {cell.get("data-cell"): cell.text for cell in svg.iterfind(".//*[@data-cell]")}
        assert shown == {str((r, c)): grid[r][c] for r in range(len(grid)) for c in range(3)}
        assert svg.find(".//*[@data-current]").get("data-current") == str((row, col))


def test_changes_and_their_undoing_are_told():
    changes = [c for c in Seen(wander, [list("#.."), list("#.#")], 0, 1).captions() if "'" in c]
    assert changes == [
        "Row 0, column 1 changes from '.' to 'o'.",
        "Row 1, column 1 changes from '.' to 'o'.",
        "Undone: row 1, column 1 goes back from 'o' to '.'.",
        "Row 0, column 1 changes from 'o' to 'x'.",
    ]
    maze = run_case("maze with x and y", Seen).captions()
    assert "Undone: row 3, column 1 is no longer marked in path." in maze


def test_a_call_is_marked_with_its_own_strokes():
    seen = run_case("koch", Seen)
    for step, svg in seen.pictures("call"):
        assert svg.get("aria-label").endswith(f"0 of {4 ** step.call.args['depth']}.")
    drawn = [
        sum(path.get("d").count("M") for path in svg.iterfind(".//*[@class='inked']"))
        for step, svg in seen.pictures("return")
        if step.call.args["depth"] == 1
    ]
    assert drawn == [4, 8, 12, 16]


def test_a_picture_stops_openly_when_the_variables_are_followed_no_further():
    def late(items):
        ballast = [0] * 5000
        for turn in range(0 if items else 5000):
            ballast[0] = turn
        return items and late(items[1:])

    assert Seen(late, [1, 2]).view.at(10**6).alt.startswith("The picture cannot be kept up")


def test_an_index_that_jumps_is_given_no_part():
    def reach(roads, town):
        for other in roads[town]:
            reach(roads, other)

    assert Seen(reach, [[2], [], [3], []], 0).captions() == []


def test_equal_children_are_marked_in_the_order_that_the_code_visits_them():
    marked = [
        boxes(svg, "current")
        for _, svg in run_case("tuples from right to left", Seen).pictures("call")
    ]
    (right, *_), (left, *_) = marked[-2] + marked[-1]
    assert left < right
