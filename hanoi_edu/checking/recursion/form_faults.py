"""Feedback on an answer that is right but for its form."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import WRONG, Feedback
from hanoi_edu.checking.hanoi.recording import LISTS, PRINTED, RETURNED
from hanoi_edu.checking.observe import Seen
from hanoi_edu.checking.recursion.compare import COLLECTIONS, move_faults
from hanoi_edu.checking.recursion.result_forms import (
    LAZY,
    ValuePair,
    argument_parts,
    first_misformed,
    parts_of,
)
from hanoi_edu.checking.recursion.task import Expected, Task
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.specs import Arguments, Hanoi, Moves, Returns
from hanoi_edu.language import N_, _
from hanoi_edu.tracing.describing import describe

_WIDTH = 200
WRONG_FORM = N_("`{call}` gives the right value, but in the wrong form.")


def fault_in_form(task: Task, seen: Seen) -> Feedback | None:
    """For a function whose values or moves are right for every input."""
    if isinstance(task.spec, Hanoi | Moves):
        return _fault_in_moves(task, task.spec, seen)
    calls = zip(task.inputs, task.reference.expected, seen.outcomes, strict=True)
    return next(filter(None, (_fault_in_call(task, *each) for each in calls)), None)


def _fault_in_call(
    task: Task, args: Arguments, expected: Expected, got: Outcome
) -> Feedback | None:
    """Feedback on one call's form, or None. With `accepts`, the result's parts are skipped."""
    spec, forms, call = task.spec, task.reference.forms, task.call_text(args)
    if forms is None or not isinstance(spec, Returns):
        return None
    headline = _(WRONG_FORM).format(call=call)
    parts = parts_of("result", expected.result, got.result, spec.any_order)
    may_be_any_collection = spec.any_order and spec.form == "any"
    if may_be_any_collection and isinstance(expected.result, COLLECTIONS):
        next(parts)
    elif got.is_lazy and LAZY not in forms and isinstance(expected.result, list | tuple):
        return _wrong_form(headline, _is_no_list())
    if not spec.accepts and (part := first_misformed(parts, forms)):
        words = _("Expected `{expected}`, and got `{actual}`.").format(
            expected=describe(expected.result, _WIDTH), actual=describe(got.result, _WIDTH)
        )
        return _wrong_form(headline, words, explain_kind(part))
    parts = argument_parts(expected.arguments, got.arguments)
    if spec.changes is not None and (part := first_misformed(parts, forms)):
        headline = _("`{call}` leaves the right values in its argument, but in the wrong form.")
        return _wrong_form(headline.format(call=call), explain_kind(part))
    return None


def no_generator(call: str, got: Outcome) -> Feedback:
    """Feedback on a call that should have given a generator, whatever its values."""
    headline = _("`{call}` returns `{actual}`, and this exercise asks for a generator.")
    if got.is_lazy:
        headline = _(
            "`{call}` returns another kind of iterator, and this exercise asks for a generator."
        )
    elif isinstance(got.result, list):
        headline = _("`{call}` returns a list, and this exercise asks for a generator.")
    detail = _(
        "A generator hands over its values one at a time, and works out each only when it is "
        "asked for. A function is a generator if it has `yield` in it."
    )
    advice = _(
        "Hand over each value with `yield`. `yield from` hands over all the values of a "
        "recursive call."
    )
    headline = headline.format(call=call, actual=describe(got.result))
    return replace(_wrong_form(headline, detail), advice=(advice,))


def explain_kind(part: ValuePair) -> str:
    """How the kind of the answer's value differs from that of the solution's."""
    if isinstance(part.got, set | frozenset):
        words = _("`{actual}` is a set, and the exercise asks for `{expected}`.")
        if isinstance(part.expected, list | tuple):
            words = _("`{actual}` is a set. The exercise asks for a list, in square brackets.")
    elif isinstance(part.got, str) != isinstance(part.expected, str):
        words = _("`{actual}` is not `{expected}`: only one of the two is a string, in quotes.")
    elif isinstance(part.expected, bool):
        words = _("`{actual}` is a number, and the exercise asks for `True` or `False`.")
    elif isinstance(part.got, bool):
        words = _("`{actual}` is a truth value, and the exercise asks for `{expected}`.")
    elif isinstance(part.expected, int):
        words = _(
            "`{actual}` is not the whole number `{expected}`. Dividing with `/` always gives a "
            "decimal number. Dividing whole numbers with `//` does not."
        )
    else:
        words = _("`{actual}` is a number, and the exercise asks for `{expected}`.")
    return words.format(expected=describe(part.expected), actual=describe(part.got))


def _fault_in_moves(task: Task, spec: Hanoi | Moves, seen: Seen) -> Feedback | None:
    if spec.form == "any":
        return None
    if spec.form == "printed":
        headline = _("The moves are right, but your function does not print them.")
        detail = _("This exercise asks for `print`, with a line for each move: `A -> C`.")
        return None if _prints_moves(task, seen) else _wrong_form(headline, detail)
    headline = _("The moves are right, but the result is not a list of pairs.")
    advice = _('Return a list with one pair for each move, such as `[("A", "B"), ("A", "C")]`.')
    reason = next(_reasons_against_pairs(seen), "")
    return replace(_wrong_form(headline, reason), advice=(advice,)) if reason else None


def _prints_moves(task: Task, seen: Seen) -> bool:
    if not isinstance(task.spec, Moves):
        return seen.evidence is not None and seen.evidence.moves.channel in (PRINTED, LISTS)
    printed = [replace(got, result=None) for got in seen.outcomes]
    return not any(move_faults(task.spec, task.inputs, printed))


def _reasons_against_pairs(seen: Seen) -> Iterator[str]:
    """Each reason why the results are not lists of pairs, starting with the longest result."""
    results: list[Any] = [got.result for got in reversed(seen.outcomes)]
    is_lazy = any(got.is_lazy for got in seen.outcomes)
    labels = seen.evidence.call.labels if seen.evidence else []
    if evidence := seen.evidence:
        is_lazy = evidence.is_lazy
        results = evidence.results[:1] if evidence.moves.channel == RETURNED else [None]
    if is_lazy:
        yield _is_no_list()
    for result in results:
        if isinstance(result, str):
            yield _("It returns one string of text.")
        elif not isinstance(result, list | tuple):
            yield _("It returns `{actual}`.").format(actual=describe(result))
        elif any(isinstance(move, str) for move in result):
            yield _("Its moves are strings of text.")
        elif not all(_is_pair(move, labels) for move in result):
            yield _("Its moves are not pairs of just a source and a target.")


def _is_pair(move: Any, labels: list[Any]) -> bool:
    """A peg's name is one of the `labels`, or one letter or digit."""
    if not (isinstance(move, list | tuple) and len(move) == 2 and type(move[0]) is type(move[1])):
        return False
    return all(peg in labels or len(str(peg)) == 1 for peg in move)


def _is_no_list() -> str:
    return _("It gives a generator or another iterator. `list(...)` makes a list of one.")


def _wrong_form(headline: str, *details: str) -> Feedback:
    return Feedback(WRONG, headline, details, mistake="wrong-form")
