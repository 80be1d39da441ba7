"""The exercise bank, and the names with which a teacher writes exercises in the same form."""

from hanoi_edu.checking.running.values import Source
from hanoi_edu.checking.specs import Draws, Hanoi, Moves, Prints, Returns
from hanoi_edu.exercises.model import Choose, Code, Order, Play, Predict, Written

__all__ = [
    "Choose", "Code", "Order", "Play", "Predict", "Written",
    "Draws", "Hanoi", "Moves", "Prints", "Returns", "Source",
]  # fmt: skip
