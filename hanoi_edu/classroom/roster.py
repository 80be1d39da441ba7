"""The class list, and finding a student on it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hanoi_edu.classroom.moodle_worksheet import Worksheet
from hanoi_edu.classroom.tables import Row, Table, plain, read_table
from hanoi_edu.language import _

# Column headings as `plain` writes them. Of several id columns, the first named here is the id.
_IDS = """studentid studentnumber studentno 学号 學號 学生学号 学籍号 idnumber sisuserid
    matrikelnummer id username 用户名 userid sisloginid loginid login netid sid 学号工号 学工号
    email emailaddress 电子邮件地址 电子邮件 邮箱 identifier idnummer emailadresse""".split()  # noqa: SIM905
_NAMES = [
    *("name", "fullname", "studentname", "姓名", "学生姓名", "全名", "名字", "student"),
    "vollstandigername",
]
_GROUPS = ["group", "team", "小组", "组", "分组", "团队", "gruppe", "groupe", "grupo"]
_SUMS = {"total", "合计", "总计"}  # a last row that is no student
_GIVEN = ["firstname", "givenname", "first", "名", "vorname"]
_FAMILY = ["lastname", "surname", "familyname", "last", "姓", "姓氏", "nachname"]


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()  # the other ids of this student: a login, a platform's number
    group: str = ""
    participant: str = ""  # Moodle's number for this student in one assignment


def id_key(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def whole_id(cell: str) -> str:
    """A spreadsheet may write the id 12345 as 12345.0, 12,345 or 12 345."""
    text = unicodedata.normalize("NFKC", cell)
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([,. '’])\d{3}(\2\d{3})*)([.,]00?)?", text):
        return grouped[1].replace(grouped[2], "")
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def _as_number(text: str) -> str:
    """Excel treats an id that is all digits as a number, and drops its leading zeros."""
    key = whole_id(id_key(text))
    return key.lstrip("0") or "0" if key.isdigit() else key


def _name_keys(name: str) -> set[str]:
    """A name in every rotation, as platforms differ on whether the family name comes first."""
    words = [plain(word) for word in re.split(r"[\s,]+", name)]
    return {"".join(words[i:] + words[:i]) for i in range(len(words))} - {""}


def name_key(name: str) -> str:
    """The same for a name in any rotation, case or spacing."""
    return min(_name_keys(name), default="")


def names_agree(first: str, second: str) -> bool:
    """True if both can be one person's name. One may lack a middle name, or start with a team."""
    fewer, more = sorted((_words(first), _words(second)), key=len)
    return bool(_name_keys(first) & _name_keys(second)) or (len(fewer) > 1 and fewer <= more)


def _words(name: str) -> set[str]:
    return {plain(word) for word in re.split(r"[\s,-]+", name)} - {""}


def is_test_student(student: Student) -> bool:
    """Canvas lists the account behind its Student View, whose login is a 40-digit hash."""
    hashed = any(re.fullmatch("[0-9a-f]{40}", each) for each in (student.id, *student.aliases))
    return student.name == "Student, Test" or (
        hashed and bool(re.search("Test|测试", student.name))
    )


class Roster:
    """Finds a student by id or name, but only if just one fits."""

    def __init__(self, students: Iterable[Student] = ()) -> None:
        self.students = [student for student in students if not is_test_student(student)]
        self._index: dict[tuple[str, str], set[Student]] = defaultdict(set)
        for student in self.students:
            self._index["id", id_key(student.id)].add(student)
            for alias in (student.id, *student.aliases):
                self._index["alias", id_key(alias)].add(student)
                self._index["loose", _as_number(alias)].add(student)
            self._index["participant", student.participant].add(student)
            self._index["group", plain(student.group)].add(student)
            for key in _name_keys(student.name):
                self._index["name", key].add(student)

    def by_id(self, text: str) -> Student | None:
        keys = [("id", id_key(text)), ("alias", id_key(text)), ("loose", _as_number(text))]
        found = next((self._index[key] for key in keys if key in self._index), set())
        return next(iter(found)) if text and len(found) == 1 else None

    def by_name(self, name: str) -> Student | None:
        found = {s for key in _name_keys(name) for s in self._index.get(("name", key), ())}
        return found.pop() if len(found) == 1 else None

    def find(self, student: Student) -> Student | None:
        """The row for a student of another list: by an id that fits the name, or by name."""
        for found in map(self.by_id, (student.id, *student.aliases)):
            if found and not (student.name and self.by_name(student.name) not in (None, found)):
                return found
        return self.by_name(student.name)

    def by_participant(self, number: str, name: str) -> Student | None:
        """The row "Participant 17" of a Moodle worksheet, if the name in the download fits it.

        With blind marking, that name is the word "Participant".
        """
        found = [
            student
            for student in self._index.get(("participant", number), ())
            if names_agree(name, student.name)
            or plain(name + number) in map(plain, (student.id, *student.aliases))
        ]
        return found[0] if len(found) == 1 else None

    def members_of(self, group: str) -> list[Student]:
        members = self._index.get(("group", plain(group)), set()) if plain(group) else set()
        return sorted(members, key=lambda student: student.id)


def _columns(header: list[str], wanted: list[str]) -> list[int]:
    headings = [plain(heading) for heading in header]
    return [i for word in wanted for i, heading in enumerate(headings) if heading == word]


def id_columns(header: list[str]) -> list[int]:
    return _columns(header, _IDS) or _columns(header[:1], ["student"])


def student_in(table: Table, row: Row, worksheet: Worksheet | None = None) -> Student | None:
    """The student that a row describes, if it has an id."""
    header = table.header
    columns = id_columns(header)
    ids = [row[column] for column in columns if row[column]]
    for value in ids:
        if re.fullmatch(r"\d[.,]\d+E\+\d+", value, re.IGNORECASE):
            raise ValueError(
                _(
                    "{path}, line {line}: Excel has rounded an id to {value}. Export the list "
                    "again, or format that column as text and type the ids back in."
                ).format(path=table.path, line=row.line, value=value)
            )
    ids = [*map(whole_id, ids)]
    given, family = (" ".join(row[c] for c in _columns(header, w)) for w in (_GIVEN, _FAMILY))
    whole = [row[column] for column in _columns(header, _NAMES) if column not in columns]
    name = whole[0] if whole and not (given and family) else _join_name(given, family)
    group = next((row[column] for column in _columns(header, _GROUPS)), "")
    participant = worksheet.participant(row) if worksheet else ""
    if worksheet and participant:
        ids = list(dict.fromkeys([*ids, row[worksheet.identifier]]))
        name, group = name or worksheet.name(row), group or worksheet.team(row)
    return Student(ids[0], name, tuple(ids[1:]), group, participant) if ids else None


def _join_name(given: str, family: str) -> str:
    if re.fullmatch(r"[\u3400-\u9fff]+", given + family):
        return family + given
    return f"{given} {family}".strip()


def read_roster(path: Path, encoding: str | None = None) -> list[Student]:
    table = read_table(
        path,
        lambda cells: bool(id_columns(cells)),
        _('{path} has no column of student ids. Its first line should be "id,name".'),
        encoding,
    )
    students: dict[str, Student] = {}
    header, worksheet = table.header, Worksheet.of(table)
    for row in table.body:
        if plain(row[0]) in _SUMS:
            continue
        student = student_in(table, row, worksheet)
        problem = ""
        if any(row[column] for column in range(len(header), len(row.cells))):
            problem = _(
                "{path}, line {line} has more cells than the header. "
                "Put quotation marks around a name that holds a comma."
            )
        elif student is None:
            # Canvas puts its posting policy and "Points Possible" under the header.
            if "sisloginid" not in map(plain, header) or students:
                problem = _("{path}, line {line} has no student id. Add it, or delete the line.")
        elif len(header) > 1 and len(row.cells) == 1 and " " in student.id:
            problem = _("{path}, line {line} does not look like a student. Delete that line.")
        elif students.setdefault(id_key(student.id), student).name != student.name:
            problem = _("{path}, line {line}: the id {id} already belongs to another student.")
        if problem:
            raise ValueError(problem.format(path=path, line=row.line, id=student and student.id))
    if not students:
        raise ValueError(_("{path} lists no students.").format(path=path))
    return Roster(students.values()).students
