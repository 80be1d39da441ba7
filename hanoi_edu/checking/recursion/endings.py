"""Feedback on a call that crashed, had to be stopped, or gave no value."""

import re
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.endings import explain_limit
from hanoi_edu.checking.feedback import UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.running.call import Ending
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.language import N_, _
from hanoi_edu.tracing.describing import describe

# A tree that grows too wide has many calls with few children each. A loop has neither.
_MANY_CALLS, _MANY_CHILDREN = 5000, 100
# By a pattern for the start of the error's text. The first that fits counts.
_ADVICE_BY_ERROR = {
    "NameError": N_("Check the spelling of that name. If another cell defines it, run that cell."),
    "IndexError": N_("There is no item at that index. How many items are there at that moment?"),
    "KeyError": N_("The dictionary has no such key. Was it stored before it was fetched?"),
    "UnboundLocalError": N_(
        "The line that failed reads that name before its call has given it a value. Which line "
        "must come first? To change a variable from outside, a function needs `global` or "
        "`nonlocal`."
    ),
    "(Attribute|Type)Error.*'(builtin_function_or_method|method|function)'": N_(
        "A function or a method runs only with round brackets after its name, as in `text.upper()`."
    ),
    "AttributeError.*'NoneType' object": N_(
        "The value before the dot is `None`. Where does that `None` come from, and which test "
        "should have caught it first?"
    ),
    "AttributeError": N_(
        "Check the spelling of the name after the dot. What kind of value stands before the dot?"
    ),
    r"TypeError: \S*\w\.(?!__init__)\w+\(\) takes (from )?\d": N_(
        "The object before the dot becomes `self`, and the brackets hold only the other arguments. "
        "Which object should this call work on?"
    ),
    "TypeError: '(int|float|bool)' object is not iterable": N_(
        "This line needs something with items, such as a list, and it got a single value. Where "
        "does that value come from?"
    ),
    "TypeError.*(missing .* required|takes .* given)": N_(
        "Compare this call with the function's `def` line. It needs one argument for each "
        "parameter, in the same order."
    ),
    r"TypeError.*(concatenate list|for \+=?: '\w+' and 'list')": N_(
        "`+` joins a list only to another list. To add one item, put it in square brackets."
    ),
}


def explain_ending(call: str, got: Outcome, needs_value: bool) -> Feedback | None:
    """The fault of a run that gave no result, or None. `call` is such as "power(2, 3)"."""
    ending = got.ending
    if ending is None:
        return None
    if limit := explain_limit(ending, call):
        return limit
    if ending.kind != "error":
        return _stopped(call, got, ending)
    error, line = ending.error[:400], ending.place.text[:200]
    if needs_value and "NoneType" in error and got.silent_call:
        after = _("So `{call}` failed when it used that value: `{error}`")
        fault = no_value(got.silent_call[:200], printed=bool(got.output.strip()))
        return replace(fault, details=(after.format(call=call, error=error),), code=line)
    detail = f"`{error}`"
    if got.started and ending.call not in ("", call):
        detail = _("It happened in `{call}`: `{error}`").format(call=ending.call[:200], error=error)
    headline = _("`{call}` stopped with an error.").format(call=call)
    advice = _advice_on_error(ending, got.started)
    if not got.started and re.search(r"\)\.\w+\(", call) and "argument" in error:
        advice = _(
            "The `def` line of a method must have `self` first, and then one parameter for each "
            "argument in the brackets."
        )
    return Feedback(WRONG, headline, (detail,), code=line, advice=(advice,), mistake="crash")


def no_room(call: str, ending: Ending) -> Feedback:
    """The stack was full at a depth that a right function may need for this input."""
    headline = _("`{call}` went too deep and was stopped, so there is no verdict.")
    detail = _(
        "On this computer, Python has room for only {depth:,} calls that pass through `@cache` or "
        "a built-in function such as `sorted`."
    )
    advice = _("Use a plain call in their place, and keep any answers in a dictionary.")
    details = (detail.format(depth=ending.room),)
    return Feedback(UNREADABLE, headline.format(call=call), details, advice=(advice,))


def unmade_input(args: tuple[Any, ...], ending: Ending) -> Feedback:
    """The learner's version of a class failed before their function could be called."""
    headline = _("The check could not make the input `{input}` with your class.")
    advice = _(
        "The check makes its objects as the exercise shows. Keep `__init__` as the exercise gave "
        "it, and run your cell again."
    )
    return Feedback(
        WRONG,
        headline.format(input=", ".join(describe(arg, 120) for arg in args)),
        (f"`{ending.error}`",) if ending.error else (),
        code=ending.place.text,
        advice=(advice,),
        mistake="crash",
    )


def _advice_on_error(ending: Ending, started: bool) -> str:
    is_unhashable = ending.error_type == "TypeError" and "unhashable" in ending.error
    if is_unhashable and started:
        return _("A list cannot be a dictionary's key. A tuple, in round brackets, can.")
    if is_unhashable:
        return _("`@cache` cannot look up a list or a dictionary. Take it away, and try again.")
    if not started:
        return _("The `def` line must have one parameter for each argument of this call.")
    if ending.dotted.endswith("()"):
        advice = _(
            "That name is a method, so the object that it works on goes before a dot, as in "
            "`{dotted}`. Which object should this call work on?"
        )
        return advice.format(dotted=ending.dotted[:100])
    if ending.dotted:
        advice = _("That name belongs to an object, so it needs a dot, as in `{dotted}`.")
        return advice.format(dotted=ending.dotted[:100])
    for pattern, advice in _ADVICE_BY_ERROR.items():
        if re.match(pattern, ending.error[:400]):
            return _(advice)
    return _("Read the error message, then check each value on that line.")


def _stopped(call: str, got: Outcome, ending: Ending) -> Feedback:
    if ending.kind == "depth":
        return Feedback(
            WRONG,
            _("`{call}` never reaches a base case, so it was stopped.").format(call=call),
            (_("Each of these calls is waiting for the next:"),),
            code=" -> ".join([*(waiting[:80] for waiting in ending.descent[:8]), "…"]),
            advice=(_("Which input needs no further call? Does every call get closer to it?"),),
            mistake="never-stops",
        )
    if got.first_yields:
        values = ", ".join(describe(value, 40) for value in got.first_yields[:5])
        return Feedback(
            WRONG,
            _("`{call}` keeps yielding values, so it was stopped.").format(call=call),
            (_("It began with `{values}`.").format(values=values),),
            advice=(_("Is there a loop or a chain of calls that never ends? What should end it?"),),
            mistake="never-stops",
        )
    if got.call_count > _MANY_CALLS and got.widest < _MANY_CHILDREN:
        return too_many_calls(call, got, None)
    return Feedback(
        WRONG,
        _("`{call}` was still running after a long time, so it was stopped.").format(call=call),
        advice=(_("Is there a loop or a chain of calls that never ends? What should end it?"),),
        mistake="never-stops",
    )


def too_many_calls(call: str, got: Outcome, enough: int | None) -> Feedback:
    if enough is None:
        headline = _("`{call}` makes so many calls that it had to be stopped.")
    else:
        headline = _(
            "`{call}` is right, but it makes {calls:,} calls. {enough:,} calls are enough."
        )
    if got.repeats:
        advice = _("It works out the same call more than once. How could it keep that answer?")
    else:
        advice = _("Could each call make the problem much smaller?")
    return Feedback(
        WRONG,
        headline.format(call=call, calls=got.call_count, enough=enough),
        advice=(advice,),
        mistake="too-many-calls",
    )


def no_value(call: str, printed: bool) -> Feedback:
    if printed:
        headline = _("`{call}` prints its answer, but does not return it.")
        advice = _(
            "`print` shows a value to you. `return` gives it to the caller. "
            "Which of the two does the waiting call need?"
        )
    else:
        headline = _("`{call}` returned `None`, and not its answer.")
        advice = _(
            "Follow this call through your code. Is there a `return` in front of the value on "
            "every path, even where the value comes from a recursive call?"
        )
    mistake = "printed-not-returned" if printed else "missing-return"
    return Feedback(WRONG, headline.format(call=call), advice=(advice,), mistake=mistake)
