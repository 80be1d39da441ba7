"""Lesson 1: the puzzle."""

from hanoi_edu.exercises import Choose, Play, Predict

EXERCISES = [
    Choose(
        id="legal-move",
        topic="hanoi",
        level=1,
        title="Which move is legal?",
        statement="""
            Peg A holds disks 3 and 2, with disk 2 on top. Peg B holds disk 1. Peg C is empty.
            Which of these moves is legal?
            """,
        options=[
            ("Disk 2 from A to B", "Disk 1 is on B, and disk 2 may not lie on a smaller disk."),
            ("Disk 3 from A to C", "Disk 3 lies under disk 2. Only a top disk may move."),
            ("Disk 1 from B to A", None),
            ("Disks 2 and 3 together, from A to C", "Disks move one at a time."),
        ],
        hints=["Test each move against all three rules. It need not be a useful move."],
        explanation="Disk 1 is the smallest, so it may always move to either other peg.",
        minutes=2,
    ),
    Play(
        id="three-disks",
        topic="hanoi",
        level=1,
        title="Three disks in seven moves",
        statement="Move the three disks from A to C. Find a way that takes only 7 moves.",
        start="AAA",
        goal="CCC",
        solution="AC AB CB AC BA BC AC",
        hints=[
            "Disk 3 has to reach C. Where must disks 1 and 2 be when it does?",
            "First move the top two disks to B. You already know how to move two disks.",
            "Begin with disk 1 to C, then disk 2 to B.",
        ],
        explanation="Three moves take disks 1 and 2 to B, one takes disk 3 to C, and three more "
        "bring the small disks back on top of it.",
        minutes=5,
    ),
    Choose(
        id="first-move",
        topic="hanoi",
        level=1,
        title="The first move",
        statement="""
            Two disks stand on C, and must go to B in three moves. What is the first move?
            """,
        options=[
            ("Disk 1 from C to B", "Then disk 1 blocks B, where disk 2 has to go."),
            ("Disk 1 from C to A", None),
            (
                "Disk 1 from A to B",
                "That is the first move when the disks go from A to C. This time A is empty.",
            ),
            ("Disk 2 from C to B", "Disk 2 is still under disk 1."),
        ],
        hints=["With two disks, the small one first waits on the spare. Which peg is that now?"],
        explanation="The small disk goes to the spare, as before. In this job the spare is A.",
        minutes=2,
    ),
    Play(
        id="other-pegs",
        topic="hanoi",
        level=1,
        title="The same job on other pegs",
        statement="Three disks stand on C. This time the source is C and the target is B. Move "
        "the disks to B in 7 moves.",
        start="CCC",
        goal="BBB",
        solution="CB CA BA CB AC AB CB",
        hints=[
            "Which peg is the spare this time?",
            "With three disks, the first move goes from the source to the target.",
        ],
        explanation="If you say source, spare and target instead of the letters, these are the "
        "same seven moves as from A to C.",
        minutes=4,
    ),
    Predict(
        id="write-position",
        topic="hanoi",
        level=1,
        title="Write a position",
        statement="""
            A tower of {{n}} disks stands on A. You move the top disk of A to C, and then the new
            top disk of A to B. Write the position as {{n}} letters: the peg of each disk, smallest
            disk first.
            """,
        numbers={"n": [3, 4, 5, 6]},
        solution=lambda n: "CB" + "A" * (n - 2),
        wrong=[
            (lambda n: "A" * (n - 2) + "BC", "Write the smallest disk's peg first."),
            (lambda n: "BC" + "A" * (n - 2), "The first letter is for disk 1, which went to C."),
            ("CB", "Write a letter for every disk, also for those that have not moved."),
            (
                lambda n: "".join(map(str, range(n, 0, -1))),
                "Write the letters of pegs, one for each disk, and no numbers.",
            ),
        ],
        hints=["Where is disk 1 now? That is the first letter. Then disk 2, and so on."],
        explanation="Disk 1 is on C, disk 2 is on B, and every larger disk is still on A.",
        minutes=2,
    ),
    Predict(
        id="before-the-largest",
        topic="hanoi",
        level=1,
        title="Just before the largest disk moves",
        statement="""
            The shortest solution takes {{n}} disks from A to C. Write the position just *before*
            the largest disk moves, as {{n}} letters: the peg of each disk, smallest disk first.
            """,
        numbers={"n": [5, 4, 6, 7]},
        solution=lambda n: "B" * (n - 1) + "A",
        wrong=[
            (lambda n: "A" + "B" * (n - 1), "The largest disk's letter comes last."),
            (lambda n: "B" * (n - 1) + "C", "That is just after the largest disk has moved."),
            (
                lambda n: "C" * (n - 1) + "A",
                "The largest disk is about to go to C. So C must be empty.",
            ),
        ],
        hints=[
            "The largest disk is about to move from A to C. Can any other disk be on A? Can any "
            "be on C?"
        ],
        explanation="All the smaller disks wait on the spare.",
    ),
]
