WRONG = {
    "draw-steps": [
        (
            """
            def draw_steps(pen, size, n):
                if n == 0:
                    return
                pen.forward(size)
                pen.left(90)
                pen.forward(size)
                pen.left(90)
                draw_steps(pen, size / 2, n - 1)
            """,
            "wrong-combination",
        ),
        (
            """
            def draw_steps(pen, size, n):
                if n <= 1:
                    return
                pen.forward(size)
                pen.left(90)
                pen.forward(size)
                pen.right(90)
                draw_steps(pen, size / 2, n - 1)
            """,
            "base-case-wrong",
        ),
    ],
    "inner-squares": [
        (
            """
            def inner_squares(pen, side, n):
                if n <= 1:
                    return
                for corner in range(4):
                    pen.forward(side)
                    pen.left(90)
                pen.forward(side / 2)
                pen.left(45)
                inner_squares(pen, side / 2 ** 0.5, n - 1)
            """,
            "base-case-wrong",
        ),
        (
            """
            def inner_squares(pen, side, n):
                if n < 0:
                    return
                for corner in range(4):
                    pen.forward(side)
                    pen.left(90)
                pen.forward(side / 2)
                pen.left(45)
                inner_squares(pen, side / 2 ** 0.5, n - 1)
            """,
            "base-case-wrong",
        ),
    ],
    "levy-curve": [
        (
            """
            def levy_curve(pen, length, depth):
                if depth == 0:
                    pen.forward(length)
                shorter = length / 2 ** 0.5
                pen.left(45)
                levy_curve(pen, shorter, depth - 1)
                pen.right(90)
                levy_curve(pen, shorter, depth - 1)
                pen.left(45)
            """,
            "base-case-wrong",
        ),
        (
            """
            def levy_curve(pen, length, depth):
                if depth == 0:
                    pen.forward(length)
                    return
                shorter = length / 2 ** 0.5
                pen.left(45)
                levy_curve(pen, shorter, depth - 1)
                pen.right(45)
                levy_curve(pen, shorter, depth - 1)
                pen.left(45)
            """,
            "wrong-combination",
        ),
        (
            """
            def levy_curve(pen, length, depth):
                if depth == 0:
                    pen.forward(length)
                    return
                shorter = length / 2
                pen.left(45)
                levy_curve(pen, shorter, depth - 1)
                pen.right(90)
                levy_curve(pen, shorter, depth - 1)
                pen.left(45)
            """,
            "wrong-drawing",
        ),
    ],
    "carpet-holes": [
        (
            """
            def carpet_holes(pen, x, y, side, depth):
                if depth <= 1:
                    return
                part = side / 3
                outline(pen, x + part, y + part, part)
                for row in range(3):
                    for col in range(3):
                        if row != 1 or col != 1:
                            carpet_holes(pen, x + col * part, y + row * part, part, depth - 1)
            """,
            "base-case-wrong",
        ),
        (
            """
            def carpet_holes(pen, x, y, side, depth):
                if depth == 0:
                    return
                part = side / 3
                outline(pen, x + part, y + part, side)
                for row in range(3):
                    for col in range(3):
                        if row != 1 or col != 1:
                            carpet_holes(pen, x + col * part, y + row * part, part, depth - 1)
            """,
            "wrong-combination",
        ),
    ],
    "dragon-curve": [
        (
            """
            def draw_half(pen, step, depth, turn):
                if depth == 0:
                    pen.forward(step)
                    return
                draw_half(pen, step, depth - 1, 90)
                pen.left(turn)
                draw_half(pen, step, depth - 1, -turn)

            def dragon_curve(pen, step, depth):
                draw_half(pen, step, depth, 90)
            """,
            "wrong-smaller-call",
        ),
        (
            """
            def draw_half(pen, step, depth, turn):
                if depth == 0:
                    pen.forward(step)
                    return
                draw_half(pen, step, depth - 1, 90)
                pen.left(90)
                draw_half(pen, step, depth - 1, -90)

            def dragon_curve(pen, step, depth):
                draw_half(pen, step, depth, 90)
            """,
            "wrong-combination",
        ),
    ],
}
