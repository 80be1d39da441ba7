"""Release 1.1.0 wrote format_2_bank/, before checks drew inputs. Never regenerate it.

deep-has and prime-factors are the bank's. count-sevens is the teacher's own, with fewer inputs and
nothing forbidden. functions.txt holds every function exercise of that release's bank.
"""

import re
import shutil
from pathlib import Path

import pytest
from classroom.school import answered, grade, read, write_folder
from exercises.answers_near_the_line import WRONG
from our_bank import bank

from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.running.source import define
from hanoi_edu.classroom.assigning.handouts import for_site
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.hub import require
from hanoi_edu.classroom.stored_checks import is_own
from hanoi_edu.exercises.exercise_json import from_text

STORED = Path(__file__).with_name("format_2_bank")
PASSED_THEN = dict(reversed(WRONG))  # the first for each exercise


def test_a_regrade_corrects_bank_exercises_and_leaves_own_ones(tmp_path, quick_start):
    hw, key = shutil.copytree(STORED, tmp_path / "hw1"), read(STORED / "key.json")
    notebooks = {"right.ipynb": answered(key, "right")}
    for name in ("deep-has", "prime-factors", "count-sevens"):
        notebooks[f"{name}.ipynb"] = answered(key, name, **{f"{name}-answer": PASSED_THEN[name]})
    rows = grade(hw, write_folder(tmp_path / "in", notebooks))
    scores = {name: row["score"] for name, row in rows.items()}
    assert scores == {"right": "7", "deep-has": "5", "prime-factors": "4", "count-sevens": "7"}


def test_the_sites_handout_is_still_recognised():
    assert Assignment.load(STORED).site_copy == "site-0a94596cde46"


def test_the_sites_handout_holds_an_own_exercise_that_has_an_id_of_the_bank():
    (cell,) = [cell for cell in for_site(Assignment.load(STORED)).cells if cell.id == "own"]
    assert [each.id for each in from_text(cell.source.split('"""')[1])] == ["count-sevens"]


def test_the_nbgrader_notebook_uses_todays_check():
    (cell,) = [c for c in read(STORED / "nbgrader.json")["cells"] if c["id"] == "deep-has-test"]
    text = re.search('(?s)"""(.*)"""', "".join(cell["source"]))[1]
    require({"deep_has": define(bank()["deep-has"].solution, "deep_has")}, text)
    with pytest.raises(AssertionError, match="should"):
        require({"deep_has": define(PASSED_THEN["deep-has"], "deep_has")}, text)


def test_every_function_exercise_of_that_release_is_known_as_the_banks():
    """This fails if a solution, a chosen input or an option in the bank is changed."""
    stored = from_text((STORED / "functions.txt").read_text(encoding="utf-8"))
    assert len(stored) == 105
    assert [e.id for e in stored if is_own(e, 2)] == []


@pytest.mark.parametrize(
    "name, source, is_unseen",
    [
        ("prime-factors", PASSED_THEN["prime-factors"], True),
        ("prime-factors", "def prime_factors(n): return [n]", False),
        ("count-sevens", "def count_sevens(n): return int(n % 10 == 7)", True),
        ("count-sevens", "def count_sevens(n): return 0", False),
    ],
)
def test_grading_knows_which_inputs_the_card_did_not_try(name, source, is_unseen):
    (exercise,) = [each for each in Assignment.load(STORED).exercises() if each.id == name]
    seen = observe(define(source, exercise.function), exercise.request())
    assert exercise.fails_on_unseen_input(seen) is is_unseen
