"""A written answer is found whatever the learner has done to its cell."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell
from our_bank import bank

from hanoi_edu.classroom.assigning.handouts import exercise_cells
from hanoi_edu.exercises.cells import cells
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import speaking

PROOF = bank()["prove-the-detour"]
OTHER = replace(PROOF, id="证明.2")
TEXT = "### Step 1: base\n3*3^(n-1) < a_1"


@pytest.fixture(params=["lesson en", "lesson zh", "handout en"])
def notebook(request):
    """Two blank proofs, with their answers in cells 1 and 5. A lesson's prose follows each."""
    kind, language = request.param.split()
    made = []
    with speaking(language):
        for each in (PROOF, OTHER):
            made += (
                cells(each, number="5.3") if kind == "lesson" else exercise_cells(each, 1, False)
            )
            made.append(new_markdown_cell("More prose." * (kind == "lesson")))
    return made


def written(notebook):
    work = Submission.from_notebook({"cells": notebook})
    return [work.answer_text(each) for each in (PROOF, OTHER)]


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_proof_needs_no_marker(notebook, has_ids):
    for cell in notebook * (not has_ids):
        del cell["id"]
    assert written(notebook) == ["", ""]
    notebook[1].source = TEXT
    assert written(notebook) == [TEXT, ""]
    notebook[5].source = "Second."
    assert written(notebook) == [TEXT, "Second."]


@pytest.mark.parametrize("cell_type", ["markdown", "raw", "code"])
def test_its_cell_counts_alone_and_of_any_type(notebook, cell_type):
    notebook[5].update(source=TEXT, cell_type=cell_type)
    assert written([notebook[5], notebook[4]]) == ["", TEXT]


def test_a_new_cell_may_take_its_place(notebook):
    notebook[1] = new_markdown_cell(TEXT)
    assert written(notebook) == [TEXT, ""]


def test_text_copied_with_another_proofs_marker_stays_where_it_was_pasted(notebook):
    notebook[5].source = f"<!-- answer: {PROOF.id} -->\n\n{TEXT}"
    assert written(notebook) == ["", TEXT]


@pytest.mark.parametrize("deleted", [[0], [1], [2], [1, 2], [0, 1, 2], [2, 4], [2, 4, 5], [4, 5]])
def test_our_own_words_are_never_taken_for_a_proof(notebook, deleted):
    assert written([cell for at, cell in enumerate(notebook) if at not in deleted]) == ["", ""]


@pytest.mark.parametrize("rest", ["", "<!--", "<!-- answ", "<!-- answer: prove-the-detour --"])
def test_a_half_deleted_marker_is_no_proof(notebook, rest):
    notebook[1].source = rest
    assert written(notebook) == ["", ""]


def test_release_1s_proof_counts_without_its_marker():
    path = Path(__file__).parents[1] / "course/release_1/05_counting_moves.zh.json"
    notebook = json.loads(path.read_bytes())["cells"]
    next(cell for cell in notebook if cell["id"] == f"{PROOF.id}-answer")["source"] = TEXT
    assert written(notebook) == [TEXT, ""]
