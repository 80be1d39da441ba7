"""The check of every function in the bank fails wrong answers, and passes right ones.

If an edit survives, make the exercise's `more` draw inputs like the one that the failure names more
often. Run all edits with `-m ""`.
"""

import ast
import re
import warnings
from contextlib import suppress
from dataclasses import replace
from functools import cache
from inspect import unwrap
from itertools import accumulate
from random import Random
from textwrap import indent

import pytest
from exercises.answers_near_the_line import RIGHT, WRONG
from our_bank import bank, single_checks
from sampling import case, is_in_sample

from hanoi_edu.checking.inputs import MOST_DRAWN
from hanoi_edu.checking.recursion.compare import is_right
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.source import DefinitionError, define, new_namespace
from hanoi_edu.checking.running.values import fresh
from hanoi_edu.checking.specs import inputs_of
from hanoi_edu.exercises import Code, Draws, Hanoi, Moves, Returns
from hanoi_edu.exercises.kinds.function import FunctionExercise
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tutor.edits import edited_sources

GENERATED, QUICK_SHARE = 60, 12  # inputs; and one edit in so many is tried by default
SLOW = {"swap-pairs", "largest-moved", "mend-double-work", "extend-the-calculator"}
MOST_CALLS = 600  # of the solution, for all the generated inputs together
SMALL = Budget(calls=600, depth=100, steps=20_000)


def each(kind, wanted=lambda exercise: True, sampled=False):
    chosen = [
        case(one, id=name, by_default=not sampled or is_in_sample(name))
        for name, one in single_checks().items()
        if isinstance(one, kind) and wanted(one)
    ]
    return pytest.mark.parametrize("exercise", chosen)


def has_inputs(exercise):
    return not isinstance(exercise.check, Hanoi)


def is_method(exercise):
    return "." in exercise.function


def verdict(exercise, source):
    return exercise.examine(define(source, exercise.function, exercise.given)).feedback


def outcome(fn, args):
    getattr(fn, "cache_clear", lambda: None)()
    return Outcome.of(run(fn, fresh(args, unwrap(fn).__globals__), budget=SMALL))


def cases(exercise, inputs):
    """Each input that the solution finishes quickly, with its outcome."""
    solution = define(exercise.solution, exercise.function, exercise.given)
    found = ((args, outcome(solution, args)) for args in inputs)
    return [(args, seen) for args, seen in found if not seen.ending and seen.call_count < 100]


@cache
def generated_cases(name):
    """Inputs that the check's `more` gives with another seed."""
    exercise, random = single_checks()[name], Random(name)
    other = Returns([], drawn=[exercise.check.more(random) for _ in range(GENERATED)])
    found = sorted(cases(exercise, other.drawn_inputs), key=lambda case: case[1].call_count)
    totals = accumulate(seen.call_count for _args, seen in found)
    return [case for case, total in zip(found, totals, strict=True) if total <= MOST_CALLS]


def first_failure(exercise, source, known, slow_is_wrong=True):
    """The first of the known cases that `source` gets wrong."""
    fn = define(source, exercise.function, exercise.given)
    for args, expected in known:
        got = outcome(fn, args)
        if got.ending and got.ending.kind == "calls" and not slow_is_wrong:
            continue
        if not is_right(exercise.check, args, expected, got, exercise._task.definitions):
            return args
    return None


def all_edits(source):
    """The tutor's edits, and those that put a fixed number or item in place of a value."""
    yield from edited_sources(source)
    nodes = list(ast.walk(ast.parse(source)))
    indexed = {ast.unparse(node.value) for node in nodes if isinstance(node, ast.Subscript)}
    indexed &= {node.arg for node in nodes if isinstance(node, ast.arg)}
    values = ["1", *(f"{name}[{index}]" for name in sorted(indexed) for index in (0, 1, -1))]
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        is_value = isinstance(node, ast.Call) or (is_read and node.id not in indexed)
        if is_value and node not in called and node.lineno == node.end_lineno:
            lines = source.encode().splitlines()
            line = lines[node.lineno - 1]
            for value in map(str.encode, values):
                lines[node.lineno - 1] = (
                    line[: node.col_offset] + value + line[node.end_col_offset :]
                )
                yield node.lineno, b"\n".join(lines).decode()


def surviving_edits(exercise, wanted):
    name = next((name for name, one in single_checks().items() if one is exercise), exercise.id)
    own, generated = cases(exercise, exercise.check.chosen_inputs), generated_cases(name)
    assert own and generated
    for number, (line, source) in enumerate(all_edits(exercise.solution)):
        if wanted(number):
            with suppress(SyntaxError, DefinitionError), warnings.catch_warnings(action="ignore"):
                if first_failure(exercise, source, own) is None:
                    args = first_failure(exercise, source, generated, slow_is_wrong=False)
                    if args is not None and verdict(exercise, source).status == "right":
                        yield f"With line {line} edited, it is wrong for {args}:\n{source}"


def is_quick(exercise, number=0):
    """True for the edits that are tried by default."""
    is_slow = exercise.id in SLOW or isinstance(exercise.check, Draws)
    is_tried = has_inputs(exercise) and is_in_sample(exercise.id) and not is_slow
    return is_tried and number % QUICK_SHARE == 0


@each(FunctionExercise, is_quick)
def test_a_share_of_the_wrong_edits_fail(exercise):
    survivors = list(surviving_edits(exercise, lambda number: is_quick(exercise, number)))
    assert not survivors, "\n\n".join(survivors)


@pytest.mark.thorough
@each(FunctionExercise, has_inputs)
def test_the_other_wrong_edits_fail(exercise):
    survivors = list(surviving_edits(exercise, lambda number: not is_quick(exercise, number)))
    assert not survivors, "\n\n".join(survivors)


@pytest.mark.thorough
@each(FunctionExercise, lambda exercise: not has_inputs(exercise))
def test_an_edit_of_a_hanoi_function_that_passes_solves_taller_towers(exercise):
    towers = [(n, *exercise.example[1:]) for n in (1, 2, 6)]
    replayed = replace(exercise, check=Moves(towers))
    for _line, source in edited_sources(exercise.solution):
        repeats_a_name = re.search(r"\b(\w+) \+ \1\b", source)  # a known miss: see the reference
        if not repeats_a_name and verdict(exercise, source).status == "right":
            assert verdict(replayed, source).status == "right", source


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["mend-double-work", "largest-by-halves"])
def test_the_edits_find_out_a_check_with_too_few_inputs(name):
    few = Returns([[4], [2, 9], [9, 2], [-3, -1, -2], [1, 2, 3, 4], [6, 2, 7, 7, 1, 4, 9]])
    assert any(surviving_edits(replace(bank()[name], check=few), lambda number: True))


@pytest.mark.parametrize(
    "name, source, status",
    [(*answer, "wrong") for answer in WRONG] + [(*answer, "right") for answer in RIGHT],
    ids=[name for name, _source in WRONG + RIGHT],
)
def test_an_answer_near_the_line_gets_its_true_verdict(name, source, status):
    assert verdict(bank()[name], source).status == status


@each(FunctionExercise, has_inputs)
def test_a_check_tries_dozens_of_inputs_or_all_that_it_can_draw(exercise):
    check, random = exercise.check, Random(0)
    others = Returns(inputs_of(check), drawn=[check.more(random) for _ in range(100)])
    assert len(check.drawn_inputs) == MOST_DRAWN or others.drawn_inputs == []


@each(Code, lambda exercise: exercise.task == "bug" and has_inputs(exercise))
def test_a_bug_first_shows_on_a_chosen_input(exercise):
    assert exercise.verdict_on(exercise.starter).failing in exercise.check.chosen_inputs


@each(FunctionExercise)
def test_an_answer_that_does_no_work_fails(exercise):
    assert exercise.weakness() is None


def demands_recursion(exercise):
    return isinstance(exercise.check, Returns) and exercise.check.recursive


@each(Code, lambda exercise: demands_recursion(exercise) and not is_method(exercise), sampled=True)
def test_a_call_for_show_is_no_recursion(exercise):
    """The answers come from the solution, which is hidden in `given`."""
    names = "|".join(re.findall(r"(?m)^def (\w+)", exercise.solution))
    hidden = re.sub(rf"\b({names})\b", r"hidden_\1", exercise.solution)
    source = (
        f"def {exercise.function}(*args, for_show=True):\n"
        f"    if for_show:\n        {exercise.function}(for_show=False)\n"
        f"        return hidden_{exercise.function}(*args)"
    )
    disguised = replace(exercise, given=f"{exercise.given}\n{hidden}")
    assert verdict(disguised, source).mistake == "not-recursive"


@each(Code, lambda exercise: has_inputs(exercise) and not is_method(exercise), sampled=True)
def test_the_solution_passes_as_a_helper_and_without_source_text(exercise):
    name, names = exercise.function, new_namespace(exercise.given)
    helper = re.sub(rf"(?<!\.)\b{name}\b", "helper", ast.unparse(ast.parse(exercise.solution)))
    call = "    return helper(*args)"
    inner = verdict(exercise, f"def {name}(*args):\n{indent(helper, '    ')}\n{call}")
    assert inner.status == "right", inner
    exec(f"{helper}\ndef {name}(*args):\n{call}", names)
    assert exercise.examine(names[name]).feedback.status == "right"


DEMANDS = {
    r"no loops?\b|without (a |any )?loops?|not use (a |any )?loops?": lambda check: (
        "loops" in check.forbid
    ),
    r"no recursion|without recursion": lambda check: check.recursive is False,
    r"(?<!no )(?<!without )\b(use|using) recursion|a recursive function": lambda check: (
        check.recursive is True
    ),
    r"prints nothing, and": lambda check: "print" in check.forbid,
    r"in any order\.": lambda check: isinstance(check, Moves) or check.any_order or check.accepts,
    r"(not|never) (change|modify)|unchanged": lambda check: check.changes is not None,
    r"in place": lambda check: check.changes is True,
}


@each(Code)
def test_the_demands_in_a_statement_are_in_its_check(exercise):
    statement = " ".join(exercise.statement.lower().split()).replace("in place of", "")
    for pattern, is_checked in DEMANDS.items():
        if re.search(pattern, statement):
            assert is_checked(exercise.check), pattern
    for banned in re.findall(r"(?:not use|without) ((?:`[^`]+`(?:,| or| and|\s)*)+)", statement):
        for word in re.findall(r"`[\w.]*?(\w+)(?:\(\))?`", banned):
            assert word in {name.rpartition(".")[2].lower() for name in exercise.check.forbid}
