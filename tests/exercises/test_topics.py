"""Choosing exercises by topic and level."""

import pkgutil
from dataclasses import replace

import pytest
from exercises.sample_exercises import EXERCISES

from hanoi_edu.exercises import bank as banks
from hanoi_edu.exercises.bank import bank, easier, practice, select
from hanoi_edu.exercises.topics import LEVELS, TOPICS

_PLAY, PREDICT, _CHOOSE, _ORDER, CODE, _WRITTEN = EXERCISES


def test_every_exercise_has_a_topic_and_a_level_and_every_module_is_loaded():
    assert all(each.topic in TOPICS and each.level in LEVELS for each in bank().values())
    names = [module.name for module in pkgutil.iter_modules(banks.__path__)]
    assert {name[9:] for name in names if name.startswith("practice_")} <= TOPICS.keys()


def test_selecting_takes_any_of_the_topics_at_any_of_the_levels():
    chosen = select(["divide", "memo"], [1])
    assert {(each.topic, each.level) for each in chosen} == {("divide", 1), ("memo", 1)}
    assert select() == list(bank().values())
    with pytest.raises(ValueError, match="Choose from: hanoi, numbers"):
        select(["number"])
    with pytest.raises(ValueError, match="1, 2 or 3"):
        select(levels=[4])


def test_an_easier_exercise_is_one_level_down_and_of_the_same_kind_if_it_can_be(monkeypatch):
    made = [(CODE, 3), (PREDICT, 2), (CODE, 2), (PREDICT, 1)]
    pool = [replace(e, id=f"{e.kind}-{level}", topic="lists", level=level) for e, level in made]
    monkeypatch.setattr(banks, "bank", lambda: {each.id: each for each in pool})
    assert [each.level for each in practice("lists")] == [1, 2, 2, 3]
    assert [easier(each) for each in pool] == [pool[2], pool[3], pool[3], None]
    assert easier(CODE) is None
    assert pool[1].judge(0).lesson == TOPICS["lists"].lesson
