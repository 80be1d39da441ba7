"""Read each file of a download, and say which account or loose file it belongs to."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hanoi_edu.classroom.collecting import downloads
from hanoi_edu.classroom.collecting.file_names import (
    Origin,
    blackboard_usernames,
    id_and_name,
    is_zip,
    loose_origin,
    own_origin,
    platform_origin,
    read_receipt,
)
from hanoi_edu.classroom.files import write_json
from hanoi_edu.classroom.roster import Roster, id_key, names_agree
from hanoi_edu.classroom.tables import plain
from hanoi_edu.exercises.model import Exercise
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _
from hanoi_edu.language.decoding import decode

_LATE_FOLDERS = ("late", "迟交", "补交")
_CANVAS_TEST_STUDENT = "studenttest"


@dataclass(frozen=True, slots=True)
class SubmittedFile:
    parts: tuple[str, ...]
    modified: float
    problem: str = ""
    cells: str = ""  # the path of the notebook's cells, kept on disk so that memory stays flat
    typed_id: str = ""
    typed_name: str = ""
    source: int = 0  # which of the command's downloads it is from
    origin: Origin = Origin("folder", "")

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        """True too for what was meant as one, and cannot be graded."""
        return bool(self.cells or self.problem)


def read_download(
    source: Path, index: int, exercises: Sequence[Exercise], roster: Roster, store: Path
) -> list[SubmittedFile]:
    """The files of one download, each with its origin. `store` is a scratch folder."""
    receipts: dict[str, str] = {}
    found = []
    for number, raw in enumerate(downloads.walk(source)):
        found.append(_read(raw, exercises, store / f"cells-{index}-{number}.json"))
        if raw.parts[-1].endswith(".txt") and (receipt := read_receipt(raw.content[:200])):
            receipts[receipt[0]] = receipt[1]
    if not receipts:
        usernames = blackboard_usernames(file.parts[-1] for file in found)
        receipts = dict.fromkeys([*usernames, *(student.id for student in roster.students)], "")
    accounts: dict[tuple[str, str], list[SubmittedFile]] = defaultdict(list)
    for file in _with_origins(found, receipts):
        accounts[file.origin.platform, file.origin.account].append(file)
    files = [
        file
        for account in accounts.values()
        for file in _split_if_shared(account, roster, is_only_one=len(accounts) == 1)
        if (file.origin.platform, file.origin.name) != ("canvas", _CANVAS_TEST_STUDENT)
    ]
    is_late = source.stem.lower() in _LATE_FOLDERS
    return [
        replace(file, source=index, origin=replace(file.origin, late=file.origin.late or is_late))
        for file in files
    ]


def _read(file: downloads.File, exercises: Sequence[Exercise], store: Path) -> SubmittedFile:
    submission, problem, name = Submission.from_bytes(file.content), file.problem, file.parts[-1]
    if submission and submission.is_too_long:
        problem = _("The notebook holds too much code. Delete the cells that are no answers.")
    elif submission and submission.belongs_to(exercises):
        write_json(store, submission.cells)
        return SubmittedFile(file.parts, file.modified, "", str(store), *submission.identity())
    elif submission:
        problem = _("The notebook holds none of this assignment's exercises.")
    elif name.lower().endswith(".ipynb") and not problem:
        problem = _("The file is not a readable notebook. It may be empty or cut short.")
    elif name.lower().endswith(downloads.EXPORTS):
        text = html.unescape(re.sub("<[^<>]{1,200}>", "", decode(file.content).text))
        submission = Submission([{"is_code": True, "source": text}])
    typed = submission.identity() if submission else ("", "")
    return SubmittedFile(file.parts, file.modified, problem, "", *typed)


def _wrapper(inside: Counter[tuple[str, ...]]) -> tuple[str, ...]:
    """The folders and zips around the whole class, which say nothing about any student.

    `inside` counts the notebooks under each path.
    """
    wrapper: tuple[str, ...] = ()
    for parts in sorted(parts for parts, count in inside.items() if count == inside[()] and parts):
        is_one_students = is_zip(parts[-1]) and (inside[()] == 1 or id_and_name(parts[-1]))
        holds_students = any(
            len(inner) == len(parts) + 1 and is_zip(inner[-1]) and id_and_name(inner[-1])
            for inner in inside
        )
        if is_one_students and not holds_students:
            break
        wrapper = parts
    return wrapper


def _with_origins(found: list[SubmittedFile], receipts: dict[str, str]) -> Iterator[SubmittedFile]:
    """Zips that could be opened are left out, as their files stand for them."""
    notebooks = [file.parts for file in found if file.is_notebook]
    inside = Counter(parts[:length] for parts in notebooks for length in range(len(parts)))
    opened = {file.parts[:length] for file in found for length in range(len(file.parts))}
    wrapper = _wrapper(inside)
    for file in found:
        if file.parts in opened and not file.problem:
            continue
        skip = len(wrapper) if file.parts[: len(wrapper)] == wrapper else 0
        lengths = range(skip + 1, len(file.parts))
        alone_from = sum(inside[file.parts[:length]] > 1 for length in lengths)
        origin = platform_origin(file.parts, receipts) or own_origin(file.parts[skip:], alone_from)
        yield replace(file, origin=origin)


def _split_if_shared(
    files: list[SubmittedFile], roster: Roster, is_only_one: bool
) -> list[SubmittedFile]:
    """Treat as loose files those whose names only look like one student's."""
    origin = files[0].origin
    ids = {id_key(file.typed_id) for file in files} - {""}
    if origin.platform == "zip" and len(ids) > 1:  # such as the zip of a whole section
        own = roster.by_id(origin.account)
        return [
            file
            if id_key(file.typed_id) == id_key(origin.account)
            or (own and roster.by_id(file.typed_id) == own)
            else replace(file, origin=loose_origin(file.parts))
            for file in files
        ]
    if origin.platform == "canvas" and _only_looks_like_canvas(files, roster, is_only_one):
        return [replace(file, origin=loose_origin(file.parts)) for file in files]
    return files


def _only_looks_like_canvas(files: list[SubmittedFile], roster: Roster, is_only_one: bool) -> bool:
    """`hw_1_20250001_name.ipynb` has Canvas's form, with "hw" as the name of user 1."""
    name = files[0].origin.name
    if not name or roster.by_name(name) or roster.members_of(name):
        return False
    if any(names_agree(name, file.typed_name) for file in files):
        return False
    authors = {id_key(file.typed_id) for file in files} - {""}
    authors = authors or {plain(file.typed_name) for file in files} - {""}
    numbers = [(file.origin.attempt.lstrip("0"), file.typed_id.lstrip("0")) for file in files]
    return (
        len(authors) > 1
        or any(len(n) > 5 and (n == typed or roster.by_id(n)) for n, typed in numbers)
        or (is_only_one and not authors and sum(file.is_notebook for file in files) > 2)
    )
