"""Files of marks: teacher/marks.csv, and those that are saved from the page of written answers.

Format 1 has the columns below, in any order. Other columns are the teacher's own, and are kept.
The page adds three: `changed`, the time at which a row was typed; `browser`, a random name for the
browser; and `replaces`, the points that the page showed for that answer then.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from hanoi_edu.classroom.roster import Roster, id_key
from hanoi_edu.classroom.tables import parse_number, plain, read_table, unescaped, write_table
from hanoi_edu.language import _, listed

COLUMNS = ("student", "exercise", "points", "comment", "version")
TOTAL = "*"  # in the exercise column, it sets the whole score
PENALTY = "late%"  # in the exercise column, it sets the percentage that lateness costs
EVERYONE = "*"  # in the student column
Key = tuple[str, str]  # a student and an exercise
Rows = dict[Key, dict[str, str]]


def read_marks(path: Path, most: Mapping[str, int], roster: Roster, encoding: str | None) -> Rows:
    """`most` has the points of each exercise."""
    rows: Rows = {}
    for line, values in _lines(path, most, encoding):
        student = roster.by_id(values["student"])
        values["student"] = student.id if student else values["student"]
        earlier = rows.setdefault((values["student"], values["exercise"]), values)
        if len({parse_number(each["points"]) for each in (earlier, values)} - {None}) > 1:
            message = _("{path}, line {line}: this answer already has another mark above.")
            raise ValueError(message.format(path=path, line=line))
        earlier.update({heading: value for heading, value in values.items() if value})
    return rows


def _lines(
    path: Path, most: Mapping[str, int], encoding: str | None
) -> Iterator[tuple[int, dict[str, str]]]:
    table = read_table(
        path,
        lambda cells: set(COLUMNS[:3]) <= set(map(plain, cells)),
        _('{path} is not a file of marks. Its first line should be "student,exercise,points".'),
        encoding,
    )
    header = [plain(heading) if plain(heading) in COLUMNS else heading for heading in table.header]
    for row in table.body:
        values = {heading: row[column] for column, heading in enumerate(header) if heading}
        for heading, cell in zip(header, row.cells, strict=False):
            if heading == "comment":  # it keeps its spaces and line breaks
                values[heading] = unescaped(cell).strip()
        fitting = [each for each in most if id_key(each) == id_key(values["exercise"])]
        if len(fitting) == 1:  # a spreadsheet may have capitalised it
            values["exercise"] = fitting[0]
        if id_key(values["student"]) == EVERYONE:  # also if it is full-width
            values["student"] = EVERYONE
        if values["exercise"] == PENALTY:
            values["points"] = values["points"].rstrip("%％ ")
        exercise, written = values["exercise"], values["points"]
        points, problem = parse_number(written), ""
        ends_with = header[: len(row.cells)][-2:]
        if any(row[column] for column in range(len(header), len(row.cells))):
            problem = _("{path}, line {line} has more cells than the header. Is a comma astray?")
        elif ends_with == ["points", "comment"] and re.search(r",\d+,\d\d?\s*$", row.raw):
            problem = _(
                "{path}, line {line}: the comment is only a number. If it is part of the mark, "
                "write the mark with a point, as in 2.5. If not, put it in quotes."
            )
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


def write_marks(path: Path, rows: Rows) -> None:
    header = list(dict.fromkeys([*COLUMNS, *(heading for row in rows.values() for heading in row)]))
    lines = ([row.get(heading, "") for heading in header] for row in rows.values())
    write_table(path, [header, *lines], trusted=range(1, len(header)))
