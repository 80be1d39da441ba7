"""From the files of the downloads to one entry for each student or team."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.attempts import Draft, join_attempts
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
from hanoi_edu.classroom.collecting.file_names import ID, without_copy_number
from hanoi_edu.classroom.collecting.last_run import LastRun
from hanoi_edu.classroom.collecting.naming import name_the_others
from hanoi_edu.classroom.collecting.owners import NOBODY
from hanoi_edu.classroom.collecting.reading import read_download
from hanoi_edu.classroom.collecting.submitted_files import SubmittedFile
from hanoi_edu.classroom.roster import Roster, Student, id_key, name_key, names_agree
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _, listed

_NO_WORK = (".txt", ".csv", ".xls", ".xlsx", ".json")  # unless the file's name gives a student
_Files = list[SubmittedFile]


def collect(
    sources: Sequence[Path],
    assignment: Assignment,
    roster: Roster,
    store: Path,
    worksheet: Roster | None = None,
    last_run: LastRun | None = None,
    owners: Mapping[str, str] | None = None,
) -> list[Entry]:
    """Everyone who handed something in, and everyone on the roster.

    `store` is a scratch folder. `worksheet` holds a gradebook's students, for their teams.
    `owners` gives the student whom the teacher named for a notebook's label.
    """
    exercises = assignment.exercises()
    last_run = last_run or LastRun(store, exercises)
    files = [
        file
        for index, source in enumerate(sources)
        for file in read_download(source, index, assignment, roster, store)
    ]
    drafts = [(entry_for(group, exercises), group) for group in _by_account(files, roster)]
    if not drafts:
        message = _("No notebooks were found in {path}. Is it the right download?")
        raise ValueError(message.format(path=", ".join(map(str, sources))))
    drafts = [*_with_owners(drafts, owners or {}, exercises, roster)]
    for entry, __ in drafts:
        entry.members = _team_members(entry, roster, worksheet or Roster())
    teams = [entry for entry, __ in drafts if entry.members]
    singles = [draft for draft in drafts if not draft[0].members]
    joined = join_attempts(singles, exercises, roster, last_run.graded)
    joined.sort(key=lambda each: min((file.source, file.modified) for file in each[0]))
    rivals = {entry_for(group, exercises): apart for group, apart in joined}
    entries, unconfirmed = list(rivals), [entry for apart in rivals.values() for entry in apart]
    _match_with_roster(entries, roster, last_run)
    _note_shared_ids(entries, roster)
    for entry in entries:
        for note in _doubts(entry, roster):
            entry.doubt(note)
            entry.is_undecided = not entry.owner and (entry.is_anonymous or not entry.on_roster)
    # Marks are stored by id, so a shared id stays with whoever had it in the last run.
    entries.sort(key=lambda e: not names_agree(e.typed_name, last_run.typed_name(e.typed_id)))
    others = sorted([*entries, *teams], key=lambda entry: entry.is_anonymous)
    name_the_others(others, unconfirmed, roster)
    _ask_the_teacher(rivals)
    _leave_out_members_with_own_work(teams, entries)
    present = {entry.student for entry in entries} | {m for team in teams for m in team.members}
    missing = [Entry(student, True) for student in roster.students if student not in present]
    return sorted([*others, *unconfirmed, *missing], key=lambda entry: id_key(entry.student.id))


def _with_owners(
    drafts: list[Draft], owners: Mapping[str, str], exercises: Sequence[Exercise], roster: Roster
) -> Iterator[Draft]:
    """The drafts with owners.csv applied. Its student replaces a different typed id and name."""
    typed = Roster(Student(each) for each in {entry.typed_id for entry, __ in drafts})
    for entry, files in drafts:
        owner = owners.get(entry.label, "")
        if student := roster.by_id(owner) or typed.by_id(owner):  # Excel drops leading zeros
            owner = student.id
        if not owner:
            yield entry, files
        elif owner != NOBODY:
            if id_key(owner) != id_key(entry.typed_id or entry.typed_name):
                files = [replace(file, typed_id="", typed_name="") for file in files]
            files = [replace(file, owner=owner) for file in files]
            yield entry_for(files, exercises), files


def _by_account(files: _Files, roster: Roster) -> list[_Files]:
    """The files of each account. A loose notebook is a group, with the files beside it."""
    notebooks = [file for file in files if file.origin.platform == "folder" and file.is_notebook]
    loose = [*{_group_key(file): file for file in notebooks}.values()]
    stems = {(file.source, without_copy_number(file.origin.account)): file for file in loose}
    scripts = {(file.source, file.origin.account): file for file in files if file.is_script}
    ids = {id_key(file.typed_id): file for file in files if file.is_notebook}
    in_folder: dict[tuple[str, ...], _Files] = defaultdict(list)
    for file in loose if len(loose) > 1 else ():
        for length in range(1, len(file.parts)):
            in_folder[file.parts[:length]].append(file)

    def notebook_beside(file: SubmittedFile) -> SubmittedFile | None:
        """The notebook with the same name, with the id in this name, or alone in this folder.

        Failing those, the Python file with the same name.
        """
        path = file.origin.account
        folders = (in_folder[file.parts[:length]] for length in range(1, len(file.parts)))
        found = [
            stems.get((file.source, without_copy_number(path))),
            *(ids.get(id_key(span)) for span in sorted(spans_of(path))),
            *(inside[0] for inside in folders if len(inside) == 1),
            scripts.get((file.source, path)),
        ]
        return next(filter(None, found), None)

    bundles = set(map(_group_key, loose))
    groups: dict[object, _Files] = defaultdict(list)
    for file in files:
        is_anonymous = file.origin.platform == "folder" and not (file.is_notebook or file.typed_id)
        if file.is_script and (exported := stems.get((file.source, file.origin.account))):
            groups[_group_key(exported)].append(file)
        elif (
            not is_anonymous or _group_key(file) in bundles or named_in(file.origin.account, roster)
        ):
            groups[_group_key(file)].append(file)
        elif (notebook := notebook_beside(file)) or not file.path.lower().endswith(_NO_WORK):
            groups[_group_key(notebook or file)].append(file)
    return list(groups.values())


def _group_key(file: SubmittedFile) -> object:
    origin = file.origin
    if origin.platform == "folder":
        return file.source, file.parts if origin.bundle is None else origin.bundle
    may_be_a_title = origin.platform == "zip" and not ID.fullmatch(origin.account)  # "lab3-Name"
    return origin.platform, origin.account, name_key(origin.name) if may_be_a_title else ""


def _team_members(entry: Entry, roster: Roster, worksheet: Roster) -> list[Student]:
    """The members, if the platform's name for this submission is a group's."""
    name = entry.account_name
    if entry.platform not in NUMBERED or roster.by_name(name) or worksheet.by_name(name):
        return []
    return [roster.find(member) or member for member in worksheet.members_of(name)] or (
        roster.members_of(name)
    )


def _match_with_roster(entries: list[Entry], roster: Roster, last_run: LastRun) -> None:
    """Give each entry its student. Two that claim one on equal evidence both stay unmatched.

    A notebook whose id and file name give different students is matched only if one of the two
    has handed in other work.
    """
    claims = {entry: claims_of(entry, roster) for entry in entries}
    divided = [entry for entry in entries if is_divided(claims[entry])]
    claimants = Counter(student for claim in claims.values() for student in set(claim.values()))
    for entry, claim in claims.items():
        best = claim[min(claim)] if claim and entry not in divided else None
        if best and claimants[best] > 1 and last_run.graded(entry, best.id):
            claim[Evidence.LAST_RUN] = best
    settled: set[Student] = set()
    for is_last, evidence in product([False, True], Evidence):
        wanted = [
            (entry, claim[evidence])
            for entry, claim in claims.items()
            if evidence in claim and not entry.on_roster and (entry in divided) == is_last
            if not (is_last and len(set(claim.values()) - settled) > 1)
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
            entry.is_undecided = entry.is_anonymous and not entry.owner


def _doubts(entry: Entry, roster: Roster) -> Iterator[str]:
    student, owner = entry.student, roster.by_id(entry.typed_id)
    if owner and owner != student and entry.on_roster:
        yield _("The notebook gives the id of another student, {id}.").format(id=entry.typed_id)
    claims = claims_of(entry, roster)
    if entry.on_roster and student in [claims[each] for each in claims if each < Evidence.LAST_RUN]:
        return
    in_path = claims.get(Evidence.FILE_NAME) if is_divided(claims) else None
    named = name_in_file_name(entry, roster) or in_path
    if named and named != (student if entry.on_roster else owner or named):
        message = _("The file is named after another student, {name}.")
        yield message.format(name=named.name or named.id)
    if not entry.on_roster:
        if claimed := {each.id for each in (*claims.values(), owner) if each}:
            yield _("It may be the work of: {ids}.").format(ids=listed(sorted(claimed)))
        elif roster.students:
            yield _("This submission matches nobody on the roster.")
        return
    if student.name and entry.typed_name and not names_agree(student.name, entry.typed_name):
        yield _("The notebook gives another name, {name}.").format(name=entry.typed_name)
    if student.name and entry.platform in NUMBERED and entry.account_name:
        yield _(
            "The platform and the roster give different names. If a team handed this in, give a "
            "roster or a worksheet with a Group column, so that all its members get the score."
        )


def _ask_the_teacher(rivals: Mapping[Entry, list[Entry]]) -> None:
    """`rivals` has, for each entry, those with other answers that give the same name or id."""
    for entry, others in rivals.items():
        for other in others:
            message = _(
                "Only the typed name or id ties this notebook to {id}, who has another with other "
                "answers. It may be a classmate's, so it counts for nobody yet."
            )
            other.doubt(message.format(id=entry.student.id))
            message = _(
                "{label} ({file}) has this name or id and other answers. It is not counted yet."
            )
            entry.doubt(message.format(label=other.label, file=other.file))
            other.is_undecided, entry.is_undecided = True, entry.is_anonymous
    message = _(
        "Write its author's id beside {label} in teacher/owners.csv, and run `grade` again."
    )
    for entry, others in rivals.items():
        for each in others or [entry] * entry.is_undecided:
            each.doubt(message.format(label=each.label))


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
