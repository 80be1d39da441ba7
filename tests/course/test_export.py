import pytest
from course.learners import run
from our_lessons import assemble, sources

from hanoi_edu.course.export import markdown_html

FIRST = """# One & all

There are $2^n - 1$ moves. [Onward](01_two.ipynb)

```python
import hanoi_edu as he
```

```python
he.replay(he.solve(2))
```

```python
he.play(1)
```

```python
print("<b>text</b>")
```
"""
SECOND = "# Two\n\n![A dot](dot.svg)\n"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"><circle r="7"/></svg>'
TOML = """title = "Mine <b>"
languages = ["en", "zh"]
[[units]]
title = "Week 1"
notebooks = ["00_one.md", "01_two.md"]
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    files = {"course.toml": TOML, "00_one.md": FIRST, "01_two.md": SECOND, "dot.svg": DOT}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    run("build", folder)
    return folder / "course.zip"


@pytest.fixture(scope="module")
def index(course, tmp_path_factory):
    run("export", site := tmp_path_factory.mktemp("网 站"), "--course", course)
    return site / "index.html"


def test_the_site_has_the_teachers_title_units_and_pictures(visit, index):
    page = visit(index).page
    assert page.locator("main").inner_text().split()[:4] == ["Mine", "<b>", "Week", "1"]
    page.get_by_role("link", name="Two").click()
    page.wait_for_function("document.querySelector('main img')?.naturalWidth === 7")


def test_the_pages_link_to_each_other(visit, index):
    tab = visit(index)
    for link, title in [("One & all", "One & all"), ("Onward", "Two"), ("← One", "One & all")]:
        tab.page.get_by_role("link", name=link).click()
        tab.page.get_by_role("heading", name=title).wait_for()
    for link, code in [("中文", "zh"), ("English", "en")]:
        tab.page.get_by_role("link", name=link).click()
        tab.page.locator(f"html[lang={code}]").wait_for()
        assert tab.page.title() == "One & all"
    assert tab.errors == tab.outside == []


@pytest.mark.parametrize("dark", [False, True])
def test_a_page_works_with_no_kernel(visit, index, dark):
    tab = visit(index.with_name("00_one.html"), dark=dark, width=800)
    assert tab.page.locator("math msup").count() == 1
    assert tab.page.locator(".output_stdout").inner_text().strip() == "<b>text</b>"
    tab.page.get_by_role("button", name="Step").click()
    assert tab.page.get_by_text("Move 1 of 3").is_visible()
    for peg in (0, 2):
        tab.page.locator(".he-pegs button").nth(peg).click()
    assert tab.page.get_by_text("Solved!").is_visible()
    assert tab.errors == tab.outside == tab.axe("html") == []


def test_a_second_export_overwrites_nothing(index, course, capsys):
    before = index.stat().st_mtime_ns
    run("export", index.parent, "--course", course, status=2)
    assert "new or empty folder" in capsys.readouterr().err
    assert index.stat().st_mtime_ns == before


@pytest.mark.parametrize("source", sources(), ids=lambda source: source.stem)
def test_every_formula_of_the_course_is_typeset(source):
    for cell in assemble(source).cells:
        if cell.cell_type == "markdown":
            html = markdown_html(cell.source)
            assert "$" not in html and ">\\" not in html


def test_aligned_lines_become_a_table():
    page = markdown_html(r"$$\begin{aligned} a &= b && \text{why} \\ &= c \end{aligned}$$")
    assert page.count("<mtr>") == 2 and "<mi>&" not in page
