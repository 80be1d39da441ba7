"""Search for one small edit that makes the function right. The learner is never shown it."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.restraint import NotRepeatable
from hanoi_edu.checking.specs import Arguments
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts
from hanoi_edu.tutor.edits import Edit, calls_of_itself, edits
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.program import Definition
from hanoi_edu.tutor.repair_from_solution import borrowed_edits, shared_lines
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trial, Trials, comparable

MOST_TRIES = 800  # edited copies
MOST_CALLS = 50_000  # in all runs of them together
_MOST_SMALLER = 20
_LARGEST_TEST = 2000  # calls of the solution; larger inputs are left out
_OF_SKIPPED_LINES = ("shared-state", "early-return", "result-dropped")  # perhaps wrongly indented


class Repair(NamedTuple):
    place: Place
    fault: str | None  # if the edit alone tells it
    trial: Trial  # the edited copy's run on the failing input
    is_complete: bool  # False if another input, which failed before, still fails


class _Candidate(NamedTuple):
    definition: Definition
    edit: Edit
    is_unlikely: bool  # it counts only if it mends every input


def find_repair(
    trials: Trials, failing: Trial, seen: Finding | None, marks: CallVerdicts
) -> Repair | None:
    """The likeliest edit that mends every input or, failing that, the one that mends most."""
    search = _RepairSearch(trials, failing)
    best, most = None, 0
    for definition, edit, is_unlikely in _likeliest_first(trials, failing, seen, marks):
        if search.tries >= MOST_TRIES or search.calls >= MOST_CALLS:
            break
        search.tries += 1
        with suppress(SyntaxError, NotRepeatable), definition.edited(edit):
            if not (mended := search.passing(failing.args)):
                continue
            passed = 1 + sum(1 for _input in search.passed_inputs())
            is_complete = passed > len(search.others)
            repair = Repair(definition.place(edit.line), edit.fault, mended, is_complete)
            if is_complete:
                return repair
            if passed > max(most, search.earlier + 1) and not is_unlikely:
                best, most = repair, passed
    return best


class _RepairSearch:
    def __init__(self, trials: Trials, failing: Trial) -> None:
        self.trials, self.tries, self.calls = trials, 0, 0
        place = next(at for at, args in enumerate(trials.inputs) if args is failing.args)
        self.earlier, later = place, trials.inputs[place + 1 :]
        self.others = [
            args
            for args in (*trials.inputs[:place], *_smaller_inputs(trials, failing), *later)
            if (expected := trials.solved(args)) and expected.outcome.call_count <= _LARGEST_TEST
        ]
        self._first = failing

    def _budget(self, args: Arguments) -> Budget:
        """Many edits never stop, so the first run of each is cut short early."""
        expected = self.trials.solved(args)
        if args is not self._first.args or expected is None:
            return SIDE_BUDGET
        known = [t for t in (expected.trace, self._first.run.trace) if t and not t.stopped]
        calls = 100 + 5 * max((trace.call_count for trace in known), default=100)
        depth = 15 + 2 * max((trace.max_depth for trace in known), default=20)
        return replace(SIDE_BUDGET, calls=calls, depth=min(depth, 1000), steps=5000 + 50 * calls)

    def passing(self, args: Arguments) -> Trial | None:
        trial = self.trials.afresh(args, self._budget(args))
        self.calls += trial.run.trace.call_count
        return trial if self.trials.verdict(trial) else None

    def passed_inputs(self) -> Iterator[Arguments]:
        """The other inputs, up to the first that fails."""
        for args in self.others:
            if not self.passing(args):
                return
            yield args


def _smaller_inputs(trials: Trials, failing: Trial) -> list[Arguments]:
    """The smaller problems that both the function and the solution ask, as further tests."""
    solved, count = trials.solved(failing.args), len(failing.args)
    solutions = solved.trace.calls[1:_MOST_SMALLER] if solved and solved.trace else []
    asked = [comparable(call.values[:count]) for call in solutions]
    known = list(map(comparable, trials.inputs))
    found = []
    for call in failing.run.trace.calls[1:_MOST_SMALLER]:
        args = trials.as_input(call, failing)
        if args and comparable(args) in asked and comparable(args) not in known:
            known.append(comparable(args))
            found.append(args)
    return found


def _likeliest_first(
    trials: Trials, failing: Trial, seen: Finding | None, marks: CallVerdicts
) -> list[_Candidate]:
    """The edits of the lines that ran outside right calls, the suspect call's lines first.

    Another cell comes last, and before it the lines that the solution has too. The slip is more
    often in the recursive function than in its caller, and of two lines that disagree, it is more
    often the later one.
    """
    program, doubtful = trials.program, failing.run.trace.calls[:1]
    for call in islice(doubtful, 2000):  # the list grows
        doubtful += [child for child in call.children if not marks.is_right.get(child)]
    recursive = [call for call in doubtful if program.is_recursive(call.name)]
    suspects = [call for call in recursive if seen and call is seen.call]
    borrows, ranked = not _is_evident(seen), []
    for definition in program.definitions:
        code = definition.function.__code__
        ran, recursing, suspected = (
            _lines_run(failing, calls, code.co_filename)
            for calls in (doubtful, recursive, suspects)
        )
        shared = shared_lines(definition.node, trials.model)
        is_elsewhere = trials.is_elsewhere(code)
        for edit in _all_edits(trials, definition.node, borrows):
            if edit.line in ran or edit.fault in _OF_SKIPPED_LINES:
                is_shared = edit.line in shared and not edit.fault
                rank = (is_elsewhere, is_shared, edit.line not in suspected)
                order = (*rank, edit.rarity, edit.line not in recursing, -edit.line)
                ranked.append((order, _Candidate(definition, edit, is_elsewhere or is_shared)))
    return [candidate for _order, candidate in sorted(ranked, key=lambda pair: pair[0])]


def _lines_run(trial: Trial, calls: list[Call], file: str) -> set[int]:
    return {
        line
        for call in calls
        if call.function.code.co_filename == file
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
    yield from edits(function, own)
    for each in ast.walk(function):
        if borrows and isinstance(each, ast.FunctionDef):
            yield from borrowed_edits(each, trials.model, own)
