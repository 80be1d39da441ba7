"""The pictures of a text that is parsed, and of the tree of an expression."""

import pytest
from drawing.test_pictures import Seen, boxes
from hypothesis import given, settings
from hypothesis import strategies as st

texts = st.recursive(
    st.sampled_from("112"),
    lambda inner: inner.map("({})".format) | st.tuples(inner, inner).map("+".join),
    max_leaves=4,
).filter(lambda text: len(text) <= 12)


def read_sum(text):
    left, rest = read_item(text)
    if rest[:1] not in ("+", ["+"]):
        return left, rest
    right, rest = read_sum(rest[1:])
    return left + right, rest


def read_item(text):
    if text[0] != "(":
        return int(text[0]), text[1:]
    value, rest = read_sum(text[1:])
    return value, rest[1:]


def total(text, at):
    at, value = term(text, at)
    while at < len(text) and text[at] == "+":
        at, more = term(text, at + 1)
        value += more
    return at, value


def term(text, at):
    if text[at] != "(":
        return at + 1, int(text[at])
    end, value = total(text, at + 1)
    return end + 1, value


@settings(max_examples=15, derandomize=True, deadline=None)
@given(texts)
def test_the_marked_part_has_the_value_that_its_call_returns(text):
    for seen, place in [
        (Seen(read_sum, text), 0),
        (Seen(read_sum, list(text)), 0),
        (Seen(total, text, 0), 1),
    ]:
        assert seen.view.title == "Reading"
        for step, svg in seen.pictures("return"):
            cells = boxes(svg, "owned")
            assert eval("".join(label for _x, _y, label in cells)) == step.value[place]
            [(middle, _y, name)] = boxes(svg, "current")
            assert middle == pytest.approx((cells[0][0] + cells[-1][0]) / 2)
            assert name == step.call.name.removeprefix("read_")


def test_the_bars_of_finished_calls_stay_in_their_callers_order():
    seen = Seen(read_sum, "(1)+2")
    *_earlier, (_step, last) = seen.pictures()
    rows = sorted((y, x, name) for x, y, name in boxes(last, "done"))
    assert [name for _y, _x, name in rows] == ["item", "sum", "sum", "item", "item"]
    assert seen.captions()[:2] == [
        "This call reads “(1)+2”, and leaves nothing.",
        "This call reads “(1)”, and leaves “+2”.",
    ]


def largest(items, low, high):
    if high - low == 1:
        return items[low], low
    left, at_left = largest(items, low, (low + high) // 2)
    right, at_right = largest(items, (low + high) // 2, high)
    return max((left, at_left), (right, at_right))


def twice(text):
    _value, rest = read_sum(text)
    return read_sum(text + rest)


@pytest.mark.parametrize(
    "call", [(largest, [1, 2, 3, 4], 0, 4), (twice, "1+2"), (read_sum, "1+"), (total, "(1", 0)]
)
def test_no_parts_are_claimed_for_other_results_a_second_reading_or_a_failed_one(call):
    assert getattr(Seen(*call).view, "title", "") != "Reading"


def evaluate(tree):
    if type(tree) is int:
        return tree
    left, operator, right = tree
    return evaluate(left) + evaluate(right) if operator == "+" else evaluate(left) * evaluate(right)


def size(data):
    return sum(map(size, data)) if type(data) is list else 1


def test_an_operator_labels_its_list_unless_a_call_is_given_it():
    tree = [2, "+", [3, "*", 4]]
    for function, labels in [(evaluate, "+ 2 * 3 4"), (size, "[…] 2 + […] 3 * 4")]:
        current = [boxes(svg, "current") for _step, svg in Seen(function, tree).pictures("call")]
        assert " ".join(box[2] for box in dict.fromkeys(each[0] for each in current)) == labels
