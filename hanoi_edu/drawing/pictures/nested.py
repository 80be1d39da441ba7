"""Nested lists, dicts or linked nodes as a tree, with the node that each call was given."""

import ast
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

from hanoi_edu.drawing.labels import clip
from hanoi_edu.drawing.layout import Box, extent, places, spread
from hanoi_edu.drawing.pictures.moments import Moment, Run, Visit
from hanoi_edu.drawing.pictures.view import LETTER, FlipBook, Page, Shape, Unfit, View, box, written
from hanoi_edu.drawing.svg import BLUE, LINE, columns, tag, text
from hanoi_edu.drawing.tree import NOTES
from hanoi_edu.language import _
from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.record import Call, describe
from hanoi_edu.tracing.values import ATOMS, Abridged, fields_of

MOST_NODES = 130
HEIGHT, ROW, MARGIN, NONE = 24, 46, 10, 9
ROOM = (430, 270)  # about what the player has for it
BACK_LINKS = {"parent", "prev", "previous"}  # fields that are not drawn

Path = tuple[Hashable, ...]  # names a node by the way down to it, even after the data has changed


@dataclass(eq=False)
class Node(Box):
    label: str = ""  # "" for a link that is None
    key: Hashable = None  # the index, key or field under which its parent holds it
    value: Any = None
    path: Path = ()
    nodes: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        yield self
        for node in self.nodes:
            yield from node.walk()


def nested_view(run: Run, function: Function) -> View:
    for parameter in function.parameters:
        with suppress(Unfit):
            return FlipBook(_("Data"), run.pages(_Tree(run, function, parameter).draw))
    raise Unfit


class _Reader:
    """Reads data as Nodes. An object is one node, and so is a dict whose keys the code names."""

    def __init__(self, run: Run, values: list[Any]) -> None:
        self.run = run
        syntax = run.all_syntax()
        self.keys = {node.value for node in syntax if isinstance(node, ast.Constant)}
        self.named = self.keys | {node.attr for node in syntax if isinstance(node, ast.Attribute)}
        held = defaultdict(list)
        for fields in filter(None, map(self._record, values[:500])):
            for name, value in fields.items():
                held[name].append(value)
        self.links = {name for name in held if self._is_link(name, held[name])} - BACK_LINKS

    def _is_link(self, name: str, values: list[Any]) -> bool:
        """Whether a field holds nodes, or is always empty and is read by the code."""
        members = [member for value in values for _key, member in _members(value)]
        is_empty = not members and all(v is None or type(v) in (list, dict) for v in values)
        return any(map(self._record, [*values, *members])) or (is_empty and name in self.named)

    def _record(self, value: Any) -> dict[str, Any] | None:
        if type(value) is dict:
            return value if any(type(key) is str and key in self.keys for key in value) else None
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return dict(zip(value._fields, value, strict=True))
        return fields_of(value)

    def read(self, moment: Moment, root: Any) -> Node:
        top = Node(0, value=moment.now(root), path=(self.run.key(root),))
        nodes = [top]
        for node in nodes:
            if len(nodes) > MOST_NODES or type(node.value) is Abridged:
                raise Unfit  # data that holds itself ends here too
            seen = Counter[Hashable]()
            for key, name, value in self._describe(node, moment):
                own = key if type(value) in ATOMS else self.run.key(value)
                seen[own] += 1
                path = (*node.path, (own, type(value) in ATOMS, seen[own]))
                node.nodes.append(Node(0, label=name, key=key, value=moment.now(value), path=path))
            nodes += node.nodes
        return top

    def _describe(self, node: Node, moment: Moment) -> list[tuple[Hashable, str, Any]]:
        """Finish the node's label. Gives each child's key, first words and value."""
        value, fields = node.value, self._record(node.value)
        if not fields:
            brackets = {list: "[ ]", tuple: "( )", dict: "{ }"}.get(type(value))
            if brackets:
                node.label = node.label or brackets
            elif node.label != "-":
                node.label = f"{node.label}: " * bool(node.label) + written(value, 12)
            node.label = "" if node.label == "-" else node.label
            named = type(value) is dict
            return [(key, written(key, 14) if named else "", item) for key, item in _members(value)]
        own = [held for name, held in fields.items() if name not in self.links | BACK_LINKS]
        shown = [held for held in own if held is not None and type(held) is not bool]
        shown[1:] = [held for held in shown[1:] if type(held) in (int, float)][:1]
        words = [written(held, 10) for held in shown or own[:1]]
        node.label = " ".join(filter(None, [node.label, *words])) or clip(type(value).__name__, 10)
        children: list[tuple[Hashable, str, Any]] = []
        for name in sorted(fields, key=lambda name: name == "right"):
            held = moment.now(fields[name])
            if name not in self.links:
                continue
            if type(held) in (list, tuple, dict) and not self._record(held):
                named = type(held) is dict
                children += [((name, key), written(key, 8) if named else "", item)
                             for key, item in _members(held)]  # fmt: skip
            else:
                children.append((name, "-" if held is None else "", held))
        return children


def _members(value: Any) -> list[tuple[Hashable, Any]]:
    if type(value) is dict:
        return list(value.items())
    return list(enumerate(value)) if type(value) in (list, tuple) else []


@dataclass
class _Place:
    """A call's node. If it was given the rest of a list, `skipped` items are left out."""

    path: Path
    skipped: int = 0


class _Tree:
    def __init__(self, run: Run, function: Function, parameter: str) -> None:
        self.run, self.function, self.parameter = run, function, parameter
        self.visits = run.visits(function)
        given = {visit: visit.call.args[parameter] for visit in self.visits.values()}
        goes_down = any(
            visit.above and type(given[visit.above]) not in ATOMS
            and run.key(value) != run.key(given[visit.above])
            for visit, value in given.items()
        )  # fmt: skip
        if not goes_down or len(given) > 3000:
            raise Unfit
        self.reader = _Reader(run, list(given.values()))
        self.shows_none = any(value is None for value in given.values())
        self.root = next(iter(given.values()))
        self.places: dict[Call, _Place | None] = {}
        self.results: dict[Path, str] = {}  # of the nodes whose calls have ended
        self.is_sideways: bool | None = None
        self._locate_all()

    def _locate_all(self) -> None:
        for moment in self.run.moments():
            visit = self.visits.get(moment.stack[-1].call)
            if visit and visit.call not in self.places:
                if not visit.above:
                    self.root = visit.call.args[self.parameter]
                self.places[visit.call] = self._locate(visit, self.reader.read(moment, self.root))
        if not any(place and len(place.path) > 1 for place in self.places.values()):
            raise Unfit
        self.root = next(iter(self.visits)).args[self.parameter]

    def _locate(self, visit: Visit, top: Node) -> _Place | None:
        """None if several equal items could be the one that the call was given."""
        if not visit.above:
            return _Place(top.path)
        key, value = self.run.key, visit.call.args[self.parameter]
        place = self.places[visit.above.call]
        above = next((node for node in top.walk() if place and node.path == place.path), None)
        if place is None or above is None:
            return None
        if key(value) == key(visit.above.call.args[self.parameter]):
            return place
        children = above.nodes[place.skipped :]
        found = [node for node in children if key(node.value) == key(value)]
        if not found and type(value) in (list, tuple) and len(value) < len(children):
            skipped = len(above.nodes) - len(value)
            if [key(node.value) for node in above.nodes[skipped:]] == list(map(key, value)):
                return _Place(above.path, skipped)
        found = found or [node for node in above.walk() if key(node.value) == key(value)]
        if not found:
            raise Unfit
        node = found[0] if len(found) == 1 else self._as_written(visit, found, place.skipped)
        return _Place(node.path) if node else None

    def _as_written(self, visit: Visit, found: list[Node], skipped: int) -> Node | None:
        """Choose between equal children by the fields or indices that the calling line names."""
        assert visit.above
        syntax = self.run.syntax(self.function)
        calls = [n for n in syntax if isinstance(n, ast.Call) and n.lineno == visit.line_above]
        keys: list[Any] = []
        for argument in (argument for call in calls for argument in call.args):
            match argument:
                case ast.Attribute(_, name):
                    keys.append(name)
                case ast.Name(name):
                    keys += _places_in_unpackings(name, syntax)
                case ast.Subscript(_, ast.Constant(key)):
                    keys.append(key + skipped if type(key) is int else key)
        named = [node for key in keys for node in found if node.key == key]
        if len(named) == 1:
            return named[0]
        alike = (visit.line_above, self.run.key(visit.call.args[self.parameter]))
        twins = [
            other
            for other in visit.above.below
            if (other.line_above, self.run.key(other.call.args[self.parameter])) == alike
        ]
        source = " ".join(ast.unparse(n) for n in syntax if isinstance(n, ast.Call | ast.Slice))
        loops = "map(" in source or any(
            hasattr(n, "iter") or hasattr(n, "generators") for n in syntax
        )
        in_order = loops and not any(sign in source for sign in ("reverse", "sort", "-1", "pop"))
        ordered = named or (found if in_order else [])
        return ordered[twins.index(visit)] if len(twins) == len(ordered) else None

    def draw(self, moment: Moment) -> Page:
        calls = [frame.call for frame in moment.stack if frame.call in self.visits]
        step = moment.step
        assert step
        if step.kind == "call" and calls == [step.call]:
            self.root, self.results = step.call.args[self.parameter], {}
        top = self.reader.read(moment, self.root)
        place = self.places[calls[-1]] if calls else None
        if place and not place.skipped and step.kind == "return" and step.call is calls[-1]:
            result = step.value if type(step.value) in (int, bool) else None
            self.results[place.path] = "" if result is None else describe(result, 6)
        looks = {p.path: "waiting" for call in calls if (p := self.places[call])}
        current = next((node for node in top.walk() if place and node.path == place.path), None)
        if place and current:
            owned = (below for node in current.nodes[place.skipped :] for below in node.walk())
            looks |= {node.path: "owned" for node in owned}
        looks = dict.fromkeys(self.results, "done") | {
            path: look
            for path, look in looks.items()
            if look != "owned" or path not in self.results
        }
        if place and current:
            looks[current.path] = "waiting" if place.skipped else "current"
        is_running = bool(calls) and calls[-1] is step.call
        caption = self._caption(current, place) if is_running and place and current else ""
        return self._page(top, looks, caption)

    def _caption(self, node: Node, place: _Place) -> str:
        count = len(node.nodes) - place.skipped
        if place.skipped:
            words = _("In this call, {name} is only the rest of a list: its last {count} items.")
            if count < 2:
                last = _("In this call, {name} is only the rest of a list: its last item.")
                words = last if count else _("In this call, {name} is empty: no item is left.")
        elif node.value is None:
            words = _("In this call, {name} is None.")
        elif any(below.label for below in node.nodes):
            words = _("In this call, {name} is the solid node, with all that it holds.")
        else:
            words = _("In this call, {name} is the solid node, which holds no other nodes.")
        return words.format(name=self.parameter, count=count)

    def _arrange(self, top: Node, sideways: bool) -> tuple[dict[Node, tuple[float, float]], Any]:
        """The middle of each node, and the size of the picture."""
        for node in top.walk():
            shown = self.shows_none or any(below.label for below in node.nodes)
            node.children = list(node.nodes) if shown else []
            node.width = (HEIGHT if node.label else NONE) + 2 if sideways else _width(node)
        left, right = extent(top, 4) if sideways else spread(top, ROOM[0] - 4 * MARGIN)
        placed = [(cast(Node, node), x, level) for node, x, level in places(top, MARGIN - left)]
        levels = range(1 + max(level for _node, _x, level in placed))
        across = right - left + 2 * MARGIN
        if not sideways:
            middles = {node: (x + 8, MARGIN + 16 + ROW * level) for node, x, level in placed}
            return middles, (across + 26, ROW * len(levels) + 4)
        widths = [max(_width(n) for n, _x, at in placed if at == level) + 26 for level in levels]
        middles = {
            node: (MARGIN + sum(widths[:level]) + _width(node) / 2, y + 6)
            for node, y, level in placed
        }
        return middles, (sum(widths) + 2 * MARGIN, across + 6)

    def _page(self, top: Node, looks: dict[Path, str], caption: str) -> Page:
        if self.is_sideways is None and any(node.label for node in top.nodes):
            sizes = [self._arrange(top, sideways)[1] for sideways in (False, True)]
            upright, sideways = (max(w / ROOM[0], h / ROOM[1]) for w, h in sizes)
            is_chain = all(len(node.nodes) < 2 for node in top.walk())
            is_binary = any(node.key in ("left", "right") for node in top.nodes)
            self.is_sideways = is_chain or (upright > max(1.2, 1.2 * sideways) and not is_binary)
        middles, size = self._arrange(top, bool(self.is_sideways))
        shapes: list[Shape] = []
        for node, (x, y) in middles.items():
            if not (node.label or self.shows_none):
                continue  # it only keeps its neighbour to the left or right
            look, height = looks.get(node.path, "plain"), HEIGHT if node.label else NONE
            shapes.append((1, box(node.label, x, y, _width(node), height, look)))
            if node.label and (result := self.results.get(node.path)):
                corner = (x + _width(node) / 2 - 1, y - height / 2 - 1)
                style = {"class_": "result", "fill": NOTES["result"], "text_anchor": "start"}
                shapes.append((2, text(f"={result}", *corner, 10, **style)))
            for child in cast(list[Node], node.children):
                if child.label or self.shows_none:
                    is_walked = looks.get(child.path) in ("waiting", "current")
                    shapes.append((0, self._edge(node, child, middles, is_walked)))
        return Page(shapes, *size, caption)

    def _edge(self, node: Node, child: Node, middles: dict[Node, Any], is_walked: bool) -> str:
        (x1, y1), (x2, y2) = middles[node], middles[child]
        if self.is_sideways:
            x1, x2 = x1 + _width(node) / 2, x2 - _width(child) / 2
            path = (
                f"M{x1:g} {y1:g}C{x2 - 10:g} {y1:g} {x1 + 6:g} {y2:g} {x2:g} {y2:g}m-5 -3l5 3l-5 3"
            )
        else:
            y1, y2 = y1 + HEIGHT / 2, y2 - (HEIGHT if child.label else NONE) / 2
            path = f"M{x1:g} {y1:g}L{x2:g} {y2:g}"
        pen = {"stroke": BLUE, "stroke_width": 2.2, "class_": "accented"}
        return tag("path", d=path, fill="none", **(pen if is_walked else {"stroke": LINE}))


def _places_in_unpackings(name: str, syntax: list[Any]) -> list[int]:
    """1 for left, after `value, left, right = tree`."""
    targets = [node.targets[0] for node in syntax if isinstance(node, ast.Assign)]
    names = [list(map(ast.unparse, t.elts)) for t in targets if isinstance(t, ast.Tuple)]
    return [each.index(name) for each in names if name in each]


def _width(node: Node) -> float:
    return max(columns(node.label) * LETTER + 10, HEIGHT + 2) if node.label else NONE
