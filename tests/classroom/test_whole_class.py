"""What applies to a whole class: the late penalty, the student `*`, and a key in doubt."""

import pytest
from classroom.school import answered, assign, grade, page, read, rows_of, write_folder

from hanoi_edu.cli import main

pytestmark = pytest.mark.usefixtures("quick_start")
HEADER = "student,exercise,points,comment\n"


@pytest.fixture
def source(tmp_path, two):
    files = {f"{name}.ipynb": answered(two, name[-2:]) for name in ("s1", "late/s2", "late/s3")}
    return write_folder(tmp_path / "in", files)


def scores(rows):
    return [row["score"] for row in rows.values()]


def test_a_late_penalty_is_remembered_and_follows_new_marks(hw, source, saved):
    rows = grade(hw, source, "--late-penalty", "25%")
    assert scores(rows) == ["2", "1.5", "1.5"] and rows["s2"]["late_penalty"] == "0.5"
    for name in ("feedback/s2.html", "report.html"):
        assert "25% × 2 = 0.5" in page(hw, name)
    assert "penalty" not in page(hw, "feedback/s1.html")
    marks = saved("m.csv", HEADER + "s2,total,4,\ns3,Late%,0%,Extension granted.\n")
    export = saved("export.csv", "id,hw1\ns1,\ns2,\ns3,\n")
    assert scores(grade(hw, source, "--marks", marks, "--gradebook", export)) == ["2", "4.5", "2"]
    assert [row["hw1"] for row in rows_of(hw / "results/gradebook.csv")] == ["2", "4.5", "2"]
    assert "Extension granted." in page(hw, "feedback/s3.html")
    assert scores(grade(hw, source, "--late-penalty", "0")) == ["2", "6", "2"]


def test_a_students_own_rows_come_before_the_penalty(hw, source, saved):
    marks = saved("m.csv", HEADER + "s1,late%,50,\ns2,*,9,\n")
    rows = grade(hw, source, "--late-penalty", "100", "--marks", marks)
    assert scores(rows) == ["1", "9", "0"] and "no late penalty" in rows["s2"]["reason"]


@pytest.mark.parametrize("percent", ["0.2", "101", "-5", "nan"])
def test_a_doubtful_percentage_is_refused(hw, source, capsys, percent):
    with pytest.raises(SystemExit):
        main(["grade", str(hw), str(source), "--late-penalty", percent])
    assert "from 1 to 100" in capsys.readouterr().err


def test_the_student_star_is_everyone_who_handed_in(hw, source, saved, two, capsys):
    write_folder(source, {"x.ipynb": answered(two, "*")})
    roster = saved("class.csv", "id\ns1\ns2\ns3\ns4\n")
    marks = saved("m.csv", HEADER + "*,total,4,My mistake.\ns2,total,1,\n")
    rows = grade(hw, source, "--roster", roster, "--marks", marks)
    assert {name: row["total"] for name, row in rows.items()} == {
        "s1": "4", "s2": "1", "s3": "4", "s4": "", "x": "4",
    }  # fmt: skip
    said = capsys.readouterr().out
    assert "not in this run" not in said and "s2, total: 1" in said.partition("below the one")[2]
    assert "My mistake." in page(hw, "feedback/s1.html")


def moves(answer):
    return f'homework.exercise("moves").answer({answer})'


@pytest.mark.parametrize(
    ("answers", "is_suspect"),
    [([7, 7, '"7"', 7, 2047], True), ([1, 2, 3, 4, 5], False), ([7] * 4 + [2047] * 4, False)],
)
def test_one_shared_failure_puts_the_key_in_doubt(hw, tmp_path, blank, capsys, answers, is_suspect):
    files = {f"{n}.ipynb": answered(blank, moves_answer=moves(a)) for n, a in enumerate(answers)}
    grade(hw, write_folder(tmp_path / "in", files))
    report = page(hw, "report.html")
    for text in (report, capsys.readouterr().out):
        assert ("Check the key first" in text) == ("The key: 2047" in text) == is_suspect
    assert ('class="fault"' in report) != is_suspect


def test_answers_are_compared_on_each_students_own_numbers(tmp_path, saved):
    roster = saved("class.csv", "id\n" + "".join(f"s{n}\n" for n in range(12)))
    hw = assign(tmp_path / "hw1", "moves", "--roster", str(roster))
    files = {}
    for row in rows_of(hw / "teacher" / "numbers.csv"):
        answer = moves(int(row["moves"].split()[-1]) - 1)
        files[row["file"]] = answered(read(hw / "handout" / row["file"]), moves_answer=answer)
    grade(hw, write_folder(tmp_path / "in", files))
    assert "12 of 12 answers fail" in page(hw, "report.html")


def test_different_code_with_one_verdict_puts_the_key_in_doubt(hw, tmp_path, blank):
    code = "def add_up({0}):\n    return {0} + add_up({0} - 1) if {0} else 1"
    files = {f"{n}.ipynb": answered(blank, total_answer=code.format(n)) for n in "abcd"}
    grade(hw, write_folder(tmp_path / "in", files))
    assert "4 of 4 answers fail. The commonest verdict" in page(hw, "report.html")
