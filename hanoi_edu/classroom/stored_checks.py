"""A stored exercise's check, set against the one that the student's card uses.

A handout's card checks a bank exercise with the bank that is installed, and a teacher's own
exercise with what the handout holds.
"""

import ast
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.specs import Hanoi, Moves, Returns, Spec, inputs_of
from hanoi_edu.exercises.bank import bank
from hanoi_edu.exercises.model import Code, Exercise, FunctionExercise

_FIRST_WITH_DRAWN = 3  # the format, of assignments and of packed exercises alike
_OPTIONS_OF_FORMAT_2 = (
    "recursive", "forbid", "any_order", "changes", "same_end", "returns", "rules",
    "most_calls", "most_depth",
)  # fmt: skip


def as_graded(stored: Exercise, stored_format: int) -> Exercise:
    """A bank exercise that was stored before checks drew inputs gets today's stronger check.

    A Code also learns which of its inputs a student's card may not have tried.
    """
    if not isinstance(stored, FunctionExercise):
        return stored
    check, seen = stored.check, inputs_of(stored.check)
    todays = bank().get(stored.id)
    if isinstance(todays, FunctionExercise) and _is_copy(stored, todays, stored_format):
        check = todays.check if stored_format < _FIRST_WITH_DRAWN else check
    elif isinstance(stored, Code):
        seen = stored.handout_inputs
    if not isinstance(stored, Code):
        return replace(stored, check=check)
    unseen = [place for place, args in enumerate(inputs_of(check)) if args not in seen]
    return replace(stored, check=check, unseen_inputs=unseen)


def _is_copy(stored: FunctionExercise, todays: FunctionExercise, stored_format: int) -> bool:
    """False for a teacher's own exercise that has the id of one in the bank.

    Texts do not count, as releases reword them. Since format 1, inputs and options were added too.
    """
    old, new = stored.check, todays.check
    if type(old) is not type(new) or _code_of(stored) != _code_of(todays):
        return False
    if stored_format == 1:
        return old.recursive == new.recursive and all(a in inputs_of(new) for a in inputs_of(old))
    return _chosen(old) == _chosen(new) and _options(old) == _options(new)


def _code_of(exercise: FunctionExercise) -> tuple[str, str]:
    return exercise.function, ast.dump(ast.parse(f"{exercise.given}\n{exercise.solution}"))


def _chosen(check: Spec) -> list[tuple[Any, ...]]:
    return [] if isinstance(check, Hanoi) else check.chosen_inputs


def _options(check: Spec) -> list[Any]:
    """A function counts as its values for the chosen inputs. `accepts` may be stricter now."""
    inputs = _chosen(check)
    options = [getattr(check, name, None) for name in _OPTIONS_OF_FORMAT_2]
    options = [[each(*args) for args in inputs] if callable(each) else each for each in options]
    ends = list(map(check.ends_of, inputs)) if isinstance(check, Moves) else []
    return [*options, ends, isinstance(check, Returns) and bool(check.accepts)]
