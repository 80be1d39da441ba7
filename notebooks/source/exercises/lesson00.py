"""Lesson 0: start here."""

from hanoi_edu.exercises import Predict

EXERCISES = [
    Predict(
        id="warm-up",
        topic="hanoi",
        level=1,
        title="The bottom disk",
        statement="""
            In a tower of {{n}} disks, which number is on the bottom disk?
            """,
        numbers={"n": [5, 6, 7, 8]},
        solution=lambda n: n,
        wrong=[(1, "Disk 1 is the smallest, so it lies on top.")],
        hints=[
            "The disks are numbered by size, and disk 1 is the smallest. Which disk is at the "
            "bottom?"
        ],
        explanation="Disk 1 is the smallest, so the bottom disk has the largest number.",
        minutes=1,
    ),
]
