"""Lesson 14: nested data and trees."""

from random import Random

from hanoi_edu.exercises import Code, Predict, Returns, Source

from .builders import nested, numbers, tree, wanted

_NODE = """
    # This class is given. You do not need to change it.
    class Node:
        def __init__(self, value, left=None, right=None):
            self.value, self.left, self.right = value, left, right
    """
_FIVE_NODES = Source("Node(7, Node(9, Node(3), Node(6)), Node(2))")
_FORK = "Node(2, Node(3, Node(5)), Node(4, None, Node(6)))"
_DEEP_FORK = "Node(2, Node(3, Node(5, Node(8))), Node(4, None, Node(6, Node(9))))"
_TREES = [
    None,
    Source("Node(4)"),
    Source("Node(4, Node(6))"),
    Source("Node(4, None, Node(2))"),
    Source("Node(4, Node(6), Node(2))"),
    _FIVE_NODES,
    Source("Node(5, Node(8, None, Node(1)), Node(3, Node(6, Node(2), Node(9)), Node(7)))"),
]


def _entry(random: Random, depth: int = 3) -> object:
    """A file or a folder. Different folders use the same names."""
    if depth == 0 or random.random() < 0.4:
        return random.choice([0, 1, 5, 12])
    return {name: _entry(random, depth - 1) for name in "abc"[: random.randint(0, 3)]}


EXERCISES = [
    Predict(
        id="lost-subtotal",
        topic="nested",
        level=1,
        title="Whose total is it?",
        statement="""
            This function is meant to add up a nested list. What does
            `add_all([{{a}}, [10, 20], {{b}}])` really return?

            ```python
            def add_all(items):
                total = 0
                for item in items:
                    if isinstance(item, list):
                        add_all(item)
                    else:
                        total = total + item
                return total
            ```
            """,
        numbers={"a": [1, 2, 3, 4], "b": [5, 6, 7, 8]},
        solution=lambda a, b: a + b,
        wrong=[
            (
                lambda a, b: a + b + 30,
                "The inner call adds to its own `total`. What does the outer call do with the "
                "result?",
            ),
            (
                lambda b: b + 30,
                "The inner call sets its own `total` to 0. The outer call has a different one.",
            ),
            (30, "The inner call's `return` ends only the inner call. The outer loop goes on."),
        ],
        hints=["There are two calls, and each has its own `total`. Follow both on paper."],
        explanation="The inner call returns 30, but nothing uses that result. The line should be "
        "`total = total + add_all(item)`.",
        minutes=2,
    ),
    Code(
        id="flatten-a-list",
        topic="nested",
        level=2,
        title="Flatten a list",
        statement="""
            Write a recursive function `flatten(items)`. It gets a nested list, and returns one
            plain list of all its numbers, from left to right. For example,
            `flatten([1, [2, [3]], [], 4])` returns `[1, 2, 3, 4]`. Do not change the list that
            you are given.
            """,
        function="flatten",
        starter="""
            def flatten(items):
                ...
            """,
        solution="""
            def flatten(items):
                flat = []
                for item in items:
                    if isinstance(item, list):
                        flat = flat + flatten(item)    # recursive case
                    else:
                        flat = flat + [item]
                return flat
            """,
        check=Returns(
            [
                *[[], [7], [7, 2], [[]], [[5]], [3, [8, 1]], [[6, 2], 9], [1, [2, [3]], [], 4]],
                [[[4, [0]], 4], [5, [[[7, 2]]]], 3],
            ],
            changes=False,
            more=nested,
        ),
        example=([1, [2, [3]], [], 4],),
        hints=[
            "Start with an empty result, and loop over the items. `isinstance(x, list)` says "
            "whether `x` is a list.",
            "For an item that is a list, trust `flatten` to return its numbers as a plain list.",
            "Join that list to your result with `+`. `append` would add it as one nested item.",
        ],
        explanation="The loop goes through one list, and the calls go into the lists inside it.",
        minutes=6,
    ),
    Code(
        id="count-the-leaves",
        topic="trees",
        level=2,
        title="Count the leaves",
        statement="""
            `count_leaves(tree)` returns the number of leaves in a binary tree. A leaf is a node
            whose subtrees are both empty. The empty tree is `None`, and has no leaves. For example,
            `count_leaves(Node(4, Node(6), Node(2)))` returns 2. Fill in each `...`.
            """,
        function="count_leaves",
        given=_NODE,
        task="blanks",
        starter="""
            def count_leaves(tree):
                if tree is None:  # base case
                    return ...
                if tree.left is None and tree.right is None:
                    return ...
                return ...
            """,
        solution="""
            def count_leaves(tree):
                if tree is None:                                # base case
                    return 0
                if tree.left is None and tree.right is None:    # another base case
                    return 1
                return count_leaves(tree.left) + count_leaves(tree.right)
            """,
        check=Returns(
            [*_TREES, Source("Node(1, Node(2, None, Node(3, Node(4), Node(5))))")],
            more=lambda random: tree(random, numbers(random, 8)),
        ),
        example=(_FIVE_NODES,),
        hints=[
            "Two kinds of tree need no smaller call: the empty tree, and a single leaf.",
            "Any other node is not a leaf itself. All its leaves are in its two subtrees.",
        ],
        explanation="The base case for `None` also handles a node that has only one subtree.",
        minutes=3,
    ),
    Code(
        id="count-the-files",
        topic="nested",
        level=1,
        title="Count the files",
        statement="""
            An entry is a file or a folder. A file is a number, its size. A folder is a dictionary
            of entries. `count_files(entry)` returns how many files there are, however deeply they
            are nested. For example, `count_files({"a": 5, "b": {"c": 7, "d": {}}})` returns 2.
            Fill in each `...`.
            """,
        function="count_files",
        task="blanks",
        starter="""
            def count_files(entry):
                if not isinstance(entry, dict):    # base case: a file
                    return ...
                files = ...
                for inner in entry.values():       # recursive case: a folder
                    files = ...
                return files
            """,
        solution="""
            def count_files(entry):
                if not isinstance(entry, dict):    # base case: a file
                    return 1
                files = 0
                for inner in entry.values():       # recursive case: a folder
                    files = files + count_files(inner)
                return files
            """,
        check=Returns(
            [
                *[5, {}, {"a": 5}, {"a": {}}, {"a": 5, "b": 0}, {"a": {"b": 3, "c": 9}}],
                {"a": 5, "b": {"c": 7, "d": {}}},
                {"a": {"b": {"c": 3, "d": 9}, "e": 2}, "f": 4, "g": {"h": 6}},
            ],
            more=_entry,
        ),
        example=({"a": 5, "b": {"c": 7, "d": {}}},),
        hints=[
            "A file counts as one file, whatever its size. An empty folder has no files.",
            "Trust `count_files(inner)`, and add its result to what you have counted so far.",
        ],
        explanation="The loop goes through one folder, and the calls go into the folders inside.",
        minutes=3,
    ),
    Code(
        id="search-any-tree",
        topic="trees",
        level=2,
        title="Search a tree that has no order",
        statement="""
            Write a recursive function `tree_has(tree, wanted)`. It returns `True` if some node of
            the binary tree has the value `wanted`, and `False` otherwise. The empty tree is
            `None`. This is *not* a binary search tree, so the value may be anywhere. For example,
            `tree_has(Node(4, Node(6), Node(2)), 2)` returns `True`.
            """,
        function="tree_has",
        given=_NODE,
        starter="""
            def tree_has(tree, wanted):
                ...
            """,
        solution="""
            def tree_has(tree, wanted):
                if tree is None:            # base case
                    return False
                if tree.value == wanted:    # another base case
                    return True
                return tree_has(tree.left, wanted) or tree_has(tree.right, wanted)
            """,
        check=Returns(
            [(tree, wanted) for tree in _TREES for wanted in (4, 6, 2)]
            + [(_TREES[-1], wanted) for wanted in (1, 7, 9)]
            + [(Source("Node(4, Node(2), Node(2))"), 2)],  # twice, so a count is not taken for True
            more=lambda random: (tree(random, values := numbers(random)), wanted(random, values)),
        ),
        example=(_FIVE_NODES, 2),
        hints=[
            "The value can be in three places: this node, the left subtree or the right subtree.",
            "If the left subtree does not have it, you must still ask the right subtree.",
            "Combine the results of the two smaller calls with `or`.",
        ],
        explanation="With no order to guide it, the search may have to visit every node. `or` "
        "skips the second call if the first one returns `True`.",
        minutes=4,
    ),
    Code(
        id="post-order-list",
        topic="trees",
        level=2,
        title="A traversal that returns a list",
        statement="""
            Write a recursive function `post_order(tree)`. It returns a list of the values of a
            binary tree in post-order: the left subtree, then the right subtree, then the node
            itself. For example, `post_order(Node(4, Node(6), Node(2)))` returns `[6, 2, 4]`. The
            empty tree is `None`.
            """,
        function="post_order",
        given=_NODE,
        starter="""
            def post_order(tree):
                ...
            """,
        solution="""
            def post_order(tree):
                if tree is None:    # base case
                    return []
                return post_order(tree.left) + post_order(tree.right) + [tree.value]
            """,
        check=Returns(_TREES, more=lambda random: tree(random, numbers(random, 8))),
        example=(_FIVE_NODES,),
        slips=[
            (
                """
                def post_order(tree):
                    if tree is not None:
                        post_order(tree.left)
                        post_order(tree.right)
                        print(tree.value)
                """,
                "This function must return a list, even for the empty tree. A call gives `None` "
                "if it only prints, or if its `return` has no value. Which list is right here?",
            ),
        ],
        hints=[
            "The function promises a list, even for the empty tree.",
            "Each smaller call returns a list. Join those two lists and `[tree.value]` with `+`.",
        ],
        explanation="Put `[tree.value]` first and you have pre-order. Put it in the middle and you "
        "have in-order.",
        minutes=4,
    ),
    Code(
        id="longest-path-in-tree",
        topic="trees",
        level=3,
        title="The longest path",
        statement="""
            A path in a binary tree goes from node to node along the links, up or down, and visits
            no node twice. It need not pass through the root. Write `longest_path(tree)`, which uses
            recursion to return the number of nodes on the longest path. You may add a helper
            function. For the empty tree, `None`, return 0.

            In this tree, the longest path is 5, 3, 2, 4, 6, so the answer is 5.

            ```text
                  1
                 /
                2
               / \\
              3   4
             /     \\
            5       6
            ```
            """,
        function="longest_path",
        given=_NODE,
        starter="""
            def longest_path(tree):
                ...
            """,
        solution="""
            def height_and_path(tree):
                if tree is None:    # base case
                    return 0, 0
                left_height, left_path = height_and_path(tree.left)
                right_height, right_path = height_and_path(tree.right)
                through_root = left_height + 1 + right_height
                longest = max(left_path, right_path, through_root)
                return 1 + max(left_height, right_height), longest

            def longest_path(tree):
                height, longest = height_and_path(tree)
                return longest
            """,
        check=Returns(
            [
                *_TREES,
                Source(f"Node(1, {_FORK})"),
                Source(f"Node(1, None, {_FORK})"),
                Source(f"Node(7, Node(1, None, {_DEEP_FORK}))"),
                Source(f"Node(7, None, Node(1, {_DEEP_FORK}))"),
            ],
            more=lambda random: tree(random, numbers(random, 10)),
        ),
        example=(Source(f"Node(1, {_FORK})"),),
        slips=[
            (
                """
                def height(tree):
                    if tree is None:
                        return 0
                    return 1 + max(height(tree.left), height(tree.right))

                def longest_path(tree):
                    if tree is None:
                        return 0
                    return height(tree.left) + 1 + height(tree.right)
                """,
                "The longest path may lie wholly inside one subtree. Do you also try the paths "
                "that miss the root?",
            ),
            (
                """
                def longest_path(tree):
                    if tree is None:
                        return 0
                    return longest_path(tree.left) + 1 + longest_path(tree.right)
                """,
                "A path cannot branch. From the root it can only go straight down into each "
                "subtree. How many nodes can it visit there?",
            ),
        ],
        hints=[
            "The longest path lies in the left subtree, lies in the right subtree, or passes "
            "through the root.",
            "A path through the root goes as far down as it can on both sides. So you need the "
            "heights of both subtrees.",
            "Write a helper for the height, and take the largest of the three cases. To visit each "
            "node only once, let one helper return both the height and the longest path.",
        ],
        explanation="The answers for the subtrees are not enough: a call also needs their heights. "
        "A helper that returns both numbers visits each node only once. The longest path is also "
        "called the diameter of the tree.",
        minutes=10,
    ),
]
