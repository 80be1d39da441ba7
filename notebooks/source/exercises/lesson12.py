"""Lesson 12: four pegs, and the capstone."""

from hanoi_edu.checking.specs import Moves, Returns
from hanoi_edu.exercises import Choose, Code, Play, Predict
from hanoi_edu.puzzle.rules import Rules
from hanoi_edu.puzzle.variants import solve_pegs

STAR = Rules(pegs=4, allowed="AB BA CB BC DB BD")

MANY_PEGS = """\
from functools import cache


@cache
def many_pegs_count(n, pegs):
    if n <= 1:
        return n
    if pegs == 3:
        return {three_pegs}
    costs = []
    for k in range(1, n):
        parked = {parked}
        the_rest = {the_rest}
        costs.append({cost})
    return min(costs)
"""
MANY_PEGS_ANSWERS = {
    "three_pegs": "2**n - 1",
    "parked": "many_pegs_count(k, pegs)",
    "the_rest": "many_pegs_count(n - k, pegs - 1)",
    "cost": "2 * parked + the_rest",
}

STAR_COUNT = """\
from functools import cache


@cache
def star_count(n):
    if n == 0:
        return 0
    costs = []
    for k in range(n):
        costs.append(2 * star_count(k) + 3 ** (n - k) - 1)
    return min(costs)
"""

STAR_MOVES = """\
def through_hub(n, source, target):
    # Neighbours only, along the line from source through B to target.
    if n == 0:
        return []
    there = through_hub(n - 1, source, target)
    back = through_hub(n - 1, target, source)
    return there + [(source, "B")] + back + [("B", target)] + there


def star_moves(n, source, parking, target):
    if n == 0:
        return []
    ways = []
    for k in range(n):
        moves = star_moves(k, source, target, parking)
        moves = moves + through_hub(n - k, source, target)
        moves = moves + star_moves(k, parking, source, target)
        ways.append(moves)
    return min(ways, key=len)
"""


def _many_pegs(**changed: str) -> str:
    return MANY_PEGS.format(**MANY_PEGS_ANSWERS | changed)


EXERCISES = [
    Play(
        id="four-pegs-by-hand",
        topic="hanoi",
        level=2,
        title="Room to spread out",
        statement="Four disks need 15 moves on three pegs. With a fourth peg, take them from A "
        "to D in **9**.",
        start="AAAA",
        goal="DDDD",
        rules=Rules(pegs=4),
        solution="AC AB CB AC AD CD BC BD CD",
        hints=[
            "Before disk 4 can move, the other three must be on B and C. They need not be in "
            "one pile.",
            "Put disks 1 and 2 on B, and forget them. That leaves two disks and three pegs.",
        ],
        explanation="One way is 3 moves to park two disks, 3 to move the other two, and 3 to "
        "fetch the parked ones.",
    ),
    Predict(
        id="cost-of-a-split",
        topic="hanoi",
        level=2,
        title="The cost of a split",
        statement="You have {{n}} disks and four pegs. You park the top 4 on one peg, move the "
        "other disks to the target, and then move the parked disks on top of them. You know that "
        "4 disks take 9 moves when all four pegs are free. How many moves does the whole plan "
        "take?",
        numbers={"n": [9, 10, 11, 12, 13, 14]},
        solution=lambda n: 2 * 9 + 2 ** (n - 4) - 1,
        wrong=[
            (
                lambda n: 9 + 2 ** (n - 4) - 1,
                "The parked disks are still parked. Rebuilding costs as much as clearing the way.",
            ),
            (
                lambda n: 2 * 9 + solve_pegs(n - 4).count,
                "The large disks cannot use all four pegs. One peg holds smaller disks.",
            ),
            (
                lambda n: 2 * 15 + 2 ** (n - 4) - 1,
                "The parked disks are the smallest, so they can use all four pegs: 9 moves each "
                "way, not 15.",
            ),
            (
                lambda n: 2 * 9 + 1,
                "More than one disk is left behind. They make a three-peg puzzle of their own.",
            ),
        ],
        hints=[
            "Count the moves of the three steps separately. How many pegs can each step use?",
            "The middle step is the classic puzzle with {{n}} - 4 disks.",
        ],
        explanation="9 moves clear the way and 9 rebuild. In between, the other "
        "{{n}} - 4 disks have only three pegs, so they cost as much as a classic tower.",
    ),
    Code(
        id="many-pegs-count",
        topic="memo",
        level=3,
        title="Five pegs, six pegs, more",
        statement="This Hanoi plan works for any number of pegs. Park the top $k$ disks on one "
        "peg, move the rest without that peg, and then move the parked disks on top of them. Fill "
        "in the blanks, so that `many_pegs_count(n, pegs)` returns the number of moves for the "
        "best $k$. Here `k` starts at 1, since parking nothing would only waste a peg.",
        task="blanks",
        function="many_pegs_count",
        starter=MANY_PEGS.format(**dict.fromkeys(MANY_PEGS_ANSWERS, "...")),
        solution=_many_pegs(),
        check=Returns(
            [(n, pegs) for n in (0, 1, 2, 3, 4, 5, 7, 10) for pegs in (3, 4, 5, 6)],
            more=lambda random: (random.randint(0, 9), random.randint(3, 7)),
        ),
        example=(3, 4),
        hints=[
            "With three pegs, n disks take 2ⁿ − 1 moves.",
            "The k parked disks can use every peg. The other n - k disks have one peg fewer.",
            "Both `parked` and `the_rest` are calls of `many_pegs_count`. One of them counts "
            "twice.",
        ],
        explanation="A problem can get smaller in more than one way. Here the calls have fewer "
        "disks or fewer pegs, so there is a base case for each.",
    ),
    Choose(
        id="five-pegs-evidence",
        topic="proofs",
        level=2,
        title="What do we know?",
        statement="Frame and Stewart's plan parks some disks, moves the rest, and fetches the "
        "parked disks. It tries every such split. On five pegs, a search of all positions finds "
        "no shorter way for 1 to 7 disks. For 20 disks their plan takes 111 moves. What do these "
        "facts tell you about 20 disks on five pegs?",
        options=[
            (
                "The minimum is 111, because the plan tries every split.",
                "It finds the best of the solutions that park, move and fetch. A solution of "
                "some other shape is never tried.",
            ),
            ("The minimum is 111 or less.", None),
            (
                "The minimum is 111, by induction from the first seven cases.",
                "Induction also needs a step from each n to the next. A rule can hold in seven "
                "cases and fail in the next.",
            ),
            (
                "Nothing: the 111 moves might not even be legal.",
                "They are legal for every n. Each step moves a smaller tower over pegs that are "
                "empty or hold only larger disks, so induction proves that much.",
            ),
        ],
        hints=["Separate two claims: the plan works, and nothing shorter works."],
        explanation="A working plan gives an upper bound. To call it the minimum you need a "
        "lower bound too: an argument about every possible solution.",
    ),
    Code(
        id="star-count",
        topic="memo",
        level=3,
        title="Project: find the recurrence",
        statement="In the star puzzle, peg B is the hub, and pegs A, C and D are the tips. Every "
        "move must start or end on the hub. Write `star_count(n)`, which returns the fewest moves "
        "that take $n$ disks from one tip to another. Use a recurrence. It must work for 30 "
        "disks, which is far too many for search.",
        function="star_count",
        starter="""\
from functools import cache


@cache
def star_count(n):
    ...
""",
        solution=STAR_COUNT,
        check=Returns(
            [*range(10), 12, 20, 30], recursive=None, more=lambda random: random.randint(0, 30)
        ),
        example=(3,),
        slips=[
            (
                STAR_COUNT.replace("3 ** (n - k)", "2 ** (n - k)"),
                "On the star, even one disk needs two moves. Which puzzle is the middle step?",
            ),
            (
                STAR_COUNT.replace("range(n)", "range(1, n)"),
                "For one disk, does your loop try any split at all? Parking no disks is also a "
                "split.",
            ),
        ],
        hints=[
            "Park some disks. Which peg can hold them without blocking the other disks?",
            "With k disks parked on the third tip, the others have a tip, the hub and a tip. That "
            "is a row of three pegs with moves only between neighbours, where m disks take 3ᵐ − 1 "
            "moves.",
            "One split costs two star trips of k disks, and one neighbours-only trip of n - k "
            "disks. Try every k from 0 to n - 1, and keep the cheapest.",
        ],
        explanation="S(0) = 0, and S(n) is the smallest value of 2 S(k) + 3ⁿ⁻ᵏ − 1. It is "
        "Frame and Stewart's idea with a different puzzle in the middle step.",
        points=3,
        minutes=10,
    ),
    Code(
        id="star-moves",
        topic="hanoi",
        level=3,
        title="Project: write the solver",
        statement="In the star puzzle, every move must start or end on the hub, which is peg "
        '`"B"`. Write `star_moves(n, source, parking, target)`. Its three pegs are the tips A, C '
        'and D, in any order. Return a shortest solution as a list of pairs, such as `[("A", '
        '"B"), ("B", "D")]`. You may write helper functions.',
        function="star_moves",
        starter="""\
def star_moves(n, source, parking, target):
    ...
""",
        solution=STAR_MOVES,
        check=Moves(
            [(n, *tips) for n in range(7) for tips in ("ACD", "DAC")],
            STAR,
            ends=lambda n, source, parking, target: (source * n, target * n),
            returns=True,
            form="pairs",
            more=lambda random: (random.randint(0, 4), *random.sample("ACD", 3)),
        ),
        example=(2, "A", "C", "D"),
        hints=[
            "There are three steps: park k disks on a tip, move the others, and fetch the parked "
            "disks. Write the middle step first, as a function of its own that returns a list.",
            "The middle step moves a tower along a row of three pegs, with B in the middle. The "
            "other two steps call `star_moves`: first from source to parking, then from parking "
            "to target.",
            "To choose k, write a function in this cell that counts the moves of each split. Or "
            "build the list for every k, and keep the shortest: `min(..., key=len)`.",
        ],
        explanation="You stated a contract, found smaller copies of the problem, trusted them, "
        "and tested the result against search. That is the whole method.",
        points=4,
        minutes=15,
    ),
]
