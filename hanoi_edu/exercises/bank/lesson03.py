"""Lesson 3: from plan to function."""

from hanoi_edu.exercises import Code, Hanoi, Order, Predict, Returns

EXERCISES = [
    Predict(
        id="there-and-back",
        topic="tracing",
        level=1,
        title="There and back",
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
        explanation="Code before the recursive call runs on the way down. Code after it runs on "
        "the way back, smallest call first.",
    ),
    Order(
        id="order-the-plan",
        topic="hanoi",
        level=1,
        title="Put the plan in order",
        statement="""
            These lines make up the function. Put them in order before you scroll on, and press
            **Check**. If Python can run your order, **Watch my answer** plays it on the board.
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
        check=Hanoi(),
        example=(3, "A", "B", "C"),
        wrong=[(1, 2, 3, 5, 4, 6), (1, 2, 3, 6, 5, 4), (1, 4, 2, 3, 5, 6)],
        hints=[
            "Deal with the smallest case before you make any call.",
            "In a call, the first peg is where the pile comes from and the last is where it goes. "
            "Which call takes it to the spare?",
            "The `print` moves the largest disk, so it stands between the two calls.",
        ],
        explanation="Smallest case, clear the way, move the largest, rebuild.",
        minutes=4,
    ),
    Code(
        id="fill-the-calls",
        topic="hanoi",
        level=2,
        title="Fill in the calls",
        statement="""
            Many books list the pegs in another order. Here the disks go from `start` to `end`,
            and `via` is the spare. Replace each `...` with one of these three names, without
            quotes. Think about the roles: copying the order from `hanoi` will not work.
            """,
        function="move_tower",
        task="blanks",
        starter="""
            def move_tower(n, start, end, via):
                if n == 0:                            # smallest case
                    return
                move_tower(n - 1, ..., ..., ...)      # clear the way
                print(start, "->", end)               # move the largest
                move_tower(n - 1, ..., ..., ...)      # rebuild
            """,
        solution="""
            def move_tower(n, start, end, via):
                if n == 0:                            # smallest case
                    return
                move_tower(n - 1, start, via, end)    # clear the way
                print(start, "->", end)               # move the largest
                move_tower(n - 1, via, end, start)    # rebuild
            """,
        check=Hanoi(),
        example=(3, "A", "C", "B"),
        wrong=[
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
        hints=[
            "In this function a call reads: from, to, with the help of.",
            "Clearing the way takes the pile from `start` to `via`.",
            "Rebuilding takes the pile from `via` to `end`.",
        ],
        explanation="The plan is the same. A role belongs to a place in the call, not to a name.",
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
                if n == 0:    # smallest case
                    return 0
                return oranges(n - 1) + n * n
            """,
        check=Returns([0, 1, 2, 3, 4, 10, 25], forbid=["loops"]),
        example=(3,),
        wrong=[
            ("def oranges(n):\n    return oranges(n - 1) + n * n", "never-stops"),
            ("def oranges(n):\n    return sum(k * k for k in range(n + 1))", "not-recursive"),
            (
                "def oranges(n):\n    if n == 0:\n        return 0\n    oranges(n - 1) + n * n",
                "missing-return",
            ),
        ],
        hints=[
            "Take away the bottom layer. What is left standing?",
            "Trust `oranges(n - 1)` to count all the upper layers. The bottom one has `n * n`.",
            "It has the same shape as `weight`: an `if` for no layers, then a sum to return.",
        ],
        explanation="A pyramid is a smaller pyramid on top of one more layer.",
    ),
    Code(
        id="list-of-moves",
        topic="hanoi",
        level=2,
        title="Return the moves",
        statement="""
            Write `hanoi_list`, with a new contract: it prints nothing, and *returns* a list of
            the moves. A move is a pair in round brackets, `(source, target)`. For two disks, with
            the pegs A, B and C, it returns `[("A", "B"), ("A", "C"), ("B", "C")]`.

            To put lists together, use `+`: `[1] + [2, 3]` is `[1, 2, 3]`.
            """,
        function="hanoi_list",
        starter="""
            def hanoi_list(n, source, spare, target):
                ...
            """,
        solution="""
            def hanoi_list(n, source, spare, target):
                if n == 0:                                            # smallest case
                    return []
                before = hanoi_list(n - 1, source, target, spare)     # clear the way
                after = hanoi_list(n - 1, spare, source, target)      # rebuild
                return before + [(source, target)] + after
            """,
        check=Hanoi(returns=True, forbid=["print"]),
        example=(3, "A", "B", "C"),
        wrong=[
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
        hints=[
            "Under the new contract, what does the smallest case return? It must be a list too.",
            "Each smaller call now returns a list. Keep each one in a variable, or it is lost.",
            "`+` joins lists. The largest disk's move, as a list, is `[(source, target)]`.",
        ],
        explanation="When the contract says `return`, the caller has to pick up what comes back.",
        minutes=8,
    ),
    Code(
        id="early-return",
        topic="hanoi",
        level=2,
        title="A tower that never arrives",
        statement="""
            Someone learned that "a recursive call needs a `return`", and wrote this. It prints
            nothing at all. Check it, watch it, and mend it.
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
        check=Hanoi(),
        example=(2, "A", "B", "C"),
        wrong=[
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
        hints=[
            "Watch it run. Which lines are never marked?",
            "`return` ends a call on the spot. Is this call finished once the way is clear?",
        ],
        explanation="`return` hands back a value and ends the call. This function has no value to "
        "hand back, and it has more work to do after its first call.",
        minutes=4,
    ),
]
