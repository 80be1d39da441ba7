"""The id in grades.csv of each submission that is not on the roster."""

from collections import Counter
from itertools import chain, count

from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.collecting.file_names import is_late_folder, without_copy_number
from hanoi_edu.classroom.grading.marks_file import EVERYONE
from hanoi_edu.classroom.roster import Roster, Student, id_key
from hanoi_edu.language import _


def name_the_others(entries: list[Entry], unconfirmed: list[Entry], roster: Roster) -> None:
    """Give each unmatched entry an id. A typed id goes to the first confirmed entry with it."""
    members = [member for entry in entries for member in entry.members]
    taken = {id_key(student.id) for student in (*roster.students, *members)} | {EVERYONE}
    folders = Counter(_folder(entry) for entry in (*entries, *unconfirmed))
    for entry in sorted([*entries, *unconfirmed], key=lambda entry: not entry.owner):
        if entry.on_roster:
            continue
        name = entry.account_name if entry.members else entry.student.name
        if entry in unconfirmed or (entry.is_anonymous and roster.by_name(name)):
            name = ""  # or a gradebook would take it for that student
        is_free = entry not in unconfirmed and id_key(entry.typed_id) not in taken
        base = entry.owner or (entry.typed_id if is_free else "")
        if not entry.is_anonymous:
            base = entry.account
        elif not base:
            base = _without_id(entry, name, is_alone=folders[_folder(entry)] == 1)
        copies = (f"{base} ({number})" for number in count(2))
        entry.student = Student(
            next(each for each in chain([base], copies) if id_key(each) not in taken), name
        )
        taken.add(id_key(entry.student.id))


def _folder(entry: Entry) -> str:
    return entry.account.rpartition("/")[0]


def _without_id(entry: Entry, name: str, is_alone: bool) -> str:
    """The file's path, unless that is only the handout's name, or repeats what is typed inside."""
    entry.former_ids = (entry.account,)
    if ".zip/" in entry.file.lower():
        entry.former_ids += (without_copy_number(entry.account.rpartition("/")[2]),)
    has_own_folder = is_alone and _folder(entry) and not is_late_folder(_folder(entry))
    is_typed = entry.typed_id or entry.typed_name
    if entry.name_suffix is None or has_own_folder or (entry.name_suffix and not is_typed):
        return entry.account
    if not is_typed:
        entry.doubt(_("Neither the notebook nor its file's name says who wrote it."))
        entry.is_undecided = True
    return name or entry.label
