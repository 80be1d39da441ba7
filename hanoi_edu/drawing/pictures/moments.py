"""Iterate over a run's steps, with the stack, the variables and the data at each."""

from collections import ChainMap, Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from hanoi_edu.drawing.pictures.syntax import nodes_of
from hanoi_edu.drawing.pictures.view import Page
from hanoi_edu.tracing.calls import Call, Step
from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.record import Trace
from hanoi_edu.tracing.values import ATOMS, fields_of
from hanoi_edu.tracing.variables import GLOBAL


@dataclass(eq=False)
class StackFrame:
    call: Call
    variables: dict[str, Any]
    line: int


@dataclass(eq=False)
class Visit:
    """A call of the recursive function, and the nearest such call that waits for it."""

    call: Call
    scope: dict[str, Any]  # as the call began, but a parameter that was None has its first value
    above: "Visit | None" = None
    line_above: int = 0
    scope_above: Mapping[str, Any] = field(default_factory=dict)  # when it made this call
    below: list["Visit"] = field(default_factory=list)

    def twins(self, given: Callable[["Visit"], Any]) -> list["Visit"]:
        """This call, and those that its caller makes from the same line with an equal value."""
        siblings = self.above.below if self.above else [self]
        alike = (self.line_above, given(self))
        return [other for other in siblings if (other.line_above, given(other)) == alike]


class Moment:
    """The state of a run at one step. The same object is moved on from step to step."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.index = trace, 0
        self.stack: list[StackFrame] = []
        self.globals: dict[str, Any] = {}
        self.is_known = True  # False once the tracer follows the variables no further
        self.is_new = True  # whether the stack or a variable differs from the step before
        self.step: Step | None = None
        self._frames: dict[Call, StackFrame] = {}
        self._latest: dict[int, Any] = {}

    def advance(self, index: int, step: Step) -> None:
        has_ended = self.step is not None and self.step.depth_change < 0
        if has_ended:
            self.stack.pop()
        if step.depth_change > 0:
            new = StackFrame(step.call, step.call.args, step.line)
            self.stack.append(
                self._frames.setdefault(step.call, new)
            )  # a generator keeps its frame
        changes = self.trace.changes.get(step.event, {})
        self.is_known &= changes is not None
        for depth, variables in (changes or {}).items():
            self._remember(list(variables.values()))
            if depth == GLOBAL:
                self.globals = variables
            else:
                self.stack[depth - 1].variables = variables
        self.stack[-1].line = step.line
        self.is_new = has_ended or step.depth_change != 0 or changes != {}
        self.index, self.step = index, step

    def _remember(self, values: list[Any]) -> None:
        for value in values:
            if (
                type(value) not in ATOMS
                and self._latest.get(self.trace.identity(value)) is not value
            ):
                self._latest[self.trace.identity(value)] = value
                if isinstance(value, list | tuple):
                    values += value
                else:
                    values += (
                        value if isinstance(value, dict) else fields_of(value) or {}
                    ).values()

    def now(self, value: Any) -> Any:
        """The latest snapshot of the object of which `value` is a snapshot."""
        return (
            value if type(value) in ATOMS else self._latest.get(self.trace.identity(value), value)
        )

    def scope(self, frame: StackFrame) -> Mapping[str, Any]:
        return ChainMap(frame.variables, self.globals)


class PicturedRun:
    """A Trace, with the steps that need a picture."""

    def __init__(self, trace: Trace, steps: Sequence[Step]) -> None:
        self.trace, self.steps = trace, steps
        self.functions = list(dict.fromkeys(step.call.function for step in steps))
        counts = Counter(call.function for call in trace.recursive_calls)
        self.recursive = [function for function, _count in counts.most_common(3)]
        self.syntax = cache(lambda function: nodes_of(function.code))
        self.visits = cache(self._visits)

    def all_syntax(self) -> list[Any]:
        return [node for function in self.functions for node in self.syntax(function)]

    def key(self, value: Any) -> Any:
        """Equal for equal numbers and strings, and for snapshots of one object."""
        return (type(value), value) if type(value) in ATOMS else self.trace.identity(value)

    def moments(self, every_step: bool = False) -> Iterator[Moment]:
        """Each step at which the stack or a variable changes, until the variables are unknown."""
        moment = Moment(self.trace)
        for index, step in enumerate(self.steps):
            if moment.step is None or step.event > moment.step.event:
                moment.advance(index, step)
                if moment.is_new or every_step:
                    yield moment
                if not moment.is_known:
                    return

    def pages(self, draw: Callable[[Moment], Page]) -> Iterator[tuple[int, Page | None]]:
        for moment in self.moments():
            yield moment.index, draw(moment) if moment.is_known else None

    def unknown_page(self) -> list[tuple[int, None]]:
        """The step from which the variables are not known, if any, as a page of a FlipBook."""
        return [(moment.index, None) for moment in self.moments() if not moment.is_known]

    def _visits(self, function: Function) -> dict[Call, Visit]:
        visits: dict[Call, Visit] = {}
        for moment in self.moments():
            frame = moment.stack[-1]
            if frame.call.function is not function or not moment.is_known:
                continue
            if visit := visits.get(frame.call):
                for name in function.parameters:
                    if visit.scope.get(name) is None and not visit.below:
                        visit.scope[name] = frame.variables.get(name)
                continue
            visit = Visit(frame.call, dict(moment.scope(frame)))
            if above := next((f for f in reversed(moment.stack) if f.call in visits), None):
                visit.above, visit.line_above = visits[above.call], above.line
                visit.scope_above = moment.scope(above)
                visit.above.below.append(visit)
            visits[frame.call] = visit
        return visits
