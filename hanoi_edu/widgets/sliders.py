"""ipywidgets sliders above a view that is swapped in one step, so that it never flickers."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import cache
from html import escape
from itertools import product
from math import ceil
from os import PathLike
from typing import Any

from hanoi_edu.drawing.svg import Picture, image_html
from hanoi_edu.language import _
from hanoi_edu.tracing.describing import describe_error
from hanoi_edu.tracing.record import Trace
from hanoi_edu.widgets.live import Live, Output, Scene, live_output, save_page

STATIC_SCENES = 72  # a page with no kernel holds at most this many scenes for one set of sliders
TEXT_SHOWN = 20_000


def explore(fn: Callable[..., Any], /, **ranges: Sequence[Any]) -> "Sliders":
    """Show what `fn` prints and returns, with a slider for each argument.

    A range is `(low, high)`, `(low, high, first)` or a list of values.
    """
    if not callable(fn) or not ranges:
        raise TypeError(
            _("Give a function and a range for each argument: he.explore(he.board, n=(1, 8)).")
        )
    return Sliders(fn, ranges)


class Sliders:
    """With `preload`, the only slider's scenes are all sent at once, and it needs no kernel."""

    def __init__(
        self, fn: Callable[..., Any], ranges: dict[str, Sequence[Any]], preload: bool = False
    ) -> None:
        self._fn, self._preload = fn, preload
        self._values: dict[str, Sequence[Any]] = {}
        self._first: dict[str, Any] = {}
        for name, given in ranges.items():
            self._values[name], self._first[name] = _read_range(name, given)
        self._opening = self._frame(self._first)

    def save(self, path: str | PathLike[str]) -> None:
        """Write this view to a new .html file, which works offline."""
        save_page(path, self._static_scene())

    def _frame(self, arguments: dict[str, Any]) -> "_Frame":
        printed = io.StringIO()
        try:
            with redirect_stdout(printed):
                result = self._fn(**arguments)
        except Exception as error:  # raised from a slider's callback, it would reach no one
            result = describe_error(error)
        parts = [printed.getvalue().rstrip() or None]
        parts += result if type(result) is tuple else [result]
        return _Frame([part for part in parts if part is not None])

    def _widget(self) -> Any:
        import ipywidgets

        from hanoi_edu.widgets.view import View

        sliders = {name: self._slider(name) for name in self._values}
        notes = []
        if self._preload:
            ((name, slider),) = sliders.items()
            scenes = {value: self._frame({name: value}).scene for value in self._values[name]}
            view = View.of(scenes, slider.value)
            ipywidgets.jsdlink((slider, "value"), (view, "shown"))
        else:
            view = View.of({0: self._opening.scene}, 0)
            gone = _("Python was restarted. Run this cell again.")
            notes.append(ipywidgets.HTML(escape(gone)).add_class("he-gone"))

            def redraw(change: Any) -> None:
                arguments = {name: slider.value for name, slider in sliders.items()}
                view.scenes = {"0": self._frame(arguments).scene}

            for slider in sliders.values():
                slider.observe(redraw, "value")
        box = ipywidgets.VBox([*notes, *sliders.values(), view])
        return box.add_class("he").add_class("he-sliders")

    def _slider(self, name: str) -> Any:
        import ipywidgets

        values = self._values[name]
        looks = {
            "description": name,
            "value": self._first[name],
            "style": {"description_width": "initial"},
            "layout": {"width": "min(96%, 480px)"},
        }
        if isinstance(values, range):
            return ipywidgets.IntSlider(min=values[0], max=values[-1], **looks)
        return ipywidgets.SelectionSlider(options=[(_label(v), v) for v in values], **looks)

    def _static_scene(self) -> Scene:
        """Scenes drawn ahead, for evenly spread values of each slider."""
        each = int(STATIC_SCENES ** (1 / len(self._values)))
        kept = {}
        for name, values in self._values.items():
            spread = {*values[:: ceil(len(values) / each)], values[-1], self._first[name]}
            kept[name] = sorted(spread, key=values.index)
        sliders = [
            {"name": name, "labels": [*map(_label, values)], "at": values.index(self._first[name])}
            for name, values in kept.items()
        ]
        every = (dict(zip(kept, values, strict=True)) for values in product(*kept.values()))
        scenes = [self._frame(arguments).scene for arguments in every]
        return {"kind": "sliders", "data": {"sliders": sliders, "scenes": scenes}}

    def _repr_mimebundle_(self, **options: Any) -> Output:
        return live_output(self._opening, self._widget, self._static_scene, explained=True)

    def __repr__(self) -> str:
        return repr(self._opening)


def _read_range(name: str, given: Any) -> tuple[Sequence[Any], Any]:
    """The values of a slider, and the one that it starts on."""
    if isinstance(given, list | range) and given:
        return list(given[:1000]), given[0]
    if type(given) is tuple and len(given) in (2, 3) and all(type(v) is int for v in given):
        low, high, first = (*given, given[0])[:3]
        if -(2**53) < low <= first <= high < 2**53:  # a browser rounds larger numbers
            return range(low, high + 1), first
    raise ValueError(
        _(
            "Write the range of {name} as (lowest, highest), or (lowest, highest, first), in "
            "whole numbers: {name}=(1, 8, 3)."
        ).format(name=name)
    )


def _label(value: Any) -> str:
    return f"{value:,}" if type(value) is int else str(value)


class _Frame:
    """What one position of the sliders shows, top to bottom."""

    def __init__(self, parts: list[Any]) -> None:
        self.parts = parts
        self.stills = [part.still if isinstance(part, Live) else part for part in parts]
        self._html = cache(lambda index: _html(self.stills[index]))  # a chart is slow to draw

    @property
    def scene(self) -> Scene:
        return {"kind": "stack", "data": {"scenes": [*map(self._scene, range(len(self.parts)))]}}

    def _scene(self, index: int) -> Scene:
        part = self.parts[index]
        if isinstance(part, Live):
            return part.scene
        if isinstance(part, Trace):
            part = getattr(part, "picture", part)
        markup = part.svg if isinstance(part, Picture) else self._html(index)
        return {"kind": "markup", "data": {"markup": markup}}

    def _repr_html_(self) -> str:
        return "".join(f"<div>{self._html(index)}</div>" for index in range(len(self.parts)))

    def __repr__(self) -> str:
        return "\n".join(map(_text, self.stills))


def _html(part: Any) -> str:
    if hasattr(part, "_repr_html_") and (html := part._repr_html_()) is not None:
        return str(html)
    if hasattr(part, "savefig"):
        return _figure_html(part)
    return f'<pre class="he-text">{escape(_text(part))}</pre>'


def _figure_html(figure: Any) -> str:
    """The user's own matplotlib figure as an image, with pixels to spare for sharp screens."""
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=144, metadata={"Software": None})
    image = image_html(png.getvalue(), "png", repr(figure))
    return f'<div style="max-width:{figure.get_figwidth() * 96:.0f}px">{image}</div>'


def _text(part: Any) -> str:
    words = part if isinstance(part, str) else repr(part)
    return words if len(words) <= TEXT_SHOWN else words[:TEXT_SHOWN] + "…"
