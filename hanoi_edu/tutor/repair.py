"""Program repair: search for a small edit that makes the function right. It is never shown."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from inspect import ismethod
from math import hypot, prod
from typing import NamedTuple

from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.restraint import NotRepeatable
from hanoi_edu.checking.running.values import MOST_ITEMS
from hanoi_edu.checking.specs import Arguments
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts, doubtful_calls
from hanoi_edu.tutor.bounding import MOST_PARTS, count_parts
from hanoi_edu.tutor.edits import Edit, calls_of_itself, calls_of_siblings, edits
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.further_tests import nearby_inputs, smaller_inputs
from hanoi_edu.tutor.omissions import omission_edits
from hanoi_edu.tutor.plausibility import Fit, commonness, oddness, repeated_calls, usual_weight
from hanoi_edu.tutor.program import Definition
from hanoi_edu.tutor.repair_from_solution import borrowed_edits, shared_lines
from hanoi_edu.tutor.structure_edits import structure_edits
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trial, Trials, comparable

MOST_TRIES = 1500  # edited copies
MOST_CALLS = 60_000  # in all runs of them together
_COST_OF_STOP = {
    "depth": 200,
    "steps": 2000,
    "seconds": 20_000,
    "clock": 20_000,
}  # counted as calls
_NEARBY_BUDGET = replace(SIDE_BUDGET, calls=150, depth=50)
_LARGEST_TEST = 2000  # calls of the solution; larger inputs are left out
_OF_SKIPPED_LINES = ("shared-state", "early-return", "result-dropped")  # perhaps wrongly indented
_ENOUGH_TESTS = 5  # with so many, the first edit that passes them all is taken
_MOST_PARTIAL, _MOST_PAIRED = 30, 4  # edits that mend only some inputs, and are looked at further
_DOUBT = 0.6  # before any test; the most usual edit has the weight 1
_SLIGHT = 0.2  # of the best edit's weight; a lighter edit is no rival
_MAJORITY = 0.6  # of the weight of the edits that pass, which one line must have


class Repair(NamedTuple):
    place: Place
    fault: str | None  # if the edit alone tells it
    trial: Trial  # the edited copy's run on the failing input
    is_complete: bool  # False if another input, which failed before, still fails
    adds_case: bool
    rivals: tuple["Repair", ...] = ()  # other likely edits of the same line
    may_be_chance: bool = False  # the tests are so easy to pass that they show no kind of fault


class _Candidate(NamedTuple):
    definition: Definition
    edit: Edit
    is_unlikely: bool  # it counts only if it mends every input
    usual: float  # 1 for the most usual slips

    @property
    def place(self) -> Place:
        return self.definition.place(self.edit.line)


def find_repair(
    trials: Trials, failing: Trial, seen: Finding | None, marks: CallVerdicts
) -> tuple[Repair | None, set[Place]]:
    """Try the edits, likeliest first, until one passes so many tests that it is no chance.

    With few tests, many edits pass by chance. Then all are tried, and must agree on the line.
    Gives the repair, if one stands out, and the places of all the edits that were seen to pass.
    """
    search = _RepairSearch(trials, failing, seen, marks)
    complete: list[tuple[float, Repair]] = []
    partial: list[_Candidate] = []
    for candidate in _likeliest_first(trials, failing, seen, marks):
        if search.is_spent:
            break
        if candidate.usual < _SLIGHT * max((weight for weight, _r in complete), default=0):
            continue  # it could hardly change the outcome
        with search.trying(candidate) as is_in_force:
            if not (is_in_force and search.mends_suspect(candidate.edit)):
                continue
            if search.first_failure() is not None:
                partial += [] if candidate.is_unlikely else [candidate]
                continue
            repair = search.repair(candidate, is_complete=True)
            fit = search.fit(candidate, repair)
            if trials.has_solution and fit.spoiled > 1:
                continue
            if search.has_enough_tests and fit.is_flawless:
                return repair, {repair.place}
            complete.append((fit.weight, repair))
    if complete:
        return _by_majority(complete, search.chance), {repair.place for _w, repair in complete}
    return search.one_of_several(partial[:_MOST_PARTIAL]), set()


def _by_majority(repairs: list[tuple[float, Repair]], chance: float) -> Repair | None:
    """The weightiest repair on the line that outweighs all others, and mere chance."""
    lines: dict[Place, float] = defaultdict(float)
    for weight, repair in repairs:
        lines[repair.place] = hypot(lines[repair.place], weight)  # like edits count for less
    place = max(lines, key=lines.__getitem__)
    if lines[place] <= _MAJORITY * (chance + sum(lines.values())):
        return None
    ranked = sorted((each for each in repairs if each[1].place == place), key=lambda e: -e[0])
    (most, best), *others = ranked
    rivals = tuple(repair for weight, repair in others if weight >= _SLIGHT * most)
    return best._replace(rivals=rivals, may_be_chance=chance > _DOUBT / 2)


class _RepairSearch:
    """The tests of one search. Its methods run whichever edits are in force."""

    def __init__(
        self, trials: Trials, failing: Trial, seen: Finding | None, marks: CallVerdicts
    ) -> None:
        self.trials, self.failing, self.answers = trials, failing, marks.answers
        self.tries = self.calls = 0
        self._latest_runs: list[Trial] = []  # with the edit that is in force
        suspect = marks.suspect if marks.suspect not in marks.right_alone else None
        args = trials.as_input(suspect, failing) if suspect else None
        is_known = bool(suspect and args is not None and self.answers.right_value(failing, suspect))
        smaller = smaller_inputs(trials, failing)
        is_known = is_known or any(comparable(each) == comparable(args or ()) for each in smaller)
        self.first = args if args is not None and is_known else failing.args
        # Calls that are exactly the solution's are right, whatever an edit of them may mend.
        is_settled = seen and seen.fault == "wrong-combination" and not failing.run.failed
        is_first = seen and seen.call is (suspect if is_known else failing.root)
        self.right_calls = self._calls_of(seen.call) if seen and is_settled and is_first else None
        self.tests = [
            args
            for args in (
                failing.args,
                *(a for a in trials.inputs if a is not failing.args),
                *smaller,
            )
            if (expected := trials.solved(args)) and expected.outcome.call_count <= _LARGEST_TEST
            if args is not self.first
        ]
        stated = (
            call for call in marks.is_right if self.answers.verdict(failing, call) is not None
        )
        self.stated = [a for call in stated if (a := trials.as_input(call, failing)) is not None]
        is_exercise = bool(trials.task.solution)  # whose inputs were chosen to find each slip
        needs_more = len(trials.inputs) < _ENOUGH_TESTS or (trials.has_solution and not is_exercise)
        nearby = nearby_inputs(trials, failing) if needs_more else []
        # For each: whether the unedited function is right or, if that is not known, ends well.
        self.nearby = [(args, not self._misses(args)) for args in nearby]
        known = map(trials.solved, (self.first, *self.tests, *nearby))
        outcomes = [each.outcome for each in known if each]
        # The weight of the possibility that an edit passes every test by chance.
        self.chance = _DOUBT * prod(map(commonness, outcomes)) * 0.5 ** len(self.answers.texts)
        self.has_enough_tests = len(outcomes) >= _ENOUGH_TESTS and self.chance < _DOUBT / 30
        self.chance *= 0.3 if failing.run.failed else 1  # few edits even make it end well
        self._oddness = {each: oddness(each.node) for each in trials.program.definitions}

    @property
    def is_spent(self) -> bool:
        return self.tries >= MOST_TRIES or self.calls >= MOST_CALLS

    @contextmanager
    def trying(self, candidate: _Candidate) -> Iterator[bool]:
        """Put an edit in force. Gives False if it does not compile."""
        self.tries, is_entered = self.tries + 1, False
        self._latest_runs = []
        with suppress(SyntaxError, NotRepeatable), candidate.definition.edited(candidate.edit):
            is_entered = True
            yield True
        if not is_entered:
            yield False

    @cached_property
    def _first_budget(self) -> Budget:
        """Many edits never stop, so a run on an input of the failing one's size is cut short."""
        expected = self.trials.solved(self.failing.args)
        traces = (expected and expected.trace, self.failing.run.trace)
        known = [trace for trace in traces if trace and not trace.stopped]
        calls = 100 + 5 * max((trace.call_count for trace in known), default=100)
        depth = 10 + 2 * max((trace.max_depth for trace in known), default=15)
        return replace(SIDE_BUDGET, calls=calls, depth=min(depth, 1000), steps=2000 + 25 * calls)

    @cached_property
    def _most_parts(self) -> int:
        """Some edits nest a list in itself, so that it takes very long to compare."""
        known = [each.outcome for each in map(self.trials.solved, self.trials.inputs) if each]
        values = [[each.result, each.arguments] for each in known]
        return MOST_PARTS + 5 * count_parts([values, self.trials.inputs], MOST_ITEMS)

    def _run(self, args: Arguments, budget: Budget | None = None) -> Trial:
        is_first = not any(args is each for each in self.tests) or args is self.failing.args
        budget = budget or (self._first_budget if is_first else SIDE_BUDGET)
        trial = self.trials.afresh(args, budget, self._most_parts)
        trace = trial.run.trace
        self._latest_runs.append(trial)
        self.calls += trace.call_count + _COST_OF_STOP.get(trace.stopped or "", 0)
        return trial

    def _verdict(self, trial: Trial) -> bool | None:
        """By the expected results, and by the learner's answers on any of its calls."""
        if trial.outcome is None and not trial.run.failed:  # its values are too large
            return False
        verdict = self.trials.verdict(trial)
        if verdict is False or not self.answers.texts or trial.root is None:
            return verdict
        said = [self.answers.verdict(trial, call) for call in trial.run.trace.calls[:100]]
        return False if False in said or trial.run.failed else verdict or said[0]

    def _is_acceptable(self, trial: Trial) -> bool:
        return not trial.run.failed and self._verdict(trial) is not False

    def mends_suspect(self, edit: Edit) -> bool:
        # A choice that was never undone may have cut the failing run very short.
        trial = self._run(self.first, SIDE_BUDGET if edit.fault == "shared-state" else None)
        if not self._verdict(trial):
            return False
        return self.right_calls is None or self.right_calls <= self._calls_of(trial.root)

    def _calls_of(self, call: Call | None) -> Counter[str]:
        """Without further arguments, such as an accumulator, which the solution may not have."""
        children, count = call.children if call else (), len(self.failing.args)
        first = int(ismethod(self.trials.fn))
        return Counter(repr(comparable(child.values[: first + count])) for child in children)

    def first_failure(self) -> Arguments | None:
        for args in self.tests:
            if not self._verdict(self._run(args)):
                self.tests.sort(key=lambda each: each is not args)  # it may well fail the next too
                return args
        return next((a for a in self.stated if not self._is_acceptable(self._run(a))), None)

    def nearby_misses(self) -> list[bool]:
        """For each nearby input that it fails: whether the unedited function passes that one."""
        return [was_fine for args, was_fine in self.nearby if self._misses(args)]

    def _misses(self, args: Arguments) -> bool:
        """A run that is only too long shows nothing."""
        trial = self._run(args, _NEARBY_BUDGET)
        return trial.run.trace.stopped != "calls" and not self._is_acceptable(trial)

    def repair(self, candidate: _Candidate, is_complete: bool) -> Repair:
        trial = self._run(self.failing.args, SIDE_BUDGET)
        return Repair(
            candidate.place, candidate.edit.fault, trial, is_complete, candidate.edit.adds_case
        )

    def fit(self, candidate: _Candidate, repair: Repair) -> Fit:
        """How well an edit that has just passed the tests fits the code and the other inputs."""
        edit, function = candidate.edit, candidate.definition.node
        misses = self.nearby_misses()
        before, now = _lines_run(self.failing), _lines_run(repair.trial)
        ever = now.union(*map(_lines_run, self._latest_runs))
        with edit.applied():
            gain = oddness(function) - self._oddness[candidate.definition]
            kept = {getattr(node, "lineno", 0) for node in ast.walk(function)}
        file = candidate.definition.function.__code__.co_filename
        written = {getattr(node, "lineno", 0) for node in ast.walk(function)}
        before -= {(file, line) for line in {edit.line} | (written - kept)}
        return Fit(
            usual=candidate.usual,
            gain_in_oddness=gain,
            spoiled=misses.count(True),
            unmended=misses.count(False),
            idle_lines=len(before - ever),
            skipped_lines=len(before - now),
            woken_lines=len(now - before - {(file, edit.line)}),
        )

    def one_of_several(self, partial: list[_Candidate]) -> Repair | None:
        """An edit that mends the suspect call, where a second fault spoils other inputs."""
        before = self._passed() if partial else set()
        gains: list[tuple[int, _Candidate]] = []
        for candidate in partial:
            with self.trying(candidate):
                after = self._passed()
                gains.append((len(after - before) if after >= before else -1, candidate))
        gains.sort(key=lambda pair: -pair[0])
        for _gain, candidate in gains[: _MOST_PAIRED if self.has_enough_tests else 0]:
            with self.trying(candidate), candidate.edit.applied():
                if self._has_partner(candidate):
                    return self.repair(candidate, is_complete=False)
        repairs = []
        for gain, candidate in gains:
            if gain == gains[0][0] and gain >= (0 if self.answers.texts else 1):
                with self.trying(candidate):
                    repair = self.repair(candidate, is_complete=False)
                    if not self._only_avoids_lines(candidate, repair):
                        repairs.append((0.4**candidate.edit.rarity, repair))
        return _by_majority(repairs, 0.3 / (1 + gains[0][0]) ** 2) if repairs else None

    def _only_avoids_lines(self, candidate: _Candidate, repair: Repair) -> bool:
        """True if an edited condition leads round some lines, which may well hold the fault."""
        is_condition = isinstance(candidate.edit.parent, ast.If | ast.Compare | ast.BoolOp)
        is_condition = is_condition and not candidate.edit.fault and not self.failing.run.failed
        return is_condition and bool(_lines_run(self.failing) - _lines_run(repair.trial))

    def _passed(self) -> set[int]:
        return {id(args) for args in self.tests if self._verdict(self._run(args))}

    def _has_partner(self, first: _Candidate) -> bool:
        """True if, with this edit in force, a usual edit of another line mends all the rest."""
        failing = self._run(self.first_failure() or self.first)
        for second in _likeliest_first(self.trials, failing, None, CallVerdicts()):
            is_usual = second.edit.rarity != 3 and not second.is_unlikely
            if is_usual and second.place != first.place and not self.is_spent:
                with self.trying(second) as is_in_force:
                    is_right = is_in_force and self.first_failure() is None
                    if is_right and self._verdict(self._run(self.first)):
                        return not self.nearby_misses()
        return False


def _likeliest_first(
    trials: Trials, failing: Trial, seen: Finding | None, marks: CallVerdicts
) -> list[_Candidate]:
    """The edits of the lines that ran outside right calls, likeliest first.

    Lines of other cells and lines that the solution has too are unlikely. Lines of the suspect
    call and of a recursive function are likely, and so is the later of two lines.
    """
    top = marks.suspect if marks.answers.texts else failing.root
    program, doubtful = trials.program, doubtful_calls(top, marks) if top else []
    recursive = [call for call in doubtful if program.is_recursive(call.name)]
    suspects = [call for call in recursive if call is (seen and seen.call or marks.suspect)]
    ran, recursing, suspected = (_lines_run(failing, c) for c in (doubtful, recursive, suspects))
    borrows, ranked = not _is_evident(seen), []
    for definition in program.definitions:
        code = definition.function.__code__
        shared = shared_lines(definition.node, trials.model)
        is_elsewhere, twins = trials.is_elsewhere(code), repeated_calls(definition.node)
        for node in ast.walk(definition.node):  # an `elif` may be skipped because it is one
            if isinstance(node, ast.If) and node.orelse:
                for lines in (s for s in (ran, suspected) if (code.co_filename, node.lineno) in s):
                    lines.add((code.co_filename, node.orelse[0].lineno))
        for edit in _all_edits(trials, definition.node, borrows):
            line = code.co_filename, edit.line
            if line in ran or edit.fault in _OF_SKIPPED_LINES:
                is_shared = edit.line in shared and not edit.fault
                is_suspected = line in suspected or edit.rarity < 0
                is_suspected |= edit.fault == "shared-state" and edit.rarity == 0
                rank = (is_elsewhere, is_shared, not is_suspected)
                order = (*rank, edit.rarity, line not in recursing, -edit.line)
                is_unlikely = is_elsewhere or is_shared
                usual = usual_weight(edit) * 0.2**is_unlikely * 2 ** (edit.line in twins)
                ranked.append((order, _Candidate(definition, edit, is_unlikely, usual)))
    return [candidate for _order, candidate in sorted(ranked, key=lambda pair: pair[0])]


def _lines_run(trial: Trial, calls: list[Call] | None = None) -> set[tuple[str, int]]:
    """The file and the number of each line that these calls ran, or else the first 500."""
    return {
        (call.function.code.co_filename, line)
        for call in (trial.run.trace.calls[:500] if calls is None else calls)
        for line in (call.function.code.co_firstlineno, *trial.lines(call))
    }


def _is_evident(seen: Finding | None) -> bool:
    """True if the trace shows the fault so plainly that a piece of the solution would hide it."""
    if seen is None:
        return False
    is_past_the_end = seen.fault == "base-case-missing" and seen.trial.run.failed
    return is_past_the_end or seen.fault == "result-dropped"


def _all_edits(trials: Trials, function: ast.FunctionDef, borrows: bool) -> Iterator[Edit]:
    own = trials.program.names
    yield from calls_of_itself(function, own)
    recursive = [
        each for each in trials.program.functions if trials.program.is_recursive(each.name)
    ]
    yield from calls_of_siblings(function, recursive)
    yield from edits(function, own)
    yield from structure_edits(function, own)
    yield from omission_edits(function, own)
    for each in ast.walk(function):
        if borrows and isinstance(each, ast.FunctionDef):
            yield from borrowed_edits(each, trials.model, own)
