"""Find the pegs of a program that keeps them as lists of disks."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from hanoi_edu.checking.running.reach import Variable

State = tuple[tuple[Any, ...], ...]
MOST_DISKS = 64
LETTERS = ("A", "B", "C")


class Pegs(NamedTuple):
    """Three lists of disks. `lists` looks them up afresh, in case one has been replaced."""

    lists: Callable[[], list[Any]]
    names: tuple[Any, ...] = LETTERS

    def state(self) -> State:
        return tuple(tuple(disks or ())[:MOST_DISKS] for disks in self.lists())


def disks_in(peg: Any) -> Any:
    """The list of disks in a peg: the peg itself, or the only list that it holds."""
    if isinstance(peg, list | deque):
        inside = [part for part in peg if isinstance(part, list)] if len(peg) == 2 else []
        return inside[0] if len(inside) == 1 else peg
    parts = peg if isinstance(peg, tuple) else getattr(peg, "__dict__", {}).values()
    lists = [part for part in parts if isinstance(part, list | deque)]
    return lists[0] if len(lists) == 1 else None


def _holds_disks(peg: Any) -> bool:
    disks = None if callable(peg) else disks_in(peg)
    return disks is not None and len(disks) <= MOST_DISKS and all(type(d) is int for d in disks)


def _pegs_in(group: Any, keys: Sequence[Any]) -> Pegs:
    if isinstance(group, dict):
        return Pegs(lambda: [disks_in(group.get(key)) for key in keys], tuple(keys))
    return Pegs(lambda: [disks_in(peg) for peg in [*group, None, None, None][:3]], tuple(keys))


def find_pegs(variables: Iterable[Variable]) -> list[Pegs]:
    """Whatever looks like three pegs: one collection of three lists, or three variables."""
    found, single = [], {}
    for variable in variables:
        if (value := variable.get()) is None or type(value) in (int, str):
            continue
        if isinstance(value, dict | list | tuple) and len(value) == 3:
            keys = tuple(value) if isinstance(value, dict) else (0, 1, 2)
            if all(_holds_disks(value[key]) for key in keys):
                found.append(_pegs_in(value, keys))
                continue
        if _holds_disks(value):
            single[variable.name] = variable.get
    if len(single) == 3:
        found.append(Pegs(lambda: [disks_in(get()) for get in single.values()], tuple(single)))
    return found


def tower_in(state: State, n: int | None = None) -> int | None:
    """The peg that holds all the disks in order of size, if one does. With `n`, just n disks."""
    full = [peg for peg, disks in enumerate(state) if disks]
    if len(full) != 1 or any(type(disk) is not int for disk in state[full[0]]):
        return None
    disks, ordered = list(state[full[0]]), sorted(set(state[full[0]]))
    return full[0] if disks in (ordered, ordered[::-1]) and n in (None, len(disks)) else None
