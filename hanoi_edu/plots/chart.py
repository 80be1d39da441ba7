"""A chart as data. Both renderers draw from this description."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from hanoi_edu.drawing.svg import BLUE, GREEN, ORANGE, PINK, RED, SKY

# Each line has its own marker too, so that colour is never the only difference.
_LINE_STYLES = list(zip([BLUE, RED, GREEN, ORANGE, PINK, SKY], "os^Dvx", strict=True))
MOST_MARKERS = 65  # on one line


@dataclass(frozen=True)
class Axis:
    """A limit that is None follows the data. Without `ticks`, round numbers are marked."""

    label: str = ""
    _: KW_ONLY
    log: bool = False
    low: float | None = None
    high: float | None = None
    ticks: Mapping[float, str] | None = None


@dataclass(frozen=True)
class Curve:
    xs: Sequence[float]
    ys: Sequence[float]
    name: str = ""  # in the legend
    _: KW_ONLY
    colour: str = BLUE
    marker: str = "o"  # as matplotlib names it, or ""
    dashed: bool = False
    filled: bool = False  # down to zero

    @property
    def marked(self) -> slice:
        """The points that get a marker, always with the last. A dashed line gets half as many."""
        step = (len(self.xs) // MOST_MARKERS + 1) * (1 + self.dashed)
        return slice((len(self.xs) - 1) % step, None, step)


@dataclass(frozen=True)
class Bars:
    """Each bar stands at its place, and reaches from `base` to its end."""

    places: Sequence[float]
    ends: Sequence[float]
    colours: Sequence[str]
    name: str = ""  # in the legend
    _: KW_ONLY
    labels: Sequence[str] = ()  # written beyond the ends
    base: float = 0
    thickness: float = 0.8
    outlined: bool = False


@dataclass(frozen=True)
class Panel:
    x: Axis
    y: Axis
    _: KW_ONLY
    lines: Sequence[Curve] = ()
    bars: Sequence[Bars] = ()
    title: str = ""
    sideways: bool = False  # the bars lie down, with their places on the y axis


@dataclass(frozen=True)
class Chart:
    """Panels side by side, above one legend. `alt` says in words what they show."""

    panels: Sequence[Panel]
    alt: str
    _: KW_ONLY
    width: int = 672  # pixels
    height: int = 300


def nth_line(
    index: int, xs: Sequence[float], ys: Sequence[float], name: str = "", dashed: bool = False
) -> Curve:
    """A line that looks unlike those with another index."""
    colour, marker = _LINE_STYLES[index % len(_LINE_STYLES)]
    return Curve(xs, ys, name, colour=colour, marker=marker, dashed=dashed)
