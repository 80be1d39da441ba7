"""One traced call of a Hanoi function, and all that it printed, returned, appended or moved."""

import sys
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain, pairwise
from types import FrameType
from typing import Any, NamedTuple

from hanoi_edu.checking.hanoi.pegs import Pegs, State, disks_in, find_pegs, tower_in
from hanoi_edu.checking.hanoi.results import origins, texts_in
from hanoi_edu.checking.moves.model import Line
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.reach import Reach, Variable, is_learners
from hanoi_edu.tracing.budget import Budget

PRINTED, RETURNED, APPENDED, LISTS = "printed", "returned", "appended", "lists"
_SEARCHED_LINES = 150  # pegs that the program sets up must be there by then


class Arguments(NamedTuple):
    args: Sequence[Any]
    kwargs: Mapping[str, Any]
    pegs: Pegs | None = None  # lists that stand for the pegs
    logs: Sequence[Variable] = ()  # other arguments, to which moves may be added


class Count(NamedTuple):
    """A whole number outside the function that the run changed."""

    variable: Variable
    before: int
    after: int


class _Watcher:
    """After every line, notes the state of the pegs and the length of each list that may grow."""

    def __init__(self, n: int, reach: Reach, pegs: Pegs | None, outside: list[Variable]) -> None:
        self.n, self.pegs, self.pegs_are_local = n, pegs, False
        self.logs = [v for v in outside if not isinstance(v.get(), int | float)]
        self.local_logs: dict[int, list[Any]] = {}  # lists that the first call made, by id
        self.history: list[tuple[State | None, list[int]]] = []
        self._codes, self._searches = reach.codes, 0
        self._frame: FrameType | None = None

    def probe(self) -> int:
        if self.pegs is None and self._searches < _SEARCHED_LINES:
            self._search()
            self._searches += 1
        logs = chain((log.get() for log in self.logs), self.local_logs.values())
        sizes = [len(log) if isinstance(log, list | deque | str) else 0 for log in logs]
        entry = (self.pegs.state() if self.pegs else None, sizes)
        if not self.history or entry != self.history[-1]:
            self.history.append(entry)
        return len(self.history)

    def _search(self) -> None:
        frame: FrameType | None = sys._getframe()
        while self._frame is None and frame and frame.f_code is not Recording.__init__.__code__:
            self._frame = frame if frame.f_code in self._codes else None
            frame = frame.f_back
        groups = self._locals()
        for variable in chain(*groups):
            if type(value := variable.get()) is list and not value:
                self.local_logs.setdefault(id(value), value)
        for variables in [self.logs, *groups]:
            for pegs in find_pegs(variables):
                if tower_in(pegs.state(), self.n) is not None:
                    self.pegs, self.pegs_are_local = pegs, variables is not self.logs
                    return

    def _locals(self) -> list[list[Variable]]:
        """The first call's variables, then the attributes of each object among them."""
        values = dict(self._frame.f_locals) if self._frame else {}
        values = {name: value for name, value in values.items() if type(value) not in (int, str)}
        objects = [value for value in values.values() if is_learners(type(value))]
        holders = [values, *(getattr(thing, "__dict__", {}) for thing in objects)]
        return [[Variable(name, holder) for name in holder] for holder in holders]

    def still_holds_pegs(self) -> bool:
        """True if the lists that were watched are still the program's, and not old copies."""
        now = list(chain(*self._locals()))
        held = [disks_in(variable.get()) for variable in now]
        held += [disks for pegs in find_pegs(now) for disks in pegs.lists()]
        return self.pegs is not None and {*map(id, self.pegs.lists())} <= {*map(id, held)}


class Recording:
    """Calls the function once, for `n` disks. `channels` holds each way in which it gave lines."""

    def __init__(
        self,
        fn: Callable[..., Any],
        given: Arguments,
        n: int,
        reach: Reach,
        budget: Budget,
        variables: bool = False,
    ) -> None:
        outside = [*reach.variables, *given.logs]
        numbers = [(v, v.get() or 0) for v in [*outside, *_boxed_numbers(outside)]]
        watcher = _Watcher(n, reach, given.pegs, outside)
        watcher.probe()
        self.run = run(fn, given.args, given.kwargs, budget, watcher.probe, variables)
        self.n, self.trace, self.failed = n, self.run.trace, self.run.failed
        self.pegs, self.pegs_are_local = watcher.pegs, watcher.pegs_are_local
        self.pegs_were_dropped = self.pegs_are_local and not watcher.still_holds_pegs()
        self.counts = [
            Count(variable, before, after)
            for variable, before in numbers
            if type(after := variable.get()) is int and type(before) is int and after != before
        ]
        self.steps = list(self.trace.steps())
        when = {step.value: i for i, step in enumerate(self.steps) if step.kind == "probe"}
        self._history = [(when.get(i, 0), *entry) for i, entry in enumerate(watcher.history, 1)]
        self.stale: list[Variable] = []  # lists that grew on top of what an earlier run left
        self.channels = {PRINTED: self._printed(), RETURNED: self._returned(watcher)}
        for place, variable in enumerate(watcher.logs):
            lines, kept = self._appended(variable.get(), place)
            if lines:
                self.channels[f"{APPENDED} {variable.name}"] = lines
            if lines and kept:
                self.stale.append(variable)

    @cached_property
    def states(self) -> list[tuple[int, State]]:
        """Each step that changed the pegs, and their state, from when they hold the tower."""
        states = [(step, state) for step, state, _sizes in self._history if state]
        changes = [b for a, b in pairwise([(0, ()), *states]) if a[1] != b[1]]
        towers = (i for i, entry in enumerate(changes) if tower_in(entry[1], self.n) is not None)
        return changes[next(towers, len(changes)) :]

    @property
    def line_count(self) -> int:
        return sum(map(len, self.channels.values()))

    def _printed(self) -> list[Line]:
        return [
            Line(index, line)
            for index, step in enumerate(self.steps)
            if step.kind == "output"
            for line in filter(str.strip, step.value.splitlines())
        ]

    def _appended(self, log: Any, place: int) -> tuple[list[Line], bool]:
        """The lines that were added to a watched list or text, and whether it had older ones."""
        if not isinstance(log, list | deque | str):
            return [], False
        sizes = [(step, sizes[place]) for step, _state, sizes in self._history if sizes[place:]]
        kept = sizes[0][1]
        growth: list[tuple[int, int, int]] = []
        for (_step, before), (step, after) in pairwise(sizes):
            if after < before or (after > before + 1 and kept and not isinstance(log, str)):
                kept, growth, before = 0, [], 0  # it was emptied or replaced
            if after > before:
                growth.append((step, before, after))
        items = log if isinstance(log, str) else list(log)
        return [
            Line(step, text) for step, a, b in growth for text in texts_in(items[a:b])
        ], kept > 0

    def _returned(self, watcher: _Watcher) -> list[Line]:
        root, texts = self.trace.root, texts_in(self.run.result)
        if root and self.failed and root.function.is_generator:
            texts = texts_in(root.result)
        logs = [*(log.get() for log in watcher.logs), *watcher.local_logs.values()]
        for place, log in enumerate(logs if texts else ()):
            lines = self._appended(log, place)[0]
            if [text for _step, text in lines] == texts and len(dict(lines)) == len(texts):
                return lines  # the list was filled one move at a time
        return list(map(Line, origins(texts, self.steps), texts))


def _boxed_numbers(variables: list[Variable]) -> list[Variable]:
    """Counters that are kept as `count[0]` or `stats["moves"]`."""
    return [
        Variable(f"{variable.name} {key}", box, key)
        for variable in variables
        if type(box := variable.get()) in (list, dict) and len(box) <= 2
        for key in (range(len(box)) if type(box) is list else box)
        if type(box[key]) is int
    ]
