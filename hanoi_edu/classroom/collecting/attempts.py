"""Which submissions are attempts of one student, although no account joins them."""

from collections import defaultdict

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.claims import Evidence, claims_of, named_in
from hanoi_edu.classroom.collecting.entries import Entry, answers_in
from hanoi_edu.classroom.collecting.submitted_files import SubmittedFile
from hanoi_edu.classroom.roster import Roster, Student, id_key, names_agree
from hanoi_edu.language import _

_Draft = tuple[Entry, list[SubmittedFile]]


def join_attempts(
    drafts: list[_Draft], assignment: Assignment, roster: Roster
) -> tuple[list[list[SubmittedFile]], list[Entry]]:
    """The files of each student, and the entries that only an id ties to earlier work.

    An id alone may be a classmate's, so those entries replace nothing and belong to nobody.
    """
    by_author: dict[str, list[list[_Draft]]] = defaultdict(list)
    unconfirmed = []
    for entry, files in sorted(drafts, key=_age):
        author = _author(entry, roster)
        groups = by_author[id_key(author)]
        fitting = (group for group in groups if all(_fit(entry, e, roster) for e, __ in group))
        group = next(fitting, []) if author else []
        earlier = [other for other, __ in group]
        if group and not (
            _is_confirmed(entry, earlier, assignment, roster)
            or _changes_no_answer(entry, earlier, assignment)
        ):
            message = _(
                "Only the id {id} ties this notebook to an earlier one. It may be a classmate's, "
                "so it replaces nothing. If one student wrote both, rename it {id}.ipynb. If not, "
                "write its author's name and id into it."
            )
            entry.doubt(message.format(id=author))
            unconfirmed.append(entry)
        elif group and all("folder" in (entry.platform, other.platform) for other in earlier):
            group.append((entry, files))
        else:
            groups.append([(entry, files)])
    joined = (group for groups in by_author.values() for group in groups)
    return [[file for __, files in group for file in files] for group in joined], unconfirmed


def _age(draft: _Draft) -> tuple[int, float, bool]:
    """Of two notebooks with one time, the one without a name is taken as the later."""
    entry, files = draft
    source, time = max((file.source, file.modified) for file in files if file.path == entry.file)
    return source, time, not (entry.typed_name or entry.account_name)


def _by_platform(entry: Entry, roster: Roster) -> Student | None:
    claims = claims_of(entry, roster)
    return claims.get(Evidence.ACCOUNT) or claims.get(Evidence.ACCOUNT_NAME)


def _author(entry: Entry, roster: Roster) -> str:
    """The id under which attempts are joined, or "" if the evidence points to several students."""
    known = _by_platform(entry, roster)
    claimed = (
        [known] if known else [*claims_of(entry, roster).values(), roster.by_id(entry.typed_id)]
    )
    ids = {student.id for student in claimed if student} or {entry.typed_id}
    if ids == {""} and entry.platform == "zip":
        ids = {entry.account}
    return ids.pop() if len(ids) == 1 else ""


def _names(entry: Entry, roster: Roster) -> set[str]:
    """All that the author is called: in the notebook, by the platform and on the roster."""
    claims = claims_of(entry, roster)
    claims.pop(Evidence.TYPED_ID_WITH_ANOTHER_NAME, None)
    listed = [student.name for student in claims.values()][:1]
    return {entry.typed_name, entry.account_name, *listed} - {""}


def _fit(later: Entry, earlier: Entry, roster: Roster) -> bool:
    """Two accounts, or two names, stay apart."""
    ours, theirs = _names(later, roster), _names(earlier, roster)
    agreeing = any(names_agree(a, b) for a in ours for b in theirs)
    is_open = later.is_anonymous or earlier.platform == "folder"
    return is_open and (agreeing or not (ours and theirs))


def _is_confirmed(
    entry: Entry, earlier: list[Entry], assignment: Assignment, roster: Roster
) -> bool:
    """True if its account, its name or its file's name says that the earlier author wrote it."""
    author = _author(entry, roster)
    names = {name for other in earlier for name in _names(other, roster)}
    student = roster.by_id(author) or Student(author, min(names, default=""))
    path = entry.account
    if student.name and author in assignment.deals:  # nobody chose the name of a handout's file
        path = path.replace(assignment.handout_name(author), "")
    return bool(
        _by_platform(entry, roster)
        or any(names_agree(a, b) for a in (entry.typed_name, entry.account_name) for b in names)
        or named_in(path, Roster([student]))
    )


def _changes_no_answer(entry: Entry, earlier: list[Entry], assignment: Assignment) -> bool:
    """True if it is blank or a copy, or if no earlier notebook can be graded."""
    exercises = assignment.exercises()
    before = [answers_in(other.cells, exercises) for other in earlier if other.cells]
    return not (entry.cells and before) or answers_in(entry.cells, exercises) in ({}, *before)
