"""Key press to paint in real JupyterLab, beside `interact` with matplotlib.

python benchmarks/browser.py [--presses 40]
"""

import argparse
import random
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from lab import running_lab

SETUP = """
import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact
import hanoi_edu as he

def draw(position):
    figure, axes = plt.subplots(figsize=(6, 2.5))
    axes.vlines([0, 1, 2], 0, len(position) + 1, color="grey", zorder=0)
    for disk, peg in enumerate(position, 1):
        x, level = "ABC".index(peg), position[disk:].count(peg)
        axes.bar(x, 0.9, 0.2 + 0.7 * disk / len(position), level)
        axes.text(x, level + 0.3, disk, ha="center")
    axes.set_xlim(-0.5, 2.5)
    axes.axis("off")
    plt.show()

def plain_growth(n):
    figure, (linear, log) = plt.subplots(1, 2, figsize=(8, 3.2))
    sizes = range(1, n + 1)
    for axes, title in [(linear, "Linear axis"), (log, "Log axis")]:
        axes.plot(sizes, [2.0**size - 1 for size in sizes], marker="o")
        axes.set(xlabel="Disks", ylabel="Moves", title=title)
    log.set_yscale("log")
    return figure

def show_plain_growth(n):
    plain_growth(n)
    plt.show()

def hanoi(n, source, spare, target):
    if n == 0:
        return
    hanoi(n - 1, source, target, spare)
    print(source, "->", target)
    hanoi(n - 1, spare, source, target)
"""

# The CPU time from the data to an image, in the kernel. Each chart is new, and is drawn once.
FIRST_DRAWING = """
import io, statistics, time

def plain(n):
    plain_growth(n).savefig(io.BytesIO(), format="png")
    plt.close()

times = {plain: [], (lambda n: he.plots.growth(n)._repr_html_()): []}
for n in range(5, 65, 3):
    for draw_chart, taken in times.items():
        began = time.process_time()
        draw_chart(n)
        taken.append(1000 * (time.process_time() - began))
print(*map(statistics.median, times.values()))
"""
DRAGGED = """
drawn = []

def noted_growth(n):
    drawn.append(n)
    return he.plots.growth(n)

he.explore(noted_growth, n=(2, 64))
"""

# From the key's own time stamp until the frame that holds the new picture has been painted.
STOPWATCH = """(output, picture) => {
    const look = () => [...output.querySelectorAll(picture)].map(part => part.outerHTML).join();
    const before = look();
    let pressed;
    addEventListener("keydown", key => (pressed = key.timeStamp), { capture: true, once: true });
    window.painted = new Promise((done, fail) => {
        setTimeout(() => fail(new Error("the key changed nothing")), 20000);
        const watcher = new MutationObserver(async () => {
            if (!pressed || [before, ""].includes(look())) return;
            watcher.disconnect();
            await Promise.all([...output.querySelectorAll("img")].map(image => image.decode()));
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => done(performance.now() - pressed);
                port2.postMessage(0);
            });
        });
        watcher.observe(output, {
            subtree: true, childList: true, attributes: true, characterData: true,
        });
    });
}"""
SLIDER, STEP_BUTTON = ".noUi-handle", '[data-do="forward"]'
TURN = 5  # presses in a row; then the next case has its turn, so that load falls on all alike


@dataclass
class Case:
    name: str
    code: str
    control: str  # what has the focus
    picture: str  # what must change
    bounces: bool = False  # a short slider goes up in one turn and down in the next
    baseline: "Case | None" = None
    goal: float = 0
    times: list = field(default_factory=list)


def cases():
    step = Case(
        "interact: a step, 6 disks",
        "interact(lambda k: draw(he.position_after(6, k)), k=IntSlider(0, 0, 63));",
        SLIDER,
        "img",
    )
    size = Case(
        "interact: a change of n",
        'interact(lambda n: draw("A" * n), n=IntSlider(3, 1, 8));',
        SLIDER,
        "img",
        bounces=True,
    )
    chart = Case(
        "interact: the growth chart",
        "interact(show_plain_growth, n=IntSlider(10, 2, 64));",
        SLIDER,
        "img",
        bounces=True,
    )
    growth = "he.explore(he.plots.growth, n=(2, 64, 10))"
    watch = 'he.watch(hanoi, 8, "A", "B", "C")'
    return [
        step,
        Case("he.replay: a step", "he.replay(he.solve(6))", STEP_BUTTON, "svg", False, step, 6),
        Case("he.watch: a step, 8 disks", watch, STEP_BUTTON, ".he", False, step, 5),
        size,
        Case("he.play: a change of n", "he.play(3)", SLIDER, "svg", True, size, 2.5),
        chart,
        Case("he.explore: the growth chart", growth, SLIDER, "img", True, chart, 1 / 0.6),
    ]


def take_turn(tab, output, case, turn):
    key = "ArrowLeft" if case.bounces and turn % 2 else "ArrowRight"
    output.scroll_into_view_if_needed()
    output.locator(case.control).first.focus()
    for _press in range(TURN):
        # Let the last animation end, and land anywhere between two frames.
        tab.page.wait_for_timeout(450 + random.uniform(0, 17))
        output.evaluate(STOPWATCH, case.picture)
        tab.page.keyboard.press(key)
        case.times.append(tab.page.evaluate("window.painted"))


def drag(tab, index):
    """Pull the slider from end to end. Return how long its last chart took after the release."""
    output, mouse = tab.output(index), tab.page.mouse
    output.locator(SLIDER).hover()
    track = output.locator(".noUi-base").bounding_box()
    mouse.down()
    mouse.move(track["x"] + track["width"] + 20, track["y"], steps=62)
    mouse.up()
    released = time.perf_counter()
    output.locator('img[alt*="up to 64 disks"]').wait_for()
    return 1000 * (time.perf_counter() - released)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=40, choices=range(TURN, 60, TURN))
    turns, every = parser.parse_args().presses // TURN, cases()
    with running_lab() as lab:
        tab = lab.open([SETUP, *(case.code for case in every), FIRST_DRAWING, DRAGGED, ""])
        tab.run_all()
        assert not tab.exceptions(), tab.exceptions()
        for turn in range(1 + turns):
            for index, case in enumerate(every, 1):
                take_turn(tab, tab.output(index), case, turn)
        plain, ours = map(float, tab.output(len(every) + 1).inner_text().split())
        lag = drag(tab, len(every) + 2)
        tab.set_source(len(every) + 3, "print(len(drawn) - 1)")
        tab.run(len(every) + 3)
        drawn = tab.output(len(every) + 3).inner_text().strip()
    for case in every:
        times = case.times = case.times[TURN:]  # the first turn warms up
        line = f"{case.name:28} median {median(times):4.0f} ms"
        line += f", 90% under {quantiles(times, n=10, method='inclusive')[-1]:4.0f} ms"
        if case.baseline:
            ratio = median(case.baseline.times) / median(times)
            line += f": {ratio:4.1f} times as fast (goal: {case.goal:.3g})"
        print(line)
    print(f"growth chart, first drawing: {ours:.0f} ms of CPU, plain matplotlib {plain:.0f} ms: "
          f"{ours / plain:.2f} of its time (goal: at most 1)")  # fmt: skip
    print(f"a drag over 62 values drew {drawn}, and the last {lag:.0f} ms after the release")


if __name__ == "__main__":
    main()
