"""Grade one submission in Gradescope's folders, as `grade` does, and write results.json."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.entries import Entry, entry_for
from hanoi_edu.classroom.collecting.reading import read_download
from hanoi_edu.classroom.collecting.stray_text import HandedOut
from hanoi_edu.classroom.files import read_json, write_json
from hanoi_edu.classroom.gradescope import accounts, results
from hanoi_edu.classroom.grading.batch import Batch
from hanoi_edu.classroom.grading.records import AnswerRecord, Record
from hanoi_edu.classroom.grading.sandbox import Sandbox
from hanoi_edu.classroom.roster import Roster, Student
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _, speaking
from hanoi_edu.syllabus import following

SECONDS_FOR_AN_ANSWER = 15  # of CPU time, as `grade` allows by default
SECONDS_FOR_A_ROUND = 240  # there are two, and Gradescope waits ten minutes by default


@dataclass(frozen=True)
class GradescopePaths:
    """The paths that Gradescope's specification fixes."""

    root: Path

    @property
    def source(self) -> Path:
        return self.root / "source"

    @property
    def submission(self) -> Path:
        return self.root / "submission"

    @property
    def metadata(self) -> Path:
        return self.root / "submission_metadata.json"

    @property
    def results(self) -> Path:
        return self.root / "results" / "results.json"


@dataclass(frozen=True)
class _TwoRounds(Batch):
    """The first round repeats the handout's checks, and gives all that students see at once.

    Only the second uses held-back inputs and the teacher's solutions. So an answer that prints or
    saves whatever it is given has nothing to show in the first.
    """

    previews: dict[str, AnswerRecord] = field(default_factory=dict)  # the first round's verdicts

    def verdicts(
        self, submission: Submission, exercises: Sequence[Exercise], other_files: str
    ) -> dict[str, AnswerRecord]:
        hidden = {each.id: each for each in exercises if results.is_hidden(each, self.assignment)}
        shown = [_as_in_handout(each) if each.id in hidden else each for each in exercises]
        self.previews.update(super().verdicts(submission, shown, other_files))
        return self.previews | super().verdicts(submission, [*hidden.values()], other_files)


def _as_in_handout(exercise: Exercise) -> Exercise:
    return exercise.as_withheld() if exercise.is_sealed else exercise.without_solution()


def grade(
    paths: GradescopePaths,
    sandbox: Sandbox,
    while_reading: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> None:
    """Valid results are in place from the start, in case the container is stopped."""
    assignment = Assignment.load(paths.source)
    with (
        speaking(assignment.language),
        following(assignment.syllabus),
        tempfile.TemporaryDirectory() as scratch,
    ):
        stopped = _(
            "Grading was stopped before it finished. Hand in again, and tell your teacher if this "
            "happens again."
        )
        write_json(paths.results, results.ungraded(assignment, [stopped]))
        with while_reading():
            entry = _entry(paths.submission, assignment, Path(scratch))
        if entry.problem:
            report = results.ungraded(assignment, [entry.problem])
        else:
            report = _graded(entry, paths, assignment, sandbox, Path(scratch))
        write_json(paths.results, report)


def _entry(folder: Path, assignment: Assignment, store: Path) -> Entry:
    """All the files are one student's, and the one to grade is chosen as by `grade`."""
    try:
        if files := list(read_download(folder, 0, assignment, Roster(), store)):
            return entry_for(files, assignment.exercises())
        problem = _("Nothing was handed in.")
    except ValueError as refusal:
        problem = str(refusal)
    except MemoryError:
        problem = _("The notebook is too large to read. Clear its outputs and hand it in again.")
    return Entry(Student(""), problem=problem)


def _graded(
    entry: Entry, paths: GradescopePaths, assignment: Assignment, sandbox: Sandbox, store: Path
) -> dict[str, Any]:
    roster = Roster(assignment.students)
    students = accounts.students_in(paths.metadata, roster)
    entry.student = accounts.author(students, Submission(read_json(Path(entry.cells))), roster)
    handed_out = HandedOut(assignment, paths.source)
    settings = (assignment.language, SECONDS_FOR_AN_ANSWER, handed_out)
    # `store` is closed to other users, so an answer's folder is not inside it.
    batch = _TwoRounds(
        assignment, store, sandbox, tempfile.gettempdir(), *settings,
        total_seconds=SECONDS_FOR_A_ROUND,
    )  # fmt: skip
    problem = batch.grade(entry)
    record = Record.load(store, entry.student.id)
    with speaking(record and record.language or assignment.language):
        notes = accounts.notes_on_numbers(assignment, students, record)
        notes += [*entry.warnings, *entry.notes]
        if record:
            return results.graded(assignment, record, batch.previews, notes)
        print(problem)  # only staff see this
        if batch.previews:  # an error of the second round may quote what is held back
            problem = _("Grading failed. Tell your teacher, who can see why.")
        return results.ungraded(assignment, [*notes, problem])
