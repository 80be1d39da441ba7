"""One student's files, and which of them is graded."""

import filecmp
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from hanoi_edu.classroom.collecting.file_names import is_receipt
from hanoi_edu.classroom.collecting.provenance import Provenance
from hanoi_edu.classroom.collecting.submitted_files import SubmittedFile
from hanoi_edu.classroom.files import read_json
from hanoi_edu.classroom.roster import Student, id_key
from hanoi_edu.course.folder import is_earlier_version
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _, listed

MOST_FILES_NAMED = 5
_Answers = dict[SubmittedFile, dict[str, str]]  # of each notebook, oldest first, by exercise


@dataclass(slots=True, eq=False)
class Entry:
    """A student or a team. It has `cells` to grade, a `problem`, or nothing handed in."""

    student: Student
    on_roster: bool = False
    platform: str = ""
    account: str = ""
    account_name: str = ""
    upload: str = ""  # Canvas's number for the latest file of the account
    typed_id: str = ""
    typed_name: str = ""
    late: bool = False
    file: str = ""
    source: int = 0  # which of the command's downloads holds the file
    name_suffix: str | None = None  # what follows the handout's name in that of a loose file
    provenance: Provenance = Provenance.UNKNOWN
    label: str = ""  # the file's name in teacher/owners.csv
    owner: str = ""  # the student whom the teacher named there
    former_ids: tuple[str, ...] = ()  # under which this work may have been marked
    cells: str = ""  # the path of the notebook's cells
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # on which attempt was graded
    other_files: str = ""  # the names of those beside the notebook, which may hold a proof
    doubtful: bool = False  # whether the teacher must check whose work this is
    is_undecided: bool = False  # whether owners.csv asks whose work this is
    members: list[Student] = field(default_factory=list)  # of a team, who share its score

    @property
    def is_anonymous(self) -> bool:
        """True if neither a platform nor the name of a zip says who handed it in."""
        return self.platform in ("folder", "zip") and not self.account_name

    def doubt(self, note: str) -> None:
        self.notes.append(note)
        self.doubtful = True


def entry_for(files: Sequence[SubmittedFile], exercises: Sequence[Exercise]) -> Entry:
    """The latest attempt that holds any work is graded. A handout comes before other notebooks."""
    by_age = _oldest_first(files)
    notebooks = [file for file in by_age if file.cells]
    answers = {file: answers_in(file.cells, exercises) for file in notebooks if len(notebooks) > 1}
    unread = [file for file in by_age if file.problem]
    file = _to_grade(notebooks, answers) if notebooks else (unread or by_age)[-1]
    # Lessons and old versions that came in one zip with the graded notebook are no attempts.
    by_age = [each for each in by_age if not _came_along(each, file)]
    entry = _author_of(file, by_age)
    entry.late = _is_late(file, by_age)
    if all(each.owner for each in by_age):
        entry.former_ids = (file.label, file.origin.account)
    if file.cells:
        _note_other_files(entry, file, by_age)
        if file.is_script:
            entry.notes.append(_("A Python file was graded, and not a notebook."))
        if answers.get(file):
            answers = {each: given for each, given in answers.items() if each in by_age}
        _warn_of_other_answers(entry, file, answers)
    else:
        message = _("No notebook was handed in, only: {files}.")
        entry.problem = file.problem or message.format(files=_named(files, file))
    return entry


def _author_of(file: SubmittedFile, by_age: list[SubmittedFile]) -> Entry:
    """What the graded file does not say about its author is taken from the others."""
    # A gradebook knows the student by the account, even if a loose notebook is graded.
    accounts = [each.origin for each in by_age if each.origin.platform != "folder"]
    origin = accounts[-1] if accounts else file.origin
    typed_name = next((each.typed_name for each in (file, *by_age) if each.typed_name), "")
    # Canvas squeezes a name into one lower-case word, so the typed one reads better.
    names = (typed_name, origin.name) if origin.platform == "canvas" else (origin.name, typed_name)
    return Entry(
        Student(origin.account, names[0] or names[1]),
        platform=origin.platform,
        account=origin.account,
        account_name=origin.name,
        upload=max((each.attempt for each in accounts), default="").lstrip("0"),
        typed_id=next((each.typed_id for each in (file, *by_age) if each.typed_id), ""),
        typed_name=typed_name,
        file=file.path,
        source=file.source,
        name_suffix=origin.name_suffix,
        provenance=file.provenance,
        label=file.label,
        owner=next((each.owner for each in (file, *by_age) if each.owner), ""),
        cells=file.cells,
    )


def _oldest_first(files: Sequence[SubmittedFile]) -> list[SubmittedFile]:
    """The files, sorted by the platform's attempts if it has any, then by download and time."""
    ordered = all(file.origin.attempt for file in files)
    return sorted(
        files,
        key=lambda file: (
            file.origin.attempt if ordered else "",
            file.source,
            file.modified,
            file.origin.attempt,
            len(file.parts[-1]),  # "hw1 (2)" is later than "hw1"
            file.parts[-1],
        ),
    )


def answers_in(cells: str, exercises: Sequence[Exercise]) -> dict[str, str]:
    """The text of each answer in the notebook whose cells are stored at this path."""
    submission = Submission(read_json(Path(cells)))
    return {each.id: text for each in exercises if (text := submission.answer_text(each))}


def _to_grade(notebooks: list[SubmittedFile], answers: _Answers) -> SubmittedFile:
    """Of equal notebooks that were handed in together, the one with the most answers."""

    def rank(file: SubmittedFile) -> tuple[int, ...]:
        is_kept, made_from = is_earlier_version(Path(*file.parts)), file.provenance
        return made_from.is_other_work, not answers.get(file), made_from, is_kept, file.is_script

    best = min(map(rank, notebooks))
    equal = [file for file in reversed(notebooks) if rank(file) == best]
    times = {file: (file.origin.attempt, file.source, file.modified) for file in equal}
    latest = (file for file in equal if times[file] == times[equal[0]])
    return max(latest, key=lambda file: len(answers.get(file, ())))


def _came_along(file: SubmittedFile, graded: SubmittedFile) -> bool:
    """True for other work, or a kept version, in the zip or folder of a better notebook."""
    is_lesser = file.provenance > graded.provenance and file.provenance != Provenance.UNKNOWN
    is_together = (file.source, file.origin) == (graded.source, graded.origin)
    return bool(graded.cells) and is_lesser and is_together


def _warn_of_other_answers(entry: Entry, graded: SubmittedFile, answers: _Answers) -> None:
    """Warn if the graded notebook is no current handout, or another one has other answers."""
    if graded.provenance == Provenance.OTHER:
        entry.warnings.append(_("The notebook was not made from this assignment's handout."))
    if graded.provenance == Provenance.KEPT_HANDOUT:
        message = _("{file} was graded. It is a version from before a reset, restore or update.")
        entry.warnings.append(message.format(file=graded.path))
    message = _("{file} was graded, but {other} has other answers to: {ids}.")
    for file, given in answers.items():
        if ids := [each for each in given if given[each] != answers[graded].get(each)]:
            names = {"file": graded.parts[-1], "other": _called(file, graded)}
            entry.warnings.append(message.format(ids=listed(ids), **names))


def _is_late(graded: SubmittedFile, by_age: list[SubmittedFile]) -> bool:
    """True if it is late or follows a late attempt, unless the same notebook came on time.

    Downloading the whole class again thus neither sets nor clears the flag.
    """
    if not any(file.origin.late for file in by_age[: by_age.index(graded) + 1]):
        return False
    on_time = [file.cells for file in takewhile(lambda file: not file.origin.late, by_age)]
    return not any(
        filecmp.cmp(graded.cells, each, False) for each in on_time if each and graded.cells
    )


def _called(file: SubmittedFile, graded: SubmittedFile) -> str:
    """A file's name, with as much more as tells it from the graded one."""
    if file is graded or file.parts[-1] != graded.parts[-1]:
        return file.parts[-1]
    if file.source == graded.source:
        return file.path
    return _("{file} (download {number})").format(file=file.path, number=file.source + 1)


def _named(files: Sequence[SubmittedFile], graded: SubmittedFile) -> str:
    more = ["…"] if len(files) > MOST_FILES_NAMED else []
    return listed([*(_called(file, graded) for file in files[:MOST_FILES_NAMED]), *more])


def _note_other_files(entry: Entry, graded: SubmittedFile, by_age: list[SubmittedFile]) -> None:
    notebooks = [file for file in by_age if file.is_notebook or file is graded]
    if others := [file for file in notebooks if file is not graded]:
        message = _("Of {count} notebooks, {file} was graded. Not graded: {files}.")
        names = {"file": graded.parts[-1], "files": _named(others, graded)}
        entry.notes.append(message.format(count=len(notebooks), **names))
    unused = (file for file in by_age if not file.cells or (file.is_script and file is not graded))
    beside = [file for file in unused if not is_receipt(file.parts[-1])]
    entry.other_files = _named(beside, graded)
    later = by_age[by_age.index(graded) + 1 :]
    if unread := [f for f in later if f.problem or (f.source > graded.source and not f.cells)]:
        message = _("A later attempt could not be read: {files}. So {file} was graded.")
        entry.doubt(message.format(files=_named(unread, graded), file=graded.parts[-1]))
    ids = {id_key(file.typed_id): file.typed_id for file in notebooks if file.typed_id}
    if len(ids) > 1:
        message = _("These notebooks give different ids: {ids}. Only {file} was graded.")
        entry.doubt(message.format(ids=listed(ids.values()), file=graded.parts[-1]))
