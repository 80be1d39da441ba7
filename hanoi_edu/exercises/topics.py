"""The topics by which exercises are chosen for practice and homework."""

from typing import NamedTuple

from hanoi_edu.language import N_

LEVELS = (1, 2, 3)  # a first step, ordinary homework, a hard exam question


class Topic(NamedTuple):
    title: str  # translated when shown
    lesson: int  # the lesson that teaches it


# An id never changes, as commands and the names of notebooks use it.
TOPICS = {
    "hanoi": Topic(N_("The Tower of Hanoi"), 3),
    "numbers": Topic(N_("Recursion on numbers"), 3),
    "tracing": Topic(N_("Tracing calls"), 4),
    "proofs": Topic(N_("Recurrences and proofs"), 5),
    "divide": Topic(N_("Divide and conquer"), 7),
    "memo": Topic(N_("Memoisation"), 8),
    "strings": Topic(N_("Strings"), 13),
    "lists": Topic(N_("Lists"), 13),
    "nested": Topic(N_("Nested data"), 14),
    "trees": Topic(N_("Binary trees"), 14),
    "choices": Topic(N_("Every choice"), 15),
    "backtracking": Topic(N_("Backtracking"), 16),
    "fractals": Topic(N_("Fractals"), 17),
}
