"""Practice: recursion on numbers."""

from random import Random

from hanoi_edu.exercises import Code, Prints, Returns

from .builders import digits

_PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23]


def _multiples(random: Random) -> tuple[int, ...]:
    """Two multiples of one number, of which at most one is 0."""
    factor = random.choice([1, 1, 2, 3, 4, 6, 11, 13])
    return tuple(factor * each for each in random.sample([0, 1, 1, *range(2, 10)], 2))


def _product_of_primes(random: Random) -> int:
    """At most 600, as a right answer may make one call inside another for each number below it."""
    prime, other = random.choices(_PRIMES, k=2)
    powers = [prime**exponent for exponent in (2, 2, 3, 5) if prime**exponent <= 600]
    return int(random.choice([*powers, prime * other, random.randint(1, 130)]))


EXERCISES = [
    Code(
        id="cat-legs",
        level=1,
        title="Count the cats' legs",
        statement="""
            Every cat has 4 legs. `cat_legs(n)` returns the number of legs of `n` cats, where `n` is
            0 or more. For example, `cat_legs(3)` returns `12`.

            Replace each `...`. Use recursion, and do not use `*`.
            """,
        function="cat_legs",
        task="blanks",
        starter="""
            def cat_legs(n):
                if n == 0:
                    return ...
                others = cat_legs(n - 1)
                return ...
            """,
        solution="""
            def cat_legs(n):
                if n == 0:
                    return 0
                others = cat_legs(n - 1)
                return others + 4
            """,
        check=Returns([0, 1, 2, 3, 7, 12], forbid=["*"], more=lambda random: random.randint(0, 30)),
        example=(3,),
        hints=[
            "The base case is 0 cats. How many legs do they have?",
            "`others` holds the number of legs of all the cats except one.",
            "Add the legs of that one cat to `others`, and return the sum.",
        ],
        explanation="Each call counts the legs of one cat. The recursive call counts all the "
        "other legs.",
        minutes=4,
    ),
    Code(
        id="print-evens",
        level=1,
        title="Print the even numbers",
        statement="""
            Write `print_evens(n)`. It prints the first `n` positive even numbers, one on each line,
            smallest first. For example, `print_evens(3)` prints 2, then 4, then 6. `print_evens(0)`
            prints nothing.

            Use recursion and no loops.
            """,
        function="print_evens",
        starter="def print_evens(n):\n    ...",
        solution="""
            def print_evens(n):
                if n == 0:
                    return
                print_evens(n - 1)
                print(2 * n)
            """,
        check=Prints(
            [0, 1, 2, 3, 6, 11], forbid=["loops"], more=lambda random: random.randint(0, 30)
        ),
        example=(3,),
        hints=[
            "The base case is `n == 0`. There is nothing to print, so just return.",
            "`print_evens(n - 1)` prints all the numbers except the last one. What is the "
            "last one?",
            "Make the recursive call first. After it, print `2 * n`.",
        ],
        explanation="A line after the recursive call runs when that call has finished. So the "
        "largest number is printed last.",
        minutes=4,
    ),
    Code(
        id="handshakes",
        level=1,
        title="Handshakes",
        statement="""
            There are `n` people in a room, where `n` is 1 or more. Each person shakes hands once
            with every other person. Write `handshakes(n)`, which returns the number of handshakes.
            For example, `handshakes(1)` returns `0`, and `handshakes(4)` returns `6`.

            Use recursion and no loops.
            """,
        function="handshakes",
        starter="def handshakes(n):\n    ...",
        solution="""
            def handshakes(n):
                if n == 1:
                    return 0
                return handshakes(n - 1) + (n - 1)
            """,
        check=Returns(
            [1, 2, 3, 4, 7, 12], forbid=["loops"], more=lambda random: random.randint(1, 30)
        ),
        example=(4,),
        hints=[
            "The base case is one person, who has nobody to shake hands with.",
            "Suppose that `n - 1` people have finished shaking hands. One more person "
            "comes in. How many hands does that person shake?",
            "Add `n - 1` to the result of `handshakes(n - 1)`, and return the sum.",
        ],
        explanation="The last person shakes hands with each of the others. The recursive call "
        "counts the handshakes among those others.",
        minutes=4,
    ),
    Code(
        id="count-sevens",
        level=2,
        title="Count the sevens",
        statement="""
            Write `count_sevens(n)`. It returns how many digits of the whole number `n` are 7, where
            `n` is 0 or more. For example, `count_sevens(7170)` returns `2`.

            Use recursion and no loops. Do not use `str`.
            """,
        function="count_sevens",
        starter="def count_sevens(n):\n    ...",
        solution="""
            def count_sevens(n):
                if n == 0:
                    return 0
                rest = count_sevens(n // 10)
                if n % 10 == 7:
                    return rest + 1
                return rest
            """,
        check=Returns(
            [0, 1, 7, 8, 17, 70, 77, 107, 689, 717, 7170, 2345, 7707787],
            forbid=["loops", "str"],
            more=lambda random: digits(random, "7777001234689"),
        ),
        example=(7170,),
        hints=[
            "`n % 10` is the last digit. `n // 10` is the number without its last digit.",
            "The number 0 has no sevens. For any other number, let a recursive call count "
            "the sevens in `n // 10`.",
            "If the last digit is 7, return 1 more than that count. Otherwise return the "
            "count itself.",
        ],
        explanation="Each call looks at one digit. The count travels back in the returned "
        "values, so no variable needs to be shared.",
        minutes=8,
    ),
    Code(
        id="common-divisor",
        level=2,
        title="The greatest common divisor",
        statement="""
            Write `common_divisor(a, b)`. It returns the largest whole number that divides both `a`
            and `b`. Both are 0 or more, and they are not both 0. For example,
            `common_divisor(18, 12)` returns `6`, and `common_divisor(5, 0)` returns `5`.

            Euclid found this fact: if `b` is not 0, then `a` and `b` have the same common divisors
            as `b` and `a % b`. Use recursion and no loops. Do not use `math.gcd`.
            """,
        function="common_divisor",
        starter="def common_divisor(a, b):\n    ...",
        solution="""
            def common_divisor(a, b):
                if b == 0:
                    return a
                return common_divisor(b, a % b)
            """,
        check=Returns(
            [
                (5, 0),
                (0, 4),
                (1, 1),
                (3, 1),
                (6, 3),
                (4, 6),
                (7, 5),
                (18, 12),
                (9, 9),
                (21, 13),
                (35, 84),
            ],
            forbid=["loops", "math.gcd"],
            more=_multiples,
        ),
        example=(18, 12),
        hints=[
            "The second argument gets smaller in every call. At which value must the calls stop?",
            "Every positive whole number divides 0. So when `b` is 0, the answer is `a`.",
            "Otherwise return the answer for `b` and `a % b`, in that order.",
        ],
        explanation="The remainder `a % b` is smaller than `b` and is never negative, so the "
        "second argument reaches 0. The smaller problem has the same answer, so "
        "there is nothing to combine.",
        minutes=8,
    ),
    Code(
        id="prime-factors",
        level=3,
        title="Prime factors",
        statement="""
            Write `prime_factors(n)`. It returns the list of prime numbers whose product is `n`,
            smallest first. `n` is 1 or more. For example, `prime_factors(60)` returns
            `[2, 2, 3, 5]`, and `prime_factors(1)` returns `[]`.

            Use recursion and no loops. You may write a helper function.
            """,
        function="prime_factors",
        starter="def prime_factors(n):\n    ...",
        solution="""
            def factors_from(n, divisor):
                if n == 1:
                    return []
                if n % divisor == 0:
                    return [divisor] + factors_from(n // divisor, divisor)
                return factors_from(n, divisor + 1)

            def prime_factors(n):
                return factors_from(n, 2)
            """,
        check=Returns(
            [1, 2, 3, 4, 6, 8, 9, 13, 25, 35, 60, 98, 99], forbid=["loops"], more=_product_of_primes
        ),
        example=(60,),
        hints=[
            "A loop would try the divisors 2, 3, 4 and so on. Keep the divisor in an extra "
            "parameter.",
            "Write a helper function `factors_from(n, divisor)`, and start it with the "
            "divisor 2. Its base case is `n == 1`.",
            "If `divisor` divides `n`, put it before the factors of `n // divisor`, and "
            "try the same divisor again. Otherwise try `divisor + 1`.",
        ],
        explanation="No test for prime numbers is needed. When the function reaches 4 or 6, it "
        "has already removed every 2 and every 3, so only a prime number can divide "
        "what is left.",
        points=3,
        minutes=15,
    ),
]
