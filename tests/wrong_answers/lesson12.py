from notebooks.source.exercises.lesson12 import STAR_COUNT, STAR_MOVES, _many_pegs

WRONG = {
    "four-pegs-by-hand": ["AB AD BD AB DA DB AB AD BD BA DA BD AB AD BD", "AB AC AD"],
    "many-pegs-count": [
        (_many_pegs(the_rest="many_pegs_count(n - k, pegs)"), "wrong-value"),
        (_many_pegs(the_rest="2 ** (n - k) - 1"), "wrong-value"),
        (_many_pegs(parked="many_pegs_count(k, pegs - 1)"), "wrong-value"),
        (_many_pegs(cost="parked + the_rest"), "wrong-value"),
    ],
    "star-count": [
        (STAR_COUNT.replace("range(n)", "[n // 2]"), "wrong-value"),
        (STAR_COUNT.replace("range(n)", "range(n + 1)"), "never-stops"),
    ],
    "star-moves": [
        (STAR_MOVES.replace("range(n)", "[0]"), "extra-moves"),
        (STAR_MOVES.replace("range(n)", "[n - 1]"), "extra-moves"),
        (
            STAR_MOVES.replace("k, source, target, parking", "k, source, parking, target"),
            "illegal-move",
        ),
        (STAR_MOVES.replace("range(n)", "range(n + 1)"), "never-stops"),
    ],
}
