"""The sentences that are particular to Hanoi functions. The rest are in checking/mistakes.py."""

from hanoi_edu.language import N_

# By fault and step. Where the step is not known, the mistake's own question is asked.
QUESTIONS = {
    ("never-stops", "depth"): N_(
        "For which number of disks should your function make no smaller call? Does every call "
        "get closer to that number, and does it stop when it gets there?"
    ),
    ("pegs-not-swapped", "clear"): N_(
        "Look at the call that clears the way. If the smaller tower goes to the target, where can "
        "the largest disk go?"
    ),
    ("wrong-pegs-in-call", "clear"): N_(
        "Look at the call that clears the way. Where does the smaller tower start, where must it "
        "wait, and which peg does that leave as its spare?"
    ),
    ("wrong-pegs-in-call", "rebuild"): N_(
        "Look at the call that rebuilds. Where is the smaller tower by then, where must it end, "
        "and which peg does that leave as its spare?"
    ),
    ("wrong-pegs-in-move", "smallest"): N_(
        "Look at the base case. With only one disk, which peg does it leave, and which must it "
        "reach?"
    ),
    ("hard-coded-moves", "quoted"): N_(
        "A name in quotes is a string. Without quotes, it is a parameter, which holds the peg "
        "that this call was given. Which of the two do you mean?"
    ),
    ("missing-step", "clear"): N_("What lies on top of the largest disk, and what takes it away?"),
    ("missing-step", "largest"): N_(
        "Which line of your function moves the largest disk? Does a call ever get to that line?"
    ),
    ("missing-step", "rebuild"): N_(
        "When the largest disk has reached the target, where are the others? What brings them?"
    ),
    ("missing-step", "by hand"): N_(
        "The smaller tower has to move twice. Does a smaller call move it each time? The design "
        "rule says that you may trust that call."
    ),
    ("crash", "tuple"): N_(
        "`+` joins two lists, but a pair in round brackets is a tuple. Is your move inside a list?"
    ),
    ("crash", "None"): N_(
        "A call gives `None` if it has no `return`, or one with no value. Does every path through "
        "your function, the base case too, return what its caller expects?"
    ),
}

# The mistake, the headline and the question, where the moves must be returned.
LIST_FAULTS = {
    "printed": (
        "printed-not-returned",
        N_("`{call}` prints its answer, but does not return it."),
        N_(
            "`print` shows a value to you. `return` hands it to the caller. "
            "Which of the two does the waiting call need?"
        ),
    ),
    "not returned": (
        "missing-return",
        N_("`{call}` makes the right moves, but does not return them."),
        N_("Could each call build a new list from what its smaller calls return, and return it?"),
    ),
    "nested": (
        "wrong-value",
        N_("The moves are right, but your list has other lists inside it."),
        N_("`append` adds a whole list as one item. Which operator joins two lists?"),
    ),
    "flat": (
        "wrong-value",
        N_("The pegs are in the right order, but your list holds single pegs."),
        N_("Each move should be one item: a pair, in round brackets of its own."),
    ),
    "kept": (
        "wrong-value",
        N_("The first run is right, but a second one returns the old moves as well."),
        N_(
            "Your list outlives the run. Could each call build a new list, from what its smaller "
            "calls return?"
        ),
    ),
}

OTHER_FUNCTIONS = N_(
    "If it is not a Hanoi function, say which inputs to try: "
    "`he.diagnose(function, inputs=[0, 1, 2, 3])`."
)

DOUBTS = {
    "no-instance": N_(
        "This is a method, and it was handed over without an object of its class. Make an object, "
        "and hand over that object's method: `{detail}`."
    ),
    "size-is-no-number": N_(
        "I passed a number for `{detail}`, but the function uses it as something else, such as a "
        "list of disks. Put your own call in a function that takes only the number of disks, and "
        "check that function."
    ),
    "ignores-n": N_(
        "Its moves do not follow the `{detail}` that I pass. It also reads a variable from "
        "outside, which may have been set for one size of tower. Inside the function, work out "
        "all that depends on the number of disks."
    ),
    "needs-setting-up": N_(
        "It stopped with an error, but it uses a variable from outside that other code may have "
        "to set up first. If it works when you call it, put that code and your call in a function "
        "that takes only `n`, and check that function."
    ),
    "not-hanoi": N_("It gives no moves, and nothing shows that it is about the Tower of Hanoi."),
    "no-size": N_(
        "The check found no parameter for the number of disks. Give your function one, as in "
        "`hanoi(n, source, spare, target)`."
    ),
    "parameters": N_(
        "I could not tell what each parameter is for. Name them `n`, `source`, `spare` and "
        "`target`, and give any others a default value."
    ),
    "call-failed": N_(
        "It stopped with an error however I called it, but I may have given it the wrong kind of "
        "pegs. If it works when you call it, put that call in a function that takes only `n`, and "
        "check that function."
    ),
    "no-moves": N_(
        "The check found no moves that it could be sure of. Print or return each move with its "
        "two pegs, as in `A -> C`."
    ),
    "two-channels": N_(
        "It gives its moves in two ways, and they disagree. Keep only one, or choose with "
        '`moves="printed"`, `"returned"`, `"appended"` or `"lists"` in `he.diagnose`.'
    ),
    "roles": N_(
        "It moves the tower perfectly, but perhaps not between the pegs you meant. Name the "
        "parameters `source`, `spare` and `target`, or say which is which with `source=` and "
        "`target=` in `he.diagnose`."
    ),
    "counter": N_(
        "Its moves are right. It also returns or keeps a number that is not the number of moves, "
        "and I cannot tell whether it should be. Take that number out, or keep it in a variable "
        "named `moves` if it is meant to count them."
    ),
    "acts-outside": N_(
        "To be sure of it, I would have to run it again, and it may act outside Python, such as by "
        "writing to a file. Take those lines out while you check it."
    ),
    "unusual": N_(
        "It is not a kind of function that I can follow. Write it with `def`, as in "
        "`hanoi(n, source, spare, target)`."
    ),
}
