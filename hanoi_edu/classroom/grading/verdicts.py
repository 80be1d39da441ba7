"""Judge one submission. Its code runs in another process; every verdict is reached here."""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNMARKED, UNREADABLE, Feedback
from hanoi_edu.classroom.collecting.stray_text import HandedOut
from hanoi_edu.classroom.files import digest
from hanoi_edu.classroom.grading.code_verdicts import explained, judge_code
from hanoi_edu.classroom.grading.jobs import AnswerRunner, failure, no_verdict
from hanoi_edu.classroom.grading.judged import Judged, absent, referred
from hanoi_edu.classroom.grading.records import AnswerRecord, shortened
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.kinds.base import Exercise, not_attempted
from hanoi_edu.exercises.submitted.code_cells import read_cell
from hanoi_edu.exercises.submitted.stamps import passed_code
from hanoi_edu.exercises.submitted.submission import DATA_URL, Submission, judge_value
from hanoi_edu.exercises.submitted.versions import versions_at
from hanoi_edu.language import _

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
    handed_out: HandedOut | None = None,
    other_files: str = "",
) -> dict[str, AnswerRecord]:
    """A verdict for each exercise. With `handed_out`, a misplaced proof is looked for too."""
    verdicts = {}
    to_explain: list[tuple[Code, Judged]] = []
    for exercise in exercises:
        if exercise.is_marked_by_hand:
            verdicts[exercise.id] = _written(submission, exercise, handed_out, other_files)
            continue
        judged = _automatic(submission, exercise, runner)
        if judged.feedback.try_again:
            judged = _automatic(submission, exercise, runner)
        verdict = judged.record()
        verdicts[exercise.id] = replace(verdict, status=UNMARKED) if verdict.try_again else verdict
        if judged.can_be_explained and isinstance(exercise, Code):
            to_explain.append((exercise, judged))
    # The tutor's questions hold solutions. So they wait until every mark is settled, and the
    # process that has seen them is ended.
    for exercise, judged in to_explain:
        verdicts[exercise.id] = explained(judged, exercise, runner).record()
    if to_explain:
        runner.stop()
    return verdicts


def _automatic(submission: Submission, exercise: Exercise, runner: Runner) -> Judged:
    if isinstance(exercise, Code):
        return judge_code(submission, exercise, runner)
    return _typed(submission, exercise, runner)


def _written(
    submission: Submission, exercise: Exercise, handed_out: HandedOut | None, other_files: str
) -> AnswerRecord:
    """It is blank only if the student handed in nothing else that could be the answer."""
    in_place = submission.writing(exercise)
    stray = handed_out.stray_writing(submission) if handed_out else ("", [])
    is_in_place = any(in_place or ())
    writing, more = (in_place, stray) if in_place and is_in_place else (stray, ("", []))
    if not (any(writing) or other_files):
        return (absent(exercise) if in_place is None else Judged(not_attempted())).record()
    (text, images), (other_text, other_images) = _split_pictures(*writing), _split_pictures(*more)
    return AnswerRecord.of(
        Feedback(UNMARKED, _("Your teacher has not marked this answer yet.")),
        text,
        images=images + other_images,
        version="v" + digest(writing if any(writing) else other_files)[:7],
        elsewhere=any(writing) and not is_in_place,
        in_files=bool(other_files) and not is_in_place,
        other_text=shortened(other_text),
    )


def _split_pictures(text: str, attached: Sequence[str]) -> tuple[str, list[str]]:
    unwrapped = re.sub(r"(?<=;base64,)[A-Za-z0-9+/=\s]+(?=[)\"'])", _without_spaces, text)
    images = list(dict.fromkeys([*attached, *DATA_URL.findall(unwrapped)]))
    return _PICTURE.sub("", unwrapped).strip("\n") if images else text, images


def _without_spaces(match: re.Match[str]) -> str:
    return "".join(match[0].split())


def _typed(submission: Submission, exercise: Exercise, runner: Runner) -> Judged:
    feedback, last = submission.judge_typed(exercise), submission.last_answer(exercise)
    if not any(submission.answer_calls(exercise)):
        return absent(exercise)
    if last is None or last[1] is None:
        return Judged(feedback or not_attempted())
    number, given = last[0], ast.unparse(last[1])
    if feedback:
        return _typed_verdict(exercise, feedback, given, ast.literal_eval(last[1]))
    cells = [*submission.code[: number + 1], read_cell(f"{_COMPUTED} = {given}")]
    version = next(versions_at(cells, _COMPUTED, number + 1))
    run = AnswerRunner(cells, runner).run(version.places, _COMPUTED, None)
    outcome, waited = run.outcome, run.waited
    try:
        value = ast.literal_eval(outcome.observation)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        feedback = no_verdict() if waited else failure(outcome, runner)
        verdict = Judged(feedback, given)
    else:
        feedback = judge_value(exercise, value)
        feedback = no_verdict() if waited and feedback.status != RIGHT else feedback
        verdict = _typed_verdict(exercise, feedback, given, value)
    is_passed = submission.sources[number].strip() in passed_code(submission.cells, exercise.id)
    if is_passed and feedback.status != RIGHT and not feedback.try_again:
        return referred("saved-right", feedback, given)
    return verdict


def _typed_verdict(exercise: Exercise, feedback: Feedback, given: str, value: Any) -> Judged:
    spelled = "" if feedback.status == UNREADABLE else exercise.spelled(value)
    return Judged(feedback, given, {"spelled": spelled, "belief": exercise.belief(value)})
