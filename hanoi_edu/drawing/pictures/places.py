"""Work out which node of a tree of data each call was given."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from hanoi_edu.drawing.pictures.moments import PicturedRun, Visit
from hanoi_edu.drawing.pictures.nodes import DataNode, NodeReader, Path
from hanoi_edu.drawing.pictures.view import Unfit
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.values import ATOMS

MOST_CALLS = 3000
_REORDERING = ("reverse", "sort", "-1", "pop")  # signs that a loop takes the items out of order


class NodePlace(NamedTuple):
    """A call's node. If it was given the rest of a list, `skipped` items are left out."""

    path: Path
    skipped: int = 0


class Places:
    """`of` maps each call to its node, or to None if that could be any of several equal items."""

    def __init__(self, run: PicturedRun, function: Function, parameter: str) -> None:
        self.run, self.syntax, visits = run, run.syntax(function), run.visits(function)
        self.given = given = {call: call.args[parameter] for call in visits}
        pairs = [(given[call], given[v.above.call]) for call, v in visits.items() if v.above]
        goes_down = any(type(a) not in ATOMS and run.key(a) != run.key(own) for own, a in pairs)
        if not goes_down or len(visits) > MOST_CALLS:
            raise Unfit
        self.reader = NodeReader(run, list(given.values()))
        self.of: dict[Call, NodePlace | None] = {}
        root = None
        for moment in run.moments():
            visit = visits.get(moment.stack[-1].call)
            if visit and visit.call not in self.of:
                root = root if visit.above else given[visit.call]
                self.of[visit.call] = self._locate(visit, self.reader.read(moment, root))
        if not any(place and len(place.path) > 1 for place in self.of.values()):
            raise Unfit

    def _locate(self, visit: Visit, top: DataNode) -> NodePlace | None:
        if not visit.above:
            return NodePlace(top.path)
        key, value, place = self.run.key, self.given[visit.call], self.of[visit.above.call]
        if place is None or key(value) == key(self.given[visit.above.call]):
            return place
        if not (above := top.find(place.path)):
            return None
        children = above.nodes[place.skipped :]
        found = [node for node in children if key(node.value) == key(value)]
        if not found and type(value) in (list, tuple) and len(value) < len(children):
            skipped = len(above.nodes) - len(value)
            if [key(node.value) for node in above.nodes[skipped:]] == list(map(key, value)):
                return NodePlace(above.path, skipped)
        found = found or [node for node in above.walk() if key(node.value) == key(value)]
        if not found:
            raise Unfit
        node = found[0] if len(found) == 1 else self._as_written(visit, found, place.skipped)
        return NodePlace(node.path) if node else None

    def _as_written(self, visit: Visit, found: list[DataNode], skipped: int) -> DataNode | None:
        """Choose between equal children by the calling line, or else by the order of a loop."""
        keys = [k + skipped if type(k) is int else k for k in self._keys_on(visit.line_above)]
        named = [node for key in keys for node in found if node.key == key]
        if len(named) == 1:
            return named[0]
        twins = visit.twins(lambda other: self.run.key(self.given[other.call]))
        ordered = named or (found if self._loops_in_order() else [])
        return ordered[twins.index(visit)] if len(twins) == len(ordered) else None

    def _keys_on(self, line: int) -> Iterator[Any]:
        """The fields and indices that are passed on this line: node.left, tree[1]."""
        targets = [node.targets[0] for node in self.syntax if isinstance(node, ast.Assign)]
        unpacked = [list(map(ast.unparse, t.elts)) for t in targets if isinstance(t, ast.Tuple)]
        calls = [node for node in self.syntax if isinstance(node, ast.Call) and node.lineno == line]
        for argument in (argument for call in calls for argument in call.args):
            match argument:
                case ast.Attribute(_, name):
                    yield name
                case ast.Subscript(_, ast.Constant(key)):
                    yield key
                case ast.Name(name):  # left is 1 after `value, left, right = tree`
                    yield from (names.index(name) for names in unpacked if name in names)

    def _loops_in_order(self) -> bool:
        text = " ".join(ast.unparse(n) for n in self.syntax if isinstance(n, ast.Call | ast.Slice))
        loops = any(hasattr(node, "iter") or hasattr(node, "generators") for node in self.syntax)
        return (loops or "map(" in text) and not any(sign in text for sign in _REORDERING)
