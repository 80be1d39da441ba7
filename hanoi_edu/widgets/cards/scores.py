"""The scorecard: how each exercise stands.

This kernel knows only what it has checked. labextension/scorecard.js draws the table again from
the answers and verdicts that the notebook holds,
with the rows and words in the output's metadata.
"""

from dataclasses import dataclass, field
from html import escape
from typing import Any

from hanoi_edu.checking.editor import lacks_extension
from hanoi_edu.checking.feedback import (
    NOT_ATTEMPTED,
    RIGHT,
    UNMARKED,
    UNREADABLE,
    WRONG,
    inline_html,
)
from hanoi_edu.exercises.course import current_course
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import CARD, Submission
from hanoi_edu.language import N_, _
from hanoi_edu.puzzle.rules import whole_number
from hanoi_edu.widgets.cards.notes import Note
from hanoi_edu.widgets.cards.saved import BEGUN, NOT_IN_CELL, PARTLY_RIGHT, UNCHECKED, status_of
from hanoi_edu.widgets.live import Live, still_bundle

FORMAT = 2  # of the entry `hanoi_edu_scorecard` in an output's metadata
_STATES = {
    RIGHT: ("✓", "#009e73", N_("right")),
    WRONG: ("✗", "#d55e00", N_("not right yet")),
    PARTLY_RIGHT: ("◐", "#e69f00", N_("partly right")),
    UNREADABLE: ("?", "#d55e00", N_("could not be read")),
    NOT_ATTEMPTED: ("○", "inherit", N_("not attempted")),
    BEGUN: ("…", "inherit", N_("begun, not checked")),
    NOT_IN_CELL: ("!", "#d55e00", N_("only in the card; copy it into the cell")),
    UNCHECKED: ("○", "inherit", N_("not checked")),
    UNMARKED: ("✎", "inherit", N_("no automatic check")),
    # Only the extension can tell these.
    "written": ("✎", "inherit", N_("written; no automatic check")),
    "unwritten": ("○", "inherit", N_("not written yet")),
    "unjudged": ("?", "inherit", N_("run this cell to count it")),
}
_latest: dict[str, tuple[Exercise, str]] = {}  # each with its status
_answer_cells: list[str] = []


def note_result(exercise: Exercise, status: str) -> None:
    _latest[exercise.id] = exercise, status


def note_answers(sources: list[str]) -> None:
    """The extension calls this with each cell that has an `.answer(...)`, run or not."""
    _answer_cells[:] = [source.strip() for source in sources]


@dataclass(repr=False, eq=False)
class Scorecard(Live):
    metadata: dict[str, Any] = field(default_factory=dict)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return still_bundle(self.still), {"hanoi_edu_scorecard": self.metadata}


def scorecard(lesson: int | str | None = None) -> Live:
    """The state of a lesson's exercises, or of a topic's practice exercises.

    Give a lesson's number or name, or a topic. With none, it shows all that has been checked.
    """
    rows = [*map(_row, _exercises_of(lesson))]
    states = {name: (sign, colour, _(words)) for name, (sign, colour, words) in _STATES.items()}
    total = _("Right so far: {right} of {count}")
    table = _table(rows, states, total)
    metadata = {"format": FORMAT, "rows": rows, "states": states, "total": total}
    metadata["everything"] = lesson is None
    return Scorecard("markup", {"markup": table.html}, table, metadata=metadata)


def _exercises_of(lesson: int | str | None) -> list[Exercise]:
    course = current_course()
    if lesson is None:
        names = [name for source in _answer_cells for name in CARD.findall(source)]
        typed = {name: course.exercises[name] for name in names if name in course.exercises}
        return [*(typed | {name: each for name, (each, _status) in _latest.items()}).values()]
    # A lesson that the course has dropped may still be on the learner's disk.
    notebooks = (*course.notebooks, *course.left_out)
    if isinstance(lesson, str) and not lesson.strip().isdigit():
        if lesson in course.topics:
            return course.practice(lesson)
        found = [each for each in notebooks if lesson in (each.name, each.file)]
        if not found:
            raise course.no_such_topic(lesson)
    else:
        last = max(each.number or 0 for each in notebooks)
        number = whole_number(lesson, _("The number of the lesson"), 0, last)
        found = [each for each in notebooks if each.number == number]
    return [exercise for notebook in found for exercise in course.exercises_in(notebook)]


def _row(exercise: Exercise) -> dict[str, Any]:
    unseen = UNCHECKED if exercise.has_check else UNMARKED
    status = _latest[exercise.id][1] if exercise.id in _latest else unseen
    row: dict[str, Any] = {
        "exercise": exercise.id,
        "title": numbered_title(exercise),
        "status": status,
    }
    sources = [source for source in _answer_cells if exercise.id in CARD.findall(source)]
    if sources and exercise.answered_in == "card":
        work = Submission([{"is_code": True, "source": source} for source in sources])
        if exercise.id in _latest:
            status = status_of(work, _latest[exercise.id][0], None)
        elif not any("numbers=" in source for source in sources):  # a handout has its own numbers
            status = status_of(work, exercise, None)
        row["judged"] = {"sources": sources, "status": status}
    return row


def numbered_title(exercise: Exercise) -> str:
    """The title, after the number that its heading has."""
    return f"{current_course().number_of(exercise)} {exercise.say(exercise.title)}".lstrip()


def _table(rows: list[dict[str, Any]], states: dict[str, tuple[str, str, str]], total: str) -> Note:
    statuses = [row["status"] for row in rows if row["status"] != UNMARKED]
    total = total.format(right=statuses.count(RIGHT), count=len(statuses))
    lines, table = [total], ""
    for row in rows:
        sign, colour, words = states[row["status"]]
        lines.append(f"{sign} {row['title']}: {words}")
        cells = inline_html(row["title"]), f'<b style="color:{colour}">{sign}</b> {escape(words)}'
        table += "<tr>" + "".join(f'<td style="text-align:left">{c}</td>' for c in cells) + "</tr>"
    reminder = _("Run all cells to count every answer in this notebook.")
    if lacks_extension():
        reminder = _(
            "This shows what had been checked when this cell last ran, so it may be out of date. "
            "Run all cells to count every answer in this notebook."
        )
        lines.append(reminder)
    html = (
        f'<div class="he-scorecard"><p><b>{escape(total)}</b></p>'
        f'<table style="margin-left:0">{table}</table>'
        f"<p><small>{escape(reminder)}</small></p></div>"
    )
    return Note("\n".join(lines), html)
