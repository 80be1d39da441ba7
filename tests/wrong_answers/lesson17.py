WRONG = {
    "row-of-squares": [
        (
            """
            def square_row(pen, length, count):
                if count == 0:
                    return
                for side in range(4):
                    pen.forward(length)
                    pen.left(90)
                pen.forward(length)
                square_row(pen, length / 2, count)
            """,
            "no-progress",
        ),
    ],
    "square-bumps": [
        (
            """
            def square_curve(pen, length, depth):
                if depth == 0:
                    pen.forward(length)
                for turn in [90, -90, -90, 90, 0]:
                    square_curve(pen, length / 3, depth - 1)
                    pen.left(turn)
            """,
            None,
        ),
        (
            """
            def square_curve(pen, length, depth):
                if depth == 0:
                    return
                for turn in [90, -90, -90, 90, 0]:
                    square_curve(pen, length / 3, depth - 1)
                    pen.left(turn)
            """,
            "base-case-wrong",
        ),
    ],
    "cross-of-crosses": [
        (
            """
            def crosses(pen, length, depth):
                if depth == 0:
                    return
                for arm in range(4):
                    pen.forward(length)
                    crosses(pen, length / 2, depth - 1)
                    pen.backward(length)
                    pen.left(90)
            """,
            "wrong-smaller-call",
        ),
    ],
    "hills-in-hills": [
        (
            """
            def hills(pen, length, depth):
                for side in range(3):
                    pen.forward(length)
                    pen.left(120)
                hills(pen, length / 2, depth - 1)
                pen.forward(length / 2)
                hills(pen, length / 2, depth - 1)
                pen.backward(length / 2)
            """,
            "base-case-missing",
        ),
    ],
    "lost-pen": [
        (
            """
            def bush(pen, length, depth):
                if depth == 0:
                    return
                pen.forward(length)
                for turn in [45, -45, -45]:
                    pen.left(turn)
                    bush(pen, length / 2, depth - 1)
                pen.backward(length)
                pen.left(45)
            """,
            None,
        ),
    ],
}
