"""The class report: how each exercise went, and what to teach again."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hanoi_edu.checking.feedback import RIGHT
from hanoi_edu.checking.mistakes import MISTAKES, Mistake
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.grading.records import AnswerRecord
from hanoi_edu.classroom.grading.results import STATUSES, Result
from hanoi_edu.classroom.reporting import pages
from hanoi_edu.classroom.reporting.feedback import page_name
from hanoi_edu.classroom.reporting.suspect_keys import Failures, has_failed
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import N_, _
from hanoi_edu.syllabus import Syllabus
from hanoi_edu.syllabus.model import LessonPointer

_OTHER = Mistake(N_("Another mistake"))
_TYPING_SLIPS = ("full-width", "syntax")  # no lesson teaches these


class StudentLine(NamedTuple):
    id: str
    name: str
    page: str  # the feedback page's file name, if there is one
    score: float | None
    is_provisional: bool
    is_late: bool
    warnings: list[str]
    reasons: list[str]


@dataclass
class ExerciseScores:
    exercise: Exercise
    points: float = 0
    marked: int = 0
    unmarked: int = 0
    failures: Failures = field(default_factory=Failures)
    judged: int = 0
    parts_right: Counter[int] = field(default_factory=Counter)  # by the part's place

    @property
    def mean(self) -> float:
        return self.points / (self.marked or 1)


@dataclass
class MistakeTally:
    """One kind of mistake, in all the exercises where it was made."""

    mistake: Mistake
    pointer: LessonPointer
    students: int = 0
    lessons: Counter[int] = field(default_factory=Counter)
    # By the exercise's index, and the wrong belief that the answer shows.
    places: Counter[tuple[int, str]] = field(default_factory=Counter)


class _Slip(NamedTuple):
    place: int  # the exercise's index
    kind: str  # a key of MISTAKES, or ""
    belief: str
    lesson: int | None


class ClassReport:
    """Takes the results one at a time, and keeps only counts and one line for each student."""

    def __init__(self, assignment: Assignment, results: Iterable[Result]) -> None:
        self.assignment, self.course = assignment, assignment.syllabus
        self.statuses = Counter[str]()
        self.exercises = [ExerciseScores(exercise) for exercise in assignment.exercises()]
        self.faults: dict[str, MistakeTally] = {}
        self.lessons = Counter[int]()  # how many students need each lesson again
        self.lines: list[StudentLine] = []
        slips = [self._add(result) for result in results]
        # By index: the exercises whose key is in doubt, and the lessons that teach them.
        self.suspects = {
            index: set[int]() for index, e in enumerate(self.exercises) if e.failures.is_suspect
        }
        for of_one_student in slips:
            self._tally(of_one_student)

    def _add(self, result: Result) -> list[_Slip]:
        self.statuses[result.status] += 1
        slips = []
        pairs = zip(self.exercises, result.answers, strict=True)
        for index, (scores, answer) in enumerate(pairs):
            scores.points += answer.points or 0
            scores.marked += answer.points is not None
            scores.unmarked += answer.is_unmarked
            scores.failures.add(answer)
            if (verdict := answer.verdict) is None:
                continue
            scores.judged += 1
            scores.parts_right.update(n for n, p in enumerate(verdict.parts) if p.status == RIGHT)
            by_kind = {f.mistake if f.mistake in MISTAKES else "": f for f in verdict.faults}
            for kind, fault in by_kind.items() if has_failed(answer) else ():
                lesson = lesson_to_revisit(self.course, scores.exercise, fault)
                slips.append(_Slip(index, kind or "", fault.belief, lesson))
        student = result.entry.student
        page = page_name(student.id) if result.has_feedback else ""
        is_provisional = result.is_provisional or result.entry.is_undecided
        facts = (result.score, is_provisional, result.entry.late)
        self.lines.append(
            StudentLine(student.id, student.name, page, *facts, result.warnings, result.reasons)
        )
        return slips

    def _tally(self, slips: list[_Slip]) -> None:
        """Count one student's mistakes."""
        lessons_by_kind: dict[str, set[int]] = defaultdict(set)
        for index, kind, belief, lesson in slips:
            lessons = set() if lesson is None else {lesson}
            if index in self.suspects:
                self.suspects[index] |= lessons
                continue
            fault = self.faults.setdefault(
                kind, MistakeTally(MISTAKES.get(kind, _OTHER), self.course.pointer_for(kind))
            )
            fault.places[index, belief] += 1
            lessons_by_kind[kind] |= lessons
        for kind, lessons in lessons_by_kind.items():
            self.faults[kind].students += 1
            self.faults[kind].lessons.update(lessons)
        self.lessons.update({n for each in lessons_by_kind.values() for n in each})

    def summary(self) -> list[str]:
        return [
            _("{status}: {count}").format(status=_(words), count=self.statuses[status])
            for status, words in STATUSES.items()
            if self.statuses[status]
        ]

    def write(self, path: Path) -> None:
        scores = [line.score for line in self.lines if line.score is not None]
        page = pages.render(
            "report.html",
            assignment=self.assignment,
            report=self,
            faults=sorted(self.faults.values(), key=lambda fault: -fault.students),
            mean=round(statistics.fmean(scores), 1) if scores else None,
            median=statistics.median(scores) if scores else None,
        )
        pages.save(path, page)


def lesson_to_revisit(course: Syllabus, exercise: Exercise, verdict: AnswerRecord) -> int | None:
    """The lesson that teaches what a wrong answer missed."""
    if verdict.mistake in _TYPING_SLIPS:
        return None
    topic = course.topics.get(exercise.topic or "")
    lessons = (verdict.lesson, exercise.lesson, topic.lesson if topic else None)
    return next(filter(course.notebook, lessons), None)
