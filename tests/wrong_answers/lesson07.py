WRONG = {
    "order-reverse": [(1, 4, 5, 6, 2, 3, 7), (1, 2, 3, 5, 4, 6, 7)],
    "largest-by-halves": [
        (
            """
            def winner(items):
                if len(items) == 1:
                    return items
                middle = len(items) // 2
                return max(winner(items[:middle]), winner(items[middle:]))
            """,
            "wrong-value",
        ),
    ],
    "fast-times": [
        (
            "def times(x, n):\n    if n == 0:\n        return 0\n    return x + times(x, n - 1)",
            "too-many-calls",
        ),
        (
            "def times(x, n):\n    if n == 0:\n        return 0\n"
            "    return times(x, n // 2) + times(x, n // 2) + x * (n % 2)",
            "too-many-calls",
        ),
    ],
    "mend-search": [
        (
            """
            def is_in(items, wanted):
                if len(items) == 0:
                    return False
                middle = len(items) // 2
                if items[middle] == wanted:
                    return True
                elif wanted < items[middle]:
                    return is_in(items[:middle], wanted)
                else:
                    is_in(items[middle + 1:], wanted)
            """,
            "missing-return",
        ),
    ],
}
