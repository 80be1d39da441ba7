"""Lesson 13: strings and lists."""

from random import Random

from hanoi_edu.exercises import Code, Predict, Returns

from .builders import numbers, numbers_and_wanted, word


def _nearly_wrapped(random: Random) -> str:
    pairs = random.randint(0, 4)
    text = "(" * pairs + ")" * pairs
    place = random.randint(0, len(text))
    return text[:place] + word(random, "(()a)", 2) + text[place + random.randint(0, 2) :]


EXERCISES = [
    Code(
        id="replace-a-letter",
        topic="strings",
        level=1,
        title="Replace a letter",
        statement="""
            `replace_letter(text, old, new)` returns the string with the letter `new` in place of
            every letter `old`. For example, `replace_letter("banana", "a", "o")` returns
            `"bonono"`. Fill in each `...`. Do not use `replace`.
            """,
        function="replace_letter",
        task="blanks",
        starter="""
            def replace_letter(text, old, new):
                if text == "":                          # base case
                    return ...
                rest = replace_letter(..., old, new)    # recursive case
                if text[0] == old:
                    return ...
                return ...
            """,
        solution="""
            def replace_letter(text, old, new):
                if text == "":                               # base case
                    return ""
                rest = replace_letter(text[1:], old, new)    # recursive case
                if text[0] == old:
                    return new + rest
                return text[0] + rest
            """,
        check=Returns(
            [
                ("", "a", "o"),
                ("a", "a", "o"),
                ("b", "a", "o"),
                ("at", "a", "i"),
                ("map", "p", "t"),
                ("banana", "a", "o"),
                ("recursion", "r", "s"),
                ("mississippi", "s", "z"),
            ],
            forbid=["replace"],
            more=lambda random: (word(random, "abn"), *random.choices("abno", k=2)),
        ),
        example=("papa", "p", "m"),
        hints=[
            "The function promises a string. Which string is right when there are no letters?",
            "The smaller call gets everything but the first letter: `text[1:]`.",
            "`rest` is already correct. Use `+` to put one letter in front of it.",
        ],
        explanation="Each call decides about one letter only. The smaller call handles the rest.",
        minutes=3,
    ),
    Code(
        id="keep-the-evens",
        topic="lists",
        level=1,
        title="Keep the even numbers",
        statement="""
            Write a recursive function `only_evens(numbers)`, with no loops. It returns a list of
            the even numbers, in their original order. For example, `only_evens([3, 8, 5, 2])`
            returns `[8, 2]`. Do not change the list that you are given. A number `n` is even if
            `n % 2 == 0`.
            """,
        function="only_evens",
        starter="""
            def only_evens(numbers):
                ...
            """,
        solution="""
            def only_evens(numbers):
                if len(numbers) == 0:             # base case
                    return []
                rest = only_evens(numbers[1:])    # recursive case
                if numbers[0] % 2 == 0:
                    return [numbers[0]] + rest
                return rest
            """,
        check=Returns(
            [
                [],
                [2],
                [3],
                [0],
                [4, 6],
                [1, 4],
                [3, 8, 5, 2],
                [0, -2, 7, 7, -3],
                [6, 1, 6, 9, 10, 4, 5],
            ],
            changes=False,
            forbid=["loops"],
            more=numbers,
        ),
        example=([3, 8, 5, 2],),
        slips=[
            (
                """
                def only_evens(numbers):
                    if len(numbers) == 0:
                        return []
                    rest = only_evens(numbers[1:])
                    if numbers[0] % 2 == 0:
                        return rest.append(numbers[0])
                    return rest
                """,
                "Which line gives the result when the first number is even? It must `return` a "
                "list. `append` changes a list but returns `None`, so join two lists with `+`.",
            ),
            (
                """
                def only_evens(numbers):
                    if len(numbers) == 0:
                        return []
                    rest = only_evens(numbers[1:])
                    if numbers[0] % 2 == 0:
                        return numbers[0] + rest
                    return rest
                """,
                "`+` can join two lists, but not a number and a list. Is each side of your `+` "
                "a list?",
            ),
        ],
        hints=[
            "Start with the base case. What are the even numbers of an empty list?",
            "Trust `only_evens(numbers[1:])`. When does the first number belong in front of that?",
            "`+` joins two lists, so put the first number into a list: `[numbers[0]]`.",
        ],
        explanation="The smaller call is needed in both cases. Only the first number's part "
        "differs.",
        minutes=5,
    ),
    Code(
        id="brackets-in-brackets",
        topic="strings",
        level=2,
        title="Brackets in brackets",
        statement="""
            Write a recursive function `is_wrapped(text)`, with no loops. It says whether the string
            is some opening brackets followed by equally many closing brackets, and nothing else.

            It returns `True` for `""`, `"()"` and `"((()))"`.

            It returns `False` for `"(()"`, `")("`, `"()()"` and `"(a)"`.
            """,
        function="is_wrapped",
        starter="""
            def is_wrapped(text):
                ...
            """,
        solution="""
            def is_wrapped(text):
                if text == "":                            # base case
                    return True
                if text[0] != "(" or text[-1] != ")":     # another base case
                    return False
                return is_wrapped(text[1:-1])             # recursive case
            """,
        check=Returns(
            [
                *["", "(", ")", "()", ")(", "((", "))", "(a)", "(()", "())", "(())", "()()"],
                *["(a))", "((a)", "()))", "((()", "((())", "((()))", "(()())", "((((()))))"],
            ],
            forbid=["loops"],
            more=_nearly_wrapped,
        ),
        example=("((()))",),
        hints=[
            "What must the first character be? What must the last character be?",
            "If both are right, the part between them must be wrapped too. It is `text[1:-1]`.",
            "The empty string is wrapped. A string of one character is not.",
        ],
        explanation="The string gets shorter at both ends, as for a palindrome. But the base case "
        "differs, because one character alone is not a pair.",
        minutes=5,
    ),
    Code(
        id="first-index",
        topic="lists",
        level=2,
        title="Where is it?",
        statement="""
            Write `index_of(items, wanted)`. It returns the first index at which `wanted` occurs in
            the list, or `-1` if it does not occur. For example, `index_of([7, 4, 9, 4], 4)` returns
            `1`. Let a helper function do the recursion, with an index as a third
            parameter. Use no loops and no slices. Do not use `index`, and do not change the list.
            """,
        function="index_of",
        starter="""
            def index_of(items, wanted):
                ...
            """,
        solution="""
            def index_from(items, wanted, i):
                if i == len(items):                        # base case
                    return -1
                if items[i] == wanted:                     # another base case
                    return i
                return index_from(items, wanted, i + 1)    # recursive case

            def index_of(items, wanted):
                return index_from(items, wanted, 0)
            """,
        check=Returns(
            [
                *[([], 4), ([4], 4), ([7], 4), ([7, 4], 4), ([5, 5], 5), ([7, 4, 9, 4], 4)],
                *[([7, 4, 9], 5), ([3, 0, 1, 8], 1), ([6, 2, 9, 3, 5, 8], 8)],
            ],
            changes=False,
            forbid=["loops", "slices", "index"],
            more=numbers_and_wanted,
        ),
        example=([7, 4, 9, 4], 9),
        slips=[
            (
                """
                def index_of(items, wanted, i=0):
                    if items[i] == wanted:
                        return i
                    if i == len(items):
                        return -1
                    return index_of(items, wanted, i + 1)
                """,
                "An empty list has no item to read. Do you test for the end of the list before "
                "you read an item?",
            ),
        ],
        hints=[
            "Write a helper `index_from(items, wanted, i)`, which searches from index `i` onwards.",
            "The helper has two base cases: `i` is past the last item, or `items[i]` is wanted.",
            "Otherwise the helper returns its own result for `i + 1`. `index_of` starts it at 0.",
        ],
        explanation="All calls share one list, so an index means the same in every call. The "
        "answer can be returned unchanged.",
        minutes=5,
    ),
    Code(
        id="running-totals",
        topic="lists",
        level=2,
        title="Running totals",
        statement="""
            `running_totals(numbers)` returns a list of the sum of the first number, the sum of the
            first two numbers, and so on. For example, `running_totals([3, 1, 4])` returns `[3, 4,
            8]`. The helper's accumulator, `so_far`, is the sum of all earlier numbers. Fill in each
            `...`. Use no loops, and do not change the list.
            """,
        function="running_totals",
        task="blanks",
        starter="""
            def totals_after(numbers, so_far):
                if len(numbers) == 0:  # base case
                    return ...
                so_far = ...
                return [so_far] + totals_after(..., ...)

            def running_totals(numbers):
                return totals_after(numbers, ...)
            """,
        solution="""
            def totals_after(numbers, so_far):
                if len(numbers) == 0:                                  # base case
                    return []
                so_far = so_far + numbers[0]
                return [so_far] + totals_after(numbers[1:], so_far)    # recursive case

            def running_totals(numbers):
                return totals_after(numbers, 0)
            """,
        check=Returns(
            [[], [5], [2, 7], [5, 0], [3, 1, 4], [4, -4, 0, 9], [1, 2, 3, 4, 5, 6]],
            changes=False,
            forbid=["loops"],
            more=numbers,
        ),
        example=([3, 1, 4],),
        slips=[
            (
                """
                def running_totals(numbers):
                    so_far = 0
                    if len(numbers) == 0:
                        return []
                    so_far = so_far + numbers[0]
                    return [so_far] + running_totals(numbers[1:])
                """,
                "The earlier numbers are missing from the sum. Does each call get their sum as an "
                "argument, and does it add its own first number to that sum?",
            ),
        ],
        hints=[
            "What must a call know about the numbers that came before its own part of the list?",
            "With no numbers left, there are no totals. Before the first number, the sum is 0.",
            "Add the first number to `so_far`. That is the first item of the result, and it is "
            "also the sum that the smaller call needs.",
        ],
        explanation="The accumulator carries the sum down to the smaller calls. The list is built "
        "as the calls return.",
        minutes=3,
    ),
    Predict(
        id="trace-the-rest",
        topic="tracing",
        level=2,
        title="Down, and then up",
        statement="""
            What does `blend([{{a}}, {{b}}, 3])` return? Work it out on paper.

            ```python
            def blend(items):
                if len(items) == 0:
                    return 1
                return 2 * blend(items[1:]) + items[0]
            ```
            """,
        numbers={"a": [5, 6, 7, 8, 9], "b": [1, 2, 4, 6]},
        solution=lambda a, b: a + 2 * b + 20,
        wrong=[
            (
                lambda a, b: 4 * a + 2 * b + 11,
                "You used the first item first. The call with the last item is the first to get "
                "a result from its smaller call.",
            ),
            (lambda a, b: a + 2 * b + 12, "Look at the base case again. It does not return 0."),
            (1, "The base case ends only its own call. Three calls are still waiting."),
        ],
        hints=[
            "Write one line for each call, down to `blend([])`. Then work upwards.",
            "`blend([])` returns 1, so `blend([3])` returns 2 × 1 + 3 = 5.",
        ],
        explanation="The calls return in the opposite order to that in which they began. Each "
        "doubles the result of its smaller call, and then adds its own first item.",
    ),
    Code(
        id="cancel-the-pairs",
        topic="strings",
        level=3,
        title="Letters that cancel",
        statement="""
            Two equal letters that stand side by side cancel: both disappear. That can bring two
            more equal letters together, and they cancel too. So `"abbac"` becomes `"aac"`, and
            then `"c"`.

            Write a recursive function `cancel_pairs(text)`, with no loops. It returns the string
            that is left when no more letters can cancel. For example, `cancel_pairs("aaa")`
            returns `"a"`, and `cancel_pairs("abab")` returns `"abab"`.
            """,
        function="cancel_pairs",
        starter="""
            def cancel_pairs(text):
                ...
            """,
        solution="""
            def cancel_pairs(text):
                if text == "":                   # base case
                    return ""
                rest = cancel_pairs(text[1:])    # recursive case
                if rest != "" and rest[0] == text[0]:
                    return rest[1:]
                return text[0] + rest
            """,
        check=Returns(
            [
                *["", "a", "aa", "ab", "aaa", "aab", "abb", "aba", "abab", "abba", "abbac"],
                *["cabba", "abccba", "abbcca", "mississippi"],
            ],
            forbid=["loops"],
            more=lambda random: word(random, random.choice(["ab", "abc"]), 9),
        ),
        example=("abbac",),
        slips=[
            (
                """
                def cancel_pairs(text):
                    if len(text) <= 1:
                        return text
                    if text[0] == text[1]:
                        return cancel_pairs(text[2:])
                    return text[0] + cancel_pairs(text[1:])
                """,
                "The first letter can get a new neighbour after other letters have cancelled. Do "
                "you compare it with the result of the smaller call?",
            ),
            (
                """
                def cancel_pairs(text):
                    if text == "":
                        return ""
                    rest = cancel_pairs(text[1:])
                    if rest[0] == text[0]:
                        return rest[1:]
                    return text[0] + rest
                """,
                "The smaller call may return the empty string, which has no first letter. Do you "
                "test for that before you read a letter of its result?",
            ),
        ],
        hints=[
            "Make the smaller call first, on `text[1:]`. Trust that nothing in its result can "
            "cancel.",
            "Now put the first letter in front of that result. Only one pair can be new. Which?",
            "If the result begins with the same letter, both letters disappear. Take care: the "
            "result may be empty.",
        ],
        explanation="The call decides after the smaller call has returned, and looks at its "
        "result, not at the old text. So one smaller call is enough for any chain of pairs.",
        minutes=8,
    ),
]
