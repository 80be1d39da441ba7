"""How much one run may use, and what to say when that is used up."""

import sys
import time
from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum, auto
from numbers import Real

from hanoi_edu.language import _, joined, ngettext

IN_BROWSER = sys.platform == "emscripten"
DEEPEST = 3000

# Windows counts CPU time in steps of 16 ms, so work in a shorter time can look like waiting.
_SHORTEST_INTERVAL = 0.04 if sys.platform == "win32" else 0


class Stop(StrEnum):
    """Why a run was stopped: the field of Budget that ran out, or CLOCK."""

    DEPTH = auto()
    CALLS = auto()
    STEPS = auto()
    CHARACTERS = auto()
    SECONDS = auto()  # of CPU time
    CLOCK = auto()  # time passed with little work done, which is no evidence against the code


@dataclass(frozen=True)
class Budget:
    """How much a run may use before it is stopped. `seconds` are seconds of CPU time.

    Every keyword of `he.trace` and `he.watch` goes to the traced function, so a budget is set
    around them:

        with he.Budget(calls=1_000_000, seconds=20):
            run = he.trace(fib, 27)
    """

    calls: int = 200_000
    depth: int = 1000
    steps: int = 3_000_000
    characters: int = 10_000_000
    seconds: float = 5.0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, Real) or not float(value) > 0:
                message = _("In a budget, {name} must be a number above 0.")
                raise ValueError(message.format(name=name))
        if self.depth > DEEPEST:
            raise ValueError(_("In a budget, depth can be {most:,} at most.").format(most=DEEPEST))

    @classmethod
    def current(cls, default: "Budget | None" = None) -> "Budget":
        """The budget of the innermost `with` block, or the default one."""
        return (_entered.get() or [default or cls()])[-1]

    def explain(self, stop: Stop) -> str:
        """What to tell the learner when this budget has stopped a run."""
        endless = _("Is there a loop that never ends? If not, try a smaller input.")
        limit = self.seconds if stop is Stop.CLOCK else getattr(self, stop)
        count = 1 if limit == 1 else 2
        fact, advice = {
            Stop.DEPTH: (
                ngettext(
                    "Stopped with {depth:,} call waiting (RecursionError).",
                    "Stopped with {depth:,} calls, each waiting for the next (RecursionError).",
                    count,
                ),
                _("Is there a base case, and does every call get closer to it?"),
            ),
            Stop.CALLS: (
                ngettext("Stopped after {calls:,} call.", "Stopped after {calls:,} calls.", count),
                _("Try a smaller input."),
            ),
            Stop.STEPS: (
                ngettext("Stopped after {steps:,} step.", "Stopped after {steps:,} steps.", count),
                endless,
            ),
            Stop.CHARACTERS: (
                ngettext(
                    "Stopped after printing {characters:,} character.",
                    "Stopped after printing {characters:,} characters.",
                    count,
                ),
                _(
                    "Is there a print in a loop that never ends? If not, print less, or try a "
                    "smaller input."
                ),
            ),
            Stop.SECONDS: (
                ngettext(
                    "Stopped after {seconds:g} second.", "Stopped after {seconds:g} seconds.", count
                ),
                endless,
            ),
            Stop.CLOCK: (
                ngettext(
                    "Stopped after waiting more than {seconds:g} second.",
                    "Stopped after waiting more than {seconds:g} seconds.",
                    count,
                ),
                _(
                    "This does not show that the code is wrong: the computer may be busy. Try "
                    "again. If it happens again, look for a pause such as time.sleep, or for a "
                    "loop that never ends."
                ),
            ),
        }[stop]
        return joined([fact.format(**vars(self)), advice])

    def __enter__(self) -> "Budget":
        _entered.set((*_entered.get(), self))
        return self

    def __exit__(self, *error: object) -> None:
        _entered.set(_entered.get()[:-1])


_entered: ContextVar[tuple[Budget, ...]] = ContextVar("budgets", default=())


def cpu_time() -> float:
    """The seconds that this thread has worked. Always 0 in a browser, which cannot tell."""
    if IN_BROWSER:
        return 0.0
    return getattr(time, "thread_time", time.process_time)()


class Timer:
    """Tells work from waiting. The CPU clock is slow to read, so `check` only when it is `due`."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.worked, self.waited = seconds, 0.0, 0.0
        self._clock, self._cpu = time.perf_counter(), cpu_time()
        self._interval = max(seconds / 20, _SHORTEST_INTERVAL)
        self.due = self._clock + self._interval

    def check(self, excused: float = 0) -> Stop | None:
        """What has run out, if anything. The tracer itself took `excused` of the seconds."""
        clock, cpu = time.perf_counter(), cpu_time()
        passed, worked = clock - self._clock, cpu - self._cpu
        self._clock, self._cpu, self.due = clock, cpu, clock + self._interval
        self.worked += worked
        # One long pause, as when a laptop sleeps, counts for a third of the limit at most.
        # Time in which the run went on, however slowly, counts for a twentieth of its length.
        # A browser cannot tell the two apart, and is slow: there, time counts for a sixth.
        share = 1 / 6 if IN_BROWSER else 1 if worked < passed / 100 else 1 / 20
        self.waited += min(passed * share, self.seconds / 3)
        if self.worked > self.seconds + excused:
            return Stop.SECONDS
        return Stop.CLOCK if self.waited > self.seconds + excused else None
