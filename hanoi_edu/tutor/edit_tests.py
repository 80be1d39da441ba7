"""The tests that an edited copy must pass. They run whichever edits are in force."""

from collections import Counter
from inspect import ismethod
from math import log

from hanoi_edu.checking.specs import Arguments
from hanoi_edu.tracing.budget import Stop
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.further_tests import nearby_inputs, smaller_inputs
from hanoi_edu.tutor.glances import Glance, Glances
from hanoi_edu.tutor.plausibility import commonness
from hanoi_edu.tutor.trial import Trial, comparable
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials

_LARGEST_TEST = 2000  # calls of the solution; larger inputs are left out
_ENOUGH_TESTS = 5  # with so many, an exercise needs no nearby inputs
_CALLS_JUDGED = 100


class EditTests:
    """`first` is the smallest input that is known to fail. The `nearby` ones only add weight."""

    def __init__(self, trials: Trials, failing: Trial, seen: Finding, marks: CallVerdicts) -> None:
        self.trials, self.failing, self._answers = trials, failing, marks.answers
        self.glances = Glances(trials, failing)
        suspect = marks.suspect if marks.suspect not in marks.right_alone else None
        args = trials.as_input(suspect, failing) if suspect else None
        smaller = smaller_inputs(trials, failing)
        is_known = bool(suspect and marks.answers.right_value(failing, suspect)) or any(
            comparable(each) == comparable(args or ()) for each in smaller
        )
        self.first = args if args is not None and is_known else failing.args
        # Calls that are exactly the solution's are right, whatever an edit of them may mend.
        is_settled = seen.fault == "wrong-combination" and not failing.run.failed
        is_first = seen.call is (failing.root if self.first is failing.args else suspect)
        self._right_calls = self._calls_of(seen.call) if is_settled and is_first else None
        others = (each for each in trials.inputs if each is not failing.args)
        self.rest = [
            args
            for args in (failing.args, *others, *smaller)
            if (expected := trials.solved(args)) and expected.outcome.call_count <= _LARGEST_TEST
            if args is not self.first
        ]
        stated = (c for c in marks.is_right if marks.answers.verdict(failing, c) is not None)
        self._stated = [a for call in stated if (a := trials.as_input(call, failing)) is not None]
        has_reference = trials.has_solution and not trials.is_exercise
        needs_more = has_reference or len(trials.inputs) < _ENOUGH_TESTS
        self.nearby = nearby_inputs(trials, failing) if needs_more else []
        known = map(trials.solved, (self.first, *self.rest, *self.nearby))
        chances = [commonness(each.outcome) for each in known if each]
        # The logarithm of the chance that an edit which is no repair passes every test.
        self.luck = sum(map(log, chances)) + log(0.5) * len(marks.answers.texts)

    def verdict(self, glance: Glance) -> bool | None:
        """By the expected result of this input, and by the answers on any of its calls."""
        if glance.work is None:
            return None if glance.stopped == Stop.CLOCK else False
        verdict = self.trials.verdict_on_work(glance.args, glance.work)
        if verdict is False or not self._answers.texts:
            return verdict
        trial = self.trials.afresh(glance.args, SIDE_BUDGET)
        self.glances.cost += 5 * len(glance.steps)
        calls = trial.run.trace.calls[:_CALLS_JUDGED]
        said = [self._answers.verdict(trial, call) for call in calls] or [None]
        return False if False in said or trial.run.failed else verdict or said[0]

    def misses(self, glance: Glance) -> bool:
        """For a nearby input, where a run that is only too long shows nothing."""
        return glance.stopped != Stop.STEPS and self.verdict(glance) is False

    def passes_all(self, first: Glance) -> bool:
        """`first` is the run on that input."""
        if not self.verdict(first):
            return False
        if self._right_calls:
            root = self.trials.afresh(self.first, SIDE_BUDGET).root
            if not self._right_calls <= self._calls_of(root):
                return False
        for args in self.rest:
            if not self._passes(args):
                self.rest.sort(key=lambda each: each is not args)  # it may well fail the next too
                return False
        return not any(self.verdict(self.glances.at(args)) is False for args in self._stated)

    def passed(self) -> set[int]:
        """The identities of those of the `rest` that it passes."""
        return {id(args) for args in self.rest if self._passes(args)}

    def _passes(self, args: Arguments) -> bool:
        return bool(self.verdict(self.glances.at(args, is_short=False)))

    def _calls_of(self, call: Call | None) -> Counter[str]:
        """Without further arguments, such as an accumulator, which the solution may not have."""
        children, count = call.children if call else (), len(self.failing.args)
        first = int(ismethod(self.trials.fn))
        return Counter(repr(comparable(child.values[: first + count])) for child in children)
