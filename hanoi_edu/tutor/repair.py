"""Program repair: search for a small edit that makes the function right. It is never shown."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from hanoi_edu.checking.recursion.task import Expected
from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.observations import Work
from hanoi_edu.checking.running.restraint import NotRepeatable
from hanoi_edu.checking.running.values import pack
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts
from hanoi_edu.tutor.candidates import Candidate, Candidates
from hanoi_edu.tutor.edit_effects import EditEffects
from hanoi_edu.tutor.edit_tests import EditTests
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.glances import Glance
from hanoi_edu.tutor.plausibility import Signs, weight_of
from hanoi_edu.tutor.trial import Trial
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials

MOST_TRIES = 3000  # edited copies
MOST_STEPS = 2_000_000  # in all runs of them together
_MOST_ENDINGS = 200  # the first edits that end well, among which partial repairs are sought
_MOST_PARTIAL, _MOST_PAIRED = 25, 5  # edits that are tried on every input, and with a second edit
_MOST_PARTNERS, _ENOUGH_PAIRS = 120, 3  # for each of those
_MENDS, _ENDS = 10, 1  # the progress of an edit that passes the first test, or only ends its error


class Extent(Enum):
    """How much of the function an edit mends."""

    ALL = auto()
    NEARLY_ALL = auto()  # all but one nearby input, or all with a second edit
    PART = auto()


class Repair(NamedTuple):
    candidate: Candidate
    signs: Signs
    extent: Extent
    results: tuple[str, ...] | None = None  # equal for two repairs that act alike, if known
    partner: Place | None = None  # the line of a second edit, with which it is right

    @property
    def place(self) -> Place:
        return self.candidate.place

    @property
    def is_complete(self) -> bool:
        return self.extent is Extent.ALL


class RepairSearch:
    def __init__(self, trials: Trials, failing: Trial, seen: Finding, marks: CallVerdicts) -> None:
        self.trials, self.failing, self.tries = trials, failing, 0
        self.candidates = Candidates(trials, failing, seen, marks)
        self.tests = EditTests(trials, failing, seen, marks)
        self._effects = EditEffects(self.tests)
        self._tried: set[Any] = {each.behaviour for each in trials.program.definitions}
        self._endings: list[tuple[Candidate, Glance]] = []

    @property
    def is_spent(self) -> bool:
        return self.tries >= MOST_TRIES or self.tests.glances.cost >= MOST_STEPS

    def attempt(self, candidate: Candidate) -> Repair | None:
        """The repair, if this edit passes every test."""
        with self._trying(candidate) as is_in_force:
            if not is_in_force or (behaviour := candidate.definition.behaviour) in self._tried:
                return None
            self._tried.add(behaviour)
            # A choice that was never undone may have cut the failing run very short.
            is_short = candidate.edit.fault != "shared-state"
            first = self.tests.glances.at(self.tests.first, is_short)
            if self.tests.passes_all(first):
                return self._passing_repair(candidate)
            if first.work and not candidate.is_far_fetched and len(self._endings) < _MOST_ENDINGS:
                self._endings.append((candidate, first))
        return None

    def _passing_repair(self, candidate: Candidate) -> Repair | None:
        """A solution judges the nearby inputs too, of which one may lie outside the contract."""
        signs, results = self._effects.of(candidate)
        if not self.trials.has_solution:
            return Repair(candidate, signs, Extent.ALL, results)
        spoiled, left = (signs.get(name, 0) for name in ("spoils inputs", "leaves inputs wrong"))
        misses = round((spoiled + left) * len(self.tests.nearby))
        if "never recurses" in signs or (spoiled and misses > 1):
            return None
        if misses > 1:
            return Repair(candidate, signs | {"mends a part": 1}, Extent.PART, results)
        return Repair(candidate, signs, Extent.NEARLY_ALL if misses else Extent.ALL, results)

    def traced(self, repair: Repair) -> Trial:
        """The edited copy's run on the failing input."""
        with repair.candidate.definition.edited(repair.candidate.edit):
            return self.trials.afresh(self.failing.args, SIDE_BUDGET)

    @contextmanager
    def _trying(self, candidate: Candidate) -> Iterator[bool]:
        """Put an edit in force. Gives False if it does not compile."""
        self.tries, is_entered = self.tries + 1, False
        with suppress(SyntaxError, NotRepeatable), candidate.definition.edited(candidate.edit):
            is_entered = True
            yield True
        if not is_entered:
            yield False

    def partial_repairs(self) -> Iterator[Repair]:
        """Edits that mend a part, where a second fault spoils the rest, and pairs of edits."""
        before, limit = self.tests.passed(), self.tests.glances.cost + MOST_STEPS // 4
        found = []
        for progress, candidate in self._by_progress()[:_MOST_PARTIAL]:
            if self.tests.glances.cost > limit:
                break
            with self._trying(candidate):
                now = self.tests.passed()
                signs = self._effects.of(candidate)[0] | {
                    "mends a part": progress == _MENDS,
                    "ends the error": _ENDS < progress < _MENDS,
                    "mended share": len(now - before) / max(len(self.tests.rest), 1),
                    "spoils a test": bool(before - now),
                }
                found.append((progress, Repair(candidate, signs, Extent.PART)))
        for progress, repair in found:
            # An edited condition may only lead round the line that holds the fault.
            signs = repair.signs
            avoids = "condition" in signs and "skips lines" in signs and not self.failing.run.failed
            spoils_nearby = self.trials.has_solution and "spoils inputs" in signs
            spoils = signs["spoils a test"] or spoils_nearby
            if progress > _ENDS and not (avoids or (spoils and progress == _MENDS)):
                yield repair
        found.sort(key=lambda pair: -weight_of(pair[1].signs))
        limit = self.tests.glances.cost + MOST_STEPS // 4
        for _progress, repair in found[:_MOST_PAIRED]:
            yield from self._pairs(repair.candidate, limit)

    def _by_progress(self) -> list[tuple[float, Candidate]]:
        """The edits that bring the first test's run closer to what is expected, the best first."""
        tests = self.tests
        start, solved = tests.glances.at(tests.first).work, self.trials.solved(tests.first)

        def closeness(work: Work) -> float:
            return _closeness(work, solved.outcome) if solved else 0

        def progress(work: Work | None) -> float:
            if work is None or self.trials.verdict_on_work(tests.first, work):
                return _MENDS * bool(work)
            return closeness(work) - was if start else _ENDS + 0.01 + closeness(work)

        was = closeness(start) if start else 0
        ranked = [(progress(glance.work), each) for each, glance in self._endings]
        return sorted((p for p in ranked if p[0] > 0), key=lambda p: -p[0] * p[1].weight)

    def _pairs(self, first: Candidate, limit: int) -> list[Repair]:
        """With this edit in force, the usual edits that mend all the rest."""
        found: list[Repair] = []
        tests = self.tests
        with self._trying(first), first.edit.applied():
            lines = set(tests.glances.at(self.failing.args, is_short=False).steps)
            for second in self.candidates.slips(lines)[:_MOST_PARTNERS]:
                if tests.glances.cost > limit or len(found) >= _ENOUGH_PAIRS:
                    break
                with self._trying(second) as is_in_force:
                    if is_in_force and tests.passes_all(tests.glances.at(tests.first)):
                        signs = self._effects.of(second)[0] | first.signs | {"two edits": 1}
                        signs["rarity"] = first.edit.rarity + second.edit.rarity
                        found.append(Repair(first, signs, Extent.NEARLY_ALL, partner=second.place))
        return found


def _closeness(work: Work, expected: Work | Expected) -> float:
    """From 0 to 1: how far two runs gave the same characters. Of a number, only the type counts."""
    if isinstance(expected.result, int | float):
        return type(work.result) is type(expected.result)

    def written(each: Work | Expected) -> Counter[str]:
        value = each.arguments if expected.result is None else each.result
        return Counter((each.output if expected.output else repr(pack(value)))[:300] or " ")

    got, wanted = written(work), written(expected)
    return 2 * (got & wanted).total() / (got.total() + wanted.total())
