"""An exercise that is answered by moving disks on a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, Feedback
from hanoi_edu.checking.moves.between import fault_in_moves
from hanoi_edu.exercises.kinds.base import Exercise, letters_in
from hanoi_edu.language import _, ngettext
from hanoi_edu.puzzle.rules import CLASSIC, Rules


@dataclass(frozen=True, kw_only=True)
class Play(Exercise):
    """Reach `goal` on the board. An answer is its moves: "AC AB CB"."""

    start: str
    goal: str
    solution: str
    shortest: bool = True  # whether a longer way counts as wrong
    rules: Rules = CLASSIC
    wrong: Sequence[str] = ()

    kind = "play"

    def moves_in(self, answer: Any) -> list[tuple[str, str]] | None:
        """The moves of an answer, or None if it is not made of pairs of peg letters."""
        pegs = letters_in(answer).upper()
        if not pegs or len(pegs) % 2 or set(pegs) - set(self.rules.letters):
            return None
        return list(zip(pegs[::2], pegs[1::2], strict=True))

    @property
    def _move_count(self) -> int:
        return len(letters_in(self.solution)) // 2

    def reference_answer(self) -> str:
        return self.solution

    def wrong_answers(self) -> list[str]:
        return list(self.wrong)

    def solution_text(self) -> str:
        return ", ".join(map("→".join, self.moves_in(self.solution) or ()))

    def without_solution(self) -> Self:
        """Only the number of moves is kept."""
        stand_in = " ".join(["AB"] * self._move_count)
        return replace(super().without_solution(), solution=stand_in, wrong=())

    def spelled(self, answer: Any) -> str:
        return " ".join(map("".join, self.moves_in(answer) or ()))

    def _judge(self, answer: Any) -> Feedback:
        moves = self.moves_in(answer)
        if moves is None:
            return Feedback(UNREADABLE, _('Write each move as two peg letters: `"AC AB CB"`.'))
        fewest = self._move_count if self.shortest else None
        fault = fault_in_moves(moves, self.start, self.goal, self.rules, fewest)
        headline = ngettext(
            "Right: you reached the goal in {count} move.",
            "Right: you reached the goal in {count} moves.",
            len(moves),
        )
        return fault or Feedback(RIGHT, headline.format(count=len(moves)))

    def _problems(self) -> Iterator[str]:
        yield from super()._problems()
        start, goal = map(self.rules.position, (self.start, self.goal))
        if (start, goal) != (self.start, self.goal) or len(start) != len(goal):
            yield _(
                'Write start and goal in capitals, with one letter for each disk: "AAA", "CCC".'
            )
        feedback = self.judge(self.solution)
        if feedback.status != RIGHT:
            message = _('Write a solution that reaches the goal, in the form "AC AB CB". {reason}')
            yield message.format(reason=feedback.headline)
