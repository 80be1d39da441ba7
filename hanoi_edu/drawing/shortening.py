"""Write a value in few characters, and keep the part that tells it from others of its kind."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.values import ATOMS, fields_of

_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    deque: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    frozenset: ("{", "}"),
}
_STRING = r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
_SPACES = re.compile(_STRING + "|(?<=[,:]) ")
_DECIMALS = re.compile(_STRING + r"|\b(0\.0*[1-9]\d|[1-9]\d*\.\d)\d{4,}\b")
_FIELDS = 12  # of one node that are considered


def clip(words: str, width: int) -> str:
    return words if len(words) <= width else words[: width - 1] + "…"


def is_grid(value: Any) -> bool:
    """Whether this is two or more rows of one length."""
    if type(value).__name__ == "ndarray":
        return bool(value.ndim == 2)
    if type(value) not in (list, tuple) or len(value) < 2:
        return False
    return all(type(row) is list and len(row) == len(value[0]) > 1 for row in value)


def _fields(value: Any) -> dict[Any, Any] | None:
    """The named parts of a node: an object, a named tuple or a dict."""
    if type(value) is dict:
        return dict(islice(value.items(), _FIELDS))
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=False))
    fields = None if hasattr(type(value), "__snapshot__") else fields_of(value)
    return fields and dict(islice(fields.items(), _FIELDS))


def _is_scalar(value: Any) -> bool:
    """Whether a field is content of the node itself, and not a link or the lack of one."""
    if type(value) is tuple:
        return 0 < len(value) < 4 and ATOMS.issuperset(map(type, value))
    return type(value) in ATOMS and value is not None


def _is_link(value: Any) -> bool:
    """Whether a field leads to more data."""
    is_empty = value is None or (type(value) in (*_BRACKETS, dict) and not value)
    return not is_empty and not _is_scalar(value)


def _kind(value: Any) -> object:
    """Nodes of one kind are told apart by the same fields."""
    return tuple(islice(value, 1)) if type(value) is dict else type(value)


class Shortener:
    """Shortens the values of one run. `examples` show it which fields tell nodes apart."""

    def __init__(self, examples: Iterable[Any], identity: Callable[[Any], int]) -> None:
        self._nodes: dict[object, dict[int, dict[Any, Any]]] = defaultdict(dict)
        for value in examples:
            if type(value) not in ATOMS and (fields := _fields(value)):
                self._nodes[_kind(value)].setdefault(identity(value), fields)
        self._telling: dict[object, list[Any]] = {}
        self._written: dict[tuple[int, bool], tuple[str, Any]] = {}

    def has_peers(self, value: Any) -> bool:
        """Whether the run has other nodes of this kind."""
        return len(self._nodes.get(_kind(value), ())) > 1

    def length(self, value: Any) -> int:
        return len(self._whole(value, roomy=False))

    def shorten(self, value: Any, width: int, roomy: bool = False) -> str:
        """At most `width` characters, but for a node's class. `roomy` keeps spaces after commas."""
        whole, comma = self._whole(value, roomy), ", " if roomy else ","
        fields = None if type(value) in ATOMS else _fields(value)
        has_repr = type(value).__repr__ is not object.__repr__ and "=" not in whole
        if fields is not None and not (has_repr and len(whole) <= width):
            return self._node(value, fields, width, comma)
        if type(value) in _BRACKETS and value and (len(whole) > width or _holds_objects(value)):
            return self._items(value, width, roomy)
        if type(value) is str and len(whole) > width:  # recursion takes from either end
            half = (width - 3) // 2
            return clip(describe(value[: width - 3 - half] + "…" + value[-half:], 200), width + 4)
        return clip(whole, width)

    def _whole(self, value: Any, roomy: bool) -> str:
        key = id(value), roomy
        if key not in self._written:
            words = _rounded(describe(value, 200))
            self._written[key] = words if roomy else _squeezed(words), value
        return self._written[key][0]

    def _items(self, value: Any, width: int, roomy: bool, most: int = 16) -> str:
        """The first items and the last, as in [1,2,…,9]."""
        comma, (opening, closing) = ", " if roomy else ",", _BRACKETS[type(value)]

        def text(item: Any) -> str:
            room = max(width // min(len(value), 2) - 3, 5)
            if type(item) in _BRACKETS and item and len(self._whole(item, roomy)) > room:
                first, last = _BRACKETS[type(item)]
                return self._items(item, room, roomy) if room > 7 else f"{first}…{last}"
            is_nested = type(item) in _BRACKETS
            return self._whole(item, roomy) if is_nested else self.shorten(item, room, roomy)

        texts = [text(item) for item in islice(value, most)]
        is_ordered = type(value) not in (set, frozenset)
        tail = ["…", text(value[-1])] if is_ordered and len(value) > 2 else ["…"]
        tries = [texts] * (len(value) <= most)
        tries += [texts[:count] + tail for count in range(min(len(value), most) - len(tail), 0, -1)]
        fitting = (words for words in map(comma.join, tries) if len(words) + 2 <= width)
        return opening + next(fitting, texts[0] + (comma + "…") * (len(value) > 1)) + closing

    def _node(self, value: Any, fields: dict[Any, Any], width: int, comma: str) -> str:
        """A node as in Twig(5,…). If it has only links, their content is shown instead."""
        scalars = _scalar_texts(fields, comma)
        names = list(scalars)
        if len(",".join(scalars.values())) > 8 or type(value) is dict:
            names = [name for name in self._telling_fields(value) if name in scalars] or names[:1]
        if type(value) is dict:
            return self._dict(value, scalars, names, width, comma)
        parts = [scalars[name] for name in names] + ["…"] * (len(names) < len(scalars))
        if all(type(fields[name]) is bool for name in names):
            parts = [*self._links(fields, comma), *parts]
        elif parts[-1] != "…" and any(map(_is_link, fields.values())):
            parts.append("…")  # Twig(5) would read as a leaf
        return f"{clip(type(value).__name__, 16)}({clip(comma.join(parts), max(width - 6, 16))})"

    def _dict(
        self, value: Any, scalars: dict[Any, str], names: list[Any], width: int, comma: str
    ) -> str:
        """A record shows its fields in `names`, and a table the first entries that fit."""
        colon = ": " if comma == ", " else ":"
        parts = [f"{describe(name, 14)}{colon}{scalars[name]}" for name in names]
        if parts and self._is_record(value):
            return "{" + comma.join(parts + ["…"] * (len(parts) < len(value))) + "}"
        keys = islice(value, _FIELDS)
        parts = [f"{describe(key, 14)}{colon}{scalars.get(key, '…')}" for key in keys]
        return "{" + _first_that_fit(parts, len(value), width - 2, comma) + "}"

    def _links(self, fields: dict[Any, Any], comma: str) -> Iterator[str]:
        """For a node with no content of its own: its first list or dict, or the nodes below it."""
        for field in fields.values():
            if type(field) is dict:
                keys = [describe(key, 8) for key in islice(field, 6)]
                yield "{" + _first_that_fit(keys, len(field), 12, comma) + "}"
                return
            if type(field) in _BRACKETS and not _holds_objects(field):
                yield self.shorten(field, 12)
                return
        for field in fields.values():
            if inner := fields_of(field):
                content = next(filter(_is_scalar, inner.values()), None)
                yield f"{type(field).__name__}({'…' if content is None else describe(content, 8)})"
            elif field is not None and not _is_scalar(field):
                yield "…"

    def _is_record(self, value: dict[Any, Any]) -> bool:
        """Whether a dict is a node with named fields, and not a table."""
        is_named = all(type(key) is str for key in islice(value, _FIELDS))
        return is_named and self.has_peers(value) and not all(map(_is_scalar, value.values()))

    def _telling_fields(self, value: Any) -> list[Any]:
        """Up to three fields that distinguish the nodes from one another."""
        kind = _kind(value)
        if kind not in self._telling:
            nodes = self._nodes.get(kind, {}).values()
            chosen: list[Any] = []
            rows: list[tuple[Any, ...]] = [() for _node in nodes]
            for name in dict.fromkeys(name for node in nodes for name in node):
                column = [node[name] if _is_scalar(node.get(name)) else None for node in nodes]
                longer = [(*row, cell) for row, cell in zip(rows, column, strict=True)]
                if len(set(longer)) > len(set(rows)) and len(chosen) < 3:
                    chosen, rows = [*chosen, name], longer
            self._telling[kind] = chosen
        return self._telling[kind]


def _scalar_texts(fields: dict[Any, Any], comma: str) -> dict[Any, str]:
    """The text of each field that is content of the node itself."""
    texts = {
        name: clip(_rounded(describe(field)), 14)
        for name, field in fields.items()
        if _is_scalar(field)
    }
    return {name: _squeezed(text) for name, text in texts.items()} if comma == "," else texts


def _holds_objects(items: Iterable[Any]) -> bool:
    return any(fields_of(item) is not None for item in islice(items, 16))


def _first_that_fit(texts: list[str], total: int, width: int, comma: str) -> str:
    for count in range(len(texts), 0, -1):
        words = comma.join(texts[:count] + ["…"] * (count < total))
        if len(words) <= width or count == 1:
            return words
    return ""


def _rounded(words: str) -> str:
    """With long decimals cut, as in 33.3…, except inside strings."""
    return _DECIMALS.sub(lambda match: match[1] or match[2] + "…", words)


def _squeezed(words: str) -> str:
    """Without the spaces after commas and colons, except inside strings."""
    return _SPACES.sub(lambda match: match[1] or "", words)


def difference(before: Any, after: Any) -> str:
    """The one or two cells in which `after` differs, as in "[0][2]=4". Else ""."""
    found: list[str] = []
    waiting = deque([("", before, after)])
    for _step in range(2000):
        if not waiting or len(found) > 2:
            break
        path, old, new = waiting.popleft()
        if type(new) in ATOMS and path:
            if type(old) is not type(new) or old != new:
                found.append(f"{path.removeprefix('.')}={describe(new, 8)}")
            continue
        olds, news = _cells(old), _cells(new)
        if not news or olds.keys() != news.keys():
            return ""
        waiting += [
            (path + at, olds[at], cell) for at, cell in news.items() if cell is not olds[at]
        ]
    return "" if waiting or len(found) > 2 else " ".join(found)


def _cells(value: Any) -> dict[str, Any]:
    """The parts of a value, each under the code that reaches it."""
    if type(value).__name__ == "ndarray" and value.size < 2000:
        value = value.tolist()
    if type(value) in (list, tuple):
        return {f"[{place}]": item for place, item in enumerate(value)}
    if type(value) is dict:
        return {f"[{describe(key, 10)}]": item for key, item in value.items()}
    return {f".{name}": field for name, field in (fields_of(value) or {}).items()}
