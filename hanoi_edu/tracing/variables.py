"""Follow what the variables of a run hold, without running any of their code."""

import dis
from collections.abc import Iterable
from operator import is_
from types import CodeType, FrameType, ModuleType
from typing import Any

from hanoi_edu.tracing.snapshots import Copier

GLOBAL = 0  # the depth under which global variables are kept; the first call has depth 1
_LOOK = 25  # what looking at one variable takes from the allowance
MOST_EVENTS = 60_000  # that are followed; more than the player shows
CALLERS = 12  # waiting frames that are kept up to date, as they may share a list with the newest

# The new variables at each depth that changed. None, in their place: they are followed no further.
Changes = dict[int, dict[str, Any]] | None


class Variables:
    """`changes` has an entry for each event before which some variable changed."""

    def __init__(self, copier: Copier) -> None:
        self.changes: dict[int, Changes] = {}
        self.copier, self._has_ended = copier, False
        self._frames: list[FrameType] = []
        self._latest: dict[int, dict[str, Any]] = {}
        self._codes: set[CodeType] = set()
        self._homes: dict[str, dict[str, Any]] = {}  # each global name, and where it lives

    def note(self, frame: FrameType, depth: int, event: int) -> None:
        if self._has_ended:
            return
        is_new = self._frames[depth - 1 : depth] != [frame]
        if is_new:
            self._latest.pop(depth, None)
            self._find_globals(frame)
        self._frames[depth - 1 :] = [frame]
        try:
            found = self.copier.changes_found
            changes = self._look({depth, GLOBAL, depth - is_new})  # a new frame's caller too
            may_share = self.copier.changes_found > found or frame.f_code.co_freevars
            if changes and may_share:
                changes |= self._look(range(max(depth - CALLERS, 1), depth))
            self._has_ended = self.copier.allowance < 0 or event > MOST_EVENTS
        except Exception:  # an odd object must not end the learner's run
            self._has_ended = True
        if self._has_ended:
            self.changes[event] = None
        elif changes:
            self.changes[event] = changes

    def _find_globals(self, frame: FrameType) -> None:
        if frame.f_code not in self._codes:
            self._codes.add(frame.f_code)
            for step in dis.get_instructions(frame.f_code):
                if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL"):
                    self._homes.setdefault(step.argval, frame.f_globals)

    def _held(self, depth: int) -> dict[str, Any]:
        if depth != GLOBAL:
            return dict(self._frames[depth - 1].f_locals)
        homes = self._homes.items()
        return {name: home[name] for name, home in homes if name in home and is_data(home[name])}

    def _look(self, depths: Iterable[int]) -> dict[int, dict[str, Any]]:
        """The variables at those of `depths` where any has changed, as one snapshot."""
        frames = {depth: self._held(depth) for depth in depths}
        values = [value for held in frames.values() for value in held.values()]
        self.copier.allowance -= _LOOK * (len(values) + len(frames))
        copies, changes = iter(self.copier.copy(values)), {}
        for depth, held in frames.items():
            now, before = dict(zip(held, copies, strict=False)), self._latest.get(depth)
            is_same = before is not None and before.keys() == now.keys()
            if not (is_same and all(map(is_, now.values(), self._latest[depth].values()))):
                self._latest[depth] = changes[depth] = now
        return changes


def is_data(value: Any) -> bool:
    """Functions, classes and modules have names too, but nobody thinks of them as variables."""
    return not (callable(value) or type(value) is ModuleType)
