"""From the files of the downloads to one entry for each student or team."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.attempts import join_attempts
from hanoi_edu.classroom.collecting.claims import (
    NUMBERED,
    Evidence,
    claims_of,
    is_divided,
    name_in_file_name,
    named_in,
    spans_of,
)
from hanoi_edu.classroom.collecting.entries import Entry, entry_for
from hanoi_edu.classroom.collecting.file_names import without_copy_number
from hanoi_edu.classroom.collecting.submitted_files import SubmittedFile, read_download
from hanoi_edu.classroom.roster import Roster, Student, id_key, names_agree
from hanoi_edu.language import _

_NO_WORK = (".txt", ".csv", ".xls", ".xlsx", ".json")  # unless the file's name gives a student
_Files = list[SubmittedFile]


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
    singles = [draft for draft in drafts if not draft[0].members]
    groups, unconfirmed = join_attempts(singles, assignment, roster)
    groups.sort(key=lambda group: min((file.source, file.modified) for file in group))
    entries = [entry_for(group, exercises) for group in groups]
    _match_with_roster(entries, roster)
    _note_shared_ids([*entries, *unconfirmed], roster)
    for entry in entries:
        for note in _doubts(entry, roster):
            entry.doubt(note)
    # Marks are stored by id, so a shared id stays with whoever had it in the last run.
    entries.sort(key=lambda e: not names_agree(e.typed_name, earlier_name(e.typed_id)))
    others = sorted([*entries, *teams], key=lambda entry: entry.is_anonymous)
    _name_the_others([*others, *unconfirmed], roster)
    _leave_out_members_with_own_work(teams, entries)
    present = {entry.student for entry in entries} | {m for team in teams for m in team.members}
    missing = [Entry(student, True) for student in roster.students if student not in present]
    return sorted([*others, *unconfirmed, *missing], key=lambda entry: id_key(entry.student.id))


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
            *(ids.get(id_key(span)) for span in sorted(spans_of(path))),
            *(inside[0] for inside in folders if len(inside) == 1),
        ]
        return next(filter(None, found), None)

    groups: dict[object, _Files] = defaultdict(list)
    for file in files:
        is_anonymous = file.origin.platform == "folder" and not (file.is_notebook or file.typed_id)
        if not is_anonymous or named_in(file.origin.account, roster):
            groups[_group_key(file)].append(file)
        elif (notebook := notebook_beside(file)) or not file.path.lower().endswith(_NO_WORK):
            groups[_group_key(notebook or file)].append(file)
    return list(groups.values())


def _group_key(file: SubmittedFile) -> object:
    origin = file.origin
    if origin.platform == "folder":
        return file.source, file.parts
    return origin.platform, origin.account


def _team_members(entry: Entry, roster: Roster, worksheet: Roster) -> list[Student]:
    """The members, if the platform's name for this submission is a group's."""
    name = entry.account_name
    if entry.platform not in NUMBERED or roster.by_name(name) or worksheet.by_name(name):
        return []
    return [roster.find(member) or member for member in worksheet.members_of(name)] or (
        roster.members_of(name)
    )


def _match_with_roster(entries: list[Entry], roster: Roster) -> None:
    """Two entries that claim one student on the same evidence get neither.

    A notebook whose id and file name give different students comes after all the others.
    """
    claims = [claims_of(entry, roster) for entry in entries]
    settled: set[Student] = set()
    for is_last, evidence in product([False, True], Evidence):
        wanted = [
            (entry, claim[evidence])
            for entry, claim in zip(entries, claims, strict=True)
            if evidence in claim and not entry.on_roster and is_divided(claim) == is_last
        ]
        counts = Counter(student for __, student in wanted)
        for entry, student in wanted:
            if student not in settled and counts[student] == 1:
                entry.student, entry.on_roster = student, True
                settled.add(student)


def _note_shared_ids(entries: list[Entry], roster: Roster) -> None:
    ids = [roster.by_id(entry.typed_id) or id_key(entry.typed_id) for entry in entries]
    counts = Counter(ids)
    for entry, typed in zip(entries, ids, strict=True):
        if typed and counts[typed] > 1:
            entry.doubt(_("Another submission also gives the id {id}.").format(id=entry.typed_id))


def _doubts(entry: Entry, roster: Roster) -> Iterator[str]:
    student, owner = entry.student, roster.by_id(entry.typed_id)
    if owner and owner != student:
        yield _("The notebook gives the id of another student, {id}.").format(id=entry.typed_id)
    if not entry.on_roster:
        yield from [_("This submission matches nobody on the roster.")] if roster.students else []
        return
    claims = claims_of(entry, roster)
    if student in (claims.get(Evidence.ACCOUNT), claims.get(Evidence.ACCOUNT_NAME)):
        return
    in_path = claims.get(Evidence.FILE_NAME) if is_divided(claims) else None
    if (named := name_in_file_name(entry, roster) or in_path) and named != student:
        message = _("The file is named after another student, {name}.")
        yield message.format(name=named.name or named.id)
    if student.name and entry.typed_name and not names_agree(student.name, entry.typed_name):
        yield _("The notebook gives another name, {name}.").format(name=entry.typed_name)
    if student.name and entry.platform in NUMBERED and entry.account_name:
        yield _(
            "The platform and the roster give different names. If a team handed this in, give a "
            "roster or a worksheet with a Group column, so that all its members get the score."
        )


def _name_the_others(entries: list[Entry], roster: Roster) -> None:
    """Give an id to each entry that is not on the roster. The first keeps a shared typed id."""
    listed = [*roster.students, *(member for entry in entries for member in entry.members)]
    taken = {id_key(student.id) for student in listed}
    for entry in [entry for entry in entries if not entry.on_roster]:
        is_free = entry.typed_id and id_key(entry.typed_id) not in taken
        name = base = entry.typed_id if entry.is_anonymous and is_free else entry.account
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
