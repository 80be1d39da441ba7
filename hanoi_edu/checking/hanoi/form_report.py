"""Feedback on moves that cannot be read, or are not in the form that an exercise fixes."""

from dataclasses import replace

from hanoi_edu.checking.endings import quoted
from hanoi_edu.checking.feedback import UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.hanoi.advice import DOUBTS, LIST_FAULTS, OTHER_FUNCTIONS
from hanoi_edu.checking.hanoi.evidence import Doubt, HanoiEvidence
from hanoi_edu.checking.hanoi.recording import PRINTED, RETURNED
from hanoi_edu.language import _

_DOUBTS_OF_HANOI = ("no-instance", "ignores-n", "two-channels", "roles", "counter", "acts-outside")
# These doubts are about what the learner meant, which an exercise with a fixed form has settled.
_SETTLED_BY_FORM = (
    "call-failed", "needs-setting-up", "size-is-no-number", "ignores-n", "two-channels", "roles",
    "counter",
)  # fmt: skip


def with_fixed_form(seen: HanoiEvidence) -> HanoiEvidence:
    """The evidence without the doubts and the counts that a fixed form makes irrelevant."""
    is_clear = seen.doubt in ("no-moves", "not-hanoi") and not seen.moves.odd_line
    is_unread = seen.moves.odd_line and not seen.moves.channel and not seen.runs[-1].ending
    doubt = "" if is_clear or seen.doubt in _SETTLED_BY_FORM else seen.doubt
    runs = seen.runs
    if seen.doubt == "counter" or not seen.moves.channel:
        runs = [replace(run, counts=[]) for run in runs]
    return replace(seen, doubt=doubt or ("no-moves" if is_unread else ""), runs=runs)


def not_in_form(seen: HanoiEvidence) -> Feedback:
    """For a function that the check could not call or read, where the exercise says how to."""
    headline = _("Your function does not give a solution in the form that the exercise asks for.")
    details = [_("Keep the `def` line that the exercise gave you, with the same parameters.")]
    if seen.doubt in ("no-moves", "not-hanoi"):
        details = [
            _("The first thing that it gives is `{line}`.").format(line=seen.moves.odd_line),
            _("Each move names one peg that the disk leaves, and one that it reaches."),
        ]
    return Feedback(WRONG, headline, tuple(details), mistake="wrong-form")


def unreadable(seen: HanoiEvidence, doubt: Doubt, exercise: bool, call: str = "") -> Feedback:
    details = [_(DOUBTS[doubt]).format(detail=seen.detail)]
    if doubt == "no-moves" and seen.detail:
        details.append(seen.detail)
    if doubt == "parameters" and seen.detail:
        details.append(_("I did not know what to pass for `{names}`.").format(names=seen.detail))
    miscounts = [(run.n, c) for run in seen.runs for c in run.counts if c != 2**run.n - 1]
    if doubt == "not-hanoi" and miscounts:
        n, count = miscounts[0]
        message = _("If it is meant to count the moves, n = {n} should give {needed}, not {count}.")
        details.append(message.format(n=n, needed=2**n - 1, count=count))
    ending, code = seen.runs[-1].ending if seen.runs else None, ""
    if ending and doubt in ("call-failed", "needs-setting-up"):
        message = _("I called `{call}`, and the error was `{error}`.")
        details.append(message.format(call=call, error=ending.error))
        code = quoted(ending.place)
    advice = () if exercise or doubt in _DOUBTS_OF_HANOI else (_(OTHER_FUNCTIONS),)
    headline = _("I cannot tell whether this function is right.")
    return Feedback(UNREADABLE, headline, tuple(details), code=code, advice=advice)


def is_nested(result: object) -> bool:
    """True for a list that holds lists of moves, where it should hold moves."""
    moves = result if isinstance(result, list | tuple) else ()
    inner = [move for move in moves if isinstance(move, list | tuple)]
    return any(not move or any(isinstance(part, list | tuple) for part in move) for move in inner)


def fault_in_result(seen: HanoiEvidence, call: str) -> Feedback | None:
    """The fault of right moves that are not returned as one plain list."""
    first, second = [*seen.results, None, None][:2]
    moves = list(first) if isinstance(first, list | tuple) else []
    if seen.moves.channel != RETURNED:
        kind = "printed" if seen.moves.channel == PRINTED else "not returned"
    elif is_nested(first):
        kind = "nested"
    elif any(isinstance(move, str) and len(move) == 1 for move in moves):
        kind = "flat"
    elif isinstance(second, list) and len(second) > len(moves):
        kind = "kept"
    else:
        return None
    mistake, headline, question = LIST_FAULTS[kind]
    headline = _(headline).format(call=call)
    return Feedback(WRONG, headline, advice=(_(question),), mistake=mistake)
