"""The page "Check my function": its Python here, and the whole of it on a built site."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from hanoi_edu.course.live.check_page import SAMPLE
from hanoi_edu.course.live.pasted import serve

COUNTDOWN = "def down(n):\n    if n:\n        print(n)\n        down(n - 1)"
FACTORIAL = "def fact(n):\n    return 1 if n == 0 else n * fact(n - 1)"
METHOD = "class Solution:\n    def fact(self, n):\n        return n * self.fact(n - 1) if n else 1"
ENDLESS = "def f(n):\n    while True:\n        pass"
HANOI = """def move(n, a, b, c):
    if n:
        move(n - 1, a, c, b)
        print(a, "->", c)
        move(n - 1, b, a, c)"""


def checked(code, call, expected, goal="return"):
    form = {"code": code, "call": call, "goal": goal, "expected": expected, "answers": []}
    return json.loads(serve(json.dumps({"language": "en", "form": form})))


def text_of(reply):
    data = reply["report"]["data"]
    return unescape(re.sub("<.*?>", "", data.get("markup") or data["state"]["html"]))


def test_the_sample_gets_the_player_and_a_question_that_can_be_answered():
    reply = checked(**SAMPLE)
    assert (reply["player"]["kind"], reply["report"]["kind"]) == ("player", "questioning")
    request = {"language": "en", "message": {"do": "no", "shown": []}}
    state = json.loads(serve(json.dumps(request)))["state"]
    assert state["answers"] == ["total([3, 1, 4]) != 7"]
    assert "total([3])" in state["question"]


@pytest.mark.parametrize(
    ("form", "sign"),
    [
        ((f"```python\n{COUNTDOWN}\n\n{FACTORIAL}\n```", "print(fact(n=3))", "2 * 3"), "✓"),
        ((METHOD, "Solution().fact(3)", "6"), "✓"),
        ((COUNTDOWN, "down(2)", "2\n1", "print"), "✓"),
        ((COUNTDOWN, "down(1)", "0", "print"), "✗"),
        ((HANOI, "move(3, 'A', 'B', 'C')", "", "hanoi"), "✓"),
        pytest.param((ENDLESS, "f(1)", "1"), "✗", marks=pytest.mark.thorough),
    ],
)
def test_pasted_code_gets_its_verdict(form, sign):
    reply = checked(*form)
    assert text_of(reply).startswith(sign)
    assert reply["player"]


def test_a_failing_statement_is_named_and_the_function_is_still_checked():
    reply = checked(f"n = int(input())\n{FACTORIAL}\nprint(fact(-1))", "fact(3)", "6")
    assert [re.search(r"line (\d)", note)[1] for note in reply["notes"]] == ["1", "4"]
    assert text_of(reply).startswith("✓")


@pytest.mark.parametrize(
    ("form", "field", "words"),
    [
        (("x = 1\ndef f(n)\n    pass", "f(1)", "1"), "code", "line 2 of your code"),
        (("def f(n)\uff1a\n    pass", "f(1)", "1"), "code", "English input"),
        (("", "f(1)", "1"), "code", "defines no function"),
        ((f"{COUNTDOWN}\n{FACTORIAL}", "total([])", "0"), "call", "defines down, fact"),
        ((FACTORIAL, "3", "6"), "call", "Write one call"),
        ((FACTORIAL, "", "6"), "call", "Write one call"),
        ((FACTORIAL, "fact(1, 2)", "6"), "call", "does not fit fact(n)"),
        ((FACTORIAL, "fact(abc)", "6"), "call", "cannot work out abc."),
        ((FACTORIAL, "fact(3)", "six"), "expected", "as in Python"),
        ((FACTORIAL, "fact(3)", ""), "expected", "as in Python"),
    ],
)
def test_a_bad_field_is_named_with_its_cure(form, field, words):
    reply = checked(*form)
    assert reply["field"] == field
    assert words in text_of(reply)


@pytest.mark.thorough
def test_a_form_that_release_1_2_kept_comes_back(tab):
    kept = Path(__file__).with_name("release_1_2_form.json").read_text(encoding="utf-8")
    remember = "(kept) => import('./front/work.js').then((work) => work.remember('pasted', kept))"
    tab.page.evaluate(remember, kept)
    tab.page.get_by_role("link", name="Check my function").click()
    tab.page.locator("[name=check]").click()
    tab.page.locator("[data-do=take-back]").wait_for()
    assert tab.page.locator("[name=code]").input_value() == json.loads(kept)["code"]


@pytest.mark.thorough
def test_a_visitor_pastes_answers_reloads_and_stops_an_endless_check(tab):
    page = tab.page
    page.get_by_role("link", name="Check my function").click()
    page.locator("[name=code]").fill(code := f"# mine\n{SAMPLE['code']}")
    page.locator("[name=check]").click()
    page.locator("[data-do=no]").click()
    page.locator("[data-do=take-back]").wait_for()
    assert page.locator(".he-player").is_visible()
    assert tab.axe("main") == []
    page.reload()
    page.locator("[name=check]").click()
    page.locator("[data-do=take-back]").wait_for()
    assert page.locator("[name=code]").input_value() == code
    page.locator("[name=expected]").fill("sum(range(10**15))")
    page.locator("[name=check]").click()
    page.locator("[name=stop]").click()
    page.get_by_text("The check was stopped").wait_for()
    page.locator("[name=expected]").fill("17")
    page.locator("[name=check]").click()
    page.locator(".report .he-feedback b", has_text="✓").wait_for()
    assert page.evaluate("import('./front/work.js').then((work) => work.storedFiles())") == []
    assert tab.errors == tab.outside == []
