"""Practice: backtracking."""

from itertools import combinations
from random import Random

from hanoi_edu.exercises import Code, Returns

from .builders import different, grid, some, word


def _jumps(random: Random) -> tuple[list[int], int]:
    jumps = some(random, [1, 1, 2, 2, 3, 4], 6, least=1)
    place = random.randrange(len(jumps) + 1)
    for _zero in range(random.choice([0, 1, 1, 1, 2])):
        jumps.insert(random.randint(0, len(jumps)), 0)
    return jumps, place % len(jumps)


def _tight_bags(random: Random) -> tuple[list[int], list[int]]:
    """The bags have about as much room as the things need."""
    weights, room = some(random, range(1, 8), 5, least=2), [0] * random.randint(2, 3)
    for weight in weights:
        room[random.randrange(len(room))] += weight
    return weights, [max(0, each + random.choice([-1, 0, 0, 0, 1])) for each in room]


def _letters_and_word(random: Random) -> tuple[list[str], str]:
    letters = random.choice(["ab", "aab", "abc"])
    rows = ["".join(row) for row in grid(random, letters, 3, 3)]
    return rows, word(random, "".join(rows), 5, least=2)


def _map(random: Random) -> tuple[int, list[tuple[int, ...]], str]:
    n = random.choice([2, 3, 4, 4, 5, 5, 5])
    pairs = [tuple(random.sample(pair, 2)) for pair in combinations(range(n), 2)]
    return (
        n,
        different(random, pairs, min(len(pairs), 7)),
        random.choice(["Y", "RG", "BR", "RGB", "RGB"]),
    )


EXERCISES = [
    Code(
        id="can-reach",
        level=1,
        title="Add 3 or double",
        statement="""
            You begin with the number `start`. In each step you may add 3 to your number, or double
            it. Write `can_reach(start, goal)`. It returns `True` if you can get exactly `goal` in
            zero or more steps, and `False` otherwise. Both are whole numbers from 1.

            For example, `can_reach(2, 10)` returns `True`: add 3, then double. `can_reach(2, 6)`
            returns `False`. Use recursion.
            """,
        function="can_reach",
        starter="def can_reach(start, goal):\n    ...",
        solution="""
            def can_reach(start, goal):
                if start == goal:
                    return True
                if start > goal:
                    return False
                if can_reach(start + 3, goal):
                    return True
                return can_reach(start * 2, goal)
            """,
        check=Returns(
            [
                (1, 1),
                (4, 4),
                (5, 2),
                (1, 2),
                (1, 3),
                (2, 3),
                (2, 5),
                (2, 6),
                (4, 8),
                (2, 10),
                (5, 11),
                (5, 12),
                (3, 14),
                (1, 15),
                (7, 17),
                (7, 16),
                (7, 20),
            ],
            more=lambda random: (random.randint(1, 9), random.randint(1, 28)),
        ),
        example=(2, 10),
        hints=[
            "Both steps make the number larger. So what is the answer when `start` is "
            "already larger than `goal`?",
            "There are two base cases: `start == goal` and `start > goal`. Otherwise try "
            "one step, and if that fails, try the other.",
            "Join `can_reach(start + 3, goal)` and the call for the other step with `or`.",
        ],
        explanation="This is backtracking: try one choice, and if it fails, come back and try "
        "the other. Each call has its own `start`, so there is nothing to undo.",
        minutes=4,
    ),
    Code(
        id="can-jump-home",
        level=2,
        title="Jump to a zero",
        statement="""
            `jumps` is a list of whole numbers from 0, and you stand at the index `place`. The
            number there says exactly how far you jump, to the left or to the right. You may not
            jump out of the list.

            Write `can_jump_home(jumps, place)`. It returns `True` if you stand on a 0 or can get to
            one, and `False` otherwise. For example, `can_jump_home([2, 0, 1], 0)` returns `True`,
            and `can_jump_home([2, 0, 2], 0)` returns `False`. Use recursion. You may write a helper
            function. When your function returns, the list must be unchanged.
            """,
        function="can_jump_home",
        starter="def can_jump_home(jumps, place):\n    ...",
        solution="""
            def jump_from(jumps, place, visited):
                if place < 0 or place >= len(jumps) or place in visited:
                    return False
                if jumps[place] == 0:
                    return True
                visited.append(place)
                if jump_from(jumps, place + jumps[place], visited):
                    return True
                return jump_from(jumps, place - jumps[place], visited)

            def can_jump_home(jumps, place):
                return jump_from(jumps, place, [])
            """,
        check=Returns(
            [
                ([0], 0),
                ([1], 0),
                ([0, 4], 0),
                ([1, 0], 0),
                ([0, 1], 1),
                ([1, 1], 0),
                ([0, 2], 1),
                ([2, 0, 1], 0),
                ([2, 0, 2], 0),
                ([1, 5, 0], 0),
                ([0, 1, 1, 1], 2),
                ([3, 2, 3, 1], 3),
                ([3, 0, 2, 1, 2], 2),
                ([4, 2, 3, 0, 3, 1, 2], 5),
                ([3, 4, 1, 2, 0, 3], 0),
            ],
            changes=False,
            more=_jumps,
        ),
        example=([2, 0, 1], 0),
        hints=[
            "In the second example you could jump between two places for ever. Remember "
            "the places that you have visited.",
            "Write a helper function `jump_from(jumps, place, visited)`. It returns "
            "`False` for a place that is outside the list or already in `visited`.",
            "If the number at the place is 0, return `True`. Otherwise add the place to "
            "`visited`, and try both directions.",
        ],
        explanation="The number of places that are not yet visited gets smaller, so the search "
        "stops. A second visit to a place can find nothing new, so the marks need "
        "not be removed.",
        minutes=8,
    ),
    Code(
        id="can-pack",
        level=2,
        title="Bags that stay full",
        statement="""
            `weights` is a list of the weights of some things. `room` is a list that says how much
            more each bag can hold. `can_pack(weights, room)` should return `True` if all the things
            fit into the bags, and `False` otherwise. When it is right, `can_pack([2, 3], [3, 2])`
            returns `True`.

            The function has one mistake. Find it and fix it. Use recursion.
            """,
        function="can_pack",
        task="bug",
        starter="""
            def can_pack(weights, room):
                if weights == []:
                    return True
                for bag in range(len(room)):
                    if weights[0] <= room[bag]:
                        room[bag] -= weights[0]
                        if can_pack(weights[1:], room):
                            return True
                return False
            """,
        solution="""
            def can_pack(weights, room):
                if weights == []:
                    return True
                for bag in range(len(room)):
                    if weights[0] <= room[bag]:
                        room[bag] -= weights[0]
                        if can_pack(weights[1:], room):
                            return True
                        room[bag] += weights[0]
                return False
            """,
        check=Returns(
            [
                ([], [1]),
                ([2], [2]),
                ([3], [2]),
                ([1], [4]),
                ([3], [1, 3]),
                ([2, 2], [3]),
                ([2, 3], [3, 2]),
                ([1, 4], [4, 1]),
                ([2, 2, 2], [3, 3]),
                ([1, 3, 3], [3, 2]),
                ([3, 3, 4, 2], [7, 5]),
                ([2, 3, 4, 5], [5, 5, 4]),
                ([4, 4, 4], [6, 6]),
                ([2, 5, 4], [6, 3, 2]),
            ],
            more=_tight_bags,
        ),
        example=([2, 3], [3, 2]),
        hints=[
            "Follow the example. The 2 goes into the first bag, and then the 3 fits "
            "nowhere. What is in `room` when the loop tries the second bag?",
            "All the calls share the list `room`. A choice that has failed must be undone.",
            "After the recursive call fails, add `weights[0]` back to `room[bag]`.",
        ],
        explanation="Backtracking has three steps: choose, explore and undo. A return from a "
        "call does not undo a change to a shared list.",
        minutes=8,
    ),
    Code(
        id="word-in-grid",
        level=3,
        title="Find a word in a grid",
        statement="""
            `grid` is a list of strings of equal length, one for each row. Write
            `word_in_grid(grid, word)`. It returns `True` if a path through the grid spells `word`,
            and `False` otherwise. A path may start in any cell. Each step goes one cell up, down,
            left or right, and no cell may be used twice. `word` has at least one letter.

            For example, `word_in_grid(["ca", "st"], "cats")` returns `True`, and
            `word_in_grid(["ca", "st"], "tat")` returns `False`. Use recursion. You may use loops
            and a helper function too.
            """,
        function="word_in_grid",
        starter="def word_in_grid(grid, word):\n    ...",
        solution="""
            def spells_from(grid, word, row, col, used):
                if word == "":
                    return True
                if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
                    return False
                if (row, col) in used or grid[row][col] != word[0]:
                    return False
                for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
                    if spells_from(grid, word[1:], r, c, used + [(row, col)]):
                        return True
                return False

            def word_in_grid(grid, word):
                for row in range(len(grid)):
                    for col in range(len(grid[0])):
                        if spells_from(grid, word, row, col, []):
                            return True
                return False
            """,
        check=Returns(
            [
                (["a"], "a"),
                (["a"], "b"),
                (["b"], "a"),
                (["a"], "aa"),
                (["ab"], "ba"),
                (["abc"], "ac"),
                (["a", "b", "c"], "ac"),
                (["abc"], "abc"),
                (["abc"], "cba"),
                (["a", "b", "c"], "abc"),
                (["a", "b", "c"], "cba"),
                (["aa", "ct"], "c"),
                (["ca", "st"], "cats"),
                (["ca", "st"], "stac"),
                (["ca", "st"], "tat"),
                (["ca", "st"], "ct"),
                (["ca", "st"], "as"),
                (["ca", "st"], "catsc"),
                (["aab", "acd"], "aaab"),
                (["ba", "aa", "cx"], "baaac"),
                (["bac", "aax"], "baaac"),
            ],
            more=_letters_and_word,
        ),
        example=(["ca", "st"], "cats"),
        hints=[
            "Write a helper function `spells_from(grid, word, row, col, used)` for the "
            "paths that start in one cell. Call it for every cell.",
            "It succeeds if `word` is empty. It fails if the cell is outside the grid, is "
            "in `used`, or does not hold `word[0]`.",
            "Otherwise try the four neighbours with `word[1:]` and `used + [(row, col)]`. "
            "Return `True` as soon as one succeeds.",
        ],
        explanation="A cell that fails on one path may be needed on another path, so its mark "
        "must not stay. `used + [(row, col)]` makes a new list, so there is nothing "
        "to undo.",
        points=3,
        minutes=15,
    ),
    Code(
        id="colour-map",
        level=3,
        title="Colour a map",
        statement="""
            A map has `n` countries, with the numbers 0 to `n - 1`. `borders` is a list of pairs of
            different countries that touch. Write `colour_map(n, borders, colours)`. It returns a
            list with one colour for each country, so that countries that touch have different
            colours. A colour is one of the letters in the string `colours`. Any such list is right.
            If there is none, return `None`.

            For example, `colour_map(3, [(0, 1), (2, 1)], "RG")` may return `["R", "G", "R"]`. Use
            recursion. You may use loops and helper functions too.
            """,
        function="colour_map",
        starter="def colour_map(n, borders, colours):\n    ...",
        solution="""
            def colour_rest(n, borders, colours, chosen):
                for a, b in borders:
                    if max(a, b) < len(chosen) and chosen[a] == chosen[b]:
                        return None
                if len(chosen) == n:
                    return chosen
                for colour in colours:
                    result = colour_rest(n, borders, colours, chosen + [colour])
                    if result is not None:
                        return result
                return None

            def colour_map(n, borders, colours):
                return colour_rest(n, borders, colours, [])
            """,
        check=Returns(
            [
                (1, [], "R"),
                (2, [], "B"),
                (2, [(0, 1)], "R"),
                (2, [(1, 0)], "RG"),
                (3, [(0, 1), (2, 1)], "RG"),
                (3, [(0, 1), (1, 2), (0, 2)], "RG"),
                (3, [(0, 1), (1, 2), (2, 0)], "RGB"),
                (4, [(1, 0), (2, 1), (3, 1)], "RG"),
                (4, [(0, 2), (3, 1), (2, 3)], "BY"),
                (5, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)], "RG"),
                (5, [(0, 2), (1, 3), (2, 3), (4, 0), (4, 2), (4, 3), (1, 4)], "RGB"),
            ],
            accepts="""
                def accepts(result, n, borders, colours):
                    is_list = isinstance(result, list | tuple) and len(result) == n
                    is_filled = is_list and all(c in list(colours) for c in result)
                    return is_filled and all(result[a] != result[b] for a, b in borders)
                """,
            more=_map,
        ),
        example=(3, [(0, 1), (2, 1)], "RG"),
        hints=[
            "Colour the countries in order. The first colour that fits may make a later "
            "country impossible, so you must be able to go back.",
            "Write a helper function `colour_rest(n, borders, colours, chosen)`, where "
            "`chosen` holds the colours so far. It returns `None` if two of those "
            "countries touch and have the same colour.",
            "If `chosen` has `n` colours, return it. Otherwise try each colour for the "
            "next country, and return the first result that is not `None`.",
        ],
        explanation="The function gives up a choice as soon as two neighbours have the same "
        "colour. This is pruning: it never tries to complete a list that is already "
        "wrong.",
        points=3,
        minutes=15,
    ),
]
