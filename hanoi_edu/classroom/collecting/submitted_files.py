"""What one file of a download holds."""

import hashlib
import html
import re
from dataclasses import dataclass, replace
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting import downloads
from hanoi_edu.classroom.collecting.file_names import Origin
from hanoi_edu.classroom.collecting.provenance import Provenance, identity_of, provenance_of
from hanoi_edu.classroom.files import write_json
from hanoi_edu.course.identity import HANDOUT
from hanoi_edu.exercises.submitted.scripts import read_script
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _
from hanoi_edu.language.decoding import decode


@dataclass(frozen=True, slots=True)
class SubmittedFile:
    parts: tuple[str, ...]
    modified: float
    problem: str = ""
    cells: str = ""  # the path of the notebook's cells, kept on disk so that memory stays flat
    typed_id: str = ""
    typed_name: str = ""
    provenance: Provenance = Provenance.UNKNOWN
    handout: str = ""  # the name of the assignment that it was made from
    checksum: str = ""
    label: str = ""  # its name in teacher/owners.csv
    owner: str = ""  # the student whom the teacher named there
    source: int = 0  # which of the command's downloads it is from
    origin: Origin = Origin("folder", "")
    is_script: bool = False  # a Python file with answers, whose `cells` are made from its text

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        """True too for what was meant as one, and cannot be graded."""
        return bool(self.cells or self.problem) and not self.is_script


def read_file(file: downloads.File, assignment: Assignment, store: Path) -> SubmittedFile:
    """The cells of a notebook or a Python file that can be graded are written to `store`."""
    submission, problem, name = Submission.from_bytes(file.content), file.problem, file.parts[-1]
    read = SubmittedFile(
        file.parts, file.modified, checksum=hashlib.sha256(file.content).hexdigest()
    )
    if submission:
        identity = identity_of(file.content, submission)
        handout = identity.name if identity and identity.kind == HANDOUT else ""
        provenance = provenance_of(identity, file.parts, assignment)
        read = replace(read, provenance=provenance, handout=handout)
    elif name.lower().endswith(".py"):
        script = read_script(file.content)
        if script.belongs_to(assignment.exercises()):
            submission, read = script, replace(read, is_script=True)
    if submission:
        if submission.is_too_long:
            problem = _("The notebook holds too much code. Delete the cells that are no answers.")
        elif submission.belongs_to(assignment.exercises()):
            write_json(store, submission.cells)
            read = replace(read, cells=str(store))
        else:
            problem = _("The notebook holds none of this assignment's exercises.")
    elif name.lower().endswith(".ipynb") and not problem:
        problem = _("The file is not a readable notebook. It may be empty or cut short.")
    elif name.lower().endswith(downloads.EXPORTS):
        text = html.unescape(re.sub("<[^<>]{1,200}>", "", decode(file.content).text))
        submission = Submission([{"is_code": True, "source": text}])
    typed_id, typed_name = submission.identity() if submission else ("", "")
    return replace(read, problem=problem, typed_id=typed_id, typed_name=typed_name)
