"""Slips that are about Python and not about recursion, so that no kind of fault explains them."""

import re

from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tutor.trial import Trial, has_pen
from hanoi_edu.tutor.trials import Trials

IN_PLACE = {"append", "extend", "insert", "sort", "reverse", "remove", "add", "update", "shuffle"}
_IN_PLACE = re.compile(r"(?:\breturn|[^=]=) *\w+\.(append|extend|insert|sort|reverse)\(")
_NEW_PEN = re.compile(r"= *(\w+\.)?(Pen|Turtle)\(")
_DIVISION = re.compile(r"(?<!/)/(?!/)")
_CALLS_READ = 30


def in_place_method(code: str) -> str | None:
    """The list method whose result this code uses, although that is always None."""
    found = _IN_PLACE.search(code)
    return found[1] if found else None


def remark_on_line(line: str) -> str:
    """What is wrong with the blamed line, if its text alone shows that, or ""."""
    if _NEW_PEN.search(line):
        return _("This line makes a new pen. Draw with the pen that the function is given.")
    return ""


def remark_on_division(trials: Trials, trial: Trial) -> str:
    """A sentence on a whole number that `/` turned into a fraction, unless the solution has any."""
    solved, calls = trials.solved(trial.args), trial.run.trace.calls[:_CALLS_READ]
    needed = solved.trace.calls[:_CALLS_READ] if solved and solved.trace else []
    draws = any(map(has_pen, calls[:1]))
    if draws or any(type(value) is float for call in needed for value in call.values):
        return ""
    for call in calls[1:]:
        place = trial.called_at(call)
        if place and _DIVISION.search(place.text) and _has_new_fraction(call, calls[0]):
            words = _("`/` makes fractions, as in `{call}`. For a whole number, divide with `//`.")
            return words.format(call=repr(call)[:80])
    return ""


def _has_new_fraction(call: Call, first: Call) -> bool:
    pairs = zip(first.values, call.values, strict=False)
    found = (type(old) is int and type(new) is float and not new.is_integer() for old, new in pairs)
    return call.function is first.function and any(found)
