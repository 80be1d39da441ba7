"""`he.Pen`: the methods of Python's turtle, with no window."""

import copy
import math
from difflib import get_close_matches
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple, Self

from hanoi_edu.drawing.colours import NAMED, css_colour
from hanoi_edu.drawing.pen_marks import PenMark, Point, draw_marks, lines_of
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.language import _
from hanoi_edu.tracing import recorder

MOST_MARKS = 200_000
# They set up a window or an animation, so here they do nothing.
_IDLE = (
    "speed delay tracer update hideturtle ht showturtle st shape shapesize turtlesize resizemode "
    "setup screensize title done mainloop exitonclick bye listen setundobuffer"
)


class Vector(NamedTuple):
    """A position. Like turtle's, it can be added, subtracted and scaled."""

    x: float
    y: float

    def __add__(self, other: Any) -> "Vector":
        return Vector(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Any) -> "Vector":
        return Vector(self.x - other[0], self.y - other[1])

    def __mul__(self, factor: Any) -> "Vector":
        return Vector(self.x * factor, self.y * factor)

    def __rmul__(self, factor: Any) -> "Vector":
        return self * factor

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"({round(self.x, 2) + 0:.2f},{round(self.y, 2) + 0:.2f})"


class PenStep(NamedTuple):
    """What a Trace keeps of each thing that a pen does."""

    paper: list[PenMark]
    before: tuple[float, float, float]  # x, y and the heading in degrees
    after: tuple[float, float, float]
    mark: PenMark | None


def _number(value: Any) -> float:
    if not isinstance(value, Real) or not abs(float(value)) < 1e100:
        message = _("The pen needs a number here, and got {value}.")
        raise TypeError(message.format(value=repr(value)[:40]))
    return float(value)


class Pen:
    """Draws like `turtle.Turtle()`: it starts at (0, 0), faces right, and is down.

    A notebook shows the drawing when the pen is the last line of a cell. The pen also stands in
    for the module and its screen, so `turtle = he.Pen()` can replace `import turtle`.
    """

    def __init__(self, shape: str = "", undobuffersize: int = 0, visible: bool = True) -> None:
        self._paper: list[PenMark] = []  # shared with clones
        self._colour_scale = [1.0]  # shared too
        self._pens = [self]  # all that draw on this paper
        self._own: list[PenMark] = []
        self._is_screen = False
        self._start_again()

    def __snapshot__(self) -> Self:
        """A Trace need not copy a pen, because it records each PenStep."""
        return self

    def _start_again(self) -> None:
        self._at, self._heading, self._unit = Vector(0.0, 0.0), 0.0, 1.0
        self._is_down, self._width = True, 1.0
        self._colour = self._fill_colour = "black"
        self._corners: list[Point] | None = None  # of the shape that is being filled

    def _act(self, to: Point, heading: float, mark: PenMark | None = None) -> None:
        if mark and len(self._paper) >= MOST_MARKS:
            message = _("The drawing has more than {most:,} strokes. Try a smaller depth.")
            raise OverflowError(message.format(most=MOST_MARKS))
        before = (*self._at, self._heading)
        self._at, self._heading = Vector(*to), heading % 360
        if mark:
            self._paper.append(mark)
            self._own += [mark] * (mark.kind != "paper")
        recorder.note_effect(PenStep(self._paper, before, (*to, self._heading), mark))

    def _travel(self, points: list[Point], heading: float) -> None:
        stroke = PenMark("stroke", (self._at, *points), self._colour, self._width)
        if self._corners is not None:
            self._corners += points
        moves = any(point != self._at for point in points)
        self._act(points[-1], heading, stroke if self._is_down and moves else None)

    def _leave(self, kind: str, points: tuple[Point, ...], colour: str, *rest: Any) -> None:
        self._act(self._at, self._heading, PenMark(kind, points, colour, *rest))

    def _point(self, x: Any, y: Any) -> Vector:
        if isinstance(x, Pen):
            return x._at
        if y is None and hasattr(x, "__len__") and len(x) == 2:
            x, y = x
        return Vector(_number(x), _number(y))

    def _css(self, given: tuple[Any, ...]) -> str:
        colour = given[0] if len(given) == 1 else given
        if isinstance(colour, str):
            if css := css_colour(colour) if colour else "none":
                return css
            if near := get_close_matches(colour.lower().replace(" ", ""), NAMED, 1):
                message = _('This is not a colour: {value}. Did you mean "{name}"?')
                raise ValueError(message.format(value=repr(colour)[:40], name=near[0]))
        elif isinstance(colour, tuple | list) and len(colour) == 3:
            shares = [_number(part) / self._colour_scale[0] for part in colour]
            if all(0 <= share <= 1 for share in shares):
                return "#" + "".join(f"{round(255 * share):02x}" for share in shares)
        message = _(
            'This is not a colour: {value}. Give a name such as "red", or three numbers '
            "from 0 to {most:g}."
        )
        raise ValueError(message.format(value=repr(colour)[:40], most=self._colour_scale[0]))

    def forward(self, distance: float) -> None:
        self._travel([self._at + _direction(self._heading) * _number(distance)], self._heading)

    def backward(self, distance: float) -> None:
        self.forward(-_number(distance))

    def left(self, angle: float) -> None:
        self._act(self._at, self._heading + _number(angle) * self._unit)

    def right(self, angle: float) -> None:
        self.left(-_number(angle))

    def setheading(self, to_angle: float) -> None:
        self._act(self._at, _number(to_angle) * self._unit)

    def goto(self, x: Any, y: float | None = None) -> None:
        self._travel([self._point(x, y)], self._heading)

    def setx(self, x: float) -> None:
        self.goto(x, self._at.y)

    def sety(self, y: float) -> None:
        self.goto(self._at.x, y)

    def teleport(self, x: float | None = None, y: float | None = None) -> None:
        to = self._point(self._at.x if x is None else x, self._at.y if y is None else y)
        self._act(to, self._heading)

    def home(self) -> None:
        self._travel([(0.0, 0.0)], 0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """An arc whose centre is `radius` to the left, or a polygon of `steps` sides on it."""
        turn = 360 if extent is None else _number(extent) * self._unit
        turn *= math.copysign(1, _number(radius))
        centre = self._at + _direction(self._heading + 90) * radius
        count = min(steps or math.ceil(abs(turn) / 3) or 1, 2000)
        angles = (self._heading - 90 + turn * side / count for side in range(1, count + 1))
        self._travel([centre + _direction(a) * radius for a in angles], self._heading + turn)

    def dot(self, size: Any = None, *color: Any) -> None:
        if isinstance(size, str | tuple):
            size, color = None, (size,)
        size = self._width + max(self._width, 4) if size is None else _number(size)
        self._leave("dot", (self._at,), self._css(color) if color else self._colour, size)

    def stamp(self) -> None:
        """Leave the turtle's arrowhead on the paper."""
        barbs = [self._at + _direction(self._heading + side) * 10 for side in (150, -150)]
        self._leave("fill", (self._at, *barbs), self._fill_colour)

    def write(self, arg: object, move: bool = False, align: str = "left", font: Any = ()) -> None:
        self._leave("text", (self._at,), self._colour, 12, str(arg))

    def begin_fill(self) -> None:
        self._corners, self._fill_from = [self._at], len(self._paper)

    def end_fill(self) -> None:
        corners, self._corners = self._corners or [], None
        if len(corners) > 2:
            self._leave("fill", tuple(corners), self._fill_colour)
            self._paper.insert(self._fill_from, self._paper.pop())  # under its own outline

    def filling(self) -> bool:
        return self._corners is not None

    def penup(self) -> None:
        self._is_down = False

    def pendown(self) -> None:
        self._is_down = True

    def isdown(self) -> bool:
        return self._is_down

    def pensize(self, width: float | None = None) -> float | None:
        if width is None:
            return self._width
        self._width = _number(width)
        return None

    def pencolor(self, *color: Any) -> str | None:
        if not color:
            return self._colour
        self._colour = self._css(color)
        return None

    def fillcolor(self, *color: Any) -> str | None:
        if not color:
            return self._fill_colour
        self._fill_colour = self._css(color)
        return None

    def color(self, *colors: Any) -> tuple[str, str] | None:
        if not colors:
            return self._colour, self._fill_colour
        self.pencolor(*(colors[:1] if len(colors) == 2 else colors))
        self.fillcolor(*(colors[1:] if len(colors) == 2 else colors))
        return None

    def bgcolor(self, *color: Any) -> None:
        if color:
            self._leave("paper", (), self._css(color))

    def colormode(self, cmode: float | None = None) -> float | None:
        if cmode is None:
            return self._colour_scale[0]
        self._colour_scale[0] = 255 if cmode == 255 else 1.0
        return None

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._unit = 360 / _number(fullcircle)

    def radians(self) -> None:
        self.degrees(math.tau)

    def position(self) -> Vector:
        return Vector(self.xcor(), self.ycor())

    def xcor(self) -> float:
        return round(self._at.x, 10) + 0.0

    def ycor(self) -> float:
        return round(self._at.y, 10) + 0.0

    def heading(self) -> float:
        return round(self._heading, 10) % 360 / self._unit

    def distance(self, x: Any, y: float | None = None) -> float:
        return abs(self._point(x, y) - self._at)

    def towards(self, x: Any, y: float | None = None) -> float:
        across, up = self._point(x, y) - self._at
        return round(math.degrees(math.atan2(up, across)), 10) % 360 / self._unit

    def clear(self) -> None:
        """Wipe what this pen drew, and leave it where it is. The screen wipes the whole paper."""
        own = set(map(id, self._paper if self._is_screen else self._own))
        self._paper[:] = [mark for mark in self._paper if id(mark) not in own]
        self._own = []

    def reset(self) -> None:
        """Clear, and start again. The screen does so for every pen."""
        self.clear()
        for pen in self._pens if self._is_screen else [self]:
            pen._start_again()

    def clone(self) -> Self:
        """A second pen in the same state, on the same paper."""
        twin = copy.copy(self)
        twin._corners, twin._own, twin._is_screen = None, [], False
        self._pens.append(twin)
        return twin

    def Turtle(self, *args: Any, **options: Any) -> Self:
        """A new pen on the same paper."""
        twin = self.clone()
        twin._start_again()
        return twin

    def getscreen(self) -> Self:
        """The same paper, with a `clear` and a `reset` that reach every pen."""
        screen = copy.copy(self)
        screen._is_screen = True
        return screen

    def _do_nothing(self, *args: Any, **options: Any) -> None:
        pass

    fd, bk, back, lt, rt, seth = forward, backward, backward, left, right, setheading
    setpos = setposition = goto
    pu = up = penup
    pd = down = pendown
    width, pos, Pen, Screen, screen = pensize, position, Turtle, getscreen, property(getscreen)

    @property
    def lines(self) -> list[list[float]]:
        """The drawing as plain data: [x1, y1, x2, y2] for each straight piece."""
        return lines_of(self._paper)

    @property
    def picture(self) -> Picture:
        return draw_marks(self._paper)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the drawing to a new .svg file."""
        self.picture.save(path)

    def _repr_html_(self) -> str:
        return self.picture._repr_html_()

    def __repr__(self) -> str:
        return "Pen()"


for _name in _IDLE.split():
    setattr(Pen, _name, Pen._do_nothing)


def _direction(degrees: float) -> Vector:
    angle = math.radians(degrees)
    return Vector(round(math.cos(angle), 15), round(math.sin(angle), 15))
