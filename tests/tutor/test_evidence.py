"""What counts as a clue to a line, and what a search with thousands of edits must not do."""

import ast
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.checking.running.call import BUDGET, run, run_counted
from hanoi_edu.checking.running.source import define
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tutor.samples import Samples

LINK = """class Link:
    def __init__(self, value, rest=None):
        self.value, self.rest = value, rest

"""
ROOM = """def f(grid, r, c):
    if r >= len(grid) or c >= len(grid[0]):
        return []
    if grid[r][c]:
        return []
    grid[r][c] = 1
    return [(r, c)] + f(grid, r - 1, c) + f(grid, r + 1, c)
"""
CODES = """def f(tree, path=""):
    if isinstance(tree, str):
        return {tree: path}
    table = f(tree[0], path + "0")
    table = f(tree[1], path + "1")
    return table
"""
PLACE = """def f(text, letter):
    if text == "":
        return -1
    if text[0] == letter:
        return 0
    return 1 + f(text[1:], letter)
"""
FRESH = """def f(items, seen=None):
    seen = set()
    if not items:
        return []
    new = [] if items[0] in seen else [items[0]]
    seen.add(items[0])
    return new + f(items[1:], seen)
"""
STACK = """def f(stack, item):
    if not stack:
        stack.append(item)
    else:
        top = stack.pop()
        f(stack, item)
"""


@pytest.mark.parametrize(
    "source, examples, lines",
    [
        (ROOM, [(([[0], [0], [1], [0]], 0, 0), [(0, 0), (1, 0)])], (2, 4)),
        (CODES, [([["a", "b"], "c"], {"a": "00", "b": "01", "c": "1"})], (4, 5)),
        (PLACE, [(("abc", "z"), -1), (("abcd", "c"), 2), (("", "z"), -1)], (6,)),
        (FRESH, [([4, 7, 4, 9], [4, 7, 9])], (2,)),
        (STACK, [(([4, 7, 9], 1), [1, 4, 7, 9])], (5, 6)),
    ],
    ids=["below zero", "overwritten", "not found", "started afresh", "not put back"],
)
def test_examples_give_the_line_of_a_step_that_is_left_out(source, examples, lines):
    report = he.diagnose(define(source, "f"), examples=examples)
    assert report.verdict == "wrong" and report.line in lines, report


def test_a_value_that_nothing_reads_is_a_clue_where_no_edit_helps():
    source = "def f(x):\n    if isinstance(x, list):\n        for item in x:\n"
    source += "            item = f(item)\n        return x\n    return x * x + 7"
    report = he.diagnose(define(source, "f"), examples=[([2, [3]], [11, [16]])])
    assert report.line == 4 and "puts a value in `item`, and nothing reads it" in repr(report)


@pytest.mark.parametrize("jump", ["break", "continue"])
def test_a_value_that_is_read_after_a_jump_is_not_called_unread(jump):
    source = "def f(x):\n    if not isinstance(x, list):\n        return x * x + 7\n"
    source += "    for item in x:\n        if item:\n            last = f(item)\n"
    source += f"            {jump}\n        last = 0\n    return last"
    report = he.diagnose(define(source, "f"), examples=[([[2]], 7319)])
    assert report.verdict == "wrong" and "nothing reads" not in repr(report)


def test_a_base_case_below_the_smaller_call_is_pointed_out():
    source = (
        "def f(x):\n    rest = f(x[1:])\n    if not x:\n        return 0\n    return x[0] + rest"
    )
    report = he.diagnose(define(source, "f"), inputs=[[], [1, 2]], reference=sum)
    assert report.line == 2 and "before line 3 can test for a base case" in repr(report)


@pytest.mark.parametrize(
    ("given", "shown"), [(5, "(5, ?)"), ((2, "a"), "((2, 'a'), ?)"), (((1,),), "(((1,),), ?)")]
)
def test_the_advice_to_give_an_example_uses_an_input_of_the_caller(given, shown):
    report = he.diagnose(define("def f(x, y=0):\n    return 1", "f"), inputs=[given])
    assert f"examples=[{shown}]" in repr(report)


def test_an_error_that_nothing_explains_gets_no_line_or_cause_but_is_shown():
    source = "def f(n):\n    if n == 0:\n        return 0\n    a, b = f(n - 1)\n    return a * 9, b"
    report = he.diagnose(define(source, "f"), examples=[(2, (771, 5))])
    assert report.line in (None, 3) and report.fault != "crash" and "TypeError" in repr(report)


def test_a_method_that_is_given_without_an_object_has_its_helpers_searched():
    source = LINK + "    def total(self):\n        return self._add(self)\n\n"
    source += "    def _add(self, at):\n        return self._add(at.rest) + 1 if at else 0\n"
    link = define(source, "Link")
    assert he.diagnose(link.total, examples=[(link(20, link(31, link(45))), 96)]).line == 9


def test_a_default_memo_that_fits_only_some_arguments_is_found_from_a_right_example():
    source = "def f(n, step, memo={}):\n    if n not in memo:\n"
    source += "        memo[n] = step + f(n - 1, step) if n else 0\n    return memo[n]"
    report = he.diagnose(define(source, "f"), examples=[((3, 5), 15)])
    assert (report.verdict, report.fault, report.line) == ("wrong", "shared-state", 1)
    whole = source.replace("n not in", "(n, step) not in").replace("[n]", "[n, step]")
    assert he.diagnose(define(whole, "f"), examples=[((3, 5), 15)]).verdict == "correct"


def test_a_cache_that_refuses_a_list_is_named():
    source = (
        "from functools import cache\n@cache\ndef f(xs):\n    return 1 + f(xs[1:]) if xs else 0"
    )
    assert "cannot remember a list" in repr(he.diagnose(define(source, "f"), examples=[([1], 1)]))


@pytest.mark.parametrize(
    "source, example",
    [
        ("def f(n):\n    if n:\n        print('*' * n)\n        f(n - 1)", (4, "#\n?")),
        ("def f(a):\n    return 1 + f(a[: len(a) // 2]) if a else 0", (range(10**12), -77)),
        (
            "def f(s):\n    if len(s) <= 1:\n        return [s]\n"
            "    return [c + p for c in s for p in f(s.replace(c, ''))]",
            ("aab", ["aab", "aba", "aab", "aba", "baa", "baa"]),
        ),
    ],
    ids=["a product of its own", "a long range", "a method that multiplies a text"],
)
def test_no_edit_fills_the_memory_or_walks_a_huge_range(source, example):
    tracemalloc.start()
    try:
        assert he.diagnose(define(source, "f"), examples=[example]).verdict == "wrong"
        assert tracemalloc.get_traced_memory()[1] < 200 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "body, stop",
    [
        ("while True: pass", "seconds"),
        ("return f()", "depth"),
        (
            "while True:\n        try:\n            f.x = 1\n        except:\n            pass",
            "steps",
        ),
    ],
)
def test_a_counted_run_is_stopped(body, stop):
    done = run_counted(define(f"def f():\n    {body}", "f"), [], Budget(steps=5000, seconds=0.05))
    assert done.stopped in (stop, "steps", "clock")


@given(st.lists(st.integers(-3, 3), max_size=5))
def test_a_counted_run_gives_what_a_traced_one_does(items):
    source = (
        "def f(a):\n    print(a)\n    if a:\n        yield 6 // a[0]\n        yield from f(a[1:])"
    )
    fn = define(source, "f")
    counted, traced = run_counted(fn, [items], BUDGET), run(fn, [items])
    assert (counted.printed.getvalue(), repr(counted.error)) == (
        traced.trace.output,
        repr(traced.error),
    )
    assert traced.failed or counted.result == traced.result


_ATOMS = st.sampled_from(["n", "text", "items", "1", "[]", "items[0]", "text[1:]", "len(items)"])
_EXPRESSIONS = st.recursive(
    _ATOMS,
    lambda parts: st.builds(
        str.format, st.sampled_from(["({} + {})", "({} * {})", "({} - {})", "{}[{}]"]), parts, parts
    ),
    max_leaves=4,
)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@given(_EXPRESSIONS)
def test_an_expression_is_ruled_out_only_if_it_fails(text):
    values = {"n": 1, "text": "abc", "items": [0, 1, 2]}
    if Samples(list(values.items()), []).must_fail(ast.parse(text, mode="eval").body):
        with pytest.raises((TypeError, IndexError)):
            eval(text, values)


def test_work_in_place_is_not_wrong_because_a_helper_returns_its_own_call():
    source = """def f(s):
    def swap(i, j):
        if i < j:
            s[i], s[j] = s[j], s[i]
            return swap(i + 1, j - 1)
    return swap(0, len(s) - 1)
"""
    assert he.diagnose(define(source, "f"), examples=[([1, 2], [2, 1])]).verdict == "unchecked"


def test_a_function_whose_recursion_is_in_a_method_is_not_said_to_have_none():
    source = LINK + "    def size(self):\n        return 1 + self.rest.size()\n\n"
    fn = define(source + "def f(link):\n    return link.size()", "f")
    link = fn.__globals__["Link"]
    right = define("def g(link):\n    return 1 + g(link.rest) if link else 0", "g")
    report = he.diagnose(fn, inputs=[link(1, link(2))], reference=right)
    assert report.verdict == "wrong" and "never calls itself" not in repr(report)


def test_one_printed_line_may_be_what_was_expected():
    fn = define("def f(n):\n    if n > 1:\n        f(n // 2)\n    print(n % 2, end='')", "f")
    report = he.diagnose(fn, examples=[(5, "101")])
    assert report.verdict == "unchecked" and "compared with what it prints" in repr(report)
    assert he.diagnose(fn, examples=[(5, "110")]).verdict == "wrong"


def test_a_small_number_is_said_to_be_weak_evidence_and_no_fraction_is_asked_about():
    fn = define("def f(n):\n    return n % 10 + f(n / 10) if n else 0", "f")
    report = he.diagnose(fn, examples=[(126, 9)])
    assert report.line == 2 and "may be chance" in repr(report) and report.question is None
