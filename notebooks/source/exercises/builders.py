"""Small random inputs for the `more` of the bank's checks.

Values come from short ranges, so that zeros, repeats and empty parts are common. Where a
statement describes a bug by an example, drawn inputs are larger, so that the card shows that one.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar

from hanoi_edu.exercises import Source

Item = TypeVar("Item")
_RANGES: list[Sequence[int]] = [range(3), range(-2, 1), range(-3, 4), range(10), range(-12, 25)]
_RANGES += [range(-9, 0), [-1_000_000, -1000, 0, 500]]  # beyond a made-up "smallest" number


def _length(random: Random, least: int, most: int) -> int:
    """Longer ones are likelier, as the chosen inputs already hold the shortest."""
    return max(random.randint(least, most), random.randint(least, most))


def some(random: Random, items: Sequence[Item], most: int = 6, least: int = 0) -> list[Item]:
    """From `least` to `most` of the items, which may repeat."""
    return random.choices(items, k=_length(random, least, most))


def different(random: Random, items: Sequence[Item], most: int, least: int = 0) -> list[Item]:
    return random.sample(items, _length(random, least, most))


def numbers(random: Random, most: int = 6, least: int = 0) -> list[int]:
    return some(random, random.choice(_RANGES), most, least)


def word(random: Random, letters: str, most: int = 6, least: int = 0) -> str:
    return "".join(some(random, letters, most, least))


def digits(random: Random, among: str) -> int:
    """A whole number. Some are too long for a float, which shows `int(n / 10)` for `n // 10`."""
    is_long = random.random() < 0.1
    return int(word(random, among, 20, least=18) if is_long else word(random, among, 8, least=1))


def wanted(random: Random, among: Sequence[int]) -> int:
    """One of these numbers, or one that is close to them, or 0."""
    return random.choice([*among, *among, 0]) + random.choice([0, 0, 0, 0, 0, 0, -1, 1])


def numbers_and_wanted(random: Random) -> tuple[list[int], int]:
    items = numbers(random)
    return items, wanted(random, items)


def sorted_and_wanted(random: Random, most: int = 6, least: int = 0) -> tuple[list[int], int]:
    items = sorted(numbers(random, most, least))
    return items, wanted(random, items)


def weights_and_goal(random: Random) -> tuple[list[int], int]:
    """Positive numbers, and a goal that is at or near the sum of some of them."""
    weights = some(random, random.choice([range(1, 10), range(1, 13), [2, 3, 7]]), 5)
    total = sum(weight for weight in weights if random.random() < 0.6)
    return weights, abs(total + random.choice([0, 0, -1, 1, 2]))


def nested(random: Random, values: Sequence[int] = range(-2, 8), depth: int = 3) -> list[Any]:
    """A list of numbers and of more such lists."""
    return [
        nested(random, values, depth - 1) if random.random() < depth / 5 else value
        for value in some(random, values, most=3)
    ]


def nested_and_wanted(random: Random) -> tuple[list[Any], int]:
    data = nested(random)
    return data, wanted(random, _leaves(data))


def _leaves(data: Any) -> list[int]:
    return [leaf for item in data for leaf in _leaves(item)] if isinstance(data, list) else [data]


def tree(random: Random, in_order: Sequence[int]) -> Source | None:
    """A binary tree of `Node`s, of any shape, with these values from left to right."""
    if not in_order:
        return None
    root = random.randrange(len(in_order))
    parts = [in_order[root], tree(random, in_order[:root]), tree(random, in_order[root + 1 :])]
    while parts[-1] is None:
        parts.pop()
    return Source(f"Node({', '.join(map(repr, parts))})")


def grid(random: Random, cells: str, height: int, width: int) -> list[list[str]]:
    """A grid of at most this size."""
    columns = _length(random, 1, width)
    return [random.choices(cells, k=columns) for _row in range(_length(random, 1, height))]


def pen_length_depth(random: Random, above: int, depths: Sequence[int]) -> tuple[Source, int, int]:
    """The length is above those of the chosen inputs, so that feedback shows their round ones."""
    return Source("he.Pen()"), above + random.randint(1, 10), random.choice(depths)


LINK = """
    # This class is given. You do not need to change it.
    class Link:
        def __init__(self, value, next=None):
            self.value = value
            self.next = next

        def __repr__(self):  # the text that Python shows for a link
            return f"Link({self.value}, {self.next})"
    """


def linked(values: Sequence[Any], kind: str = "Link") -> Source | None:
    """A linked list of these values, made of objects of the class `kind`."""
    if not values:
        return None
    return Source(", ".join(f"{kind}({value!r}" for value in values) + ")" * len(values))


def expression_tree(
    random: Random, operators: str = "+*", leaves: Sequence[Any] = range(10), depth: int = 3
) -> Any:
    """A leaf, or a list of an operator and two smaller trees."""
    if depth == 0 or random.random() > depth / 3.3:
        return random.choice(leaves)
    subtrees = (expression_tree(random, operators, leaves, depth - 1) for _side in range(2))
    return [random.choice(operators), *subtrees]


def expression_text(random: Random, operators: str, items: str, depth: int = 2) -> str:
    """Single characters from `items`, with operators between them and some brackets."""
    parts = [
        f"({expression_text(random, operators, items, depth - 1)})"
        if random.random() < depth / 8
        else random.choice(items)
        for _part in range(_length(random, 1, depth + 2))
    ]
    return parts[0] + "".join(random.choice(operators) + part for part in parts[1:])
