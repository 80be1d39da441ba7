"""Extra files, drafts and classmates' ids: no work is passed over without a word."""

import pytest
from classroom.school import answered, grade, page, zipped

pytestmark = pytest.mark.usefixtures("quick_start")
CLASS = "id,name\n101,Student One\n102,Student Two\n"
BOOK = "id,name,hw1\n101,Student One,\n102,Student Two,\n"
MOODLE = "Student One_101_assignsubmission_"


@pytest.fixture
def one(blank):
    pick = 'homework.exercise("pick").answer("b")'
    return answered(blank, "101", "Student One", pick_answer=pick)


@pytest.fixture
def warnings(capsys):
    return lambda: capsys.readouterr().out.partition("Look at these")[2].partition("Grades:")[0]


@pytest.mark.parametrize(
    ("notebook", "other"),
    [
        ("onestudent_101_900_hw.ipynb", "onestudent_101_901_proof.jpg"),
        (f"{MOODLE}file/hw.ipynb", f"{MOODLE}onlinetext/onlinetext.html"),
        ("hw.ipynb", "hw.pdf"),
        ("hw.ipynb", "101 proof.jpg"),
        ("mine/hw.ipynb", "mine/proof.txt"),
    ],
)
def test_a_proof_in_another_file_waits_for_its_mark(hw, saved, one, warnings, notebook, other):
    files = {notebook: one, other: "x", "theirs/a.ipynb": answered(one, "102", "Student Two")}
    rows = grade(hw, saved("a.zip", zipped(files)))
    assert {name: row["proof"] for name, row in rows.items()} == {"101": "unmarked", "102": "0"}
    name = other.split("/")[-1]
    assert name in warnings() and name in page(hw, "proofs.html")


def test_blackboard_names_may_hold_underscores_and_receipts_are_no_proofs(hw, saved, one):
    start = "Hw_1_{}_attempt_2025-03-01-09-00-00"
    files = {start.format(name) + "_hw.ipynb": one for name in ("a_one", "b_one", "two")}
    download = zipped({**files, start.format("two") + ".txt": ""})
    rows = grade(hw, saved("in/gradebook_CS_Hw_1_2025-03-05-09-00-00.zip", download).parent)
    assert {n: row["proof"] for n, row in rows.items()} == {"a_one": "0", "b_one": "0", "two": "0"}


def test_a_file_named_after_a_classmate_replaces_nothing(hw, saved, one, two, warnings):
    first, late = saved("in/hw.ipynb", two), saved("late/102 Student Two.ipynb", one)
    roster = saved("class.csv", CLASS)
    rows = grade(hw, first.parent, late.parent, "--roster", roster)
    assert {name: row["score"] for name, row in rows.items()} == {"101": "2", "102": "1"}
    assert "102: " in warnings()
    grade(hw, late.parent, "--roster", roster)
    assert "named after another student, Student Two" in warnings()


@pytest.mark.parametrize("with_roster", [False, True])
def test_a_classmates_id_without_a_name_replaces_no_mark(
    hw, saved, one, two, warnings, with_roster
):
    first, late = saved("in/a.ipynb", one), saved("late/b.ipynb", answered(two, "101"))
    options = ["--roster", saved("class.csv", CLASS)] if with_roster else []
    rows = grade(hw, first.parent, late.parent, *options, "--gradebook", saved("book.csv", BOOK))
    assert (rows["101"]["score"], rows["101"]["late"], rows["b"]["score"]) == ("1", "", "2")
    assert page(hw, "gradebook.csv") == BOOK.replace("One,", "One,1")
    assert "teacher/owners.csv" in warnings()
    late.rename(late.with_name("101.ipynb"))
    assert grade(hw, first.parent, late.parent, *options)["101"]["score"] == "2"


def test_a_warning_that_many_students_share_is_printed_once(hw, saved, one, warnings):
    roster = saved("class.csv", "id,name\n101,学生甲\n102,学生乙\n")
    files = {
        "xueshengjia_11_900_hw.ipynb": answered(one, "101", "学生甲"),
        "xueshengyi_12_901_hw.ipynb": answered(one, "102", "学生乙"),
    }
    grade(hw, saved("a.zip", zipped(files)), "--roster", roster)
    assert "101, 102: The platform and the roster give different names." in warnings()


def test_an_answer_that_a_later_attempt_lacks_is_pointed_out(hw, saved, one, two, warnings):
    first, late = saved("in/101-a.ipynb", two), saved("late/101-b.ipynb", one)
    assert grade(hw, first.parent, late.parent)["101"]["score"] == "1"
    assert "101-b.ipynb was graded, but 101-a.ipynb has other answers to: moves." in warnings()
    assert grade(hw, late.parent, first.parent)["101"]["score"] == "2"
    assert warnings() == ""


def test_two_files_with_one_name_are_told_apart(hw, saved, one, warnings):
    first, late = saved("in/101.ipynb", one), saved("late/101.ipynb", "{")
    grade(hw, first, late, "--roster", saved("class.csv", CLASS))
    assert "could not be read: 101.ipynb (download 2). So 101.ipynb was graded." in warnings()


def test_of_notebooks_with_one_time_the_fuller_is_graded(hw, saved, one, two):
    files = {f"{MOODLE}file/hw.ipynb": two, f"{MOODLE}file/hw-old.ipynb": one}
    assert grade(hw, saved("a.zip", zipped(files)))["101"]["score"] == "2"


def test_both_halves_of_a_proof_are_shown(hw, saved, one):
    notebook = answered(one, proof_answer="The first half.", extra=["# The second half."])
    grade(hw, saved("in/a.ipynb", notebook))
    assert all(f"The {n} half." in page(hw, "proofs.html") for n in ("first", "second"))


def test_a_mark_for_a_team_says_whom_it_reaches(hw, saved, one, capsys):
    download = saved("a.zip", zipped({"Red_7_assignsubmission_file/hw.ipynb": one}))
    roster = saved("class.csv", "id,name,group\n101,Student One,Red\n")
    marks = saved("m.csv", "student,exercise,points\n7,proof,2\n")
    grade(hw, download, "--roster", roster, "--marks", marks)
    assert "7 (the team Red: Student One), proof: no mark → 2" in capsys.readouterr().out


def test_a_mark_stays_with_its_author_when_two_share_an_id(hw, saved, one):
    first = saved("in/a.ipynb", answered(one, proof_answer="Mine."))
    late = saved("late/b.ipynb", answered(one, "101", "Student Two", proof_answer="Theirs."))
    grade(hw, first, "--marks", saved("m.csv", "student,exercise,points\n101,proof,3\n"))
    proofs = {row["name"]: row["proof"] for row in grade(hw, late, first).values()}
    assert proofs == {"Student One": "3", "Student Two": "unmarked"}


@pytest.mark.parametrize("line", ["get_ipython()", "%config Anything"])
def test_a_right_function_may_use_the_notebooks_shell(hw, saved, one, line):
    source = f"def add_up(n):\n    {line}\n    return n and n + add_up(n - 1)"
    assert grade(hw, saved("a.ipynb", answered(one, total_answer=source)))["101"]["total"] == "4"


def test_a_feedback_page_offers_no_hint_and_no_further_try(hw, saved, one):
    wrong = answered(one, moves_answer='homework.exercise("moves").answer(5)')
    grade(hw, saved("a.ipynb", wrong))
    text = page(hw, "feedback/101.html")
    assert "This is not the right answer." in text and "No answer was given." in text
    assert " yet" not in text and "a hint" not in text
