"""Fault localisation: the call, the line and the kind of fault, as far as the runs show them."""

import ast
from dataclasses import replace

from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments, Returns
from hanoi_edu.language import _
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.values import ATOMS
from hanoi_edu.tutor import failed_runs, symptoms
from hanoi_edu.tutor.algorithmic_debugging import (
    CallVerdicts,
    Parting,
    began_alike,
    first_parting,
    is_isolated,
    lowest_wrong_call,
)
from hanoi_edu.tutor.failed_runs import smaller_calls
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.program import names_in, place_in
from hanoi_edu.tutor.repair import Repair, find_repair
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trial, Trials, comparable, is_pen

_MOST_COMPARED = 8  # inputs


def blame(trials: Trials, args: Arguments, marks: CallVerdicts, budget: Budget) -> Finding | None:
    """What is wrong for this one of the inputs, or None if it goes right when it is run again.

    The evidence is, in this order: a fault that the run shows by itself, an edit that mends the
    function, and a wrong call that ran only one line that could be at fault.
    """
    earlier = trials.inputs[: next(at for at, each in enumerate(trials.inputs) if each is args)]
    trial = trials.afresh(args, budget)
    if not trial.run.failed and (carried := symptoms.left_behind(trials, earlier, args)):
        return carried
    is_right = trials.verdict(trial)
    if is_right:  # so an earlier run of the learner's own had spoiled it
        return symptoms.left_behind(trials, trials.inputs, args)
    if is_right is None or trial.root is None:
        return None
    if not trial.run.failed and trial.root.function not in trial.valued_functions:
        trial = trials.with_variables(trial)  # a question may be about a changed argument
    suspect = lowest_wrong_call(trials, trial, marks)
    assert suspect is not None
    evident = None if trial.run.trace.stopped else symptoms.evident_fault(trials, trial)
    seen = evident or _from_trace(trials, trial, suspect, marks)
    if evident or (seen.is_confirmed and seen.fault != "crash"):
        return replace(seen, is_evident=True)
    repair, places = find_repair(trials, trial, seen, marks) if trials.may_repeat else (None, set())
    if repair:
        return _from_repair(trials, trial, repair, seen, marks)
    if places - {seen.place} and not trial.run.failed:  # another line can be mended as well
        return replace(seen, place=None, fault=seen.fault if trials.has_solution else None)
    return seen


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
    if not (suspect.children or _loops_run(trials, trial, suspect)):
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
    is_base_case = _ended_at_first_test(trials, trial, call)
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


def _loops_run(trials: Trials, trial: Trial, call: Call) -> list[ast.stmt]:
    """The loops whose bodies this call ran."""
    return [
        loop
        for line in set(trial.lines(call))
        for loop in trials.program.statements_at(call.function.code, line)
        if isinstance(loop, ast.For | ast.While) and loop.lineno < line
    ]


def _ran_loop_with_call(trials: Trials, trial: Trial, call: Call) -> bool:
    """A loop over the answer of one smaller call does not count."""
    bodies = (getattr(loop, "body", []) for loop in _loops_run(trials, trial, call))
    return any(call.name in names_in(statement) for body in bodies for statement in body)


def _from_repair(
    trials: Trials, trial: Trial, repair: Repair, seen: Finding, marks: CallVerdicts
) -> Finding:
    """A kind of fault is named only if the trace and each likely edit of the line agree on it."""
    place = repair.place
    fault, call = _cause(trials, trial, repair, seen, marks)
    kinds = {_cause(trials, trial, rival, seen, marks)[0] for rival in repair.rivals}
    if not trials.has_solution and seen.fault not in (None, "crash"):
        kinds.add(seen.fault)
    if kinds - {fault} or (repair.may_be_chance and fault != seen.fault):
        fault = fault if trial.run.error else None  # "crash" would say that nothing explains it
    words = _("With one small change at line {line}, every input that was tried comes out right.")
    if not repair.is_complete:
        words = _("One small change at line {line} mends a part of this, but not all of it.")
    if repair.adds_case and repair.is_complete and not trial.run.failed:  # no line is at fault
        fact = _("With one more base case, every input that was tried comes out right.")
        question = _("Which inputs need a case of their own, with no further call?")
        return Finding(repair.fault, trial, call, None, True, (fact,), question)
    facts = (*(seen.facts if seen.fault == fault else ()), words.format(line=place.line))
    if trial.run.trace.stopped and seen.call and place.line in trial.lines(seen.call):
        call = seen.call  # the call that is stuck
    if marks.suspect and marks.answers.texts and is_isolated(marks.suspect, marks):
        call = marks.suspect  # the call that the answers have led to
    # A repaired copy is no source of right values, so with examples alone it blames no call.
    is_shown = trials.has_solution or trial.run.failed or is_isolated(call, marks)
    return Finding(fault, trial, call if is_shown else None, place, repair.is_complete, facts)


def _cause(
    trials: Trials, trial: Trial, repair: Repair, seen: Finding, marks: CallVerdicts
) -> tuple[str | None, Call]:
    """The kind of fault and its call follow from where the run parts from the repaired run."""
    root, place = trial.root, repair.place
    assert root is not None
    parting = first_parting(trial, repair.trial, marks)
    call = parting.call if parting else root
    if place.line not in trial.lines(call):
        suspects = (each for each in trial.run.trace.calls if not marks.is_right.get(each))
        call = next((each for each in suspects if place.line in trial.lines(each)), call)
        parting = None
    if place.text.startswith("def "):  # a default gives an accumulator its first value
        return "base-case-wrong", call
    if repair.fault == "early-return" and place.line not in trial.lines(call):
        return "result-dropped", call  # the loop that holds the return never ran
    return repair.fault or _kind_of_change(trials, trial, repair, seen, parting, call), call


def _kind_of_change(
    trials: Trials, trial: Trial, repair: Repair, seen: Finding, parting: Parting | None, call: Call
) -> str | None:
    twin = parting.twin if parting else None
    if seen.fault == "shared-state":
        return seen.fault
    if trial.run.trace.stopped == "depth":
        is_stuck = any(began_alike(child, call) for child in call.children)
        is_missing = twin and not twin.children and (is_stuck or seen.fault == "base-case-missing")
        return "base-case-missing" if is_missing else "no-progress"
    if parting and parting.calls_differ:
        return _fault_in_calls(trials, trial, repair.trial, parting)
    if not call.returned:
        is_avoided = twin and not twin.children
        is_avoided = twin and is_avoided and trial.lines(call)[-1] not in repair.trial.lines(twin)
        return "base-case-missing" if is_avoided or seen.fault == "base-case-missing" else "crash"
    if not trials.program.is_recursive(call.name):
        return None  # a slip in a plain function, which is no fault of the recursion
    is_step = _recursive_children(trials, call) or _ran_loop_with_call(trials, trial, call)
    return "wrong-combination" if is_step else "base-case-wrong"


def _recursive_children(trials: Trials, call: Call) -> list[Call]:
    return [child for child in call.children if trials.program.is_recursive(child.name)]


def _new_arguments(trial: Trial, call: Call, children: list[Call]) -> list[str]:
    """The arguments of these smaller calls in a fixed order, without what is only handed on."""
    identity = trial.run.trace.identity
    handed_on = {identity(value) for value in call.values if type(value) not in ATOMS}
    return sorted(
        repr([None if is_pen(v) or identity(v) in handed_on else pack(v) for v in child.values])
        for child in children
    )


def _fault_in_calls(trials: Trials, trial: Trial, repaired: Trial, parting: Parting) -> str | None:
    call, twin = parting.call, parting.twin
    mine, needed = _recursive_children(trials, call), _recursive_children(trials, twin)
    if not trials.program.is_recursive(call.name):
        return "wrong-smaller-call" if mine and needed else None
    if not (mine or needed) and call.children:
        return "wrong-combination"  # a plain helper got the wrong arguments
    if mine and _new_arguments(trial, call, mine) == _new_arguments(repaired, twin, needed):
        return "wrong-combination"  # the right calls, with the wrong work between them
    if (mine and needed) or _ran_loop_with_call(trials, trial, call):
        return "wrong-smaller-call"
    if needed and not _ended_at_first_test(trials, trial, call):
        return None  # a base case for too many inputs, or a step that gives up too early
    return "base-case-missing" if mine and trial.run.failed else "base-case-wrong"


def _ended_at_first_test(trials: Trials, trial: Trial, call: Call) -> bool:
    statements = {trials.statement_at(call, line) for line in trial.lines(call)}
    return sum(isinstance(each, ast.If) for each in statements) <= 1
