"""Choose the versions by which the parts of an exercise are marked.

Parts that test one function are marked on one version of it. Versions of different functions count
together only if their cells can be run in order without one replacing what another needs.
"""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from hanoi_edu.exercises.kinds.code import Code
from hanoi_edu.exercises.submitted.dependencies import redefines
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.exercises.submitted.versions import Version, versions_of


def versions_by_function(submission: Submission, exercise: Code) -> dict[str, list[Version]]:
    found = {}
    for name, part in {part.function: part for part in exercise.part_exercises}.items():
        # Another name in the exercise's `.check(...)` stands only for its main function.
        unnamed = part if name == exercise.function else replace(part, id="")
        versions = versions_of(submission, unnamed)
        found[name] = [each for each in versions if each.name not in part.siblings]
    return found


def best_versions(
    submission: Submission, exercise: Code, is_right: Callable[[Version, int], bool]
) -> dict[str, Version]:
    """By function, the versions that earn most together; of several such sets, the latest.

    `is_right` judges a version on the part at that place. A function may have no version that fits.
    """
    versions, parts = versions_by_function(submission, exercise), exercise.part_exercises
    starter = {ast.dump(node) for node in ast.parse(exercise.starter).body}

    @cache
    def points(function: str, version: Version) -> int:
        own = ((place, part) for place, part in enumerate(parts) if part.function == function)
        return sum(part.points for place, part in own if is_right(version, place))

    @cache
    def replaces(one: Version, other: Version) -> bool:
        """Whether a cell that only `one` needs gives a name of `other` a new meaning."""
        cells = submission.code
        bound_in = {n: c for c, i in sorted(other.places) for n in cells[c].statements[i].binds}
        return any(
            number > bound_in.get(name, number)
            and redefines(statement, name)
            and ast.dump(node) not in starter
            for number in {c for c, __ in one.places} - {c for c, __ in other.places}
            if (tree := cells[number].tree)
            for node, statement in zip(tree.body, cells[number].statements, strict=True)
            for name in statement.binds
        )

    def completed(chosen: dict[str, Version]) -> dict[str, Version]:
        for function in [each for each in versions if each not in chosen]:
            most = sum(part.points for part in parts if part.function == function)
            fitting = [
                new
                for new in versions[function]
                if not any(replaces(new, old) or replaces(old, new) for old in chosen.values())
            ]
            if fitting:
                whole = next((each for each in fitting if points(function, each) == most), None)
                chosen[function] = whole or max(fitting, key=lambda each: points(function, each))
        return chosen

    best: dict[str, Version] = {}
    best_total = -1
    starts = [(function, each) for function in versions for each in versions[function]]
    for function, version in sorted(starts, key=lambda start: -start[1].home):
        chosen = completed({function: version})
        if (total := sum(points(*each) for each in chosen.items())) > best_total:
            best, best_total = chosen, total
        if total == exercise.points:
            break
    return best
