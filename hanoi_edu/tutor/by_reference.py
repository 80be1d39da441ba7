"""Diagnose any function by comparing it with a right one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.checking.observe import examine
from hanoi_edu.checking.recursion.endings import explain_ending
from hanoi_edu.checking.recursion.task import Expected, Task
from hanoi_edu.checking.running.exposure import Risk, exposure_of
from hanoi_edu.checking.running.observations import Observation, Outcome, observe_calls
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.values import pack
from hanoi_edu.checking.specs import Arguments, Draws, Prints, Returns, Spec
from hanoi_edu.language import _, joined
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tutor.by_rules import by_the_rules
from hanoi_edu.tutor.explaining import Explanation
from hanoi_edu.tutor.on_inputs import judged, name_of, reasons, request_for, task_for
from hanoi_edu.tutor.program import Program
from hanoi_edu.tutor.questions import Answers


def against_reference(
    fn: Callable[..., Any],
    inputs: list[Arguments],
    reference: Callable[..., Any],
    answers: Answers,
) -> Explanation:
    known = _observed_reference(inputs, reference)
    if known is None:
        return Explanation(_without_reference(fn, inputs, reference))
    expected = list(map(Expected.of, known.outcomes))
    specs = _specs(inputs, known.outcomes)
    tasks = [task_for(fn, spec, expected, known.code.solvers) for spec in specs]
    return judged(fn, tasks, examine(fn, request_for(fn, inputs)), answers, reference)


def _without_reference(
    fn: Callable[..., Any], inputs: list[Arguments], reference: Callable[..., Any]
) -> Feedback:
    """The reference may not be run, so only its code shows anything."""
    gives_value = Program(Reach(reference)).always_returns_a_value(name_of(reference))
    feedback = by_the_rules(fn, inputs, needs_value=gives_value)
    detail = _(
        "The reference was not run to its end, as it could change a file or act outside Python "
        "in another way. To compare the answers, give a reference that only works them out."
    )
    return replace(feedback, details=(*feedback.details, detail))


def _observed_reference(
    inputs: list[Arguments], reference: Callable[..., Any]
) -> Observation | None:
    """None if the reference would act outside the process."""
    if not callable(reference):
        message = _(
            "reference must be a right function, with no brackets after it. It was {value}."
        )
        raise TypeError(message.format(value=describe(reference)))
    seen = _seen_if_harmless(reference, inputs)
    if seen is None:
        return None
    call = Task(Returns(inputs), name_of(reference), "").call_text(inputs[len(seen.outcomes) - 1])
    if fault := explain_ending(call, seen.outcomes[-1], needs_value=False):
        raise ValueError(
            joined([_("The reference itself fails."), *reasons(fault, seen.outcomes[-1])])
        )
    return seen


def _seen_if_harmless(reference: Callable[..., Any], inputs: list[Arguments]) -> Observation | None:
    if exposure_of(reference, inputs).risk is Risk.OPEN:
        return None
    with restrained(reference, may_act=False) as restraint:
        seen = observe_calls(reference, request_for(reference, inputs))
    return None if restraint.acts else seen


def _specs(inputs: list[Arguments], outcomes: list[Outcome]) -> list[Spec]:
    """A check for each thing that the reference does: return, draw, print, change its arguments.

    Beside a real result, a changed argument is taken for working space, and is not compared.
    """
    results = [outcome.result for outcome in outcomes if outcome.result is not None]
    specs: list[Spec] = [Returns(inputs, recursive=None)] if results else []
    if any(outcome.pens for outcome in outcomes):
        specs.append(Draws(inputs, recursive=None))
    if any(outcome.output for outcome in outcomes):
        specs.append(Prints(inputs, recursive=None))
    pairs = zip(inputs, outcomes, strict=True)
    changes = any(pack(args) != pack(got.arguments) and not got.pens for args, got in pairs)
    if changes and all(type(result) is bool for result in results):
        specs.append(Returns(inputs, recursive=None, changes=True))
    return specs or [Returns(inputs, recursive=None)]
