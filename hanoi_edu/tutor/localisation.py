"""Decide which call, which line and which kind of fault explain a wrong run."""

import ast
from dataclasses import replace

from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.values import ATOMS
from hanoi_edu.tutor import symptoms
from hanoi_edu.tutor.algorithmic_debugging import (
    CallVerdicts,
    Parting,
    first_parting,
    lowest_wrong_call,
)
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.program import place_in
from hanoi_edu.tutor.repair import Repair, find_repair
from hanoi_edu.tutor.trials import (
    SIDE_BUDGET,
    Solved,
    Trial,
    Trials,
    comparable,
    is_pen,
)

_STEP_FAULTS = {"wrong-smaller-call", "wrong-combination", "early-return", "result-dropped"}


def blame(trials: Trials, args: Arguments, marks: CallVerdicts, budget: Budget) -> Finding | None:
    """What is wrong for this one of the inputs, or None if the runs do not show it."""
    earlier = trials.inputs[: next(at for at, each in enumerate(trials.inputs) if each is args)]
    trial = trials.afresh(args, budget)
    if not trial.run.failed and (carried := symptoms.left_behind(trials, earlier, args)):
        return carried
    if trials.verdict(trial) is not False or trial.root is None:
        return None
    suspect = lowest_wrong_call(trials, trial, marks)
    assert suspect is not None
    seen = _from_trace(trials, trial, suspect, marks)
    repair = find_repair(trials, trial, seen, marks) if trials.may_repeat else None
    if repair:
        found = _from_repair(trials, trial, repair, seen, marks)
        if repair.is_complete:
            return replace(found, is_confirmed=True)
        # An edit that mends only some inputs counts if the trace does not speak against it.
        if seen is None or (seen.fault.startswith("wrong-") and found.fault in _STEP_FAULTS):
            return found
    return seen or _from_helpers(trials, trial) or Finding("wrong-combination", trial, None, None)


def _from_helpers(trials: Trials, trial: Trial) -> Finding | None:
    """No call could be judged and no edit helps, so only the kind of fault can be estimated."""
    calls = [c for c in trial.run.trace.calls[:200] if trials.program.is_recursive(c.name)]
    if not calls or trial.run.failed:
        return None
    if lost := symptoms.lost_result(trials, trial):
        return lost
    if not any(_smaller_calls(call) for call in calls):
        return _base_case(trials, trial, calls[0])
    only_passes_on = all(
        comparable([call.result]) == comparable([call.children[-1].result])
        for call in calls
        if call.children
    )
    fault = "wrong-smaller-call" if only_passes_on else "wrong-combination"
    return Finding(fault, trial, None, None)


def _from_trace(trials: Trials, trial: Trial, suspect: Call, marks: CallVerdicts) -> Finding | None:
    trace = trial.run.trace
    if trace.stopped:
        return symptoms.endless(trials, trial) if trace.stopped == "depth" else None
    if suspect in marks.right_alone:
        return Finding("shared-state", trial, suspect, None)
    if not suspect.returned:
        return symptoms.crashed(trials, trial)
    args = trials.as_input(suspect, trial)
    expected = trials.solved(args) if args is not None else None
    last = trial.last_place(suspect)
    is_silent = suspect.result is None and not (last and last.text == "return None")
    if is_silent and expected and expected.outcome.result is not None:
        return symptoms.dropped(trials, trial, suspect)
    if not suspect.children:
        return _base_case(trials, trial, suspect)
    if symptoms.needs_no_call(trials, trial, suspect) and _smaller_calls(suspect):
        # The learner's own base case lies lower than the solution's.
        lower = [c for c in suspect.children if c not in marks.is_right and not c.children]
        if lower:
            return Finding("base-case-wrong", trial, lower[0], trial.last_place(lower[0]))
        return Finding("base-case-missing", trial, suspect, trial.last_place(suspect))
    return _step(trials, trial, suspect, expected, marks)


def _smaller_calls(call: Call) -> list[Call]:
    return [child for child in call.children if child.name == call.name]


def _base_case(trials: Trials, trial: Trial, call: Call) -> Finding:
    """A wrong call that made no call. In a loop, that may only mean that no item needed one."""
    place = trial.last_place(call)
    if _returns_from_loop(trials, trial, call):
        return Finding("early-return", trial, call, place)
    if _ran_loop_with_call(trials, trial, call):
        if call.values[:1] in (("",), ([],), (0,)):
            return Finding("base-case-missing", trial, call, place)
        return Finding("wrong-combination", trial, call, None)
    if place and _reads_memo(trials, trial, call, place):
        return Finding("shared-state", trial, call, None)
    return Finding("base-case-wrong", trial, call, place)


def _reads_memo(trials: Trials, trial: Trial, call: Call, place: Place) -> bool:
    """True if it returned an item of a dictionary that earlier calls could fill."""
    shared = call.args | {variable.name: variable.get() for variable in trials.reach.variables}
    match trials.program.statements_at(call.function.code, place.line)[-1:]:
        case [ast.Return(value=ast.Subscript(value=ast.Name(id=name)))] if call is not trial.root:
            return isinstance(shared.get(name), dict) and bool(shared[name])
    return False


def _step(
    trials: Trials, trial: Trial, call: Call, expected: Solved | None, marks: CallVerdicts
) -> Finding | None:
    """A wrong call with no smaller call that is known to be wrong."""
    if child := symptoms.unused_child(trials, trial, call):
        return Finding("result-dropped", trial, call, trial.called_at(child))
    last = trial.last_place(call)
    if _returns_from_loop(trials, trial, call):
        return Finding("early-return", trial, call, last)
    if not all(marks.is_right.get(child) for child in call.children):
        return None
    if _asks_otherwise(trial, call, expected) and _follows_solution(trials, trial):
        places = {trial.called_at(child) for child in call.children}
        return Finding(
            "wrong-smaller-call", trial, call, places.pop() if len(places) == 1 else last
        )
    return Finding("wrong-combination", trial, call, _combining_line(trials, trial, call))


def _asks_otherwise(trial: Trial, call: Call, solved: Solved | None) -> bool:
    """True if its smaller calls are known to differ from the solution's, in any order."""
    solution = solved.trace.root if solved and solved.trace else None
    if not (solution and _smaller_calls(solution)):
        return False
    asked, needed = (
        {repr(comparable(child.values[: len(trial.args)])) for child in _smaller_calls(each)}
        for each in (call, solution)
    )
    return asked != needed


def _follows_solution(trials: Trials, trial: Trial) -> bool:
    """True unless some input that it gets right shows that it splits the problem in another way."""
    for args in trials.inputs:
        other = trials.afresh(args, SIDE_BUDGET)
        is_telling = other.root and other.root.children and args is not trial.args
        if other.root and is_telling and trials.verdict(other):
            return not _asks_otherwise(other, other.root, trials.solved(args))
    return True


def _combining_line(trials: Trials, trial: Trial, call: Call) -> Place | None:
    """The line that builds on the smaller answers, if only one line can be meant."""
    first, lines = trial.called_at(call.children[0]), trial.lines(call)
    found = set()
    for line in set(lines[lines.index(first.line) :]) if first else ():
        match trials.program.statements_at(call.function.code, line)[-1:]:
            case [ast.Assign(value=ast.Call(func=ast.Name(id=call.name)))]:
                pass
            case [ast.For() | ast.While() | ast.Return(value=ast.Name())]:
                pass
            case [ast.If()] if first and line < first.line:
                pass
            case _:
                found.add(line)
    return place_in(call.function.code, found.pop()) if len(found) == 1 else None


def _loops_at(trials: Trials, call: Call, line: int) -> list[ast.stmt]:
    statements = trials.program.statements_at(call.function.code, line)
    return [each for each in statements if isinstance(each, ast.For | ast.While)]


def _returns_from_loop(trials: Trials, trial: Trial, call: Call) -> bool:
    """True if it ended on a `return` inside a loop that holds a recursive call."""
    place = trial.last_place(call)
    if place is None or not place.text.startswith("return"):
        return False
    return any(_holds_call(loop, call) for loop in _loops_at(trials, call, place.line))


def _ran_loop_with_call(trials: Trials, trial: Trial, call: Call) -> bool:
    """True if it ran the body of a loop that holds a recursive call."""
    return any(
        _holds_call(loop, call) and loop.lineno < line
        for line in set(trial.lines(call))
        for loop in _loops_at(trials, call, line)
    )


def _holds_call(node: ast.AST, call: Call) -> bool:
    names = (getattr(part, "id", getattr(part, "attr", "")) for part in ast.walk(node))
    return call.name in names


def _from_repair(
    trials: Trials, trial: Trial, repair: Repair, seen: Finding | None, marks: CallVerdicts
) -> Finding:
    """The kind of fault follows from where the run parts from the repaired run."""
    root, repaired, place = trial.root, repair.trial.root, repair.place
    assert root is not None and repaired is not None
    if place.text.startswith("def "):  # a default gives an accumulator its first value
        return Finding("base-case-wrong", trial, root, place)
    known = marks if repair.is_complete and trials.model else CallVerdicts(dict(marks.is_right))
    parting = first_parting(root, repaired, known)
    call = parting.call if parting else root
    if not _ran(trial, call, place):
        call, parting = _first_suspect_at(trial, place, marks) or call, None
    found = Finding(repair.fault or "", trial, call, place)
    if repair.fault == "early-return" and not _ran(trial, call, place):
        return replace(found, fault="result-dropped")  # the loop that holds the return never ran
    if repair.fault:
        return found
    if seen and seen.fault == "shared-state":
        return replace(seen, place=place)
    if trial.run.trace.stopped == "depth" and seen:
        return replace(found, fault=_fault_in_endless_run(seen, parting))
    if parting and parting.calls_differ:
        return replace(found, fault=_fault_in_calls(trials, trial, repair.trial, parting))
    if parting and not call.returned and _ends_before_crash(trial, call, repair, parting.twin):
        return replace(found, fault="base-case-missing")
    return replace(found, fault=_fault_in_ending(trials, trial, call, seen))


def _first_suspect_at(trial: Trial, place: Place, marks: CallVerdicts) -> Call | None:
    """The first call that ran this line and is not known to be right."""
    suspects = (call for call in trial.run.trace.calls if not marks.is_right.get(call))
    return next((call for call in suspects if _ran(trial, call, place)), None)


def _fault_in_endless_run(seen: Finding, parting: Parting | None) -> str:
    has_base_case = parting is not None and not parting.twin.children
    is_missing = has_base_case and seen.fault == "base-case-missing"
    return "base-case-missing" if is_missing else "no-progress"


def _ends_before_crash(trial: Trial, call: Call, repair: Repair, twin: Call) -> bool:
    """True if the repaired call is a base case, which never reaches the line that failed."""
    return not twin.children and trial.lines(call)[-1] not in repair.trial.lines(twin)


def _ran(trial: Trial, call: Call, place: Place) -> bool:
    return place.line in trial.lines(call)


def _recursive_children(trials: Trials, call: Call) -> list[Call]:
    return [child for child in call.children if trials.program.is_recursive(child.name)]


def _questions(trial: Trial, call: Call, children: list[Call]) -> list[str]:
    """The arguments of these smaller calls in a fixed order, without what is only handed on."""
    identity = trial.run.trace.identity
    handed_on = {identity(value) for value in call.values if type(value) not in ATOMS}
    return sorted(
        repr(
            [None if _is_handed_on(v, identity(v) in handed_on) else pack(v) for v in child.values]
        )
        for child in children
    )


def _is_handed_on(value: object, is_callers: bool) -> bool:
    return is_pen(value) or (is_callers and type(value) not in ATOMS)


def _fault_in_calls(trials: Trials, trial: Trial, repaired: Trial, parting: Parting) -> str:
    call, twin = parting.call, parting.twin
    mine, needed = _recursive_children(trials, call), _recursive_children(trials, twin)
    if not (mine or needed) and (call.children or not trials.program.is_recursive(call.name)):
        return "wrong-combination"  # a plain helper got the wrong arguments
    if mine and _questions(trial, call, mine) == _questions(repaired, twin, needed):
        return "wrong-combination"  # the right calls, with the wrong work between them
    if (mine and needed) or _ran_loop_with_call(trials, trial, call):
        return "wrong-smaller-call"
    return "base-case-missing" if mine and trial.run.failed else "base-case-wrong"


def _fault_in_ending(trials: Trials, trial: Trial, call: Call, seen: Finding | None) -> str:
    if not call.returned:
        return seen.fault if seen and seen.fault == "base-case-missing" else "crash"
    is_base_case = trials.program.is_recursive(call.name) and not _recursive_children(trials, call)
    if is_base_case and not _ran_loop_with_call(trials, trial, call):
        return "base-case-wrong"
    return "wrong-combination"
