"""New inputs of the same kind as those of a check, with what all of them have in common kept."""

import ast
import operator
from itertools import permutations

from hanoi_edu.exercises import Source

LONGEST, DEEPEST = 7, 4


def similar_inputs(inputs, rng):
    """An endless stream of tuples of arguments."""
    while True:
        count = len(rng.choice(inputs))
        alike = [args for args in inputs if len(args) == count]
        args = tuple(like(column, rng) for column in zip(*alike, strict=True))
        if _shared(alike) <= _relations(args):
            yield args


def _shared(inputs):
    return set.intersection(*map(_relations, inputs))


def _relations(args):
    """Facts such as "argument 1 is at most argument 0", where a list counts as its length."""
    found = set()
    for (i, a), (j, b) in permutations(enumerate(args), 2):
        if isinstance(a, str) and isinstance(b, str) and len(a) == len(b) == 1 and a != b:
            found.add(("differs", i, j))
        size = len(b) if isinstance(b, list | str) else b
        if type(a) is int and type(size) is int:
            found |= {(test, i, j) for test in (operator.lt, operator.le) if test(a, size)}
        if isinstance(a, list | str) and isinstance(b, list | str) and len(a) == len(b):
            found.add(("as long", i, j))
    return found


def like(samples, rng, depth=0):
    """A value of the same kind as one of the samples."""
    model = rng.choice(samples)
    samples = [each for each in samples if type(each) is type(model)]
    if depth > DEEPEST or len(set(map(repr, samples))) == 1:
        return model
    if type(model) is int:
        return _number(samples, rng, depth)
    if type(model) is str:
        return _text(samples, rng)
    if type(model) is Source:
        return _source(samples, rng)
    if type(model) is dict:
        return {
            key: like([each[key] for each in samples if key in each], rng, depth + 1)
            for key in model
        }
    if type(model) is tuple and {len(each) for each in samples} == {len(model)}:
        return tuple(like(column, rng, depth + 1) for column in zip(*samples, strict=True))
    if type(model) in (list, tuple):
        return type(model)(_items(samples, model, rng, depth + 1))
    return model


def _number(samples, rng, depth):
    low, high = min(samples), max(samples)
    if depth and len(set(samples)) <= 3:  # such as the cells of a grid
        return rng.choice(samples)
    return rng.randint(low, rng.choice([min(high + 1, low + 12), rng.choice(samples)]))


def _text(samples, rng):
    if max(map(len, samples)) == 1 or 3 * len(set(samples)) <= len(samples):  # names, not texts
        return rng.choice(samples)
    letters = rng.choice([rng.choice(samples), "".join(samples)]) or "".join(samples)
    text = "".join(rng.choice(letters) for _ in range(_length(samples, rng)))
    return "".join(dict.fromkeys(text)) if all(map(_is_distinct, samples)) else text


def _length(samples, rng):
    shortest = min(map(len, samples))
    return rng.randint(shortest, max(shortest, min(max(map(len, samples)), LONGEST)))


def _is_distinct(items):
    return len(set(map(repr, items))) == len(items)


def _is_grid(rows):
    return all(type(row) in (list, str) for row in rows) and len(set(map(len, rows))) <= 1


def _items(samples, model, rng, depth):
    pool = [item for each in samples for item in each]
    if all(map(_is_grid, samples)) and any(len(each) > 1 for each in samples):
        cells = [cell for row in pool for cell in row]
        rows = [[rng.choice(cells) if rng.random() < 0.2 else c for c in row] for row in model]
        return ["".join(row) if type(model[0]) is str else row for row in rows]
    items = [like(pool, rng, depth) for _ in range(_length(samples, rng))]
    if all(map(_is_distinct, samples)):
        items = list({repr(item): item for item in items}.values())
    if {type(item) for item in pool} in ({int}, {str}):
        for reverse in (False, True):
            if all(list(each) == sorted(each, reverse=reverse) for each in samples):
                return sorted(items, reverse=reverse)
    return items


def _source(samples, rng):
    """One of the samples with other numbers, and with some inner calls taken from the others."""
    nodes = [node for each in samples for node in ast.walk(ast.parse(each.text, mode="eval"))]
    numbers = [node.value for node in nodes if type(getattr(node, "value", None)) is int]
    calls = [node for node in nodes if isinstance(node, ast.Call)]

    class Varied(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant(rng.choice(numbers)) if type(node.value) is int else node

        def visit_Call(self, node):
            alike = [call for call in calls if ast.dump(call.func) == ast.dump(node.func)]
            return rng.choice(alike) if rng.random() < 0.25 else self.generic_visit(node)

    return Source(ast.unparse(Varied().visit(ast.parse(rng.choice(samples).text, mode="eval"))))
