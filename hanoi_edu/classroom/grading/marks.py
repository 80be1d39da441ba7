"""The marks that a teacher gives, for proofs or in place of automatic ones.

teacher/marks.csv holds them, and the teacher may edit it at any time. teacher/marks-history.json
holds what the last run saw, and who gave each mark when. A marker's later mark replaces their
earlier one. While two markers disagree, the answer has no mark.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import astuple, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import digest, read_json, write_json
from hanoi_edu.classroom.grading import markers
from hanoi_edu.classroom.grading.markers import BY_HAND, UNKNOWN, Opinion, Opinions
from hanoi_edu.classroom.grading.marks_file import (
    EVERYONE,
    PENALTY,
    TOTAL,
    Key,
    Rows,
    read_marks,
    write_marks,
)
from hanoi_edu.classroom.roster import Roster, Student
from hanoi_edu.classroom.tables import format_number, parse_number
from hanoi_edu.language import _, listed

HISTORY_FORMAT = 2
_FROM_THE_PAGE = ("changed", "browser", "replaces")


@dataclass(frozen=True)
class Mark:
    points: float | None = None
    comment: str = ""
    version: str = field(default="", compare=False)  # a fingerprint of the answer that was marked
    time: float = field(default=0, compare=False)  # of the last change, in seconds since 1970
    opinions: Opinions = field(default=(), compare=False)

    @classmethod
    def of(cls, row: Mapping[str, str], time: float = 0, opinions: Opinions = ()) -> "Mark":
        points = parse_number(row.get("points", ""))
        return cls(points, row.get("comment", ""), row.get("version", ""), time, opinions)

    @property
    def rivals(self) -> Opinions:
        """The markers' marks while they differ. `points` is then None."""
        return markers.rivals(self.opinions)

    @property
    def conflict(self) -> str:
        return listed(f"{Mark(each.points)} ({each.file})" for each in self.rivals)

    def __str__(self) -> str:
        points = _("no mark") if self.points is None else format_number(self.points)
        return f'{points} "{" ".join(self.comment.split())}"' if self.comment else points


@dataclass
class _History:
    marks: dict[Key, Mark]
    files: dict[str, float]  # for each file that was taken in, its date when it was first seen
    markers: dict[str, str] = field(default_factory=dict)  # and its marker

    def note_file(self, content: str, marker: str, date: float) -> bool:
        """True if the content is new, or if its marker has now changed their file back to it."""
        dates = [self.files[each] for each, whose in self.markers.items() if whose == marker]
        is_back = self.markers.get(content) == marker and self.files[content] < max(dates) < date
        if is_new := is_back or content not in self.files:
            self.files[content], self.markers[content] = date, marker
        return is_new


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
        self.most |= {TOTAL: assignment.max_score, PENALTY: 100}
        self.roster, self.encoding = Roster(students), encoding
        self.history = _History({}, {})
        self.changes: list[str] = []  # the marks that the last update changed
        self.passed_over: list[str] = []  # older marks that it did not take

    def get(self, student: str, exercise: str) -> Mark:
        return self.history.marks.get((student, exercise), Mark())

    def for_everyone(self, exercise: str) -> Mark:
        """The mark of the student `*`, which is tied to nobody's answer."""
        return replace(self.get(EVERYONE, exercise), version="")

    def stored(self) -> Rows:
        """What marks.csv holds now."""
        return self._read(self.path) if self.path.exists() else {}

    def set_late_penalty(self, percent: float) -> None:
        """Write it into marks.csv, as if the teacher had typed it there."""
        rows = self.stored()
        row = rows.setdefault((EVERYONE, PENALTY), {"student": EVERYONE, "exercise": PENALTY})
        if parse_number(row.get("points", "")) != percent:
            row["points"] = format_number(percent)
            write_marks(self.path, rows)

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
            stored = self.stored()
            rows = deepcopy(stored)
            before = self._load_history(rows)
            self.history = deepcopy(before)
            self._take_edits(rows, version_of)
            for path, new in sorted(incoming, key=lambda each: each[0].stat().st_mtime):
                self._merge(rows, path, new, version_of)
            _fill_in_versions(rows, version_of, expected)
            if content == self._content():  # otherwise the teacher has just saved it
                break
        if rows != stored or content is None:
            write_marks(self.path, rows)
        marks = self.history.marks
        for key, row in rows.items():
            mark = self.get(*key)
            tied = (replace(o, version=o.version or version_of(*key)) for o in mark.opinions)
            marks[key] = Mark.of(row, mark.time, tuple(tied))
        self._save_history()
        self.changes = [
            f"{self._label(key)}: {old} → {mark}"
            for key, mark in marks.items()
            if mark != (old := before.marks.get(key, Mark())) and not mark.rivals
        ]
        self.passed_over = [line for path, new in incoming for line in self._not_taken(path, new)]

    def conflicts(self) -> list[str]:
        marks = self.history.marks.items()
        return [f"{self._label(key)}: {mark.conflict}" for key, mark in marks if mark.rivals]

    def _label(self, key: Key) -> str:
        return f"{self.labels.get(key[0], key[0])}, {key[1]}"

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
                    marks[student.id, exercise] = _stored_mark(*fields)
                return _History(marks, dict(data["files"]), dict(data.get("markers", {})))
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            marks = {key: Mark.of(row, self._edited_at()) for key, row in rows.items()}
            given = {key: astuple(mark)[:4] for key, mark in marks.items() if mark != Mark()}
            return _History({key: _stored_mark(*fields) for key, fields in given.items()}, {})
        message = _("{path} was written by a newer hanoi-edu. Upgrade hanoi-edu to grade it.")
        raise ValueError(message.format(path=self.history_path))

    def _save_history(self) -> None:
        marks = [[*key, *astuple(mark)] for key, mark in self.history.marks.items() if mark.time]
        data = {"format": HISTORY_FORMAT, **vars(self.history), "marks": marks}
        write_json(self.history_path, data)

    def _take_edits(self, rows: Rows, version_of: Callable[[str, str], str]) -> None:
        """Date what was changed in marks.csv by hand. Points typed there settle a conflict."""
        for key in [*self.history.marks, *rows]:
            old, new = self.get(*key), Mark.of(rows.get(key, {}))
            if new == old:
                continue
            row, is_rescored = rows.get(key, {}), old.points != new.points
            if is_rescored and None not in (old.points, new.points) and new.version == old.version:
                row["version"] = ""
            if is_rescored and old.rivals:
                row["comment"] = new.comment or _comments(old.rivals, new.points)
            is_own = is_rescored or BY_HAND in [o.marker for o in markers.standing(old.opinions)]
            said = (new.points if is_own else None, row.get("comment", ""), version_of(*key))
            opinion = Opinion(BY_HAND, BY_HAND, *said, self._edited_at())
            opinions = markers.with_opinion(
                old.opinions, opinion, old.opinions if is_rescored else ()
            )
            self.history.marks[key] = Mark.of(row, opinion.time, opinions)

    def _merge(
        self, rows: Rows, path: Path, incoming: Rows, version_of: Callable[[str, str], str]
    ) -> None:
        content, history = digest(list(incoming.values())), self.history
        is_new_file = history.note_file(content, markers.marker_of(path), path.stat().st_mtime)
        file = "/".join(path.resolve().parts[-2:])
        for key, values in incoming.items():
            cells, old = _cells(values), self.get(*key)
            typed_at = _timestamp(values.get("changed", ""))
            marker = (typed_at and values.get("browser")) or history.markers.get(content, UNKNOWN)
            given = Mark.of(cells, typed_at or history.files[content])
            version = given.version or version_of(*key)
            new = Opinion(marker, file, given.points, given.comment, version, given.time)
            if not typed_at and given == Mark():
                rows[key] = rows.get(key, {"points": ""}) | cells
            elif _is_news(old.opinions, new, bool(typed_at), is_new_file):
                seen = {parse_number(each) for each in values.get("replaces", "").split()}
                row = rows.setdefault(key, {"points": ""})
                history.marks[key] = _take(row, old, cells, new, seen, version_of(*key))

    def _not_taken(self, path: Path, incoming: Rows) -> Iterator[str]:
        message = _("{student}, {exercise}: {kept} stays, not {older} from {file}")
        for key, values in incoming.items():
            kept, cells = self.get(*key), _cells(values)
            older = Mark.of({"comment": kept.comment} | cells)
            older = older if "points" in cells else replace(older, points=kept.points)
            if not kept.rivals and (
                older.points != kept.points or older.comment not in kept.comment
            ):
                names = {"student": key[0], "exercise": key[1], "file": path.name}
                yield message.format(kept=kept, older=older, **names)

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
        return sorted(student for student in marked - {EVERYONE} if not self.roster.by_id(student))


def _stored_mark(
    points: float | None, comment: str, version: str, time: float, opinions: Any = None
) -> Mark:
    """A history of format 1 has no opinions."""
    if opinions is None:
        opinions = [(UNKNOWN, BY_HAND, points, comment, version, time)]
    return Mark(points, comment, version, time, tuple(Opinion(*each) for each in opinions))


def _cells(values: Mapping[str, str]) -> dict[str, str]:
    """What a row changes. One from the page sets all its cells, and any other its filled ones."""
    if _timestamp(values.get("changed", "")):
        return {heading: cell for heading, cell in values.items() if heading not in _FROM_THE_PAGE}
    cells = {heading: cell for heading, cell in values.items() if cell and heading != "version"}
    return cells | {"version": values.get("version", "")} if "points" in cells else cells


def _is_news(opinions: Opinions, new: Opinion, is_from_page: bool, is_new_file: bool) -> bool:
    """False if its marker or marks.csv has said something later, or if it was replaced before."""
    for each in opinions:
        is_later = each.time > new.time or (each.time == new.time and not is_new_file)
        if each.marker in (new.marker, BY_HAND, UNKNOWN) and is_later:
            return False
        is_repeated = (each.marker, each.points) == (new.marker, new.points)
        is_retyped = is_from_page and new.time > each.time
        if is_repeated and not (each.stands or is_retyped or new.points is None):
            return False
    return True


def _take(
    row: dict[str, str],
    old: Mark,
    cells: dict[str, str],
    new: Opinion,
    seen: set[float | None],
    version: str,
) -> Mark:
    """Change `row` by a marker's `cells`, and return the mark that results.

    Another marker's points are replaced if this one had `seen` them, or if they were given to an
    earlier answer and these to the present `version`.
    """

    def replaces(other: Opinion) -> bool:
        is_outdated = new.version == version and other.version not in ("", version)
        is_known = other.marker == UNKNOWN or other.points in seen
        return "points" in cells and (is_known or is_outdated)

    for own in markers.standing(old.opinions):
        if own.marker == new.marker:
            new = new if "points" in cells else replace(new, points=own.points, version=own.version)
            new = new if "comment" in cells else replace(new, comment=own.comment)
    opinions = markers.with_opinion(old.opinions, new, tuple(filter(replaces, old.opinions)))
    standing = markers.standing(opinions)
    row |= cells
    if markers.rivals(opinions):  # each rival keeps its comment, until one of them is chosen
        is_theirs = old.comment in [_comments(old.opinions, o.points) for o in old.opinions]
        row |= {"points": "", "comment": "" if is_theirs else old.comment}
    elif "points" in cells and standing and (old.rivals or standing != (new,)):
        agreed = standing[-1]
        row["comment"] = _comments((*standing, new), agreed.points, None) or old.comment
        row |= {"points": f"{agreed.points:g}", "version": agreed.version}
    return Mark.of(row, max(old.time, new.time), opinions)


def _comments(opinions: Opinions, *points: float | None) -> str:
    """Those of the standing opinions that give any of these points."""
    found = (each.comment for each in opinions if each.stands and each.points in points)
    return "\n".join(dict.fromkeys(filter(None, found)))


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
