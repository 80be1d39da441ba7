"""results/records/*.json: one student's verdicts, kept so that a rerun can skip them."""

import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.classroom.files import digest, file_stem, read_json, write_json
from hanoi_edu.language import N_, _

# It is part of a record's fingerprint, so a record of an earlier format is read but graded again.
FORMAT = 3
MAX_SHOWN = 20_000  # characters of an answer
NOTHING = "none"  # the version of work that was not handed in
REFERRALS = {
    "saved-right": N_(
        "The check saved in the notebook says right, but the answer failed when it was graded. "
        "The cells may have been run in another order, or the check may have changed since."
    ),
    "refused": N_("The answer tried something that grading does not allow, so it could not run."),
}


def shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + "…"


def in_final_words(feedback: Feedback) -> Feedback:
    """A card invites another try and offers hints. A feedback page has neither."""
    headlines = {
        _("Not attempted yet."): _("No answer was given."),
        _("Not yet."): _("This is not the right answer."),
    }
    offer = _("Work through it again. If you are stuck, a hint shows the first step.")
    headline = headlines.get(feedback.headline, feedback.headline)
    details = tuple(line for line in feedback.details if line != offer)
    return replace(feedback, headline=headline, details=details)


@dataclass(frozen=True)
class AnswerRecord:
    status: str
    headline: str
    mistake: str | None
    lesson: int | None
    html: str
    given: str = ""  # the student's answer
    spelled: str = ""  # a typed answer, as its card spells it
    belief: str = ""  # the chosen option, or the reply to a known wrong prediction
    images: list[str] = field(default_factory=list)  # of a written answer, as data URLs
    version: str = ""  # a fingerprint of a written answer
    absent: bool = False  # the answer's cell is not in the notebook
    elsewhere: bool = False  # a written answer's place is empty, and `given` is from other cells
    in_files: bool = False  # a written answer's place is empty, and other files were handed in
    other_text: str = ""  # from other cells, beside a written answer that is in its place
    names_lesson: bool = False  # the feedback says which lesson to look at
    try_again: bool = False  # only the clock ran out, so this is no verdict
    referral: str = ""  # why the teacher must decide a failure: a key of REFERRALS
    failure: str = ""  # that failure, in short
    parts: list["AnswerRecord"] = field(default_factory=list)  # one for each part of the exercise
    earned: int = 0  # the points of the parts that are right

    @classmethod
    def of(cls, feedback: Feedback, given: str = "", **more: Any) -> "AnswerRecord":
        feedback, shown = in_final_words(feedback), shortened(given)
        facts = (feedback.status, feedback.headline, feedback.mistake, feedback.lesson)
        more["names_lesson"] = bool(re.search(rf"(lesson|第) ?{feedback.lesson}\b", repr(feedback)))
        return cls(*facts, feedback._repr_html_(), shown, try_again=feedback.try_again, **more)

    @property
    def faults(self) -> list["AnswerRecord"]:
        """The parts that were tried and failed. Without parts, the answer itself if it did."""
        return [each for each in self.parts or [self] if each.status in (WRONG, UNREADABLE)]

    def has_answer_of(self, version: str) -> bool:
        """Whether a `Record.version` is of this same answer, whatever its verdict was then."""
        return version.partition("-")[0] in (_version(self.given, r) for r in (True, False))

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "AnswerRecord":
        fields: dict[str, Any] = {**data, "parts": list(map(cls.from_data, data.get("parts", ())))}
        return cls(**fields)


@dataclass(frozen=True)
class Record:
    student: str
    answers: dict[str, AnswerRecord] = field(default_factory=dict)  # empty if nothing was graded
    fingerprint: str = ""  # of all that the verdicts depend on
    language: str | None = None
    copy: str = ""  # whose numbers the answers were judged on
    borrowed: str | None = None  # whose handout this is, if not the student's own
    typed_name: str = ""

    @property
    def is_final(self) -> bool:
        return not any(verdict.try_again for verdict in self.answers.values())

    def version(self, exercise: str | None = None) -> str:
        """A fingerprint of one answer, or of all, which shows whether a mark is still about it."""
        if not self.answers:
            return NOTHING
        if exercise not in self.answers:
            return "v" + digest([self.version(each) for each in self.answers])[:7]
        verdict = self.answers[exercise]
        if verdict.status == NOT_ATTEMPTED:
            return "blank"
        is_right = verdict.status == RIGHT
        in_part = f"-{verdict.earned}" if verdict.earned and not is_right else ""
        return verdict.version or _version(verdict.given, is_right) + in_part

    def save(self, results: Path) -> None:
        write_json(_path(results, self.student), {"format": FORMAT, **asdict(self)})

    @classmethod
    def load(cls, results: Path, student: str) -> "Record | None":
        """None if there is no readable record, in which case `grade` makes a new one."""
        try:
            data = read_json(_path(results, student))
            del data["format"]
            stored = data.pop("answers").items()
            answers = {name: AnswerRecord.from_data(each) for name, each in stored}
            return cls(answers=answers, **data)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None


def _version(given: str, is_right: bool) -> str:
    return "v" + digest([given, is_right])[:7]


def _path(results: Path, student: str) -> Path:
    return results / "records" / f"{file_stem(student)}.json"
