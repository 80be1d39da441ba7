"""Time and memory of he.trace on the textbook hanoi, against recursion-trace 0.2.1, and the
cost of its snapshots on linked objects and on a sudoku, against the same run untraced.

python benchmarks/tracer.py
"""

import gc
import io
import time
import tracemalloc
from contextlib import redirect_stdout
from functools import partial
from operator import call

import recursion_trace as theirs

import hanoi_edu as he
from hanoi_edu.tracing.record import record

ROUNDS = 7
TEXTBOOK = """
def hanoi(n, source, spare, target):
    if n == 1:
        print(source, "->", target)
        return
    hanoi(n - 1, source, target, spare)
    print(source, "->", target)
    hanoi(n - 1, spare, source, target)
"""


def textbook(decorator=lambda fn: fn):
    names = {}
    exec(TEXTBOOK, names)
    names["hanoi"] = decorator(names["hanoi"])
    return names["hanoi"]


def baseline(n):
    with redirect_stdout(io.StringIO()):
        textbook(theirs.trace_recursion)(n, *"ABC")
    logs, theirs.global_context["logs"] = theirs.global_context["logs"], []
    assert len(logs) == 2**n - 1
    return logs


def traced(n):
    return he.trace(textbook(), n, *"ABC")


def with_tree(n):
    run = traced(n)
    assert run.call_count == 2**n - 1 and run.root.children
    return run


def with_lines(n):
    return record(textbook(), (n, *"ABC"), variables=True)


class Town:
    def __init__(self, name):
        self.name, self.roads = name, []


def visit(town, seen):
    seen.add(town.name)
    for other in town.roads:
        if other.name not in seen:
            visit(other, seen)


def linked(size):
    towns = [Town(name) for name in range(size)]
    for town in towns:
        town.roads = [other for other in towns if other is not town]
    return visit, towns[0], set()


def allowed(grid, row, col, digit):
    top, left = row - row % 3, col - col % 3
    box = [grid[top + k // 3][left + k % 3] for k in range(9)]
    return digit not in grid[row] + box + [line[col] for line in grid]


def solve(grid, cell=0):
    if cell == 81:
        return True
    row, col = divmod(cell, 9)
    if grid[row][col]:
        return solve(grid, cell + 1)
    for digit in range(1, 10):
        if allowed(grid, row, col, digit):
            grid[row][col] = digit
            if solve(grid, cell + 1):
                return True
            grid[row][col] = 0
    return False


def sudoku():
    rows = "530070000 600195000 098000060 800060003 400803001 700020006 060000280 000419005"
    return solve, [list(map(int, row)) for row in [*rows.split(), "000080079"]]


def snapshots():
    print(f"\n{'he.trace':20}{'calls':>8}{'ms':>8}{'x plain':>12}{'µs a call':>11}{'peak MB':>9}")
    cases = {f"{size} linked objects": partial(linked, size) for size in (10, 20, 40, 80)}
    for name, make in (cases | {"9 by 9 sudoku": sudoku}).items():
        jobs = {
            "plain": (lambda make: call(*make()), make),
            "traced": (lambda make: he.trace(*make()), make),
        }
        times, run = best_times(jobs, 3), he.trace(*make())
        assert not run.truncated and type(run.calls[-1].values[0]) is type(make()[1])
        seconds, ratio = times["traced"], times["traced"] / max(times["plain"], 1e-6)
        print(
            f"{name:20}{run.call_count:8,}{seconds * 1000:8.1f}{ratio:12.1f}"
            f"{seconds / run.call_count * 1e6:11.0f}{peak_megabytes(*jobs['traced']):9.2f}"
        )


def best_times(jobs, rounds=ROUNDS):
    """The jobs take turns, so that a busy moment hits them all."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, (job, n) in jobs.items():
            gc.collect()
            start = time.process_time()
            kept = job(n)
            best[name] = min(best[name], time.process_time() - start)
            del kept
    return best


def peak_megabytes(job, n):
    tracemalloc.start()
    job(n)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    jobs = {
        "recursion-trace": (baseline, 16),
        "he.trace": (traced, 16),
        "he.trace, tree built": (with_tree, 16),
        "lines and variables: he.watch": (with_lines, 16),
    }
    times = best_times(jobs)
    print(f"{'hanoi(16), 65,535 calls':30}{'ms':>8}{'ratio':>8}{'peak MB':>10}")
    for name, seconds in times.items():
        ratio = seconds / times["recursion-trace"]
        print(f"{name:30}{seconds * 1000:8.0f}{ratio:8.2f}{peak_megabytes(*jobs[name]):10.1f}")
    print(f"\n{'he.trace, tree built: calls':30}{'µs a call':>12}{'bytes a call':>14}")
    for n, seconds in best_times({n: (with_tree, n) for n in (11, 13, 15, 17)}).items():
        calls, megabytes = 2**n - 1, peak_megabytes(with_tree, n)
        print(f"{calls:<30,}{seconds / calls * 1e6:12.2f}{megabytes * 1e6 / calls:14.0f}")


if __name__ == "__main__":
    with he.Budget(seconds=600):  # measuring memory slows a run many times over
        main()
        snapshots()
