"""What the trace shows of a run that never ended, raised an error, or gave None."""

import ast
from collections import Counter
from collections.abc import Iterable, Sized
from dataclasses import replace
from itertools import islice, pairwise

from hanoi_edu.checking.inputs import size_of
from hanoi_edu.checking.running.call import Place
from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.values import ATOMS
from hanoi_edu.tutor.algorithmic_debugging import began_alike
from hanoi_edu.tutor.definition import place_in
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.remarks import IN_PLACE
from hanoi_edu.tutor.symptoms import ends_without_return, is_silent, statements_run
from hanoi_edu.tutor.syntax import called_name, names_in
from hanoi_edu.tutor.trial import Trial
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials

_CHAIN_READ = 60  # calls of an endless chain


def endless(trials: Trials, trial: Trial) -> Finding:
    """Why a chain of calls has no end."""
    chain = list(islice(trial.run.trace.descent(), _CHAIN_READ))
    recursive = Counter(call.function for call in chain)
    chain = [call for call in chain if recursive[call.function] > 1] or chain

    def found(fault: str | None, call: Call, *facts: str) -> Finding:
        words = _("`{call}` calls `{smaller}`.")
        step = [words.format(call=trial.name(call), smaller=trial.name(c)) for c in call.children]
        place = _base_test(trials, trial, call) if fault == "base-case-missing" else None
        place = place or trial.last_place(call)
        return Finding(fault, trial, call, place, False, (*step[-1:], *facts))

    for call, stop in _jumps_past_base_case(trials, chain):
        return found("no-progress", call, _("That jumps past `{stop}`.").format(stop=stop))
    if trials.program.always_recurses(chain[0].name):  # a base case would stand before line one
        first = chain[0].function.code, (trial.lines(chain[0]) or [0])[0]
        has_loop = chain[0].function.has_loop
        fact = _("Every way through `{name}` leads to another call.").format(name=chain[0].name)
        if (last := trial.last_place(chain[0])) and (test := _test_below(trials, chain[0], last)):
            words = _(
                "Line {line} makes a smaller call before line {test} can test for a base case."
            )
            fact = words.format(line=last.line, test=test)
        place = trial.last_place(chain[0]) if has_loop else place_in(*first)
        return Finding("base-case-missing", trial, chain[0], place, False, (fact,))
    if smallest := next((call for call in chain if needs_no_call(trials, trial, call)), None):
        return found("base-case-missing", smallest)
    for at, call in enumerate(chain):
        if any(began_alike(call, earlier) for earlier in chain[:at]):
            is_used_up = at > 1 and _has_run_out(chain[0], call)
            is_used_up = is_used_up or any(map(_is_empty, call.values[:1]))
            fact = _("That call is already waiting, with the same arguments.")
            return found("base-case-missing" if is_used_up else "no-progress", chain[at - 1], fact)
    for call, following in pairwise(chain):
        pairs = zip(call.values, following.values, strict=False)
        if any(type(old) is type(new) is int and old >= 0 > new for old, new in pairs):
            return found("base-case-missing", call)
    grows = size_of(chain[-1].values) > size_of(chain[0].values)
    repeated = trial.last_place(chain[len(chain) // 2])  # the first calls may take another way
    stuck = next(call for call in chain if trial.last_place(call) == repeated)
    return found("no-progress" if grows else None, stuck)


def _base_test(trials: Trials, trial: Trial, call: Call) -> Place | None:
    """The test for a base case that this call went past, if there is only one."""
    statements = {trials.statement_at(call, line) for line in trial.lines(call)}
    tests = _lines_of_base_tests(statements, call.name)
    return place_in(call.function.code, tests[0]) if len(tests) == 1 else None


def _test_below(trials: Trials, call: Call, place: Place) -> int | None:
    """The line of the first test for a base case that stands below this place."""
    tests = _lines_of_base_tests(trials.program.statements_of(call.name), call.name)
    return min((line for line in tests if line > place.line), default=None)


def _lines_of_base_tests(statements: Iterable[ast.AST | None], name: str) -> list[int]:
    return [
        each.lineno
        for each in statements
        if isinstance(each, ast.If) and isinstance(each.body[-1], ast.Return)
        if not any(name in names_in(part) for part in each.body)
    ]


def _has_run_out(first: Call, later: Call) -> bool:
    pairs = zip(first.values, later.values, strict=False)
    return any(_is_empty(new) and old for old, new in pairs)


def _is_empty(value: object) -> bool:
    return isinstance(value, str | list | tuple | int) and not value


def _jumps_past_base_case(trials: Trials, chain: list[Call]) -> list[tuple[Call, str]]:
    """For a function of one number: each call that steps over a base case, with that case."""
    if not all(len(call.values) == 1 and type(call.values[0]) is int for call in chain):
        return []
    nearby = [(0,), (1,)] if trials.may_repeat and trials.inputs[0][1:] == () else []
    stops = [
        call
        for args in (*trials.inputs, *(nearby if type(trials.inputs[0][0]) is int else ()))
        for call in trials.afresh(args, SIDE_BUDGET).run.trace.calls[:_CHAIN_READ]
        if call.name == chain[0].name and call.returned and type(call.values[0]) is int
        if not smaller_calls(call)
    ]
    return [
        (call, repr(stop))
        for call, following in pairwise(chain)
        for stop in stops
        if min(ends := (call.values[0], following.values[0])) < stop.values[0] < max(ends)
    ]


def smaller_calls(call: Call) -> list[Call]:
    return [child for child in call.children if child.name == call.name]


def needs_no_call(trials: Trials, trial: Trial, call: Call) -> bool:
    """True if the solution is recursive, and has a base case for this call's arguments."""
    args = trials.as_input(call, trial)
    expected = trials.solved(args) if args is not None else None
    if expected is None or expected.recursed:
        return False
    return any(each and each.recursed for each in map(trials.solved, trials.inputs[::-1]))


def crashed(trials: Trials, trial: Trial) -> Finding:
    """Why a run raised an error."""
    call = trial.run.trace.failed_call
    if call is None:
        return Finding("crash", trial)
    place = trial.last_place(call)
    if "NoneType" in str(trial.run.error) and place:
        if made := none_from_method(trials, trial):
            return made
        for child in (each for each in call.children[::-1] if each.result is None):
            args = trials.as_input(child, trial)
            solved = trials.solved(args) if args is not None else None
            is_right = solved.outcome.result is None if solved else child.says_none
            if child.returned and is_right:
                if not _uses_result(trials, trial, call, child, place.line):
                    continue
                words = _("`{call}` returned `None`, and line {line} does not allow for that.")
                facts = (words.format(call=trial.name(child), line=place.line),)
                question = _("What should happen when a smaller call finds nothing?")
                kind = "wrong-combination" if solved else "crash"
                return Finding(kind, trial, call, place, bool(solved), facts, question)
            made_at = trial.called_at(child)
            is_used = not (
                made_at and _stands_alone(trials.statement_at(call, made_at.line), child)
            )
            if child.returned and child.name != "__init__" and is_used:
                found = gave_none(trials, trial, child)
                is_bare = found.place is not None and found.place.text == "return"
                return replace(found, is_confirmed=is_bare) if found.place else _crash(trial, call)
    if place and _is_past_the_end(trials, trial, call, place.line):
        return Finding("base-case-missing", trial, call, place, False, _made_by(trial, call))
    return _crash(trial, call)


def _stands_alone(statement: ast.stmt | None, call: Call) -> bool:
    """True if the statement is nothing but a call of this function."""
    value = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(value, ast.Call) and called_name(value) == call.name


def _uses_result(trials: Trials, trial: Trial, call: Call, child: Call, line: int) -> bool:
    """False if the child's result was put in variables, and that line names none of them."""
    made = trial.called_at(child)
    storing = trials.statement_at(call, made.line) if made and made.line != line else None
    using = trials.statement_at(call, line)
    if not (using and isinstance(storing, ast.Assign)):
        return True
    return any(names_in(target) & names_in(using) - {""} for target in storing.targets)


def _crash(trial: Trial, call: Call) -> Finding:
    return Finding("crash", trial, call, trial.last_place(call), True, _made_by(trial, call))


def _made_by(trial: Trial, call: Call) -> tuple[str, ...]:
    """The sentence that says which line gave this call its arguments."""
    place, words = trial.called_at(call), _("Line {line} made the call `{call}`.")
    return (words.format(line=place.line, call=trial.name(call)),) if place else ()


def _is_past_the_end(trials: Trials, trial: Trial, call: Call, line: int) -> bool:
    """True if it failed because its input was too small for that line."""
    error, values = trial.run.error, call.values
    if isinstance(error, IndexError) and needs_no_call(trials, trial, call):
        return True
    if smaller_calls(call) or not trials.program.is_recursive(call.name):
        return False
    callers = [each for each in trial.path_to(call)[:-1] if each.function is call.function]
    has_worked = any(line in trial.lines(each) for each in callers)
    if isinstance(error, TypeError | AttributeError):  # None, or an item that holds no others
        pairs = zip(callers[-1].values, values, strict=False) if has_worked else ()
        is_item = any(type(new) in ATOMS and type(old) not in ATOMS for old, new in pairs)
        return is_item or ("NoneType" in str(error) and any(value is None for value in values))
    is_empty = any(isinstance(value, Sized | int) and not value for value in values)
    is_of_size = isinstance(error, IndexError | ZeroDivisionError | ValueError)
    return is_of_size and (is_empty or (has_worked and isinstance(error, IndexError)))


def none_from_method(trials: Trials, trial: Trial) -> Finding | None:
    """A line that ran, and uses the None that a method such as `append` or `remove` returns."""
    for call, statement in statements_run(trials, trial):
        value = getattr(statement, "value", None) or getattr(statement, "iter", None)
        for node in ast.walk(value) if value else ():
            match node:
                case ast.Call(func=ast.Attribute(attr=method)) if (
                    method in IN_PLACE - trials.program.names
                    and not (isinstance(statement, ast.Expr) and node is value)
                ):
                    place = place_in(call.function.code, node.lineno)
                    is_stored = isinstance(statement, ast.Assign)  # and perhaps handed on later
                    got = (c for c in call.children if is_stored or trial.called_at(c) == place)
                    is_passed = any(each is None for child in got for each in child.values)
                    fault = "wrong-smaller-call" if is_passed else "wrong-combination"
                    fault = fault if is_passed or smaller_calls(call) else ""
                    words = _(
                        "`{method}` changes a list in place, and returns `None`. Which value do "
                        "you need?"
                    )
                    question = words.format(method=method)
                    return Finding(fault or None, trial, call, place, True, (), question)
    return None


def gave_none(trials: Trials, trial: Trial, call: Call) -> Finding:
    """`call` returned None in place of a value. Follow that None down to the call that made it."""
    while call.says_none and call.children and call.children[-1].result is None:
        if trial.called_at(call.children[-1]) != trial.last_place(call):
            break
        call = call.children[-1]
    place = trial.last_place(call)
    if facts := ends_without_return(trials, trial, call):
        return Finding("result-dropped", trial, call, place, False, facts)
    if is_silent(call) and place and not place.text:  # the source is not known
        return Finding("result-dropped", trial, call, place)
    is_base_case = trials.program.is_recursive(call.name) and not (call.children or call.printed)
    if is_silent(call):  # a bare `return`
        return Finding("base-case-wrong" if is_base_case else "result-dropped", trial, call, place)
    return Finding(None, trial)
