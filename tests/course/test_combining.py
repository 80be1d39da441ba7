"""`hanoi-edu restore` when both places have work on one lesson or handout."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from course.learners import cells_of, download, run, sources, write
from our_bank import bank

from hanoi_edu.course.running import execute
from hanoi_edu.course.start import prepare
from hanoi_edu.exercises.submitted.submission import Submission

pytestmark = pytest.mark.usefixtures("short_course")

CLASSROOM = Path(__file__).parents[1] / "classroom"
FIRST, THIRD, FIFTH = "01_the_puzzle.ipynb", "03_plan_to_function.ipynb", "05_counting_moves.ipynb"
MONDAY, TUESDAY, WEDNESDAY = (1_700_000_000 + 86_400 * day for day in range(3))
RIGHT = "def disk_moves(n, disk):\n    return 1 if disk == n else twice(disk_moves(n - 1, disk))"
TWICE = "def twice(x):\n    return 2 * x"


def typed(exercise, value):
    return {f"{exercise}-answer": f'he.exercise("{exercise}").answer({value!r})'}


def answer(path, exercise):
    return Submission.from_bytes(path.read_bytes()).answer_text(bank()[exercise])


@pytest.fixture
def home(tmp_path):
    return prepare(tmp_path / "home", "en").parent


@pytest.fixture
def school(tmp_path, home):
    return shutil.copytree(home, tmp_path / "school")


def bring(source, folder, name=str):
    return run("restore", download(source, source.parent / "work.zip", name), folder)


@pytest.mark.parametrize("right_is_here", [True, False])
@pytest.mark.parametrize("other", ["AC AB", "AC AC"])
def test_a_later_wrong_or_half_played_answer_gives_way(home, school, other, right_is_here):
    right = "AC AB CB AC BA BC AC"
    write((home if right_is_here else school) / FIRST, typed("three-disks", right), MONDAY)
    write((school if right_is_here else home) / FIRST, typed("three-disks", other), TUESDAY)
    said = bring(school, home)
    assert answer(home / FIRST, "three-disks") == repr(right)
    assert ("still counts" if right_is_here else "has replaced") in said
    assert f"Exercise 1.2: {bank()['three-disks'].title}" in said
    assert (home / "before-restore" / FIRST).exists() != right_is_here


@pytest.mark.parametrize("here, there", [(MONDAY, TUESDAY), (TUESDAY, MONDAY)])
def test_of_two_proofs_the_later_counts_and_the_other_stands_below(home, school, here, there):
    write(home / FIFTH, {"prove-the-detour-answer": "By induction on n."}, here)
    write(school / FIFTH, {"prove-the-detour-answer": "Count the moves."}, there)
    assert "stands below it" in bring(school, home)
    later, earlier = ["By induction on n.", "Count the moves."][:: 1 if here > there else -1]
    assert answer(home / FIFTH, "prove-the-detour") == later
    assert cells_of(home / FIFTH)["prove-the-detour-answer"]["source"] == later
    assert sum(earlier in text for text in sources(home / FIFTH)) == 1
    once = (home / FIFTH).read_bytes()
    bring(school, home)
    assert (home / FIFTH).read_bytes() == once


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """Lesson 5 with a right function, its helper in a cell of its own, and the verdict."""
    path = prepare(tmp_path_factory.mktemp("checked"), "en").with_name(FIFTH)
    notebook = nbformat.read(write(path, {"moves-of-one-disk-answer": RIGHT}), 4)
    at = [cell.id for cell in notebook.cells].index("moves-of-one-disk-answer")
    notebook.cells.insert(at, nbformat.v4.new_code_cell(TWICE, id="helper"))
    start = nbformat.v4.new_code_cell("import hanoi_edu as he")
    short = nbformat.v4.new_notebook(cells=[start, *notebook.cells[at : at + 3]])
    short.metadata = notebook.metadata
    notebook.cells[at : at + 3] = execute(short).cells[1:]
    return nbformat.writes(notebook)


@pytest.mark.parametrize("is_here", [True, False])
@pytest.mark.parametrize(
    "other",
    [
        {"moves-of-one-disk-answer": "def disk_moves(n, disk):\n    return 0"},
        {"mine": "def disk_moves(n, disk):\n    return 0"},
        {"moves-of-one-disk-answer": RIGHT, "helper": "def twice(x):\n    return 2 * x + 1"},
        {"moves-of-one-disk-answer": RIGHT},
        {"mine": "twice = 2"},
        {},
    ],
)
def test_a_checked_function_keeps_its_helper_and_its_verdict(home, school, checked, other, is_here):
    one, two = (each / FIFTH for each in [home, school][:: 1 if is_here else -1])
    one.write_text(checked, encoding="utf-8")
    write(one, {}, MONDAY)
    write(two, other | typed("one-more-disk", 2047), TUESDAY)
    bring(school, home)
    assert "2 of 5, 1 proof to write" in run("progress", home)
    code = [cell["source"] for cell in cells_of(home / FIFTH).values() if "outputs" in cell]
    assert [text for text in code if "twice" in text or "def disk_m" in text] == [TWICE, RIGHT]
    assert all(text in "".join(sources(home / FIFTH)) for text in other.values())


def test_a_cell_that_answers_two_exercises_overrides_neither(tmp_path):
    here = assign(tmp_path, "moves-of-one-disk", "orange-pyramid")
    there = Path(shutil.copy(here, tmp_path))
    both = "def disk_moves(n, disk):\n    return 0\ndef oranges(n):\n    return 7"
    write(there, {"both": both}, MONDAY)
    write(here, {"moves-of-one-disk-answer": "def disk_moves(n, disk):\n    return 5"}, TUESDAY)
    assert "not checked" in run("restore", there, here.parent)
    names = {}
    exec("\n".join(text for text in sources(here) if text.startswith("def ")), names)
    assert (names["disk_moves"](1, 1), names["oranges"](1)) == (5, 7)


def test_two_pictures_with_one_name_are_both_kept(home, school):
    for folder, picture in ((home, "AAAA"), (school, "BBBB")):
        notebook = nbformat.read(folder / FIFTH, 4)
        pasted = {"image.png": {"image/png": picture}}
        notebook.cells.append(nbformat.v4.new_markdown_cell("![](attachment:image.png)"))
        notebook.cells[-1].attachments = pasted
        nbformat.write(notebook, folder / FIFTH)
    bring(school, home)
    pictures = [
        cell["attachments"] for cell in cells_of(home / FIFTH).values() if "attachments" in cell
    ]
    assert sorted(each["image.png"]["image/png"] for each in pictures) == ["AAAA", "BBBB"]


def test_the_way_on_follows_the_dates_of_the_work(home, school):
    write(school / FIFTH, typed("one-more-disk", 1), MONDAY)
    write(school / THIRD, typed("there-and-back", "1"), TUESDAY)
    bring(school, home)
    assert "Go on with: 3. " in run("progress", home)
    write(home / FIFTH, typed("faster-monks", 1), WEDNESDAY)
    write(school / THIRD, typed("order-the-plan", "a"), TUESDAY)
    bring(school, home)
    assert "Go on with: 5. " in run("progress", home)


@pytest.mark.parametrize("form", ["folder", "windows", "mac", "unpacked", "notebook", "text"])
def test_work_comes_back_in_any_wrapping(home, school, tmp_path, form):
    before, brought = {*home.rglob("*")}, tmp_path / "work.zip"
    write(school / FIFTH, typed("one-more-disk", 2047))
    if form in ("notebook", "text"):
        brought = shutil.copy(
            school / FIFTH, tmp_path / f"作业 (1).ipynb{'.txt' * (form == 'text')}"
        )
    elif form == "unpacked":
        brought = school
    else:
        wrapper = "Downloads\\hanoi-work\\" if form == "windows" else "hanoi-work 2/"
        download(school, brought, lambda name: wrapper + name)
    if form == "mac":
        with zipfile.ZipFile(brought, "a") as packed:
            for name in (f"__MACOSX/hanoi-work 2/._{FIFTH}", "hanoi-work 2/.DS_Store"):
                packed.writestr(name, b"\0\5\26\7")
    run("restore", brought, home)
    assert answer(home / FIFTH, "one-more-disk") == "2047" and {*home.rglob("*")} == before


def assign(folder, *words):
    run("assign", *words, "--out", folder / "hw1")
    return folder / "hw1" / "handout" / "hw1.ipynb"


@pytest.mark.parametrize("stored", ["format_1", "format_2"])
@pytest.mark.parametrize("slip", ["none", "words", "deleted", "metadata"])
def test_a_stored_handout_fills_todays_blank_one(tmp_path, stored, slip):
    from hanoi_edu.classroom.assigning.handouts import handout
    from hanoi_edu.classroom.assignment import Assignment

    assignment, blank = Assignment.load(CLASSROOM / stored), tmp_path / "course" / "hw1.ipynb"
    blank.parent.mkdir()
    nbformat.write(handout(assignment, assignment.students[0]), blank)
    mine = Path(
        shutil.copy(CLASSROOM / stored / "submissions/student-01.json", tmp_path / "a.ipynb")
    )
    statement = cells_of(mine)["two-statement"]["source"]
    slips = {"words": statement.replace("two", "2 (ask about this)", 1), "deleted": None}
    write(mine, {"two-statement": slips.get(slip, statement)}, MONDAY)
    if slip == "metadata":
        write(mine, {}).write_text(json.dumps(json.loads(mine.read_bytes()) | {"metadata": {}}))
    run("restore", mine, blank.parent)
    given, now = (Submission.from_bytes(each.read_bytes()) for each in (mine, blank))
    assert all(now.answer_text(e) == given.answer_text(e) != "" for e in assignment.exercises())
    assert list(blank.parent.glob("*.ipynb")) == [blank]
    assert len(cells_of(blank)) == len(handout(assignment).cells)


@pytest.mark.parametrize("question", ["What is 2 + 3?", "What is 2 - 2?", "What is 2 + 22?"])
def test_two_assignments_called_hw1_are_not_combined(tmp_path, question):
    made = []
    for number, statement in enumerate(["What is 2 + 2?", question]):
        own = tmp_path / f"{number}.py"
        own.write_text(
            "from hanoi_edu.exercises import Predict\n"
            f"EXERCISES = [Predict(id='q1', title='Sum', statement={statement!r}, solution=4)]"
        )
        made.append(assign(tmp_path / str(number), "--exercises", own))
    before = made[0].read_bytes()
    write(made[1], {"q1-answer": 'homework.exercise("q1").answer(7)'})
    for _again in range(2):
        run("restore", made[1], made[0].parent)
    assert made[0].read_bytes() == before
    assert sorted(path.name for path in made[0].parent.iterdir()) == ["hw1-2.ipynb", "hw1.ipynb"]


def test_two_students_handouts_stay_apart(tmp_path):
    blank, school = assign(tmp_path, "one-more-disk"), tmp_path / "school"
    school.mkdir()
    for number in (1, 2):
        name = f'student_name = "Student {number}"\nstudent_id = "student-0{number}"'
        copy = Path(shutil.copy(blank, school / f"{number}.ipynb"))
        write(copy, {"student": name} | typed("one-more-disk", number))
    bring(school, blank.parent)
    assert {answer(path, "one-more-disk") for path in blank.parent.iterdir()} == {"1", "2"}


@pytest.mark.parametrize("form", [r'\1: "\2"', r"\1: \2.0"])
def test_a_verdict_outlasts_numbers_that_were_written_otherwise(home, checked, tmp_path, form):
    text = re.sub(r'(?m)^( *"\w+"): (\d+)', form, checked)
    (tmp_path / "mine.ipynb").write_text(text, encoding="utf-16")
    assert "not checked" not in run("restore", tmp_path / "mine.ipynb", home)
    assert "1 of 5" in run("progress", home) and RIGHT in sources(home / FIFTH)


def test_a_personal_handout_is_judged_by_its_own_numbers(tmp_path):
    (tmp_path / "class.csv").write_text("id,name\nstudent-01,A\nstudent-02,B\nstudent-03,C\n")
    folder = assign(tmp_path, "one-more-disk", "--roster", tmp_path / "class.csv").parent
    paths = sorted(folder.glob("*student*"))
    mine = next(path for path in paths if "'n': 10" not in path.read_text(encoding="utf-8"))
    blank = cells_of(mine)["one-more-disk-answer"]["source"]
    numbers = eval(blank.partition("numbers=")[2].partition("}")[0] + "}")
    right = blank.replace(
        "None", str(bank()["one-more-disk"].with_numbers(numbers).reference_answer())
    )
    write(mine, {"one-more-disk-answer": right}, MONDAY)
    other = Path(shutil.copy(mine, tmp_path / "other.ipynb"))
    write(other, {"one-more-disk-answer": blank.replace("None", "2047")}, TUESDAY)
    before = {path: path.read_bytes() for path in paths}
    assert f"Not changed: {mine}" in run("restore", other, folder)
    assert before == {path: path.read_bytes() for path in paths}


def test_runs_at_once_lose_no_cell(home, school, tmp_path):
    commands = []
    for number in range(4):
        copy = Path(shutil.copy(school / FIFTH, tmp_path / f"{number}.ipynb"))
        write(copy, {f"mine-{number}": f"# note {number}"})
        commands.append([sys.executable, "-m", "hanoi_edu", "restore", copy, home])
    started = [subprocess.Popen(each, stdout=subprocess.DEVNULL) for each in commands]
    assert [each.wait() for each in started] == [0] * 4
    assert {f"# note {number}" for number in range(4)} <= {*sources(home / FIFTH)}


def test_the_next_run_clears_up_after_a_killed_one(home, school):
    before = {*home.rglob("*")}
    archive = download(write(school / FIFTH, {"mine": "# note"}).parent, home.parent / "work.zip")
    code = "import os, hanoi_edu.cli as cli; os.fsync = lambda _: os._exit(9); cli.main()"
    assert subprocess.call([sys.executable, "-c", code, "restore", archive, home]) == 9
    assert {*home.rglob("*")} > before
    run("update", home)
    assert {*home.rglob("*")} == before
