"""Judge one submission. Its code runs in another process; every verdict is reached here."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, UNREADABLE, WRONG, Feedback
from hanoi_edu.classroom.collecting.stray_text import stray_writing
from hanoi_edu.classroom.files import digest
from hanoi_edu.classroom.grading.records import Verdict
from hanoi_edu.classroom.grading.runner import Outcome, Runner
from hanoi_edu.exercises.model import Code, Exercise, not_attempted
from hanoi_edu.exercises.submitted.code_cells import CodeCell, explain_syntax_error, read_cell
from hanoi_edu.exercises.submitted.dependencies import Program, defining_cells, select
from hanoi_edu.exercises.submitted.submission import DATA_URL, Submission, judge_value
from hanoi_edu.language import N_, _, get_language, ngettext

MAX_VERSIONS = 4  # of one function in one notebook
MAX_SKIPS = 3  # statements that may hang or crash before an answer is given up
_STOPS = {
    "memory": N_("This answer was stopped because it used too much memory."),
    "output": N_("This answer was stopped because it gave too much output."),
    "processes": N_("This answer was stopped because it started too many processes."),
    "crash": N_("Python itself ended or crashed while this answer ran."),
}
_COMPUTED = "_computed_answer"
# A picture in a written answer: in Markdown, in an <img> tag, or as a bare address.
_PICTURE = re.compile(
    rf"!\[[^\]\n]{{0,200}}\]\((?:attachment:|data:image/)[^)]*\)"
    rf"|<img [^<>]{{0,200}}?data:image/[^<>]*>|{DATA_URL.pattern}"
)


def grade_submission(
    submission: Submission,
    exercises: Sequence[Exercise],
    runner: Runner,
    handed_out: frozenset[str] = frozenset(),
) -> dict[str, Verdict]:
    """A verdict for each exercise. With the lines that were `handed_out`, stray text is found."""
    verdicts = {}
    for exercise in exercises:
        if exercise.is_marked_by_hand:
            verdict = _written(submission, exercise, exercises, handed_out)
        else:
            verdict = _automatic(submission, exercise, runner)
            if verdict.try_again:
                verdict = _automatic(submission, exercise, runner)
        verdicts[exercise.id] = replace(verdict, status=UNMARKED) if verdict.try_again else verdict
    return verdicts


def _automatic(submission: Submission, exercise: Exercise, runner: Runner) -> Verdict:
    if isinstance(exercise, Code):
        return _code(submission, exercise, runner)
    return _typed(submission, exercise, runner)


def _absent(exercise: Exercise) -> Verdict:
    if exercise.function_to_write:
        message = _("The notebook defines no function `{name}`. Was it renamed or deleted?")
        headline = message.format(name=exercise.function_to_write)
    else:
        headline = _("The cell for this answer is not in the notebook. Was it deleted?")
    return Verdict.of(Feedback(NOT_ATTEMPTED, headline), absent=True)


def _written(
    submission: Submission,
    exercise: Exercise,
    exercises: Sequence[Exercise],
    handed_out: frozenset[str],
) -> Verdict:
    writing = in_place = submission.writing(exercise)
    if handed_out and not any(in_place or ()):
        writing = stray_writing(submission, exercises, handed_out)
    if not (writing and any(writing)):
        return _absent(exercise) if in_place is None else Verdict.of(not_attempted())
    text, attached = writing
    unwrapped = re.sub(r"(?<=;base64,)[A-Za-z0-9+/=\s]+(?=[)\"'])", _without_spaces, text)
    images = list(dict.fromkeys([*attached, *DATA_URL.findall(unwrapped)]))
    return Verdict.of(
        Feedback(UNMARKED, _("Your teacher has not marked this answer yet.")),
        _PICTURE.sub("", unwrapped).strip("\n") if images else text,
        images=images,
        version="v" + digest(writing)[:7],
        elsewhere=writing is not in_place,
    )


def _without_spaces(match: re.Match[str]) -> str:
    return "".join(match[0].split())


def _typed(submission: Submission, exercise: Exercise, runner: Runner) -> Verdict:
    feedback, last = submission.judge_typed(exercise), submission.last_answer(exercise)
    if not any(submission.answer_calls(exercise)):
        return _absent(exercise)
    if last is None or last[1] is None:
        return Verdict.of(feedback or not_attempted())
    number, given = last[0], ast.unparse(last[1])
    if feedback:
        return _typed_verdict(exercise, feedback, given, ast.literal_eval(last[1]))
    cells = [*submission.code[: number + 1], read_cell(f"{_COMPUTED} = {given}")]
    program = select(cells, _COMPUTED, number + 1, number + 1)
    outcome, waited = _run(cells, program, _COMPUTED, None, runner)
    try:
        value = ast.literal_eval(outcome.observation)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return Verdict.of(_no_verdict() if waited else _failure(outcome, runner), given)
    feedback = judge_value(exercise, value)
    feedback = _no_verdict() if waited and feedback.status != RIGHT else feedback
    return _typed_verdict(exercise, feedback, given, value)


def _typed_verdict(exercise: Exercise, feedback: Feedback, given: str, value: Any) -> Verdict:
    spelled = "" if feedback.status == UNREADABLE else exercise.spelled(value)
    return Verdict.of(feedback, given, spelled=spelled, belief=exercise.belief(value))


class _Version(NamedTuple):
    """One way to read a notebook's answer to a code exercise."""

    name: str
    home: int  # the cell that defines the function
    program: Program


def _versions(submission: Submission, exercise: Code) -> Iterator[_Version]:
    """Last first: each definition as its own cell leaves it, and as the whole notebook does."""
    cells, tried = submission.code, set[object]()
    names = submission.function_names(exercise)
    homes = [(home, name) for name in names for home in submission.attempts(exercise, name)]
    for home, name in sorted(homes, reverse=True):
        for seen_until in (home, len(cells)):
            program = select(cells, name, home, seen_until)
            content = (name, program.unreadable, *((cells[c].source, i) for c, i in program.places))
            if content not in tried:
                if len(tried) == MAX_VERSIONS:
                    return
                tried.add(content)
                yield _Version(name, home, program)


def _code(submission: Submission, exercise: Code, runner: Runner) -> Verdict:
    """Any version that is right earns the marks. Otherwise the last one gets the feedback."""
    cells, failed = submission.code, []
    for version in _versions(submission, exercise):
        feedback = _judge_version(cells, version, exercise, runner)
        if feedback.status == RIGHT:
            return Verdict.of(feedback, cells[version.home].source)
        failed.append((version, feedback))
    if not failed:
        is_there = defining_cells(cells, exercise.function)
        return Verdict.of(not_attempted()) if is_there else _absent(exercise)
    version, feedback = next((each for each in failed if each[1].try_again), failed[0])
    return Verdict.of(feedback, cells[version.home].source)


def _judge_version(
    cells: Sequence[CodeCell], version: _Version, exercise: Code, runner: Runner
) -> Feedback:
    program = version.program
    if program.places:
        outcome, waited = _run(cells, program, version.name, exercise.request(), runner)
        if outcome.observation is None:
            feedback = _failure(outcome, runner)
        else:
            feedback = exercise.judge_observation(outcome.observation, cells[version.home].source)
        if feedback.status != RIGHT and (waited or feedback.try_again):
            return _no_verdict()
        if feedback.status == RIGHT or not program.unreadable:
            return feedback
    assert program.unreadable
    return explain_syntax_error(program.unreadable)


def _job(cells: Sequence[CodeCell], program: Program, name: str, request: Any) -> dict[str, Any]:
    return {
        "cells": {f"<cell {cell + 1}>": cells[cell].source for cell, __ in program.places},
        "statements": [(f"<cell {cell + 1}>", index) for cell, index in program.places],
        "name": name,
        "request": request,
        "language": get_language(),
    }


def _run(
    cells: Sequence[CodeCell], program: Program, name: str, request: Any, runner: Runner
) -> tuple[Outcome, bool]:
    """Run a program, and say whether the clock ran out in any try.

    If one of its top-level statements hangs or crashes, it is tried without that one.
    """
    job = _job(cells, program, name, request)
    outcomes = [runner.run(job)]
    if outcomes[0].stopped == "crash":  # something else may have ended the process
        outcomes = [runner.run(job)]
    while len(outcomes) <= MAX_SKIPS and outcomes[-1].statement in range(len(job["statements"])):
        del job["statements"][outcomes[-1].statement]
        outcomes.append(runner.run(job))
    waited = any(outcome.stopped == "clock" for outcome in outcomes)
    return outcomes[0 if outcomes[-1].observation is None else -1], waited


def _no_verdict() -> Feedback:
    return Feedback(
        UNMARKED,
        _("This answer has no mark yet, because time ran out while it was waiting."),
        (_("Either the grading computer was busy, or the code waits, as `time.sleep` does."),),
        try_again=True,
    )


def _failure(outcome: Outcome, runner: Runner) -> Feedback:
    if outcome.stopped == "clock":
        return _no_verdict()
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
