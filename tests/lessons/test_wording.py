"""Exercises make sense in a handout, with no lesson around them, and terms are standard."""

import ast
import builtins
import keyword
import re
import sys
from functools import cache, reduce

import pytest
from our_bank import bank
from our_lessons import number_of, sources

import hanoi_edu as he
from hanoi_edu.exercises import Code, Order, Predict, Returns

FENCED = re.compile(r"```.*?```", re.DOTALL)
NAME = re.compile(r"[A-Za-z_]\w*")
PYTHON = {*dir(builtins), *keyword.kwlist, *sys.stdlib_module_names, "he"}
PYTHON |= {name for kind in (str, list, dict, set, he.Pen) for name in dir(kind)}
POINTS_AT_A_LESSON = re.compile(
    r"\b(lessons?|scroll\w*|sliders?|timeline|the chart|(last|previous|earlier) exercise"
    r"|(cell|code|function|picture|table|example) above(?! it))\b",
    re.IGNORECASE,
)
NEEDS_A_SCREEN = re.compile(r"(?i)\b(press\s+\*\*|toolbar|watch\s+my\s+answer|check\s+it,)")
# Each term, and the first lesson that uses it, which must introduce it in bold.
FIRST_USE = {
    "string": 1,
    "base case": 2,
    "recursive case": 3,
    "parameter": 3,
    "argument": 3,
    "factorial": 3,
    "iteration": 4,
    "stack overflow": 6,
    "index": 7,
}

each_exercise = pytest.mark.parametrize("exercise", bank().values(), ids=list(bank()))


@cache
def lesson_texts():
    return {number_of(source): source.read_text(encoding="utf-8") for source in sources()}


def handout_texts(exercise):
    """The statement first, then all else that a student may read before a solution is shown."""
    options = [text for pair in getattr(exercise, "options", ()) for text in pair if text]
    replies = exercise.wrong if isinstance(exercise, Predict) else getattr(exercise, "slips", ())
    texts = [exercise.statement, *exercise.hints, *options, *(reply for _, reply in replies)]
    return [re.sub(r"\{\{\w+\}\}", "0", text) for text in texts]


def code_spans(text):
    """The syntax tree of each piece of Python between backticks."""
    for span in re.findall(r"`([^`]+)`", FENCED.sub("", text)):
        for attempt in (span, f"{span} ...", f"{span}: ..."):
            try:
                yield ast.parse(attempt)
                break
            except SyntaxError:
                continue


def nodes(text, kind):
    return [node for span in code_spans(text) for node in ast.walk(span) if isinstance(node, kind)]


def signatures(text):
    """Each function that is written with its parameters, such as `fib(n)`, and their names."""
    return {
        call.func.id: [argument.id for argument in call.args]
        for call in nodes(text, ast.Call)
        if isinstance(call.func, ast.Name) and all(isinstance(a, ast.Name) for a in call.args)
    }


def unknown_names(exercise):
    """The names in backticks that neither the handout's code nor its statement introduces."""
    texts = handout_texts(exercise)
    code = [getattr(exercise, field, "") for field in ("given", "starter")]
    code += [*FENCED.findall(texts[0]), exercise.solution if isinstance(exercise, Order) else ""]
    known = PYTHON | set(NAME.findall(" ".join(code)))
    of_lessons = set(re.findall(r"def (\w+)", "".join(lesson_texts().values())))
    helpers = re.findall(r"def (\w+)", exercise.solution) if isinstance(exercise, Code) else []
    unknown = set()
    for text in texts:
        is_statement = text is texts[0]
        for function, parameters in signatures(text).items():
            if is_statement or function in helpers:
                known |= {function, *parameters}
        known |= {name.id for name in nodes(text, ast.Name) if isinstance(name.ctx, ast.Store)}
        known |= {name.name for name in nodes(text, ast.FunctionDef)}
        known |= {name.arg for name in nodes(text, ast.arg)}
        called = {getattr(call.func, "id", "he") for call in nodes(text, ast.Call)}
        words = {name.id for name in nodes(text, ast.Name) if len(name.id) > 1}
        if is_statement:  # it may name a variable, or show printed text
            known |= words - called - of_lessons
        unknown |= (called | words) - known
    return unknown


@each_exercise
def test_every_name_that_an_exercise_uses_exists_in_a_handout(exercise):
    assert unknown_names(exercise) == set()
    for path in re.findall(r"\bhe\.([\w.]*\w)", " ".join(handout_texts(exercise))):
        assert reduce(getattr, path.split("."), he)


@each_exercise
def test_no_exercise_points_at_the_lesson_around_it(exercise):
    assert [text for text in handout_texts(exercise) if POINTS_AT_A_LESSON.search(text)] == []


@each_exercise
def test_a_statement_can_be_printed_on_paper(exercise):
    teaches_the_buttons = exercise.lesson == 0
    assert teaches_the_buttons or not NEEDS_A_SCREEN.search(exercise.statement)


@pytest.mark.parametrize(
    ("statement", "hint", "unknown"),
    [
        ("Write `double(n)`.", "Try `F(64)`.", {"F"}),
        ("Write `double(n)`.", "It has the shape of `weight`.", {"weight"}),
        ("Do not copy `hanoi`.", "Use `len(n)`.", {"hanoi"}),
        ("`twice(x)` returns `2 * x`.", "Write `rest = twice(3)`, then use `rest`.", set()),
    ],
)
def test_a_name_from_a_lesson_is_noticed(statement, hint, unknown):
    exercise = Code(
        id="example",
        title="Example",
        statement=statement,
        hints=[hint],
        function="double",
        starter="def double(n): ...",
        solution="def double(n): return 2 * n",
        check=Returns([1]),
        example=(1,),
    )
    assert unknown_names(exercise) == unknown


@each_exercise
def test_an_exercise_calls_the_base_case_by_its_name(exercise):
    assert [text for text in exercise.texts() if "smallest case" in text.lower()] == []


@pytest.mark.parametrize(("term", "number"), FIRST_USE.items())
def test_a_standard_term_is_explained_where_it_is_first_used(term, number):
    using = [n for n, text in lesson_texts().items() if re.search(rf"\b{term}s?\b", text, re.I)]
    assert using[0] == number
    assert f"**{term}**" in lesson_texts()[number]


def test_every_lesson_calls_the_base_case_by_its_name():
    assert [n for n, text in lesson_texts().items() if "smallest case" in text.lower()] == []
