"""The advice on a beginner's usual errors names their cure."""

import pytest
from our_bank import bank

import hanoi_edu as he
from hanoi_edu.checking.running.source import define


def feedback_on(name, old, new):
    exercise = bank()[name]
    assert old in exercise.solution
    fn = define(exercise.solution.replace(old, new), exercise.function, exercise.given)
    return he.exercise(name).check(fn).feedback


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("load-of-a-train", "return self.load\n", "return load\n", "as in `self.load`"),
        (
            "load-of-a-train",
            "self.behind.total_load()",
            "total_load(self.behind)",
            "`x.total_load()`",
        ),
        ("load-of-a-train", ".behind.total_load()", ".total_load(self.behind)", "Which object"),
        ("load-of-a-train", "return self.load\n", "return laod\n", "spelling"),
        ("count-the-leaves", "(tree.left)", "(left)", "as in `tree.left`"),
        ("load-the-van", "return []", "return index", "spelling"),
        ("load-the-van", "return []", "return list(goal)", "single value"),
    ],
)
def test_an_error_gets_its_cure(name, old, new, words):
    assert words in " ".join(feedback_on(name, old, new).advice)


def test_none_is_only_a_wrong_value_where_it_can_be_an_answer():
    assert "wrong value" in feedback_on("load-the-van", "if rest is not None", "if rest").headline
    assert "not its answer" in feedback_on("count-the-leaves", "return count", "count").headline


def test_a_smaller_call_is_not_blamed_for_a_none_that_came_from_elsewhere():
    early = "link.next = None\n    second = link.next"
    said = repr(feedback_on("mend-the-reversal", "second = link.next", early))
    assert "does not allow for that" not in said and "NoneType" in said


def test_a_generator_is_not_said_to_return_a_list():
    said = repr(feedback_on("cut-into-tokens", 'text[0] != " "', "text"))
    assert "rightly yielded" in said and "returned" not in said


def test_a_cycle_is_written_in_one_way():
    said = repr(feedback_on("mend-the-reversal", "link.next = None", "link = None"))
    assert "<cycle>" in said and "..." not in said


def test_a_default_list_that_doubles_from_input_to_input_gets_a_verdict():
    source = """
def flatten(items, out=[]):
    assert len(out) < 10**7
    for item in items:
        if isinstance(item, list):
            out.extend(flatten(item))
        else:
            out.append(item)
    note(len(out))
    return out
"""
    lengths = []
    fn = define(source, "flatten")
    fn.__globals__["note"] = lengths.append
    assert he.exercise("flatten-a-list").check(fn).feedback.status == "wrong"
    assert max(lengths) < 10**6
