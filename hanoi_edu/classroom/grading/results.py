"""One student's result: the automatic verdicts, with the teacher's marks laid over them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from hanoi_edu.checking.feedback import RIGHT, UNMARKED
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.grading.marks import Mark, Marks
from hanoi_edu.classroom.grading.marks_file import PENALTY, TOTAL
from hanoi_edu.classroom.grading.records import NOTHING, REFERRALS, AnswerRecord, Record
from hanoi_edu.classroom.tables import format_number
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import N_, _, joined, listed

GRADED, NEEDS_MARKING, NOT_GRADED, MISSING = "graded", "unmarked", "could-not-grade", "missing"
STATUSES = {
    GRADED: N_("Graded"),
    NEEDS_MARKING: N_("Waiting for your marks"),
    NOT_GRADED: N_("Could not be graded"),
    MISSING: N_("Handed in nothing"),
}
COLUMNS = ("student", "name", "status", "score", "max_score")
LAST_COLUMNS = ("late", "reason", "typed_id", "file", "late_penalty")


def _is_outdated(mark: Mark, version: str) -> bool:
    return mark.points is not None and version != NOTHING and mark.version not in ("", version)


@dataclass(frozen=True)
class Answer:
    exercise: Exercise
    verdict: AnswerRecord | None  # None if the submission was not graded
    mark: Mark
    version: str
    is_amended: bool = False

    @property
    def points(self) -> float | None:
        if self.mark.points is not None or self.mark.rivals:
            return self.mark.points
        return self.automatic_points

    @property
    def automatic_points(self) -> int | None:
        if self.verdict is None or self.verdict.status == UNMARKED:
            return None
        return self.exercise.points if self.verdict.status == RIGHT else self.verdict.earned

    @property
    def is_unmarked(self) -> bool:
        return self.verdict is not None and self.points is None

    @property
    def is_as_marked(self) -> bool:
        """True if the answer is the one that was marked, though its verdict may have changed."""
        return self.verdict is not None and self.verdict.has_answer_of(self.mark.version)

    @property
    def changed_since_marked(self) -> bool:
        """The answer has changed, or its verdict has and now gives other points than the mark."""
        agrees = self.is_as_marked and self.mark.points == self.automatic_points
        return _is_outdated(self.mark, self.version) and not agrees


@dataclass(frozen=True)
class Result:
    entry: Entry
    record: Record
    answers: list[Answer]
    total: Mark  # the teacher's own score for the whole, if there is one
    penalty: Mark  # the percentage that lateness costs this student
    team: Entry | None = None  # whose submission this member shares

    @classmethod
    def of(cls, entry: Entry, record: Record, assignment: Assignment, marks: Marks) -> "Result":
        """A student's own marks come before those for everyone who handed in."""
        student = entry.student.id

        def mark_for(exercise: str, is_included: bool = bool(entry.cells or entry.problem)) -> Mark:
            own = marks.get(student, exercise)
            return _first(own, marks.for_everyone(exercise)) if is_included else own

        ids = assignment.amended_ids
        answers = [
            Answer(e, record.answers.get(e.id), mark_for(e.id), record.version(e.id), e.id in ids)
            for e in assignment.exercises(record.copy if record.answers else student)
        ]
        return cls(entry, record, answers, mark_for(TOTAL), mark_for(PENALTY, entry.late))

    def for_each_student(self, marks: Marks) -> Iterator["Result"]:
        """A team's result for each member, whose own marks come before the team's."""
        team = self.entry
        if not team.members:
            yield self
        for member in team.members:
            answers = [
                replace(each, mark=_first(marks.get(member.id, each.exercise.id), each.mark))
                for each in self.answers
            ]
            entry = replace(team, student=member, on_roster=True, platform="", members=[])
            total = _first(marks.get(member.id, TOTAL), self.total)
            penalty = _first(marks.get(member.id, PENALTY), self.penalty)
            yield Result(entry, self.record, answers, total, penalty, team)

    @property
    def status(self) -> str:
        if self.total.rivals or self.penalty.rivals:
            return NEEDS_MARKING
        if self.total.points is not None or all(a.points is not None for a in self.answers):
            return GRADED
        if self.entry.problem:
            return NOT_GRADED
        return NEEDS_MARKING if self.entry.cells else MISSING

    @property
    def score(self) -> float | None:
        earned = self.earned
        return None if earned is None else round(earned - self.points_off, 2)

    @property
    def points_off(self) -> float:
        """For lateness. A whole score that the teacher set is final, so it loses nothing."""
        if self.total.points is not None:
            return 0
        return round((self.earned or 0) * (self.penalty.points or 0) / 100, 2)

    @property
    def penalty_note(self) -> str:
        """For the student and the teacher alike."""
        if self.penalty.points is None or self.earned is None or self.total.points is not None:
            return ""
        if not self.penalty.points:
            return _("No late penalty applies.") if self.entry.late else ""
        numbers = {"percent": self.penalty.points, "earned": self.earned, "off": self.points_off}
        message = _("Late penalty: {percent}% × {earned} = {off} taken off the score.")
        return message.format(**{name: format_number(each) for name, each in numbers.items()})

    @property
    def earned(self) -> float | None:
        """The score before any late penalty."""
        if self.total.points is not None or self.status in (NOT_GRADED, MISSING):
            return self.total.points
        return sum(answer.points or 0 for answer in self.answers)

    @property
    def has_feedback(self) -> bool:
        return self.status != MISSING or bool(self.total.comment)

    @property
    def borrowed(self) -> str | None:
        """Whose handout was used, if it is not the student's or their team's own."""
        own = [self.entry.student, *(self.team or self.entry).members]
        return None if self.record.borrowed in [s.id for s in own] else self.record.borrowed

    @property
    def outdated_marks(self) -> list[str]:
        """The exercises, or `*`, whose answers have changed since the teacher marked them."""
        changed = [answer.exercise.id for answer in self.answers if answer.changed_since_marked]
        return changed + [TOTAL] * _is_outdated(self.total, self.record.version())

    @property
    def is_provisional(self) -> bool:
        return self.status == NEEDS_MARKING or bool(self.outdated_marks)

    @property
    def warnings(self) -> list[str]:
        """What may make this score wrong, until the teacher has looked."""
        warnings = [self.entry.problem, *(self.entry.notes if self.entry.doubtful else ())]
        warnings += self.entry.warnings
        if self.borrowed:
            warnings.append(_("This is the handout of {id}.").format(id=self.borrowed))
        if in_files := self._unmarked(lambda verdict: verdict.in_files):
            message = _("The place for {ids} is empty, but other files were handed in: {files}.")
            warnings.append(message.format(ids=in_files, files=self.entry.other_files))
        if waiting := self._unmarked(lambda verdict: verdict.try_again):
            message = _(
                "Only the clock ran out, so there is no verdict on: {ids}. Run `grade` again, or "
                "give the mark in marks.csv."
            )
            warnings.append(message.format(ids=waiting))
        warnings += self._referrals()
        marks = {a.exercise.id: a.mark for a in self.answers}
        marks |= {TOTAL: self.total, PENALTY: self.penalty}
        message = _("The marks for {exercise} differ, so none counts yet: {marks}.")
        warnings += [
            message.format(exercise=e, marks=m.conflict) for e, m in marks.items() if m.rivals
        ]
        warnings += self._changes_since_marked()
        return [warning for warning in warnings if warning]

    def _changes_since_marked(self) -> Iterator[str]:
        for answer in (each for each in self.answers if each.changed_since_marked):
            message = _("The answer to {exercise} has changed since it was marked.")
            if answer.is_as_marked:
                message = _(
                    "The verdict on {exercise} has changed since you marked it. To keep your mark, "
                    "empty its `version` in marks.csv. To take the verdict's, delete the row."
                )
            yield message.format(exercise=answer.exercise.id)
        if TOTAL in self.outdated_marks and any(each.is_amended for each in self.answers):
            yield _("The work or a verdict on it has changed since it was marked as a whole.")
        elif TOTAL in self.outdated_marks:
            yield _("The work has changed since it was marked as a whole.")

    def _referrals(self) -> Iterator[str]:
        message = _(
            "{exercise} waits for your mark in marks.csv. {reason} Grading found this: {failure}"
        )
        for answer in self.answers if self.total.points is None else ():
            if (verdict := answer.verdict) and verdict.referral and answer.is_unmarked:
                facts = {"reason": _(REFERRALS[verdict.referral]), "failure": verdict.failure}
                yield message.format(exercise=answer.exercise.id, **facts)

    def _unmarked(self, test: Callable[[AnswerRecord], bool]) -> str:
        found = [a for a in self.answers if a.verdict and a.is_unmarked and test(a.verdict)]
        return listed(a.exercise.id for a in found) if self.total.points is None else ""

    @property
    def reasons(self) -> list[str]:
        """All that the teacher should know about this row."""
        reasons = [*self.warnings, *self.entry.notes]
        if self.status == MISSING:
            reasons.append(_("Nothing was handed in."))
        if self.team:
            reasons.append(
                _("This is the work of the team {team}.").format(team=self.team.account_name)
            )
        if self.total.points is not None:
            reasons.append(_("The teacher set this score."))
            if self.penalty.points:
                reasons.append(_("So no late penalty is taken off it."))
        if self.penalty_note:
            reasons.append(self.penalty_note)
        if absent := [a.exercise.id for a in self.answers if a.verdict and a.verdict.absent]:
            reasons.append(_("No answer was found for: {ids}.").format(ids=listed(absent)))
        if elsewhere := self._unmarked(lambda verdict: verdict.elsewhere):
            message = _("The place for {ids} is empty, but there is other text in the notebook.")
            reasons.append(message.format(ids=elsewhere))
        return list(dict.fromkeys(reasons))


def _first(own: Mark, shared: Mark) -> Mark:
    mark = shared if own.points is None and not own.rivals else own
    return replace(mark, comment=own.comment or mark.comment)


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
            shown(result.points_off or None),
        ]


@dataclass(frozen=True)
class ClassResults:
    """Everyone's results. Each pass reads the records again, so that memory stays flat."""

    assignment: Assignment
    folder: Path  # results/
    entries: list[Entry]
    marks: Marks

    def of_submissions(self) -> Iterator[Result]:
        """One result for each student or team."""
        for entry in self.entries:
            student, is_graded = entry.student.id, entry.cells and not entry.problem
            record = Record.load(self.folder, student) if is_graded else Record(student)
            if record is None:
                raise FileNotFoundError(_("A record has gone from results/. Run `grade` again."))
            yield Result.of(entry, record, self.assignment, self.marks)

    def of_students(self) -> Iterator[Result]:
        for result in self.of_submissions():
            yield from result.for_each_student(self.marks)
