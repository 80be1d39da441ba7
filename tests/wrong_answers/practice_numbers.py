WRONG = {
    "cat-legs": [
        (
            """
            def cat_legs(n):
                if n == 0:
                    return 4
                others = cat_legs(n - 1)
                return others + 4
            """,
            "base-case-wrong",
        ),
        (
            """
            def cat_legs(n):
                if n == 0:
                    return 0
                others = cat_legs(n - 1)
                return others + n
            """,
            "wrong-combination",
        ),
    ],
    "print-evens": [
        (
            """
            def print_evens(n):
                if n > 0:
                    print(n * 2)
                    print_evens(n - 1)
            """,
            "wrong-combination",
        ),
        (
            """
            def print_evens(n):
                print_evens(n - 1)
                print(2 * n)
            """,
            "base-case-missing",
        ),
    ],
    "handshakes": [
        (
            """
            def handshakes(n):
                if n == 1:
                    return 0
                return handshakes(n - 1) + n
            """,
            "wrong-combination",
        ),
        (
            """
            def handshakes(n):
                if n == 1:
                    return 0
                handshakes(n - 1) + (n - 1)
            """,
            "result-dropped",
        ),
    ],
    "count-sevens": [
        (
            """
            def count_sevens(n):
                count = 0
                if n == 0:
                    return count
                if n % 10 == 7:
                    count = count + 1
                count_sevens(n // 10)
                return count
            """,
            "result-dropped",
        ),
        (
            """
            def count_sevens(n):
                if n < 10:
                    return 0
                rest = count_sevens(n // 10)
                if n % 10 == 7:
                    return rest + 1
                return rest
            """,
            "base-case-wrong",
        ),
    ],
    "common-divisor": [
        (
            """
            def common_divisor(a, b):
                if b == 0:
                    return b
                return common_divisor(b, a % b)
            """,
            "base-case-wrong",
        ),
        (
            """
            def common_divisor(a, b):
                if b == 0:
                    return a
                return common_divisor(a % b, b)
            """,
            "no-progress",
        ),
    ],
    "prime-factors": [
        (
            """
            def prime_factors(n, d=2):
                if n < d:
                    return []
                if n % d == 0:
                    return [d] + prime_factors(n // d, d + 1)
                return prime_factors(n, d + 1)
            """,
            "wrong-smaller-call",
        ),
        (
            """
            def prime_factors(n, d=2, found=[]):
                if n == 1:
                    return found
                if n % d == 0:
                    found.append(d)
                    return prime_factors(n // d, d, found)
                return prime_factors(n, d + 1, found)
            """,
            "shared-state",
        ),
    ],
}
