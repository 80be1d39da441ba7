"""What the player shows of each call's variables, and of the global ones."""

from typing import Any

from hanoi_edu.drawing.labels import worth_showing
from hanoi_edu.tracing.record import Call, Step, Trace, describe
from hanoi_edu.tracing.variables import is_data

Row = list[tuple[str, str]]  # each variable's name and value


def row_of(variables: dict[str, Any], call: Call | None, width: int = 200) -> Row:
    """Parameters come first, in their own order."""
    parameters = call.function.parameters if call else ()
    given = {name: variables[name] for name in parameters if name in variables}
    others = {name: value for name, value in variables.items() if is_data(value)}
    shown = worth_showing(given | others)
    return [(name, describe(value, width)) for name, value in shown.items()]


def first_row(call: Call | None) -> Row:
    """What is shown until something changes: a call's arguments, and no globals."""
    return row_of(call.args, call, 40) if call else []


class VariableLog:
    """Each change as (the player's step, the call or None for the globals, the new row)."""

    def __init__(self, trace: Trace) -> None:
        self.entries: list[tuple[int, Call | None, Row]] = []
        self.ends_at: int | None = None  # the step from which variables were not followed
        self._changes = trace.changes
        self._stack: list[Call | None] = [None]  # by depth, and the globals are at depth 0
        self._rows: dict[Call | None, Row] = {}

    def read(self, step: Step, beat: int) -> None:
        if step.depth_change > 0:
            self._stack.append(step.call)
        changes = self._changes.get(step.event, {})
        if changes is None:
            self.ends_at = beat
            changes = {depth: call.args if call else {} for depth, call in enumerate(self._stack)}
        for depth, variables in changes.items():
            call = self._stack[depth]
            before = self._rows.get(call) or first_row(call)
            self._rows[call] = row = row_of(variables, call)
            if row != before:
                self.entries.append((beat, call, row))
        if step.depth_change < 0:
            self._stack.pop()

    def row_at(self, call: Call, beat: int) -> Row:
        rows = [row for at, owner, row in self.entries if owner is call and at <= beat]
        return rows[-1] if rows else first_row(call)
