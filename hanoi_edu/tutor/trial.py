"""One run of a function, with the lines that each of its calls ran."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Self

from hanoi_edu.checking.running.call import Place, Run
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments
from hanoi_edu.drawing.labels import Labels
from hanoi_edu.drawing.pen import Pen
from hanoi_edu.tracing.calls import Call, Step
from hanoi_edu.tracing.function import Function
from hanoi_edu.tutor.definition import place_in

_MOST_STEPS = 100_000  # that are read for output
_LONGEST_CALL = 70  # characters


def is_pen(value: Any) -> bool:
    """True for a pen, and for what a trace keeps of one."""
    return type(value).__module__ == Pen.__module__


def has_pen(call: Call) -> bool:
    return any(map(is_pen, call.values))


def comparable(values: Iterable[Any]) -> Any:
    """Values in a form that `==` compares by content. A pen, with all that it drew, is left out."""
    return pack([None if is_pen(value) else value for value in values])


@dataclass(frozen=True)
class Trial:
    args: Arguments
    run: Run
    outcome: Outcome | None  # None if the run failed

    @classmethod
    def of(cls, args: Arguments, done: Run, reach: Reach, made: Arguments = ()) -> Self:
        outcome = None if done.failed else Outcome.of(done, objects=tuple(reach.objects), made=made)
        return cls(args, done, outcome)

    @property
    def root(self) -> Call | None:
        return self.run.trace.root

    @cached_property
    def _lines(self) -> tuple[dict[Call, list[int]], dict[Call, int]]:
        """The lines that each call ran, and the line of its caller that made it."""
        lines: dict[Call, list[int]] = {}
        origins: dict[Call, int] = {}
        for step in self.run.trace.steps():
            if step.kind == "line":
                lines[step.call].append(step.line)
            elif step.kind == "call":
                lines[step.call] = []
                if (caller := self.caller(step.call)) and lines[caller]:
                    origins[step.call] = lines[caller][-1]
        return lines, origins

    def lines(self, call: Call) -> list[int]:
        """The lines that `call` ran, in order."""
        return self._lines[0].get(call, [])

    def last_place(self, call: Call) -> Place | None:
        return place_in(call.function.code, self.lines(call)[-1]) if self.lines(call) else None

    def caller(self, call: Call) -> Call | None:
        return self.run.trace.callers.get(call)

    def called_at(self, call: Call) -> Place | None:
        caller, line = self.caller(call), self._lines[1].get(call)
        return place_in(caller.function.code, line) if caller and line else None

    @cached_property
    def ending_order(self) -> dict[Call, int]:
        """For each call, the number of its last step."""
        return {step.call: number for number, step in enumerate(self.run.trace.steps())}

    @cached_property
    def valued_functions(self) -> set[Function]:
        """The functions of which some call returned a value, or ended on `return` with one."""
        calls = self.run.trace.calls
        return {call.function for call in calls if call.result is not None or call.says_none}

    @cached_property
    def printing_functions(self) -> set[Function]:
        """The functions of which some call printed, itself or through the calls that it made."""
        return {call.function for call in self._printed}

    @cached_property
    def _printed(self) -> dict[Call, str]:
        printed: dict[Call, str] = {}
        for step in islice(self.run.trace.steps(), _MOST_STEPS if self.run.trace.output else 0):
            for call in self.path_to(step.call) if step.kind == "output" else ():
                printed[call] = printed.get(call, "") + step.value
        return printed

    def printed_by(self, call: Call) -> str:
        """What `call` and the calls below it printed."""
        return self._printed.get(call, "")

    def states(self) -> Iterator[tuple[Step, dict[str, Any]]]:
        """Each step with its call's variables at that moment, if the run followed variables."""
        trace, frames, depth = self.run.trace, dict[int, dict[str, Any]](), 0
        for step in trace.steps() if trace.changes else ():
            depth += max(step.depth_change, 0)
            if (changes := trace.changes.get(step.event, {})) is None:
                return
            frames |= changes
            yield step, frames.get(depth, {})
            depth += min(step.depth_change, 0)

    @cached_property
    def _last_variables(self) -> dict[Call, dict[str, Any]]:
        return {step.call: held for step, held in self.states() if step.kind == "return"}

    @cached_property
    def _changed_parameters(self) -> dict[Function, set[str]]:
        identity, found = self.run.trace.identity, dict[Function, set[str]]()
        for call, held in self._last_variables.items():
            for name, value in call.args.items():
                now = held.get(name)
                if identity(now) == identity(value) and pack(now) != pack(value):
                    found.setdefault(call.function, set()).add(name)
        return found

    def arguments_after(self, call: Call) -> tuple[Any, ...]:
        """How `call` left the arguments that calls of its function change. Empty if not known."""
        held, identity = self._last_variables.get(call, {}), self.run.trace.identity
        changed = self._changed_parameters.get(call.function, ())
        pairs = [(value, held.get(name)) for name, value in call.args.items() if name in changed]
        is_known = all(identity(before) == identity(after) for before, after in pairs)
        return tuple(after for _before, after in pairs) if is_known else ()

    def name(self, call: Call) -> str:
        """A call with its values. With a pen or with long data, as the tree has it."""
        text = "" if has_pen(call) else repr(call)
        is_method = call.function.parameters[:1] == ("self",)
        return text if 0 < len(text) <= _LONGEST_CALL and not is_method else self._labels.full(call)

    @cached_property
    def _labels(self) -> Labels:
        return Labels(self.run.trace)

    def path_to(self, call: Call) -> list[Call]:
        """The calls from the root to `call`."""
        path = [call]
        while caller := self.caller(path[-1]):
            path.append(caller)
        return path[::-1]
