"""Lesson 15: every choice."""

from hanoi_edu.exercises import Choose, Code, Returns

from .builders import weights_and_goal, word

_ROLLS = [(dice, goal) for dice in range(3) for goal in range(14)] + [(3, 2), (3, 3), (3, 18)]


EXERCISES = [
    Choose(
        id="one-list-for-all",
        topic="choices",
        level=1,
        title="Is the list a copy?",
        statement="""
            This function is meant to print every subset of a list. What does `pick([7], [])`
            really print?

            ```python
            def pick(items, chosen):
                if len(items) == 0:
                    print(chosen)
                    return
                chosen.append(items[0])
                pick(items[1:], chosen)
                pick(items[1:], chosen)
            ```
            """,
        options=[
            (
                "`[7]`, and then `[]`",
                "That would need the 7 to leave the list. No line removes it, and a `return` does "
                "not undo a change.",
            ),
            ("`[7]`, and then `[7]`", None),
            (
                "`[]`, and then `[]`",
                "The smaller calls get the list after `append` has changed it.",
            ),
            (
                "`[7]`, and nothing else",
                "The base case ends only its own call. The first call then makes its second call.",
            ),
        ],
        hints=["How many lists called `chosen` are ever made? What is in it at each `print`?"],
        explanation="Passing a list does not copy it, so all calls share one `chosen`. To fix "
        "this, remove the `append` line, and pass `chosen + [items[0]]` in the first call.",
        minutes=2,
    ),
    Code(
        id="small-or-capital",
        topic="choices",
        level=1,
        title="Small or capital",
        statement="""
            `all_spellings(word)` gets a string of small letters. It returns a list of all ways to
            write the word with each letter small or capital, in any order. For example,
            `all_spellings("hi")` returns `["hi", "Hi", "hI", "HI"]`. Fill in each `...`.
            `"h".upper()` gives `"H"`.
            """,
        function="all_spellings",
        task="blanks",
        starter="""
            def all_spellings(word):
                if word == "":             # base case
                    return ...
                answers = []
                for rest in ...:           # recursive case
                    answers.append(...)
                    answers.append(...)
                return answers
            """,
        solution="""
            def all_spellings(word):
                if word == "":                          # base case
                    return [""]
                answers = []
                for rest in all_spellings(word[1:]):    # recursive case
                    answers.append(word[0] + rest)
                    answers.append(word[0].upper() + rest)
                return answers
            """,
        check=Returns(
            ["", "a", "hi", "peg", "noon", "disk"],
            any_order=True,
            form="list",
            more=lambda random: word(random, "abez", 4),
        ),
        example=("hi",),
        hints=[
            "There is exactly one way to write the empty word. Which list holds that one answer?",
            "Trust a smaller call to list every spelling of `word[1:]`.",
            "Put the first letter in front of `rest`, once small and once as a capital.",
        ],
        explanation="Each letter is one decision with two options, so each letter doubles the "
        "number of answers.",
        minutes=3,
    ),
    Code(
        id="roll-the-dice",
        topic="choices",
        level=2,
        title="Roll the dice",
        statement="""
            You roll some dice, one after another. Each shows a number from 1 to 6. Write a
            recursive function `count_rolls(dice, goal)`, where `dice` is the number of dice. It
            returns in how many ways they can add up to `goal`. For example, `count_rolls(2, 4)`
            returns 3, for the rolls 1 + 3, 2 + 2 and 3 + 1. With no dice, there is one way to get
            0, and no way to get another sum.
            """,
        function="count_rolls",
        starter="""
            def count_rolls(dice, goal):
                ...
            """,
        solution="""
            def count_rolls(dice, goal):
                if dice == 0:  # base case
                    if goal == 0:
                        return 1
                    return 0
                count = 0
                for number in [1, 2, 3, 4, 5, 6]:  # recursive case
                    count = count + count_rolls(dice - 1, goal - number)
                return count
            """,
        check=Returns(
            [(0, 0), (0, 1), *[(1, goal) for goal in range(8)], (2, 4), (2, 7), (2, 12), (3, 10)],
            more=lambda random: random.choice(_ROLLS),
        ),
        example=(1, 4),
        hints=[
            "The base case is that no dice are left. Return 1 if the goal is 0, and otherwise 0.",
            "The first roll has six options. After it, how many dice are left, and which goal?",
            "Loop over the six numbers, and add up the results of the six smaller calls.",
        ],
        explanation="Each roll is one decision with six options. A leaf counts 1 if its sum is "
        "right, and every other call adds up its options.",
        minutes=5,
    ),
    Code(
        id="make-the-goal",
        topic="choices",
        level=2,
        title="Can you make the sum?",
        statement="""
            Write a recursive function `can_make(numbers, goal)`. It returns `True` if some of the
            positive numbers in the list add up to `goal`, and `False` otherwise. Each item may be
            used at most once, and taking no items gives the sum 0. For example, with `[5, 3, 9]`
            you can make 14, but not 6.
            """,
        function="can_make",
        starter="""
            def can_make(numbers, goal):
                ...
            """,
        solution="""
            def can_make(numbers, goal):
                if len(numbers) == 0:                              # base case
                    return goal == 0
                take = can_make(numbers[1:], goal - numbers[0])
                leave = can_make(numbers[1:], goal)
                return take or leave
            """,
        check=Returns(
            [([], 0), ([], 3), ([3], 3), ([3], 0), ([3], 2), ([3], 6), ([1], 1), ([2, 2], 4)]
            + [([2, 2], 2), ([1, 2, 3], 3)]  # two ways, so a count is not taken for True
            + [([5, 3, 9], goal) for goal in (1, 3, 6, 8, 9, 12, 14, 15, 17)]
            + [([4, 7, 1, 10, 6], goal) for goal in (9, 13, 19, 20)],
            more=weights_and_goal,
        ),
        example=([5, 3], 3),
        hints=[
            "Take the first number, or leave it. In each case, what must the rest add up to?",
            "With no numbers left, there is only one goal that you can make.",
            "Both calls get `numbers[1:]`. One success is enough, so combine them with `or`.",
        ],
        explanation="This is called the subset sum problem. Each number may be used only once, so "
        "both calls get the shorter list.",
        minutes=5,
    ),
    Code(
        id="fill-the-bag",
        topic="choices",
        level=2,
        title="Fill the bag",
        statement="""
            A bag can carry at most `limit` kilograms, where `limit` is 0 or more.
            `best_load(weights, limit)` returns the largest total weight that you can pack, using
            each item of the list at most once. For example, `best_load([6, 5, 4], 9)` returns 9,
            and `best_load([6, 5, 4], 8)` returns 6. Fill in each `...`.
            """,
        function="best_load",
        task="blanks",
        starter="""
            def best_load(weights, limit):
                if len(weights) == 0:  # base case
                    return ...
                leave = best_load(..., ...)
                if weights[0] > limit:
                    return leave
                take = weights[0] + best_load(..., ...)
                return ...
            """,
        solution="""
            def best_load(weights, limit):
                if len(weights) == 0:     # base case
                    return 0
                leave = best_load(weights[1:], limit)
                if weights[0] > limit:
                    return leave
                take = weights[0] + best_load(weights[1:], limit - weights[0])
                return max(take, leave)
            """,
        check=Returns(
            [([], 5), ([3], 5), ([3], 3), ([3], 2), ([1], 0), ([3], 7), ([7, 2], 5), ([2, 4], 5)]
            + [([6, 5, 4], limit) for limit in (3, 8, 9, 10, 14, 20)]
            + [([2, 9, 1, 7, 7], limit) for limit in (6, 13, 15)],
            more=weights_and_goal,
        ),
        example=([6, 5, 4], 9),
        slips=[
            (
                """
                def best_load(weights, limit):
                    if len(weights) == 0:
                        return 0
                    if weights[0] > limit:
                        return best_load(weights[1:], limit)
                    return weights[0] + best_load(weights[1:], limit - weights[0])
                """,
                "An item that fits is not always worth taking. Also try leaving it, and keep the "
                "better result.",
            ),
        ],
        hints=[
            "You can always leave the first item. You can take it only if it fits.",
            "If you take it, the rest has a smaller limit, and its weight adds to the result.",
            "Work out both results, and return the larger one with `max`.",
        ],
        explanation="This is a simple form of the knapsack problem. Taking every item that fits "
        "can miss the best answer, so both options must be tried.",
        minutes=4,
    ),
    Code(
        id="every-route",
        topic="choices",
        level=2,
        title="List the routes",
        statement="""
            A route is a string with a `"D"` for each step down and an `"R"` for each step to the
            right. Write a recursive function `all_routes(down, right)`. It returns a list of all
            routes with exactly those numbers of steps, in any order. For example,
            `all_routes(1, 2)` returns `["DRR", "RDR", "RRD"]`, and `all_routes(0, 0)` returns
            `[""]`.
            """,
        function="all_routes",
        starter="""
            def all_routes(down, right):
                ...
            """,
        solution="""
            def all_routes(down, right):
                if down == 0 or right == 0:    # base case
                    return ["D" * down + "R" * right]
                routes = []
                for rest in all_routes(down - 1, right):
                    routes.append("D" + rest)
                for rest in all_routes(down, right - 1):
                    routes.append("R" + rest)
                return routes
            """,
        check=Returns(
            [(0, 0), (1, 0), (0, 2), (1, 1), (1, 2), (3, 0), (2, 2), (3, 2)],
            any_order=True,
            form="list",
            more=lambda random: (down := random.randint(0, 6), random.randint(0, 6 - down)),
        ),
        example=(1, 2),
        hints=[
            'Every route starts with `"D"` or with `"R"`. Which smaller call lists what can '
            "follow?",
            "Loop over the routes that each smaller call returns, and put the first step in front.",
            'If one number is 0, there is one route. `"R" * 3` gives `"RRR"`.',
        ],
        explanation="Counting the routes and listing them use the same tree of choices. A leaf "
        "returns a list with one route, where the counting function returns 1.",
        minutes=6,
    ),
    Code(
        id="every-sum",
        topic="choices",
        level=3,
        title="Every way to write a sum",
        statement="""
            Write `all_sums(n)`, which uses recursion to list every way to write `n` as a sum of
            positive whole numbers. Each way is a list, with its numbers from largest to smallest.
            So 3 + 1 is `[3, 1]`, and 1 + 3 is not another way. The ways may come in any order.
            You may add a helper function.

            For example, `all_sums(4)` returns `[[4], [3, 1], [2, 2], [2, 1, 1], [1, 1, 1, 1]]`,
            and `all_sums(0)` returns `[[]]`.
            """,
        function="all_sums",
        starter="""
            def all_sums(n):
                ...
            """,
        solution="""
            def sums_up_to(n, largest):
                if n == 0:    # base case
                    return [[]]
                answers = []
                for first in range(1, min(n, largest) + 1):
                    for rest in sums_up_to(n - first, first):
                        answers.append([first] + rest)
                return answers

            def all_sums(n):
                return sums_up_to(n, n)
            """,
        check=Returns(
            [0, 1, 2, 3, 4, 5, 6],
            any_order=True,
            form="list",
            more=lambda random: random.randint(0, 9),
        ),
        example=(4,),
        slips=[
            (
                """
                def all_sums(n):
                    if n == 0:
                        return [[]]
                    answers = []
                    for first in range(1, n + 1):
                        for rest in all_sums(n - first):
                            answers.append([first] + rest)
                    return answers
                """,
                "No number may be larger than the one before it. How does the smaller call know "
                "which number you have just chosen?",
            ),
        ],
        hints=[
            "Choose the first number. What must the rest add up to, and how large may its numbers "
            "be?",
            "Write a helper `sums_up_to(n, largest)`. It lists only the ways in which no number is "
            "above `largest`.",
            "Try each first number from 1 to `min(n, largest)`. That number is the `largest` of "
            "the smaller call.",
        ],
        explanation="The smaller problem has a limit that the first problem did not have, so the "
        "helper gets an extra parameter. The limit makes sure that each way is built only once. "
        "These ways are called the partitions of a number.",
        minutes=10,
    ),
]
