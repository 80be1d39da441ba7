"""Charts of the calls in one run of a function."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from hanoi_edu.drawing.svg import BLUE, ORANGE, RED
from hanoi_edu.language import _, ngettext
from hanoi_edu.plots.chart import Axis, Bars, Chart, Curve, Panel
from hanoi_edu.plots.counting import plottable
from hanoi_edu.plots.rendering import drawn
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.record import Trace, record

MOST_BARS = 40
MOST_LABELLED_LEVELS = 20
MOST_STRETCHES = 1000  # of a long run; more than a chart has pixels across


@drawn
def stack_depth(trace: Trace) -> Chart:
    """The number of frames on the stack, as a run goes on."""
    _require_trace(trace)
    depths = [0, *accumulate(step.depth_change for step in trace.steps() if step.depth_change)]
    size = _("Calls: {calls:,}. Greatest depth: {depth:,}.")
    size = size.format(calls=trace.call_count, depth=trace.max_depth)
    times, colour = _extremes(depths), RED if trace.failed_call else BLUE
    panel = Panel(
        Axis(_("Time, in calls and returns")),
        Axis(_("Frames on the stack"), low=0),
        lines=[
            Curve(times, [depths[time] for time in times], colour=colour, marker="", filled=True)
        ],
        title=size,
    )
    return Chart([panel], _("Stack depth over time. {size}").format(size=size), height=268)


@drawn
def levels(trace: Trace, work: Callable[..., float] | None = None) -> Chart:
    """One bar for each level of a run's tree: its number of calls, or the sum of their `work`.

    `work` gets a call's arguments, and returns what that call costs by itself: `work=len`.
    Calls of other functions than the first are then part of their caller's work.
    """
    _require_trace(trace)
    if trace.explanation:
        raise ValueError(trace.explanation)
    if work is not None and not callable(work):
        raise TypeError(_("`work` must be a function of a call's arguments, such as work=len."))
    rows = list(_levels(trace))
    if work:
        own = ([call for call in row if call.name == trace.calls[0].name] for row in rows)
        rows = [row for row in own if row]
    sums = [sum(_work_of(call, work) for call in row) for row in rows]
    depths = range(1, len(rows) + 1)
    written = [f"{each:,.10g}" for each in sums]
    labelled = len(rows) <= MOST_LABELLED_LEVELS
    if work:
        title, across = _("Levels: {levels:,}. Total work: {total:,.10g}."), _("Work on this level")
    else:
        title, across = _("Levels: {levels:,}. Calls: {total:,.10g}."), _("Calls on this level")
    title = title.format(levels=len(rows), total=sum(sums))
    ticks: dict[float, str] | None = {depth: str(depth) for depth in depths} if labelled else None
    panel = Panel(
        Axis(across, low=0),
        Axis(_("Level of the tree"), low=len(rows) + 0.6, high=0.4, ticks=ticks),
        bars=[Bars(depths, sums, [BLUE] * len(rows), labels=written if labelled else ())],
        title=title,
        sideways=True,
    )
    listed = ", ".join(written[:MOST_LABELLED_LEVELS]) + ("" if labelled else ", …")
    alt = _("{title} From the top level down: {sums}.").format(title=title, sums=listed)
    return Chart([panel], alt, height=max(240, 100 + 17 * min(len(rows), MOST_LABELLED_LEVELS)))


@drawn
def repeats(fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Chart:
    """Run `fn`, and draw one bar for each different call, as tall as the times it was made."""
    run = record(fn, args, kwargs)
    if run.explanation:
        raise ValueError(run.explanation)
    times: Counter[str] = Counter()
    names = {}
    for row in _levels(run):  # so that the bars run from the top of the tree to its leaves
        for call in row:
            key = f"{call.name}{call.values!r}"
            times[key] += 1
            names[key] = " ".join(describe(value).strip("'") for value in call.values)[:16]
    most = dict(times.most_common(MOST_BARS))
    shown = [key for key in times if key in most]
    places, counts = range(len(shown)), [times[key] for key in shown]
    first = Bars(places, [1] * len(shown), [BLUE] * len(shown), _("first time"))
    again = Bars(
        places, counts, [ORANGE] * len(shown), _("repeats"), labels=[*map(str, counts)], base=1
    )
    title = ngettext(
        "{call}: {calls:,} call, {different:,} different",
        "{call}: {calls:,} calls, {different:,} different",
        run.call_count,
    )
    title = title.format(call=run.root, calls=run.call_count, different=len(times))
    some = _("Arguments (the {count} most repeated)").format(count=MOST_BARS)
    across = some if len(times) > MOST_BARS else _("Arguments")
    panel = Panel(
        Axis(across, ticks={place: names[key] for place, key in enumerate(shown)}),
        Axis(_("Times called"), low=0),
        bars=[first, again],
        title=title,
    )
    return Chart([panel], title)


def _require_trace(trace: Any) -> None:
    if not isinstance(trace, Trace):
        raise TypeError(_("This needs a trace, made by he.trace(function, arguments)."))


def _extremes(values: list[int]) -> list[int]:
    """The indexes of both ends, and of the lowest and highest value in each short stretch."""
    step, kept = len(values) // MOST_STRETCHES + 1, {0, len(values) - 1}
    for start in range(0, len(values), step):
        stretch = range(len(values))[start : start + step]
        kept |= {min(stretch, key=values.__getitem__), max(stretch, key=values.__getitem__)}
    return sorted(kept)


def _levels(trace: Trace) -> Iterator[list[Call]]:
    row = trace.calls[:1]
    while row:
        yield row
        row = [child for call in row for child in call.children]


def _work_of(call: Call, work: Callable[..., float] | None) -> float:
    if work is None:
        return 1
    arguments = ", ".join(map(describe, call.values))
    return plottable(work(*call.values), f"{getattr(work, '__name__', 'work')}({arguments})")
