"""Practice: nested data."""

from random import Random

from hanoi_edu.exercises import Code, Predict, Returns

from .builders import nested, nested_and_wanted


def _wrapped(random: Random) -> object:
    thing: object = random.choice([0, 1, -3, 25])
    for _wrapper in range(random.randint(0, 8)):
        thing = [thing]
    return thing


def _expression(random: Random, depth: int = 3) -> object:
    if depth == 0 or random.random() < 0.35:
        return random.choice([0, 0, 1, 2, 3, 5, 7, 12])
    return [_expression(random, depth - 1), random.choice("+-*"), _expression(random, depth - 1)]


EXERCISES = [
    Code(
        id="count-wrappers",
        level=1,
        title="Boxes in boxes",
        statement="""
            `thing` is either a number, or a list with exactly one item. That item is again a number
            or such a list. Write `count_wrappers(thing)`, which returns how many lists are around
            the number. For example, `count_wrappers(7)` returns `0`, and `count_wrappers([[[7]]])`
            returns `3`.

            `isinstance(thing, list)` tells you whether `thing` is a list. Use recursion and no
            loops.
            """,
        function="count_wrappers",
        starter="def count_wrappers(thing):\n    ...",
        solution="""
            def count_wrappers(thing):
                if not isinstance(thing, list):
                    return 0
                return 1 + count_wrappers(thing[0])
            """,
        check=Returns([7, [4], [[0]], [[[7]]], [[[[[[2]]]]]]], forbid=["loops"], more=_wrapped),
        example=([[[7]]],),
        hints=[
            "The base case is that `thing` is not a list. How many lists are around the "
            "number then?",
            "If `thing` is a list, `thing[0]` is the same problem with one list fewer.",
            "Return 1 more than `count_wrappers(thing[0])`.",
        ],
        explanation="In nested data, the smaller problem is inside the larger one. Each call "
        "opens one list and counts it.",
        minutes=4,
    ),
    Code(
        id="deep-double",
        level=2,
        title="Double every number",
        statement="""
            `data` is a list. Each `item` in it is a whole number, or another list of this kind.
            Write `deep_double(data)`. It returns a list of the same shape, in which every number is
            doubled. For example, `deep_double([1, [2, [3]], []])` returns `[2, [4, [6]], []]`.

            Use recursion. You may use a loop too. Do not change the lists that you are given.
            """,
        function="deep_double",
        starter="def deep_double(data):\n    ...",
        solution="""
            def deep_double(data):
                result = []
                for item in data:
                    if isinstance(item, list):
                        result.append(deep_double(item))
                    else:
                        result.append(2 * item)
                return result
            """,
        check=Returns(
            [
                [],
                [3],
                [1, 5],
                [[]],
                [[4]],
                [[1, 2], 7],
                [1, [2, [3]], []],
                [[[-6, [0]], 9], [8], 5],
            ],
            changes=False,
            more=nested,
        ),
        example=([1, [2, [3]], []],),
        hints=[
            "Start with a new empty list, and add one item to it for each item of `data`.",
            "`isinstance(item, list)` tells you whether an item is a list. A recursive "
            "call doubles everything inside such an item.",
            "Append `deep_double(item)` for a list, and `2 * item` for a number. Return "
            "the new list after the loop.",
        ],
        explanation="The loop goes along one list, and the recursive call goes into an inner "
        "list. `append` adds the inner result as one item, so the shape stays the "
        "same.",
        minutes=8,
    ),
    Code(
        id="work-out",
        level=2,
        title="Work out an expression",
        statement="""
            An *expression* is either a whole number, or a list of three items: an expression, a
            sign and another expression. The sign is `"+"`, `"-"` or `"*"`. So
            `[[5, "-", 2], "*", 4]` means (5 − 2) × 4.

            Write `work_out(expression)`, which returns the value. For example,
            `work_out([[5, "-", 2], "*", 4])` returns `12`, and `work_out(7)` returns `7`. Use
            recursion. Do not use `eval`.
            """,
        function="work_out",
        starter="def work_out(expression):\n    ...",
        solution="""
            def work_out(expression):
                if not isinstance(expression, list):
                    return expression
                left = work_out(expression[0])
                right = work_out(expression[2])
                if expression[1] == "+":
                    return left + right
                if expression[1] == "-":
                    return left - right
                return left * right
            """,
        check=Returns(
            [
                7,
                [2, "+", 3],
                [9, "-", 4],
                [3, "*", 5],
                [[5, "-", 2], "*", 4],
                [10, "-", [2, "*", 3]],
                [3, "*", [1, "-", 3]],
                [4, "+", [1, "+", 3]],
                [[2, "+", 6], "-", 1],
                [[1, "+", [6, "*", 2]], "+", [[3, "-", 8], "*", 2]],
            ],
            forbid=["eval"],
            more=_expression,
        ),
        example=([[5, "-", 2], "*", 4],),
        hints=[
            "The base case is a number. `isinstance(expression, list)` is false for it.",
            "Both `expression[0]` and `expression[2]` are expressions, so each needs a "
            "recursive call.",
            "Keep the two results in variables. Then look at `expression[1]` to see how to "
            "combine them.",
        ],
        explanation="The function has the same shape as the definition of an expression: one "
        "case for a number, and one case with two smaller expressions.",
        minutes=8,
    ),
    Code(
        id="deep-has",
        level=2,
        title="The search that stops too soon",
        statement="""
            `data` is a list of numbers and of more such lists. `deep_has(data, wanted)` should
            return `True` if the number `wanted` is anywhere in it, and `False` otherwise. When it
            is right, `deep_has([[1, 2], [3]], 3)` returns `True`.

            The function has one mistake. Find it and fix it. Use recursion.
            """,
        function="deep_has",
        task="bug",
        starter="""
            def deep_has(data, wanted):
                for item in data:
                    if isinstance(item, list):
                        return deep_has(item, wanted)
                    elif item == wanted:
                        return True
                return False
            """,
        solution="""
            def deep_has(data, wanted):
                for item in data:
                    if isinstance(item, list):
                        if deep_has(item, wanted):
                            return True
                    elif item == wanted:
                        return True
                return False
            """,
        check=Returns(
            [
                ([], 1),
                ([2], 2),
                ([2], 5),
                ([5], 2),
                ([1, 4], 4),
                ([[6]], 6),
                ([[1]], 6),
                ([[], 3], 3),
                ([[1, 2], [3]], 3),
                ([1, [2, [7, [8]]], 4], 8),
                ([1, [2, [7, [8]]], 4], 5),
            ],
            more=nested_and_wanted,
        ),
        example=([[1, 2], [3]], 3),
        hints=[
            "Follow the example. Does the function ever look at the second inner list?",
            "If the number is not in one inner list, it may still be in a later item.",
            "Put the recursive call in an `if`. Return `True` when it finds the number, "
            "and otherwise let the loop go on.",
        ],
        explanation="One success is enough to return `True`. But the function may return "
        "`False` only after it has tried every item.",
        minutes=8,
    ),
    Predict(
        id="trace-weigh",
        level=2,
        title="Trace: lists that double",
        statement="""
            ```python
            def weigh(data):
                if not isinstance(data, list):
                    return data
                total = 0
                for item in data:
                    total = total + weigh(item)
                return 2 * total
            ```

            What does `weigh([{{a}}, [{{b}}, [1]]])` return? Work it out on paper.
            """,
        numbers={"a": [3, 6, 4, 5], "b": range(6, 24, 2)},
        solution=lambda a, b: 2 * a + 4 * b + 8,
        wrong=[
            (
                lambda a, b: 2 * (a + b + 1),
                "Each of the three lists doubles its own total, not only the outer list.",
            ),
            (
                lambda a, b: a + 2 * b + 4,
                "That is `total` in the first call. The first call doubles it too.",
            ),
        ],
        hints=[
            "Start with the innermost list. `weigh([1])` returns 2.",
            "Each call has its own `total`. Next, find `weigh([{{b}}, [1]])`.",
        ],
        explanation="A number is doubled once for each list around it: 2 × ({{a}} + 2 × ({{b}} "
        "+ 2 × 1)).",
    ),
    Code(
        id="index-path",
        level=3,
        title="The way to a number",
        statement="""
            `data` is a list of numbers and of more such lists. Write `index_path(data, wanted)`. It
            returns the list of indexes that leads to the number `wanted`, or `None` if that number
            is not there. If it is there more than once, take the one that is written first.

            For example, `index_path([4, [6, 2, [9]], 9], 9)` returns `[1, 2, 0]`, because
            `data[1][2][0]` is the first 9. Use recursion. You may use a loop too.
            """,
        function="index_path",
        starter="def index_path(data, wanted):\n    ...",
        solution="""
            def index_path(data, wanted):
                for index, item in enumerate(data):
                    if isinstance(item, list):
                        path = index_path(item, wanted)
                        if path is not None:
                            return [index] + path
                    elif item == wanted:
                        return [index]
                return None
            """,
        check=Returns(
            [
                ([], 1),
                ([5], 5),
                ([5], 2),
                ([2], 5),
                ([1, 3, 3], 3),
                ([[7]], 7),
                ([[], 8], 8),
                ([2, [4]], 4),
                ([[1, 2], [3, 0]], 0),
                ([4, [6, 2, [9]], 9], 9),
                ([4, [6, 2, [9]], 9], 5),
                ([[1], 2, [[3], [4, 8]], [8]], 8),
            ],
            more=nested_and_wanted,
        ),
        example=([4, [6, 2, [9]], 9], 9),
        hints=[
            "Go through the indexes of `data` in order. If the item at an index is "
            "`wanted`, the path is just that index.",
            "If the item is a list, a recursive call gives the path inside it, or `None`. "
            "Test which of the two you got.",
            "If you got a path, put the current index before it and return it. Return "
            "`None` only after the loop.",
        ],
        explanation="The path is built while the calls return. Each call puts its own index at "
        "the front, so the outermost index comes first.",
        points=3,
        minutes=15,
    ),
]
