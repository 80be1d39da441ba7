"""The verdict on a function, from what `observe` saw. None of the learner's code runs here."""

import hashlib
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.hanoi import failing_arguments, judge_hanoi
from hanoi_edu.checking.observe import Seen
from hanoi_edu.checking.recursion import compare
from hanoi_edu.checking.recursion.compare import Difference
from hanoi_edu.checking.recursion.demands import blanks_left, broken_demand, broken_limit
from hanoi_edu.checking.recursion.differences import WrongCall, wrong_moves
from hanoi_edu.checking.recursion.endings import explain_ending, no_room, unmade_input
from hanoi_edu.checking.recursion.form_faults import no_generator
from hanoi_edu.checking.recursion.task import Expected, Task
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.records import Damaged, from_json
from hanoi_edu.checking.specs import Arguments, Draws, Hanoi, Moves, Returns
from hanoi_edu.language import _, ngettext


@dataclass(frozen=True)
class Verdict:
    """The feedback, and the facts behind it."""

    feedback: Feedback
    failing: Arguments | None = None  # the smallest input that fails
    expected: Expected | None = None  # for that input
    got: Outcome | None = None
    # What was broken, if not the answers themselves: "blanks", "solver", "recursion",
    # "no-recursion", "forbid", "most_calls", "most_depth", "changes" or "form".
    demand: str | None = None

    @property
    def signature(self) -> str:
        """Equal for two functions that fail in the same way. It reveals no code of theirs."""
        feedback = self.feedback
        drawing = feedback.picture if feedback.mistake == "wrong-drawing" else None
        described = ascii([feedback.headline, feedback.details, drawing and drawing.svg])
        return hashlib.sha256(described.encode()).hexdigest()[:16]


def judge(task: Task, observation: Any) -> Verdict:
    """Raises a ValueError only if the exercise's own solution fails."""
    try:
        return _verdict(task, from_json(Seen, observation))
    except Damaged:  # the observation comes from a process that the learner's code controls
        headline = _("The record of this function's run could not be read.")
        return Verdict(Feedback(UNREADABLE, headline))


def _verdict(task: Task, seen: Seen) -> Verdict:
    if seen.unmade:
        if seen.unmade.number not in range(len(task.inputs)):
            raise Damaged("expected the number of an input")
        return Verdict(unmade_input(task.inputs[seen.unmade.number], seen.unmade.ending))
    verdict = _on_answers(task, seen)
    feedback = verdict.feedback
    if feedback.try_again:
        return verdict
    if feedback.status != RIGHT and seen.code.blanks:
        return replace(verdict, feedback=blanks_left(seen.code.blanks), demand="blanks")
    if broken := broken_demand(task, seen, works=feedback.status == RIGHT):
        return replace(verdict, demand=broken[0], feedback=broken[1])
    if feedback.status == WRONG and seen.code.uses_caret:
        caret = _("In Python, `^` is not a power. A power is written with `**`, as in `5 ** 2`.")
        feedback = replace(feedback, details=(*feedback.details, caret))
    if verdict.got and verdict.got.carried:
        note = _(
            "The check tried smaller inputs first, and your function keeps a list or "
            "dictionary from one run to the next. Could something left in it be the cause?"
        )
        feedback = replace(feedback, advice=(*feedback.advice, note))
    if feedback.status == WRONG and seen.emptied_memos:
        note = _(
            "`{name}` held answers from earlier runs. The check ran your function without them, "
            "as a new kernel would."
        ).format(name=seen.emptied_memos[0])
        feedback = replace(feedback, advice=(*feedback.advice, note))
    return replace(verdict, feedback=feedback)


def _on_answers(task: Task, seen: Seen) -> Verdict:
    """The verdict on what the function does, whatever its code is like."""
    spec = task.spec
    if isinstance(spec, Hanoi):
        if seen.evidence is None:
            raise Damaged("expected evidence")
        feedback = judge_hanoi(seen.evidence, spec.returns, fixed_form=spec.form != "any")
        return Verdict(feedback, failing_arguments(seen.evidence))
    if isinstance(spec, Moves):
        fault = _first_wrong_moves(task, spec, seen.outcomes)
    else:
        fault = _first_wrong_call(task, seen.outcomes)
    if fault is None and len(seen.outcomes) != len(task.inputs):
        raise Damaged("expected an outcome for each input")
    if fault is None and isinstance(spec, Draws):
        return Verdict(replace(_passed(task), picture=compare.fullest_drawing(seen.outcomes)))
    return fault or Verdict(_passed(task))


def _first_wrong_call(task: Task, outcomes: list[Outcome]) -> Verdict | None:
    spec = task.spec
    for args, expected, got in zip(task.inputs, task.reference.expected, outcomes, strict=False):
        needs_value = isinstance(spec, Returns) and not (spec.changes and expected.result is None)
        needs_value = needs_value and not getattr(spec, "generator", False)
        if got.ending and 0 < got.ending.room <= 2 * expected.call_count:
            return Verdict(no_room(task.call_text(args), got.ending), args, expected, got)
        if got.ending and (fault := explain_ending(task.call_text(args), got, needs_value)):
            return Verdict(fault, args, expected, got)
        if isinstance(spec, Returns) and spec.generator and not got.is_generator:
            return Verdict(no_generator(task.call_text(args), got), args, expected, got, "form")
        if difference := compare.difference(spec, args, expected, got, task.definitions):
            fault = WrongCall(task, args, expected, got).explain(difference)
            demand = "changes" if difference is Difference.NOT_KEPT else None
            return Verdict(fault, args, expected, got, demand)
        if broken := broken_limit(task, args, expected, got):
            return Verdict(broken[1], args, expected, got, broken[0])
    return None


def _first_wrong_moves(task: Task, spec: Moves, outcomes: list[Outcome]) -> Verdict | None:
    finished = list(takewhile(lambda got: not got.ending, outcomes))
    faults = compare.move_faults(spec, task.inputs, finished)
    for args, got, fault in zip(task.inputs, outcomes, [*faults, None], strict=False):
        call = task.call_text(args)
        fault = wrong_moves(call, spec, got, fault) if fault else explain_ending(call, got, True)
        if fault:
            return Verdict(fault, args, None, got)
    return None


def _passed(task: Task) -> Feedback:
    count = len(task.inputs)
    if task.holds_back:
        headline = ngettext(
            "Right so far: `{name}` works on the {count} input that was tried.",
            "Right so far: `{name}` works on the {count} inputs that were tried.",
            count,
        )
        detail = _(
            "Further inputs are held back, and are tried when your work is graded. Test your "
            "function on larger and less usual inputs yourself."
        )
        return Feedback(RIGHT, headline.format(name=task.function, count=count), (detail,))
    headline = ngettext(
        "Right: `{name}` works on the {count} input that was tried.",
        "Right: `{name}` works on all {count} inputs that were tried.",
        count,
    )
    return Feedback(RIGHT, headline.format(name=task.function, count=count))
