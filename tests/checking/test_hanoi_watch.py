"""he.watch: a board for Hanoi functions, right or wrong, and for nothing else."""

import pytest
from checking.program_styles import BROKEN, FROM_ZERO, SIGNATURES, STYLES, define, write

import hanoi_edu as he
from hanoi_edu.checking.hanoi.watch_moves import follow
from hanoi_edu.tracing.budget import Budget

CALLS = {
    **dict.fromkeys(
        ["arrows", "backwards", "one line", "pairs", "yields", "global log", "global board"],
        lambda: (3, "A", "B", "C"),
    ),
    "percent": lambda: (3, 1, 2, 3),
    "out list": lambda: (3, "A", "B", "C", []),
    "lists": lambda: (3, [3, 2, 1], [], []),
    "numbers": lambda: (3,),
    "words": lambda: (3,),
}


def board_of(fn, *args, **kwargs):
    picture = he.watch(fn, *args, **kwargs).data["picture"]
    return picture if picture and picture["kind"] == "board" else None


@pytest.mark.parametrize("style", CALLS)
def test_moves_come_in_order_and_in_the_call_that_made_them(style):
    trace, log = follow(define(write(FROM_ZERO, STYLES[style])), CALLS[style](), {})
    assert (log.disks, log.start) == (3, 0)
    assert [move[1:] for move in log.moves] == FROM_ZERO.moves(3)
    steps = list(trace.steps())
    assert [steps[step].call.args["n"] for step, _, _ in log.moves] == [1, 2, 1, 3, 1, 2, 1]


@pytest.mark.parametrize(("plan", "fault"), BROKEN)
def test_wrong_programs_get_a_board_too(plan, fault):
    fn = define(write(plan, STYLES["arrows"], SIGNATURES[2]))
    _, log = follow(fn, ("A", "B", "C", 3), {}, Budget(depth=20))
    assert [move[1:] for move in log.moves] == ([] if fault == "never-stops" else plan.moves(3))


def test_pegs_stand_in_the_order_of_their_labels():
    fn = define(write(FROM_ZERO, STYLES["arrows"]))
    board = board_of(fn, 1, target="x", source="z", spare="y")
    assert (board["names"], board["stacks"]) == (["x", "y", "z"], [[], [], [1]])
    assert board["moves"][0][:2] == (2, 0)


def test_the_function_runs_once():
    fn = define(write(FROM_ZERO, STYLES["global log"]))
    he.watch(fn, 2, "A", "B", "C")
    assert len(fn.__globals__["log"]) == 1 + 3


OTHERS = {
    "def f(n): return n * f(n - 1) if n else 1": [()],
    "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)": [()],
    "def f(n):\n if n: print(n); f(n - 1); print(n)": [()],
    "def f(n):\n if n: print(n, '->', n - 1); f(n - 1)": [()],
    "def f(n):\n print('fib', n, n - 1)\n if n > 1: f(n - 1); f(n - 2)": [()],
    "def f(n, a, b):\n print(a, b)\n return f(n - 1, b, a + b) if n else a": [(0, 1), (1, 2)],
    "def f(n, a, b, c):\n if n: print(a, b); f(n - 1, b, c, a + b + c)": [(0, 1, 2), (1, 2, 3)],
    "def f(n, start, end):\n print(start, 'to', end)\n if n: f(n - 1, start, end - 1)": [(1, 3)],
    "def f(n): return [s + c for s in f(n - 1) for c in 'ABC'] if n else ['']": [()],
    "def f(n, s):\n if n == 0: return print(s)\n f(n - 1, s + '0'); f(n - 1, s + '1')": [("",)],
    "def f(n): return [(i, j) for i in range(n) for j in range(i)]": [()],
    "def f(n, a, b):\n if n: print(a, b); f(n - 1, b, a)": [("ping", "pong")],
    "def f(n):\n a, b, c = list(range(n, 0, -1)), [], []\n while a: b.append(a.pop())": [()],
}
MERGE_SORT = """
def f(items):
    if len(items) < 2: return items
    left, right, out = f(items[:len(items) // 2]), f(items[len(items) // 2:]), []
    while left and right: out.append((left if left[0] < right[0] else right).pop(0))
    print(out, left, right)
    return out + left + right
"""


@pytest.mark.parametrize("source", OTHERS)
def test_other_functions_get_no_board(source):
    for n in range(5):
        for others in OTHERS[source]:
            assert board_of(define(source, "f"), n, *others) is None, (n, others)


@pytest.mark.parametrize("items", [[3, 2, 1], [1, 2], [2, 0, 1, 3]])
def test_merge_sort_gets_no_board(items):
    assert board_of(define(MERGE_SORT, "f"), items) is None
