"""`he.saved_answers()`: the answers that a handout's file holds, read as the grader reads them."""

import ast
import json
import os
import sys
import time
from html import escape
from importlib import import_module
from os import PathLike
from pathlib import Path

from babel.dates import format_timedelta

from hanoi_edu.checking import history
from hanoi_edu.checking.feedback import inline_html
from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.handout_contents import exercise_names
from hanoi_edu.course.identity import HANDOUT
from hanoi_edu.course.storage import parse, read
from hanoi_edu.exercises.course import current_course
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.code_cells import explain_syntax_error
from hanoi_edu.exercises.submitted.submission import CARD, Submission
from hanoi_edu.language import _, get_language, joined, ngettext
from hanoi_edu.widgets.cards.notes import Note, paragraph, stacked

_MOST_SHOWN = 600  # characters of one answer
_COLAB_SECONDS = 30
_ANSWER_STYLE = "margin:0;white-space:pre-wrap;background:none"


def saved_answers(file: str | PathLike[str] | None = None) -> Note:
    """List the answers in this notebook as it was last saved, or in another file. None is run."""
    if file is None and "google.colab" in sys.modules:
        return _from_colab()
    path = Path(file).expanduser() if file else _own_file()
    if path is None:
        words = _(
            "Python cannot tell which file this notebook is, so it does not know what is saved. "
            'Put the name of the file between the brackets, as in `he.saved_answers("hw1.ipynb")`.'
        )
        return paragraph(words)
    path = history.starting_folder() / path
    if (copy := _copy_at(path)) is None:
        words = _("There is no handout or lesson {path}. Check its name and folder.")
        return paragraph(words.format(path=path))
    age = format_timedelta(max(round(time.time() - copy.saved), 1), locale=get_language())
    source = _(
        "This is what {name} held when this cell ran. It had been saved {age} before. If you have "
        "changed anything since, save, and run this cell again."
    )
    return _listing(copy, source.format(name=path.name, age=age))


def _from_colab() -> Note:
    """Colab's kernel has no file of the notebook, but can ask the page for it."""
    try:
        messages = import_module("google.colab._message")
        reply = messages.blocking_request("get_ipynb", timeout_sec=_COLAB_SECONDS)
        notebook = parse(json.dumps(reply["ipynb"]).encode())
    except Exception:  # Colab does not document this request, or its errors
        notebook = None
    if (copy := NotebookCopy.of(Path(), notebook, 0, current_course())) is None:
        words = _(
            "Colab did not give Python this notebook, so Python does not know what it holds. "
            "Before you hand in, see that each answer stands in its cell, and not only in a card."
        )
        return paragraph(words)
    source = _(
        "This is what the notebook held when this cell ran. If you have changed anything since, "
        "run this cell again. Then download the notebook as .ipynb, and hand in that file."
    )
    return _listing(copy, source)


def _copy_at(path: Path) -> NotebookCopy | None:
    if (notebook := read(path)) is None:
        return None
    return NotebookCopy.of(path, notebook, path.stat().st_mtime, current_course())


def _own_file() -> Path | None:
    """The file that VS Code or Jupyter names. Not every editor does, and a rename goes unseen.

    Failing that, it is the folder's only handout with every exercise that this kernel has run.
    """
    folder, variables = history.starting_folder(), getattr(history.current_shell(), "user_ns", {})
    for name in (variables.get("__vsc_ipynb_file__"), os.environ.get("JPY_SESSION_NAME")):
        if name and os.path.isfile(folder / name):
            return folder / name
    run = {name for typed, _python in history.cells_run() for name in CARD.findall(typed)}
    copies = filter(None, map(_copy_at, folder.glob("*.ipynb")))
    fitting = [
        copy.path
        for copy in copies
        if copy.identity.kind == HANDOUT and run <= {*exercise_names(copy.notebook)}
    ]
    return fitting[0].resolve() if len(fitting) == 1 else None


def _listing(copy: NotebookCopy, source: str) -> Note:
    counts = _("Exercises in this notebook: {count}. With an answer: {answered}.")
    counts = counts.format(count=len(copy.exercises), answered=len(copy.answers))
    rows = [
        (each.say(each.title), _answer(copy, each), _reading_fault(copy.work, each))
        for each in copy.exercises
    ]
    if unread := sum(bool(fault) for _title, _text, fault in rows):
        counts = joined([counts, _("Python cannot read {count} of them.").format(count=unread)])
    if copy.identity.kind == HANDOUT:
        student_id, name = copy.work.identity()
        rows[:0] = [(_("Your name"), name, ""), (_("Your student id"), student_id, "")]
    lines, table = [counts], ""
    for title, answer, fault in rows:
        alert = fault if answer else "○ " + _("nothing written")
        lines.append(f"{title}: " + "\n".join(filter(None, [answer, alert])))
        shown = f'<pre style="{_ANSWER_STYLE}">{escape(answer)}</pre>' if answer else ""
        shown += f'<b style="color:#d55e00">{inline_html(alert)}</b>' if alert else ""
        cells = (f'<td style="text-align:left">{each}</td>' for each in (inline_html(title), shown))
        table += f"<tr>{''.join(cells)}</tr>"
    html = f'<p><b>{escape(counts)}</b></p><table style="margin-left:0">{table}</table>'
    source = joined([_("No answer was checked here."), source])
    return stacked([Note("\n".join(lines), html), Note(source, f"<p>{escape(source)}</p>")])


def _reading_fault(work: Submission, exercise: Exercise) -> str:
    """Why Python cannot read the last answer, as far as its text shows, or ""."""
    if exercise.answered_in == "text":
        return ""
    if exercise.answered_in == "code":
        cell, given = max(work.attempts(exercise), default=None), None
    else:
        cell, given = work.last_answer(exercise) or (None, None)
    if cell is not None and work.code[cell].error:
        return explain_syntax_error(work.code[cell]).headline
    known = {
        name for each in work.code for statement in each.statements for name in statement.binds
    }
    if isinstance(given, ast.Name) and not known & {given.id, "*"}:
        words = _('Python takes `{name}` for a variable. Put it in quotes: `"{name}"`.')
        return words.format(name=given.id)
    return ""


def _answer(copy: NotebookCopy, exercise: Exercise) -> str:
    text, pictures = copy.answers.get(exercise.id, ""), list[str]()
    if exercise.answered_in == "text":
        text, pictures = copy.work.writing(exercise) or ("", [])
    lines = [text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}…"]
    if count := len(pictures):
        lines.append(ngettext("({count} picture)", "({count} pictures)", count).format(count=count))
    return "\n".join(lines).strip()
