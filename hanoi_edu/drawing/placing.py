"""Where the calls of a tree stand in its picture.

A tree grows downwards. A small one that is too wide for that is not folded: it grows to the right,
or else it gets a line for each call, indented like code.
"""

from collections.abc import Iterator
from typing import NamedTuple, cast

from hanoi_edu.drawing.folding import CallBox, Folder, box_width, note_width
from hanoi_edu.drawing.layout import places, spread

ROW, BOX_HEIGHT, MARGIN = 52, 22, 10
_NOTE_HEIGHT, _LINE, _INDENT, _BRANCH = 15, 27, 24, 26


class PlacedBox(NamedTuple):
    node: CallBox
    x: float  # the middle of its box
    y: float  # the top
    note_at: tuple[float, float]  # the middle of the note's baseline

    @property
    def left(self) -> float:
        return self.x - box_width(self.node.label) / 2


def _note_below(node: CallBox, x: float, y: float) -> PlacedBox:
    return PlacedBox(node, x, y, (x, y + BOX_HEIGHT + 12))


class Plan:
    """A tree that grows downwards. `places` has each parent before its children."""

    def __init__(self, root: CallBox, width: float, is_in_full: bool = False) -> None:
        self.is_in_full = is_in_full
        self.places = list(self._place(root, width - 2 * MARGIN))
        self._of = {place.node: place for place in self.places}
        self.width = MARGIN + max(
            max(2 * each.x - each.left, each.note_at[0] + note_width(each.node.note) / 2)
            for each in self.places
        )
        self.height = MARGIN + max(
            max(each.y + BOX_HEIGHT, each.note_at[1] + 3 if each.node.note else 0)
            for each in self.places
        )

    def edges(self, place: PlacedBox, has_note: bool) -> list[str]:
        """The path from a box to each of its children."""
        children = cast(list[CallBox], place.node.children)
        return [self._edge(place, self._of[child], has_note) for child in children]

    def _place(self, root: CallBox, width: float) -> Iterator[PlacedBox]:
        left, _right = spread(root, width)
        for node, x, level in places(root, MARGIN - left):
            yield _note_below(cast(CallBox, node), x, MARGIN + level * ROW)

    def _edge(self, start: PlacedBox, end: PlacedBox, has_note: bool) -> str:
        foot = start.y + BOX_HEIGHT + _NOTE_HEIGHT * has_note
        bend = f"{start.x:.1f} {end.y - 4} {end.x:.1f} {foot + 4}"
        return f"M{start.x:.1f} {foot}C{bend} {end.x:.1f} {end.y}"


class _Sideways(Plan):
    def _place(self, root: CallBox, width: float) -> Iterator[PlacedBox]:
        nodes = [(cast(CallBox, node), level) for node, _x, level in places(root, 0)]
        row = _LINE + (_NOTE_HEIGHT - 2) * any(node.note for node, _level in nodes)
        leaves = [node for node, _level in nodes if not node.children]
        tops: dict[object, float] = {leaf: MARGIN + row * at for at, leaf in enumerate(leaves)}
        widths = [0.0] * (1 + max(level for _node, level in nodes))
        for node, level in reversed(nodes):
            widths[level] = max(widths[level], node.width)
            if node.children:
                tops[node] = (tops[node.children[0]] + tops[node.children[-1]]) / 2
        for node, level in nodes:
            left = MARGIN + sum(widths[:level]) + _BRANCH * level
            yield _note_below(node, left + node.width / 2, tops[node])

    def _edge(self, start: PlacedBox, end: PlacedBox, has_note: bool) -> str:
        y, end_y, turn = (
            start.y + BOX_HEIGHT / 2,
            end.y + BOX_HEIGHT / 2,
            end.x - end.node.width / 2,
        )
        bend = f"{turn - 8:.1f} {y:.1f} {turn - _BRANCH + 8:.1f} {end_y:.1f} {turn:.1f} {end_y:.1f}"
        return f"M{start.x:.1f} {y:.1f}H{turn - _BRANCH:.1f}C{bend}H{end.left:.1f}"


class _Indented(Plan):
    def _place(self, root: CallBox, width: float) -> Iterator[PlacedBox]:
        nodes = [(cast(CallBox, node), level) for node, _x, level in places(root, 0)]
        rooms = (
            (width - box_width(node.label) - note_width(node.note) - 6) // level
            for node, level in nodes[1:]
        )
        indent = max(min([_INDENT, *rooms]), 12)
        for line, (node, level) in enumerate(nodes):
            left, y, box = MARGIN + indent * level, MARGIN + _LINE * line, box_width(node.label)
            note_x = left + box + 6 + note_width(node.note) / 2
            yield PlacedBox(node, left + box / 2, y, (note_x, y + 15))

    def _edge(self, start: PlacedBox, end: PlacedBox, has_note: bool) -> str:
        return f"M{start.left + 7:.1f} {start.y + BOX_HEIGHT}V{end.y + 11}H{end.left:.1f}"


def plan_of(folder: Folder, width: float) -> Plan:
    """The first plan that fits `width`, or else the narrowest."""
    small = folder.small()
    if not small:
        return Plan(folder.fit(width - 2 * MARGIN), width)
    is_shallow = max(level for *_place, level in places(small[0], 0)) < folder.most_rows
    kinds = (Plan, _Sideways, _Indented) if is_shallow else (_Indented,)
    for kind in kinds:
        for root in small:
            if (plan := kind(root, width, root is small[0])).width <= width:
                return plan
    return plan
