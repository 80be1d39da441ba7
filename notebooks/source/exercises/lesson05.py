"""Lesson 5: counting moves."""

from hanoi_edu.exercises import Choose, Code, Predict, Returns, Written

EXERCISES = [
    Predict(
        id="one-more-disk",
        topic="proofs",
        level=1,
        title="One more disk",
        statement="""
            The shortest solution for a certain tower takes {{moves}} moves. How many moves does a
            tower with one more disk take? You do not need to know how tall it is.
            """,
        numbers={"moves": [2**n - 1 for n in (10, 9, 11, 12, 13, 14, 15, 16)]},
        solution=lambda moves: 2 * moves + 1,
        wrong=[
            (lambda moves: 2 * moves, "That moves the pile twice. The largest disk moves too."),
            (lambda moves: moves + 1, "After the largest disk has moved, the pile must follow."),
        ],
        hints=[
            "In the taller tower, the old tower lies on top of the new largest disk. How many "
            "times must it be moved?"
        ],
        explanation="Clear the way, move the largest, rebuild: {{moves}} + 1 + {{moves}}.",
        minutes=2,
    ),
    Choose(
        id="missing-smallest-case",
        topic="proofs",
        level=2,
        title="A proof of something false",
        statement="""
            The number of Hanoi moves has $F(0) = 0$ and $F(n) = 2F(n-1) + 1$. Someone claims that
            $F(n) = -1$ for every $n$, and argues: "If $F(n-1) = -1$, then
            $F(n) = 2 \\cdot (-1) + 1 = -1$. So it is true by induction." What is wrong?
            """,
        options=[
            ("The arithmetic in the step.", "The step is right: 2 × (−1) + 1 is indeed −1."),
            ("The base case was never checked.", None),
            (
                "One may not suppose that the claim holds for n − 1.",
                "Every induction supposes that. The step shows only that if the claim holds for n "
                "− 1, then it holds for n.",
            ),
            (
                "Induction works only for formulas with powers.",
                "It works for any claim about all whole numbers, if both of its parts are done.",
            ),
        ],
        hints=["An induction has two parts. Find each of them in this argument."],
        explanation="F(0) is 0, not −1, so the base case is false. An induction needs its base "
        "case, just as a recursive function does.",
    ),
    Written(
        id="prove-the-detour",
        topic="proofs",
        level=2,
        title="Your own induction",
        statement="""
            A slow Hanoi method moves the n − 1 smaller disks three times: to B, back to A, and
            finally to C. It moves them by the same slow method each time. The number of moves is
            $D(0) = 0$ and $D(n) = 3D(n-1) + 1$. Prove by induction that $D(n) = (3^n - 1)/2$ for
            every $n$.

            Write three parts: "Base case: …", "Suppose that …" and "Then D(n) = …". Plain text such
            as `3^n` is fine.
            """,
        solution="""
            Base case: D(0) = 0, and (3^0 − 1)/2 = 0. So the formula holds for n = 0.

            Step: take any n ≥ 1, and suppose that D(n − 1) = (3^(n−1) − 1)/2. By the recurrence,
            D(n) = 3 × (3^(n−1) − 1)/2 + 1 = (3^n − 3)/2 + 2/2 = (3^n − 1)/2.

            The formula holds for 0, and passes from each n − 1 to n. So it holds for every n.
            """,
        rubric=[
            "Checks the base case.",
            "Says what is supposed about n − 1, and puts it into the recurrence.",
            "Reaches the formula for n by correct steps, and concludes.",
        ],
        hints=[
            "First check the formula for n = 0. Then do the inductive step, from n − 1 to n.",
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
            Some monks are solving the Tower of Hanoi. They learn to move {{factor}} times as fast.
            How many *more disks* can their tower have now, if they must finish in about the same
            time as before?
            """,
        numbers={"factor": [1024, 64, 128, 256, 512, 2048, 4096]},
        solution=lambda factor: factor.bit_length() - 1,
        wrong=[
            (
                lambda factor: factor,
                "The work is not proportional to the number of disks. Each extra disk doubles it.",
            ),
            (lambda factor: factor // 2, "Every single extra disk doubles the work again."),
        ],
        hints=[
            "At twice the speed, they can finish one more disk. How many more at four times the "
            "speed?",
            "How many doublings make {{factor}}?",
        ],
        explanation="Each doubling of the speed allows only one more disk.",
    ),
    Choose(
        id="popular-figure",
        topic="proofs",
        level=1,
        title="Check a popular claim",
        statement="""
            A popular explanation says: "At one move a second, 64 disks take 584,942,417,355 days."
            The number of moves is $2^{64} - 1$. Is the claim right?
            """,
        options=[
            (
                "It is right.",
                "A day has 86,400 seconds. Try `(2 ** 64 - 1) // 86400` in a new cell.",
            ),
            (
                "The true time is about half of that.",
                "It is far too short. Divide the number of moves by the seconds in a year.",
            ),
            (
                "Nobody can know, as nobody has played it.",
                "The induction covers every n, so the number of moves is certain.",
            ),
            ("They are years, not days.", None),
        ],
        hints=["Divide the moves by the seconds in a day, and then by those in a year."],
        explanation="It is that many years of 365 days. With leap days it is a little less, but "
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
                if disk == n:    # base case: it is the largest disk
                    return 1
                return 2 * disk_moves(n - 1, disk)
            """,
        check=Returns(
            [(1, 1), (2, 2), (2, 1), (3, 3), (3, 2), (3, 1), (5, 2), (10, 1), (10, 7)],
            more=lambda random: (n := random.randint(1, 8), random.randint(1, n)),
        ),
        example=(4, 1),
        slips=[
            (
                "def disk_moves(n, disk):\n    if disk == n:\n        return 1\n"
                "    return 2 * disk_moves(n - 1, disk) + 1",
                "That is one too many. Do you also count the move of the largest disk? Should it "
                "count here?",
            ),
            (
                "def disk_moves(n, disk):\n    if n == 1:\n        return 1\n"
                "    return 2 * disk_moves(n - 1, disk)",
                "Here the disk is the largest of its tower. Should that case make a smaller call?",
            ),
        ],
        hints=[
            "If `disk` is the largest of the n, how often does it move?",
            "Otherwise it is one of the smaller disks. They are all moved twice, each time as a "
            "puzzle with n − 1 disks.",
            "The largest disk also moves once. Does that move count for a smaller disk?",
        ],
        explanation="Each larger disk doubles the count.",
    ),
]
