"""Cards and the scorecard, as far as Python can see them."""

import json
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from our_bank import bank

import hanoi_edu as he
from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.checking.mistakes import MISTAKES
from hanoi_edu.checking.running.source import define
from hanoi_edu.checking.running.values import Source
from hanoi_edu.course.running import execute
from hanoi_edu.exercises import Choose, Code, Order, Predict, Returns
from hanoi_edu.exercises.cells import cells
from hanoi_edu.exercises.course import following, our_course
from hanoi_edu.exercises.kinds.base import Attempt
from hanoi_edu.exercises.loading import load_file
from hanoi_edu.widgets.cards.saved import saved_statuses
from hanoi_edu.widgets.cards.watching import player_scene

SAMPLES = load_file(Path(__file__).parents[1] / "exercises/sample_exercises.py")
PLAY, PREDICT, CHOOSE, ORDER, CODE, WRITTEN = SAMPLES.values()


def first(kind):
    return next(exercise for exercise in bank().values() if isinstance(exercise, kind))


def still(card):
    shown = card._repr_mimebundle_()[0]
    return shown["text/plain"] + shown["text/html"]


def test_a_still_shows_the_question_and_gives_nothing_away():
    assert "(b) A <code>call</code>" in still(he.exercise(CHOOSE).answer(None))
    assert "&lt;b&gt;loop" in still(he.exercise(CHOOSE).answer(None))
    assert "It has no calls" not in still(he.exercise(CHOOSE).answer(None))
    assert "1023" not in still(he.exercise(PREDICT).answer(5))
    assert "Try one disk" not in still(he.exercise(PREDICT).answer(5))
    assert "By induction" not in still(he.exercise(WRITTEN))
    for exercise in (PLAY, PREDICT, CHOOSE, ORDER):
        one, other = (still(he.exercise(exercise).answer(None)) for _ in range(2))
        assert one == other and "Not attempted" in one


@pytest.mark.parametrize("make", [lambda: he.play(2), lambda: he.explore(he.board, n=(1, 2))])
def test_a_saved_picture_says_how_to_get_its_controls_back(make):
    assert "run the cells from the top" in make()._repr_mimebundle_()[0]["text/html"]
    assert "Run this cell to see the solution" in still(he.exercise(WRITTEN))
    assert "Run this cell" not in still(he.exercise(WRITTEN, solution=False))


def test_no_view_is_saved_under_the_name_of_another_format(tmp_path):
    views = [he.play(2), he.replay(he.solve), he.show.counter(3), he.show.states(3)]
    for view in [*views, he.exercise(CHOOSE), he.scorecard(1)]:
        with pytest.raises(ValueError, match=r"cannot be saved as a \.png file.*x\.html"):
            view.save(tmp_path / "x.png")
    assert not any(tmp_path.iterdir())


def test_a_handouts_card_holds_no_solution():
    for exercise in SAMPLES.values():
        card = he.exercise(exercise, solution=False)
        assert not {"solution", "reference", "offline"} & card._live.data.keys()
        assert "offers no solution" in repr(card.solution())
    card = he.exercise(PREDICT, numbers={"n": 64}, solution=False)
    assert str(2**64 - 1) not in json.dumps(card._live.data)
    assert card.answer(2**64 - 1).feedback.status == "right"


def test_hints_come_one_at_a_time():
    given = [repr(he.exercise(PREDICT).hint()) for _ in range(3)]
    assert given == ["Hint 1 of 2: Try one disk.", *["Hint 2 of 2: Double, and add `1`."] * 2]
    assert repr(he.exercise(PREDICT).hint(1)) == given[0]
    assert repr(he.exercise(PREDICT).solution()) == "1023\nEach disk doubles the work."


def test_a_forgotten_answer_cell_gets_advice_and_leaves_no_trace():
    exercise, names = first(Code), {"he": he}
    card = eval(cells(exercise)[2].source, names)
    assert card.feedback.status == "not-attempted" and "Run the cell above" in repr(card)
    assert exercise.function not in names


def test_an_untouched_function_is_known_without_its_source():
    names = {}
    exec(CODE.starter, names)
    assert he.exercise(CODE).check(names["sum_up"]).feedback.status == "not-attempted"
    exec(CODE.starter.replace("*", "-"), names)
    assert he.exercise(CODE).check(names["sum_up"]).feedback.status == "wrong"


def card_with(name, part):
    exercise, names = bank()[name], {"he": he}
    exec(getattr(exercise, part), names)
    return he.exercise(name).check(eval(exercise.function, names))


def test_an_untouched_bug_hunt_shows_its_symptoms():
    card = card_with("shared-variable", "starter")
    assert card.feedback.status == "not-attempted" and "Expected `7`, and got `5`" in repr(card)


def test_an_untouched_bug_hunt_does_not_name_the_cause():
    hunts = [each for each in bank().values() if isinstance(each, Code) and each.task == "bug"]
    for exercise in hunts:
        said = repr(card_with(exercise.id, "starter"))
        assert "What goes wrong now" in said and "Look at" not in said, exercise.id
        assert not any(mistake.title in said for mistake in MISTAKES.values()), exercise.id
    assert "Move 3 goes from B to A" in repr(card_with("mend-three-states", "starter"))


@pytest.mark.parametrize("name, has_board", [("list-of-moves", True), ("star-moves", False)])
def test_watching_an_answer_draws_a_board_for_three_pegs_only(name, has_board):
    scene = card_with(name, "solution")._reply({"do": "watch"})["scene"]
    assert ((scene["data"]["picture"] or {}).get("kind") == "board") == has_board


def test_watching_an_answer_uses_the_exercises_own_start_and_rules():
    for exercise in bank().values():
        if isinstance(exercise, Order):
            message = {"do": "check", "answer": exercise.reference_answer()}
            scene = he.exercise(exercise.id)._reply(message)["scene"]
        elif not isinstance(exercise, Code):
            continue
        elif exercise.parts:
            scene = card_with(exercise.id, "solution")._reply({"do": "watch"})["scene"]
        else:  # test_whole_bank.py checks the solution
            fn = define(exercise.solution, exercise.function, exercise.given)
            scene = player_scene(exercise, Attempt(Feedback("right", "Right."), fn, None))
        assert scene["data"]["notice"] == "", exercise.id
    banned = define(bank()["closed-road"].wrong[0][0], "closed_road")
    scene = he.exercise("closed-road").check(banned)._reply({"do": "watch"})["scene"]
    assert "no move from A to C" in scene["data"]["notice"]


def test_an_older_function_is_not_judged_in_silence():
    check = 'he.exercise("orange-pyramid").check(oranges)'
    sources = ["import hanoi_edu as he", bank()["orange-pyramid"].solution, "def oranges（n）："]
    sources += ["1 + 1", check, "def oranges(n): return n", "def orange(n): return 0", check]
    sources += ["1 / 0\ndef oranges(n): return 1", check, "he.watch(oranges, 2)"]
    sources += ["def oranges(n)\n    return 2", "he.watch(oranges, 2)"]
    sources += ["he.diagnose(oranges)", "he.diagnose(oranges, inputs=[2])"]
    sources += ["def oranges(n):\n    return 2", "he.watch(oranges, 2)"]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    for place in (2, 8, 11):
        notebook.cells[place].metadata.tags = ["raises-exception"]
    cells = execute(notebook).cells
    unread, misspelt = (cells[place].outputs[0].data["text/plain"] for place in (4, 7))
    assert "could not read the cell" in unread and "the character `（`" in unread
    assert "You have defined `orange`" in misspelt
    stopped, stopped_run, run, *diagnoses, fixed_run = (
        cells[place].outputs[0].data["text/plain"] for place in (9, 10, 12, 13, 14, 16)
    )
    assert "stopped before it reached" in stopped and "stopped before it reached" in stopped_run
    for said in (run, *diagnoses):
        assert "could not read the cell" in said and said.endswith("def oranges(n)")
    assert "earlier version of oranges" in run and "`" not in run
    assert "earlier version" not in fixed_run


def test_a_saved_verdict_counts_only_while_its_cells_are_unchanged():
    code, choice = bank()["orange-pyramid"], first(Choose)
    sources = [
        "import hanoi_edu as he",
        "n = 3",
        "def layer(n): return n * n",
        "def oranges(n): return layer(n) + oranges(n - 1) if n else 0",
        cells(code)[-1].source,
        cells(choice, solved=True)[-1].source,
    ]
    notebook = execute(new_notebook(cells=[*map(new_code_cell, sources)]))

    def after_editing(place):
        edited = deepcopy(notebook)
        edited.cells[place].source += " # edited"
        edited.cells.insert(0, new_code_cell(sources[3]))  # a copy of the old answer is no help
        return list(saved_statuses(edited).values())

    assert saved_statuses(notebook) == {code.id: "right", choice.id: "right"}
    assert after_editing(1) == ["right", "right"]
    assert after_editing(2) == after_editing(3) == after_editing(4) == ["begun", "right"]
    assert after_editing(5) == ["right", "begun"]


def test_a_verdict_follows_a_function_however_it_got_its_name():
    exercise, body = bank()["orange-pyramid"], "n * n + {}(n - 1) if n else 0".format
    answers = [
        [f"oranges = lambda n: {body('oranges')}"],
        [f"oranges = cache(lambda n: {body('oranges')})"],
        [f"def oranges(n): return {body('oranges')}", "oranges = cache(oranges)"],
        [f"def layers(n): return {body('layers')}", "oranges = layers"],
        [f"def layers(n): return {body('layers')}", "oranges = partial(layers)"],
        [f"mine = lambda n: {body('mine')}"],
    ]
    checks = [f'he.exercise("{exercise.id}").check({each[-1].split()[0]})' for each in answers]
    sources = ["import hanoi_edu as he\nfrom functools import cache, partial"]
    for answer, check in zip(answers, checks, strict=True):
        sources += [exercise.starter, *answer, check]
    ran = execute(new_notebook(cells=[*map(new_code_cell, sources)])).cells
    outputs = [cell.outputs for cell in ran if ".check(" in cell.source]

    def status(answer, check, output):
        shown = [*map(new_code_cell, answer), new_code_cell(check, outputs=output)]
        return saved_statuses({"cells": shown})[exercise.id]

    for answer, check, output in zip(answers, checks, outputs, strict=True):
        assert status(answer, check, output) == "right", answer  # the starter was typed over
        for cell in answer:
            edited = [each + " # edited" * (each == cell) for each in answer]
            assert status(edited, check, output) == "begun", cell


def test_slips_in_the_line_itself_get_a_beginners_words():
    name = first(Code).id
    with pytest.raises(ValueError, match=f'Did you mean "{name}"'):
        he.exercise(name[:-1])
    with pytest.raises(ValueError, match="no exercise 3"):
        he.exercise(3)
    with pytest.raises(TypeError, match=r"\.check\(sum_up\)"):
        he.exercise(CODE).answer(3)
    with pytest.raises(TypeError, match="one pair of quotes"):
        he.exercise(PREDICT).answer(1, 23)
    with pytest.raises(TypeError, match=r"\.answer\(None\)"):
        he.exercise(PREDICT).check(len)
    with pytest.raises(ValueError, match="lesson must be from 0"):
        he.scorecard(99)
    assert "the function itself" in repr(he.exercise(CODE).check(6))


@pytest.mark.parametrize(
    ("source", "watched"),
    [(CODE.starter, 2), (CODE.starter.replace("n < 2", "n < 3").replace("*", "+"), 2),
     (CODE.solution, 4)],
)  # fmt: skip
def test_the_player_shows_the_smallest_failing_input_or_the_example(source, watched):
    fn = define(source, "sum_up")
    reply = he.exercise(CODE).check(fn)._reply({"do": "watch"})
    expected, blamed = he.watch(fn, watched), CODE.judge(fn).blamed_call
    if blamed is not None and source != CODE.starter:
        expected = expected.at(blamed)
    expected.data["trusted"] = source == CODE.solution  # a wrong answer's calls earn no trust
    assert reply["scene"] == expected.scene


def test_the_player_opens_at_the_blamed_call():
    fn = define(CODE.starter, "sum_up")
    attempt = Attempt(Feedback("wrong", "No.", blamed_call=2), fn, (4,))
    opened = player_scene(CODE, attempt)["data"]["opensAt"]
    assert opened and opened == he.watch(fn, 4).at(2).data["opensAt"]


def test_every_code_exercise_can_be_watched():
    for exercise in bank().values():
        if isinstance(exercise, Code):
            card = he.exercise(exercise.id).check(define(exercise.starter, exercise.function))
            assert card._reply({"do": "watch"})["scene"]["kind"] == "player", exercise.id


def test_an_answer_is_watched_with_an_empty_memo():
    source = (
        "memo = {}\ndef oranges(n):\n    if n not in memo:\n"
        "        memo[n] = n and n * n + oranges(n - 1)\n    return memo[n]"
    )
    oranges = define(source, "oranges")
    card = he.exercise("orange-pyramid").check(oranges)
    unused = card._reply({"do": "watch"})["scene"]
    oranges(20)
    assert card._reply({"do": "watch"})["scene"] == unused
    assert len(oranges.__globals__["memo"]) == 21


def test_a_card_does_not_run_a_function_that_writes_files_again(tmp_path):
    log = tmp_path / "log.txt"
    writes = f"\n    with open({str(log)!r}, 'a') as file:\n        file.write('x')\n"
    exercise = bank()["orange-pyramid"]
    card = he.exercise(exercise).check(
        define(exercise.solution.replace("\n", writes, 1), "oranges")
    )
    written, reply = log.read_text(), card._reply({"do": "watch"})
    assert log.read_text() == written and "scene" not in reply
    assert reply["status"] == "right" and "he.watch(oranges, ...)" in reply["verdict"]["html"]


@pytest.mark.parametrize("moves", ["AB", "AB BA", "AC AB CB", "AC AB CB BA"])
def test_a_board_is_saved_with_the_verdict_that_running_its_cell_gives(moves):
    reply = he.exercise(PLAY).answer(None)._reply({"do": "change", "answer": moves})
    again = he.exercise(PLAY).answer(moves)
    assert (reply["status"], reply["still"]["text/plain"]) == (again.feedback.status, repr(again))


def test_a_scorecard_sums_up_what_the_kernel_has_checked():
    exercise = first(Predict)
    he.exercise(exercise.id).answer(None)
    assert f"○ 0.1 {exercise.title}: not attempted" in repr(he.scorecard(exercise.lesson))
    he.exercise(exercise.id).answer(exercise.reference_answer())
    assert f"✓ 0.1 {exercise.title}: right" in repr(he.scorecard())


@pytest.mark.parametrize(
    ("moves", "status"),
    [("AB", "begun"), ("AB BA", "begun"), ("AC AB CB", "wrong"), ("AB AB", "wrong")],
)
def test_a_half_played_board_is_not_wrong(moves, status):
    assert he.exercise(PLAY).answer(moves).feedback.status == status


def test_given_code_gets_a_locked_cell_and_is_in_force_when_an_answer_is_watched():
    given = "class Node:\n    def __init__(self, rest=None):\n        self.rest = rest"
    solution = "def length(node):\n    return 1 + length(node.rest) if node else 0"
    inputs = [(None,), (Source("Node(Node())"),)]
    exercise = Code(
        id="nodes", title="Nodes", statement="Count.", function="length", given=given,
        starter="def length(node): ...", solution=solution, check=Returns(inputs),
        example=inputs[1],
    )  # fmt: skip
    cell = cells(exercise)[1]
    assert (cell.id, cell.source, cell.metadata.editable) == ("nodes-given", given, False)
    card = he.exercise(exercise).check(define(solution, "length"))  # the given cell was not run
    reply = card._reply({"do": "watch"})
    assert (reply["status"], reply["scene"]["data"]["notice"]) == ("right", "")
    assert "Node" in json.dumps(reply["scene"])


@pytest.fixture
def two_fractals():
    """An easy and a hard exercise, which are all the practice that their topic has."""
    easy, hard = (replace(PREDICT, id=f"level-{n}", topic="fractals", level=n) for n in (1, 3))
    others = [replace(each, topic=None) for each in our_course().practice("fractals")]
    with following(our_course().with_exercises([*others, hard, easy])):
        yield easy, hard


def test_a_wrong_answer_points_to_practice_which_has_its_own_scorecard(two_fractals):
    easy, hard = two_fractals
    in_lesson = replace(hard, id="in-a-lesson", lesson=17)
    for answer in (1, 1, 2, 2):  # running a cell again is no new try
        assert "easier" not in repr(he.exercise(in_lesson).answer(answer))
    link = '<a href="practice_fractals.ipynb">Practice: Fractals</a> and try exercise 1, “'
    assert link in still(he.exercise(in_lesson).answer(3))
    said = [repr(he.exercise(hard.id).answer(answer)) for answer in (1, 2, 3)]
    assert "this topic, go to exercise 1, “" in said[-1]
    assert "easier" not in repr(he.exercise(hard.id, solution=False).answer(4))
    assert "easier" not in repr(he.exercise(hard.id).answer(1023))
    lines = ["Right so far: 1 of 2", f"○ 1 {easy.title}: not checked", f"✓ 2 {hard.title}: right"]
    assert repr(he.scorecard("fractals")).split("\n") == lines


def test_a_blank_left_in_the_code_is_no_reason_to_practise():
    exercise = replace(bank()["brackets-in-brackets"], id="tried-often")

    def said(body):
        source = f"def {exercise.function}(text):\n    return {body}"
        return repr(he.exercise(exercise).check(define(source, exercise.function)))

    bodies = ["1", "... + 1", "... + 2", "2", "3", "... + 3"]
    assert [body for body in bodies if "easier" in said(body)] == ["3"]
