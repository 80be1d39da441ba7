"""Outside its process, a check does no more than one call of the function on each input would.

That first call runs freely, and is watched. Any other run is a repeat. A repeat is made only if
the first calls did nothing outside, and the guard would refuse whatever the repeat might do.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.checking.running.call import Run, around_each_run, run
from hanoi_edu.checking.running.exposure import Exposure, Risk, exposure_of
from hanoi_edu.checking.running.guard import watching
from hanoi_edu.language import _

_current: ContextVar["Restraint | None"] = ContextVar("restraint", default=None)


class NotRepeatable(Exception):
    """A repeat was not made, or was cut short by the guard, so it shows nothing."""


@contextmanager
def _without_logging() -> Iterator[None]:
    """Its handlers write to files that are already open, which the guard does not see."""
    logging = sys.modules.get("logging")
    if logging is None:
        yield
        return
    before = logging.root.manager.disable
    logging.disable(sys.maxsize)
    try:
        yield
    finally:
        logging.disable(before)


class Restraint:
    """What one check knows of the acts of one function. `restrained` gives it."""

    def __init__(self, fn: Callable[..., Any], is_confined: bool, may_act: bool) -> None:
        self.fn, self._is_confined, self._may_act = fn, is_confined, may_act
        self.exposure = Exposure()
        self.acts: list[str] = []  # of the first calls
        self.first_runs: list[Run | None] = []  # for each input tried; kept if there is a risk
        self.harmless_runs = 0  # how many of them ended before the first act
        self.tried_less = False
        self._sizes: set[int] = set()
        self._earlier: Restraint | None = None  # of the check that this one makes again

    def consider(self, *things: Any) -> None:
        """Take in the risk of functions that will run, and of the values that they will get."""
        if not self._is_confined:
            self.exposure = max(self.exposure, exposure_of(*things))

    @property
    def may_repeat(self) -> bool:
        return not self.acts and self.exposure.risk <= Risk.GUARDED

    def _watching(self, acts: list[str], refuse: bool) -> AbstractContextManager[None]:
        return watching(acts, refuse) if self.exposure.risk else nullcontext()

    def _acting(self) -> AbstractContextManager[None]:
        """Note the acts of a first call."""
        return self._watching(self.acts, refuse=not self._may_act)

    def first_call(self, make_arguments: Callable[[], tuple[Any, ...]]) -> Run:
        done = self._earlier_run()
        if done is None:
            watched = self.guarded if self._earlier else self._acting
            with watched():
                args = make_arguments()
            self.consider(args)
            with watched():
                done = run(self.fn, args)
        self.first_runs.append(done if self.exposure.risk else None)
        self.harmless_runs += not self.acts
        return done

    def _earlier_run(self) -> Run | None:
        """The earlier check's run of the next input, if it was kept. Its acts now count here."""
        earlier, place = self._earlier, len(self.first_runs)
        if not (earlier and any(earlier.first_runs[place : place + 1])):
            return None
        self.exposure = max(self.exposure, earlier.exposure)
        self.acts = list(earlier.acts) if place >= earlier.harmless_runs else []
        return earlier.first_runs[place]

    @contextmanager
    def checking_again(self) -> Iterator[None]:
        """A check of the same inputs inside this block reuses the first calls, or repeats them."""
        with restrained(self.fn, may_act=False) as restraint:
            restraint._earlier = self
            yield

    def with_disks(self, n: int) -> AbstractContextManager[None]:
        """A Hanoi function's input is its number of disks, however the pegs are passed."""
        is_first = n > 0 and n not in self._sizes
        self._sizes.add(n)
        return around_each_run(self._acting if is_first else self.guarded)

    def repeating(self) -> AbstractContextManager[None]:
        """Each run inside raises NotRepeatable, unless it is safe and does nothing outside."""
        return around_each_run(self.guarded)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """One repeat."""
        refused: list[str] = []
        if self.may_repeat:
            quiet = _without_logging() if self.exposure.risk else nullcontext()
            with self._watching(refused, refuse=True), quiet:
                yield
        if refused or not self.may_repeat:
            self.tried_less = True
            raise NotRepeatable

    @property
    def reason(self) -> str:
        """Why less was tried than usual."""
        if self.acts:
            words = _(
                "Your function acts outside Python (`{name}`), and really did so in this check. "
                "So it ran only once for each input, and less was tried than usual."
            )
            return words.format(name=self.acts[0])
        if not self.may_repeat:
            words = _(
                "The code uses `{name}`, which may act outside Python. So your function ran only "
                "once for each input, and less was tried than usual."
            )
            return words.format(name=self.exposure.name)
        return _(
            "Some further runs would have acted outside Python, such as by changing a file. They "
            "were stopped before that, so less was tried than usual."
        )

    def noted(self, feedback: Feedback) -> Feedback:
        """The feedback, which now says so if less was tried."""
        if not self.tried_less or self.reason in feedback.details:
            return feedback
        return replace(feedback, details=(*feedback.details, self.reason))


@contextmanager
def restrained(
    fn: Callable[..., Any], *, is_confined: bool = False, may_act: bool = True
) -> Iterator[Restraint]:
    """The Restraint of the check of `fn` that is under way, or else a new one.

    A process that `is_confined`, as the grader's is, can harm nothing, so all repeats are allowed.
    Unless the function `may_act`, the acts of its first calls are refused too.
    """
    under_way = _current.get()
    goes_on = under_way and under_way.fn is fn and may_act
    restraint = under_way if under_way and goes_on else Restraint(fn, is_confined, may_act)
    token = _current.set(restraint)
    try:
        yield restraint
    finally:
        _current.reset(token)
