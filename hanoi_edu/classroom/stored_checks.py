"""A stored exercise's check, set against the one that the student's card uses.

A handout's card checks a bank exercise with the bank that is installed, and a teacher's own
exercise with what the handout holds.
"""

import ast
from dataclasses import replace
from itertools import repeat
from typing import Any, cast

from hanoi_edu.checking.specs import Arguments, Hanoi, Moves, Returns, Spec, inputs_of
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.course import our_course
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.kinds.function import FunctionExercise

_FIRST_WITH_DRAWN = 3  # the format, of assignments and of packed exercises alike
_OPTIONS_OF_FORMAT_2 = (
    "recursive", "forbid", "any_order", "changes", "same_end", "returns", "rules",
    "most_calls", "most_depth",
)  # fmt: skip


def with_todays_check(stored: Exercise, stored_format: int) -> Exercise:
    """A bank exercise that was stored before checks drew inputs gets today's stronger check."""
    if stored_format >= _FIRST_WITH_DRAWN or not isinstance(stored, FunctionExercise):
        return stored
    todays = cast(FunctionExercise, our_course().exercises[stored.id])
    return _with_seen(replace(stored, check=todays.check), inputs_of(stored.check))


def with_held_back_inputs(own: Exercise, handed_out: Exercise | None = None) -> Exercise:
    """A teacher's own exercise, which then knows the inputs that its handout does not try.

    After `amend`, that handout is of the exercise as it was first `handed_out`.
    """
    if not isinstance(own, Code):
        return own

    def seen(part: Code) -> list[Arguments]:
        if not isinstance(handed_out, Code):
            return part.handout_inputs
        return [
            arguments
            for old in handed_out.part_exercises
            if old.function == part.function
            for place, arguments in enumerate(inputs_of(old.check))
            if place not in old.unseen_inputs
        ]

    return own.with_each_part(lambda part: cast(Code, _with_seen(part, seen(part))))


def _with_seen(exercise: FunctionExercise, seen: list[Arguments]) -> Exercise:
    unseen = [place for place, args in enumerate(inputs_of(exercise.check)) if args not in seen]
    return replace(exercise, unseen_inputs=unseen) if isinstance(exercise, Code) else exercise


def is_own(stored: Exercise, stored_format: int) -> bool:
    """Whether it is a teacher's own exercise, as far as it shows that itself."""
    todays = our_course().exercises.get(stored.id)
    if isinstance(stored, Code) and isinstance(todays, Code):
        old, new = stored.part_exercises, todays.part_exercises
        return len(old) != len(new) or not all(map(_is_copy, old, new, repeat(stored_format)))
    if isinstance(stored, FunctionExercise) and isinstance(todays, FunctionExercise):
        return not _is_copy(stored, todays, stored_format)
    return type(stored) is not type(todays)


def _is_copy(stored: FunctionExercise, todays: FunctionExercise, stored_format: int) -> bool:
    """Texts do not count, as releases reword them. After format 1, checks grew too."""
    old, new = stored.check, todays.check
    if type(old) is not type(new) or _code_of(stored) != _code_of(todays):
        return False
    if stored_format == 1:
        return old.recursive == new.recursive and all(a in inputs_of(new) for a in inputs_of(old))
    return _chosen(old) == _chosen(new) and _options(old) == _options(new)


def _code_of(exercise: FunctionExercise) -> tuple[str, str]:
    return exercise.function, ast.dump(ast.parse(f"{exercise.given}\n{exercise.solution}"))


def _chosen(check: Spec) -> list[Arguments]:
    return [] if isinstance(check, Hanoi) else check.chosen_inputs


def _options(check: Spec) -> list[Any]:
    """A function counts as its values for the chosen inputs. `accepts` may be stricter now."""
    inputs = _chosen(check)
    options = [getattr(check, name, None) for name in _OPTIONS_OF_FORMAT_2]
    options = [[each(*args) for args in inputs] if callable(each) else each for each in options]
    ends = list(map(check.ends_of, inputs)) if isinstance(check, Moves) else []
    return [*options, ends, isinstance(check, Returns) and bool(check.accepts)]
