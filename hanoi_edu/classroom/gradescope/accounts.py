"""Which student of the roster a Gradescope account is, and what to say about their numbers."""

from pathlib import Path
from typing import Any

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import read_json
from hanoi_edu.classroom.grading.records import Record
from hanoi_edu.classroom.roster import Roster, Student
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _


def students_in(metadata: Path, roster: Roster) -> list[Student]:
    """Those of the submission's `users` who are on the roster. A group has several."""
    users = read_json(metadata).get("users") if metadata.is_file() else None
    return [student for user in users or () if (student := _on_roster(user, roster))]


def _on_roster(user: dict[str, Any], roster: Roster) -> Student | None:
    """The name comes last, as students may share one. `id` is only Gradescope's own number."""
    sid, email, name = (str(user.get(field) or "") for field in ("sid", "email", "name"))
    login = email.partition("@")[0]
    return roster.by_id(sid) or roster.by_id(email) or roster.find(Student(login, name))


def author(students: list[Student], submission: Submission, roster: Roster) -> Student:
    """Whose numbers count: in a group, the member whose handout it is. The id "" is nobody's."""
    handout_for = submission.copy()
    owners = [student for student in students if student.id == handout_for]
    typed = roster.by_id(submission.identity()[0]) if handout_for is None else None
    return [*owners, *students, typed or Student("")][0]


def notes_on_numbers(
    assignment: Assignment, students: list[Student], record: Record | None
) -> list[str]:
    """What a student must know if the numbers that count may not be those that they answered."""
    if not assignment.is_personal:
        return []
    if not students:
        unknown = _(
            "Your Gradescope account matches nobody on the class list of this assignment. Tell "
            "your teacher."
        )
        used = _("Your answers were checked against the numbers in {file}.")
        if record and record.copy:
            return [unknown, used.format(file=_handout_file(assignment, record.copy))]
        return [unknown]
    if not record or record.borrowed is None:
        return []
    own = _(
        "Your answers were checked against your own numbers. Answer the questions in {file}, and "
        "hand that in."
    )
    return [
        _("You handed in the handout of another student."),
        own.format(file=_handout_file(assignment, record.student)),
    ]


def _handout_file(assignment: Assignment, student: str) -> str:
    return f"{assignment.handout_name(student)}.ipynb"
