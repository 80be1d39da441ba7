UNPACK = """
def read_row(text):
    if text == "" or text.startswith(")"):
        return "", text
    first, rest = read_piece(text)
    others, rest = read_row({after})
    return first + others, rest

def read_piece(text):
    if text[0].isalpha():
        return text[0], text[1:]
    inside, rest = {inside}(text[2:])
    return int(text[0]) * inside, rest[1:]
"""

WRONG = {
    "operator-last": [
        (
            """
            def postfix(tree):
                if not isinstance(tree, list):
                    return str(tree)
                operator, left, right = tree
                return postfix(right) + " " + postfix(left) + " " + operator
            """,
            "wrong-value",
        ),
    ],
    "unpack-a-text": [
        (UNPACK.format(after="text", inside="read_row"), "no-progress"),
        (UNPACK.format(after="rest", inside="read_piece"), None),
    ],
    "cut-into-tokens": [
        (
            """
            def tokens(text):
                if text == "":
                    return
                length = max(count_digits(text), 1)
                if text[0] != " ":
                    yield text[:length]
                tokens(text[length:])
            """,
            "result-dropped",
        ),
        (
            """
            def tokens(text):
                text = text.replace(" ", "")
                if text == "":
                    return
                length = max(count_digits(text), 1)
                yield text[:length]
                yield from tokens(text[length:])
            """,
            "wrong-value",
        ),
    ],
    "extend-the-calculator": [
        (
            """
            def parse_sum(text):
                left, rest = parse_item(text)
                if rest[:1] not in ("+", "*", "^"):
                    return left, rest
                right, after = parse_sum(rest[1:])
                return [rest[0], left, right], after

            def parse_item(text):
                if text[0] != "(":
                    return text[0] if text[0].isalpha() else int(text[0]), text[1:]
                tree, rest = parse_sum(text[1:])
                return tree, rest[1:]

            def value_with(tree, variables):
                if not isinstance(tree, list):
                    return variables.get(tree, tree)
                a, b = value_with(tree[1], variables), value_with(tree[2], variables)
                return a + b if tree[0] == "+" else a * b if tree[0] == "*" else a ^ b
            """,
            "wrong-value",
        ),
    ],
}
