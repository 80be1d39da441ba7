"""From the course, lessons, ids, topics and levels on a command line to exercises."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from hanoi_edu.exercises.course import Course, our_course, read_course
from hanoi_edu.exercises.kinds.base import LEVELS, Exercise
from hanoi_edu.exercises.loading import load_file
from hanoi_edu.language import _, listed
from hanoi_edu.syllabus import following
from hanoi_edu.syllabus.reading import COURSE_TOML


def teachers_course(path: Path | None, file: Path | None) -> tuple[Course, dict[str, Exercise]]:
    """The course of --course with the exercises of --exercises, and those exercises by id.

    A course.zip lacks withheld solutions and all numbers but the first. So if it lies in its
    course's folder, the teacher's own exercises are taken from there.
    """
    course = read_course(path) if path else our_course()
    if course.own and course.built_file and course.built_file.with_name(COURSE_TOML).is_file():
        course = course.with_exercises(read_course(course.built_file.parent).own)
        course = replace(course, built_file=None)
    with following(course):
        own = load_file(file) if file else {}
    return course.with_exercises(own.values()), own


def choose(
    course: Course,
    names: Sequence[str],
    own: Mapping[str, Exercise],
    topics: Sequence[str] = (),
    levels: Sequence[str] = (),
    pool: bool = False,
) -> list[Exercise]:
    """In the order given. A teacher's file, `own`, counts in full unless ids pick from it.

    Topics and levels narrow down what `names` gives. Without names, they choose from the course.
    """
    named = [each for name in _words(names) for each in _named(course, name)]
    if topics or levels or pool:
        offered = (each for each in in_order(course) if each.id not in own)
        named = narrowed(course, named or offered, topics, levels, pool)
    chosen = {exercise.id: exercise for exercise in named}
    if own.keys().isdisjoint(chosen):
        chosen |= own
    # A teacher's exercises come last in a course, so theirs is the one that keeps a name.
    in_course = (each for each in course.exercises.values() if each.id in chosen)
    owners = {name: each.id for each in in_course for name in each.functions_to_write}
    for each in [*chosen.values()]:
        if taken := [name for name in each.functions_to_write if owners[name] != each.id]:
            message = _('"{id}" is left out, as one of your own exercises asks for `{name}` too.')
            print(message.format(id=each.id, name=taken[0]))
            del chosen[each.id]
    if not chosen:
        message = _("Name lessons or exercises, as in: hanoi-edu assign LESSON --out hw1")
        raise ValueError(message)
    return [replace(each, offers_solution=True, is_withheld=False) for each in chosen.values()]


def in_order(course: Course) -> list[Exercise]:
    """The exercises of the course's lessons, and then those that stand in no lesson."""
    lessons = (notebook for notebook in course.notebooks if not notebook.topic)
    placed = {each.id: each for lesson in lessons for each in course.exercises_in(lesson)}
    own = {exercise.id for exercise in course.own}
    rest = (each for each in course.exercises.values() if each.id not in placed)
    return [*placed.values(), *(e for e in rest if e.id in own or not course.stands_in_lesson(e))]


def narrowed(
    course: Course,
    exercises: Iterable[Exercise],
    topics: Sequence[str],
    levels: Sequence[str],
    pool: bool,
) -> list[Exercise]:
    """Those with one of these topics and levels. With `pool`, none that stands in a lesson."""
    names = [topic.lower() for topic in _words(topics)]
    numbers = {int(word) if word.isdecimal() else 0 for word in _words(levels)}
    for name in names:
        if name not in course.topics:
            raise course.no_such_topic(name)
    if not numbers <= set(LEVELS):
        raise ValueError(_("A level is 1, 2 or 3."))
    found = [
        each
        for each in exercises
        if (not names or each.topic in names) and (not numbers or each.level in numbers)
        if not (pool and course.stands_in_lesson(each))
    ]
    if not found:
        message = _("No exercise has that topic and level. `hanoi-edu exercises` lists them all.")
        raise ValueError(message)
    return found


def _words(arguments: Sequence[str]) -> list[str]:
    return " ".join(arguments).replace(",", " ").replace("，", " ").split()


def _named(course: Course, name: str) -> list[Exercise]:
    """The exercise with this id, or those of the notebook with this number or name."""
    notebook = course.notebook(int(name) if name.isdecimal() else name.removesuffix(".md"))
    if name in course.exercises or not (notebook or name.isdecimal()):
        return [course.find(name)]
    if notebook and (found := course.exercises_in(notebook)):
        return found
    lessons = [each for each in course.notebooks if each.exercise_ids]
    known = sorted(each.number for each in lessons if each.number is not None)
    message = _("There are no exercises for lesson {name}. Choose from: {known}.")
    names = [each.name for each in lessons if each.number is None]
    raise ValueError(message.format(name=name, known=listed([*known, *names])))
