"""Find the linked lists of a run, and read their links at each step."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from hanoi_edu.drawing.labels import clip
from hanoi_edu.drawing.pictures.moments import Moment, PicturedRun, StackFrame
from hanoi_edu.drawing.pictures.nodes import BACK_LINKS, record_of
from hanoi_edu.drawing.pictures.view import Unfit, written
from hanoi_edu.tracing.values import ATOMS, Abridged

MOST_LINKS = 48  # at one step
_USUAL_FIELDS = {"next", "next_node", "nxt", "rest", "tail", "link"}


class LinkState(NamedTuple):
    """One link at one step. Links are known by their identity in the Trace."""

    label: str
    next: int | str  # a link, or the text of the value that ends the list. "": not set yet


class ChainState(NamedTuple):
    """The links that the run can reach at one step."""

    step: int
    links: dict[int, LinkState]
    pointers: dict[str, int | str]  # the running call's variables, as in LinkState.next
    given: list[int | None]  # for each call on the stack, the first link among its arguments
    result: int | None  # the link that is being returned


class ChainReader:
    """Raises Unfit unless the run has records that each lead to the next through one `field`."""

    def __init__(self, run: PicturedRun) -> None:
        self.run, syntax = run, run.all_syntax()
        self._keys = {node.value for node in syntax if isinstance(node, ast.Constant)}
        self._named = self._keys | {node.attr for node in syntax if isinstance(node, ast.Attribute)}
        self.field, self._kinds = self._find_field()
        self._link_names: set[tuple[object, str]] = set()  # variables that have held a link

    def _kind(self, value: Any) -> object:
        return frozenset(value) if type(value) is dict else type(value)

    def _parts(self, value: Any) -> Mapping[str, Any]:
        """What a value holds, each under the code that reaches it."""
        if type(value) is dict:
            return {f"[{key!r}]" if type(key) in ATOMS else "[…]": v for key, v in value.items()}
        if fields := record_of(value, self._keys):
            return {f".{name}": held for name, held in fields.items()}
        is_list = isinstance(value, list | tuple) and not ATOMS.issuperset(map(type, value))
        return {f"[{place}]": item for place, item in enumerate(value)} if is_list else {}

    def _records(self) -> Iterator[tuple[Any, dict[str, Any]]]:
        """Every snapshot of a record in the run, with its fields."""
        scopes = (s for change in self.run.trace.changes.values() for s in (change or {}).values())
        values = [value for scope in scopes for value in scope.values()]
        values += [step.value for step in self.run.steps if step.kind == "return"]
        seen = set()
        for value in values:
            if type(value) not in ATOMS and id(value) not in seen:
                seen.add(id(value))
                if fields := record_of(value, self._keys):
                    yield value, fields
                if fields or type(value) in (list, tuple, dict):
                    values += _members(fields or value)

    def _find_field(self) -> tuple[str, set[object]]:
        held: dict[object, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for record, fields in self._records():
            for name, value in fields.items():
                held[self._kind(record)][name].append(value)
        found = {kind: self._link_fields(kind, fields) for kind, fields in held.items()}
        names = set().union(*found.values())
        names = names - BACK_LINKS or names
        if len(names) != 1:
            raise Unfit
        field = names.pop()
        kinds = {kind for kind in found if field in found[kind]}
        if any(type(v) in (list, set) and v for kind in kinds for v in held[kind][field]):
            raise Unfit  # each node holds several others
        return field, kinds

    def _link_fields(self, kind: object, fields: dict[str, list[Any]]) -> set[str]:
        """The fields that lead to records of the same kind, or are empty and read by the code."""
        linking, empty = set(), set()
        for name, values in fields.items():
            members = [m for v in values if type(v) in (list, tuple, dict) for m in _members(v)]
            if any(self._kind(value) == kind for value in values):
                linking.add(name)
            elif any(self._kind(member) == kind for member in members):
                raise Unfit
            elif name in self._named and all(map(_is_empty, values)):
                empty.add(name)
        if linking:
            return linking | empty
        return empty & _USUAL_FIELDS if len(fields) > 1 and len(empty) == 1 else set()

    def _is_link(self, value: Any) -> bool:
        return type(value) not in ATOMS and self._kind(value) in self._kinds

    def _target(self, value: Any) -> int | str:
        if self._is_link(value):
            return int(self.run.key(value))
        is_marker = record_of(value, self._keys) == {}  # as an instance of `class Empty`
        return clip(type(value).__name__, 10) if is_marker else written(value, 10)

    def _state(self, link: Any) -> LinkState:
        fields = record_of(link, self._keys) or {}
        own = [v for name, v in fields.items() if name != self.field and not self._is_link(v)]
        own = [value for value in own if value is not None] or own
        label = written(own[0], 8) if own else ""
        return LinkState(label, self._target(fields[self.field]) if self.field in fields else "")

    def _reachable(self, moment: Moment, values: list[Any]) -> dict[int, LinkState]:
        links: dict[int, LinkState] = {}
        seen, waiting = set(), values[::-1]
        while waiting:
            value = moment.now(waiting.pop())
            if type(value) is Abridged or len(links) > MOST_LINKS:
                raise Unfit
            if type(value) not in ATOMS and (key := self.run.key(value)) not in seen:
                seen.add(key)
                if self._is_link(value):
                    links[key] = self._state(value)
                waiting += reversed(list(self._parts(value).values()))
        return links

    def _pointers(self, moment: Moment) -> dict[str, int | str]:
        frame, pointers = moment.stack[-1], {}
        for name, value in frame.variables.items():
            inner = {} if self._is_link(value) else self._parts(moment.now(value))
            for way, held in {"": value, **inner}.items():
                if self._is_link(held):
                    self._link_names.add((frame.call.function, name + way))
                if self._is_link(held) or _is_empty(held):
                    pointers[name + way] = self._target(held)
        return pointers

    def states(self) -> list[ChainState]:
        """One for each step at which something changes, while the variables are known."""
        states, functions = [], []
        # What a smaller call returned is in no variable until its caller's line has ended.
        returned: dict[tuple[StackFrame, int], list[Any]] = defaultdict(list)
        for moment in self.run.moments():
            step, stack = moment.step, moment.stack
            if not moment.is_known or step is None:
                break
            values = [value for frame in stack for value in frame.variables.values()]
            values += [value for frame in stack for value in returned.get((frame, frame.line), ())]
            result = step.value if step.kind in ("return", "yield") else None
            links = self._reachable(moment, [*values, result, *moment.globals.values()])
            if step.kind == "return" and len(stack) > 1:
                made = list(stack[-1].variables.values())[:1] * (step.call.name == "__init__")
                returned[stack[-2], stack[-2].line] += [result, *made]
            firsts = (next(filter(self._is_link, frame.call.values), None) for frame in stack)
            given = [None if first is None else self.run.key(first) for first in firsts]
            key = self.run.key(result) if self._is_link(result) else None
            states.append(ChainState(moment.index, links, self._pointers(moment), given, key))
            functions.append(step.call.function)
        for state, function in zip(states, functions, strict=True):
            for name in [n for n in state.pointers if (function, n) not in self._link_names]:
                del state.pointers[name]
        return states


def _members(value: Any) -> Any:
    return value.values() if type(value) is dict else value


def _is_empty(value: Any) -> bool:
    return value is None or (type(value) in (tuple, list) and not value)
