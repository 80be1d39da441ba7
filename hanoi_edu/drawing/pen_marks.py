"""What a pen leaves on paper, how to draw it, and how to compare two drawings."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from hanoi_edu.drawing.colours import lightened
from hanoi_edu.drawing.svg import BLUE, INK, LINE, RED, Picture, tag, text
from hanoi_edu.language import _, joined, ngettext

Point = tuple[float, float]
Line = Sequence[float]  # x1, y1, x2, y2
TOLERANCE = 1 / 2000  # of a drawing's size: lines that are nearer than this count as the same
MARGIN = 16
_WHITES = ("white", "#fff", "#ffffff")


class PenMark(NamedTuple):
    kind: str  # "stroke", "fill", "dot", "text" or "paper"
    points: tuple[Point, ...]
    colour: str
    size: float = 1
    words: str = ""


class Sheet:
    """Scales a drawing, whose y axis points up, to fit a picture of at most this size."""

    def __init__(self, points: Iterable[Point], width: float = 480, height: float = 360) -> None:
        xs, ys = zip(*(list(points) or [(0, 0)]), strict=True)
        across, up = max(xs) - min(xs), max(ys) - min(ys)
        room = ((width - 2 * MARGIN) / (across or 1e-9), (height - 2 * MARGIN) / (up or 1e-9))
        self.scale = min(room) if across + up > 1e-6 else 1
        self.width = max(round(across * self.scale) + 2 * MARGIN, 120)
        self.height = max(round(up * self.scale) + 2 * MARGIN, 60)
        self._middle = (min(xs) + across / 2, min(ys) + up / 2)

    def place(self, point: Point) -> Point:
        x = self.width / 2 + (point[0] - self._middle[0]) * self.scale
        y = self.height / 2 - (point[1] - self._middle[1]) * self.scale
        return round(x, 1), round(y, 1)

    def outline(self, points: Sequence[Point]) -> str:
        """The `d` of an SVG path. One point gives a dot."""
        ends = points if len(points) != 1 else [points[0]] * 2
        return "M" + "L".join("{:g} {:g}".format(*self.place(point)) for point in ends)

    def shape(self, mark: PenMark, themed: bool = True, outline: str = "") -> str:
        """With `themed`, black and other dark colours turn light on a dark page."""
        colour, fill_class, stroke_class, style = mark.colour, None, None, None
        if themed and colour == "black":
            colour, fill_class, stroke_class = INK, "ink", "inked"
        elif themed and colour != "none" and (light := lightened(colour)) != colour:
            fill_class, stroke_class, style = "dark-fill", "dark-stroke", f"--light:{light}"
        solid: dict[str, Any] = {"class_": fill_class, "fill": colour, "style": style}
        if mark.kind == "paper":
            return tag("rect", width=self.width, height=self.height, rx=8, fill=colour)
        if mark.kind == "text":
            return text(mark.words, *self.place(mark.points[0]), mark.size, **solid)
        outline = outline or self.outline(mark.points)
        if mark.kind == "fill":
            return tag("path", d=outline, fill_rule="evenodd", **solid)
        width = mark.size * (self.scale if mark.kind == "dot" else min(self.scale, 1.5))
        return _stroke(outline, colour, max(width, 1.2), class_=stroke_class, style=style)


def _stroke(outline: str, colour: str, width: float, **more: object) -> str:
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round", **more}
    return tag("path", d=outline, fill="none", stroke=colour, stroke_width=float(width), **ends)


def extent_of(marks: Iterable[PenMark]) -> Iterator[Point]:
    for mark in marks:
        reach = mark.size / 2 if mark.kind == "dot" else 0
        for x, y in mark.points:
            yield from ((x - reach, y - reach), (x + reach, y + reach))


def on_paper(marks: Sequence[PenMark]) -> list[PenMark]:
    """The marks, after their paper if it has a colour.

    Coloured fills and white strokes get white paper, since they rely on black staying black.
    """
    papers = [mark for mark in marks if mark.kind == "paper"]
    fills = {mark.colour for mark in marks if mark.kind == "fill"} - {"black", "none"}
    if not papers and (fills or any(mark.colour in _WHITES for mark in marks)):
        papers = [PenMark("paper", (), "white")]
    return [*papers, *(mark for mark in marks if mark.kind != "paper")]


def draw_marks(marks: Sequence[PenMark], sheet: Sheet | None = None) -> Picture:
    sheet, marks = sheet or Sheet(extent_of(marks)), on_paper(marks)
    papers = [mark for mark in marks if mark.kind == "paper"]
    shapes = [sheet.shape(paper) for paper in papers[-1:]]
    for (kind, *_style), alike in groupby(marks, lambda mark: (mark.kind, mark.colour, mark.size)):
        run = list(alike)
        if kind == "stroke":  # as one path, which is far smaller
            outline = "".join(sheet.outline(mark.points) for mark in run)
            shapes.append(sheet.shape(run[0], not papers, outline))
        elif kind != "paper":
            shapes += [sheet.shape(mark, not papers) for mark in run]
    count = sum(mark.kind not in ("paper", "text") for mark in marks)
    alt = ngettext("A drawing of {count:,} stroke.", "A drawing of {count:,} strokes.", count)
    return Picture("".join(shapes), sheet.width, sheet.height, alt.format(count=count))


def lines_of(marks: Iterable[PenMark]) -> list[list[float]]:
    """Every straight piece, as plain data. A filled shape counts as its edge, a dot as a point."""
    lines = []
    for mark in marks:
        if mark.kind in ("stroke", "fill", "dot"):
            points = mark.points if mark.kind == "stroke" else (*mark.points, mark.points[0])
            lines += [[*start, *end] for start, end in pairwise(points)]
    return lines


class Comparison:
    """Two drawings, whatever the order, direction, splitting and colour of their strokes."""

    def __init__(self, drawn: Sequence[Line], expected: Sequence[Line]) -> None:
        self.drawn, self.expected = drawn, expected
        xs, ys = zip(*(_ends(expected) or _ends(drawn) or [(0, 0)]), strict=True)
        size = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
        paper = (min(xs), min(ys), size)
        self.missing = _Cover(drawn, *paper).leaves(expected)
        self.extra = _Cover(expected, *paper).leaves(drawn)

    @property
    def same(self) -> bool:
        return not self.missing and not self.extra

    @property
    def picture(self) -> Picture:
        """Both on one sheet: a wide pale band for the expected lines, and the drawn ones on top."""
        sheet = Sheet(_ends([*self.drawn, *self.expected]), 480, 320)
        styles: list[tuple[Sequence[Line], str, str, float, dict[str, object]]] = [
            (self.expected, _("the expected drawing"), LINE, 7, {"opacity": 0.4}),
            (self.drawn, _("your drawing"), BLUE, 1.6, {"class_": "accented"}),
            (self.missing, _("missing from yours"), INK, 2,
             {"stroke_dasharray": "0.1 4.5", "class_": "inked"}),
            (self.extra, _("only in yours"), RED, 3.5, {}),
        ]  # fmt: skip
        shapes, y = [], 22
        for lines, name, colour, width, more in styles:
            if lines:
                outline = "".join(sheet.outline(_ends([line])) for line in lines)
                shapes.append(_stroke(f"{outline}M{sheet.width + 8} {y}h28", colour, width, **more))
                shapes.append(text(name, sheet.width + 46, y + 4, 13, text_anchor="start"))
                y += 22
        alt = joined(
            [
                _("Your drawing, laid over the expected one."),
                _("Some strokes are missing from yours.") if self.missing else "",
                _("Yours has strokes that the expected drawing does not have.")
                if self.extra
                else "",
            ]
        )
        return Picture("".join(shapes), sheet.width + 200, max(sheet.height, y), alt)


def _ends(lines: Iterable[Line]) -> list[Point]:
    return [point for x1, y1, x2, y2 in lines for point in ((x1, y1), (x2, y2))]


def _between(start: float, slope: float, low: float, high: float) -> tuple[float, float]:
    """The first and last t for which start + slope * t lies between low and high."""
    if abs(slope) < 1e-12:
        return (-math.inf, math.inf) if low <= start <= high else (math.inf, -math.inf)
    first, last = (low - start) / slope, (high - start) / slope
    return min(first, last), max(first, last)


class _Cover:
    """A spatial index of lines, over a square whose lower left corner is (left, bottom)."""

    CELLS = 64  # along each side

    def __init__(self, lines: Sequence[Line], left: float, bottom: float, size: float) -> None:
        self.left, self.bottom, self.cell = left, bottom, size / self.CELLS
        self.near = size * TOLERANCE
        self.filed: dict[tuple[int, int], list[Line]] = defaultdict(list)
        for line in set(map(tuple, lines)):
            for cell in self._cells(line):
                self.filed[cell].append(line)

    def _cells(self, line: Line) -> set[tuple[int, int]]:
        x1, x2 = ((x - self.left) / self.cell for x in line[::2])
        y1, y2 = ((y - self.bottom) / self.cell for y in line[1::2])
        slack = 2 * self.near / self.cell

        def numbers(a: float, b: float) -> range:
            first, last = math.floor(min(a, b) - slack), math.floor(max(a, b) + slack)
            return range(max(first, -1), min(last, self.CELLS) + 1)

        cells = set()
        for column in numbers(x1, x2):
            first, last = _between(x1, x2 - x1, column - slack, column + 1 + slack)
            low, high = (y1 + (y2 - y1) * min(max(t, 0), 1) for t in (first, last))
            cells |= {(column, row) for row in numbers(low, high)}
        return cells

    def leaves(self, lines: Sequence[Line]) -> list[Line]:
        """The parts of `lines` that are not covered."""
        return [gap for line in dict.fromkeys(map(tuple, lines)) for gap in self._gaps(line)]

    def _gaps(self, line: Line) -> Iterator[Line]:
        x, y, x2, y2 = line
        length = math.hypot(x2 - x, y2 - y)
        dx, dy = ((x2 - x) / length, (y2 - y) / length) if length else (1, 0)
        covered = []
        for other in {other for cell in self._cells(line) for other in self.filed.get(cell, ())}:
            along = [(px - x) * dx + (py - y) * dy for px, py in _ends([other])]
            aside = [(py - y) * dx - (px - x) * dy for px, py in _ends([other])]
            first, last = _between(aside[0], aside[1] - aside[0], -self.near, self.near)
            if max(first, 0) <= min(last, 1):
                ends = [along[0] + (along[1] - along[0]) * t for t in (max(first, 0), min(last, 1))]
                covered.append((min(ends) - self.near, max(ends) + self.near))
        reached = -self.near / 2
        for start, end in [*sorted(covered), (math.inf, math.inf)]:
            if start > max(reached, 0) and reached < length:
                start, reached = min(start, length), max(reached, 0)
                yield x + dx * reached, y + dy * reached, x + dx * start, y + dy * start
                if start == length:
                    return
            reached = max(reached, end)
