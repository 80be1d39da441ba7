"""Lesson 3: from plan to function."""

from hanoi_edu.exercises import Code, Hanoi, Order, Predict, Returns

EXERCISES = [
    Predict(
        id="there-and-back",
        topic="tracing",
        level=1,
        title="Before and after the call",
        statement="""
            Which numbers does `echo({{n}})` print? Write them in order, with spaces between.
            (A `return` with no value just ends the call. It gives `None`, Python's "nothing".)

            ```python
            def echo(n):
                if n == 0:
                    return
                print(n)
                echo(n - 1)
                print(n)
            ```
            """,
        numbers={"n": [3, 4, 5]},
        solution=lambda n: [*range(n, 0, -1), *range(1, n + 1)],
        wrong=[
            (
                lambda n: [*range(n, 0, -1)],
                "The second `print` runs too. A call goes on when its smaller call has finished.",
            ),
            (
                lambda n: [k for k in range(n, 0, -1) for _twice in range(2)],
                "The second `print` has to wait until the whole smaller call has finished.",
            ),
            (
                lambda n: [*range(n, 0, -1)] * 2,
                "Which call finishes first? Its second `print` comes before the others.",
            ),
            (
                lambda n: [*range(n, -1, -1), *range(1, n + 1)],
                "`echo(0)` returns before it reaches a `print`.",
            ),
        ],
        hints=[
            "`echo(0)` prints nothing. So what does `echo(1)` print?",
            "`echo(2)` prints 2, then everything that `echo(1)` prints, then 2 again.",
        ],
        explanation="Code before the recursive call runs in the largest call first. Code after "
        "the recursive call runs in the smallest call first, because that call finishes first.",
    ),
    Code(
        id="write-factorial",
        topic="numbers",
        level=1,
        title="The factorial",
        statement="""
            The **factorial** of n, written n!, is 1 × 2 × … × n. For example, 4! is 24. By
            definition, 0! is 1. Write `factorial(n)`, which returns n! for any whole number n
            from 0 up. Use recursion, and no loop.
            """,
        function="factorial",
        starter="""
            def factorial(n):
                ...
            """,
        solution="""
            def factorial(n):
                if n == 0:                     # base case
                    return 1
                return factorial(n - 1) * n    # recursive case
            """,
        check=Returns(
            [0, 1, 2, 3, 4, 5, 10, 20],
            forbid=["loops", "math"],
            more=lambda random: random.randint(0, 30),
        ),
        example=(4,),
        hints=[
            "Start with the base case. What must `factorial(0)` return?",
            "Suppose that `factorial(3)` has returned 6. How do you get 4! from that?",
            "In the recursive case, multiply `factorial(n - 1)` by `n`, and return the result.",
        ],
        explanation="n! is (n − 1)! times n. The base case returns 1, because a 0 there would "
        "make every product 0.",
        minutes=4,
    ),
    Order(
        id="order-the-plan",
        topic="hanoi",
        level=1,
        title="Put the plan in order",
        statement="""
            Put these lines in order, so that `hanoi` prints the moves that take n disks from
            `source` to `target`.
            """,
        function="hanoi",
        solution="""
            def hanoi(n, source, spare, target):
                if n == 0:
                    return
                hanoi(n - 1, source, target, spare)
                print(source, "->", target)
                hanoi(n - 1, spare, source, target)
            """,
        check=Hanoi(form="printed"),
        example=(3, "A", "B", "C"),
        hints=[
            "Deal with the base case before you make any call.",
            "In a call, the first peg is where the pile comes from and the last is where it goes. "
            "Which call takes it to the spare?",
            "The `print` moves the largest disk, so it stands between the two calls.",
        ],
        explanation="Base case, clear the way, move the largest, rebuild.",
        minutes=4,
    ),
    Code(
        id="fill-the-calls",
        topic="hanoi",
        level=2,
        title="Fill in the calls",
        statement="""
            `move_tower` should print the moves that take n disks from `start` to `end`, with `via`
            as the spare. Replace each `...` with one of these three names, without quotes. Be
            careful: in this function, the spare is the *last* parameter.
            """,
        function="move_tower",
        task="blanks",
        starter="""
            def move_tower(n, start, end, via):
                if n == 0:                            # base case
                    return
                move_tower(n - 1, ..., ..., ...)      # clear the way
                print(start, "->", end)               # move the largest
                move_tower(n - 1, ..., ..., ...)      # rebuild
            """,
        solution="""
            def move_tower(n, start, end, via):
                if n == 0:                            # base case
                    return
                move_tower(n - 1, start, via, end)    # clear the way
                print(start, "->", end)               # move the largest
                move_tower(n - 1, via, end, start)    # rebuild
            """,
        check=Hanoi(form="printed"),
        example=(3, "A", "C", "B"),
        hints=[
            "In a call of `move_tower`, the first peg is where the disks start, the second is "
            "where they must end, and the third is the spare.",
            "Clearing the way takes the pile from `start` to `via`.",
            "Rebuilding takes the pile from `via` to `end`.",
        ],
        explanation="The plan is the same. Python gives the arguments to the parameters in order, "
        "so a peg's place in the call decides its role.",
        minutes=4,
    ),
    Code(
        id="orange-pyramid",
        topic="numbers",
        level=2,
        title="A pyramid of oranges",
        statement="""
            Oranges are stacked in square layers: 1 on top, then 2 × 2, then 3 × 3, and so on.
            Write `oranges(n)`, which returns the number of oranges in a pyramid of n layers.
            `oranges(3)` is 14, and `oranges(0)` is 0. Use recursion, and no loop.
            """,
        function="oranges",
        starter="""
            def oranges(n):
                ...
            """,
        solution="""
            def oranges(n):
                if n == 0:    # base case
                    return 0
                return oranges(n - 1) + n * n
            """,
        check=Returns(
            [0, 1, 2, 3, 4, 10, 25], forbid=["loops"], more=lambda random: random.randint(0, 30)
        ),
        example=(3,),
        hints=[
            "Take away the bottom layer. What shape is left?",
            "Trust `oranges(n - 1)` to count all the upper layers. The bottom one has `n * n`.",
            "Write an `if` for the base case, which has no layers. In the recursive case, return "
            "a sum.",
        ],
        explanation="A pyramid is a smaller pyramid on top of one more layer.",
    ),
    Code(
        id="list-of-moves",
        topic="hanoi",
        level=2,
        title="Return the moves",
        statement="""
            Write `hanoi_list`. It prints nothing, and *returns* a list of the fewest moves that
            take n disks from `source` to `target`. A move is a pair in round brackets, called a
            **tuple**: `(source, target)`. For two disks, with the pegs A, B and C, it returns
            `[("A", "B"), ("A", "C"), ("B", "C")]`.

            `+` joins two lists: `[1] + [2, 3]` is `[1, 2, 3]`. It cannot join a list and a tuple.
            """,
        function="hanoi_list",
        starter="""
            def hanoi_list(n, source, spare, target):
                ...
            """,
        solution="""
            def hanoi_list(n, source, spare, target):
                if n == 0:                                            # base case
                    return []
                before = hanoi_list(n - 1, source, target, spare)     # clear the way
                after = hanoi_list(n - 1, spare, source, target)      # rebuild
                return before + [(source, target)] + after
            """,
        check=Hanoi(returns=True, form="pairs", forbid=["print"]),
        example=(3, "A", "B", "C"),
        hints=[
            "What does the base case return? It must be a list too.",
            "Each smaller call now returns a list. Keep each one in a variable, or it is lost.",
            "`+` joins lists. The largest disk's move, as a list, is `[(source, target)]`.",
        ],
        explanation="When a smaller call returns a value, its caller must keep that value and use "
        "it.",
        minutes=8,
    ),
    Code(
        id="early-return",
        topic="hanoi",
        level=2,
        title="A function that prints nothing",
        statement="""
            Someone learned that "a recursive call needs a `return`", and wrote this Hanoi function.
            It should print the moves, but it prints nothing at all. Find the mistake, and fix it.
            """,
        function="silent_hanoi",
        task="bug",
        starter="""
            def silent_hanoi(n, source, spare, target):
                if n == 0:
                    return
                return silent_hanoi(n - 1, source, target, spare)
                print(source, "->", target)
                return silent_hanoi(n - 1, spare, source, target)
            """,
        solution="""
            def silent_hanoi(n, source, spare, target):
                if n == 0:
                    return
                silent_hanoi(n - 1, source, target, spare)
                print(source, "->", target)
                silent_hanoi(n - 1, spare, source, target)
            """,
        check=Hanoi(form="printed"),
        example=(2, "A", "B", "C"),
        hints=[
            "Follow the first call line by line. Which lines never run?",
            "`return` ends a call at once. Does this call still have work to do after its first "
            "smaller call?",
        ],
        explanation="`return` gives a value to the caller and ends the call. This function has no "
        "value to return, and it has more work to do after its first call.",
        minutes=4,
    ),
]
