"""teacher/owners.csv: the teacher's decisions on whose each notebook is.

Format 1 has the columns below, in any order. Other columns are the teacher's own, and are kept.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.roster import whole_id
from hanoi_edu.classroom.tables import plain, read_table, write_table
from hanoi_edu.language import _

COLUMNS = ("notebook", "file", "typed_name", "typed_id", "student")
NOBODY = "-"  # in the student column, it leaves the notebook out
_HEADINGS = {plain(heading): heading for heading in COLUMNS}


class Owners:
    def __init__(self, folder: Path, encoding: str | None = None) -> None:
        self.path, self.encoding = folder / "teacher" / "owners.csv", encoding

    def decisions(self) -> dict[str, str]:
        """The student that the teacher wrote beside each notebook's label."""
        decided: dict[str, str] = {}
        for line, row in self._rows():
            label, student = row["notebook"].lower(), whole_id(row["student"])
            if student and decided.setdefault(label, student) != student:
                message = _("{path}, line {line}: this notebook already has another student above.")
                raise ValueError(message.format(path=self.path, line=line))
        return decided

    def ask_about(self, entries: Iterable[Entry], downloads: Sequence[Path]) -> None:
        """Add a row with no student for each of these notebooks that has none."""
        rows = [row for __, row in self._rows()]
        new = {}
        for entry in entries:
            download = downloads[entry.source]
            file = entry.file if entry.file == download.name else f"{download.name}/{entry.file}"
            values = (entry.label, file, entry.typed_name, entry.typed_id, "")
            new[entry.label] = dict(zip(COLUMNS, values, strict=True))
        for row in rows:
            new.pop(row["notebook"].lower(), None)
        if new:
            rows += new.values()
            header = list(dict.fromkeys([*COLUMNS, *(heading for row in rows for heading in row)]))
            write_table(self.path, [header, *([row.get(h, "") for h in header] for row in rows)])

    def _rows(self) -> list[tuple[int, dict[str, str]]]:
        if not self.path.exists():
            return []
        table = read_table(
            self.path,
            lambda cells: {"notebook", "student"} <= set(map(plain, cells)),
            _('{path} needs the headings "notebook" and "student" in its first line.'),
            self.encoding,
        )
        header = [_HEADINGS.get(plain(heading), heading) for heading in table.header]
        for row in table.body:
            if any(row[column] for column in range(len(header), len(row.cells))):
                message = _(
                    "{path}, line {line} has more cells than the header. Is a comma astray?"
                )
                raise ValueError(message.format(path=self.path, line=row.line))
        return [
            (row.line, {heading: row[column] for column, heading in enumerate(header) if heading})
            for row in table.body
        ]
