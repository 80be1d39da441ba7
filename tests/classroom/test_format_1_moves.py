"""Release 1.0.0 wrote format_1_moves/, with Hanoi and Moves checks. Never regenerate it."""

import re
import shutil
from pathlib import Path

import pytest
from classroom.school import answered, grade, read, write_folder
from IPython.core.interactiveshell import InteractiveShell

STORED = Path(__file__).with_name("format_1_moves")
NEVER_SWAPS = """
def own_tower(n, source, spare, target):
    if n > 0:
        own_tower(n - 1, source, spare, target)
        print(source, "->", target)
        own_tower(n - 1, source, spare, target)
"""


@pytest.fixture
def shell():
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


def code_cells(notebook):
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    return {cell["id"]: "".join(cell["source"]) for cell in cells}


def test_the_assignment_still_grades(tmp_path, quick_start):
    hw, key = shutil.copytree(STORED, tmp_path / "hw1"), read(STORED / "key.json")
    notebooks = {
        "right.ipynb": answered(key, "right"),
        "wrong.ipynb": answered(key, "wrong", own_tower_answer=NEVER_SWAPS),
        "blank.ipynb": answered(read(STORED / "handout.json"), "blank"),
    }
    rows = grade(hw, write_folder(tmp_path / "in", notebooks))
    scores = {name: row["score"] for name, row in rows.items()}
    assert scores == {"right": "12", "wrong": "10", "blank": "0"}


def test_the_handouts_checks_still_run(shell):
    results = [shell.run_cell(cell) for cell in code_cells(read(STORED / "key.json")).values()]
    shown = [getattr(each.result, "feedback", each.result) for each in results]
    assert all(each.success for each in results)
    assert [each.status for each in shown if hasattr(each, "status")] == ["right"] * 7


@pytest.mark.parametrize("spoiled", [False, True])
def test_the_nbgrader_notebook_still_tests(shell, spoiled):
    cells = code_cells(read(STORED / "nbgrader.json"))
    if spoiled:
        cells["own-tower-answer"] = NEVER_SWAPS
    failed = [
        name
        for name, source in cells.items()
        if not shell.run_cell(re.sub("(?m)^### .*", "", source), store_history=True).success
    ]
    assert failed == (["own-tower-test"] if spoiled else [])
