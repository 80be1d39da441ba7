"""How far a learner is, read from their saved notebooks. None of their code is run."""

import ast
from dataclasses import dataclass
from pathlib import Path

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, UNREADABLE, WRONG
from hanoi_edu.course.contents import PARTS, notebooks, part_of
from hanoi_edu.course.copying import language_in, read
from hanoi_edu.course.originals import Notebook, exercise_ids, originals, text_of
from hanoi_edu.drawing.svg import columns
from hanoi_edu.exercises.bank import bank
from hanoi_edu.exercises.model import Exercise
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import N_, _, get_language, ngettext
from hanoi_edu.widgets.cards.questions import question_of
from hanoi_edu.widgets.cards.saved import BEGUN, UNCHECKED, saved_statuses

_COUNTED = {
    WRONG: N_("{count} not right yet"),
    BEGUN: N_("{count} begun"),
    UNCHECKED: N_("{count} not checked"),
}


@dataclass(frozen=True)
class Standing:
    """One notebook of the course, with the status of each of its exercises."""

    path: Path
    title: str
    statuses: tuple[str, ...] = ()
    written: int = 0  # how many exercises have a written answer, and so no check; they come last
    saved: float = 0  # when
    problem: str = ""  # why nothing is known

    @property
    def is_begun(self) -> bool:
        return any(status != NOT_ATTEMPTED for status in self.statuses)

    @property
    def is_done(self) -> bool:
        return self.is_begun and {*self.statuses} <= {RIGHT, UNMARKED}

    @property
    def checked(self) -> tuple[str, ...]:
        return self.statuses[: len(self.statuses) - self.written]

    @property
    def summary(self) -> str:
        return _("{fact}, {next}").format(fact="", next="").join(self.facts)

    @property
    def facts(self) -> list[str]:
        """Such as "4 of 6" and "1 not checked". As on a scorecard, proofs are counted apart."""
        count, checked = self.statuses.count, len(self.checked)
        found = [_("{right} of {count}").format(right=count(RIGHT), count=checked)] * bool(checked)
        found += [_(words).format(count=count(s)) for s, words in _COUNTED.items() if count(s)]
        if done := count(UNMARKED):
            words = ngettext("{count} proof written", "{count} proofs written", done)
            found.append(words.format(count=done))
        if left := self.written - done:
            words = ngettext("{count} proof to write", "{count} proofs to write", left)
            found.append(words.format(count=left))
        return [self.problem] if self.problem else found + [_("done")] * self.is_done


def standings(folder: Path) -> list[Standing]:
    """Every notebook of the installed course, as it stands in a learner's folder."""
    return [_standing(folder / each.name, title_of(each)) for each in notebooks(get_language())]


def title_of(installed: Path) -> str:
    notebook = read(installed)
    return text_of(notebook["cells"][0]).partition("\n")[0].lstrip("# ") if notebook else ""


def last_worked_on(course: list[Standing]) -> Standing | None:
    """Lesson 0 is saved whenever its map is looked at, so any other lesson outranks it."""
    begun = [each for each in reversed(course) if each.is_begun]
    return max(begun, key=lambda each: (each is not course[0], each.saved), default=None)


def go_on_with(course: list[Standing]) -> Standing | None:
    """The notebook last worked on or, if that is done, the next that is not.

    It is never lesson 0, where the map itself stands.
    """
    at = course.index(last_worked_on(course) or course[0])
    onward = [*course[at or 1 :], *course[1:at]]
    return next((each for each in onward if each.statuses and not each.is_done), None)


def whereabouts(course: list[Standing]) -> list[str]:
    """Where the learner was, and where to go on."""
    last, onward, lines = last_worked_on(course), go_on_with(course), []
    if last:
        words = _("You last worked on: {title} ({summary})")
        lines.append(words.format(title=last.title, summary=last.summary))
    if onward:
        lines.append(_("Go on with: {title}").format(title=f"{onward.title} ({onward.path.name})"))
    elif all(each.is_done for each in course):
        lines.append(_("You have finished the whole course."))
    return lines


def as_text(course: list[Standing]) -> str:
    width, lines = max(columns(each.title) for each in course), []
    for part in PARTS:
        members = [each for each in course if part_of(each.path) is part]
        lines += [_(part.title)] * bool(members)
        for each in members:
            padding = " " * (width - columns(each.title))
            lines.append(f"  {each.title}{padding}  {each.summary}")
    return "\n".join([*lines, "", *whereabouts(course), *advice(course)]).rstrip()


def advice(course: list[Standing]) -> list[str]:
    lines = []
    if any(UNCHECKED in each.statuses for each in course):
        lines.append(
            _("To count an answer that is not checked, run all cells of its notebook, and save it.")
        )
    if not all(each.path.exists() for each in course):
        lines.append(_("To get the notebooks that are missing, type: hanoi-edu update"))
    return lines


def _standing(path: Path, title: str) -> Standing:
    notebook = read(path)
    if notebook is None:
        problem = _("the file cannot be read") if path.exists() else _("not in this folder")
        return Standing(path, title, problem=problem)
    # An out-of-date lesson is measured by the exercises that it came with.
    cell_ids = originals(notebook, path.name, language_in(notebook) or "en")
    names = exercise_ids(cell_ids or (str(cell.get("id")) for cell in notebook["cells"]))
    exercises = [bank()[name] for name in names if name in bank()]
    exercises.sort(key=lambda exercise: exercise.is_marked_by_hand)
    written = sum(exercise.is_marked_by_hand for exercise in exercises)
    return Standing(path, title, _statuses(notebook, exercises), written, path.stat().st_mtime)


def _statuses(notebook: Notebook, exercises: list[Exercise]) -> tuple[str, ...]:
    work, saved = Submission.from_notebook(notebook), saved_statuses(notebook)
    assert work
    return tuple(_status(work, each, saved.get(each.id)) for each in exercises)


def _status(work: Submission, exercise: Exercise, saved: str | None) -> str:
    """The cells say what the answer is. A `saved` verdict counts where only a run can judge it."""
    verdict = {RIGHT: RIGHT, WRONG: WRONG, UNREADABLE: WRONG}.get(saved or "", UNCHECKED)
    if exercise.answered_in != "card":
        if not work.has_work([exercise]):
            return NOT_ATTEMPTED
        return UNMARKED if exercise.is_marked_by_hand else verdict
    if saved == BEGUN:  # as on the scorecard; a verdict here would give the answer away
        return BEGUN
    feedback = work.judge_typed(exercise)
    if feedback is None or feedback.try_again:
        return verdict
    if feedback.status not in (WRONG, UNREADABLE):
        return feedback.status
    last = work.last_answer(exercise)
    answer = exercise.spelled(ast.literal_eval(last[1])) if last and last[1] else ""
    return BEGUN if question_of(exercise).is_unfinished(answer, feedback) else WRONG
