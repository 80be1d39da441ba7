"""Cards in real JupyterLab and Notebook 7, and on a page with no kernel."""

import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from lab import KERNELSPEC, PANEL
from our_bank import bank
from playwright.sync_api import expect

import hanoi_edu as he
from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.checking.running.source import define
from hanoi_edu.drawing.tree import CallMark, draw_tree
from hanoi_edu.exercises.cells import cells
from hanoi_edu.exercises.course import read_course
from hanoi_edu.exercises.loading import load_file
from hanoi_edu.syllabus import COURSE_JSON, REMEMBERED
from hanoi_edu.widgets.assets import front_code
from hanoi_edu.widgets.cards.parts import verdict

FILE = Path(__file__).parents[1] / "exercises/sample_exercises.py"
PLAY, PREDICT, CHOOSE, ORDER, CODE, WRITTEN = load_file(FILE).values()
SETUP = f"""import hanoi_edu as he
from hanoi_edu.exercises.course import use_handout
from hanoi_edu.exercises.loading import load_file
use_handout(load_file({str(FILE)!r}).values())"""
PATIENT = {"timeout": 60_000}


def line(exercise, answer="None"):
    return f'he.exercise("{exercise.id}").answer({answer})'


def has_status(place, status):
    expect(place.locator(".he-card")).to_have_attribute("data-status", status, **PATIENT)


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def order_in(place):
    return " ".join(place.locator(".he-grip b").all_inner_texts())


@pytest.mark.parametrize("theme", ["true", "false"])
def test_each_mark_in_a_cards_tree_has_its_own_colour(visit, tmp_path, theme):
    source = "def oranges(n):\n    return oranges(n - 1) + n * n if n > 1 else n"
    trace = he.trace(define(source, "oranges"), len(CallMark))
    tree = draw_tree(trace, marks=dict(zip(trace.calls, CallMark, strict=True)))
    card = he.exercise(CODE)._live
    card.data["verdict"] = verdict(CODE, Feedback("wrong", "Not yet.", tree=tree))
    card.save(tmp_path / "card.html")
    page = visit(tmp_path / "card.html").page
    page.evaluate("theme => (document.body.dataset.jpThemeLight = theme)", theme)
    fills = "box => [...box.children].slice(0, 2).map(part => getComputedStyle(part).fill)"
    looks = [page.locator(f".he-is-{mark}").first.evaluate(fills) for mark in CallMark]
    assert len({box for box, _label in looks}) == len(CallMark)
    for box, label in looks:
        light = [sum(map(int, re.findall(r"\d+", colour))) for colour in (box, label)]
        assert abs(light[0] - light[1]) > 400


def test_answers_given_in_cards_survive_saving_and_reopening(lab):
    noted = '# my note: .answer(1)\nhe.exercise("s-predict").answer({})  # “hard”'
    sources = [SETUP, line(PLAY), noted.format(None), line(CHOOSE), line(ORDER), "he.scorecard()"]
    tab = lab.open(sources, width=800)
    tab.run_all()
    play, predict, choose, order, scores = map(tab.output, range(1, 6))

    for peg in "ABACBC":
        play.locator(f"[data-peg={peg}]").click()
    has_status(play, "right")

    predict.get_by_label("Your answer").fill('1024"\\')
    assert tab.source(2) == noted.format(r'"1024\"\\"')
    predict.get_by_label("Your answer").fill("１，０２３")
    tab.page.keyboard.press("Enter")
    has_status(predict, "right")

    choose.locator("[data-option=a]").press("Enter")
    expect(choose).to_contain_text("It has no calls.", **PATIENT)

    right = ORDER.reference_answer()
    for letter in reversed(right.split()):
        for _ in range(3):
            order.locator(f"[data-line={letter}] .he-grip").press("ArrowUp")
    expect(scores).to_contain_text("begun, not checked", **PATIENT)
    press(order, "Check")
    has_status(order, "right")
    expect(order.locator(".he-player")).to_be_visible()
    expect(scores).to_contain_text("Right so far: 3 of 4", **PATIENT)
    assert tab.errors == tab.axe() == []

    answered = [line(PLAY, '"AB AC BC"'), noted.format('"１，０２３"'), line(CHOOSE, '"a"')]
    assert [cell.source for cell in tab.save().cells[1:5]] == [*answered, line(ORDER, f'"{right}"')]
    tab = lab.open(tab.path, dark=True)
    tab.run_all()
    expect(tab.output(5)).to_contain_text("Right so far: 3 of 4", **PATIENT)
    expect(tab.output(1)).to_contain_text("Moves: 3")
    assert order_in(tab.output(4)) == right
    assert tab.errors == tab.axe() == []


def test_a_function_is_checked_watched_and_compared(lab):
    summed = 'he.exercise("s-choose").answer("a" + "")'
    tab = lab.open([SETUP, *cells(CODE)[1:], summed], width=800)
    tab.run_all()
    card = tab.output(2)
    has_status(card, "not-attempted")
    press(card, "Watch my answer")
    expect(card.locator(".he-player")).to_contain_text("n * sum_up(n - 1)", **PATIENT)
    tab.set_source(1, CODE.starter.replace("*", "+"))
    tab.run(1)
    tab.run(2)
    has_status(card, "right")
    press(card, "Compare with the solution")
    expect(card.locator(".he-card-solution pre")).to_have_count(2)

    # What the learner wrote in the brackets is not ours to replace.
    tab.output(3).locator("[data-option=b]").click()
    expect(tab.output(3).get_by_role("alert")).to_contain_text('.answer("b")')
    assert tab.source(3) == summed
    assert tab.errors == tab.axe() == []


@pytest.mark.thorough
def test_a_card_by_touch_from_an_empty_box_to_the_practice_notebook(lab):
    hard = next(e for e in bank().values() if e.lesson and e.level > 1 and e.kind == "predict")
    sources = [SETUP, line(hard), "he.explore(lambda n: 111 * n, n=(1, 9))", "he.replay(he.solve)"]
    tab = lab.open(sources, width=768, has_touch=True)
    practice = tab.path.with_name(f"practice_{hard.topic}.ipynb")
    practice.write_bytes(tab.path.read_bytes())
    tab.run_all()
    card, slider = tab.output(1), tab.output(2)
    press(card, "Check")
    tab.wait_idle()
    expect(card).to_contain_text("Type your answer in the box first.")

    track = slider.locator(".noUi-base").bounding_box()
    tab.page.touchscreen.tap(track["x"] + track["width"] - 2, track["y"] - 14)
    expect(slider).to_contain_text("999", **PATIENT)
    for control in tab.page.locator(".he button:visible, .he input:visible").all():
        assert control.bounding_box()["height"] >= 38

    for answer in ("-1", "-2", "-3"):
        card.get_by_label("Your answer").fill(answer)
        press(card, "Check")
        has_status(card, "wrong")
    expect(tab.cell(1)).not_to_have_class(re.compile("jp-mod-dirty"))
    tab.set_source(1, tab.source(1) + " # the learner's own edit")
    press(card, "Check")
    tab.wait_idle()
    expect(tab.cell(1)).to_have_class(re.compile("jp-mod-dirty"))
    assert tab.errors == tab.axe() == []
    card.get_by_role("link", name="Practice: ").tap()
    tab.page.wait_for_function(f"{PANEL}.context.path.endsWith('/{practice.name}')")


@pytest.mark.parametrize("app", ["lab", "notebook"])
@pytest.mark.thorough
def test_the_cell_is_found_far_down_a_windowed_notebook(lab, app):
    lab.app = app
    lab.server.set("notebook-extension/tracker", windowingMode="full")
    filler = [nbformat.v4.new_markdown_cell(f"Paragraph {number}") for number in range(80)]
    tab = lab.open([SETUP, *filler, line(PLAY)], own_page=True)
    tab.run_all()
    tab.page.locator("[data-peg=A]").click()
    tab.page.keyboard.type("bxddac")  # to the notebook, these keys add, cut and delete cells
    saved = tab.save().cells
    assert (len(saved), saved[-1].source) == (82, line(PLAY, '"AB AC"'))


def page_for(card, tmp_path, visit, **options):
    card.save(path := tmp_path / f"{len(list(tmp_path.iterdir()))}.html")
    return visit(path, **options).page


def test_hints_solution_and_checks_work_with_no_kernel(tmp_path, visit):
    page = page_for(he.exercise(PREDICT).answer(None), tmp_path, visit)
    for typed, words in [("1024", "one too many"), ("7", "Not yet"), ("1,023", "doubles")]:
        page.get_by_label("Your answer").fill(typed)
        press(page, "Check")
        expect(page.get_by_role("status")).to_contain_text(words)
    press(page, "Hint")
    expect(page.locator(".he-card-hints")).to_have_text("Hint 1 of 2: Try one disk.")
    expect(page.get_by_text("1023")).to_be_hidden()
    press(page, "Solution")
    expect(page.get_by_text("1023")).to_be_visible()

    page = page_for(he.exercise(PLAY).answer(None), tmp_path, visit)
    page.locator("[data-peg=A]").focus()
    page.keyboard.type("accbacbc")
    has_status(page, "wrong")
    press(page, "Start again")
    page.keyboard.type("abacbc")
    has_status(page, "right")

    press(page, "Start again")
    expect(page.locator(".he-status")).to_contain_text("This erases your answer")
    has_status(page, "right")
    press(page, "Start again")
    expect(page.locator(".he-count")).to_have_text("Moves: 0")
    press(page, "Bring back my right answer")
    expect(page.locator(".he-count")).to_have_text("Moves: 3")
    has_status(page, "right")


def test_lines_move_by_mouse_and_by_touch(tmp_path, visit):
    page = page_for(he.exercise(ORDER).answer(None), tmp_path, visit, has_touch=True)
    page.locator("[data-line=a] .he-grip").drag_to(page.locator("[data-line=d] .he-grip"))
    assert order_in(page) == "b c d a"
    page.get_by_role("button", name="Move line b down").tap()
    assert order_in(page) == "c b d a"
    finger = page.context.new_cdp_session(page)
    for kind, letter in [("touchStart", "b"), ("touchMove", "d"), ("touchMove", "a")]:
        box = page.locator(f"[data-line={letter}]").bounding_box()
        points = [{"x": box["x"] + 50, "y": box["y"] + box["height"] / 2}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".he-grip b")).to_have_text(list("cdab"))
    press(page, "Check")
    has_status(page, "right")


def test_only_this_exercises_literal_is_ever_replaced(browser):
    cases = {
        "he.exercise('x').answer([1, (2, ')')])": "[1, (2, ')')]",
        'he.exercise("y").answer(1); he.exercise( "x", solution=False ).answer(2)': "2",
        's = """he.exercise("x").answer(1)"""\nhe.exercise("x").answer(None)': "None",
        "he.exercise(mine).answer()": "",
        'he.exercise("y").answer(None)': None,
        'he.exercise("x").answer(1)\nhe.exercise("x").answer(2)': None,
        'he.exercise("x").answer(guess)': None,
        'he.exercise("x").answer(5 - 1)': None,
        'he.exercise("x").answer(1  # why\n)': None,
        'he.exercise("x").answer(1': None,
    }
    script = f"""source => {{ {front_code("js")}
        const place = answerEdit(source, "x", "");
        return place && source.slice(place.from, place.to); }}"""
    with browser.new_page() as page:
        assert {source: page.evaluate(script, source) for source in cases} == cases


@pytest.mark.thorough
def test_a_kernel_follows_the_course_of_its_folder(lab, tmp_path):
    (tmp_path / "course.toml").write_text(
        f'title = "T"\nexercises = ["{FILE.as_posix()}"]\n'
        'units = [{title = "U", notebooks = [0]}]\n'
        f'withhold_solutions = ["{CHOOSE.id}", "warm-up"]'
    )
    folder = lab.server.root / "with-a-course"
    folder.mkdir()
    with zipfile.ZipFile(folder / REMEMBERED, "w") as archive:
        archive.writestr(COURSE_JSON, read_course(tmp_path).to_json())
    sources = ["import hanoi_edu as he, os; os.chdir('..')", line(CHOOSE), line(PREDICT)]
    sources += ['he.exercise("warm-up").answer(5)', "he.scorecard()"]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})
    nbformat.write(notebook, folder / "cards.ipynb")
    tab = lab.reopen(folder / "cards.ipynb")
    tab.run_all()
    withheld, offered, ours = map(tab.output, (1, 2, 3))
    withheld.get_by_text(CHOOSE.options[0][0]).first.click()
    has_status(withheld, "unmarked")
    has_status(ours, "right")
    buttons = [
        each.get_by_role("button", name="olution").count() for each in (withheld, ours, offered)
    ]
    assert buttons == [0, 0, 1]
    expect(tab.output(4)).to_contain_text("Right so far: 1 of 2", **PATIENT)
