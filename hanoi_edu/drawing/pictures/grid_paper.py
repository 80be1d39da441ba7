"""The shapes of a grid. Each method gives shapes for one cell, and remembers them."""

from collections import Counter
from functools import lru_cache
from typing import Any

from hanoi_edu.drawing.labels import clip
from hanoi_edu.drawing.pictures.cells import Cell
from hanoi_edu.drawing.pictures.view import LETTER, Shape, note
from hanoi_edu.drawing.svg import (
    BLUE,
    GREEN,
    INK,
    LINE,
    ORANGE,
    PAPER,
    PINK,
    RED,
    SKY,
    SOFT,
    columns,
    tag,
    text,
)
from hanoi_edu.language import _, joined
from hanoi_edu.tracing.describing import describe

SIDE, EDGE = 30, 24  # of a cell, and of the margin that holds the indices
_BLANKS = (".", " ", "", "_", "-", 0, "0", None)
_WALLS = ("#", "█")
_TINTS = (LINE, GREEN, PINK, SKY)
_CROWN = "m-9 8h18v-3h-18zm0 -4.5l-2 -10l5.5 5l5.5 -8l5.5 8l5.5 -5l-2 10z"
_UNDO = "m-4 4h4a3 3 0 0 0 0 -6h-5m2.5 -2.5l-2.5 2.5l2.5 2.5"
_GROUND, _LINES, _TRAIL, _VALUES, _SIGNS = range(5)


def _label(value: Any) -> str:
    if type(value) is bool:
        return "T" if value else "F"
    return clip(value, 5) if type(value) is str else "" if value is None else describe(value, 5)


class GridPaper:
    def __init__(self, size: Cell, values: Counter[Any], block: int) -> None:
        """`block` is the side of the squares that are shaded in turn: 1 for chess, 0 for none."""
        (self.rows, self.columns), self.block = size, block
        letters = max((columns(_label(value)) for value in values), default=1)
        self.pitch = max(SIDE, letters * LETTER + 8)
        self.width: float = 2 * EDGE + self.columns * self.pitch
        self.height: float = 2 * EDGE + self.rows * SIDE
        kinds = [
            value
            for value, count in values.most_common()
            if count > 2 and value not in (*_BLANKS, *_WALLS)
        ]
        self._tints = dict(zip(kinds, _TINTS, strict=False)) if len(values) <= 5 else {}
        for name in ("value", "symbol", "flash", "undo_sign", "outline", "link", "cursor"):
            setattr(self, name, lru_cache(maxsize=None, typed=True)(getattr(self, name)))
        self.background = [(_LINES, self._lines()), (_GROUND - 1, self._blocks(block))]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def where(self, cell: Cell | None) -> str:
        """A sentence that names the current cell."""
        if cell is None:
            return ""
        if self.holds(cell):
            words = _("The current cell is in row {row}, column {column}.")
        else:
            words = _("Row {row}, column {column} is outside the grid.")
            if min(cell) < 0:
                words = joined([words, _("As an index, a negative number counts from the end.")])
        return words.format(row=cell[0], column=cell[1])

    def _middle(self, cell: Cell) -> tuple[float, float]:
        """The x and y of a cell's centre. For a cell outside the grid, they are in the margin."""
        x, y = EDGE + (cell[1] + 0.5) * self.pitch, EDGE + (cell[0] + 0.5) * SIDE
        right, bottom = EDGE * 1.5 + self.columns * self.pitch, EDGE * 1.5 + self.rows * SIDE
        return min(max(x, EDGE / 2), right), min(max(y, EDGE / 2), bottom)

    def _square(self, cell: Cell, inset: float = 0, **style: object) -> str:
        x, y = self._middle(cell)
        sides = (self.pitch, SIDE) if self.holds(cell) else (EDGE, EDGE)
        width, height = (side - 2 * inset for side in sides)
        return tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, **style)

    def _lines(self) -> str:
        across, down = self.columns * self.pitch, self.rows * SIDE
        path = "".join(f"M{EDGE} {EDGE + row * SIDE}h{across:g}" for row in range(self.rows + 1))
        path += "".join(
            f"M{EDGE + c * self.pitch:g} {EDGE}v{down}" for c in range(self.columns + 1)
        )
        rows = (note(str(r), EDGE / 2, self._middle((r, 0))[1] + 4) for r in range(self.rows))
        tops = (note(str(c), self._middle((0, c))[0], EDGE / 2 + 4) for c in range(self.columns))
        return tag("path", d=path, stroke=LINE, stroke_width=0.8) + "".join([*rows, *tops])

    def _blocks(self, side: int) -> str:
        every = [(row, column) for row in range(self.rows) for column in range(self.columns)]
        shaded = [cell for cell in every if side and (cell[0] // side + cell[1] // side) % 2]
        return tag("g", "".join(map(self._square, shaded)), fill=LINE, fill_opacity=0.22)

    def legend(self, marks: list[tuple[str, str]]) -> list[Shape]:
        """Name the variable of each symbol under the grid, which makes the picture taller."""
        shapes: list[Shape] = []
        x = EDGE + 8.0
        for symbol, name in marks:
            if symbol in ("dot", "ring"):
                label = note(name, x + 13, self.height + 6, "start")
                shapes.append((_VALUES, _symbol(symbol, x, self.height + 2) + label))
                x += 34 + columns(name) * 6.7
        if shapes:
            self.width, self.height = max(self.width, x - 16), self.height + 16
        return shapes

    def value(self, cell: Cell, value: Any, is_changed: bool) -> list[Shape]:
        x, y = self._middle(cell)
        ink: dict[str, object] = {"class_": "soft", "fill": SOFT} if value in _BLANKS else {}
        ground = ""
        if is_changed:
            ground = self._square(cell, fill=ORANGE, fill_opacity=0.4, data_look="changed")
        elif value in _WALLS:
            ground, ink = self._square(cell, fill=SOFT), {"class_": None, "fill": PAPER}
        elif value in self._tints:
            ground = self._square(cell, fill=self._tints[value], fill_opacity=0.45)
        weight = 700 if is_changed else None
        words = text(_label(value), x, y + 5, 14, font_weight=weight, data_cell=cell, **ink)
        return [(_VALUES, words), *([(_GROUND, ground)] if ground else [])]

    def symbol(self, cell: Cell, symbol: str) -> list[Shape]:
        if symbol == "dot":
            x, y = self._middle(cell)
            tint = self._square(cell, fill=GREEN, fill_opacity=0.2)
            return [(_GROUND, tint), (_VALUES, _symbol(symbol, x + 8 - self.pitch / 2, y - 7))]
        return [(_TRAIL, _symbol(symbol, *self._middle(cell)))]

    def flash(self, cell: Cell, is_undo: bool) -> list[Shape]:
        """The tint of a cell at the step at which it changes: red for an undo, else orange."""
        return [(_GROUND, self._square(cell, fill=RED if is_undo else ORANGE, fill_opacity=0.4))]

    def undo_sign(self, cell: Cell) -> list[Shape]:
        x, y = self._middle(cell)
        pen = {"fill": "none", "stroke": RED, "stroke_width": 1.3, "stroke_linecap": "round"}
        path = f"M{x + self.pitch / 2 - 7:g} {y - 8:g}{_UNDO}"
        return [(_SIGNS, tag("path", d=path, data_look="undone", **pen))]

    def outline(self, cell: Cell) -> list[Shape]:
        return [(_TRAIL, self._square(cell, 2, rx=4, fill="none", stroke=SKY, stroke_width=2))]

    def link(self, start: Cell, end: Cell) -> list[Shape]:
        """A small arrowhead on the edge between two neighbours."""
        (x1, y1), (x2, y2) = self._middle(start), self._middle(end)
        turn = {(0, 1): 0, (1, 0): 90, (0, -1): 180, (-1, 0): 270}[
            end[0] - start[0], end[1] - start[1]
        ]
        place = f"translate({(x1 + x2) / 2:g} {(y1 + y2) / 2:g}) rotate({turn})"
        return [
            (_SIGNS, tag("path", d="M-4 -5L5 0L-4 5z", class_="accent", fill=BLUE, transform=place))
        ]

    def cursor(self, cell: Cell) -> list[Shape]:
        pen = {"fill": "none", "stroke": BLUE, "stroke_width": 3.5, "class_": "accented"}
        dashes = None if self.holds(cell) else "4 3"
        square = self._square(cell, 1.5, rx=4, stroke_dasharray=dashes, data_current=cell, **pen)
        return [(_SIGNS, square)]


def _symbol(symbol: str, x: float, y: float) -> str:
    if symbol == "queen":
        return tag("path", d=f"M{x:g} {y + 1:g}{_CROWN}", class_="ink", fill=INK, data_look=symbol)
    if symbol == "dot":
        return tag("circle", cx=x, cy=y, r=3, fill=GREEN, data_look=symbol)
    ring = {"fill": ORANGE, "fill_opacity": 0.35, "stroke": ORANGE, "stroke_width": 2}
    return tag("circle", cx=x, cy=y, r=9, data_look=symbol, **ring)
