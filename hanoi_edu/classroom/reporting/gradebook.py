"""Fill scores into the teacher's own Canvas, Moodle or Blackboard export."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from hanoi_edu.classroom.collecting.matching import Entry
from hanoi_edu.classroom.roster import Roster, Student, id_columns, student_in, whole_id
from hanoi_edu.classroom.tables import Row, format_number, parse_number, plain, read_table
from hanoi_edu.language import _

_CANVAS = re.compile(r"(.*?) ?[(（]\d+[)）]")
_BLACKBOARD = re.compile(r"(.*?) *(?:\[\D*([\d.,]*).*\])? *\|\d+")
_MOODLE_EXPORT = re.compile(r"[^:：]+[:：] *(.*?) *[(（].*[)）]")
_PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")  # "Participant 17", in any language
_GRADE = {"grade", "score", "成绩", "评分", "分数"}


def _is_header(cells: list[str]) -> bool:
    # A Moodle worksheet in any language has at least eight headings, and no digit in them.
    wordy = sum(map(bool, cells)) >= 6 and not any(char.isdigit() for char in "".join(cells))
    return wordy or bool(id_columns(cells)) or any(map(_BLACKBOARD.fullmatch, cells))


class Gradebook:
    """Reading it first means that a file we cannot fill is refused before any grading."""

    def __init__(self, path: Path, assignment: str, column: str | None = None) -> None:
        self.table = read_table(
            path,
            _is_header,
            _("{path} has no column of student ids. Export it again from your learning platform."),
        )
        header, body = self.table.header, self.table.body
        self.blackboard = any(map(_BLACKBOARD.fullmatch, header))
        headings = [plain(heading) for heading in header]
        self.identifier = headings.index("identifier") if "identifier" in headings else 0
        self.participants = [row for row in body if _PARTICIPANT.fullmatch(row[self.identifier])]
        self.maximum_column = self._worksheet_maximum()
        self.column = self._choose_column(assignment, column)
        self.title = header[self.column]
        self.rows: dict[Student, list[Row]] = defaultdict(list)
        self.accounts: dict[tuple[str, str], Student] = {}
        for row in body:
            self._add(row)
        if not self.rows:
            raise ValueError(_("{path} lists no students.").format(path=path))
        self.roster = Roster(self.rows)
        self.platforms = {platform for platform, __ in self.accounts}

    def _worksheet_maximum(self) -> int | None:
        """Moodle translates its headings, so a worksheet is known by its shape.

        Its rows start with "Participant 17", and the grade stands just before the maximum grade,
        which is one number all the way down.
        """
        header, rows = self.table.header, self.participants
        if not rows or self.blackboard or any(map(_CANVAS.fullmatch, header)):
            return None
        if "maximumgrade" in (headings := [plain(heading) for heading in header]):
            return headings.index("maximumgrade")
        constant = [
            column
            for column in range(2, len(header))
            if len({row[column] for row in rows}) == 1
            and re.fullmatch(r"\d+([.,]\d+)?", rows[0][column])
            and all(parse_number(row[column - 1]) is not None for row in rows if row[column - 1])
        ]
        return constant[-1] if constant else None

    def _choose_column(self, assignment: str, wanted: str | None) -> int:
        header = self.table.header
        titles = {
            column: match[1]
            for column, heading in enumerate(header)
            for pattern in ([_BLACKBOARD] if self.blackboard else [_CANVAS, _MOODLE_EXPORT])
            if (match := pattern.fullmatch(heading))
        }
        named = {i: heading for i, heading in enumerate(header) if plain(heading) in _GRADE}
        if self.maximum_column is not None:
            titles = named or {self.maximum_column - 1: header[self.maximum_column - 1]}
        titles = titles or named
        name = plain(wanted or assignment)
        whole_word = re.compile(rf"{re.escape(name)}(?!\d)")
        for fitting in (
            [i for i, heading in enumerate(header) if plain(heading) == name],
            [i for i, title in titles.items() if plain(title) == name],
            [i for i, title in titles.items() if whole_word.search(plain(title))],
            [] if wanted else list(titles),
        ):
            if len(fitting) == 1:
                return fitting[0]
        raise ValueError(
            _(
                "It is not clear which column of {path} is for {name}. "
                "Name one of these with --column: {columns}"
            ).format(
                path=self.table.path,
                name=wanted or assignment,
                columns="; ".join([header[i] for i in titles] or header),
            )
        )

    def _add(self, row: Row) -> None:
        student = student_in(self.table, row)
        headings = [plain(heading) for heading in self.table.header]
        account = None
        if self.maximum_column is not None:
            if not (match := _PARTICIPANT.fullmatch(row[self.identifier])):
                return
            student = student or Student(match[0])
            student = replace(student, name=student.name or row[1])
            account = ("moodle", whole_id(match[1]))
        elif self.blackboard:  # its columns start: last name, first name, username
            username = row[headings.index("username") if "username" in headings else 2]
            student = student or Student(username, f"{row[1]} {row[0]}")
            account = ("blackboard", whole_id(username))
        elif "id" in headings and any(map(_CANVAS.fullmatch, self.table.header)):
            account = ("canvas", whole_id(row[headings.index("id")]))
        if student and student.id:
            self.rows[student].append(row)
            if account:
                self.accounts[account] = student

    @property
    def points_possible(self) -> float | None:
        body = self.table.body
        if self.maximum_column is not None:
            return parse_number(self.participants[0][self.maximum_column])
        if match := _BLACKBOARD.fullmatch(self.title):
            return parse_number(match[2] or "")
        above = [row for row in body[:2] if student_in(self.table, row) is None]
        return parse_number(above[-1][self.column]) if above else None

    def _student_for(self, entry: Entry) -> Student | None:
        account = (entry.platform, entry.account)
        if entry.platform in self.platforms and not entry.account.startswith("anon_"):
            username = self.roster.by_id(entry.account) if self.blackboard else None
            return self.accounts.get(account) or username
        ids = [entry.student.id, *entry.student.aliases]
        if entry.platform in ("canvas", "moodle") and not entry.on_roster:
            ids = []  # a platform's own number means nothing in another list
        by_id = next(filter(None, map(self.roster.by_id, ids)), None)
        return by_id or self.roster.by_name(entry.student.name) or self.roster.by_id(entry.typed_id)

    def fill(self, scores: Iterable[tuple[Entry, float]], path: Path) -> tuple[int, list[str]]:
        """Save a copy with the scores. Returns how many it took, and the ids it had no row for."""
        claims: dict[Student | None, list[tuple[Entry, float]]] = defaultdict(list)
        for entry, score in scores:
            claims[self._student_for(entry)].append((entry, score))
        commas = any(
            re.fullmatch(r"\d+,\d\d?", cell.strip())
            for row in self.table.body
            for cell in row.cells
        )
        filled, left_out = 0, []
        for student, claimed in claims.items():
            if student is None or len(claimed) > 1:
                left_out += [entry.student.id for entry, __ in claimed]
                continue
            value = format_number(claimed[0][1]).replace(".", "," if commas else ".")
            rows = [row for row in self.rows[student] if row[self.column] != "EX"]  # excused
            for row in rows:
                self.table.fill(row, self.column, value)
            filled += bool(rows)
        self.table.save(path)
        return filled, left_out
