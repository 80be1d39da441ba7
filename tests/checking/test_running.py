"""Running a learner's function: what is recorded, what is put back, and what crosses as JSON."""

import json
import math
from fractions import Fraction
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.checking.endings import explain_limit
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.observations import Observation, Request, observe_calls
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.records import Damaged, from_json, to_json
from hanoi_edu.checking.running.source import DefinitionError, blank_lines, define, executed
from hanoi_edu.checking.running.values import Source, pack, same, unpack

NODE = "class Node:\n    def __init__(self, value, rest=None): self.value, self.rest = value, rest"


def through_json(record):
    return from_json(type(record), json.loads(json.dumps(to_json(record))))


def observe(source, *inputs, **request):
    asked = through_json(Request("f", list(inputs), **request))
    return through_json(observe_calls(define(dedent(source), "f"), asked))


def test_an_outcome_holds_the_result_the_arguments_and_the_shape_of_the_calls():
    source = """
        def twice(x): return 2 * x
        def f(items, out):
            if items:
                out.append(twice(items[0])); print(len(items)); f(items[1:], out)
            return iter(out)"""
    (outcome,) = observe(source, ([1, 2], [])).outcomes
    assert (outcome.result, outcome.arguments, outcome.output) == (
        [2, 4],
        ([1, 2], [2, 4]),
        "2\n1\n",
    )
    assert (outcome.recursed, outcome.call_count, outcome.depth) == (True, 3, 3)


def test_it_stops_at_the_first_input_that_ends_badly():
    outcomes = observe(
        "def f(n):\n    return 6 // n + f(n - 1) if n < 3 else 0", (3,), (1,), (4,)
    ).outcomes
    ending = outcomes[-1].ending
    assert len(outcomes) == 2 and (ending.kind, ending.error_type) == ("error", "ZeroDivisionError")
    assert (ending.call, ending.place.line) == ("f(0)", 2) and "6 // n" in ending.place.text


def test_given_code_replaces_the_learners_and_is_not_counted_as_theirs():
    size = "\ndef size(node): return 1 + size(node.rest) if node else 0"
    fn = define("Node = None\ndef f(node): return Node(size(node), node)", "f")
    request = Request("f", [(Source("Node(7, Node(8))"),)], given=NODE + size)
    seen = through_json(observe_calls(fn, request))
    result = seen.outcomes[0].result
    assert (result.value, result.rest.rest.value) == (2, 8)
    assert not seen.outcomes[0].recursed and not seen.code.names_itself
    assert fn.__globals__["Node"] is None and "size" not in fn.__globals__


def test_a_pen_is_recorded_whether_it_is_passed_or_global_and_is_put_back():
    passed = observe("def f(pen): pen.forward(10)", (Source("he.Pen()"),))
    fn = define("pen = he.Pen()\ndef f(): pen.forward(10)", "f")
    for seen in (passed, observe_calls(fn, Request("f", [()]))):
        (pen,) = seen.outcomes[0].pens
        assert (pen.lines, pen.position) == ([[0, 0, 10, 0]], (10, 0))
    assert fn.__globals__["pen"].lines == []


def test_names_are_found_under_any_alias():
    source = (
        "from itertools import permutations as p\ndef own(): pass\ndef f(x): own(); p(sum(x.y))"
    )
    names = {*observe(source).code.names}
    assert names >= {"itertools", "permutations", "sum", "y"} and "own" not in names


def test_all_that_a_run_changes_is_put_back():
    source = """
        total, rows = 0, [[1], [2]]
        def f(seen={}):
            global total, new
            total += 1; new = seen[1] = f.mark = 1; rows[0].append(3); rows.pop()"""
    fn = define(dedent(source), "f")
    names = fn.__globals__
    with Reach(fn).undisturbed():
        assert not run(fn).failed
    assert (names["total"], names["rows"], fn.__defaults__, vars(fn)) == (0, [[1], [2]], ({},), {})
    assert "new" not in names


def test_definitions_that_fail_leave_the_names_as_they_were():
    names = {"x": 1}
    with pytest.raises(DefinitionError, match="ZeroDivision"), executed("x = y = 2\n1 / 0", names):
        pytest.fail("the block must not run")
    assert names == {"x": 1}


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        ("async def f(): return 1", "unreadable", "`async def`"),
        ("def f():\n while True: print('x' * 9999)", "wrong", "printed so much"),
        ("import sys\ndef f(): sys.setrecursionlimit(10**10)", "wrong", "recursion limit"),
    ],
)
def test_a_limit_is_explained_by_its_cause(source, status, words):
    feedback = explain_limit(observe(source, ()).outcomes[0].ending, "f()")
    assert feedback.status == status and words in feedback.headline


def test_only_a_real_blank_is_a_blank():
    assert blank_lines("def f(x: tuple[int, ...]):\n    return '...'  # ...") == []
    assert blank_lines("def f(x):\n    if ...:\n        ...") == ["    if ...:", "        ..."]


ATOMS = st.none() | st.booleans() | st.integers() | st.text(max_size=5)
VALUES = st.recursive(
    ATOMS | st.floats(allow_nan=False) | st.fractions() | st.sets(st.tuples(ATOMS), max_size=2),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(ATOMS, inner),
    max_leaves=8,
)


def copied(value):
    return unpack(json.loads(json.dumps(pack(value))))


@given(VALUES)
def test_values_survive_json(value):
    assert copied(value) == value
    assert same(value, value)


def test_objects_compare_by_content_even_with_cycles():
    node = define(NODE, "Node")
    rings = [node(value) for value in (1, 1, 2)]
    for ring in rings:
        ring.rest = node(0, ring)
    first, twin, other = map(copied, rings)
    assert same(first, twin) and not same(first, other)


def test_odd_values_are_safe_and_equal_nothing():
    for odd in (object(), print, [0] * 10**6):
        assert not same(odd, copied(odd))
    assert copied(10**5000) == 10**5000
    assert same(0.3, 0.1 + 0.2) and same([(1, 2)], ([1, 2],)) and same(0.5, Fraction(1, 2))
    assert not same(2**64 - 1, float(2**64)) and not same(1.0, math.nan) and not same(False, None)


TAGS = st.sampled_from(["int", "float", "fraction", "range", "tuple", "set", "dict", "object"])
JSON = st.recursive(ATOMS, lambda x: st.lists(x) | st.dictionaries(TAGS, x), max_leaves=5)
SEEN = json.dumps(to_json(observe("def f(n): return 1 // n", (1,), (0,))))


@given(st.data(), JSON)
def test_damaged_json_gives_a_record_or_one_kind_of_error(data, value):
    seen = json.loads(SEEN)
    last = seen["outcomes"][1]
    part = data.draw(st.sampled_from([seen, seen["code"], last, last["ending"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    try:
        record = from_json(Observation, seen)
    except Damaged:
        return
    assert all(type(outcome.call_count) is int for outcome in record.outcomes)
