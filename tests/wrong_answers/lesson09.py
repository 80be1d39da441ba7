from notebooks.source.exercises.lesson09 import BLANKS, POSITION_AT

WRONG = {
    "follow-the-smallest": ["AB AC BC AB CA CB AB AC BC BA CA BC AB AC BC"],
    "gray-code-mirror": [
        (1, 2, 3, 4, 5, 8, 7, 6, 9, 10),
        (1, 2, 3, 4, 5, 8, 9, 6, 7, 10),
        (1, 4, 2, 3, 5, 6, 7, 8, 9, 10),
    ],
    "position-at-any-move": [
        (POSITION_AT.format("source", "spare, target", *BLANKS[2:]), None),
        (POSITION_AT.format("spare", *BLANKS[1:]), None),
    ],
}
