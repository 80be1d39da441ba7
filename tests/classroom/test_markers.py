"""Two markers who disagree, and what the page of proofs does with all that is typed into it."""

import json
import shutil
from pathlib import Path

import pytest
from classroom.school import answered, grade, page, rows_of, two_proofs, write_folder

pytestmark = pytest.mark.usefixtures("quick_start")
HEADER = "student,exercise,points,comment\n"


@pytest.fixture
def source(tmp_path, blank):
    return two_proofs(tmp_path / "in", blank)


@pytest.fixture
def marks(tmp_path):
    return lambda name, lines: ("--marks", write_folder(tmp_path, {name: HEADER + lines}) / name)


def settle(hw, exercise, points):
    path = hw / "teacher" / "marks.csv"
    path.write_bytes(
        path.read_bytes().replace(*(f"s1,{exercise},{p},".encode() for p in ("", points)))
    )


@pytest.mark.parametrize("exercise", ["proof", "total", "*"])
@pytest.mark.parametrize("in_two_runs", [False, True])
def test_marks_that_differ_wait_for_the_teacher(hw, source, marks, capsys, exercise, in_two_runs):
    first = marks("ta-1.csv", f"s1,{exercise},3,Good.\ns2,proof,2,Fine.\n")
    second = marks("ta-2.csv", f"s1,{exercise},1,Weak.\ns2,proof,2,Clear.\n")
    if in_two_runs:
        grade(hw, source, *first)
    for options in (second if in_two_runs else first + second, ()):
        rows = grade(hw, source, *options)
        assert (rows["s1"]["status"], rows["s2"]["proof"]) == ("unmarked", "2")
        assert rows["s1"].get(exercise, "unmarked") == "unmarked"
        for said in (capsys.readouterr().out, rows["s1"]["reason"]):
            assert all(part in said for part in ("differ", "3 (", "ta-1.csv)", "1 (", "ta-2.csv)"))
    assert "Good." not in page(hw, "feedback/s1.html")
    assert "Fine.\nClear." in page(hw, "feedback/s2.html")
    settle(hw, exercise, 3)
    second = marks("ta-2.csv", f"s1,{exercise},1,Weak.\ns2,proof,2,Clear enough.\n")
    row = grade(hw, source, *first, *second)["s1"]
    assert row.get(exercise, row["score"]) == "3" and "differ" not in row["reason"]
    assert "Good." in page(hw, "feedback/s1.html")


def test_a_marker_corrects_their_own_mark_and_can_give_way(hw, source, marks):
    for name, points, expected in [
        ("a.csv", 1, "1"),
        ("a.csv", 2, "2"),
        ("a.csv", 1, "1"),
        ("a (1).csv", 3, "3"),
        ("other/a.csv", 0, "unmarked"),
        ("a.csv", 0.0, "0"),
        ("a.csv", 0.5, "unmarked"),
    ]:
        assert grade(hw, source, *marks(name, f"s1,proof,{points},\n"))["s1"]["proof"] == expected


def test_a_mark_for_a_new_answer_is_no_conflict(hw, source, marks, blank):
    grade(hw, source, *marks("a.csv", "s1,proof,1,\n"))
    grade(hw, write_folder(source, {"1.ipynb": answered(blank, "s1", proof_answer="Better.")}))
    row = grade(hw, source, *marks("b.csv", "s1,proof,3,\n"))["s1"]
    assert (row["proof"], row["reason"]) == ("3", "")


def test_a_mark_from_release_2_can_be_corrected(tmp_path, marks, capsys):
    hw = shutil.copytree(Path(__file__).with_name("format_2"), tmp_path / "hw1")
    assert grade(hw, hw / "submissions")["student-01"]["proof"] == "2"
    (hw / "teacher" / "marks-history.json").unlink()
    rows = grade(hw, hw / "submissions", *marks("m.csv", "student-01,proof,3,\n"))
    assert rows["student-01"]["proof"] == "3" and '2 "Good." → 3' in capsys.readouterr().out


def test_a_decimal_comma_does_not_become_a_comment(hw, source, marks, capsys):
    with pytest.raises(AssertionError):
        grade(hw, source, *marks("m.csv", "s1,proof,2,5\n"))
    assert "line 2: the comment is only a number" in capsys.readouterr().err
    assert grade(hw, source, *marks("m.csv", 's1,proof,"2,5","5"\n'))["s1"]["proof"] == "2.5"


def test_a_gradebook_gets_only_final_scores_and_never_goes_stale(hw, source, marks, tmp_path):
    book = write_folder(tmp_path, {"book.csv": "id,hw1\ns1,\ns2,\n"}) / "book.csv"
    grade(hw, source, *marks("m.csv", "s1,proof,2,\n"), "--gradebook", book)
    assert page(hw, "gradebook.csv") == "id,hw1\ns1,2\ns2,\n"
    grade(hw, source, *marks("m.csv", "s1,proof,3,\n"))
    assert not (hw / "results" / "gradebook.csv").exists()
    assert "s1,2" in page(hw, "earlier/gradebook.csv")


class TestOnThePage:
    @pytest.fixture
    def proofs(self, hw, source, visit):
        """Opens the page in a browser of its own."""
        grade(hw, source)
        return lambda: visit(hw / "results" / "proofs.html", height=300).page

    @pytest.fixture
    def save(self, hw, source, tmp_path):
        def save_and_grade(tab):
            with tab.expect_download() as download:
                tab.get_by_role("button", name="Save").click()
            download.value.save_as(tmp_path / "hw1-marks.csv")
            return grade(hw, source, "--marks", tmp_path / "hw1-marks.csv")["s1"]

        return save_and_grade

    @staticmethod
    def type_in(tab, text, index=0):
        points = tab.get_by_label("Points").nth(index)
        points.clear()
        points.press_sequentially(text)
        return points

    def test_a_mark_is_saved_as_it_was_meant_or_not_at_all(self, proofs, save):
        tab, downloads = proofs(), []
        points = self.type_in(tab, "2")
        points.hover()
        tab.mouse.wheel(0, 100)
        for key in ("ArrowDown", "ArrowUp", "ArrowUp", "PageDown"):
            points.press(key)
        assert points.input_value() == "2"
        for typed, meant in {
            "２．５": "2.5",
            "１。５": "1.5",
            " 1，25": "1.25",
            "0,3": "0.3",
        }.items():
            self.type_in(tab, typed).press("Enter")
            assert points.input_value() == meant
        tab.on("download", lambda download: downloads.append(download))
        for typed in ("4", "-1", "2/3", "1,000", "²", "two"):
            self.type_in(tab, typed).press("Enter")
            tab.get_by_role("button", name="Save").click()
            assert "from 0 to 3" in tab.get_by_role("alert").inner_text()
        tab.reload()
        assert (points.input_value(), downloads) == ("two", [])
        self.type_in(tab, "0,3")
        assert save(tab)["proof"] == "0.3"

    def test_two_browsers_conflict_and_one_corrects_itself(self, hw, proofs, save):
        one, other = proofs(), proofs()
        self.type_in(other, "1")
        for points in "23":
            self.type_in(one, points)
            one.get_by_label("Comment").first.fill("Good.\nVery.")
            assert save(one)["proof"] == points
        other.reload()
        assert other.get_by_label("Points").first.input_value() == "1"
        assert save(other)["proof"] == "unmarked"
        other.reload()
        other.get_by_role("button", name="Take 3").click()
        assert save(other)["proof"] == "3" and "Good.\nVery." in page(hw, "feedback/s1.html")
        third = proofs()
        self.type_in(third, "2")  # over a mark that it shows
        assert save(third)["proof"] == "2"
        assert list(rows_of(hw / "teacher" / "marks.csv")[0])[-1] == "version"

    def test_a_comment_alone_keeps_another_markers_mark(self, proofs, save):
        one, other = proofs(), proofs()
        self.type_in(one, "2")
        save(one)
        other.get_by_label("Comment").first.fill("Neat.")
        assert save(other)["proof"] == "2"

    @pytest.mark.parametrize("late", [{"proof_answer": "Another proof."}, {}])
    @pytest.mark.parametrize("of_release_2", [False, True])
    def test_a_draft_outlasts_its_answer(self, hw, source, blank, proofs, save, late, of_release_2):
        tab = proofs()
        if of_release_2:
            version = tab.locator("article").first.get_attribute("data-version")
            key = f'JSON.stringify([location.pathname, "s1", "proof", "{version}"])'
            draft = json.dumps({"values": ["2", ""], "time": 1_700_000_000_000})
            tab.evaluate(f"localStorage.setItem({key}, '{draft}')")
        else:
            self.type_in(tab, "2")
        grade(hw, write_folder(source, {"1.ipynb": answered(blank, "s1", **late)}))
        tab.reload()
        article = tab.locator("article[data-student=s1]")
        assert article.get_by_label("Points").input_value() == "2"
        assert "has changed since" in article.inner_text()
        assert "changed since it was marked" in save(tab)["reason"]
        tab.reload()
        article.get_by_role("button", name="Keep the mark").click()
        row = save(tab)
        assert (row["proof"], row["reason"]) == ("2", "")
        tab.reload()
        assert "not in the grades" not in tab.inner_text("main")
