"""The names with which a course's exercises are written."""

from hanoi_edu.checking.running.values import Source
from hanoi_edu.checking.specs import Draws, Hanoi, Moves, Prints, Returns
from hanoi_edu.exercises.kinds.choose import Choose
from hanoi_edu.exercises.kinds.code import Code
from hanoi_edu.exercises.kinds.order import Order
from hanoi_edu.exercises.kinds.parts import Part
from hanoi_edu.exercises.kinds.play import Play
from hanoi_edu.exercises.kinds.predict import Predict
from hanoi_edu.exercises.kinds.written import Written

__all__ = [
    "Choose", "Code", "Order", "Play", "Predict", "Written",
    "Draws", "Hanoi", "Moves", "Part", "Prints", "Returns", "Source",
]  # fmt: skip
