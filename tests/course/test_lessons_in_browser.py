"""Run All in real JupyterLab, as a learner who has answered nothing yet."""

import pytest
from our_lessons import number_of, sources

from hanoi_edu.course.lessons import NOTEBOOKS, folder_for


def run_and_inspect(tab):
    tab.run_all()
    assert tab.exceptions() == []
    assert tab.page.locator(".jp-OutputArea .he").count() > 0
    assert tab.page.get_by_text("Error displaying widget").count() == 0
    assert tab.page.locator("mjx-merror").count() == 0  # a formula that MathJax cannot read
    assert tab.errors == []
    assert tab.outside == []
    assert tab.axe() == []


@pytest.mark.thorough
@pytest.mark.parametrize("source", sources(), ids=lambda source: source.stem)
def test_a_lesson_runs_cleanly(lab, source):
    # Taking turns covers both themes and both widths in the time of one pass.
    dark, width = number_of(source) % 2 == 1, 800 if number_of(source) % 4 < 2 else 1200
    run_and_inspect(lab.open(NOTEBOOKS / f"{source.stem}.ipynb", dark=dark, width=width))


def test_a_chinese_lesson_speaks_chinese_in_notebook_7(notebook7):
    tab = notebook7.open(folder_for("zh", NOTEBOOKS) / "01_the_puzzle.ipynb")
    tab.errors.clear()  # Notebook 7 logs errors of its own while it opens any file
    run_and_inspect(tab)
    assert not tab.page.locator(".he .he-status").first.inner_text().isascii()
