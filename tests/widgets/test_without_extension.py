"""Editors that lack our extension. nbclassic stands for VS Code and Colab."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from classic import ClassicTab
from nbformat import reads
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

import hanoi_edu as he
from hanoi_edu.classroom.assigning.handouts import handout
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.course.copying import fresh_copy
from hanoi_edu.course.progress import standings
from hanoi_edu.exercises.loading import load_file
from hanoi_edu.widgets.assets import FRONT

ROOT = Path(__file__).parents[2]
PLAY, PREDICT, CHOOSE, ORDER, CODE, WRITTEN = load_file(
    ROOT / "tests/exercises/sample_exercises.py"
).values()
PATIENT = {"timeout": 60_000}
OLD = "out of date"
FAULTY = (
    "def total(items):\n    return items[0] + total(items[1:]) if len(items) > 2 else max(items)"
)
DIAGNOSE = "he.diagnose(total, examples=[([1, 2, 3, 4, 5], 15)])"


@pytest.fixture
def classic(server, browser):
    tabs = []

    def open_copy(*arguments):
        tabs.append(ClassicTab(server, browser, *arguments))
        return tabs[-1]

    yield open_copy
    for tab in tabs:
        tab.close()


def give(card, answer):
    return card._reply({"do": "check", "answer": answer, "isWritten": False})["verdict"]


def counted(exercise):
    rows = he.scorecard().metadata["rows"]
    return next(row["status"] for row in rows if row["exercise"] == exercise.id)


@pytest.mark.parametrize("exercise", [PLAY, PREDICT, CHOOSE, ORDER], ids=lambda each: each.kind)
def test_an_answer_counts_only_in_its_cell(exercise):
    right = exercise.spelled(exercise.reference_answer())
    card = he.exercise(exercise).answer(None)
    verdict = give(card, right)
    assert verdict["status"] == counted(exercise) == "not-in-cell"
    assert "✓" not in verdict["html"]
    assert card._reply({"do": "recall"})["verdict"] == verdict

    card = he.exercise(exercise).answer(right)
    assert give(card, "x")["status"] != "right"
    assert give(card, right)["status"] == counted(exercise) == "right"


def test_every_view_has_the_metadata_that_colab_needs(monkeypatch):
    manager = SimpleNamespace(_installed_url="the manager")
    output = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=manager)
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    for view in (he.play(2), he.explore(he.board, n=(1, 3)), he.exercise(PREDICT).answer(1)):
        ours = view._repr_mimebundle_()[1]["application/vnd.jupyter.widget-view+json"]
        assert ours == {"colab": {"custom_widget_manager": {"url": "the manager"}}}


def test_only_the_lines_of_the_call_are_copied(browser):
    cases = {
        'x = 1\nhe.exercise("q").answer(None)  # me\ny = 2': 'he.exercise("q").answer("7")  # me',
        'he.exercise(\n    "q",\n).answer(\n    3\n)\n': 'he.exercise(\n    "q",\n).answer("7")',
        'he.exercise("q").answer(2 + 2)': None,
    }
    with browser.new_page() as page:
        page.add_script_tag(path=FRONT / "card-source.js")
        call = "source => editedCall(source, (text) => answerEdit(text, 'q', '7'))"
        assert {source: page.evaluate(call, source) for source in cases} == cases


def test_a_handout_from_the_card_to_the_last_cell(classic):
    notebook = handout(Assignment.deal("hw1", [he.exercise("warm-up")._exercise, CODE], []))
    notebook.cells.insert(-1, new_code_cell("he.scorecard()", id="scores"))
    tab = classic(notebook, "hw1.ipynb")
    tab.run_all()
    card = tab.output("warm-up-answer").locator(".he-card")
    card.get_by_role("textbox").press_sequentially("5\n")
    expect(card).to_have_attribute("data-status", "not-in-cell", **PATIENT)
    tab.save()
    tab.run("scores", "saved")
    expect(tab.output("scores")).to_contain_text("only in the card", **PATIENT)
    expect(tab.output("saved")).to_contain_text("With an answer: 0.", **PATIENT)

    card.get_by_role("button", name="Copy").click()
    expect(card).to_contain_text("Copied.")
    tab.paste_over("warm-up-answer")
    tab.set_source("s-code-answer", CODE.solution)
    tab.run("warm-up-answer", "s-code-answer", "s-code-check", "scores")
    for each in ("warm-up-answer", "s-code-check"):
        expect(tab.output(each).locator(".he-card")).to_have_attribute(
            "data-status", "right", **PATIENT
        )
        expect(tab.output(each).get_by_text(OLD)).to_be_visible()
    expect(card.get_by_role("button", name="Copy")).to_have_count(0)
    expect(tab.output("scores")).to_contain_text("2 of 2", **PATIENT)
    saved = {cell.id: cell for cell in tab.save().cells}
    assert saved["warm-up-answer"].source.endswith('solution=False).answer("5")')
    for each in ("warm-up-answer", "s-code-check", "scores"):
        assert all(OLD in form for form in saved[each].outputs[0].data.values())
    tab.run("saved")
    expect(tab.output("saved")).to_contain_text("With an answer: 2.", **PATIENT)
    assert tab.axe() == []


@pytest.mark.thorough
def test_progress_the_map_and_the_tutors_questions(classic):
    lesson = reads(json.dumps(fresh_copy(ROOT / "notebooks/00_start_here.ipynb")), 4)
    more = {"faulty": FAULTY, "ask": DIAGNOSE, "moves": 'he.check_moves("A -> C")'}
    more |= {"plain": "he.diagnose(total, inputs=[[1, 2]], reference=sum)", "map": "he.progress()"}
    lesson.cells += [new_code_cell(source, id=name) for name, source in more.items()]
    tab = classic(lesson, "00_start_here.ipynb")
    tab.run_all()
    card = tab.output("warm-up-answer").locator(".he-card")
    card.get_by_role("textbox").press_sequentially("5\n")
    expect(card).to_have_attribute("data-status", "not-in-cell", **PATIENT)
    view = tab.output("ask")
    view.get_by_role("button", name="No", exact=True).click()
    view.get_by_role("button", name="Copy").click()
    tab.paste_over("ask")
    tab.run("ask")
    expect(view.get_by_role("button", name="Take back")).to_have_count(1, **PATIENT)
    expect(view.get_by_role("button", name="Copy")).to_have_count(0)
    tab.save()
    assert not standings(tab.path.parent)[0].is_begun
    tab.run("map")
    saved = {cell.id: cell for cell in tab.save().cells}
    for each in ("ask", "moves", "plain"):
        assert all(OLD in form for form in saved[each].outputs[0].data.values()), each
    assert all("when its cell ran" in form for form in saved["map"].outputs[0].data.values())


@pytest.mark.thorough
def test_with_the_extension_no_verdict_has_a_warning(lab):
    cells = ["import hanoi_edu as he", 'he.exercise("warm-up").answer(5)', FAULTY, DIAGNOSE]
    tab = lab.open([*cells, 'he.check_moves("A -> C")', "he.scorecard(0)", "he.saved_answers()"])
    tab.run_all()
    expect(tab.output(1)).to_contain_text("Right", **PATIENT)
    expect(tab.output(6)).to_contain_text(str(tab.path.name), **PATIENT)
    assert OLD not in tab.page.inner_text("body") + str(tab.save())
