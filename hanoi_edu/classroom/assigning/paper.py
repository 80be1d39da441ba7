"""A quiz and its key, laid out for printing."""

from collections.abc import Sequence
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.reporting import pages
from hanoi_edu.classroom.roster import Student


def write(assignment: Assignment, folder: Path) -> None:
    """A quiz for each student, all of those in one file, and the key."""

    def write_quizzes(path: Path, students: Sequence[Student]) -> None:
        pages.save(path, pages.render("quiz.html", assignment=assignment, students=students))

    for student in assignment.students or [Student("")]:
        write_quizzes(folder / "handout" / f"{assignment.handout_name(student.id)}.html", [student])
    if assignment.students:
        write_quizzes(folder / "teacher" / "all-quizzes.html", assignment.students)
    pages.save(folder / "teacher" / "key.html", pages.render("key.html", assignment=assignment))
