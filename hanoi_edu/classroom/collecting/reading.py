"""Read each file of a download, with where it came from and whether it is late."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting import downloads
from hanoi_edu.classroom.collecting.file_names import (
    blackboard_usernames,
    is_late_download,
    is_late_folder,
    read_receipt,
)
from hanoi_edu.classroom.collecting.origins import DownloadFiles
from hanoi_edu.classroom.collecting.provenance import WORK_ARCHIVE
from hanoi_edu.classroom.collecting.submitted_files import SubmittedFile, read_file
from hanoi_edu.classroom.files import digest
from hanoi_edu.classroom.roster import Roster


def read_download(
    source: Path, index: int, assignment: Assignment, roster: Roster, store: Path
) -> Iterator[SubmittedFile]:
    """`index` is the download's place in the command, and `store` is a scratch folder."""
    receipts: dict[str, str] = {}
    found = []
    for number, raw in enumerate(downloads.walk(source)):
        found.append(read_file(raw, assignment, store / f"cells-{index}-{number}.json"))
        if raw.parts[-1].endswith(".txt") and (receipt := read_receipt(raw.content[:200])):
            receipts[receipt[0]] = receipt[1]
    if not receipts:
        usernames = blackboard_usernames(file.parts[-1] for file in found)
        receipts = dict.fromkeys([*usernames, *(student.id for student in roster.students)], "")
    handouts = {assignment.name, WORK_ARCHIVE, *(file.handout for file in found)} - {""}
    path = source.resolve()
    is_late = is_late_download(path.name) or (path.is_file() and is_late_folder(path.parent.name))
    seen: Counter[str] = Counter()
    for file in DownloadFiles(path.name, found, roster, receipts, handouts).with_origins():
        # A label stays the same when the download is moved, packed or unpacked.
        facts = f"{file.checksum} {file.origin.account.rpartition('/')[2]} {file.parts[-1]}"
        seen[facts] += 1
        label = "notebook-" + digest([facts, seen[facts]])[:8]
        late = is_late or file.origin.late or any(map(is_late_folder, file.parts))
        yield replace(file, source=index, label=label, origin=replace(file.origin, late=late))
