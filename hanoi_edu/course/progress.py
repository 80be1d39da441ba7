"""How far a learner is, read from their saved notebooks. None of their code is run."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, WRONG
from hanoi_edu.course.folder import CourseFolder, which_counts
from hanoi_edu.course.identity import HANDOUT, Identity, entry_identity
from hanoi_edu.course.lessons import built_notebooks, offered_language
from hanoi_edu.course.originals import text_of
from hanoi_edu.course.storage import is_damaged, read
from hanoi_edu.drawing.svg import columns
from hanoi_edu.language import N_, _, get_language, ngettext
from hanoi_edu.syllabus import Syllabus, Unit, following
from hanoi_edu.widgets.cards.saved import BEGUN, PARTLY_RIGHT, UNCHECKED, saved_statuses, status_of

_COUNTED = {
    PARTLY_RIGHT: N_("{count} partly right"),
    WRONG: N_("{count} not right yet"),
    BEGUN: N_("{count} begun"),
    UNCHECKED: N_("{count} not checked"),
}


@dataclass(frozen=True)
class Standing:
    """One notebook of the course, with the status of each of its exercises."""

    path: Path
    title: str
    unit: Unit  # with its title and advice in the current language
    is_map: bool  # it shows the map of the course
    statuses: tuple[str, ...] = ()
    written: int = 0  # how many exercises have no check, such as proofs; they come last
    are_proofs: bool = True  # false if one of those is a question whose answer is withheld
    saved: float = 0  # when
    problem: str = ""  # why nothing is known
    note: str = ""  # which file counts, if there are several
    was_run: bool | None = None  # known only for a lesson that has no exercise

    @property
    def is_begun(self) -> bool:
        return self.was_run or any(status != NOT_ATTEMPTED for status in self.statuses)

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
        found += [_("no exercises")] * (self.was_run is not None)
        if not self.are_proofs:
            words = _("{answered} of {count} answered for your teacher")
            found.append(words.format(answered=count(UNMARKED), count=self.written))
        if self.are_proofs and (done := count(UNMARKED)):
            words = ngettext("{count} proof written", "{count} proofs written", done)
            found.append(words.format(count=done))
        if self.are_proofs and (left := self.written - count(UNMARKED)):
            words = ngettext("{count} proof to write", "{count} proofs to write", left)
            found.append(words.format(count=left))
        return [self.problem] if self.problem else found + [_("done")] * self.is_done


def outline(course: Syllabus, language: str) -> list[Standing]:
    """The course's built notebooks, with nothing counted. Titles are in the current language."""
    titled = built_notebooks(course, get_language())
    with following(course):
        units = [Unit(_(each.title), _(each.advice), each.notebooks) for each in course.units]
    built = built_notebooks(course, language)
    return [
        Standing(built[each], _title_of(titled.get(each, built[each])), unit, each == course.map)
        for unit in units
        for each in unit.notebooks
        if each in built
    ]


def standings(root: Path, language: str | None = None) -> list[Standing]:
    """Every notebook of a learner's course, as it stands in their folder.

    The language is by default that of the folder. The titles are in the current one.
    """
    folder = CourseFolder(root)
    course = folder.course
    language = offered_language(course, language or folder.language or get_language())
    pairs = zip(outline(course, language), built_notebooks(course, language), strict=True)
    with following(course):
        return [_counted(blank, folder, entry_identity(each, language)) for blank, each in pairs]


def _title_of(built: Path) -> str:
    """The first line, without Markdown's signs."""
    notebook = read(built)
    line = text_of(notebook["cells"][0]).partition("\n")[0] if notebook else ""
    return re.sub(r"^#+ +|`|\\(?=[^\w\s])", "", line).strip()


def by_unit(course: list[Standing]) -> list[tuple[Unit, list[Standing]]]:
    return [(unit, list(members)) for unit, members in groupby(course, lambda each: each.unit)]


def last_worked_on(course: list[Standing]) -> Standing | None:
    """The map's notebook is saved whenever it is looked at, so any other outranks it."""
    begun = [each for each in reversed(course) if each.is_begun]
    return max(begun, key=lambda each: (not each.is_map, each.saved), default=None)


def go_on_with(course: list[Standing]) -> Standing | None:
    """The notebook last worked on or, if that is done, the next that is not. Never the map's."""
    at = course.index(last_worked_on(course) or course[0])
    onward = [each for each in [*course[at:], *course[:at]] if not each.is_map]
    return next((each for each in onward if not (each.problem or each.is_done)), None)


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
    for unit, members in by_unit(course):
        lines.append(unit.title)
        for each in members:
            padding = " " * (width - columns(each.title))
            lines.append(f"  {each.title}{padding}  {each.summary}")
    return "\n".join([*lines, "", *whereabouts(course), *advice(course)]).rstrip()


def homework(folder: CourseFolder) -> str:
    """A line for each handout in the folder, under a heading. It is "" if there is none."""
    lines = []
    for identity, (counted, *__) in folder.copies.items():
        if identity.kind == HANDOUT:
            words = _("Answered: {answered} of {count}")
            answered = words.format(answered=len(counted.answers), count=len(counted.exercises))
            lines.append(f"  {counted.path.relative_to(folder.root)}  {answered}")
    return "\n".join([_("Homework"), *sorted(lines)]) if lines else ""


def advice(course: list[Standing]) -> list[str]:
    lines = [each.note for each in course if each.note]
    if any(UNCHECKED in each.statuses for each in course):
        lines.append(
            _("To count an answer that is not checked, run all cells of its notebook, and save it.")
        )
    if not all(each.path.exists() for each in course):
        lines.append(_("To get the notebooks that are missing, type: hanoi-edu update"))
    return lines


def _counted(blank: Standing, folder: CourseFolder, identity: Identity) -> Standing:
    copies = folder.copies.get(identity)
    if not copies:
        path = folder.home(identity.language) / blank.path.name
        problem = _("the file cannot be read") if is_damaged(path) else _("not in this folder")
        return replace(blank, path=path, problem=problem)
    counted, verdicts = copies[0], saved_statuses(copies[0].notebook)
    exercises = sorted(counted.exercises, key=lambda exercise: not exercise.has_check)
    statuses = (NOT_ATTEMPTED,) * len(exercises)
    if counted.changes or verdicts:  # most notebooks are untouched, and parsing their code is slow
        statuses = tuple(status_of(counted.work, each, verdicts.get(each.id)) for each in exercises)
    has_run = any(cell.get("execution_count") for cell in counted.notebook["cells"])
    return replace(
        blank,
        path=counted.path,
        statuses=statuses,
        written=sum(not each.has_check for each in exercises),
        are_proofs=all(each.has_check or each.is_marked_by_hand for each in exercises),
        saved=counted.saved,
        note=which_counts(copies, folder.root),
        was_run=None if exercises else has_run,
    )
