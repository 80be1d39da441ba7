# type: ignore
"""Forwards to the methods of the kinds, until every importer has switched."""

from hanoi_edu.exercises.kinds.base import letters_in, not_attempted  # noqa: F401
from hanoi_edu.exercises.kinds.written import placeholder  # noqa: F401


def _method(name):
    return lambda exercise, *arguments: getattr(exercise, name)(*arguments)


with_numbers, reference_answer = _method("with_numbers"), _method("reference_answer")
wrong_answers, judge_answer = _method("wrong_answers"), _method("judge")
moves_in, try_order, request = _method("moves_in"), _method("attempt"), _method("request")
judge_observation, is_untouched = _method("judge_observation"), _method("is_untouched")


def try_function(exercise, fn):
    return exercise.attempt(fn)[::2]


def examine_function(exercise, fn):
    return exercise.examine(fn)[::2]
