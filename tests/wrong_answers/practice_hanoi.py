WRONG = {
    "two-disks-home": ["CA CB AB", "CA CB AC BA CA"],
    "largest-moved": [
        (
            """
            def largest_moved(n, first, last):
                middle = 2 ** (n - 1)
                if last < middle:
                    return largest_moved(n - 1, first, last)
                if first > middle:
                    return largest_moved(n - 1, first - middle, last)
                return n
            """,
            "wrong-smaller-call",
        ),
        (
            """
            def largest_moved(n, first, last):
                middle = 2 ** (n - 1)
                if last < middle:
                    largest_moved(n - 1, first, last)
                if first > middle:
                    return largest_moved(n - 1, first - middle, last - middle)
                return n
            """,
            "result-dropped",
        ),
    ],
}
