"""Lesson 7: divide and conquer."""

from hanoi_edu.exercises import Choose, Code, Order, Predict, Returns

from .builders import numbers, sorted_and_wanted, word

_PRIMES = [2, 3, 5, 7, 11, 13, 17]


def _with_largest_at(place: int, size: int) -> list[int]:
    others = list(range(1, size))
    return [*others[:place], size + 5, *others[place:]]


EXERCISES = [
    Choose(
        id="independent-jobs",
        topic="divide",
        level=1,
        title="Two jobs, two friends?",
        statement="""
            A popular explanation says that the two smaller Hanoi jobs, before and after the largest
            disk moves, are *independent*. Could two friends do them on the same board, in either
            order or at the same time?
            """,
        options=[
            (
                "Yes, because they move different disks.",
                "Both jobs move the very same n − 1 disks.",
            ),
            (
                "Yes, because each call has its own frame.",
                "Their variables are separate, but there is only one board.",
            ),
            (
                "No, because one job is larger than the other.",
                "Both have n − 1 disks, and take the same number of moves.",
            ),
            ("No, because one job must finish first.", None),
        ],
        hints=["Where does the pile have to be when rebuilding starts? Who puts it there?"],
        explanation="You can think about each job separately, but they share the pegs and must "
        "run in order.",
        minutes=2,
    ),
    Predict(
        id="count-halvings",
        topic="divide",
        level=1,
        title="Count the halvings",
        statement="""
            `fast_power(x, n)` calls itself on `n // 2`, until `n` is 0. How many calls does
            `fast_power(2, {{n}})` make, counting the first?
            """,
        numbers={"n": [1000, 100, 200, 300, 2000, 3000, 5000]},
        solution=lambda n: n.bit_length() + 1,
        wrong=[
            (lambda n: n.bit_length(), "Almost. The call with n = 0 counts too."),
            (lambda n: n // 2, "It halves again in every call, not just once."),
            (
                lambda n: n + 1,
                "That would be right if each call subtracted 1 from n. Here each call halves n.",
            ),
        ],
        hints=["Write down n for each call: halve and round down, until you have written 0."],
        explanation="Even a million would need only 21 calls.",
    ),
    Order(
        id="order-reverse",
        topic="divide",
        level=1,
        title="Reverse by halves",
        statement="""
            Put these lines in order, so that `reverse("hanoi")` returns `"ionah"`. Slices and `+`
            work on strings just as they do on lists.
            """,
        function="reverse",
        solution="""
            def reverse(text):
                if len(text) <= 1:
                    return text
                middle = len(text) // 2
                left = reverse(text[:middle])
                right = reverse(text[middle:])
                return right + left
            """,
        check=Returns(
            ["", "a", "ab", "abc", "hanoi", "recursion"],
            more=lambda random: word(random, "abcde", 8),
        ),
        example=("disk",),
        hints=[
            "The order is: base case, divide, solve, combine.",
            "A variable must get its value before another line uses it.",
        ],
        explanation="These two halves really are independent: either call may come first.",
    ),
    Code(
        id="largest-by-halves",
        topic="divide",
        level=2,
        title="A knockout tournament",
        statement="""
            `winner(items)` should return the largest number in a list that is not empty. It finds
            the largest of the left half and the largest of the right half, and compares the two.
            Replace each `...`. You may use `max(a, b)`, which gives the larger of two numbers.
            """,
        function="winner",
        task="blanks",
        starter="""
            def winner(items):
                if len(items) == 1:         # base case
                    return ...
                middle = len(items) // 2    # divide
                left = ...                  # solve
                right = ...
                return ...                  # combine
            """,
        solution="""
            def winner(items):
                if len(items) == 1:              # base case
                    return items[0]
                middle = len(items) // 2         # divide
                left = winner(items[:middle])    # solve
                right = winner(items[middle:])
                return max(left, right)          # combine
            """,
        check=Returns(
            [[4], [2, 9], [9, 2], [-3, -1, -2], [3, 1, 8, 5], [6, 2, 7, 7, 1, 4, 9]]
            + [_with_largest_at(place, size) for size in (3, 4, 5, 8) for place in range(size)]
            + [_with_largest_at(21, 32)],
            most_depth=lambda items: len(items).bit_length() + 2,
            more=lambda random: numbers(random, 9, least=1),
        ),
        example=([3, 1, 8, 5],),
        hints=[
            "The contract promises a number, not a list. So the base case must return a number "
            "too.",
            "`left` must be the largest number in `items[:middle]`. Which function finds the "
            "largest number in a list?",
        ],
        explanation="It has the shape of merge sort, with an easier way to combine.",
        minutes=4,
    ),
    Code(
        id="fast-times",
        topic="divide",
        level=2,
        title="Multiply by doubling",
        statement="""
            Write `times(x, n)`, which returns x times n for any whole n from 0 up. Pretend that
            Python can only add, double and halve. Adding one x at a time is too slow:
            `times(7, 1000000)` may take only a few dozen calls.
            """,
        function="times",
        starter="""
            def times(x, n):
                ...
            """,
        solution="""
            def times(x, n):
                if n == 0:                # base case
                    return 0
                half = times(x, n // 2)   # divide and solve
                if n % 2 == 0:            # combine
                    return half + half
                return half + half + x
            """,
        check=Returns(
            [(7, 0), (7, 1), (7, 2), (7, 3), (5, 6), (3, 13), (2, 100), (7, 1_000_000)],
            most_calls=lambda x, n: 3 * n.bit_length() + 5,
            forbid=["products", "**", "mul", "prod"],
            more=lambda random: (random.randint(0, 12), random.randint(0, 70)),
        ),
        example=(7, 13),
        hints=[
            "If you knew x times 5, how would you get x times 10? And x times 11?",
            "Make one call on `n // 2`, and keep its result. Do not make the same call twice.",
            "For an even n, double the smaller result. For an odd n, double it and add one more "
            "x. What is x times 0?",
        ],
        explanation="It is `fast_power`, with adding in place of multiplying.",
        minutes=7,
    ),
    Code(
        id="mend-search",
        topic="divide",
        level=2,
        title="Found, and lost again",
        statement="""
            `is_in(items, wanted)` should use binary search to say whether `wanted` is in a sorted
            list. A smaller call does find the item, but the first call often returns `None`. Find
            where the answer gets lost, and fix it.
            """,
        function="is_in",
        task="bug",
        starter="""
            def is_in(items, wanted):
                if len(items) == 0:
                    return False
                middle = len(items) // 2
                if items[middle] == wanted:
                    return True
                elif wanted < items[middle]:
                    is_in(items[:middle], wanted)
                else:
                    is_in(items[middle + 1:], wanted)
            """,
        solution="""
            def is_in(items, wanted):
                if len(items) == 0:
                    return False
                middle = len(items) // 2
                if items[middle] == wanted:
                    return True
                elif wanted < items[middle]:
                    return is_in(items[:middle], wanted)
                else:
                    return is_in(items[middle + 1:], wanted)
            """,
        check=Returns(
            [([], 3), ([3], 3), ([2, 3, 5], 2), ([2, 3, 5], 5)]
            + [(_PRIMES, wanted) for wanted in range(1, 19)]
            + [(list(range(0, 128, 2)), wanted) for wanted in (2, 63, 124)],
            most_calls=lambda items, wanted: 2 * len(items).bit_length() + 5,
            more=lambda random: sorted_and_wanted(random, 10, least=4),
        ),
        example=(_PRIMES, 11),
        hints=[
            "The deepest call returns `True`. What does its caller do with that value?",
            "`return` gives a value only to the caller. That caller must return it too.",
        ],
        explanation="Every waiting call must return the answer to its own caller. A call that "
        "ends without a `return` gives `None`.",
        minutes=4,
    ),
]
