import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from our_bank import bank

import hanoi_edu as he
from hanoi_edu.cli import main
from hanoi_edu.course.copying import copy_lessons
from hanoi_edu.course.lessons import NOTEBOOKS
from hanoi_edu.course.progress import standings
from hanoi_edu.course.progress_map import progress
from hanoi_edu.course.running import execute
from hanoi_edu.course.start import prepare
from hanoi_edu.exercises.cells import cells
from hanoi_edu.exercises.course import our_course


@pytest.fixture
def folder(tmp_path, monkeypatch):
    copy_lessons(tmp_path, "en")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit(folder, lesson, **sources):
    (path,) = folder.glob(f"{lesson:02}_*.ipynb")
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = sources.get(cell.id.removesuffix("-answer").replace("-", "_"), cell.source)
    nbformat.write(notebook, path)
    return path


def solve(folder, lesson):
    solved = [cells(each, solved=True) for each in bank().values() if each.lesson == lesson]
    answers = [cell for each in solved for cell in each if cell.id.endswith("-answer")]
    names = {cell.id.removesuffix("-answer").replace("-", "_"): cell.source for cell in answers}
    return edit(folder, lesson, **names)


def line(text, lesson):
    return re.search(rf"(?m)^  {lesson}\. .*  (\S.*)$", str(text))[1]


def test_release_1_is_judged_by_its_answers_and_not_by_its_verdicts(release_1, capsys):
    assert main(["progress", str(release_1)]) == 0
    english, chinese = capsys.readouterr().out.split(str(release_1 / "zh"))
    assert line(english, 3) == "1 of 6, 1 not right yet, 2 not checked"
    assert line(english, 4) == "not in this folder" and "hanoi-edu update" in english
    assert line(chinese, 5) == "2 of 5, 1 proof written"


def test_work_from_release_2s_site_keeps_its_verdicts(tmp_path):
    """Release 1.1.0 wrote it: a right function, a right number, and one typed but not checked."""
    archive = Path(__file__).parent / "release_2" / "hanoi-work.zip"
    assert main(["restore", str(archive), str(tmp_path)]) == 0
    assert main(["update", str(tmp_path)]) == 0
    (lesson,) = (each for each in standings(tmp_path) if each.path.name.startswith("05"))
    assert sorted(set(lesson.checked)) == ["begun", "not-attempted", "right"]
    assert lesson.checked.count("right") == 2
    assert len(lesson.checked) == len(lesson.statuses) - 1  # the proof has no piece in the bar


def test_no_code_is_run_and_half_a_game_is_not_wrong(folder):
    edit(
        folder,
        1,
        three_disks='he.exercise("three-disks").answer("AC AB")',
        first_move='he.exercise("first-move").answer(open("ran", "w"))',
    )
    assert re.fullmatch(r"0 of \d, 1 begun, 1 not checked", line(progress(), 1))
    assert not (folder / "ran").exists()


def test_a_function_counts_until_it_is_edited(folder):
    (path,) = folder.glob("03_*")
    notebook = nbformat.read(path, as_version=4)
    setup = [cell.source for cell in notebook.cells].index("import hanoi_edu as he")
    notebook.cells[setup + 1 :] = cells(bank()["orange-pyramid"], solved=True)
    nbformat.write(execute(notebook), path)
    assert re.fullmatch(r"1 of \d", line(progress(), 3))
    edit(folder, 3, orange_pyramid="def oranges(n):\n    return 0")
    assert re.fullmatch(r"0 of \d, 1 not checked", line(progress(), 3))


def test_the_way_on_follows_the_lesson_last_worked_on(folder, capsys):
    assert "Go on with: 1. " in repr(progress())
    os.utime(edit(folder, 3, orange_pyramid="def oranges(n):\n    return 0"), (1, 1))
    os.utime(solve(folder, 1), (2, 2))
    solve(folder, 0)
    assert re.fullmatch(r"(\d) of \1, done", line(progress(), 1))
    assert re.search('href="(.*?)"', progress()._repr_html_())[1] == "02_states.ipynb"
    edit(folder, 3)
    prepare(folder, "en")
    assert "You last worked on: 3. " in capsys.readouterr().out


def test_a_damaged_file_costs_only_its_own_line(folder):
    solve(folder, 1)
    (folder / "02_states.ipynb").write_bytes(b'{"cells": [')
    assert line(progress(), 2) == "the file cannot be read" and "done" in line(progress(), 1)


def test_progress_and_update_need_nothing_that_a_browser_lacks(release_1):
    absent = [
        "nbformat",
        "jinja2",
        "matplotlib",
        "jupytext",
        "jupyter_server",
        "chardet",
        "psutil",
        "zmq",
    ]
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({absent}));"
        "from hanoi_edu.course import progress_map, updating;"
        "updating.update(None); print(progress_map.progress())"
    )
    shown = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], cwd=release_1)
    assert "2 not checked" in line(shown.decode(), 3)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_map_that_is_built_and_committed_counts_nothing(tmp_path, monkeypatch, language):
    he.set_language(language)
    monkeypatch.chdir(tmp_path)
    built = progress()
    monkeypatch.chdir(NOTEBOOKS / language.removeprefix("en"))
    assert progress() == built and not re.search(r"\d (of|/) \d", built.html)
    assert re.findall('href="(.*?)"', built.html) == [each.file for each in our_course().notebooks]


@pytest.mark.parametrize("dark", [False, pytest.param(True, marks=pytest.mark.thorough)])
def test_the_saved_map_shows_in_an_untrusted_notebook_and_leads_on(lab, folder, dark):
    solve(folder, 1)
    output = nbformat.v4.new_output("display_data", {"text/html": progress().html})
    tab = lab.open([nbformat.v4.new_code_cell(outputs=[output])], dark=dark, width=800)
    copy_lessons(tab.path.parent, "en")
    assert tab.axe(".he-progress") == []
    first, second = (tab.page.locator(".he-progress li").nth(i).bounding_box() for i in (0, 1))
    assert first["y"] == second["y"]
    tab.page.get_by_role("link", name="2. States").click()
    tab.page.get_by_role("tab", name="02_states.ipynb").wait_for()
