import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from classroom.school import (
    AUTOMATIC_POINTS,
    answered,
    assign,
    grade,
    page,
    read,
    rows_of,
    write_folder,
)
from sampling import case

from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.classroom.grading import batch
from hanoi_edu.classroom.grading.runner import JobOutcome, Runner
from hanoi_edu.cli import main
from hanoi_edu.exercises import Order

pytestmark = pytest.mark.usefixtures("quick_start")
PROOF = "<!-- answer: proof -->\nIt is <script>alert(1)</script> smaller."


@pytest.fixture
def proofs(tmp_path, blank):
    files = {f"{n}.ipynb": answered(blank, f"00{n}", proof_answer=PROOF) for n in (1, 2)}
    return write_folder(tmp_path / "proofs", files)


def test_a_class_from_download_to_report(hw, tmp_path, key, blank):
    (tmp_path / "class.csv").write_text("id,name\n1,学生甲\n2,=1+1\n3,C\n4,D\n", encoding="utf-8")
    wrong = answered(blank, "2", total_answer="def add_up(n):\n    return add_up(n)")
    wrong = answered(wrong, pick_answer='homework.exercise("pick").answer("a")')
    files = {"a.ipynb": answered(key, "1"), "b.ipynb": wrong, "3.ipynb": "{"}
    source = write_folder(tmp_path / "in", files)
    rows = grade(hw, source, "--roster", tmp_path / "class.csv", "--jobs", "2")
    assert [(row["name"], row["status"], row["score"], row["proof"]) for row in rows.values()] == [
        ("学生甲", "unmarked", str(AUTOMATIC_POINTS), "unmarked"),
        ("'=1+1", "graded", "0", "0"),
        ("C", "could-not-grade", "", ""),
        ("D", "missing", "", ""),
    ]
    assert rows["3"]["reason"] and rows["4"]["reason"]
    assert (hw / "results" / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert "return add_up(n)" in page(hw, "feedback/2.html")
    assert "What to teach again" in page(hw, "report.html")
    assert "The smallest" in page(hw, "report.html")
    assert "Lesson 6" in page(hw, "report.html")


def test_marks_and_overrides_survive_a_regrade(hw, tmp_path, proofs, blank):
    grade(hw, proofs)
    assert "<script>alert" not in page(hw, "proofs.html") + page(hw, "feedback/001.html")
    assert [row["student"] for row in rows_of(hw / "teacher" / "marks.csv")] == ["001", "002"]
    marks = "Student;Exercise;Points;Comment\n1;proof;2,5;很好\n1;echo;1;\n"
    (tmp_path / "marks.csv").write_bytes(marks.encode("gbk"))
    grade(hw, proofs, "--marks", tmp_path / "marks.csv")
    write_folder(proofs, {"1.ipynb": answered(blank, "001", proof_answer="A new proof.")})
    rows = grade(hw, proofs, "--fresh")
    assert [(row["status"], row["score"]) for row in rows.values()] == [
        ("graded", "3.5"), ("unmarked", "0"),
    ]  # fmt: skip
    assert "changed since it was marked" in rows["001"]["reason"]
    assert "很好" in page(hw, "feedback/001.html")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("001,proof,4", "from 0 to 3"),
        ("001,proof,good", "from 0 to 3"),
        ("001,prof,1", "is not one of"),
        ("001,proof,1\n001,proof,2", "another mark"),
    ],
)
def test_a_mark_that_makes_no_sense_is_refused(hw, proofs, capsys, line, cause):
    (hw / "teacher" / "marks.csv").write_text(f"student,exercise,points\n{line}\n")
    assert main(["grade", str(hw), str(proofs)]) == 2
    assert cause in capsys.readouterr().err


def test_a_stopped_run_keeps_what_was_done_and_goes_on_from_there(hw, proofs, monkeypatch):
    real, calls = batch.grade_submission, []

    def stop_at_the_second(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(batch, "grade_submission", stop_at_the_second)
    assert main(["grade", str(hw), str(proofs), "--jobs", "1"]) == 130
    assert len(grade(hw, proofs)) == 2
    assert len(calls) == 3


def test_killing_the_command_leaves_its_records_and_no_process(hw, tmp_path, blank):
    sleeper = "def add_up(n):\n    import time\n    time.sleep(100)"
    files = {"a.ipynb": blank, "b.ipynb": answered(blank, total_answer=sleeper)}
    source = write_folder(tmp_path / "in", files)
    words = [sys.executable, "-m", "hanoi_edu", "grade", hw, source, "--jobs", "2"]
    command = psutil.Popen(
        [*words, "--timeout", "100"], env={**os.environ, "TMPDIR": str(tmp_path)}
    )

    def is_running(process):
        with suppress(psutil.Error):
            return process.status() != psutil.STATUS_ZOMBIE
        return False

    def is_worker(process):
        with suppress(psutil.Error):
            return "-I" in process.cmdline()

    while command.poll() is None:
        family = command.children(recursive=True)
        if (hw / "results/records/a.json").exists() and any(map(is_worker, family)):
            break
        time.sleep(0.05)
    command.kill()
    command.wait()
    for __ in range(600):
        if not any(map(is_running, family)):
            break
        time.sleep(0.05)
    assert family and not any(map(is_running, family))
    assert read(hw / "results/records/a.json")["student"] == "a"


def test_a_failure_of_ours_is_no_zero(hw, proofs, monkeypatch):
    monkeypatch.setattr(batch, "grade_submission", lambda *arguments: 1 / 0)
    row = grade(hw, proofs)["001"]
    assert (row["status"], row["score"]) == ("could-not-grade", "")
    (hw / "teacher" / "marks.csv").write_text("student,exercise,points\n001,*,9\n")
    assert grade(hw, proofs)["001"]["score"] == "9"


def test_a_smaller_download_keeps_the_earlier_results(hw, proofs):
    grade(hw, proofs)
    assert list(grade(hw, proofs / "1.ipynb")) == ["001"]
    earlier = hw / "results" / "earlier"
    assert len(rows_of(next(earlier.glob("grades-*.csv")))) == 2
    assert (earlier / "002.html").exists()


def test_each_student_is_graded_on_their_own_numbers(tmp_path, capsys):
    (tmp_path / "class.csv").write_text("id,name\n01,Student One\n02,Student Two\n")
    hw = assign(tmp_path / "hw", "--roster", str(tmp_path / "class.csv"))
    first, second = (row["moves"].split(": ")[1] for row in rows_of(hw / "teacher" / "numbers.csv"))
    assert first != second
    source = f'homework.exercise("moves").answer({first})'
    own = answered(read(hw / "handout" / "hw-01.ipynb"), moves_answer=source)
    files = {
        "onestudent_5_1_a.ipynb": own,
        "twostudent_6_2_a.ipynb": own,
        "newcomer_7_3_a.ipynb": answered(own, "03"),
        "unknown_8_4_a.ipynb": answered(own, "04", setup=None),
    }
    rows = grade(hw, write_folder(tmp_path / "in", files))
    assert {name: row["moves"] for name, row in rows.items()} == {
        "01": "1", "02": "0", "7": "1", "8": "",
    }  # fmt: skip
    assert "handout of 01" in rows["02"]["reason"]
    assert "This is the handout of 01." in capsys.readouterr().out
    told = ["handout of another student" in page(hw, f"feedback/{n}.html") for n in ("01", "02")]
    assert told == [False, True]


def test_a_gradebook_is_scaled_on_request_and_waits_for_unmarked_proofs(hw, tmp_path, key, capsys):
    export = "Student,ID,SIS Login ID,hw1 (5)\nPoints Possible,,,26\nA,11,a,{}\nB,12,b,\n"
    (tmp_path / "export.csv").write_text(export.format(""))
    source = write_folder(tmp_path / "in", {"a_11_1_x.ipynb": key, "b_12_2_x.ipynb": ""})
    grade(hw, source, "--gradebook", tmp_path / "export.csv", "--scale")
    assert page(hw, "gradebook.csv") == export.format("")
    assert "wait for a mark, or for you to confirm one: 11" in capsys.readouterr().out
    marks = write_folder(tmp_path, {"m.csv": "student,exercise,points\n11,proof,0\n"}) / "m.csv"
    grade(hw, source, "--gradebook", tmp_path / "export.csv", "--scale", "--marks", marks)
    assert page(hw, "gradebook.csv") == export.format(2 * AUTOMATIC_POINTS)


def test_a_column_with_another_maximum_is_refused_until_the_teacher_chooses(
    hw, tmp_path, key, capsys
):
    export = "Student,ID,SIS Login ID,hw1 (5)\nPoints Possible,,,100\nA,11,a,{}\n"
    (tmp_path / "export.csv").write_text(export.format(""))
    source = write_folder(tmp_path / "in", {"a_11_1_x.ipynb": key})
    marks = write_folder(tmp_path, {"m.csv": "student,exercise,points\n11,proof,0\n"}) / "m.csv"
    options = ["--gradebook", str(tmp_path / "export.csv"), "--marks", str(marks)]
    assert main(["grade", str(hw), str(source), *options]) != 0
    said = capsys.readouterr().err
    assert "out of 100, and the assignment is out of 13" in said and "--scale" in said
    assert not (hw / "results").exists()
    grade(hw, source, *options, "--raw-points")
    assert page(hw, "gradebook.csv") == export.format(AUTOMATIC_POINTS)


@pytest.mark.parametrize("console", ["gbk", case("ascii", by_default=False)])
def test_a_mix_of_languages_in_a_chinese_folder(tmp_path, blank, console):
    hw = assign(tmp_path / "第一次 作业", "--lang", "zh")
    files = {
        "学生 甲.ipynb": read(hw / "teacher" / "key.ipynb"),
        "b.ipynb": blank,
        "丙😀.ipynb": "",
    }
    command = [sys.executable, "-m", "hanoi_edu", "grade", "--lang", "zh", "--jobs", "1"]
    subprocess.run(
        [*command, hw, write_folder(tmp_path / "提交 1", files)],
        env={**os.environ, "PYTHONIOENCODING": console},
        check=True,
    )
    scores = {row["student"]: row["score"] for row in rows_of(hw / "results" / "grades.csv")}
    assert scores == {"b": "0", "学生 甲": str(AUTOMATIC_POINTS), "丙😀": ""}
    assert '<html lang="en">' in page(hw, "feedback/b.html")
    (chinese,) = (hw / "results" / "feedback").glob("学生*")
    assert '<html lang="zh">' in chinese.read_text(encoding="utf-8")


def test_a_stop_by_the_clock_is_no_verdict_and_is_not_kept(hw, tmp_path, blank, monkeypatch):
    right = "def add_up(n):\n    return n and n + add_up(n - 1)"
    source = write_folder(tmp_path / "in", {"a.ipynb": answered(blank, total_answer=right)})
    with monkeypatch.context() as impatient:
        impatient.setattr(Runner, "run", lambda *arguments: JobOutcome(stopped="clock"))
        row = grade(hw, source)["a"]
    assert (row["status"], row["total"]) == ("unmarked", "unmarked") and "clock" in row["reason"]
    assert grade(hw, source)["a"]["total"] == "4"


def test_a_verdict_of_the_clock_is_retried_and_not_shared(hw, tmp_path, key, blank, monkeypatch):
    real, stops = Order.judge, [Feedback("unreadable", "Time ran out.", try_again=True)]
    monkeypatch.setattr(Order, "judge", lambda *given: stops.pop() if stops else real(*given))
    (right,) = [cell["source"] for cell in key["cells"] if cell["id"] == "lines-answer"]
    files = {f"{name}.ipynb": answered(blank, lines_answer=right) for name in "ab"}
    rows = grade(hw, write_folder(tmp_path / "in", files))
    assert [row["lines"] for row in rows.values()] == ["1", "1"] and not stops


@pytest.mark.thorough
@pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")
def test_pausing_the_command_costs_no_marks(hw, tmp_path, key):
    slow = "def add_up(n):\n    sum(range(300_000))\n    return n and n + add_up(n - 1)"
    files = {f"{n}.ipynb": answered(key, total_answer=slow) for n in range(6)}
    words = ["-m", "hanoi_edu", "grade", hw, write_folder(tmp_path / "in", files), "--timeout", "5"]
    command = psutil.Popen([sys.executable, *words])
    for number in (0, 2):
        while not (hw / f"results/records/{number}.json").exists():
            time.sleep(0.05)
        time.sleep(0.3)
        family = [command, *command.children(recursive=True)]
        for action, seconds in ((psutil.Process.suspend, 6), (psutil.Process.resume, 0)):
            for process in family:
                with suppress(psutil.Error):
                    action(process)
            time.sleep(seconds)
    assert command.wait() == 0
    assert [row["score"] for row in rows_of(hw / "results/grades.csv")] == ["10"] * 6


def test_a_blank_proof_in_another_languages_handout_is_blank(tmp_path):
    (tmp_path / "class.csv").write_text("id\n01\n")
    roster = ("--roster", str(tmp_path / "class.csv"))
    english = assign(tmp_path / "en" / "hw", *roster)
    chinese = assign(tmp_path / "zh" / "hw", *roster, "--lang", "zh")
    assert grade(english, chinese / "handout")["01"]["proof"] == "0"
