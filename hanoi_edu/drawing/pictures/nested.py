"""Nested lists, dicts or linked nodes as a tree, with the node that each call was given."""

from contextlib import suppress
from typing import Any, NamedTuple, cast

from hanoi_edu.drawing.layout import extent, places, spread
from hanoi_edu.drawing.pictures.moments import Moment, PicturedRun
from hanoi_edu.drawing.pictures.nodes import DataNode, Path
from hanoi_edu.drawing.pictures.places import NodePlace, Places
from hanoi_edu.drawing.pictures.view import (
    LETTER,
    FlipBook,
    Page,
    Shape,
    StepView,
    Unfit,
    box,
    note,
)
from hanoi_edu.drawing.svg import BLUE, INK, LINE, columns, tag, text
from hanoi_edu.drawing.tree import NOTES
from hanoi_edu.language import _, ngettext
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.function import Function

HEIGHT, ROW, MARGIN, NONE = 24, 46, 10, 9
RESULT, KEY = 13, 18  # the height of a result under its node, and of the key
SMALL_LETTER = 6.6  # the width of one character in those two
ROOM = (430, 270)  # about the width and height of the player's picture panel


def nested_view(run: PicturedRun, function: Function) -> StepView:
    for parameter in function.parameters:
        with suppress(Unfit):
            return FlipBook(_("Data"), run.pages(_Tree(Places(run, function, parameter)).draw))
    raise Unfit


class _Layout(NamedTuple):
    middles: dict[DataNode, tuple[float, float]]
    width: float
    height: float

    @property
    def overflow(self) -> float:
        return max(self.width / ROOM[0], self.height / ROOM[1])


class _Tree:
    def __init__(self, located: Places) -> None:
        self.places = located
        self.shows_none = any(value is None for value in located.given.values())
        self.root = next(iter(located.given.values()))
        self.results: dict[Path, str] = {}  # of the nodes whose calls have ended
        self.result_widths: dict[Path, float] = {}  # kept free from the start, so no node moves
        for call, place in located.of.items():
            if place and not place.skipped and (result := _result(call.result)):
                known = self.result_widths.get(place.path, 0)
                self.result_widths[place.path] = max(known, len(result) * SMALL_LETTER)
        self.is_sideways: bool | None = None

    def draw(self, moment: Moment) -> Page:
        step, calls = moment.step, [f.call for f in moment.stack if f.call in self.places.of]
        assert step
        if step.kind == "call" and calls == [step.call]:
            self.root, self.results = self.places.given[step.call], {}
        top = self.places.reader.read(moment, self.root)
        looks = dict.fromkeys(self.results, "done")
        looks |= {place.path: "waiting" for call in calls if (place := self.places.of[call])}
        caption = ""
        if calls and (found := self._current(calls[-1], top)):
            node, place = found
            if calls[-1] is step.call and step.kind == "return" and not place.skipped:
                self.results[node.path] = _result(step.value)
            else:  # after the return, a tint would pick out the very nodes that were not visited
                owned = (below for child in node.nodes[place.skipped :] for below in child.walk())
                looks = {below.path: "owned" for below in owned} | looks
            looks[node.path] = "waiting" if place.skipped else "current"
            if calls[-1] is step.call:
                caption = _caption(node, place.skipped)
        return self._page(top, looks, caption)

    def _current(self, call: Call, top: DataNode) -> tuple[DataNode, NodePlace] | None:
        """The call's node, unless it is not known or has since been replaced."""
        key, place = self.places.run.key, self.places.of[call]
        node = top.find(place.path) if place else None
        if place and node and (place.skipped or key(node.value) == key(self.places.given[call])):
            return node, place
        return None

    def _room(self, node: DataNode) -> float:
        """The width of a node, with the result that will stand under it."""
        return max(_width(node), self.result_widths.get(node.path, 0) if node.label else 0)

    def _arrange(self, top: DataNode, sideways: bool) -> _Layout:
        below = RESULT if self.result_widths else 0
        for node in top.walk():
            node.children = list(node.nodes) if self.shows_none or node.holds_nodes else []
            node.width = _height(node) + 4 + below if sideways else self._room(node)
        left, right = extent(top, 4) if sideways else spread(top, ROOM[0] - 4 * MARGIN)
        placed = [(cast(DataNode, node), x, level) for node, x, level in places(top, MARGIN - left)]
        levels = range(1 + max(level for _node, _x, level in placed))
        across = right - left + 2 * MARGIN
        if not sideways:
            row = ROW + below / 2
            middles = {node: (x, MARGIN + HEIGHT / 2 + row * level) for node, x, level in placed}
            return _Layout(middles, across, row * len(levels))
        widths = [max(self._room(n) for n, _x, at in placed if at == row) + 26 for row in levels]
        middles = {
            node: (MARGIN + sum(widths[:level]) + self._room(node) / 2, y - below / 2)
            for node, y, level in placed
        }
        return _Layout(middles, sum(widths), across)

    def _fits_sideways(self, top: DataNode) -> bool:
        """A chain runs from left to right, and so does a tree that is too wide but not binary."""
        if any(node.key in ("left", "right") for node in top.nodes):
            return False
        upright, sideways = (self._arrange(top, turned).overflow for turned in (False, True))
        return all(len(node.nodes) < 2 for node in top.walk()) or upright > 1.2 * max(1, sideways)

    def _page(self, top: DataNode, looks: dict[Path, str], caption: str) -> Page:
        if self.is_sideways is None and top.holds_nodes:
            self.is_sideways = self._fits_sideways(top)
        layout = self._arrange(top, bool(self.is_sideways))
        # A None that is not shown still keeps its neighbour to the left or right.
        shown = {node: at for node, at in layout.middles.items() if node.label or self.shows_none}
        shapes: list[Shape] = []
        for node, (x, y) in shown.items():
            look = looks.get(node.path, "plain")
            shapes.append((1, box(node.label, x, y, _width(node), _height(node), look)))
            if look == "current":
                pointer = f"M{x:g} {y - _height(node) / 2:g}l-5 -8h10z"
                shapes.append((2, tag("path", d=pointer, class_="ink", fill=INK)))
            if node.label and (result := self.results.get(node.path)):
                baseline = y + HEIGHT / 2 + RESULT - 2
                written = text(result, x, baseline, 11, class_="result", fill=NOTES["result"])
                shapes.append((2, written))
            for child in filter(shown.__contains__, node.nodes):
                is_walked = looks.get(child.path) in ("waiting", "current")
                shapes.append((0, self._edge(node, child, layout, is_walked)))
        words = _("finished call")
        key_width = KEY + columns(words) * SMALL_LETTER
        if any(looks.get(node.path) == "done" for node in shown):
            left, y = max(layout.width - key_width, 2) / 2, layout.height + KEY / 2
            shapes.append((1, box("", left + 6, y, 12, 12, "done")))
            shapes.append((1, note(words, left + KEY, y + 4, "start")))
        return Page(shapes, max(layout.width, key_width + 2), layout.height + KEY, caption)

    def _edge(self, node: DataNode, child: DataNode, layout: _Layout, is_walked: bool) -> str:
        (x1, y1), (x2, y2) = layout.middles[node], layout.middles[child]
        if self.is_sideways:
            x1, x2 = x1 + _width(node) / 2, x2 - _width(child) / 2
            curve = f"C{x2 - 10:g} {y1:g} {x1 + 6:g} {y2:g} {x2:g} {y2:g}"
            path = f"M{x1:g} {y1:g}{curve}m-5 -3l5 3l-5 3"
        else:
            foot = y1 + HEIGHT / 2 + RESULT * bool(self.results.get(node.path))
            path = f"M{x1:g} {foot:g}L{x2:g} {y2 - _height(child) / 2:g}"
        pen = {"stroke": BLUE, "stroke_width": 2.2, "class_": "accented"}
        return tag("path", d=path, fill="none", **(pen if is_walked else {"stroke": LINE}))


def _caption(node: DataNode, skipped: int) -> str:
    count = len(node.nodes) - skipped
    if skipped and count <= 0:
        return _("This call was given the rest of a list, and no item is left.")
    if skipped:
        return ngettext(
            "This call was given the rest of a list: its last {count} item.",
            "This call was given the rest of a list: its last {count} items.",
            count,
        ).format(count=count)
    if node.value is None:
        return _("This call was given None.")
    if node.holds_nodes:
        return _("This call was given the node marked ▼, with all that it holds.")
    return _("This call was given the node marked ▼, which holds no other nodes.")


def _result(value: Any) -> str:
    return f"={describe(value, 6)}" if type(value) in (int, bool) else ""


def _width(node: DataNode) -> float:
    return max(columns(node.label) * LETTER + 10, HEIGHT + 2) if node.label else NONE


def _height(node: DataNode) -> float:
    return HEIGHT if node.label else NONE
