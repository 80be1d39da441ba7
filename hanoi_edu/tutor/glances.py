"""Runs that keep no tree, so that thousands of edited copies of a function can be tried."""

from dataclasses import replace
from typing import NamedTuple

from hanoi_edu.checking.running.call import run_counted
from hanoi_edu.checking.running.observations import Work, copied
from hanoi_edu.checking.running.values import MOST_ITEMS, pack
from hanoi_edu.checking.specs import Arguments, Returns
from hanoi_edu.drawing.pen import Pen
from hanoi_edu.tracing.budget import Stop
from hanoi_edu.tracing.values import ATOMS
from hanoi_edu.tutor.bounding import MOST_PARTS, count_parts
from hanoi_edu.tutor.trial import Trial
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials

_BUDGET = replace(SIDE_BUDGET, depth=250, seconds=0.2)
_COST_OF_RUN, _COST_OF_STROKE, _COST_OF_TIMEOUT = 200, 100, 30_000  # counted as steps


class Glance(NamedTuple):
    args: Arguments
    work: Work | None  # None if the run failed, or made huge values
    stopped: str | None
    steps: list[tuple[str, int]]  # the file and the number of each line that ran
    call_count: int

    @property
    def text(self) -> str:
        """Equal for two runs that did the same work."""
        work = self.work
        return repr(pack([work.result, work.arguments, work.pens])) + work.output if work else ""


class Glances:
    """Runs the function with whichever edits are in force, and adds up the `cost` in steps."""

    def __init__(self, trials: Trials, failing: Trial) -> None:
        self.trials, self.cost = trials, 0
        expected = trials.solved(failing.args)
        traces = (expected and expected.trace, failing.run.trace)
        known = [trace for trace in traces if trace and not trace.stopped]
        size = count_parts(failing.args, MOST_ITEMS)  # the failing run may have ended too soon
        calls = max((trace.call_count for trace in known), default=100) + min(size, 200)
        depth = max((trace.max_depth for trace in known), default=20) + min(size // 3, 30)
        # Many edits never stop, so a run on an input of the failing one's size is cut short.
        steps, depth = 2000 + 60 * calls, min(15 + 3 * depth, 1000)
        self.short = replace(_BUDGET, depth=depth, steps=steps, seconds=0.01 + steps * 2e-6)
        self.long = replace(_BUDGET, depth=max(_BUDGET.depth, self.short.depth))
        solved = [each.outcome for each in map(trials.solved, trials.inputs) if each]
        values = [[each.result, each.arguments] for each in solved]
        # Some edits nest a list in itself, so that it takes very long to compare.
        self._most_parts = MOST_PARTS + 5 * count_parts([values, trials.inputs], MOST_ITEMS)
        self._cost_of_run = _COST_OF_RUN + 10 * size
        spec = trials.task.spec
        self._keeps_arguments = isinstance(spec, Returns) and spec.changes is not None

    def at(self, args: Arguments, is_short: bool = True) -> Glance:
        self.trials.reset()
        given, made = self.trials.arguments_for(args)
        done = run_counted(self.trials.fn, given, self.short if is_short else self.long)
        self.cost += self._cost_of_run + len(done.steps)
        self.cost += _COST_OF_TIMEOUT * (done.stopped in (Stop.SECONDS, Stop.CLOCK))
        kept, work = given if self._keeps_arguments else (), None
        is_plain = type(done.result) in ATOMS and not kept
        parts = 0 if is_plain else count_parts([done.result, *kept], self._most_parts)
        self.cost += 5 * parts
        if not (done.stopped or done.error or parts > self._most_parts):
            things = {id(each): each for each in (*given, done.result, *self.trials.reach.objects)}
            pens = [each for each in things.values() if isinstance(each, Pen)]
            self.cost += _COST_OF_STROKE * sum(len(pen.lines) for pen in pens)
            work = Work(
                result=copied(done.result),
                arguments=tuple(map(copied, kept)),
                output=done.printed.getvalue(),
                ending=None,
                pens=list(map(copied, pens)),
                made=made,
            )
        return Glance(args, work, done.stopped or None, done.steps, done.call_count)
