"""Choosing exercises by topic and level."""

from dataclasses import replace

from exercises.sample_exercises import EXERCISES

from hanoi_edu.cli import main
from hanoi_edu.exercises.course import following, our_course, read_course
from hanoi_edu.syllabus import OUR_FOLDER

_PLAY, PREDICT, _CHOOSE, _ORDER, CODE, _WRITTEN = EXERCISES


def test_every_exercise_has_a_topic_and_a_level_and_every_file_is_loaded():
    course = our_course()
    assert all(e.topic in course.topics and e.level in (1, 2, 3) for e in course.exercises.values())
    files = {
        path for path in OUR_FOLDER.glob("exercises/*.py") if b"EXERCISES" in path.read_bytes()
    }
    assert files == set(course.exercise_files)


def test_selecting_takes_any_of_the_topics_at_any_of_the_levels(capsys):
    assert main(["exercises", "--topic", "divide,memo", "--level", "1"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:-2]]
    assert {(row[5], row[6]) for row in rows} == {("divide", "1"), ("memo", "1")}
    assert main(["exercises", "--topic", "number"]) != 0
    assert "Choose from: hanoi, numbers" in capsys.readouterr().err
    assert main(["exercises", "--level", "4"]) != 0
    assert "1, 2 or 3" in capsys.readouterr().err


def test_an_easier_exercise_is_one_level_down_and_of_the_same_kind_if_it_can_be(tmp_path):
    made = [(CODE, 3), (PREDICT, 2), (CODE, 2), (PREDICT, 1)]
    pool = [replace(e, id=f"{e.kind}-{level}", topic="new", level=level) for e, level in made]
    (tmp_path / "own.py").write_text(
        "from hanoi_edu.exercises import Predict\n"
        "EXERCISES = [Predict(id='code-3', title='T', statement='S', solution=1, topic='new')]"
    )
    (tmp_path / "course.toml").write_text(
        'title = "T"\nexercises = ["own.py"]\ntopics.new = {title = "New", lesson = 4}\n'
        'units = [{title = "U", notebooks = [4, "practice_new"]}]'
    )
    course = read_course(tmp_path).with_exercises(pool)
    assert [each.level for each in course.practice("new")] == [1, 2, 2, 3]
    assert [course.easier(each) for each in pool] == [pool[2], pool[3], pool[3], None]
    assert course.easier(CODE) is None
    with following(course):
        assert pool[1].judge(0).lesson == 4
