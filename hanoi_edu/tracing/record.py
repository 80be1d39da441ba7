"""The Trace: one run of one function, as a tree of calls and as a list of steps."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Self

from hanoi_edu.language import _, joined
from hanoi_edu.tracing import recorder as events
from hanoi_edu.tracing.budget import DEEPEST, Budget, Stop
from hanoi_edu.tracing.calls import Call, CallTree, Step
from hanoi_edu.tracing.describing import describe, describe_error
from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.real_turtle import pen_advice, uses_turtle
from hanoi_edu.tracing.recorder import AsyncFunctionError, Recorder
from hanoi_edu.tracing.variables import Changes

_KINDS = {int: "line", Function: "call"}
_FLOOD = 1000  # printed lines


@contextmanager
def collector_paused() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Trace:
    """The record of one run. After an error or a stop, it holds what happened until then."""

    def __init__(self, run: Recorder) -> None:
        self._events, self._budget = run.events, run.budget
        self.stopped = Stop(run.stopped) if run.stopped else None
        self.filled_stack = run.filled_stack  # so it was stopped before the budget's depth
        self.identity, self.effects = run.originals.identity, run.effects
        self.result, self.error = run.result, run.error
        self.is_generator = run.yielded  # the call gave a generator, and `result` lists its values
        self.is_lazy = run.yielded or issubclass(type(run.result), Iterator)
        self._arguments, self._deepest = run.arguments, run.depth
        self.call_count = len(run.arguments)
        self.output = run.printed.getvalue()
        self.uses_turtle = False
        self.changes: dict[int, Changes] = run.variables.changes if run.variables else {}

    @classmethod
    def of(
        cls,
        fn: Callable[..., Any],
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        budget: Budget | None = None,
        probe: Callable[[], Any] | None = None,
        *,
        lines: bool = True,
        variables: bool = False,
    ) -> Self:
        """Trace a call. `probe` is asked after every line; each new answer becomes a step.

        Without `lines` it is faster, and only functions that hold a loop have line steps.
        With `variables`, it fills `changes`.
        """
        require_function(fn, "he.trace")
        run = Recorder(budget or Budget.current(), probe, lines, variables)
        run.run(fn, args, kwargs or {})
        trace = cls(run)
        if "turtle" in sys.modules or isinstance(run.error, ImportError):
            trace.uses_turtle = uses_turtle(fn, trace.calls)
        return trace

    @property
    def truncated(self) -> bool:
        return self.stopped is not None

    @cached_property
    def _tree(self) -> CallTree:
        with collector_paused():  # this makes no garbage, and collecting would double the time
            tree = CallTree(self._events, self._arguments, self.output)
        if self.stopped and tree.unfinished_call:
            tree.unfinished_call.error = self.error
        return tree

    @property
    def calls(self) -> list[Call]:
        """Every call, in the order they started."""
        return self._tree.calls

    @property
    def root(self) -> Call | None:
        """The first call. None if no Python code ran, as when a cache had the answer."""
        return self.calls[0] if self.calls else None

    @cached_property
    def callers(self) -> dict[Call, Call]:
        """The caller of each call but the root."""
        return {child: call for call in self.calls for child in call.children}

    @cached_property
    def max_depth(self) -> int:
        return self._tree.measure_depth() if self._tree.late_calls else self._deepest

    @cached_property
    def failed_call(self) -> Call | None:
        """The call in which the error arose, or in which the run was stopped."""
        if self.stopped:
            return self._tree.unfinished_call or self._tree.raising_call
        return None if self.error is None else self._tree.raising_call

    @cached_property
    def recursive_calls(self) -> list[Call]:
        """The calls that began while another call of the same function was waiting."""
        found: list[Call] = []
        path: list[Call] = []
        waiting = Counter[Function]()
        unvisited = [(call, 0) for call in self.calls[:1]]
        while unvisited:
            call, level = unvisited.pop()
            while len(path) > level:
                waiting[path.pop().function] -= 1
            if waiting[call.function]:
                found.append(call)
            path.append(call)
            waiting[call.function] += 1
            unvisited += [(child, level + 1) for child in reversed(call.children)]
        return found

    def descent(self) -> Iterator[Call]:
        """The root, its last call, that one's last call, and so on."""
        call = self.root
        while call:
            yield call
            call = call.children[-1] if call.children else None

    def steps(self) -> Iterator[Step]:
        upcoming = iter(self.calls)
        stack: list[Call] = []
        lines: list[int] = []
        paused_at: dict[Call, int] = {}
        printed = 0
        for index, event in enumerate(self._events):
            kind, value = event if type(event) is tuple else (_KINDS[type(event)], None)
            if kind == "line":
                lines[-1] = event
            elif kind in ("call", events.RESUME):
                stack.append(next(upcoming) if kind == "call" else self.calls[value])
                lines.append(paused_at.pop(stack[-1], stack[-1].function.code.co_firstlineno))
                value = None
            elif kind == events.OUTPUT:
                printed, value = value, self.output[printed:value]
            if stack and not (kind == events.OUTPUT and not value):
                yield Step(kind, stack[-1], lines[-1], value, index)
            if kind == events.YIELD:
                paused_at[stack[-1]] = lines[-1]
            if kind in (events.RETURN, events.YIELD, events.RAISE):
                del stack[-1], lines[-1]

    @property
    def explanation(self) -> str:
        """Why the run did not end well, or "" if it did."""
        if self.stopped:
            return joined([self._budget.explain(self.stopped), self._cause()])
        if isinstance(self.error, AsyncFunctionError):
            return str(self.error)
        if self.error is None:
            return "" if self.calls else _(
                "No Python function ran. If this one has a cache, the answer was already in it: "
                "clear it with .cache_clear() and try again."
            )  # fmt: skip
        error = describe_error(self.error)
        if self.failed_call is None:
            return _("The function could not be called. {error}").format(error=error)
        ended = _("{call} ended with an error. {error}").format(call=self.failed_call, error=error)
        return joined([ended, self._cause()])

    @property
    def advice(self) -> str:
        """What to do about a drawing that cannot be shown, or ""."""
        return pen_advice() if self.uses_turtle else ""

    def _cause(self) -> str:
        """A cause of the stop or the error that its own message does not name, or ""."""
        names = self.failed_call.function.code.co_names if self.failed_call else ()
        sets_limit = "setrecursionlimit" in names
        if sets_limit and isinstance(self.error, OverflowError):
            return _("Is the number in sys.setrecursionlimit too large? That line is not needed.")
        if self.stopped is Stop.DEPTH and self.filled_stack:
            return _(
                "If so, try a smaller input. On this computer, Python has no room for more calls "
                "that pass through `@cache` or a built-in function such as `sorted`."
            )
        if self.stopped is Stop.DEPTH and (sets_limit or sys.getrecursionlimit() > DEEPEST):
            return _("sys.setrecursionlimit does not raise this limit.")
        lines = self.output.count("\n")
        if self.stopped in (Stop.STEPS, Stop.SECONDS) and lines > _FLOOD:
            return _("It had printed {lines:,} lines by then.").format(lines=lines)
        return ""

    def __repr__(self) -> str:
        size = _("Calls: {calls:,}. Greatest depth: {depth:,}.")
        size = size.format(calls=self.call_count, depth=self.max_depth)
        return joined([size, self.advice, self.explanation])


def require_function(fn: Any, caller: str) -> None:
    """Refuse `caller(fib(4))`, which hands over a result in place of the function."""
    if not callable(fn):
        raise TypeError(
            _(
                "This needs the function itself, and got {value}. Write the function's name "
                "without brackets, then its arguments: {caller}(weight, 4). If a variable has "
                "that name too, run your function's cell again."
            ).format(value=describe(fn), caller=caller)
        )


record = Trace.of
