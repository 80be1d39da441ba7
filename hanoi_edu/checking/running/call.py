"""The one way to call a learner's function: once, traced, and under a budget."""

import inspect
import linecache
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple, Self, cast

from hanoi_edu.checking.running.values import MOST_ITEMS
from hanoi_edu.puzzle.solution import Solution
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.record import Step, Trace, describe_error, record

BUDGET = Budget(characters=1_000_000)
_CALLS_IN_DESCENT = 5

# "seconds" is CPU time. "clock" means that only the clock ran out, which says nothing of the code.
EndingKind = Literal["error", "async", "depth", "calls", "steps", "characters", "seconds", "clock"]


class Place(NamedTuple):
    """A line of the learner's code. `text` is empty if the source is not known."""

    function: str = ""
    line: int = 0
    text: str = ""

    @classmethod
    def of(cls, step: Step) -> Self:
        code = step.call.function.code
        known = code.co_filename != "<string>"
        text = linecache.getline(code.co_filename, step.line) if known else ""
        return cls(code.co_name, step.line, text.strip()[:200])


@dataclass(frozen=True)
class Ending:
    """Why a run gave no result: an error, `async def`, or the part of the budget that ran out."""

    kind: EndingKind
    error_type: str = ""  # such as "KeyError"
    error: str = ""  # the type and the message
    call: str = ""  # the call that raised the error or was stopped; empty if none began
    place: Place = Place()  # where the error was raised
    descent: list[str] = field(default_factory=list)  # the first calls of an endless chain


@dataclass(frozen=True)
class Run:
    """One call. `arguments` are as the call left them, and a lazy `result` has become a list."""

    trace: Trace
    arguments: tuple[Any, ...]
    result: Any
    last_trace: Trace  # that of reading a lazy result, or else `trace`
    is_async: bool

    @property
    def error(self) -> BaseException | None:
        return self.last_trace.error

    @property
    def failed(self) -> bool:
        return self.is_async or self.error is not None or self.last_trace.truncated

    @cached_property
    def ending(self) -> Ending | None:
        trace = self.last_trace
        call = repr(trace.failed_call) if trace.failed_call else ""
        if self.is_async:
            return Ending("async")
        if trace.stopped:
            chain = islice(trace.descent(), _CALLS_IN_DESCENT) if trace.stopped == "depth" else ()
            return Ending(cast(EndingKind, trace.stopped), call=call, descent=[*map(repr, chain)])
        if trace.error is None:
            return None
        raised = (s for s in trace.steps() if s.kind == "raise" and s.call is trace.failed_call)
        place = next(map(Place.of, raised), Place())
        return Ending("error", type(trace.error).__name__, describe_error(trace.error), call, place)


def run(
    fn: Callable[..., Any],
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
    budget: Budget = BUDGET,
    probe: Callable[[], Any] | None = None,
    variables: bool = False,
) -> Run:
    """Call `fn` with these very arguments. `probe` and `variables` are those of `Trace.of`."""
    trace = last = record(fn, args, kwargs, budget, probe, variables=variables)
    result = trace.result
    if inspect.iscoroutine(result):
        result.close()  # or Python would warn that it was never awaited
    if isinstance(result, Iterator | Solution):
        last = record(lambda: list(islice(result, MOST_ITEMS)), budget=budget)
    is_async = inspect.iscoroutinefunction(fn) or inspect.isasyncgenfunction(fn)
    is_async = is_async or inspect.iscoroutine(result)
    return Run(trace, tuple(args), None if is_async else last.result, last, is_async)
