"""A lecturer's own exercises with each option: in a card, a handout, `grade` and nbgrader."""

import base64
import re
import zlib
from dataclasses import fields, replace
from pathlib import Path

import pytest
from classroom.school import answered, grade, read, write_folder
from exercises import homework
from exercises.homework import EXERCISES, NODE, OTHERWISE_RIGHT, PEN, WRONG
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from our_bank import bank
from tutor.tutor_cases import ANSWERS, PROBLEMS

import hanoi_edu as he
from hanoi_edu import exercises
from hanoi_edu.checking.recursion.constructs import CONSTRUCTS, OPERATORS
from hanoi_edu.checking.running.source import define
from hanoi_edu.cli import main
from hanoi_edu.exercises import Draws, Prints, Returns, Source
from hanoi_edu.exercises.course import our_course
from hanoi_edu.exercises.exercise_json import from_text, to_text
from hanoi_edu.exercises.loading import load_file

BY_ID = {exercise.id: exercise for exercise in EXERCISES}
each = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)


def checked(exercise, source):
    return exercise.judge(define(source, exercise.function, exercise.given))


def in_handout(exercise):
    return from_text(to_text([exercise.without_solution()]))[0]


@each
def test_a_card_passes_right_answers_and_fails_wrong_ones(exercise):
    for source in (exercise.solution, OTHERWISE_RIGHT[exercise.id]):
        card = he.exercise(exercise).check(define(source, exercise.function, exercise.given))
        assert card.feedback.status == "right", card.feedback
    for source, mistake in WRONG[exercise.id]:
        fn = define(source, exercise.function, exercise.given)
        assert exercise.judge(fn).status == "wrong"
        assert exercise.verdict_on(source).feedback.mistake == mistake


@each
def test_a_handout_checks_half_says_so_and_holds_no_solution(exercise):
    feedback = checked(in_handout(exercise), OTHERWISE_RIGHT[exercise.id])
    assert feedback.status == "right" and "held back" in feedback.details[0]
    assert checked(in_handout(exercise), f"def {exercise.function}(*a): return 7").status == "wrong"
    text = to_text([exercise.without_solution()])
    stored = zlib.decompress(base64.b64decode(text.partition(":")[2])).decode()
    assert exercise.solution.splitlines()[-1].strip().removeprefix("return ") not in stored


@pytest.mark.parametrize("name", ["closed-road", "list-of-moves"])
def test_a_handout_checks_moves_in_full(name):
    exercise = bank()[name]
    feedback = checked(in_handout(exercise), exercise.solution)
    assert feedback.status == "right" and "held back" not in repr(feedback)
    assert checked(in_handout(exercise), exercise.wrong[0][0]).status == "wrong"


def test_a_slip_reaches_the_handout_unless_its_advice_quotes_the_solution():
    whole = BY_ID["hw-height"]
    (harmless, advice), (telling, secret) = whole.slips
    assert checked(in_handout(whole), harmless).advice == (advice,)
    assert checked(whole, telling).advice == (secret,)
    assert secret not in checked(in_handout(whole), telling).advice


def test_the_tutor_explains_an_answer_but_not_the_symptoms_of_a_starter():
    exercise = BY_ID["hw-height"]
    fn = define(exercise.solution.replace("1 + ", "2 + "), exercise.function, exercise.given)
    explained, plain = exercise.judge(fn), exercise.examine(fn).feedback
    assert (explained.mistake, explained.line) == ("wrong-combination", 4)
    assert (plain.mistake, plain.line) == ("wrong-value", None)


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_right_answers_in_many_styles_pass_the_whole_check_and_its_first_half(problem):
    name, check = problem["name"], Returns(eval(problem["inputs"]))
    exercise = homework.code(name, "*arguments", problem["reference"], check)
    handout = in_handout(exercise)
    for answer in ANSWERS:
        if (answer["problem"], answer["verdict"]) == (name, "correct"):
            for version in (exercise, handout):
                assert checked(version, answer["source"]).status == "right", answer["source"]


def test_given_code_cannot_be_changed_and_the_learners_version_is_left_alone():
    exercise = BY_ID["hw-mirror"]
    fn = define("Node = 'mine'\n" + exercise.solution, exercise.function)
    assert exercise.judge(fn).status == "right"
    assert fn.__globals__["Node"] == "mine"


@given(st.permutations(["a", "b", "b", "c"]), st.sampled_from([list, tuple]))
def test_any_order_counts_each_item(items, kind):
    exercise = replace(
        BY_ID["hw-orders"],
        solution="def hw_orders(text): return list(text)",
        check=Returns(["abbc"], recursive=None, any_order=True),
    )
    assert checked(exercise, f"def hw_orders(t): return {kind(items)}").status == "right"
    feedback = checked(exercise, f"def hw_orders(t): return {kind(items[1:] + ['a', 'a'])}")
    assert feedback.status == "wrong" and "too often: `'a'`" in repr(feedback)


def test_arguments_are_kept_as_they_began_whatever_the_solution_does():
    emptying, exercise = WRONG["hw-flat"][1][0], BY_ID["hw-flat"]
    assert checked(replace(exercise, solution=emptying), emptying).status == "wrong"


def test_printed_lines_may_come_in_any_order():
    up = "def hw_flat(n):\n if n:\n  hw_flat(n - 1)\n  print(n)"
    exercise = replace(BY_ID["hw-flat"], solution=up, check=Prints([1, 3], any_order=True))
    down = "def hw_flat(n):\n if n:\n  print(n)\n  hw_flat(n - 1)"
    assert checked(exercise, down).status == "right"
    assert "Missing: `'2'`" in repr(checked(exercise, down.replace("n - 1", "n // 2")))


def test_a_wrong_drawing_is_overlaid_and_the_pens_end_counts_only_if_asked():
    koch = BY_ID["hw-koch"]
    assert "laid over" in koch.verdict_on(WRONG[koch.id][0][0]).feedback.picture.alt
    backwards = koch.solution.replace("hw_koch", "side") + (
        "\ndef hw_koch(pen, length, depth):\n side(pen, length, depth)\n pen.up()\n pen.home()"
    )
    assert checked(koch, backwards).status == "right"
    in_place = replace(koch, check=Returns(koch.check.inputs, changes=True))
    assert checked(in_place, backwards).status == "right"
    assert checked(in_place, WRONG[koch.id][0][0]).status == "wrong"
    strict = replace(koch, check=replace(koch.check, same_end=True))
    assert "should end at (90, 0)" in repr(checked(strict, backwards))


@pytest.mark.parametrize(
    ("name", "change", "cure"),
    [
        ("hw-fill", {"check": Returns(BY_ID["hw-fill"].check.inputs)}, "changes=True"),
        ("hw-koch", {"check": Returns([(PEN, 9, 1)])}, "Draws(inputs)"),
        ("hw-flat", {"solution": "def hw_flat(items): print(items)"}, "Prints(inputs)"),
        ("hw-flat", {"check": Prints([[1]])}, "Returns(inputs)"),
        ("hw-flat", {"check": Draws([[1]])}, "Returns(inputs)"),
        ("hw-flat", {"check": Returns([[], [1, 2]])}, "Add inputs"),
        (
            "hw-flat",
            {"check": Returns([[[]], [[1]]], accepts="accepts = lambda *a: 1")},
            "stricter",
        ),
        ("hw-height", {"starter": homework.HEIGHT.replace("0", "0 + 0")}, "starter"),
    ],
)
def test_a_check_that_no_work_passes_is_refused_with_its_cure(name, change, cure):
    assert BY_ID[name].weakness() is None
    assert cure in replace(BY_ID[name], **change).weakness()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"check": Returns([None], forbid="loops")}, "list of words"),
        ({"check": Returns([None], forbid=["loop"])}, 'not know "loop"'),
        ({"check": Returns([None], accepts=lambda result, tree: True)}, "source text"),
        ({"check": Returns([None], accepts="def accepts(result): return 1")}, "each argument"),
        ({"check": Returns([Source("Tree(1)")])}, "'Tree' is not defined"),
        ({"check": Returns([object()])}, "Source"),
        ({"check": Returns([None], most_depth=5)}, "function of an input"),
        ({"given": "class Node"}, "`given`"),
        ({"given": NODE + "\n    hw_height = len"}, "must not define"),
        ({"topic": "tree"}, "trees"),
        ({"level": 4}, "1, 2 or 3"),
    ],
)
def test_a_slip_in_an_option_is_named(change, said):
    with pytest.raises(ValueError, match=said):
        replace(BY_ID["hw-height"], **change).validate()


@pytest.fixture(scope="module")
def assigned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework") / "hw"
    assert not main(
        ["assign", "--exercises", homework.__file__, "--nbgrader", "--out", str(folder)]
    )
    return folder


def test_grade_gives_all_to_right_answers_and_nothing_to_wrong_ones(assigned, tmp_path):
    def handed_in(name, answers):
        cells = {f"{key.replace('-', '_')}_answer": text for key, text in answers.items()}
        notebook = answered(read(assigned / "handout" / "hw.ipynb"), name, **cells)
        notebook["cells"] = [cell for cell in notebook["cells"] if "-given" not in cell["id"]]
        return notebook

    notebooks = {
        "right.ipynb": handed_in("right", OTHERWISE_RIGHT),
        "wrong.ipynb": handed_in("wrong", {name: wrong[0][0] for name, wrong in WRONG.items()}),
    }
    rows = grade(assigned, write_folder(tmp_path / "in", notebooks))
    assert {name: row["score"] for name, row in rows.items()} == {"right": "14", "wrong": "0"}


@pytest.mark.parametrize("spoiled", [False, True])
def test_the_nbgrader_notebook_tests_each_option(assigned, spoiled):
    shell, failed = InteractiveShell.instance(), []
    try:
        for cell in read(assigned / "source" / "hw" / "hw.ipynb")["cells"]:
            name, _, role = cell["id"].rpartition("-")
            source = re.sub("(?m)^### .*", "", "".join(cell["source"]))
            if role == "answer":
                source = WRONG[name][0][0] if spoiled else OTHERWISE_RIGHT[name]
            if cell["cell_type"] == "code" and not shell.run_cell(source, True).success:
                failed.append(cell["id"])
    finally:
        InteractiveShell.clear_instance()
    assert failed == [f"{name}-test" for name in BY_ID if spoiled]


@pytest.mark.parametrize("page", ["exercises.md", "exercises.zh.md"])
def test_the_guide_names_every_field_and_its_examples_work(page, tmp_path):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    kinds = [getattr(exercises, name) for name in exercises.__all__ if name != "Source"]
    names = {field.name for kind in kinds for field in fields(kind)} - {"inputs"}
    assert [name for name in {*names, *our_course().topics} if f"`{name}`" not in text] == []
    assert [word for word in (*CONSTRUCTS, *OPERATORS) if f'`"{word}"`' not in text] == []
    for number, example in enumerate(re.findall("(?s)```python(.*?)```", text)):
        (file := tmp_path / f"own{number}.py").write_text(example, encoding="utf-8")
        for exercise in load_file(file).values():
            assert exercise.weakness() is None
            assert checked(exercise, exercise.solution).status == "right"
