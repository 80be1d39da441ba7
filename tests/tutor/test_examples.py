"""Diagnosis with no solution: from examples, from doctests, from answers, or from nothing."""

from decimal import Decimal

import pytest
from tutor.tutor_cases import DATA, Case, cases_in

import hanoi_edu as he
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises.course import our_course
from hanoi_edu.tutor.trials import SIDE_BUDGET

ASKERS, OWN, BANK = (
    list(cases_in(DATA / f"{name}.jsonl"))
    for name in ("askers_functions", "own_functions", "bank_answers")
)
NO_LINE = {"drawing-1", "remainder-1", "caller-1", "reverse-in-place"}
TOTAL = """def f(items):
    if not items:
        return 0
    return items[0] + f(items[1:])
"""
SQUARES = TOTAL.replace("items[0] +", "(items[0] if items[0] != 4 else len(str(items))) +")


def by_id(cases):
    return pytest.mark.parametrize("data", cases, ids=lambda data: data["id"])


def with_doctests(source, text):
    first, rest = source.split("\n", 1)
    return define(f"{first}\n    {text!r}\n{rest}", "f")


@by_id([pytest.param(d, marks=[pytest.mark.thorough] * ("Pen" in d["inputs"])) for d in ASKERS])
def test_an_askers_function(data):
    case = Case(data)
    report = he.diagnose(case.function(), inputs=case.inputs, reference=case.reference)
    assert report.verdict == ("wrong" if data["verdict"] == "wrong" else "unchecked")
    assert report.fault in (None, *data["faults"]), report
    has_line = data["lines"] and data["id"] not in NO_LINE
    assert report.line in (data["lines"] if has_line else [None, *data["lines"]]), report


@by_id([data for data in BANK if data["exercise"] not in ("fill-the-calls", "list-of-moves")])
@pytest.mark.thorough
def test_an_answer_to_the_bank(data):
    exercise = our_course().exercises[data["exercise"]]
    feedback = exercise.judge(define(data["source"], exercise.function, exercise.given))
    assert feedback.line in data["lines"], feedback


@by_id(OWN)
@pytest.mark.thorough
def test_one_example_gives_the_line_or_none(data):
    case = Case(data)
    report = he.diagnose(case.function(), examples=[case.example()])
    assert report.verdict == data["verdict"]
    assert report.line in (None, *data["lines"]), report
    assert report.fault in (None, *data["faults"]), report


@by_id([data for data in OWN if data["verdict"] == "correct"])
def test_a_right_function_has_no_fault_by_itself(data):
    case = Case(data)
    assert he.diagnose(case.function(), inputs=case.inputs).verdict == "unchecked"


def test_one_example_finds_the_line_and_judges_no_other_call():
    fn = define(TOTAL.replace("items[1:]", "items[2:]"), "f")
    report = he.diagnose(fn, examples=[([10, 20, 31], 61)])
    assert (report.verdict, report.fault, report.line) == ("wrong", "wrong-smaller-call", 4)
    assert report.call is None and "rightly" not in repr(report)
    assert "Right:" not in report.feedback.tree.alt
    assert he.diagnose(define(TOTAL, "f"), examples=[([1, 2], 3), ([], 0)]).verdict == "correct"


def test_the_readmes_example_gets_its_line():
    source = TOTAL.replace("return items[0] + f(items[1:])", "rest = f(items[1:])")
    fn = define(source + "    return max(items[0], rest)", "f")
    report = he.diagnose(fn, inputs=[[], [3], [2, 3], [1, 2, 3]], reference=sum)
    assert (report.call, report.fault, report.line) == ("f([2, 3])", "wrong-combination", 5)


def test_questions_end_at_the_wrong_call_and_an_answer_can_be_taken_back():
    fn, examples = define(SQUARES, "f"), [([7, 6, 5, 4, 3, 2, 1], 28)]
    answers, asked = [], []
    while question := (report := he.diagnose(fn, examples=examples, answers=answers)).question:
        assert question.text in repr(report) and "question is about" in report.feedback.tree.alt
        asked.append(question)
        answers.append(question.should_be(str(eval(question.subject, {"f": sum}))))
    assert (report.call, report.line) == ("f([4, 3, 2, 1])", 4) and len(asked) <= 4
    assert "`f([4, 3, 2, 1])` should give `10`" in repr(report)
    assert he.diagnose(fn, examples=examples, answers=answers[:-1]).question == asked[-1]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("水来", "'水来'"),
        ("“水，来”", "'水，来'"),
        ("‘’", "''"),
        ("'“水”，'", "'“水”，'"),
        ("[１，“２”，'３']", "[1,'２','３']"),
        ("None", "None"),
    ],
)
def test_a_value_may_be_typed_with_a_chinese_input_method(typed, meant):
    fn = define("def f(s):\n    return s[0] + f(s[1:]) if s else ''", "f")
    question = he.diagnose(fn, examples=[("自来水", "水来自")]).question
    assert question.should_be(typed) == f"{question.subject} == {meant}"


def test_answers_choose_between_lines_that_one_example_leaves_open():
    fn = define("def f(n):\n    if n < 2:\n        return 1\n    return f(n - 1) + f(n - 2)", "f")
    assert he.diagnose(fn, examples=[(4, 3)]).line in (None, 2)  # `n <= 2` gives 3 as well
    report = he.diagnose(fn, examples=[(4, 3)], answers=["f(1)==1", "f( 0 ) != 1"])
    assert (report.call, report.fault, report.line) == ("f(0)", "base-case-wrong", 3)


def test_a_yes_does_not_tick_another_value_after_an_edit():
    fn = define(TOTAL.replace("return 0", "return 5"), "f")
    assert he.diagnose(fn, examples=[([1, 2], 3)], answers=["f([]) == 0"]).call == "f([])"


@pytest.mark.parametrize(
    "source, example, subject",
    [
        ("def f(n):\n    if n:\n        print(n * n)\n        f(n - 1)", (2, "x\ny"), "printed(f("),
        (
            "def f(a, i=0):\n    if i < len(a):\n        a[i] += 1\n        f(a, i + 1)",
            ([5, 9], [70, 3]),
            "after(f(",
        ),
    ],
)
def test_it_asks_about_output_and_changed_arguments(source, example, subject):
    fn = define(source, "f")
    first = he.diagnose(fn, examples=[example]).question
    assert first.yes.startswith(subject)
    assert he.diagnose(fn, examples=[example], answers=[first.yes]).question != first


def test_a_function_that_sorts_in_place_is_not_called_wrong_or_right():
    fn = define("def f(items):\n    items.sort()", "f")
    assert he.diagnose(fn, examples=[([2, 1], [1, 2])]).verdict == "unchecked"


def test_values_that_cannot_be_compared_give_no_verdict():
    assert he.diagnose(lambda n: Decimal(n), examples=[(1, Decimal(1))]).verdict != "wrong"


@pytest.mark.parametrize(
    "source, text, verdict",
    [
        (TOTAL, ">>> f([1, 2])\n3", "correct"),
        (TOTAL, ">>> a = [1, 2]\n>>> a.append(4)\n>>> f(items=a)\n7", "correct"),
        (TOTAL, ">>> f([1, 2])\n4", "wrong"),
        (TOTAL, ">>> f([1])\n1\n>>> f([2]) > 7\nTrue", "unchecked"),
        ("def f(n):\n    if n:\n        print(n)\n        f(n - 1)", ">>> f(2)\n2\n1", "correct"),
        ("def f(n):\n    if n:\n        print(n)\n        f(n - 1)", ">>> f(2)\n1\n2", "wrong"),
        ("def f(n):\n    yield n", ">>> list(f(2))\n[2]", "correct"),
    ],
)
def test_doctests_are_the_examples(source, text, verdict):
    assert he.diagnose(with_doctests(source, text)).verdict == verdict


def test_a_doctest_does_not_act_outside(tmp_path):
    path = tmp_path / "made"
    he.diagnose(with_doctests(TOTAL, f">>> x = open({str(path)!r}, 'w')\n>>> f([1])\n1"))
    assert not path.exists()


def test_a_hanoi_function_with_doctests_keeps_the_hanoi_judge():
    source = """def f(n, source, spare, target):
    if n > 0:
        f(n - 1, source, target, spare)
        print(source, "->", target)
        f(n - 1, source, spare, target)
"""
    fn = with_doctests(source, ">>> f(2, 'A', 'B', 'C')\nA -> B\nA -> C\nB -> C")
    assert he.diagnose(fn).fault == "pegs-not-swapped"


@pytest.mark.parametrize(
    "keywords, said",
    [
        ({"examples": []}, "pairs"),
        ({"examples": ([1, 2, 3], 6)}, "pairs"),
        ({"examples": [([1], 1)], "inputs": [[1]]}, "not both"),
        ({"examples": [([1], 1)], "answers": {"f([])": 0}}, "statements in quotes"),
        ({"examples": [([1], 1)], "answers": ["yes"]}, "statements in quotes"),
        ({"inputs": [[1]], "answers": ["f([]) == 0"]}, "needs an example"),
    ],
)
def test_bad_input_is_explained(keywords, said):
    with pytest.raises(ValueError, match=said):
        he.diagnose(define(TOTAL, "f"), **keywords)


def test_repeated_work_is_a_remark_and_hides_no_fault():
    slow = "def f(n):\n    if n < 2:\n        return n\n    return f(n - 1) + f(n - 2)"
    report = he.diagnose(define(slow, "f"), inputs=[8])
    assert (report.verdict, report.fault) == ("unchecked", None) and "slow" in repr(report)
    broken = slow.replace("    return f", "    if n == 9:\n        return m\n    return f")
    assert he.diagnose(define(broken, "f"), inputs=[8, 9]).fault == "crash"


def test_a_none_that_is_right_is_not_called_a_missing_answer():
    exercise = our_course().exercises["load-the-van"]
    source = """def exact_load(weights, space):
    if space == 0:
        return []
    if not weights or space < 0:
        return None
    return [weights[0]] + exact_load(weights[1:], space - weights[0])
"""
    feedback = exercise.judge(define(source, exercise.function))
    assert feedback.line == 6 and "and not its answer" not in repr(feedback)


LINKS = """class Link:
    def __init__(self, value, next=None):
        self.value = value
        self.next = next

    def doubled(self):
        rest = self.next.doubled() if self.next else None
        return Link(2 * self.value + (self.next is not None), rest)
"""


def on_links(*answers):
    kind = define(LINKS, "Link")
    example = ((kind(1, kind(2)),), kind(2, kind(4)))
    return he.diagnose(kind.doubled, examples=[example], answers=list(answers))


def test_a_question_writes_the_call_of_a_method_with_a_dot():
    question = on_links().question
    assert question.yes == "Link(2).doubled() == Link(4)"
    assert on_links(question.yes).question is None


@pytest.mark.parametrize("call", ["Link(2, None).doubled()", "doubled(Link(value=2, next=None))"])
@pytest.mark.parametrize(
    "value, is_right",
    [
        ("Link(4)", True),
        ("Link(4, None)", True),
        ("Link(next=None, value=4)", True),
        ("Link(5, None)", False),
        ("Link(4, Link(4))", False),
        ("Link()", False),
        ("Node(4)", False),
    ],
)
def test_an_object_in_an_answer_is_compared_by_its_fields(call, value, is_right):
    report = on_links(f"{call} == {value}")
    assert report.question is None and report.feedback.blamed_call == (0 if is_right else 1)


def test_a_function_that_works_in_place_may_return_its_own_call():
    source = """
def zero(items, at=0):
    if at == len(items):
        return
    items[at] = 0
    return zero(items, at + 1)
"""
    assert he.diagnose(define(source, "zero"), examples=[([4, 5], [0, 0])]).verdict == "unchecked"
    assert he.diagnose(define(source, "zero"), examples=[([4, 5], [0, 1])]).verdict == "wrong"


def test_no_garbage_collection_falls_into_a_run_with_a_short_budget():
    """One that did would stop an edited copy, and the tutor would name a wrong cause."""
    is_collecting = define("def f():\n    import gc\n    return gc.isenabled()", "f")
    assert run(is_collecting, budget=SIDE_BUDGET).result is False
    assert run(is_collecting).result is True
