"""The example course, from `new` to a graded homework."""

import re
import shlex
from contextlib import chdir

import pytest
from classroom.school import answered, grade, read, write_folder
from course.learners import cells_of, run, start

import hanoi_edu as he
from hanoi_edu.exercises.course import read_course


def homework_commands(folder):
    text = (folder / "course.toml").read_text(encoding="utf-8")
    return [shlex.split(line) for line in re.findall(r"# hanoi-edu (assign .*)", text)]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_withholds_just_its_homework_and_needs_no_later_lesson(tmp_path, language):
    run("new", tmp_path, "--example", "three-weeks", "--lang", language)
    course, set_as_homework = read_course(tmp_path), []
    for command in homework_commands(tmp_path):
        with chdir(tmp_path):
            table = run("exercises", *command[1:-2])
        set_as_homework += set(re.findall(r"(?m)^[a-z-]+", table)) & course.exercises.keys()
    withheld = [name for name, each in course.exercises.items() if not each.offers_solution]
    assert sorted(withheld) == sorted(set_as_homework) and len(withheld) >= 25
    names = [each.name for each in course.notebooks]
    assert all(set(each.needs) <= set(names[:at]) for at, each in enumerate(course.notebooks))
    assert course.languages == (language,) and course.notebook(8)


def test_from_new_to_a_graded_homework(tmp_path, capsys):
    teacher, student = tmp_path / "teacher", tmp_path / "student"
    run("new", teacher, "--example", "three-weeks")
    run("build", teacher)
    assert "Warning" not in capsys.readouterr().err
    start(student, "--course", teacher / "course.zip")
    lessons = [int(path.name[:2]) for path in sorted(student.glob("[0-9]*.ipynb"))]
    assert lessons == [*range(9), *range(13, 18)]
    assert re.search(r"(?s)Week 2.*13\. .*7\. .*Week 3.*8\. Never", run("progress", student))
    assert (
        "(08_never_solve_twice.ipynb)" in cells_of(student / "17_fractals.ipynb")["next"]["source"]
    )
    with chdir(student):
        assert "offers no solution" in repr(he.exercise("cat-legs").solution())
        assert "def " in repr(he.exercise("write-factorial").solution())

    with chdir(teacher):
        run(*homework_commands(teacher)[0])
    blank = read(teacher / "week1/handout/week1.ipynb")
    right = cells_of(teacher / "week1/teacher/key.ipynb")["cat-legs-answer"]["source"]
    wrong = "def handshakes(n):\n    return n"
    work = answered(blank, "student-01", cat_legs_answer=right, handshakes_answer=wrong)
    rows = grade(teacher / "week1", write_folder(tmp_path / "handed-in", {"a.ipynb": work}))
    assert (rows["student-01"]["score"], rows["student-01"]["max_score"]) == ("2", "15")
