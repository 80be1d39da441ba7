"""What a card shows: its data for front/card.js, and the still that a saved notebook keeps."""

from dataclasses import dataclass
from html import escape
from string import ascii_lowercase
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNMARKED, WRONG, Feedback, inline_html
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.exercises import judging, ordering
from hanoi_edu.exercises.model import Choose, Code, Exercise, Order, Play, Predict, Written
from hanoi_edu.exercises.typed import MOST_CHARACTERS, as_text
from hanoi_edu.exercises.wording import say
from hanoi_edu.language import _, translate_code
from hanoi_edu.puzzle.rules import Board
from hanoi_edu.widgets.boards import play_data


@dataclass(frozen=True, repr=False)
class Note:
    """The same thing said as plain text and as HTML."""

    text: str
    html: str

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{self.html}</div>'

    def __repr__(self) -> str:
        return self.text


def paragraph(words: str) -> Note:
    return Note(words, "".join(f"<p>{inline_html(part)}</p>" for part in words.split("\n\n")))


def _code(source: str) -> Note:
    return Note(source, f"<pre>{escape(source)}</pre>")


def _shown(thing: Any) -> Note:
    return Note(repr(thing), thing._repr_html_())


def _joined(notes: list[Note]) -> Note:
    notes = [note for note in notes if note.text]
    return Note("\n".join(note.text for note in notes), "".join(note.html for note in notes))


def _options(exercise: Choose) -> dict[str, str]:
    texts = (say(exercise, text) for text, _why in exercise.options)
    return dict(zip(ascii_lowercase, texts, strict=False))


def solution_note(exercise: Exercise, *, explained: bool = True) -> Note:
    answer = judging.reference_answer(exercise)
    if isinstance(exercise, Code | Order):
        notes = [_code(translate_code(exercise.solution))]
    elif isinstance(exercise, Choose):
        notes = [paragraph(f"({answer}) {_options(exercise)[answer]}")]
    elif isinstance(exercise, Play):
        notes = [paragraph(", ".join(map("→".join, judging.moves_in(exercise, answer) or ())))]
    elif isinstance(exercise, Written):
        notes = [paragraph(answer)]
        if points := [say(exercise, point) for point in exercise.rubric]:
            items = "".join(f"<li>{inline_html(point)}</li>" for point in points)
            notes.append(paragraph(_("Look for each of these in your own answer:")))
            notes.append(Note("\n".join(f"- {point}" for point in points), f"<ul>{items}</ul>"))
    else:
        notes = [_code(as_text(answer))]
    return _joined(notes + [paragraph(say(exercise, exercise.explanation))] * explained)


def written_feedback(exercise: Written) -> Feedback:
    if exercise.offers_solution:
        words = _("Write your answer in the cell above. Then compare it with the solution.")
    else:
        words = _("Write your answer in the cell above. Your teacher will mark it.")
    return Feedback(UNMARKED, words)


def shown_answer(exercise: Exercise, answer: Any) -> str:
    """An answer from the cell, in the spelling that the card's controls use."""
    if answer is None:
        return ""
    if isinstance(exercise, Play):
        return " ".join(map("".join, judging.moves_in(exercise, answer) or ()))
    if isinstance(exercise, Choose | Order):
        return " ".join(judging.letters_in(answer))
    try:
        return as_text(answer)[:MOST_CHARACTERS].encode(errors="replace").decode()
    except ValueError:  # a number with more digits than Python will write
        return ""


def _order_of(exercise: Order, answer: str) -> list[str]:
    letters = list(ordering.shuffled_lines(exercise)[1])
    return answer.split() if sorted(answer.split()) == letters else letters


def still(exercise: Exercise, answer: str, feedback: Feedback) -> Note:
    """The question and the verdict. It holds no hint and no solution."""
    notes = []
    if isinstance(exercise, Choose):
        notes = [paragraph(f"({letter}) {text}") for letter, text in _options(exercise).items()]
    elif isinstance(exercise, Order):
        first, lines = ordering.shuffled_lines(exercise)
        rows = [f"({letter}) {lines[letter]}" for letter in _order_of(exercise, answer)]
        notes = [_code(translate_code(exercise.given)), _code("\n".join([f"    {first}", *rows]))]
    elif isinstance(exercise, Play):
        notes = [_shown(draw_board(Board(exercise.start, exercise.rules)))]
        if len(set(exercise.goal)) > 1:
            notes += [
                paragraph(_("Goal")),
                _shown(draw_board(Board(exercise.goal, exercise.rules))),
            ]
    notes.append(_shown(feedback))
    if not isinstance(exercise, Code | Written) and not answer:
        # This stays true when an answer given in the card is saved beside an older still.
        reminder = _("Run this cell to answer, or to check an answer that is saved in it.")
        notes.append(paragraph(reminder))
    return _joined(notes)


def verdict(feedback: Feedback) -> dict[str, str]:
    html = feedback._repr_html_()
    if picture := feedback.picture:  # unlike an image, SVG in the page follows a dark theme
        html = html.replace(picture._repr_html_(), picture.svg)
    return {"status": feedback.status, "html": html}


def _without_kernel(exercise: Exercise) -> dict[str, Any]:
    """The answers that a page can judge by looking them up, and what it says to any other."""
    answers, otherwise = [judging.reference_answer(exercise)], Feedback(WRONG, _("Not yet."))
    explanation = say(exercise, exercise.explanation)
    right = verdict(Feedback(RIGHT, _("Right."), advice=(explanation,) if explanation else ()))
    known = [(shown_answer(exercise, answers[0]), right)]
    if isinstance(exercise, Predict | Choose):
        known += [
            (shown_answer(exercise, wrong), verdict(judging.judge_answer(exercise, wrong)))
            for wrong in judging.wrong_answers(exercise)
        ]
    elif isinstance(exercise, Order):
        words = _("This is not the solution's order. Only a running notebook can try yours out.")
        otherwise = Feedback(UNMARKED, words)
    elif isinstance(exercise, Play):
        words = _("The moves are legal and reach the goal, but there is a shorter way.")
        otherwise = Feedback(WRONG, words)
    return {"known": known, "otherwise": verdict(otherwise)}


def card_data(exercise: Exercise, answer: str, feedback: Feedback) -> dict[str, Any]:
    data: dict[str, Any] = {
        "id": exercise.id,
        "type": next(
            kind.__name__.lower()
            for kind in (Play, Predict, Choose, Order, Code, Written)
            if isinstance(exercise, kind)
        ),
        "title": say(exercise, exercise.title),
        "answer": answer,
        "verdict": verdict(feedback),
        "hints": [inline_html(say(exercise, hint)) for hint in exercise.hints],
        "words": _words(),
    }
    if isinstance(exercise, Play):
        data["board"] = play_data(exercise.start, exercise.goal, exercise.rules) | {"hints": False}
        data["shortest"] = exercise.shortest
    elif isinstance(exercise, Choose):
        data["options"] = {letter: inline_html(text) for letter, text in _options(exercise).items()}
    elif isinstance(exercise, Order):
        data["first"], data["lines"] = ordering.shuffled_lines(exercise)
        data["given"] = translate_code(exercise.given)
    if exercise.offers_solution:
        data["solution"] = solution_note(exercise).html
        data["reference"] = solution_note(exercise, explained=False).html
        if not isinstance(exercise, Code | Written):
            data["offline"] = _without_kernel(exercise)
    return data


def _words() -> dict[str, str]:
    return {
        "check": _("Check"),
        "yours": _("Your answer"),
        "hint": _("Hint"),
        "nextHint": _("Another hint"),
        "hintNumber": _("Hint {number} of {count}:"),
        "solution": _("Solution"),
        "compare": _("Compare with the solution"),
        "watch": _("Watch my answer"),
        "waiting": _("One moment…"),
        "silent": _(
            "Python has not replied yet. It may be busy with another cell. If it was restarted, "
            "run the first cell and then this one again."
        ),
        "noKernel": _("This page cannot run Python. Open the notebook in Jupyter to check this."),
        "copy": _(
            "Your answer could not be written into this cell. To keep it, make the cell's line "
            "end like this:"
        ),
        "arrange": _("Drag the lines into order, or focus one and press ↑ or ↓."),
        "line": _("Line {letter}, in place {place} of {count}, indented by {indent}: {code}"),
        "up": _("Move line {letter} up"),
        "down": _("Move line {letter} down"),
    }
