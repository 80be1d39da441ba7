"""The tree holds the calls that the learner's code really made, with values as they were."""

import collections
import contextlib
import dataclasses
import functools
import json
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.record import record


def outline(call):
    inner = " ".join(map(outline, call.children))
    return f"{call!r}[{inner}]" if inner else repr(call)


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def moves(n, source="A", spare="B", target="C"):
    if n:
        yield from moves(n - 1, source, target, spare)
        yield source, target
        yield from moves(n - 1, spare, source, target)


@given(st.recursive(st.just([]), lambda lists: st.lists(lists, max_size=4)))
def test_a_walk_over_nested_lists_has_their_shape(nest):
    def walk(items):
        return 1 + sum(walk(item) for item in items)

    def shape(call):
        return [shape(child) for child in call.children]

    def depth(items):
        return 1 + max(map(depth, items), default=0)

    for run in (he.trace(walk, nest), record(walk, [nest])):
        assert shape(run.root) == nest
        assert (run.call_count, run.max_depth) == (walk(nest), depth(nest))
        assert (run.root.result, run.error, run.truncated) == (walk(nest), None, False)


def test_every_keyword_reaches_the_function():
    def odd(first, *rest, fn=1, budget=2, **others):
        return budget

    run = he.trace(odd, 0, 1, fn=3, budget=4, lines=5)
    assert run.root.args == {"first": 0, "fn": 3, "budget": 4, "rest": (1,), "others": {"lines": 5}}


def test_values_are_kept_as_they_were():
    @dataclasses.dataclass
    class Peg:
        disks: list

    def grow(n, rows, peg):
        rows[0].append(n)
        peg.disks.append(n)
        if n:
            grow(n - 1, rows, peg)
        rows.append("after")
        return rows

    root = he.trace(grow, 1, [[]], Peg([])).root
    assert root.args == {"n": 1, "rows": [[]], "peg": Peg([])}
    assert root.children[0].args == {"n": 0, "rows": [[1]], "peg": Peg([1])}
    assert root.children[0].result == [[1, 0], "after"]
    assert root.result == [[1, 0], "after", "after"]


def test_a_long_list_of_moves_is_returned_whole():
    def plan(n, a, b, c):
        return plan(n - 1, a, c, b) + [(a, c)] + plan(n - 1, b, a, c) if n else []

    assert he.trace(plan, 13, *"ABC").root.result == list(moves(13))


def test_a_list_that_holds_itself():
    loop = [1]
    loop.append(loop)
    assert repr(he.trace(lambda items: None, loop).root) == "<lambda>([1, ...])"


def test_mutual_recursion_helpers_methods_and_lambdas_make_one_tree():
    less = lambda n: n - 1  # noqa: E731

    class Parity:
        def even(self, n):
            return n == 0 or odd(less(n))

    def odd(n):
        return n != 0 and Parity().even(less(n))

    assert outline(he.trace(Parity().even, 2).root) == (
        "Parity().even(2)[<lambda>(2) odd(1)[<lambda>(1) Parity().even(0)]]"
    )


def test_libraries_comprehensions_and_class_bodies_stay_out():
    Pair = collections.namedtuple("Pair", "a b")

    @dataclasses.dataclass
    class Point:
        x: int

    def busy(n):
        @dataclasses.dataclass
        class Inner:
            y: int = 0

        json.dumps([Pair(1, 2), repr(Point(1)), list(he.solve(2)), repr(Inner())], indent=1)
        return [fib(i) for i in range(n)], {fib(0) for _ in "x"}, sum(fib(1) for _ in "x")

    assert outline(he.trace(busy, 2).root) == "busy(2)[fib(0) fib(1) fib(0) fib(1)]"


def test_a_generator_nests_and_a_resume_is_no_call():
    def by_loop(n):
        if n:
            for value in by_loop(n - 1):
                yield value + 1
        yield 0

    run = he.trace(moves, 3)
    assert (run.call_count, run.max_depth) == (15, 4)
    assert [child.args["target"] for child in run.root.children] == ["B", "C"]
    assert run.root.result == run.result == list(moves(3))
    assert outline(he.trace(by_loop, 2).root) == "by_loop(2)[by_loop(1)[by_loop(0)]]"
    assert he.trace(lambda: list(moves(3))).call_count == 16


def test_a_generator_resumes_on_the_line_where_it_paused():
    steps, first = list(record(moves, [2]).steps()), moves.__code__.co_firstlineno
    resumed = [(s.call.args["n"], s.line - first) for s in steps if s.kind == "resume"]
    assert resumed == [(2, 2), (1, 3), (2, 3), (2, 4), (1, 3)]


@pytest.mark.parametrize(
    ("body", "is_written"),
    [
        ("return None", True),
        ("if not x:\n  return None\n return 1", True),
        ("return 1 if x else None", True),
        ("return x or None", True),
        ("return {}.get(x)", True),
        ("for _ in 'ab':\n  return None", True),
        ("return", False),
        ("id(x)", False),
        ("if x:\n  return None", False),
        ("if x>=1:\n  return 1", False),
        ("x = None", False),
    ],
)
def test_a_written_none_is_told_from_an_ending(body, is_written):
    names = {}
    exec(f"def f(x):\n {body}", names)
    assert he.trace(names["f"], 0).root.says_none is is_written


def test_generators_that_are_dropped_early():
    def first():
        moves(5)
        return next(moves(1))

    run = he.trace(first)
    assert outline(run.root) == "first()[moves(1, 'A', 'B', 'C')[moves(0, 'A', 'C', 'B')]]"
    assert (run.result, run.error) == (("A", "C"), None)


def test_a_coroutine_does_no_harm():
    class Pause:
        def __await__(self):
            yield

    async def wait():
        await Pause()
        return 7

    def drive():
        running = wait()
        with contextlib.suppress(StopIteration):
            running.send(None)
            running.send(None)

    assert [(call.name, call.result) for call in he.trace(drive).root.children] == [("wait", 7)]


def test_a_cache_shows_the_calls_that_really_ran():
    @functools.lru_cache
    def quick(n):
        return n if n < 2 else quick(n - 1) + quick(n - 2)

    run = he.trace(quick, 30)
    assert (run.call_count, run.result) == (31, 832040)
    again = he.trace(quick, 30)
    assert (again.root, again.result) == (None, 832040)
    assert "cache_clear" in again._repr_html_()


def test_an_error_keeps_the_partial_tree_and_marks_its_origin():
    def divide(n):
        fib(1)
        return divide(n - 1) if n else 1 / n

    run = he.trace(divide, 2)
    assert isinstance(run.error, ZeroDivisionError) and not run.truncated
    assert (run.call_count, run.failed_call.args) == (6, {"n": 0})
    assert "divide(0) ended with an error. ZeroDivisionError" in run.explanation
    assert he.trace(fib, 5).call_count == 15


def test_a_caught_error_is_not_the_error_of_the_run():
    def careful():
        try:
            fib("x")
        except TypeError:
            return None

    run = he.trace(careful)
    assert (run.error, run.failed_call, run.root.returned) == (None, None, True)
    assert isinstance(run.root.children[0].error, TypeError)


def test_bad_calls_are_explained():
    with pytest.raises(TypeError, match="without brackets"):
        he.trace(fib(3))
    assert "could not be called" in he.trace(fib).explanation
    assert "Pass the value in" in he.trace(lambda: input()).explanation


def test_steps_come_in_order_and_output_belongs_to_its_call():
    def count(n):
        if n:
            count(n - 1)
            print(n)

    run = record(count, [1])
    first = count.__code__.co_firstlineno
    assert [(s.kind, s.call.args["n"], s.line - first) for s in run.steps()] == [
        ("call", 1, 0), ("line", 1, 1), ("line", 1, 2),
        ("call", 0, 0), ("line", 0, 1), ("return", 0, 1),
        ("line", 1, 3), ("output", 1, 3), ("return", 1, 3),
    ]  # fmt: skip
    assert [call.printed for call in he.trace(count, 2).calls] == ["2\n", "1\n", ""]


def test_an_earlier_tracer_goes_on_working():
    seen, before = [], sys.gettrace()

    def earlier(frame, event, arg):
        seen.append(frame.f_code.co_name)

    def forever():
        forever()

    sys.settrace(earlier)
    try:
        for fn in (lambda: fib(2), lambda: 1 / 0, forever):
            he.trace(fn)
        seen.clear()
        fib(2)
        after = sys.gettrace()
    finally:
        sys.settrace(before)
    assert (after, seen) == (earlier, ["fib"] * 3)


def test_a_trace_inside_a_trace_and_in_a_thread():
    def outer():
        return he.trace(fib, 3).call_count, fib(1)

    runs = []
    thread = threading.Thread(target=lambda: runs.append(he.trace(outer)))
    thread.start()
    thread.join()
    assert (outline(runs[0].root), runs[0].result) == ("outer()[fib(1)]", (5, 1))


def failing(self):
    raise SystemExit


def hanging(self):
    while True:
        pass


@pytest.mark.parametrize(
    "method", [failing, hanging, lambda self: repr(self), lambda self: "x" * 10**7, lambda self: 5]
)
def test_a_bad_repr_does_no_harm(method):
    run = he.trace(lambda value: [value], type("Odd", (), {"__repr__": method})())
    assert run.error is None
    assert len(run._repr_html_()) < 8000 and len(repr(run.root)) < 80


def test_a_repr_that_failed_once_is_used_again():
    class Disk:
        def __init__(self, size):
            self.size = size

        def __repr__(self):
            return f"Disk({self.size})"

    run = he.trace(lambda: Disk(2))
    assert repr(run.root.children[0]) == "Disk().__init__(2)"
    assert describe(run.root.result) == "Disk(2)"


@pytest.mark.parametrize(
    "value", [10**10000, "x" * 10**6, [[0] * 999] * 999, dict.fromkeys(range(10**5))], ids=type
)
def test_huge_values_are_described_briefly(value):
    assert 0 < len(describe(value)) <= 60
