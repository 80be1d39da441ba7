"""Lesson 19: a calculator."""

from random import Random

from hanoi_edu.exercises import Choose, Code, Part, Predict, Returns

from .builders import expression_text, expression_tree, some

_SUM_AND_PRODUCT = """
    def parse_sum(text):
        left, rest = parse_product(text)
        if not rest.startswith("+"):
            return left, rest
        right, rest = parse_sum(rest[1:])
        return ["+", left, right], rest

    def parse_product(text):
        left, rest = {factor}(text)
        if not rest.startswith("*"):
            return left, rest
        right, rest = parse_product(rest[1:])
        return ["*", left, right], rest
    """
_ITEM_AND_VALUE = """
    def parse_item(text):
        if text[0].isalpha():    # base case
            return text[0], text[1:]
        if not text.startswith("("):    # another base case
            return int(text[0]), text[1:]
        tree, rest = parse_sum(text[1:])
        return tree, rest[1:]

    def value_with(tree, variables):
        if isinstance(tree, str):    # base case
            return variables[tree]
        if not isinstance(tree, list):    # another base case
            return tree
        operator, left, right = tree
        a, b = value_with(left, variables), value_with(right, variables)
        if operator == "+":
            return a + b
        if operator == "^":
            return a ** b
        return a * b
    """
_POWER = """
    def parse_power(text):
        left, rest = parse_item(text)
        if not rest.startswith("^"):
            return left, rest
        right, rest = {exponent}(rest[1:])
        return ["^", left, right], rest
    """


def _calculator(exponent: str) -> str:
    """The extended calculator, in which the function `exponent` reads what follows a ^."""
    power = _POWER.format(exponent=exponent)
    return _SUM_AND_PRODUCT.format(factor="parse_power") + power + _ITEM_AND_VALUE


def _packed(random: Random, depth: int = 2) -> str:
    return "".join(
        f"{random.randint(0, 3)}({_packed(random, depth - 1)})"
        if random.random() < depth / 5
        else letter
        for letter in some(random, "abc", most=3)
    )


def _spaced(random: Random) -> str:
    return "".join(some(random, ["7", "0", "12", "305", " ", " ", *"+*()"], most=7))


def _tree_and_variables(random: Random) -> tuple[object, dict[str, int]]:
    """Two levels of operators, so that powers stay small."""
    tree = expression_tree(random, "+*^", [0, 1, 2, 3, "x", "y", "n"], depth=1)
    other = expression_tree(random, "+*", [0, 1, 2, "x", "y"], depth=2)
    variables = {name: random.randint(0, 3) for name in "xyn"}
    return [random.choice("+*^"), other, tree], variables


EXERCISES = [
    Code(
        id="operator-last",
        topic="grammars",
        level=1,
        title="The operator comes last",
        statement="""
            Some calculators write each operator *after* its two parts, and then need no brackets.
            Write a recursive function `postfix(tree)`, which returns that text, with one space
            between the pieces. A tree is a number, or a list `[operator, left, right]` with two
            smaller trees. For example, `postfix(["*", ["+", 2, 3], 4])` returns `"2 3 + 4 *"`.
            """,
        function="postfix",
        starter="""
            def postfix(tree):
                ...
            """,
        solution="""
            def postfix(tree):
                if not isinstance(tree, list):    # base case
                    return str(tree)
                operator, left, right = tree
                return postfix(left) + " " + postfix(right) + " " + operator
            """,
        check=Returns(
            [7, ["+", 2, 3], ["*", ["+", 2, 3], 4], ["+", 2, ["*", 3, 4]], ["*", 12, 0]],
            more=expression_tree,
        ),
        example=(["*", ["+", 2, 3], 4],),
        slips=[
            (
                """
                def postfix(tree):
                    if not isinstance(tree, list):
                        return tree
                    operator, left, right = tree
                    return postfix(left) + " " + postfix(right) + " " + operator
                """,
                'The function promises a string, even for one number. `str(7)` gives `"7"`.',
            ),
            (
                """
                def postfix(tree):
                    operator, left, right = tree
                    return postfix(left) + " " + postfix(right) + " " + operator
                """,
                "A number has no operator and no subtrees. Handle it first, in a base case.",
            ),
        ],
        hints=[
            "The base case is a number. Return it as a string, with `str(tree)`.",
            "Otherwise, write `operator, left, right = tree`. Trust one call for `left`, and one "
            "for `right`.",
            'Join the two results and the operator with `+`, and put `" "` between them.',
        ],
        explanation="This is a post-order traversal: the left subtree, the right subtree, and then "
        "the operator. A calculator does its work in the same order.",
        minutes=4,
    ),
    Choose(
        id="follow-the-grammar",
        topic="grammars",
        level=1,
        title="Follow the rules",
        statement="""
            Here is a calculator's grammar in short. A *sum* is one or more products, with `+`
            between them. A *product* is one or more items, with `*` between them. An *item* is a
            digit, or a sum between `(` and `)`.

            Which of these texts is **not** a sum?
            """,
        options=[
            ("`7`", "A digit is an item. One item is a product, and one product is a sum."),
            ("`((7))`", "`7` is a sum, so `(7)` is an item and a sum. Now use that rule again."),
            ("`2(3+4)`", None),
            ("`2*(3+4)*5`", "This is one product of three items, and one product is a sum."),
        ],
        hints=["Find the items in each text. What must stand between two items?"],
        explanation="`2` and `(3+4)` are both items, but no rule allows two items with no operator "
        "between them. A grammar allows only what its rules say.",
        minutes=2,
    ),
    Code(
        id="unpack-a-text",
        topic="grammars",
        level=2,
        title="Unpack a text",
        statement="""
            In a packed text, `3(ab)` stands for `ababab`. Its grammar has two rules.

            - A *row* is empty, or it is a piece followed by a row.
            - A *piece* is a letter, or it is a digit followed by a row between `(` and `)`.

            Each function reads its part from the start of `text`. It returns the unpacked letters,
            and the rest of the text. For example, `read_row("a2(b2(c))")` returns
            `("abccbcc", "")`, and `read_piece("2(b)c")` returns `("bb", "c")`. Fill in each `...`.

            `isalpha()` tests for a letter, and `3 * "ab"` is `"ababab"`.
            """,
        function="read_row",
        task="blanks",
        starter="""
            def read_row(text):
                if text == "" or text.startswith(")"):  # base case
                    return "", text
                first, rest = ...
                others, rest = ...
                return first + others, rest

            def read_piece(text):
                if text[0].isalpha():  # base case: a letter
                    return text[0], text[1:]
                inside, rest = ...
                return int(text[0]) * inside, ...
            """,
        solution="""
            def read_row(text):
                if text == "" or text.startswith(")"):  # base case
                    return "", text
                first, rest = read_piece(text)
                others, rest = read_row(rest)
                return first + others, rest

            def read_piece(text):
                if text[0].isalpha():  # base case: a letter
                    return text[0], text[1:]
                inside, rest = read_row(text[2:])
                return int(text[0]) * inside, rest[1:]
            """,
        check=Returns(["", "a", "ab", "2(a)", "3(ab)", "2(b)c", "a2(b2(c))"], more=_packed),
        example=("a2(bc)",),
        slips=[
            (
                """
                def read_row(text):
                    if text == "" or text.startswith(")"):
                        return "", text
                    first, rest = read_piece(text)
                    others, rest = read_row(rest)
                    return first + others, rest

                def read_piece(text):
                    if text[0].isalpha():
                        return text[0], text[1:]
                    inside, rest = read_row(text[2:])
                    return int(text[0]) * inside, rest
                """,
                "The row inside stops before the closing bracket. That bracket belongs to the "
                "piece, so `read_piece` must skip it.",
            ),
            (
                """
                def read_row(text):
                    if text == "" or text.startswith(")"):
                        return "", text
                    first, rest = read_piece(text)
                    others, rest = read_piece(rest)
                    return first + others, rest

                def read_piece(text):
                    if text[0].isalpha():
                        return text[0], text[1:]
                    inside, rest = read_row(text[2:])
                    return int(text[0]) * inside, rest[1:]
                """,
                "The first rule says that a piece is followed by a row, which may be empty. Which "
                "function reads a row?",
            ),
            (
                """
                def read_row(text):
                    if text == "" or text.startswith(")"):
                        return "", text
                    first, rest = read_piece(text)
                    others, rest = read_row(rest)
                    return first + others, rest

                def read_piece(text):
                    if text[0].isalpha():
                        return text[0], text[1:]
                    inside, rest = read_piece(text[2:])
                    return int(text[0]) * inside, rest[1:]
                """,
                "The second rule says that the brackets hold a whole row, and not just one piece. "
                "Which function reads a row?",
            ),
        ],
        hints=[
            "Follow the first rule: read a piece from `text`, and then read a row from what is "
            "left.",
            "In `2(b)c`, the row inside starts after two characters: the digit and the opening "
            "bracket.",
            "After that row, `rest` starts with the closing bracket. Return `rest` without its "
            "first character.",
        ],
        explanation="A row holds pieces, and a piece can hold a row. So the two functions call "
        "each other, just as the two rules name each other.",
        minutes=7,
    ),
    Predict(
        id="minus-from-the-right",
        topic="grammars",
        level=2,
        title="A calculator that cannot subtract",
        statement="""
            This function follows the rule "a difference is a digit, which may be followed by `-`
            and a difference". What does `difference("{{a}}-{{b}}-2")` return?

            ```python
            def difference(text):
                left, rest = int(text[0]), text[1:]
                if not rest.startswith("-"):
                    return left
                return left - difference(rest[1:])
            ```
            """,
        numbers={"a": [9, 8, 7], "b": [4, 5, 3]},
        solution=lambda a, b: a - (b - 2),
        wrong=[
            (
                lambda a, b: a - b - 2,
                "That is the right answer in mathematics. But what does the smaller call return, "
                "and what is done with it?",
            ),
            (lambda a, b: a - b, "The smaller call gets all of the rest, and not just one digit."),
        ],
        hints=['First find the result of the smaller call, `difference("{{b}}-2")`.'],
        explanation="The first call subtracts the whole result of the smaller call. So it "
        "calculates `{{a}}-({{b}}-2)`, which is not what the text means.",
        minutes=2,
    ),
    Code(
        id="cut-into-tokens",
        topic="grammars",
        level=2,
        title="Cut a text into tokens",
        statement="""
            Write a recursive function `tokens(text)` that uses `yield`. It gives the tokens of
            `text` one at a time, each as a string. Digits that stand next to each other form one
            token. A space gives no token, and every other character is a token by itself. For
            example, `list(tokens("12 + (305)"))` returns `["12", "+", "(", "305", ")"]`.

            `count_digits(text)` is given. It returns how many digits stand at the start of `text`.
            """,
        function="tokens",
        given="""
            def count_digits(text):
                return len(text) - len(text.lstrip("0123456789"))
            """,
        starter="""
            def tokens(text):
                ...
            """,
        solution="""
            def tokens(text):
                if text == "":    # base case
                    return
                length = max(count_digits(text), 1)
                if text[0] != " ":
                    yield text[:length]
                yield from tokens(text[length:])
            """,
        check=Returns(
            ["", "7", "+", " ", "12", "7+8", "1 2", "12+305", "12 + (305)"],
            generator=True,
            more=_spaced,
        ),
        example=("12 + 3",),
        slips=[
            (
                """
                def tokens(text):
                    if text == "":
                        return
                    if text[0] != " ":
                        yield text[0]
                    yield from tokens(text[1:])
                """,
                "A number can have several digits. Use `count_digits` to find where it ends.",
            ),
        ],
        hints=[
            "The empty text has no tokens. Any other text starts with a space, a digit or another "
            "character.",
            "If it starts with `n` digits, the first token is `text[:n]`, and the rest is "
            "`text[n:]`.",
            "Give the first token with `yield`. Then pass on the tokens of the rest with "
            "`yield from`.",
        ],
        explanation="It is the first item and the rest again, but here the first item can be "
        "several characters long.",
        minutes=7,
    ),
    Code(
        id="extend-the-calculator",
        topic="grammars",
        level=3,
        title="Extend the calculator",
        statement="""
            `parse_sum(text)` returns the tree of an expression, and the rest of the text. A tree is
            a number or a list `[operator, left, right]`. Extend this calculator in three steps. You
            may assume that the text has no mistakes.

            1. **Variables.** An item may also be one letter, and its tree is that letter. So
               `parse_sum("2*x")` returns `(["*", 2, "x"], "")`.
            2. **Powers.** `2^3` means 2 × 2 × 2. Powers are calculated before products, and group
               from the right. So `2*3^2` means `2*(3^2)`, and `2^3^2` means `2^(3^2)`. The tree of
               `2^3` is `["^", 2, 3]`.
            3. **Evaluation.** `value_with(tree, variables)` must evaluate such trees. `variables`
               is a dictionary that gives the value of each letter. So
               `value_with(["^", "x", 2], {"x": 5})` returns 25.
            """,
        function="parse_sum",
        starter=_SUM_AND_PRODUCT.format(factor="parse_item")
        + """
    def parse_item(text):
        if not text.startswith("("):  # base case
            return int(text[0]), text[1:]
        tree, rest = parse_sum(text[1:])
        return tree, rest[1:]

    def value_with(tree, variables):
        if not isinstance(tree, list):  # base case
            return tree
        operator, left, right = tree
        a, b = value_with(left, variables), value_with(right, variables)
        if operator == "+":
            return a + b
        return a * b
    """,
        solution=_calculator(exponent="parse_power"),
        parts=[
            Part(
                title="Variables",
                check=Returns(
                    ["x", "7", "2*x", "x+y", "(n+1)*n", "a*b+c*2"],
                    more=lambda random: expression_text(random, "+*", "027abxyn"),
                ),
            ),
            Part(
                title="Powers",
                check=Returns(
                    ["2^3", "2*3^2", "2^3*4", "2^3+4", "2^3^2", "(1+2)^3", "2^(1+2)", "2*3*4^5"],
                    more=lambda random: expression_text(random, "+*^^", "012379"),
                ),
                points=2,
            ),
            Part(
                title="Evaluation",
                function="value_with",
                check=Returns(
                    [
                        *[(tree, {"x": 5}) for tree in (7, "x", ["^", 2, 3], ["^", "x", 2])],
                        (["+", ["*", 2, "x"], ["^", "y", "x"]], {"x": 3, "y": 2}),
                    ],
                    more=_tree_and_variables,
                ),
            ),
        ],
        example=("2*(3+4)",),
        slips=[
            (
                _calculator(exponent="parse_product"),
                "Your power reads too much. After `^` comes a power, and not a whole product.",
            ),
            (
                _calculator(exponent="parse_item"),
                "After `^` there may be another power, as in `2^3^2`. Which function reads one?",
            ),
        ],
        hints=[
            "A letter is one more base case of `parse_item`. `text[0].isalpha()` says whether the "
            "first character is a letter.",
            "Add a rule: a power is an item, which may be followed by `^` and a power. Write "
            "`parse_power(text)` for it. A product is now made of powers, and not of items.",
            "In `value_with`, a string is one more base case, and its value is `variables[tree]`. "
            "Python writes a power as `a ** b`.",
        ],
        explanation="Each level of operators has its own rule and its own function. The closer a "
        "rule is to the items, the earlier its operator is used.",
        minutes=15,
    ),
]
