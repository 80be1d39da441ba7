"""Methods, generators and functions that call each other: the card, `grade` and nbgrader agree."""

from dataclasses import replace

import pytest
from classroom.school import code
from classroom.with_classes import (
    ADDS,
    COPIES,
    COUNT,
    COUNTS,
    DOUBLE,
    DOUBLED,
    DOUBLES,
    DOWN,
    LINK,
    LINKS,
    PARITY,
    SHAPES,
    TOTAL,
    TWO_METHODS,
    VALUES,
    WHOLE_CLASS,
    WRAPPED,
    attached,
    in_class,
    method,
)
from IPython.core.interactiveshell import InteractiveShell

from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.classroom.hub import require
from hanoi_edu.exercises import Returns, Source
from hanoi_edu.exercises.cells import cells
from hanoi_edu.exercises.course import use_handout
from hanoi_edu.exercises.exercise_json import from_text, to_text
from hanoi_edu.exercises.submitted.submission import Submission

LOOP = "n, link = 0, self\nwhile link:\n    n, link = n + link.first, link.rest\nreturn n"
YIELDING_LOOP = "link = self\nwhile link is not None:\n    yield link.first\n    link = link.rest"
BARE = "class Link:\n    def __init__(self, first, rest=None):\n"
BARE += "        self.first, self.rest = first, rest\n"
SIZED = BARE + "        self.size = 1 + (rest.size if rest else 0)\n"
EVEN = "def is_even(n):\n    return n == 0 or is_odd(n - 1)\n"
ODD = "def is_odd(n):\n    return n != 0 and is_even(n - 1)\n"


@pytest.fixture
def shell():
    shell = InteractiveShell.instance()
    shell.run_cell("import hanoi_edu as he", True)
    yield shell
    InteractiveShell.clear_instance()


@pytest.fixture(scope="module")
def graded(sandbox):
    with Runner(sandbox, 60) as runner:

        def grade(sources, *exercises):
            submission = Submission.from_notebook({"cells": list(map(code, sources))})
            return grade_submission(submission, exercises, runner)

        yield grade


def sources_of(exercise, *answer):
    """Its code cells, with these in place of the starter."""
    *given, starter, check = (c.source for c in cells(exercise) if c.cell_type == "code")
    return [*given, *(answer or [starter]), check]


def last_card(shell, sources, *exercises):
    use_handout(exercises)
    for source in sources:
        done = shell.run_cell(source, True)
    done.raise_error()
    return done.result


def passes_in_nbgrader(shell, exercise, part=0):
    try:
        require(shell.user_ns, to_text([exercise]), part)
    except AssertionError:
        return False
    return True


RIGHT = {
    "attached": (COUNT, COUNT.solution),
    "pasted class": (COUNT, in_class("count", COUNTS)),
    "shorter class": (COUNT, in_class("count", COUNTS, BARE)),
    "own attributes": (COUNT, in_class("count", COUNTS, BARE).replace(".rest", ".next")),
    "extra attribute in the result": (DOUBLED, in_class("doubled", COPIES, SIZED)),
    "extra attribute, in place": (DOUBLE, in_class("double", DOUBLES, SIZED)),
    "dataclass": (
        COUNT,
        in_class(
            "count",
            COUNTS,
            "from dataclasses import dataclass\n@dataclass\nclass Link:\n"
            "    first: int\n    rest: 'Link | None' = None\n",
        ),
    ),
    "by its global name": (
        COUNT,
        attached("count", "return 1 + (count(self.rest) if self.rest else 0)"),
    ),
    "through the class": (
        COUNT,
        attached("count", "return 1 + (Link.count(self.rest) if self.rest else 0)"),
    ),
    "two cells": (COUNT, *COUNT.solution.split("\n\n")),
    "lambda": (COUNT, "Link.count = lambda self: 1 + (self.rest.count() if self.rest else 0)"),
    "setattr": (
        COUNT,
        COUNT.solution.replace("Link.count = count", "setattr(Link, 'count', count)"),
    ),
    "inner helper": (
        COUNT,
        attached(
            "count", "def go(link):\n    return 1 + go(link.rest) if link else 0\nreturn go(self)"
        ),
    ),
    "helper method": (
        COUNT,
        in_class("count", "return self._from(1)")
        + "\n    def _from(self, n):\n        return self.rest._from(n + 1) if self.rest else n",
    ),
    "subclass of itself": (COUNT, in_class("count", COUNTS, "class Link(Link):")),
    "inherited": (
        COUNT,
        in_class("count", COUNTS, "class Chain:"),
        BARE.replace("Link", "Link(Chain)"),
    ),
    "another method is blank or loops": (
        COUNT,
        in_class("count", COUNTS, in_class("total", LOOP, in_class("later", "..."))),
    ),
    "tried out": (COUNT, COUNT.solution + "\nprint(Link(1, Link(2)).count())\nLink(1).cuont()"),
    "no given": (WHOLE_CLASS, WHOLE_CLASS.solution),
    "in place": (DOUBLE, DOUBLE.solution),
    "subclasses": (SHAPES, SHAPES.solution),
    "wrapper": (WRAPPED, WRAPPED.solution),
    "generator method": (VALUES, VALUES.solution),
    "generator with for": (
        DOWN,
        "def down(n):\n    if n:\n        yield n\n"
        "        for each in down(n - 1):\n            yield each",
    ),
    "inner generator": (
        DOWN,
        "def down(n):\n    def go(k):\n        if k:\n            yield k\n"
        "            yield from go(k - 1)\n    return go(n)",
    ),
    "mutual": (PARITY, EVEN + ODD),
    "both methods": (TWO_METHODS, in_class("count", COUNTS, in_class("total", ADDS))),
}
IDLE = "do none of the work"
WRONG = {
    "loop": (TOTAL, attached("total", LOOP), "never calls itself"),
    "loop in a pasted class": (TOTAL, in_class("total", LOOP), "never calls itself"),
    "loop and an own __len__": (
        TOTAL,
        in_class("total", LOOP, in_class("__len__", "return 1 + len(self.rest or ())", BARE)),
        "never calls itself",
    ),
    "given recursion": (COUNT, attached("count", "return len(self)"), "never calls itself"),
    "dummy call": (TOTAL, attached("total", "if self.rest:\n    self.rest.total()\n" + LOOP), IDLE),
    "dummy by name": (
        TOTAL,
        attached("total", "if self.rest:\n    total(self.rest)\n" + LOOP),
        IDLE,
    ),
    "dummy in a class": (
        TOTAL,
        in_class("total", "if self.rest:\n    self.rest.total()\n" + LOOP),
        IDLE,
    ),
    "dummy generator": (
        VALUES,
        attached("values", "if self.rest:\n    list(self.rest.values())\n" + YIELDING_LOOP),
        IDLE,
    ),
    "dummy next": (
        VALUES,
        attached("values", "if self.rest:\n    next(self.rest.values())\n" + YIELDING_LOOP),
        IDLE,
    ),
    "dummy behind an expression": (
        DOWN,
        "def down(n):\n    if n:\n        list(down(n - 1))\n"
        "    return (k for k in range(n, 0, -1))",
        IDLE,
    ),
    "generator never started": (
        DOWN,
        "def down(n):\n    down(n - 1)\n    yield from range(n, 0, -1)",
        "never calls itself",
    ),
    "forbidden": (
        COUNT,
        attached("count", "while self.first < 0:\n    pass\n" + COUNTS),
        "`while` loop",
    ),
    "wrong base case": (
        COUNT,
        COUNT.solution.replace("return 1\n", "return 0\n"),
        "Link(4).count()",
    ),
    "no self": (COUNT, attached("count", "return 1", ""), "`self` first"),
    "other __init__": (
        COUNT,
        in_class("count", COUNTS, BARE.replace("rest=None", "rest")),
        "could not make the input `Link(4)`",
    ),
    "changes the object": (
        WHOLE_CLASS,
        in_class("count", "self.first = 0\n" + COUNTS),
        "should stay as it was",
    ),
    "renamed attribute in the result": (
        DOUBLED,
        in_class("doubled", COPIES, BARE).replace(".rest", ".next"),
        "no attribute `rest`",
    ),
    "leaves a mark": (
        COUNT,
        attached("count", "self.seen = True\n" + COUNTS),
        "should stay as it was",
    ),
    "cycle": (
        DOUBLED,
        attached("doubled", "new = Link(2 * self.first)\nnew.rest = new\nreturn new"),
        "got `Link(8, <cycle>)`.\n`<cycle>` is a link back",
    ),
    "runs off the end": (
        COUNT,
        attached("count", "return 1 + self.rest.count()"),
        "there must be a base case",
    ),
    "loop behind a driver": (
        TOTAL,
        in_class("total", "return self._sum()", in_class("_sum", LOOP)),
        "never calls itself",
    ),
    "expression": (
        DOWN,
        "def down(n):\n    return (k for k in range(n, 0, -1))",
        "never calls itself",
    ),
    "list": (DOWN, "def down(n):\n    return [n, *down(n - 1)] if n else []", "returns a list"),
    "iterator": (
        DOWN,
        "def down(n):\n    return iter([n, *down(n - 1)] if n else [])",
        "another kind",
    ),
    "prints": (DOWN, "def down(n):\n    if n:\n        print(n)\n        down(n - 1)", "`yield`"),
    "yield for yield from": (
        DOWN,
        DOWN.solution.replace("yield from", "yield"),
        "itself a generator",
    ),
    "late error": (DOWN, DOWN.solution + "\n    if n == 2:\n        1 / 0", "ZeroDivisionError"),
    "no base case": (DOWN, "def down(n):\n    yield n\n    yield from down(n - 1)", "base case"),
    "too deep": (
        DOWN,
        "def down(n, wait=True):\n    if wait:\n        yield from down(n, False)\n"
        "    elif n:\n        yield n\n        yield from down(n - 1)",
        "2 deep",
    ),
}


USUAL = {
    "attached",
    "pasted class",
    "own attributes",
    "extra attribute in the result",
    "subclasses",
    "generator method",
    "mutual",
    "loop",
    "dummy call",
    "list",
    "iterator",
}


def names_of(cases):
    return [pytest.param(n, marks=() if n in USUAL else pytest.mark.thorough) for n in cases]


@pytest.mark.parametrize("name", names_of(RIGHT))
def test_a_right_answer_passes_everywhere(shell, graded, name):
    exercise, *answer = RIGHT[name]
    sources = sources_of(exercise, *answer)
    card = last_card(shell, sources, exercise)
    assert card.feedback.status == "right", card.feedback
    assert card._reply({"do": "watch"})["scene"]
    assert passes_in_nbgrader(shell, exercise)
    assert graded(sources, exercise)[exercise.id].status == "right"


@pytest.mark.parametrize("name", names_of(WRONG))
def test_a_wrong_answer_fails_everywhere_for_the_same_reason(shell, graded, name):
    exercise, answer, words = WRONG[name]
    sources = sources_of(exercise, answer)
    feedback = last_card(shell, sources, exercise).feedback
    assert feedback.status == "wrong" and words in repr(feedback)
    assert not passes_in_nbgrader(shell, exercise)
    record = graded(sources, exercise)[exercise.id]
    assert (record.status, record.headline) == ("wrong", feedback.headline)


@pytest.mark.thorough
def test_an_endless_generator_is_stopped():
    endless = "def down(n):\n    while True:\n        yield n\n        n -= 1"
    assert "It began with `0, -1, -2, -3, -4`" in repr(DOWN.verdict_on(endless).feedback)


@pytest.mark.parametrize(
    ("exercise", "answer", "statuses"),
    [
        (
            PARITY,
            "def is_even(n):\n    return n == 0 or not is_even(n - 1)\n"
            "def is_odd(n):\n    return not is_even(n)",
            ["right", "wrong"],
        ),
        (PARITY, EVEN + "def is_odd(n):\n    return n % 2 == 1", ["wrong", "wrong"]),
        (
            PARITY,
            "def is_even(n):\n    n and is_odd(n - 1)\n    return n % 2 == 0\n" + ODD,
            ["wrong", "wrong"],
        ),
        (TWO_METHODS, COUNT.solution + "\n" + attached("total", "..."), ["right", "not-attempted"]),
        (TWO_METHODS, in_class("total", ADDS), ["not-attempted", "right"]),
        (
            TWO_METHODS,
            in_class(
                "count",
                COUNTS,
                in_class(
                    "total",
                    "link, n = self, 0\n"
                    "for _ in range(self.count()):\n"
                    "    link, n = link.rest, n + link.first\nreturn n",
                ),
            ),
            ["right", "wrong"],
        ),
    ],
)
def test_each_function_must_be_recursive_itself(shell, graded, exercise, answer, statuses):
    sources = sources_of(exercise, answer)
    for checked in (exercise.without_solution(), exercise):
        parts = last_card(shell, sources, checked).feedback.parts
        assert [part.feedback.status for part in parts] == statuses
    assert [part.status for part in graded(sources, exercise)[exercise.id].parts] == statuses
    assert [passes_in_nbgrader(shell, exercise, n) for n in (0, 1)] == [
        s == "right" for s in statuses
    ]


@pytest.mark.parametrize("exercise", [COUNT, WHOLE_CLASS, VALUES, SHAPES, TWO_METHODS])
def test_a_handout_checks_without_the_solution(shell, graded, exercise):
    exercise.validate()
    assert exercise.weakness() is None
    (handed_out,) = from_text(to_text([exercise.without_solution()]))
    handed_out.validate()
    assert exercise.solution.splitlines()[-3].strip() not in handed_out.solution.replace(LINK, "")
    assert last_card(shell, sources_of(exercise), handed_out).feedback.status == "not-attempted"
    assert graded(sources_of(exercise), exercise)[exercise.id].status == "not-attempted"
    card = last_card(shell, sources_of(exercise, exercise.solution), handed_out)
    assert card.feedback.status == "right"


def test_a_handout_may_leave_even_the_init_to_the_student(shell):
    blank = in_class(
        "count", "...", "class Link:\n    def __init__(self, first, rest=None):\n        ...\n"
    )
    handed_out = replace(WHOLE_CLASS, starter=blank).without_solution()
    card = last_card(shell, sources_of(handed_out, WHOLE_CLASS.solution), handed_out)
    assert card.feedback.status == "right"


def test_the_tutor_finds_the_line_and_leaves_the_class_alone(shell, graded):
    sources = sources_of(TOTAL, TOTAL.solution.replace("first + self", "first * self"))
    card = last_card(shell, sources, TOTAL)
    assert "self.first * self.rest.total()" in card.feedback.code and card.feedback.tree
    assert card._reply({"do": "watch"})["scene"]
    assert shell.ev("Link(3, Link(5)).total()") == 15
    assert "self.first * self.rest.total()" in graded(sources, TOTAL)["total"].html


@pytest.mark.parametrize(
    ("name", "base", "slip", "step"),
    [
        ("__len__", "1", "0", "1 + len(self.rest)"),
        ("__str__", "str(self.first)", "''", "f'{self.first} {self.rest}'"),
        ("__repr__", "'.'", "''", "'-%r' % self.rest"),
        ("__neg__", "0 - self.first", "0", "-self.rest - self.first"),
    ],
)
def test_a_special_method_calls_itself_by_its_syntax(shell, name, base, slip, step):
    right, wrong = (
        f"if self.rest is None:\n    return {each}\nreturn {step}" for each in (base, slip)
    )
    exercise = replace(method(name, right, Returns(LINKS[:2]), given=BARE), id="special")
    feedback = last_card(shell, sources_of(exercise, attached(name, wrong)), exercise).feedback
    assert feedback.status == "wrong" and "never calls itself" not in repr(feedback)
    assert f"return {slip}" in feedback.code
    handed_out = exercise.without_solution()  # its only input needs no recursive call
    card = last_card(shell, sources_of(exercise, exercise.solution), handed_out)
    assert card.feedback.status == "right", card.feedback


def test_a_special_method_with_a_loop_is_not_recursive(shell):
    right = "return str(self.first) + (str(self.rest) if self.rest else '')"
    loop = LOOP.replace("0, self", "'', self").replace("link.first", "str(link.first)")
    exercise = replace(method("__str__", right, Returns(LINKS), given=BARE), id="special")
    for checked in (exercise, exercise.without_solution()):
        card = last_card(shell, sources_of(exercise, attached("__str__", loop)), checked)
        assert "never calls itself" in card.feedback.headline


def test_one_answer_does_not_spoil_another(shell, graded):
    spoiling = in_class("count", "return 0", BARE.replace("= first,", "= 0,"))
    exercises = COUNT, TOTAL, VALUES
    sources = [*sources_of(TOTAL, TOTAL.solution), *sources_of(COUNT, spoiling)]
    sources += sources_of(VALUES, VALUES.solution)
    assert last_card(shell, sources, *exercises).feedback.status == "right"
    assert [passes_in_nbgrader(shell, each) for each in exercises] == [False, True, True]
    statuses = [record.status for record in graded(sources, *exercises).values()]
    assert statuses == ["wrong", "right", "right"]


def test_an_answer_may_use_an_earlier_method_if_the_class_was_not_made_again(shell, graded):
    uses_count = TOTAL.solution.replace("self.rest is None", "self.count() == 1")
    first, (given, *second) = sources_of(COUNT, COUNT.solution), sources_of(TOTAL, uses_count)
    assert last_card(shell, [*first, *second], COUNT, TOTAL).feedback.status == "right"
    assert graded([*first, given, *second], TOTAL)["total"].status == "right"


@pytest.mark.parametrize(
    ("before", "words"),
    [
        ([], "does not know `Link`"),
        ([LINK], "has no method `count`"),
        ([LINK, COUNT.solution, LINK], "has no method `count`"),
        ([LINK, COUNT.starter, COUNT.solution.split("\n\n")[0]], "`Link.count = count`"),
        ([LINK, COUNT.solution, COUNT.solution.replace("None:", "None")], "could not read"),
        (
            [in_class("count", COUNTS).replace("def count", "@property\n    def count")],
            "not a method",
        ),
    ],
)
def test_the_card_says_why_the_method_is_not_there(shell, before, words):
    feedback = last_card(shell, [*before, sources_of(COUNT)[-1]], COUNT).feedback
    assert feedback.status != "right" and words in repr(feedback)


def test_the_check_line_may_name_the_method_and_its_stamp_holds_each_cell(shell):
    written = COUNT.solution.split("\n\n")
    other = "class Tree:\n    def count(self):\n        return 0"
    card = last_card(
        shell, [LINK, *written, other, "he.exercise('count').check(Link.count)"], COUNT
    )
    assert card.feedback.status == "right"
    assert set(card._output_stamp()["code"]) == set(written)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"solution": "def count(self):\n    return 1"}, "Link.count = count"),
        ({"given": in_class("count", COUNTS)}, "`given` must not define Link.count"),
        ({"given": ""}, "name 'Link' is not defined"),
        ({"check": Returns([None, *LINKS])}, "must be the object"),
        ({"check": Returns([(3, Source("Link(1)"))])}, "must be the object"),
        ({"check": Returns(LINKS, generator=True)}, "asks for a generator"),
    ],
)
def test_a_teachers_slip_is_named(fields, words):
    exercise = method("count", COUNTS, **{"check": Returns(LINKS), **fields})
    with pytest.raises(ValueError, match=words):
        exercise.validate()
        raise ValueError(exercise.weakness() or exercise.verdict_on(exercise.solution).feedback)
