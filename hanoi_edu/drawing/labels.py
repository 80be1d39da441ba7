"""What to write on the calls of a tree: the arguments that tell a call from its neighbours."""

from collections import defaultdict, deque
from collections.abc import Hashable
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

from hanoi_edu.drawing.shortening import Shortener, clip, difference, is_grid
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import in_full
from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.record import Trace
from hanoi_edu.tracing.values import ATOMS, Abridged, fields_of

WIDEST = 28  # characters in a short label
_SHORT = 12  # an argument of up to this many characters is never shortened
_COMPARED = 500  # items in the arguments of one call
_SAMPLE = 100  # calls of a function that are studied: this many first ones, and as many others


class Role(Enum):
    """How the labels of a function treat one of its parameters."""

    SHOWN = auto()
    NAMED = auto()  # by its name in a full label, and not at all in a short one
    CHANGE = auto()  # the same, but a short label says how it differs from the caller's


class Labels:
    """The labels and results of one tree's calls, for the still and for the player."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._parents = trace.callers
        by_function: dict[Function, list[Call]] = defaultdict(list)
        for call in trace.calls:
            by_function[call.function].append(call)
        self._samples = {
            function: calls[:_SAMPLE] + calls[_SAMPLE :: 1 + len(calls) // _SAMPLE]
            for function, calls in by_function.items()
        }
        studied = [call for calls in self._samples.values() for call in calls]
        self._values = Shortener(
            (value for call in studied for value in (*call.values, call.result)), trace.identity
        )
        self._valued = {call.function for call in trace.calls if call.result is not None}
        self._roles: dict[Function, dict[str, Role]] = {}
        self._in_full: dict[int, str] = {}

    def full(self, call: Call) -> str:
        """The call as code: hanoi(2, 'A', 'C', 'B'), paint(grid, 2, 3) or Node(5).size()."""
        texts = self._full_texts(call)
        owner = texts.pop("self") + "." if "self" in texts else ""
        return f"{owner}{clip(call.name, 30)}({clip(', '.join(texts.values()), 90)})"

    def short(self, call: Call) -> str:
        """Only the arguments that matter, such as "2 ACB". There may be none."""
        given, parts = call.spread_args, []
        texts = self._short_texts(call)
        for are_words, group in groupby(texts, lambda name: _is_word(given[name])):
            names = list(group)
            if are_words and len(names) > 1:  # the names of pegs, most likely
                words = [given[name] for name in names]
                parts.append(
                    ("" if len(words) > 2 and max(map(len, words)) == 1 else " ").join(words)
                )
            else:
                parts += [texts[name] for name in names]
        return clip(" ".join(parts), 2 * WIDEST)

    def named(self, call: Call) -> str:
        """The same arguments after the function's name, such as "safe([0,2], 1)"."""
        given, texts = call.spread_args, self._short_texts(call)
        words = [name for name in texts if _is_word(given[name])]
        if len(words) > 1:  # the names of pegs, most likely
            texts |= {name: given[name] for name in words}
        return f"{clip(call.name, 20)}({clip(', '.join(texts.values()), 2 * WIDEST)})"

    def change(self, call: Call) -> str:
        """The change in shared data that distinguishes a call, as in "[0][2]=4", or ""."""
        return " ".join(self._changes(call).values())

    def in_tree(self, call: Call, is_full: bool = False) -> str:
        """The function is named only on the root, and where it is not the caller's."""
        parent = self._parents.get(call)
        if parent is None or is_full:
            return f"{self.full(call)} {self.change(call)}".rstrip()
        label = self.short(call)
        return label if label and call.name == parent.name else self.named(call)

    def result(self, call: Call, width: int = 18) -> str:
        """The text of a call's result. It is empty for a function that returns no values."""
        if call.function.is_generator:
            is_shown = bool(call.result)
        else:
            is_shown = call.returned and (call.says_none or call.function in self._valued)
        return self._values.shorten(call.result, width) if is_shown else ""

    def cut(self, call: Call, width: int = 18) -> list[tuple[str, str]]:
        """The whole of each argument that a label cuts or leaves out, and of a cut "return"."""
        texts, given = self._short_texts(call), worth_showing(call.spread_args)
        shown = [(name, texts.get(name, ""), value) for name, value in given.items()]
        if result := self.result(call, width):
            shown.append(("return", result, call.result))
        return [
            (name.removesuffix("="), whole)
            for name, text, value in shown
            if not _is_tool(value)
            and not text.replace(" ", "").endswith((whole := self._whole(value)).replace(" ", ""))
        ]

    def is_helper(self, call: Call) -> bool:
        """Whether this is a call of a non-recursive helper, in a run that recurses."""
        return bool(self._recursing) and call not in self._recursing

    @cached_property
    def _recursing(self) -> set[Call]:
        functions = {call.function for call in self.trace.recursive_calls}
        found: set[Call] = set()
        for call in reversed(self.trace.calls):
            if call.function in functions or not found.isdisjoint(call.children):
                found.add(call)
        return found

    def _whole(self, value: Any) -> str:
        if id(value) not in self._in_full:
            self._in_full[id(value)] = in_full(value)
        return self._in_full[id(value)]

    def _full_texts(self, call: Call) -> dict[str, str]:
        roles, is_root = self._roles_of(call.function), call not in self._parents
        given, texts = call.spread_args, {}
        for name, value in given.items():
            is_named = roles.get(name, Role.SHOWN) is not Role.SHOWN
            if name == "cls" or (name == "self" and is_named):
                continue
            # The root shows the data that the other calls only name, if there is room for it.
            if is_root and not _is_tool(value) and fields_of(value) is None:
                is_flat = type(value) in (str, list, tuple) and not is_grid(value)
                is_named = is_named and not is_flat and self._values.length(value) > WIDEST
            texts[name] = name.removesuffix("=") if is_named else ""
        shown = {name: given[name] for name, text in texts.items() if not text}
        return texts | self._share(shown, 64, roomy=True)

    def _short_texts(self, call: Call) -> dict[str, str]:
        roles, given = self._roles_of(call.function), call.spread_args
        shown = {n: v for n, v in given.items() if roles.get(n, Role.SHOWN) is Role.SHOWN}
        return self._share(shown, WIDEST) | self._changes(call)

    def _changes(self, call: Call) -> dict[str, str]:
        roles, parent = self._roles_of(call.function), self._parents.get(call)
        changes = {
            name: difference(parent.spread_args.get(name), value)
            for name, value in call.spread_args.items()
            if parent and roles.get(name) is Role.CHANGE
        }
        return {name: change for name, change in changes.items() if change}

    def _share(self, values: dict[str, Any], width: int, roomy: bool = False) -> dict[str, str]:
        """Each value's text. Short values stay whole, and long ones divide the rest of `width`."""
        texts: dict[str, str] = {}
        for name in sorted(values, key=lambda name: self._values.length(values[name])):
            room = min(max(width // (len(values) - len(texts)), _SHORT), 40)
            texts[name] = self._values.shorten(values[name], room, roomy)
            width -= len(texts[name]) + 1
        return {name: name * name.endswith("=") + texts[name] for name in values}

    def _roles_of(self, function: Function) -> dict[str, Role]:
        if function not in self._roles:
            calls = self._samples[function]
            columns = defaultdict(list)
            for call in calls:
                for name, value in call.spread_args.items():
                    columns[name].append(value)
            roles = {name: self._role(name, values) for name, values in columns.items()}
            if function.code.co_name == "__init__":  # its self has no content yet
                roles["self"] = Role.NAMED
            undecided = [name for name, role in roles.items() if role is Role.CHANGE]
            self._roles[function] = roles = roles | dict.fromkeys(undecided, Role.NAMED)
            for name in undecided:
                ties, is_alone = self._ties(calls), Role.SHOWN not in roles.values()
                fewest = (Role.NAMED, ties)
                for role in self._ways_to_show(name, columns[name]):
                    roles[name] = role
                    if (left := self._ties(calls)) < fewest[1] or (is_alone and role is Role.SHOWN):
                        fewest, is_alone = (role, left), False
                roles[name] = fewest[0]
        return self._roles[function]

    def _ways_to_show(self, name: str, values: list[Any]) -> list[Role]:
        """The ways to label data that the calls share and change, best first."""
        if name == "self" or any(map(is_grid, values)):
            return [Role.CHANGE]
        return [Role.SHOWN, Role.CHANGE]

    def _role(self, name: str, values: list[Any]) -> Role:
        """How to show one parameter. CHANGE shows it only if calls look alike without it."""
        data = [value for value in values if value is not None] or values
        is_shared = len(set(map(self.trace.identity, data))) == 1
        is_constant = all(value is data[0] for value in data)
        longest = max(map(self._values.length, data))
        if name == "cls" or (is_shared and all(map(_is_tool, data))):
            return Role.NAMED
        if name == "self" and is_shared:
            return Role.SHOWN if self._values.has_peers(data[0]) else Role.CHANGE
        if len(data) > 1 and is_constant:
            return _role_of_constant(data[0], longest)
        if len(data) > 1 and is_shared:
            return _role_of_changing(data, longest)
        return Role.CHANGE if longest > WIDEST and all(map(is_grid, data)) else Role.SHOWN

    def _ties(self, calls: list[Call]) -> int:
        """How many calls share their short label with their caller or an earlier sibling."""
        ties = 0
        for parent in {self._parents[call] for call in calls if call in self._parents}:
            family = [parent, *parent.children[:12]]
            texts = [self.short(call) for call in family if call.function is calls[0].function]
            ties += len(texts) - len(set(texts))
        return ties


def _role_of_constant(value: Any, length: int) -> Role:
    """How to show a value that is the same in every call."""
    is_small = type(value) in ATOMS and length <= (3 if type(value) is str else 10)
    return Role.SHOWN if is_small else Role.NAMED


def _role_of_changing(snapshots: list[Any], longest: int) -> Role:
    """How to show one object that the calls share and change."""
    if _only_grows(snapshots):
        return Role.NAMED
    return Role.SHOWN if longest <= _SHORT and fields_of(snapshots[0]) is None else Role.CHANGE


def _is_word(value: Any) -> bool:
    return type(value) is str and value.isalnum() and len(value) <= _SHORT


def _is_tool(value: Any) -> bool:
    """Whether a value is a function or a pen, whose content does not distinguish calls."""
    return callable(value) or hasattr(type(value), "__snapshot__")


def _only_grows(snapshots: list[Any]) -> bool:
    """Whether these are the states of a list of results, a memo or a set of visited places."""
    sized = [value for value in snapshots if type(value) in (list, dict, set, deque)]
    sizes = [len(value) for value in sized]
    return bool(sizes) and sizes[0] < sizes[-1] and all(a <= b for a, b in pairwise(sizes))


def worth_showing(variables: dict[str, Any]) -> dict[str, Any]:
    """A call's arguments, without `cls` and without a `self` that has no fields."""
    return {
        name: value
        for name, value in variables.items()
        if name != "cls" and (name != "self" or fields_of(value) != {})
    }


def call_key(call: Call) -> Hashable:
    """Equal for calls of one function with equal arguments. It runs none of their code."""
    left = _COMPARED

    def key(value: Any) -> Any:
        nonlocal left
        kind, left = type(value), left - 1
        if left < 0 or kind is Abridged:
            raise OverflowError
        if kind in ATOMS:
            return kind, value
        if kind is dict:
            return kind, tuple(map(key, value.items()))
        if kind in (set, frozenset):
            return kind, frozenset(map(key, value))
        if kind in (list, deque) or issubclass(kind, tuple):
            return kind, tuple(map(key, value))
        if kind.__new__ is object.__new__ and (fields := object.__getstate__(value)):
            return kind, key(fields)
        return id(value)

    try:
        return call.function, tuple(map(key, call.values))
    except (OverflowError, TypeError, RecursionError):  # too much to compare: it equals no other
        return call
