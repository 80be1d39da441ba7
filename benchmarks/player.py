"""A step of the player with each picture, in real JupyterLab, beside `interact` with matplotlib.

python benchmarks/player.py [--presses 40]
"""

import argparse
from statistics import median

from browser import SLIDER, STEP_BUTTON, TURN, Case, running_lab, take_turn

FRAME = 1000 / 60
SETUP = """
import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
import hanoi_edu as he

def merge_sort(items):
    if len(items) < 2:
        return items
    half = len(items) // 2
    return sorted(merge_sort(items[:half]) + merge_sort(items[half:]))

class Node:
    def __init__(self, value):
        self.value = value
        self.left, self.right = (Node(v) if v < 32 else None for v in (2 * value, 2 * value + 1))

def size(node):
    return 1 + size(node.left) + size(node.right) if node else 0

def fill(grid, row, col):
    if row < 12 and col < 12 and grid[row][col] == 0:
        grid[row][col] = 1
        fill(grid, row, col + 1)
        fill(grid, row + 1, col)

def koch(pen, length, depth):
    if depth == 0:
        return pen.forward(length)
    for angle in (60, -120, 60, 0):
        koch(pen, length / 3, depth - 1)
        pen.left(angle)

curve = he.Pen()
koch(curve, 243, 5)
xs, ys = zip(*(line[:2] for line in curve.lines))

def plain(draw):
    def show(k):
        figure, axes = plt.subplots(figsize=(4.5, 3))
        draw(axes, k)
        axes.axis("off")
        plt.show()
    interact(show, k=IntSlider(0, 0, 63))

def draw_list(axes, k):
    axes.imshow([[i >= k % 16 for i in range(16)]], cmap="Blues", vmin=0, vmax=2)
    for i in range(16):
        axes.text(i, 0, i, ha="center")

def draw_tree(axes, k):
    place = lambda v: ((v + 0.5) / 2 ** (v.bit_length() - 1), -v.bit_length())
    for v in range(1, 32):
        axes.plot(*zip(place(v), place(v // 2 or 1)), color="grey")
        axes.text(*place(v), v, backgroundcolor="skyblue" if v == k % 31 + 1 else "white")

def draw_grid(axes, k):
    axes.imshow([[12 * r + c < k for c in range(12)] for r in range(12)], vmin=0, vmax=1)
    for cell in range(144):
        axes.text(cell % 12, cell // 12, int(cell < k), ha="center", va="center")

def draw_curve(axes, k):
    axes.plot(xs[512:768], ys[512:768], color="orange", alpha=0.45, linewidth=6)
    axes.plot(xs[: 512 + 8 * k], ys[: 512 + 8 * k])
"""
# A matplotlib drawing of the same things, and the player, opened in the middle of its run.
PICTURES = {
    "a list of 16": ("draw_list", "he.watch(merge_sort, list(range(16, 0, -1))).at(8)"),
    "a tree of 31 nodes": ("draw_tree", "he.watch(size, Node(1)).at(20)"),
    "a grid of 12 by 12": (
        "draw_grid",
        "he.watch(fill, [[0] * 12 for _ in range(12)], 0, 0).at(99)",
    ),
    "1,024 strokes": ("draw_curve", "he.watch(koch, he.Pen(), 243, 5).at(700)"),
}
STEPS = """async (player, count) => {
    for (let step = 0; step < count; step++) {
        player.querySelector("[data-do=forward]").click();
        await new Promise(requestAnimationFrame);
    }
}"""


def work_of_a_step(tab, player, count=60):
    """Milliseconds of CPU time on the page's thread: script, style, layout and paint."""
    browser = tab.page.context.new_cdp_session(tab.page)
    browser.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = browser.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    player.scroll_into_view_if_needed()
    before = spent()
    player.evaluate(STEPS, count)
    return 1000 * (spent() - before) / count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=40, choices=range(TURN, 60, TURN))
    presses, every = parser.parse_args().presses, []
    for name, (draw, watch) in PICTURES.items():
        baseline = Case(name, f"plain({draw})", SLIDER, "img")
        every += [baseline, Case(name, watch, STEP_BUTTON, ".he-sentence", False, baseline, 5)]
    with running_lab() as lab:
        tab = lab.open([SETUP, *(case.code for case in every)])
        tab.run_all()
        assert not tab.exceptions(), tab.exceptions()
        for turn in range(1 + presses // TURN):
            for index, case in enumerate(every, 1):
                take_turn(tab, tab.output(index), case, turn)
        for index, case in enumerate(every, 1):
            if case.baseline:
                assert tab.output(index).locator(".he-picture").count() == 1
                work = work_of_a_step(tab, tab.output(index).locator(".he-player"))
                ours, theirs = median(case.times[TURN:]), median(case.baseline.times[TURN:])
                print(
                    f"{case.name:19} a step takes {work:4.1f} ms of CPU (goal: {FRAME:.1f}). "
                    f"Key to paint {ours:3.0f} ms, interact {theirs:3.0f} ms: "
                    f"{theirs / ours:4.1f} times as fast (goal: {case.goal})"
                )


if __name__ == "__main__":
    main()
