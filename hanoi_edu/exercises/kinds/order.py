"""An exercise that is answered by putting shuffled lines of code in order."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any, Self

from hanoi_edu.checking.feedback import UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises.kinds.base import Attempt, letters_in
from hanoi_edu.exercises.kinds.function import FunctionExercise
from hanoi_edu.language import _, translate_code
from hanoi_edu.tutor.ordering import explain_order


@dataclass(frozen=True, kw_only=True)
class Order(FunctionExercise):
    """Put the shuffled lines of `solution` in an order that passes `check`.

    Lines keep their indentation, and the first line stays first. Each wrong answer lists line
    numbers of `solution`, from 1. A learner's answer gives the letters that the card puts on the
    shuffled lines: "c a b". A handout needs the lines, so it keeps the solution.
    A course that withholds it keeps only the shuffled lines, and so cannot check an answer.
    """

    wrong: Sequence[Sequence[int]] = ()
    sorts_lines: bool = False  # a teacher's course sets this: the shuffle hides the right order
    lettering: Sequence[int] = ()  # `amend` sets this: the line of each letter, as was handed out

    kind = "order"

    @property
    def lines(self) -> list[str]:
        return _lines(self.solution)

    @property
    def has_check(self) -> bool:
        return not self.lacks_solution

    def as_withheld(self) -> Self:
        lines = self.lines
        shuffled = "\n".join(lines[index] for index in (0, *self.line_of_letter().values()))
        return replace(super().as_withheld(), solution=shuffled, wrong=())

    def line_of_letter(self) -> dict[str, int]:
        """Each letter, and the index in the solution of the line that it stands for.

        Saved answers name these letters, so the shuffle must never change. That is why it comes
        from a hash and not from `random`. Anyone can undo that, so a teacher's course sorts the
        lines by their text, whether it withholds the solution or not. The deepest then come first.
        """
        lines = self.lines
        if self.lacks_solution:  # they are shuffled already
            return dict(zip(ascii_lowercase, range(1, len(lines)), strict=False))
        if self.lettering:
            return dict(zip(ascii_lowercase, self.lettering, strict=False))
        if self.sorts_lines:
            order = sorted(range(1, len(lines)), key=lines.__getitem__)
            is_solved = order == sorted(order)
            return dict(zip(ascii_lowercase, order[::-1] if is_solved else order, strict=False))

        def shuffled(number: int) -> list[int]:
            def key(index: int) -> bytes:
                return hashlib.sha256(f"{self.id} {number} {index}".encode()).digest()

            return sorted(range(1, len(lines)), key=key)

        def left_in_place(order: list[int]) -> int:
            return sum(lines[index] == lines[place] for place, index in enumerate(order, 1))

        order = min(map(shuffled, range(20)), key=left_in_place)
        return dict(zip(ascii_lowercase, order, strict=False))

    def shuffled_lines(self) -> tuple[str, dict[str, str]]:
        """The first line, which stays, and the others by their letters."""
        lines = _lines(translate_code(self.solution))
        return lines[0], {letter: lines[index] for letter, index in self.line_of_letter().items()}

    def letters_for(self, line_numbers: Iterable[int] = ()) -> str:
        """The answer that puts the solution's lines in this order; by default, the right one."""
        letter_of = {index: letter for letter, index in self.line_of_letter().items()}
        numbers = list(line_numbers) or list(range(len(letter_of) + 1))
        return " ".join(letter_of[rank] for n in numbers if (rank := sorted(numbers).index(n)))

    def program(self, letters: Iterable[str]) -> str:
        """The code that the lines make in this order."""
        first, lines = self.shuffled_lines()
        return "\n".join([first, *(lines[letter] for letter in letters)])

    def reference_answer(self) -> str:
        return self.letters_for()

    def wrong_answers(self) -> list[str]:
        return [self.letters_for(numbers) for numbers in self.wrong]

    def spelled(self, answer: Any) -> str:
        return " ".join(letters_in(answer))

    def _attempt(self, answer: Any) -> Attempt:
        letters, known = letters_in(answer), self.shuffled_lines()[1]
        if sorted(letters) != list(known):
            message = _('Name every line once, by its letter: `"{letters}"`.')
            return Attempt(Feedback(UNREADABLE, message.format(letters=" ".join(known))))
        try:
            fn = define(self.program(letters), self.function, self.given)
        except (SyntaxError, ValueError, KeyError) as error:
            return Attempt(self._finish(_cannot_run(error)))
        if not self.has_check:
            return self._unchecked(answer)._replace(fn=fn)
        with restrained(fn):
            attempt = self.examine(fn)
            if attempt.feedback.status != WRONG:
                return attempt
            lines = self.program(letters).splitlines()
            places = [0, *map(self.line_of_letter().__getitem__, letters)]
            feedback = explain_order(
                fn, self._task, attempt.feedback, attempt.failing, lines, places
            )
        return attempt._replace(feedback=self._finish(feedback))

    def _problems(self) -> Iterator[str]:
        yield from super()._problems()
        count = len(self.lines)
        if not 3 <= count <= 27:
            yield _("Give the solution 3 to 27 lines.")
        if not all(len(set(numbers)) == len(numbers) == count for numbers in self.wrong):
            yield _("Let each wrong order name every line of the solution once: [1, 3, 2, 4].")


def _lines(code: str) -> list[str]:
    return [line.rstrip() for line in code.splitlines() if line.strip()]


def _cannot_run(error: Exception) -> Feedback:
    advice = _(
        "Each line keeps its indentation. After a line that ends with a colon, put one "
        "that is indented further. After any other line, do not."
    )
    return Feedback(
        WRONG,
        _("Python cannot run the lines in this order."),
        (_("The error is in this line:"),) if isinstance(error, SyntaxError) else (),
        code=(error.text or "").rstrip() if isinstance(error, SyntaxError) else str(error),
        advice=(advice,),
        mistake="wrong-order",
        line=error.lineno if isinstance(error, SyntaxError) else None,
    )
