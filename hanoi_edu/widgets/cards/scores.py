"""The scorecard: how each exercise stood when it was last checked in this kernel."""

from collections import deque
from html import escape
from typing import Any

from hanoi_edu.checking.feedback import (
    NOT_ATTEMPTED,
    RIGHT,
    UNMARKED,
    UNREADABLE,
    WRONG,
    inline_html,
)
from hanoi_edu.exercises.bank import bank
from hanoi_edu.exercises.model import Exercise, Written
from hanoi_edu.exercises.wording import say
from hanoi_edu.language import N_, _
from hanoi_edu.puzzle.rules import whole_number
from hanoi_edu.widgets.cards.parts import Note
from hanoi_edu.widgets.live import Live

UNCHECKED = "unchecked"
_STATES = {
    RIGHT: ("✓", "he-good", N_("right")),
    WRONG: ("✗", "he-bad", N_("not right yet")),
    UNREADABLE: ("?", "he-bad", N_("could not be read")),
    NOT_ATTEMPTED: ("○", "", N_("not attempted")),
    UNCHECKED: ("…", "", N_("begun, not checked")),
    UNMARKED: ("✎", "", N_("written: no automatic check")),
}
_latest: dict[str, tuple[Exercise, str]] = {}
_on_show: deque[tuple["Scorecard", Any]] = deque(maxlen=20)  # each with its widget


def note_status(exercise: Exercise, status: str) -> None:
    _latest[exercise.id] = exercise, status
    for card, widget in _on_show:
        widget.scenes = {"0": scorecard(card.lesson).scene}


class Scorecard(Live):
    lesson: int | None = None

    def make_widget(self) -> Any:
        widget = super().make_widget()
        _on_show.append((self, widget))
        return widget


def scorecard(lesson: int | None = None) -> Live:
    """The state of a lesson's exercises; with no lesson, of all that this notebook has checked."""
    if lesson is None:
        exercises = [exercise for exercise, _status in _latest.values()]
    else:
        last = max(exercise.lesson or 0 for exercise in bank().values())
        number = whole_number(lesson, _("The number of the lesson"), 0, last)
        exercises = [exercise for exercise in bank().values() if exercise.lesson == number]
    table = _table(exercises)
    card = Scorecard("scorecard", {"markup": table.html}, table)
    card.lesson = lesson
    return card


def _status(exercise: Exercise) -> str:
    if isinstance(exercise, Written):
        return UNMARKED
    return _latest[exercise.id][1] if exercise.id in _latest else NOT_ATTEMPTED


def _number(exercise: Exercise) -> str:
    """As in its lesson's heading: "3.2". A teacher's own exercise has none."""
    ids = [each.id for each in bank().values() if each.lesson == exercise.lesson]
    known = exercise.lesson is not None and exercise.id in ids
    return f"{exercise.lesson}.{ids.index(exercise.id) + 1}" if known else ""


def _table(exercises: list[Exercise]) -> Note:
    statuses = list(map(_status, exercises))
    total = _("Right so far: {right} of {count}").format(
        right=statuses.count(RIGHT), count=len(statuses) - statuses.count(UNMARKED)
    )
    lines, rows = [total], ""
    for exercise, status in zip(exercises, statuses, strict=True):
        sign, tone, words = _STATES[status]
        title = f"{_number(exercise)} {say(exercise, exercise.title)}".strip()
        lines.append(f"{sign} {title}: {_(words)}")
        rows += (
            f'<tr><td style="text-align:left">{inline_html(title)}</td>'
            f'<td class="{tone}" style="text-align:left">{sign} {escape(_(words))}</td></tr>'
        )
    reminder = _("After reopening this notebook, run all its cells to count your saved answers.")
    html = f'<p><b>{escape(total)}</b></p><table style="margin-left:0">{rows}</table>'
    return Note("\n".join(lines), f"{html}<p><small>{escape(reminder)}</small></p>")
