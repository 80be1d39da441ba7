"""Judge one submission. Its code runs in another process; every verdict is reached here."""

import ast
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, UNREADABLE, WRONG, Feedback
from hanoi_edu.classroom.files import digest
from hanoi_edu.classroom.grading.runner import Outcome, Runner
from hanoi_edu.exercises import judging
from hanoi_edu.exercises.model import Choose, Code, Exercise, Predict, Written
from hanoi_edu.exercises.submitted.code_cells import CodeCell, explain_syntax_error, read_cell
from hanoi_edu.exercises.submitted.dependencies import Program, defining_cells, select
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.exercises.typed import matches
from hanoi_edu.language import N_, _, get_language

MAX_VERSIONS = 4  # of one function in one notebook
MAX_SKIPS = 3  # statements that may hang or crash before an answer is given up
MAX_SHOWN = 20_000  # characters of an answer
_STOPS = {
    "time": N_("This answer was stopped after {seconds:g} seconds."),
    "memory": N_("This answer was stopped because it used too much memory."),
    "output": N_("This answer was stopped because it gave too much output."),
    "processes": N_("This answer was stopped because it started too many processes."),
    "crash": N_("Python itself ended or crashed while this answer ran."),
}
_COMPUTED = "_computed_answer"


def grade_submission(
    submission: Submission, exercises: Sequence[Exercise], runner: Runner
) -> dict[str, dict[str, Any]]:
    """A JSON record for each exercise."""
    records = {}
    for exercise in exercises:
        if isinstance(exercise, Written):
            records[exercise.id] = _written(submission, exercise)
        elif isinstance(exercise, Code):
            records[exercise.id] = _code(submission, exercise, runner)
        else:
            records[exercise.id] = _literal(submission, exercise, runner)
    return records


def _record(feedback: Feedback, given: str = "", **more: Any) -> dict[str, Any]:
    return {
        "status": feedback.status,
        "headline": feedback.headline,
        "mistake": feedback.mistake,
        "lesson": feedback.lesson,
        "html": feedback._repr_html_(),
        "given": given if len(given) <= MAX_SHOWN else given[:MAX_SHOWN] + "…",
        **more,
    }


def _absent(exercise: Exercise) -> dict[str, Any]:
    if isinstance(exercise, Code):
        message = _("The notebook defines no function `{name}`. Was it renamed or deleted?")
        headline = message.format(name=exercise.function)
    else:
        headline = _("The cell for this answer is not in the notebook. Was it deleted?")
    return _record(Feedback(NOT_ATTEMPTED, headline), absent=True)


def _written(submission: Submission, exercise: Written) -> dict[str, Any]:
    writing = submission.writing(exercise)
    if writing is None:
        return _absent(exercise)
    text, images = writing
    if not (text or images):
        return _record(judging.not_attempted())
    feedback = Feedback(UNMARKED, _("Your teacher has not marked this answer yet."))
    return _record(feedback, text, images=images, version="v" + digest(writing)[:7])


def _literal(submission: Submission, exercise: Exercise, runner: Runner) -> dict[str, Any]:
    last = submission.last_answer(exercise)
    if last is None:
        is_there = any(submission.answer_calls(exercise))
        return _record(judging.not_attempted()) if is_there else _absent(exercise)
    number, argument = last
    if argument is None:
        return _record(explain_syntax_error(submission.code[number]))
    given = ast.unparse(argument)
    try:
        value = ast.literal_eval(argument)
    except (ValueError, TypeError, RecursionError):  # as in `.answer(2**5 - 1)`
        cells = [*submission.code[: number + 1], read_cell(f"{_COMPUTED} = {given}")]
        program = select(cells, _COMPUTED, number + 1, number + 1)
        outcome = _run(cells, program, _COMPUTED, None, runner)
        try:
            value = ast.literal_eval(outcome.observation)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return _record(_failure(outcome, runner), given)
    return _record(_judge_literal(exercise, value), given, belief=_belief(exercise, value))


def _belief(exercise: Exercise, value: Any) -> str:
    """The chosen option, or the reply to a known wrong prediction, not yet translated."""
    if isinstance(exercise, Choose):
        options = dict(zip(ascii_lowercase, exercise.options, strict=False))
        return options.get(judging.letters_in(value), [""])[0]
    known = exercise.wrong if isinstance(exercise, Predict) else ()
    return next((why for wrong, why in known if matches(wrong, value)), "")


_judged: dict[tuple[int, str, str], tuple[Exercise, Feedback]] = {}


def _judge_literal(exercise: Exercise, value: Any) -> Feedback:
    """Most of a class gives the same few answers, and an order of lines is slow to try."""
    key = (id(exercise), get_language(), repr(value))
    if key not in _judged:
        if len(_judged) > 500:
            _judged.clear()
        _judged[key] = (exercise, judging.judge_answer(exercise, value))  # keeps its id in use
    return _judged[key][1]


def _programs(submission: Submission, exercise: Code) -> Iterator[tuple[int, Program]]:
    """Each version of the answer, last first: as its own cell leaves it, and at the end."""
    cells, tried = submission.code, set[object]()
    for home in reversed(submission.attempts(exercise)):
        for seen_until in (home, len(cells)):
            program = select(cells, exercise.function, home, seen_until)
            content = (program.unreadable, *((cells[c].source, i) for c, i in program.places))
            if content not in tried:
                if len(tried) == MAX_VERSIONS:
                    return
                tried.add(content)
                yield home, program


def _code(submission: Submission, exercise: Code, runner: Runner) -> dict[str, Any]:
    """Any version that is right earns the marks. Otherwise the last one gets the feedback."""
    cells, records = submission.code, []
    for home, program in _programs(submission, exercise):
        feedback = None
        if program.places:
            outcome = _run(cells, program, exercise.function, judging.request(exercise), runner)
            if outcome.observation is None:
                feedback = _failure(outcome, runner)
            else:
                feedback = judging.judge_observation(
                    exercise, outcome.observation, cells[home].source
                )
        if feedback and feedback.status == RIGHT:
            return _record(feedback, cells[home].source)
        if program.unreadable:
            feedback = explain_syntax_error(program.unreadable)
        assert feedback
        records.append(_record(feedback, cells[home].source))
    if records:
        return records[0]
    is_there = defining_cells(cells, exercise.function)
    return _record(judging.not_attempted()) if is_there else _absent(exercise)


def _run(
    cells: Sequence[CodeCell], program: Program, name: str, request: Any, runner: Runner
) -> Outcome:
    """Run a program. If one of its top-level statements hangs or crashes, try without that one."""
    statements = [(f"<cell {cell + 1}>", index) for cell, index in program.places]
    job = {
        "cells": {f"<cell {cell + 1}>": cells[cell].source for cell, __ in program.places},
        "statements": statements,
        "name": name,
        "request": request,
        "language": get_language(),
    }
    first = outcome = runner.run(job)
    for __ in range(MAX_SKIPS):
        if outcome.statement not in range(len(statements)):
            break
        del statements[outcome.statement or 0]
        outcome = runner.run(job)
    return first if outcome.observation is None else outcome


def _failure(outcome: Outcome, runner: Runner) -> Feedback:
    if outcome.stopped:
        headline = _(_STOPS[outcome.stopped]).format(seconds=runner.seconds)
        advice = _("Is there a loop that never ends, or a call that never reaches its base case?")
        if outcome.stopped in ("crash", "processes"):
            return Feedback(WRONG, headline, mistake="crash")
        return Feedback(WRONG, headline, advice=(advice,), mistake="never-stops")
    return Feedback(
        UNREADABLE,
        _("Running this answer's cell gave nothing that could be checked."),
        code=outcome.error,
        advice=(_("Run every cell once before you hand in, and look for errors."),),
        mistake="crash",
    )
