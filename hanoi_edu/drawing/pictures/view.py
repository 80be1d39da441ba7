"""The interface of a picture in the player, and FlipBook, which most pictures use."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from hanoi_edu.drawing.labels import clip
from hanoi_edu.drawing.svg import BLUE, LINE, MONO, ORANGE, PAPER, SKY, SOFT, Picture, tag, text
from hanoi_edu.language import _
from hanoi_edu.tracing.describing import describe

LETTER = 8.0  # the width of one character at the size FONT
FONT = 13


class StepView(Protocol):
    """A picture of one run, at each of the steps that it was made from."""

    title: str

    def at(self, step: int) -> Picture:
        """The picture at one step. Its `alt` is the caption."""

    def data(self) -> dict[str, Any]:
        """What the script needs to show any step. Its "kind" names the panel that does so."""


class Unfit(Exception):
    """This kind of picture does not suit the run, or could say something false about it."""


Shape = tuple[int, str]  # a layer, of which 0 is the lowest, and SVG markup


class Page(NamedTuple):
    shapes: Iterable[Shape]
    width: float
    height: float
    caption: str = ""


class FlipBook:
    """A StepView of pages. Each shape is kept once, and a page as its changes from the last."""

    def __init__(self, title: str, pages: Iterable[tuple[int, Page | None]]) -> None:
        """Each page comes with its first step. None: the data is not known from there on."""
        self.title, self.width, self.height = title, 0.0, 0.0
        self._numbers: dict[Shape, int] = {}
        self._captions: dict[str, int] = {}
        self._turns: list[tuple[int, list[int], int]] = []  # step, shapes that come or go, caption
        shown: set[Shape] = set()
        unknown = Page((), 0, 0, _("The picture cannot be kept up to date from here on."))
        for step, page in pages:
            page = page or unknown
            before, shown = shown, set(page.shapes)
            toggled = [
                self._numbers.setdefault(s, len(self._numbers)) for s in sorted(before ^ shown)
            ]
            caption = self._captions.setdefault(page.caption, len(self._captions))
            if toggled or not self._turns or caption != self._turns[-1][2]:
                self._turns.append((step, toggled, caption))
            self.width, self.height = max(self.width, page.width), max(self.height, page.height)
        if not self._numbers:
            raise Unfit

    def at(self, step: int) -> Picture:
        turns = self._turns[: bisect_right(self._turns, step, key=lambda turn: turn[0])]
        shown: set[int] = set()
        for _step, toggled, _caption in turns:
            shown.symmetric_difference_update(toggled)
        shapes = sorted(shape for shape, number in self._numbers.items() if number in shown)
        body = tag("g", "".join(markup for _layer, markup in shapes), font_family=MONO)
        caption = list(self._captions)[turns[-1][2]] if turns else ""
        return Picture(body, self.width, self.height, caption)

    def data(self) -> dict[str, Any]:
        return {
            "kind": "pages",
            "size": [self.width, self.height],
            "shapes": list(self._numbers),
            "captions": list(self._captions),
            "turns": self._turns,
        }


# Tints are translucent, so that they suit a light page and a dark one.
_LOOKS: dict[str, dict[str, object]] = {
    "plain": {"fill": "none", "stroke": LINE},
    "done": {"fill": LINE, "fill_opacity": 0.22, "stroke": LINE},
    "outside": {"fill": "none", "stroke": LINE, "stroke_dasharray": "2 3"},
    "owned": {"fill": SKY, "fill_opacity": 0.3, "stroke": SKY},
    "waiting": {"fill": "none", "stroke": BLUE, "stroke_width": 2.2, "class_": "accented"},
    "current": {"fill": BLUE, "stroke": BLUE, "class_": "accent accented"},
    "changed": {"fill": ORANGE, "fill_opacity": 0.45, "stroke": ORANGE, "stroke_width": 2},
}
_INKS: dict[str, dict[str, object]] = {
    "outside": {"class_": "soft", "fill": SOFT},
    "current": {"class_": "paper", "fill": PAPER, "font_weight": 600},
}


@lru_cache(maxsize=20_000)
def box(words: str, x: float, y: float, width: float, height: float, look: str) -> str:
    """A labelled box with its middle at (x, y)."""
    place = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
    frame = tag("rect", **place, rx=min(6, height / 3), **_LOOKS[look])
    label = text(words, x, y + FONT * 0.35, FONT, **_INKS.get(look, {})) if words else ""
    return tag("g", frame + label, data_look=look)


@lru_cache(maxsize=20_000)
def note(words: str, x: float, y: float, anchor: str = "middle") -> str:
    return text(words, x, y, 11, class_="soft", fill=SOFT, text_anchor=anchor)


def written(value: Any, width: int) -> str:
    """A value for a box. A string has no quotes, unless it would look like a number or nothing."""
    is_word = type(value) is str and value.strip() and not value.lstrip("-").isdecimal()
    return clip(value, width) if is_word else describe(value, width)
