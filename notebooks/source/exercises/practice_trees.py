"""Practice: binary trees."""

from random import Random

from hanoi_edu.exercises import Code, Predict, Returns, Source

from .builders import different, numbers, tree

_NODE = """
    # This class is given. You do not need to change it.
    class Node:
        def __init__(self, value, left=None, right=None):
            self.value = value
            self.left = left
            self.right = right
    """
_ONE = Source("Node(4)")
_LEFT = Source("Node(5, Node(2))")
_RIGHT = Source("Node(5, None, Node(8))")
_THREE = Source("Node(5, Node(2), Node(8))")
_BENT = Source("Node(6, Node(1, None, Node(3)), Node(9, Node(7)))")
_LARGE = Source("Node(8, Node(4, Node(2, Node(0)), Node(6)), Node(12, Node(10), Node(14)))")


def _similar_trees(random: Random) -> tuple[Source | None, ...]:
    """One seed gives two trees of one size the same shape."""
    size, seed = random.randint(1, 6), random.randrange(100)
    other = random.choice([(size, seed), (size, seed + 1), (size, seed + 2), (size - 1, seed)])
    shapes = random.sample([(size, seed), other], 2)
    return tuple(tree(Random(seed), numbers(random, size, least=size)) for size, seed in shapes)


def _nearly_search_tree(random: Random) -> Source | None:
    """A search tree with 0 in it, which often has one value just out of place."""
    values = sorted(
        [0, *different(random, [-(10**6), -4, -3, -2, -1, 1, 2, 3, 4, 10**6], 5, least=1)]
    )
    beside_zero = [at for at in range(len(values) - 1) if 0 in values[at : at + 2]]
    place = random.choice(random.choice([beside_zero, range(len(values) - 1)]))
    a, b = values[place : place + 2]
    values[place : place + 2] = random.choice([(a, b), (a, b), (b, a), (b, a), (a, a), (b, b)])
    return tree(random, values)


def _traversals(random: Random) -> tuple[list[int], list[int]]:
    def pre_order(values: list[int]) -> list[int]:
        if not values:
            return []
        root = random.randrange(len(values))
        return [values[root], *pre_order(values[:root]), *pre_order(values[root + 1 :])]

    in_order = different(random, range(-2, 11), 7)
    return pre_order(in_order), in_order


EXERCISES = [
    Code(
        id="leftmost-value",
        level=1,
        title="Always go left",
        statement="""
            A binary tree is made of `Node` objects. Each has a `value`, a `left` child and a
            `right` child. A missing child is `None`.

            Write `leftmost_value(tree)`. It starts at the root, goes to the left child as long as
            there is one, and returns the value of the node where it stops. The tree has at least
            one node. For example, `leftmost_value(Node(5, Node(2), Node(8)))` returns `2`. Use
            recursion and no loops.
            """,
        function="leftmost_value",
        given=_NODE,
        starter="def leftmost_value(tree):\n    ...",
        solution="""
            def leftmost_value(tree):
                if tree.left is None:
                    return tree.value
                return leftmost_value(tree.left)
            """,
        check=Returns(
            [
                _ONE,
                _LEFT,
                _RIGHT,
                _THREE,
                _BENT,
                Source("Node(1, Node(2, Node(9)), Node(0))"),
                _LARGE,
            ],
            forbid=["loops"],
            more=lambda random: tree(random, numbers(random, 8, least=1)),
        ),
        example=(_LARGE,),
        hints=[
            "The base case is a node whose left child is `None`.",
            "In the base case, return `tree.value`. Otherwise `tree.left` is a smaller "
            "tree with the same answer.",
            "The recursive case is one line. It must return the result of "
            "`leftmost_value(tree.left)`.",
        ],
        explanation="A child is the root of a smaller tree, so the same function works on it. "
        "Every call passes the answer back unchanged.",
        minutes=4,
    ),
    Code(
        id="same-shape",
        level=2,
        title="Two trees with the same shape",
        statement="""
            A binary tree is either `None`, or a `Node` with a `value` and two smaller trees, `left`
            and `right`.

            Write `same_shape(one, other)`. It returns `True` if the two trees have nodes in exactly
            the same places, and `False` otherwise. The values do not matter. For example,
            `same_shape(Node(1, Node(2)), Node(7, Node(9)))` returns `True`, and
            `same_shape(Node(1), None)` returns `False`. Use recursion.
            """,
        function="same_shape",
        given=_NODE,
        starter="def same_shape(one, other):\n    ...",
        solution="""
            def same_shape(one, other):
                if one is None and other is None:
                    return True
                if one is None or other is None:
                    return False
                return same_shape(one.left, other.left) and same_shape(one.right, other.right)
            """,
        check=Returns(
            [
                (None, None),
                (_ONE, None),
                (None, _ONE),
                (_ONE, Source("Node(1)")),
                (_LEFT, _RIGHT),
                (_LEFT, _THREE),
                (_THREE, _LEFT),
                (_RIGHT, _THREE),
                (_THREE, _RIGHT),
                (_LEFT, Source("Node(7, Node(9))")),
                (_THREE, _BENT),
                (_BENT, _BENT),
                (_BENT, Source("Node(6, Node(1, Node(3)), Node(9, Node(7)))")),
                (_LARGE, _LARGE),
            ],
            more=_similar_trees,
        ),
        example=(_THREE, _LEFT),
        hints=[
            "Think about empty trees first. What if both are `None`? What if only one is?",
            "If both trees have a root, compare left with left, and right with right.",
            "Both recursive calls must return `True`, so join them with `and`.",
        ],
        explanation="The function goes down both trees together. The base cases deal with every "
        "`None`, so the last line can safely read the children.",
        minutes=8,
    ),
    Code(
        id="values-on-level",
        level=2,
        title="One level of a tree",
        statement="""
            A binary tree is either `None`, or a `Node` with a `value` and two smaller trees, `left`
            and `right`. The root is on level 0, its children are on level 1, and so on.

            Write `values_on_level(tree, level)`. It returns the list of the values on that level,
            from left to right. The list is empty if that level has no nodes. For example,
            `values_on_level(Node(5, Node(2), Node(8)), 1)` returns `[2, 8]`. Use recursion.
            """,
        function="values_on_level",
        given=_NODE,
        starter="def values_on_level(tree, level):\n    ...",
        solution="""
            def values_on_level(tree, level):
                if tree is None:
                    return []
                if level == 0:
                    return [tree.value]
                left = values_on_level(tree.left, level - 1)
                right = values_on_level(tree.right, level - 1)
                return left + right
            """,
        check=Returns(
            [
                (None, 0),
                (None, 1),
                (_ONE, 0),
                (_ONE, 1),
                (_THREE, 0),
                (_THREE, 1),
                (_RIGHT, 1),
                (_BENT, 2),
                (Source("Node(1, Node(9), Node(3))"), 1),
                (_LARGE, 2),
                (_LARGE, 3),
                (_LARGE, 4),
            ],
            more=lambda random: (tree(random, numbers(random, 8, least=2)), random.randint(0, 3)),
        ),
        example=(_BENT, 2),
        hints=[
            "There are two base cases: the empty tree, and level 0. Both must return a list.",
            "Level 2 of a tree is made of level 1 of its left tree and level 1 of its right tree.",
            "Call the function on both children with `level - 1`, and join the two lists with `+`.",
        ],
        explanation="The parameter `level` says how many steps down are still needed. The left "
        "result comes before the right result, so the values are in order.",
        minutes=8,
    ),
    Predict(
        id="trace-tree-score",
        level=2,
        title="Trace: the better child",
        statement="""
            Here a binary tree is either `None`, or a tuple of a value, a left tree and a right
            tree.

            ```python
            def score(tree):
                if tree is None:
                    return 0
                value, left, right = tree
                return value + max(score(left), score(right))

            one = (9, (1, None, None), (3, None, None))
            other = (4, None, ({{b}}, None, None))
            ```

            What does `score(({{a}}, one, other))` return? Draw the tree, and work it out on paper.
            """,
        numbers={"a": [2, 10, 18, 26], "b": range(11, 19)},
        solution=lambda a, b: a + 4 + b,
        wrong=[
            (
                lambda a: a + 12,
                "`max` compares what the two calls return, not the values of the two "
                "children. Work out `score(other)` too.",
            ),
            (
                lambda a, b: a + b + 17,
                "That is the sum of all the values. `max` keeps only one of the two results.",
            ),
        ],
        hints=[
            "Start at the leaves. The score of a leaf is its value.",
            "`score(one)` is 9 + 3. Find `score(other)` in the same way, and compare the two.",
        ],
        explanation="The function finds the largest sum on a path from the root to a leaf. Here "
        "that is {{a}} + 4 + {{b}}, although 9 is larger than 4.",
    ),
    Code(
        id="is-search-tree",
        level=3,
        title="Is it a search tree?",
        statement="""
            A binary tree is either `None`, or a `Node` with a number `value` and two smaller trees,
            `left` and `right`. It is a *binary search tree* if, for every node, **all** values in
            the left tree are smaller than the node's value, and **all** values in the right tree
            are larger. The empty tree is a binary search tree.

            Write `is_search_tree(tree)`, which returns `True` or `False`. For example,
            `is_search_tree(Node(5, Node(2, None, Node(7))))` returns `False`, because 7 is in the
            left tree of 5. Use recursion. You may write a helper function.
            """,
        function="is_search_tree",
        given=_NODE,
        starter="def is_search_tree(tree):\n    ...",
        solution="""
            def fits_between(tree, low, high):
                if tree is None:
                    return True
                if tree.value <= low or tree.value >= high:
                    return False
                left_fits = fits_between(tree.left, low, tree.value)
                return left_fits and fits_between(tree.right, tree.value, high)

            def is_search_tree(tree):
                return fits_between(tree, float("-inf"), float("inf"))
            """,
        check=Returns(
            [
                None,
                _ONE,
                _LEFT,
                _RIGHT,
                Source("Node(2, Node(5))"),
                Source("Node(5, None, Node(2))"),
                Source("Node(3, Node(3))"),
                Source("Node(3, None, Node(3))"),
                Source("Node(0, Node(-4), Node(1))"),
                Source("Node(5, Node(2, None, Node(7)))"),
                Source("Node(5, Node(2), Node(8, Node(4)))"),
                Source("Node(5, Node(2, Node(3)), Node(8))"),
                _BENT,
                _LARGE,
            ],
            more=_nearly_search_tree,
        ),
        example=(_BENT,),
        hints=[
            "It is not enough to compare each node with its children. Each node must fit "
            "between two limits that come from the nodes above it.",
            "Write a helper function `fits_between(tree, low, high)`. Start it with "
            '`float("-inf")` and `float("inf")`, which are below and above every other '
            "number.",
            "Check the node's value against both limits. For the left tree, that value is "
            "the new `high`. For the right tree, it is the new `low`.",
        ],
        explanation="Extra parameters carry information down the tree. The two limits sum up "
        "what all the nodes above demand, so each node is visited at most once.",
        points=3,
        minutes=15,
    ),
    Code(
        id="rebuild-tree",
        level=3,
        title="Rebuild a tree",
        statement="""
            The *pre-order* list of a binary tree has the root's value first, then the pre-order
            list of the left tree, then that of the right tree. The *in-order* list has the in-order
            list of the left tree first, then the root's value, then that of the right tree.

            Write `rebuild_tree(pre_order, in_order)`. It gets both lists of one tree whose values
            are all different, and returns that tree, made of `Node` objects. The empty tree is
            `None`. For example, `rebuild_tree([5, 2, 8], [2, 5, 8])` returns
            `Node(5, Node(2), Node(8))`. Use recursion.
            """,
        function="rebuild_tree",
        given=_NODE,
        starter="def rebuild_tree(pre_order, in_order):\n    ...",
        solution="""
            def rebuild_tree(pre_order, in_order):
                if pre_order == []:
                    return None
                root = pre_order[0]
                size = in_order.index(root)
                left = rebuild_tree(pre_order[1 : size + 1], in_order[:size])
                right = rebuild_tree(pre_order[size + 1 :], in_order[size + 1 :])
                return Node(root, left, right)
            """,
        check=Returns(
            [
                ([], []),
                ([4], [4]),
                ([1, 2], [2, 1]),
                ([1, 2], [1, 2]),
                ([5, 2, 8], [2, 5, 8]),
                ([9, 1, 0], [0, 1, 9]),
                ([3, 7, 6], [6, 7, 3]),
                ([3, 7, 6], [7, 6, 3]),
                ([3, 7, 6], [3, 6, 7]),
                ([8, 3, 5, 1], [5, 3, 8, 1]),
                ([1, 2, 4, 5, 3, 6, 7], [4, 2, 5, 1, 6, 7, 3]),
            ],
            more=_traversals,
        ),
        example=([5, 2, 8], [2, 5, 8]),
        hints=[
            "Which item of `pre_order` is the root's value?",
            "Find the root's value in `in_order`. The values before it belong to the left "
            "tree, and the values after it to the right tree.",
            "With `size = in_order.index(pre_order[0])`, the left tree has `size` nodes. "
            "Its pre-order list is `pre_order[1 : size + 1]`. The rest belongs to the "
            "right tree.",
        ],
        explanation="The pre-order list tells you the root, and the in-order list tells you the "
        "size of each side. Two recursive calls then build the two sides.",
        points=3,
        minutes=15,
    ),
]
