"""Texts that are plain read the same everywhere as where they were typed."""

import html
import re

import mistune
import pytest
from classroom.school import answered, grade, read, write_folder
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.checking.feedback import inline_markdown
from hanoi_edu.cli import main

TEXTS = [
    "2*n + 2*m", "a_b_c and _d_", "<b>", "$5 and $6", "[1](2)", r"\n \(x\) \\", "1. x", "# 1 #",
    "- x", "a  b", "1\n2", "&lt; ~~x~~", "`a*b*c`", "`$x$` or `<i>`",
]  # fmt: skip
ALL = " ; ".join(TEXTS)
OWN = f"""
from hanoi_edu.exercises import Choose, Written
TEXTS, ALL = {TEXTS!r}, {ALL!r}
EXERCISES = [
    Choose(id="pick", title="T " + ALL.replace("\\n", " "), statement="Which?",
           options=[("R", None), *((text, "Why " + ALL) for text in TEXTS), ("O " + ALL, "No.")],
           hints=["1. x", "# 1 #", "H " + ALL], explanation="E " + ALL),
    Written(id="proof", title="Prove", statement="Why?", solution="S " + ALL,
            rubric=["U " + ALL], hints=["H " + ALL]),
]
"""
SHOWN = ALL.replace("`", "")
TITLE = "T " + SHOWN.replace("\n", " ")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = write_folder(tmp_path_factory.mktemp("plain"), {"own.py": OWN})
    options = ["--out", str(home / "$a_b_$"), "--print", "--nbgrader"]
    assert main(["assign", "--exercises", str(home / "own.py"), *options]) == 0
    return home / "$a_b_$"


def rendered(markdown):
    plugins = ["math", "strikethrough", "table", "url"]
    markup = mistune.create_markdown(escape=False, plugins=plugins)(markdown)
    return html.unescape(re.sub("<[^>]*>", "", markup.replace("<br>", "\n")))


@given(st.text("*_[]()<>&$#~|\\!-+=.:1a \n", min_size=1, max_size=10).map(str.strip))
def test_any_text_survives_markdown(text):
    assert rendered(inline_markdown(text)).strip() == text
    assert rendered(inline_markdown(f"x`{text}`x")).strip() == f"x{text}x"


@pytest.mark.parametrize("name", ["handout/*.ipynb", "teacher/key.ipynb", "source/*/*.ipynb"])
def test_in_the_notebooks(folder, name):
    (cell,) = [c for c in read(next(folder.glob(name)))["cells"] if c["id"] == "pick-statement"]
    text = rendered(cell["source"])
    for expected in (TITLE, f"O {SHOWN}", f"H {SHOWN}", "\n1. x\n", "\n# 1 #\n"):
        assert expected in text


@pytest.mark.usefixtures("quick_start")
def test_on_the_pages(folder, tmp_path, visit):
    key = read(folder / "teacher" / "key.ipynb")
    notebooks = {
        f"{letter}.ipynb": answered(
            key, pick_answer=f'homework.exercise("pick").answer("{letter}")'
        )
        for letter in "abp"
    }
    marks = f'student,exercise,points,comment\nb,proof,1,"{SHOWN}"\n'
    write_folder(tmp_path, {"m.csv": marks})
    grade(folder, write_folder(tmp_path / "in", notebooks), "--marks", tmp_path / "m.csv")
    for name, leads in {
        f"handout/{folder.name}.html": ["O"],
        "teacher/key.html": ["O", "E", "S", "U"],
        "results/feedback/a.html": ["E"],
        "results/feedback/b.html": ["O", "Why", "teacher:"],
        "results/report.html": ["O"],
        "results/proofs.html": ["S", "U"],
    }.items():
        page = visit(folder / name).page
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        text = page.inner_text("main")
        assert [lead for lead in leads if f"{lead} {SHOWN}" not in text] == [], name
        assert TITLE in text or name.endswith("proofs.html")
    assert page.get_by_label("Comment").nth(1).input_value() == SHOWN


@pytest.mark.thorough
def test_in_jupyterlab(folder, lab):
    tab = lab.open(folder / "teacher" / "key.ipynb")
    tab.run_all()
    tab.page.get_by_role("button", name="Hint").click()
    tab.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    text = "\n".join(tab.page.locator(".jp-MarkdownOutput").all_inner_texts())
    for expected in (folder.name, TITLE, f"O {SHOWN}", f"H {SHOWN}", f"S {ALL}"):
        assert expected in text
    assert f"H {SHOWN}" in tab.page.inner_text(".he-card-hints")
    assert tab.page.locator("mjx-container").count() == 0
