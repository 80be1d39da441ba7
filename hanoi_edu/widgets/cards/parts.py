"""What a card shows: its data for front/card.js, and the still that a saved notebook keeps."""

from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNMARKED, Feedback, inline_html
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _
from hanoi_edu.widgets.cards.easier import pointer
from hanoi_edu.widgets.cards.notes import Note, code, paragraph, shown, stacked
from hanoi_edu.widgets.cards.questions import question_of
from hanoi_edu.widgets.cards.saved import NOT_IN_CELL
from hanoi_edu.widgets.live import copy_words, feedback_html, kernel_words


def solution_note(exercise: Exercise, *, explained: bool = True) -> Note:
    solution = (code if exercise.solution_is_code else paragraph)(exercise.solution_text())
    why = [paragraph(exercise.say(exercise.explanation))] if explained else []
    return stacked([solution, *question_of(exercise).after_solution(), *why])


def still(exercise: Exercise, answer: str, feedback: Feedback) -> Note:
    """The question, the answer and the verdict. It holds no hint and no solution."""
    notes = [*question_of(exercise).still(answer), shown(feedback)]
    if exercise.answered_in == "card" and feedback.status != RIGHT:
        advice = _("Run this cell to go on.") if answer else _("Run this cell to answer.")
        notes.append(paragraph(advice))
    if exercise.is_marked_by_hand and exercise.offers_solution:
        notes.append(paragraph(_("Run this cell to see the solution.")))
    return stacked([*notes, *pointer(exercise, feedback)])


def verdict(exercise: Exercise, feedback: Feedback) -> dict[str, str]:
    html = feedback_html(feedback) + stacked(pointer(exercise, feedback)).html
    return {"status": feedback.status, "html": html}


def outside_cell(feedback: Feedback) -> Feedback:
    """The verdict on an answer that only the card holds. It never looks like a finished one."""
    headlines = {
        RIGHT: _("Not done yet. This answer is right, but it counts only once it is in the cell."),
        UNMARKED: _("Not done yet. This answer counts only once it is in the cell."),
    }
    headline = headlines.get(feedback.status)
    return Feedback(NOT_IN_CELL, headline) if headline else feedback


def _without_kernel(exercise: Exercise) -> dict[str, Any]:
    """The answers that a page can judge by looking them up, and what it says to any other."""
    question, explanation = question_of(exercise), exercise.say(exercise.explanation)
    right = Feedback(RIGHT, _("Right."), advice=(explanation,) if explanation else ())
    known = [(exercise.reference_answer(), right)]
    known += [(answer, exercise.judge(answer)) for answer in question.foreseen_answers()]

    def plain(feedback: Feedback) -> dict[str, str]:
        return {"status": feedback.status, "html": feedback._repr_html_()}

    return {
        "known": [(exercise.spelled(answer), plain(feedback)) for answer, feedback in known],
        "otherwise": plain(question.unforeseen()),
    }


def card_data(exercise: Exercise, answer: str, feedback: Feedback) -> dict[str, Any]:
    data: dict[str, Any] = {
        "id": exercise.id,
        "type": exercise.kind,
        "title": exercise.say(exercise.title),
        "answer": answer,
        "verdict": verdict(exercise, feedback),
        "hints": [inline_html(exercise.say(hint)) for hint in exercise.hints],
        "words": _words(),
        **question_of(exercise).controls(),
    }
    if exercise.offers_solution:
        data["solution"] = solution_note(exercise).html
        data["reference"] = solution_note(exercise, explained=False).html
        if exercise.answered_in == "card":
            data["offline"] = _without_kernel(exercise)
    return data


def _words() -> dict[str, str]:
    return {
        "check": _("Check"),
        "yours": _("Your answer"),
        "empty": _("Type your answer in the box first."),
        "hint": _("Hint"),
        "nextHint": _("Another hint"),
        "hintNumber": _("Hint {number} of {count}:"),
        "solution": _("Solution"),
        "compare": _("Compare with the solution"),
        "watch": _("Watch my answer"),
        "restore": _("Bring back my right answer"),
        **kernel_words(),
        **copy_words(),
        "copy": _(
            "Your answer could not be written into this cell. To keep it, make the cell's line "
            "end like this:"
        ),
        "arrange": _("Drag the lines into order, or click one and press ↑ or ↓."),
        "line": _("Line {letter}, in place {place} of {count}, indented by {indent}: {code}"),
        "up": _("Move line {letter} up"),
        "down": _("Move line {letter} down"),
    }
