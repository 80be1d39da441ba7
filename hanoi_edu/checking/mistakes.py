"""The one table of mistakes. Their names are stored in marks and in teachers' exercises.

A course's course.toml says which lesson explains each.
"""

from typing import NamedTuple

from hanoi_edu.language import N_


class Mistake(NamedTuple):
    """Pass each text through `_` before showing it."""

    title: str
    question: str = ""  # leads to the repair, and does not give it


_OF_BOTH = {
    "result-dropped": Mistake(
        N_("A result is not handed back"),
        N_(
            "A smaller call computes its answer and returns it. What does the line that made the "
            "call do with that answer?"
        ),
    ),
    "crash": Mistake(
        N_("It stops with an error"),
        N_("Read the error, then the line. What does each name on that line hold at that moment?"),
    ),
}

HANOI_FAULTS = _OF_BOTH | {
    "never-stops": Mistake(
        N_("It never stops"),
        N_("What must become true for your function to finish? Which line brings that closer?"),
    ),
    "base-case-off-by-one": Mistake(
        N_("The base case is off by one disk"),
        N_(
            "How many moves does a tower of 0 disks need, and a tower of 1? How many does your "
            "base case make?"
        ),
    ),
    "pegs-not-swapped": Mistake(
        N_("A smaller call needs new roles for the pegs"),
        N_("Look at the call that rebuilds. Which peg is the smaller tower standing on by then?"),
    ),
    "wrong-pegs-in-call": Mistake(
        N_("A smaller call gets the wrong pegs"),
        N_(
            "For each smaller call: where is the smaller tower at that moment, and where must it "
            "go?"
        ),
    ),
    "wrong-pegs-in-move": Mistake(
        N_("A disk moves between the wrong pegs"),
        N_("Once the way is clear, which peg is the largest disk on, and which must it reach?"),
    ),
    "hard-coded-moves": Mistake(
        N_("It uses fixed pegs or answers instead of its parameters"),
        N_(
            "Which parts of your function would stay the same if it were given other pegs, or "
            "more disks? Should they?"
        ),
    ),
    "steps-out-of-order": Mistake(
        N_("The steps are out of order"),
        N_("What must happen before the largest disk can move, and what can only happen after it?"),
    ),
    "missing-step": Mistake(
        N_("A step is missing"),
        N_("Can you point to the line that does each of the three steps?"),
    ),
    "wrong-indentation": Mistake(
        N_("A line is indented wrongly"),
        N_("Which lines belong to the base case, and which must run for every larger tower?"),
    ),
    "wrong-goal-peg": Mistake(
        N_("The tower ends on the wrong peg"),
        N_(
            "Follow the largest disk. Which peg does your code treat as the target, and is it the "
            "one you meant, for every number of disks?"
        ),
    ),
    "extra-moves": Mistake(
        N_("It makes more moves than it needs"),
        N_(
            "How often does the largest disk have to move, and how often the tower above it? How "
            "often do they move in your function?"
        ),
    ),
    "state-mishandled": Mistake(
        N_("The lists do not behave like pegs"),
        N_(
            "Does each move take one disk off the top of a list, and put that same disk on top of "
            "another? Do all the calls work on the same three lists, or on copies?"
        ),
    ),
    "miscount": Mistake(
        N_("The count of moves is wrong"),
        N_(
            "How many moves does each of the three steps make? Does each of them reach your "
            "total, exactly once?"
        ),
    ),
}

RECURSION_FAULTS = _OF_BOTH | {
    "base-case-missing": Mistake(
        N_("A base case is missing, or comes too late"),
        N_(
            "Which is the smallest input that your function can be given? What does it do with "
            "that input?"
        ),
    ),
    "base-case-wrong": Mistake(
        N_("The base case is wrong"),
        N_("For which inputs does your base case run? What is the right answer for each of them?"),
    ),
    "no-progress": Mistake(
        N_("The calls get no closer to the base case, or miss it"),
        N_(
            "Compare each call's arguments with those of the call before it. Do they get closer "
            "to the base case, and can they jump past it?"
        ),
    ),
    "wrong-smaller-call": Mistake(
        N_("A recursive call asks the wrong smaller question"),
        N_(
            "Which smaller answers would let you work out this one? Do your calls ask for exactly "
            "those?"
        ),
    ),
    "wrong-combination": Mistake(
        N_("The smaller answers are combined wrongly"),
        N_(
            "Suppose that each smaller call returns the right answer. What must this call do with "
            "those answers?"
        ),
    ),
    "early-return": Mistake(
        N_("It returns before its work is done"),
        N_("When the first smaller call finds nothing, does your function go on to the next one?"),
    ),
    "shared-state": Mistake(
        N_("Calls disturb each other through data that they share"),
        N_(
            "Which variable or list still exists after a call has returned? What is still in it "
            "when the next call begins?"
        ),
    ),
    "repeated-work": Mistake(
        N_("The same problem is solved again and again"),
        N_("Which call is made more than once? How could your function keep its answer?"),
    ),
}

MISTAKES = {
    **HANOI_FAULTS,
    **RECURSION_FAULTS,
    "printed-not-returned": Mistake(N_("The answer is printed instead of returned")),
    "missing-return": Mistake(N_("A return is missing")),
    "not-recursive": Mistake(N_("No recursion where it was asked for")),
    "recursive": Mistake(N_("Recursion where a loop was asked for")),
    "used-solver": Mistake(N_("The package's solver does the work")),
    "too-many-calls": Mistake(N_("Too many calls")),
    "wrong-value": Mistake(N_("A wrong value is returned")),
    "wrong-form": Mistake(N_("The result is not in the form that was asked for")),
    "wrong-output": Mistake(N_("Wrong lines are printed")),
    "wrong-moves": Mistake(N_("The moves are wrong")),
    "blanks-left": Mistake(N_("Blanks are left unfilled")),
    "illegal-move": Mistake(N_("A move breaks the rules")),
    "incomplete": Mistake(N_("The moves do not reach the goal")),
    "wrong-prediction": Mistake(N_("A wrong prediction")),
    "wrong-choice": Mistake(N_("A wrong option")),
    "wrong-order": Mistake(N_("Lines in an order that cannot run")),
    "forbidden": Mistake(N_("It uses something that the exercise forbids")),
    "changes-arguments": Mistake(N_("An argument is changed that should stay as it was")),
    "wrong-change": Mistake(N_("An argument is not changed in the right way")),
    "too-deep": Mistake(N_("The problem is not halved")),
    "wrong-drawing": Mistake(N_("The drawing is wrong")),
    "too-much-output": Mistake(N_("Too much text is printed")),
    "full-width": Mistake(N_("Full-width punctuation in code")),
    "syntax": Mistake(N_("Code that Python cannot read")),
}
