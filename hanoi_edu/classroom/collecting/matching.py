"""From the files of the downloads to one entry for each student or team."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import combinations
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.entries import Entry, entry_for
from hanoi_edu.classroom.collecting.file_names import without_copy_number
from hanoi_edu.classroom.collecting.submitted_files import SubmittedFile, read_download
from hanoi_edu.classroom.roster import Roster, Student, id_key, names_agree
from hanoi_edu.language import _

_NO_WORK = (".txt", ".csv", ".xls", ".xlsx", ".json")  # unless the file's name gives a student
_NUMBERED = ("canvas", "moodle")  # they number users and teams themselves
_Files = list[SubmittedFile]


class Evidence(IntEnum):
    """Why an entry is taken for a student of the roster, from the strongest reason down."""

    ACCOUNT = 0
    ACCOUNT_NAME = 1
    TYPED_ID_AND_NAME = 2
    TYPED_ID_AND_FILE_NAME = 3
    TYPED_ID = 4
    TYPED_NAME = 5
    FILE_NAME = 6
    TYPED_ID_WITH_ANOTHER_NAME = 7


def collect(
    sources: Sequence[Path],
    assignment: Assignment,
    roster: Roster,
    store: Path,
    worksheet: Roster | None = None,
    earlier_name: Callable[[str], str] = lambda student: "",
) -> list[Entry]:
    """Everyone who handed something in, and everyone on the roster.

    `store` is a scratch folder. `worksheet` holds a gradebook's students, for their teams.
    `earlier_name` gives the name in the notebook that the last run graded under an id.
    """
    exercises = assignment.exercises()
    files = [
        file
        for index, source in enumerate(sources)
        for file in read_download(source, index, exercises, roster, store)
    ]
    drafts = [(entry_for(group, exercises), group) for group in _by_account(files, roster)]
    if not drafts:
        message = _("No notebooks were found in {path}. Is it the right download?")
        raise ValueError(message.format(path=", ".join(map(str, sources))))
    for entry, __ in drafts:
        entry.members = _team_members(entry, roster, worksheet or Roster())
    teams = [entry for entry, __ in drafts if entry.members]
    groups = _join_attempts([draft for draft in drafts if not draft[0].members], roster)
    groups.sort(key=lambda group: min((file.source, file.modified) for file in group))
    entries = [entry_for(group, exercises) for group in groups]
    _match_with_roster(entries, roster)
    _note_doubts(entries, roster)
    # Marks are stored by id, so a shared id stays with whoever had it in the last run.
    entries.sort(key=lambda e: not names_agree(e.typed_name, earlier_name(e.typed_id)))
    _name_the_others([*entries, *teams], roster)
    _leave_out_members_with_own_work(teams, entries)
    present = {entry.student for entry in entries} | {m for team in teams for m in team.members}
    missing = [Entry(student, True) for student in roster.students if student not in present]
    return sorted([*entries, *teams, *missing], key=lambda entry: id_key(entry.student.id))


def _by_account(files: _Files, roster: Roster) -> list[_Files]:
    """The files of each account. A loose notebook is a group, with the files beside it."""
    loose = [file for file in files if file.origin.platform == "folder" and file.is_notebook]
    stems = {(file.source, without_copy_number(file.origin.account)): file for file in loose}
    ids = {id_key(file.typed_id): file for file in files if file.is_notebook}
    in_folder: dict[tuple[str, ...], _Files] = defaultdict(list)
    for file in loose if len(loose) > 1 else ():
        for length in range(1, len(file.parts)):
            in_folder[file.parts[:length]].append(file)

    def notebook_beside(file: SubmittedFile) -> SubmittedFile | None:
        """The notebook with the same name, with the id in this name, or alone in this folder."""
        path = file.origin.account
        folders = (in_folder[file.parts[:length]] for length in range(1, len(file.parts)))
        found = [
            stems.get((file.source, without_copy_number(path))),
            *(ids.get(id_key(span)) for span in sorted(_spans(path))),
            *(inside[0] for inside in folders if len(inside) == 1),
        ]
        return next(filter(None, found), None)

    groups: dict[object, _Files] = defaultdict(list)
    for file in files:
        is_anonymous = file.origin.platform == "folder" and not (file.is_notebook or file.typed_id)
        if not is_anonymous or _named_in(file.origin.account, roster):
            groups[_group_key(file)].append(file)
        elif (notebook := notebook_beside(file)) or not file.path.lower().endswith(_NO_WORK):
            groups[_group_key(notebook or file)].append(file)
    return list(groups.values())


def _group_key(file: SubmittedFile) -> object:
    origin = file.origin
    if origin.platform == "folder":
        return file.source, file.parts
    return origin.platform, origin.account


def _spans(path: str) -> set[str]:
    """The pieces of a path that could be an id. A short number counts only at the start."""
    words = re.split("[-/_ .]", path)
    spans = {"-".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, i + 4)}
    parts = [*map(without_copy_number, path.split("/"))]
    parts += [re.split("[-_ .]", part)[0] for part in parts]
    return {span for span in spans if len(span) > 3} | {part for part in parts if len(part) > 2}


def _named_in(path: str, roster: Roster) -> Student | None:
    """The one student whose id or name stands in a file's path."""
    spans = _spans(path)
    found = {roster.by_id(span) for span in spans} - {None}
    found = found or {roster.by_name(span.replace("-", " ")) for span in spans} - {None}
    return roster.by_id(path) or (found.pop() if len(found) == 1 else None)


def _name_in_file_name(entry: Entry, roster: Roster) -> Student | None:
    """The student whose name, and not just id, stands in a loose file's path.

    A handout is named after an id, so someone chose this name.
    """
    spans = _spans(entry.account) if entry.platform == "folder" else ()
    found = {roster.by_name(span.replace("-", " ")) for span in spans if not roster.by_id(span)}
    found -= {None}
    return found.pop() if len(found) == 1 else None


def _team_members(entry: Entry, roster: Roster, worksheet: Roster) -> list[Student]:
    """The members, if the platform's name for this submission is a group's."""
    name = entry.account_name
    if entry.platform not in _NUMBERED or roster.by_name(name) or worksheet.by_name(name):
        return []
    return [roster.find(member) or member for member in worksheet.members_of(name)] or (
        roster.members_of(name)
    )


def _account_owner(entry: Entry, roster: Roster) -> Student | None:
    student, name = roster.by_id(entry.account), entry.account_name
    if entry.platform not in _NUMBERED:
        return student
    if entry.platform == "moodle" and (participant := roster.by_participant(entry.account, name)):
        return participant
    # Such a number may also be a team's, or anyone's school id.
    return student if student and names_agree(name, student.name) else None


def _claims(entry: Entry, roster: Roster) -> dict[Evidence, Student]:
    """Who this could be, on the strongest evidence first."""
    is_loose = entry.platform == "folder"
    in_path = _named_in(entry.account, roster) if is_loose else None
    chosen = _name_in_file_name(entry, roster)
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
    """The file's path holds the id or name of `in_path`, and the name of `chosen`."""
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


def _author(entry: Entry, roster: Roster) -> str:
    """The id under which attempts are joined, or "" if the evidence points to several students."""
    claims = _claims(entry, roster)
    by_platform = claims.get(Evidence.ACCOUNT) or claims.get(Evidence.ACCOUNT_NAME)
    students = {by_platform} if by_platform else {*claims.values(), roster.by_id(entry.typed_id)}
    ids = {student.id for student in students if student} or {entry.typed_id}
    if ids == {""} and entry.platform == "zip":
        ids = {entry.account}
    return id_key(ids.pop()) if len(ids) == 1 else ""


def _names(entry: Entry, roster: Roster) -> set[str]:
    """All that the author is called: in the notebook, by the platform and on the roster."""
    claims = _claims(entry, roster)
    claims.pop(Evidence.TYPED_ID_WITH_ANOTHER_NAME, None)
    listed = [student.name for student in claims.values()][:1]
    return {entry.typed_name, entry.account_name, *listed} - {""}


def _join_attempts(drafts: list[tuple[Entry, _Files]], roster: Roster) -> list[_Files]:
    """Loose files with one id and one name are attempts of one student, with or without an account.

    Two accounts, or two names, stay apart.
    """

    def fit(first: Entry, second: Entry) -> bool:
        ours, theirs = _names(first, roster), _names(second, roster)
        agreeing = any(names_agree(a, b) for a in ours for b in theirs)
        return "folder" in (first.platform, second.platform) and (agreeing or not (ours and theirs))

    by_author: dict[str, list[tuple[list[Entry], _Files]]] = defaultdict(list)
    for entry, files in drafts:
        author = _author(entry, roster)
        for entries, joined in by_author[author] if author else ():
            if all(fit(entry, other) for other in entries):
                entries.append(entry)
                joined += files
                break
        else:
            by_author[author].append(([entry], list(files)))
    return [files for groups in by_author.values() for __, files in groups]


def _match_with_roster(entries: list[Entry], roster: Roster) -> None:
    """Two entries that claim one student on the same evidence get neither."""
    claims = [_claims(entry, roster) for entry in entries]
    settled: set[Student] = set()
    for evidence in Evidence:
        wanted = [
            (entry, claim[evidence])
            for entry, claim in zip(entries, claims, strict=True)
            if evidence in claim and not entry.on_roster
        ]
        counts = Counter(student for __, student in wanted)
        for entry, student in wanted:
            if student not in settled and counts[student] == 1:
                entry.student, entry.on_roster = student, True
                settled.add(student)


def _note_doubts(entries: list[Entry], roster: Roster) -> None:
    by_typed_id: dict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_typed_id[roster.by_id(entry.typed_id) or id_key(entry.typed_id)].append(entry)
    for entry in entries:
        owner = roster.by_id(entry.typed_id)
        if entry.typed_id and len(by_typed_id[owner or id_key(entry.typed_id)]) > 1:
            message = _("Another submission also gives the id {id}.")
            entry.doubt(message.format(id=entry.typed_id))
        for note in _doubts(entry, owner, roster):
            entry.doubt(note)


def _doubts(entry: Entry, owner: Student | None, roster: Roster) -> Iterator[str]:
    """`owner` is the student whose id the notebook gives."""
    student = entry.student
    if owner and owner != student:
        yield _("The notebook gives the id of another student, {id}.").format(id=entry.typed_id)
    if not entry.on_roster:
        yield from [_("This submission matches nobody on the roster.")] if roster.students else []
        return
    claims = _claims(entry, roster)
    if student in (claims.get(Evidence.ACCOUNT), claims.get(Evidence.ACCOUNT_NAME)):
        return
    if (named := _name_in_file_name(entry, roster)) and named != student:
        yield _("The file is named after another student, {name}.").format(name=named.name)
    if student.name and entry.typed_name and not names_agree(student.name, entry.typed_name):
        yield _("The notebook gives another name, {name}.").format(name=entry.typed_name)
    if student.name and entry.platform in _NUMBERED and entry.account_name:
        message = _(
            'The platform calls this submission "{name}". If that is a team, give a roster or '
            "a worksheet with a Group column, so that all its members get the score."
        )
        yield message.format(name=entry.account_name)


def _name_the_others(entries: list[Entry], roster: Roster) -> None:
    """Give an id to each entry that is not on the roster. The first keeps a shared typed id."""
    listed = [*roster.students, *(member for entry in entries for member in entry.members)]
    taken = {id_key(student.id) for student in listed}
    others = [entry for entry in entries if not entry.on_roster]
    for entry in sorted(others, key=lambda each: each.platform == "folder"):
        is_anonymous = entry.platform in ("folder", "zip") and not entry.account_name
        is_free = entry.typed_id and id_key(entry.typed_id) not in taken
        name = base = entry.typed_id if is_anonymous and is_free else entry.account
        copies = 1
        while id_key(name) in taken:
            copies += 1
            name = f"{base} ({copies})"
        taken.add(id_key(name))
        entry.student = Student(name, entry.account_name if entry.members else entry.student.name)


def _leave_out_members_with_own_work(teams: list[Entry], entries: list[Entry]) -> None:
    by_student = {entry.student: entry for entry in entries}
    message = _("This is the student's own submission. Their team {team} also handed one in.")
    for team in teams:
        for member in [member for member in team.members if member in by_student]:
            team.members.remove(member)
            by_student[member].doubt(message.format(team=team.account_name))
    for first, second in combinations(teams, 2):
        if set(first.members) & set(second.members):
            for team in (first, second):
                team.members = []
                team.doubt(_("Another submission has the same team name, so neither is shared."))
