"""Lesson 2: states 0, 1 and 2."""

from hanoi_edu.exercises import Choose, Play, Predict

EXERCISES = [
    Choose(
        id="room-to-move",
        topic="hanoi",
        level=1,
        title="Room to move",
        statement="""
            The largest disk is about to move from A to C. Where must all the other disks be?
            """,
        options=[
            (
                "Anywhere except on A",
                "They are all smaller. If even one is on C, the largest disk cannot land there.",
            ),
            ("Anywhere except on C", "If even one is on A, it lies on top of the largest disk."),
            (
                "All on C",
                "The largest disk cannot go on top of them, and cannot slide under them.",
            ),
            ("All on B", None),
        ],
        hints=["Can the largest disk leave with a disk on top of it? Can it land on another disk?"],
        explanation="None can be on A, and none on C. That leaves B, where they can lie in only "
        "one order: as a smaller tower.",
        minutes=2,
    ),
    Choose(
        id="pile-as-one",
        topic="hanoi",
        level=1,
        title="One piece?",
        statement="""
            Disks may only move one at a time. But a plan says: "the pile of smaller disks moves
            from A to B". What does that mean?
            """,
        options=[
            (
                "The rules allow several disks to move at once, if they are in order.",
                "The rules never change. We only think of the pile as one piece.",
            ),
            ("A whole smaller puzzle is solved, in many single moves.", None),
            (
                "Each disk of the pile moves once, straight from A to B.",
                "Disk 1 would land first, and disk 2 could not go on top of it.",
            ),
        ],
        hints=["Think of the solution for three disks. How do disks 1 and 2 get to B?"],
        explanation="One step of the plan stands for many moves. We leave them out to keep the "
        "plan short.",
        minutes=2,
    ),
    Play(
        id="back-to-a",
        topic="hanoi",
        level=1,
        title="From the middle state to state 2",
        statement="Disk 4 has reached C. Move the three smaller disks from B back to A, in 7 "
        "moves.",
        start="BBBC",
        goal="AAAC",
        solution="BA BC AC BA CB CA BA",
        hints=[
            "Ignore disk 4. This is a puzzle with three disks, from B to A.",
            "C is the spare. You may put any disk on top of disk 4.",
            "Begin with disk 1 to A, then disk 2 to C.",
        ],
        explanation="You used C just as if it were empty. Disk 4 never got in the way.",
    ),
    Predict(
        id="wasted-moves",
        topic="hanoi",
        level=1,
        title="Legal, but how long?",
        statement="""
            The *detour* method moves the smaller disks back to A each time a disk reaches C. For
            {{n}} disks, how many *more* moves does it take than the shortest solution?
            """,
        numbers={"n": [8, 5, 6, 7, 9, 10]},
        solution=lambda n: 2**n - n - 1,
        wrong=[
            (0, "A legal solution need not be a shortest one. Count the moves of both methods."),
            (lambda n: 2 ** (n + 1) - n - 2, "That is all of its moves. How many are extra?"),
            (lambda n: 2**n - 1, "That is the shortest way. How many more does the detour make?"),
        ],
        hints=[
            "Count the moves of each method, and subtract.",
            "`he.solve_by_detour({{n}}).count` and `he.solve({{n}}).count` give the two counts.",
        ],
        explanation="Nearly half of the moves are wasted. Legal does not mean shortest.",
    ),
    Predict(
        id="rename-pegs",
        topic="hanoi",
        level=2,
        title="New roles",
        statement="""
            The letters **{{pegs}}** name the source, the spare and the target of a job, in that
            order. Its last step, *rebuild*, moves the smaller disks back on top of the largest. In
            that step, which peg is the source, which the spare, and which the target? Write the
            three letters.
            """,
        numbers={"pegs": ["CAB", "BCA", "CBA", "ACB"]},
        solution=lambda pegs: pegs[1] + pegs[0] + pegs[2],
        wrong=[
            (
                lambda pegs: pegs[0] + pegs[2] + pegs[1],
                "Those are the roles for clearing the way. Rebuilding starts on the spare.",
            ),
            ("BAC", "That is the rebuild step of the job ABC. This job is {{pegs}}."),
            (lambda pegs: pegs, "The pile is no longer on the source. Where is it waiting?"),
            (
                lambda pegs: pegs[1] + pegs[2] + pegs[0],
                "That takes the pile back to the source, which is the detour.",
            ),
        ],
        hints=[
            "After the largest disk has moved, where is the pile? That peg is the new source.",
            'You can see this job with `he.show.plan(4, "{{pegs}}")`.',
        ],
        explanation="The pile waits on the old spare, and must end on the same target. So the "
        "first two letters swap.",
    ),
    Play(
        id="four-by-plan",
        topic="hanoi",
        level=2,
        title="Four disks, by the plan",
        statement="""
            Move four disks from A to C in 15 moves, with no trial and error. Before you touch a
            disk, ask where the top three disks must go first. For that, where must the top two go?
            For that, where must disk 1 go?
            """,
        start="AAAA",
        goal="CCCC",
        solution="AB AC BC AB CA CB AB AC BC BA CA BC AB AC BC",
        hints=[
            "Clear the way: three disks from A to B. That takes 7 moves.",
            "For three disks to reach B, two must first reach C. So disk 1 starts by going to B.",
            "After disk 4 has moved, solve three disks again, from B to C.",
        ],
        explanation="Seven moves clear the way, one moves the largest disk, and seven rebuild.",
        minutes=6,
    ),
]
