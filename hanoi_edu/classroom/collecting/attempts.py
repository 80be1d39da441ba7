"""Which submissions are attempts of one student, although no account joins them."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from hanoi_edu.classroom.collecting.claims import Evidence, claims_of, named_in
from hanoi_edu.classroom.collecting.entries import Entry, answers_in
from hanoi_edu.classroom.collecting.submitted_files import SubmittedFile
from hanoi_edu.classroom.roster import Roster, Student, id_key, name_key, names_agree
from hanoi_edu.exercises.kinds.base import Exercise

Draft = tuple[Entry, list[SubmittedFile]]
WasGraded = Callable[[Entry, str], bool]  # whether the last run graded this work under this id


def join_attempts(
    drafts: list[Draft], exercises: Sequence[Exercise], roster: Roster, was_graded: WasGraded
) -> list[tuple[list[SubmittedFile], list[Entry]]]:
    """The files of each student, and the entries with other answers that only claim to be theirs.

    A typed name or id may be a classmate's, left in a copy. So those entries replace nothing.
    """
    drafts = sorted(drafts, key=_age)
    authors = _authors([entry for entry, __ in drafts], roster)
    by_author: dict[str, list[list[Draft]]] = defaultdict(list)
    for author, draft in zip(authors, drafts, strict=True):
        groups = by_author[id_key(author)]
        fitting = (group for group in groups if all(_fit(draft[0], e, roster) for e, __ in group))
        if author and (group := next(fitting, None)):
            group.append(draft)
        else:
            groups.append([draft])
    joined = []
    for author, groups in by_author.items():
        for group in groups:
            apart = _unconfirmed(
                [entry for entry, __ in group], author, exercises, roster, was_graded
            )
            files = [file for entry, own in group if entry not in apart for file in own]
            joined.append((files, apart))
    return joined


def _age(draft: Draft) -> tuple[int, float, bool]:
    """A sort key, oldest first: the download, the file's time, then named before unnamed."""
    entry, files = draft
    source, time = max((file.source, file.modified) for file in files if file.path == entry.file)
    return source, time, not (entry.typed_name or entry.account_name)


def _authors(entries: list[Entry], roster: Roster) -> list[str]:
    """For each entry the id, or else the name, under which attempts are joined. It may be ""."""
    authors = [_author(entry, roster) for entry in entries]
    ids_of: dict[str, set[str]] = defaultdict(set)  # by name
    for entry, author in zip(entries, authors, strict=True):
        for name in (entry.typed_name, entry.account_name) if author else ():
            ids_of[name_key(name)].add(author)
    for index, entry in enumerate(entries):
        if entry.typed_name and not (authors[index] or entry.typed_id or claims_of(entry, roster)):
            ids = ids_of[name_key(entry.typed_name)] or {name_key(entry.typed_name)}
            authors[index] = min(ids) if len(ids) == 1 else ""
    # The teacher may name a student as grades.csv does: by an account, a file or a typed name.
    rows = {
        id_key(name): index
        for index, entry in enumerate(entries)
        for name in (entry.account, "" if entry.typed_id else entry.typed_name)
        if not entry.owner
    }
    for index, entry in enumerate(entries):
        if entry.owner and id_key(entry.owner) in rows and not claims_of(entry, roster):
            row = rows[id_key(entry.owner)]
            authors[index] = authors[row] = authors[row] or entry.owner
    return authors


def _author(entry: Entry, roster: Roster) -> str:
    """An id, or "" if the evidence points to no student or to several."""
    claims = claims_of(entry, roster)
    if certain := [claims[each] for each in claims if each < Evidence.LAST_RUN]:
        return certain[0].id
    if entry.owner:
        return entry.owner
    claimed = [*claims.values(), roster.by_id(entry.typed_id)]
    ids = {student.id for student in claimed if student} or {entry.typed_id}
    if ids == {""} and entry.platform != "folder":
        ids = {entry.account}
    return ids.pop() if len(ids) == 1 else ""


def _names(entry: Entry, roster: Roster) -> set[str]:
    """All that the author is called: in the notebook, by the platform and on the roster."""
    claims = claims_of(entry, roster)
    claims.pop(Evidence.TYPED_ID_WITH_ANOTHER_NAME, None)
    listed = [student.name for student in claims.values()][:1]
    return {entry.typed_name, entry.account_name, *listed} - {""}


def _fit(later: Entry, earlier: Entry, roster: Roster) -> bool:
    """True if both may be one student's: the teacher says so, or no accounts or names clash."""
    if later.owner or earlier.owner:
        return True
    if "folder" not in (later.platform, earlier.platform):
        return False
    ours, theirs = _names(later, roster), _names(earlier, roster)
    is_nameless = not (later.typed_name or later.account_name)
    return is_nameless or not theirs or any(names_agree(a, b) for a in ours for b in theirs)


def _unconfirmed(
    group: list[Entry],
    author: str,
    exercises: Sequence[Exercise],
    roster: Roster,
    was_graded: WasGraded,
) -> list[Entry]:
    """Those of one author's entries, given oldest first, that the teacher must confirm.

    The work that the last run graded is the author's, or else the earliest, unless an account
    or a file name in the same or an earlier download gives them other work.
    """
    readable = [entry for entry in group if entry.cells]
    rivals = [entry for entry in readable if not entry.provenance.is_other_work] or readable
    if len(rivals) < 2:
        return []
    name = min((name for entry in group for name in _names(entry, roster)), default="")
    student = roster.by_id(author) or Student(author, name)
    doubted = [entry for entry in rivals if not _is_confirmed(entry, student)]
    ids = [student.id, *(entry.typed_id or entry.typed_name for entry in rivals)]
    graded = (entry for entry in doubted if any(was_graded(entry, each) for each in ids))
    first = next(graded, rivals[0])
    named = [entry for entry in rivals if entry not in doubted and not entry.owner]
    if all(entry.platform == "folder" and entry.source > first.source for entry in named):
        doubted = [entry for entry in doubted if entry is not first]
    own = [answers_in(entry.cells, exercises) for entry in rivals if entry not in doubted]
    return [entry for entry in doubted if answers_in(entry.cells, exercises) not in ({}, *own)]


def _is_confirmed(entry: Entry, student: Student) -> bool:
    """True if the teacher, an account, or a file name that someone chose names its author."""
    # `assign` and the live site name a file after the id or name that stands in it.
    chosen = entry.account if entry.name_suffix is None else entry.account.rpartition("/")[0]
    return bool(entry.owner or entry.platform != "folder" or named_in(chosen, Roster([student])))
