"""The Trace: one run of one function, as a tree of calls and as a list of steps."""

import gc
import reprlib
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, NamedTuple, Self

from hanoi_edu.language import _, joined
from hanoi_edu.tracing import recorder as events
from hanoi_edu.tracing.budget import DEEPEST, Budget, Stop, cpu_time
from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.recorder import AsyncFunctionError, Recorder
from hanoi_edu.tracing.values import ATOMS, Abridged, PlainRepr
from hanoi_edu.tracing.variables import Changes

_KINDS = {int: "line", Function: "call"}
LONGEST = 2000  # characters of a value that is shown in full
_FLOOD = 1000  # printed lines
DEPTH_CHANGES = {"call": 1, "resume": 1, "return": -1, "yield": -1, "raise": -1}


class Call:
    """One call. A generator's result is the list of what it yielded."""

    __slots__ = (
        "function", "values", "result", "children", "returned", "says_none", "error", "printed",
    )  # fmt: skip

    def __init__(self, function: Function, values: tuple[Any, ...]) -> None:
        self.function, self.values = function, values
        self.result: Any = [] if function.is_generator else None
        self.children: list[Call] = []
        self.returned = False
        self.says_none = False  # it ended at a `return` with a value, and that value was None
        self.error: BaseException | None = None  # the exception that ended this call
        self.printed = ""  # by this call itself, not by the calls that it made

    @property
    def name(self) -> str:
        return self.function.code.co_name

    @property
    def args(self) -> dict[str, Any]:
        return dict(zip(self.function.parameters, self.values, strict=True))

    @property
    def spread_args(self) -> dict[str, Any]:
        """The arguments one by one: `*rest` as "rest[0]" and so on, and a keyword as "name="."""
        code, pairs = self.function.code, list(self.args.items())
        if not code.co_flags & (CO_VARARGS | CO_VARKEYWORDS) and not code.co_kwonlyargcount:
            return dict(pairs)
        others = pairs.pop()[1] if code.co_flags & CO_VARKEYWORDS else {}
        name, rest = pairs.pop() if code.co_flags & CO_VARARGS else ("", ())
        if type(rest) is not tuple or type(others) is not dict:  # abridged
            return self.args
        keywords = [*pairs[code.co_argcount :], *others.items()]
        return (
            dict(pairs[: code.co_argcount])
            | {f"{name}[{place}]": value for place, value in enumerate(rest)}
            | {f"{keyword}=": value for keyword, value in keywords}
        )

    def __repr__(self) -> str:
        given = self.spread_args.items()
        texts = (name * name.endswith("=") + describe(value) for name, value in given)
        return f"{self.name}({', '.join(texts)})"


class Step(NamedTuple):
    """One thing that happened, in `call`, at `line` of that function's file.

    kind      value
    call      -
    resume    - (a generator goes on)
    line      - (the line is about to run)
    output    the text that the line printed
    probe     what the probe saw after the line ran
    yield     the value
    return    the value
    raise     the exception that ended the call
    """

    kind: str
    call: Call
    line: int
    value: Any = None
    event: int = 0  # its key in Trace.changes

    @property
    def depth_change(self) -> int:
        """1 if the step puts a frame on the stack, and -1 if its frame comes off afterwards."""
        return DEPTH_CHANGES.get(self.kind, 0)


class Trace:
    """The record of one run. After an error or a stop, it holds what happened until then."""

    def __init__(self, run: Recorder) -> None:
        self._events, self._budget = run.events, run.budget
        self.stopped = Stop(run.stopped) if run.stopped else None
        self.identity, self.effects = run.originals.identity, run.effects
        self.result, self.error = run.result, run.error
        self._arguments, self._deepest = run.arguments, run.depth
        self.call_count = len(run.arguments)
        self.output = run.printed.getvalue()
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
        return cls(run)

    @property
    def truncated(self) -> bool:
        return self.stopped is not None

    @cached_property
    def _tree(self) -> tuple[list[Call], int, Call | None]:
        """The calls, the greatest depth, and the call that failed."""
        collecting = gc.isenabled()
        gc.disable()  # this makes no garbage, and the search for some would take half of the time
        try:
            return self._build_tree()
        finally:
            if collecting:
                gc.enable()

    def _build_tree(self) -> tuple[list[Call], int, Call | None]:
        calls: list[Call] = []
        roots: list[Call] = []
        stack: list[Call] = []
        deepest, failed, printed = self._deepest, None, 0
        arguments = iter(self._arguments)
        pieces: dict[Call, list[str]] = {}
        for event in self._events:
            if type(event) is int:
                continue
            if type(event) is Function:
                call = Call(event, next(arguments))
                (stack[-1].children if stack else roots).append(call)
                calls.append(call)
                stack.append(call)
            elif (kind := event[0]) == events.RETURN:
                call = stack.pop()
                call.returned = True
                if not call.function.is_generator:
                    call.result, call.says_none = event[1], event is events.SAID_NONE
            elif kind == events.OUTPUT:
                text, printed = self.output[printed : event[1]], event[1]
                if stack and stack[-1].printed:
                    pieces.setdefault(stack[-1], []).append(text)
                elif stack:
                    stack[-1].printed = text
            elif kind == events.RESUME:
                stack.append(calls[event[1]])
            elif kind == events.YIELD:
                call = stack.pop()
                if call.function.is_generator:
                    call.result.append(event[1])
            elif kind == events.RAISE:
                call = stack.pop()
                call.error = event[1]
                if failed is None or failed.error is not call.error:
                    failed = call
        for call, later in pieces.items():
            call.printed += "".join(later)
        if self.stopped and stack:
            failed = stack[-1]
            failed.error = self.error
        if len(roots) > 1:  # the root returned a generator, which ran afterwards
            roots[0].children += roots[1:]
            deepest = _depth(roots[0])
        return calls, deepest, failed if self.error is not None or self.stopped else None

    @property
    def calls(self) -> list[Call]:
        """Every call, in the order they started."""
        return self._tree[0]

    @property
    def root(self) -> Call | None:
        """The first call. None if no Python code ran, as when a cache had the answer."""
        return self.calls[0] if self.calls else None

    @property
    def max_depth(self) -> int:
        return self._tree[1]

    @property
    def failed_call(self) -> Call | None:
        """The call in which the error arose, or in which the run was stopped."""
        return self._tree[2]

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

    def _cause(self) -> str:
        """A cause of the stop or the error that its own message does not name, or ""."""
        names = self.failed_call.function.code.co_names if self.failed_call else ()
        sets_limit = "setrecursionlimit" in names
        if sets_limit and isinstance(self.error, OverflowError):
            return _("Is the number in sys.setrecursionlimit too large? That line is not needed.")
        if self.stopped is Stop.DEPTH and (sets_limit or sys.getrecursionlimit() > DEEPEST):
            return _("sys.setrecursionlimit does not raise this limit.")
        lines = self.output.count("\n")
        if self.stopped in (Stop.STEPS, Stop.SECONDS) and lines > _FLOOD:
            return _("It had printed {lines:,} lines by then.").format(lines=lines)
        return ""

    def __repr__(self) -> str:
        size = _("Calls: {calls:,}. Greatest depth: {depth:,}.")
        size = size.format(calls=self.call_count, depth=self.max_depth)
        return joined([size, self.explanation])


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


def _depth(root: Call) -> int:
    depth, level = 0, [root]
    while level:
        depth, level = depth + 1, [child for call in level for child in call.children]
    return depth


record = Trace.of


class _GuardedRepr(PlainRepr):
    """Uses a class's own __repr__, unless that fails, or has proved slow or huge."""

    def __init__(self, *limits: int) -> None:
        super().__init__(*limits)
        self.strikes: dict[type, int] = {}  # a class with three is not asked again

    def repr_instance(self, x: Any, level: int) -> str:
        kind = type(x)
        if issubclass(kind, type | FunctionType | BuiltinFunctionType | MethodType):
            return str(x.__name__)
        strikes = self.strikes.get(kind, 0)
        is_plain = kind in ATOMS or issubclass(kind, tuple | Abridged)
        if is_plain or kind.__repr__ is object.__repr__ or _is_generated(kind) or strikes >= 3:
            return super().repr_instance(x, level)
        started = cpu_time()
        run = record(repr, [x], budget=Budget(depth=100, seconds=0.5), lines=False)
        text = run.result
        costly = run.stopped in (Stop.SECONDS, Stop.CLOCK) or cpu_time() - started > 0.02
        self.strikes[kind] = strikes + 1 if costly or len(text or "") > 100_000 else 0
        if text is None or " at 0x" in text[:200]:
            return super().repr_instance(x, level)
        return text[: max(200, self.maxstring)]


def _is_generated(kind: type) -> bool:
    """Whether dataclass wrote the repr. That one writes an object once for each path to it."""
    code = getattr(getattr(kind.__repr__, "__wrapped__", None), "__code__", None)
    fields = getattr(kind, "__dataclass_fields__", {}).values()
    is_whole = all(field.repr for field in fields)
    return code is not None and code.co_qualname.startswith("__create_fn__") and is_whole


_guarded, _guarded_in_full = _GuardedRepr(), _GuardedRepr(1000, 40, LONGEST)


def describe(value: Any, width: int = 60) -> str:
    """A value on one short line, whatever its repr does."""
    return _written(value, _guarded, width)


def in_full(value: Any) -> str:
    """A value on one line, with nothing left out of its first LONGEST characters."""
    return _written(value, _guarded_in_full, LONGEST)


def _written(value: Any, writer: reprlib.Repr, width: int) -> str:
    try:
        text = writer.repr(value)
    except Exception:  # reprlib goes by the name of a class, which may mislead it
        text = f"<{type(value).__name__}>"
    return _printable(text if len(text) <= width else text[: width - 1] + "…")


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def describe_error(error: BaseException) -> str:
    text = record(str, [error], budget=Budget(seconds=0.5)).result or ""
    return f"{type(error).__name__}: {_printable(text[:300])}".removesuffix(": ")
