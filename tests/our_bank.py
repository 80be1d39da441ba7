"""Our course's exercises by id."""

from hanoi_edu.exercises.course import our_course


def bank():
    return our_course().exercises
