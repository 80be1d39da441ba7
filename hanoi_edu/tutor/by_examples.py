"""Diagnose any function by the results that its caller expects."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNMARKED, UNREADABLE, Feedback
from hanoi_edu.checking.observe import examine
from hanoi_edu.checking.recursion.task import Expected
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Prints, Returns, Spec
from hanoi_edu.language import _
from hanoi_edu.tutor.examples import UNKNOWN, Example
from hanoi_edu.tutor.explaining import Explanation
from hanoi_edu.tutor.on_inputs import judged, name_of, request_for, task_for
from hanoi_edu.tutor.program import Program
from hanoi_edu.tutor.questions import Answers


def against_examples(
    fn: Callable[..., Any], examples: list[Example], answers: Answers, left_out: int = 0
) -> Explanation:
    """`left_out` is the number of doctests that could not be made into examples."""
    inputs = [example.args for example in examples]
    seen = examine(fn, request_for(fn, inputs))
    is_silent = all(got.result is None for got in seen.outcomes)
    is_silent = is_silent and not Program(Reach(fn)).has_return_value(name_of(fn))
    expected = [Expected(each.result, (), each.text or "", [], 1) for each in examples]
    spec: Spec = Returns(inputs, recursive=None)
    doubt = ""
    if left_out:
        doubt = _("Some doctests were not tried, as they are no plain calls of the function.")
    if all(each.text for each in examples) and _prints_only(seen.outcomes, is_silent):
        spec = Prints(inputs, recursive=None)
        expected = [replace(each, result=None) for each in expected]
    elif any(each.result is UNKNOWN for each in examples):
        headline = _("The results in the doctests are not written as Python values.")
        advice = _("Give the expected results yourself, such as examples=[([1, 2, 3], 6)].")
        return Explanation(Feedback(UNREADABLE, headline, advice=(advice,)))
    elif is_silent and _prints_results(examples, seen.outcomes):
        spec = Prints(inputs, recursive=None)
        expected = [Expected(None, (), each.result, [], 1) for each in examples]
        doubt = _(
            "It returns nothing, so the expected result was compared with what it prints. If it "
            "should return that result, it needs a `return`."
        )
    elif is_silent and (place := _changed_place(fn, examples, seen.outcomes)) is not None:
        spec = Returns(inputs, recursive=None, changes=True)
        ends = ((*each.args[:place], each.result, *each.args[place + 1 :]) for each in examples)
        expected = [Expected(None, args, "", [], 1) for args in ends]
        doubt = _(
            "It returns nothing, so the expected result was compared with its changed argument. "
            "If it should return that result, it needs a `return`."
        )
    found = judged(fn, [task_for(fn, spec, expected, seen.code.solvers)], seen, answers)
    if not doubt:
        return found
    feedback = replace(found.feedback, details=(*found.feedback.details, doubt))
    if feedback.status == RIGHT:
        headline = _("`{name}` agrees with the examples that were tried.").format(name=name_of(fn))
        feedback = replace(feedback, status=UNMARKED, headline=headline)
    return found._replace(feedback=feedback)


def _prints_only(outcomes: list[Outcome], is_silent: bool) -> bool:
    has_output = any(got.output for got in outcomes)
    return has_output and (is_silent or all(got.result is None for got in outcomes))


def _prints_results(examples: list[Example], outcomes: list[Outcome]) -> bool:
    """True if it prints each expected text. One line may be meant as output, or as a result."""
    printed = [got.output.rstrip() for got in outcomes]
    return all(printed) and printed == [each.result for each in examples]


def _changed_place(
    fn: Callable[..., Any], examples: list[Example], outcomes: list[Outcome]
) -> int | None:
    """The index of an argument that the function changes, and that is of the expected type."""
    assigns_items = Program(Reach(fn)).assigns_items  # a wrong one may put them all back
    for example, got in zip(examples, outcomes, strict=False):
        for place, (before, after) in enumerate(zip(example.args, got.arguments, strict=False)):
            is_alike = type(before) is type(example.result)
            if is_alike and (
                pack(before) != pack(after) or (assigns_items and type(after) is list)
            ):
                return place
    return None
