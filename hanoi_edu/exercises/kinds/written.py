"""An exercise that is answered in words, and marked by a teacher."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from hanoi_edu.checking.feedback import UNMARKED, Feedback
from hanoi_edu.exercises.kinds.base import Attempt, Exercise, is_list, is_text, not_attempted
from hanoi_edu.language import _, languages, speaking


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """A proof or an argument, which a teacher marks. `solution` is plain paragraphs."""

    solution: str
    rubric: Sequence[str] = ()  # what a full answer does, one point each
    points: int = 3
    minutes: int = 10

    kind = "written"
    answered_in = "text"
    is_marked_by_hand = True

    def _own_texts(self) -> list[str]:
        return [self.solution, *self.rubric]

    def reference_answer(self) -> str:
        """The solution as Markdown, with whatever could begin a formula escaped."""
        return re.sub(r"\$|\\(?=[\\()\[\]])", r"\\\g<0>", self.solution_text())

    def solution_text(self) -> str:
        return self.say(self.solution)

    def without_solution(self) -> Self:
        return replace(super().without_solution(), solution="", rubric=())

    def is_untouched(self, source: str) -> bool:
        rest = re.sub(r"<!--.{0,200}?-->", "", source)
        rest = re.sub(r"(?m)^<!-*( a[\w.:-]*( [\w.-]*)?)? ?-*$", "", rest)  # a half-deleted marker
        for language in languages():
            with speaking(language):
                rest = rest.replace(placeholder(), "")
        return not rest.strip()

    def _attempt(self, answer: Any) -> Attempt:
        if self.is_untouched(str(answer)):
            return Attempt(not_attempted())
        return Attempt(Feedback(UNMARKED, _("A written answer has no automatic check.")))

    def _problems(self) -> Iterator[str]:
        yield from super()._problems()
        if not (is_text(self.solution) and is_list(self.rubric, str)):
            yield _('Give the solution in quotes, and the rubric as a list: rubric=["...", "..."].')


def placeholder() -> str:
    """What a written answer's cell says until the learner writes in it."""
    return _("*Double-click here, and write your answer in place of this line.*")
