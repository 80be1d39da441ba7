"""A verdict on its way to a record, and the two that any kind of exercise may get."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, UNMARKED, WRONG, Feedback
from hanoi_edu.classroom.grading.jobs import JobRun
from hanoi_edu.classroom.grading.records import REFERRALS, AnswerRecord, in_final_words
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _, joined


@dataclass(frozen=True)
class Judged:
    feedback: Feedback
    given: str = ""  # the student's answer
    facts: Mapping[str, Any] = field(default_factory=dict)  # further fields of the record
    run: JobRun | None = None  # of a function: the run whose observation the verdict rests on
    parts: Sequence["Judged"] = ()
    remark: str = ""  # on a part, for the top of the feedback on the whole

    @property
    def can_be_explained(self) -> bool:
        has_run = any(each.run for each in (self, *self.parts))
        return self.feedback.status == WRONG and has_run

    def record(self) -> AnswerRecord:
        """The whole holds the code, so a part's record does not repeat it."""
        parts = [AnswerRecord.of(part.feedback, **part.facts) for part in self.parts]
        return AnswerRecord.of(self.feedback, self.given, parts=parts, **self.facts)


def absent(exercise: Exercise) -> Judged:
    owner, _dot, method = (exercise.function_to_write or "").rpartition(".")
    if owner:
        headline = _(
            "Your work gives `{owner}` no method `{name}`. A method stands inside its class, or "
            "is added by the line `{owner}.{name} = {name}`."
        ).format(owner=owner, name=method)
    elif exercise.function_to_write:
        message = _("Your work defines no function `{name}`. Was it renamed or deleted?")
        headline = message.format(name=exercise.function_to_write)
    else:
        headline = _("Your work lacks the handout's cell for this answer.")
    return Judged(Feedback(NOT_ATTEMPTED, headline), facts={"absent": True})


def referred(referral: str, failure: Feedback, given: str) -> Judged:
    """No mark: the teacher must decide. `referral` is a key of REFERRALS."""
    failure = in_final_words(failure)
    found = _("Grading found this: {failure}").format(failure=failure.headline)
    feedback = Feedback(
        UNMARKED,
        _("This answer has no mark yet. Your teacher will look at it."),
        (_(REFERRALS[referral]), found, *failure.details),
        code=failure.code,
    )
    summary = joined([failure.headline, *(failure.details[:1] or failure.code.splitlines()[:1])])
    return Judged(feedback, given, {"referral": referral, "failure": summary[:500]})
