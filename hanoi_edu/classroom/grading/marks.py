"""teacher/marks.csv: the marks that a teacher gives, for proofs or in place of automatic ones.

Format 1 has the columns below, in any order. Other columns are the teacher's own, and are kept.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.roster import Roster, Student
from hanoi_edu.classroom.tables import parse_number, plain, read_table, write_table
from hanoi_edu.language import _, listed

COLUMNS = ("student", "exercise", "points", "comment", "version")
TOTAL = "*"  # in the exercise column, it sets the whole score


@dataclass(frozen=True)
class Mark:
    points: float | None
    comment: str = ""
    version: str = ""  # a fingerprint of the written answer that was marked


def _rows(path: Path, most: dict[str, int]) -> Iterator[tuple[int, dict[str, str]]]:
    table = read_table(
        path,
        lambda cells: set(COLUMNS[:3]) <= set(map(plain, cells)),
        _('{path} is not a file of marks. Its first line should be "student,exercise,points".'),
    )
    header = [plain(heading) if plain(heading) in COLUMNS else heading for heading in table.header]
    for row in table.body:
        values = {heading: row[column] for column, heading in enumerate(header)}
        exercise, written = values["exercise"], values["points"]
        points, problem = parse_number(written), ""
        if any(row[column] for column in range(len(header), len(row.cells))):
            problem = _("{path}, line {line} has more cells than the header. Is a comma astray?")
        elif not values["student"]:
            problem = _("{path}, line {line} has no student id. Add it, or delete the line.")
        elif exercise not in most:
            problem = _("{path}, line {line}: {exercise!r} is not one of: {known}.")
        elif written and (points is None or points > most[exercise]):
            problem = _("{path}, line {line}: {points!r} is not a mark from 0 to {most}.")
        if problem:
            details = {"exercise": exercise, "points": written, "known": listed(most)}
            raise ValueError(
                problem.format(path=path, line=row.line, most=most.get(exercise), **details)
            )
        yield row.line, values


class Marks:
    def __init__(self, folder: Path, assignment: Assignment, students: Iterable[Student]) -> None:
        self.path = folder / "teacher" / "marks.csv"
        self.most = {exercise.id: exercise.points for exercise in assignment.exercises()}
        self.most[TOTAL] = assignment.max_score
        self.roster = Roster(students)
        self.rows = self._read(self.path) if self.path.exists() else {}
        self.changed = not self.path.exists()

    def _read(self, path: Path) -> dict[tuple[str, str], dict[str, str]]:
        rows: dict[tuple[str, str], dict[str, str]] = {}
        for line, values in _rows(path, self.most):
            student = self.roster.by_id(values["student"])
            values["student"] = student.id if student else values["student"]
            earlier = rows.setdefault((values["student"], values["exercise"]), values)
            if earlier["points"] and values["points"] not in ("", earlier["points"]):
                message = _("{path}, line {line}: this answer already has another mark above.")
                raise ValueError(message.format(path=path, line=line))
            earlier.update({heading: value for heading, value in values.items() if value})
        return rows

    def merge(self, path: Path) -> None:
        """Take in a file of marks. An empty cell in it erases nothing."""
        for key, values in self._read(path).items():
            row = self.rows.setdefault(key, {"points": ""})
            row.update({heading: value for heading, value in values.items() if value})
        self.changed = True

    def get(self, student: str, exercise: str) -> Mark:
        row = self.rows.get((student, exercise), {})
        points = parse_number(row.get("points", ""))
        return Mark(points, row.get("comment", ""), row.get("version", ""))

    def expect(self, student: str, exercise: str, version: str) -> None:
        """Make room for the mark of a written answer."""
        blank = {"student": student, "exercise": exercise, "points": ""}
        row = self.rows.setdefault((student, exercise), blank)
        if not row["points"] and row.get("version") != version:
            row["version"], self.changed = version, True

    def strangers(self) -> list[str]:
        """Those who have marks, but are not among the students."""
        marked = {student for (student, __), row in self.rows.items() if row["points"]}
        return sorted(student for student in marked if not self.roster.by_id(student))

    def save(self) -> None:
        if self.changed:
            header = list(
                dict.fromkeys([*COLUMNS, *(h for row in self.rows.values() for h in row)])
            )
            rows = ([row.get(heading, "") for heading in header] for row in self.rows.values())
            write_table(self.path, [header, *rows])
            self.changed = False
