"""The kinds of exercise. One definition serves the lesson, the check, the handout and the grade."""

from hanoi_edu.exercises.kinds.base import Attempt, Exercise, not_attempted
from hanoi_edu.exercises.kinds.choose import Choose
from hanoi_edu.exercises.kinds.code import Code
from hanoi_edu.exercises.kinds.function import FunctionExercise
from hanoi_edu.exercises.kinds.order import Order
from hanoi_edu.exercises.kinds.play import Play
from hanoi_edu.exercises.kinds.predict import Predict
from hanoi_edu.exercises.kinds.written import Written, placeholder

__all__ = [
    "Choose", "Code", "Order", "Play", "Predict", "Written",
    "Attempt", "Exercise", "FunctionExercise", "not_attempted", "placeholder",
]  # fmt: skip
