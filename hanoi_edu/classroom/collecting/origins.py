"""Which account, zip or loose file each file of a download belongs to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from hanoi_edu.classroom.collecting.file_names import (
    Origin,
    id_and_name,
    is_zip,
    loose_origin,
    own_origin,
    platform_origin,
)
from hanoi_edu.classroom.collecting.provenance import Parts, work_folders
from hanoi_edu.classroom.collecting.submitted_files import SubmittedFile
from hanoi_edu.classroom.roster import Roster, id_key, name_key, names_agree
from hanoi_edu.classroom.tables import plain

_CANVAS_TEST_STUDENT = "studenttest"


@dataclass(frozen=True)
class DownloadFiles:
    """The files of one download."""

    name: str
    files: list[SubmittedFile]
    roster: Roster
    receipts: dict[str, str]  # Blackboard's usernames, with full names
    handouts: Collection[str]  # the names that files have before a student renames them

    def with_origins(self) -> Iterator[SubmittedFile]:
        """Zips that could be opened are left out, as their files stand for them."""
        opened = {file.parts[:length] for file in self.files for length in range(len(file.parts))}
        accounts: dict[object, list[SubmittedFile]] = defaultdict(list)
        for file in self.files:
            if file.problem or file.parts not in opened:
                origin = self._origin(file.parts)
                accounts[origin.platform, origin.account].append(replace(file, origin=origin))
        for account in accounts.values():
            for file in self._split_if_shared(account, is_only_one=len(accounts) == 1):
                if (file.origin.platform, file.origin.name) != ("canvas", _CANVAS_TEST_STUDENT):
                    yield file

    @cached_property
    def _work_folders(self) -> set[Parts]:
        authors = {file.parts: _author(file) for file in self.files if file.is_notebook}
        return work_folders(authors, self.name)

    def _work_folder(self, parts: Parts) -> Parts | None:
        folders = (parts[:length] for length in range(len(parts)))
        return next((folder for folder in folders if folder in self._work_folders), None)

    @cached_property
    def _inside(self) -> Counter[Parts]:
        """How many notebooks are under each path. A work folder counts as one.

        In a download with no notebook, its Python files are counted.
        """
        notebooks = [file for file in self.files if file.is_notebook]
        units = {
            file.parts if (folder := self._work_folder(file.parts)) is None else (*folder, "")
            for file in notebooks or [file for file in self.files if file.is_script]
        }
        return Counter(parts[:length] for parts in units for length in range(len(parts)))

    @cached_property
    def _wrapper(self) -> Parts:
        """The folders and zips around the whole class, which say nothing about any student."""

        def is_named(parts: Parts) -> bool:
            return is_zip(parts[-1]) and bool(id_and_name(parts[-1], self.handouts))

        inside = self._inside
        wrapper: Parts = ()
        for parts in sorted(each for each in inside if each and inside[each] == inside[()]):
            is_one_students = is_named(parts) or (is_zip(parts[-1]) and inside[()] == 1)
            holds_students = any(len(each) == len(parts) + 1 and is_named(each) for each in inside)
            if parts in self._work_folders or (is_one_students and not holds_students):
                break
            wrapper = parts
        return wrapper

    def _wrapped(self, parts: Parts) -> int:
        return len(self._wrapper) if parts[: len(self._wrapper)] == self._wrapper else 0

    def _origin(self, parts: Parts) -> Origin:
        skip = self._wrapped(parts)
        alone_from = sum(self._inside[parts[:length]] > 1 for length in range(skip + 1, len(parts)))
        origin = platform_origin(parts, self.receipts)
        origin = origin or own_origin(parts[skip:], alone_from, self.handouts, self.roster)
        zips = (parts[: end + 1] for end in range(skip, len(parts)) if is_zip(parts[end]))
        return origin or self._loose(parts, next(zips, self._work_folder(parts)), skip)

    def _loose(self, parts: Parts, bundle: Parts | None, skip: int = 0) -> Origin:
        path = parts[skip:] if bundle is None else bundle[skip:] or (self.name,)
        return replace(loose_origin(path, self.handouts), bundle=bundle)

    def _split_if_shared(
        self, files: list[SubmittedFile], is_only_one: bool
    ) -> list[SubmittedFile]:
        """Treat as loose files those whose names only look like one student's."""
        origin = files[0].origin
        if origin.platform == "canvas":
            is_shared = _only_looks_like_canvas(files, self.roster, is_only_one)
        elif origin.bundle is not None:  # such as the zip of a whole section
            folders = {self._work_folder(file.parts) for file in files} - {None}
            is_shared = len(folders) > 1 or _has_several_authors(files)
        else:
            is_shared = origin.platform == "zip" and _has_several_authors(files)
        return [
            replace(file, origin=self._loose(file.parts, self._work_folder(file.parts)))
            if is_shared and not self._gives_its_zips_id(file)
            else file
            for file in files
        ]

    def _gives_its_zips_id(self, file: SubmittedFile) -> bool:
        ids = (file.typed_id, file.origin.account)
        typed, named = (self.roster.by_id(each) or id_key(each) for each in ids)
        return file.origin.platform == "zip" and typed == named


def _author(file: SubmittedFile) -> str:
    """What tells two students' notebooks apart. Other homework may have an id mistyped."""
    is_ours = not file.provenance.is_other_work
    return id_key(file.typed_id) or name_key(file.typed_name) if is_ours else ""


def _has_several_authors(files: list[SubmittedFile]) -> bool:
    ours = [file for file in files if not file.provenance.is_other_work] or files
    ids = {id_key(file.typed_id) for file in ours} - {""}
    names = {file.origin.name or file.typed_name for file in ours} - {""}
    return len(ids) > 1 or (not ids and not all(names_agree(min(names), name) for name in names))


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
