WRONG = {
    "put-in-a-number": [
        (
            """
            def put_in(tree, letter, number):
                if not isinstance(tree, list):
                    return number if isinstance(tree, str) else tree
                return [tree[0], put_in(tree[1], letter, number), put_in(tree[2], letter, number)]
            """,
            "base-case-wrong",
        ),
        (
            """
            def put_in(tree, letter, number):
                if not isinstance(tree, list):
                    return number if tree == letter else tree
                tree[1] = put_in(tree[1], letter, number)
                tree[2] = put_in(tree[2], letter, number)
                return tree
            """,
            "changes-arguments",
        ),
    ],
    "fewest-brackets": [
        (
            """
            def short_text(tree):
                if not isinstance(tree, list):
                    return str(tree)
                return short_text(tree[1]) + tree[0] + short_text(tree[2])
            """,
            "wrong-value",
        ),
        (
            """
            def short_text(tree):
                if not isinstance(tree, list):
                    return str(tree)
                text = short_text(tree[1]) + tree[0] + short_text(tree[2])
                return "(" + text + ")" if tree[0] == "+" else text
            """,
            "wrong-value",
        ),
    ],
    "parse-a-nested-list": [
        (
            """
            def parse_nested(text):
                if text[0] != "[":
                    return int(text)
                return [parse_nested(part) for part in text[1:-1].split(",") if part]
            """,
            "crash",
        ),
        (
            """
            def parse_nested(text):
                return eval(text)
            """,
            "not-recursive",
        ),
    ],
}
