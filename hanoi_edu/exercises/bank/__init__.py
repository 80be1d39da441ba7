"""Find exercises: the package's own, and those in a teacher's file."""

import pkgutil
import re
import runpy
import traceback
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path

from hanoi_edu.exercises.model import Choose, Code, Exercise, Order, Predict, Written
from hanoi_edu.exercises.validation import validate
from hanoi_edu.language import _, comments


@cache
def bank() -> dict[str, Exercise]:
    """Every exercise of the course by its id, in the order of the lessons."""
    modules = sorted(module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    return _by_id(
        replace(exercise, lesson=int(match[1]))
        for name in modules
        if (match := re.fullmatch(r"lesson(\d\d)", name))
        for exercise in import_module(f"{__package__}.{name}").EXERCISES
    )


def find(exercise_id: str) -> Exercise:
    """The exercise with this id, or an error that suggests what may have been meant."""
    if isinstance(exercise_id, str) and exercise_id in bank():
        return bank()[exercise_id]
    close = get_close_matches(str(exercise_id)[:100].lower(), bank(), n=1)
    if close:
        message = _('There is no exercise {id}. Did you mean "{close}"?')
        raise ValueError(message.format(id=repr(exercise_id)[:100], close=close[0]))
    message = _(
        "There is no exercise {id}. Put back the name that the lesson had between the quotes, "
        "or run `hanoi-edu exercises` in a terminal to list all names."
    )
    raise ValueError(message.format(id=repr(exercise_id)[:100]))


def load_file(path: str | PathLike[str]) -> dict[str, Exercise]:
    """Run a teacher's Python file, and return the exercises in its list EXERCISES by id."""
    if not Path(path).is_file():
        raise ValueError(_("There is no file {path}. Check its name and folder.").format(path=path))
    try:
        names = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise ValueError(_explain_failure(str(path), error)) from None
    listed = names.get("EXERCISES")
    if not (listed and isinstance(listed, list | tuple)) or not all(
        isinstance(item, Exercise) for item in listed
    ):
        message = _(
            "{path} must hold a list of exercises, in this form: "
            "EXERCISES = [Predict(...), Code(...)]"
        )
        raise ValueError(message.format(path=path))
    for exercise in listed:
        validate(exercise)
    _by_id([*bank().values(), *listed])
    return _by_id(listed)


def _explain_failure(path: str, error: BaseException) -> str:
    if isinstance(error, SyntaxError) and re.search("utf-8|null bytes", str(error), re.I):
        return _("{path} is not UTF-8 text. Save it again as UTF-8.").format(path=path)
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == path]
    line = lines[-1] if lines else getattr(error, "lineno", None) or 1
    if isinstance(error, NameError):
        message = _(
            "{path}, line {line}: {error}. Import what you use, for example: "
            "from hanoi_edu.exercises import Code, Predict, Returns"
        )
    else:
        message = _("{path}, line {line}: {error}. Mend that line, and try again.")
    return message.format(path=path, line=line, error=f"{type(error).__name__}: {error}")


def _by_id(exercises: Iterable[Exercise]) -> dict[str, Exercise]:
    found: dict[str, Exercise] = {}
    functions: dict[str, str] = {}
    for exercise in exercises:
        if exercise.id in found:
            message = _('Two exercises have the id "{id}". Give one of them another id.')
            raise ValueError(message.format(id=exercise.id))
        found[exercise.id] = exercise
        if isinstance(exercise, Code):
            owner = functions.setdefault(exercise.function, exercise.id)
            if owner != exercise.id:
                message = _(
                    'The exercises "{first}" and "{second}" both ask for a function {name}. '
                    "Rename one, so that their answers can stand in one notebook."
                )
                raise ValueError(
                    message.format(first=owner, second=exercise.id, name=exercise.function)
                )
    return found


def texts(exercise: Exercise) -> list[str]:
    """Every message that showing this exercise may look up in a catalogue."""
    found = [exercise.title, exercise.statement, *exercise.hints, exercise.explanation]
    if isinstance(exercise, Predict):
        found += [why for _answer, why in exercise.wrong]
    elif isinstance(exercise, Choose):
        found += [words or "" for option in exercise.options for words in option]
    elif isinstance(exercise, Order):
        found += comments(exercise.given) + comments(exercise.solution)
    elif isinstance(exercise, Code):
        found += comments(exercise.starter) + comments(exercise.solution)
        found += [advice for _code, advice in exercise.slips]
    elif isinstance(exercise, Written):
        found += [exercise.solution, *exercise.rubric]
    return list(dict.fromkeys(filter(None, found)))
