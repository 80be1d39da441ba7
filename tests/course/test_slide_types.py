"""Where the build splits a lesson into slides."""

import re

import nbformat
import pytest
from course.learners import cells_of, run, sources, start, write
from nbconvert import SlidesExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from our_lessons import assemble, parts
from our_lessons import sources as our_sources

from hanoi_edu.syllabus import CourseError

LONG = "This paragraph only fills in the background. " * 6


def lesson(folder, text):
    (path := folder / "00_mine.md").write_text(text, encoding="utf-8")
    return assemble(path)


def typed(notebook):
    return [(cell.metadata.slideshow.slide_type, cell.source.strip()) for cell in notebook.cells]


def test_a_prediction_is_asked_before_the_slide_that_answers_it(tmp_path):
    text = f"# Mine\n\n## Sums\n\nWe add.\n\n{LONG}\n\nWhat is 1 + 1?\n\n```python\n1 + 1\n```"
    assert [each for each in typed(lesson(tmp_path, text)) if each[0] != "skip"] == [
        ("slide", "# Mine"),
        ("slide", "## Sums\n\nWe add."),
        ("notes", LONG.strip()),
        ("-", "What is 1 + 1?"),
        ("slide", "1 + 1"),
    ]


def test_marks_overrule_the_split_and_a_heading_takes_its_section_along(tmp_path):
    text = (
        f"# Mine\n\n<!-- slide: fragment -->\n\n{LONG}\n\n<!-- slide: skip -->\n## Extra\n\n"
        "```python\n2 + 2\n```\n\n## End\n\n<!-- slide: notes -->\n\nSay **this**."
    )
    assert [each for each in typed(lesson(tmp_path, text)) if "import" not in each[1]] == [
        ("slide", "# Mine"),
        ("fragment", LONG.strip()),
        ("skip", "## Extra"),
        ("skip", "2 + 2"),
        ("slide", "## End"),
        ("notes", "Say **this**."),
    ]


def test_a_misspelt_mark_is_refused_with_its_line(tmp_path):
    with pytest.raises(CourseError, match=r"(?s)00_mine.md\D+5\b.*subslide"):
        lesson(tmp_path, "# Mine\n\nText.\n\n<!-- slide: note -->\n\nMore.")


@pytest.mark.parametrize(
    "whole",
    [
        "```text\n<!-- slide -->\n\n## Not a heading\n```",
        "$$\na\n\nb\n$$",
        "<div>\n\n**One**\n\n## Two\n\n</div>",
        f"1. {LONG}\n\n2. {LONG}\n\n3. {LONG}End.",
    ],
)
def test_a_block_with_blank_lines_stays_in_one_cell(tmp_path, whole):
    assert any(whole in cell.source for cell in lesson(tmp_path, f"# Mine\n\n{whole}").cells)


def test_a_notebook_that_is_a_slideshow_keeps_its_types(tmp_path):
    given = [("slide", "# Mine"), ("-", f"{LONG}\n\n## More"), ("fragment", "1 + 1")]
    cells = [
        (new_code_cell if kind == "fragment" else new_markdown_cell)(
            text, metadata={"slideshow": {"slide_type": kind}}
        )
        for kind, text in given
    ]
    nbformat.write(new_notebook(cells=cells), path := tmp_path / "00_mine.ipynb")
    assert [each for each in typed(assemble(path)) if each[0] != "skip"] == given


@pytest.mark.parametrize("source", our_sources(), ids=lambda source: source.stem)
def test_our_lessons_lose_no_word_and_split_alike_in_both_languages(source):
    english, chinese = assemble(source), assemble(source, "zh")
    assert [each[0] for each in typed(english)] == [each[0] for each in typed(chinese)]
    built = "\n".join(cell.source for cell in english.cells)
    written = "\n".join(part.source for part in parts(source) if isinstance(part, dict))
    words = iter(built.split())
    assert all(word in words for word in re.sub("<!-- slide.*?-->", "", written).split())
    assert "<!-- slide" not in built


def test_nbconvert_splits_at_the_same_cells():
    notebook = assemble(our_sources()[3])
    exporter = SlidesExporter()
    page = exporter.from_notebook_node(notebook)[0]
    kinds = [kind for kind, _text in typed(notebook)]
    # Each slide is a section that holds a section for itself, and one for each subslide.
    assert page.count("<section") == 2 * kinds.count("slide") + kinds.count("subslide") > 20
    assert page.count('<aside class="notes"') == kinds.count("notes") > 0


def test_update_keeps_work_when_the_splits_move(tmp_path):
    def build(mark):
        text = f"# Mine\n\n**One.**\n\n{mark}\n\n**Two.**\n\n<!-- exercise: first-move -->"
        (tmp_path / "mine.md").write_text(text, encoding="utf-8")
        run("build", tmp_path)
        return tmp_path / "course.zip"

    toml = 'title = "Mine"\n[[units]]\ntitle = "Week 1"\nnotebooks = ["mine.md"]'
    (tmp_path / "course.toml").write_text(toml, encoding="utf-8")
    start(home := tmp_path / "student", "--course", build("<!-- slide: same -->"))
    work = {"first-move-answer": 'he.exercise("first-move").answer("b")', "own": "x = 1"}
    write(file := home / "mine.ipynb", work)
    run("update", home, "--course", build("<!-- slide -->"))
    assert sources(file)[:2] == ["# Mine\n\n**One.**", "**Two.**"]
    assert "".join(sources(file)).count("**One.**") == 1
    assert {name: cells_of(file)[name]["source"] for name in work} == work
    assert "up to date" in run("update", home)
