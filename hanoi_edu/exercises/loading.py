"""Find exercises: the package's own, and those in a teacher's file."""

import pkgutil
import re
import runpy
import traceback
from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from hanoi_edu.exercises.model import Exercise
from hanoi_edu.exercises.topics import LEVELS, TOPICS
from hanoi_edu.language import _, listed


@cache
def bank() -> dict[str, Exercise]:
    """Every exercise by its id: those of the lessons in order, then the practice pool by topic.

    A module lessonNN.py gives its exercises their lesson, and practice_TOPIC.py their topic.
    """
    modules = {module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])}
    lessons = sorted(name for name in modules if re.fullmatch(r"lesson\d\d", name))
    filled_in: dict[str, dict[str, Any]] = {
        **{name: {"lesson": int(name[-2:])} for name in lessons},
        **{f"practice_{topic}": {"topic": topic} for topic in TOPICS},
    }
    return _by_id(
        replace(exercise, **fields)
        for name, fields in filled_in.items()
        if name in modules
        for exercise in import_module(f"{__package__}.{name}").EXERCISES
    )


def select(
    topics: Collection[str] = (),
    levels: Collection[int] = (),
    among: Iterable[Exercise] | None = None,
) -> list[Exercise]:
    """The exercises with one of these topics and one of these levels. None given means any."""
    for topic in topics:
        if topic not in TOPICS:
            message = _("There is no topic {topic}. Choose from: {known}.")
            raise ValueError(message.format(topic=repr(topic)[:100], known=listed(TOPICS)))
    if not set(levels) <= set(LEVELS):
        raise ValueError(_("A level is 1, 2 or 3."))
    return [
        exercise
        for exercise in (bank().values() if among is None else among)
        if (not topics or exercise.topic in topics) and (not levels or exercise.level in levels)
    ]


def practice(topic: str) -> list[Exercise]:
    """A topic's exercises that stand in no lesson, easiest first."""
    pool = [each for each in select([topic]) if each.lesson is None and each.offers_solution]
    return sorted(pool, key=lambda exercise: exercise.level or 0)


def easier(exercise: Exercise) -> Exercise | None:
    """A practice exercise on the same topic at the nearest lower level, if any.

    One of the same kind is preferred. A proof has no check, so it is never offered.
    """
    if exercise.topic is None or exercise.level is None:
        return None
    checked = (each for each in practice(exercise.topic) if not each.is_marked_by_hand)
    lower = [each for each in checked if (each.level or 0) < exercise.level]
    return max(lower, key=lambda each: (each.level, each.kind == exercise.kind), default=None)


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
    """Run a teacher's Python file, and return the exercises in its list EXERCISES by id.

    They displace the bank's exercises of the same ids, as the bank grows with each release.
    """
    if not Path(path).is_file():
        raise ValueError(_("There is no file {path}. Check its name and folder.").format(path=path))
    try:
        names = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        raise ValueError(_explain_failure(str(path), error)) from None
    own = names.get("EXERCISES")
    if not (own and isinstance(own, list | tuple)) or not all(
        isinstance(item, Exercise) for item in own
    ):
        message = _(
            "{path} must hold a list of exercises, in this form: "
            "EXERCISES = [Predict(...), Code(...)]"
        )
        raise ValueError(message.format(path=path))
    for exercise in own:
        exercise.validate()
    found = _by_id(own)
    for exercise_id in found:
        bank().pop(exercise_id, None)
    return found


def _explain_failure(path: str, error: BaseException) -> str:
    is_undecoded = isinstance(error, SyntaxError) and "utf-8" in str(error).lower()
    if is_undecoded or "contain null bytes" in str(error):  # a ValueError before Python 3.11.4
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
        name = exercise.function_to_write
        if name and (owner := functions.setdefault(name, exercise.id)) != exercise.id:
            message = _(
                'The exercises "{first}" and "{second}" both ask for a function {name}. '
                "Rename one, so that their answers can stand in one notebook."
            )
            raise ValueError(message.format(first=owner, second=exercise.id, name=name))
    return found
