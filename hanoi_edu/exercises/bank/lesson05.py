"""Lesson 5: counting moves."""

from hanoi_edu.exercises import Choose, Code, Predict, Returns, Written

EXERCISES = [
    Predict(
        id="one-more-disk",
        topic="proofs",
        level=1,
        title="One more disk",
        statement="""
            A certain tower takes {{moves}} moves. How many moves does a tower with one more disk
            take? You do not need to know how tall it is.
            """,
        numbers={"moves": [2**n - 1 for n in (10, 9, 11, 12, 13, 14, 15, 16)]},
        solution=lambda moves: 2 * moves + 1,
        wrong=[
            (lambda moves: 2 * moves, "That moves the pile twice. The largest disk moves too."),
            (lambda moves: moves + 1, "After the largest disk has moved, the pile must follow."),
        ],
        hints=["The old tower is the pile of the new one. How often does the pile travel?"],
        explanation="Clear the way, move the largest, rebuild: {{moves}} + 1 + {{moves}}.",
        minutes=2,
    ),
    Choose(
        id="missing-smallest-case",
        topic="proofs",
        level=2,
        title="A proof of something false",
        statement="""
            Someone claims that the number of moves is $F(n) = -1$ for every $n$, and argues: "If
            $F(n-1) = -1$, then $F(n) = 2 \\cdot (-1) + 1 = -1$. So it is true by induction." What
            is wrong?
            """,
        options=[
            ("The arithmetic in the step.", "The step is right: 2 × (−1) + 1 is indeed −1."),
            ("The smallest case was never checked.", None),
            (
                "One may not suppose that the claim holds for n − 1.",
                "Every induction supposes that. It shows only that truth is passed along.",
            ),
            (
                "Induction works only for formulas with powers.",
                "It works for any claim about all whole numbers, if both of its parts are done.",
            ),
        ],
        hints=["An induction has two parts. Find each of them in this argument."],
        explanation="F(0) is 0, not −1, so the chain never starts. An induction needs its "
        "smallest case, just as a recursive function does.",
    ),
    Written(
        id="prove-the-detour",
        topic="proofs",
        level=2,
        title="Your own induction",
        statement="""
            Suppose that the friends of lesson 2 *all* take the detour. Then the pile travels three
            times: to B, back to A, and finally to C. The number of moves is $D(0) = 0$ and
            $D(n) = 3D(n-1) + 1$. Prove by induction that $D(n) = (3^n - 1)/2$ for every $n$.

            Write three parts: "Smallest case: …", "Suppose that …" and "Then D(n) = …". Plain
            text such as `3^n` is fine.
            """,
        solution="""
            Smallest case: D(0) = 0, and (3^0 − 1)/2 = 0. So the formula holds for n = 0.

            Step: take any n ≥ 1, and suppose that D(n − 1) = (3^(n−1) − 1)/2. By the recurrence,
            D(n) = 3 × (3^(n−1) − 1)/2 + 1 = (3^n − 3)/2 + 2/2 = (3^n − 1)/2.

            The formula holds for 0, and passes from each n − 1 to n. So it holds for every n.
            """,
        rubric=[
            "Checks the smallest case.",
            "Says what is supposed about n − 1, and puts it into the recurrence.",
            "Reaches the formula for n by correct steps, and concludes.",
        ],
        hints=[
            "Follow the proof for F(n): first n = 0, then the step.",
            "In 3D(n − 1) + 1, replace D(n − 1) with what the formula says for n − 1.",
            "3 × 3^(n−1) is 3^n, and 1 is 2/2.",
        ],
    ),
    Predict(
        id="faster-monks",
        topic="proofs",
        level=2,
        title="Faster monks",
        statement="""
            The monks learn to move {{factor}} times as fast. How many *more disks* can they now
            finish in about the same time as before?
            """,
        numbers={"factor": [1024, 64, 128, 256, 512, 2048, 4096]},
        solution=lambda factor: factor.bit_length() - 1,
        wrong=[
            (lambda factor: factor, "The work does not grow in step with the disks. It doubles."),
            (lambda factor: factor // 2, "Every single extra disk doubles the work again."),
        ],
        hints=[
            "Twice the speed pays for one more disk. What does four times the speed pay for?",
            "How many doublings make {{factor}}?",
        ],
        explanation="Multiplying the speed only adds to the height: one disk for each doubling.",
    ),
    Choose(
        id="popular-figure",
        topic="proofs",
        level=1,
        title="Check a popular claim",
        statement="""
            A popular explanation says: "At one move a second, 64 disks take 584,942,417,355
            days." Compare that with what you have computed. What is the truth?
            """,
        options=[
            ("It is right.", "A day has 86,400 seconds. Try `F(64) // 86400` in a new cell."),
            (
                "It is about twice too long.",
                "It is far too short. Have you seen these digits before?",
            ),
            (
                "Nobody can know, as nobody has played it.",
                "The induction covers every n, so the number of moves is certain.",
            ),
            ("They are years, not days.", None),
        ],
        hints=["Divide the moves by the seconds in a day, and then by those in a year."],
        explanation="That many years, of 365 days each. With leap days it is a little less, but "
        "still about 585 billion. When you can compute a figure, do not just copy it.",
        minutes=2,
    ),
    Code(
        id="moves-of-one-disk",
        topic="numbers",
        level=2,
        title="A recurrence of your own",
        statement="""
            Write the recursive function `disk_moves(n, disk)`. It returns how often that one disk
            moves in the shortest solution for n disks, where `disk` is from 1 to n. For example,
            `disk_moves(3, 1)` is 4.

            Start with the smallest tower that has this disk in it. How often does it move there?
            """,
        function="disk_moves",
        starter="""
            def disk_moves(n, disk):
                ...
            """,
        solution="""
            def disk_moves(n, disk):
                if disk == n:    # smallest case: it is the largest disk
                    return 1
                return 2 * disk_moves(n - 1, disk)
            """,
        check=Returns([(1, 1), (2, 2), (2, 1), (3, 3), (3, 2), (3, 1), (5, 2), (10, 1), (10, 7)]),
        example=(4, 1),
        wrong=[("def disk_moves(n, disk):\n    return 2 ** (n - disk)", "not-recursive")],
        slips=[
            (
                "def disk_moves(n, disk):\n    if disk == n:\n        return 1\n"
                "    return 2 * disk_moves(n - 1, disk) + 1",
                "One too many. In F(n), the + 1 is the largest disk's move. Does it count here?",
            ),
            (
                "def disk_moves(n, disk):\n    if n == 1:\n        return 1\n"
                "    return 2 * disk_moves(n - 1, disk)",
                "Here the disk is the largest of its tower. Should that case make a smaller call?",
            ),
        ],
        hints=[
            "If `disk` is the largest of the n, how often does it move?",
            "Otherwise it is part of the pile. The pile travels twice, each time as a puzzle with "
            "n − 1 disks.",
            "The + 1 in F(n) was the largest disk's move. Does it count for a smaller disk?",
        ],
        explanation="Each larger disk doubles the count. That is the rule behind the bar chart in "
        "lesson 1.",
    ),
]
