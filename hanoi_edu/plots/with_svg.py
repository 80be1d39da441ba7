"""Draw a chart as SVG, for a Python that has no matplotlib."""

from collections.abc import Iterable, Iterator
from math import ceil

from hanoi_edu.drawing.svg import INK, LINE, Picture, tag, text
from hanoi_edu.plots.chart import Bars, Chart, Curve
from hanoi_edu.plots.layout import (
    GAP,
    KEY,
    LABEL,
    ROW,
    SMALL,
    ChartLayout,
    PlotArea,
    lay_out,
    text_width,
)

Point = tuple[float, float]
_MARKERS = {  # paths that start from the marker's centre
    "o": "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z",
    "s": "m-3-3h6v6h-6z",
    "^": "m0-3.5l3.5 6.5h-7z",
    "D": "m0-4l4 4l-4 4l-4-4z",
    "v": "m0 3.5l3.5-6.5h-7z",
    "x": "m-3-3l6 6m0-6l-6 6",
}
_MIDDLE = 0.35  # from the middle of a digit down to its baseline, in font sizes


def draw(chart: Chart) -> Picture:
    layout = lay_out(chart)
    parts = [part for frame in layout.frames for part in _panel(frame)]
    return Picture("".join([*parts, *_legend(layout)]), chart.width, layout.height, chart.alt)


def _panel(frame: PlotArea) -> Iterator[str]:
    yield from _axes(frame)
    for bars in frame.panel.bars:
        for (x, y, width, height), colour in zip(frame.rectangles(bars), bars.colours, strict=True):
            yield _bar(frame.point(x, y), frame.point(x + width, y + height), colour, bars.outlined)
    for line in frame.panel.lines:
        points = [frame.point(x, y) for x, y in zip(line.xs, line.ys, strict=True)]
        if line.filled:
            outline = [frame.point(line.xs[0], 0), *points, frame.point(line.xs[-1], 0)]
            yield tag("polygon", points=_listed(outline), fill=line.colour, opacity=0.15)
        yield _line(line, points, points[line.marked])
    for label, at_x, at_y in frame.bar_labels():
        x, y = frame.point(at_x, at_y)
        if frame.panel.sideways:
            yield text(label, x + GAP, y + SMALL * _MIDDLE, SMALL, text_anchor="start")
        elif frame.turned_labels:
            yield _upwards(label, x + SMALL * _MIDDLE, y - GAP, SMALL, "start")
        else:
            yield text(label, x, y - GAP, SMALL)


def _axes(frame: PlotArea) -> Iterator[str]:
    panel, left, top = frame.panel, frame.left, frame.top
    bottom, middle = top + frame.height, left + frame.width / 2
    grid = ""
    for value, label in frame.x.ticks.items():
        x = frame.point(value, frame.y.low)[0]
        grid += f"M{x:.1f} {top:g}V{bottom:g}" if panel.sideways or not panel.bars else ""
        if frame.turned_ticks:
            yield _upwards(label, x + SMALL * _MIDDLE, bottom + GAP, SMALL, "end")
        else:
            yield text(label, x, bottom + GAP + SMALL, SMALL)
    for value, label in frame.y.ticks.items():
        y = frame.point(frame.x.low, value)[1]
        grid += "" if panel.sideways else f"M{left:g} {y:.1f}h{frame.width:g}"
        yield text(label, left - 1.5 * GAP, y + SMALL * _MIDDLE, SMALL, text_anchor="end")
    yield tag("path", d=grid, stroke=LINE, opacity=0.3)
    yield tag("path", d=f"M{left:g} {top:g}V{bottom:g}h{frame.width:g}", stroke=LINE, fill="none")
    yield text(panel.title, middle, top - 2 * GAP, frame.title_size)
    yield text(panel.x.label, middle, bottom + frame.x_label_gap + SMALL, LABEL)
    yield _upwards(panel.y.label, left - frame.y_label_gap - 3, top + frame.height / 2, LABEL)


def _legend(layout: ChartLayout) -> Iterator[str]:
    """In columns, each filled from the top, as matplotlib's."""
    if not layout.legend:
        return
    rows = ceil(len(layout.legend) / layout.legend_columns)
    columns = [layout.legend[at : at + rows] for at in range(0, len(layout.legend), rows)]
    widths = [KEY + 4 * GAP + text_width((m.name for m in each), SMALL) for each in columns]
    x = (layout.chart.width - sum(widths)) / 2 + 2 * GAP
    for column, width in zip(columns, widths, strict=True):
        for row, mark in enumerate(column):
            y = layout.height - GAP - (rows - row - 0.5) * ROW
            if isinstance(mark, Bars):
                yield _bar((x, y - GAP), (x + KEY, y + GAP), mark.colours[0], mark.outlined)
            else:
                yield _line(mark, [(x, y), (x + KEY, y)], [(x + KEY / 2, y)])
            yield text(mark.name, x + KEY + GAP, y + SMALL * _MIDDLE, SMALL, text_anchor="start")
        x += width


def _bar(corner: Point, opposite: Point, colour: str, outlined: bool) -> str:
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    edge = {"stroke": INK, "stroke_width": 0.6, "class_": "inked"} if outlined else {}
    return tag("rect", x=left, y=top, width=right - left, height=bottom - top, fill=colour, **edge)


def _line(line: Curve, points: list[Point], marked: list[Point]) -> str:
    stroke = tag(
        "polyline",
        points=_listed(points),
        fill="none",
        stroke=line.colour,
        stroke_width=2.3,
        stroke_linejoin="round",
        stroke_dasharray="8 4" if line.dashed else None,
    )
    if not line.marker:
        return stroke
    shapes = "".join(f"M{x:.1f} {y:.1f}{_MARKERS[line.marker]}" for x, y in marked)
    return stroke + tag("path", d=shapes, fill=line.colour, stroke=line.colour)


def _upwards(words: str, x: float, y: float, size: float, anchor: str = "middle") -> str:
    return text(words, x, y, size, text_anchor=anchor, transform=f"rotate(-90 {x:.1f} {y:.1f})")


def _listed(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
