"""Exercises for lesson 10: the graph of positions, search and shortest paths."""

from random import Random

from hanoi_edu.checking.specs import Returns
from hanoi_edu.exercises import Choose, Code, Play, Predict

from .builders import different, word

MOVES_LEFT = """\
def moves_left(position, target):
    if position == "":
        return 0  # base case
    smaller, source = position[:-1], position[-1]
    if source == target:
        return moves_left(smaller, target)
    for peg in "ABC":
        if peg != source and peg != target:
            spare = peg
    clear_the_way = moves_left(smaller, spare)
    rebuild = 2 ** len(smaller) - 1
    return clear_the_way + 1 + rebuild
"""

SEARCH = """\
def steps_between(edges, start, goal):
    distance = {start: 0}
    waiting = [start]
    while len(waiting) > 0:
        node = waiting.pop(0)
        for neighbour in edges[node]:
            if neighbour not in distance:
                distance[neighbour] = distance[node] + 1
                waiting.append(neighbour)
    return distance[goal]
"""
DEPTH_FIRST = SEARCH.replace("pop(0)", "pop()")
RING = {"A": "BE", "B": "AC", "C": "BD", "D": "CE", "E": "AD"}
LADDER = {"A": "BC", "B": "AD", "C": "AE", "D": "BFH", "E": "CG", "F": "DG", "G": "EF", "H": "D"}
KITE = {"A": "C", "B": "DE", "C": "AE", "D": "BE", "E": "BCD"}


def _connected_graph(random: Random) -> tuple[dict[str, str], str, str]:
    nodes = different(random, "ABCDEFGH", 8, least=3)
    pairs = [{node, random.choice(nodes[:place][-3:])} for place, node in enumerate(nodes) if place]
    pairs += [set(random.choices(nodes, k=2)) for _extra in range(len(nodes) // 3)]
    edges = {a: "".join(b for b in nodes if a != b and {a, b} in pairs) for a in sorted(nodes)}
    return edges, random.choice(nodes[:2]), random.choice(nodes[1:])


EXERCISES = [
    Predict(
        id="count-the-edges",
        topic="proofs",
        level=2,
        title="Count the edges",
        statement=(
            "A map has a node for each Hanoi position and an edge for each move. It has 3 edges "
            "for one disk, and 12 for two. Each map is three maps for one disk fewer, joined by "
            "three more edges, called bridges. How many edges has the map for {{n}} disks?"
        ),
        numbers={"n": [4, 5, 6, 7]},
        solution=lambda n: 3 * (3**n - 1) // 2,
        wrong=[
            (lambda n: 3 * (3 ** (n - 1) - 1) // 2, "That is one disk too few. Go one step on."),
            (lambda n: 3**n, "That is the number of nodes. Count the lines between them."),
            (lambda n: 3 * (3**n - 1), "Each edge has two ends, so you have counted it twice."),
            (lambda n: 12 * 3 ** (n - 2), "Remember the three new bridges at every step."),
            (
                lambda n: 3 * 4 ** (n - 1),
                "The rule is not to multiply by 4. Here 12 is 3 times 3, plus 3.",
            ),
        ],
        hints=[
            "Write a recurrence for the number of edges, E(n). How does E(n) come from E(n - 1)?",
            "E(n) = 3 E(n - 1) + 3. So E(3) is 3 times 12, plus 3.",
        ],
        explanation=(
            "E(n) = 3 E(n - 1) + 3 gives 3, 12, 39, 120, 363, and so on. As a check, every node "
            "but the three corners has three edges, and each edge has two ends: (3 × 3ⁿ − 3) / 2."
        ),
    ),
    Play(
        id="finish-from-here",
        topic="hanoi",
        level=2,
        title="Tidy up",
        statement=(
            "Bring all four disks to C in as few moves as you can. First decide where the largest "
            "disk must go. Then decide where the second largest must go to make that possible."
        ),
        start="CABA",
        goal="CCCC",
        solution="AB CB AC BC BA CA BC AB AC BC",
        hints=[
            "Disk 4 must go from A to C. Where must the other three be at that moment?",
            "They must all be on B. Disk 3 is there already, so bring disks 2 and 1 to it.",
            "Start with A to B, then C to B. After disk 4 has moved, rebuild in 7 moves.",
        ],
        explanation=(
            "Two moves clear the way, one moves the largest, and seven rebuild. You plan from the "
            "largest disk down, and then move from the smallest up."
        ),
    ),
    Code(
        id="moves-left",
        topic="hanoi",
        level=3,
        title="How many moves are left?",
        statement=(
            "Write a recursive function `moves_left(position, target)`. It returns the fewest "
            "moves that bring every disk to `target`. A position has one peg letter for each "
            'disk, smallest first, so `moves_left("BBA", "C")` is 4 and `moves_left("", "C")` '
            "is 0.\n\nIt must work for 60 disks, so do not make a list of the moves."
        ),
        function="moves_left",
        starter="def moves_left(position, target):\n    ...\n",
        solution=MOVES_LEFT,
        check=Returns(
            inputs=[
                (position, target)
                for position in ("", "A", "C", "AB", "CC", "BBA", "ABC", "BCAB", "ABCCB" * 12)
                for target in "CA"
            ],
            more=lambda random: (word(random, "ABC", 7), random.choice("ABC")),
        ),
        example=("BCAB", "C"),
        slips=[
            (
                MOVES_LEFT.replace(
                    "2 ** len(smaller) - 1", "moves_left(spare * len(smaller), target)"
                ),
                "It is right for small towers, and too slow for 60 disks. Does one of your calls "
                "move a whole tower? A tower of k disks takes `2 ** k - 1` moves.",
            ),
        ],
        hints=[
            "The largest disk is on `position[-1]`, and the others are `position[:-1]`. If the "
            "largest is on the target, it needs no moves.",
            "If it is not, the others must first gather on the third peg. Trust the smaller call "
            "to count those moves.",
            "Rebuilding moves a whole tower, and you know that count without a second call: "
            "`2 ** (len(position) - 1) - 1`.",
        ],
        explanation=(
            "The formula for a whole tower replaces one of the two calls, so the tree becomes a "
            "single chain. Sixty disks take 61 calls, on a map with 3⁶⁰ positions."
        ),
        points=3,
        minutes=8,
    ),
    Play(
        id="beat-seven-moves",
        topic="hanoi",
        level=2,
        title="Beat seven moves",
        statement=(
            "Make the two small disks and the large disk change places: disks 1 and 2 must end on "
            "A, and disk 3 on B. The obvious plan takes seven moves. Find a shorter one."
        ),
        start="BBA",
        goal="AAB",
        solution="AC BC BA CA CB",
        hints=[
            "The obvious plan moves the small pile twice. Could the pile move only once?",
            "The pile cannot move to its final place on A while disk 3 is still there. Disk 3 is "
            "free to move now.",
            "Start by moving disk 3 to C.",
        ],
        explanation=(
            "Disk 3 moves to C, the pile goes to A in three moves, and disk 3 moves to B. Moving "
            "one disk twice is cheaper than moving a pile twice."
        ),
    ),
    Choose(
        id="how-often-largest-moves",
        topic="hanoi",
        level=2,
        title="Once, or twice?",
        statement=(
            'A popular explanation says: "In a shortest solution, the largest disk moves exactly '
            'once." Suppose that the largest disk does not start on its goal peg. When can you '
            "rely on this?"
        ),
        options=[
            (
                "Always: a second move of the largest disk is wasted.",
                'From "BBA" to "AAB", moving it once takes 7 moves, and moving it twice takes 5.',
            ),
            ("Whenever the start or the goal is a full tower.", None),
            (
                "Whenever there are at least four disks.",
                'With more disks, the difference is even larger. From "BBBA" to "AAAB", moving it '
                "once takes 15 moves, and moving it twice takes 9.",
            ),
            (
                "Never: it is always at least as good to move it twice.",
                "From one tower to another, the only shortest way moves it once.",
            ),
        ],
        hints=[
            "Think of the map of all positions. It is three smaller maps, and a move of the "
            "largest disk is a bridge between two of them.",
            "A tower is a corner of the map. Can the way over two bridges be shorter from there?",
        ],
        explanation=(
            "A corner is equally far from both bridges of its small map. So the route over two "
            "bridges saves no moves there, and it must also cross a whole extra small map. "
            "Between two other positions, you must compare both routes."
        ),
        minutes=2,
    ),
    Code(
        id="mend-the-search",
        topic="hanoi",
        level=2,
        title="The long way round",
        statement=(
            "`steps_between(edges, start, goal)` should return the fewest steps between two nodes "
            "of a graph. `edges` gives the neighbours of each node. Five nodes in a ring are "
            '`{"A": "BE", "B": "AC", "C": "BD", "D": "CE", "E": "AD"}`.\n\nOn that ring, this '
            "function says that A is 3 steps from C. Fix it."
        ),
        task="bug",
        function="steps_between",
        starter=DEPTH_FIRST,
        solution=SEARCH,
        check=Returns(
            inputs=[(edges, "A", goal) for edges in (RING, LADDER) for goal in edges]
            + [(KITE, start, goal) for start in "DA" for goal in KITE],
            recursive=None,
            more=_connected_graph,
        ),
        example=(RING, "A", "C"),
        hints=[
            "Draw the ring, and follow the code from A. In which order do the nodes leave "
            "`waiting`?",
            "B has waited longest, but other nodes leave before it. Is `waiting` a queue or a "
            "stack?",
            "`pop()` takes the last item, and `pop(0)` takes the first.",
        ],
        explanation=(
            "With a stack, the search runs down one path as far as it can, and may reach a node "
            "the long way round. Only a queue visits the nodes in order of distance."
        ),
        minutes=4,
    ),
]
