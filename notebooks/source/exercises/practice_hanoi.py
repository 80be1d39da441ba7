"""Practice: the Tower of Hanoi."""

from random import Random

from hanoi_edu.exercises import Code, Play, Predict, Returns


def _range_of_moves(random: Random) -> tuple[int, int, int]:
    n = random.randint(1, 7)
    first = random.randrange(1, 2**n)
    return n, first, min(first + random.choice([0, 1, 2, 3, 6, 20]), 2**n - 1)


EXERCISES = [
    Play(
        id="two-disks-home",
        level=1,
        title="Two disks, from C to A",
        statement="""
            Two disks stand on peg C. Move them to peg A in three moves. Move one disk at a time,
            and never put the larger disk on the smaller disk.
            """,
        start="CC",
        goal="AA",
        solution="CB CA BA",
        hints=[
            "The larger disk must go to peg A. Where must the smaller disk be at that moment?",
            "Move the smaller disk to peg B first.",
        ],
        explanation="Clear the way, move the largest disk, and rebuild. The same three steps "
        "solve every taller tower.",
    ),
    Predict(
        id="second-largest-again",
        level=2,
        title="The second largest disk",
        statement="""
            In the shortest solution for {{n}} disks, the second largest disk moves exactly twice.
            The moves are numbered from 1. What is the number of its second move?

            A tower of $k$ disks takes $2^k - 1$ moves.
            """,
        numbers={"n": [5, 4, *range(6, 13)]},
        solution=lambda n: 3 * 2 ** (n - 2),
        wrong=[
            (
                lambda n: 2 ** (n - 2),
                "That is its first move. It moves again after the largest disk has moved.",
            ),
            (lambda n: 2 ** (n - 1), "That is the move of the largest disk."),
            (
                lambda n: 3 * 2 ** (n - 2) - 1,
                "That many moves come before it. Count its own move too.",
            ),
        ],
        hints=[
            "First all the smaller disks move to the spare peg, and then the largest disk "
            "moves. How many moves is that?",
            "Next, the disks above the second largest disk must move away. They are a "
            "tower with two disks fewer than the whole tower.",
        ],
        explanation="With n disks, the largest disk makes move 2^(n−1). Then n − 2 disks move "
        "away in 2^(n−2) − 1 moves, and the second largest disk makes the next "
        "move.",
    ),
    Code(
        id="largest-moved",
        level=3,
        title="The largest disk in a part of the solution",
        statement="""
            The shortest solution for `n` disks has $2^n - 1$ moves, numbered from 1. Disk 1 is the
            smallest. For 3 disks, the disks that move are 1, 2, 1, 3, 1, 2, 1.

            Write `largest_moved(n, first, last)`. It returns the largest disk that moves in the
            moves from `first` to `last`, both included. You may rely on
            `1 <= first <= last < 2 ** n`. For example, `largest_moved(3, 5, 7)` returns `2`.

            Use recursion and no loops, and make only about `n` calls. Do not use `max`.
            """,
        function="largest_moved",
        starter="def largest_moved(n, first, last):\n    ...",
        solution="""
            def largest_moved(n, first, last):
                middle = 2 ** (n - 1)
                if last < middle:
                    return largest_moved(n - 1, first, last)
                if first > middle:
                    return largest_moved(n - 1, first - middle, last - middle)
                return n
            """,
        check=Returns(
            [
                (1, 1, 1),
                (2, 1, 1),
                (2, 1, 2),
                (2, 2, 3),
                (2, 3, 3),
                (3, 1, 3),
                (3, 3, 5),
                (3, 5, 5),
                (3, 5, 7),
                (3, 7, 7),
                (4, 9, 11),
                (4, 13, 14),
                (5, 17, 27),
                (5, 14, 17),
                (6, 6, 10),
                (6, 18, 23),
                (6, 41, 47),
                (9, 257, 330),
            ],
            most_calls=lambda n, first, last: 4 * n + 5,
            forbid=["loops", "max"],
            more=_range_of_moves,
        ),
        example=(4, 13, 14),
        hints=[
            "Disk `n` moves only once, at move `middle = 2 ** (n - 1)`. What is the answer "
            "if that move is in the range?",
            "Otherwise the whole range is before that move, or after it. Each side is a "
            "solution for `n - 1` disks.",
            "If the range is after that move, subtract `middle` from both `first` and "
            "`last` for the recursive call.",
        ],
        explanation="The function follows only one path down the recursion tree of the puzzle. "
        "So it makes at most `n` calls, however many moves the range holds.",
        points=3,
        minutes=15,
    ),
]
