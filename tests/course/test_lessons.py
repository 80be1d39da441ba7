"""The lessons as a whole. nbval, which pyproject.toml turns on, checks their stored outputs."""

import re

import nbformat
import pytest
from our_bank import bank
from our_lessons import assemble, number_of, parts, sources
from sampling import case

from hanoi_edu.course.lessons import NOTEBOOKS, folder_for
from hanoi_edu.course.running import execute
from hanoi_edu.drawing.svg import columns
from hanoi_edu.exercises import Written
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import languages

each_lesson = pytest.mark.parametrize("source", sources(), ids=lambda source: source.stem)


def committed(source, language):
    return nbformat.read(folder_for(language, NOTEBOOKS) / f"{source.stem}.ipynb", as_version=4)


def exercises_of(source):
    return [part for part in parts(source) if isinstance(part, Exercise)]


@pytest.mark.parametrize("language", languages())
def test_there_is_one_notebook_for_each_source(language):
    built = sorted(folder_for(language, NOTEBOOKS).glob("[0-9]*.ipynb"))
    assert [path.stem for path in built] == [source.stem for source in sources()]


@each_lesson
@pytest.mark.parametrize("language", languages())
def test_a_committed_notebook_matches_its_source(source, language):
    stored, fresh = committed(source, language), assemble(source, language)
    assert "jupyter.widget" not in nbformat.writes(stored)
    code = [cell for cell in stored.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        cell.update(outputs=[], execution_count=None)
    advice = f"Run `hanoi-edu build notebooks/source --only {number_of(source)}`."
    assert (stored.cells, stored.metadata) == (fresh.cells, fresh.metadata), advice


@pytest.mark.parametrize(
    "path",
    [path for code in languages() for path in sorted(folder_for(code, NOTEBOOKS).glob("*.ipynb"))],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_a_committed_notebook_is_small_and_the_same_on_every_run(path):
    text = path.read_text(encoding="utf-8")
    assert len(text.encode()) <= 600_000, "Draw fewer pictures."
    outputs = str([cell.get("outputs") for cell in nbformat.reads(text, as_version=4).cells])
    # A warning, a traceback's file name, an object's address, or the place of this package.
    varying = r"'stderr'|ipykernel_\d+| at 0x[0-9a-fA-F]{6,}|site-packages|hanoi_edu[/\\]\S+\.py"
    assert re.findall(varying, outputs) == []


@each_lesson
@pytest.mark.parametrize("language", languages())
def test_code_fits_a_window_800_pixels_wide(source, language):
    code = [cell.source for cell in committed(source, language).cells if cell.cell_type == "code"]
    assert [line for line in "\n".join(code).splitlines() if columns(line) > 77] == []


@each_lesson
def test_a_lesson_holds_each_of_its_exercises_once_and_in_the_banks_order(source):
    in_bank = [each.id for each in bank().values() if each.lesson == number_of(source)]
    assert [each.id for each in exercises_of(source)] == in_bank


@pytest.mark.parametrize(
    "source, language",
    [
        case(source, code, id=f"{code}-{source.stem}", by_default=number_of(source) in (3, 18))
        for source in sources()
        for code in languages()[1:]
    ],
)
def test_with_the_solutions_filled_in_every_check_passes(source, language):
    """versions/test_colab_kernel.py does this in English."""
    notebook = assemble(source, language, solved=True)
    tally = f'he.set_language("en")\nprint(he.scorecard({number_of(source)}))'
    notebook.cells.append(nbformat.v4.new_code_cell(tally))
    scorecard = execute(notebook).cells[-1].outputs[0].text
    checked = sum(not isinstance(each, Written) for each in exercises_of(source))
    assert checked and f" {checked} of {checked}\n" in scorecard, scorecard


@each_lesson
def test_links_between_lessons_lead_somewhere(source):
    targets = re.findall(r"\]\(([^):#]+)[)#]", source.read_text(encoding="utf-8"))
    assert set(targets) <= {notebook.name for notebook in NOTEBOOKS.glob("*.ipynb")}
