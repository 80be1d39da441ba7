"""From the files of a download to one entry for each student."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting import downloads
from hanoi_edu.classroom.collecting.file_names import (
    Origin,
    id_and_name,
    is_zip,
    own_origin,
    platform_origin,
    read_receipt,
    without_copy_number,
)
from hanoi_edu.classroom.files import read_json, write_json
from hanoi_edu.classroom.roster import Roster, Student, id_key
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _


@dataclass(slots=True)
class Entry:
    """One row of the grades. It has `cells` to grade, a `problem`, or nothing handed in."""

    student: Student
    on_roster: bool = False
    platform: str = ""
    account: str = ""
    account_name: str = ""
    typed_id: str = ""
    late: bool = False
    file: str = ""
    cells: str = ""  # the path of the notebook's cells, kept on disk so that memory stays flat
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    source: int = 0  # which of the command's downloads the file is from
    attempts: int = 0


@dataclass(frozen=True, slots=True)
class _Found:
    parts: tuple[str, ...]
    modified: float
    problem: str = ""
    cells: str = ""
    typed_id: str = ""
    typed_name: str = ""
    source: int = 0


_Files = list[tuple[Origin, _Found]]


def collect(
    sources: Sequence[Path], assignment: Assignment, roster: Roster, store: Path
) -> list[Entry]:
    """Everyone who handed something in, and everyone on the roster. `store` is a scratch folder."""
    groups: dict[tuple[str, str], _Files] = defaultdict(list)
    for index, source in enumerate(sources):
        receipts: dict[str, str] = {}
        found = list(_read(source, assignment, store / f"cells-{index}", receipts))
        for origin, file in _origins(found, receipts):
            account = origin.account
            if origin.platform == "folder":  # "hw1 (2)" is an attempt at "hw1" only under one id
                own = f"{without_copy_number(account)}\0{id_key(file.typed_id)}"
                account = own if file.typed_id else f"{account}\0\0{index}{file.parts[-1]}"
            groups[origin.platform, account].append((origin, replace(file, source=index)))
    entries = [_entry(files, assignment) for group in groups.values() for files in _authors(group)]
    if not entries:
        message = _("No notebooks were found in {path}. Is it the right download?")
        raise ValueError(message.format(path=", ".join(map(str, sources))))
    entries = _one_for_each_student(entries, assignment, roster)
    _identify(entries, roster)
    present = {entry.student for entry in entries if entry.on_roster}
    entries += [Entry(student, True) for student in roster.students if student not in present]
    return sorted(entries, key=lambda entry: id_key(entry.student.id))


def _read(
    source: Path, assignment: Assignment, store: Path, receipts: dict[str, str]
) -> Iterator[_Found]:
    for number, file in enumerate(downloads.walk(source)):
        submission = Submission.from_bytes(file.content)
        problem = file.problem
        if submission and submission.is_too_long:
            problem = _("The notebook holds too much code. Delete the cells that are no answers.")
        elif submission and submission.belongs_to(assignment.exercises()):
            path = store / f"{number}.json"
            write_json(path, submission.cells)
            yield _Found(file.parts, file.modified, "", str(path), *submission.identity())
            continue
        elif submission:
            problem = _("The notebook holds none of this assignment's exercises.")
        elif file.parts[-1].lower().endswith(".ipynb") and not problem:
            problem = _("The file is not a readable notebook. It may be empty or cut short.")
        elif receipt := read_receipt(file.content[:200]):
            receipts[receipt[0]] = receipt[1]
        typed = submission.identity() if submission else ("", "")
        yield _Found(file.parts, file.modified, problem, "", *typed)


def _origins(found: list[_Found], receipts: dict[str, str]) -> Iterator[tuple[Origin, _Found]]:
    """Where each file comes from. Wrappers, and loose files that are no notebooks, are left out."""
    inside = Counter(
        file.parts[:length]
        for file in found
        for length in range(len(file.parts))
        if file.cells or file.problem
    )
    # A folder or a zip around the whole class says nothing about any student.
    shared = [parts for parts, count in inside.items() if count == inside[()] and parts]
    wrappers = [
        parts
        for parts in shared
        if not is_zip(parts[-1])
        or (inside[()] > 1 and not id_and_name(parts[-1]))
        or any(len(p) == len(parts) + 1 and is_zip(p[-1]) and id_and_name(p[-1]) for p in inside)
    ]
    skip = next((n for n in range(len(wrappers)) if len(wrappers[n]) != n + 1), len(wrappers))
    for file in found:
        if file.parts in inside:
            continue
        parts = file.parts[skip:] if skip and file.parts[:skip] in wrappers else file.parts
        lengths = range(len(file.parts) - len(parts) + 1, len(file.parts))
        alone_from = sum(inside[file.parts[:length]] != 1 for length in lengths)
        origin = platform_origin(file.parts, receipts) or own_origin(parts, alone_from)
        if origin.platform != "folder" or file.cells or file.problem:
            yield origin, file


def _authors(files: _Files) -> Iterable[_Files]:
    """A zip with the notebooks of several students, such as a whole section's, is split up."""
    by_id: dict[str, _Files] = defaultdict(list)
    for origin, file in files:
        if file.cells or file.problem:
            by_id[id_key(file.typed_id) or "\0".join(("", *file.parts))].append((origin, file))
    several = len({id_key(file.typed_id) for __, file in files} - {""}) > 1
    origin = files[0][0]
    return by_id.values() if several and origin.platform == "zip" and not origin.name else [files]


def _has_work(cells: str, assignment: Assignment) -> bool:
    return bool(cells) and Submission(read_json(Path(cells))).has_work(assignment.exercises())


def _notes_on_attempts(count: int, later_is_unreadable: bool) -> list[str]:
    notes = []
    if count > 1:
        message = _("Of {count} notebooks, the latest that holds any answers was graded.")
        notes.append(message.format(count=count))
    if later_is_unreadable:
        notes.append(_("A later attempt could not be read, so an earlier one was graded."))
    return notes


def _entry(files: _Files, assignment: Assignment) -> Entry:
    """The latest attempt that holds any work counts."""
    attempts = sum(bool(file.cells) for __, file in files)

    def rank(pair: tuple[Origin, _Found]) -> tuple[object, ...]:
        origin, file = pair
        stem = file.parts[-1]
        usable = (
            bool(file.cells),
            attempts > 1 and _has_work(file.cells, assignment),
            bool(file.problem),
        )
        return (*usable, origin.attempt, file.modified, len(stem), stem)

    origin, file = max(files, key=rank)
    # Canvas squeezes a name into one lower-case word, so the typed one reads better.
    names = (origin.name, file.typed_name)[:: -1 if origin.platform == "canvas" else 1]
    entry = Entry(
        Student(origin.account, names[0] or names[1]),
        platform=origin.platform,
        account=origin.account,
        account_name=origin.name,
        typed_id=file.typed_id,
        late=origin.late,
        file="/".join(file.parts),
        cells=file.cells,
        source=file.source,
        attempts=attempts,
    )
    if not file.cells:
        entry.problem = file.problem or _("No notebook was handed in, only other files.")
    else:
        unreadable = any(other.attempt > origin.attempt and f.problem for other, f in files)
        entry.notes = _notes_on_attempts(attempts, unreadable)
    return entry


def _one_for_each_student(
    entries: list[Entry], assignment: Assignment, roster: Roster
) -> list[Entry]:
    """A loose notebook in another download, such as one sent by email, is a further attempt.

    The dates in a platform's zip say little, so the download that is named last is the latest.
    Entries that leave any doubt about their author stay apart.
    """
    by_author: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        authors = {student.id for student in _claims(entry, roster) if student}
        if len(authors := authors or {entry.typed_id} - {""}) == 1:
            by_author[id_key(authors.pop())].append(entry)
    joined: set[int] = set()
    for same in by_author.values():
        accounts = [entry for entry in same if entry.platform != "folder"]
        if len(same) == 1 or len(accounts) > 1 or len({e.source for e in same}) < len(same):
            continue
        best = max(same, key=lambda e: (_has_work(e.cells, assignment), bool(e.cells), e.source))
        kept = accounts[0] if accounts else best  # a gradebook knows the student by the account
        if best.cells:
            unreadable = any(entry.source > best.source and entry.problem for entry in same)
            kept.notes = _notes_on_attempts(sum(e.attempts or 1 for e in same), unreadable)
        kept.file, kept.cells, kept.problem = best.file, best.cells, best.problem
        kept.typed_id = best.typed_id or kept.typed_id
        joined |= {id(entry) for entry in same if entry is not kept}
    return [entry for entry in entries if id(entry) not in joined]


def _claims(entry: Entry, roster: Roster) -> Iterable[Student | None]:
    """Who this could be, on the strongest evidence first. A platform outranks what was typed."""
    account = roster.by_id(entry.account)
    # Canvas and Moodle number their users themselves; such a number may be anyone's school id.
    if entry.platform in ("canvas", "moodle") and account:
        named = roster.by_name(entry.account_name)
        trusted = entry.account in account.aliases or roster.by_id(entry.typed_id) == account
        account = account if (named == account or (trusted and not named)) else None
    if entry.platform == "folder":
        words = entry.account.replace("/", "-").replace("_", "-").replace(" ", "-").split("-")
        spans = {"-".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, i + 4)}
        named_in_file = {roster.by_id(span) for span in spans if len(span) > 3} - {None}
        account = account or (named_in_file.pop() if len(named_in_file) == 1 else None)
        typed = roster.by_id(entry.typed_id)
        by_name = roster.by_name(entry.student.name) or roster.by_name(entry.account)
        renamed = account and account.name and entry.student.name and by_name != account
        if entry.typed_id and not typed and renamed:
            account = None  # a newcomer's id and name, in a handout that kept its file name
        agreed = typed if typed == account else None
        return [agreed, typed, None if entry.typed_id else account or by_name, account]
    by_name = roster.by_name(entry.account_name)
    return [account, by_name, roster.by_id(entry.typed_id), None]


def _identify(entries: list[Entry], roster: Roster) -> None:
    """Give each entry its own id. Two entries that claim one student equally get neither."""
    claims = [list(_claims(entry, roster)) for entry in entries]
    settled: set[Student | None] = {None}
    for strength in range(4):
        open_claims = [(e, c[strength]) for e, c in zip(entries, claims, strict=True)]
        counts = Counter(student for entry, student in open_claims if not entry.on_roster)
        for entry, student in open_claims:
            if student and student not in settled and not entry.on_roster and counts[student] == 1:
                entry.student, entry.on_roster = student, True
                settled.add(student)
    typed = Counter(id_key(entry.typed_id) for entry in entries)
    taken = {id_key(student.id) for student in roster.students}
    for entry in entries:
        shared = entry.typed_id and typed[id_key(entry.typed_id)] > 1
        if shared:
            message = _("Another submission also gives the id {id}.")
            entry.notes.append(message.format(id=entry.typed_id))
        elif entry.on_roster and roster.by_id(entry.typed_id) not in (None, entry.student):
            message = _("The notebook gives the id of another student, {id}.")
            entry.notes.append(message.format(id=entry.typed_id))
        if entry.on_roster:
            continue
        if roster.students:
            entry.notes.append(_("This submission matches nobody on the roster."))
        anonymous = entry.platform in ("folder", "zip") and not entry.account_name
        own = anonymous and not shared and entry.typed_id
        name = base = own or entry.account
        copies = 1
        while id_key(name) in taken:
            copies += 1
            name = f"{base} ({copies})"
        taken.add(id_key(name))
        entry.student = Student(name, entry.student.name)
