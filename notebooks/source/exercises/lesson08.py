"""Exercises for lesson 8: memoisation."""

from hanoi_edu.checking.specs import Returns
from hanoi_edu.exercises import Choose, Code, Order, Predict

STAIRS = """\
def stairs(n, memo):
    if n <= 1:
        return 1
    if n not in memo:
        after_short_step = stairs(n - 1, memo)
        after_long_step = stairs(n - 2, memo)
        memo[n] = after_short_step + after_long_step
    return memo[n]
"""

A_TO_C = """\
def count_a_to_c(n, source, spare, target, memo):
    if n == 0:
        return 0  # base case
    key = (n, source, spare, target)
    if key in memo:
        return memo[key]  # look it up
    total = count_a_to_c(n - 1, source, target, spare, memo)  # clear the way
    if source == "A" and target == "C":
        total = total + 1  # move the largest
    total = total + count_a_to_c(n - 1, spare, source, target, memo)  # rebuild
    memo[key] = total  # write it down
    return total
"""

ROUTES = """\
def city_routes(east, north, memo):
    if east == 0 or north == 0:
        return 1  # only one way is left: straight on
    key = (east, north)
    if key not in memo:
        going_east = city_routes(east - 1, north, memo)
        going_north = city_routes(east, north - 1, memo)
        memo[key] = going_east + going_north
    return memo[key]
"""

EXERCISES = [
    Predict(
        id="calls-after-folding",
        topic="memo",
        level=2,
        title="What is left of the tree?",
        statement=(
            "`fib(n)` returns `n` if `n < 2`, and otherwise `fib(n - 1) + fib(n - 2)`. In its "
            "recursion tree, remove all the calls below each call that repeats an earlier one, "
            "but keep the repeated call itself. Find the pattern in small trees. How many calls "
            "are left for `fib({{n}})`?"
        ),
        numbers={"n": [30, 25, 40, 50, 60, 75]},
        solution=lambda n: 2 * n - 1,
        wrong=[
            (lambda n: n + 1, "Those are the different calls. Count the repeats that stay, too."),
            (
                lambda n: n + 4,
                "Adding 1 to n adds more than one call. Compare the trees for 5 and 6.",
            ),
            (lambda n: 2 * n, "Nearly. Try your rule on `fib(5)`, which leaves 9."),
            (lambda n: 2 * n + 1, "Nearly. Neither `fib(1)` nor `fib(0)` makes any calls."),
        ],
        hints=[
            "Count the calls that are left for 2, 3, 4 and 5. How many more are left each time?",
            "A call keeps the two calls below it only the first time that its number comes up.",
            "Each number from {{n}} down to 2 makes two calls. Add one for the very first call.",
        ],
        explanation=(
            "Each number from n down to 2 is worked out once, and makes two calls. With the first "
            "call, that is 2(n - 1) + 1 = 2n - 1."
        ),
    ),
    Order(
        id="stairs-with-memo",
        topic="memo",
        level=1,
        title="Climb the stairs",
        statement=(
            "You climb stairs one or two at a time. Three stairs can be climbed in three ways: "
            "1+1+1, 1+2 and 2+1. Order the lines so that `stairs(n, {})` returns the number of "
            "ways to climb `n` stairs, and works out each answer only once."
        ),
        function="stairs",
        solution=STAIRS,
        check=Returns(
            inputs=[(n, {}) for n in (0, 1, 2, 3, 4, 5, 10, 60)],
            most_calls=lambda n, memo: 2 * n + 5,
            more=lambda random: (random.randint(0, 30), {}),
        ),
        example=(5, {}),
        hints=[
            "Deal with the base case first. With 0 stairs or 1, there is just one way.",
            "The two calls should be made only if the memo has no answer for `n`.",
            "Write the sum down after both calls. The last line reads it from the memo.",
        ],
        explanation=(
            "Your first step leaves either n - 1 or n - 2 stairs, so you add the ways for these "
            "two. By the last line the answer is always in the memo: it was there before, or has "
            "just been written."
        ),
        minutes=4,
    ),
    Predict(
        id="distinct-hanoi-calls",
        topic="memo",
        level=2,
        title="How many different calls?",
        statement=(
            "A Hanoi function takes `(n, source, spare, target)` and stops at one disk. For 10 "
            "disks it makes 1,023 calls, with only 27 different sets of arguments. How many "
            "different sets are there for {{n}} disks?"
        ),
        numbers={"n": [64, 20, 30, 40, 50, 100]},
        solution=lambda n: 3 * n - 3,
        wrong=[
            (lambda n: 3 * n, "Nearly. The top two rows of the tree have fewer than three calls."),
            (
                lambda n: 6 * n,
                "The pegs have six orders, but only three of them occur in one row of the tree.",
            ),
            (lambda n: n, "Calls with the same `n` are different if their pegs are different."),
            (lambda n: 2**n - 1, "That counts every call. Count each repeated call only once."),
        ],
        hints=[
            "The tree has one row for each number of disks. Count the different calls row by row.",
            "For 10 disks, the rows give 1 + 2 + 3 + 3 + 3 + 3 + 3 + 3 + 3 + 3.",
        ],
        explanation=(
            "The rows give 1, then 2, then 3 for each of the other n - 2 rows: 3n - 3 in all. One "
            "more disk doubles the calls, but adds only three different calls."
        ),
    ),
    Choose(
        id="cache-and-the-monks",
        topic="memo",
        level=1,
        title="A present for the monks",
        statement=(
            "Some monks must move a Hanoi tower of 64 disks. You give them a computer with a "
            "cache that never fills up. What can the cache do for them?"
        ),
        options=[
            (
                "Cut the solution down to one move for each different call.",
                "A repeated call needs no new thinking, but its disks must still be carried. "
                "Leaving out those moves breaks the solution.",
            ),
            (
                "Halve the moves, because rebuilding repeats clearing the way.",
                "The pile must get off the largest disk, and then back on top of it. The monks "
                "must make all the moves of both trips.",
            ),
            ("Count the moves in an instant, and save none of them.", None),
            (
                "Print the whole solution in an instant.",
                "Every move needs a line of its own. Even at a billion lines a second, "
                "printing them takes more than 500 years.",
            ),
        ],
        hints=[
            "Every solution for n disks needs at least 2ⁿ − 1 moves. Can a cache change that?",
            "Compare the size of the answers: one number, or a list of all the moves.",
        ],
        explanation=(
            "A cache saves the work of finding an answer again. It cannot make the answer "
            "smaller. The count has 20 digits, but the solution has 2⁶⁴ − 1 moves."
        ),
        minutes=2,
    ),
    Code(
        id="mend-the-memo-key",
        topic="memo",
        level=2,
        title="Fast, and wrong",
        statement=(
            "In a city of square blocks, the station is `east` blocks east and `north` blocks "
            "north of you. `city_routes(east, north, {})` should count the shortest walks to it. "
            "For 2 and 3 there are 10, but this function returns another number. Fix it, and keep "
            "it fast."
        ),
        task="bug",
        function="city_routes",
        starter=ROUTES.replace("(east, north)\n", "east + north\n"),
        solution=ROUTES,
        check=Returns(
            inputs=[(*blocks, {}) for blocks in [(0, 0), (1, 1), (2, 2), (2, 3), (4, 3), (20, 20)]],
            most_calls=lambda east, north, memo: 2 * (east + 1) * (north + 1) + 5,
            more=lambda random: (random.randint(0, 6), random.randint(0, 6), {}),
        ),
        example=(2, 3, {}),
        slips=[
            (
                ROUTES.replace("(east, north)\n", "east * north\n"),
                "Can two different pairs of arguments still get the same key?",
            ),
        ],
        hints=[
            "The sum is right. Could the memo hold the answer for different arguments under the "
            "same key?",
            "What are the keys for 2 east and 2 north, and for 1 east and 3 north? Do those two "
            "have the same number of walks?",
            "Make the key a tuple that holds both numbers.",
        ],
        explanation=(
            "Two different calls had the same key, so the second call got the answer of the "
            "first. Calls with different answers must have different keys."
        ),
        minutes=4,
    ),
    Code(
        id="count-a-to-c",
        topic="memo",
        level=3,
        title="Traffic from A to C",
        statement=(
            "The floor between pegs A and C is wearing out. Write `count_a_to_c(n, source, spare, "
            'target, memo)`. It returns how many moves go from `"A"` to `"C"` in the shortest way '
            'to move `n` disks from `source` to `target`.\n\n`count_a_to_c(3, "A", "B", "C", {})` '
            "is 3. Use recursion, and use the dictionary `memo` so that it is fast even for 64 "
            "disks."
        ),
        function="count_a_to_c",
        starter="def count_a_to_c(n, source, spare, target, memo):\n    ...\n",
        solution=A_TO_C,
        check=Returns(
            inputs=[(n, *pegs, {}) for n in (0, 1, 2, 3, 4, 7, 64) for pegs in ("ABC", "BAC")],
            most_calls=lambda n, *others: 14 * n + 10,
            more=lambda random: (random.randint(0, 6), *random.sample("ABC", 3), {}),
        ),
        example=(4, "A", "B", "C", {}),
        slips=[
            (
                A_TO_C.replace("(n, source, spare, target)\n", "n\n"),
                "Check your key. Do two calls with the same `n` always have the same answer?",
            ),
        ],
        hints=[
            "First make it right without the memo. Add up what clearing the way and rebuilding "
            "give, and add 1 only if the largest disk goes from A to C.",
            "The answer depends on the pegs too, so use the tuple `(n, source, spare, target)` "
            "as the key.",
            "Write `key = (n, source, spare, target)`. Before the two calls, return `memo[key]` "
            "if the key is in `memo`. After them, store your answer in `memo[key]`. Pass `memo` "
            "to both calls.",
        ],
        explanation=(
            "There are at most three different calls for each number of disks, so a few hundred "
            "calls account for all 2⁶⁴ − 1 moves."
        ),
        points=3,
        minutes=8,
    ),
]
