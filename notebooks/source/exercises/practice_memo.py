"""Practice: memoisation."""

from hanoi_edu.exercises import Code, Predict, Returns

from .builders import some, word

EXERCISES = [
    Code(
        id="herd-size",
        level=1,
        title="A growing herd",
        statement="""
            A farmer has 1 cow in each of the years 0, 1 and 2. In every later year `n`, the number
            of cows is the number in year `n - 1` plus the number in year `n - 3`. So the numbers
            are 1, 1, 1, 2, 3, 4, 6 and so on.

            Write `herd_size(n, memo)`, which returns the number of cows in year `n`. `memo` is a
            dictionary that is empty at first. Store each answer in it, so that no year is worked
            out twice. For example, `herd_size(6, {})` returns `6`. Use recursion.
            """,
        function="herd_size",
        starter="def herd_size(n, memo):\n    ...",
        solution="""
            def herd_size(n, memo):
                if n <= 2:
                    return 1
                if n not in memo:
                    memo[n] = herd_size(n - 1, memo) + herd_size(n - 3, memo)
                return memo[n]
            """,
        check=Returns(
            [(n, {}) for n in (0, 1, 2, 3, 4, 5, 6, 9, 18)],
            most_calls=lambda n, memo: 4 * n + 5,
            more=lambda random: (random.randint(0, 30), {}),
        ),
        example=(6, {}),
        hints=[
            "Write the plain recursion first. The years 0, 1 and 2 are base cases.",
            "Before you make the recursive calls, test `n in memo`. If it is true, return "
            "`memo[n]`.",
            "Pass `memo` to both recursive calls. Store their sum in `memo[n]`, and then "
            "return it.",
        ],
        explanation="Memoisation has two parts: look before you work, and store before you "
        "return. All the calls must share one dictionary.",
        minutes=4,
    ),
    Code(
        id="pascal-number",
        level=2,
        title="Pascal's triangle",
        statement="""
            Row `row` of Pascal's triangle has the places 0 to `row`. The first and the last number
            of each row are 1. Every other number is the sum of two numbers in the row before: the
            one at the same place, and the one at the place before that. So row 0 is 1, row 1 is 1
            1, and row 2 is 1 2 1.

            Write `pascal_number(row, place, memo)`, which returns one number of the triangle.
            `memo` is a dictionary that is empty at first. Store each answer in it, so that no
            number is worked out twice. For example, `pascal_number(4, 2, {})` returns `6`. Use
            recursion.
            """,
        function="pascal_number",
        starter="def pascal_number(row, place, memo):\n    ...",
        solution="""
            def pascal_number(row, place, memo):
                if place == 0 or place == row:
                    return 1
                if (row, place) not in memo:
                    left = pascal_number(row - 1, place - 1, memo)
                    right = pascal_number(row - 1, place, memo)
                    memo[row, place] = left + right
                return memo[row, place]
            """,
        check=Returns(
            [
                (0, 0, {}),
                (1, 0, {}),
                (1, 1, {}),
                (2, 1, {}),
                (3, 1, {}),
                (3, 2, {}),
                (4, 2, {}),
                (5, 5, {}),
                (6, 2, {}),
                (7, 4, {}),
                (12, 6, {}),
            ],
            most_calls=lambda row, place, memo: 2 * (row + 2) ** 2,
            more=lambda random: (row := random.randint(0, 8), random.randint(0, row), {}),
        ),
        example=(4, 2, {}),
        hints=[
            "The base cases are the two ends of a row.",
            "The answer depends on two arguments, so the key must hold both: `(row, place)`.",
            "If the key is not in `memo`, add the results for `place - 1` and `place` in "
            "row `row - 1`, and store the sum. Then return the stored value.",
        ],
        explanation="Without the dictionary, the function adds up ones, so it makes at least as "
        "many calls as the answer is large. With it, each inner number of the "
        "triangle is worked out at most once.",
        minutes=8,
    ),
    Code(
        id="best-harvest",
        level=2,
        title="Never two neighbours",
        statement="""
            `apples` is a list that says how many apples are on each tree in a row. You may pick any
            trees, but never two that stand next to each other. Write `best_harvest(apples)`, which
            returns the most apples that you can get. For example, `best_harvest([4, 5, 3])` returns
            `7`, and `best_harvest([])` returns `0`.

            Use recursion with memoisation, so that a long row needs few calls. You may write a
            helper function.
            """,
        function="best_harvest",
        starter="def best_harvest(apples):\n    ...",
        solution="""
            def best_from(apples, start, memo):
                if start >= len(apples):
                    return 0
                if start not in memo:
                    take = apples[start] + best_from(apples, start + 2, memo)
                    leave = best_from(apples, start + 1, memo)
                    memo[start] = max(take, leave)
                return memo[start]

            def best_harvest(apples):
                return best_from(apples, 0, {})
            """,
        check=Returns(
            [
                [],
                [4],
                [0],
                [2, 7],
                [7, 2],
                [4, 5, 3],
                [1, 9, 2],
                [5, 1, 1, 6],
                [2, 7, 9, 3, 1],
                [1, 3, 1, 1, 8, 2],
                [3, 8, 4, 1, 6, 9, 2] * 2,
            ],
            most_calls=lambda apples: 6 * len(apples) + 8,
            more=lambda random: some(random, [*range(10), 20], 8),
        ),
        example=([4, 5, 3],),
        hints=[
            "There are two choices for the first tree. If you pick it, you must leave the "
            "second tree.",
            "Write a helper function `best_from(apples, start, memo)` for the trees from "
            "the index `start` on. Use `start` as the key.",
            "Compare `apples[start]` plus the best from `start + 2` with the best from "
            "`start + 1`. Store the larger. Begin with a new dictionary for each row.",
        ],
        explanation="There are very many ways to choose, but only one smaller problem for each "
        "index. The stored answers are true for one row only, so each row gets a "
        "new dictionary.",
        minutes=8,
    ),
    Predict(
        id="trace-stored-answer",
        level=2,
        title="Trace: an answer is already stored",
        statement="""
            ```python
            def cost(n, memo):
                if n <= 1:
                    return 1
                if n not in memo:
                    memo[n] = n + cost(n - 1, memo) + cost(n - 2, memo)
                return memo[n]

            known = {}
            known[3] = {{k}}
            ```

            What does `cost(5, known)` return? Work it out on paper.
            """,
        numbers={"k": range(30, 62)},
        solution=lambda k: 2 * k + 13,
        wrong=[
            (
                29,
                "That is the result with an empty dictionary. Here 3 is already a key, so the "
                "function uses the stored value.",
            ),
            (
                lambda k: k,
                "Finding a stored value ends only that one call. The waiting calls go on with "
                "their sums.",
            ),
        ],
        hints=[
            "`cost(3, known)` makes no further calls. It returns the stored value, even if "
            "that value is wrong.",
            "`cost(2, known)` returns 4. Use both results to find `cost(4, known)`.",
        ],
        explanation="The call for 4 returns 4 + {{k}} + 4. The call for 5 adds 5 and {{k}} to "
        "that. A function trusts whatever is stored in its dictionary.",
    ),
    Code(
        id="edit-distance",
        level=3,
        title="From one word to another",
        statement="""
            One *edit* inserts a letter, deletes a letter, or replaces one letter by another. Write
            `edit_distance(old, new)`. It returns the smallest number of edits that turn the string
            `old` into the string `new`. Either may be empty. For example,
            `edit_distance("cart", "cut")` returns `2`: replace the a by u, and delete the r.

            Use recursion with memoisation, so that long words need few calls. You may write a
            helper function.
            """,
        function="edit_distance",
        starter="def edit_distance(old, new):\n    ...",
        solution="""
            def fewest_edits(old, new, memo):
                if old == "" or new == "":
                    return len(old) + len(new)
                if old[0] == new[0]:
                    return fewest_edits(old[1:], new[1:], memo)
                if (old, new) not in memo:
                    insert = fewest_edits(old, new[1:], memo)
                    delete = fewest_edits(old[1:], new, memo)
                    replace = fewest_edits(old[1:], new[1:], memo)
                    memo[old, new] = 1 + min(insert, delete, replace)
                return memo[old, new]

            def edit_distance(old, new):
                return fewest_edits(old, new, {})
            """,
        check=Returns(
            [
                ("", ""),
                ("ab", ""),
                ("", "a"),
                ("a", "a"),
                ("a", "b"),
                ("b", "a"),
                ("at", "cat"),
                ("cat", "at"),
                ("ab", "ba"),
                ("a", "aa"),
                ("aa", "a"),
                ("on", "off"),
                ("otr", "oa"),
                ("t", "bftta"),
                ("laalrf", "aa"),
                ("cart", "cut"),
                ("flaw", "lawn"),
                ("lawn", "flaw"),
                ("planet", "forums"),
            ],
            most_calls=lambda old, new: 8 * (len(old) + 1) * (len(new) + 1),
            more=lambda random: (word(random, "abc", 4), word(random, "abc", 4)),
        ),
        example=("at", "cut"),
        hints=[
            "If one string is empty, you must insert or delete every letter of the other. "
            "If the first letters are equal, they need no edit.",
            "Otherwise there are three choices for the first edit. They leave "
            "`(old, new[1:])`, `(old[1:], new)` or `(old[1:], new[1:])`.",
            "Write a helper function `fewest_edits(old, new, memo)`. Store 1 plus the "
            "smallest of the three results under the key `(old, new)`.",
        ],
        explanation="Every smaller problem is an ending of `old` together with an ending of "
        "`new`. There are few such pairs, so memoisation turns a huge recursion "
        "tree into a small one.",
        points=3,
        minutes=15,
    ),
]
