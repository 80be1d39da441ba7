"""A course without its exercises: its notebooks in order, its topics, and its lessons' advice."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hanoi_edu.checking.feedback import LESSON_ADVICE, Feedback
from hanoi_edu.checking.mistakes import RECURSION_FAULTS
from hanoi_edu.language import Translations, _, joined, listed

PRACTICE_PREFIX = "practice_"
ANY_MISTAKE = "any"  # in [mistakes]: what is said in place of a lesson that is not yet reached


@dataclass(frozen=True)
class CourseNotebook:
    """A lesson, or a topic's practice notebook."""

    name: str
    number: int | None = None  # only our lessons, and copies of them, have one
    topic: str | None = None  # only a practice notebook has one
    needs: tuple[str, ...] = ()  # the names of the lessons that it builds on
    exercise_ids: tuple[str, ...] = ()  # those that its source places, in order
    is_own: bool = False  # its source is in a teacher's folder
    source: Path | None = None
    line: int = 0  # of course.toml, where it is listed

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"


@dataclass(frozen=True)
class Unit:
    title: str
    advice: str
    notebooks: tuple[CourseNotebook, ...]


class Topic(NamedTuple):
    title: str
    lesson: int | None = None  # the lesson that teaches it


class LessonPointer(NamedTuple):
    """A lesson that explains a kind of mistake, and the sentence that sends a learner there."""

    lesson: int | None = None
    advice: str = ""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Syllabus:
    """Pass each title and advice through `_` before showing it."""

    title: str
    languages: tuple[str, ...]
    units: tuple[Unit, ...]
    left_out: tuple[CourseNotebook, ...]  # our notebooks that this course does not have
    map_name: str
    topics: Mapping[str, Topic]
    mistakes: Mapping[str, tuple[LessonPointer, ...]]
    withheld: tuple[str, ...]  # the exercise ids and topics whose solutions are not offered
    answers_shown_in: Mapping[str, tuple[str, ...]]  # by id: the questions that give it away
    translations: Translations  # of a teacher's own texts
    is_ours: bool = False
    folder: Path | None = None  # None if it was read from a built course
    exercise_files: tuple[Path, ...] = ()
    built_file: Path | None = None  # the built course from which it was read

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.title!r}>"

    @property
    def notebooks(self) -> tuple[CourseNotebook, ...]:
        return tuple(notebook for unit in self.units for notebook in unit.notebooks)

    @property
    def map(self) -> CourseNotebook | None:
        """The notebook that shows the map of the course."""
        return self.notebook(self.map_name)

    def notebook(self, key: str | int | None) -> CourseNotebook | None:
        """The notebook with this number, name or file name. None if the course lacks it."""
        found = (each for each in self.notebooks if key in (each.number, each.name, each.file))
        return None if key is None else next(found, None)

    def no_such_topic(self, name: str) -> ValueError:
        message = _("There is no topic {topic}. Choose from: {known}.")
        return ValueError(message.format(topic=repr(name)[:100], known=listed(self.topics)))

    def texts(self) -> list[str]:
        """Every message that showing the course may look up in a catalogue."""
        found = [self.title, *(text for unit in self.units for text in (unit.title, unit.advice))]
        found += [topic.title for topic in self.topics.values()]
        found += [each.advice for pointers in self.mistakes.values() for each in pointers]
        return [*filter(None, found)]

    def pointer_for(self, mistake: str | None) -> LessonPointer:
        """Where this kind of mistake is explained, among the lessons that the course has."""
        pointers = self.mistakes.get(mistake or "", ())
        kept = [each for each in pointers if each.lesson is None or self.notebook(each.lesson)]
        advice = joined(_(each.advice) for each in kept)
        return LessonPointer(kept[0].lesson if kept else None, advice)

    def refer(
        self, feedback: Feedback, lesson: int | None = None, topic: str | None = None
    ) -> Feedback:
        """Feedback on a fault, with the lesson to go back to and the sentence about it.

        `lesson` and `topic` are the exercise's. The lesson to go back to is never a later one.
        """
        pointer = self.pointer_for(feedback.mistake)
        is_ahead = self._is_after(pointer.lesson, lesson) or not any(pointer)
        if is_ahead and feedback.mistake in RECURSION_FAULTS:
            pointer = self.pointer_for(ANY_MISTAKE)
            pointer = LessonPointer() if self._is_after(pointer.lesson, lesson) else pointer
        own = self.topics.get(topic or "", Topic("")).lesson if lesson is None else lesson
        lessons = [pointer.lesson] * (not self._is_after(pointer.lesson, own)) + [own]
        advice = (pointer.advice if each == LESSON_ADVICE else each for each in feedback.advice)
        return replace(
            feedback,
            advice=tuple(filter(None, advice)),
            lesson=next(filter(self.notebook, lessons), None),
        )

    def _is_after(self, lesson: int | None, other: int | None) -> bool:
        """True if `lesson` has a higher number than `other`, or is listed after it."""
        if lesson is None or other is None:
            return False
        order = [each.number for each in self.notebooks if each.number in (lesson, other)]
        return lesson > other or order == [other, lesson]
