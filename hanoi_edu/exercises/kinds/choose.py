"""An exercise that is answered by picking one option."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any, Self

from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.exercises.kinds.base import Exercise, are_pairs, is_text, letters_in
from hanoi_edu.language import _


@dataclass(frozen=True, kw_only=True)
class Choose(Exercise):
    """Pick one option. An answer is its letter: "b"."""

    options: Sequence[tuple[str, str | None]]  # the text, and why it is wrong (None: it is right)

    kind = "choose"
    is_sealed = True

    @property
    def _by_letter(self) -> dict[str, tuple[str, str | None]]:
        return dict(zip(ascii_lowercase, self.options, strict=False))

    def lettered_options(self) -> dict[str, str]:
        """Each option's translated text, by its letter."""
        return {letter: self.say(text) for letter, (text, _why) in self._by_letter.items()}

    def _own_texts(self) -> list[str]:
        return [words or "" for option in self.options for words in option]

    def reference_answer(self) -> str:
        return next(letter for letter, (_text, why) in self._by_letter.items() if why is None)

    def wrong_answers(self) -> list[str]:
        return [letter for letter, (_text, why) in self._by_letter.items() if why]

    def solution_text(self) -> str:
        letter = self.reference_answer()
        return f"({letter}) {self.lettered_options()[letter]}"

    def without_solution(self) -> Self:
        options = [(text, "?") for text, _why in self.options]
        return replace(super().without_solution(), options=options)

    def spelled(self, answer: Any) -> str:
        return " ".join(letters_in(answer))

    def belief(self, answer: Any) -> str:
        return self._by_letter.get(letters_in(answer), ("", None))[0]

    def _judge(self, answer: Any) -> Feedback:
        options, letter = self._by_letter, letters_in(answer)
        if letter not in options:
            message = _('Answer with one letter in quotes, from `"a"` to `"{last}"`.')
            return Feedback(UNREADABLE, message.format(last=max(options)))
        if why := options[letter][1]:
            return Feedback(WRONG, _("Not this one."), (self.say(why),), mistake="wrong-choice")
        return Feedback(RIGHT, _("Right."))

    def _problems(self) -> Iterator[str]:
        yield from super()._problems()
        if not (are_pairs(self.options) and 2 <= len(self.options) <= 26):
            yield _('Give 2 to 26 options, each as a pair: ("the option", "why it is wrong").')
        if [why for _text, why in self.options if not is_text(why)] != [None]:
            yield _("Give exactly one option the reason None, and all others a reason in quotes.")
