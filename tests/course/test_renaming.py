"""A notebook is known by its content, and a learner's work is in the file that the map links to."""

import json
import os
import re
import shutil
import tempfile
from itertools import count
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote

import nbformat
import pytest
from course.learners import cells_of, download, linked, run, sources, write
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from our_bank import bank

from hanoi_edu.course import lessons
from hanoi_edu.course.originals import listing
from hanoi_edu.exercises.submitted.submission import Submission

pytestmark = pytest.mark.usefixtures("short_course")

THIRD, FOURTH = "03_plan_to_function.ipynb", "04_recursion_tree.ipynb"
FIFTH = "05_counting_moves.ipynb"
ANSWER = {"one-more-disk-answer": 'he.exercise("one-more-disk").answer(2047)'}


def start(*words):
    """`hanoi-edu start` without JupyterLab."""
    with patch("hanoi_edu.course.start._serve"), patch.dict(os.environ):
        return run("start", *words)


@pytest.fixture
def course(tmp_path):
    start(tmp_path / "course")
    return tmp_path / "course"


def move(path, target):
    target.parent.mkdir(exist_ok=True)
    return path.rename(target)


def links_in(path):
    found = re.findall(r"\]\((\S+\.ipynb)", "\n".join(sources(path)))
    return {(path.parent / unquote(link)).resolve() for link in found}


@pytest.mark.parametrize("name", ["Student 01 (第5课) #1.ipynb", f"done/{FIFTH}"])
def test_a_renamed_lesson_stays_that_lesson_and_links_follow_it(course, name):
    built = sources(course / FOURTH)
    moved = move(write(course / FIFTH, ANSWER, saved=1000), course / name)
    assert "as you left them" in start(course) and "up to date" in run("update", course)
    assert not (course / FIFTH).exists() and linked(course, "5. ") == moved
    assert re.search(r"5\. .* 1 of 5", run("progress", course))
    assert moved in links_in(course / FOURTH)
    assert moved.stat().st_mtime == 1000
    move(moved, course / FIFTH)
    start(course)
    assert sources(course / FOURTH) == built


def test_two_lessons_may_swap_names(course):
    move(write(course / FIFTH, ANSWER), course / "spare")
    move(course / FOURTH, course / FIFTH)
    move(course / "spare", course / FOURTH)
    assert (linked(course, "4. ").name, linked(course, "5. ").name) == (FIFTH, FOURTH)
    (course / FIFTH).unlink()
    assert "Copied 1 notebook" in start(course) and linked(course, "5. ").name == FOURTH


@pytest.mark.parametrize("keeps_metadata", [True, False])
def test_a_renamed_lesson_of_release_1_is_updated_where_it_is(release_1, keeps_metadata):
    mine = move(release_1 / THIRD, release_1 / "mine.ipynb")
    if not keeps_metadata:
        mine.write_text(json.dumps(json.loads(mine.read_bytes()) | {"metadata": {}}))
    assert f"Updated: {mine}" in run("update", release_1)
    assert not (release_1 / THIRD).exists() and "def oranges(n):\n    return 0" in sources(mine)
    assert "write-factorial-answer" in cells_of(mine)


def test_of_two_copies_the_one_with_the_work_counts(course):
    mine = write(Path(shutil.copy(course / FIFTH, course / "mine.ipynb")), ANSWER, saved=1000)
    for said in (start(course), run("progress", course), run("update", course)):
        assert f"also in {FIFTH}. The file that counts is mine.ipynb." in said
    write(course / FIFTH, {"faster-monks-answer": 'he.exercise("faster-monks").answer(10)'})
    assert f'hanoi-edu restore "{mine}"' in run("progress", course)
    run("restore", mine, course)
    assert re.search(r"5\. .* 2 of 5", said := run("progress", course)) and "also in" not in said
    assert ANSWER["one-more-disk-answer"] in sources(course / "before-restore" / "mine.ipynb")


def test_links_lead_out_of_a_subfolder(course):
    moved = move(course / FOURTH, course / "done" / FOURTH)
    start(course)
    assert course / FIFTH in links_in(moved) and moved in links_in(course / THIRD)
    assert linked(moved.parent, "5. ").resolve() == course / FIFTH


def test_work_in_a_course_inside_the_course_is_found(course):
    inner = shutil.copytree(course, course.with_name("inner")).rename(course / "hanoi-course")
    write(inner / FIFTH, ANSWER)
    assert linked(course, "5. ") == inner / FIFTH and linked(course, "4. ") == course / FOURTH
    assert run("progress", course).count("The file that counts") == 1


def test_a_spare_copy_does_not_take_over(course):
    shutil.copy(write(course / FIFTH, ANSWER, saved=1000), course / "5-Copy1.ipynb")
    assert linked(course, "5. ").name == FIFTH


@pytest.mark.parametrize("inside", [".", "zh", "before-update"])
def test_start_inside_the_course_makes_no_second_one(course, monkeypatch, inside):
    start(course, "--lang", "zh")
    (course / inside).mkdir(exist_ok=True)
    before = {*course.rglob("*")}
    monkeypatch.chdir(course / inside)
    said = start()
    assert {*course.rglob("*")} == before
    assert (str(course / "zh") in said, "as you left them" in said) == (
        inside == "zh",
        inside != "zh",
    )


def test_start_keeps_to_the_language_of_the_folder(tmp_path):
    start(tmp_path, "--lang", "zh")
    start(tmp_path)
    assert not (tmp_path / "en").exists()


def test_a_downloaded_lesson_does_not_make_its_folder_a_course(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path(shutil.copy(course / FIFTH, tmp_path)), ANSWER)
    run("restore", FIFTH)
    assert list(tmp_path.glob("*.ipynb")) == [tmp_path / FIFTH]
    assert "1 of 5" in run("progress")


@pytest.mark.thorough
def test_links_follow_a_lesson_that_is_renamed_in_jupyterlab(lab):
    tab = lab.open([nbformat.v4.new_code_cell()])
    start(tab.path.parent)
    here = tab.page.evaluate("jupyterapp.shell.currentWidget.context.path").rpartition("/")[0]
    rename = "([a, b]) => jupyterapp.serviceManager.contents.rename(a, b)"
    tab.page.evaluate(rename, [f"{here}/{FIFTH}", f"{here}/my (5).ipynb"])
    for _wait in range(100):
        if tab.path.with_name("my (5).ipynb") in links_in(tab.path.with_name(FOURTH)):
            break
        tab.page.wait_for_timeout(200)
    fourth = lab.reopen(tab.path.with_name(FOURTH))
    fourth.page.locator(f'a[title="{FIFTH}"]').last.click()
    fourth.page.get_by_role("tab", name="my (5).ipynb").wait_for()


EXERCISES = ["one-more-disk", "prove-the-detour", "moves-of-one-disk"]
PLACE, NOTEBOOK = st.sampled_from(["home", "school"]), st.sampled_from(["lesson", "handout"])
STEP = st.one_of(
    st.tuples(st.just("answer"), PLACE, NOTEBOOK, st.sampled_from(EXERCISES)),
    st.tuples(st.just("answer"), PLACE, NOTEBOOK, st.sampled_from([*EXERCISES, "right"])),
    st.tuples(st.just("rename"), PLACE, NOTEBOOK, st.sampled_from(["", "done/"])),
    st.tuples(st.just("download"), PLACE),
    st.tuples(st.just("restore"), PLACE, st.integers(0, 3)),
    st.tuples(st.just("update"), PLACE),
)


class TwoFolders:
    """A learner with a course of one lesson and one handout, at home and at school."""

    def __init__(self, top, handout):
        self.top, self.clock, self.downloads = top, count(1_700_000_000, 60), []
        self.given = {"home": set(), "school": set()}  # each (notebook, exercise, time, text)
        for place in self.given:
            start(top / place)
            shutil.copy(handout, top / place)

    def file(self, place, notebook):
        lesson = linked(self.top / place, "5. ")
        if notebook == "lesson":
            return lesson
        paths = (self.top / place).rglob("*.ipynb")
        (handout,) = (p for p in paths if p != lesson and not p.parent.name.startswith("before-"))
        return handout

    def answer(self, place, notebook, exercise):
        time = next(self.clock)
        exercise, text = (EXERCISES[0], "2047") if exercise == "right" else (exercise, str(time))
        source = {
            "one-more-disk": f'he.exercise("one-more-disk").answer({text})',
            "prove-the-detour": f"Proof {text}",
            "moves-of-one-disk": f"def disk_moves(n, disk):\n    return {text}",
        }[exercise]
        write(self.file(place, notebook), {f"{exercise}-answer": source}, time)
        self.given[place].add((notebook, exercise, time, text))

    def rename(self, place, notebook, folder):
        move(self.file(place, notebook), self.top / place / f"{folder}{next(self.clock)}.ipynb")

    def download(self, place):
        archive = download(self.top / place, self.top / f"{next(self.clock)}.zip")
        self.downloads.append((archive, {*self.given[place]}))

    def restore(self, place, back):
        for archive, answers in self.downloads[-1 - back :][:1]:
            run("restore", archive, self.top / place)
            self.given[place] |= answers

    def update(self, place):
        """Install a new release, and update one of the folders to it."""
        notebook = nbformat.read(lessons.NOTEBOOKS / FIFTH, 4)
        notebook.cells[-1].update(id=f"end{next(self.clock)}", source=f"End {next(self.clock)}")
        notebook.metadata.hanoi_edu.cells = listing(notebook.cells)
        nbformat.write(notebook, lessons.NOTEBOOKS / FIFTH)
        run("update", self.top / place)

    def check(self, place):
        for notebook in ("lesson", "handout"):
            path = self.file(place, notebook)
            work, whole = Submission.from_bytes(path.read_bytes()), "\n".join(sources(path))
            for exercise in EXERCISES:
                given = sorted(g[2:] for g in self.given[place] if g[:2] == (notebook, exercise))
                counted = work.answer_text(bank()[exercise])
                assert any(text in counted for _time, text in given) == bool(given)
                assert not given or counted == "2047" or given[-1][1] in whole


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher") / "hw1"
    run("assign", *EXERCISES, "--out", folder)
    return folder / "handout" / "hw1.ipynb"


@pytest.mark.thorough
@settings(max_examples=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.lists(STEP, min_size=6, max_size=16))
def test_every_answer_is_in_the_linked_notebook_unless_a_later_or_a_right_one_is(handout, steps):
    lesson = nbformat.read(lessons.NOTEBOOKS / FIFTH, 4)
    lesson.cells[1:-1] = [cell for cell in lesson.cells[1:-1] if "-" in cell.id]
    lesson.metadata.hanoi_edu.cells = listing(lesson.cells)
    with tempfile.TemporaryDirectory() as top, patch.object(lessons, "NOTEBOOKS", Path(top, "new")):
        for folder in (lessons.NOTEBOOKS, lessons.NOTEBOOKS / "zh"):
            folder.mkdir()
            nbformat.write(lesson, folder / FIFTH)
        learner = TwoFolders(Path(top).resolve(), handout)
        for action, place, *details in [*steps, ("download", "school"), ("restore", "home", 0)]:
            getattr(learner, action)(place, *details)
            learner.check(place)
