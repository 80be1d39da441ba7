"""Lesson 17: fractals."""

from hanoi_edu.exercises import Code, Draws, Predict, Source

from .builders import pen_length_depth

_PEN = Source("he.Pen()")


def _drawn(length: int) -> Draws:
    """Depths 0 to 3, and a length that `//` would round. The pen must end as the contract says."""
    sizes = [(length, 0), (length, 1), (length, 2), (101, 2), (length, 3)]
    return Draws(
        [(_PEN, *size) for size in sizes],
        same_end=True,
        more=lambda random: pen_length_depth(random, length, [0, 1]),
    )


EXERCISES = [
    Code(
        id="row-of-squares",
        topic="fractals",
        level=1,
        title="A row of squares",
        statement="""
            `square_row(pen, length, count)` draws `count` squares side by side on one line. The
            first has sides of `length`, and each further square has sides half as long as the one
            before. The pen ends at the far end of the row, and faces the same way as before. Fill
            in each `...`.
            """,
        function="square_row",
        task="blanks",
        starter="""
            def square_row(pen, length, count):
                if count == ...:             # base case
                    return
                for side in range(4):
                    pen.forward(length)
                    pen.left(90)
                pen.forward(...)
                square_row(pen, ..., ...)    # recursive case
            """,
        solution="""
            def square_row(pen, length, count):
                if count == 0:                            # base case
                    return
                for side in range(4):
                    pen.forward(length)
                    pen.left(90)
                pen.forward(length)
                square_row(pen, length / 2, count - 1)    # recursive case
            """,
        check=_drawn(160),
        example=(_PEN, 160, 4),
        hints=[
            "After the loop, the pen is back at the first corner. Where does the next square "
            "start?",
            "The rest of the row has one square fewer, and starts with half the length.",
        ],
        explanation="A row is its first square and the rest, just as a list is its first item and "
        "the rest.",
        minutes=3,
    ),
    Code(
        id="square-bumps",
        topic="fractals",
        level=2,
        title="A curve with square bumps",
        statement="""
            Write a recursive function `square_curve(pen, length, depth)`. At depth 0 it draws one
            straight line of that length. At any greater depth it draws five smaller curves, each
            a third as long and one level less deep. For a pen that faces right, they go right,
            up, right, down and right. The pen ends `length` units further on, and faces the same
            way as before. This is depth 1:

            ```text
                +---+
                |   |
            >---+   +--->
            ```
            """,
        function="square_curve",
        starter="""
            def square_curve(pen, length, depth):
                ...
            """,
        solution="""
            def square_curve(pen, length, depth):
                if depth == 0:    # base case
                    pen.forward(length)
                    return
                square_curve(pen, length / 3, depth - 1)
                pen.left(90)
                square_curve(pen, length / 3, depth - 1)
                pen.right(90)
                square_curve(pen, length / 3, depth - 1)
                pen.right(90)
                square_curve(pen, length / 3, depth - 1)
                pen.left(90)
                square_curve(pen, length / 3, depth - 1)
            """,
        check=_drawn(270),
        example=(_PEN, 270, 2),
        hints=[
            "First draw depth 1 with five `pen.forward` lines and four turns.",
            "The turns are left, right, right and left, each by 90 degrees.",
            "Replace each of the five lines by `square_curve(pen, length / 3, depth - 1)`.",
        ],
        explanation="Only the base case draws. All other calls just turn the pen between their "
        "smaller calls.",
        minutes=5,
    ),
    Predict(
        id="length-of-a-curve",
        topic="fractals",
        level=1,
        title="How long is the curve?",
        statement="""
            At depth 0, a curve is one straight line of length {{length}}. Each further level
            replaces every line by 5 lines, each a third as long. What is the total length of the
            curve at depth 3?
            """,
        numbers={"length": [54, 81, 108, 135, 162, 189]},
        solution=lambda length: length * 125 // 27,
        wrong=[
            (lambda length: length * 25 // 9, "That is the length at depth 2. Go one level on."),
            (125, "That is the number of lines. How long is each of them?"),
            (lambda length: length * 125, "The lines also get shorter at each level."),
            (
                lambda length: length * 5,
                "Count the lines at depth 3 again. Each level multiplies both their number and "
                "their length.",
            ),
        ],
        hints=["How many lines are there at depth 3? How long is each of them?"],
        explanation="There are 5 × 5 × 5 = 125 lines, and each is 1/27 as long as the first line.",
        minutes=2,
    ),
    Code(
        id="cross-of-crosses",
        topic="fractals",
        level=2,
        title="A cross of crosses",
        statement="""
            Write a recursive function `crosses(pen, length, depth)`. At depth 0 it draws nothing.
            Otherwise it draws four arms of `length` from the pen's position. For each arm, go
            forward, draw smaller crosses at the tip, come back, and turn by 90 degrees. The smaller
            crosses have arms a third as long, and are one level less deep. The pen ends where it
            started, and faces the same way. Here are depths 1 and 2.

            ```text
                                       |
                  |                  --+--
                  |                    |
                  |              |     |     |
            ------+------      --+-----+-----+--
                  |              |     |     |
                  |                    |
                  |                  --+--
                                       |
            ```
            """,
        function="crosses",
        starter="""
            def crosses(pen, length, depth):
                ...
            """,
        solution="""
            def crosses(pen, length, depth):
                if depth == 0:              # base case
                    return
                for arm in range(4):
                    pen.forward(length)
                    crosses(pen, length / 3, depth - 1)
                    pen.backward(length)    # undo the move
                    pen.left(90)
            """,
        check=_drawn(108),
        example=(_PEN, 108, 3),
        slips=[
            (
                """
                def crosses(pen, length, depth):
                    if depth == 0:
                        return
                    for arm in range(4):
                        pen.forward(length)
                        crosses(pen, length / 3, depth - 1)
                        pen.left(90)
                """,
                "Every arm starts at the centre. Where is the pen when your second arm begins, "
                "and which way does it face?",
            ),
        ],
        hints=[
            "First draw depth 1. For each arm, go forward, come back, and turn by 90 degrees.",
            "Make the smaller call while the pen is at the tip of an arm.",
        ],
        explanation="The four turns add up to a full circle, and each move is undone. So the pen "
        "ends as it began.",
        minutes=4,
    ),
    Code(
        id="hills-in-hills",
        topic="fractals",
        level=2,
        title="Hills inside hills",
        statement="""
            Write a recursive function `hills(pen, length, depth)`. At depth 0 it draws nothing.
            Otherwise it draws a triangle: three times, it goes forward by `length` and turns left
            by 120 degrees. On each half of the first side, it then draws hills that are half as
            long and one level less deep. The pen ends where it started, and faces the same way.
            Here are depths 1 and 2. The pen starts at the bottom left.

            ```text
                 /\\              /\\
                /  \\            /  \\
               /    \\          /    \\
              /      \\        /\\    /\\
             /        \\      /  \\  /  \\
            /__________\\    /____\\/____\\
            ```
            """,
        function="hills",
        starter="""
            def hills(pen, length, depth):
                ...
            """,
        solution="""
            def hills(pen, length, depth):
                if depth == 0:                       # base case
                    return
                for side in range(3):
                    pen.forward(length)
                    pen.left(120)
                hills(pen, length / 2, depth - 1)    # first half
                pen.forward(length / 2)
                hills(pen, length / 2, depth - 1)    # second half
                pen.backward(length / 2)             # undo the move
            """,
        check=_drawn(240),
        example=(_PEN, 240, 3),
        slips=[
            (
                """
                def hills(pen, length, depth):
                    if depth == 0:
                        return
                    for side in range(3):
                        pen.forward(length)
                        pen.left(120)
                    hills(pen, length / 2, depth - 1)
                    pen.forward(length / 2)
                    hills(pen, length / 2, depth - 1)
                """,
                "Follow depth 1, where the smaller calls do nothing. Where does the pen end? "
                "Which of your own moves or turns is not undone?",
            ),
        ],
        hints=[
            "A smaller call leaves the pen where it was. So you must move it to the middle of the "
            "base yourself.",
            "After the second smaller call, go back by half the length.",
        ],
        explanation="Each call trusts the smaller calls to bring the pen back, and undoes only its "
        "own move.",
        minutes=6,
    ),
    Code(
        id="lost-pen",
        topic="fractals",
        level=2,
        title="The pen gets lost",
        statement="""
            `bush(pen, length, depth)` should draw a stem with three smaller bushes at its tip:
            one 45 degrees to the left, one straight ahead, and one 45 degrees to the right. The
            pen should end where it started, and face the same way. But the picture falls apart.
            Find out why, and fix the function.
            """,
        function="bush",
        task="bug",
        starter="""
            def bush(pen, length, depth):
                if depth == 0:
                    return
                pen.forward(length)
                pen.left(45)
                bush(pen, length / 2, depth - 1)
                pen.right(45)
                bush(pen, length / 2, depth - 1)
                pen.right(45)
                bush(pen, length / 2, depth - 1)
                pen.backward(length)
            """,
        solution="""
            def bush(pen, length, depth):
                if depth == 0:
                    return
                pen.forward(length)
                pen.left(45)
                bush(pen, length / 2, depth - 1)
                pen.right(45)
                bush(pen, length / 2, depth - 1)
                pen.right(45)
                bush(pen, length / 2, depth - 1)
                pen.left(45)            # undo the turns
                pen.backward(length)
            """,
        check=_drawn(120),
        example=(_PEN, 120, 2),
        hints=[
            "Follow depth 1, where the smaller calls do nothing. Add up the turns.",
            "Which way does the pen face when it starts to go backward?",
        ],
        explanation="The pen must face along the stem again before it goes back. A call that "
        "leaves the pen turned also spoils everything that is drawn after it.",
        minutes=3,
    ),
]
