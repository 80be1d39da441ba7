"""Typed answers, cells, and a teacher's own file."""

import ast
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.exercises import Moves, Returns
from hanoi_edu.exercises.cells import cells, literal
from hanoi_edu.exercises.loading import load_file
from hanoi_edu.exercises.typed import matches

SAMPLES = load_file(Path(__file__).with_name("sample_exercises.py"))
PLAY, PREDICT, CHOOSE, ORDER, CODE, WRITTEN = SAMPLES.values()


@pytest.mark.parametrize(
    ("answer", "accepted", "refused"),
    [
        (
            1023,
            ["1,023", "1 023", "１，０２３", " 1023. ", 1023.0, "1\u202f023"],
            ["10,23", "1 0 2 3"],
        ),
        (2**64 - 1, ["18,446,744,073,709,551,615", "1844 6744 0737 0955 1615"], [2**64, 2.0**64]),
        (25, ["25.0", "+25", "[25]"], ["2⁵", "2.5", "-25", "2, 5", True, "25 26"]),
        (-3, ["−3", "－３"], ["3"]),
        (0.5, ["0,5", ".5", "1/2"], ["5", "1/0"]),
        ("ACB", ["a, c, b", "ＡＣＢ", "A -> C -> B", ["A", "C", "B"], "a、c、b"], ["ABC", "AC"]),
        ("BC", ["B to C", "b→c", "('B', 'C')"], ["CB", "B"]),
        (
            [3, 2, 1],
            ["3 2 1", "[3, 2, 1]", "3，2，1", "321", (3, 2, 1), "3-2-1"],
            ["32, 1", "1 2 3"],
        ),
        ([1023, 10], ["1,023, 10", "1023,10", "1 023, 10", "1023 and 10"], ["102310", "10, 1023"]),
        ([[1], [2, 3]], ["[[1],[2,3]]", "1 2 3"], ["[[1, 2], [3]]"]),
        ("0110", ["0 1 1 0"], ["110", 110]),
        ("n-1", ["N - 1", "n−1"], ["n+1"]),
        ([], ["[]", "[ ]"], ["0"]),
    ],
)
def test_spelling_does_not_matter_but_meaning_does(answer, accepted, refused):
    assert [given for given in accepted if not matches(answer, given)] == []
    assert [given for given in refused if matches(answer, given)] == []


@given(st.integers(-(10**30), 10**30), st.sampled_from([",", " ", "_", "，", ""]))
def test_numbers_are_exact_at_any_size(number, separator):
    typed = f"{number:,}".replace(",", separator)
    assert matches(number, typed) and not matches(number + 1, typed)


ANYTHING = st.recursive(
    st.text() | st.integers() | st.floats() | st.binary() | st.booleans() | st.complex_numbers(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@given(st.sampled_from([PLAY, PREDICT, CHOOSE, ORDER, CODE, WRITTEN]), ANYTHING)
def test_no_literal_raises(exercise, value):
    assert exercise.judge(value).headline


@given(st.text())
def test_a_literal_reads_back(text):
    assert ast.literal_eval(literal(text)) == text


def test_a_version_has_its_own_numbers_in_statement_check_and_reason():
    version = replace(PREDICT.with_numbers({"n": 64}), offers_solution=False)
    statement, answer = cells(version, number="1")
    assert statement.source == "### Exercise 1: Count\n\nHow many moves for 64 disks?"
    assert answer.source == (
        """he.exercise("s-predict", numbers={'n': 64}, solution=False).answer(None)"""
    )
    assert version.judge(1023).status == "wrong"
    assert "for 64 disks" in repr(version.judge(str(2**64)))
    with pytest.raises(ValueError, match="no version with n = 3"):
        PREDICT.with_numbers({"n": 3})


def test_a_shuffle_never_changes_as_saved_answers_name_its_letters():
    assert ORDER.reference_answer() == "c d a b"
    assert ORDER.program(["c", "d", "a", "b"]) == ORDER.solution
    mistakes = [ORDER.judge(each).mistake for each in ORDER.wrong_answers()]
    assert mistakes == ["never-stops", "wrong-order"]
    assert ORDER.judge("a a b c").status == "unreadable"


@pytest.mark.parametrize(
    ("moves", "mistake"),
    [("ab, ac, bc", None), ("AC AC", "illegal-move"), ("AB", "incomplete"),
     ("AC CB AC BC", "extra-moves")],
)  # fmt: skip
def test_games_are_replayed(moves, mistake):
    assert PLAY.judge(moves).mistake == mistake


def test_untouched_ignores_comments_and_trial_calls_only():
    assert CODE.is_untouched(CODE.starter.replace("smallest case", "最小") + "\nsum_up(3)")
    assert not CODE.is_untouched(CODE.starter.replace("*", "-"))
    assert not CODE.is_untouched("def sum_up(n)")
    assert not WRITTEN.is_untouched(cells(WRITTEN)[1].source + "\nBecause.")


def test_texts_hold_what_is_shown_and_no_code():
    assert CODE.texts() == ["Sum", "Add up 1 to n.", "Look at the last line.", "smallest case"]
    assert "It has no calls." in CHOOSE.texts() and "It has a smallest case." in WRITTEN.texts()


@pytest.mark.parametrize(
    ("exercise", "change", "cure"),
    [
        (PLAY, {"id": "3"}, "letters, digits and hyphens"),
        (PLAY, {"hints": "one hint"}, "in a list"),
        (PLAY, {"solution": "AB"}, "reaches the goal"),
        (PREDICT, {"numbers": {}}, "Give its values"),
        (PREDICT, {"numbers": {"n": 4}}, "list of values"),
        (PREDICT, {"wrong": [(1023, "Oh.")]}, "equals the solution"),
        (CHOOSE, {"options": [("a", None), ("b", None)]}, "exactly one"),
        (CHOOSE, {"options": ["yes", "no"]}, "as a pair"),
        (ORDER, {"wrong": [[1, 2]]}, "every line"),
        (CODE, {"function": "other"}, "must define the function other"),
        (CODE, {"starter": "def sum_up(n):\n    return ???"}, "line 2 of the starter"),
        (CODE, {"check": Moves([20])}, "too many positions"),
        (CODE, {"example": 3}, "needs a comma"),
        (CODE, {"check": [1, 2]}, "one of Returns"),
        (CODE, {"check": Returns([object()])}, "numbers, strings"),
    ],
)
def test_a_slip_in_a_definition_gets_its_cure(exercise, change, cure):
    with pytest.raises(ValueError, match=cure):
        replace(exercise, **change).validate()


WRITE = "from hanoi_edu.exercises import *\nEXERCISES = [Written(id={!r}, {})]"
FIELDS = "title='题', statement='s', solution='s'"


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        (b"", "must hold a list"),
        (b"\nEXERCISES = [Predict()]", "line 2.*Import what you use"),
        (b"EXERCISES = [", "line 1"),
        (WRITE.format("x", "title='t'").encode(), "line 2.*statement"),
        (f"{WRITE.format('a', FIELDS)}\nEXERCISES *= 2".encode(), "another id"),
        (WRITE.format("x", FIELDS).encode("gbk"), "UTF-8"),
        (WRITE.format("x", FIELDS).encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_gets_its_cure(tmp_path, content, cure):
    (tmp_path / "mine.py").write_bytes(content)
    with pytest.raises(ValueError, match=cure):
        load_file(tmp_path / "mine.py")


def test_a_file_may_have_a_bom_and_windows_line_ends(tmp_path):
    text = WRITE.format("x", FIELDS).replace("\n", "\r\n")
    (tmp_path / "我的 题.py").write_bytes(text.encode("utf-8-sig"))
    assert load_file(tmp_path / "我的 题.py")["x"].title == "题"
    with pytest.raises(ValueError, match="no file"):
        load_file(tmp_path / "absent.py")


@pytest.mark.parametrize(
    "answer, given, fits",
    [
        (247, "247步", True),
        (10, "about 10 disks", True),
        ("4 C -> A", "4号圆盘从C柱到A柱", True),
        ("4 C -> A", "disk 4 from C to A", True),
        ("511 9", "511次，深度9", True),
        ("511 9", "511 calls, greatest depth 9", True),
        ("4 C -> A", "4号盘从C柱到A柱", True),
        (19, "一共19个任务", True),
        (5, "不是5", False),
        (5, "5万步", False),
        (12, "1步2步", False),
    ],
)
def test_units_around_an_answer_are_forgiven(answer, given, fits):
    assert matches(answer, given) == fits
