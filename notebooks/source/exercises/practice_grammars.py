"""Practice: expressions and grammars."""

from hanoi_edu.exercises import Code, Predict, Returns

from .builders import expression_tree, nested

EXERCISES = [
    Predict(
        id="trace-two-functions",
        level=1,
        title="Two functions take turns",
        statement="""
            ```python
            def plus(items):
                if items == []:
                    return 0
                return items[0] + scale(items[1:])

            def scale(items):
                if items == []:
                    return 1
                return items[0] * plus(items[1:])
            ```

            What does `plus([{{a}}, 2, {{b}}])` return? Work it out on paper.
            """,
        numbers={"a": [3, 4, 5, 6, 7, 8], "b": [5, 6, 7, 8, 9]},
        solution=lambda a, b: a + 2 * (b + 1),
        wrong=[
            (lambda a, b: a + 2 * b, "Which of the two functions gets the empty list?"),
            (lambda a, b: a + 2 * b + 1, "`scale` multiplies the whole result of its call."),
        ],
        hints=[
            "Write one line for each call, down to the empty list. There are four calls.",
            "The last call is `scale([])`. Fill in the results from there upwards.",
        ],
        explanation="The calls calculate `{{a}} + 2 * ({{b}} + 1)`. Each function has its own base "
        "case, and the length of the list decides which one is reached.",
        minutes=3,
    ),
    Code(
        id="put-in-a-number",
        level=1,
        title="Put in a number",
        statement="""
            The tree of an expression is a number, a letter, or a list `[operator, left, right]`
            with two smaller trees. Write a recursive function `put_in(tree, letter, number)`. It
            returns a tree in which `number` stands wherever `letter` stood. Do not change the old
            tree. For example, `put_in(["+", "x", ["*", "y", "x"]], "x", 5)` returns
            `["+", 5, ["*", "y", 5]]`.
            """,
        function="put_in",
        starter="def put_in(tree, letter, number):\n    ...",
        solution="""
            def put_in(tree, letter, number):
                if tree == letter:    # base case
                    return number
                if not isinstance(tree, list):    # another base case
                    return tree
                operator, left, right = tree
                new_left = put_in(left, letter, number)
                return [operator, new_left, put_in(right, letter, number)]
            """,
        check=Returns(
            [(tree, "x", 5) for tree in (7, "x", "y", ["+", "x", 2], ["+", "x", ["*", "y", "x"]])],
            changes=False,
            more=lambda random: (
                expression_tree(random, leaves=[0, 3, "x", "x", "y"]),
                random.choice("xy"),
                random.randint(0, 9),
            ),
        ),
        example=(["+", "x", ["*", "y", "x"]], "x", 5),
        hints=[
            "A tree that is not a list is either the letter that you look for, or stays as it is.",
            "For a list, build a new list from the operator and the results of two smaller calls.",
        ],
        explanation="The result has the same shape as the old tree. Only its leaves differ.",
        minutes=5,
    ),
    Code(
        id="fewest-brackets",
        level=2,
        title="Only the brackets that are needed",
        statement="""
            The tree of an expression is a number, or a list `[operator, left, right]` with two
            smaller trees. The operator is `"+"` or `"*"`. Write `short_text(tree)`, which uses
            recursion to return the expression as a string with no spaces. A subtree gets brackets
            only if its own operator is `"+"`, and it stands directly under a `"*"`. For example,
            `short_text(["*", ["+", 2, 3], ["*", 4, 5]])` returns `"(2+3)*4*5"`.

            You may add a helper function.
            """,
        function="short_text",
        starter="def short_text(tree):\n    ...",
        solution="""
            def short_text(tree):
                if not isinstance(tree, list):    # base case
                    return str(tree)
                operator, left, right = tree
                if operator == "+":
                    return short_text(left) + "+" + short_text(right)
                return factor_text(left) + "*" + factor_text(right)

            def factor_text(tree):
                if isinstance(tree, list) and tree[0] == "+":
                    return "(" + short_text(tree) + ")"
                return short_text(tree)
            """,
        check=Returns(
            [
                *[7, ["+", 2, 3], ["*", 2, 3], ["+", 2, ["*", 3, 4]], ["*", ["+", 2, 3], 4]],
                *[["*", 2, ["+", 3, 4]], ["*", ["+", 2, 3], ["*", 4, 5]]],
            ],
            more=expression_tree,
        ),
        example=(["*", ["+", 2, 3], 4],),
        hints=[
            "The two subtrees of a sum never need brackets.",
            "Write a helper `factor_text(tree)` for a subtree of a product. It calls `short_text`, "
            "and adds brackets if the subtree is a sum.",
        ],
        explanation="Whether a subtree needs brackets depends on where it stands. Two functions "
        "that call each other handle the two kinds of place.",
        minutes=8,
    ),
    Code(
        id="parse-a-nested-list",
        level=3,
        title="Read a nested list",
        statement="""
            Write `parse_nested(text)`, which uses recursion to turn a text into the value that it
            describes. A *value* is one digit, or a list. A *list* is `[`, then any number of values
            with commas between them, and then `]`. The text has no spaces and no mistakes. For
            example, `parse_nested("[1,[2,[]],3]")` returns `[1, [2, []], 3]`.

            You may add helper functions. Do not use `eval`, `json` or `ast`.
            """,
        function="parse_nested",
        starter="def parse_nested(text):\n    ...",
        solution="""
            def read_value(text):
                if text[0] != "[":    # base case
                    return int(text[0]), text[1:]
                items, rest = read_values(text[1:])
                return items, rest[1:]

            def read_values(text):
                if text[0] == "]":    # base case
                    return [], text
                first, rest = read_value(text)
                others, rest = read_values(rest.removeprefix(","))
                return [first] + others, rest

            def parse_nested(text):
                value, rest = read_value(text)
                return value
            """,
        check=Returns(
            ["7", "[]", "[7]", "[7,2]", "[[]]", "[[7],2]", "[[1,2],[3]]", "[1,[2,[]],3]"],
            forbid=["eval", "json", "ast"],
            more=lambda random: str(nested(random, range(10))).replace(" ", ""),
        ),
        example=("[1,[2],3]",),
        hints=[
            "You cannot cut the text at every comma, because some commas belong to inner lists.",
            "Write a helper `read_value(text)`. It reads one value from the start of `text`, and "
            "returns that value and the rest of the text.",
            "After `[`, read values until the rest starts with `]`. Skip each comma, and skip the "
            "closing bracket at the end.",
        ],
        explanation="A caller cannot know where an inner list ends. So each helper returns the "
        "rest of the text with its result.",
        minutes=15,
    ),
]
