"""Which student of the roster a submission may be from, and on what evidence."""

import re
from enum import IntEnum

from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.collecting.file_names import without_copy_number
from hanoi_edu.classroom.roster import Roster, Student, names_agree

NUMBERED = ("canvas", "moodle")  # they number users and teams themselves


class Evidence(IntEnum):
    """Why an entry is taken for a student of the roster, from the strongest reason down."""

    TEACHER = 0
    ACCOUNT = 1
    ACCOUNT_NAME = 2
    LAST_RUN = 3  # it gave this work to this student, on one of the reasons below
    TYPED_ID_AND_NAME = 4
    TYPED_ID_AND_FILE_NAME = 5
    TYPED_ID = 6
    TYPED_NAME = 7
    FILE_NAME = 8
    TYPED_ID_WITH_ANOTHER_NAME = 9


def spans_of(path: str) -> set[str]:
    """The pieces of a path that could be an id. A short number counts only at the start."""
    words = re.split("[-/_ .]", path)
    spans = {"-".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, i + 4)}
    parts = [*map(without_copy_number, path.split("/"))]
    parts += [re.split("[-_ .]", part)[0] for part in parts]
    spans = {span for span in spans if len(span) > (3 if span.isascii() else 1)}
    return spans | {part for part in parts if len(part) > 2}


def named_in(path: str, roster: Roster) -> Student | None:
    """The one student whose id or name stands in a file's path."""
    spans = spans_of(path)
    found = {roster.by_id(span) for span in spans} - {None}
    found = found or {roster.by_name(span.replace("-", " ")) for span in spans} - {None}
    return roster.by_id(path) or (found.pop() if len(found) == 1 else None)


def name_in_file_name(entry: Entry, roster: Roster) -> Student | None:
    """The student whose name, and not just id, stands in a loose file's path.

    A handout is named after an id, so someone chose this name.
    """
    spans = spans_of(entry.account) if entry.platform == "folder" else ()
    found = {roster.by_name(span.replace("-", " ")) for span in spans if not roster.by_id(span)}
    found -= {None}
    return found.pop() if len(found) == 1 else None


def _account_owner(entry: Entry, roster: Roster) -> Student | None:
    student, name = roster.by_id(entry.account), entry.account_name
    if entry.platform not in NUMBERED:
        return student
    if entry.platform == "moodle" and (participant := roster.by_participant(entry.account, name)):
        return participant
    # Such a number may also be a team's, or anyone's school id.
    return student if student and names_agree(name, student.name) else None


def claims_of(entry: Entry, roster: Roster) -> dict[Evidence, Student]:
    """Who this could be, on the strongest evidence first."""
    if entry.owner:
        owner = roster.by_id(entry.owner) or roster.by_name(entry.owner)
        return {Evidence.TEACHER: owner} if owner else {}
    is_loose = entry.platform == "folder"
    in_path = named_in(entry.account, roster) if is_loose else None
    chosen = name_in_file_name(entry, roster)
    # A newcomer's id and name may stand in a handout that kept its file name.
    is_renamed = entry.typed_id and entry.typed_name and in_path and in_path.name
    claims = {
        Evidence.ACCOUNT: None if is_loose else _account_owner(entry, roster),
        Evidence.ACCOUNT_NAME: roster.by_name(entry.account_name),
        Evidence.FILE_NAME: chosen if is_renamed else in_path,
    }
    evidence, typed = _typed_claim(entry, roster, in_path, chosen)
    claims[evidence] = typed
    return {evidence: student for evidence, student in sorted(claims.items()) if student}


def _typed_claim(
    entry: Entry, roster: Roster, in_path: Student | None, chosen: Student | None
) -> tuple[Evidence, Student | None]:
    """The evidence and student that the typed id and name give.

    The file's path holds the id or name of `in_path`, and the name of `chosen`.
    """
    typed, named = roster.by_id(entry.typed_id), roster.by_name(entry.typed_name)
    if not typed:
        return Evidence.TYPED_NAME, named
    if chosen not in (None, typed) and named in (None, typed):
        return Evidence.TYPED_ID, typed  # it may be a classmate's handout, with their id left in
    if names_agree(entry.typed_name, typed.name):
        return Evidence.TYPED_ID_AND_NAME, typed
    if not (entry.typed_name and typed.name):
        return Evidence.TYPED_ID_AND_FILE_NAME if typed == in_path else Evidence.TYPED_ID, typed
    return (Evidence.TYPED_NAME, named) if named else (Evidence.TYPED_ID_WITH_ANOTHER_NAME, typed)


def is_divided(claims: dict[Evidence, Student]) -> bool:
    """True if the best evidence is a typed id alone, and other evidence is against it."""
    return min(claims, default=None) == Evidence.TYPED_ID and len(set(claims.values())) > 1
