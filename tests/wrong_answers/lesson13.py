WRONG = {
    "replace-a-letter": [
        (
            """
            def replace_letter(text, old, new):
                if text == "":
                    return ""
                rest = replace_letter(text[1:], old, new)
                if text[0] == old:
                    return rest + new
                return rest + text[0]
            """,
            "wrong-combination",
        ),
        (
            """
            def replace_letter(text, old, new):
                if text == "":
                    return ""
                rest = replace_letter(text, old, new)
                if text[0] == old:
                    return new + rest
                return text[0] + rest
            """,
            "no-progress",
        ),
    ],
    "keep-the-evens": [
        (
            """
            def only_evens(numbers):
                if len(numbers) == 0:
                    return []
                if numbers[0] % 2 == 0:
                    return [numbers[0]] + only_evens(numbers[1:])
                only_evens(numbers[1:])
            """,
            "result-dropped",
        ),
        (
            """
            def only_evens(numbers):
                if len(numbers) == 0:
                    return 0
                if numbers[0] % 2 == 0:
                    return [numbers[0]] + only_evens(numbers[1:])
                return only_evens(numbers[1:])
            """,
            "base-case-wrong",
        ),
    ],
    "brackets-in-brackets": [
        (
            """
            def is_wrapped(text):
                if len(text) <= 1:
                    return True
                if text[0] != "(" or text[-1] != ")":
                    return False
                return is_wrapped(text[1:-1])
            """,
            "base-case-wrong",
        ),
        (
            """
            def is_wrapped(text):
                if text == "":
                    return True
                if text[0] != "(" or text[-1] != ")":
                    return False
                is_wrapped(text[1:-1])
            """,
            "result-dropped",
        ),
    ],
    "first-index": [
        (
            """
            def index_of(items, wanted, i=0):
                if items[i] == wanted:
                    return i
                return index_of(items, wanted, i + 1)
            """,
            "base-case-missing",
        ),
        (
            """
            def index_of(items, wanted, i=0):
                if i == len(items):
                    return -1
                if items[i] == wanted:
                    return i
                index_of(items, wanted, i + 1)
            """,
            "result-dropped",
        ),
    ],
    "running-totals": [
        (
            """
            def running_totals(numbers, so_far=0):
                if len(numbers) == 0:
                    return so_far
                so_far = so_far + numbers[0]
                return [so_far] + running_totals(numbers[1:], so_far)
            """,
            "base-case-wrong",
        ),
    ],
    "cancel-the-pairs": [
        (
            """
            def cancel_pairs(text):
                if text == "":
                    return ""
                rest = cancel_pairs(text[1:])
                if rest != "" and rest[0] == text[0]:
                    return rest
                return text[0] + rest
            """,
            "wrong-combination",
        ),
    ],
}
