"""Real key presses in JupyterLab, and what the page and the saved file then say."""

import re
from pathlib import Path

import nbformat
import pytest
from lab import PANEL
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from our_bank import bank
from playwright.sync_api import expect

from hanoi_edu.course.copying import copy_lessons
from hanoi_edu.course.progress import standings
from hanoi_edu.exercises.cells import cells
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.widgets.cards.saved import saved_statuses, status_of

IMPORT = "import hanoi_edu as he"
PATIENT = {"timeout": 60_000}
BOX, BOARD, CHOICE, ORANGES, PROOF = (
    bank()[name]
    for name in ("warm-up", "three-disks", "legal-move", "orange-pyramid", "prove-the-detour")
)


def shows(place, words):
    expect(place).to_contain_text(words, **PATIENT)


def has_status(place, status):
    expect(place.locator(".he-card")).to_have_attribute("data-status", status, **PATIENT)


def shift_enter(tab, place):
    tab.cell(place).locator(".cm-content").click()
    tab.page.keyboard.press("Shift+Enter")


def saved(tab, *exercises):
    """What `hanoi-edu progress` makes of the file."""
    notebook = tab.save()
    work, verdicts = Submission.from_notebook(notebook), saved_statuses(notebook)
    return [status_of(work, each, verdicts.get(each.id)) for each in exercises]


def test_keys_typed_straight_after_shift_enter_go_to_the_card(lab):
    box, board, choice = (cells(each)[1] for each in (BOX, BOARD, CHOICE))
    slow = "import time; time.sleep(1)"
    tab = lab.open([IMPORT, slow, box, new_markdown_cell("Prose."), board, choice])
    keyboard = tab.page.keyboard
    shift_enter(tab, 1)
    keyboard.press("Shift+Enter")  # the card cannot appear before these keys
    for key in ("4", "Backspace", "5", "Enter"):
        keyboard.press(key)
    has_status(tab.output(2), "right")
    expect(tab.output(2).get_by_label("Your answer")).to_be_focused()

    keyboard.press("Shift+Enter")
    expect(tab.output(2).locator("input.he-awaits-key")).to_be_visible(**PATIENT)
    keyboard.type("12")
    assert tab.source(2).endswith('.answer("12")')

    for _ in range(3):  # on down the page, from inside the box
        keyboard.press("Shift+Enter")
    keyboard.type("acab")
    shows(tab.output(4), "Moves: 2")
    keyboard.press("Shift+Enter")
    keyboard.press("Shift+Enter")  # the last cell: Jupyter opens a new one below
    keyboard.type(CHOICE.reference_answer())
    has_status(tab.output(5), "right")
    assert [tab.source(3), tab.source(6), len(tab.save().cells)] == ["Prose.", "", 7]

    tab.run_all()
    assert not tab.page.evaluate("document.activeElement.closest('.he')")
    tab.set_source(2, 'he.exercise("no-such-exercise").answer(None)')
    shift_enter(tab, 2)
    tab.wait_idle()
    keyboard.press("2")  # there is no card, so the notebook has its keys again
    assert tab.source(3) == "## Prose." and tab.errors == []


@pytest.mark.thorough
@pytest.mark.parametrize("has_ids", [True, False])
def test_a_proof_needs_no_marker_on_the_page(lab, has_ids):
    made = cells(PROOF)
    for place, cell in enumerate(made * (not has_ids)):
        cell.id = f"pasted-{place}"
    tab = lab.open([IMPORT, *made, new_markdown_cell("3*3*3"), f"he.scorecard({PROOF.lesson})"])
    keyboard, typed = tab.page.keyboard, "*By induction* 3*3^(n-1) = 2*3^(n-1) + a_1<b_1"
    tab.run(5)
    shows(tab.output(5), "not written yet")
    tab.cell(1).click()
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(tab.cell(2).locator(".cm-content")).to_be_focused()
    keyboard.type("ab")
    assert tab.source(2) == f"<!-- answer: {PROOF.id} -->\n\nab"
    keyboard.press("Control+a")
    keyboard.insert_text(typed)
    with tab.page.expect_response(
        lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url
    ):
        keyboard.press("Control+s")
    assert Submission.from_bytes(tab.path.read_bytes()).answer_text(PROOF) == typed

    tab.close()
    tab = lab.reopen(tab.path)
    expect(tab.cell(2).locator(".he-proof")).to_have_text(typed, **PATIENT)
    expect(tab.cell(4).locator(".jp-RenderedMarkdown")).to_have_text("333")
    shows(tab.output(5), "written; no automatic check")
    assert tab.errors == []


@pytest.mark.thorough
def test_the_scorecard_counts_what_the_saved_file_does(lab):
    exercises = BOX, BOARD, ORANGES
    answers = cells(BOX)[1], cells(BOARD)[1], *cells(ORANGES, solved=True)[1:]
    tab = lab.open([IMPORT, *answers, "he.scorecard()"])

    def both_count(right):
        shows(tab.output(5), f"Right so far: {right} of 3")
        assert saved(tab, *exercises).count("right") == right

    def clear(place):
        tab.page.evaluate(f"{PANEL}.model.cells.get({place}).clearExecution()")

    tab.run_all()
    tab.output(1).get_by_label("Your answer").fill("5")
    tab.page.keyboard.press("Enter")
    tab.output(2).locator("[data-peg=A]").click()
    tab.page.keyboard.type("bacbcabcacbab")
    has_status(tab.output(2), "wrong")  # the whole tower is on B
    both_count(2)

    tab = lab.next_day(tab)
    shows(tab.output(1), "✓ Right")
    shows(tab.output(2), "✗ After 7 moves")
    assert "Peg B: disks 3, 2, 1" in tab.output(2).locator("img").first.get_attribute("alt")
    both_count(2)
    tab.run(2)  # a new kernel knows neither `he` nor the other answers
    tab.run(5)
    both_count(2)
    assert saved(tab, *exercises) == ["right", "wrong", "right"]
    clear(1)
    both_count(2)
    clear(4)
    both_count(1)
    tab.set_source(1, tab.source(1).replace("5", "6"))
    shows(tab.output(5), "Right so far: ? of 3")
    tab.set_source(1, tab.source(1).replace("6", "5"))

    tab.run_all()
    both_count(2)
    tab.command("notebook:clear-all-cell-outputs")
    tab.run(5)
    both_count(1)
    tab.set_source(1, "")
    both_count(0)
    assert tab.errors == []


@pytest.mark.thorough
def test_release_1s_lesson_scores_as_in_progress(lab):
    path = Path(__file__).parents[1] / "course/release_1/03_plan_to_function.en.json"
    notebook = nbformat.read(path, as_version=4)
    place = next(at for at, cell in enumerate(notebook.cells) if "he.scorecard" in cell.source)
    tab = lab.open(notebook, name="03_plan_to_function.ipynb")
    tab.run(place)
    tab.save()
    (lesson,) = (each for each in standings(tab.path.parent) if each.path == tab.path)
    assert lesson.facts[0] == "1 of 6"
    shows(tab.output(place), "Right so far: 1 of 6")


@pytest.mark.thorough
def test_a_saved_map_has_links_and_no_numbers(lab):
    tab = lab.open([IMPORT, "he.progress()"], name="map.ipynb")
    copy_lessons(tab.path.parent, "en")
    tab.run_all()
    shows(tab.output(1), "Notebooks done: 0 of")
    assert "Notebooks done" not in str(tab.save())
    shows(tab.output(1), "Notebooks done: 0 of")
    tab.output(1).get_by_role("link", name="1. The puzzle", exact=True).click()
    tab.page.wait_for_function(f"{PANEL}.context.path.endsWith('01_the_puzzle.ipynb')")
    tab.finish(f"{PANEL}.context.ready.then(() => {PANEL}.context.save())")
    shows(tab.page.locator(".he-progress"), "Run this cell to see how far you are.")
    assert not re.search(r"\d of \d|Go on", tab.page.locator(".he-progress").text_content())


@pytest.mark.thorough
def test_an_old_map_and_an_old_diagnosis_are_not_taken_for_todays(lab):
    def shown(html):
        return [new_output("execute_result", {"text/html": html}, execution_count=1)]

    old_map = Path(__file__).with_name("release_2_map.html").read_text(encoding="utf-8")
    correct = '<div class="he-feedback"><p><b>✓ Correct.</b></p></div>'
    outputs = {"he.progress()": old_map, "he.diagnose(hanoi)": correct}
    old = [new_code_cell(source, outputs=shown(html)) for source, html in outputs.items()]
    tab = lab.open([IMPORT, "def hanoi(n): ...", *old])
    expect(tab.output(2).get_by_role("link")).to_have_count(31)
    assert not re.search(r"\d of \d|Go on", tab.output(2).inner_text())
    expect(tab.output(3)).to_have_attribute("data-he-warning", re.compile("earlier"), **PATIENT)
    tab.set_source(1, "def hanoi(n): 0")
    tab.save()
    assert "Correct" not in str(nbformat.read(tab.path, as_version=4))
