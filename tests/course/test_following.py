"""A student's folder follows a teacher's course: start, progress, update, restore and export."""

import io
import json
import re
import shutil
import time
import zipfile
from contextlib import chdir, redirect_stderr
from pathlib import Path
from unittest.mock import patch

import pytest
from course.learners import cells_of, download, linked, run, sources, start, write
from lab import PANEL, NotebookTab

import hanoi_edu as he

TOML = """
title = "Cups & <walls>"
exercises = ["exercises.py"]
[[units]]
title = "Week 1"
notebooks = {}
[[units]]
title = "Week 2"
notebooks = [1]
"""
EXERCISES = """
from hanoi_edu.exercises import Predict
EXERCISES = [
    Predict(id="cups", title="Cups", statement="How many cups are in 3 rows?", solution=6),
    Predict(id="more-cups", title="More", statement="And in 4 rows?", solution=10),
]
"""
WALL = """# A wall

Rows of cups.

```python
print(open("files/rows.txt").read())
```

Each row has one cup more.

<!-- exercise: cups -->
"""
ANSWER = 'he.exercise("cups").answer(6)'
MORE = 'he.exercise("more-cups").answer(10)'


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """A course.zip, and a later one that renames a lesson, adds an exercise and drops lesson 5."""
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "files").mkdir()

    def build(name, notebooks, **texts):
        for file, text in {"course.toml": TOML.format(notebooks), **texts}.items():
            (folder / file).write_text(text, encoding="utf-8")
        run("build", folder)
        return (folder / "course.zip").rename(folder / name)

    first = {"exercises.py": EXERCISES, "my wall.md": WALL, "files/rows.txt": "3"}
    second = {"wall.md": f"{WALL}\n<!-- exercise: more-cups -->\n", "files/rows.txt": "4"}
    return build("1.zip", '[5, "my wall.md"]', **first), build("2.zip", '["wall.md"]', **second)


def refusal(command, *words):
    with redirect_stderr(io.StringIO()) as said:
        start(*words, status=2) if command == "start" else run(command, *words, status=2)
    return said.getvalue()


def names(folder):
    return {path.stem for path in folder.glob("*.ipynb")}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def home(versions, tmp_path):
    assert "“Cups & <walls>”" in start(tmp_path / "home", "--course", versions[0])
    write(tmp_path / "home/my wall.ipynb", {"cups-answer": ANSWER})
    return tmp_path / "home"


def test_a_course_and_its_lesson_from_release_1_2_still_open(tmp_path):
    """That release wrote both, with two right answers and a scorecard. Never regenerate them."""
    release = Path(__file__).with_name("release_3")
    start(tmp_path, "--course", release / "cups.zip")
    assert "0 of 2" in run("progress", tmp_path)
    shutil.copy(release / "wall.json", tmp_path / "wall.ipynb")
    run("update", tmp_path)
    assert "2 of 2" in run("progress", tmp_path)
    assert (tmp_path / "files/rows.txt").read_text() == "3"


def test_the_folder_remembers_its_course(home):
    assert "as you left them" in start(home)
    assert "这门课程没有中文版" in start(home, "--lang", "zh")
    assert names(home) == {"05_counting_moves", "my wall", "01_the_puzzle"}
    assert not (home / "zh").exists() and (home / "files/rows.txt").read_text() == "3"
    said = run("progress", home)
    assert re.search(r"Week 1\n  5\. .*\n  A wall +1 of 1, done\nWeek 2\n  1\. ", said)
    assert "Go on with: 1. " in said
    with chdir(home):
        assert re.findall("Week .", he.progress()._repr_html_()) == ["Week 1", "Week 2"]


@pytest.mark.parametrize("has_metadata", [True, False])
def test_a_teachers_lesson_is_known_by_its_content(home, has_metadata):
    moved = (home / "my wall.ipynb").rename(home / "mine.ipynb")
    if not has_metadata:
        moved.write_text(json.dumps({**json.loads(moved.read_bytes()), "metadata": {}}))
    assert "as you left them" in start(home)
    assert linked(home, "A wall") == moved
    assert "](mine.ipynb" in sources(home / "05_counting_moves.ipynb")[-1]
    assert "up to date" in run("update", home)


def test_a_change_in_mid_term_keeps_answers_and_dropped_lessons(home, versions):
    dropped = write(home / "05_counting_moves.ipynb", {"mine": "# a note"}).read_bytes()
    said = run("update", home, "--course", versions[1])
    assert "stay in your folder as they are: 05_counting_moves.ipynb\n" in said
    assert (home / "05_counting_moves.ipynb").read_bytes() == dropped
    cells = cells_of(linked(home, "A wall"))
    assert cells["cups-answer"]["source"] == ANSWER and "more-cups-answer" in cells
    assert (home / "files/rows.txt").read_text() == "4"
    assert re.search(r"Week 1\n  A wall +1 of 2\nWeek 2", run("progress", home))
    assert "up to date" in run("update", home)


def test_a_changed_data_file_is_kept(home, versions):
    (home / "files/rows.txt").write_text("mine")
    assert "rows-2.txt" in run("update", home, "--course", versions[1])
    assert [(home / f"files/rows{n}.txt").read_text() for n in ("", "-2")] == ["mine", "4"]


def test_an_answer_outlasts_a_version_without_its_exercise(home, versions):
    run("update", home, "--course", versions[1])
    write(linked(home, "A wall"), {"more-cups-answer": MORE})
    for date, version in enumerate(versions, int(time.time()) + 100):
        dated = {"contents.json": json.dumps({"format": 1, "built": date})}
        again = rewritten(version, home.with_name("again.zip"), dated)
        assert "now has this version" in run("update", home, "--course", again)
    assert cells_of(linked(home, "A wall"))["more-cups-answer"]["source"] == MORE
    assert "2 of 2" in run("progress", home)


def test_an_older_file_does_not_replace_a_newer_one(home, versions, tmp_path):
    run("update", home, "--course", versions[1])
    before, work = contents(home), download(home, tmp_path / "work.zip")
    assert "is older" in start(home, "--course", versions[0])
    assert "is older" in run("update", home, "--course", versions[0])
    assert "is older" in run("restore", work, home, "--course", versions[0])
    assert contents(home) == before


def test_starting_a_course_in_a_folder_of_ours_loses_nothing(release_1, versions):
    before = contents(release_1)
    said = start(release_1, "--course", versions[0])
    assert "now follows" in said and "03_plan_to_function.ipynb" in said
    assert before.items() <= contents(release_1).items()
    assert "3. " not in run("progress", release_1)


def rewritten(archive, path, changes):
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(path, "w") as new:
        for name, content in ({n: old.read(n) for n in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"contents.json": '{"format": 99}'}, "newer hanoi-edu"),
        ({"course.json": '{"format": 99}'}, "newer hanoi-edu"),
        ({"course.json": "{"}, "damaged"),
        ({"contents.json": None}, "not a course"),
        ({"notebooks/my wall.ipynb": None}, "damaged"),
        ({"notebooks/my wall.ipynb": "{}"}, "damaged"),
    ],
)
def test_an_unsound_course_changes_nothing(home, versions, tmp_path, changes, words):
    before, file = contents(home), rewritten(versions[0], tmp_path / "bad.zip", changes)
    for command in ("start", "update", "export"):
        assert words in refusal(command, home, "--course", file)
    assert contents(home) == before


def test_a_damaged_or_lost_memory_is_mended_as_the_message_says(home, versions, tmp_path):
    with zipfile.ZipFile(versions[0]) as archive:
        archive.extractall(tmp_path / "as Safari leaves it")
    memory = home / ".hanoi-course.zip"
    for spoil in (lambda: memory.write_text("spoilt"), memory.unlink):
        spoil()
        for command in ("start", "progress", "update"):
            assert "--course course.zip" in refusal(command, home)
        run("update", home, "--course", tmp_path / "as Safari leaves it")
        assert "1 of 1" in run("progress", home) and len(names(home)) == 3


def test_restored_work_asks_for_its_course(home, versions, tmp_path):
    work, new = download(home, tmp_path / "work.zip"), tmp_path / "new"
    assert "“Cups & <walls>”" in refusal("restore", work, new) and not new.exists()
    run("restore", work, new, "--course", versions[0])
    assert names(new) == names(home) and "1 of 1" in run("progress", new)


def test_work_from_a_teachers_course_can_join_ours(home, tmp_path):
    start(ours := tmp_path / "ours")
    assert "--course course.zip" in run("restore", home, ours)
    assert ANSWER in sources(ours / "my wall.ipynb")
    assert "The core" in run("progress", ours)


def test_a_live_site_keeps_its_course_when_it_is_built_again(versions, tmp_path):
    pytest.importorskip("jupyterlite_core")
    (tmp_path / "app").mkdir()
    shutil.copyfile(versions[0], tmp_path / "app/course.zip")
    with patch("hanoi_edu.course.live.building.build") as build:
        run("export", tmp_path, "--live")
    assert build.call_args.args[1].title == "Cups & <walls>"


def test_a_course_inside_another_keeps_to_itself(home, versions):
    inner = shutil.copytree(home, home.with_name("inner")).rename(home / "inner")
    run("update", inner, "--course", versions[1])
    assert "The same notebook" not in start(home)
    with chdir(inner):
        assert "1 of 2" in run("progress")


@pytest.mark.thorough
def test_a_cards_link_reaches_a_practice_notebook_that_was_just_renamed(lab):
    start(folder := lab.server.root / "renaming")
    link = '<div class="he-card"><a href="practice_lists.ipynb">Easier</a></div>'
    path = write(
        folder / "01_the_puzzle.ipynb", {"link": f"import ipywidgets\nipywidgets.HTML({link!r})"}
    )
    tab = NotebookTab(lab.browser, lab.server.url(f"lab/tree/renaming/{path.name}"), path)
    (folder / "practice_lists.ipynb").rename(folder / "mine.ipynb")
    tab.run(len(cells_of(path)) - 1)
    tab.page.get_by_role("link", name="Easier").click()
    tab.page.wait_for_function(f"{PANEL}.context.path === 'renaming/mine.ipynb'")
    tab.close()
