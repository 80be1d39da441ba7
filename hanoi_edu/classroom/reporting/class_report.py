"""The class report: how each exercise went, and what to teach again."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from hanoi_edu.checking.feedback import UNREADABLE, WRONG, inline_html
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import file_stem
from hanoi_edu.classroom.grading.results import MISSING, STATUSES, Result
from hanoi_edu.classroom.reporting.pages import exercise_title, paragraph, write_page
from hanoi_edu.classroom.tables import format_number
from hanoi_edu.drawing.svg import BLUE, ORANGE, Picture, columns, tag, text
from hanoi_edu.exercises.mistakes import MISTAKES
from hanoi_edu.exercises.wording import say
from hanoi_edu.language import N_, _, joined

MOST_MISTAKES = 10
_TITLES = {
    "full-width": N_("Full-width punctuation in code"),
    "syntax": N_("Code that Python cannot read"),
    **{name: title for name, (title, __) in MISTAKES.items()},
}


def bars(rows: Sequence[tuple[str, float, str]], colour: str) -> str:
    """A bar chart as SVG, from a label, a share from 0 to 1 and a caption for each bar."""
    body = ""
    for index, (label, share, caption) in enumerate(rows):
        y, short = 26 * index + 4, label
        while columns(short) > 44:
            short = short[:-2] + "…"
        body += text(short, 0, y + 14, text_anchor="start")
        body += tag("rect", class_="track", x=335, y=y, width=280, height=18, fill="#f3f5f7")
        body += tag("rect", x=335, y=y, width=280.0 * share, height=18, fill=colour)
        body += text(caption, 623, y + 14, text_anchor="start")
    alt = "; ".join(f"{label}: {caption}" for label, __, caption in rows)
    return Picture(body, 780, 26 * len(rows) + 4, alt).svg


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The cells of `rows` are HTML."""
    lines = ["".join(tag("th", escape(word), scope="col") for word in header)]
    lines += ["".join(tag("td", cell) for cell in row) for row in rows]
    return tag("table", "\n".join(tag("tr", line) for line in lines))


class Report:
    """Takes the results one at a time, and keeps only counts and one line for each student."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.statuses = Counter[str]()
        self.scores: list[float] = []
        self.points: dict[str, float] = defaultdict(float)
        self.marked, self.unmarked = Counter[str](), Counter[str]()
        self.mistakes = Counter[tuple[int, str, str, int | None]]()
        self.lines: list[tuple[str, str, str, str]] = []

    def add(self, result: Result) -> None:
        self.statuses[result.status] += 1
        self.scores += [] if result.score is None else [result.score]
        for index, answer in enumerate(result.answers):
            exercise, record = answer.exercise, answer.record
            self.points[exercise.id] += answer.points or 0
            self.marked[exercise.id] += answer.points is not None
            self.unmarked[exercise.id] += answer.is_unmarked
            if answer.points == 0 and record.get("status") in (WRONG, UNREADABLE):
                lesson = exercise.lesson if record["lesson"] is None else record["lesson"]
                slip = record["mistake"] in ("full-width", "syntax")
                mistake = (record["mistake"] or "", record.get("belief", ""))
                self.mistakes[index, *mistake, None if slip else lesson] += 1
        student = result.entry.student
        name = escape(student.id)
        if result.status != MISSING or result.total.comment:
            name = tag("a", name, href=f"feedback/{quote(file_stem(student.id))}.html")
        score = "" if result.score is None else format_number(result.score)
        self.lines.append((name, escape(student.name), score, escape(joined(result.reasons))))

    def write(self, path: Path) -> None:
        title = _("Class report on {assignment}").format(assignment=self.assignment.name)
        write_page(path, title, self._body())

    def summary(self) -> list[str]:
        return [
            _("{status}: {count}").format(status=_(words), count=self.statuses[status])
            for status, words in STATUSES.items()
            if self.statuses[status]
        ]

    def _body(self) -> Iterator[str]:
        yield paragraph(" · ".join(self.summary()), "soft")
        if self.scores:
            middle = _("Mean score: {mean} of {most}. Median: {median}.").format(
                mean=format_number(round(statistics.fmean(self.scores), 1)),
                median=format_number(statistics.median(self.scores)),
                most=self.assignment.max_score,
            )
            yield paragraph(middle, "score")
        yield tag("h2", escape(_("Mean score for each exercise")))
        yield bars(list(self._means()), BLUE)
        yield tag("h2", escape(_("The commonest mistakes")))
        yield from self._mistakes()
        yield tag("h2", escape(_("Students")))
        header = [_("Student id"), _("Name"), _("Score"), _("Notes")]
        yield tag("div", _table(header, self.lines), class_="students")

    def _means(self) -> Iterator[tuple[str, float, str]]:
        for number, exercise in enumerate(self.assignment.exercises(), 1):
            mean = self.points[exercise.id] / (self.marked[exercise.id] or 1)
            caption = f"{mean:.1f} / {exercise.points}" if self.marked[exercise.id] else "–"
            if waiting := self.unmarked[exercise.id]:
                mean, caption = 0, _("{count} unmarked").format(count=waiting)
            yield exercise_title(number, exercise), mean / exercise.points, caption

    def _mistakes(self) -> Iterator[str]:
        if not self.mistakes:
            yield paragraph(_("The automatic checks found no mistakes."))
            return
        exercises, lessons, rows = self.assignment.exercises(), Counter[int](), []
        for (index, mistake, belief, lesson), count in self.mistakes.most_common():
            lessons.update({} if lesson is None else {lesson: count})
            title = escape(_(_TITLES[mistake]) if mistake in _TITLES else _("Another mistake"))
            title += tag("div", inline_html(say(exercises[index], belief)), class_="soft")
            again = "" if lesson is None else _("Lesson {number}").format(number=lesson)
            exercise = exercise_title(index + 1, exercises[index])
            rows.append([title, escape(exercise), str(count), escape(again)])
        header = [_("Mistake"), _("Exercise"), _("How many"), _("Teach again")]
        yield _table(header, rows[:MOST_MISTAKES])
        if lessons:
            yield tag("h2", escape(_("Mistakes for each lesson")))
            most, label = max(lessons.values()), _("Lesson {number}")
            counts = lessons.most_common()
            yield bars([(label.format(number=n), c / most, str(c)) for n, c in counts], ORANGE)
