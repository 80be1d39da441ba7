"""Notice code that uses Python's own turtle, whose window a notebook cannot show."""

import dis
import inspect
import sys
from collections.abc import Callable, Iterable
from traceback import walk_tb
from types import FunctionType, ModuleType
from typing import Any

from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.function import codes_in
from hanoi_edu.tracing.values import fields_of


def pen_advice() -> str:
    return _(
        "Python's turtle draws in a window of its own, which a notebook cannot show. "
        "he.Pen() has the same commands and needs no window: write turtle = he.Pen() in place of "
        "import turtle, and then draw with turtle.forward(100) or t = turtle.Turtle()."
    )


def lacks_window(error: BaseException | None) -> bool:
    """Whether turtle failed because it, tkinter or a display is missing."""
    if isinstance(error, ImportError) and error.name == "turtle":
        return True
    if not (isinstance(error, ImportError) or type(error).__name__ == "TclError"):
        return False
    frames = walk_tb(error.__traceback__ if error else None)
    return any(frame.f_globals.get("__name__") == "turtle" for frame, _line in frames)


def uses_turtle(fn: Callable[..., Any], calls: Iterable[Call]) -> bool:
    """Whether a call imports turtle, or has a part of it as an argument or a global variable."""
    firsts = {call.function.code: call for call in calls}
    names = {name for code in firsts for inner in codes_in(code) for name in inner.co_names}
    home = getattr(inspect.unwrap(fn), "__globals__", {})
    values = [home[name] for name in names if name in home]
    values += [value for call in firsts.values() for value in call.values]
    values += [held for value in values for held in (fields_of(value) or {}).values()]
    steps = (step for code in firsts for step in dis.get_instructions(code))
    imported = {step.argval for step in steps if step.opname == "IMPORT_NAME"}
    return "turtle" in imported or any(map(_is_of_turtle, values))


def _is_of_turtle(value: Any) -> bool:
    if type(value) is ModuleType:
        return value is sys.modules.get("turtle")
    if type(value) is FunctionType:
        return value.__module__ == "turtle"
    kind = value if type(value) is type else type(value)
    return any(base.__module__ == "turtle" for base in kind.__mro__)
