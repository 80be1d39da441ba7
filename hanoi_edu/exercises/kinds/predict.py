"""An exercise that is answered by typing a number or a short text."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Any, Self

from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.exercises import typed
from hanoi_edu.exercises.kinds.base import Exercise, are_pairs, is_list
from hanoi_edu.language import _

_VERSIONS_VALIDATED = 1000


@dataclass(frozen=True, kw_only=True)
class Predict(Exercise):
    """Type a number or a short text. Letter case and separators do not matter.

    `numbers` maps a name to the values that it may take: lessons use the first, and a roster
    deals them out among students. `{{name}}` in any text stands for the value. `solution` and
    each wrong answer is a value, or a function of those names.
    """

    solution: Any
    numbers: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    wrong: Sequence[tuple[Any, str]] = ()  # a likely answer, and what to tell its author

    kind = "predict"
    is_sealed = True
    solution_is_code = True

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: values[0] for name, values in self.numbers.items()}

    def versions(self) -> list[dict[str, Any]]:
        return list(self._versions())

    def _versions(self) -> Iterator[dict[str, Any]]:
        for values in product(*self.numbers.values()):
            yield dict(zip(self.numbers, values, strict=True))

    def with_numbers(self, numbers: Mapping[str, Any]) -> Self:
        for name, value in numbers.items():
            if value not in self.numbers.get(name, ()):
                raise self._no_version(name, value)
        fixed = {name: [value] for name, value in numbers.items()}
        return replace(self, numbers={**self.numbers, **fixed}) if fixed else self

    def value_of(self, answer: Any, numbers: Mapping[str, Any] | None = None) -> Any:
        """Work out an answer that is a function. It need not take every name."""
        if not callable(answer):
            return answer
        numbers, wanted = numbers or self.chosen, inspect.signature(answer).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in wanted.values())
        return answer(**{name: numbers[name] for name in numbers if takes_all or name in wanted})

    def _own_texts(self) -> list[str]:
        return [why for _answer, why in self.wrong]

    def reference_answer(self) -> Any:
        return self.value_of(self.solution)

    def wrong_answers(self) -> list[Any]:
        return [self.value_of(answer) for answer, _why in self.wrong]

    def solution_text(self) -> str:
        return typed.as_text(self.reference_answer())

    def without_solution(self) -> Self:
        """Only whether the answer is a number is kept."""
        stand_in = 0 if typed.is_number(self.reference_answer()) else "?"
        return replace(super().without_solution(), solution=stand_in, wrong=())

    def _as_meant(self, answer: Any) -> Any:
        """An answer without the words that it repeats from the question, unless it needs them."""
        right = self.reference_answer()
        if typed.matches(right, answer):
            return answer
        return typed.without_echo(right, answer, f"{self.statement} {self.say(self.statement)}")

    def belief(self, answer: Any) -> str:
        answer = self._as_meant(answer)
        known = (why for wrong, why in self.wrong if typed.matches(self.value_of(wrong), answer))
        return next(known, "")

    def _judge(self, answer: Any) -> Feedback:
        right, answer = self.reference_answer(), self._as_meant(answer)
        if typed.matches(right, answer):
            return Feedback(RIGHT, _("Right."))
        if typed.is_number(right) and not typed.numbers_in(answer):
            headline = _("The answer is one number. Work it out, and type only its digits.")
            return Feedback(UNREADABLE, headline)
        if why := self.belief(answer):
            reason = self.say(why)
        elif typed.has_stray_words(right, answer):
            headline = _("Type only what the question asks for, and no other words.")
            return Feedback(UNREADABLE, headline)
        elif self.hints:
            reason = _("Work through it again. If you are stuck, a hint shows the first step.")
        else:
            reason = _("Work through it again, step by step.")
        return Feedback(WRONG, _("Not yet."), (reason,), mistake="wrong-prediction")

    def _problems(self) -> Iterator[str]:
        yield from super()._problems()
        numbers = self.numbers
        if not isinstance(numbers, Mapping) or not all(v and is_list(v) for v in numbers.values()):
            yield _('Give each name a list of values: numbers={"n": [4, 5, 6]}.')
        if not are_pairs(self.wrong):
            yield _('Give each wrong answer as a pair: (the answer, "what to tell its author").')
        texts = "\n".join([self.statement, self.explanation, *self.hints, *self._own_texts()])
        for name in re.findall(r"\{\{([^\W\d]\w*)\}\}", texts):
            if name not in numbers:
                message = _('A text uses "{name}". Give its values: numbers={{"{name}": [4, 5]}}.')
                yield message.format(name=name)
        for chosen in islice(self._versions(), _VERSIONS_VALIDATED):
            yield from self._version_problems(chosen)

    def _version_problems(self, chosen: Mapping[str, Any]) -> Iterator[str]:
        right = self.value_of(self.solution, chosen)
        if right is None or right == "" or not typed.matches(right, str(right)):
            yield _("The solution must be a number, a short text or a list of them.")
        for answer, _why in self.wrong:
            if typed.matches(right, self.value_of(answer, chosen)):
                message = _("With {numbers}, a wrong answer equals the solution. Change either.")
                yield message.format(numbers=chosen)
