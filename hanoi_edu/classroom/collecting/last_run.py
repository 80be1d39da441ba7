"""Whose work the last run took each notebook for, so that a new notebook takes no score away."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hanoi_edu.checking.feedback import NOT_ATTEMPTED
from hanoi_edu.classroom.collecting.entries import Entry, answers_in
from hanoi_edu.classroom.grading.records import AnswerRecord, Record
from hanoi_edu.exercises.kinds.base import Exercise


@dataclass(frozen=True)
class LastRun:
    results: Path
    exercises: Sequence[Exercise]

    def typed_name(self, student: str) -> str:
        """The name in the notebook that was graded under this id."""
        record = Record.load(self.results, student) if student else None
        return record.typed_name if record else ""

    def graded(self, entry: Entry, student: str) -> bool:
        """True if this student's record is of this entry's answers."""
        record = Record.load(self.results, student) if student and entry.cells else None
        if not (record and record.answers) or record.typed_name not in ("", entry.typed_name):
            return False
        answers = answers_in(entry.cells, self.exercises)
        return all(
            _is_about(record.answers[each.id], answers.get(each.id, ""), each)
            for each in self.exercises
            if each.id in record.answers
        )


def _is_about(verdict: AnswerRecord, answer: str, exercise: Exercise) -> bool:
    """True if the record may be of this answer. It quotes only part of code or of long text."""
    if verdict.status == NOT_ATTEMPTED or verdict.elsewhere or verdict.in_files:
        return not answer
    if verdict.images or not verdict.given:
        return bool(answer)
    if exercise.answered_in == "code" or verdict.given.endswith("…"):
        pieces = verdict.given.removesuffix("…").split("\n\n")  # parts may be in several cells
        return all(piece in answer for piece in pieces)
    return verdict.given.strip() == answer.strip()
