import nbformat
import pytest
from our_lessons import assemble, sources

from hanoi_edu.course.export import export, markdown_html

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
SECOND = "# Two\n\n```python\nimport hanoi_edu as he\n```\n"


@pytest.fixture(scope="module")
def chosen(tmp_path_factory):
    found = {"en": [], "zh": []}
    for language, paths in found.items():
        folder = tmp_path_factory.mktemp(language)
        for name, text in {"00_one": FIRST, "01_two": SECOND}.items():
            (folder / f"{name}.md").write_text(text, encoding="utf-8")
            paths.append(folder / f"{name}.ipynb")
            nbformat.write(assemble(folder / f"{name}.md", language), paths[-1])
    return found


@pytest.fixture(scope="module")
def index(chosen, tmp_path_factory):
    return export(tmp_path_factory.mktemp("网 站"), chosen)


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


def test_a_second_export_overwrites_nothing(index, chosen):
    before = index.stat().st_mtime_ns
    with pytest.raises(FileExistsError, match="new or empty folder"):
        export(index.parent, chosen)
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
