"""The calls and steps of a run, and how a recorder's flat list becomes a tree of calls."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from inspect import CO_VARARGS, CO_VARKEYWORDS
from itertools import takewhile
from typing import Any, NamedTuple

from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.function import Function
from hanoi_edu.tracing.recorder import OUTPUT, RAISE, RESUME, RETURN, SAID_NONE, YIELD

DEPTH_CHANGES = {"call": 1, "resume": 1, "return": -1, "yield": -1, "raise": -1}
_NO_FUNCTION = Function.of((lambda: None).__code__)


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

    @property
    def is_method(self) -> bool:
        """Whether the first parameter is `self`, and its class has a member of this name."""
        has_self = self.function.parameters[:1] == ("self",)
        return has_self and any(self.name in vars(base) for base in type(self.values[0]).__mro__)

    def as_code(self, write: Callable[[Any], str]) -> str:
        """Such as "power(2, 3)" or "Link(1).count()". `write` gives the text of each value."""
        given = self.spread_args.items()
        texts = [name * name.endswith("=") + write(value) for name, value in given]
        owner = texts.pop(0) + "." if self.is_method else ""
        return f"{owner}{self.name}({', '.join(texts)})"

    def __repr__(self) -> str:
        return self.as_code(describe)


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


class CallTree:
    """The calls of one run, linked to their children, with their results and output."""

    def __init__(self, events: list[Any], arguments: list[tuple[Any, ...]], output: str) -> None:
        self.calls: list[Call] = []
        self._outside = Call(_NO_FUNCTION, ())  # the caller of the root
        self._stack = [self._outside]
        self._raised: list[Call] = []
        self._read(events, iter(arguments), output)
        # If the root returned a generator, that ran afterwards, with no caller.
        self.late_calls = self._outside.children[1:]
        if self.late_calls:
            self.calls[0].children += self.late_calls

    def _read(self, events: list[Any], arguments: Iterator[tuple[Any, ...]], output: str) -> None:
        """The frequent events are handled in place, as a method call for each would be slow."""
        calls, stack, printed = self.calls, self._stack, 0
        printed_later: dict[Call, list[str]] = defaultdict(list)
        for event in events:
            if type(event) is int:
                continue
            if type(event) is Function:
                call = Call(event, next(arguments))
                stack[-1].children.append(call)
                calls.append(call)
                stack.append(call)
            elif (kind := event[0]) == RETURN:
                call = stack.pop()
                call.returned = True
                if not call.function.is_generator:
                    call.result, call.says_none = event[1], event is SAID_NONE
            elif kind == OUTPUT:
                text, printed = output[printed : event[1]], event[1]
                if stack[-1].printed:
                    printed_later[stack[-1]].append(text)
                else:
                    stack[-1].printed = text
            else:
                self._read_rare(kind, event[1])
        for call, texts in printed_later.items():
            call.printed += "".join(texts)

    def _read_rare(self, kind: str, value: Any) -> None:
        if kind == RESUME:
            self._stack.append(self.calls[value])
        elif kind == YIELD:
            call = self._stack.pop()
            if call.function.is_generator:
                call.result.append(value)
        elif kind == RAISE:
            self._raised.append(self._stack.pop())
            self._raised[-1].error = value

    @property
    def unfinished_call(self) -> Call | None:
        """The newest call that was still running when the events end."""
        return self._stack[-1] if len(self._stack) > 1 else None

    @property
    def raising_call(self) -> Call | None:
        """The call in which the last error arose."""
        raised = self._raised
        passed = list(takewhile(lambda call: call.error is raised[-1].error, reversed(raised)))
        return passed[-1] if passed else None

    def measure_depth(self) -> int:
        depth, level = 0, self.calls[:1]
        while level:
            depth, level = depth + 1, [child for call in level for child in call.children]
        return depth
