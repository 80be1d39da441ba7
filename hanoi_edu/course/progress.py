"""How far a learner is, read from their saved notebooks. None of their code is run."""

from dataclasses import dataclass
from pathlib import Path

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, WRONG
from hanoi_edu.course.contents import PARTS, Part, notebooks, part_of
from hanoi_edu.course.folder import CourseFolder, which_counts
from hanoi_edu.course.identity import Identity, installed
from hanoi_edu.course.originals import text_of
from hanoi_edu.course.storage import is_damaged, read
from hanoi_edu.drawing.svg import columns
from hanoi_edu.language import N_, _, get_language, ngettext
from hanoi_edu.widgets.cards.saved import BEGUN, UNCHECKED, saved_statuses, status_of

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
    built: Path | None = None  # the installed notebook, as `path` may have been renamed
    note: str = ""  # which file counts, if there are several

    @property
    def part(self) -> Part:
        return part_of(self.built or self.path)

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


def standings(root: Path, language: str | None = None) -> list[Standing]:
    """Every notebook of the installed course, as it stands in a learner's folder.

    The language is by default that of the folder. The titles are in the current one.
    """
    folder = CourseFolder(root)
    titles = {built.name: title_of(built) for built in notebooks(get_language())}
    course = installed(language or folder.language or get_language())
    return [_standing(folder, each, built, titles[built.name]) for each, built in course.items()]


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
        members = [each for each in course if each.part is part]
        lines += [_(part.title)] * bool(members)
        for each in members:
            padding = " " * (width - columns(each.title))
            lines.append(f"  {each.title}{padding}  {each.summary}")
    return "\n".join([*lines, "", *whereabouts(course), *advice(course)]).rstrip()


def advice(course: list[Standing]) -> list[str]:
    lines = [each.note for each in course if each.note]
    if any(UNCHECKED in each.statuses for each in course):
        lines.append(
            _("To count an answer that is not checked, run all cells of its notebook, and save it.")
        )
    if not all(each.path.exists() for each in course):
        lines.append(_("To get the notebooks that are missing, type: hanoi-edu update"))
    return lines


def _standing(folder: CourseFolder, identity: Identity, built: Path, title: str) -> Standing:
    copies = folder.copies.get(identity)
    if not copies:
        path = folder.home(identity.language) / built.name
        problem = _("the file cannot be read") if is_damaged(path) else _("not in this folder")
        return Standing(path, title, problem=problem, built=built)
    counted, verdicts = copies[0], saved_statuses(copies[0].notebook)
    exercises = sorted(counted.exercises, key=lambda exercise: exercise.is_marked_by_hand)
    statuses = (NOT_ATTEMPTED,) * len(exercises)
    if counted.changes or verdicts:  # most notebooks are untouched, and parsing their code is slow
        statuses = tuple(status_of(counted.work, each, verdicts.get(each.id)) for each in exercises)
    written = sum(exercise.is_marked_by_hand for exercise in exercises)
    note = which_counts(copies, folder.root)
    return Standing(counted.path, title, statuses, written, counted.saved, built=built, note=note)
