"""Typed answers that repeat words of their question."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from our_bank import bank

import hanoi_edu as he
from hanoi_edu.exercises import Predict


@pytest.mark.parametrize(
    ("name", "typed", "status"),
    [
        ("wasted-moves", "247 more moves", "right"),
        ("wasted-moves", "It makes 247 more moves.", "right"),
        ("wasted-moves", "248 more moves", "wrong"),
        ("wasted-moves", "more than 247", "unreadable"),
        ("wasted-moves", "not 247", "unreadable"),
        ("wasted-moves", "more moves", "unreadable"),
        ("faster-monks", "10 more disks", "right"),
        ("faster-monks", "They can finish about 10 more disks", "right"),
        ("faster-monks", "10 million disks", "unreadable"),
        ("deepest-stack", "511 calls in all, and the greatest depth is 9", "right"),
        ("read-the-tree", "disk 4 leaves C and reaches A", "right"),
        ("rename-pegs", "source A, target C, spare B", "unreadable"),
    ],
)
def test_the_questions_words_are_forgiven_unless_they_change_the_meaning(name, typed, status):
    assert bank()[name].judge(typed).status == status


def test_chinese_words_are_forgiven_too():
    he.set_language("zh")
    assert bank()["wasted-moves"].judge("多移动了 247 步").status == "right"
    assert bank()["faster-monks"].judge("能多移完10个圆盘").status == "right"
    assert bank()["faster-monks"].judge("10万").status == "unreadable"


def test_every_word_counts_when_the_answer_is_a_word():
    exercise = Predict(id="x", title="x", statement="A stack or a queue?", solution="stack")
    assert exercise.judge("stack queue").status == "wrong"


@given(st.data(), st.integers(0, 300))
def test_the_questions_words_never_make_another_number_right(data, number):
    exercise = bank()["wasted-moves"]
    words = st.lists(st.sampled_from(re.findall("[A-Za-z]+", exercise.statement)), max_size=4)
    typed = " ".join([*data.draw(words), str(number), *data.draw(words)])
    assert exercise.judge(typed).status != "right" or number == 247
