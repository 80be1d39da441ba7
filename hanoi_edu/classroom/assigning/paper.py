"""A quiz and its key, laid out for printing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, permutations, product
from pathlib import Path

from hanoi_edu.classroom.assigning.giveaways import shows_answer
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.reporting import pages
from hanoi_edu.classroom.roster import Student
from hanoi_edu.language import _, speaking


def write(assignment: Assignment, folder: Path) -> None:
    """A quiz for each student, all of those in one file, and the key."""
    left_out = _giveaways(assignment)
    quiz = _without(assignment, set(left_out))
    notes = list(left_out.values())
    if left_out:
        message = _("So the paper is out of {points} points. The notebook keeps all {most}.")
        notes.append(message.format(points=quiz.max_score, most=assignment.max_score))
        print("\n".join(notes))

    def write_quizzes(path: Path, students: Sequence[Student]) -> None:
        pages.save(path, pages.render("quiz.html", assignment=quiz, students=students))

    for student in quiz.students or [Student("")]:
        write_quizzes(folder / "handout" / f"{quiz.handout_name(student.id)}.html", [student])
    if quiz.students:
        write_quizzes(folder / "teacher" / "all-quizzes.html", quiz.students)
    key = pages.render("key.html", assignment=quiz, notes=notes)
    pages.save(folder / "teacher" / "key.html", key)


def _giveaways(assignment: Assignment) -> dict[int, str]:
    """The indices of a few exercises without which none shows an answer, each with its reason."""
    exercises = assignment.exercises()
    dealt = [exercises, *map(assignment.exercises, assignment.deals)]
    versions = [{id(each): each for each in column}.values() for column in zip(*dealt, strict=True)]
    with speaking("en"):  # so that every language gets the same questions
        pairs = [
            (shown, asked)
            for shown, asked in permutations(range(len(exercises)), 2)
            if any(shows_answer(*both) for both in product(versions[shown], versions[asked]))
        ]
    message = _('"{id}" is left out on paper, as it or "{other}" shows the other\'s answer.')
    left_out = {}
    while pairs:
        count = Counter(chain(*map(reversed, pairs)))
        worst = max(count, key=lambda index: (count[index], -exercises[index].points))
        (other,) = {*next(pair for pair in pairs if worst in pair)} - {worst}
        left_out[worst] = message.format(id=exercises[worst].id, other=exercises[other].id)
        pairs = [pair for pair in pairs if worst not in pair]
    return left_out


def _without(assignment: Assignment, indices: set[int]) -> Assignment:
    kept = [index for index in range(len(assignment.versions)) if index not in indices]
    deals = {student: [deal[i] for i in kept] for student, deal in assignment.deals.items()}
    return replace(assignment, versions=[assignment.versions[i] for i in kept], deals=deals)
