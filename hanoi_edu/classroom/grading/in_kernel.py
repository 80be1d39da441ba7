"""Judge the versions of a function inside the student's own kernel, where nbgrader runs tests."""

import ast
from contextlib import suppress
from functools import cache
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, Feedback
from hanoi_edu.checking.running.methods import function_in
from hanoi_edu.checking.running.source import compiled, new_namespace
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.kinds.base import not_attempted
from hanoi_edu.exercises.submitted.best_versions import best_versions
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.exercises.submitted.versions import Version


def judge_part(
    names: dict[str, Any], submission: Submission, exercise: Code, place: int
) -> Feedback:
    """The verdict on one of the `part_exercises`. `names` are the notebook's variables.

    The functions that the kernel holds count, unless versions from the cells run earn more.
    """
    parts = exercise.part_exercises
    held = [
        part.try_function(fn, explains=at == place).feedback if callable(fn) else not_attempted()
        for at, part in enumerate(parts)
        for fn in [function_in(names, part.function)]
    ]
    if all(verdict.status == RIGHT for verdict in held):
        return held[place]

    @cache
    def verdict_on(version: Version | None, at: int) -> Feedback:
        return _examined(submission, version, parts[at]) if version else not_attempted()

    def points(verdicts: list[Feedback]) -> int:
        return exercise.combined(verdicts).earned

    best = best_versions(submission, exercise, lambda *which: verdict_on(*which).status == RIGHT)
    written = [verdict_on(best.get(part.function), at) for at, part in enumerate(parts)]
    return max(held, written, key=points)[place]


def _examined(submission: Submission, version: Version, exercise: Code) -> Feedback:
    """Each version runs in a new namespace, so the notebook's variables stay as they are."""
    names = new_namespace(exercise.given)
    for number, index in version.places:
        cell = submission.code[number]
        assert cell.tree
        with suppress(Exception, SystemExit):
            file = compiled(cell.source, "cell").co_filename
            exec(compile(ast.Module([cell.tree.body[index]], []), file, "exec"), names)
    fn = function_in(names, version.name)
    return exercise.examine(fn).feedback if callable(fn) else not_attempted()
