"""Checking a function against a spec: right answers in many styles, and each named slip."""

import json
import re
from functools import partial
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.recursion.judge import judge
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running import call, restraint
from hanoi_edu.checking.running.source import define
from hanoi_edu.checking.specs import Hanoi, Moves, Prints, Returns
from hanoi_edu.puzzle.rules import Rules
from hanoi_edu.tracing.budget import Budget

FIB = "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)"
MEMO = "from functools import cache\n@cache\n" + FIB
SMALL = Returns(range(9))
QUICK = Returns([*range(9), 20, 90], most_calls=lambda n: 2 * n + 1)
TOWER = """
def f(n, a="A", b="B", c="C"):
    if n == 0:
        return []
    return f(n - 1, a, c, b) + [(a, c)] + f(n - 1, b, a, c)
"""
PRINTED_TOWER = """
def f(n, a="A", b="B", c="C"):
    if n:
        f(n - 1, a, c, b)
        print(LINE)
        f(n - 1, b, a, c)
"""


def check(source, spec=SMALL, reference=FIB):
    fn = source if callable(source) else define(dedent(source), "f")
    task = Task(spec, "f", reference)
    request = json.loads(json.dumps(task.request()))
    verdict = judge(task, json.loads(json.dumps(observe(fn, request))))
    return verdict.feedback, verdict.failing


MEMO_STYLES = {
    "cache": MEMO,
    "global": """
        memo = {0: 0, 1: 1}
        def f(n):
            if n not in memo:
                memo[n] = f(n - 1) + f(n - 2)
            return memo[n]""",
    "default": """
        def f(n, memo={}):
            if n not in memo:
                memo[n] = n if n < 2 else sum([f(n - k) for k in (1, 2)])
            return memo[n]""",
    "attribute": """
        def f(n):
            if n not in f.memo:
                f.memo[n] = f(n - 1) + f(n - 2)
            return f.memo[n]
        f.memo = {0: 0, 1: 1}""",
    "decorator": """
        def remembered(fn):
            seen = {}
            def wrapper(n):
                if n not in seen:
                    seen[n] = fn(n)
                return seen[n]
            return wrapper
        @remembered
        def f(n):
            return n if n < 2 else f(n - 1) + f(n - 2)""",
    "inner helper": """
        table = [0, 1]
        def add(a, b): return a + b
        def f(n):
            def fill(k):
                if k >= len(table):
                    table.append(add(fill(k - 1), fill(k - 2)))
                return table[k]
            return fill(n)""",
    "mutual": """
        def f(n): return first(n, 0, 1)
        def first(n, a, b): return a if n == 0 else second(n - 1, b, a + b)
        def second(n, a, b): return a if n == 0 else first(n - 1, b, a + b)""",
    "method": """
        class Table:
            def __init__(self): self.seen = {0: 0, 1: 1}
            def get(self, n):
                if n not in self.seen:
                    self.seen[n] = self.get(n - 1) + self.get(n - 2)
                return self.seen[n]
        f = Table().get""",
    "lambda": """
        memo = {0: 0, 1: 1}
        f = lambda n: memo[n] if n in memo else memo.setdefault(n, f(n - 1) + f(n - 2))""",
}


@pytest.mark.parametrize("warm", [False, True])
@pytest.mark.parametrize("style", MEMO_STYLES)
def test_any_right_answer_passes(style, warm):
    fn = define(dedent(MEMO_STYLES[style]), "f")
    if warm:
        fn(100)
    assert check(fn, QUICK, MEMO)[0].status == "right"


def test_a_check_leaves_a_memo_as_it_was():
    fn = define(dedent(MEMO_STYLES["global"]), "f")
    check(fn)
    assert fn.__globals__["memo"] == {0: 0, 1: 1}


def test_what_an_earlier_input_left_behind_is_pointed_out():
    source = "def f(n, seen=[]):\n seen.append(n)\n return seen"
    feedback = check(source, SMALL, "def f(n): return [n]")[0]
    assert "from one run to the next" in feedback.advice[-1]
    assert "from one run" not in repr(check("def f(n): return 0"))


LOOP = "def f(n):\n a, b = 0, 1\n for _ in range(n): a, b = b, a + b\n return a"
SLIPS = [
    ("def f(n): print(n)", "printed-not-returned", 0),
    ("def f(n):\n if n < 2: return n\n print(f(n-1) + f(n-2))", "printed-not-returned", 2),
    ("def f(n):\n if n < 2: return n\n f(n-1) + f(n-2)", "missing-return", 2),
    ("def f(n):\n if n < 2: return n\n print('here')\n f(n-1)", "missing-return", 2),
    ("def f(n): return f(n-1) + f(n-2)", "never-stops", 0),
    ("def f(n): return n if n < 2 else f(n) + f(n-2)", "never-stops", 2),
    ("def f(n):\n while True: print('x' * 1000)", "too-much-output", 0),
    ("def f(n): return 1 if n < 2 else f(n-1) + f(n-2)", "wrong-value", 0),
    ("def f(n): return n if n < 2 else f(n-1) * f(n-2)", "wrong-value", 2),
    ("def f(n): return n if n < 2 else f(n-1) + g(n-2)", "crash", 2),
    ("def f(n, extra): return n", "crash", 0),
    ("def f(n): raise SystemExit", "crash", 0),
    ("def f(n): return int(input())", "crash", 0),
    ("def f(n):\n if n < 2: return n\n return ...", "blanks-left", 2),
    (LOOP, "not-recursive", None),
    ("def f(n): return [0, 1, 1, 2, 3, 5, 8, 13, 21][n]", "not-recursive", None),
]


@pytest.mark.parametrize(("source", "mistake", "smallest"), SLIPS)
def test_each_slip_is_named_with_the_smallest_failing_input(source, mistake, smallest):
    feedback, failing = check(source)
    assert (feedback.status, feedback.mistake) == ("wrong", mistake)
    assert failing == (None if smallest is None else (smallest,))


def test_feedback_gives_expected_and_actual_and_keeps_markup_as_text():
    feedback = check("def f(n): return '<script>' if n == 5 else n and (n < 3 or f(n-1) + f(n-2))")[
        0
    ]
    assert "`f(5)`" in feedback.headline and "`5`" in feedback.details[0]
    assert "&lt;script&gt;" in feedback._repr_html_() and "<script" not in feedback._repr_html_()


def test_a_missing_return_below_the_first_input_is_found():
    source = "def f(n):\n if n < 2: return n\n f(n-1) + f(n-2)"
    feedback = check(source, Returns([5]))[0]
    assert feedback.mistake == "missing-return" and "`f(2)`" in feedback.headline


def test_the_way_of_working_is_checked_only_as_asked():
    assert check(LOOP, Returns(range(9), recursive=None))[0].status == "right"
    assert check(LOOP, Returns(range(9), recursive=False))[0].status == "right"
    assert check(FIB, Returns(range(9), recursive=False))[0].mistake == "recursive"
    assert check(FIB, QUICK, MEMO)[0].mistake == "too-many-calls"


CLOSED = "[0, 1, 1, 2, 3, 5, 8, 13, 21][n]"
FOR_SHOW = {
    "on the base case": f"def f(n):\n if n: f(0)\n return {CLOSED}",
    "adding nothing": f"def f(n): return n and f(0) + {CLOSED}",
    "dropped": f"def f(n):\n if n: f(n - 1)\n return {CLOSED}",
    "printing": f"def f(n):\n print(n)\n if n: f(n - 1)\n return {CLOSED}",
    "cancelled": f"def f(n): return n and 0 * f(n - 1) + {CLOSED}",
    "cached": f"from functools import cache\n@cache\ndef f(n):\n if n: f(n-1)\n return {CLOSED}",
    "in a helper": f"def g(n): return n and g(n - 1)\ndef f(n): return 0 * g(n) + {CLOSED}",
    "in an inner helper": f"def f(n):\n def g(k): return k and g(k - 1)\n g(n)\n return {CLOSED}",
}


@pytest.mark.parametrize("style", FOR_SHOW)
def test_a_call_that_does_none_of_the_work_is_no_recursion(style):
    feedback = check(FOR_SHOW[style])[0]
    assert feedback.mistake == "not-recursive" and "none of the work" in feedback.headline


@pytest.mark.parametrize(
    "source",
    [
        "def f(n, a=0, b=1): return f(n - 1, b, a + b) if n else a",
        "def g(n):\n if n < 2: yield n\n else:\n  yield from g(n - 1)\n  yield from g(n - 2)\n"
        "def f(n): return sum(g(n))",
        "def g(n, out):\n if n < 2: out.append(n)\n else: g(n - 1, out); g(n - 2, out)\n"
        "def f(n):\n out = []\n g(n, out)\n return sum(out)",
        "def f(n):\n total = 0\n def g(k):\n  nonlocal total\n  if k < 2: total += k\n"
        "  else: g(k - 1); g(k - 2)\n g(n)\n return total",
        "def f(n): return n if n < 2 else sum(map(f, (n - 1, n - 2)))",
        "def pair(n):\n if n == 0: return 0, 1\n a, b = pair(n - 1)\n return b, a + b\n"
        "def f(n): return pair(n)[0]",
    ],
)
def test_recursion_of_any_shape_counts(source):
    assert check(source)[0].status == "right"


def test_inputs_too_small_to_need_recursion_blame_nobody():
    assert check(FIB, Returns([0, 1]))[0].status == "right"
    down = "def f(n): return f(n - 1) + 1 if n else 0"
    assert check(down, Returns([0, 1]), down)[0].status == "right"
    later_base = "def f(n): return f(n - 1) + 1 if n > 1 else n"
    assert check(later_base, Returns([0, 1, 2]), down)[0].status == "right"


@pytest.mark.parametrize(
    ("reference", "source", "inputs"),
    [
        (  # every recursive call happens to return True
            "def f(s): return not s or any(s.startswith(w) and f(s[len(w):]) for w in ('a', 'bc'))",
            "def f(s): return not s or any(s.endswith(w) and f(s[:-len(w)]) for w in ('a', 'bc'))",
            ["", "a", "abc", "bca", "aabc", "ab"],
        ),
        (  # every recursive call gets a half that is sorted already
            "def f(a): return a and [min(a)] + f([x for x in a if x != min(a)])",
            "def f(a):\n if len(a) > 1:\n  left, right = a[:1], a[1:]\n  f(right)\n"
            "  a[:] = [x for x in right if x < a[0]] + left + [x for x in right if x > a[0]]\n"
            " return a",
            [[], [2, 1], [3, 1, 2], [2, 1, 3, 4]],
        ),
    ],
)
def test_weak_inputs_do_not_make_real_recursion_look_idle(reference, source, inputs):
    assert check(source, Returns(inputs), reference)[0].status == "right"


def test_a_memo_that_earlier_inputs_filled_may_leave_one_call():
    source = "m = {0: 0}\ndef f(n):\n if n not in m: m[n] = f(n - 1) + n\n return m[n]"
    assert (
        check(source, Returns(range(15)), "def f(n): return n and f(n-1) + n")[0].status == "right"
    )


def test_one_call_that_hands_the_work_to_a_formula_is_no_recursion():
    feedback = check(f"def f(n, first=True): return f(n, False) if first else {CLOSED}")[0]
    assert feedback.mistake == "not-recursive" and "at most once" in feedback.headline


def test_a_tower_solved_by_a_loop_beside_a_call_for_show_is_not_recursive():
    source = """
        def f(n, a, b, c):
            if n: f(0, a, b, c)
            todo = [(n, a, b, c)] if n else []
            while todo:
                n, a, b, c = todo.pop()
                if n == 1: print(a, "->", c)
                else: todo += [(n - 1, b, a, c), (1, a, b, c), (n - 1, a, c, b)]"""
    assert check(source, Hanoi(), TOWER)[0].mistake == "not-recursive"


@pytest.mark.parametrize(
    ("word", "uses", "does_not"),
    [
        ("loops", "for k in (): pass", "try: 1 / n\n except Exception: pass"),
        ("loops", "[k for k in ()]", "with suppress(ZeroDivisionError): 1 / n"),
        ("while", "while n < 0: n += 1", "for k in range(n):\n  if k: continue\n  k += 1"),
        ("for", "sum(k for k in ())", "while n < 0: n += 1"),
        ("comprehensions", "{k for k in ()}", "for k in (): pass"),
        ("slices", "str(n)[::-1]", "str(n)[0]"),
        ("global", "global kept; kept = n", "kept = n"),
        ("products", "2 * n * n", "2 * abs(n - 1) + n * 2"),
        ("*", "n * 2", "n ** 2"),
        ("**", "k = n; k **= 2", "n * n"),
        ("in", "n not in (1, n)", "for k in (): pass"),
        ("sum", "total = sum; total([])", "sum = 0"),
        ("list.sort", "[].sort()", "sorted([])"),
        ("itertools", "chained([])", "suppress()"),
        ("math.comb", "import math; math.comb(1, 1)", "import math; math.sqrt(1)"),
    ],
)
def test_what_is_forbidden_is_found_and_nothing_else(word, uses, does_not):
    def mistake(line):
        source = "from contextlib import suppress\nfrom itertools import chain as chained\n"
        source += f"def helper(n):\n {line}\n return n\n" + FIB.replace(
            "return n", "return helper(n)"
        )
        return check(source, Returns(range(5), forbid=[word]))[0].mistake

    assert (mistake(uses), mistake(does_not)) == ("forbidden", None)


def test_a_run_that_uses_up_its_budget_is_told_from_one_that_never_ends(monkeypatch):
    small = partial(call.run, budget=Budget(calls=8000, steps=50_000))
    monkeypatch.setattr(restraint, "run", small)
    assert check(FIB, Returns([3, 90]), MEMO)[0].mistake == "too-many-calls"
    assert check("def f(n):\n while n: f(n - 1)\n return 0")[0].mistake == "never-stops"
    assert check("def f(n):\n while True: n += 1")[0].mistake == "never-stops"


@pytest.mark.parametrize(
    "source",
    [
        "def f(n): return he.solve(n)",
        "from hanoi_edu import solve as go\ndef f(n): return list(go(n))",
        "def f(n):\n from hanoi_edu.puzzle import classic\n yield from classic.solve(n)",
        "def f(n): return [he.move_at(n, k) for k in range(1, 2**n)]",
    ],
)
def test_the_packages_solver_may_not_do_the_work(source):
    assert check(source, Moves(range(4), recursive=None), TOWER)[0].mistake == "used-solver"


def test_counting_is_not_left_to_move_count():
    reference = "def f(n): return n and 2 * f(n - 1) + 1"
    assert check("def f(n): return he.move_count(n)", SMALL, reference)[0].mistake == "used-solver"


@pytest.mark.parametrize(
    "source",
    [
        TOWER,
        TOWER.replace("[(a, c)]", "[a + c]"),
        TOWER.replace("[(a, c)]", "[he.Move(n, a, c)]"),
        TOWER.replace("[(a, c)]", "[f'{a} -> {c}']"),
        TOWER.replace('"A"', "1").replace('"B"', "2").replace('"C"', "3"),
        PRINTED_TOWER.replace("LINE", "a, '->', c"),
        PRINTED_TOWER.replace("LINE", "f'Move a disk, number {n}, from {a} to {c}.'"),
        PRINTED_TOWER.replace("LINE", "f'把圆盘{n}从{a}移到{c}'"),
        PRINTED_TOWER.replace("f(n - 1", "yield from f(n - 1").replace("print(LINE)", "yield a, c"),
    ],
)
def test_moves_may_be_returned_yielded_or_printed(source):
    feedback = check(source, Moves(range(5)), TOWER)[0]
    assert feedback.status == "right", feedback


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("a, c, b)", "a, b, c)", "illegal-move"),
        (" + f(n - 1, b, a, c)", "", "incomplete"),
        ("[(a, c)]", "[(a, c), (c, a), (a, c)]", "extra-moves"),
    ],
)
def test_wrong_moves_are_drawn(old, new, mistake):
    feedback = check(TOWER.replace(old, new), Moves(range(4)), TOWER)[0]
    assert feedback.mistake == mistake and feedback.picture


def test_moves_follow_the_specs_rules_and_ends():
    neighbours = Moves([1], Rules(allowed="AB BA BC CB"))
    assert check(TOWER, neighbours, TOWER)[0].mistake == "illegal-move"
    to_b = Moves([(2, "A", "C", "B")], ends=lambda n, a, b, c: (a * n, c * n))
    assert check(TOWER, to_b, TOWER)[0].status == "right"
    assert check("def f(n): return 7", Moves([1]), TOWER)[0].status == "unreadable"


def test_hanoi_specs_are_diagnosed_and_need_recursion():
    assert check(TOWER, Hanoi(), TOWER)[0].status == "right"
    assert check(TOWER, Hanoi(recursive=False), TOWER)[0].mistake == "recursive"
    assert check(TOWER.replace("n == 0", "False"), Hanoi(), TOWER)[0].mistake == "never-stops"
    unswapped = TOWER.replace("a, c, b)", "a, b, c)")
    n_last = unswapped.replace('n, a="A", b="B", c="C"', "a, b, c, n")
    n_last = re.sub(r"n - 1, (., ., .)", r"\1, n - 1", n_last)
    assert check(n_last, Hanoi(), TOWER)[1] == ("A", "B", "C", 2)
    borrowed = "def f(n, a, b, c): return [move[1:] for move in he.solve(n, a, b, c)]"
    assert check(borrowed, Hanoi(), TOWER)[0].mistake == "used-solver"


def test_a_hanoi_spec_can_insist_on_returned_moves():
    printed, spec = PRINTED_TOWER.replace("LINE", "a, '->', c"), Hanoi(returns=True)
    assert check(printed, Hanoi(), TOWER)[0].status == "right"
    assert check(printed, spec, TOWER)[0].mistake == "printed-not-returned"
    both = TOWER.replace("[(a, c)]", "[print(a, '->', c) or (a, c)]")
    assert check(TOWER, spec, TOWER)[0].status == check(both, spec, TOWER)[0].status == "right"


def test_printed_lines_are_compared():
    down = "def f(n):\n if n:\n  print(n)\n  f(n - 1)"
    assert check(down.replace("(n)\n", "(n, '')\n"), Prints(range(4)), down)[0].status == "right"
    feedback, failing = check("def f(n):\n if n:\n  f(n - 1)\n  print(n)", Prints(range(4)), down)
    assert (feedback.mistake, failing) == ("wrong-output", (2,))
    assert feedback.code.splitlines()[1].split() == [">", "1", "2", "1"]


def test_a_failing_reference_is_the_authors_error():
    with pytest.raises(ValueError, match="own solution fails"):
        check(FIB, SMALL, "def f(n): return 1 // n")


ATOMS = st.none() | st.booleans() | st.integers() | st.text(max_size=5)
JSON = st.recursive(ATOMS, lambda x: st.lists(x) | st.dictionaries(st.text(), x), max_leaves=5)


@given(st.data())
def test_a_damaged_observation_never_raises_and_earns_no_pass(data):
    task = Task(SMALL, "f", FIB)
    seen = observe(define("def f(n): return -1", "f"), task.request())
    part = data.draw(st.sampled_from([seen, seen["outcomes"][0]]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(JSON)
    feedback = judge(task, seen).feedback
    assert feedback.status != "right" and feedback._repr_html_()
