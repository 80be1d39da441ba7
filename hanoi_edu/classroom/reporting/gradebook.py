"""Fill scores into the teacher's own Canvas, Moodle or Blackboard export."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.reporting.gradebook_columns import Columns, is_header
from hanoi_edu.classroom.roster import Roster, Student, names_agree, student_in, whole_id
from hanoi_edu.classroom.tables import Row, format_number, parse_number, plain, read_table
from hanoi_edu.language import N_, _

NO_ROW = N_("No single row of the gradebook fits these students. Enter them yourself: {ids}")
EXCUSED = N_("Not filled in, as they are excused (EX): {ids}")
NOT_ASSIGNED = N_(
    "Not filled in, as Canvas shows N/A. Give them the assignment, or post its anonymous "
    "grades, and export again: {ids}"
)
LOCKED = N_(
    "Not filled in, as Moodle has locked their grades. Unlock them, and export again: {ids}"
)
PROVISIONAL = N_("Not filled in, as they wait for a mark, or for you to confirm one: {ids}")
TOO_HIGH = N_("Not filled in, as Moodle drops a score above its maximum. Add --scale: {ids}")


@dataclass
class Filled:
    count: int = 0
    left_out: dict[str, list[str]] = field(default_factory=dict)  # ids, by one of the reasons above
    replaced: list[str] = field(default_factory=list)  # each as "id: old → new"


class Gradebook:
    """Reading it first means that a file we cannot fill is refused before any grading."""

    def __init__(
        self, path: Path, assignment: str, column: str | None = None, encoding: str | None = None
    ) -> None:
        message = _(
            "{path} has no column of student ids. Export it again from your learning platform."
        )
        self.table = read_table(path, is_header, message, encoding)
        self.columns = Columns(self.table, assignment, column)
        self.title, self.points_possible = self.columns.title, self.columns.points_possible
        self.rows: dict[Student, list[Row]] = defaultdict(list)
        self.accounts: dict[str, Student] = {}
        for row in self.table.body:
            student, account = self._read(row)
            if student and student.id:
                self.rows[student].append(row)
                self.accounts[account] = student
        if not self.rows:
            raise ValueError(_("{path} lists no students.").format(path=path))
        self.roster = Roster(self.rows)

    def require_maximum(self, most: int) -> None:
        """Refuse a column with another maximum, in which the points would be wrong marks."""
        if self.points_possible and self.points_possible != most:
            message = _(
                'The column "{column}" is out of {possible}, and the assignment is out of {most}. '
                "Add --scale to convert the scores, or --raw-points to fill them in as they are."
            )
            possible = format_number(self.points_possible)
            raise ValueError(message.format(column=self.title, possible=possible, most=most))

    def _read(self, row: Row) -> tuple[Student | None, str]:
        """A row's student, and the account by which the platform's download knows them."""
        student = student_in(self.table, row, self.columns.worksheet)
        headings = [plain(heading) for heading in self.table.header]
        if self.columns.platform == "blackboard":  # it starts: last name, first name, username
            username = row[headings.index("username") if "username" in headings else 2]
            return student or Student(username, f"{row[1]} {row[0]}"), whole_id(username)
        if self.columns.platform == "canvas":
            return student, whole_id(row[headings.index("id")])
        return student, student.participant if student else ""

    def student_for(self, entry: Entry) -> Student | None:
        """The row of an entry. A number whose name disagrees is never a match."""
        is_known = bool(entry.platform and entry.account and not entry.account.startswith("anon_"))
        is_ours = is_known and entry.platform == self.columns.platform
        if is_ours and entry.platform == "blackboard":
            return self.accounts.get(entry.account) or self.roster.by_id(entry.account)
        if is_ours:
            student, name = self.accounts.get(entry.account), entry.account_name
            if student and (not (name and student.name) or names_agree(name, student.name)):
                return student
            if student and student == self.roster.by_participant(entry.account, name):
                return student
            if not entry.on_roster or self.roster.by_name(name):
                return None  # a team, or the export of another assignment
        return self._by_id_or_name(entry)

    def _by_id_or_name(self, entry: Entry) -> Student | None:
        if entry.on_roster:
            return self.roster.find(entry.student)
        # A platform's own number means nothing in another list.
        ids = [] if entry.platform in ("canvas", "moodle") else [entry.student.id]
        name = entry.student.name
        found = self.roster.find(Student("", name, (*ids, entry.typed_id)))
        if found and entry.doubtful and not names_agree(name, found.name):
            return None
        return found or self.roster.by_name(entry.account_name)

    def _refusal(self, row: Row, score: float | None) -> str:
        """Why this score cannot go into this row."""
        if score is None:
            return PROVISIONAL
        worksheet = self.columns.worksheet
        if worksheet and worksheet.is_locked(row):
            return LOCKED
        if (
            worksheet
            and self.points_possible is not None
            and round(score, 2) > self.points_possible
        ):
            return TOO_HIGH
        return {"EX": EXCUSED, "N/A": NOT_ASSIGNED}.get(row[self.columns.chosen].upper(), "")

    def _grade_in(self, row: Row) -> str:
        """The row's present grade, or "". Blackboard's words, such as "Needs Grading", are none."""
        cell = row[self.columns.chosen]
        if (number := parse_number(cell)) is not None:
            return format_number(number)
        return "" if cell == "-" or self.columns.platform == "blackboard" else cell

    def fill(self, scores: Iterable[tuple[Entry, float | None]], path: Path) -> Filled:
        """Save a copy with the scores. One that is None is not final yet."""
        claims: dict[Student | None, list[tuple[Entry, float | None]]] = defaultdict(list)
        for entry, score in scores:
            claims[self.student_for(entry)].append((entry, score))
        filled, column, decimal_mark = Filled(), self.columns.chosen, self.columns.decimal_mark
        for student, claimed in claims.items():
            ids, score = [entry.student.id for entry, __ in claimed], claimed[0][1]
            rows = self.rows[student] if student and len(claimed) == 1 else []
            refusals = [self._refusal(row, score) for row in rows] or [NO_ROW]
            if (refusal := next(filter(None, refusals), "")) or score is None:
                filled.left_out.setdefault(refusal, []).extend(ids)
                continue
            value, before = format_number(score), self._grade_in(rows[0])
            if before not in ("", value):
                filled.replaced.append(f"{ids[0]}: {before} → {value}")
            for row in rows:
                self.table.fill(row, column, value.replace(".", decimal_mark))
            filled.count += 1
        self.table.save(path)
        return filled
