"""Read nested lists, dicts or linked objects as one kind of tree."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from string import punctuation
from typing import Any

from hanoi_edu.drawing.labels import clip
from hanoi_edu.drawing.layout import Box
from hanoi_edu.drawing.pictures.moments import Moment, PicturedRun
from hanoi_edu.drawing.pictures.view import Unfit, written
from hanoi_edu.tracing.values import ATOMS, Abridged, fields_of

MOST_NODES = 130
BACK_LINKS = {"parent", "prev", "previous"}  # fields that are not drawn
_BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", dict: "{}"}

Path = tuple[Hashable, ...]  # names a node by the way down to it, even after the data has changed


@dataclass(eq=False)
class DataNode(Box):
    label: str = ""  # "" for a link that is None
    key: Hashable = None  # the index, key or field under which its parent holds it
    value: Any = None
    path: Path = ()
    nodes: list["DataNode"] = field(default_factory=list)

    def walk(self) -> Iterator["DataNode"]:
        yield self
        for node in self.nodes:
            yield from node.walk()

    def find(self, path: Path) -> "DataNode | None":
        return next((node for node in self.walk() if node.path == path), None)

    @property
    def holds_nodes(self) -> bool:
        return any(node.label for node in self.nodes)


def record_of(value: Any, keys: Collection[Any]) -> dict[str, Any] | None:
    """The fields of an object, or of a dict that has one of these string `keys`. Else None."""
    if type(value) is dict:
        return value if any(type(key) is str and key in keys for key in value) else None
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    return fields_of(value)


class NodeReader:
    """Reads data as a tree. A record (an object, or a dict whose keys the code names) is a node."""

    def __init__(self, run: PicturedRun, samples: list[Any]) -> None:
        self.run = run
        syntax = run.all_syntax()
        self.keys = {node.value for node in syntax if isinstance(node, ast.Constant)}
        self.named = self.keys | {node.attr for node in syntax if isinstance(node, ast.Attribute)}
        held = defaultdict(list)
        for fields in filter(None, map(self._record, samples[:500])):
            for name, value in fields.items():
                held[name].append(value)
        self.links = {name for name in held if self._is_link(name, held[name])} - BACK_LINKS
        # An operator labels its list, if every list has one and no call is given one.
        self.has_operators = all(
            _operator_in(sample) if type(sample) in (list, tuple) else not _is_operator(sample)
            for sample in samples
        )

    def _is_link(self, name: str, values: list[Any]) -> bool:
        """Whether a field holds nodes, or is always empty and is read by the code."""
        members = [member for value in values for _key, member in _members(value)]
        is_empty = not members and all(v is None or type(v) in (list, dict) for v in values)
        return any(map(self._record, [*values, *members])) or (is_empty and name in self.named)

    def _record(self, value: Any) -> dict[str, Any] | None:
        return record_of(value, self.keys)

    def _operator(self, value: Any) -> str:
        return _operator_in(value) if self.has_operators else ""

    def read(self, moment: Moment, root: Any) -> DataNode:
        """The tree under `root`, as it is at this moment."""
        value = moment.now(root)
        nodes = [DataNode(0, label=self._label(value), value=value, path=(self.run.key(root),))]
        for node in nodes:
            if len(nodes) > MOST_NODES or type(node.value) is Abridged:
                raise Unfit  # data that holds itself ends here too
            seen = Counter[Hashable]()
            for key, name, held in self._children(node.value, moment):
                value = moment.now(held)
                own = (key,) if type(value) in ATOMS else self.run.key(value)
                seen[own] += 1
                label = "" if value is None and key in self.links else self._label(value, name)
                node.nodes.append(
                    DataNode(0, [], 0, label, key, value, (*node.path, (own, seen[own])))
                )
            nodes += node.nodes
        return nodes[0]

    def _label(self, value: Any, name: str = "") -> str:
        """The text in a node: its key in a dict, then a record's first field and first number."""
        fields = self._record(value)
        if not fields and type(value) in _BRACKETS:
            return (
                name or self._operator(value) or ("…" if value else "").join(_BRACKETS[type(value)])
            )
        if not fields:
            return ": ".join(filter(None, [name, written(value, 12)]))
        own = [held for key, held in fields.items() if key not in self.links | BACK_LINKS]
        shown = [held for held in own if held is not None and type(held) is not bool]
        shown[1:] = [held for held in shown[1:] if type(held) in (int, float)][:1]
        words = [name, *(written(held, 10) for held in shown or own[:1])]
        return " ".join(filter(None, words)) or clip(type(value).__name__, 10)

    def _children(self, value: Any, moment: Moment) -> Iterator[tuple[Hashable, str, Any]]:
        """Each child's key, its name if it is in a dict, and its value."""
        fields = self._record(value)
        if not fields:
            operator = self._operator(value)
            for key, item in _members(value):
                if not (operator and _is_operator(item)):
                    yield key, written(key, 14) if type(value) is dict else "", item
            return
        for name in sorted(filter(self.links.__contains__, fields), key=lambda n: n == "right"):
            held = moment.now(fields[name])
            if type(held) in _BRACKETS and not self._record(held):
                yield from (((name, k), n, item) for k, n, item in self._children(held, moment))
            else:
                yield name, "", held


def _is_operator(value: Any) -> bool:
    return type(value) is str and 0 < len(value) <= 2 and set(value) <= set(punctuation)


def _operator_in(value: Any) -> str:
    """The only operator of a list such as ["+", 2, 3] or (2, "+", 3). Otherwise ""."""
    found = list(filter(_is_operator, value)) if type(value) in (list, tuple) else []
    return str(found[0]) if len(found) == 1 < len(value) else ""


def _members(value: Any) -> list[tuple[Hashable, Any]]:
    if type(value) is dict:
        return list(value.items())
    return list(enumerate(value)) if type(value) in (list, tuple) else []
