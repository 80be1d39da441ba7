"""Write any value or error on one line. Its own __repr__ or __str__ runs under a budget."""

import reprlib
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from hanoi_edu.tracing.budget import Budget, Stop, cpu_time
from hanoi_edu.tracing.recorder import Recorder
from hanoi_edu.tracing.values import ATOMS, Abridged, PlainRepr

LONGEST = 2000  # characters of a value that is shown in full
_BUDGET = Budget(depth=100, seconds=0.5)


def _guarded_call(write: Callable[[Any], str], value: Any) -> Recorder:
    run = Recorder(_BUDGET, probe=None, lines=False, variables=False)
    run.run(write, [value], {})
    return run


class _GuardedRepr(PlainRepr):
    """Uses a class's own __repr__, unless that fails, or has proved slow or huge."""

    def __init__(self, *limits: int) -> None:
        super().__init__(*limits)
        self.strikes: dict[type, int] = {}  # at three, a class's own __repr__ is no longer used

    def repr_instance(self, x: Any, level: int) -> str:
        kind = type(x)
        if issubclass(kind, type | FunctionType | BuiltinFunctionType | MethodType):
            return str(x.__name__)
        strikes = self.strikes.get(kind, 0)
        is_plain = kind in ATOMS or issubclass(kind, tuple | Abridged)
        if is_plain or kind.__repr__ is object.__repr__ or _is_generated(kind) or strikes >= 3:
            return super().repr_instance(x, level)
        started = cpu_time()
        run = _guarded_call(repr, x)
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
    text = _guarded_call(str, error).result or ""
    return f"{type(error).__name__}: {_printable(text[:300])}".removesuffix(": ")
