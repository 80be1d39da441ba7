"""Run one answer's statements in the student's process, and word the ways in which that fails."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hanoi_edu.checking.feedback import UNMARKED, UNREADABLE, WRONG, Feedback
from hanoi_edu.classroom.grading.runner import Outcome, Runner
from hanoi_edu.exercises.submitted.code_cells import CodeCell
from hanoi_edu.exercises.submitted.dependencies import Program
from hanoi_edu.language import N_, _, get_language, ngettext

MAX_SKIPS = 3  # statements that may hang or crash before an answer is given up
_STOPS = {
    "memory": N_("This answer was stopped because it used too much memory."),
    "output": N_("This answer was stopped because it gave too much output."),
    "processes": N_("This answer was stopped because it started too many processes."),
    "crash": N_("Python itself ended or crashed while this answer ran."),
}


class JobRun(NamedTuple):
    job: dict[str, Any]  # without the statements that were skipped
    outcome: Outcome
    waited: bool  # whether the clock ran out in any try


def run_program(
    cells: Sequence[CodeCell], program: Program, name: str, request: Any, runner: Runner
) -> JobRun:
    """If one of a program's top-level statements hangs or crashes, it is tried without that one."""
    statements = [(f"<cell {cell + 1}>", index) for cell, index in program.places]
    job = {
        "cells": {f"<cell {cell + 1}>": cells[cell].source for cell, __ in program.places},
        "statements": statements,
        "name": name,
        "request": request,
        "language": get_language(),
    }
    outcomes = [runner.run(job)]
    if outcomes[0].stopped == "crash":  # something else may have ended the process
        outcomes = [runner.run(job)]
    while len(outcomes) <= MAX_SKIPS and outcomes[-1].statement in range(len(statements)):
        del statements[outcomes[-1].statement or 0]
        outcomes.append(runner.run(job))
    waited = any(outcome.stopped == "clock" for outcome in outcomes)
    return JobRun(job, outcomes[0 if outcomes[-1].observation is None else -1], waited)


def no_verdict() -> Feedback:
    return Feedback(
        UNMARKED,
        _("This answer has no mark yet, because time ran out while it was waiting."),
        (_("Either the grading computer was busy, or the code waits, as `time.sleep` does."),),
        try_again=True,
    )


def failure(outcome: Outcome, runner: Runner) -> Feedback:
    """The feedback on an outcome that holds no observation."""
    if outcome.stopped == "clock":
        return no_verdict()
    if outcome.stopped in ("crash", "processes"):
        return Feedback(WRONG, _(_STOPS[outcome.stopped]), mistake="crash")
    if outcome.stopped:
        worked = ngettext(
            "This answer was stopped after {seconds:g} second of work.",
            "This answer was stopped after {seconds:g} seconds of work.",
            1 if runner.seconds == 1 else 2,
        ).format(seconds=runner.seconds)
        headline = worked if outcome.stopped == "time" else _(_STOPS[outcome.stopped])
        advice = _("Is there a loop that never ends, or a call that never reaches its base case?")
        return Feedback(WRONG, headline, advice=(advice,), mistake="never-stops")
    return Feedback(
        UNREADABLE,
        _("Running this answer's cell gave nothing that could be checked."),
        code=outcome.error,
        advice=(_("Run every cell once before you hand in, and look for errors."),),
        mistake="crash",
    )
