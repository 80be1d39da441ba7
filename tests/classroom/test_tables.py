"""Rosters and gradebooks as people save them."""

import csv

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.files import file_stem
from hanoi_edu.classroom.grading.marks_file import read_marks
from hanoi_edu.classroom.reporting.gradebook import NO_ROW, Filled, Gradebook
from hanoi_edu.classroom.roster import Roster, Student, read_roster
from hanoi_edu.classroom.tables import write_table

CLEAN = "id,name\n007,学生甲\n010,Student Two\n"
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (501),hw10 (502),Current Score\r\n"
    ",,,,,Manual Posting,,\r\n"
    "    Points Possible,,,,,20.00,5.00,(read only)\r\n"
    '"One, Student",11,007,s1,A,{},4.00,80.00\r\n'
    '"Two, Student",12,008,s2,A,3.00,,\r\n'
)
MOODLE = (
    "\ufeffID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Änderbar;Feedback\n"
    '"Teilnehmer/in11";"Student One";s1@example.org;Abgegeben;{};100,00;Ja;"Gut;\nweiter"\n'
    '"Teilnehmer/in12";"Student Two";s2@example.org;Abgegeben;;100,00;Ja;\n'
)
MOODLE_ZH = "标识符,全名,状态,成绩,最高成绩,可以更改\n参与者11,学生甲,已提交,{},100.00,是\n"
BLACKBOARD = (
    '\ufeff"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: up to 9] |1"\t'
    '"hw1 [Total Pts: 10 Score] |2"\n"One"\t"Student"\t"11"\t"007"\t""\t"{}"\n'
)


def saved(tmp_path, text, encoding="utf-8"):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    return tmp_path / "list.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Class list, spring\n\n" + CLEAN + ",\n\n",
        '序号,姓名,学号\n1, 学生甲 ,="007"\n2,Student Two,\'010\n',
        "Last name,First name,Student ID\n学,生甲,007\nTwo,Student,010\n",
    ],
)
def test_every_way_of_saving_a_roster_gives_the_same_students(tmp_path, text, encoding):
    expected = [Student("007", "学生甲"), Student("010", "Student Two")]
    assert read_roster(saved(tmp_path, text, encoding)) == expected


@pytest.mark.parametrize("name", ["Schüler Eins", "Élève Un", "Avaliação Um"])
def test_western_names_are_not_taken_for_gbk(tmp_path, name):
    assert read_roster(saved(tmp_path, f"id,name\n1,{name}\n", "cp1252"))[0].name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("007,Student One\n", "no column of student ids"),
        ("id,name\n", "lists no students"),
        ("id,name\n2.02301E+11,A\n", "line 2: Excel has rounded"),
        ("id,name\n1,A\n1,B\n", "line 3: the id 1 already"),
        ("id,name\n1,A\n,B\n", "line 3 has no student id"),
        ("id,name\n1,One, Student\n", "line 2 has more cells"),
        ('id,name\n1,"A\n2,B\n', "never closed"),
        ("PK\3\4\0\0", "not a CSV file"),
    ],
)
def test_an_ambiguous_roster_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        read_roster(saved(tmp_path, text))


def test_a_canvas_export_serves_as_a_roster(tmp_path):
    first, __ = read_roster(saved(tmp_path, CANVAS.format("")))
    assert first == Student("007", "One, Student", ("11", "s1"))


def test_lost_zeros_are_forgiven_only_where_one_student_fits():
    roster = Roster([Student("007"), Student("01"), Student("001")])
    assert [roster.by_id(text) for text in ("7", "1", "01")] == [
        Student("007"),
        None,
        Student("01"),
    ]


@pytest.mark.parametrize(
    ("text", "encoding", "platform", "value", "possible"),
    [
        (CANVAS, "utf-8", "canvas", "7.5", 20),
        ("Exported grades\n\n" + CANVAS, "utf-8-sig", "canvas", "7.5", 20),
        (MOODLE, "utf-8", "moodle", "7,5", 100),
        (MOODLE_ZH, "gbk", "moodle", "7.5", 100),
        (BLACKBOARD, "utf-16-le", "blackboard", "7.5", 10),
    ],
)
def test_only_the_score_changes_in_a_gradebook(tmp_path, text, encoding, platform, value, possible):
    book = Gradebook(saved(tmp_path, text.format(""), encoding), "hw1")
    scores = [(Entry(Student(n), platform=platform, account=n), 7.5) for n in ("11", "99")]
    assert book.fill(scores, tmp_path / "out.csv") == Filled(1, {NO_ROW: ["99"]})
    assert (tmp_path / "out.csv").read_bytes() == text.format(value).encode(encoding)
    assert book.points_possible == possible


def test_a_gradebook_finds_school_ids_and_leaves_the_excused_alone(tmp_path):
    book = Gradebook(saved(tmp_path, CANVAS.format("EX")), "hw1")
    book.fill([(Entry(Student("7")), 1), (Entry(Student("008")), 2)], tmp_path / "out.csv")
    expected = CANVAS.format("EX").replace("3.00", "2")
    assert (tmp_path / "out.csv").read_bytes() == expected.encode()


def test_an_unclear_column_is_asked_for(tmp_path):
    path = saved(tmp_path, CANVAS.format(""))
    with pytest.raises(ValueError, match=r"--column: HW 1 \(501\); hw10"):
        Gradebook(path, "recursion")
    assert Gradebook(path, "recursion", "hw10").title == "hw10 (502)"


@given(st.text("=+-@ \t\r\n\"',;a＝", max_size=6))
def test_no_cell_can_run_as_a_formula(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "formulas.csv"
    write_table(path, [["a", text]])
    for delimiter in ",;":
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file, delimiter=delimiter) for cell in row]
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


@given(st.sets(st.text("aA./\\:学 ", min_size=1, max_size=3)))
def test_each_student_gets_a_safe_file_name_of_their_own(ids):
    stems = {file_stem(each).lower() for each in ids}
    assert len(stems) == len(ids)
    assert not any(set(stem) & set("/\\:") or stem.startswith(".") for stem in stems)


def filled(tmp_path, text, score=5.5, account="11", **options):
    book = Gradebook(saved(tmp_path, text), "hw1", **options)
    entry = Entry(Student(account), platform=book.columns.platform, account=account)
    result = book.fill([(entry, score)], tmp_path / "out.csv")
    return result, (tmp_path / "out.csv").read_bytes().decode()


OTHER = 'Student,ID,SIS Login ID,Section,Quiz 2 (7)\nPoints Possible,,,,9.00\nA,11,a,"1,2",{}\n'


def test_the_scores_of_another_assignment_are_replaced_only_on_request(tmp_path):
    with pytest.raises(ValueError, match='already holds scores.*--column "Quiz 2"'):
        filled(tmp_path, OTHER.format("8.00"))
    result, text = filled(tmp_path, OTHER.format("8.00"), column="Quiz 2")
    assert (result.replaced, text) == (["11: 8 → 5.5"], OTHER.format("5.5"))
    assert filled(tmp_path, OTHER.format(""))[1] == OTHER.format("5.5")


@pytest.mark.parametrize(
    ("text", "score", "reason"),
    [
        (CANVAS.format("N/A"), 1, "N/A"),
        (CANVAS.format("EX"), 1, "excused"),
        (MOODLE.format("").replace(";Ja;", ";Nein;", 1), 1, "locked"),
        (MOODLE_ZH.format("").replace("是", "否"), 1, "locked"),
        (MOODLE.format(""), 101, "above its maximum"),
    ],
)
def test_a_cell_that_the_platform_would_drop_is_not_filled_in(tmp_path, text, score, reason):
    result, written = filled(tmp_path, text, score)
    ((message, ids),) = result.left_out.items()
    assert (result.count, ids, written) == (0, ["11"], text) and reason in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MOODLE.format("").replace("100,00", '"Nein\nJa"'), "with a scale"),
        ("Identifier,Full name,Status,Grade,Scale\nParticipant 1,A,,,Pass\n", "with a scale"),
        (BLACKBOARD.format("").replace("10 Score", "10 Percentage"), "does not hold points"),
        (BLACKBOARD.format("").replace("10 Score", "10 Letter"), "does not hold points"),
        ("ID number,Assignment: hw1 (Percentage)\n1,-\n", "does not hold points"),
    ],
)
def test_a_column_that_holds_no_points_is_refused(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        Gradebook(saved(tmp_path, text), "hw1")


def workbook(tmp_path, rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    sheet["A3"].number_format = "000"
    book.save(tmp_path / "list.xlsx")
    return tmp_path / "list.xlsx"


def test_a_workbook_serves_as_a_roster_and_as_a_gradebook(tmp_path):
    rows = [["名单"], ["学号/工号", "姓名", "hw1"], [7, "学生甲"], [202500000002, "学生乙", "=1+1"]]
    path = workbook(tmp_path, rows)
    assert read_roster(path) == [Student("007", "学生甲"), Student("202500000002", "学生乙")]
    Gradebook(path, "hw1").fill([(Entry(Student("007")), 5.5)], tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets[1]
    assert (sheet["C3"].value, sheet["C4"].value) == (5.5, "=1+1")


def test_a_workbook_serves_as_marks(tmp_path):
    path = workbook(tmp_path, [[], ["Student", "Exercise", "Points"], [7, "Proof", 2.5]])
    assert read_marks(path, {"proof": 3}, Roster(), None)["007", "proof"]["points"] == "2.5"


@pytest.mark.parametrize(
    "cell", ["20,250,001", "20.250.001", "20\u202f250\u202f001", "20'250'001", "20,250,001.00"]
)
def test_an_id_with_thousands_separators_is_the_same_id(tmp_path, cell):
    students = read_roster(workbook(tmp_path, [["id"], [cell], ["3.10.001"], ["012 345"]]))
    assert [student.id for student in students] == ["20250001", "3.10.001", "012 345"]
    path = workbook(tmp_path, [["student", "exercise", "points"], [cell, "proof", 1]])
    assert list(read_marks(path, {"proof": 3}, Roster(students), None)) == [("20250001", "proof")]
    assert Roster([Student(cell)]).by_id("20250001") == Student(cell)


def test_a_german_list_needs_only_the_address(tmp_path):
    text = "Vorname;Nachname;E-Mail-Adresse\nSchüler;Eins;s1@example.org\n"
    assert read_roster(saved(tmp_path, text)) == [Student("s1@example.org", "Schüler Eins")]


@pytest.mark.parametrize(("name", "encoding"), [("Студент Один", "cp1251"), ("學生甲", "big5")])
def test_a_guessed_encoding_is_shown_and_can_be_corrected(tmp_path, capsys, name, encoding):
    path = saved(tmp_path, f"id,name\n1,{name}\n", encoding)
    garbled = read_roster(path)[0].name
    said = capsys.readouterr().out
    assert "is not Unicode" in said and "--encoding" in said and garbled[:2] in said
    assert read_roster(path, encoding) == [Student("1", name)]
    assert read_roster(saved(tmp_path, f"id,name\n1,{name}\n"), encoding) == [Student("1", name)]
    assert capsys.readouterr().out == ""


@given(st.permutations(["1", "2", "3"]), st.sampled_from(["", "folder", "zip", "blackboard"]))
def test_in_a_teachers_own_list_each_score_goes_to_its_row(tmp_path_factory, ids, platform):
    folder = tmp_path_factory.getbasetemp()
    book = Gradebook(saved(folder, "id,hw1\n1,\n2,\n3,\n"), "hw1")
    book.fill(
        [(Entry(Student(n), platform=platform, account=n), int(n)) for n in ids], folder / "o"
    )
    assert (folder / "o").read_text() == "id,hw1\n1,1\n2,2\n3,3\n"


@pytest.mark.parametrize("cell", ["B+", "complete", "85%"])
def test_a_column_of_letters_or_percentages_is_refused(tmp_path, cell):
    with pytest.raises(ValueError, match="does not hold points"):
        filled(tmp_path, CANVAS.format(cell))


def test_a_grade_in_words_is_listed_when_it_is_replaced(tmp_path):
    assert filled(tmp_path, CANVAS.format("Good"))[0].replaced == ["11: Good → 5.5"]
