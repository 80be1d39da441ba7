"""The marks that a teacher gives, for proofs or in place of automatic ones.

teacher/marks.csv holds them, and the teacher may edit it at any time. teacher/marks-history.json
holds what the last run saw, and when each mark last changed. Of two marks, the later one counts.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import astuple, dataclass, field, replace
from datetime import datetime
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import digest, read_json, write_json
from hanoi_edu.classroom.grading.marks_file import TOTAL, Key, Rows, read_marks, write_marks
from hanoi_edu.classroom.roster import Roster, Student
from hanoi_edu.classroom.tables import format_number, parse_number
from hanoi_edu.language import _

HISTORY_FORMAT = 1


@dataclass(frozen=True)
class Mark:
    points: float | None = None
    comment: str = ""
    version: str = field(default="", compare=False)  # a fingerprint of the answer that was marked
    time: float = field(default=0, compare=False)  # of the last change, in seconds since 1970

    @classmethod
    def of(cls, row: Mapping[str, str], time: float = 0) -> "Mark":
        points = parse_number(row.get("points", ""))
        return cls(points, row.get("comment", ""), row.get("version", ""), time)

    def __str__(self) -> str:
        points = _("no mark") if self.points is None else format_number(self.points)
        return f'{points} "{" ".join(self.comment.split())}"' if self.comment else points


@dataclass
class _History:
    marks: dict[Key, Mark]
    files: dict[str, float]  # for each file that was taken in, its date when it was first seen


class Marks:
    def __init__(
        self,
        folder: Path,
        assignment: Assignment,
        students: Iterable[Student],
        encoding: str | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> None:
        self.labels = labels or {}  # how a change names an id that does not speak for itself
        self.path = folder / "teacher" / "marks.csv"
        self.history_path = folder / "teacher" / "marks-history.json"
        self.most = {exercise.id: exercise.points for exercise in assignment.exercises()}
        self.most[TOTAL] = assignment.max_score
        self.roster, self.encoding = Roster(students), encoding
        self.history = _History({}, {})
        self.changes: list[str] = []  # the marks that the last update changed
        self.passed_over: list[str] = []  # older marks that it did not take

    def get(self, student: str, exercise: str) -> Mark:
        return self.history.marks.get((student, exercise), Mark())

    def update(
        self,
        version_of: Callable[[str, str], str],
        files: Sequence[Path] = (),
        expected: Iterable[Key] = (),
    ) -> None:
        """Read marks.csv, take in `files`, and add a blank row for each `expected` mark.

        A new mark is tied to the answer that `version_of` gives for its student and exercise.
        """
        incoming = [(path, self._read(path)) for path in files]
        while True:
            content = self._content()
            stored = self._read(self.path) if content is not None else {}
            rows = deepcopy(stored)
            before = self._load_history(rows)
            self.history, self.passed_over = deepcopy(before), []
            self._take_edits(rows)
            for path, new in sorted(incoming, key=lambda each: each[0].stat().st_mtime):
                self._merge(rows, path, new)
            _fill_in_versions(rows, version_of, expected)
            if content == self._content():  # otherwise the teacher has just saved it
                break
        if rows != stored or content is None:
            write_marks(self.path, rows)
        marks = self.history.marks
        marks |= {key: Mark.of(row, self.get(*key).time) for key, row in rows.items()}
        self._save_history()
        self.changes = [
            f"{self.labels.get(key[0], key[0])}, {key[1]}: {old} → {mark}"
            for key, mark in marks.items()
            if mark != (old := before.marks.get(key, Mark()))
        ]

    def _content(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def _read(self, path: Path) -> Rows:
        return read_marks(path, self.most, self.roster, self.encoding)

    def _edited_at(self) -> float:
        return self.path.stat().st_mtime if self.path.exists() else 0

    def _load_history(self, rows: Rows) -> _History:
        """Without a history, the marks are as old as their file."""
        try:
            data = read_json(self.history_path)
            if data["format"] <= HISTORY_FORMAT:
                marks = {}
                for name, exercise, *fields in data["marks"]:
                    student = self.roster.by_id(name) or Student(name)
                    marks[student.id, exercise] = Mark(*fields)
                return _History(marks, dict(data["files"]))
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            marks = {key: Mark.of(row, self._edited_at()) for key, row in rows.items()}
            return _History({key: mark for key, mark in marks.items() if mark != Mark()}, {})
        message = _("{path} was written by a newer hanoi-edu. Upgrade hanoi-edu to grade it.")
        raise ValueError(message.format(path=self.history_path))

    def _save_history(self) -> None:
        marks = [[*key, *astuple(mark)] for key, mark in self.history.marks.items() if mark.time]
        data = {"format": HISTORY_FORMAT, "marks": marks, "files": self.history.files}
        write_json(self.history_path, data)

    def _take_edits(self, rows: Rows) -> None:
        """Date what was changed in marks.csv by hand."""
        for key in [*self.history.marks, *rows]:
            old, new = self.get(*key), Mark.of(rows.get(key, {}), self._edited_at())
            if new == old:
                continue
            self.history.marks[key] = new
            is_new_mark = None not in (old.points, new.points) and old.points != new.points
            if is_new_mark and new.version == old.version:
                rows[key]["version"] = ""

    def _merge(self, rows: Rows, path: Path, incoming: Rows) -> None:
        """A row from the page replaces the mark. In other files, an empty cell erases nothing."""
        content = digest(list(incoming.values()))
        is_new_file = content not in self.history.files
        dated = self.history.files.setdefault(content, path.stat().st_mtime)
        for key, values in incoming.items():
            typed_at = _timestamp(values.get("changed", ""))
            given = {heading: value for heading, value in values.items() if value or typed_at}
            if typed_at:
                del given["changed"]
            elif "points" in given:
                given.setdefault("version", "")
            else:
                given.pop("version", None)
            row = rows.get(key, {"points": ""}) | given
            old, new = self.get(*key), Mark.of(row, typed_at or dated)
            if new.time > old.time or (new.time == old.time and is_new_file):
                is_blank = not typed_at and new == Mark()
                rows[key], self.history.marks[key] = row, replace(new, time=0) if is_blank else new
            elif new != old:
                message = _("{student}, {exercise}: {kept} stays, not {older} from {file}")
                names = {"student": key[0], "exercise": key[1], "file": path.name}
                self.passed_over.append(message.format(kept=old, older=new, **names))

    def newer_copies(self, path: Path) -> list[Path]:
        """A browser saves "marks.csv" again as "marks (1).csv". These have not been taken in."""
        copy = re.compile(r"( ?\(\d+\)|-\d{1,2})?$")
        stem = copy.sub("", path.stem, count=1)
        return sorted(
            other
            for other in path.parent.iterdir()
            if (copy.sub("", other.stem, count=1), other.suffix) == (stem, path.suffix)
            and other.is_file()
            and other.stat().st_mtime > path.stat().st_mtime
            and other.stat().st_mtime not in self.history.files.values()
            and other.read_bytes() != path.read_bytes()
        )

    def strangers(self) -> list[str]:
        """Those who have marks, but are not among the students."""
        marked = {key[0] for key, mark in self.history.marks.items() if mark.points is not None}
        return sorted(student for student in marked if not self.roster.by_id(student))


def _fill_in_versions(
    rows: Rows, version_of: Callable[[str, str], str], expected: Iterable[Key]
) -> None:
    for student, exercise in expected:
        blank = {"student": student, "exercise": exercise, "points": ""}
        if not (row := rows.setdefault((student, exercise), blank))["points"]:
            row["version"] = version_of(student, exercise)
    for key, row in rows.items():
        if row["points"] and not row.get("version") and (version := version_of(*key)):
            row["version"] = version


def _timestamp(text: str) -> float | None:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    return time.timestamp() if time.tzinfo else None
