"""What a handout asks, read from its cells. It stores no id of its assignment."""

import ast
import re
from contextlib import suppress
from typing import Any

from hanoi_edu.course.originals import Notebook, text_of
from hanoi_edu.exercises.exercise_json import from_text
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import Submission

STATEMENT = re.compile(r"<!-- *exercise: *([\w.-]{1,60}) *-->")
_EXERCISE_CELL = re.compile(r"(.+)-(?:statement|answer|check)")
_OWN_EXERCISES = re.compile(r'''\bload\("""([^"]*)"""\)''')
_CARD_WITH_NUMBERS = re.compile(r"""exercise\("([\w.-]+)", *numbers=(\{.*?\})""")
_ASKED = ("title", "statement", "function", "starter", "given", "start", "goal", "chosen")


def exercise_names(notebook: Notebook) -> list[str]:
    """The ids of its exercises. One whose statement was deleted is known by its other cells."""
    names: dict[str, str] = {}  # by the stems of their cells' ids
    for cell in notebook["cells"]:
        stem = _EXERCISE_CELL.fullmatch(str(cell.get("id")))
        if cell["cell_type"] != "code" and (marker := STATEMENT.search(text_of(cell))):
            names[stem[1] if stem else marker[1]] = marker[1]
        elif stem:
            names.setdefault(stem[1], stem[1])
    return list(dict.fromkeys(names.values()))


def own_exercises(work: Submission) -> dict[str, Exercise]:
    """Those that the teacher wrote, by their ids."""
    found: list[Exercise] = []
    for text in _OWN_EXERCISES.findall("\n".join(work.sources)):
        with suppress(ValueError, LookupError, TypeError, SyntaxError):  # the cell was changed
            found += from_text(text)
    return {exercise.id: exercise for exercise in found}


def dealt_numbers(work: Submission) -> dict[str, Any]:
    """The numbers that the cards name, by their exercises' ids."""
    found: dict[str, Any] = {}
    for name, numbers in _CARD_WITH_NUMBERS.findall("\n".join(work.sources)):
        with suppress(ValueError, SyntaxError, TypeError):
            found.setdefault(name, ast.literal_eval(numbers))
    return found


def questions(work: Submission) -> dict[str, str]:
    """What each exercise asks beyond what its id says, where the notebook still shows that.

    The statements' cells are not used: a learner may edit them, and a release may reword them.
    """
    found = {name: repr(numbers) for name, numbers in dealt_numbers(work).items()}
    for name, exercise in own_exercises(work).items():
        options = [text for text, __ in getattr(exercise, "options", ())]
        found[name] = repr([options, *(getattr(exercise, field, None) for field in _ASKED)])
    return found
