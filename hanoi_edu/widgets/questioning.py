"""`he.diagnose` with a view, in which the learner answers the tutor's questions about calls."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from itertools import islice
from typing import Any

from hanoi_edu.checking import history
from hanoi_edu.checking.editor import age_warning
from hanoi_edu.checking.feedback import inline_html
from hanoi_edu.checking.running.restraint import NotRepeatable, restrained
from hanoi_edu.language import _
from hanoi_edu.tutor import diagnosis
from hanoi_edu.tutor.diagnosis import Diagnosis
from hanoi_edu.widgets.cards.notes import Note
from hanoi_edu.widgets.live import (
    Live,
    Output,
    copy_words,
    feedback_html,
    kernel_words,
    still_bundle,
)

_MOST_KEPT = 1000  # items of an iterator, which is more than a diagnosis takes


@wraps(diagnosis.diagnose, assigned=["__doc__"])
def diagnose(fn: Callable[..., Any], **options: Any) -> Diagnosis:
    for name, value in options.items():
        options[name] = list(islice(value, _MOST_KEPT)) if isinstance(value, Iterator) else value
    with restrained(fn) as restraint:
        report = diagnosis.diagnose(fn, **options)

    def with_answers(answers: Sequence[str]) -> Diagnosis:
        options["answers"] = answers
        with restraint.checking_again():
            return diagnosis.diagnose(fn, **options)

    if report.question or (report.answers and report.verdict == "wrong"):
        return AnswerableDiagnosis(**vars(report), _with_answers=with_answers)
    return report


@dataclass(frozen=True, repr=False)
class AnswerableDiagnosis(Diagnosis):
    """A diagnosis that has a question, or answers that can be taken back."""

    _with_answers: Callable[[Sequence[str]], Diagnosis] = field(kw_only=True, compare=False)

    def view(self) -> Live:
        questioning = Questioning(self, self._with_answers)
        data = {"state": questioning.state, "words": _words()}
        return Live("questioning", data, questioning.still, questioning.reply)

    def _repr_mimebundle_(self, **options: Any) -> Output:
        """The running cell may not be the one with the call, and then cannot hold the answers."""
        stamp, live = history.shown_here(self._stamp), self.view()
        live.data["stamp"] = stamp | {"isOfCall": stamp["cell"] == self._stamp["cell"]}
        return live.stamped(stamp, age_warning(), explained=True)


class Questioning:
    """The report that one view shows, which changes with each answer."""

    def __init__(self, report: Diagnosis, with_answers: Callable[[Sequence[str]], Diagnosis]):
        self._report, self._with_answers, self._is_used = report, with_answers, False

    @property
    def state(self) -> dict[str, Any]:
        """The controls take the place of the question and of the instructions for answering."""
        feedback, question = self._report.feedback, self._report.question
        if question:
            feedback = replace(feedback, advice=feedback.advice[:-2])
        return {
            "html": feedback_html(feedback),
            "question": inline_html(question.text) if question else "",
            "answers": list(self._report.answers),
        }

    @property
    def still(self) -> Note:
        feedback = self._report.feedback
        shown = replace(feedback, advice=feedback.advice[: -1 if self._report.question else None])
        return Note(repr(feedback), shown._repr_html_())

    def reply(self, message: dict[str, Any]) -> dict[str, Any] | None:
        """Do what the script asks. A script that has `shown` other answers is only updated."""
        if message["do"] == "recall" and not self._is_used:
            return None
        reply = {"ticket": message.get("ticket")}
        try:
            if message.get("shown") == list(self._report.answers):
                self._report = self._with_answers(self._answers_after(message))
                self._is_used = True
        except NotRepeatable:
            remark = _("The code has changed since it was checked. Check it again.")
            return reply | {"remark": remark}
        except (TypeError, ValueError) as error:  # nobody would see it raised
            return reply | {"remark": str(error)}
        return reply | {"state": self.state, "still": still_bundle(self.still, explained=True)}

    def _answers_after(self, message: dict[str, Any]) -> list[str]:
        answers, question = list(self._report.answers), self._report.question
        if message["do"] == "take-back":
            del answers[message["place"]]
        elif question and message["do"] == "value":
            answers.append(question.should_be(message["value"]))
        elif question:
            answers.append(question.yes if message["do"] == "yes" else question.no)
        return answers


def _words() -> dict[str, str]:
    return {
        **kernel_words(),
        **copy_words(),
        "yes": _("Yes"),
        "no": _("No"),
        "value": _("It should be"),
        "give": _("Answer"),
        "answers": _("Your answers"),
        "takeBack": _("Take back"),
        "copy": _(
            "Your answers could not be written into the cell. To keep them, give he.diagnose "
            "this argument:"
        ),
    }
