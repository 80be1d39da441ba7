"""Lesson 4: the recursion tree."""

from hanoi_edu.exercises import Choose, Code, Predict, Returns
from hanoi_edu.puzzle.classic import move_at


def _line(k: int, pegs: str = "BCA") -> str:
    """Line k for five disks, when the first call has these pegs."""
    disk, source, target = move_at(5, k)
    return f"{disk} {source} -> {target}".translate(str.maketrans("ABC", pegs))


EXERCISES = [
    Predict(
        id="own-variables",
        topic="tracing",
        level=1,
        title="Whose variable?",
        statement="""
            Which number does `tens({{n}})` return?

            ```python
            def tens(n):
                value = 10 * n
                if n > 1:
                    tens(n - 1)
                return value
            ```
            """,
        numbers={"n": [3, 4, 5, 6, 7, 8]},
        solution=lambda n: 10 * n,
        wrong=[
            (10, "The smallest call sets its own `value` to 10. The first call has another one."),
            (lambda n: 10 * (n - 1), "The smaller call changes only the `value` in its own frame."),
            (
                lambda n: 5 * n * (n + 1),
                "No line adds the values. The result of the smaller call is not used.",
            ),
        ],
        hints=[
            "How many frames are there at the deepest point? Each has its own `value`.",
            "Does the first call do anything with what `tens(n - 1)` returns?",
        ],
        explanation="Calls share their code, but not their variables. The first call's `value` "
        "stays in its frame, and does not change.",
    ),
    Choose(
        id="after-the-smallest",
        topic="tracing",
        level=2,
        title="After the base case",
        statement="""
            `hanoi(3, "A", "B", "C")` has just reached the base case for the *second* time, and runs
            its `return`. Which call prints next?

            ```python
            def hanoi(n, source, spare, target):
                if n == 1:
                    print(n, source, "->", target)
                    return
                hanoi(n - 1, source, target, spare)
                print(n, source, "->", target)
                hanoi(n - 1, spare, source, target)
            ```
            """,
        options=[
            (
                "None: the whole run ends.",
                "`return` ends one call only. Two more are still waiting on the stack.",
            ),
            (
                "The call with n = 2 that made this one.",
                "It printed between its two smaller calls. Now it has no line left to run.",
            ),
            ("The call with n = 3.", None),
            (
                "Another call with n = 1, as the call with n = 2 starts again.",
                "Its frame remembers the line it had reached, so it goes on from there.",
            ),
        ],
        hints=["Take the newest frame off the stack. Which is the newest now, and where was it?"],
        explanation="The base case ends one call. Its caller has nothing left to do, and returns "
        "too. Then the first call goes on, with its `print`.",
        minutes=2,
    ),
    Predict(
        id="deepest-stack",
        topic="tracing",
        level=2,
        title="Calls and depth",
        statement="""
            `hanoi(n, source, spare, target)` makes two calls with n − 1 disks, and its base case is
            one disk. For {{n}} disks, how many calls are there in all, counting the first? And what
            is the greatest depth of the call stack? Write the two numbers, with a space between.
            """,
        numbers={"n": [9, 7, 8]},
        solution=lambda n: [2**n - 1, n],
        wrong=[
            (
                lambda n: [2**n - 1, 2**n - 1],
                "The calls are not all on the stack at once. Most return before others start.",
            ),
            (lambda n: [2**n, n], "The depth is right. The calls go 1, 3, 7, 15, and so on."),
            (lambda n: [n, n], "Each call above the leaves makes two more, so there are far more."),
            (lambda n: [n, 2**n - 1], "Write the number of calls first, and then the depth."),
            (lambda n: [2**n - 1, n + 1], "This `hanoi` stops at one disk, not at none."),
            (lambda n: [2**n - 1, n - 1], "The calls are right. The first call has a frame too."),
            (lambda n: [2**n - 1], "The calls are right. Write the depth after them."),
        ],
        hints=[
            "Draw the recursion tree for 1, 2 and 3 disks. Count the calls and the levels in each.",
            "With one more disk, there are twice as many calls, plus one. The depth grows by one.",
        ],
        explanation="The calls are all the boxes of the tree. The depth is only its height.",
    ),
    Choose(
        id="not-a-loop",
        topic="tracing",
        level=1,
        title="Is it just a loop?",
        statement="""
            A friend says: "A recursive call just jumps back to the top of the function, like a
            loop." What does this description leave out?
            """,
        options=[
            ("The caller waits with its own variables, and goes on afterwards.", None),
            (
                "Nothing. They are two ways to write the same jump.",
                "After a jump there is no way back. How would a line after the recursive call "
                "ever run?",
            ),
            (
                "The caller and the smaller call run at the same time.",
                "Only the newest call runs. The caller waits until that call has returned.",
            ),
            (
                "A recursive function cannot run for ever.",
                "It can keep calling itself until Python stops it with an error.",
            ),
        ],
        hints=[
            "A loop has one set of variables. How many sets are on the call stack during a "
            "recursion?"
        ],
        explanation="Iteration has one set of variables, and overwrites them. In recursion, each "
        "caller keeps its own frame, and continues when the smaller call returns.",
        minutes=2,
    ),
    Predict(
        id="read-the-tree",
        topic="tracing",
        level=3,
        title="Read the tree",
        statement="""
            `hanoi(5, "B", "C", "A")` prints 31 lines. What is line {{k}}? Find it in the recursion
            tree, without printing the lines. Write the
            disk's number, the peg that it leaves, and the peg that it reaches, as in `1 A B`.

            ```python
            def hanoi(n, source, spare, target):
                if n == 1:
                    print(n, source, "->", target)
                    return
                hanoi(n - 1, source, target, spare)
                print(n, source, "->", target)
                hanoi(n - 1, spare, source, target)
            ```
            """,
        numbers={"k": [24, 8, 12, 20, 28, 4]},
        solution=lambda k: _line(k),
        wrong=[
            (lambda k: _line(k, "ABC"), "That is for the pegs A, B, C. This tower starts on B."),
            (lambda k: _line(k)[2:], "The pegs are right. Put the disk's number in front."),
            (
                lambda k: f"{_line(k)[2:]} {_line(k)[0]}",
                "The pegs are right. Put the disk's number in front.",
            ),
            *(
                (
                    lambda k, pegs=pegs: _line(k, pegs),
                    "The disk is right. Which are the first peg and the last peg in its box?",
                )
                for pegs in ("ACB", "BAC", "CAB", "CBA")
            ),
        ],
        hints=[
            "The root prints line 16. The two boxes under it print lines 8 and 24.",
            "The four boxes on the next level print lines 4, 12, 20 and 28.",
            "A box moves its disk from its first peg to its last.",
        ],
        explanation="A box prints after all those on its left, and before those on its right.",
    ),
    Code(
        id="shared-variable",
        topic="tracing",
        level=2,
        title="A variable that all calls share",
        statement="""
            `count_boxes(n)` should count the boxes in the Hanoi recursion tree for n disks: those
            on the left, the root, and those on the right. It rightly gives 1 for n = 1 and 3 for n
            = 2. For n = 3, it gives 5 instead of 7. The line `global left` makes `left` a
            **global** variable: there is just one, and all the calls share it. Follow the value of
            `left` for n = 3. Which call overwrites it? Then fix the function.
            """,
        function="count_boxes",
        task="bug",
        starter="""
            def count_boxes(n):
                global left
                if n == 1:
                    return 1
                left = count_boxes(n - 1)
                right = count_boxes(n - 1)
                return left + 1 + right
            """,
        solution="""
            def count_boxes(n):
                if n == 1:
                    return 1
                left = count_boxes(n - 1)
                right = left    # both sides have the same number of boxes
                return left + 1 + right
            """,
        check=Returns([1, 2, 3, 4, 5, 8], more=lambda random: random.randint(1, 10)),
        example=(3,),
        slips=[
            (
                "def count_boxes(n):\n    global left, right\n    if n == 1:\n        return 1\n"
                "    left = count_boxes(n - 1)\n    right = count_boxes(n - 1)\n"
                "    return left + 1 + right",
                "Do the calls still share `left`? Watch it while the second smaller call runs.",
            )
        ],
        hints=[
            "The first call stores 3 in `left`. What does its second smaller call store there?",
            "Each call needs a `left` of its own. Which line prevents that?",
        ],
        explanation="With one shared `left`, the second smaller call overwrites the result of the "
        "first. Deleting `global left` fixes that. The solution also makes the smaller call only "
        "once, because both calls would return the same number.",
        minutes=4,
    ),
]
