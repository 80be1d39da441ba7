"""The two pages that show answers: a student's feedback, and all written answers for marking.

Each is one file that loads nothing. A student's text is only ever shown as text.
"""

import base64
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from html import escape
from pathlib import Path

import mistune

from hanoi_edu.checking.feedback import inline_html
from hanoi_edu.checking.specs import Hanoi
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import replacing
from hanoi_edu.classroom.grading.results import NEEDS_MARKING, STATUSES, Answer, Result
from hanoi_edu.classroom.tables import format_number
from hanoi_edu.drawing.svg import tag
from hanoi_edu.exercises.model import Choose, Code, Exercise, Written
from hanoi_edu.exercises.wording import say
from hanoi_edu.language import _, get_language


@cache
def _front(name: str) -> str:
    return (Path(__file__).parent / "templates" / name).read_text(encoding="utf-8")


def write_page(path: Path, title: str, body: Iterable[str], script: str = "") -> None:
    checksum = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{checksum}'"  # noqa: E501
    with replacing(path) as file:
        file.write(
            f'<!doctype html>\n<html lang="{get_language()}"><head><meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(title)}</title><style>{_front('page.css')}</style></head>\n"
            f"<body><main><h1>{escape(title)}</h1>\n"
        )
        file.writelines(f"{part}\n" for part in body)
        file.write(f"</main>{tag('script', script) if script else ''}</body></html>\n")


def paragraph(words: str, style: str | None = None) -> str:
    return tag("p", escape(words), class_=style)


def exercise_title(number: int, exercise: Exercise) -> str:
    return f"{number}. {say(exercise, exercise.title)}"


@lru_cache(maxsize=512)
def _prose(markdown: str) -> str:
    """A statement as HTML. Offline there is no MathJax, so maths is shown as it was typed."""
    html = str(mistune.create_markdown(escape=True, plugins=["table", "math"])(markdown))
    return re.sub(r'(?s)(class="math">)(?:\\\(|\$\$)(.*?)(?:\\\)|\$\$)', r"\1\2", html)


def _folded(summary: str, content: str) -> str:
    return tag("details", tag("summary", escape(summary)) + content)


def _writing(answer: Answer) -> str:
    alt = escape(_("A picture in the answer"))
    pictures = [f'<img src="{escape(url)}" alt="{alt}">' for url in answer.record["images"]]
    return tag("div", escape(answer.record["given"]) + "".join(pictures), class_="text")


def write_feedback(path: Path, assignment: Assignment, result: Result) -> None:
    title = _("Feedback on {assignment}").format(assignment=assignment.name)
    write_page(path, title, _feedback(assignment, result))


def _feedback(assignment: Assignment, result: Result) -> Iterator[str]:
    student = result.entry.student
    yield paragraph(" · ".join(filter(None, [student.name, student.id])), "soft")
    if result.score is None:
        yield paragraph(_(STATUSES[result.status]), "score")
        yield paragraph(result.entry.problem)
    else:
        total = _("Score: {score} of {most}")
        if result.status == NEEDS_MARKING:
            total = _("Score so far: {score} of {most}. Some answers are not marked yet.")
        yield paragraph(
            total.format(score=format_number(result.score), most=assignment.max_score), "score"
        )
    if result.total.comment:
        yield paragraph(result.total.comment, "comment")
    for number, answer in enumerate(result.answers, 1):
        if answer.record or answer.points is not None:
            yield from _answer(number, answer)


def _answer(number: int, answer: Answer) -> Iterator[str]:
    exercise, record, mark = answer.exercise, answer.record, answer.mark
    points = _("unmarked")
    if answer.points is not None:
        points = f"{format_number(answer.points)} / {exercise.points}"
    heading = escape(exercise_title(number, exercise))
    yield tag("h2", f"{heading} {tag('span', escape(points), class_='points')}")
    yield _folded(_("The question"), _prose(say(exercise, exercise.statement)))
    if "images" in record:
        yield _writing(answer)
    elif record.get("given") and isinstance(exercise, Code):
        yield tag("pre", escape(record["given"]))
    elif record.get("given"):
        given = say(exercise, record.get("belief", "")) if isinstance(exercise, Choose) else ""
        words = _("Your answer: {answer}").format(answer=given or record["given"][:500])
        yield tag("p", inline_html(words))
    if record and not ("images" in record and mark.points is not None):
        yield record["html"]
    names_lesson = isinstance(getattr(exercise, "check", None), Hanoi)  # as a diagnosis does
    if record.get("lesson") is not None and not (answer.points or names_lesson):
        yield paragraph(_("Look at lesson {number} again.").format(number=record["lesson"]), "soft")
    if mark.points is not None or mark.comment:
        words = _("From your teacher: {comment}") if mark.comment else _("Marked by your teacher.")
        yield paragraph(words.format(comment=mark.comment), "comment")


def write_proofs(
    path: Path, assignment: Assignment, results: Callable[[], Iterable[Result]]
) -> None:
    title = _("Written answers to {assignment}").format(assignment=assignment.name)
    write_page(path, title, _proofs(assignment, results), _front("proofs.js"))


def _proofs(assignment: Assignment, results: Callable[[], Iterable[Result]]) -> Iterator[str]:
    file = f"{assignment.name}-marks.csv"
    steps = _(
        "Type a mark, and press Enter to go to the next answer. Then save the marks, and run "
        "your `grade` command again with `--marks {file}`."
    )
    yield tag("p", inline_html(steps.format(file=file)))
    yield tag(
        "div",
        tag("button", escape(_("Save the marks")), type="button") + " " + tag("output"),
        class_="bar",
        data_file=file,
        data_progress=_("{done} of {count} marked"),
    )
    for index, exercise in enumerate(assignment.exercises()):
        if not isinstance(exercise, Written):
            continue
        yield tag("h2", escape(exercise_title(index + 1, exercise)))
        yield _prose(say(exercise, exercise.statement))
        if exercise.rubric:
            items = "".join(tag("li", inline_html(say(exercise, line))) for line in exercise.rubric)
            yield paragraph(_("A full answer does all of these:")) + tag("ul", items)
        yield _folded(_("A model answer"), _prose(say(exercise, exercise.solution)))
        for result in results():
            if "images" in result.answers[index].record:
                yield _proof(result, result.answers[index])


def _proof(result: Result, answer: Answer) -> str:
    student, mark, most = result.entry.student, answer.mark, answer.exercise.points
    points = "" if mark.points is None else format_number(mark.points)
    changed = _("This answer has changed since it was marked.")
    points_label, comment_label = escape(_("Points")), escape(_("Comment"))
    return tag(
        "article",
        tag("h3", escape(" · ".join(filter(None, [student.id, student.name]))))
        + _writing(answer)
        + (paragraph(changed, "comment") if answer.changed_since_marked else "")
        + f'<div class="entry"><label>{points_label} '
        f'<input type="number" min="0" max="{most}" step="any" value="{points}"> / {most}</label>'
        f'<label>{comment_label} <input value="{escape(mark.comment)}"></label></div>',
        data_student=student.id,
        data_exercise=answer.exercise.id,
        data_version=answer.record["version"],
    )
