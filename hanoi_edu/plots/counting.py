"""Charts of moves and time, and of any quantity against n."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from math import inf
from typing import Any, SupportsFloat

from babel import Locale
from babel.numbers import format_compact_decimal

from hanoi_edu.drawing.svg import LINE, RED, disk_colours
from hanoi_edu.language import N_, _, get_language, ngettext
from hanoi_edu.plots.chart import Axis, Bars, Chart, Curve, Panel, nth_line
from hanoi_edu.plots.rendering import drawn
from hanoi_edu.plots.scales import LARGEST
from hanoi_edu.puzzle.classic import move_count
from hanoi_edu.puzzle.rules import disk_count, whole_number
from hanoi_edu.tracing.describing import describe

YEAR = 365 * 24 * 60 * 60
_LANDMARKS = [
    (N_("A school lesson"), 45 * 60),
    (N_("A year"), YEAR),
    (N_("A human life"), 80 * YEAR),
    (N_("Time since the dinosaurs"), 66e6 * YEAR),
    (N_("The Sun's whole life"), 10e9 * YEAR),
]
_UNITS = [
    (YEAR, N_("{number} years")),
    (24 * 60 * 60, N_("{number} days")),
    (60 * 60, N_("{number} hours")),
    (60, N_("{number} minutes")),
]


@drawn
def compare(
    *functions: Callable[[int], float], n: Iterable[int] = range(1, 9), log: bool = False
) -> Chart:
    """Plot functions of n, each under its own name. A log axis leaves out values of 0 or less."""
    if not functions or not all(map(callable, functions)) or not isinstance(n, Iterable):
        raise TypeError(
            _("Give functions of n, then a range: he.plots.compare(he.move_count, n=range(1, 9)).")
        )
    sizes, lines = list(n), []
    for index, function in enumerate(functions):
        name = getattr(function, "__name__", "f")
        points = [(size, plottable(function(size), f"{name}({size})")) for size in sizes]
        points = [(size, value) for size, value in points if (0 if log else -inf) < value < inf]
        xs, ys = [size for size, _value in points], [value for _size, value in points]
        lines.append(nth_line(index, xs, ys, f"{name}(n)"))
    alt = _("A chart of {names} against n.").format(names=", ".join(line.name for line in lines))
    return Chart([Panel(Axis("n"), Axis(log=log), lines=lines)], alt)


def plottable(value: Any, call: str) -> float:
    """What a learner's function returned, as a float, or else an error that names the `call`."""
    if not isinstance(value, SupportsFloat):
        message = _("`{call}` returned `{value}`. A chart needs it to return a number.")
        raise TypeError(message.format(call=call, value=describe(value)))
    if LARGEST < abs(value) < inf:  # type: ignore[arg-type]
        message = _("`{call}` returned a number that is too large to plot. Use smaller inputs.")
        raise ValueError(message.format(call=call))
    return float(value)


@drawn
def growth(n: int) -> Chart:
    """The moves for 1 to n disks, on a linear and on a logarithmic axis."""
    sizes = range(1, whole_number(n, _("The number of disks"), 1, 500) + 1)
    moves = Curve(sizes, [float(move_count(size)) for size in sizes])
    titles = {False: _("Linear axis: equal steps add"), True: _("Log axis: equal steps multiply")}
    panels = [
        Panel(Axis(_("Disks")), Axis(_("Moves"), log=log), lines=[moves], title=title)
        for log, title in titles.items()
    ]
    alt = ngettext(
        "Moves for {n} disk: one point, on a linear axis and on a log axis.",
        "Moves for up to {n} disks. On a linear axis the curve shoots up at its end. "
        "On a log axis it is close to a straight line.",
        len(sizes),
    )
    return Chart(panels, alt.format(n=n), width=768)


@drawn
def moves_per_disk(moves: Iterable[Any]) -> Chart:
    """How often each disk moves in a solution."""
    try:
        counts = Counter(move.disk for move in list(moves))
    except (TypeError, AttributeError):
        raise TypeError(_("This needs a solution, such as he.solve(4).")) from None
    disks = sorted(counts)
    labels = [str(counts[disk]) for disk in disks]
    colours = [disk_colours(disk)[0] for disk in disks]
    panel = Panel(
        Axis(_("Disk (1 is the smallest)"), ticks={disk: str(disk) for disk in disks}),
        Axis(_("Moves"), low=0),
        bars=[Bars(disks, [counts[disk] for disk in disks], colours, labels=labels)],
    )
    alt = _("Moves of each disk, smallest first: {counts}.").format(counts=", ".join(labels))
    return Chart([panel], alt, height=268)


@drawn
def timeline(n: int, moves_per_second: int = 1) -> Chart:
    """How long n disks take, beside spans of time that people know."""
    speed = whole_number(moves_per_second, _("The number of moves per second"), 1, 10**18)
    seconds = move_count(max(disk_count(n, 100), 1)) / speed
    spans = [(length, _(name), LINE) for name, length in _LANDMARKS]
    spans = sorted([*spans, (seconds, _("The tower, n = {n}").format(n=n), RED)])
    lengths, names, colours = zip(*spans, strict=True)
    alt = _("Disks: {n}. Moves: {moves:,}. Time: {time}.").format(
        n=n, moves=move_count(n), time=_duration(move_count(n) / speed)
    )
    low, high = min(0.5, seconds / 3), max(1e25, seconds * 1e6)
    panel = Panel(
        Axis(_("Seconds, on a log axis"), log=True, low=low, high=high),
        Axis(ticks=dict(enumerate(names))),
        bars=[Bars(range(len(spans)), lengths, colours, labels=[*map(_duration, lengths)])],
        title=alt,
        sideways=True,
    )
    return Chart([panel], alt, width=768, height=288)


def _duration(seconds: float) -> str:
    """A length of time, in the largest unit that it fills twice."""
    unit, words = next((each for each in _UNITS if seconds >= 2 * each[0]), (1, ""))
    rounded = Decimal(f"{seconds / unit:.3g}")
    words = _(words) or ngettext("{number} second", "{number} seconds", 1 if rounded == 1 else 2)
    number = f"{rounded:,f}"
    if rounded >= 10_000:  # Babel knows how each language names large numbers: 585 billion, 5850亿
        locale = Locale.parse(get_language())
        style: Any = "long" if "long" in locale.compact_decimal_formats else "short"
        number = format_compact_decimal(
            rounded, format_type=style, locale=locale, fraction_digits=1
        )
    return re.sub(r"(?<=\d)(?=[^\W\d])", " ", words.format(number=number))
