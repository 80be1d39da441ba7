"""The attempt at one check of a code exercise, with what the notebook's history says about it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from hanoi_edu.checking import history, stale_code
from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNREADABLE, Feedback
from hanoi_edu.checking.mistakes import HANOI_FAULTS
from hanoi_edu.checking.specs import Hanoi
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.kinds.base import Attempt
from hanoi_edu.language import _, joined
from hanoi_edu.tracing.describing import describe

UNDEFINED = object()  # stands for a name that no cell has defined yet
NO_ARGUMENT = object()


def checked(exercise: Code, fn: Any, names: Mapping[str, Any], explains: bool) -> Attempt:
    """`fn` is one of `Code.functions_from`, and `names` are the notebook's, if they are known."""
    name = exercise.function
    if broken := (
        stale_code.unread_cell(history.name_of(fn, name))
        or stale_code.unfinished_cell(fn, name)
        or stale_code.unattached_method(name)
    ):
        attempt = Attempt(broken)
    elif callable(fn):
        attempt = _try_function(exercise, fn, explains)
    elif fn is UNDEFINED or (fn is None and (exercise.siblings or "." in name)):
        attempt = Attempt(_missing(name, names))
    else:
        attempt = Attempt(_not_a_function(name, fn))
    feedback = attempt.feedback
    if feedback.status != RIGHT and (remark := stale_code.misspelling(name)):
        feedback = replace(feedback, details=(remark, *feedback.details))
    return attempt._replace(feedback=feedback)


def _try_function(exercise: Code, fn: Callable[..., Any], explains: bool) -> Attempt:
    """Judge a function. The untouched starter of a bug hunt shows its symptoms, and no cause."""
    attempt = exercise.try_function(fn, explains)
    if attempt.feedback.status != NOT_ATTEMPTED:
        return attempt
    if exercise.task != "bug":
        advice = _("Write your answer in the cell above, and run it. Then run this one again.")
        return Attempt(replace(attempt.feedback, advice=(advice,)), fn)
    fault, _fn, failing = exercise.examine(fn)
    if isinstance(exercise.check, Hanoi) and fault.mistake in HANOI_FAULTS:
        # The first two details are the call and what it did. All else points to the cause.
        fault = replace(fault, headline=joined(fault.details[1::-1]), details=(), code="")
    symptoms = _("What goes wrong now: {symptoms}").format(symptoms=fault.headline)
    feedback = replace(
        attempt.feedback,
        details=(symptoms, *fault.details),
        code=fault.code,
        picture=fault.picture,
        advice=(_("Fix the cell above, and run it. Then run this one again."),),
    )
    return Attempt(feedback, fn, failing)


def _missing(function: str, names: Mapping[str, Any]) -> Feedback:
    name, _dot, method = function.partition(".")
    advice = _(
        "Python does not know `{name}` yet. Run the cell above, which defines it, and "
        "then this one. If that cell shows an error, fix the error first."
    )
    if method and (not names or isinstance(names.get(name), type)):
        advice = _(
            "`{name}` has no method `{method}` yet. Run the cell with your method, and then this "
            "one. If that cell shows an error, fix the error first. Running `class {name}` again "
            "makes a new class, without the methods that were added to the old one."
        )
    if method and hasattr(names.get(name), method) and isinstance(names[name], type):
        headline = _(
            "`{name}.{method}` is not a method. Write it as `def {method}(self, ...)`, with no "
            "`@property` above it."
        )
        return Feedback(UNREADABLE, headline.format(name=name, method=method))
    advice = advice.format(name=name, method=method)
    return Feedback(NOT_ATTEMPTED, _("Not checked yet."), (advice,))


def _not_a_function(name: str, given: Any) -> Feedback:
    headline = _("The check needs the function itself: `.check({name})`, with no call.")
    got = _("It got `{value}`. If a variable has that name too, run your function's cell again.")
    details = () if given is NO_ARGUMENT else (got.format(value=describe(given)),)
    return Feedback(UNREADABLE, headline.format(name=name), details)
