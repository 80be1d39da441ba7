"""What has been made public stays. Add to these lists, and never take away."""

import inspect
import json
from operator import attrgetter
from pathlib import Path

import pytest
from our_bank import bank

import hanoi_edu as he
import hanoi_edu.exercises  # noqa: F401
from hanoi_edu.checking.running.source import define
from hanoi_edu.cli import main

RELEASE_1 = Path(__file__).parent / "release_1"
# Each call with all its arguments. Those after `?` are optional, and after `*` given by name.
SHARED_FIELDS = "id title statement ? hints explanation points minutes topic level"
CALLS = f"""
set_language code; Move disk source target; Rules ? pegs allowed copies
solve n ? source spare target; move_count n; move_at n k; position_after n k; solve_by_detour n
shortest_path start goal; solve_adjacent n ? target; solve_cyclic n ? target
solve_double n ? keep_order; solve_pegs n ? pegs; search start ? goal rules
Budget ? calls depth steps characters seconds; trace fn; watch fn; explore fn; Pen; progress
check_moves text_or_moves ? n; diagnose fn ? * inputs reference n source spare target pegs moves
diagnose fn ? * examples answers
board n ? rules; play ? n goal rules shuffle; replay moves ? n rules
exercise name ? * numbers solution; scorecard ? lesson; saved_answers ? file
plots.compare ? * n log; plots.growth n; plots.levels trace ? work; plots.more_pegs ? n
plots.moves_per_disk moves; plots.repeats fn; plots.rings distance; plots.rule_race ? n
plots.ruler n; plots.stack_depth trace; plots.timeline n ? moves_per_second
show.against_search guess ? rules target up_to; show.counter ? n gray; show.graph ? n goal
show.job n ? pegs; show.jobs ? n; show.monks ? n move; show.plan n ? pegs; show.roads
show.ripple distance moves ? mark; show.rule_lab; show.side_by_side first second
show.split ? n; show.states ? n boxes
exercises.Choose * options {SHARED_FIELDS}
exercises.Code * function starter solution check example {SHARED_FIELDS} given task wrong slips
exercises.Order * function solution check example {SHARED_FIELDS} given wrong
exercises.Play * start goal solution {SHARED_FIELDS} shortest rules wrong
exercises.Predict * solution {SHARED_FIELDS} numbers wrong
exercises.Written * solution {SHARED_FIELDS} rubric
exercises.Returns inputs ? recursive most_calls * most_depth any_order accepts changes forbid
exercises.Prints inputs ? recursive * any_order forbid; exercises.Source text
exercises.Draws inputs ? recursive * same_end forbid; exercises.Hanoi ? recursive returns * forbid
exercises.Moves inputs ? rules ends recursive * returns forbid
exercises.Returns inputs ? * more form; exercises.Moves inputs ? * more form
exercises.Prints inputs ? * more; exercises.Draws inputs ? * more; exercises.Hanoi ? * form
exercises.Part * title check ? points function; exercises.Returns inputs ? * generator
exercises.Code * function starter solution example {SHARED_FIELDS} parts
"""
ATTRIBUTES = {
    "he.solve(2)": "count",
    "he.trace(f, 2)": "root.name root.args root.result root.children call_count max_depth result "
    "output error truncated save",
    "he.watch(f, 2)": "predict repeats at trace save save_tree save_board",
    "he.diagnose(f)": "verdict fault line",
    "he.diagnose(f, inputs=[2])": "verdict fault line",
    "he.diagnose(f, examples=[(2, 0)], answers=['f(0) == 0'])": "verdict fault line call "
    "question answers",
    "he.diagnose(f, examples=[(5, 1)])": "question.text",
    "he.check_moves('A -> B')": "verdict first_bad_move",
    "he.exercise('warm-up')": "answer check hint solution feedback.status",
    "he.board(2)": "save",
    "he.play()": "save",
    "he.Pen()": "save",
}
OPTIONS = {
    "start": "course",
    "progress": "",
    "update": "course",
    "restore": "course",
    "check": "disks",
    "export": "live assignment pyodide course colab slides",
    "new": "copy example",
    "build": "",
    "exercises": "topic level pool exercises course",
    "assign": "topic level pool exercises out roster seed encoding print nbgrader course colab"
    " gradescope intro",
    "amend": "exercises encoding",
    "grade": "roster marks gradebook column scale encoding timeout jobs fresh no-bubblewrap "
    "raw-points late-penalty",
}


def test_calls_take_the_same_arguments_in_the_same_order():
    for name, *words in map(str.split, CALLS.strip().replace("\n", ";").split(";")):
        signature = inspect.signature(attrgetter(name)(he))
        by_place = [word for word in (*words, "*")[: (*words, "*").index("*")] if word != "?"]
        needed = set(words[: (*words, "?").index("?")]) - {"*"}
        parameters = signature.parameters.values()
        assert [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD][
            : len(by_place)
        ] == by_place, name
        assert set(words) - {"?", "*"} <= signature.parameters.keys(), name
        required = {p.name for p in parameters if p.default is p.empty and "*" not in str(p)}
        assert required <= needed, name


@pytest.mark.parametrize("call", ATTRIBUTES)
def test_results_keep_their_attributes(call):
    result = eval(call, {"he": he, "f": define("def f(n): return n and f(n - 1)", "f")})
    assert attrgetter(*ATTRIBUTES[call].split())(result) is not None


@pytest.mark.parametrize("command", OPTIONS)
def test_commands_keep_their_options(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    words = capsys.readouterr().out.split()
    assert {f"--{option}" for option in ["lang", *OPTIONS[command].split()]} <= set(words)


def test_release_1s_exercises_keep_their_lessons_and_accept_its_solutions():
    for name, old in json.loads((RELEASE_1 / "answers.json").read_text("utf-8")).items():
        assert bank()[name].lesson == old["lesson"], name
        for numbers, answer in old["answers"]:
            card, function = he.exercise(name, numbers=numbers), old["function"]
            card = card.check(define(answer, function)) if function else card.answer(answer)
            assert card.feedback.status == "right", (name, numbers)
