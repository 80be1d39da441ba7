"""Practice: tracing calls."""

from hanoi_edu.exercises import Predict


def _in_base_three(n: int) -> str:
    return _in_base_three(n // 3) + str(n % 3) if n else ""


# Reversing their digits gives another number.
_LOPSIDED = [n for n in range(32, 81) if _in_base_three(n) != _in_base_three(n)[::-1]]

EXERCISES = [
    Predict(
        id="trace-add-on-return",
        level=1,
        title="Trace: add on the way back",
        statement="""
            ```python
            def grow(n):
                if n == 0:
                    return 1
                smaller = grow(n - 1)
                return smaller + {{step}}
            ```

            What does `grow({{n}})` return? Work it out on paper.
            """,
        numbers={"n": [3, 2, 4], "step": [5, 3, 4, *range(6, 14)]},
        solution=lambda n, step: 1 + n * step,
        wrong=[
            (
                1,
                "That is what `grow(0)` returns. The other calls are still waiting, and each "
                "adds to it.",
            ),
            (
                lambda step: 1 + step,
                "That is what `grow(1)` returns. Every waiting call adds {{step}}, not just "
                "one of them.",
            ),
            (lambda n, step: n * step, "The base case returns 1, not 0."),
        ],
        hints=[
            "Start with the base case. `grow(0)` returns 1.",
            "In `grow(1)`, `smaller` is 1, so it returns 1 + {{step}}. Go on to `grow(2)`.",
        ],
        explanation="The base case returns 1. Then each of the {{n}} waiting calls adds {{step}}.",
    ),
    Predict(
        id="trace-double-and-add",
        level=1,
        title="Trace: double and add",
        statement="""
            ```python
            def climb(n):
                if n == 0:
                    return {{start}}
                smaller = climb(n - 1)
                return 2 * smaller + n
            ```

            What does `climb(3)` return? Work it out on paper.
            """,
        numbers={"start": range(2, 34)},
        solution=lambda start: 8 * start + 11,
        wrong=[
            (
                lambda start: start,
                "That is what `climb(0)` returns. Three calls are still waiting to use it.",
            ),
            (
                lambda start: 8 * start + 17,
                "The calls finish in the order 1, 2, 3. So 1 is added first, and 3 is added last.",
            ),
            (
                lambda start: 8 * start + 21,
                "Each call adds its own `n`. It is 3 only in the first call.",
            ),
        ],
        hints=[
            "Make a table with one row for each of `climb(0)`, `climb(1)`, `climb(2)` and "
            "`climb(3)`.",
            "`climb(1)` returns 2 × {{start}} + 1. Double that and add 2 for the next row.",
        ],
        explanation="The call that starts last finishes first, and each call has its own `n`: 2 "
        "× (2 × (2 × {{start}} + 1) + 2) + 3.",
    ),
    Predict(
        id="trace-take-away",
        level=2,
        title="Trace: take away the rest",
        statement="""
            ```python
            def swing(n):
                if n < 10:
                    return n
                return n - swing(n - 10)
            ```

            What does `swing({{n}})` return? Work it out on paper.
            """,
        numbers={
            "n": [n for tens in (40, 20, 60, 80) for n in range(tens + 1, tens + 10) if n != 25]
        },
        solution=lambda n: n // 20 * 10 + n % 10,
        wrong=[
            (
                lambda n: n - sum(range(n - 10, 0, -10)),
                "Each call subtracts the whole result of the next call. Start from the base "
                "case, and work back.",
            ),
            (10, "The call subtracts `swing(n - 10)`, not `n - 10` itself."),
            (
                lambda n: n % 10,
                "That is what the last call returns. The other calls are still waiting to use it.",
            ),
        ],
        hints=[
            "Write down `n` for each call, until it is less than 10.",
            "The last call returns its own `n`. Go back up your list: each result is that "
            "call's `n` minus the result before.",
        ],
        explanation="Each subtraction waits for the whole smaller result, as in a − (b − c). So "
        "the numbers are added and subtracted in turn.",
    ),
    Predict(
        id="trace-remainders",
        level=2,
        title="Trace: digits from remainders",
        statement="""
            ```python
            def recode(n):
                if n == 0:
                    return 0
                return 10 * recode(n // 3) + n % 3
            ```

            What does `recode({{n}})` return? Work it out on paper.
            """,
        numbers={"n": _LOPSIDED},
        solution=lambda n: int(_in_base_three(n)),
        wrong=[
            (
                lambda n: int(_in_base_three(n)[::-1]),
                "The remainder of the first call is added last, so it is the last digit of "
                "the result.",
            ),
            (
                lambda n: 10 * (n // 3) + n % 3,
                "The function multiplies `recode(n // 3)` by 10, not `n // 3` itself.",
            ),
        ],
        hints=[
            "For each call, write down `n`, `n // 3` and `n % 3`.",
            "Work back from `recode(0)`. Each call puts its remainder at the right end of "
            "the smaller result.",
        ],
        explanation="The result shows the digits of {{n}} in base 3. The first call finds the "
        "last digit, and adds it after all the other calls have finished.",
    ),
    Predict(
        id="trace-two-calls",
        level=2,
        title="Trace: two calls in one line",
        statement="""
            ```python
            def blend(n):
                if n == 0:
                    return {{a}}
                if n == 1:
                    return {{b}}
                return blend(n - 1) + 2 * blend(n - 2)
            ```

            What does `blend(4)` return? Work it out on paper.
            """,
        numbers={"a": range(1, 6), "b": range(6, 13)},
        solution=lambda a, b: 6 * a + 5 * b,
        wrong=[
            (lambda a, b: 2 * a + 3 * b, "That is `blend(3)`. One more step is needed."),
            (
                lambda a, b: 5 * a + 12 * b,
                "The result of `blend(n - 2)` is doubled, not the result of `blend(n - 1)`.",
            ),
        ],
        hints=[
            "You need not draw every call. Make a table of the results for 0, 1, 2, 3 and 4.",
            "`blend(2)` returns {{b}} + 2 × {{a}}. Each further row uses the two rows before it.",
        ],
        explanation="This function always returns the same result for the same argument. So a "
        "table, from the base cases upwards, is the quickest way to trace it.",
    ),
    Predict(
        id="trace-call-in-call",
        level=3,
        title="Trace: a call as an argument",
        statement="""
            ```python
            def nest(n, x):
                if n == 0:
                    return 2 * x
                return nest(n - 1, nest(n - 1, x) + n)
            ```

            What does `nest(2, {{x}})` return? Work it out on paper.
            """,
        numbers={"x": range(3, 35)},
        solution=lambda x: 16 * x + 18,
        wrong=[
            (
                lambda x: 4 * x + 4,
                "That is the second argument of the outer call. The outer call must still run.",
            ),
            (
                lambda x: 16 * x,
                "The result of the inner call gets `n` added, before the outer call starts.",
            ),
        ],
        hints=[
            "Python works out the inner call first. Its result, plus `n`, becomes `x` in "
            "the outer call.",
            "First find a formula for `nest(1, x)`. It doubles `x`, adds 1, and doubles "
            "again. Then use that formula twice.",
        ],
        explanation="`nest(1, x)` returns 4x + 2. So `nest(2, x)` returns 4 × (4x + 2 + 2) + 2, "
        "which is 16x + 18.",
        points=2,
        minutes=6,
    ),
    Predict(
        id="trace-shared-list",
        level=3,
        title="Trace: one list for all calls",
        statement="""
            ```python
            def gather(n, seen):
                if n == 0:
                    return 0
                seen.append(n)
                rest = gather(n - 1, seen)
                return rest + sum(seen)
            ```

            What does `gather(3, [{{k}}])` return? Work it out on paper.
            """,
        numbers={"k": range(4, 36)},
        solution=lambda k: 3 * (k + 6),
        wrong=[
            (
                lambda k: 3 * k + 14,
                "The calls do not get copies of the list. When a call reaches `sum(seen)`, "
                "the later calls have already added their numbers.",
            ),
            (
                lambda k: k + 6,
                "That is what `gather(1, seen)` returns. Two more calls add `sum(seen)` to it.",
            ),
        ],
        hints=[
            "Each call has its own `n`, but there is only one list. What does it hold when "
            "the base case is reached?",
            "`sum(seen)` runs after the recursive call, and nothing is ever removed from the list.",
        ],
        explanation="All three appends happen before any sum. So each of the three calls adds "
        "the same amount, {{k}} + 3 + 2 + 1.",
        points=2,
        minutes=6,
    ),
]
