"""What the statements of lessons 13 to 17 demand of an input."""


def _maze(rng):
    height, width = rng.randint(1, 3), rng.randint(1, 3)
    inner = [["#", *rng.choices(".#", [4, 1], k=width), "#"] for _ in range(height)]
    maze = [["#"] * (width + 2), *inner, ["#"] * (width + 2)]
    maze[rng.randint(1, height)][rng.randint(1, width)] = "E"
    return maze, rng.randint(1, height), rng.randint(1, width)


ALLOWED = {"choose-explore-undo": lambda n, code: code == []}
MAKERS = {"count-the-walks": _maze}
