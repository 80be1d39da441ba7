"""Which platform wrote a gradebook, which column takes the scores, and what it accepts."""

import re

from hanoi_edu.classroom.moodle_worksheet import Worksheet
from hanoi_edu.classroom.roster import id_columns, student_in
from hanoi_edu.classroom.tables import Table, parse_number, plain
from hanoi_edu.language import _

_CANVAS = re.compile(r"(.*?) ?[(（]\d+[)）]")
_BLACKBOARD = re.compile(r"(.*?) *(?:\[\D*([\d.,]*).*\])? *\|\d+")
_MOODLE_EXPORT = re.compile(r"[^:：]+[:：] *(.*?) *[(（].*[)）]")
_GRADE = {"grade", "score", "成绩", "评分", "分数"}
# How a heading of Blackboard or Moodle ends if its column shows anything but points.
_NOT_POINTS = re.compile(
    r"(?i)[\[(（][^\[(（]*(percent|prozent|pourcent|porcent|百分|letter|buchstabe|字母|complete"
    r"|text|up to)[^\[(（]*[\])）]( *\|\d+)?$"
)
_OTHER_GRADE = re.compile(r"[\d.,]+ ?%|[A-F][-+−]?|(?i:(in)?complete|pass|fail)")  # in a cell


def is_header(cells: list[str]) -> bool:
    # A Moodle worksheet in any language has at least eight headings, and no digit in them.
    wordy = sum(map(bool, cells)) >= 6 and not any(char.isdigit() for char in "".join(cells))
    return wordy or bool(id_columns(cells)) or any(map(_BLACKBOARD.fullmatch, cells))


class Columns:
    """The column that takes an assignment's scores. One that cannot take them is refused."""

    def __init__(self, table: Table, assignment: str, wanted: str | None) -> None:
        self.table, header = table, table.header
        self.platform = ""
        if any(map(_BLACKBOARD.fullmatch, header)):
            self.platform = "blackboard"
        elif any(map(_CANVAS.fullmatch, header)) and "id" in map(plain, header):
            self.platform = "canvas"
        self.worksheet = None if self.platform else Worksheet.of(table)
        if self.worksheet:
            self.platform = "moodle"
        self.titles = self._titles()
        self.chosen = self._choose(assignment, wanted)
        self.title = header[self.chosen]
        self._require_points()

    def _titles(self) -> dict[int, str]:
        """The columns of scores, each with the name of its assignment."""
        header = self.table.header
        named = {i: heading for i, heading in enumerate(header) if plain(heading) in _GRADE}
        if self.worksheet:
            return named or {self.worksheet.maximum - 1: header[self.worksheet.maximum - 1]}
        patterns = [_BLACKBOARD] if self.platform == "blackboard" else [_CANVAS, _MOODLE_EXPORT]
        matches = [
            (i, each.fullmatch(title)) for i, title in enumerate(header) for each in patterns
        ]
        return {i: match[1] for i, match in matches if match} or named

    def _choose(self, assignment: str, wanted: str | None) -> int:
        header, titles, name = self.table.header, self.titles, plain(wanted or assignment)
        whole_word = re.compile(rf"{re.escape(name)}(?!\d)")
        for exact in (
            [i for i, heading in enumerate(header) if plain(heading) == name],
            [i for i, title in titles.items() if plain(title) == name],
        ):
            if len(exact) == 1:
                return exact[0]
        likely = [i for i, title in titles.items() if whole_word.search(plain(title))]
        likely = likely or ([] if wanted else list(titles))
        if len(likely) != 1:
            message = _(
                "It is not clear which column of {path} is for {name}. "
                "Name one of these with --column: {columns}"
            )
            columns = "; ".join([header[i] for i in titles] or header)
            path = self.table.path
            raise ValueError(message.format(path=path, name=wanted or assignment, columns=columns))
        if not (wanted or self.worksheet) and self._holds_scores(likely[0]):
            message = _(
                'The column "{title}" of {path} is not named {name}, and it already holds scores. '
                'If they are to be replaced, add: --column "{title}"'
            )
            title = titles[likely[0]]
            raise ValueError(message.format(title=title, path=self.table.path, name=assignment))
        return likely[0]

    def _holds_scores(self, column: int) -> bool:
        """True if the column has a number or a letter grade. "Needs Grading" is neither."""
        cells = self._cells(column)
        return any(
            re.fullmatch(r"-?[\d.,]+", cell) or _OTHER_GRADE.fullmatch(cell) for cell in cells
        )

    def _cells(self, column: int) -> list[str]:
        return [row[column] for row in self.table.body if student_in(self.table, row)]

    def _require_points(self) -> None:
        names = {"title": self.title, "path": self.table.path}
        if self.worksheet and self.worksheet.has_scale(self.table):
            message = _(
                "{path} is graded with a scale, and Moodle drops any number. Set the assignment's "
                'grade type to "Point", and export the worksheet again.'
            )
            raise ValueError(message.format(**names))
        is_read_only = self.platform == "canvas" and not _CANVAS.fullmatch(self.title)
        is_named_so = self.platform != "canvas" and _NOT_POINTS.search(self.title)
        if (
            is_read_only
            or is_named_so
            or any(map(_OTHER_GRADE.fullmatch, self._cells(self.chosen)))
        ):
            message = _(
                'The column "{title}" of {path} does not hold points, so the platform would drop '
                "or misread them. Let the column show the score in points, and export it again."
            )
            raise ValueError(message.format(**names))

    @property
    def points_possible(self) -> float | None:
        body = self.table.body
        if self.worksheet:
            first = next(row for row in body if self.worksheet.participant(row))
            return parse_number(first[self.worksheet.maximum])
        if match := _BLACKBOARD.fullmatch(self.title):
            return parse_number(match[2] or "")
        above = [row for row in body[:2] if student_in(self.table, row) is None]
        return parse_number(above[-1][self.chosen]) if above else None

    @property
    def decimal_mark(self) -> str:
        """The comma or point that the scores use. Other columns may hold a name like "1,2"."""
        columns = {self.chosen, *self.titles, *([self.worksheet.maximum] if self.worksheet else [])}
        cells = (row[column] for row in self.table.body for column in columns)
        return "," if any(re.fullmatch(r"\d+,(\d\d?|\d{4,5})", cell) for cell in cells) else "."
