"""Faults that a run shows with no example: a lost result, code that never runs, repeated work."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from inspect import CO_GENERATOR
from types import GeneratorType

from hanoi_edu.checking.inputs import size_of
from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.values import ATOMS, fields_of
from hanoi_edu.tutor.definition import place_in
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.shared_state import one_list_many_times
from hanoi_edu.tutor.syntax import called_name, names_in
from hanoi_edu.tutor.trial import Trial, comparable
from hanoi_edu.tutor.trials import Trials

_CALLS_READ = 2000


def evident_fault(trials: Trials, trial: Trial) -> Finding | None:
    """The first fault that this one run shows, whatever it was meant to give."""
    checks = (_lost_result, _lost_change, _unrun_generator, _uncalled_helper, one_list_many_times)
    return next(filter(None, (check(trials, trial) for check in checks)), None)


def _lost_result(trials: Trials, trial: Trial) -> Finding | None:
    for child, found in unused_results(trials, trial):
        if found.call and _is_needed(trials, trial, found.call, child):
            return replace(found, is_confirmed=True)
    return None


def unused_results(trials: Trials, trial: Trial) -> Iterator[tuple[Call, Finding]]:
    """Each call that returned a value on a line that does nothing with it, the last one first."""
    calls = [call for call in trial.run.trace.calls[1:_CALLS_READ] if call.result is not None]
    for child in reversed(calls):
        caller, place = trial.caller(child), trial.called_at(child)
        if not (caller and place and trials.program.is_recursive(child.name)):
            continue
        match trials.statement_at(caller, place.line):
            case ast.Expr(value=value) if _only_works_out(value, child.name):
                if not child.function.is_generator:
                    words = _("`{call}` returned `{value}`, and line {line} does not use it.")
                    fact = words.format(
                        call=trial.name(child), value=describe(child.result), line=place.line
                    )
                    facts = (fact, *ends_without_return(trials, trial, caller))
                    yield child, Finding("result-dropped", trial, caller, place, False, facts)


def _only_works_out(value: ast.expr, name: str) -> bool:
    """True for a call of this name, alone or in a sum or the like."""
    if isinstance(value, ast.BinOp):
        return _only_works_out(value.left, name) or _only_works_out(value.right, name)
    return isinstance(value, ast.Call) and called_name(value) == name


def _is_needed(trials: Trials, trial: Trial, caller: Call, child: Call) -> bool:
    """False if the call may have been made for its effect, so that its value can be ignored."""
    is_pure = trials.program.is_pure(child.name, _atoms(child))
    if is_pure and not trials.program.can_print(child.name):
        return True
    if caller.function is not child.function:
        return False
    last = trial.last_place(child)
    returned = getattr(last and trials.statement_at(child, last.line), "value", None)
    if not is_silent(caller):
        return is_pure and isinstance(child.result, list | dict | set) and bool(child.result)
    if trial.run.failed or trial.run.result is not None:
        return False
    solved = trials.solved(trial.args)
    if solved:
        return solved.outcome.result is not None
    identity = trial.run.trace.identity
    is_given = type(child.result) not in ATOMS and trial.root is not None
    given = trial.root.values[: len(trial.args)] if trial.root and is_given else ()
    is_callers_own = identity(child.result) in map(identity, given)
    return not (is_callers_own or isinstance(returned, ast.Constant | ast.UnaryOp))


def _lost_change(trials: Trials, trial: Trial) -> Finding | None:
    """A recursive function that returns and prints nothing, and changes only its own variable."""
    for call, statement in statements_run(trials, trial) if not trial.run.trace.output else ():
        match statement:
            case ast.AugAssign(target=ast.Name(id=name)) if name in call.args:
                program, atoms = trials.program, _atoms(call)
                is_idle = program.is_pure(call.name, atoms) and not program.can_print(call.name)
                is_idle = is_idle and not program.has_return_value(call.name)
                if is_idle and program.is_recursive(call.name) and not call.function.is_generator:
                    fact = _(
                        "Line {line} changes `{name}` only inside one call, and no call returns it."
                    ).format(line=statement.lineno, name=name)
                    place = place_in(call.function.code, statement.lineno)
                    return Finding("result-dropped", trial, call, place, True, (fact,))
    return None


def _atoms(call: Call) -> set[str]:
    return {name for name, value in call.args.items() if type(value) in ATOMS}


def is_silent(call: Call) -> bool:
    """True if it returned None, and its code does not say so."""
    return call.returned and call.result is None and not call.says_none


def ends_without_return(trials: Trials, trial: Trial, call: Call) -> tuple[str, ...]:
    """The sentence that says so, if the call ran to the end of its function."""
    last = trial.last_place(call)
    statement = trials.statement_at(call, last.line) if last and is_silent(call) else None
    if statement is None or isinstance(statement, ast.Return):
        return ()
    return (_("`{call}` ends without reaching a `return`.").format(call=trial.name(call)),)


def statements_run(trials: Trials, trial: Trial) -> Iterator[tuple[Call, ast.stmt]]:
    """Each statement that ran, with the first call that ran it."""
    seen = set()
    for call in trial.run.trace.calls[:_CALLS_READ]:
        for line in dict.fromkeys(trial.lines(call)):
            if (call.function, line) not in seen:
                seen.add((call.function, line))
                if statement := trials.statement_at(call, line):
                    yield call, statement


def _unrun_generator(trials: Trials, trial: Trial) -> Finding | None:
    """A line that makes a generator, or a `map`, from which nothing is ever taken."""
    own = trials.program.names
    lazy = {code.co_name for code in trials.reach.codes if code.co_flags & CO_GENERATOR}
    if not (lazy or "map" in trials.reach.names):
        return None
    items = trial.run.result if type(trial.run.result) is list else []
    for call, statement in statements_run(trials, trial):
        fault = "result-dropped"
        words = _(
            "`{code}` on line {line} does no work until something takes its items, and nothing "
            "does. So that call never ran."
        )
        match statement:
            case ast.Expr(value=ast.Yield(value=ast.Call() as made)) if called_name(made) in lazy:
                if not any(type(item) is GeneratorType for item in items):
                    continue
                fault = "wrong-combination"
                words = _("Line {line} yields the generator `{code}` itself.")
            case ast.Expr(value=ast.Call() as made) if called_name(made) in lazy:
                pass
            case ast.Return(value=ast.Call() as made) if {called_name(made), call.name} <= lazy:
                pass
            case ast.Expr(value=ast.Call(func=ast.Name(id="map")) | ast.GeneratorExp() as made):
                if not own & names_in(made):
                    continue
            case _:
                continue
        fact = words.format(code=ast.unparse(made)[:80], line=statement.lineno)
        place = place_in(call.function.code, statement.lineno)
        question = _("Which items should line {line} hand on?")
        if call.function.is_generator and lazy & names_in(made):
            question = _("That call makes a generator. How could line {line} `yield` its items?")
        question = question.format(line=place.line)
        return Finding(fault, trial, call, place, True, (fact,), question)
    return None


def _uncalled_helper(trials: Trials, trial: Trial) -> Finding | None:
    """A recursive function inside the checked one, which does no other work and never names it."""
    root = trial.root
    outer = next((f for f in trials.program.functions if root and f.name == root.name), None)
    if root is None or outer is None or trial.run.trace.recursive_calls or trial.run.failed:
        return None
    helpers = [each for each in outer.body if isinstance(each, ast.FunctionDef)]
    rest = [each for each in outer.body if each not in helpers]
    nodes = [node for statement in rest for node in ast.walk(statement)]
    has_loop = any(isinstance(node, ast.For | ast.While | ast.comprehension) for node in nodes)
    returned = outer.body[-1].value if isinstance(outer.body[-1], ast.Return) else None
    does_work = has_loop or root.printed or isinstance(returned, ast.Call | ast.BinOp | ast.Compare)
    if does_work and trials.verdict(trial) is not False:
        return None
    for helper in helpers:
        others = (each for each in outer.body if each is not helper)
        is_named = any(helper.name in names_in(each) for each in others)
        if trials.program.is_recursive(helper.name) and not is_named:
            place = place_in(root.function.code, outer.end_lineno or outer.lineno)
            fact = _(
                "Line {first} defines `{helper}`, but `{call}` ends at line {line} without ever "
                "calling it."
            ).format(
                first=helper.lineno, helper=helper.name, call=trial.name(root), line=place.line
            )
            question = _("A `def` only names the steps. Which line should start them?")
            return Finding("result-dropped", trial, root, place, True, (fact,), question)
    return None


def repeated_work(trial: Trial, share: float) -> Finding | None:
    """At least this share of the calls work out a number that an earlier call has returned.

    A call that prints or builds a list is left out, as each repeat adds to the answer.
    """
    trace = trial.run.trace
    counted = [
        call
        for call in trace.recursive_calls[:5000]
        if call.children and isinstance(call.result, int | float) and not trace.output
    ]
    first: dict[str, Call] = {}
    repeats = [
        call
        for call in counted
        if first.setdefault(repr((call.name, comparable(call.values), call.result)), call)
        is not call
    ]
    # Equal parts of one input, such as a tree's leaves, are different problems.
    is_one_walk = trace.call_count <= 2 * size_of(trial.args)[0] or any(map(fields_of, trial.args))
    if not repeats or len(repeats) < share * len(counted) or (share and is_one_walk):
        return None
    fact = _("`{call}` is worked out more than once.").format(call=trial.name(repeats[0]))
    return Finding("repeated-work", trial, repeats[0], trial.called_at(repeats[0]), True, (fact,))
