"""Find the calling convention that fits a function best.

There are three nested guesses: what the parameters mean, what kind of thing a peg is, and which
labels or tower to pass. Each has one rule that says when no further guess is needed.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from hanoi_edu.checking.hanoi.attempts import ConventionAttempt
from hanoi_edu.checking.hanoi.calling_conventions import (
    UNUSUAL,
    Convention,
    with_labels,
    with_lists,
    with_names,
)
from hanoi_edu.checking.hanoi.errors import doubt_about_error
from hanoi_edu.checking.hanoi.signature import CallingHints, ParameterLayout, layouts
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.tracing.budget import Stop


def best_attempt(
    fn: Callable[..., Any], reach: Reach, hints: CallingHints
) -> ConventionAttempt | None:
    """None if no parameter can be the number of disks."""
    attempts: list[ConventionAttempt] = []
    for layout in layouts(fn, hints):
        attempts += _attempts_with(layout, fn, reach, hints)
        if any(map(_settles_layout, attempts)):
            break
    # `_fit` may run the function again, which a perfect attempt makes needless for the others.
    return max([each for each in attempts if each.perfect] or attempts, key=_fit, default=None)


def _attempts_with(
    layout: ParameterLayout, fn: Callable[..., Any], reach: Reach, hints: CallingHints
) -> list[ConventionAttempt]:
    attempts: list[ConventionAttempt] = []

    def kinds_of_peg() -> Iterator[Iterable[Convention]]:
        yield with_labels(layout, reach, hints)
        if not any(map(_shows_its_labels, attempts)):
            yield with_names(layout, reach)
        yield from with_lists(layout, reach)

    for conventions in kinds_of_peg():
        for convention in conventions:
            attempts.append(ConventionAttempt(fn, convention, reach, hints))
            if _settles_labels(attempts[-1]):
                break
        if any(map(_settles_kind_of_peg, attempts)):
            break
    return attempts


def _settles_layout(attempt: ConventionAttempt) -> bool:
    return attempt.perfect or (attempt.size_is_known and (attempt.is_read or _is_stuck(attempt)))


def _settles_kind_of_peg(attempt: ConventionAttempt) -> bool:
    if attempt.perfect:
        return True
    if attempt.convention.make_peg is None:
        return attempt.is_read or _is_stuck(attempt)
    moved = attempt.sizes_right(attempt.reading) > 0 and _fit(attempt).sure
    return moved or attempt.last.trace.truncated


def _settles_labels(attempt: ConventionAttempt) -> bool:
    if attempt.perfect or _is_stuck(attempt):
        return True
    if len(attempt.layout.pegs) != 3:  # it works the third peg out, perhaps only for some labels
        return False
    all_read = attempt.is_read and attempt.reading is not None and attempt.reading.complete
    takes_any_labels = UNUSUAL[0] in attempt.labels and attempt.keeps_labels
    return attempt.last.trace.truncated or (takes_any_labels and all_read)


def _is_stuck(attempt: ConventionAttempt) -> bool:
    """True if the run was stopped in a way that would be slow to see again."""
    stop = attempt.last.trace.stopped
    loops = stop not in (None, Stop.DEPTH) and len(attempt.layout.pegs) == 3
    return loops or stop in (Stop.SECONDS, Stop.CLOCK)


def _shows_its_labels(attempt: ConventionAttempt) -> bool:
    lines = (line.text for lines in attempt.last.channels.values() for line in lines)
    return any(label in text for text in lines for label in UNUSUAL)


class ConventionFit(NamedTuple):
    """How well a convention suits the function. Earlier fields count for more."""

    perfect: bool
    unfinished: bool  # the clock ran out, so this one may have been perfect
    sure: bool  # the moves were read without guessing
    accepted: bool  # no error came from the arguments
    lists_are_sound: bool
    keeps_labels: bool
    sizes_right: int
    ran: bool  # without an error


def _fit(attempt: ConventionAttempt) -> ConventionFit:
    last = attempt.last
    crashed = last.failed and not last.trace.truncated
    accepted = not crashed or not doubt_about_error(attempt)
    return ConventionFit(
        perfect=attempt.perfect,
        unfinished=last.trace.stopped is Stop.CLOCK,
        sure=attempt.sure and accepted,
        accepted=accepted,
        lists_are_sound=not any(map(attempt.flaw_in, attempt.runs)),
        keeps_labels=attempt.keeps_labels,
        sizes_right=attempt.sizes_right(attempt.reading) if attempt.sure else 0,
        ran=not crashed,
    )
