"""What the player shows of each call's variables, and of the global ones."""

from typing import Any

from hanoi_edu.drawing.labels import worth_showing
from hanoi_edu.tracing.calls import Call, Step
from hanoi_edu.tracing.describing import describe, in_full
from hanoi_edu.tracing.record import Trace
from hanoi_edu.tracing.variables import is_data

WIDTH = 60  # characters of a value, until it is opened
Row = list[tuple[str, int]]  # each variable's name, and the number of its value in Texts


class Texts:
    """Each value is sent once: as [its text], or as [its cut text, the whole of it]."""

    def __init__(self) -> None:
        self.entries: list[tuple[str, ...]] = []
        self._by_text: dict[tuple[str, ...], int] = {}
        self._by_id: dict[int, int] = {}  # of snapshots, which the trace keeps alive and unchanged

    def number(self, value: Any) -> int:
        if id(value) not in self._by_id:
            short = describe(value, WIDTH)
            whole = in_full(value) if any(sign in short for sign in ("…", "...", "(")) else short
            entry = (short,) if short == whole else (short, whole)
            self._by_id[id(value)] = self._by_text.setdefault(entry, len(self.entries))
            self.entries += [entry] * (len(self._by_text) > len(self.entries))
        return self._by_id[id(value)]

    def short(self, value: Any) -> str:
        return self.entries[self.number(value)][0]

    def is_cut(self, number: int) -> bool:
        return len(self.entries[number]) > 1


class VariableLog:
    """Each change as (the player's step, the call or None for the globals, the new row)."""

    def __init__(self, trace: Trace, texts: Texts) -> None:
        self.entries: list[tuple[int, Call | None, Row]] = []
        self.ends_at: int | None = None  # the step from which variables were not followed
        self._changes, self._texts = trace.changes, texts
        self._stack: list[Call | None] = [None]  # by depth, and the globals are at depth 0
        self._rows: dict[Call | None, Row] = {}

    def first_row(self, call: Call | None) -> Row:
        """What is shown until something changes: a call's arguments, and no globals."""
        return self._row_of(call.args, call) if call else []

    def _row_of(self, variables: dict[str, Any], call: Call | None) -> Row:
        """The variables to show, each with its value's number. Parameters come first."""
        parameters = call.function.parameters if call else ()
        given = {name: variables[name] for name in parameters if name in variables}
        others = {name: value for name, value in variables.items() if is_data(value)}
        shown = worth_showing(given | others)
        return [(name, self._texts.number(value)) for name, value in shown.items()]

    def read(self, step: Step, beat: int) -> None:
        if step.depth_change > 0:
            self._stack.append(step.call)
        changes = self._changes.get(step.event, {})
        if changes is None:
            self.ends_at = beat
            changes = {depth: call.args if call else {} for depth, call in enumerate(self._stack)}
        for depth, variables in changes.items():
            call = self._stack[depth]
            before = self._rows.get(call) or self.first_row(call)
            self._rows[call] = row = self._row_of(variables, call)
            if row != before:
                self.entries.append((beat, call, row))
        if step.depth_change < 0:
            self._stack.pop()

    def text_at(self, call: Call, beat: int) -> str:
        """Such as "n=2 source='A'", with the long values last, as the end may be cut off."""
        rows = [row for at, owner, row in self.entries if owner is call and at <= beat]
        row = rows[-1] if rows else self.first_row(call)
        pairs = [f"{name}={self._texts.entries[number][0]}" for name, number in row]
        return " ".join(sorted(pairs, key=lambda pair: len(pair) > 24))
