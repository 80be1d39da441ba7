"""Lesson 6: four rules of recursion."""

from itertools import permutations

from hanoi_edu.exercises import Choose, Code, Hanoi, Predict, Returns

from .builders import digits, numbers


def _fib(n: int) -> int:
    return n if n < 2 else _fib(n - 1) + _fib(n - 2)


EXERCISES = [
    Choose(
        id="zero-disks",
        topic="tracing",
        level=1,
        title="No disks at all",
        statement="""
            Many books give `hanoi(n, source, spare, target)` the base case `if n == 1`. For any
            other n, it first calls itself with `n - 1`. What does this version do when it is asked
            to move 0 disks?
            """,
        options=[
            (
                "It prints nothing, and returns.",
                "Only `n == 1` makes it return early. With 0, it goes on to its first call.",
            ),
            (
                "It makes a few calls, and then stops at its base case.",
                "A base case helps only if the calls reach it. Which n comes after 0?",
            ),
            ("It calls itself until there is a `RecursionError`.", None),
            (
                "It prints one move.",
                "Each `print` comes after a call, and that call never returns.",
            ),
        ],
        hints=["Write down the values of n in the first few calls. Are they getting closer to 1?"],
        explanation="The calls go 0, −1, −2, away from the base case. `n == 0` covers the empty "
        "tower too, and needs one `print` less.",
        minutes=2,
    ),
    Choose(
        id="base-case-last",
        topic="tracing",
        level=1,
        title="Where is the base case?",
        statement="""
            Does this function stop for every n from 0 up?

            ```python
            def countdown(n):
                if n > 0:
                    print(n)
                    countdown(n - 1)
            ```
            """,
        options=[
            (
                "No: it has no base case.",
                "Try n = 0. A case that makes no recursive call is a base case, even if it has no "
                "line of its own.",
            ),
            ("Yes: at 0 it makes no call.", None),
            (
                "Yes: Python itself ends any recursion at 0, with or without an `if`.",
                "Python knows nothing about n. Without the `if`, it would go on to −1.",
            ),
            (
                "No: the base case must be written first.",
                "It may stand anywhere, as long as a test comes before the recursive call.",
            ),
            (
                "No: it has no `return`.",
                "A function also returns after it has run its last line.",
            ),
        ],
        hints=["Follow `countdown(0)`, line by line."],
        explanation="What counts is that some case makes no call, and that every call gets closer "
        "to it. The layout does not matter.",
        minutes=2,
    ),
    Predict(
        id="repeated-calls",
        topic="tracing",
        level=2,
        title="Count the repeated calls",
        statement="""
            For n from 2 up, `fib(n)` calls `fib(n - 1)` and `fib(n - 2)`. So `fib(2)` is called
            twice during `fib(4)`, and three times during `fib(5)`. How many times is it called
            during `fib({{n}})`?
            """,
        numbers={"n": [8, 9, 10, 11, 12]},
        solution=lambda n: _fib(n - 1),
        wrong=[
            (1, "Each call does all of its work again. Python does not remember earlier results."),
            (
                lambda n: n - 2,
                "It grows faster than that. The tree of `fib(6)` contains the trees of `fib(5)` "
                "and `fib(4)`.",
            ),
            (
                lambda n: _fib(n - 2),
                "That is the count for `fib({{n}} - 1)`. Go one step further.",
            ),
            (
                lambda n: _fib(n),
                "That is the value of `fib({{n}})`, and the count for `fib({{n}} + 1)`. "
                "Write each n beside its count.",
            ),
        ],
        hints=[
            "The tree of `fib(6)` holds the whole trees of `fib(5)` and `fib(4)`.",
            "So each count is the sum of the two before it: 2, 3, 5, and so on.",
        ],
        explanation="The repeats are Fibonacci numbers themselves, so they grow exponentially.",
    ),
    Code(
        id="mend-digits",
        topic="numbers",
        level=2,
        title="A digit sum that never stops",
        statement="""
            `digit_sum(472)` should return 4 + 7 + 2, which is 13. In Python, `n % 10` is the last
            digit of `n`, and `n // 10` is `n` without that digit. Fix the function.
            """,
        function="digit_sum",
        task="bug",
        starter="""
            def digit_sum(n):
                if n == 0:
                    return 0
                last = n % 10
                return digit_sum(n - last) + last
            """,
        solution="""
            def digit_sum(n):
                if n == 0:
                    return 0
                last = n % 10
                return digit_sum(n // 10) + last
            """,
        check=Returns(
            [0, 7, 10, 12, 305, 472, 99999],
            more=lambda random: digits(random, "000123456789"),
        ),
        example=(472,),
        hints=[
            "Watch the argument. 472 becomes 470, and what does 470 become?",
            "Every call must make progress. Which smaller number has just the remaining digits?",
        ],
        explanation="It broke rule 2. Once the last digit was 0, the argument did not get any "
        "smaller.",
        minutes=4,
    ),
    Code(
        id="mend-three-states",
        topic="hanoi",
        level=2,
        title="A tower that does not reach the target",
        statement="""
            This Hanoi function follows a popular explanation. With two disks, every move is legal,
            but the tower does not end on `target`. Fix it, so that it prints the shortest solution.
            """,
        function="three_states",
        task="bug",
        starter="""
            def three_states(n, source, spare, target):
                if n == 0:
                    return
                three_states(n - 1, source, target, spare)    # to state 1
                print(source, "->", target)                   # to the middle state
                three_states(n - 1, spare, target, source)    # to state 2
            """,
        solution="""
            def three_states(n, source, spare, target):
                if n == 0:
                    return
                three_states(n - 1, source, target, spare)    # clear the way
                print(source, "->", target)                   # move the largest
                three_states(n - 1, spare, source, target)    # rebuild
            """,
        check=Hanoi(form="printed"),
        example=(2, "A", "B", "C"),
        hints=[
            "Use the design rule. If both calls keep the contract, where is the pile at the end?",
            "The contract promises every disk on `target`. Where must the last call send the pile?",
        ],
        explanation="In the wrong version, the last call sent the pile back to the source. Rule 3 "
        "finds that with no tracing: trust both calls, and ask where the pile ends up.",
        minutes=5,
    ),
    Code(
        id="mend-double-work",
        topic="lists",
        level=2,
        title="The same call, made twice",
        statement="""
            `heaviest(weights)` returns the largest number in a list that is not empty.
            `weights[1:]` is the list without its first item. The answers are right, but a list of
            30 numbers in increasing order takes a billion calls. Make it need about one call per
            item.
            """,
        function="heaviest",
        task="bug",
        starter="""
            def heaviest(weights):
                if len(weights) == 1:
                    return weights[0]
                if weights[0] > heaviest(weights[1:]):
                    return weights[0]
                return heaviest(weights[1:])
            """,
        solution="""
            def heaviest(weights):
                if len(weights) == 1:
                    return weights[0]
                rest = heaviest(weights[1:])
                if weights[0] > rest:
                    return weights[0]
                return rest
            """,
        check=Returns(
            [[4], [2, 9], [9, 2], [-3, -1, -2], *map(list, permutations([1, 5, 9]))]
            + [[1, 2, 3, 4], [3, 9, 1, 2], [2, 1, 9, 3], [5, 8, 8, 1, 7], [6, 0, 2, 1, 7, 3]]
            + [list(range(12)), list(range(12, 0, -1))],
            most_calls=lambda weights: 2 * len(weights) + 5,
            more=lambda random: numbers(random, 7, least=5),
        ),
        example=([1, 2, 3, 4],),
        hints=[
            "Which call is written twice in the code?",
            "Make that call once, and keep its result in a variable.",
        ],
        explanation="It broke rule 4. One repeated call doubled the work at every level.",
        minutes=4,
    ),
]
