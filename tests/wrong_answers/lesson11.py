from notebooks.source.exercises.lesson11 import CLOSED_ROAD, END_TO_END

WRONG = {
    "neighbours-by-hand": ["AB AC BC", "AB BC AB", "AB BA AB BC AB CB BA BC AB BC"],
    "neighbours-to-middle": [
        [1, 2, 3, 6, 5, 4],
        [1, 2, 3, 5, 4, 6],
        [1, 2, 3, 4, 6, 5],
        [1, 4, 5, 6, 2, 3],
    ],
    "closed-road": [
        (CLOSED_ROAD.replace('source == "A" and target == "C"', "False"), "illegal-move"),
        (END_TO_END.replace("end_to_end", "closed_road"), "extra-moves"),
        (CLOSED_ROAD.replace("    if n == 0:\n        return\n", ""), "never-stops"),
    ],
}
