"""What both judges say about a run that ended for a reason other than its recursion."""

from hanoi_edu.checking.feedback import UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.running.call import Ending, Place
from hanoi_edu.language import _
from hanoi_edu.tracing.budget import IN_BROWSER


def quoted(place: Place) -> str:
    """A line of code with its number, or "" if its text is not known."""
    return f"{place.line} │ {place.text}" if place.text else ""


def explain_limit(ending: Ending, call: str) -> Feedback | None:
    """Feedback on the clock, `async def`, a flood of prints or a huge recursion limit.

    `call` is the call that was tried, such as "power(2, 3)". Other endings give None.
    """
    if ending.kind == "clock":
        headline = _("Time ran out before `{call}` finished, so there is no verdict.")
        detail = _(
            "Your code did little work in that time. Either the computer was busy or asleep, or "
            "the code waits for something, as `time.sleep` does."
        )
        advice = _("Take out any pauses, and run the check again.")
        if IN_BROWSER:
            detail = _(
                "A browser cannot tell whether the device was slow or the code takes too long."
            )
            advice = _(
                "Look for a loop that never ends, or for repeated work. Then run the check again."
            )
        return Feedback(
            UNREADABLE, headline.format(call=call), (detail,), advice=(advice,), try_again=True
        )
    if ending.kind == "async":
        headline = _("`{call}` cannot be checked, because it is written with `async def`.")
        advice = _(
            "Calling such a function does not run its lines. Write plain `def`, and take out "
            "each `await`."
        )
        return Feedback(UNREADABLE, headline.format(call=call), advice=(advice,))
    if ending.kind == "characters":
        headline = _("`{call}` printed so much text that it was stopped.")
        advice = _(
            "Is a `print` inside a loop or a chain of calls that never ends? If you print only to "
            "see what happens, take that line out, and check again."
        )
        return Feedback(
            WRONG, headline.format(call=call), advice=(advice,), mistake="too-much-output"
        )
    if ending.error_type == "OverflowError" and ending.sets_limit:
        return Feedback(
            WRONG,
            _("`{call}` sets a recursion limit that is too large for Python.").format(call=call),
            code=quoted(ending.place),
            advice=(_("Take out `sys.setrecursionlimit`. These inputs do not need it."),),
            mistake="crash",
        )
    return None
