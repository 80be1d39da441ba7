"""The kind of fault that a repair shows, and the call in which it is made."""

import ast

from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.values import pack
from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.values import ATOMS
from hanoi_edu.tutor.algorithmic_debugging import (
    CallVerdicts,
    Parting,
    began_alike,
    first_parting,
    is_isolated,
)
from hanoi_edu.tutor.candidates import Candidate, EditOrigin
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.repair import Repair, RepairSearch
from hanoi_edu.tutor.syntax import called_name, names_in, nodes_in
from hanoi_edu.tutor.trial import Trial, is_pen
from hanoi_edu.tutor.trials import Trials

_OF_BASE_CASES = ("base-case-missing", "base-case-wrong")  # a trace cannot tell them apart
_MOST_RIVALS = 4  # repairs of one line, which must agree on the kind of fault
_FEW_TESTS = -3  # from this luck on, the report says that a repair may be chance
_EASY_TESTS = -0.7  # from this luck on, an edit that passes shows no kind of fault


def from_repairs(
    search: RepairSearch, place: Place, repairs: list[Repair], seen: Finding, marks: CallVerdicts
) -> Finding:
    """A kind of fault is named only if the trace and each likely edit of the line agree on it."""
    trials, trial, repair = search.trials, search.failing, repairs[0]
    edit = repair.candidate.edit
    causes = [
        _cause(trials, trial, each, search.traced(each), seen, marks)
        for each in repairs[: 1 if trials.is_exercise else _MOST_RIVALS]
    ]
    (fault, call), kinds = causes[0], {kind for kind, _call in causes}
    is_same_case = (seen.fault, fault) == _OF_BASE_CASES and not edit.fault
    seen_kind = fault if is_same_case else seen.fault
    if not trials.has_solution and seen_kind not in (None, "crash"):
        kinds.add(seen_kind)
    is_telling = repair.is_complete and not repair.candidate.is_far_fetched
    is_telling = (is_telling or trials.is_exercise) and search.tests.luck < _EASY_TESTS
    if place != repair.place or kinds - {fault} or not (is_telling or fault == seen_kind):
        fault = None
    words = _("With one small change at line {line}, every input that was tried comes out right.")
    if not trials.has_solution and search.tests.luck > _FEW_TESTS:
        words = _(
            "One small change at line {line} would give what you expected. With so few examples, "
            "that may be chance."
        )
    if not repair.is_complete:
        words = _("One small change at line {line} mends a part of this, but not all of it.")
    if edit.adds_case and repair.is_complete and not trial.run.failed:  # no line is at fault
        fact = _("With one more base case, every input that was tried comes out right.")
        question = _("Which inputs need a case of their own, with no further call?")
        if repair.candidate.origin is EditOrigin.BORROWED:
            return Finding(edit.fault, trial, call, None, True, (fact,), question)
        return Finding(None, trial, None, place, True, (fact,), question)
    facts = (*(seen.facts if seen.fault == fault else ()), words.format(line=place.line))
    if trial.run.trace.stopped and seen.call and place.line in trial.lines(seen.call):
        call = seen.call  # the call that is stuck
    # A repaired copy is no source of right values, so with examples alone it blames no call.
    is_shown = trials.has_solution or trial.run.failed or is_isolated(call, marks)
    return Finding(fault, trial, call if is_shown else None, place, repair.is_complete, facts)


def _cause(
    trials: Trials, trial: Trial, repair: Repair, mended: Trial, seen: Finding, marks: CallVerdicts
) -> tuple[str | None, Call]:
    """The kind of fault and its call follow from where the run parts from the repaired run."""
    root, place, told = trial.root, repair.place, repair.candidate.edit.fault
    assert root is not None
    parting = first_parting(trial, mended, marks)
    call = parting.call if parting else root
    if place.line not in trial.lines(call):
        suspects = (each for each in trial.run.trace.calls if not marks.is_right.get(each))
        call = next((each for each in suspects if place.line in trial.lines(each)), call)
        parting = None
    if place.text.startswith("def "):  # a default gives an accumulator its first value
        return "base-case-wrong", call
    if told == "early-return" and place.line not in trial.lines(call):
        return "result-dropped" if trials.is_exercise else None, call  # its loop never ran
    may_lack_case = trials.is_exercise or trials.program.always_recurses(place.function)
    if repair.candidate.edit.adds_case and not may_lack_case:
        return None, call  # the base case that it has may be the one at fault
    if told:
        return told, call
    kind = _kind_of_change(trials, trial, mended, seen, parting, call)
    code = repair.candidate.definition.function.__code__
    statement = trials.program.statements_at(code, place.line)[-1]
    if kind == "base-case-missing" and isinstance(statement, ast.If):
        kind = "base-case-wrong"  # it is there, for too few inputs
    is_sure = trials.is_exercise or _fits(trials, kind, statement, repair.candidate)
    return kind if is_sure else None, call


def _fits(trials: Trials, kind: str | None, statement: ast.stmt, candidate: Candidate) -> bool:
    """True if the edited code is of the sort in which this kind of fault is made."""

    def calls_in(node: ast.AST) -> list[ast.Call]:
        calls = (each for each in nodes_in(node) if isinstance(each, ast.Call))
        return [each for each in calls if trials.program.is_recursive(called_name(each))]

    edit, function, calls = candidate.edit, candidate.definition.node, calls_in(statement)
    is_in_call = any(edit.parent in nodes_in(call) or call is edit.change[0] for call in calls)
    match kind, statement:
        case "base-case-wrong", ast.If(body=body):
            tests = [each for each in nodes_in(function, ast.expr) if isinstance(each, ast.If)]
            return len(tests) == 1 or not any(map(calls_in, body))
        case "wrong-combination", ast.Assign([ast.Subscript()]) | ast.AugAssign(ast.Subscript()):
            return True
        case "wrong-smaller-call", _:
            return is_in_call
        case "wrong-combination", ast.If() | ast.For() | ast.While():
            return False
        case "wrong-combination", ast.Assign() | ast.AugAssign() | ast.Expr():
            return (bool(calls) and not is_in_call) or any(map(is_pen, trials.inputs[0]))
    return True


def _kind_of_change(
    trials: Trials, trial: Trial, mended: Trial, seen: Finding, parting: Parting | None, call: Call
) -> str | None:
    twin = parting.twin if parting else None
    if seen.fault == "shared-state":
        return seen.fault
    if trial.run.trace.stopped == "depth":
        is_stuck = any(began_alike(child, call) for child in call.children)
        is_missing = twin and not twin.children and (is_stuck or seen.fault == "base-case-missing")
        return "base-case-missing" if is_missing else "no-progress"
    if parting and parting.calls_differ:
        return _fault_in_calls(trials, trial, mended, parting)
    if not call.returned:
        is_avoided = twin and not twin.children
        is_avoided = twin and is_avoided and trial.lines(call)[-1] not in mended.lines(twin)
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
    if needed and not ended_at_first_test(trials, trial, call):
        return None  # a base case for too many inputs, or a step that gives up too early
    return "base-case-missing" if mine and trial.run.failed else "base-case-wrong"


def ended_at_first_test(trials: Trials, trial: Trial, call: Call) -> bool:
    statements = {trials.statement_at(call, line) for line in trial.lines(call)}
    return sum(isinstance(each, ast.If) for each in statements) <= 1


def loops_run(trials: Trials, trial: Trial, call: Call) -> list[ast.stmt]:
    """The loops whose bodies this call ran."""
    return [
        loop
        for line in set(trial.lines(call))
        for loop in trials.program.statements_at(call.function.code, line)
        if isinstance(loop, ast.For | ast.While) and loop.lineno < line
    ]


def _ran_loop_with_call(trials: Trials, trial: Trial, call: Call) -> bool:
    """A loop over the answer of one smaller call does not count."""
    bodies = (getattr(loop, "body", []) for loop in loops_run(trials, trial, call))
    return any(call.name in names_in(statement) for body in bodies for statement in body)
