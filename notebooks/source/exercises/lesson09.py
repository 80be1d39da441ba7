"""Exercises for lesson 9: stacks, the smallest-disk rule and binary counting."""

from hanoi_edu.checking.specs import Moves, Returns
from hanoi_edu.exercises import Code, Order, Play, Predict


def _disk_of(k: int) -> int:
    return (k & -k).bit_length()


GRAY_CODES = """\
def gray_codes(n):
    if n == 0:
        return [""]
    smaller = gray_codes(n - 1)
    codes = []
    for code in smaller:
        codes.append("0" + code)
    for code in reversed(smaller):
        codes.append("1" + code)
    return codes
"""

POSITION_AT = """\
def position_at(n, k):
    source, spare, target = "A", "B", "C"
    position = ""
    for disk in range(n, 0, -1):
        middle = 2 ** (disk - 1)
        if k < middle:  # this disk has not moved yet
            position = {} + position
            spare, target = {}
        else:
            position = {} + position
            source, spare = {}
            k = {}
    return position
"""
BLANKS = ("source", "target, spare", "target", "spare, source", "k - middle")

TODO = """\
def hanoi_todo(disks):
    todo = [(disks, "A", "B", "C")]
    while len(todo) > 0:
        n, source, spare, target = todo.pop()
        if n == 1:
            print(source, "->", target)
        elif n > 1:
            {}
            {}
            {}
"""
CLEAR = "todo.append((n - 1, source, target, spare))  # clear the way"
MOVE = "todo.append((1, source, spare, target))  # move the largest"
MOVE_AT_ONCE = 'print(source, "->", target)  # move the largest'
REBUILD = "todo.append((n - 1, spare, source, target))  # rebuild"

EXERCISES = [
    Predict(
        id="tallest-todo",
        topic="hanoi",
        level=2,
        title="How tall is the stack?",
        statement=(
            "A stack starts with one job: move {{n}} disks. Each turn takes the top job off. A "
            "job with one disk is simply done. A bigger job is replaced by three: rebuild, move "
            "the largest, and on top, clear the way. What is the greatest number of jobs that "
            "the stack ever holds?"
        ),
        numbers={"n": [10, 8, 12, 15, 20, 64]},
        solution=lambda n: 2 * n - 1,
        wrong=[
            (lambda n: 2**n - 1, "That is the number of moves. They never all wait at once."),
            (
                lambda n: n,
                "That is the depth of the recursion. Here, two jobs stay on the stack for each "
                "level.",
            ),
            (lambda n: 3 * n - 2, "Three jobs go on, but one has just come off."),
            (lambda n: 2 * n + 1, "Nearly. A job with one disk is not split."),
        ],
        hints=[
            "One job comes off and three go on. By how much does the stack grow?",
            "The stack is tallest just before the first move. How many jobs were split by then?",
        ],
        explanation=(
            "Each of the n - 1 splits before the first move adds two jobs, which gives 2n - 1. "
            "Like the call stack, it grows with the depth, and not with the number of moves."
        ),
    ),
    Play(
        id="follow-the-smallest",
        topic="hanoi",
        level=1,
        title="Solve it without thinking",
        statement=(
            "Move four disks from A to **B** in 15 moves. On every odd move, take disk 1 one peg "
            "further round a circle: either A, B, C, A or A, C, B, A. On every even move, make "
            "the only legal move of another disk. Choose the direction that brings the tower to B."
        ),
        start="AAAA",
        goal="BBBB",
        solution="AC AB CB AC BA BC AC AB CB CA BA CB AC AB CB",
        hints=[
            "With four disks, the circle A, B, C takes the tower to C.",
            "Swap the names B and C. Disk 1 now goes A, C, B, A, and so on.",
            "Start with A to C, then A to B, then C to B.",
        ],
        explanation=(
            "With an even number of disks, disk 1 starts towards the spare. With an odd number, "
            "it starts towards the target. After that, there is nothing left to decide."
        ),
    ),
    Predict(
        id="which-disk-moves",
        topic="hanoi",
        level=2,
        title="Which disk is it?",
        statement=(
            "Ten disks are moved in the shortest way. Disk 1 is the smallest. Which disk makes "
            "move number {{k}}? Work it out by hand."
        ),
        numbers={"k": [96, 40, 80, 200, 176, 320, 384]},
        solution=lambda k: _disk_of(k),
        wrong=[
            (
                lambda k: _disk_of(k) - 1,
                "That is the number of halvings. Add 1, because disk 1 needs no halving.",
            ),
            (lambda k: k.bit_length(), "That is the leftmost 1 in binary. Find the rightmost."),
            (1, "Disk 1 makes the moves with odd numbers, and {{k}} is even."),
        ],
        hints=[
            "Disk 1 makes moves 1, 3, 5, and so on. Disk 2 makes moves 2, 6, 10. Disk 3 makes "
            "moves 4, 12, 20.",
            "Halve {{k}} until it is odd. Start at disk 1, and go up one disk for each halving.",
        ],
        explanation=(
            "Each halving removes a 0 from the end of the binary number, until the rightmost 1 is "
            "reached. The number of disks in the tower makes no difference."
        ),
        minutes=2,
    ),
    Order(
        id="gray-code-mirror",
        topic="lists",
        level=2,
        title="Build the Gray code",
        statement=(
            'The Gray code for two bits is `["00", "01", "11", "10"]`. If you ignore the first '
            "bit, the second half of the list is the first half in reverse order. Order the lines "
            "so that `gray_codes(n)` returns the code for `n` bits. `reversed` goes through a "
            "list backwards."
        ),
        function="gray_codes",
        solution=GRAY_CODES,
        check=Returns(inputs=range(6), more=lambda random: random.randint(0, 7)),
        example=(3,),
        hints=[
            "Start with the base case. Then trust the smaller call to give the code for n - 1 "
            "bits.",
            "The first half starts with 0 and runs forwards. The second starts with 1 and runs "
            "backwards.",
        ],
        explanation=(
            "Inside each half, one bit changes at a time, because that is true of the smaller "
            "code. Between the two halves, only the new bit changes. That is the move of the "
            "largest disk."
        ),
        minutes=4,
    ),
    Code(
        id="position-at-any-move",
        topic="hanoi",
        level=3,
        title="The whole board, at once",
        statement=(
            "Fill in the blanks so that `position_at(n, k)` returns the position after `k` moves "
            "of the shortest way from A to C: one letter for each disk, smallest first. "
            '`position_at(3, 3)` is `"BBA"`. Use no recursion. It must work for 64 disks.'
        ),
        task="blanks",
        function="position_at",
        starter=POSITION_AT.format(*["..."] * len(BLANKS)),
        solution=POSITION_AT.format(*BLANKS),
        check=Returns(
            inputs=[*((n, k) for n in (1, 2, 3) for k in range(2**n)), (5, 21), (64, 10**18)],
            recursive=False,
            more=lambda random: (n := random.randint(1, 9), random.randrange(2**n)),
        ),
        example=(3, 5),
        slips=[
            (
                POSITION_AT.format(*BLANKS[:4], "k - 1"),
                "Rebuilding counts its own moves. How many were made before it began?",
            ),
            (
                POSITION_AT.format("source", "target", *BLANKS[2:]),
                "Two names on the left need two values on the right: `a, b = b, a` swaps them.",
            ),
        ],
        hints=[
            "The largest disk moves once, in the middle. Where is it before that, and where after?",
            "Before the middle, the smaller disks are clearing the way: spare and target swap. "
            "After it they are rebuilding: source and spare swap.",
            "Rebuilding counts its moves from the middle, so take `middle` away from `k`.",
        ],
        explanation=(
            "Each turn of the loop reads one bit of k, from the left, and places one disk. So it "
            "finds any moment of the 64-disk solution."
        ),
    ),
    Code(
        id="mend-the-todo-list",
        topic="hanoi",
        level=3,
        title="Jobs in the wrong order",
        statement=(
            "`hanoi_todo(disks)` should print the shortest way from A to C, using a stack of jobs "
            "and no recursion. Its author copied the three steps straight from the recursive "
            "function. Find the **two** things that went wrong, and fix them."
        ),
        task="bug",
        function="hanoi_todo",
        starter=TODO.format(CLEAR, MOVE_AT_ONCE, REBUILD),
        solution=TODO.format(REBUILD, MOVE, CLEAR),
        check=Moves(
            inputs=range(1, 7),
            recursive=False,
            form="printed",
            more=lambda random: random.randint(1, 7),
        ),
        example=(3,),
        slips=[
            (
                TODO.format(REBUILD, MOVE_AT_ONCE, CLEAR),
                "The order of the jobs looks right now. But which happens first: a `print`, or "
                "a job that has only been put on the stack?",
            ),
            (
                TODO.format(CLEAR, MOVE, REBUILD),
                "Which of the three jobs comes off the stack first? Which should?",
            ),
        ],
        hints=[
            "A recursive call finishes its work before the next line runs. Does `append` do that?",
            "The largest disk must wait its turn. Make its move a job with one disk.",
            "The last job to go on is the first to come off. Which step must come off first?",
        ],
        explanation=(
            "A call does its work at once, but `append` only stores a job for later. So every "
            "step after the first call must go on the stack too, and in reverse order."
        ),
    ),
]
