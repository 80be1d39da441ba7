"""The tutor of an ordering exercise. Every line is right there, so only its place can be wrong."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, Feedback
from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.recursion.judge import judge
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.source import define
from hanoi_edu.checking.specs import Arguments
from hanoi_edu.language import _
from hanoi_edu.tutor.explaining import explain

_MOST_MOVES = 3  # of one line, that are tried


def explain_order(
    fn: Callable[..., Any],
    task: Task,
    feedback: Feedback,
    failing: Arguments | None,
    lines: list[str],
    places: list[int],
) -> Feedback:
    """Add the marked tree and a misplaced line. `places` has each line's index in the solution."""
    explained = explain(fn, task, feedback, failing)
    feedback = replace(feedback, tree=explained.tree, blamed_call=explained.blamed_call)
    with restrained(fn) as restraint:
        if not restraint.may_repeat:
            return restraint.noted(feedback)
    text = dict(zip(places, lines, strict=True))
    index, words = _misplaced(
        places, lines, lambda order: _passes(task, [text[each] for each in order])
    )
    line = lines[index].strip()  # the rows of a card have no numbers
    question = _("What must have happened before that line runs, and what can only come after it?")
    # The judge's lines and questions are about changing code, which is not asked for here.
    others = "" if "│" in feedback.code or feedback.code.strip() == line else feedback.code
    return replace(
        feedback,
        code="\n\n".join(filter(None, [others, line])),
        advice=(words.format(code=line), question),
        line=index + 1,
    )


def _misplaced(
    places: list[int], lines: list[str], passes: Callable[[list[int]], bool]
) -> tuple[int, str]:
    """The index of a line that is out of place, and a sentence that says how that is known."""

    def disorder(move: tuple[int, list[int]]) -> int:
        return sum(a > b for a, b in combinations(move[1], 2))

    for index, order in sorted(_moves(places, lines), key=disorder)[:_MOST_MOVES]:
        if passes(order):
            return index, _(
                "The function becomes right when the line `{code}` is moved to another place."
            )
    # The solution's order passes, and this one fails. Find the line at which that changes.
    differing = [index for index, place in enumerate(places) if place != min(places[index:])]
    fails = (i for i in differing if not passes([*places[: i + 1], *sorted(places[i + 1 :])]))
    words = _("The lines above `{code}` can stay where they are. Look at that line next.")
    return next(fails, differing[-1] if differing else 0), words


def _moves(places: list[int], lines: list[str]) -> Iterator[tuple[int, list[int]]]:
    """Each line's index, and an order in which it is elsewhere, alone or with its own block."""
    indents = [len(line) - len(line.lstrip()) for line in lines]
    for start in range(1, len(lines)):
        later = (i for i in range(start + 1, len(lines)) if indents[i] <= indents[start])
        for end in dict.fromkeys([start + 1, next(later, len(lines))]):
            others = [*places[:start], *places[end:]]
            for new in (new for new in range(1, len(others) + 1) if new != start):
                yield start, [*others[:new], *places[start:end], *others[new:]]


def _passes(task: Task, lines: list[str]) -> bool:
    try:
        fn = define("\n".join(lines), task.function, task.given)
    except (SyntaxError, ValueError, KeyError):
        return False
    with restrained(fn, may_act=False):
        return judge(task, observe(fn, task.request())).feedback.status == RIGHT
