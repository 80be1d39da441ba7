"""Faults of shared data: a list stored many times, leftovers of a run, a changed argument."""

import ast
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from hanoi_edu.checking.inputs import Arguments
from hanoi_edu.checking.running.reach import Variable
from hanoi_edu.checking.running.values import pack
from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.values import ATOMS, fields_of
from hanoi_edu.tutor.definition import Definition, place_in
from hanoi_edu.tutor.edits import Edit
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.structure_edits import copying_edits
from hanoi_edu.tutor.trial import Trial
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials

_PARTS_READ = 2000  # of a value


def one_list_many_times(trials: Trials, trial: Trial) -> Finding | None:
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
        parts = list(items)[:_PARTS_READ] if isinstance(value, list | tuple | dict) else []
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
        if type(value) not in ATOMS and identity(value) not in given and len(given) < _PARTS_READ:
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
