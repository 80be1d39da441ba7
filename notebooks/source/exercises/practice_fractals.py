"""Practice: fractals."""

from random import Random

from hanoi_edu.exercises import Code, Draws, Source

from .builders import pen_length_depth

_PEN = Source("he.Pen()")


def _carpet(random: Random) -> tuple[Source, int, int, int, int]:
    x, y = random.choice([(0, 45), (45, 0), (-30, 45), (45, -30)])
    return _PEN, x, y, random.choice([200, 243, 250]), random.randint(0, 1)


EXERCISES = [
    Code(
        id="draw-steps",
        level=1,
        title="Steps that get smaller",
        statement="""
            `pen` is a `he.Pen()` that faces right. `pen.forward(d)` draws a line of length `d`.
            `pen.left(90)` and `pen.right(90)` turn it by 90 degrees.

            Write `draw_steps(pen, size, n)`, which draws `n` steps of a staircase. The first step
            is a line of length `size` to the right, and then a line of length `size` upwards. Each
            further step is half as large as the one before. For example, `draw_steps(pen, 80, 2)`
            draws 80 right, 80 up, 40 right and 40 up. If `n` is 0, it draws nothing. Use recursion
            and no loops.
            """,
        function="draw_steps",
        starter="def draw_steps(pen, size, n):\n    ...",
        solution="""
            def draw_steps(pen, size, n):
                if n == 0:
                    return
                pen.forward(size)
                pen.left(90)
                pen.forward(size)
                pen.right(90)
                draw_steps(pen, size / 2, n - 1)
            """,
        check=Draws(
            [
                (_PEN, 80, 0),
                (_PEN, 80, 1),
                (_PEN, 80, 2),
                (_PEN, 67, 2),
                (_PEN, 64, 3),
                (_PEN, 160, 5),
            ],
            forbid=["loops"],
            more=lambda random: pen_length_depth(random, 160, [1, 2, 4]),
        ),
        example=(_PEN, 80, 3),
        hints=[
            "The base case is `n == 0`. Otherwise draw one step, and let a recursive call "
            "draw the others.",
            "The recursive call needs a pen that faces right. So turn the pen back after "
            "the upward line.",
            "Go forward, turn left, go forward and turn right. Then call "
            "`draw_steps(pen, size / 2, n - 1)`.",
        ],
        explanation="The staircase is one step and then a smaller staircase. Each call prepares "
        "the pen, so that the next call starts as the first one did.",
        minutes=4,
    ),
    Code(
        id="inner-squares",
        level=2,
        title="A square inside a square",
        statement="""
            `pen` is a `he.Pen()`. `pen.forward(d)` draws a line of length `d`, and `pen.left(a)`
            turns it left by `a` degrees.

            Write `inner_squares(pen, side, n)`, which draws `n` squares. The first has sides of
            length `side`: it starts where the pen is, and turns left at each corner. The corners of
            each further square are the midpoints of the sides of the square before. So its side is
            `side / 2 ** 0.5`, and it is turned by 45 degrees. For example,
            `inner_squares(pen, 100, 2)` draws a square with a diamond inside it. If `n` is 0, it
            draws nothing.

            Use recursion. You may use a loop too.
            """,
        function="inner_squares",
        starter="def inner_squares(pen, side, n):\n    ...",
        solution="""
            def inner_squares(pen, side, n):
                if n == 0:
                    return
                for corner in range(4):
                    pen.forward(side)
                    pen.left(90)
                pen.forward(side / 2)
                pen.left(45)
                inner_squares(pen, side / 2 ** 0.5, n - 1)
            """,
        check=Draws(
            [(_PEN, 100, 0), (_PEN, 100, 1), (_PEN, 100, 2), (_PEN, 160, 3), (_PEN, 200, 4)],
            more=lambda random: pen_length_depth(random, 200, [0, 2]),
        ),
        example=(_PEN, 160, 4),
        hints=[
            "After four sides and four turns, the pen is back where it began, and faces "
            "the same way.",
            "The next square starts at the midpoint of the first side. You may draw over a "
            "line again to get there.",
            "Draw the square, go forward by `side / 2`, and turn left by 45 degrees. Then "
            "make one recursive call.",
        ],
        explanation="A call draws relative to the place and direction of the pen. So the same "
        "code draws a turned square, once the pen has been turned.",
        minutes=8,
    ),
    Code(
        id="levy-curve",
        level=2,
        title="The Lévy curve",
        statement="""
            `pen` is a `he.Pen()`. `pen.forward(d)` draws a line of length `d`. `pen.left(a)` and
            `pen.right(a)` turn it by `a` degrees.

            Write `levy_curve(pen, length, depth)`. At depth 0 the curve is one line of that length.
            At any greater depth it is two curves of depth `depth - 1` and length
            `length / 2 ** 0.5`. The first points 45 degrees to the left of the pen's starting
            direction, and the second 45 degrees to the right of it. For example,
            `levy_curve(pen, 100, 1)` draws the shape ∧.

            The pen must end at the end of the curve, and face the way it faced at the start. Use
            recursion.
            """,
        function="levy_curve",
        starter="def levy_curve(pen, length, depth):\n    ...",
        solution="""
            def levy_curve(pen, length, depth):
                if depth == 0:
                    pen.forward(length)
                    return
                shorter = length / 2 ** 0.5
                pen.left(45)
                levy_curve(pen, shorter, depth - 1)
                pen.right(90)
                levy_curve(pen, shorter, depth - 1)
                pen.left(45)
            """,
        check=Draws(
            [(_PEN, 100, 0), (_PEN, 100, 1), (_PEN, 120, 2), (_PEN, 90, 3)],
            same_end=True,
            more=lambda random: pen_length_depth(random, 120, [0, 1, 2]),
        ),
        example=(_PEN, 160, 4),
        hints=[
            "Trust each recursive call to leave the pen facing the way it faced before that call.",
            "From 45 degrees left to 45 degrees right is a right turn of 90 degrees.",
            "Turn left 45, call, turn right 90, call, and turn left 45. The last turn "
            "restores the direction.",
        ],
        explanation="Every curve moves the pen just as one straight line would. So a call can "
        "use two smaller curves as if they were two straight lines.",
        minutes=8,
    ),
    Code(
        id="carpet-holes",
        level=2,
        title="A carpet full of holes",
        statement="""
            A square carpet has its lower left corner at `(x, y)`, and sides of length `side`. Think
            of it as 3 × 3 equal squares. At depth 0 it has no holes. At any greater depth, the
            middle square is a hole, and each of the other eight squares is a carpet of depth
            `depth - 1`.

            Write `carpet_holes(pen, x, y, side, depth)`, which draws only the holes. The given
            function `outline(pen, x, y, side)` draws one square from its lower left corner. For
            example, `carpet_holes(pen, 0, 0, 90, 1)` draws one square of side 30 at (30, 30). Use
            recursion. You may use loops too.
            """,
        function="carpet_holes",
        given="""
            def outline(pen, x, y, side):
                pen.penup()
                pen.goto(x, y)
                pen.pendown()
                pen.goto(x + side, y)
                pen.goto(x + side, y + side)
                pen.goto(x, y + side)
                pen.goto(x, y)
            """,
        starter="def carpet_holes(pen, x, y, side, depth):\n    ...",
        solution="""
            def carpet_holes(pen, x, y, side, depth):
                if depth == 0:
                    return
                part = side / 3
                outline(pen, x + part, y + part, part)
                for row in range(3):
                    for col in range(3):
                        if row != 1 or col != 1:
                            carpet_holes(pen, x + col * part, y + row * part, part, depth - 1)
            """,
        check=Draws(
            [
                (_PEN, 0, 0, 90, 0),
                (_PEN, 0, 0, 90, 1),
                (_PEN, 10, 40, 27, 1),
                (_PEN, 20, 5, 180, 2),
            ],
            more=_carpet,
        ),
        example=(_PEN, 0, 0, 180, 2),
        hints=[
            "With `part = side / 3`, the nine squares start at `x`, `x + part` and "
            "`x + 2 * part`, and likewise for `y`.",
            "Use two loops over `range(3)`, one for the row and one for the column.",
            "In row 1 and column 1, call `outline`. In every other place, make a recursive "
            "call with `part` and `depth - 1`.",
        ],
        explanation="This is Sierpinski's carpet. Each call gets its position as arguments, so "
        "it does not matter where the other calls leave the pen.",
        minutes=8,
    ),
    Code(
        id="dragon-curve",
        level=3,
        title="The dragon curve",
        statement="""
            `pen` is a `he.Pen()`. `pen.forward(d)` draws a line of length `d`. `pen.left(90)` and
            `pen.right(90)` turn it.

            A dragon curve is made of lines of length `step`, with a turn of 90 degrees between each
            line and the next. At depth 0 it is one line. Below, L is a left turn and R is a right
            turn.

            - The turns at depth 1 are L.
            - The turns at depth 2 are L L R.
            - The turns at depth 3 are L L R L L R R.

            The turns at each depth are those of the depth before, then L, then those of the depth
            before in reverse order, with L and R exchanged. Write `dragon_curve(pen, step, depth)`,
            which draws the curve. Its first line goes the way that the pen faces. Use recursion and
            no loops. You may write a helper function.
            """,
        function="dragon_curve",
        starter="def dragon_curve(pen, step, depth):\n    ...",
        solution="""
            def draw_half(pen, step, depth, turn):
                if depth == 0:
                    pen.forward(step)
                    return
                draw_half(pen, step, depth - 1, 90)
                pen.left(turn)
                draw_half(pen, step, depth - 1, -90)

            def dragon_curve(pen, step, depth):
                draw_half(pen, step, depth, 90)
            """,
        check=Draws(
            [(_PEN, 40, 0), (_PEN, 40, 1), (_PEN, 30, 2), (_PEN, 30, 3), (_PEN, 20, 4)],
            forbid=["loops"],
            more=lambda random: pen_length_depth(random, 40, [0, 1, 2]),
        ),
        example=(_PEN, 20, 4),
        hints=[
            "At depth 3, compare the three turns before the middle turn with the three "
            "turns after it. Where do they differ?",
            "The two halves differ only in their own middle turn. So write a helper "
            "function `draw_half(pen, step, depth, turn)`, where `turn` is its middle "
            "turn.",
            "It draws a smaller curve whose middle turn is left, makes its own turn, and "
            "draws a smaller curve whose middle turn is right. `pen.left(-90)` turns "
            "right.",
        ],
        explanation="The second half is not quite the same problem as the first. One more "
        "parameter makes the problem general enough for both halves.",
        points=3,
        minutes=15,
    ),
]
