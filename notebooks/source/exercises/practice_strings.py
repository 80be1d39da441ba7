"""Practice: strings."""

from random import Random

from hanoi_edu.exercises import Code, Predict, Returns

from .builders import some, word

_WORDS = """
    planet garden wisdom basket silver monkey pencil forest bridge castle orange market
    winter dragon flower jungle island number rocket spider turkey violet wonder yogurt
    anchor breath candle donkey finger guitar honest magnet
    """


def _runs(random: Random) -> str:
    lengths = some(random, [1, 1, 1, 1, 2, 2, 3, 4, 10], 4)
    return "".join(random.choice("abz") * length for length in lengths)


EXERCISES = [
    Code(
        id="flip-bits",
        level=1,
        title="Flip every bit",
        statement="""
            The string `bits` holds only the characters 0 and 1. Write `flip_bits(bits)`. It returns
            a string in which every 0 has become 1, and every 1 has become 0. For example,
            `flip_bits("110")` returns `"001"`, and `flip_bits("")` returns `""`.

            Use recursion and no loops.
            """,
        function="flip_bits",
        starter="def flip_bits(bits):\n    ...",
        solution="""
            def flip_bits(bits):
                if bits == "":
                    return ""
                rest = flip_bits(bits[1:])
                if bits[0] == "0":
                    return "1" + rest
                return "0" + rest
            """,
        check=Returns(
            ["", "0", "1", "00", "01", "10", "110", "0100", "1011001"],
            forbid=["loops"],
            more=lambda random: word(random, "01", 8),
        ),
        example=("110",),
        hints=[
            "The base case is the empty string. What should the function return for it?",
            '`bits[0]` is the first character, and `bits[1:]` is the rest. For "110", the '
            'recursive call on the rest returns "01".',
            'If `bits[0] == "0"`, return `"1" + flip_bits(bits[1:])`. The other case is similar.',
        ],
        explanation="Each call flips one character, and trusts the recursive call to flip the "
        "rest.",
        minutes=4,
    ),
    Code(
        id="first-word",
        level=1,
        title="Stop at the first space",
        statement="""
            `first_word(text)` should return the characters before the first space, or all of `text`
            if it has no space. When it is right, `first_word("go to bed")` returns `"go"`.

            The function has one mistake. Find it and fix it. Use recursion and no loops.
            """,
        function="first_word",
        task="bug",
        starter="""
            def first_word(text):
                if text == "":
                    return ""
                if text[0] == " ":
                    return text
                return text[0] + first_word(text[1:])
            """,
        solution="""
            def first_word(text):
                if text == "":
                    return ""
                if text[0] == " ":
                    return ""
                return text[0] + first_word(text[1:])
            """,
        check=Returns(
            ["", "a", " ", "ab", " a", "a b", "go to bed", "hello", "three  words here"],
            forbid=["loops"],
            more=lambda random: word(random, "abcD1.,  ", 8),
        ),
        example=("go to bed",),
        hints=[
            'Follow the calls for "a b". What does the last call return?',
            "The waiting calls put their letters before whatever the last call returns.",
            "When the first character is a space, no characters stand before that space. "
            "Which string has no characters?",
        ],
        explanation="A base case must return the right answer for its own argument. The value "
        "that it returns becomes part of every other answer.",
        minutes=4,
    ),
    Code(
        id="separate-twins",
        level=2,
        title="Separate equal neighbours",
        statement="""
            Write `separate_twins(text)`. `text` is a string of letters, and may be empty. The
            function returns it with a `"-"` between every two equal letters that stand next to each
            other. For example, `separate_twins("hello")` returns `"hel-lo"`, and
            `separate_twins("aaa")` returns `"a-a-a"`.

            Use recursion and no loops.
            """,
        function="separate_twins",
        starter="def separate_twins(text):\n    ...",
        solution="""
            def separate_twins(text):
                if len(text) <= 1:
                    return text
                rest = separate_twins(text[1:])
                if text[0] == text[1]:
                    return text[0] + "-" + rest
                return text[0] + rest
            """,
        check=Returns(
            ["", "a", "aa", "ab", "ba", "aaa", "aba", "abb", "hello", "aabbcc", "bookkeeper"],
            forbid=["loops"],
            more=lambda random: word(random, "aabc", 8),
        ),
        example=("hello",),
        hints=[
            "You need two letters to compare. Which strings are too short for that?",
            "Compare `text[0]` with `text[1]`. The second letter may also equal the third, "
            "so remove only one letter for the recursive call.",
            'Return the first letter, then a "-" if the first two letters are equal, then '
            "`separate_twins(text[1:])`.",
        ],
        explanation="Each call reads two letters but removes only one, so every pair of "
        "neighbours is compared. The base case must cover the lengths 0 and 1.",
        minutes=8,
    ),
    Code(
        id="is-subsequence",
        level=2,
        title="A word inside a word",
        statement="""
            Write `is_subsequence(word, text)`. It returns `True` if you can get `word` by deleting
            zero or more characters from `text`, and `False` otherwise. The other characters keep
            their order. For example, `is_subsequence("cat", "chart")` returns `True`, and
            `is_subsequence("act", "chart")` returns `False`. Either string may be empty.

            Use recursion and no loops.
            """,
        function="is_subsequence",
        starter="def is_subsequence(word, text):\n    ...",
        solution="""
            def is_subsequence(word, text):
                if word == "":
                    return True
                if text == "":
                    return False
                if word[0] == text[0]:
                    return is_subsequence(word[1:], text[1:])
                return is_subsequence(word, text[1:])
            """,
        check=Returns(
            [
                ("", ""),
                ("", "a"),
                ("a", ""),
                ("a", "a"),
                ("a", "b"),
                ("b", "a"),
                ("a", "ba"),
                ("aa", "a"),
                ("ab", "ab"),
                ("ab", "ac"),
                ("ab", "ba"),
                ("aa", "aba"),
                ("cat", "chart"),
                ("act", "chart"),
                ("tea", "theatre"),
                ("tent", "theatre"),
            ],
            forbid=["loops"],
            more=lambda random: (word(random, "abc", 3), word(random, "abc")),
        ),
        example=("cat", "chart"),
        hints=[
            "There are two base cases: `word` is empty, or `text` is empty. What is the "
            "answer when both are empty?",
            "Compare the first characters. If they differ, the first character of `text` "
            "must be deleted.",
            "If they are equal, go on with `word[1:]` and `text[1:]`. Otherwise go on with "
            "`word` and `text[1:]`.",
        ],
        explanation="`text` gets shorter in every call, so the function stops. Taking the "
        "earliest match is safe, because it leaves the most characters for the rest "
        "of `word`.",
        minutes=8,
    ),
    Predict(
        id="trace-twist",
        level=2,
        title="Trace: letters on both sides",
        statement="""
            ```python
            def twist(text):
                if text == "":
                    return ""
                return text[1] + twist(text[2:]) + text[0]
            ```

            What does `twist("{{word}}")` return? Work it out on paper, and write only the letters.
            """,
        numbers={"word": _WORDS.split()},
        solution=lambda word: word[1::2] + word[-2::-2],
        wrong=[
            (
                lambda word: word[1:] + word[0],
                "The middle part is the result of a recursive call, so its letters change "
                "places too.",
            ),
            (
                lambda word: "".join(word[i + 1] + word[i] for i in (0, 2, 4)),
                "`text[0]` comes after the whole result of the recursive call, not before it.",
            ),
            (
                lambda word: word[1::2] + word[::2],
                "The first call adds its `text[0]` last of all, so that letter is at the very end.",
            ),
        ],
        hints=[
            "Write down the argument of each call. Each is two letters shorter than the "
            "one before.",
            "Start from the empty string. Each waiting call puts its second letter on the "
            "left, and its first letter on the right.",
        ],
        explanation="Each call puts two letters around the result of the next call. So the "
        "letters of the first call end up on the outside.",
    ),
    Code(
        id="run-lengths",
        level=3,
        title="Shorten repeated letters",
        statement="""
            A *run* is a group of equal letters that stand next to each other, and that is as long
            as possible. Write `run_lengths(text)`. It returns a string that has, for each run, its
            letter and then its length. For example, `run_lengths("aaabcca")` returns `"a3b1c2a1"`,
            and `run_lengths("")` returns `""`. A run may have 10 or more letters.

            Use recursion and no loops. You may write a helper function.
            """,
        function="run_lengths",
        starter="def run_lengths(text):\n    ...",
        solution="""
            def first_run(text):
                if len(text) == 1 or text[0] != text[1]:
                    return 1
                return 1 + first_run(text[1:])

            def run_lengths(text):
                if text == "":
                    return ""
                length = first_run(text)
                return text[0] + str(length) + run_lengths(text[length:])
            """,
        check=Returns(
            ["", "a", "aa", "ab", "ba", "aab", "abb", "aba", "aaabcca", "ccbbbaa", "b" + "z" * 12],
            forbid=["loops"],
            more=_runs,
        ),
        example=("aaabcc",),
        hints=[
            "Remove a whole run in each step, and not just one letter.",
            "Write a recursive helper function `first_run(text)`, which returns the length "
            "of the first run.",
            "With `length = first_run(text)`, the answer is the first letter, then "
            "`str(length)`, then the answer for `text[length:]`.",
        ],
        explanation="The job splits into two simple functions: one measures a run, and one goes "
        "from run to run. A run has at least one letter, so the string always gets "
        "shorter.",
        points=3,
        minutes=15,
    ),
]
