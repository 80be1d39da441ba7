from notebooks.source.exercises.lesson10 import DEPTH_FIRST, MOVES_LEFT

WRONG = {
    "finish-from-here": ["CA AB AC", "CB BC AB CB AC BC BA CA BC AB AC BC"],
    "moves-left": [
        (MOVES_LEFT.replace("moves_left(smaller, spare)", "moves_left(smaller, target)"), None),
        (MOVES_LEFT.replace("return moves_left(smaller, target)", "return 0"), None),
        (MOVES_LEFT.replace("clear_the_way + 1 + rebuild", "clear_the_way + rebuild"), None),
    ],
    "beat-seven-moves": ["BA BC AC AB CB CA BA"],
    "mend-the-search": [
        (DEPTH_FIRST.replace("edges[node]", "reversed(edges[node])"), None),
        (DEPTH_FIRST.replace("distance[goal]", "distance[goal] - 1"), None),
    ],
}
