"""Facts of a wrong run that point to a line, but that a right function may show too."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.idle_code import idle_statements
from hanoi_edu.tutor.samples import NONE, type_of
from hanoi_edu.tutor.symptoms import unused_results
from hanoi_edu.tutor.trial import Trial
from hanoi_edu.tutor.trials import Trials

_MOST_UNUSED = 30  # results that are looked at
Line = tuple[str, int]  # a file, and a number


def hints(
    trials: Trials, trial: Trial, ran: set[Line], seen: Finding
) -> Iterator[tuple[str, Finding]]:
    """Each with the name of its kind. `ran` holds the lines that may be at fault."""
    yield from _idle_code(trials, trial, ran)
    unused = islice(unused_results(trials, trial), _MOST_UNUSED)
    found = {e.place: e for child, e in unused if e.call and e.call.function is child.function}
    yield from (("unused result", replace(each, fault=None)) for each in found.values())
    failed = trial.run.trace.failed_call
    is_explained = seen.fault == "base-case-missing"
    if failed and isinstance(trial.run.error, TypeError | AttributeError) and not is_explained:
        yield from (("odd argument", each) for each in _odd_argument(trial, failed))
        yield from (("odd result", each) for each in _odd_result(trials, trial, failed))


def _idle_code(trials: Trials, trial: Trial, ran: set[Line]) -> Iterator[tuple[str, Finding]]:
    for definition in trials.program.definitions:
        for idle in sorted(idle_statements(definition.node)):
            if (definition.function.__code__.co_filename, idle.line) not in ran:
                continue
            kind, words = "idle step", _("Line {line} works out a value, and nothing uses it.")
            if idle.is_parameter:
                words = _("Line {line} replaces `{name}` before its given value is ever read.")
            elif idle.name:
                kind = "unread value"
                words = _("Line {line} puts a value in `{name}`, and nothing reads it.")
            place, fact = definition.place(idle.line), words.format(**idle._asdict())
            question = _("Where should that value go?")
            yield kind, Finding(None, trial, None, place, False, (fact,), question)


def _odd_argument(trial: Trial, failed: Call) -> Iterator[Finding]:
    """The call that failed got another type of value than all the calls above it."""
    above = [each for each in trial.path_to(failed)[:-1] if each.function is failed.function]
    for name, value in failed.args.items() if above else ():
        usual = {type_of(each.args.get(name)) for each in above}
        if type_of(value) not in {*usual, NONE} and (place := trial.called_at(failed)):
            words = _("Line {line} makes the call `{call}`, where `{name}` has another type.")
            fact = words.format(line=place.line, call=trial.name(failed), name=name)
            question = _("Which type of value does `{name}` need?").format(name=name)
            yield Finding(None, trial, above[-1], place, False, (fact,), question)
            return


def _odd_result(trials: Trials, trial: Trial, failed: Call) -> Iterator[Finding]:
    """The line that failed took a base case's result, and a step gives another type of value."""
    child = failed.children[-1] if failed.children else None
    if child is None or child.children or not child.returned or child.result is None:
        return
    place, solved = trial.last_place(child), trials.solved(trial.args)
    wanted = set()
    for statement in trials.program.statements_of(child.name):
        match statement:
            case ast.Return(value=ast.Tuple() | ast.List() as value):
                wanted.add(type(value).__name__.lower())
    if solved and trial.root and trial.root.function is child.function:
        wanted = {type_of(solved.outcome.result)}
    is_used = trial.called_at(child) == trial.last_place(failed)
    if place and is_used and wanted and type_of(child.result) not in wanted:
        words = _("`{call}` returned `{value}` on line {line}, which its caller could not use.")
        fact = words.format(call=trial.name(child), value=describe(child.result), line=place.line)
        question = _("Which type of value should every call return?")
        yield Finding(None, trial, child, place, False, (fact,), question)
