import json
import sys
import urllib.error
import urllib.request
from importlib.metadata import entry_points
from pathlib import Path

import nbformat
import pytest
from lab import NotebookTab, Server

from hanoi_edu.course.copying import copy_lessons
from hanoi_edu.course.lessons import NOTEBOOKS, folder_for
from hanoi_edu.course.saving import keep_stills
from hanoi_edu.course.start import menu_locale, split_arguments

WIDGET = "application/vnd.jupyter.widget-view+json"
LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
FOLDER = "我的 课程"


def contents(folder):
    return {path.name: sources(path) for path in folder.glob("*.ipynb")}


def sources(path):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells]


def originals(language):
    return contents(folder_for(language, NOTEBOOKS))


def test_a_second_start_adds_only_what_is_missing(tmp_path):
    first, added = copy_lessons(tmp_path / FOLDER, "en")
    assert (first.name, added) == ("00_start_here.ipynb", len([*NOTEBOOKS.glob("*.ipynb")]))
    assert contents(first.parent) == originals("en")
    first.write_bytes(b"my work, damaged")
    (first.parent / LESSONS[-1].name).unlink()
    assert copy_lessons(first.parent, "en") == (first, 1)
    assert first.read_bytes() == b"my work, damaged"
    assert sources(first.parent / LESSONS[-1].name) == sources(LESSONS[-1])


def test_a_copy_shows_the_opening_picture_and_gives_away_no_prediction(tmp_path):
    copy_lessons(tmp_path, "en")
    for lesson in LESSONS:
        cells = nbformat.read(tmp_path / lesson.name, as_version=4).cells
        (shown,) = [cell for cell in cells if cell.get("outputs")]
        assert "<img" in shown.outputs[0].data["text/html"]


@pytest.mark.parametrize("earlier, later", [("en", "zh"), ("zh", "en")])
def test_two_languages_share_a_folder(tmp_path, earlier, later):
    for _again in range(2):
        assert copy_lessons(tmp_path, earlier)[0].parent == tmp_path
        assert copy_lessons(tmp_path, later)[0].parent == tmp_path / later
    assert contents(tmp_path) == originals(earlier)
    assert contents(tmp_path / later) == originals(later)


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(OSError, match="is a file"):
        copy_lessons(tmp_path / "notes", "en")


@pytest.mark.parametrize(
    "words, folder, options",
    [
        ("", None, ""),
        ("--port 8899", None, "--port 8899"),
        ("--port 8899 mine", "mine", "--port 8899"),
        ("--port=8899 mine -y", "mine", "--port=8899 -y"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("mine --ServerApp.base_url /a", "mine", "--ServerApp.base_url /a"),
    ],
)
def test_the_folder_is_told_from_the_options(words, folder, options):
    assert split_arguments(words.split()) == (folder and Path(folder), options.split())


def test_a_name_with_spaces_needs_quotes():
    with pytest.raises(ValueError, match='"my course"'):
        split_arguments(["my", "course"])


def test_menus_follow_only_an_installed_pack():
    installed = "zh_CN" in entry_points(group="jupyterlab.languagepack").names
    assert menu_locale("zh") == ("zh_CN" if installed else None)
    assert menu_locale("tlh") is None


@pytest.mark.parametrize("metadata, kept", [({"hanoi_edu": {"format": 1}}, False), ({}, True)])
def test_only_our_notebooks_lose_their_widgets(metadata, kept):
    data = {WIDGET: {}, "text/html": "still"}
    cells = [{"cell_type": "markdown"}, {"outputs": [{"text": "printed"}, {"data": data}]}]
    keep_stills(model={"type": "notebook", "content": {"metadata": metadata, "cells": cells}})
    keep_stills(model={"type": "file", "content": "hanoi_edu"})
    assert (WIDGET in data, data["text/html"]) == (kept, "still")


def write_contrary_settings(home):
    """A user with no token, a save hook and another "python3" kernel."""
    config, kernel = home / "jupyter_config_dir", home / "jupyter_data_dir/kernels/python3"
    config.mkdir()
    (config / "jupyter_server_config.py").write_text(
        "c.IdentityProvider.token = ''\n"
        "c.ContentsManager.pre_save_hook = "
        "lambda model, **_: model['content']['metadata'].update(hooked=True)\n",
        encoding="utf-8",
    )
    kernel.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")


def test_start_in_chinese_then_run_and_save(browser, tmp_path):
    write_contrary_settings(tmp_path)
    command = ("-m", "hanoi_edu", "start", FOLDER, "--lang", "zh")
    with Server(tmp_path, command, PYTHONIOENCODING="ascii", JUPYTER_PREFER_ENV_PATH="0") as server:
        assert server.info["hostname"] == "127.0.0.1"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            direct.open(server.info["url"] + "api/contents")
        path = server.root / FOLDER / "00_start_here.ipynb"
        tab = NotebookTab(browser, server.url(), path)
        if menu_locale("zh"):
            assert tab.page.locator(".lm-MenuBar-itemLabel").first.inner_text() == "文件"
        tab.set_source(0, "# My notes")
        tab.run_all()
        assert tab.page.locator(".he").count() > 0
        assert tab.exceptions() == tab.errors == tab.outside == []
        tab.set_source(6, "he.board('ABD')")
        tab.run(6)
        (refusal,) = tab.exceptions()
        assert "第 1 行" in refusal and "rules.py" not in refusal
        assert tab.cell(6).locator(".cm-lineNumbers").is_visible()
        kernels = tab.page.evaluate("jupyterapp.serviceManager.kernelspecs.specs.kernelspecs")
        assert kernels["python3"]["argv"][0] == sys.executable
        saved = tab.save()
        assert saved.metadata.hooked and WIDGET not in nbformat.writes(saved)
        assert saved.cells[0].source == "# My notes"
        tab.close()


@pytest.mark.parametrize("ours", [True, False])
@pytest.mark.thorough
def test_plain_jupyterlab_shows_the_still_the_next_day(lab, ours):
    """A notebook that does not use the course is left alone, and shows what the fault is like."""
    plain = "import ipywidgets\nipywidgets.IntSlider()"
    cell = nbformat.v4.new_code_cell("import hanoi_edu as he\nhe.play(3)" if ours else plain)
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    metadata |= {"hanoi_edu": {"format": 1}} if ours else {}
    tab = lab.open(nbformat.v4.new_notebook(cells=[cell], metadata=metadata))
    tab.run_all()
    tab.save()
    tab.close()  # and its kernel with it
    output = lab.reopen(tab.path).output(0)
    shown = output.locator("img").or_(output.get_by_text("model not found")).first
    assert (shown.evaluate("element => element.tagName") == "IMG") == ours
