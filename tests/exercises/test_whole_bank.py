"""Promises that every exercise in the bank keeps, whatever the bank holds."""

import json

import nbformat
import pytest
from our_bank import bank
from sampling import case, is_in_sample

from hanoi_edu.checking.mistakes import MISTAKES
from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises import Choose, Code, Order, Play, Predict, Written
from hanoi_edu.exercises.cells import cells
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.typed import as_text
from hanoi_edu.puzzle.search import search
from hanoi_edu.tracing.record import record


def each(kinds=Exercise, by_default=lambda exercise: True):
    chosen = [one for one in bank().values() if isinstance(one, kinds)]
    cases = [case(one, id=one.id, by_default=by_default(one)) for one in chosen]
    return pytest.mark.parametrize("exercise", cases)


def is_usual(exercise):
    """A wrong function is slow to explain, so after lesson 3 only a sample is tried by default."""
    is_later_code = isinstance(exercise, Code) and exercise.lesson not in range(4)
    return not is_later_code or is_in_sample(exercise.id)


def graded(exercise, answer):
    """Judge as grading does: a function's run arrives as JSON."""
    if not isinstance(exercise, Code):
        return exercise.judge(answer)
    if exercise.parts:
        return exercise.combined([graded(part, answer) for part in exercise.part_exercises])
    seen = observe(define(answer, exercise.function, exercise.given), exercise.request())
    return exercise.judge_observation(json.loads(json.dumps(seen)))


def test_ids_and_function_names_are_unique_and_hints_few():
    written = [exercise for exercise in bank().values() if isinstance(exercise, Code)]
    names = [name for exercise in written for name in exercise.functions_to_write]
    assert names and len(set(names)) == len(names)
    assert all(len(exercise.hints) <= 3 for exercise in bank().values())
    for exercise in bank().values():
        exercise.validate()
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [cell for exercise in bank().values() for cell in cells(exercise)]
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    nbformat.validate(notebook)


@each((Play, Predict, Choose, Order, Code))
def test_the_reference_passes(exercise):
    feedback = graded(exercise, exercise.reference_answer())
    assert feedback.status == "right", feedback


@each((Play, Predict, Choose, Order, Code), is_usual)
def test_known_wrong_answers_fail(exercise):
    for answer in exercise.wrong_answers():
        feedback = graded(exercise, answer)
        assert feedback.status == "wrong", (answer, feedback)
        assert feedback.mistake in MISTAKES, (answer, feedback)
        if isinstance(exercise, Code) and (mistake := dict(exercise.wrong).get(answer)):
            fn = define(answer, exercise.function, exercise.given)  # the tutor may name it instead
            assert mistake == feedback.mistake or mistake == exercise.judge(fn).mistake, answer
        if isinstance(exercise, Code) and (advice := dict(exercise.slips).get(answer)):
            fault = feedback.parts[feedback.explained].feedback if exercise.parts else feedback
            assert fault.advice == (advice,), (answer, feedback)


@each()
def test_an_exercise_as_handed_out_is_not_attempted(exercise):
    blank, solved = (
        next(cell.source for cell in cells(exercise, solved=solved) if cell.id.endswith("-answer"))
        for solved in (False, True)
    )
    assert exercise.is_untouched(blank)
    assert not exercise.is_untouched(solved)
    if isinstance(exercise, Code):
        starter = define(blank, exercise.function, exercise.given)
        assert exercise.judge(starter).status == "not-attempted"
    else:
        answer = blank if isinstance(exercise, Written) else None
        assert exercise.judge(answer).status == "not-attempted"


@each((Code, Order))
def test_what_is_handed_out_would_not_pass_and_the_example_runs(exercise):
    is_code = isinstance(exercise, Code)
    handed_out = exercise.starter if is_code else " ".join(exercise.shuffled_lines()[1])
    assert graded(exercise, handed_out).status != "right"
    solution = define(exercise.solution, exercise.function, exercise.given)
    with exercise.prepared(solution, exercise.example) as arguments:
        assert record(solution, arguments).explanation == ""


@each(Predict)
def test_every_version_of_a_prediction_works(exercise):
    for values in exercise.versions():
        version = exercise.with_numbers(values)
        right = version.reference_answer()
        assert graded(version, right).status == graded(version, as_text(right)).status == "right"
        for answer in version.wrong_answers():
            assert graded(version, answer).status == "wrong", (values, answer)
        for name in exercise.numbers:
            assert all("{{" + name + "}}" not in version.say(words) for words in version.texts())


@each(Play)
def test_a_game_that_asks_for_the_fewest_moves_knows_them(exercise):
    fewest = search(exercise.start, exercise.goal, exercise.rules).count
    made = len(exercise.solution.split())
    assert made == fewest if exercise.shortest else made >= fewest


@pytest.mark.parametrize(
    "body, said", [("return 2 ^ n", "`^` is not a power"), ("return helper(n)", "run that cell")]
)
def test_slips_in_python_itself_are_named(body, said):
    assert said in repr(graded(bank()["star-count"], f"def star_count(n):\n    {body}"))


@pytest.mark.parametrize("typed", ["511 of them, and 9 deep", "前者511，后者9"])
def test_an_answer_among_unknown_words_is_not_called_wrong(typed):
    assert graded(bank()["deepest-stack"], typed).status == "unreadable"


@pytest.mark.parametrize(
    "parameter, body, said",
    [
        ("", "return f(n-1, a, c, b) + [a, c] + f(n-1, b, a, c)", "single pegs"),
        ("", "f(n-1, a, c, b); kept.append((a, c)); f(n-1, b, a, c); return kept", "old moves"),
        (", m=[]", "f(n-1, a, c, b); m.append((a, c)); f(n-1, b, a, c); return m", "old moves"),
    ],
)
def test_a_list_must_hold_the_moves_of_one_run(parameter, body, said):
    source = f"kept = []\ndef f(n, a, b, c{parameter}):\n if n == 0: return []\n {body}"
    feedback = graded(bank()["list-of-moves"], source.replace("f(", "hanoi_list("))
    assert feedback.status == "wrong" and said in feedback.headline


def test_names_in_quotes_and_a_cache_on_a_dictionary_are_named():
    exercise = bank()["fill-the-calls"]
    quoted = exercise.starter.replace("..., ..., ...", '"start", "via", "end"', 1)
    quoted = quoted.replace("..., ..., ...", '"via", "end", "start"')
    assert "in quotes" in repr(graded(exercise, quoted))
    exercise = bank()["count-a-to-c"]
    cached = f"from functools import cache\n@cache\n{exercise.solution}"
    assert "`@cache` cannot" in repr(graded(exercise, cached))
