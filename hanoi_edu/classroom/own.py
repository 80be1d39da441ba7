"""A teacher's own exercises on a student's machine, which has neither their file nor their key.

Handouts import `load` from here, so that name must stay.
"""

from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, UNMARKED, UNREADABLE, Feedback
from hanoi_edu.checking.specs import Prints, Returns
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.course import use_handout
from hanoi_edu.exercises.exercise_json import from_text
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.typed import as_text
from hanoi_edu.language import _


class Sealed:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    def answer(self, value: Any = None) -> Feedback:
        feedback = self.exercise.judge(value)
        if feedback.status in (UNREADABLE, NOT_ATTEMPTED):
            return feedback
        message = _("Your answer is `{answer}`. It is checked after you hand in.")
        return Feedback(UNMARKED, message.format(answer=as_text(value)))


class Homework:
    def __init__(self, exercises: list[Exercise]) -> None:
        self.sealed = {each.id: Sealed(each) for each in exercises if each.is_sealed}
        use_handout(each for each in exercises if not each.is_sealed)

    def exercise(self, name: str) -> Sealed:
        if name not in self.sealed:
            raise ValueError(_("This cell has been changed. Copy it from a fresh handout."))
        return self.sealed[name]


def load(text: str) -> Homework:
    """Make a handout's own exercises known to `he.exercise`, for as long as this kernel runs."""
    return Homework([_marked_as_halved(exercise) for exercise in from_text(text)])


def _marked_as_halved(exercise: Exercise) -> Exercise:
    """A handout of format 1 holds half of the inputs of these checks, and does not say so."""
    match exercise:
        case Code(recorded="", check=Returns(inputs=[_, _, *_]) | Prints(inputs=[_, _, *_])):
            return replace(exercise, holds_back=True)
    return exercise
