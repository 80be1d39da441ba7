"""Draw a chart as a matplotlib Figure.

Every position is given, and there are no minor ticks and no mathtext. That keeps a slider quick.
"""

import io
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, Locator, NullLocator
from matplotlib.transforms import offset_copy

from hanoi_edu.drawing.svg import INK, LINE, image_html
from hanoi_edu.plots.chart import Bars, Chart, Curve
from hanoi_edu.plots.fonts import DEFAULT_FONT
from hanoi_edu.plots.layout import GAP, GRID, LABEL, SMALL, ChartLayout, PlotArea, lay_out
from hanoi_edu.plots.scales import Scale

PIXELS_PER_INCH, POINTS_PER_PIXEL = 96, 0.75
_LOOK: dict[Any, Any] = {
    "font.size": SMALL * POINTS_PER_PIXEL,
    "axes.labelsize": LABEL * POINTS_PER_PIXEL,
    "axes.labelcolor": INK,
    "axes.titley": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.edgecolor": LINE,
    "grid.color": GRID,
    "xtick.bottom": False,
    "ytick.left": False,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": GAP,
    "ytick.major.pad": GAP,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "text.color": INK,
    "axes.facecolor": "white",
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
}
# matplotlib writes colours as styles, and none for black text, which a user may have added.
_DARK = (
    "@media (prefers-color-scheme:dark){svg{fill:#e9edf1}"
    '[style*="fill: #ffffff"]{fill:#111!important}'
    f'[style*="fill: {INK}"]{{fill:#e9edf1!important}}'
    f'[style*="stroke: {INK}"],[style*="stroke: #000000"]{{stroke:#e9edf1!important}}'
    f'[style*="stroke: {GRID}"]{{stroke:#343b43!important}}}}'
)
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class ChartFigure(Figure):
    """A Figure that shows itself in a notebook. `alt` says in words what it shows."""

    alt = ""
    look: dict[Any, Any] = {}

    def draw(self, renderer: Any) -> None:
        with rc_context(self.look):  # ticks are made only now
            super().draw(renderer)

    def _repr_html_(self) -> str:
        """As SVG, which is quicker to write than a PNG, and sharp on any screen."""
        svg = io.BytesIO()
        with rc_context({"svg.hashsalt": "hanoi-edu", "svg.fonttype": "path"}):
            self.savefig(svg, format="svg", metadata=_NO_METADATA)
        themed = svg.getvalue().replace(b"</style>", _DARK.encode() + b"</style>", 1)
        return image_html(themed, "svg+xml", self.alt)

    def _ipython_display_(self) -> None:
        """Once pyplot has been used, IPython would draw any Figure a second time by itself."""
        from IPython.display import display

        display({"text/html": self._repr_html_(), "text/plain": self.alt}, raw=True)

    def __repr__(self) -> str:
        return self.alt


class _Ticks(Locator):
    """A scale's ticks, which follow if the user changes the figure's limits."""

    def __init__(self, scale: Scale) -> None:
        self.scale, self.labels = scale, scale.ticks

    def __call__(self) -> list[float]:
        self.labels = self.scale.between(*self.axis.get_view_interval()).ticks  # type: ignore[union-attr]
        return list(self.labels)

    def label(self, value: float, position: int | None) -> str:
        return self.labels.get(value, f"{value:g}").replace("$", r"\$")


def draw(chart: Chart, font: str = DEFAULT_FONT) -> ChartFigure:
    layout = lay_out(chart)
    look: dict[Any, Any] = {**_LOOK, "font.family": list(dict.fromkeys([DEFAULT_FONT, font]))}
    with rc_context(look):
        size = chart.width / PIXELS_PER_INCH, layout.height / PIXELS_PER_INCH
        figure = ChartFigure(figsize=size, facecolor="white")
        figure.alt, figure.look = chart.alt, look
        for frame in layout.frames:
            _add_panel(figure, frame, layout)
    return figure


def _add_panel(figure: Figure, frame: PlotArea, layout: ChartLayout) -> None:
    panel, wide, high = frame.panel, layout.chart.width, layout.height
    bottom = 1 - (frame.top + frame.height) / high
    axes = figure.add_axes((frame.left / wide, bottom, frame.width / wide, frame.height / high))
    _set_axes(axes, frame)
    drawn = [_add_line(axes, line) for line in panel.lines]
    drawn += [_add_bars(axes, bars, frame) for bars in panel.bars]
    _add_bar_labels(figure, axes, frame)
    axes.set_title(panel.title, fontsize=frame.title_size * POINTS_PER_PIXEL, parse_math=False)
    if layout.legend and frame is layout.frames[0]:
        marks: list[Curve | Bars] = [*panel.lines, *panel.bars]
        axes.legend(
            [artist for artist, mark in zip(drawn, marks, strict=True) if mark.name],
            [mark.name for mark in layout.legend],
            loc="lower center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=figure.transFigure,
            ncols=layout.legend_columns,
            borderaxespad=0.2,
            columnspacing=1.2,
        )


def _set_axes(axes: Axes, frame: PlotArea) -> None:
    if frame.x.axis.log:
        axes.set_xscale("log")
    if frame.y.axis.log:
        axes.set_yscale("log")
    axes.set(xlim=(frame.x.low, frame.x.high), ylim=(frame.y.low, frame.y.high))
    for axis, scale in ((axes.xaxis, frame.x), (axes.yaxis, frame.y)):
        ticks = _Ticks(scale)
        axis.set_major_locator(ticks)
        axis.set_major_formatter(FuncFormatter(ticks.label))
        axis.set_minor_locator(NullLocator())
        axis.set_label_text(scale.axis.label)
    axes.xaxis.set_label_coords(0.5, -frame.x_label_gap / frame.height)
    axes.yaxis.set_label_coords(-frame.y_label_gap / frame.width, 0.5)
    if frame.turned_ticks:
        axes.tick_params(axis="x", labelrotation=90)
    panel = frame.panel
    axes.grid(axis="x" if panel.sideways else "y" if panel.bars else "both")


def _add_line(axes: Axes, line: Curve) -> Any:
    if line.filled:
        axes.fill_between(line.xs, line.ys, color=line.colour, alpha=0.15, linewidth=0)
    return axes.plot(
        line.xs,
        line.ys,
        "--" if line.dashed else "-",
        color=line.colour,
        linewidth=1.75,
        marker=line.marker,
        markersize=4.5,
        markevery=line.marked,
        label=line.name,
    )[0]


def _add_bars(axes: Axes, bars: Bars, frame: PlotArea) -> BarContainer:
    """As `axes.bar` does, without its slow search for the limits."""
    edge = 0.5 if bars.outlined else 0
    patches = [
        Rectangle((x, y), width, height, facecolor=colour, edgecolor=INK, linewidth=edge)
        for (x, y, width, height), colour in zip(frame.rectangles(bars), bars.colours, strict=True)
    ]
    for patch in patches:
        axes.add_artist(patch)
    container = BarContainer(patches, label=bars.name)
    axes.add_container(container)
    return container


def _add_bar_labels(figure: Figure, axes: Axes, frame: PlotArea) -> None:
    sideways, gap = frame.panel.sideways, GAP * POINTS_PER_PIXEL
    style: dict[str, Any] = {"ha": "left", "va": "center"}
    if not sideways:
        style = {"ha": "center", "va": "bottom", "rotation": 90 * frame.turned_labels}
    right, up = (gap, 0) if sideways else (0, gap / 2)
    beyond = offset_copy(axes.transData, figure, right, up, units="points")
    for label, x, y in frame.bar_labels():
        axes.text(x, y, label, transform=beyond, **style)
