WRONG = {
    "mend-digits": [
        (
            "def digit_sum(n):\n    if n < 10:\n        return n\n"
            "    return digit_sum(n - n % 10) + n % 10",
            "never-stops",
        ),
    ],
    "mend-three-states": [
        (
            """
            def three_states(n, source, spare, target):
                if n == 0:
                    return
                three_states(n - 1, source, target, spare)
                print(source, "->", target)
                three_states(n - 1, spare, target, source)
                three_states(n - 1, source, spare, target)
            """,
            "extra-moves",
        ),
    ],
    "mend-double-work": [("def heaviest(weights):\n    return max(weights)", "not-recursive")],
}
