"""Which of two copies' answers to an exercise counts, and which cells make up each answer."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from hanoi_edu.checking.feedback import RIGHT, WRONG
from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.originals import Cell, digest, text_of, words_of
from hanoi_edu.exercises import Play
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import MARKER, cell_id
from hanoi_edu.widgets.cards.saved import BEGUN, PARTLY_RIGHT, UNCHECKED, saved_statuses, status_of


def extends(text: str, start: str) -> bool:
    """Whether `text` has all the words of `start`, in order."""
    words = iter(words_of(text))
    return all(word in words for word in words_of(start))


@dataclass(eq=False)
class GivenAnswer:
    """One copy's answer to one exercise. It may be blank."""

    copy: NotebookCopy
    exercise: Exercise

    @cached_property
    def text(self) -> str:
        return self.copy.work.answer_text(self.exercise)

    @cached_property
    def verdict(self) -> str | None:
        """The saved one, if it is still about this answer."""
        saved = saved_statuses(self.copy.notebook).get(self.exercise.id)
        return None if saved in (BEGUN, UNCHECKED) else saved

    @cached_property
    def status(self) -> str:
        """A teacher's own exercise is not judged here, as that could run code from the file."""
        exercise = self.exercise
        if exercise.id in self.copy.own_exercises and not isinstance(exercise, Play):
            return self.verdict or UNCHECKED
        return status_of(self.copy.work, exercise, self.verdict)

    @property
    def is_wrong(self) -> bool:
        """Known to be wrong, or half played."""
        return self.status in (WRONG, PARTLY_RIGHT, BEGUN)

    @cached_property
    def cells(self) -> list[Cell]:
        """The cell for the answer, and any other in which it was given."""
        work, exercise = self.copy.work, self.exercise
        calls = [number for number, __ in work.answer_calls(exercise)]
        cells = self._code_cells([*calls, *work.attempts(exercise)], "answer")
        if exercise.answered_in != "text":
            return cells
        written, __ = work.writing(exercise) or ("", [])
        return [
            cell
            for cell in self.copy.notebook["cells"]
            for text in [MARKER.sub("", text_of(cell)).strip()]
            if cell in cells or (text and f"\n\n{text}\n\n" in f"\n\n{written}\n\n")
        ]

    @cached_property
    def checks(self) -> list[Cell]:
        calls = self.copy.work.answer_calls(self.exercise, "check")
        return self._code_cells([number for number, __ in calls], "check")

    @cached_property
    def helper_names(self) -> set[str]:
        """The answer's function, and the names that it uses directly or through others."""
        work = self.copy.work
        assignments = [
            statement
            for cell in work.code
            for node, statement in zip(
                getattr(cell.tree, "body", []), cell.statements, strict=False
            )
            if not isinstance(node, ast.Import | ast.ImportFrom)
        ]
        names, used = set[str](), {*work.function_names(self.exercise)}
        while found := [s for s in assignments if s.binds & (used - names)]:
            names |= used
            used = {name for s in found for name in s.uses}
        return names & {name for s in assignments for name in s.binds}

    def cells_binding(self, names: set[str]) -> list[Cell]:
        code = enumerate(self.copy.work.code if names else [])
        return self._code_cells(n for n, c in code if any(s.binds & names for s in c.statements))

    @cached_property
    def all_cells(self) -> list[Cell]:
        """Those of the answer, its helpers and its checks, in the notebook's order."""
        chosen = [*self.cells, *self.checks, *self.cells_binding(self.helper_names)]
        return [cell for cell in self.copy.notebook["cells"] if cell in chosen]

    def _code_cells(self, numbers: Iterable[int], role: str = "") -> list[Cell]:
        """The code cells with these numbers in the submission, and the cell that has a role."""
        sources = {self.copy.work.sources[number] for number in numbers}
        return [
            cell
            for cell in self.copy.notebook["cells"]
            if (cell["cell_type"] == "code" and text_of(cell) in sources)
            or (role and cell.get("id") == cell_id(self.exercise.id, role))
        ]

    def is_set_aside_in(self, copy: NotebookCopy) -> bool:
        return any(map(copy.has_set_aside, self.cells))

    def has_same_cells(self, other: "GivenAnswer") -> bool:
        mine, theirs = ({digest(cell) for cell in each.all_cells} for each in (self, other))
        return self.text == other.text and mine == theirs


@dataclass(frozen=True)
class AnswerChoice:
    winner: GivenAnswer
    loser: GivenAnswer

    @classmethod
    def between(cls, present: GivenAnswer, arriving: GivenAnswer) -> "AnswerChoice":
        """A right answer counts before one that may be right, and that before a wrong one.

        Among equals, one that goes on from the other counts, and else the one in the later file.
        """
        is_same = present.has_same_cells(arriving)

        def rank(answer: GivenAnswer, other: GivenAnswer) -> tuple[float, ...]:
            if is_same:
                return (answer.verdict == RIGHT, answer.verdict is not None)
            has_lost = answer.is_set_aside_in(other.copy) > answer.is_set_aside_in(answer.copy)
            return (
                bool(answer.text),
                answer.status == RIGHT,
                not answer.is_wrong,
                answer.status == PARTLY_RIGHT,
                not has_lost,
                answer.text == other.text and answer.verdict is not None,
                extends(answer.text, other.text),
                answer.copy.saved,
            )

        if rank(arriving, present) > rank(present, arriving):
            return cls(arriving, present)
        return cls(present, arriving)

    @cached_property
    def losing_cells(self) -> list[Cell]:
        """Those of the loser's notebook that would undo the winning answer or its verdict."""
        winner, loser = self.winner, self.loser
        shared = {digest(cell) for cell in winner.copy.notebook["cells"]}
        rivals = [c for c in loser.cells_binding(winner.helper_names) if digest(c) not in shared]
        chosen = [*loser.cells, *loser.checks * bool(winner.checks), *rivals]
        return [cell for cell in loser.copy.notebook["cells"] if cell in chosen]

    @property
    def is_settled(self) -> bool:
        """Whether the losing answer is of no more use. The dates of files cannot show that."""
        winner, loser = self.winner, self.loser
        is_later = winner.copy.saved >= loser.copy.saved
        if not loser.text:  # it may hold a plan in comments
            return False
        if winner.status == RIGHT:
            return loser.is_wrong or is_later
        return is_later and not winner.is_wrong and extends(winner.text, loser.text)
