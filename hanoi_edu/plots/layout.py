"""Where the parts of a chart go, in pixels from its top left corner.

The widths of texts are estimated. Measuring them would take most of matplotlib's time.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil

from hanoi_edu.drawing.svg import columns
from hanoi_edu.plots.chart import Bars, Chart, Curve, Panel
from hanoi_edu.plots.scales import MARGIN, Scale, fit

TITLE, LABEL, SMALL = 15, 14, 13  # font sizes
EDGE, GAP, ROW = 10, 5, 22  # round the chart; beside a text; the height of a line of text
KEY = 28  # the width of a line's or a bar's sample in the legend
GRID = "#e4e7eb"


@dataclass(frozen=True)
class PlotArea:
    """A panel's scales, and the rectangle that holds its data."""

    panel: Panel
    x: Scale
    y: Scale
    left: float
    top: float
    width: float
    height: float
    x_label_gap: float  # from the rectangle to the axis's label
    y_label_gap: float
    title_size: float
    turned_ticks: bool  # the texts under the x axis run upwards, as they would overlap
    turned_labels: bool  # and so do those above the bars

    def point(self, x: float, y: float) -> tuple[float, float]:
        return (
            self.left + self.width * self.x.fraction(x),
            self.top + self.height * (1 - self.y.fraction(y)),
        )

    def rectangles(self, bars: Bars) -> Iterator[tuple[float, float, float, float]]:
        """Each bar as x, y, width and height, in the units of the data."""
        for place, end in zip(bars.places, bars.ends, strict=True):
            side, length = place - bars.thickness / 2, end - bars.base
            if self.panel.sideways:
                yield bars.base, side, length, bars.thickness
            else:
                yield side, bars.base, bars.thickness, length

    def bar_labels(self) -> Iterator[tuple[str, float, float]]:
        """Each label, with the x and y of its bar's end."""
        for bars in self.panel.bars:
            for label, place, end in zip(bars.labels, bars.places, bars.ends, strict=False):
                yield (label, end, place) if self.panel.sideways else (label, place, end)


@dataclass(frozen=True)
class ChartLayout:
    chart: Chart
    frames: list[PlotArea]
    height: float  # the chart's own, and that of its legend and turned texts
    legend: list[Curve | Bars]
    legend_columns: int


def text_width(texts: Iterable[str], size: float) -> float:
    """The estimated width in pixels of the longest text, in the widest of the usual fonts."""
    return max((columns(text) for text in texts), default=0) * size * 0.6


def lay_out(chart: Chart) -> ChartLayout:
    share = (chart.width - EDGE) / len(chart.panels)
    frames = [
        _frame(panel, EDGE + index * share, share - EDGE, chart.height)
        for index, panel in enumerate(chart.panels)
    ]
    marks: list[Curve | Bars] = [*chart.panels[0].lines, *chart.panels[0].bars]
    legend = [mark for mark in marks if mark.name]
    entry = KEY + 4 * GAP + text_width((mark.name for mark in legend), SMALL)
    rows = ceil(len(legend) / max(1, (chart.width - 2 * EDGE) // entry))
    bottom = max(frame.top + frame.height + frame.x_label_gap for frame in frames) + ROW
    per_row = ceil(len(legend) / rows) if rows else 0
    return ChartLayout(chart, frames, ceil(bottom + rows * ROW + GAP), legend, per_row)


def _frame(panel: Panel, left: float, room: float, chart_height: float) -> PlotArea:
    top = EDGE + (ROW + GAP if panel.title else GAP)
    height = chart_height - top - 2 * ROW - EDGE
    places = [place for bars in panel.bars for place in bars.places]
    labels = [label for bars in panel.bars for label in bars.labels]
    turned_labels = not panel.sideways and _overlap(labels, room - 70)
    if panel.sideways:
        headroom = (text_width(labels, SMALL) + 2 * GAP) / (room * 0.6)
    else:
        headroom = (text_width(labels, SMALL) + 2 * GAP if turned_labels else ROW) / (height * 0.8)
    x, y = _scales(panel, places, headroom if labels else MARGIN)
    y_label_gap = text_width(y.ticks.values(), SMALL) + 3 * GAP
    inset = y_label_gap + (ROW if panel.y.label else 0)
    width = room - inset - 2 * GAP
    steps = int(width // (text_width(x.ticks.values(), SMALL) + 4 * GAP))
    x = replace(x, most_steps=max(2, min(steps, 10)))
    turned_ticks = panel.x.ticks is not None and _overlap(list(x.ticks.values()), width)
    x_label_gap = (text_width(x.ticks.values(), SMALL) if turned_ticks else SMALL) + 3 * GAP
    # A title is centred above the data, and shrinks until it fits.
    title_size = min(TITLE, (width + 4 * GAP) / (0.9 * text_width([panel.title or " "], 1)))
    return PlotArea(
        panel, x, y, left + inset, top, width, height,
        x_label_gap, y_label_gap, title_size, turned_ticks, turned_labels,
    )  # fmt: skip


def _scales(panel: Panel, places: list[float], headroom: float) -> tuple[Scale, Scale]:
    along = [*places, *(x for line in panel.lines for x in line.xs)]
    sizes = [end for bars in panel.bars for end in bars.ends]
    sizes += [y for line in panel.lines for y in line.ys]
    place_axis, size_axis = (panel.y, panel.x) if panel.sideways else (panel.x, panel.y)
    place = fit(place_axis, along, reach=0.4 if places else 0)
    size = fit(size_axis, [0, *sizes], headroom=headroom)
    return (size, place) if panel.sideways else (place, size)


def _overlap(texts: list[str], width: float) -> bool:
    return len(texts) * (text_width(texts, SMALL) + GAP) > width
