"""A teacher's course as a value: reading it, and the cards, tutor and homework that follow it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from classroom.school import answered, grade, page, read, write_folder

import hanoi_edu as he
from hanoi_edu.checking.running.source import define
from hanoi_edu.classroom.own import load
from hanoi_edu.cli import main
from hanoi_edu.exercises.course import course_at, following, our_course, read_course
from hanoi_edu.exercises.exercise_json import to_text
from hanoi_edu.exercises.loading import load_file
from hanoi_edu.language import _, speaking
from hanoi_edu.syllabus import COURSE_JSON, OUR_FOLDER, REMEMBERED, CourseError

TOML = """title = "CS 101"
exercises = ["exercises.py"]
withhold_solutions = ["triple", "secret-sum", "numbers"]

[[units]]
title = "Week 1"
notebooks = [0, 1, 3]

[[units]]
title = "Week 2"  # not "warm_up.md"
notebooks = [
    "warm_up.md",
    "practice_numbers",
]

[needs]
"warm_up.md" = [3]
"""
EXERCISES = """from helpers import LARGE

from hanoi_edu.exercises import Code, Predict, Returns

EXERCISES = [
    Code(
        id="triple",
        title="Triple",
        statement="Return three times `n`.",
        explanation="Each call adds three more.",
        function="triple",
        starter="def triple(n):\\n    ...",
        solution="def triple(n):\\n    return 0 if n == 0 else 3 + triple(n - 1)",
        check=Returns([0, 1, 2, 3, 4, 7]),
        example=(2,),
    ),
    Predict(id="secret-sum", title="Sum", statement="What is it?", solution=LARGE),
    Predict(
        id="twice", title="Twice", statement="Twice {{n}}?", numbers={"n": [4, 5, 6]},
        solution=lambda n: 2 * n,
    ),
]
"""
LESSON = "# Warm up\n\n<!-- exercise: twice -->\n\n<!-- exercise: triple -->\n"
CHINESE = 'msgid "Twice"\nmsgstr "两倍"\n\n'
CHINESE += 'msgid "Each call adds three more."\nmsgstr "每次加三。"\n'
ENDLESS = "def triple(n):\n    return 3 + triple(n - 1)"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "course/zh").mkdir(parents=True)
    files = {"course.toml": TOML, "exercises.py": EXERCISES, "helpers.py": "LARGE = 987654"}
    files |= {"warm_up.md": LESSON, "zh/own.po": CHINESE}
    for name, text in files.items():
        (tmp_path / "course" / name).write_text(text, encoding="utf-8")
    return tmp_path / "course"


def edit(path, old, new):
    assert old in (text := path.read_text(encoding="utf-8"))
    path.write_text(text.replace(old, new), encoding="utf-8")


def pack(folder, path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(COURSE_JSON, read_course(folder).to_json())
    return path


@pytest.fixture
def student(folder, tmp_path, monkeypatch):
    """The working directory is inside a folder that remembers the course."""
    (tmp_path / "student/zh").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "student/zh")
    return pack(folder, tmp_path / "student" / REMEMBERED)


def test_our_course_is_read_as_a_teachers_is():
    course = read_course(OUR_FOLDER)
    assert course.is_ours and list(course.exercises) == list(our_course().exercises)
    lessons = [each for each in course.notebooks if not each.topic]
    assert {each.source for each in lessons} == set(OUR_FOLDER.glob("[0-9]*.md"))
    for place, notebook in enumerate(course.notebooks):
        assert {*notebook.needs} <= {each.name for each in course.notebooks[:place]}


def test_a_course_chooses_and_orders_notebooks_and_survives_being_built(folder, tmp_path):
    for course in (read_course(folder), read_course(pack(folder, tmp_path / "c.zip"))):
        assert [each.number for each in course.notebooks] == [0, 1, 3, None, None]
        own = course.notebook("warm_up.ipynb")
        assert own.needs == (course.notebook(3).name,)
        assert [unit.title for unit in course.units if own in unit.notebooks] == ["Week 2"]
        assert [course.number_of(each) for each in course.exercises_in(own)] == ["1", "2"]
        assert course.notebook(2) is None and 2 in [each.number for each in course.left_out]
    assert read_course(folder).notebook("warm_up").line == 12
    assert not (folder / "__pycache__").exists() and "helpers" not in sys.modules


def test_a_copy_of_a_lesson_keeps_its_number_and_numbers_its_exercises(folder):
    name = f"{our_course().notebook(3).name}.md"
    (folder / name).write_text(LESSON.replace("triple", "secret-sum"))
    edit(folder / "course.toml", "[0, 1, 3]", f'[0, 1, "{name}"]')
    course = read_course(folder)
    assert course.notebook(3).is_own and course.number_of(course.find("secret-sum")) == "3.2"


def test_nothing_changes_our_course(folder):
    before = dict(our_course().exercises)
    (folder / "one.py").write_text(EXERCISES.replace('"twice"', '"warm-up"'))
    own = load_file(folder / "one.py")
    assert our_course().with_exercises(own.values()).find("warm-up").title == "Twice"
    load(to_text([own["triple"].without_solution()]))
    assert "Not attempted" in repr(he.exercise("triple"))
    assert our_course().exercises == before
    with pytest.raises(TypeError):
        our_course().exercises["triple"] = own["triple"]


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "cure"),
    [
        ("course.toml", "[0, 1, 3]", "[0, 1 3]", 7, "commas"),
        ("course.toml", '"CS 101"', "“CS 101”", 1, "plain double quotes"),
        ("course.toml", 'title = "CS 101"', "", 1, "Give it a title"),
        ("course.toml", 'title = "Week 2"', "", 9, "Give it a title"),
        ("course.toml", "withhold_solutions", "withhold", 3, '"withhold_solutions"?'),
        ("course.toml", '["exercises.py"]', '"exercises.py"', 2, '["exercises.py"]'),
        ("course.toml", "exercises.py", "exercise.py", 2, "no file"),
        ("course.toml", "[0, 1, 3]", "[0, 1, 33]", 7, "from 0 to 19"),
        ("course.toml", "[0, 1, 3]", "[0, 1.5]", 7, "Follow this example"),
        ("course.toml", "[0, 1, 3]", "[]", 5, "no notebooks"),
        ("course.toml", "[0, 1, 3]", '[3]\nlanguages = ["en"]', 8, "top of the file"),
        ("course.toml", '"practice_numbers"', "3", 13, "already has"),
        ("course.toml", "practice_numbers", "practice_number", 13, '"practice_numbers"?'),
        ("course.toml", '    "warm_up.md"', '"warm_up"', 12, ".md or .ipynb"),
        ("course.toml", '    "warm_up.md"', '"warmup.md"', 12, "no file"),
        ("course.toml", '"warm_up.md" = [3]', '"other.md" = [3]', 17, "in no unit"),
        ("course.toml", '"secret-sum"', '"secret_sum"', 3, '"secret-sum"?'),
        ("course.toml", "[needs]", "[mistakes.crashes]\n[needs]", 16, '"crash"?'),
        ("warm_up.md", "triple", "tripel", 5, '"triple"?'),
        ("warm_up.md", "triple", "twice", 5, "Remove this line"),
        ("exercises.py", '"secret-sum"', '"warm-up"', 17, "another id"),
        ("exercises.py", "solution=LARGE", "solution=1, level=9", 17, "1, 2 or 3"),
        ("exercises.py", "solution=LARGE", "solution=1, topic='sort'", 17, "choose one of"),
        ("helpers.py", "987654", "1 / 0", 1, "Mend that line"),
    ],
)
def test_a_slip_gets_its_file_its_line_and_the_cure(folder, name, old, new, line, cure):
    edit(folder / name, old, new)
    with pytest.raises(CourseError) as raised:
        read_course(folder)
    assert f"{name}, line {line}: " in str(raised.value) and cure in str(raised.value)


def test_the_students_file_holds_no_withheld_solution(folder):
    text = json.dumps(json.loads(read_course(folder).to_json()), ensure_ascii=False)
    secrets = ["987654", "triple(n - 1)", "adds three", "每次加三", str(folder.parent.name)]
    assert [secret for secret in secrets if secret in text] == [] and "两倍" in text


def test_cards_follow_the_course_that_the_folder_remembers(student):
    assert he.exercise("twice").answer(8).feedback.status == "right"
    assert repr(he.exercise("twice").solution()).startswith("8")
    right = define("def triple(n):\n    return n and triple(n - 1) + 3", "triple")
    assert he.exercise("triple").check(right).feedback.status == "right"
    practice = our_course().practice("numbers")[0]
    for name in ("triple", "secret-sum", practice.id):
        assert "offers no solution" in repr(he.exercise(name).solution())
        assert not {"solution", "offline"} & he.exercise(name)._live.data.keys()
    statuses = {he.exercise("secret-sum").answer(n).feedback.status for n in (0, 987654)}
    assert statuses == {"unmarked"}
    assert f"1 {practice.title}" in repr(he.scorecard("numbers"))
    assert "✓ 1 Twice" in repr(he.scorecard("warm_up"))
    with speaking("zh"):
        assert "1 两倍" in repr(he.scorecard("warm_up"))


def test_a_dropped_lesson_and_an_old_handout_still_find_their_exercises(student):
    dropped = our_course().exercises_in(our_course().notebook(2))[0]
    assert f"2.1 {dropped.title}" in repr(he.scorecard(2))
    card = he.exercise("warm-up", numbers={"n": 7}, solution=False)
    assert card.answer(7).feedback.status == "right"


def test_solutions_can_be_released_in_a_running_kernel(folder, student):
    assert "offers no solution" in repr(he.exercise("triple").solution())
    edit(folder / "course.toml", '"triple", ', "")
    pack(folder, student)
    assert "triple(n - 1)" in repr(he.exercise("triple").solution())


def test_a_damaged_course_is_never_taken_for_ours(student):
    student.write_bytes(student.read_bytes()[:200])
    with pytest.raises(CourseError, match="update --course"):
        he.exercise("warm-up")
    assert course_at(student.parents[1]) is our_course()


def test_nobody_is_sent_to_a_lesson_that_is_left_out(folder):
    def said():
        return repr(he.diagnose(define(ENDLESS, "triple"), inputs=[2])).lower()

    assert "see lesson 6, and its first" in said()
    with following(read_course(folder)):
        assert "lesson 6" not in said() and "see lesson 3, and its three questions" in said()
    edit(folder / "course.toml", "[0, 1, 3]", "[6]")
    assert our_course().pointer_for("repeated-work").advice.endswith("Lesson 8 has more on it.")
    assert read_course(folder).pointer_for("repeated-work").advice.endswith("problem twice.")
    edit(folder / "course.toml", "[6]", "[1]")
    with following(read_course(folder)):
        assert "lesson" not in said()


def test_a_card_points_only_to_practice_that_the_course_has(student):
    hard = next(e for e in our_course().practice("tracing") if e.kind == "predict" and e.level > 1)
    assert our_course().easier(hard)
    assert "easier" not in repr([he.exercise(hard.id).answer(-n) for n in range(1, 6)])


def test_exercises_lists_the_courses_lessons_in_its_order(folder, capsys):
    assert main(["exercises", "--course", str(folder)]) == 0
    lessons = [line.split()[1] for line in capsys.readouterr().out.splitlines()[1:-2]]
    assert list(dict.fromkeys(lessons)) == ["0", "1", "3", "warm_up", "-"]
    assert main(["exercises", "2", "--course", str(folder)]) != 0
    assert "Choose from: 0, 1, 3, warm_up." in capsys.readouterr().err


def test_homework_follows_the_course_and_is_graded_without_it(folder, tmp_path, capsys):
    hw, alone = tmp_path / "hw", pack(folder, tmp_path / "alone.zip")
    command = ["assign", "warm_up", "secret-sum", "--out", str(hw), "--course"]
    assert main([*command, str(alone)]) != 0
    assert "the folder that holds your course.toml" in capsys.readouterr().err
    assert main([*command, str(pack(folder, folder / "course.zip"))]) == 0
    assert "shows students the solutions of: twice." in capsys.readouterr().out
    shutil.rmtree(folder)
    key = read(hw / "teacher/key.ipynb")
    work = {"a.ipynb": answered(key, "a"), "b.ipynb": answered(key, "b", triple_answer=ENDLESS)}
    rows = grade(hw, write_folder(tmp_path / "in", work))
    assert [rows[name]["score"] for name in "ab"] == ["4", "2"]
    pages = (page(hw, "feedback/b.html") + page(hw, "report.html")).lower()
    assert "lesson 3" in pages and "lesson 6" not in pages


def test_a_text_that_an_assignment_stored_keeps_its_chinese_after_it_is_reworded():
    released = "All the smaller disks wait on the spare. Lesson 2 builds on this picture."
    assert not any(released in each.texts() for each in our_course().exercises.values())
    with speaking("zh"):
        assert "圆盘" in _(released)


@pytest.mark.parametrize("isolate", [True, False])
def test_an_installed_grader_hides_the_bank(tmp_path, isolate):
    """In a wheel, the course lies inside the package, which student code must be able to read."""
    package = shutil.copytree(Path(he.__file__).parent, tmp_path / "hanoi_edu")
    shutil.copytree(OUR_FOLDER, package / "notebooks/source")
    attempt = f"open({str(package / 'notebooks/source/exercises/lesson03.py')!r})"
    if not isolate:
        attempt = "import hanoi_edu.notebooks.source.exercises.lesson03"
    script = f"""
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.sandbox import Sandbox
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.exercises.course import our_course
from hanoi_edu.exercises.submitted.submission import Submission
exercise = next(e for e in our_course().exercises.values() if e.function_to_write == "factorial")
work = Submission([{{"is_code": True, "source": "def factorial(n):\\n    " + {attempt!r}}}])
with Runner(sandbox := Sandbox.best(isolate={isolate}), 30) as runner:
    print(sandbox.isolated, grade_submission(work, [exercise], runner)[exercise.id].html)
"""
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    if isolate and said.startswith(b"False") and not os.environ.get("REQUIRE_BUBBLEWRAP"):
        pytest.skip("bubblewrap does not work here")
    assert (b"FileNotFoundError" if isolate else b"ModuleNotFoundError") in said
