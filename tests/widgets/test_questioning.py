"""The view in which a learner answers the tutor's questions."""

import json

import pytest

import hanoi_edu as he
from hanoi_edu.checking.running.source import define
from hanoi_edu.widgets.assets import FRONT

CODE = """def total(items):
    if not items:
        return 0
    if len(items) == 2:
        return max(items)
    return items[0] + total(items[1:])
"""
CHECK = "he.diagnose(total, examples=[([1, 2, 3, 4, 5], 15)])"
EXAMPLES = [([1, 2, 3, 4, 5], 15)]


def answer_truly(view):
    """Give the right sum for each call that the view asks about. Returns its last state."""
    state = view.data["state"]
    while state["question"]:
        items = json.loads(state["question"].split("total(")[1].split(")")[0])
        message = {"do": "value", "value": str(sum(items)), "shown": state["answers"]}
        state = view.on_message(message)["state"]
    return state


def test_answers_lead_to_the_call_and_can_be_taken_back():
    view = he.diagnose(define(CODE, "total"), examples=iter(EXAMPLES)).view()
    assert "answers=" not in view.data["state"]["html"]
    assert view.on_message({"do": "recall"}) is None
    assert "as in Python" in view.on_message({"do": "value", "value": "[", "shown": []})["remark"]
    state = answer_truly(view)
    rerun = he.diagnose(define(CODE, "total"), examples=EXAMPLES, answers=state["answers"])
    assert rerun.call == "total([4, 5])"
    assert rerun.view().data["state"] == state == view.on_message({"do": "recall"})["state"]
    assert view.on_message({"do": "yes", "shown": []})["state"] == state  # from a second view
    while answers := state["answers"]:
        state = view.on_message({"do": "take-back", "place": 0, "shown": answers})["state"]
    assert state == view.data["state"]


def test_answering_does_not_run_a_function_that_writes_files_again(tmp_path):
    log = tmp_path / "log"
    writes = f"\n    with open({str(log)!r}, 'a') as file:\n        file.write('x')\n"
    view = he.diagnose(define(CODE.replace("\n", writes, 1), "total"), examples=EXAMPLES).view()
    assert log.read_text() == "xxxx"
    assert "total([4, 5]) == 9" in answer_truly(view)["answers"]
    assert log.read_text() == "xxxx"


def test_answering_does_not_run_a_helper_that_has_begun_to_write_files(tmp_path):
    total = define(CODE.replace("max(", "larger(") + "larger = max", "total")
    view = he.diagnose(total, examples=EXAMPLES).view()
    writes = f"def larger(items):\n    open({str(tmp_path / 'log')!r}, 'w').close()"
    total.__globals__["larger"] = define(writes, "larger")
    assert "has changed" in view.on_message({"do": "no", "shown": []})["remark"]
    assert not list(tmp_path.iterdir())


def test_answers_are_written_only_where_their_place_is_certain(browser):
    given = 'answers=[\n    "f(\'\\\\n\') == \\")\\"",\n]'
    cases = {
        "he.diagnose(f)": f"he.diagnose(f, {given})",
        "r = diagnose(\n  f,  # answers=[]\n)": f"r = diagnose(\n  f, {given}  # answers=[]\n)",
        "he.diagnose(f, answers=['])'], examples=e)": f"he.diagnose(f, {given}, examples=e)",
        "def f(n):\n  pass\nhe.diagnose(f)": f"def f(n):\n  pass\nhe.diagnose(f, {given})",
        "he.diagnose(f, answers=mine)": None,
        "he.diagnose(f, answers=[] + mine)": None,
        "he.diagnose(f, answers=[\n  'a',  # why\n])": None,
        "he.diagnose(f, **options)": None,
        "he.diagnose(f)\nhe.diagnose(g)": None,
        "for f in fs:\n    display(he.diagnose(f))": None,
        "he.diagnose(f": None,
        "report": None,
    }
    with browser.new_page() as page:
        page.add_script_tag(path=FRONT / "card-source.js")
        edit = "([source, answers]) => edited(source, (text) => diagnosisEdit(text, answers))"
        found = {source: page.evaluate(edit, [source, ["f('\\n') == \")\""]]) for source in cases}
    assert found == cases


@pytest.mark.thorough
def test_answers_by_touch_and_keys_survive_a_restart(lab):
    tab = lab.open(["import hanoi_edu as he", CODE + CHECK, "shown = _\nshown"], has_touch=True)
    tab.run_all()
    tab.output(2).get_by_role("button", name="Yes").tap()  # this cell has no call to write into
    assert "answers=[" in tab.output(2).locator(".he-card-unsaved pre").inner_text()
    view = tab.output(1)
    view.get_by_role("button", name="No", exact=True).tap()
    view.get_by_role("button", name="Take back").press("Enter")
    view.locator(".he-answered").wait_for(state="hidden")
    assert tab.source(1) == CODE + CHECK[:-1] + ", answers=[])"
    while view.locator(".he-asked").is_visible():
        items = json.loads(view.locator(".he-asked code").first.inner_text()[6:-1])
        view.get_by_label("It should be").fill(str(sum(items)))
        tab.page.keyboard.press("Enter")
        view.locator(".he-answered li", has_text=f"total({items})").wait_for()
    assert '"total([4, 5]) == 9",' in tab.source(1)
    shown = view.locator(".he-feedback > p").all_inner_texts()
    assert tab.errors == tab.axe() == []
    tab = lab.next_day(tab)
    assert tab.output(1).locator(".he-feedback > p").all_inner_texts() == shown
    tab.run_all()
    assert tab.output(1).locator(".he-feedback > p").all_inner_texts() == shown
    assert tab.output(1).get_by_role("button", name="Take back").count()
    assert not tab.page.locator("[data-he-warning]").count()
