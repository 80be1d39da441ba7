"""The practice pool is large and varied, and what its statements say about code is true."""

import re

import pytest
from our_bank import bank

from hanoi_edu.checking.running.source import new_namespace
from hanoi_edu.checking.running.values import pack
from hanoi_edu.exercises import Code, Predict, Written
from hanoi_edu.exercises.course import our_course
from hanoi_edu.exercises.kinds.base import LEVELS

POOL = [exercise for exercise in bank().values() if exercise.lesson is None]
TRACES = [each for each in POOL if isinstance(each, Predict) and "```python" in each.statement]
FUNCTIONS = [each for each in POOL if isinstance(each, Code)]
CLASS_SIZE = 30


def from_scratch(exercises):
    written = [each for each in exercises if isinstance(each, Code) and each.task == "write"]
    return [
        each
        for each in written
        if each.topic != "hanoi" and not re.search(r"\b(disk|peg)s?\b", each.statement)
    ]


def each_of(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda exercise: exercise.id)


def test_the_pool_is_large_enough():
    assert len(POOL) >= 60
    assert len(from_scratch(POOL)) >= 44
    assert len(TRACES) >= 12
    assert sum(isinstance(each, Written) and len(each.rubric) == each.points for each in POOL) >= 4


def test_the_whole_bank_is_large_enough():
    assert len(bank()) >= 160
    assert len(from_scratch(bank().values())) >= 50


@pytest.mark.parametrize("topic", our_course().topics)
def test_every_topic_has_every_level(topic):
    assert {each.level for each in our_course().practice(topic)} == set(LEVELS)


def test_every_harder_exercise_but_those_on_proofs_has_an_easier_one_with_a_check():
    offered = {each.id: our_course().easier(each) for each in bank().values() if each.level > 1}
    assert {bank()[name].topic for name, other in offered.items() if not other} == {"proofs"}
    assert not any(other.is_marked_by_hand for other in offered.values() if other)


@each_of(POOL)
def test_an_exercise_has_hints_an_explanation_and_known_wrong_answers(exercise):
    assert len(exercise.hints) >= 2 and exercise.explanation
    assert isinstance(exercise, Written) or len(exercise.wrong_answers()) >= 2
    if isinstance(exercise, Code):
        assert all(mistake for _code, mistake in exercise.wrong)


@each_of(TRACES)
def test_each_student_has_a_version_whose_answer_is_what_its_code_returns(exercise):
    assert len(exercise.versions()) >= CLASS_SIZE
    for numbers in exercise.versions():
        version = exercise.with_numbers(numbers)
        shown = version.say(version.statement)
        code, call = re.search(r"```python(.*)```\s*What does `(.*?)` return", shown, re.S).groups()
        assert eval(call, new_namespace(code)) == version.reference_answer()
        wrong = version.wrong_answers()
        assert len(set(wrong)) == len(wrong), f"two reasons share an answer for {numbers}"


@each_of([each for each in FUNCTIONS if re.search(r"`\s+returns\s+`", each.statement)])
def test_the_examples_in_a_statement_are_true(exercise):
    names = new_namespace(f"{exercise.given}\n{exercise.solution}")
    for call, result in re.findall(r"`([^`]+)`\s+returns\s+`([^`]+)`", exercise.statement):
        if call != exercise.starter.partition(":")[0].removeprefix("def "):
            got, said = eval(call, names), eval(result, names)
            if exercise.check.any_order:
                got, said = sorted(got), sorted(said)
            assert pack(got) == pack(said), call
