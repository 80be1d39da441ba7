"""Our course's exercises, with their known wrong answers from wrong_answers/.

Each file there has the name of a file of exercises, and gives by id what `wrong=` would hold.
"""

import runpy
from dataclasses import replace
from functools import cache
from pathlib import Path

from hanoi_edu.exercises import Code
from hanoi_edu.exercises.course import our_course
from hanoi_edu.exercises.kinds.function import FunctionExercise


@cache
def bank():
    exercises = dict(our_course().exercises)
    for path in Path(__file__).with_name("wrong_answers").glob("*.py"):
        for name, wrong in runpy.run_path(str(path))["WRONG"].items():
            exercises[name] = replace(exercises[name], wrong=wrong)
    return exercises


@cache
def single_checks():
    """The bank's function exercises, with each part as an exercise of its own, by a unique name."""
    found = {}
    for name, each in bank().items():
        if isinstance(each, Code) and each.parts:
            found |= {f"{name}-{n}": part for n, part in enumerate(each.part_exercises, 1)}
        elif isinstance(each, FunctionExercise):
            found[name] = each
    return found
