WRONG = {
    "all-positive": [
        (
            """
            def all_positive(numbers):
                if numbers == []:
                    return False
                if numbers[0] <= 0:
                    return False
                return all_positive(numbers[1:])
            """,
            "base-case-wrong",
        ),
        (
            """
            def all_positive(numbers):
                if numbers == []:
                    return True
                if numbers[0] <= 0:
                    return False
                return all_positive(numbers[0:])
            """,
            "no-progress",
        ),
    ],
    "product-of": [
        (
            """
            def product_of(numbers):
                if numbers == []:
                    return 0
                return numbers[0] * product_of(numbers[1:])
            """,
            "base-case-wrong",
        ),
        (
            """
            def product_of(numbers):
                if numbers == []:
                    return 1
                print(numbers[0] * product_of(numbers[1:]))
            """,
            "result-dropped",
        ),
    ],
    "insert-in-order": [
        (
            """
            def insert_in_order(numbers, new):
                if numbers == [] or new <= numbers[0]:
                    return [new] + numbers
                return insert_in_order(numbers[1:], new)
            """,
            "wrong-combination",
        ),
        (
            """
            def insert_in_order(numbers, new):
                if new <= numbers[0]:
                    return [new] + numbers
                return [numbers[0]] + insert_in_order(numbers[1:], new)
            """,
            "base-case-missing",
        ),
    ],
    "swap-pairs": [
        (
            """
            def swap_pairs(items, start):
                if start + 1 >= len(items):
                    return
                items[start], items[start + 1] = items[start + 1], items[start]
                swap_pairs(items, start + 1)
            """,
            "wrong-smaller-call",
        ),
        (
            """
            def swap_pairs(items, start):
                if start == len(items):
                    return
                items[start], items[start + 1] = items[start + 1], items[start]
                swap_pairs(items, start + 2)
            """,
            "base-case-wrong",
        ),
    ],
    "take-turns": [
        (
            """
            def take_turns(first, second):
                if first == [] or second == []:
                    return []
                return [first[0], second[0]] + take_turns(first[1:], second[1:])
            """,
            "base-case-wrong",
        ),
        (
            """
            def take_turns(first, second):
                if first == []:
                    return second
                return [first[0]] + take_turns(first[1:], second)
            """,
            "wrong-smaller-call",
        ),
    ],
    "rising-runs": [
        (
            """
            def rising_runs(numbers):
                if numbers == []:
                    return []
                first = numbers[0]
                pieces = rising_runs(numbers[1:])
                if pieces != [] and first < numbers[1]:
                    return [[first] + pieces[0]] + pieces
                return [[first]] + pieces
            """,
            "wrong-combination",
        ),
        (
            """
            def rising_runs(numbers):
                if numbers == []:
                    return []
                first = numbers[0]
                pieces = rising_runs(numbers[1:])
                if pieces != [] and first < numbers[1]:
                    return [[first] + pieces[0]] + pieces[1:]
                return [first] + pieces
            """,
            "wrong-combination",
        ),
    ],
}
