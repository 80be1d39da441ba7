"""Ordinary first-year homework, written as a lecturer would, with answers to it."""

from hanoi_edu.exercises import Code, Draws, Returns, Source

NODE = """
    class Node:
        def __init__(self, value, left=None, right=None):
            self.value, self.left, self.right = value, left, right
"""

TREES = [
    None,
    Source("Node(1)"),
    Source("Node(1, Node(2))"),
    Source("Node(5, None, Node(6))"),
    Source("Node(1, Node(2), Node(3, None, Node(4)))"),
    Source("Node(1, Node(2, Node(3, Node(4))))"),
]
PEN = Source("he.Pen()")


def code(function, parameters, solution, check, **more):
    first = check.inputs[1]
    return Code(
        id=function.replace("_", "-"),
        title=function,
        statement=f"Write `{function}`.",
        function=function,
        starter=f"def {function}({parameters}):\n    ...",
        solution=solution,
        check=check,
        example=first if isinstance(first, tuple) else (first,),
        **more,
    )


FLAT = """
def hw_flat(items):
    if not isinstance(items, list):
        return [items]
    return hw_flat(items[0]) + hw_flat(items[1:]) if items else []
"""
ORDERS = """
def hw_orders(text):
    if not text:
        return [""]
    return [c + rest for i, c in enumerate(text) for rest in hw_orders(text[:i] + text[i + 1:])]
"""
HEIGHT = """
def hw_height(tree):
    if tree is None:
        return 0
    return 1 + max(hw_height(tree.left), hw_height(tree.right))
"""
MIRROR = """
def hw_mirror(tree):
    return tree and Node(tree.value, hw_mirror(tree.right), hw_mirror(tree.left))
"""
SUBSET = """
def hw_subset(numbers, goal):
    if not numbers:
        return None if goal else []
    taken = hw_subset(numbers[1:], goal - numbers[0])
    return hw_subset(numbers[1:], goal) if taken is None else [numbers[0]] + taken
"""
FILL = """
def hw_fill(grid, row, column):
    if 0 <= row < len(grid) and 0 <= column < len(grid[0]) and grid[row][column] == 0:
        grid[row][column] = 2
        for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            hw_fill(grid, row + down, column + right)
"""
KOCH = """
def hw_koch(pen, length, depth):
    if depth == 0:
        pen.forward(length)
        return
    for turn in (60, -120, 60, 0):
        hw_koch(pen, length / 3, depth - 1)
        pen.left(turn)
"""
NO_ONE = HEIGHT.replace("1 + max", "max")
ONE_SIDE = HEIGHT.replace("tree.right", "None")
GRIDS = [[[0]], [[0, 0], [1, 0]], [[0, 1, 0], [0, 1, 0]], [[0, 0, 0], [0, 1, 0], [1, 0, 0]]]

EXERCISES = [
    code("hw_flat", "items", FLAT, Returns(
        [[], [1], [[1, 2], 3], [1, [2, [3, []]], 4], [[[[5]]], [6, [7]]]],
        changes=False, forbid=["loops"],
    )),
    code("hw_orders", "text", ORDERS, Returns(
        ["", "ab", "abc", "abcd", "abcde"], any_order=True, forbid=["itertools"]
    )),
    code("hw_height", "tree", HEIGHT, Returns(TREES), given=NODE, slips=[
        (NO_ONE, "Does the root count?"),
        (HEIGHT.replace("return 0", "return 1"),
         "Keep `1 + max(hw_height(tree.left), hw_height(tree.right))`, and mend the rest."),
    ]),
    code("hw_mirror", "tree", MIRROR, Returns(TREES, changes=False), given=NODE),
    code("hw_subset", "numbers, goal", SUBSET, Returns(
        [([], 0), ([2], 3), ([1, 2, 3], 3), ([4, 1, 3, 5], 9), ([2, 4, 6], 5), ([5, 3, 2, 8], 10)],
        accepts="""
            from collections import Counter

            def accepts(result, numbers, goal):
                return sum(result) == goal and Counter(result) <= Counter(numbers)
        """,
    )),
    code("hw_fill", "grid, row, column", FILL,
         Returns([(grid, 0, len(grid[0]) - 1) for grid in GRIDS], changes=True)),
    code("hw_koch", "pen, length, depth", KOCH, Draws([(PEN, 90, depth) for depth in range(4)])),
]  # fmt: skip

# Right answers that are not the solution.
OTHERWISE_RIGHT = {
    "hw-flat": """
def hw_flat(items):
    if items == []:
        return []
    first = hw_flat(items[0]) if type(items[0]) is list else [items[0]]
    return first + hw_flat(items[1:])
""",
    "hw-orders": """
def hw_orders(text):
    if len(text) < 2:
        return {text}
    return {r[:i] + text[0] + r[i:] for r in hw_orders(text[1:]) for i in range(len(text))}
""",
    "hw-height": """
def hw_height(tree):
    return 1 + max(map(hw_height, (tree.left, tree.right))) if isinstance(tree, Node) else 0
""",
    "hw-mirror": """
def hw_mirror(tree):
    if tree is not None:
        twin = Node(tree.value)
        twin.right, twin.left = hw_mirror(tree.left), hw_mirror(tree.right)
        return twin
""",
    "hw-subset": """
def hw_subset(numbers, goal):
    if goal == 0:
        return ()
    for place in reversed(range(len(numbers))):
        rest = hw_subset(numbers[:place], goal - numbers[place])
        if rest is not None:
            return (numbers[place], *rest)
""",
    "hw-fill": FILL + "    return grid\n",
    "hw-koch": KOCH.replace("pen.forward(length)", "pen.fd(length); pen.bk(1); pen.fd(1)"),
}

# Wrong answers, with the mistake of each.
WRONG = {
    "hw-flat": [
        ("def hw_flat(items):\n if type(items) is int: return [items]\n"
         " return [leaf for item in items for leaf in hw_flat(item)]", "forbidden"),
        (FLAT.replace("items[0]", "items.pop(0)").replace("items[1:]", "items"),
         "changes-arguments"),
    ],
    "hw-orders": [
        ("from itertools import permutations as every\ndef hw_orders(text):\n"
         " if len(text) > 3: return [c + r for c in text for r in hw_orders(text.replace(c, ''))]\n"
         " return [*map(''.join, every(text))]", "forbidden"),
        (ORDERS.replace("return [c", "return 2 * [c"), "wrong-value"),
    ],
    "hw-height": [(ONE_SIDE, "wrong-value")],
    "hw-mirror": [(MIRROR.replace("tree.right", "tree.left"), "wrong-value")],
    "hw-subset": [(SUBSET.replace("[numbers[0]] + taken", "[goal]"), "wrong-value")],
    "hw-fill": [
        ("def hw_fill(grid, row, column):\n if column: hw_fill(grid, row, 0)", "wrong-change"),
        (FILL.replace(", (0, -1)", ""), "wrong-change"),
    ],
    "hw-koch": [(KOCH.replace("pen.left", "pen.right"), "wrong-drawing")],
}  # fmt: skip
