"""Lesson 0: start here."""

from hanoi_edu.exercises import Predict

EXERCISES = [
    Predict(
        id="warm-up",
        topic="hanoi",
        level=1,
        title="Check an answer",
        statement="""
            In a tower of {{n}} disks, which number is on the bottom disk? Run the next cell, type
            your answer into the box that appears, and press **Check**.
            """,
        numbers={"n": [5, 6, 7, 8]},
        solution=lambda n: n,
        wrong=[(1, "Disk 1 is the smallest, so it lies on top.")],
        hints=[
            "The disks are numbered by size, and disk 1 is the smallest. Which disk is at the "
            "bottom?"
        ],
        explanation="Your answer is now written in the cell, so it is kept when you save.",
        minutes=1,
    ),
]
