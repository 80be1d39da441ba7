"""Practice: every choice."""

from hanoi_edu.exercises import Code, Predict, Returns

EXERCISES = [
    Code(
        id="all-spellings",
        level=1,
        title="Small or capital?",
        statement="""
            `word` is a string of small letters. Each letter may stay small, or become a capital
            letter. Write `all_spellings(word)`, which returns the list of all the strings that you
            can make in this way, in any order.

            For example, `all_spellings("hi")` returns `["hi", "Hi", "hI", "HI"]`, and
            `all_spellings("")` returns `[""]`. `"h".upper()` gives `"H"`. Use recursion. You may
            use a loop too.
            """,
        function="all_spellings",
        starter="def all_spellings(word):\n    ...",
        solution="""
            def all_spellings(word):
                if word == "":
                    return [""]
                result = []
                for rest in all_spellings(word[1:]):
                    result.append(word[0] + rest)
                    result.append(word[0].upper() + rest)
                return result
            """,
        check=Returns(["", "a", "hi", "cat", "noon"], any_order=True),
        example=("hi",),
        wrong=[
            (
                """
                def all_spellings(word):
                    if word == "":
                        return []
                    result = []
                    for rest in all_spellings(word[1:]):
                        result.append(word[0] + rest)
                        result.append(word[0].upper() + rest)
                    return result
                """,
                "base-case-wrong",
            ),
            (
                """
                def all_spellings(word):
                    if word == "":
                        return [""]
                    result = []
                    for rest in all_spellings(word[1:]):
                        result.append(word[0] + rest)
                        result.append(word[0].upper() + rest)
                        return result
                """,
                "early-return",
            ),
        ],
        hints=[
            "The base case is the empty string. It has one spelling, so the list has one item.",
            '`all_spellings(word[1:])` gives every spelling of the rest. For "hi", these '
            'are "i" and "I".',
            "For each spelling of the rest, add two strings to a new list: one that starts "
            "with `word[0]`, and one that starts with `word[0].upper()`.",
        ],
        explanation="There are two choices for the first letter, so each letter doubles the "
        "number of spellings. If the base case returned an empty list, there would "
        "be nothing to build on.",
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
            forbid=["itertools"],
        ),
        example=(["bc", "a", "nt"],),
        wrong=[
            (
                """
                def one_from_each(groups):
                    if groups == []:
                        return [""]
                    endings = one_from_each(groups[1:])
                    result = []
                    for letter in groups[0]:
                        for ending in endings:
                            result.append(ending + letter)
                    return result
                """,
                "wrong-combination",
            ),
            (
                """
                def one_from_each(groups, word="", result=[]):
                    if len(groups) == 0:
                        result.append(word)
                        return result
                    for letter in groups[0]:
                        one_from_each(groups[1:], word + letter, result)
                    return result
                """,
                "shared-state",
            ),
        ],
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
        check=Returns([0, 1, 2, 3, 4, 6], any_order=True),
        example=(3,),
        wrong=[
            (
                """
                def no_two_ones(n):
                    if n == 0:
                        return [""]
                    zeros = ["0" + s for s in no_two_ones(n - 1)]
                    ones = ["10" + s for s in no_two_ones(n - 2)]
                    return zeros + ones
                """,
                "no-progress",
            ),
            (
                """
                def no_two_ones(n):
                    if n == 0:
                        return [""]
                    result = []
                    for rest in no_two_ones(n - 1):
                        result.append("0" + rest)
                        if not rest.endswith("1"):
                            result.append("1" + rest)
                    return result
                """,
                "wrong-combination",
            ),
            (
                """
                def no_two_ones(n):
                    if n == 0:
                        return ""
                    result = []
                    for rest in no_two_ones(n - 1):
                        result.append("0" + rest)
                        if not rest.startswith("1"):
                            result.append("1" + rest)
                    return result
                """,
                "base-case-wrong",
            ),
        ],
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
        id="trace-best-load",
        level=3,
        title="Trace: take it or leave it",
        statement="""
            ```python
            def load(items, room):
                if items == []:
                    return 0
                leave = load(items[1:], room)
                if items[0] > room:
                    return leave
                take = items[0] + load(items[1:], room - items[0])
                return max(leave, take)
            ```

            What does `load([72, {{a}}, {{b}}], 100)` return? Work it out on paper.
            """,
        numbers={"a": range(45, 61, 2), "b": [36, 31, 34, 39]},
        solution=lambda a, b: a + b,
        wrong=[
            (
                72,
                "That is `take` in the first call. Work out `leave` too, because `max` "
                "compares the two.",
            ),
            (
                lambda a, b: 72 + a + b,
                "After 72 is taken, `room` is only 28. Neither of the other items fits.",
            ),
        ],
        hints=[
            "The first call makes two calls on the rest of the list: one with `room` 100, "
            "and one with `room` 28.",
            "With `room` 28, nothing fits, and the result is 0. Now find "
            "`load([{{a}}, {{b}}], 100)`.",
        ],
        explanation="The function finds the largest sum of items that is at most `room`. "
        "Leaving 72 gives {{a}} + {{b}}, which is more than 72.",
        points=2,
        minutes=6,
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
            forbid=["itertools"],
        ),
        example=("ab", "x"),
        wrong=[
            (
                """
                def interleavings(one, other):
                    if one == "" or other == "":
                        return [""]
                    result = []
                    for rest in interleavings(one[1:], other):
                        result.append(one[0] + rest)
                    for rest in interleavings(one, other[1:]):
                        result.append(other[0] + rest)
                    return result
                """,
                "base-case-wrong",
            ),
            (
                """
                def interleavings(one, other):
                    if one == "" or other == "":
                        return [one + other]
                    result = []
                    for rest in interleavings(one[1:], other):
                        result.append(one[0] + rest)
                    for rest in interleavings(one[1:], other[1:]):
                        result.append(other[0] + rest)
                    return result
                """,
                "wrong-smaller-call",
            ),
        ],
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
        check=Returns([0, 1, 2, 3, 4], any_order=True),
        example=(2,),
        wrong=[
            (
                """
                def bracket_strings(n):
                    if n == 0:
                        return [""]
                    result = []
                    for pairs_inside in range(n):
                        endings = bracket_strings(n - pairs_inside)
                        for inside in bracket_strings(pairs_inside):
                            for ending in endings:
                                result.append("(" + inside + ")" + ending)
                    return result
                """,
                "no-progress",
            ),
            (
                """
                def bracket_strings(n):
                    if n == 0:
                        return []
                    result = []
                    for pairs_inside in range(n):
                        endings = bracket_strings(n - 1 - pairs_inside)
                        for inside in bracket_strings(pairs_inside):
                            for ending in endings:
                                result.append("(" + inside + ")" + ending)
                    return result
                """,
                "base-case-wrong",
            ),
        ],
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
