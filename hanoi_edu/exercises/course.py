"""A course with its exercises: an immutable value, read from a folder or from a built course."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from hanoi_edu.exercises.exercise_json import freeze, thaw
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.kinds.order import Order
from hanoi_edu.exercises.loading import checked, line_of, run_file
from hanoi_edu.language import _
from hanoi_edu.syllabus import (
    COURSE_JSON,
    CourseError,
    CourseNotebook,
    Syllabus,
    current_syllabus,
    follow,
    following,
    our_syllabus,
    remembered_file,
    slip,
    stored,
)
from hanoi_edu.syllabus.current import read_built
from hanoi_edu.syllabus.reading import COURSE_TOML, placed_exercises, read_syllabus
from hanoi_edu.syllabus.slips import TomlFile

__all__ = [
    "Course", "course_at", "current_course", "our_course", "read_course",
    "follow", "following", "use_handout",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Course(Syllabus):
    own: tuple[Exercise, ...] = ()  # a teacher's exercises, as they were defined
    defined_in: Mapping[str, Path] = field(default_factory=dict)  # the file of each of those

    @classmethod
    def of(cls, syllabus: Syllabus, **more: Any) -> Self:
        return cls(**{each.name: getattr(syllabus, each.name) for each in fields(Syllabus)}, **more)

    def with_exercises(self, own: Iterable[Exercise]) -> Self:
        """A new course, in which these displace any exercises of the same ids."""
        added = {exercise.id: exercise for exercise in own}
        kept = [exercise for exercise in self.own if exercise.id not in added]
        return replace(self, own=(*kept, *added.values()))

    @cached_property
    def exercises(self) -> Mapping[str, Exercise]:
        """By id: all of ours, also those of lessons that are left out, and then its own."""
        own = {exercise.id: exercise for exercise in self.own}
        ours = [exercise for exercise in _our_exercises() if exercise.id not in own]
        return MappingProxyType({each.id: self._as_offered(each) for each in (*ours, *self.own)})

    def _as_offered(self, exercise: Exercise) -> Exercise:
        if exercise.is_in_handout:
            return exercise
        lesson = self._lessons.get(exercise.id)
        if lesson and lesson.number not in (None, exercise.lesson):
            exercise = replace(exercise, lesson=lesson.number)
        if {exercise.id, exercise.topic}.isdisjoint(self.withheld):
            return exercise
        return replace(exercise, offers_solution=False, is_withheld=True)

    @cached_property
    def _lessons(self) -> dict[str, CourseNotebook]:
        """For each exercise that stands in a lesson, the first such lesson."""
        lessons = reversed([*self.notebooks, *self.left_out])
        return {name: lesson for lesson in lessons for name in lesson.exercise_ids}

    def find(self, exercise_id: str) -> Exercise:
        """The exercise with this id, or an error that suggests what may have been meant."""
        if isinstance(exercise_id, str) and exercise_id in self.exercises:
            return self.exercises[exercise_id]
        if close := get_close_matches(str(exercise_id)[:100].lower(), self.exercises, n=1):
            message = _('There is no exercise {id}. Did you mean "{close}"?')
            raise ValueError(message.format(id=repr(exercise_id)[:100], close=close[0]))
        message = _(
            "There is no exercise {id}. Put back the name that the lesson had between the quotes, "
            "or run `hanoi-edu exercises` in a terminal to list all names."
        )
        raise ValueError(message.format(id=repr(exercise_id)[:100]))

    def where(self, exercise_id: str) -> tuple[Path, int]:
        """The file and the line that define one of its own exercises."""
        return self.defined_in[exercise_id], line_of(exercise_id, self.defined_in[exercise_id])

    def stands_in_lesson(self, exercise: Exercise) -> bool:
        return exercise.id in self._lessons or exercise.lesson is not None

    def exercises_in(self, notebook: CourseNotebook) -> list[Exercise]:
        if notebook.topic:
            return self.practice(notebook.topic)
        return [self.exercises[name] for name in notebook.exercise_ids if name in self.exercises]

    def practice(self, topic: str) -> list[Exercise]:
        """A topic's exercises that stand in no lesson, easiest first."""
        of_topic = (each for each in self.exercises.values() if each.topic == topic)
        pool = [
            each for each in of_topic if not (self.stands_in_lesson(each) or each.is_in_handout)
        ]
        return sorted(pool, key=lambda exercise: exercise.level or 0)

    def easier(self, exercise: Exercise) -> Exercise | None:
        """An exercise at the nearest lower level, if the course has this topic's practice.

        One of the same kind is preferred. One that has no check is never offered.
        """
        notebooks = (each for each in self.notebooks if each.topic and each.topic == exercise.topic)
        lower = [
            each
            for notebook in notebooks
            for each in self.exercises_in(notebook)
            if each.has_check and (each.level or 0) < (exercise.level or 0)
        ]
        return max(
            lower, key=lambda each: (each.level or 0, each.kind == exercise.kind), default=None
        )

    def number_of(self, exercise: Exercise) -> str:
        """As in its heading: "3.2" in a lesson that has a number, else "2". "" if it has none."""
        lesson = self._lessons.get(exercise.id)
        pool = self.practice(exercise.topic) if exercise.topic and not lesson else []
        ids = lesson.exercise_ids if lesson else [each.id for each in pool]
        if exercise.is_in_handout or exercise.id not in ids:
            return ""
        prefix = f"{lesson.number}." if lesson and lesson.number is not None else ""
        return f"{prefix}{ids.index(exercise.id) + 1}"

    def to_json(self) -> str:
        """What students get. It holds no withheld solution of a teacher's own exercise."""
        offered = (self.exercises[exercise.id] for exercise in self.own)
        own = [_for_students(each.with_numbers(each.versions()[0])) for each in offered]
        data = self.data_with(own) | {"exercises": [*map(freeze, own)]}
        return json.dumps(data, indent=1)

    def data_with(self, exercises: Iterable[Exercise]) -> dict[str, Any]:
        """The syllabus as data, with only the translations that it and these exercises use."""
        used = {*self.texts(), *(text for each in exercises for text in each.texts())}
        translations = {
            code: {text: words for text, words in known.items() if text in used}
            for code, known in self.translations.items()
        }
        return stored.to_data(replace(self, translations=translations))


def _for_students(exercise: Exercise) -> Exercise:
    return exercise if exercise.offers_solution else exercise.as_withheld()


@cache
def _our_exercises() -> tuple[Exercise, ...]:
    ours = our_syllabus()
    lessons = {name: each.number for each in ours.notebooks for name in each.exercise_ids}
    with following(ours):
        found = [exercise for path in ours.exercise_files for exercise in run_file(path)]
    return tuple(replace(e, lesson=lessons[e.id]) if e.id in lessons else e for e in found)


@cache
def our_course() -> Course:
    return Course.of(our_syllabus())


def read_course(path: str | PathLike[str]) -> Course:
    """A course's folder, its course.toml, or a built course. Raises CourseError at a slip."""
    path = Path(path).expanduser()
    if path.is_dir():
        inside = (path / name for name in (COURSE_TOML, COURSE_JSON))
        path = next(filter(Path.exists, inside), path / COURSE_TOML)
    if not path.is_file():
        message = _("There is no file {path}. Name a course.zip, or the folder of a course.")
        raise CourseError(message.format(path=path))
    if path.name == COURSE_TOML:
        return _from_folder(path.parent)
    return _with_stored_exercises(read_built(path))


def _from_folder(folder: Path) -> Course:
    syllabus = read_syllabus(folder)
    with following(syllabus):
        found = [(path, each) for path in syllabus.exercise_files for each in run_file(path)]
        own = checked(found)
    course = Course.of(
        syllabus,
        own=() if syllabus.is_ours else tuple(map(_fit_to_withhold, own.values())),
        defined_in={exercise.id: path for path, exercise in found},
    )
    _check_ids(course, folder)
    return course


def _fit_to_withhold(exercise: Exercise) -> Exercise:
    return replace(exercise, sorts_lines=True) if isinstance(exercise, Order) else exercise


def _check_ids(course: Course, folder: Path) -> None:
    """Raise at an id that names no exercise, or that would change the meaning of one of ours."""
    for exercise in course.own:
        if exercise.id in our_course().exercises:
            words = _('hanoi-edu has an exercise "{id}" too. Give yours another id.')
            raise slip(*course.where(exercise.id), words.format(id=exercise.id))
    for source in filter(None, (notebook.source for notebook in course.notebooks)):
        seen = set()
        for name, line in placed_exercises(source):
            if name not in course.exercises:
                raise slip(source, line, _unknown_id(name, course.exercises))
            if name in seen:
                words = _('The exercise "{id}" already stands in this lesson. Remove this line.')
                raise slip(source, line, words.format(id=name))
            seen.add(name)
    file, known = TomlFile(folder / COURSE_TOML), [*course.exercises, *course.topics]
    for place, name in enumerate(course.withheld):
        if name not in known:
            raise file.slip(("withhold_solutions", place), _unknown_id(name, known))
    for asked, others in file.data.get("answers_shown_in", {}).items():
        for name in {asked, *others} - course.exercises.keys():
            raise file.slip(("answers_shown_in", asked), _unknown_id(name, course.exercises))
    for notebook in course.notebooks:
        if notebook.topic and not course.practice(notebook.topic):
            words = _('{name} would be empty. Give some exercises topic="{topic}", or remove it.')
            raise slip(file.path, notebook.line, words.format(**vars(notebook)))


def _unknown_id(name: str, known: Iterable[str]) -> str:
    if close := get_close_matches(name[:100].lower(), list(known), n=1):
        message = _('There is no exercise {id}. Did you mean "{close}"?')
        return message.format(id=repr(name), close=close[0])
    return _(
        "There is no exercise {id}. `hanoi-edu exercises` lists ours. Yours must be in a file "
        "that `exercises` names in course.toml."
    ).format(id=repr(name))


@lru_cache(maxsize=8)
def _with_stored_exercises(syllabus: Syllabus) -> Course:
    if syllabus is our_syllabus():
        return our_course()
    if syllabus.built_file is None:
        return Course.of(syllabus)
    with stored.opened(syllabus.built_file) as data:
        return Course.of(syllabus, own=tuple(thaw(data["exercises"])))


def course_at(folder: Path) -> Course:
    """The course that a student's folder remembers, or else ours."""
    file = remembered_file(folder)
    return read_course(file) if file else our_course()


_of_handouts: dict[str, Exercise] = {}


def use_handout(own: Iterable[Exercise]) -> None:
    """Add a handout's own exercises to the current course, for as long as this kernel runs."""
    _of_handouts.update((exercise.id, exercise) for exercise in own)
    _with_handouts.cache_clear()


def current_course() -> Course:
    """A kernel's course: the one that its folder remembers, and any handout's own exercises."""
    syllabus = current_syllabus()
    course = syllabus if isinstance(syllabus, Course) else _with_stored_exercises(syllabus)
    return _with_handouts(course) if _of_handouts else course


@lru_cache(maxsize=1)
def _with_handouts(course: Course) -> Course:
    return course.with_exercises(_of_handouts.values())
