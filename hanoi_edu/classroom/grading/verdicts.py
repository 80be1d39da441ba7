"""Judge one submission. Its code runs in another process; every verdict is reached here."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.running.guard import Refused
from hanoi_edu.classroom.collecting.stray_text import HandedOut
from hanoi_edu.classroom.files import digest
from hanoi_edu.classroom.grading.jobs import AnswerRunner, JobRun, failure, no_verdict
from hanoi_edu.classroom.grading.records import REFERRALS, AnswerRecord, in_final_words, shortened
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.kinds.base import Exercise, not_attempted
from hanoi_edu.exercises.submitted.code_cells import explain_syntax_error, read_cell
from hanoi_edu.exercises.submitted.dependencies import defining_cells
from hanoi_edu.exercises.submitted.stamps import passed_code
from hanoi_edu.exercises.submitted.submission import DATA_URL, Submission, judge_value
from hanoi_edu.exercises.submitted.versions import Version, versions_at, versions_of
from hanoi_edu.language import _, joined

MAX_REPLIES_KEPT = 100
_COMPUTED = "_computed_answer"
_REFUSAL = re.compile(rf"\b{Refused.__name__}: [^`\n]+")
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
    to_explain: list[tuple[Code, JobRun]] = []
    for exercise in exercises:
        if exercise.is_marked_by_hand:
            verdicts[exercise.id] = _written(submission, exercise, handed_out, other_files)
            continue
        verdict, run = _automatic(submission, exercise, runner)
        if verdict.try_again:
            verdict, run = _automatic(submission, exercise, runner)
        verdicts[exercise.id] = replace(verdict, status=UNMARKED) if verdict.try_again else verdict
        if verdict.status == WRONG and run and isinstance(exercise, Code):
            to_explain.append((exercise, run))
    # The tutor's questions hold solutions. So they wait until every mark is settled, and the
    # process that has seen them is ended.
    for exercise, run in to_explain:
        verdicts[exercise.id] = _explained(verdicts[exercise.id], exercise, run, runner)
    if to_explain:
        runner.stop()
    return verdicts


def _automatic(
    submission: Submission, exercise: Exercise, runner: Runner
) -> tuple[AnswerRecord, JobRun | None]:
    """The verdict, and for a function the run whose observation it rests on."""
    if isinstance(exercise, Code):
        return _code(submission, exercise, runner)
    return _typed(submission, exercise, runner), None


def _absent(exercise: Exercise) -> AnswerRecord:
    if exercise.function_to_write:
        message = _("The notebook defines no function `{name}`. Was it renamed or deleted?")
        headline = message.format(name=exercise.function_to_write)
    else:
        headline = _("The cell for this answer is not in the notebook. Was it deleted?")
    return AnswerRecord.of(Feedback(NOT_ATTEMPTED, headline), absent=True)


def _written(
    submission: Submission, exercise: Exercise, handed_out: HandedOut | None, other_files: str
) -> AnswerRecord:
    """It is blank only if the student handed in nothing else that could be the answer."""
    in_place = submission.writing(exercise)
    stray = handed_out.stray_writing(submission) if handed_out else ("", [])
    is_in_place = any(in_place or ())
    writing, more = (in_place, stray) if in_place and is_in_place else (stray, ("", []))
    if not (any(writing) or other_files):
        return _absent(exercise) if in_place is None else AnswerRecord.of(not_attempted())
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


def _typed(submission: Submission, exercise: Exercise, runner: Runner) -> AnswerRecord:
    feedback, last = submission.judge_typed(exercise), submission.last_answer(exercise)
    if not any(submission.answer_calls(exercise)):
        return _absent(exercise)
    if last is None or last[1] is None:
        return AnswerRecord.of(feedback or not_attempted())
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
        verdict = AnswerRecord.of(feedback, given)
    else:
        feedback = judge_value(exercise, value)
        feedback = no_verdict() if waited and feedback.status != RIGHT else feedback
        verdict = _typed_verdict(exercise, feedback, given, value)
    is_passed = submission.sources[number].strip() in passed_code(submission.cells, exercise.id)
    if is_passed and feedback.status != RIGHT and not feedback.try_again:
        return _referred("saved-right", feedback, given)
    return verdict


def _typed_verdict(exercise: Exercise, feedback: Feedback, given: str, value: Any) -> AnswerRecord:
    spelled = "" if feedback.status == UNREADABLE else exercise.spelled(value)
    return AnswerRecord.of(feedback, given, spelled=spelled, belief=exercise.belief(value))


def _code(
    submission: Submission, exercise: Code, runner: Runner
) -> tuple[AnswerRecord, JobRun | None]:
    """Any version that is right earns the marks. Otherwise the last one gets the feedback."""
    cells, answer_runner = submission.code, AnswerRunner(submission.code, runner)
    failed: list[tuple[Version, Feedback, JobRun | None]] = []
    for version in versions_of(submission, exercise):
        feedback, run = _judge_version(version, exercise, answer_runner)
        if feedback.status == RIGHT:
            return AnswerRecord.of(feedback, cells[version.home].source), run
        if not version.is_starter:
            failed.append((version, feedback, run))
    if not failed:
        is_there = defining_cells(cells, exercise.function)
        verdict = AnswerRecord.of(not_attempted()) if is_there else _absent(exercise)
        if passed_code(submission.cells, exercise.id):  # as when `%run` defined the function
            verdict = _referred("saved-right", Feedback(NOT_ATTEMPTED, verdict.headline), "")
        return verdict, None
    version, feedback, run = next((each for each in failed if each[1].try_again), failed[0])
    if not feedback.try_again and (referred := _for_teacher(submission, exercise, failed)):
        return referred, None
    return AnswerRecord.of(feedback, cells[version.home].source), run


def _for_teacher(
    submission: Submission,
    exercise: Code,
    failed: Sequence[tuple[Version, Feedback, JobRun | None]],
) -> AnswerRecord | None:
    """No mark, if the guard stopped a version, or if one fails where its card passed it."""
    for version, feedback, run in failed:
        if refusal := _REFUSAL.search(f"{feedback!r}\n{run.outcome.refusal if run else ''}"):
            failure = Feedback(feedback.status, refusal[0], code=feedback.code)
            return _referred("refused", failure, submission.code[version.home].source)
    passed = passed_code(submission.cells, exercise.id)
    checked = [each for each in failed if submission.sources[each[0].home].strip() in passed]
    if not checked:
        return None
    version, feedback, run = checked[0]
    if run and exercise.fails_on_unseen_input(run.outcome.observation):
        return None
    return _referred("saved-right", feedback, submission.code[version.home].source)


def _referred(referral: str, failure: Feedback, given: str) -> AnswerRecord:
    failure = in_final_words(failure)
    found = _("Grading found this: {failure}").format(failure=failure.headline)
    feedback = Feedback(
        UNMARKED,
        _("This answer has no mark yet. Your teacher will look at it."),
        (_(REFERRALS[referral]), found, *failure.details),
        code=failure.code,
    )
    summary = joined([failure.headline, *(failure.details[:1] or failure.code.splitlines()[:1])])
    return AnswerRecord.of(feedback, given, referral=referral, failure=summary[:500])


def _judge_version(
    version: Version, exercise: Code, answer_runner: AnswerRunner
) -> tuple[Feedback, JobRun | None]:
    if version.places:
        run = answer_runner.run(version.places, version.name, exercise.request())
        seen = run.outcome.observation
        if seen is None:
            feedback = failure(run.outcome, answer_runner.runner)
        else:
            feedback = exercise.judge_observation(seen, answer_runner.cells[version.home].source)
        if feedback.status != RIGHT and (run.waited or feedback.try_again):
            return no_verdict(), None
        if feedback.status == RIGHT or not version.unreadable:
            return _naming_skipped(feedback, run), None if seen is None else run
    assert version.unreadable
    return explain_syntax_error(version.unreadable), None


def _naming_skipped(feedback: Feedback, run: JobRun) -> Feedback:
    message = _("The statement `{line}` did not finish, so it was left out.")
    skipped = [message.format(line=line) for line in run.skipped if feedback.status != RIGHT]
    return replace(feedback, details=(*feedback.details, *skipped))


_replies: dict[str, Any] = {}  # the tutor's, by the digest of the job


def _explained(verdict: AnswerRecord, exercise: Code, run: JobRun, runner: Runner) -> AnswerRecord:
    """The same mark, with the tutor's account of the fault if it gives one."""

    def send(question: dict[str, Any]) -> Any:
        job = {**run.job, "question": question}
        key = digest(job)
        if key not in _replies and (reply := runner.run(job).observation):
            if len(_replies) >= MAX_REPLIES_KEPT:
                _replies.clear()
            _replies[key] = reply
        return _replies.get(key)

    with suppress(Exception):  # whatever goes wrong here, the mark and its feedback stand
        feedback = exercise.judge_observation(run.outcome.observation, verdict.given, send=send)
        feedback = _naming_skipped(feedback, run)
        return AnswerRecord.of(
            replace(feedback, status=verdict.status, try_again=False), verdict.given
        )
    return verdict
