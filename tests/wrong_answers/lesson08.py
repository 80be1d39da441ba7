from notebooks.source.exercises.lesson08 import A_TO_C, ROUTES

WRONG = {
    "stairs-with-memo": [
        (1, 2, 3, 4, 7, 5, 6, 8),
        (1, 8, 2, 3, 4, 5, 6, 7),
        (1, 2, 5, 6, 7, 4, 3, 8),
    ],
    "mend-the-memo-key": [
        (ROUTES.replace("(east, north)\n", "east\n"), None),
        (ROUTES.replace("key not in memo", "True"), None),
    ],
    "count-a-to-c": [
        (A_TO_C.replace("    memo[key] = total  # write it down\n", ""), None),
        (A_TO_C.replace('source == "A" and target == "C"', 'target == "C"'), None),
    ],
}
