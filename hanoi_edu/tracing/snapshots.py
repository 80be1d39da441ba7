"""Keep values as they are now, without running any of their code.

A snapshot visits each object that it can reach once, and keeps shared and cyclic structure. It
copies only what changed since the last one, and what holds that. Snapshots share all the rest, so
they must never be changed.

A class with a method `__snapshot__` is not looked into. What that method gives stands for it.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from operator import is_
from time import perf_counter
from typing import Any

from hanoi_edu.tracing.values import ATOMS, Abridged, PlainRepr, fields_of

ALLOWANCE = 20_000_000  # for one run. Looking at an item takes 1, and the rest is counted so:
_VISIT, _VISIT_OBJECT, _COPY, _COPY_ITEM = 8, 40, 50, 4
_CONTAINERS = (list, dict, tuple, set, frozenset, deque, bytearray)
_all_atoms = ATOMS.issuperset


class Originals:
    """Knows which copies were made of the same object."""

    def __init__(self) -> None:
        self._ids: dict[int, int] = {}
        self._alive: list[Any] = []  # so that no id is used twice

    def add(self, copy: Any, original: Any) -> None:
        self._ids[id(copy)] = id(original)
        self._alive += copy, original

    def identity(self, value: Any) -> int:
        """A number that all copies of one object share, and no other object has."""
        return self._ids.get(id(value), id(value))


class _LastCopy:
    """An object, as the last snapshot that reached it found it."""

    __slots__ = ("value", "form", "parts", "inner", "copy", "copied_in", "visited_in")

    def __init__(self, value: Any, form: Any) -> None:
        self.value, self.form = value, form
        self.parts: Sequence[Any] = ()  # its items, or its keys and then its values
        self.inner: Sequence[_LastCopy] = ()  # the parts that need copies too
        self.copy: Any = None
        self.copied_in = self.visited_in = 0  # numbers of snapshots; 0 if the copy is out of date


def _form_of(value: Any) -> Any:
    """How to copy a value: as one of _CONTAINERS, "object", "array" or "own". None: do not."""
    kind = type(value)
    if hasattr(kind, "__snapshot__"):
        return "own"
    if kind.__module__ == "numpy" and kind.__name__ == "ndarray":
        return "array"
    if fields_of(value) is not None and not hasattr(kind, "__del__"):
        return "object"
    # A copy of a function, a file or the like would not be the same thing.
    return next((base for base in _CONTAINERS if issubclass(kind, base)), None)


class Copier:
    """Takes the snapshots of one run. What its allowance does not cover is abridged."""

    def __init__(self, originals: Originals, allowance: int = ALLOWANCE) -> None:
        self.originals, self.allowance = originals, allowance
        self._seen: dict[int, _LastCopy] = {}
        self._forms: dict[object, Any] = dict.fromkeys(ATOMS)
        self._number = 0
        self.changes_found = 0  # objects that were changed in place between two snapshots
        self.seconds = 0.0  # spent on snapshots

    def copy(self, values: Sequence[Any]) -> tuple[Any, ...]:
        """One snapshot of all these values."""
        self._number += 1
        started = perf_counter()
        reached: list[_LastCopy] = []
        copies = list(values)
        roots = {}
        for place, value in enumerate(values):
            if type(value) not in ATOMS and (root := self._find(value)):
                if self._visit_all(root, reached):
                    roots[place] = root
                else:
                    copies[place] = Abridged(PlainRepr().repr(value))
                    self.originals.add(copies[place], value)
        if stale := _out_of_date(reached):
            self._renew(stale)
        for place, root in roots.items():
            copies[place] = root.copy
        self.seconds += perf_counter() - started
        return tuple(copies)

    def _find(self, value: Any) -> _LastCopy | None:
        """The entry of a value, or None if the value is kept without being copied."""
        if seen := self._seen.get(id(value)):
            return seen
        kind = type(value)
        if kind not in self._forms:
            self._forms[kind] = _form_of(value)
        form = self._forms[kind]
        if form is None or (kind is tuple and len(value) < 9 and _all_atoms(map(type, value))):
            return None
        seen = self._seen[id(value)] = _LastCopy(value, form)
        return seen

    def _visit_all(self, root: _LastCopy, reached: list[_LastCopy]) -> bool:
        """Add all that `root` leads to. False, with nothing added, if that costs too much."""
        number, start, waiting = self._number, len(reached), [root]
        while waiting:
            seen = waiting.pop()
            if seen.visited_in == number:
                continue
            parts = self._read(seen)
            if parts is None:
                for each in reached[start:]:
                    each.visited_in = 0
                del reached[start:]
                return False
            seen.visited_in = number
            reached.append(seen)
            if not (
                seen.copied_in
                and len(parts) == len(seen.parts)
                and all(map(is_, parts, seen.parts))
            ):
                self.allowance -= _COPY + _COPY_ITEM * len(parts)
                self.changes_found += seen.copy is not None
                seen.parts, seen.copied_in, seen.inner = parts, 0, ()
                if seen.form != "own" and not _all_atoms(map(type, parts)):
                    others = [part for part in parts if type(part) not in ATOMS]
                    seen.inner = list(filter(None, map(self._find, others)))
            waiting += seen.inner
        return True

    def _read(self, seen: _LastCopy) -> Sequence[Any] | None:
        """The parts that an object has now. None if the allowance does not cover them."""
        value, form = seen.value, seen.form
        if form == "own":  # costs so little that it is never refused
            stand_in = value.__snapshot__()
            return seen.parts if seen.parts and seen.parts[0] == stand_in else [stand_in]
        if form == "object":
            self.allowance -= _VISIT_OBJECT
            value, form = fields_of(value) or {}, dict
        size = value.size if form == "array" else form.__len__(value)
        if size * _COPY_ITEM > self.allowance:
            return None
        self.allowance -= _VISIT + size
        if form is dict:
            return [*dict.keys(value), *dict.values(value)]
        if form == "array":
            content = value.tobytes()
            return seen.parts if seen.parts and seen.parts[0] == content else [content]
        return list(form.__iter__(value))

    def _renew(self, stale: list[_LastCopy]) -> None:
        """Make empty copies first and fill them last, so that they can hold one another."""
        tuples = []
        for seen in stale:
            if seen.copied_in:  # only what it holds has changed
                self.allowance -= _COPY + _COPY_ITEM * len(seen.parts)
            seen.copied_in = self._number
            seen.copy = self._begin(seen)
            if seen.copy is None:
                tuples.append(seen)
        while tuples:  # these cannot be filled later, so the inner ones come first
            seen = tuples.pop()
            if missing := [each for each in seen.inner if each.copy is None]:
                tuples += [seen, *missing]
            elif seen.copy is None:
                kind, items = type(seen.value), self._copies(seen.parts)
                if seen.form is frozenset:
                    seen.copy = frozenset(self._keys(seen.parts))
                else:
                    seen.copy = tuple.__new__(kind if hasattr(kind, "_fields") else tuple, items)
        for seen in stale:
            self._fill(seen)
            self.originals.add(seen.copy, seen.value)

    def _begin(self, seen: _LastCopy) -> Any:
        match seen.form:
            case "own":
                return seen.parts[0]
            case "array":
                return seen.value.copy()
            case "object":
                kind: Any = type(seen.value)
                return kind.__new__(kind)
        return None if seen.form in (tuple, frozenset) else seen.form()

    def _fill(self, seen: _LastCopy) -> None:
        form, copy, parts, half = seen.form, seen.copy, seen.parts, len(seen.parts) // 2
        if form in (list, deque, bytearray):
            copy.extend(self._copies(parts) if seen.inner else parts)
        elif form is set:
            copy.update(self._keys(parts))
        elif form is dict:
            copy.update(zip(self._keys(parts[:half]), self._copies(parts[half:]), strict=True))
        elif form == "object":
            for name, field in zip(parts[:half], self._copies(parts[half:]), strict=True):
                try:
                    object.__setattr__(copy, name, field)
                except (AttributeError, TypeError):  # a property without a setter has the name
                    vars(copy)[name] = field

    def _copies(self, parts: Iterable[Any]) -> list[Any]:
        find = self._seen.get
        return [seen.copy if (seen := find(id(part))) else part for part in parts]

    def _keys(self, parts: Sequence[Any]) -> list[Any]:
        """A key that is hashed by its content stays the original, as its copy may be unfilled."""
        pairs = zip(parts, self._copies(parts), strict=True)
        return [copy if type(part).__hash__ is object.__hash__ else part for part, copy in pairs]


def _out_of_date(reached: list[_LastCopy]) -> list[_LastCopy]:
    """The objects that changed, or hold an older copy than the latest, and all that hold those."""
    stale = [seen for seen in reached if not seen.copied_in]
    stale += [
        seen for seen in reached for each in seen.inner if each.copied_in > seen.copied_in > 0
    ]
    if not stale:
        return stale
    holders = defaultdict(list)
    for seen in reached:
        for each in seen.inner:
            holders[each].append(seen)
    for seen in stale:
        stale += holders.pop(seen, ())
    return list(dict.fromkeys(stale))
