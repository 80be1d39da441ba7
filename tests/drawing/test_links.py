"""The picture of linked lists. Its arrows are read back, and compared with the real links."""

import re
from collections import namedtuple
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
from drawing.test_pictures import Seen
from hypothesis import given, settings
from hypothesis import strategies as st

import hanoi_edu as he


class Link:
    def __init__(self, value, next=None):
        self.value = value
        self.next = next

    def insert(self, value):
        if self.next is None or value < self.next.value:
            self.next = Link(value, self.next)
        else:
            self.next.insert(value)


def linked(values, make=Link, end=None):
    return make(values[0], linked(values[1:], make, end)) if values else end


def reverse(head):
    if head is None or head.next is None:
        return head
    new_head = reverse(head.next)
    head.next.next = head
    head.next = None
    return new_head


def reverse_onto(head, previous=None):
    if head is None:
        return previous
    rest = head.next
    head.next = previous
    return reverse_onto(rest, head)


def reverse_by_loop(head):
    previous = None
    while head:
        head.next, previous, head = previous, head, head.next
    return previous


def reversed_copy(head, done=None):
    return done if head is None else reversed_copy(head.next, Link(head.value, done))


def appended(head, value):
    return Link(value) if head is None else Link(head.value, appended(head.next, value))


def slow_reverse(head):
    return head and appended(slow_reverse(head.next), head.value)


def insert(head, value):
    if head is None or value < head.value:
        return Link(value, head)
    head.next = insert(head.next, value)
    return head


def remove(head, value):
    if head.value == value:
        return head.next
    head.next = remove(head.next, value)
    return head


def merge(a, b):
    if a is None or b is None:
        return a or b
    if a.value <= b.value:
        a.next = merge(a.next, b)
        return a
    b.next = merge(a, b.next)
    return b


def read(svg):
    """Each value with the value that its arrow leads to, and each name with its value."""
    values = {g.get("data-link"): "".join(g.itertext()) for g in svg.iterfind(".//*[@data-link]")}
    ends = [path.get("data-next").split() for path in svg.iterfind(".//*[@data-next]")]
    names = {
        each.text: values[each.get("data-names")] for each in svg.iterfind(".//*[@data-names]")
    }
    assert len(values) == len(svg.findall(".//*[@data-link]")), "two links share a place"
    return values, dict(ends), names


def returned(seen):
    """The values that the arrows lead through, from the link marked "return" at the last step."""
    svg = ElementTree.fromstring(seen.view.at(len(seen.steps) - 1).svg)
    values, arrows, _names = read(svg)
    [at] = [each.get("data-names") for each in svg.iter() if each.text == "return"]
    found = []
    while at != "end":
        found.append(int(values[at]))
        at = arrows[at]
    return found


@pytest.mark.parametrize(
    "function", [reverse, reverse_onto, reverse_by_loop, reversed_copy, slow_reverse]
)
@settings(max_examples=10)
@given(st.lists(st.integers(0, 2), min_size=1, max_size=6))
def test_a_reversed_list_is_drawn_reversed(function, values):
    assert returned(Seen(function, linked(values))) == values[::-1]


@settings(max_examples=15)
@given(*[st.lists(st.integers(0, 9), min_size=1, max_size=10).map(sorted)] * 2)
def test_both_lists_of_a_merge_are_drawn(a, b):
    seen = Seen(merge, linked(a), linked(b))
    values, _arrows, names = read(next(seen.pictures())[1])
    assert sorted(map(int, values.values())) == returned(seen) == sorted(a + b)
    assert names == {"a": str(a[0]), "b": str(b[0])}


@pytest.mark.parametrize("value", [0, 4, 9])
def test_an_inserted_link_appears(value):
    assert returned(Seen(insert, linked([1, 3, 5]), value)) == sorted([1, 3, 5, value])


def test_a_removed_link_is_passed_by():
    assert returned(Seen(remove, linked([1, 3, 5]), 3)) == [1, 5]


def test_the_cycle_is_drawn_while_it_lasts_and_no_box_moves():
    seen = Seen(reverse, linked([1, 2, 3]))
    stages, places = [], set()
    for _step, svg in seen.pictures():
        values, arrows, _names = read(svg)
        places.add(tuple(sorted(values.items())))
        stage = " ".join(sorted(values[a] + values.get(b, "/") for a, b in arrows.items()))
        stages += [stage] * (stages[-1:] != [stage])
    assert stages == ["12 23 3/", "12 23 32", "12 2/ 32", "12 21 32", "1/ 21 32"]
    assert len(places) == 1
    assert "The next of 3 is now 2. The links now form a cycle." in seen.captions()


def test_a_variable_that_holds_no_link_yet_is_named():
    assert Seen(reverse_onto, linked([1, 2])).captions()[0] == "head: 1 → 2 → None; previous: None"


def test_a_method_changes_its_own_list():
    seen = Seen(linked([1, 3, 5]).insert, 4)
    assert seen.captions()[-1] == "self: 1 → 3 → 4 → 5 → None"


@dataclass
class Cell:
    item: int
    tail: object = None


class Empty:
    pass


class Slotted:
    __slots__ = ("_nxt", "_data")

    def __init__(self, data, nxt):
        self._nxt, self._data = nxt, data


class Double:
    def __init__(self, val, after):
        self.prev, self.val, self.after = None, val, after
        if after:
            after.prev = self


@pytest.mark.parametrize(
    ("make", "field", "end", "written"),
    [
        (Cell, "tail", None, "None"),
        (Cell, "tail", Empty(), "Empty"),
        (namedtuple("Pair", "first rest"), "rest", (), "()"),
        (Slotted, "_nxt", None, "None"),
        (Double, "after", None, "None"),
        (lambda data, rest: {"data": data, "next": rest}, "next", None, "None"),
    ],
)
def test_any_field_names_will_do(make, field, end, written):
    def length(link):
        if link is end:
            return 0
        return 1 + length(link["next"] if type(link) is dict else getattr(link, field))

    assert Seen(length, linked([7, 8], make, end)).captions()[0] == f"link: 7 → 8 → {written}"


def test_a_list_inside_another_object_is_found():
    class Chain:
        def __init__(self):
            self.head = linked([1, 2])

        def turn(self):
            self.head = reverse(self.head)

    captions = Seen(Chain().turn).captions()
    assert (captions[0], captions[-1]) == ("self.head: 1 → 2 → None", "self.head: 2 → 1 → None")


def test_a_tree_that_leans_to_one_side_stays_a_tree():
    class Twig:
        def __init__(self, value, left):
            self.value, self.left, self.right = value, left, None

    def size(twig):
        return 1 + size(twig.left) + size(twig.right) if twig else 0

    assert he.watch(size, linked([1, 2, 3], Twig)).data["picture"]["title"] == "Data"


def test_values_stay_text_and_the_picture_is_the_same_in_every_run():
    first, second = (he.watch(reverse, linked(["<b>", "&"])).data["picture"] for _ in range(2))
    assert first == second and not re.search("<b>", str(first["shapes"]))
