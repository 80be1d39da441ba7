"""Fault localisation: the call, the line and the kind of fault, as far as the runs show them."""

import ast
from dataclasses import replace

from hanoi_edu.checking.specs import Arguments, Returns
from hanoi_edu.language import _
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tutor import failed_runs, symptoms
from hanoi_edu.tutor.algorithmic_debugging import (
    CallVerdicts,
    is_isolated,
    lowest_wrong_call,
)
from hanoi_edu.tutor.causes import ended_at_first_test, from_repairs, loops_run
from hanoi_edu.tutor.definition import place_in
from hanoi_edu.tutor.evidence import LineEvidence
from hanoi_edu.tutor.failed_runs import smaller_calls
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.repair import Repair, RepairSearch
from hanoi_edu.tutor.shared_state import left_behind
from hanoi_edu.tutor.syntax import names_in
from hanoi_edu.tutor.trial import Trial, comparable
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials

_MOST_COMPARED = 8  # inputs
_SHOWN_BY_CALLS = ("wrong-combination", "shared-state", "crash")  # with no line, by a solution


def blame(trials: Trials, args: Arguments, marks: CallVerdicts, budget: Budget) -> Finding | None:
    """What is wrong for this one of the inputs, or None if it goes right when it is run again.

    Unless the run shows the fault by itself, the clues for each line are weighed.
    """
    earlier = trials.inputs[: next(at for at, each in enumerate(trials.inputs) if each is args)]
    trial = trials.afresh(args, budget)
    if not trial.run.failed and (carried := left_behind(trials, earlier, args)):
        return carried
    is_right = trials.verdict(trial)
    if is_right:  # so an earlier run of the learner's own had spoiled it
        return left_behind(trials, trials.inputs, args)
    if is_right is None or trial.root is None:
        return None
    if not trial.run.failed and trial.root.function not in trial.valued_functions:
        trial = trials.with_variables(trial)  # a question may be about a changed argument
    suspect = lowest_wrong_call(trials, trial, marks)
    assert suspect is not None
    evident = None if trial.run.trace.stopped else symptoms.evident_fault(trials, trial)
    seen = evident or _from_trace(trials, trial, suspect, marks)
    is_unnamed = isinstance(trial.run.error, NameError)  # no other line can mend that
    if evident or (seen.is_confirmed and (seen.fault != "crash" or is_unnamed)):
        return replace(seen, is_evident=True)
    if not (trials.may_repeat and trials.program.definitions):
        return seen
    found = _by_evidence(trials, trial, seen, marks)
    is_led_to = marks.answers.texts and is_isolated(suspect, marks)  # by the learner's answers
    return replace(found, call=suspect) if is_led_to else found


def _by_evidence(trials: Trials, trial: Trial, seen: Finding, marks: CallVerdicts) -> Finding:
    search = RepairSearch(trials, trial, seen, marks)
    evidence = LineEvidence(search, seen)
    with trials.program.bounded():
        evidence.gather()
        place, clues = evidence.best()
        repairs = [each for each in clues if isinstance(each, Repair)]
        if place and repairs:
            return from_repairs(search, place, repairs, seen, marks)
    if clues and isinstance(clues[0], Finding):
        return clues[0]
    is_shown = seen.fault in _SHOWN_BY_CALLS and (trials.has_solution or trial.run.failed)
    return replace(seen, place=None, fault=seen.fault if is_shown else None)


def _from_trace(trials: Trials, trial: Trial, suspect: Call, marks: CallVerdicts) -> Finding:
    if trial.run.trace.stopped:
        is_endless = trial.run.trace.stopped == "depth"
        return failed_runs.endless(trials, trial) if is_endless else Finding(None, trial)
    if suspect in marks.right_alone:
        return Finding("shared-state", trial, suspect)
    if trial.run.failed:
        return failed_runs.crashed(trials, trial)
    args = trials.as_input(suspect, trial)
    solved = trials.solved(args) if args is not None else None
    lacks_value = suspect.result is None and (not solved or solved.outcome.result is not None)
    if lacks_value and isinstance(trials.task.spec, Returns) and not trials.task.spec.changes:
        made = failed_runs.none_from_method(trials, trial)
        if (found := made or failed_runs.gave_none(trials, trial, suspect)).place:
            return found
    has_none = type(suspect.result) is list and any(item is None for item in suspect.result)
    if has_none and (made := failed_runs.none_from_method(trials, trial)):
        return replace(made, is_confirmed=False)
    if not is_isolated(suspect, marks):
        return Finding(None, trial)
    if not (suspect.children or loops_run(trials, trial, suspect)):
        return _base_case(trials, trial, suspect)
    return _step(trials, trial, suspect)


def _base_case(trials: Trials, trial: Trial, call: Call) -> Finding:
    """A wrong call that made no call, and ran no loop."""
    place, own = trial.last_place(call), _working_lines(trials, trial, call)
    shared = call.args | {variable.name: variable.get() for variable in trials.reach.variables}
    match place and trials.statement_at(call, place.line):
        case ast.Return(value=ast.Subscript(value=ast.Name(id=name))) if call is not trial.root:
            if isinstance(shared.get(name), dict) and shared[name]:
                fact = _("It took that value from `{name}`, where an earlier call had put it.")
                return Finding("shared-state", trial, call, facts=(fact.format(name=name),))
    if not trials.program.is_recursive(call.name):
        return Finding(None, trial, call)
    ending = place and trials.statement_at(call, place.line)
    is_fixed = not ending or (isinstance(ending, ast.Return) and names_in(ending) == {""})
    if place and is_fixed and place.line in _lines_of_right_runs(trials, call):
        # The same fixed value is right for other calls, so this call should not have got there.
        guard = trials.program.statements_at(call.function.code, place.line)[-2] if ending else None
        is_guarded = isinstance(guard, ast.If) and ending in guard.body
        place = place_in(call.function.code, guard.lineno) if guard and is_guarded else None
    is_base_case = ended_at_first_test(trials, trial, call)
    is_base_case = is_base_case or failed_runs.needs_no_call(trials, trial, call)
    if own and not is_fixed:  # the line that did the work, which need not be the last
        place = place_in(call.function.code, own.pop()) if len(own) == 1 else None
    return Finding("base-case-wrong" if is_base_case else None, trial, call, place)


def _lines_of_right_runs(trials: Trials, call: Call) -> set[int]:
    """The lines of this call's function that the first call of some right run ran."""
    runs = (trials.afresh(args, SIDE_BUDGET) for args in trials.inputs[:_MOST_COMPARED])
    return {
        line
        for each in runs
        if each.root and each.root.function.code is call.function.code and trials.verdict(each)
        for line in each.lines(each.root)
    }


def _step(trials: Trials, trial: Trial, call: Call) -> Finding:
    """A wrong call whose smaller calls are all right for the arguments that they got."""
    last = trial.last_place(call)
    if last and last.text.startswith("return") and call.name + "(" in last.text:
        around = trials.program.statements_at(call.function.code, last.line)
        if any(isinstance(each, ast.For) for each in around):
            fact = _("Line {line} ends the loop at its first smaller call.").format(line=last.line)
            return Finding("early-return", trial, call, last, facts=(fact,))
    args = trials.as_input(call, trial)
    solved = trials.solved(args) if args is not None else None
    twin = solved.trace.root if solved and solved.trace else None
    asked, needed = (
        sorted(repr(comparable(child.values[: len(trial.args)])) for child in smaller_calls(each))
        for each in (call, twin or call)
    )
    is_same = bool(twin and asked) and asked == needed
    lines = _working_lines(trials, trial, call, after_calls=is_same)
    place = place_in(call.function.code, lines.pop()) if len(lines) == 1 and asked else None
    if is_same:
        fact = _("It makes the right smaller calls.")
        return Finding("wrong-combination", trial, call, place, facts=(fact,))
    return Finding(None, trial, call, place)


def _working_lines(trials: Trials, trial: Trial, call: Call, after_calls: bool = False) -> set[int]:
    """The lines of a call that do more than choose a way, or return a variable.

    With `after_calls`, its smaller calls are known to be right, so their lines are left out.
    """
    found = set()
    for line in set(trial.lines(call)):
        match trials.statement_at(call, line):
            case ast.Assign(value=ast.Call(func=ast.Name(id=call.name))) if after_calls:
                pass
            case ast.If() | ast.Return(value=ast.Name()) | ast.Global() | ast.Nonlocal():
                pass
            case ast.Expr(value=ast.Call(func=ast.Name(id="print"))) if call.result is not None:
                pass
            case statement:
                found.add(statement.lineno if statement else line)
    return found
