import json
import os
import shutil
from copy import deepcopy

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from hanoi_edu.cli import main
from hanoi_edu.course import lessons, updating
from hanoi_edu.course.merging import merge
from hanoi_edu.course.originals import listing, originals
from hanoi_edu.course.start import prepare
from hanoi_edu.exercises.course import our_course

THIRD, FIFTH = "03_plan_to_function.ipynb", "zh/05_counting_moves.ipynb"
NOTE = "so it was kept"


def read(path):
    notebook = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    nbformat.validate(json.loads(path.read_bytes()))
    return notebook


def sources(path):
    return [cell.source for cell in read(path).cells]


def files(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*.ipynb")}


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Installs a release of two lessons, and then a later one at each call. It rewords every cell
    that is no exercise's, which changes its id, and adds a cell."""
    root = tmp_path / "installed"
    (root / "zh").mkdir(parents=True)
    for name in (THIRD, FIFTH):
        for folder in ("", "zh"):
            base = os.path.basename(name)
            shutil.copy(lessons.NOTEBOOKS / folder / base, root / folder / base)
    monkeypatch.setattr(lessons, "NOTEBOOKS", root)

    def release(mark):
        for path in root.rglob("*.ipynb"):
            notebook = read(path)
            for cell in notebook.cells:
                if "-" not in cell.id:
                    cell.update(id=cell.id + mark, source=f"{cell.source}\n# {mark}")
            notebook.cells.insert(3, new_markdown_cell(f"New in {mark}", id=f"new{mark}"))
            notebook.metadata.hanoi_edu.cells = listing(notebook.cells)
            nbformat.write(notebook, path)
        return root

    return release


def test_work_from_release_1_survives_two_rewordings(release_1, publish):
    before = files(release_1)
    old = {cell.id: cell.source for cell in read(release_1 / THIRD).cells}
    answers = ["there-and-back", "order-the-plan", "fill-the-calls", "orange-pyramid"]
    own = [old[name] for name in ("ff1e30290c", "my-call", "my-notes")]
    for mark in ("two", "three"):
        installed = publish(mark)
        assert main(["update", str(release_1)]) == 0
        cells, shipped = read(release_1 / THIRD).cells, sources(installed / THIRD)
        now = {cell.id: cell.source for cell in cells}
        assert all(now[f"{name}-answer"] == old[f"{name}-answer"] for name in answers)
        extra = [c.source for c in cells if c.source not in shipped and "-answer" not in c.id]
        assert NOTE in extra[0] and extra[1:] == own
        assert len(cells) == len(shipped) + len(extra)
        texts = list(now.values())
        assert texts[texts.index(old["my-call"]) - 1].startswith("def hanoi(")
        assert texts[texts.index(own[0]) - 2].startswith("def weight(")
        chinese = sources(release_1 / FIFTH)
        assert len(chinese) == len(sources(installed / FIFTH)) and f"New in {mark}" in chinese
        assert any("假设 3*3^(n-1) 成立。" in text for text in chinese)
    for path, content in before.items():
        assert (release_1 / path.parent / "before-update" / path.name).read_bytes() == content
    assert (release_1 / "before-update/03_plan_to_function-2.ipynb").exists()


def test_verdicts_that_may_be_stale_are_dropped(release_1, publish):
    publish("two")
    assert "Right" in str(read(release_1 / THIRD).cells[9].outputs)
    main(["update", str(release_1)])
    cards = [cell for cell in read(release_1 / THIRD).cells if "he.exercise(" in cell.source]
    assert "he-feedback" not in str(read(release_1 / THIRD).cells)
    checked = [
        cell for cell in cards if "check(oranges)" in cell.source or "1, 2, 3" in cell.source
    ]
    assert len(checked) == 2 and all("Run all cells" in str(cell.outputs) for cell in checked)


def test_start_says_when_to_update_and_a_second_update_does_nothing(release_1, publish, capsys):
    publish("two")
    prepare(release_1, "en")
    assert "1 lesson is out of date" in capsys.readouterr().out
    main(["update", str(release_1)])
    assert "Reload Notebook from Disk" in capsys.readouterr().out
    after = files(release_1)
    prepare(release_1, "en")
    assert main(["update", str(release_1)]) == 0
    said = capsys.readouterr().out
    assert "up to date" in said and "out of date" not in said and files(release_1) == after


@pytest.mark.parametrize("stop_at", range(6))
def test_an_update_may_be_stopped_at_any_write(release_1, publish, tmp_path, monkeypatch, stop_at):
    publish("two")
    before, whole = files(release_1), shutil.copytree(release_1, tmp_path / "whole")
    main(["update", str(whole)])
    allowed = iter(range(stop_at))

    def stop(descriptor):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", stop)
        assert main(["update", str(release_1)]) == 130
    for path, content in files(release_1).items():
        assert content in (before.get(path), files(whole)[path])
    assert main(["update", str(release_1)]) == 0
    assert files(release_1) == files(whole) and not list(release_1.rglob(".*"))


def test_a_lesson_that_is_saved_meanwhile_is_left_alone(release_1, publish, monkeypatch, capsys):
    publish("two")
    newest = (release_1 / THIRD).read_bytes().replace(b"My notes", b"My newest notes")

    def save_first(*arguments):
        (release_1 / THIRD).write_bytes(newest)
        return merge(*arguments)

    monkeypatch.setattr(updating, "merge", save_first)
    assert main(["update", str(release_1)]) == 1
    assert "saved during the update" in capsys.readouterr().out
    assert (release_1 / THIRD).read_bytes() == newest


@pytest.mark.parametrize("content", [b"", b'{"cells": [', b"[]", b'{"cells": [3]}'])
def test_a_damaged_lesson_is_named_and_costs_only_itself(release_1, publish, capsys, content):
    publish("two")
    (release_1 / THIRD).write_bytes(content)
    assert main(["update", str(release_1)]) == 1
    assert f"{THIRD}. It is not a readable notebook" in capsys.readouterr().out
    assert (release_1 / THIRD).read_bytes() == content
    assert "New in two" in sources(release_1 / FIFTH)


def test_an_older_installation_leaves_a_newer_folder_alone(tmp_path, publish, monkeypatch):
    prepare(tmp_path / "course", "en")
    before = files(tmp_path / "course")
    publish("older")
    monkeypatch.setattr(updating, "__version__", "0.9.0")
    main(["update", str(tmp_path / "course")])
    assert files(tmp_path / "course") == before


def test_cells_that_lost_their_ids_are_known_by_their_text(release_1, publish):
    installed = publish("two")
    notebook = json.loads((release_1 / THIRD).read_bytes())
    for cell in notebook["cells"]:
        del cell["id"]
    (release_1 / THIRD).write_text(json.dumps(notebook), encoding="utf-8")
    main(["update", str(release_1)])
    texts = sources(release_1 / THIRD)
    assert [text for text in texts if "def oranges" in text] == ["def oranges(n):\n    return 0"]
    assert len(texts) == len(sources(installed / THIRD)) + 3


EDITS = st.lists(st.sampled_from(["keep", "change", "delete", "add"]), min_size=6, max_size=6)


def edited(cells, edits, author):
    for cell, edit in zip(deepcopy(cells), edits, strict=True):
        if edit == "change":
            cell.source += f" {author}"
            cell.id += "x" * (author == "we" and "-" not in cell.id)
        if edit != "delete":
            yield cell
        if edit == "add":
            yield new_code_cell(f"after {cell.id} {author}", id=f"{author}{cell.id[0]}")


@given(EDITS, EDITS)
def test_a_merge_holds_the_learners_cells_and_ours_and_nothing_outdated(theirs, ours):
    ids = ["a", "b-statement", "c-answer", "d", "e", "f-check"]
    base = [new_code_cell(f"cell {name}", id=name) for name in ids]
    old = new_notebook(cells=[*edited(base, theirs, "learner")])
    old.metadata.hanoi_edu = {"cells": listing(base)}
    new = new_notebook(cells=[*edited(base, ours, "we")], metadata={"hanoi_edu": {}})
    cells = merge(old, originals(old, "", "en"), new, our_course())["cells"]
    texts = [cell["source"] for cell in cells if NOTE not in cell["source"]]
    work = [cell.source for cell in old.cells if "learner" in cell.source]
    assert [text for text in texts if "learner" in text] == work
    replaced = {text.removesuffix(" learner") for text in work}
    replaced |= {"cell c-answer we"} if "cell c-answer" in replaced else set()
    wanted = [cell.source for cell in new.cells if cell.source not in replaced]
    assert [text for text in texts if "learner" not in text] == wanted
    assert len({cell["id"] for cell in cells}) == len(cells)
