"""The second visit: answer, save, stop the kernel, and look at the page before any cell runs."""

import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from our_bank import bank
from playwright.sync_api import expect

from hanoi_edu.exercises.cells import cells
from hanoi_edu.language import speaking
from hanoi_edu.widgets.cards.saved import saved_statuses

IMPORT = "import hanoi_edu as he"
PATIENT = {"timeout": 60_000}
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
    "AAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
RELEASE_1_HANDOUT = Path(__file__).parents[1] / "classroom/format_1_moves/handout.json"
ORANGES, MOVES, CHOICE = (bank()[id] for id in ("orange-pyramid", "list-of-moves", "legal-move"))
WRONG_OPTION = CHOICE.wrong_answers()[0]


@pytest.fixture
def lab(lab):
    """These tests must hold with no server hook, which acts only on `metadata.hanoi_edu`."""
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}

    def open_own(content, **options):
        content = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in content]
        for cell in content:
            cell.metadata.pop("tags", None)  # release 1's cells had none
        return lab.open(new_notebook(cells=content, metadata={"kernelspec": kernelspec}), **options)

    lab.open_own = open_own
    return lab


def shows(place, words):
    expect(place).to_contain_text(words, **PATIENT)


def has_status(place, status):
    expect(place.locator(".he-card")).to_have_attribute("data-status", status, **PATIENT)


def give(card, exercise, answer):
    if exercise.kind == "play":
        for peg in answer.replace(" ", ""):
            card.locator(f"[data-peg={peg}]").click()
    else:
        card.locator(f"[data-option={answer}]").click()


@pytest.mark.parametrize("app", ["lab", pytest.param("notebook", marks=pytest.mark.thorough)])
def test_no_saved_verdict_stands_beside_another_answer(lab, app):
    lab.app = app
    choice, board = cells(CHOICE, solved=True)[1], cells(bank()["three-disks"])[1]
    solved = [cell for each in (ORANGES, MOVES) for cell in cells(each, solved=True)[1:]]
    watch = "he.watch(oranges, 2)"
    tab = lab.open_own([IMPORT, choice, board, *solved, watch, "he.scorecard()"])
    tab.run_all()
    shows(tab.output(8), "3 of 4")
    give(tab.output(1), CHOICE, WRONG_OPTION)
    give(tab.output(2), bank()["three-disks"], "AC AB")
    tab.set_source(3, ORANGES.starter)
    shows(tab.output(8), "1 of 4")
    assert "code has changed" in tab.output(4).get_attribute("data-he-warning")
    expect(tab.output(4).locator(".he-card-verdict")).to_be_visible()
    tab.set_source(5, MOVES.starter)
    tab.set_source(5, MOVES.solution)  # an edit that is undone costs nothing
    tab.wait_idle()
    assert list(saved_statuses(tab.save()).values()) == ["wrong", "begun", "begun", "right"]
    assert "widget-view" not in tab.path.read_text(encoding="utf-8")

    tab = lab.next_day(tab)
    seen = [tab.output(place).inner_text() for place in range(9)]
    assert "✗ Not this one" in seen[1] and "Right" not in seen[1]
    assert "Not finished yet" in seen[2] and "Run this cell" in seen[2]
    assert "code has changed" in seen[4] and "✓" not in seen[4]
    assert "✓" in seen[6] and "1 of 4" in seen[8]
    assert tab.output(7).locator("img").count() and "model not found" not in seen[7]

    tab.run(2)
    shows(tab.output(2), "Moves: 2")
    has_status(tab.output(2), "begun")

    tab.run(5)
    tab.run(6)
    tab.set_source(5, MOVES.solution.replace("hanoi_list", "moves"))
    tab.run(5)
    tab.run(6)
    renamed = re.compile("No cell defines hanoi_list any more")
    expect(tab.output(6)).to_have_attribute("data-he-warning", renamed, **PATIENT)
    expect(tab.output(6).locator(".he-card-verdict")).to_be_hidden()
    assert renamed.match(tab.save().cells[6].outputs[0].data["text/plain"])
    tab.set_source(5, MOVES.solution)

    tab.set_source(3, ORANGES.solution.replace(":", "", 1))
    tab.run_all()
    shows(tab.output(4), "could not read the cell")
    has_status(tab.output(6), "right")
    shows(tab.output(8), "1 of 4")

    tab.set_source(3, "oranges = lambda n: n and n * n + oranges(n - 1)")
    tab.run(3)
    tab.run(4)
    shows(tab.output(8), "2 of 4")


@pytest.mark.thorough
def test_release_1s_verdicts_are_kept_with_a_doubt_until_the_answer_changes(lab):
    old = {"text/plain": "Right.", "text/html": '<div class="he-feedback"><p>✓ Right.</p></div>'}
    notebook = nbformat.read(RELEASE_1_HANDOUT, as_version=4)
    place = max(i for i, cell in enumerate(notebook.cells) if ".check(" in cell.source)
    notebook.cells[place].outputs = [new_output("execute_result", old, execution_count=1)]
    tab = lab.open(notebook)
    shows(tab.output(place), "✓ Right.")
    expect(tab.output(place)).to_have_attribute("data-he-warning", re.compile("earlier"), **PATIENT)
    assert saved_statuses(tab.save()) == {}
    tab.set_source(place - 1, tab.source(place - 1) + "\n# changed")
    assert "Right" not in str(tab.save().cells[place].outputs)

    # The teacher's own exercises are loaded too, though no cell above has run.
    tab.run(place - 1)
    tab.run(place)
    expect(tab.output(place).locator(".he-card")).to_be_visible(**PATIENT)
    assert tab.exceptions() == []


def test_a_proof_opens_with_a_click_and_is_shown_as_typed(lab):
    proof = next(each for each in bank().values() if each.kind == "written")
    with speaking("zh"):  # test_typing.py has an English one
        answer, card = cells(proof)[1:]
    answer.attachments = {"photo.png": {"image/png": PIXEL}}
    tab = lab.open_own([IMPORT, answer, card, new_markdown_cell("3*3*3")])
    lines = ["1. Base: n<k, a_1 + b_1", "3*3^(n-1) = 2*3^(n-1) + 3^(n-1)", "# so $", "", "- 2**n"]
    keyboard, rendered = tab.page.keyboard, tab.cell(1).locator(".jp-RenderedMarkdown")
    rendered.dblclick(position={"x": 100, "y": 20})
    keyboard.type("ab")
    assert tab.source(1) == f"<!-- answer: {proof.id} -->\n\nab"
    keyboard.press("Control+a")
    keyboard.insert_text("\n".join([*lines, "$2*F(n_1)*2$ ![photo](attachment:photo.png)"]))
    keyboard.press("Shift+Enter")
    assert tab.source(1).startswith("1. Base")

    tab.save()
    tab.clear()
    tab.switch_to(tab.path, lab.address(tab.path))
    rendered = tab.cell(1).locator(".jp-RenderedMarkdown")
    expect(rendered.locator("mjx-container")).to_have_count(1, **PATIENT)
    assert rendered.inner_text().split("\n")[:5] == lines
    assert rendered.locator("img").evaluate("image => image.naturalWidth") == 1
    assert tab.cell(3).locator(".jp-RenderedMarkdown").inner_text().strip() == "333"
    rendered.click(position={"x": 300, "y": 10})
    tab.page.keyboard.type("ab")
    assert tab.source(1).endswith("photo.png)ab") and len(tab.save().cells) == 4


def test_keys_do_what_a_card_says(lab):
    typed = cells(bank()["wasted-moves"])[1]
    tab = lab.open_own([IMPORT, typed, "he.play(2)", new_markdown_cell("The end.")])
    keyboard = tab.page.keyboard
    tab.run(1)
    box = tab.output(1).get_by_label("Your answer")
    box.click()
    keyboard.type("247 more moves")
    keyboard.press("Enter")
    has_status(tab.output(1), "right")
    keyboard.press("Control+a")
    keyboard.press("Delete")
    keyboard.press("Control+z")
    expect(box).to_have_value("247 more moves")
    assert tab.source(1).endswith('.answer("247 more moves")')

    tab.cell(2).locator(".cm-content").click()
    keyboard.press("Shift+Enter")
    expect(tab.output(2).get_by_text("type the pegs' letters")).to_be_visible(**PATIENT)
    keyboard.type("abacbc")
    shows(tab.output(2), "Solved!")
    assert len(tab.save().cells) == 4
    tab.cell(3).click()
    expect(tab.output(2).get_by_text("type the pegs' letters")).to_be_hidden()
