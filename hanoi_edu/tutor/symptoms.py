"""Faults that a run shows with no example: a lost result, code that never runs, shared state."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from inspect import CO_GENERATOR
from types import GeneratorType
from typing import Any

from hanoi_edu.checking.inputs import Arguments, size_of
from hanoi_edu.checking.running.reach import Variable
from hanoi_edu.checking.running.values import pack
from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.values import ATOMS, fields_of
from hanoi_edu.tutor.edits import Edit
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.program import Definition, place_in
from hanoi_edu.tutor.structure_edits import copying_edits
from hanoi_edu.tutor.syntax import called_name, names_in
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trial, Trials, comparable

_CALLS_READ = 2000


def evident_fault(trials: Trials, trial: Trial) -> Finding | None:
    """The first fault that this one run shows, whatever it was meant to give."""
    checks = (_lost_result, _lost_change, _unrun_generator, _uncalled_helper, _one_list_many_times)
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


def _one_list_many_times(trials: Trials, trial: Trial) -> Finding | None:
    """The result holds one list several times, and is another if a line stores copies instead."""
    stored, count = _most_repeated(trial)
    if count < 2 or not trials.may_repeat or trial.outcome is None:
        return None
    for definition in trials.program.definitions:
        for edit, name in list(copying_edits(definition.node)):
            with suppress(SyntaxError), definition.edited(edit):
                other = trials.afresh(trial.args, SIDE_BUDGET)
                is_cause = other.outcome and _most_repeated(other)[1] < count
                if not is_cause or _work(other) == _work(trial):
                    continue
                fact = _(
                    "`{value}` stands {count} times in the result, and all of them are one and the "
                    "same object. Line {line} stores it, and it is changed afterwards."
                ).format(value=describe(stored), count=count, line=edit.line)
                is_enough = trials.verdict(other) is not False or _is_undone(definition, name)
                place = definition.place(
                    edit.line if is_enough else _first_change(definition, edit, name)
                )
                question = _("What should be stored, so that later changes do not reach it?")
                return Finding("shared-state", trial, None, place, True, (fact,), question)
    return None


def _work(trial: Trial) -> Any:
    return pack([trial.run.result, trial.run.arguments])


def _most_repeated(trial: Trial) -> tuple[Any, int]:
    """The list, dict or set that a returned or changed list holds most often, and how often."""
    found: tuple[Any, int] = (None, 0)
    for value in (trial.run.result, *trial.run.arguments):
        items = value.values() if isinstance(value, dict) else value
        parts = list(items)[:_CALLS_READ] if isinstance(value, list | tuple | dict) else []
        mutable = {id(part): part for part in parts if isinstance(part, list | dict | set)}
        for key, count in Counter(id(part) for part in parts if id(part) in mutable).items():
            found = max(found, (mutable[key], count), key=lambda pair: pair[1])
    return found


def _is_undone(definition: Definition, name: str) -> bool:
    return f"{name}.pop(" in ast.unparse(definition.node)


def _first_change(definition: Definition, storing: Edit, name: str) -> int:
    """The first line that adds to the list of this name, or else the line that stores it."""
    for node in ast.walk(definition.node):
        match node:
            case ast.AugAssign(target=held) | ast.Call(func=ast.Attribute(held, "append")):
                if ast.unparse(held) == name:
                    return node.lineno
    return storing.line


def left_behind(trials: Trials, earlier: Sequence[Arguments], args: Arguments) -> Finding | None:
    """A variable that makes `args` give something else after the `earlier` inputs, or itself."""
    variables = trials.reach.variables
    if not (variables and trials.may_repeat):
        return None
    trials.reset()
    before = [pack(variable.get()) for variable in variables]
    first = trials.again(args)
    if first.run.failed or (is_right := trials.verdict(first)) is False:
        return None
    trials.reset()
    for later in (trials.again(each) for each in (*earlier, args, args)):
        if later.args is not args or _has_same_outcome(trials, first, later):
            continue
        changed = [v for v, old in zip(variables, before, strict=True) if pack(v.get()) != old]
        changed.sort(key=lambda variable: trials.program.origin(variable) is None)
        if not changed or not _has_same_outcome(trials, first, trials.afresh(args)):
            return None
        of_object = not (changed[0].is_default or trials.program.origin(changed[0]))
        if of_object and not (earlier and is_right) and not _has_piled_up(first, later):
            return None  # it may be the job of a method to change its object
        return _kept_between_runs(trials, changed[0], first, later)
    return None


def _has_same_outcome(trials: Trials, first: Trial, later: Trial) -> bool:
    if (verdict := trials.verdict(later)) is not None:
        return verdict
    return _given_by(first) == _given_by(later)


def _given_by(trial: Trial) -> Any:
    """What a run returned or, if that is None, what it printed."""
    done = trial.outcome
    return done and (done.output if done.result is None else pack(done.result))


def _has_piled_up(first: Trial, later: Trial) -> bool:
    old, new = (each.outcome and each.outcome.result for each in (first, later))
    if isinstance(old, list | str) and isinstance(new, list | str):
        return len(new) > len(old) > 0 and old in (new[: len(old)], new[-len(old) :])
    return type(old) is int and type(new) is int and old > 1 and new >= 2 * old


def _kept_between_runs(trials: Trials, variable: Variable, first: Trial, later: Trial) -> Finding:
    headline = _("`{call}` does not do the same each time that it is run.")
    facts = [_("`{name}` keeps its contents from one run to the next.").format(name=variable.name)]
    results = [describe(each.outcome.result) for each in (first, later) if each.outcome]
    if len(set(results)) == 2:
        words = _("In a first run it returned `{first}`. After other runs it returned `{later}`.")
        facts.insert(0, words.format(first=results[0], later=results[1]))
    question = _(
        "Which variable or list still exists after a call has returned? What is still in it "
        "when the next call begins?"
    )
    headline = headline.format(call=trials.task.call_text(first.args))
    place = trials.program.origin(variable) or trials.program.first_assignment(variable.name)
    return Finding("shared-state", later, None, place, True, tuple(facts), question, headline)


def changed_argument(trials: Trials, trial: Trial) -> Finding | None:
    """The first line that changes what the first call was given."""
    trial = trials.with_variables(trial)
    identity, last = trial.run.trace.identity, None
    waiting = list(trial.root.values[: len(trial.args)]) if trial.root else []
    given: dict[int, Any] = {}
    for value in waiting:  # the list grows
        if type(value) not in ATOMS and identity(value) not in given and len(given) < _CALLS_READ:
            given[identity(value)] = pack(value)
            parts = value if isinstance(value, dict) else fields_of(value) or {}
            waiting += value if isinstance(value, list | tuple) else parts.values()
    for step, held in trial.states():
        for name, value in held.items():
            if last and identity(value) in given and pack(value) != given[identity(value)]:
                fact = _("Line {line} changes `{name}`, which is the caller's own data.")
                facts: tuple[str, ...] = (fact.format(line=last.line, name=name),)
                place = place_in(last.call.function.code, last.line)
                if skipped := _skipped_undo(trials, trial, last.call, last.line):
                    words = _("Line {line} returns before line {undo} can undo that.")
                    place = trial.last_place(last.call) or place
                    facts = (*facts, words.format(line=place.line, undo=skipped))
                question = _("Could it work on a copy, or could a later line undo the change?")
                return Finding("shared-state", trial, last.call, place, True, facts, question)
        last = step if step.kind == "line" else last
    return None


def _skipped_undo(trials: Trials, trial: Trial, call: Call, line: int) -> int | None:
    """A later line that assigns to the same item as this line does, and that the call never ran."""
    match trials.program.statements_at(call.function.code, line):
        case [function, *_, ast.Assign(targets=[target])]:
            same = (
                node.lineno
                for node in ast.walk(function)
                if isinstance(node, ast.Assign) and node.lineno > trial.lines(call)[-1]
                if ast.unparse(node.targets[0]) == ast.unparse(target)
            )
            return next(same, None)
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
