"""Runs that would never end are stopped, and leave Python as it was."""

import builtins
import functools
import signal
import subprocess
import sys
import threading
import time
from _thread import interrupt_main

import pytest

import hanoi_edu as he
from hanoi_edu.tracing import budget
from hanoi_edu.tracing.budget import Stop
from hanoi_edu.tracing.record import record

ENDLESS = {
    "one line": "while True: pass",
    "two lines": "while True:\n  pass",
    "swallows": "while True:\n  try:\n   while True: pass\n  except: pass",
    "swallows twice": "while True:\n  try: [0 for _ in iter(int, 1)]\n  except: pass",
    "finally": "try:\n  while True: pass\n finally:\n  while True: pass",
    "generator expression": "sum(0 for _ in iter(int, 1))",
    "generator": "while True: yield 1",
    "library": "import heapq; max(heapq.merge(iter(int, 1), iter(int, 1)))",
    "calls from C": "max(iter(lambda: 0, 1))",
}


def function(body):
    names = {}
    exec(f"def f():\n {body}", names)
    return names["f"]


def state():
    return sys.gettrace(), sys.getrecursionlimit(), sys.stdout, sys.stderr, builtins.input


def hanoi(n, source, spare, target):
    if n:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


@pytest.mark.parametrize("run_of", [he.trace, record])
@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_endless_loops_are_stopped(body, run_of):
    before = state()
    with he.Budget(seconds=0.1):
        run = run_of(function(body))
    assert run.truncated and run.error is None
    assert run.root.name == "f" and "Stopped after" in run.explanation
    assert state() == before


def test_64_disks_leave_a_partial_tree():
    with he.Budget(seconds=120):  # so that on a busy machine too it is the calls that run out
        run = he.trace(hanoi, 64, *"ABC")
    assert (run.truncated, run.call_count, run.max_depth) == (True, 200_000, 65)
    assert run.output.startswith("A -> B\nA -> C\n")
    assert "200,000 calls" in run._repr_html_()


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_flood_of_prints_is_stopped_and_kept_off_the_page(stream, capsys):
    run = he.trace(function(f"import sys\n while True: print('x' * 9999, file=sys.{stream})"))
    assert run.stopped == "characters" and len(run.output) < 10_020_000
    assert capsys.readouterr() == ("", "")


def test_a_flood_is_named_wherever_it_comes_from():
    with he.Budget(steps=10_000, characters=50_000):
        assert "lines by then" in he.trace(function("while True: print(1)")).explanation
        hidden = he.trace(function("any(print('x' * 99) for _ in iter(int, 1))"))
    assert hidden.stopped is Stop.CHARACTERS and "print less" in hidden.explanation


def test_waiting_is_told_apart_from_working():
    with he.Budget(seconds=0.1, steps=10**9):
        waits = he.trace(function("import time\n while True: time.sleep(0.05)"))
    assert waits.stopped is Stop.CLOCK and "does not show" in waits.explanation
    with he.Budget(seconds=0.3, steps=10**9):
        assert he.trace(function("while True: 7 ** 999")).stopped is Stop.SECONDS


def test_calls_that_cost_more_each_time_are_stopped():
    def on_the_way_down(number):
        return on_the_way_down(number * number)

    def on_the_way_back(n):
        return on_the_way_back(n - 1) ** 2 if n else 3

    with he.Budget(seconds=0.05):
        assert he.trace(on_the_way_down, 3).truncated and he.trace(on_the_way_back, 60).truncated


def test_one_long_pause_stops_nothing():
    def count(n):
        if n == 3:
            time.sleep(0.3)
        return n and 1 + count(n - 1)

    with he.Budget(seconds=0.1):
        assert he.trace(count, 5).result == 5


@pytest.mark.parametrize(
    ("share", "stop", "after"),
    [(1, Stop.SECONDS, 5), (1 / 16, Stop.SECONDS, 80), (0, Stop.CLOCK, 5)],
)
def test_a_busy_computer_gives_a_run_all_its_time(monkeypatch, share, stop, after):
    now = 0
    monkeypatch.setattr(budget, "cpu_time", lambda: now * share)
    monkeypatch.setattr(budget.time, "perf_counter", lambda: now)
    timer = budget.Timer(5)
    while not (reason := timer.check()):
        now = timer.due
    assert (reason, now) == (stop, after + 0.25)


@pytest.mark.parametrize("body", ["return 1", "yield 1"])
def test_async_def_is_named(body, recwarn):
    names = {}
    exec(f"async def f(): {body}", names)
    run = he.trace(names["f"])
    assert "async def" in run.explanation and run.result is None and not recwarn


def test_a_huge_recursion_limit_is_named():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(2**31 - 1)
    try:
        assert he.trace(hanoi, 2, *"ABC").call_count == 7
        assert "setrecursionlimit" in he.trace(function("f()")).explanation
    finally:
        sys.setrecursionlimit(limit)
    run = he.trace(function("import sys; sys.setrecursionlimit(10**20)"))
    assert "setrecursionlimit too large" in run.explanation


@functools.cache
def cached(n=0):
    return cached(n + 1)


@pytest.mark.parametrize("run_of", [he.trace, record])
@pytest.mark.parametrize(
    "fn",
    [
        function("f()"),
        function("yield from f()"),
        function("try: f()\n except RecursionError: return 0"),
        function("try: f()\n finally: f()"),
        cached,
    ],
)
def test_endless_recursion(fn, run_of):
    before = state()
    run = run_of(fn)
    assert isinstance(run.error, RecursionError) and run.truncated
    assert run.max_depth == run.call_count and (run.max_depth == 1000 or fn is cached)
    assert run.failed_call is run.calls[-1] and "base case" in run.explanation
    assert state() == before
    assert he.trace(hanoi, 2, *"ABC").call_count == 7


@pytest.mark.parametrize("name", ["two lines", "swallows", "swallows twice", "library"])
def test_an_interrupt_passes_through_and_tidies_up(name):
    if threading.current_thread() is not threading.main_thread():
        pytest.skip("only the main thread is interrupted")
    loop, before = function(ENDLESS[name]), state()

    def interrupted():
        threading.Timer(0.05, interrupt_main).start()
        return list(loop())

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt), he.Budget(seconds=60, steps=10**8):
        he.trace(interrupted)
    assert signal.signal(signal.SIGINT, handler) is signal.default_int_handler
    assert state() == before


def test_a_budget_holds_inside_its_block_only():
    with he.Budget(calls=10):
        with he.Budget(depth=2):
            assert he.trace(hanoi, 4, *"ABC").stopped == "depth"
        assert he.trace(hanoi, 4, *"ABC").call_count == 10
    assert he.trace(hanoi, 4, *"ABC").call_count == 31


@pytest.mark.parametrize("bad", [{"calls": 0}, {"seconds": "5"}, {"depth": 10**6}])
def test_a_bad_budget_is_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        he.Budget(**bad)


THROUGH_C = {
    "cache": "import functools\n@functools.cache\ndef f(n): return f(n + 1)",
    "sorted": "def f(n): return sorted([n + 1], key=f)",
    "sum": "def f(n): return sum(f(k + 1) for k in [n])",
    "class": "class f:\n def __init__(self, n): self.rest = f(n + 1)",
    "caught": "def f(n):\n try: return sorted([n + 1], key=f)\n except RecursionError: return f(n)",
}


def printed_by(program):
    """Run in another process, so that a crash is a failure of this test alone."""
    command = [sys.executable, "-c", f"import hanoi_edu as he\n{program}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


@pytest.mark.parametrize("source", THROUGH_C.values(), ids=THROUGH_C)
def test_the_greatest_depth_crashes_nothing(source):
    traced = "with he.Budget(depth=3000): run = he.trace(f, 0)"
    shown = "print(run.stopped, run.max_depth > 200, f'{run.max_depth:,} calls' in run.explanation)"
    assert printed_by(f"{source}\n{traced}\n{shown}") == "depth True True"


def test_endless_recursion_in_a_library_is_an_error_of_the_call_that_began_it():
    program = """
import dataclasses
Link = dataclasses.make_dataclass("Link", ["rest"])
def compare():
    one, other = Link(None), Link(None)
    one.rest, other.rest = one, other
    return one == other
with he.Budget(depth=3000): run = he.trace(compare)
print(run.stopped, type(run.error).__name__, run.failed_call)"""
    assert printed_by(program) == "None RecursionError compare()"


def test_pythons_own_recursion_error_is_a_stop_for_depth():
    run = he.trace(function("import sys; sys.setrecursionlimit(500); f()"))
    assert run.stopped == "depth" and 300 < run.max_depth < 500 and run.failed_call
    assert he.trace(function("raise RecursionError('mine')")).stopped is None


def test_a_full_stack_gives_a_right_function_no_verdict():
    program = """
import sys
def plain(n): return 1 + plain(n - 1) if n else 0
def f(n):
    found = [-1]
    if n: sorted([n - 1], key=lambda k: sorted([k], key=lambda j: found.append(f(j))))
    return 1 + found[-1]
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_STACK, (2**21, resource.getrlimit(resource.RLIMIT_STACK)[1]))
print(he.diagnose(f, reference=plain, inputs=[2, 300]))"""
    said = printed_by(program)
    assert "no verdict" in said and "base case" not in said


@pytest.mark.parametrize("errors", ["strict", "surrogateescape"])  # the second is Windows's
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_diagnosis_prints_to_a_stream_that_lacks_its_characters(language, errors, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", f"ascii:{errors}")
    program = f"""
he.set_language({language!r})
def f(n): return f(n + 1)
print(he.diagnose(f, examples=[(1, 1)]), he.trace(f, 1))"""
    assert "f(1)" in printed_by(program)
