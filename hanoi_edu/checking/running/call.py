"""The one way to call a learner's function: once, traced, and under a budget."""

import linecache
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from inspect import getattr_static, isfunction
from itertools import islice
from typing import Any, Literal, NamedTuple, Self, cast

from hanoi_edu.checking.running.records import Phrase
from hanoi_edu.checking.running.values import MOST_ITEMS
from hanoi_edu.puzzle.solution import Solution
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.calls import Step
from hanoi_edu.tracing.counting import CountingRecorder
from hanoi_edu.tracing.describing import describe_error
from hanoi_edu.tracing.record import Trace, collector_paused, record
from hanoi_edu.tracing.recorder import AsyncFunctionError

BUDGET = Budget(characters=1_000_000)
_CALLS_IN_DESCENT = 5
_ABSENT = object()
_Wrapping = Callable[[], AbstractContextManager[None]]
_wrapping: ContextVar[_Wrapping] = ContextVar("wrapping", default=nullcontext)

# "seconds" is CPU time. "clock" means that only the clock ran out, which says nothing of the code.
EndingKind = Literal["error", "async", "depth", "calls", "steps", "characters", "seconds", "clock"]


class Place(NamedTuple):
    """A line of the learner's code. `text` is empty if the source is not known."""

    function: Phrase = ""
    line: int = 0
    text: Phrase = ""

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
    error_type: Phrase = ""  # such as "KeyError"
    error: Phrase = ""  # the type and the message
    call: Phrase = ""  # the call that raised the error or was stopped; empty if none began
    place: Place = Place()  # where the error was raised
    descent: list[Phrase] = field(default_factory=list)  # the first calls of an endless chain
    sets_limit: bool = False  # the function that raised the error calls sys.setrecursionlimit
    room: int = 0  # the depth at which this computer's stack was full, if it was
    # If an argument has the name that was not defined: "self.load", or for a method "x.length()".
    dotted: Phrase = ""


@dataclass(frozen=True)
class Run:
    """One call. `arguments` are as the call left them, and a lazy `result` has become a list."""

    trace: Trace
    arguments: tuple[Any, ...]
    result: Any
    last_trace: Trace  # that of reading a lazy result, or else `trace`

    @property
    def error(self) -> BaseException | None:
        return self.last_trace.error

    @property
    def failed(self) -> bool:
        return self.error is not None or self.last_trace.truncated

    @cached_property
    def place(self) -> Place:
        """Where the error was raised."""
        trace = self.last_trace
        raised = (s for s in trace.steps() if s.kind == "raise" and s.call is trace.failed_call)
        return next(map(Place.of, raised), Place())

    @cached_property
    def ending(self) -> Ending | None:
        trace = self.last_trace
        call = repr(trace.failed_call) if trace.failed_call else ""
        if isinstance(trace.error, AsyncFunctionError):
            return Ending("async")
        if trace.stopped:
            chain = islice(trace.descent(), _CALLS_IN_DESCENT) if trace.stopped == "depth" else ()
            kind = cast(EndingKind, trace.stopped.value)
            room = trace.max_depth if trace.filled_stack else 0
            return Ending(kind, call=call, descent=list(map(repr, chain)), room=room)
        if trace.error is None:
            return None
        names = trace.failed_call.function.code.co_names if trace.failed_call else ()
        error = type(trace.error).__name__, describe_error(trace.error)
        sets_limit, dotted = "setrecursionlimit" in names, _dotted(trace)
        return Ending("error", *error, call, self.place, sets_limit=sets_limit, dotted=dotted)


def _dotted(trace: Trace) -> str:
    name = trace.error.name if isinstance(trace.error, NameError) else None
    if not (name and trace.failed_call):
        return ""
    for parameter, value in trace.failed_call.args.items():
        is_own_class = type(value).__module__ != "builtins"
        if is_own_class and (found := getattr_static(value, name, _ABSENT)) is not _ABSENT:
            return f"x.{name}()" if isfunction(found) else f"{parameter}.{name}"
    return ""


def run(
    fn: Callable[..., Any],
    args: Sequence[Any] = (),
    kwargs: Mapping[str, Any] | None = None,
    budget: Budget = BUDGET,
    probe: Callable[[], Any] | None = None,
    variables: bool = False,
) -> Run:
    """Call `fn` with these very arguments. `probe` and `variables` are those of `Trace.of`."""
    # In a large process, one garbage collection can take longer than a short budget allows.
    with _wrapping.get()(), collector_paused() if budget.seconds < 1 else nullcontext():
        trace = last = record(fn, args, kwargs, budget, probe, variables=variables)
        result = trace.result
        if isinstance(result, Iterator | Solution):
            last = record(lambda: list(islice(result, MOST_ITEMS)), budget=budget)
    return Run(trace, tuple(args), last.result, last)


def run_counted(fn: Callable[..., Any], args: Sequence[Any], budget: Budget) -> CountingRecorder:
    """Like `run`, for a caller that makes very many runs and needs no tree."""

    def listed(*given: Any) -> Any:
        result = fn(*given)
        is_lazy = isinstance(result, Iterator | Solution)
        return list(islice(result, MOST_ITEMS)) if is_lazy else result

    vars(listed)["__wrapped__"] = fn
    counter = CountingRecorder(budget)
    with _wrapping.get()(), collector_paused():
        counter.run(listed, args, {})
    return counter


@contextmanager
def around_each_run(wrapping: _Wrapping) -> Iterator[None]:
    """Inside this block, every `run` takes place in a `with wrapping():` of its own."""
    token = _wrapping.set(wrapping)
    try:
        yield
    finally:
        _wrapping.reset(token)
