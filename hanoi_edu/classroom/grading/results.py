"""One student's result: the automatic record, with the teacher's marks laid over it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNMARKED
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.matching import Entry
from hanoi_edu.classroom.grading.marks import TOTAL, Mark, Marks
from hanoi_edu.classroom.tables import format_number
from hanoi_edu.exercises.model import Exercise
from hanoi_edu.language import N_, _, joined, listed

GRADED, NEEDS_MARKING, NOT_GRADED, MISSING = "graded", "unmarked", "could-not-grade", "missing"
STATUSES = {
    GRADED: N_("Graded"),
    NEEDS_MARKING: N_("Waiting for the marks of written answers"),
    NOT_GRADED: N_("Could not be graded"),
    MISSING: N_("Handed in nothing"),
}
COLUMNS = ("student", "name", "status", "score", "max_score")
LAST_COLUMNS = ("late", "reason", "typed_id", "file")


@dataclass(frozen=True)
class Answer:
    exercise: Exercise
    record: dict[str, Any]  # empty if the submission was not graded
    mark: Mark

    @property
    def points(self) -> float | None:
        if self.mark.points is not None:
            return self.mark.points
        if self.record.get("status", UNMARKED) == UNMARKED:
            return None
        return self.exercise.points if self.record["status"] == RIGHT else 0

    @property
    def is_unmarked(self) -> bool:
        return bool(self.record) and self.points is None

    @property
    def changed_since_marked(self) -> bool:
        marked = self.mark.points is not None and bool(self.mark.version)
        return marked and self.mark.version != self.record.get("version", self.mark.version)


@dataclass(frozen=True)
class Result:
    entry: Entry
    language: str | None
    answers: list[Answer]
    total: Mark  # the teacher's own score for the whole, if there is one
    borrowed: str | None  # the student whose handout this is, if it is not the author's own

    @classmethod
    def of(
        cls, entry: Entry, record: dict[str, Any], assignment: Assignment, marks: Marks
    ) -> "Result":
        student = entry.student.id
        answers = [
            Answer(each, record.get("answers", {}).get(each.id, {}), marks.get(student, each.id))
            for each in assignment.exercises(record.get("copy", student))
        ]
        total = marks.get(student, TOTAL)
        return cls(entry, record.get("language"), answers, total, record.get("borrowed"))

    @property
    def status(self) -> str:
        if self.total.points is not None or all(a.points is not None for a in self.answers):
            return GRADED
        if self.entry.problem:
            return NOT_GRADED
        return NEEDS_MARKING if self.entry.cells else MISSING

    @property
    def score(self) -> float | None:
        if self.total.points is not None or self.status in (NOT_GRADED, MISSING):
            return self.total.points
        return sum(answer.points or 0 for answer in self.answers)

    @property
    def reasons(self) -> list[str]:
        """What the teacher should know about this row."""
        reasons = [self.entry.problem, *self.entry.notes]
        if self.status == MISSING:
            reasons.append(_("Nothing was handed in."))
        if self.total.points is not None:
            reasons.append(_("The teacher set this score."))
        if self.borrowed:
            reasons.append(_("This is the handout of {id}.").format(id=self.borrowed))
        if absent := [a.exercise.id for a in self.answers if a.record.get("absent")]:
            reasons.append(_("No answer was found for: {ids}.").format(ids=listed(absent)))
        changed = _("The answer to {exercise} has changed since it was marked.")
        reasons += [
            changed.format(exercise=answer.exercise.id)
            for answer in self.answers
            if answer.changed_since_marked
        ]
        return [reason for reason in reasons if reason]


def grade_rows(assignment: Assignment, results: Iterable[Result]) -> Iterator[list[object]]:
    """The rows of grades.csv."""

    def shown(points: float | None) -> str:
        return "" if points is None else format_number(points)

    yield [*COLUMNS, *(exercise.id for exercise in assignment.exercises()), *LAST_COLUMNS]
    for result in results:
        entry = result.entry
        yield [
            *(entry.student.id, entry.student.name, result.status),
            *(shown(result.score), assignment.max_score),
            *(UNMARKED if a.is_unmarked else shown(a.points) for a in result.answers),
            *("late" if entry.late else "", joined(result.reasons), entry.typed_id, entry.file),
        ]
