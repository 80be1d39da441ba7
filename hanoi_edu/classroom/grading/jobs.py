"""Run one answer's statements in the student's process, and word the ways in which that fails."""

import ast
from collections.abc import Sequence
from typing import Any, NamedTuple

from hanoi_edu.checking.feedback import UNMARKED, UNREADABLE, WRONG, Feedback
from hanoi_edu.classroom.grading.runner import JobOutcome, Runner
from hanoi_edu.exercises.submitted.code_cells import CodeCell
from hanoi_edu.exercises.submitted.dependencies import Place
from hanoi_edu.language import N_, _, get_language, ngettext

MAX_SKIPS = 10  # statements that may hang or crash before an answer is given up
_STOPS = {
    "memory": N_("This answer was stopped because it used too much memory."),
    "output": N_("This answer was stopped because it gave too much output."),
    "processes": N_("This answer was stopped because it started too many processes."),
    "crash": N_("Python itself ended or crashed while this answer ran."),
}


class JobRun(NamedTuple):
    job: dict[str, Any]  # without the statements that were skipped
    outcome: JobOutcome
    waited: bool  # whether the clock ran out in any try
    skipped: list[str]  # the first line of each statement that did not finish


class AnswerRunner:
    """Runs the programs of one answer. A statement that hangs or crashes is left out of all."""

    def __init__(self, cells: Sequence[CodeCell], runner: Runner) -> None:
        self.cells, self.runner = cells, runner
        self.unfinished: dict[Place, JobOutcome] = {}

    def run(self, places: Sequence[Place], name: str, request: Any) -> JobRun:
        while True:
            kept = [place for place in places if place not in self.unfinished]
            job = {
                "cells": {f"<cell {cell + 1}>": self.cells[cell].source for cell, __ in kept},
                "statements": [(f"<cell {cell + 1}>", index) for cell, index in kept],
                "name": name,
                "request": request,
                "language": get_language(),
            }
            outcome = self.runner.run(job)
            if outcome.stopped == "crash":  # something else may have ended the process
                outcome = self.runner.run(job)
            if outcome.statement not in range(len(kept)) or len(self.unfinished) == MAX_SKIPS:
                break
            self.unfinished[kept[outcome.statement or 0]] = outcome
        stops = {place: self.unfinished[place] for place in places if place in self.unfinished}
        waited = any(each.stopped == "clock" for each in (outcome, *stops.values()))
        if outcome.observation is None and not outcome.stopped:
            outcome = next(reversed(stops.values()), outcome)
        return JobRun(job, outcome, waited, list(map(self._first_line, stops)))

    def _first_line(self, place: Place) -> str:
        tree = self.cells[place[0]].tree
        assert tree
        return ast.unparse(tree.body[place[1]]).partition("\n")[0][:200]


def no_verdict() -> Feedback:
    return Feedback(
        UNMARKED,
        _("This answer has no mark yet, because time ran out while it was waiting."),
        (_("Either the grading computer was busy, or the code waits, as `time.sleep` does."),),
        try_again=True,
    )


def failure(outcome: JobOutcome, runner: Runner) -> Feedback:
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
