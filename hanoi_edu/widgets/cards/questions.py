"""What differs between the kinds of card: the controls, and the same as a still."""

from collections.abc import Mapping
from html import escape
from typing import Any

from hanoi_edu.checking.feedback import UNMARKED, WRONG, Feedback, inline_html
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.exercises import Choose, Order, Play, Predict, Written
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _, translate_code
from hanoi_edu.puzzle.replay import replay
from hanoi_edu.puzzle.rules import Board, Rules
from hanoi_edu.widgets.boards import play_data
from hanoi_edu.widgets.cards.notes import Note, bullets, code, paragraph, shown


class CardQuestion:
    """The question of a card with no controls. An `answer` is spelled as the controls spell it."""

    def __init__(self, exercise: Any) -> None:
        self.exercise = exercise

    def controls(self) -> dict[str, Any]:
        """The data for this kind's entry in front/card-inputs.js."""
        return {}

    def still(self, answer: str) -> list[Note]:
        """What stands above the verdict in a saved notebook."""
        return []

    def is_unfinished(self, answer: str, feedback: Feedback) -> bool:
        """True if the answer is only a beginning, which earns no marks but is not wrong."""
        return False

    def ends_wrongly(self, answer: str) -> bool:
        """True if the answer is complete and wrong, though the learner has asked for no check."""
        return False

    def under_way(self) -> str:
        """What stands in place of a verdict while the learner is working on an answer."""
        return _("Not checked yet.")

    def after_solution(self) -> list[Note]:
        return []

    def foreseen_answers(self) -> list[Any]:
        """The wrong answers that are judged ahead, for a page with no kernel."""
        return []

    def unforeseen(self) -> Feedback:
        """What such a page says to any other answer but the solution."""
        return Feedback(WRONG, _("Not yet."))


class _BoardQuestion(CardQuestion):
    exercise: Play

    def controls(self) -> dict[str, Any]:
        exercise = self.exercise
        board = play_data(exercise.start, exercise.goal, exercise.rules) | {"hints": False}
        return {"board": board, "shortest": exercise.shortest}

    def still(self, answer: str) -> list[Note]:
        exercise = self.exercise
        board = replay(answer.split(), exercise.start, exercise.rules).board
        notes = [shown(draw_board(board))]
        if len(set(exercise.goal)) > 1 and board.position != exercise.goal:
            goal = draw_board(Board(exercise.goal, exercise.rules))
            notes += [paragraph(_("Goal")), shown(goal)]
        return notes

    def is_unfinished(self, answer: str, feedback: Feedback) -> bool:
        return feedback.mistake == "incomplete" and not self.ends_wrongly(answer)

    def ends_wrongly(self, answer: str) -> bool:
        """Whether the whole tower is on the wrong peg. front/play.js says so by the same rule."""
        start, goal, rules = self.exercise.start, self.exercise.goal, self.exercise.rules
        position = replay(answer.split(), start, rules).board.position
        # With forbidden moves or a goal that is no tower, that can be a step on the way.
        is_plain_game = rules.pairs == Rules(rules.pegs).pairs and len(set(goal)) == 1
        return is_plain_game and len(set(position)) == 1 and position not in (start, goal)

    def under_way(self) -> str:
        return _("Not finished yet.")

    def unforeseen(self) -> Feedback:
        words = _("The moves are legal and reach the goal, but there is a shorter way.")
        return Feedback(WRONG, words)


class _TextQuestion(CardQuestion):
    exercise: Predict

    def still(self, answer: str) -> list[Note]:
        words = _("Your answer: {answer}").format(answer=answer)
        return [Note(words, f"<p>{escape(words)}</p>")] if answer else []

    def foreseen_answers(self) -> list[Any]:
        return self.exercise.wrong_answers()


class _Options(CardQuestion):
    exercise: Choose

    def controls(self) -> dict[str, Any]:
        options = self.exercise.lettered_options()
        return {"options": {letter: inline_html(text) for letter, text in options.items()}}

    def still(self, answer: str) -> list[Note]:
        options = self.exercise.lettered_options()
        notes = {letter: paragraph(f"({letter}) {text}") for letter, text in options.items()}
        if answer in options:
            words = f"({answer}) {options[answer]} ← {_('Your answer')}"
            notes[answer] = Note(words, f"<p><b>{inline_html(words)}</b></p>")
        return list(notes.values())

    def foreseen_answers(self) -> list[Any]:
        return self.exercise.wrong_answers()


class _Lines(CardQuestion):
    exercise: Order

    def controls(self) -> dict[str, Any]:
        first, lines = self.exercise.shuffled_lines()
        return {"first": first, "lines": lines, "given": translate_code(self.exercise.given)}

    def still(self, answer: str) -> list[Note]:
        first, lines = self.exercise.shuffled_lines()
        order = answer.split() if sorted(answer.split()) == list(lines) else list(lines)
        rows = [f"    {first}", *(f"({letter}) {lines[letter]}" for letter in order)]
        return [code(translate_code(self.exercise.given)), code("\n".join(rows))]

    def unforeseen(self) -> Feedback:
        words = _("This is not the solution's order. Only a running notebook can try yours out.")
        return Feedback(UNMARKED, words)


class _Proof(CardQuestion):
    exercise: Written

    def after_solution(self) -> list[Note]:
        points = [*map(self.exercise.say, self.exercise.rubric)]
        lead = paragraph(_("Look for each of these in your own answer:"))
        return [lead, bullets(points)] if points else []


_BY_KIND: Mapping[str, type[CardQuestion]] = {
    "play": _BoardQuestion,
    "predict": _TextQuestion,
    "choose": _Options,
    "order": _Lines,
    "written": _Proof,
}


def question_of(exercise: Exercise) -> CardQuestion:
    return _BY_KIND.get(exercise.kind, CardQuestion)(exercise)
