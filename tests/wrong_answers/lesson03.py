WRONG = {
    "write-factorial": [
        ("def factorial(n):\n    return n * factorial(n - 1)", "never-stops"),
        (
            "def factorial(n):\n    if n == 0:\n        return 0\n    return n * factorial(n - 1)",
            "wrong-value",
        ),
        (
            "def factorial(n):\n    if n == 0:\n        return 1\n    return n + factorial(n - 1)",
            "wrong-value",
        ),
        (
            "def factorial(n):\n    if n == 0:\n        return 1\n    n * factorial(n - 1)",
            "missing-return",
        ),
    ],
    "order-the-plan": [(1, 2, 3, 5, 4, 6), (1, 2, 3, 6, 5, 4), (1, 4, 2, 3, 5, 6)],
    "fill-the-calls": [
        (
            """
            def move_tower(n, start, end, via):
                if n == 0:
                    return
                move_tower(n - 1, start, via, end)
                print(start, "->", end)
                move_tower(n - 1, via, start, end)
            """,
            "wrong-pegs-in-call",
        ),
    ],
    "orange-pyramid": [
        ("def oranges(n):\n    return oranges(n - 1) + n * n", "never-stops"),
        ("def oranges(n):\n    return sum(k * k for k in range(n + 1))", "not-recursive"),
        (
            "def oranges(n):\n    if n == 0:\n        return 0\n    oranges(n - 1) + n * n",
            "missing-return",
        ),
    ],
    "list-of-moves": [
        (
            """
            def hanoi_list(n, source, spare, target):
                if n == 0:
                    return []
                hanoi_list(n - 1, source, target, spare)
                moves = [(source, target)]
                hanoi_list(n - 1, spare, source, target)
                return moves
            """,
            "result-dropped",
        ),
        (
            """
            def hanoi_list(n, source, spare, target):
                if n == 0:
                    return []
                moves = [hanoi_list(n - 1, source, target, spare), (source, target)]
                moves.append(hanoi_list(n - 1, spare, source, target))
                return moves
            """,
            "wrong-value",
        ),
    ],
    "early-return": [
        (
            """
            def silent_hanoi(n, source, spare, target):
                if n == 0:
                    return
                print(source, "->", target)
                return silent_hanoi(n - 1, spare, source, target)
            """,
            None,
        ),
    ],
}
