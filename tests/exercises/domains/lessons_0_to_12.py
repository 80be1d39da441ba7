"""What the statements demand of an input, beyond what `similar_inputs` keeps by itself.

Every file in this folder is read. ALLOWED holds a test of the arguments for an exercise's id.
MAKERS holds a function that makes a tuple of arguments from a `random.Random`.
"""

from string import ascii_uppercase


def _graph(rng):
    nodes = ascii_uppercase[: rng.randint(2, 8)]
    pairs = {"".join(rng.sample(nodes, 2)) for _ in range(len(nodes) + 2)}
    edges = {a: "".join(b for b in nodes if {a + b, b + a} & pairs) for a in nodes}
    return edges, rng.choice(nodes), rng.choice(nodes)


ALLOWED = {"position-at-any-move": lambda n, k: k < 2**n}
MAKERS = {
    "mend-the-search": _graph,
    "count-a-to-c": lambda rng: (rng.randint(0, 8), *rng.sample("ABC", 3), {}),
    "moves-left": lambda rng: ("".join(rng.choices("ABC", k=rng.randint(0, 6))), rng.choice("ABC")),
    "star-moves": lambda rng: (rng.randint(0, 5), *rng.sample("ACD", 3)),
}
