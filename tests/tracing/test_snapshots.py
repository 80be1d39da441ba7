"""A snapshot has the content and the shape that the data had, and knows what it is a copy of."""

import copy
from collections import deque
from dataclasses import dataclass
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.tracing.record import record
from hanoi_edu.tracing.snapshots import Copier, Originals
from hanoi_edu.tracing.values import Abridged


class Node:
    def __init__(self, key=0, link=None):
        self.key, self.link = key, link


@dataclass(slots=True, eq=False)
class Slotted:
    link: object = None


def shape(value, numbers):
    """Content and sharing, as nested tuples."""
    if value is None or type(value) is int:
        return value
    if id(value) in numbers:
        return "seen", numbers[id(value)]
    numbers[id(value)] = len(numbers)
    parts = [value.link] if hasattr(value, "link") else value
    parts = parts.values() if type(parts) is dict else parts
    return type(value), [shape(part, numbers) for part in parts]


PLACES = st.integers(0, 7)


@given(st.lists(st.tuples(st.integers(0, 4), PLACES, PLACES, PLACES), max_size=25))
def test_every_snapshot_keeps_the_shape_of_its_moment(edits):
    things = [Node(), Slotted(), [0], {0: 0}, deque([0])]
    things += [(things[0], things[2]), ((things[3],), 1), 7]
    originals, taken = Originals(), []
    copier = Copier(originals)
    for holder, held, first, second in edits:
        if holder < 2:
            things[holder].link = things[held]
        else:
            things[holder][0] = things[held]
        values = things[first], things[second]
        taken.append((copier.copy(values), copy.deepcopy(values), id(values[0])))
    for snapshot, expected, identity in taken:
        assert shape(snapshot, {}) == shape(expected, {})
        assert originals.identity(snapshot[0]) == identity


def test_objects_that_all_link_to_each_other_are_copied_once():
    nodes = [Node(key) for key in range(30)]
    for node in nodes:
        node.link = nodes

    def visit(node, seen):
        seen.add(node)
        for other in node.link:
            if other not in seen:
                visit(other, seen)

    calls = he.trace(visit, nodes[0], set()).calls
    first, (last, seen) = calls[0].values[0], calls[-1].values
    assert first is not nodes[0] and first.link[29] is last
    assert seen == set(first.link[:29])


def test_a_long_linked_list_is_kept_to_its_end():
    head = None
    for key in range(5000):
        head = Node(key, (head,))
    node = he.trace(lambda node: None, head).root.values[0]
    while node.link[0]:
        node = node.link[0]
    assert node.key == 0


def test_a_change_and_its_undoing_are_seen_far_inside_a_grid():
    def mark(grid):
        grid[29][29] = 1
        grid[29][29] = 0

    run = record(mark, [[[0] * 30 for _ in range(30)]], variables=True)
    grids = [change[1]["grid"] for change in run.changes.values()]
    assert [grid[29][29] for grid in grids] == [0, 1, 0]
    assert {run.identity(grid) for grid in grids} == {run.identity(run.root.values[0])}
    assert grids[0][0] is grids[2][0]


def test_past_the_allowance_a_value_is_abridged_and_keeps_its_identity():
    originals, big = Originals(), [[0] * 99 for _ in range(99)]
    kept, number = Copier(originals, 5000).copy([big, 7])
    assert (type(kept), originals.identity(kept), number) == (Abridged, id(big), 7)


def test_what_cannot_be_copied_stands_for_itself():
    odd = [len, [].append, str.upper, iter([1]), {}.keys(), (n for n in "a"), object(), int, copy]
    kept = he.trace(lambda *values: None, odd, SimpleNamespace(a=odd)).root.values[0]
    assert kept[0] == odd and kept[1].a is kept[0] is not odd


def test_a_class_may_give_its_own_snapshot():
    class Log:
        def __init__(self):
            self.entries = []

        def __snapshot__(self):
            return range(len(self.entries))

    def write(n, log):
        log.entries.append(n)
        return n and write(n - 1, log)

    assert [len(call.values[1]) for call in he.trace(write, 2, Log()).calls] == [0, 1, 2]
