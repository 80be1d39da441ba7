"""Practice: divide and conquer."""

from random import Random

from hanoi_edu.exercises import Code, Predict, Returns

from .builders import different, numbers, some


def _with_peak_at(place: int, size: int) -> list[int]:
    return [50 - 3 * (place - i) if i < place else 50 - 2 * (i - place) for i in range(size)]


def _hill(random: Random) -> list[int]:
    """Its two sides may have heights in common."""
    top = random.randint(-2, 12)
    up, down = (sorted(different(random, range(top - 9, top), 5)) for _side in range(2))
    return [*up, top, *reversed(down)]


def _root_in_range(random: Random) -> tuple[int, int, int]:
    root = random.randint(0, 15)
    n = root * root + random.choice([0, 2 * root, random.randint(0, 2 * root)])
    return n, random.randint(0, root), root + random.choice([1, 1, 2, 3, 6, 11])


EXERCISES = [
    Code(
        id="count-zeros",
        level=1,
        title="Count by halves",
        statement="""
            Write `count_zeros(numbers)`, which returns how many numbers in the list are 0. The list
            has at least one number. For example, `count_zeros([0, 5, 0, 2])` returns `2`.

            Cut the list into two halves, and use recursion on each half. Use no loops, and do not
            use `count`, the method of lists.
            """,
        function="count_zeros",
        starter="def count_zeros(numbers):\n    ...",
        solution="""
            def count_zeros(numbers):
                if len(numbers) == 1:
                    return 1 if numbers[0] == 0 else 0
                middle = len(numbers) // 2
                left = count_zeros(numbers[:middle])
                right = count_zeros(numbers[middle:])
                return left + right
            """,
        check=Returns(
            [
                [0],
                [4],
                [-1],
                [0, 0],
                [1, 0],
                [0, 7],
                [3, 0, 0],
                [0, 5, 0, 2],
                [0, 0, 0, 6, 0],
                [0, 1, 2, 0] * 6,
            ],
            most_depth=lambda numbers: 2 * len(numbers).bit_length() + 5,
            forbid=["loops", "count"],
            more=lambda random: some(random, [0, 0, 0, 1, -1, 5, 10], 9, least=1),
        ),
        example=([0, 5, 0, 2],),
        hints=[
            "The base case is a list with one number. The answer is then 1 or 0.",
            "With `middle = len(numbers) // 2`, the two halves are `numbers[:middle]` and "
            "`numbers[middle:]`.",
            "Make one recursive call for each half, and return the sum of the two results.",
        ],
        explanation="Divide, solve, combine. Every number must still be looked at, so halving "
        "saves no work here. But it keeps the call stack short.",
        minutes=4,
    ),
    Code(
        id="root-between",
        level=2,
        title="A square root by halving",
        statement="""
            The *whole square root* of `n` is the largest whole number whose square is at most `n`.
            Write `root_between(n, low, high)`, which returns it. You may rely on
            `low * low <= n < high * high` and `0 <= low < high`. For example,
            `root_between(30, 0, 31)` returns `5`.

            Use recursion, and halve the range from `low` to `high` in each call. Use no loops. Do
            not use `math.sqrt` or `math.isqrt`.
            """,
        function="root_between",
        starter="def root_between(n, low, high):\n    ...",
        solution="""
            def root_between(n, low, high):
                if high - low == 1:
                    return low
                middle = (low + high) // 2
                if middle * middle <= n:
                    return root_between(n, middle, high)
                return root_between(n, low, middle)
            """,
        check=Returns(
            [
                (0, 0, 1),
                (1, 0, 2),
                (0, 0, 2),
                (0, 0, 8),
                (3, 0, 4),
                (4, 0, 5),
                (5, 2, 3),
                (8, 1, 3),
                (9, 0, 10),
                (15, 2, 9),
                (30, 0, 31),
                (49, 3, 8),
                (99, 0, 100),
                (2500, 0, 101),
            ],
            most_calls=lambda n, low, high: 2 * (high - low).bit_length() + 5,
            forbid=["loops", "math.sqrt", "math.isqrt"],
            more=_root_in_range,
        ),
        example=(30, 0, 31),
        hints=[
            "The answer is at least `low`, and less than `high`. When does that leave only "
            "one number?",
            "The base case is `high - low == 1`. Otherwise compare the square of "
            "`middle = (low + high) // 2` with `n`.",
            "If that square is at most `n`, then `middle` is the new `low`. Otherwise it "
            "is the new `high`.",
        ],
        explanation="This is binary search without a list. Every call keeps "
        "`low * low <= n < high * high` true, so when the two limits are "
        "neighbours, `low` is the answer.",
        minutes=8,
    ),
    Code(
        id="quick-sort",
        level=2,
        title="Quicksort",
        statement="""
            Write `quick_sort(numbers)`. It returns a list of the same numbers, smallest first. For
            example, `quick_sort([3, 1, 3, 2])` returns `[1, 2, 3, 3]`. The list may be empty.

            Here is a good plan. Take one number, called the *pivot*. Split the other numbers into
            those that are smaller than the pivot and the rest, and sort each part.

            Use recursion. You may use loops too. Do not use `sorted` or `sort`, and do not change
            the list that you are given.
            """,
        function="quick_sort",
        starter="def quick_sort(numbers):\n    ...",
        solution="""
            def quick_sort(numbers):
                if numbers == []:
                    return []
                pivot = numbers[0]
                smaller = [x for x in numbers[1:] if x < pivot]
                rest = [x for x in numbers[1:] if x >= pivot]
                return quick_sort(smaller) + [pivot] + quick_sort(rest)
            """,
        check=Returns(
            [
                [],
                [4],
                [1, 2],
                [2, 1],
                [5, 5],
                [3, 2, 1],
                [1, 3, 2],
                [3, 1, 3, 2],
                [0, -4, 7, -1, 2],
                [6, 2, 9, 4, 1, 8, 2, 7],
            ],
            changes=False,
            forbid=["sorted", "sort"],
            more=lambda random: numbers(random, 8),
        ),
        example=([3, 1, 4, 2],),
        hints=[
            "The empty list is already sorted. Otherwise let `pivot = numbers[0]`.",
            "Build the two parts from `numbers[1:]`, so that both are shorter than "
            "`numbers`. Do not lose the numbers that equal the pivot.",
            "Return the sorted first part, then `[pivot]`, then the sorted second part.",
        ],
        explanation="The pivot is in neither part, so both calls make progress. Quicksort "
        "compares numbers before the recursive calls, and merge sort compares them "
        "afterwards.",
        minutes=8,
    ),
    Predict(
        id="trace-halves",
        level=3,
        title="Trace: half minus half",
        statement="""
            ```python
            def gap(items):
                if len(items) == 1:
                    return items[0]
                middle = len(items) // 2
                return gap(items[:middle]) - gap(items[middle:])
            ```

            What does `gap([{{a}}, 2, 7, {{b}}, 1])` return? Work it out on paper.
            """,
        numbers={"a": [20, 28, 36, 44], "b": range(9, 17)},
        solution=lambda a, b: a + b - 10,
        wrong=[
            (
                lambda a, b: a - b - 10,
                "The whole result for the right half is subtracted, and that result is a "
                "difference too. Write brackets around each half.",
            ),
            (
                lambda a, b: a - b + 6,
                "`5 // 2` is 2, so the left half has two items and the right half has three.",
            ),
        ],
        hints=[
            "Draw the recursion tree. The first call splits the list into 2 items and 3 items.",
            "The right half splits into `[7]` and `[{{b}}, 1]`. Its result is negative.",
        ],
        explanation="The recursion tree decides where the brackets go: ({{a}} − 2) − (7 − "
        "({{b}} − 1)).",
        points=2,
        minutes=6,
    ),
    Code(
        id="find-peak",
        level=3,
        title="The top of the hill",
        statement="""
            The numbers in the list `heights` first go up and then go down. Either part may be
            missing. Neighbours are never equal, and the list has at least one number. Write
            `find_peak(heights)`, which returns the **index** of the largest number. For example,
            `find_peak([1, 4, 9, 7, 2])` returns `2`.

            Use recursion, and go on with only about half of the numbers in each call. Use no loops,
            and do not use `max`. You may write a helper function.
            """,
        function="find_peak",
        starter="def find_peak(heights):\n    ...",
        solution="""
            def find_peak(heights):
                if len(heights) == 1:
                    return 0
                middle = len(heights) // 2
                if heights[middle - 1] > heights[middle]:
                    return find_peak(heights[:middle])
                return middle + find_peak(heights[middle:])
            """,
        check=Returns(
            [_with_peak_at(place, size) for size in (1, 2, 3, 4, 7) for place in range(size)]
            + [[1, 4, 9, 7, 2], [1, 9, 8, 7, 6, 5], [5, 6, 7, 8, 9, 1]]
            + [_with_peak_at(place, 48) for place in (2, 25, 45)],
            most_calls=lambda heights: 2 * len(heights).bit_length() + 5,
            forbid=["loops", "max"],
            more=_hill,
        ),
        example=([1, 4, 9, 7, 2],),
        hints=[
            "Compare two neighbours in the middle of the list. Is the hill going up or down there?",
            "With `middle = len(heights) // 2`: if "
            "`heights[middle - 1] > heights[middle]`, the top is in `heights[:middle]`. "
            "Otherwise it is in `heights[middle:]`.",
            "A call on the right half returns an index in that half. Add `middle` to get "
            "the index in the whole list.",
        ],
        explanation="One comparison rules out half of the list, although the list is not "
        "sorted. A helper function with two indexes would also avoid copying the "
        "slices.",
        points=3,
        minutes=15,
    ),
]
