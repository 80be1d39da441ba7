"""Lesson 11: change the rules."""

from hanoi_edu.checking.specs import Moves
from hanoi_edu.exercises import Choose, Code, Order, Play, Predict
from hanoi_edu.puzzle.rules import Rules
from hanoi_edu.puzzle.variants import NEIGHBOURS, solve_cyclic

TOWERS = [(n, "A", "B", "C") for n in range(6)]

END_TO_END = """\
def end_to_end(n, source, spare, target):
    if n == 0:
        return
    end_to_end(n - 1, source, spare, target)
    print(source, "->", spare)
    end_to_end(n - 1, target, spare, source)
    print(spare, "->", target)
    end_to_end(n - 1, source, spare, target)
"""

CLOSED_ROAD = """\
def closed_road(n, source, spare, target):
    if n == 0:
        return
    if source == "A" and target == "C":
        closed_road(n - 1, source, spare, target)
        print(source, "->", spare)
        closed_road(n - 1, target, spare, source)
        print(spare, "->", target)
        closed_road(n - 1, source, spare, target)
    else:
        closed_road(n - 1, source, target, spare)
        print(source, "->", target)
        closed_road(n - 1, spare, source, target)
"""

EXERCISES = [
    Play(
        id="neighbours-by-hand",
        topic="hanoi",
        level=1,
        title="No jumping",
        statement="Take two disks from A to C in as few moves as you can. "
        "No disk may jump between A and C: each one must land on B on the way.",
        start="AA",
        goal="CC",
        rules=NEIGHBOURS,
        solution="AB BC AB CB BA BC AB BC",
        hints=[
            "Think about disk 2. Its first move is from A to B. Where must disk 1 be by then?",
            "Disk 2 then has to go from B to C, and disk 1 is in the way again.",
            "Disk 1 goes to C, back to A, and to C again. Disk 2 moves once between each two of "
            "these trips.",
        ],
        explanation="Disk 2 takes two steps, and disk 1 crosses the whole board three times to "
        "keep out of its way: 2 + 3 × 2 = 8 moves.",
    ),
    Order(
        id="neighbours-to-middle",
        topic="hanoi",
        level=2,
        title="Stop halfway",
        statement="The three pegs stand in a row, and a disk may move only to the next peg. The "
        "tower must go from an end peg to the **middle** one. Put the lines in order. "
        "`end_to_end`, which takes a tower from one end to the other, is ready to use: its three "
        "pegs are the starting end, the middle and the other end.",
        function="end_to_middle",
        given=END_TO_END,
        solution="""\
def end_to_middle(n, start, middle, far):
    if n == 0:
        return
    end_to_end(n - 1, start, middle, far)
    print(start, "->", middle)
    end_to_middle(n - 1, far, middle, start)
""",
        check=Moves(
            TOWERS,
            NEIGHBOURS,
            ends=lambda n, start, middle, far: (start * n, middle * n),
            form="printed",
            more=lambda random: (random.randint(0, 5), *random.choice(["ABC", "CBA"])),
        ),
        example=(3, "A", "B", "C"),
        hints=[
            "The largest disk needs just one step. Where must the pile wait meanwhile?",
            "Clearing the way is a trip from end to end. Rebuilding is a trip from an end to the "
            "middle. Which function does each of these trips?",
        ],
        explanation="Each smaller job goes to the function whose contract fits it. The counts are "
        "1, 4, 13, 40: exactly half of the trip from end to end.",
    ),
    Choose(
        id="why-mutual-recursion-stops",
        topic="proofs",
        level=1,
        title="Passing the job back and forth",
        statement="Two Hanoi functions, `one_step(n, source, spare, target)` and `two_steps(n, "
        "source, spare, target)`, call each other with `n - 1` disks. Each returns at once if `n` "
        "is 0. Why do the calls not go on for ever?",
        options=[
            (
                "Both functions have a base case, and that is enough.",
                "A base case helps only if the calls get there. If each function passed n on "
                "unchanged, no call would ever reach a base case.",
            ),
            (
                "`one_step` never calls itself, so it is not really recursive.",
                "It comes back to itself through `two_steps`. So the stack can still hold several "
                "frames of `one_step`.",
            ),
            (
                "Every call, to either function, has one disk fewer, and both stop at 0.",
                None,
            ),
            (
                "The first call that reaches 0 ends all the calls that are waiting.",
                "It ends only itself. Its caller then carries on from the next line, and may "
                "make more calls.",
            ),
        ],
        hints=["Follow one branch of the tree downwards. Ignore the names, and watch n."],
        explanation="Making progress is about the arguments. It does not matter which function "
        "gets the smaller job, so long as every chain of calls ends in a base case.",
    ),
    Predict(
        id="clockwise-count",
        topic="proofs",
        level=2,
        title="Two recurrences that use each other",
        statement="Disks may move only clockwise. $P(n)$ counts the moves that take a tower one "
        "step round, and $Q(n)$ those for two steps. For 6 disks, $P(6) = 327$ and $Q(6) = 447$. "
        "Use $P(n) = 2Q(n-1) + 1$ and $Q(n) = 2Q(n-1) + P(n-1) + 2$. How many moves take {{n}} "
        "disks clockwise from A to C, two steps round?",
        numbers={"n": [8, 9, 10]},
        solution=lambda n: solve_cyclic(n).count,
        wrong=[
            (
                lambda n: solve_cyclic(n, "B").count,
                "That is P({{n}}), the cost of one step, from A to B. C is two steps away.",
            ),
            (
                lambda n: solve_cyclic(n - 1).count,
                "That is Q for one disk fewer. Work out one more row.",
            ),
            (
                lambda n: 2 * solve_cyclic(n, "B").count,
                "That is the cost of moving the whole tower one step, twice. Q has its own, "
                "cheaper recurrence.",
            ),
            (
                lambda n: 2 * solve_cyclic(n - 1).count + solve_cyclic(n, "B").count + 2,
                "In the last row you used the new P. Both recurrences read only the row before.",
            ),
        ],
        hints=[
            "Make a table with a column for P and a column for Q. Each row needs both numbers "
            "of the row before.",
            "The row for 7 disks is P(7) = 2 × 447 + 1 and Q(7) = 2 × 447 + 327 + 2.",
        ],
        explanation="You cannot fill in the Q column without the P column. The recurrences use "
        "each other, just as the two functions do.",
    ),
    Code(
        id="closed-road",
        topic="hanoi",
        level=3,
        title="One road closed",
        statement="Only one move is banned: from A straight to C. The other five are allowed, "
        "even C to A. Write `closed_road(n, source, spare, target)`, which prints a shortest "
        "solution. Its smaller calls will need to move piles between any two pegs. The ban is on "
        "the pegs *named* A and C, whatever their roles in a call.",
        function="closed_road",
        starter="""\
def closed_road(n, source, spare, target):
    # Print each move in this form: A -> B
    ...
""",
        solution=CLOSED_ROAD,
        check=Moves(
            TOWERS,
            Rules(allowed="AB BA BC CA CB"),
            form="printed",
            more=lambda random: (random.randint(0, 4), *random.sample("ABC", 3)),
            ends=lambda n, source, spare, target: (source * n, target * n),
        ),
        example=(2, "A", "B", "C"),
        hints=[
            "Start with the largest disk. In some calls it can go straight to the target, and in "
            "others it cannot.",
            'You need two plans, and `if source == "A" and target == "C":` chooses between them.',
            "If the direct move is banned, the largest disk goes to the spare and then to the "
            "target, and the smaller disks move three times. Otherwise, use the usual three "
            "steps. Every smaller call goes to `closed_road`.",
        ],
        explanation="Each call looks only at its own largest disk, picks the plan that fits, and "
        "trusts the smaller calls to do the same. Change the test, and this function handles "
        "neighbours only and clockwise only too.",
        points=3,
        minutes=8,
    ),
]
