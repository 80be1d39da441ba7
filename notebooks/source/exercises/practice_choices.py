"""Practice: every choice."""

from random import Random

from hanoi_edu.exercises import Code, Predict, Returns

from .builders import different, some


def _groups(random: Random) -> list[str]:
    sizes = some(random, [0, 1, 1, 1, 2, 2, 2, 3, 3], 4)
    return ["".join(random.sample("abcd", size)) for size in sizes]


def _people_and_size(random: Random) -> tuple[str, int]:
    people = "".join(different(random, "abcxyz", 5))
    return people, random.randint(0, len(people) + 1)


def _two_strings(random: Random) -> tuple[str, str]:
    letters = "".join(different(random, "abcxyz", 6))
    cut = random.randint(0, len(letters))
    return letters[:cut], letters[cut:]


EXERCISES = [
    Code(
        id="coin-tosses",
        level=1,
        title="Heads or tails?",
        statement="""
            You toss a coin `n` times, where `n` is 0 or more. Each toss gives H (heads) or T
            (tails). Write `coin_tosses(n)`, which returns the list of all possible results as
            strings, in any order.

            For example, `coin_tosses(2)` returns `["HH", "TH", "HT", "TT"]`, and `coin_tosses(0)`
            returns `[""]`. Use recursion. You may use a loop too.
            """,
        function="coin_tosses",
        starter="def coin_tosses(n):\n    ...",
        solution="""
            def coin_tosses(n):
                if n == 0:
                    return [""]
                result = []
                for rest in coin_tosses(n - 1):
                    result.append("H" + rest)
                    result.append("T" + rest)
                return result
            """,
        check=Returns(
            [0, 1, 2, 3, 5], any_order=True, form="list", more=lambda random: random.randint(0, 7)
        ),
        example=(2,),
        hints=[
            "The base case is 0 tosses. It has one result, the empty string, so the list "
            "has one item.",
            "`coin_tosses(n - 1)` gives every result for all the tosses after the first. "
            "What can the first toss be?",
            "For each string from the recursive call, add two strings to a new list: one "
            'with "H" before it, and one with "T" before it.',
        ],
        explanation="There are two choices for the first toss, so each toss doubles the number "
        "of results. If the base case returned an empty list, there would be "
        "nothing to build on.",
        minutes=4,
    ),
    Code(
        id="one-from-each",
        level=2,
        title="One letter from each group",
        statement="""
            `groups` is a list of strings. No string has the same letter twice. Write
            `one_from_each(groups)`. It returns every string that you can make with one letter from
            the first group, then one from the second group, and so on. The list may be in any
            order.

            For example, `one_from_each(["bc", "a", "nt"])` returns `["ban", "bat", "can", "cat"]`,
            and `one_from_each([])` returns `[""]`. Use recursion. You may use loops too. Do not use
            `itertools`.
            """,
        function="one_from_each",
        starter="def one_from_each(groups):\n    ...",
        solution="""
            def one_from_each(groups):
                if groups == []:
                    return [""]
                endings = one_from_each(groups[1:])
                result = []
                for letter in groups[0]:
                    for ending in endings:
                        result.append(letter + ending)
                return result
            """,
        check=Returns(
            [
                [],
                ["a"],
                ["ab"],
                ["a", "b"],
                ["ab", "xy"],
                ["ab", ""],
                ["bc", "a", "nt"],
                ["abc", "de", "f", "ag"],
            ],
            any_order=True,
            form="list",
            forbid=["itertools"],
            more=_groups,
        ),
        example=(["bc", "a", "nt"],),
        hints=[
            "With no groups, you can make exactly one string. Which one?",
            "`one_from_each(groups[1:])` gives every way to end the string.",
            "Use two loops: put each letter of `groups[0]` before each of those endings.",
        ],
        explanation="With loops alone, the simple way needs one loop for each group. Recursion "
        "makes one choice in each call, so it works for any number of groups.",
        minutes=8,
    ),
    Code(
        id="no-two-ones",
        level=2,
        title="Never two ones together",
        statement="""
            Write `no_two_ones(n)`. It returns every string of `n` characters, each 0 or 1, in which
            no two ones stand next to each other. `n` is 0 or more. The list may be in any order.

            For example, `no_two_ones(3)` returns `["000", "001", "010", "100", "101"]`, and
            `no_two_ones(0)` returns `[""]`. Use recursion. You may use a loop too.
            """,
        function="no_two_ones",
        starter="def no_two_ones(n):\n    ...",
        solution="""
            def no_two_ones(n):
                if n == 0:
                    return [""]
                result = []
                for rest in no_two_ones(n - 1):
                    result.append("0" + rest)
                    if not rest.startswith("1"):
                        result.append("1" + rest)
                return result
            """,
        check=Returns(
            [0, 1, 2, 3, 4, 6],
            any_order=True,
            form="list",
            more=lambda random: random.randint(0, 9),
        ),
        example=(3,),
        hints=[
            "Suppose that you have all the allowed strings of length `n - 1`. Which "
            "characters may go before each of them?",
            "A 0 may go before any of them. A 1 may go only before a string that does not "
            "start with 1.",
            "Loop over `no_two_ones(n - 1)`. The method `startswith` is a safe test, even "
            "for the empty string.",
        ],
        explanation="Each call makes one choice, and leaves out the choice that breaks the "
        "rule. The lists have 1, 2, 3, 5, 8, … strings: these are Fibonacci "
        "numbers.",
        minutes=8,
    ),
    Predict(
        id="trace-plus-or-minus",
        level=3,
        title="Trace: plus or minus",
        statement="""
            ```python
            def spread(items, total):
                if items == []:
                    return abs(total)
                plus = spread(items[1:], total + items[0])
                minus = spread(items[1:], total - items[0])
                return min(plus, minus)
            ```

            What does `spread([{{a}}, 3, {{b}}], 0)` return? Work it out on paper. `abs` removes a
            minus sign: `abs(-4)` is 4.
            """,
        numbers={"a": range(5, 13), "b": [20, 28, 36, 44]},
        solution=lambda a, b: b - a - 3,
        wrong=[
            (
                lambda a, b: b - a + 3,
                "That is the result of some of the eight last calls, but it is not the "
                "smallest. The function tries both signs for every item.",
            ),
            (
                lambda a, b: -(a + b + 3),
                "The base case returns `abs(total)`, so no result is negative.",
            ),
        ],
        hints=[
            "Draw the recursion tree, and write `total` at each call. The tree has eight leaves.",
            "Each leaf returns its `total` without a sign. Every other call passes on the "
            "smaller of its two results.",
        ],
        explanation="The function tries every choice of signs, and finds how near to 0 the "
        "total can get. Here that is {{b}} − {{a}} − 3.",
        points=2,
        minutes=6,
    ),
    Code(
        id="every-team",
        level=3,
        title="Every team",
        statement="""
            Each person is one letter of the string `people`, and all letters are different. Write
            a recursive function `all_teams(people, k)`. It returns a list of all teams of exactly
            `k` people, each team once and as a string. For example, `all_teams("abc", 2)` returns
            `["ab", "ac", "bc"]`, and `all_teams("abc", 0)` returns `[""]`. The teams, and the
            letters in a team, may come in any order. Do not use `itertools`.
            """,
        function="all_teams",
        starter="""
            def all_teams(people, k):
                ...
            """,
        solution="""
            def all_teams(people, k):
                if k == 0:                                   # base case
                    return [""]
                if people == "":                             # base case: no answer
                    return []
                teams = []
                for rest in all_teams(people[1:], k - 1):    # take it
                    teams.append(people[0] + rest)
                return teams + all_teams(people[1:], k)      # leave it
            """,
        check=Returns(
            [
                *[("", 0), ("", 1), ("a", 0), ("a", 1), ("ab", 1), ("ab", 2), ("ab", 3)],
                *[("abc", 2), ("wxyz", 2), ("abcde", 3)],
            ],
            accepts="""
                def accepts(result, people, k):
                    from math import comb

                    teams = {frozenset(team) for team in result}
                    return (
                        isinstance(result, list | tuple)
                        and all(isinstance(team, str) and len(team) == k for team in result)
                        and all(len(team) == k and team <= set(people) for team in teams)
                        and len(result) == len(teams) == comb(len(people), k)
                    )
            """,
            forbid=["itertools"],
            more=_people_and_size,
        ),
        example=("abc", 2),
        hints=[
            "Take the first person, or leave them. In each case, how many people are still needed?",
            "If `k` is 0, there is one team, the empty one. Otherwise, with no people, there is "
            "no team.",
            "Put the first person in front of each team from `all_teams(people[1:], k - 1)`. Then "
            "add the teams without that person.",
        ],
        explanation='Such teams are called combinations. The two base cases differ: `[""]` is one '
        "empty answer, and `[]` is no answer.",
        points=3,
        minutes=12,
    ),
    Code(
        id="interleavings",
        level=3,
        title="Every way to mix two strings",
        statement="""
            An *interleaving* of two strings uses all the letters of both, and keeps the letters of
            each string in their order. Write `interleavings(one, other)`, which returns the list of
            all of them, in any order. All the letters are different, and either string may be
            empty.

            For example, `interleavings("ab", "x")` returns `["abx", "axb", "xab"]`. Use recursion.
            You may use loops too. Do not use `itertools`.
            """,
        function="interleavings",
        starter="def interleavings(one, other):\n    ...",
        solution="""
            def interleavings(one, other):
                if one == "" or other == "":
                    return [one + other]
                result = []
                for rest in interleavings(one[1:], other):
                    result.append(one[0] + rest)
                for rest in interleavings(one, other[1:]):
                    result.append(other[0] + rest)
                return result
            """,
        check=Returns(
            [
                ("", ""),
                ("a", ""),
                ("", "xy"),
                ("a", "x"),
                ("ab", "x"),
                ("a", "xy"),
                ("ab", "xy"),
                ("cab", "zxy"),
            ],
            any_order=True,
            form="list",
            forbid=["itertools"],
            more=_two_strings,
        ),
        example=("ab", "x"),
        hints=[
            "If one of the strings is empty, there is exactly one interleaving.",
            "Otherwise there are two choices for the first letter: `one[0]` or `other[0]`.",
            "Put `one[0]` before each string of `interleavings(one[1:], other)`. Do the "
            "same for the other choice, and return all the results.",
        ],
        explanation="Every interleaving starts with the first letter of one of the two strings. "
        "So the two choices cover all the answers, and no answer is made twice.",
        points=3,
        minutes=15,
    ),
    Code(
        id="bracket-strings",
        level=3,
        title="Matching brackets",
        statement="""
            A string of brackets is *balanced* if it has as many opening brackets as closing
            brackets, and, when you read it from the left, the closing brackets are never more than
            the opening brackets.

            Write `bracket_strings(n)`. It returns every balanced string with `n` pairs of round
            brackets, once each, in any order. For example, `bracket_strings(2)` returns
            `["(())", "()()"]`, and `bracket_strings(0)` returns `[""]`. Use recursion. You may use
            loops and a helper function too.
            """,
        function="bracket_strings",
        starter="def bracket_strings(n):\n    ...",
        solution="""
            def bracket_strings(n):
                if n == 0:
                    return [""]
                result = []
                for pairs_inside in range(n):
                    endings = bracket_strings(n - 1 - pairs_inside)
                    for inside in bracket_strings(pairs_inside):
                        for ending in endings:
                            result.append("(" + inside + ")" + ending)
                return result
            """,
        check=Returns([0, 1, 2, 3, 4], any_order=True, more=lambda random: random.randint(0, 6)),
        example=(2,),
        hints=[
            "The first character is an opening bracket. Think about the closing bracket "
            "that matches it.",
            "Between these two brackets is a balanced string, and after them is another. "
            "Together the two strings have `n - 1` pairs.",
            "Try each number of pairs inside, from 0 to `n - 1`. Make two recursive calls, "
            "and combine every inside string with every ending.",
        ],
        explanation="The first bracket and its partner split a balanced string in exactly one "
        "way, so no string is made twice. Another good method adds one bracket at a "
        "time, and counts the brackets that are still open.",
        points=3,
        minutes=15,
    ),
]
