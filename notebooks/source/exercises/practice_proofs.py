"""Practice: recurrences and proofs."""

from hanoi_edu.exercises import Written

EXERCISES = [
    Written(
        id="why-halving-stops",
        level=1,
        title="Why does it stop?",
        statement="""
            ```python
            def halvings(n):
                if n == 0:
                    return 0
                return 1 + halvings(n // 2)
            ```

            Explain why `halvings(n)` stops for every whole number `n` that is 0 or more. Then say
            what happens for `halvings(-1)`, and why. In Python, `-1 // 2` is `-1`.
            """,
        solution="If n is 0, the base case returns at once. If n is 1 or more, the only "
        "recursive call has the argument n // 2. This is a whole number that is "
        "smaller than n, and it is not negative.\n\n"
        "A whole number cannot get smaller for ever without becoming negative. So "
        "after at most n recursive calls the argument is 0, and then all the calls "
        "return.\n\n"
        "For −1, the next argument is −1 again. The calls make no progress and never "
        "reach the base case, so Python stops them with a RecursionError.",
        rubric=[
            "Says that for n ≥ 1 the argument gets smaller, and stays a whole number that "
            "is not negative.",
            "Concludes that the argument must reach 0, where the base case makes no call.",
            "Says that −1 leads to −1 again, so the base case is never reached.",
        ],
        hints=[
            "Write down the arguments for `halvings(11)`. What happens to them from call to call?",
            "Show two things: the argument gets smaller, and it cannot jump past 0.",
        ],
        explanation="A base case alone does not make a function stop. Every call must also make "
        "progress towards it.",
    ),
    Written(
        id="prove-odd-sum",
        level=2,
        title="Prove that it squares",
        statement="""
            ```python
            def add_odds(n):
                if n == 0:
                    return 0
                return add_odds(n - 1) + 2 * n - 1
            ```

            Prove by induction that `add_odds(n)` returns $n^2$ for every whole number $n$ ≥ 0. Say
            clearly what you assume in the induction step, and where you use it.
            """,
        solution="Base case: add_odds(0) returns 0, which is 0².\n\n"
        "Induction step: let n be 1 or more, and assume that add_odds(n − 1) returns "
        "(n − 1)². As n is not 0, the function returns add_odds(n − 1) + 2n − 1. By "
        "the assumption, this is (n − 1)² + 2n − 1 = n² − 2n + 1 + 2n − 1 = n².\n\n"
        "So, by induction, add_odds(n) returns n² for every whole number n ≥ 0.",
        rubric=[
            "Checks the base case n = 0 against the code.",
            "Assumes the claim for the smaller argument only, and uses it for the recursive call.",
            "Shows that (n − 1)² + 2n − 1 = n², and concludes for all n ≥ 0.",
        ],
        hints=[
            "The proof has the same two cases as the function.",
            "Assume that the recursive call returns (n − 1)². Put that in the last line, "
            "and multiply out the brackets.",
        ],
        explanation="Trusting the recursive call is the same as using the assumption of an "
        "induction step.",
    ),
    Written(
        id="why-refilling-stops",
        level=3,
        title="One argument grows",
        statement="""
            ```python
            def drain(a, b):
                if b > 0:
                    return 1 + drain(a, b - 1)
                if a > 0:
                    return 1 + drain(a - 1, 2 * a)
                return 0
            ```

            A student says: "`drain(a, b)` always stops, because `a + b` gets smaller in every
            call." Give a call that shows that this reason is false. Then prove that the function
            does stop for all whole numbers `a` and `b` that are 0 or more.
            """,
        solution="drain(3, 0) calls drain(2, 6). The sum grows from 3 to 8, so the reason is "
        "false.\n\n"
        "Use induction on a. For any a, the call drain(a, b) lowers b by 1 in each "
        "call, so it reaches drain(a, 0) after b calls. It is therefore enough to show "
        "that drain(a, 0) stops.\n\n"
        "For a = 0, drain(0, 0) returns at once. Now let a be 1 or more, and assume "
        "that drain(a − 1, b) stops for every b ≥ 0. drain(a, 0) calls only drain(a − "
        "1, 2a), which stops by the assumption. So drain(a, b) stops for every b ≥ 0, "
        "and the induction is complete.",
        rubric=[
            "Gives a call with b = 0 and a ≥ 1, and shows that the sum grows.",
            "Shows that a never grows, and can stay the same for only finitely many calls. "
            "A quantity that falls in every call, such as a² + 2a + b, is also right.",
            "Concludes that the calls reach a = 0 and b = 0, by induction on a or because "
            "that quantity is a whole number that is never negative.",
        ],
        hints=[
            "Write down the arguments of all the calls for `drain(2, 1)`.",
            "Does `a` ever grow? For how many calls can it stay the same?",
            "Use induction on `a`. Assume that the function stops for `a - 1` together "
            "with any value of `b`.",
        ],
        explanation="Making progress does not mean that every argument gets smaller. Here "
        "either `a` falls, or `a` stays the same and `b` falls.",
    ),
    Written(
        id="prove-sum-by-halves",
        level=3,
        title="Prove a sum by halves",
        statement="""
            ```python
            def add_halves(items):
                if len(items) == 1:
                    return items[0]
                middle = len(items) // 2
                return add_halves(items[:middle]) + add_halves(items[middle:])
            ```

            Prove by induction on the length of the list that `add_halves(items)` returns the sum of
            the items, for every list of whole numbers that is not empty. Explain why it is not
            enough to assume the claim only for lists that are one item shorter.
            """,
        solution="Base case: a list of length 1 has the sum items[0], and the function returns "
        "that.\n\n"
        "Induction step: let the length n be 2 or more, and assume the claim for every "
        "length from 1 to n − 1. As n ≥ 2, middle = n // 2 is at least 1 and at most n "
        "− 1. So both slices have a length from 1 to n − 1, and by the assumption each "
        "call returns the sum of its slice. Every item is in exactly one slice, so the "
        "two results add up to the sum of the list. By induction, the claim holds for "
        "every length from 1.\n\n"
        "The calls are on lists of about half the length. For n = 8 they have length "
        "4, and an assumption about length 7 says nothing about them.",
        rubric=[
            "Checks the base case, a list of length 1.",
            "Assumes the claim for all shorter lists that are not empty, and says why one "
            "length is not enough.",
            "Shows that both slices are shorter and not empty, and that together they hold "
            "each item once.",
        ],
        hints=[
            "For a list of 8 items, which lengths do the two recursive calls get?",
            "Assume the claim for every length from 1 to n − 1. Before you use it, check "
            "that both slices have such a length.",
        ],
        explanation="An induction that assumes the claim for all smaller sizes is called strong "
        "induction. It fits any function whose calls are on smaller inputs, however "
        "much smaller they are.",
    ),
]
