"""Judge the versions of a submitted function, part by part, and have the tutor explain a fault."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, WRONG, Feedback
from hanoi_edu.checking.running.guard import Refused
from hanoi_edu.classroom.files import digest
from hanoi_edu.classroom.grading.jobs import AnswerRunner, JobRun, failure, no_verdict
from hanoi_edu.classroom.grading.judged import Judged, absent, referred
from hanoi_edu.classroom.grading.records import in_final_words
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.kinds.base import not_attempted
from hanoi_edu.exercises.kinds.parts import first_failing
from hanoi_edu.exercises.submitted.best_versions import best_versions, versions_by_function
from hanoi_edu.exercises.submitted.code_cells import explain_syntax_error
from hanoi_edu.exercises.submitted.dependencies import defining_cells
from hanoi_edu.exercises.submitted.stamps import passed_code
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.exercises.submitted.versions import Version, versions_of
from hanoi_edu.language import _

MAX_REPLIES_KEPT = 100
_REFUSAL = re.compile(rf"\b{Refused.__name__}: [^`\n]+")

_Tried = tuple[Feedback, JobRun | None]


def judge_code(submission: Submission, exercise: Code, runner: Runner) -> Judged:
    answer_runner = AnswerRunner(submission.code, runner)
    if exercise.parts:
        judged = _in_parts(submission, exercise, answer_runner)
    else:
        try_version = partial(_judge_version, exercise=exercise, answer_runner=answer_runner)
        judged = _by_one_check(submission, exercise, versions_of(submission, exercise), try_version)
    if judged.facts.get("absent"):  # a misnamed function or a loose method may deserve a mark
        return replace(judged, given=submission.in_answer_cell(exercise))
    return judged


def _in_parts(submission: Submission, exercise: Code, answer_runner: AnswerRunner) -> Judged:
    """Each part runs by itself, on the versions that earn most together."""

    @cache
    def tried(version: Version, place: int) -> _Tried:
        return _judge_version(version, exercise.part_exercises[place], answer_runner)

    def is_right(version: Version, place: int) -> bool:
        return tried(version, place)[0].status == RIGHT

    versions = versions_by_function(submission, exercise)
    best = best_versions(submission, exercise, is_right)
    note = _(
        "Another version in your notebook passes this part. Versions are not mixed: the one that "
        "earns most counts."
    )
    parts = []
    for place, part in enumerate(exercise.part_exercises):
        counted = [best[part.function]] if part.function in best else []
        others = [each for each in versions[part.function] if each not in counted]
        if any(is_right(each, place) for each in counted):
            others = []
        # Another version that fails may still be a reason for the teacher to look.
        failing = [each for each in others if not is_right(each, place)]
        judged = _by_one_check(submission, part, counted + failing, partial(tried, place=place))
        is_passed_elsewhere = len(failing) < len(others)
        parts.append(replace(judged, remark=note) if is_passed_elsewhere else judged)
    homes = sorted({each.home for each in best.values()})
    return _whole(exercise, parts, "\n\n".join(submission.code[home].source for home in homes))


def _whole(exercise: Code, parts: Sequence[Judged], given: str) -> Judged:
    feedback = exercise.combined([in_final_words(part.feedback) for part in parts])
    remarks = [
        _('Part "{title}": {problem}').format(title=result.title, problem=part.remark)
        for result, part in zip(feedback.parts, parts, strict=True)
        if part.remark
    ]
    facts = next((part.facts for part in parts if part.facts.get("referral")), {})
    is_absent = all(part.facts.get("absent") for part in parts)
    facts = {**facts, "earned": feedback.earned, "absent": is_absent}
    return Judged(replace(feedback, details=tuple(remarks)), given, facts, parts=parts)


def _by_one_check(
    submission: Submission,
    exercise: Code,
    versions: Iterable[Version],
    try_version: Callable[[Version], _Tried],
) -> Judged:
    """Any version that is right earns the marks. Otherwise the first one gets the feedback."""
    cells = submission.code
    failed: list[tuple[Version, Feedback, JobRun | None]] = []
    for version in versions:
        feedback, run = try_version(version)
        if feedback.status == RIGHT:
            return Judged(feedback, cells[version.home].source, run=run)
        if not version.is_starter:
            failed.append((version, feedback, run))
    if not failed:
        is_there = defining_cells(cells, exercise.function)
        judged = Judged(not_attempted()) if is_there else absent(exercise)
        if passed_code(submission.cells, exercise.id):  # as when `%run` defined the function
            return referred("saved-right", Feedback(NOT_ATTEMPTED, judged.feedback.headline), "")
        return judged
    version, feedback, run = next((each for each in failed if each[1].try_again), failed[0])
    if not feedback.try_again and (referral := _for_teacher(submission, exercise, failed)):
        return referral
    return Judged(feedback, cells[version.home].source, run=run)


def _for_teacher(
    submission: Submission,
    exercise: Code,
    failed: Sequence[tuple[Version, Feedback, JobRun | None]],
) -> Judged | None:
    """No mark, if the guard stopped a version, or if one fails where its card passed it."""
    for version, feedback, run in failed:
        if refusal := _REFUSAL.search(f"{feedback!r}\n{run.outcome.refusal if run else ''}"):
            failure = Feedback(feedback.status, refusal[0], code=feedback.code)
            return referred("refused", failure, submission.code[version.home].source)
    passed = passed_code(submission.cells, exercise.id)
    checked = [each for each in failed if submission.sources[each[0].home].strip() in passed]
    if not checked:
        return None
    version, feedback, run = checked[0]
    if run and exercise.fails_on_unseen_input(run.outcome.observation):
        return None
    return referred("saved-right", feedback, submission.code[version.home].source)


def _judge_version(version: Version, exercise: Code, answer_runner: AnswerRunner) -> _Tried:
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


def explained(judged: Judged, exercise: Code, runner: Runner) -> Judged:
    """The same mark, with the tutor's account of the first fault if it gives one."""
    if parts := list(judged.parts):
        place = first_failing([part.feedback for part in parts])
        parts[place] = explained(parts[place], exercise.part_exercises[place], runner)
        return _whole(exercise, parts, judged.given)
    if (run := judged.run) is None or judged.feedback.status != WRONG:
        return judged

    def send(question: dict[str, Any]) -> Any:
        job = {**run.job, "question": question}
        key = digest(job)
        if key not in _replies and (reply := runner.run(job).observation):
            if len(_replies) >= MAX_REPLIES_KEPT:
                _replies.clear()
            _replies[key] = reply
        return _replies.get(key)

    with suppress(Exception):  # whatever goes wrong here, the mark and its feedback stand
        feedback = exercise.judge_observation(run.outcome.observation, judged.given, send=send)
        feedback = replace(_naming_skipped(feedback, run), status=WRONG, try_again=False)
        return replace(judged, feedback=feedback)
    return judged
