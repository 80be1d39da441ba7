"""Faults that a trace shows by itself: no end, a crash, a lost result, state, repeated work."""

import ast
from collections import Counter
from collections.abc import Sequence, Sized
from itertools import islice, pairwise

from hanoi_edu.checking.inputs import size_of
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.values import fields_of
from hanoi_edu.tutor.algorithmic_debugging import began_alike
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.program import place_in
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trial, Trials, comparable

_CHAIN_READ = 30  # calls of an endless chain
_PAST_THE_END = (LookupError, ZeroDivisionError, TypeError, AttributeError, ValueError)


def left_behind(trials: Trials, earlier: Sequence[Arguments], args: Arguments) -> Finding | None:
    """A global or a default that makes `args` give something else after the `earlier` inputs."""
    variables = trials.reach.variables
    if not (variables and trials.may_repeat):
        return None
    trials.reset()
    before = [pack(variable.get()) for variable in variables]
    first = trials.again(args)
    if first.run.failed or trials.verdict(first) is False:
        return None
    trials.reset()
    for later in (trials.again(each) for each in (*earlier, args, args)):
        if later.args is args and not _has_same_outcome(trials, first, later):
            changed = [v for v, old in zip(variables, before, strict=True) if pack(v.get()) != old]
            if not changed:
                return None
            place = trials.program.origin(changed[0])
            return Finding("shared-state", later, None, place, False, changed[0].name, first)
    return None


def _has_same_outcome(trials: Trials, first: Trial, later: Trial) -> bool:
    if (verdict := trials.verdict(later)) is not None:
        return verdict
    seen = [
        each.outcome and (pack(each.outcome.result), each.outcome.output) for each in (first, later)
    ]
    return seen[0] == seen[1]


def endless(trials: Trials, trial: Trial) -> Finding:
    """Why a chain of calls has no end."""
    chain = list(islice(trial.run.trace.descent(), _CHAIN_READ))
    recursive = Counter(call.function for call in chain)
    chain = [call for call in chain if recursive[call.function] > 1] or chain

    def found(fault: str, call: Call) -> Finding:
        return Finding(fault, trial, call, trial.last_place(call))

    if jump := _jump_past_base_case(trials, chain):
        return found("no-progress", jump)
    if trials.program.always_recurses(chain[0].name):  # a base case would stand before line one
        first = place_in(chain[0].function.code, trial.lines(chain[0])[0])
        return Finding("base-case-missing", trial, chain[0], first)
    if smallest := next((call for call in chain if needs_no_call(trials, trial, call)), None):
        return found("base-case-missing", smallest)
    for place, call in enumerate(chain):
        if any(began_alike(call, earlier) for earlier in chain[:place]):
            return found("no-progress", chain[place - 1])
    is_smallest = trial.args is trials.inputs[0] and len(trials.inputs) > 1
    return found("base-case-missing" if is_smallest else "no-progress", chain[0])


def _base_cases(trials: Trials, like: Call) -> list[Call]:
    """The calls of this function that, for some input, returned with no recursive call."""
    return [
        call
        for args in trials.inputs
        for call in trials.afresh(args, SIDE_BUDGET).run.trace.calls[:_CHAIN_READ]
        if call.name == like.name and call.returned
        if not any(child.name == call.name for child in call.children)
    ]


def _jump_past_base_case(trials: Trials, chain: list[Call]) -> Call | None:
    """For a function of one number: the call that steps over the number at which it stops."""
    if not all(len(call.values) == 1 and type(call.values[0]) is int for call in chain):
        return None
    stops = {call.values[0] for call in _base_cases(trials, chain[0])}
    for call, following in pairwise(chain):
        low, high = sorted((call.values[0], following.values[0]))
        if any(type(stop) is int and low < stop < high for stop in stops):
            return call
    return None


def needs_no_call(trials: Trials, trial: Trial, call: Call) -> bool:
    """True if the solution is recursive, and has a base case for this call's arguments."""
    args = trials.as_input(call, trial)
    expected = trials.solved(args) if args is not None else None
    if expected is None or expected.recursed:
        return False
    return any(each and each.recursed for each in map(trials.solved, trials.inputs[::-1]))


def crashed(trials: Trials, trial: Trial) -> Finding:
    """Why a run raised an error."""
    call, error = trial.run.trace.failed_call, trial.run.error
    if call is None:
        return Finding("crash", trial, None, None)
    place = trial.last_place(call)
    if isinstance(error, _PAST_THE_END):
        silent = next(filter(_ends_in_silence, call.children), None)
        if silent and "NoneType" in str(error):
            return dropped(trials, trial, silent)
        if place and _is_past_the_end(trials, trial, call, place.line):
            return Finding("base-case-missing", trial, call, place)
    return Finding("crash", trial, call, place, is_confirmed=True)


def _is_past_the_end(trials: Trials, trial: Trial, call: Call, line: int) -> bool:
    """True if it failed because its input was too small for that line."""
    if isinstance(trial.run.error, IndexError) and needs_no_call(trials, trial, call):
        return True
    if any(child.function is call.function for child in call.children):
        return False
    callers = [each for each in trial.path_to(call)[:-1] if each.function is call.function]
    values = call.values[: len(trial.args)]
    if any(line in trial.lines(each) for each in callers) or any(v is None for v in values):
        return True
    is_empty = any(isinstance(value, Sized | int) and not value for value in values)
    return is_empty and not isinstance(trial.run.error, TypeError | AttributeError)


def _ends_in_silence(call: Call) -> bool:
    return call.returned and call.result is None and not call.says_none


def dropped(trials: Trials, trial: Trial, call: Call) -> Finding:
    """`call` returned None. The fault lies with the lowest call that did so."""
    while call.children and _ends_in_silence(call.children[-1]):
        if not _is_returned(trials, trial, call.children[-1]):
            break
        call = call.children[-1]
    place = trial.last_place(call)
    is_base_case = not call.children and place and place.text.startswith("return")
    return Finding("base-case-wrong" if is_base_case else "result-dropped", trial, call, place)


def _statement_of(trials: Trials, trial: Trial, call: Call) -> ast.stmt | None:
    """The statement that made this call."""
    caller, place = trial.caller(call), trial.called_at(call)
    found = (
        trials.program.statements_at(caller.function.code, place.line) if caller and place else []
    )
    return found[-1] if found else None


def _is_returned(trials: Trials, trial: Trial, call: Call) -> bool:
    return not isinstance(_statement_of(trials, trial, call), ast.Expr)


def unused_child(trials: Trials, trial: Trial, call: Call) -> Call | None:
    """A smaller call that returned a value, on a line that does nothing with it."""
    for child in call.children:
        match _statement_of(trials, trial, child):
            case ast.Expr(
                value=ast.Call(func=ast.Name(id=child.name) | ast.Attribute(attr=child.name))
            ):
                if child.result is not None:
                    return child
    return None


def lost_result(trials: Trials, trial: Trial) -> Finding | None:
    """A recursive call whose value is not used, though that value is all that it gives."""
    for call in reversed([] if trial.run.trace.output else trial.run.trace.calls[:2000]):
        needs_it = trials.program.is_pure or _ends_in_silence(call)
        child = unused_child(trials, trial, call) if needs_it else None
        if child and child.function is call.function:
            return Finding("result-dropped", trial, call, trial.called_at(child))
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
    return Finding("repeated-work", trial, repeats[0], trial.called_at(repeats[0]))
