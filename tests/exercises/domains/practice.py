"""What the statements of the practice pool demand of an input."""

from itertools import combinations

from hanoi_edu.exercises import Source


def _wrapped(rng):
    thing = rng.randint(0, 9)
    for _ in range(rng.randint(0, 6)):
        thing = [thing]
    return (thing,)


def _expression(rng, depth=3):
    if depth == 0 or rng.random() < 0.3:
        return rng.randint(0, 9)
    return [_expression(rng, depth - 1), rng.choice("+-*"), _expression(rng, depth - 1)]


def _pre_order(rng, in_order):
    if not in_order:
        return []
    root = rng.randrange(len(in_order))
    sides = _pre_order(rng, in_order[:root]) + _pre_order(rng, in_order[root + 1 :])
    return [in_order[root], *sides]


def _traversals(rng):
    in_order = rng.sample(range(10), rng.randint(0, 6))
    return _pre_order(rng, in_order), in_order


def _different_letters(rng):
    letters = "".join(rng.sample("abcxyz", rng.randint(0, 5)))
    cut = rng.randint(0, len(letters))
    return letters[:cut], letters[cut:]


def _map(rng):
    n = rng.randint(1, 5)
    pairs = [tuple(rng.sample(pair, 2)) for pair in combinations(range(n), 2)]
    return n, [pair for pair in pairs if rng.random() < 0.5], "RGB"[: rng.randint(1, 3)]


def _hill(rng):
    top, *others = sorted(rng.sample(range(20), rng.randint(1, 8)), reverse=True)
    up = [height for height in others if rng.random() < 0.5]
    return ([*reversed(up), top, *(height for height in others if height not in up)],)


def _root_in_range(rng):
    root = rng.randint(0, 12)
    n = root * root + rng.randint(0, 2 * root)
    return n, rng.randint(0, root), root + rng.randint(1, 9)


def _range_of_moves(rng):
    n = rng.randint(1, 6)
    first = rng.randrange(1, 2**n)
    return n, first, min(first + rng.randint(0, 5), 2**n - 1)


ALLOWED = {"common-divisor": lambda a, b: a + b > 0}
MAKERS = {
    "count-wrappers": _wrapped,
    "work-out": lambda rng: (_expression(rng),),
    "rebuild-tree": _traversals,
    "interleavings": _different_letters,
    "colour-map": _map,
    "find-peak": _hill,
    "root-between": _root_in_range,
    "largest-moved": _range_of_moves,
    "carpet-holes": lambda rng: (
        Source("he.Pen()"),
        *rng.sample(range(50), 2),
        9 * rng.randint(3, 20),
        rng.randint(0, 2),
    ),
}
