"""Moodle's grading worksheet, which is known by its shape because Moodle translates its words."""

import re
from dataclasses import dataclass

from hanoi_edu.classroom.tables import Row, Table, parse_number, plain

_PARTICIPANT = re.compile(r"[^\W\d]\D{2,}(\d+)")  # "Participant 17"
# The answer under "Grade can be changed", in common languages.
_NO = "no nein non não nee nie ne nej nei ei hayır нет ні 否 不 いいえ 아니오 아니요"
_NO_WORDS = set(map(plain, _NO.split()))


@dataclass(frozen=True)
class Worksheet:
    """Its columns: identifier, name, ..., status, the team if any, grade, maximum, ..."""

    identifier: int
    maximum: int  # with a scale, this column lists the scale's steps

    @classmethod
    def of(cls, table: Table) -> "Worksheet | None":
        """Its rows start with "Participant 17", and one column repeats the maximum grade."""
        headings = [plain(heading) for heading in table.header]
        identifier = headings.index("identifier") if "identifier" in headings else 0
        rows = [row for row in table.body if _PARTICIPANT.fullmatch(row[identifier])]
        if not rows:
            return None
        for known in ("maximumgrade", "scale"):
            if known in headings:
                return cls(identifier, headings.index(known))
        fitting = [column for column in range(3, len(headings)) if _is_maximum(rows, column)]
        return cls(identifier, fitting[-1]) if fitting else None

    def participant(self, row: Row) -> str:
        match = _PARTICIPANT.fullmatch(row[self.identifier])
        return match[1] if match else ""

    def name(self, row: Row) -> str:
        """With blind marking there is none."""
        return row[1] if self.maximum > 3 else ""

    def team(self, row: Row) -> str:
        """Without teams this is the status, which no download is named after."""
        return row[self.maximum - 2]

    def has_scale(self, table: Table) -> bool:
        cells = [cell for row in table.body for cell in row.cells[self.maximum : self.maximum + 1]]
        return plain(table.header[self.maximum]) == "scale" or "\n" in "".join(cells).strip()

    def is_locked(self, row: Row) -> bool:
        """The column for the marking workflow may stand between the maximum and the answer."""
        return any(plain(row[self.maximum + step]) in _NO_WORDS for step in (1, 2))


def _is_maximum(rows: list[Row], column: int) -> bool:
    """One number, or one scale with a step on each line, between the grades and a yes or no."""
    values, grades = {row[column] for row in rows}, {row[column - 1] for row in rows} - {""}
    if len(values) > 1 or "" in values or not all(row[column + 1][:1].isalpha() for row in rows):
        return False
    if len(steps := rows[0].cells[column].splitlines()) > 1:
        return grades <= set(map(str.strip, steps))
    return None not in map(parse_number, values | grades)
