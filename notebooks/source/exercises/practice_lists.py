"""Practice: lists."""

from hanoi_edu.exercises import Code, Predict, Returns

from .builders import numbers, some, sorted_and_wanted

EXERCISES = [
    Code(
        id="all-positive",
        level=1,
        title="Are they all positive?",
        statement="""
            `all_positive(numbers)` returns `False` if any number in the list is 0 or less.
            Otherwise it returns `True`. For example, `all_positive([3, 0, 5])` returns `False`, and
            `all_positive([])` returns `True`.

            Replace each `...`. Use recursion and no loops.
            """,
        function="all_positive",
        task="blanks",
        starter="""
            def all_positive(numbers):
                if numbers == []:
                    return ...
                if numbers[0] <= 0:
                    return ...
                return ...
            """,
        solution="""
            def all_positive(numbers):
                if numbers == []:
                    return True
                if numbers[0] <= 0:
                    return False
                return all_positive(numbers[1:])
            """,
        check=Returns(
            [
                [],
                [1],
                [0],
                [-2],
                [4, 1],
                [4, -1],
                [-4, 1],
                [3, 0, 5],
                [2, 6, -3],
                [5, 1, 8, 2],
                [5, 1, 8, 0],
            ],
            forbid=["loops"],
            more=lambda random: some(random, range(-2, 12)),
        ),
        example=([3, 1, 0, 5],),
        hints=[
            "The examples tell you what to return for the empty list.",
            "If the first number is 0 or less, you know the answer without looking at the others.",
            "If the first number is positive, return the answer for the rest of the list, "
            "`numbers[1:]`.",
        ],
        explanation="There are two base cases. One number is enough to return `False`, but the "
        "function must reach the end of the list to return `True`.",
        minutes=4,
    ),
    Code(
        id="product-of",
        level=1,
        title="Multiply a list",
        statement="""
            Write `product_of(numbers)`. It multiplies all the numbers in the list, and returns the
            result. For example, `product_of([2, 3, 5])` returns `30`, and `product_of([])` returns
            `1`.

            Use recursion and no loops.
            """,
        function="product_of",
        starter="def product_of(numbers):\n    ...",
        solution="""
            def product_of(numbers):
                if numbers == []:
                    return 1
                return numbers[0] * product_of(numbers[1:])
            """,
        check=Returns(
            [[], [4], [2, 3], [2, 3, 5], [7, 0, 2], [-1, 4, 2, 3]], forbid=["loops"], more=numbers
        ),
        example=([2, 3, 5],),
        hints=[
            "The base case is the empty list. The examples give its answer.",
            "`numbers[0]` is the first number, and `numbers[1:]` is the rest. For [2, 3, "
            "5], the product of the rest is 15.",
            "Multiply the first number by `product_of(numbers[1:])`, and return the result.",
        ],
        explanation="The base case returns 1, because multiplying by 1 changes nothing. If it "
        "returned 0, every product would be 0.",
        minutes=4,
    ),
    Code(
        id="insert-in-order",
        level=2,
        title="Insert in the right place",
        statement="""
            The list `numbers` is sorted, smallest first. Write `insert_in_order(numbers, new)`. It
            returns a sorted list that holds all those numbers and also the number `new`. For
            example, `insert_in_order([1, 4, 9], 5)` returns `[1, 4, 5, 9]`.

            Do not change the list that you are given. Use recursion and no loops. Do not use
            `sorted` or `sort`.
            """,
        function="insert_in_order",
        starter="def insert_in_order(numbers, new):\n    ...",
        solution="""
            def insert_in_order(numbers, new):
                if numbers == [] or new <= numbers[0]:
                    return [new] + numbers
                return [numbers[0]] + insert_in_order(numbers[1:], new)
            """,
        check=Returns(
            [
                ([], 3),
                ([5], 2),
                ([5], 8),
                ([5], 5),
                ([0, 2], 1),
                ([-3, -1], 0),
                ([1, 4, 9], 0),
                ([1, 4, 9], 5),
                ([1, 4, 9], 12),
                ([2, 2, 6, 7, 8], 6),
            ],
            changes=False,
            forbid=["loops", "sorted", "sort"],
            more=sorted_and_wanted,
        ),
        example=([1, 4, 9], 5),
        hints=[
            "In two cases `new` belongs at the front, and no recursive call is needed. "
            "Which are they?",
            "If the list is empty, or `new` is not larger than the first number, return "
            "`[new] + numbers`.",
            "Otherwise insert `new` into `numbers[1:]`, and put `[numbers[0]]` before the result.",
        ],
        explanation="Each call keeps one smaller number, and puts it back at the front when the "
        "recursive call returns. `+` builds a new list, so the given list stays as "
        "it was.",
        minutes=8,
    ),
    Code(
        id="swap-pairs",
        level=2,
        title="Swap the pairs",
        statement="""
            Write `swap_pairs(items, start)`. It swaps the items at the indexes `start` and
            `start + 1`, then the next two items, and so on to the end of the list. If one item is
            left over, it stays where it is. `start` is from 0 to `len(items)`.

            Change the list in place: the function does not need to return anything. For example, if
            `items` is `[1, 2, 3, 4, 5]`, then after `swap_pairs(items, 0)` it is `[2, 1, 4, 3, 5]`.
            Use recursion and no loops.
            """,
        function="swap_pairs",
        starter="def swap_pairs(items, start):\n    ...",
        solution="""
            def swap_pairs(items, start):
                if start + 1 >= len(items):
                    return
                items[start], items[start + 1] = items[start + 1], items[start]
                swap_pairs(items, start + 2)
            """,
        check=Returns(
            [
                ([], 0),
                ([7], 0),
                ([1, 2], 0),
                ([1, 2], 1),
                ([1, 2], 2),
                ([4, 8, 6], 1),
                ([5, 3, 9, 7], 0),
                ([1, 2, 3, 4, 5], 0),
                ([9, 2, 7, 4, 0, 6, 3], 3),
                ([8, 1, 6, 3, 5, 7, 4, 9], 0),
            ],
            changes=True,
            forbid=["loops"],
            more=lambda random: (
                items := numbers(random, 8),
                random.randint(0, min(len(items), 3)),
            ),
        ),
        example=([1, 2, 3, 4, 5], 0),
        hints=[
            "A slice is a copy, so changing a slice does not change the list. Pass the "
            "same list to every call, with a larger index.",
            "The base case is that fewer than two items are left from `start` on.",
            "Swap `items[start]` and `items[start + 1]`. Then make a recursive call with "
            "`start + 2`.",
        ],
        explanation="All the calls share one list. The list does not get shorter, but the part "
        "from `start` to the end does, so the function makes progress.",
        minutes=8,
    ),
    Code(
        id="take-turns",
        level=2,
        title="Take turns",
        statement="""
            Write `take_turns(first, second)`. It returns one list that takes its items from the two
            lists in turn, and starts with `first`. When one list has no more items, the rest of the
            other list follows. For example, `take_turns([1, 2], [7, 8, 9, 6])` returns
            `[1, 7, 2, 8, 9, 6]`. Either list may be empty.

            Use recursion and no loops.
            """,
        function="take_turns",
        starter="def take_turns(first, second):\n    ...",
        solution="""
            def take_turns(first, second):
                if first == []:
                    return second
                return [first[0]] + take_turns(second, first[1:])
            """,
        check=Returns(
            [
                ([], []),
                ([3], []),
                ([], [4, 5]),
                ([1], [2]),
                ([1, 2], [8]),
                ([1, 2], [7, 8, 9, 6]),
                ([5, 3, 4, 0], [6]),
                ([2, 4, 6], [9, 7, 5]),
            ],
            forbid=["loops"],
            more=lambda random: (numbers(random, 5), numbers(random, 5)),
        ),
        example=([1, 2], [7, 8, 9]),
        hints=[
            "If `first` is empty, what is the answer?",
            "The answer starts with `first[0]`. After that, it is the turn of the other list.",
            "In the recursive call, let the two lists change places: "
            "`take_turns(second, first[1:])`.",
        ],
        explanation="The two lists can change roles in each call. Together they hold one item "
        "fewer each time, so the function makes progress.",
        minutes=8,
    ),
    Predict(
        id="trace-neighbours",
        level=2,
        title="Trace: products of neighbours",
        statement="""
            ```python
            def link(items):
                if len(items) == 1:
                    return items[0]
                return items[0] * items[1] + link(items[1:])
            ```

            What does `link([{{a}}, 2, 3, {{b}}])` return? Work it out on paper.
            """,
        numbers={"a": [4, 5, 7, 8], "b": range(7, 16)},
        solution=lambda a, b: 2 * a + 6 + 4 * b,
        wrong=[
            (
                lambda a, b: 2 * a + 6 + 3 * b,
                "The base case returns the last item, not 0. That value is added too.",
            ),
            (
                lambda a, b: 2 * a + 3 * b,
                "`items[1:]` removes only one item, so the 2 is also multiplied by the 3.",
            ),
            (
                lambda b: b,
                "That is what the last call returns. Three calls are still waiting to use it.",
            ),
        ],
        hints=[
            "Write down the argument of each call, until the list has one item.",
            "`link([{{b}}])` returns {{b}}. Use that to find `link([3, {{b}}])`.",
        ],
        explanation="Three calls each add one product, and the base case gives the last item: "
        "{{a}} × 2 + 2 × 3 + 3 × {{b}} + {{b}}.",
    ),
    Code(
        id="rising-runs",
        level=3,
        title="Cut a list where it stops rising",
        statement="""
            Write `rising_runs(numbers)`. It cuts the list before each number that is not larger
            than the number just before it, and returns the list of the pieces. For example,
            `rising_runs([1, 4, 2, 2, 5, 7])` returns `[[1, 4], [2], [2, 5, 7]]`, and
            `rising_runs([])` returns `[]`.

            Do not change the list that you are given. Use recursion and no loops.
            """,
        function="rising_runs",
        starter="def rising_runs(numbers):\n    ...",
        solution="""
            def rising_runs(numbers):
                if numbers == []:
                    return []
                first = numbers[0]
                pieces = rising_runs(numbers[1:])
                if pieces != [] and first < numbers[1]:
                    return [[first] + pieces[0]] + pieces[1:]
                return [[first]] + pieces
            """,
        check=Returns(
            [
                [],
                [3],
                [1, 2],
                [2, 1],
                [2, 2],
                [1, 2, 3],
                [3, 2, 1],
                [2, 5, 1],
                [5, 1, 7],
                [1, 4, 2, 2, 5, 7],
                [0, 3, 8, -2, 6, 4, 9],
            ],
            changes=False,
            forbid=["loops"],
            more=lambda random: numbers(random, 7),
        ),
        example=([1, 4, 2, 2, 5],),
        hints=[
            "Trust the recursive call to cut `numbers[1:]` into pieces. You only have to "
            "place the first number.",
            "The first number either joins the first piece, or makes a new piece of its "
            "own. What decides that?",
            "It joins the first piece if there is a piece and `numbers[0] < numbers[1]`. "
            "The other pieces stay as they are.",
        ],
        explanation="One new number at the front can affect only the first piece. So each call "
        "needs just one comparison to combine its number with the smaller answer.",
        points=3,
        minutes=15,
    ),
]
