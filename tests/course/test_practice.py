import nbformat
import pytest
from our_bank import bank
from our_lessons import assemble_practice, topics

from hanoi_edu.course.lessons import NOTEBOOKS, folder_for
from hanoi_edu.course.originals import exercise_ids
from hanoi_edu.course.running import execute
from hanoi_edu.language import languages


def test_each_exercise_outside_the_lessons_stands_in_one_notebook_easiest_first():
    found = []
    for topic in topics():
        names = exercise_ids(cell.id for cell in assemble_practice(topic).cells)
        levels = [bank()[name].level for name in names]
        assert levels == sorted(levels)
        found += names
    assert sorted(found) == sorted(name for name, each in bank().items() if each.lesson is None)


@pytest.mark.parametrize("language", languages())
def test_the_committed_notebooks_match_the_bank(language):
    stored = [folder_for(language, NOTEBOOKS) / f"practice_{topic}.ipynb" for topic in topics()]
    assert {*stored} == {*stored[0].parent.glob("practice_*")}
    for path, topic in zip(stored, topics(), strict=True):
        built, fresh = nbformat.read(path, as_version=4), assemble_practice(topic, language)
        assert built.metadata == fresh.metadata, "Run `hanoi-edu build notebooks/source`."


@pytest.mark.thorough
@pytest.mark.parametrize("topic", topics())
def test_with_the_solutions_filled_in_the_scorecard_is_full(topic):
    cells = execute(assemble_practice(topic, solved=True)).cells
    exercises = [bank()[name] for name in exercise_ids(cell.id for cell in cells)]
    checked = sum(not each.is_marked_by_hand for each in exercises)
    assert f" {checked} of {checked}\n" in cells[-2].outputs[0].data["text/plain"]
