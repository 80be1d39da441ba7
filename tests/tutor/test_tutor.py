import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from our_bank import bank
from sampling import sampled
from tutor.tutor_cases import ANSWERS, PROBLEMS, diagnosed

import hanoi_edu as he
from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises import Code, Returns
from hanoi_edu.tutor import remote, repair
from hanoi_edu.tutor.edits import edited_sources

NO_LINE = {
    "count_leaves-1",
    "word_break-4",
    "queens-2",
    "maze_reachable-4",
    "edit_distance-2",
    "quicksort-3",
    "interleave-5",
    "inorder-6",
    "search-3",
}
TOTAL = """def total(items):
    if not items:
        return 0
    return items[0] + total(items[1:])
"""
LISTS = [[], [3], [2, 3], [1, 2, 3]]


def diagnose(source, reference, inputs, name="f"):
    reference = reference and define(reference, name)
    return he.diagnose(define(source, name), inputs=inputs, reference=reference)


@pytest.mark.parametrize("answer", sampled(ANSWERS, lambda answer: answer["id"]))
def test_the_verdict_the_kind_and_the_line(answer):
    report = diagnosed(answer)
    assert report.verdict == answer["verdict"]
    if answer["verdict"] == "correct":
        assert (report.fault, report.line) == (None, None)
    else:
        assert report.line in [*answer["lines"], *[None] * (answer["id"] in NO_LINE)], report
        assert report.fault in (None, *answer["faults"]), report


def test_the_question_names_the_calls_and_the_line_and_not_the_repair():
    wrong = TOTAL.replace("items[0] + total(items[1:])", "max(items[0], total(items[1:]))")
    report = diagnose(wrong, TOTAL, LISTS[::-1], "total")
    assert report.feedback.advice[0] == (
        "`total([3])` rightly returned `3`. `total([2, 3])` should give `5`, and gave `3`. "
        "It makes the right smaller calls. With one small change at line 4, every input "
        "that was tried comes out right. What does line 4 do with the smaller answer?"
    )
    assert "+" not in repr(report)
    assert report.feedback.blamed_call == 0
    assert "✓" in report.feedback.tree.svg and ">!<" in report.feedback.tree.svg


def test_the_call_to_blame_may_lie_below_the_first():
    report = diagnose(TOTAL.replace("return 0", "return 1"), TOTAL, [[1, 2, 3]], "total")
    assert (report.fault, report.line, report.feedback.blamed_call) == ("base-case-wrong", 3, 3)


COUNT = "def f(n):\n    if n > 0:\n        print(n)\n        f(n - 1)"
FILL = """def f(row, i):
    if 0 <= i < len(row) and row[i] == 0:
        row[i] = 1
        f(row, i + 1)
        f(row, i - 1)
"""
SQUARES = """def f(pen, n):
    if n > 0:
        pen.forward(10 * n)
        pen.left(90)
        f(pen, n - 1)
"""
SIZE = """class Node:
    def __init__(self, left=None, right=None):
        self.left, self.right = left, right

def f(node):
    if node is None:
        return 0
    left = f(node.left)
    right = f(node.right)
    return 1 + left + right
"""


@pytest.mark.parametrize(
    "right, old, new, inputs, fault, line",
    [
        (COUNT, "n - 1", "n - 2", range(4), "wrong-smaller-call", 4),
        (COUNT, "n > 0", "n > 1", range(4), "base-case-wrong", 2),
        (FILL, "i - 1", "i + 1", [([0], 0), ([0, 0, 1], 1)], "wrong-smaller-call", 5),
        (SQUARES, "(90)", "(-90)", [(he.Pen(), n) for n in range(4)], "wrong-combination", 4),
        (SQUARES, "n - 1", "n - 2", [(he.Pen(), n) for n in range(4)], "wrong-smaller-call", 5),
    ],
)
def test_functions_that_print_change_or_draw(right, old, new, inputs, fault, line):
    assert diagnose(right, right, inputs).verdict == "correct"
    report = diagnose(right.replace(old, new), right, inputs)
    assert (report.fault, report.line) == (fault, line), report


def test_objects_as_inputs():
    wrong = define(SIZE.replace("f(node.right)", "f(node.left)"), "f")
    node = wrong.__globals__["Node"]
    report = he.diagnose(wrong, inputs=[None, node(), node(node())], reference=define(SIZE, "f"))
    assert (report.fault, report.line) == ("wrong-smaller-call", 9)


KEPT = "kept = []\ndef total(items):\n    kept.extend(items[:1])\n"
KEPT += "    return total(items[1:]) if items else sum(kept)"


@pytest.mark.parametrize("reference", [TOTAL, None])
def test_a_second_run_is_tried_and_the_learners_own_runs_do_not_hide_it(reference):
    fn = define(KEPT, "total")
    fn([100])
    reference = reference and define(reference, "total")
    report = he.diagnose(fn, inputs=[[1, 2]], reference=reference)
    assert (report.verdict, report.fault, report.line) == ("wrong", "shared-state", 1)
    assert "`kept` keeps" in repr(report)
    assert fn.__globals__["kept"] == [100]


def test_the_search_leaves_the_function_and_its_variables_as_they_were():
    fn = define("calls = [0]\n" + TOTAL.replace("    if", "    calls[0] += 1\n    if"), "total")
    code, names, inputs = fn.__code__, dict(fn.__globals__), copy.deepcopy(LISTS)
    assert (
        he.diagnose(fn, inputs=inputs, reference=lambda items: 77 * len(items)).verdict == "wrong"
    )
    assert fn.__code__ is code and fn.__globals__ == names
    assert (names["calls"], inputs) == ([0], LISTS)


def test_the_search_is_bounded_by_its_tries(monkeypatch):
    wrong = "def f(n, product=1):\n    return product if n < 2 else f(n - 1, product + n)"
    right = wrong.replace("+", "*")
    assert diagnose(wrong, right, range(5)).line == 2
    monkeypatch.setattr(repair, "MOST_TRIES", 0)
    assert diagnose(wrong, right, range(5)).line is None


def test_an_edit_that_would_build_a_huge_power_is_cut_short():
    wrong = (
        "def f(n):\n    if n == 0:\n        return 9\n    r = f(n - 1)\n    return r ** 1 + n - r"
    )
    assert diagnose(wrong, "def f(n):\n    return 9 if n < 5 else 77", [5]).verdict == "wrong"


def test_a_loop_that_never_ends_gets_its_line():
    right = PROBLEMS["flatten"]["reference"]
    with_slip = right.replace("out.append", "nested.append")
    assert diagnose(with_slip, right, [[], [1]], "flatten").line == 7


def test_a_function_with_no_source_still_gets_its_kind():
    names = {}
    exec(TOTAL.replace("return 0", "return 1"), names)
    report = he.diagnose(names["total"], inputs=LISTS, reference=sum)
    assert (report.fault, report.line) == ("base-case-wrong", 3)


FIB = "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)"
APPENDS = "def f(n, out=[]):\n    if n:\n        out.append(n)\n        f(n - 1)\n    return out"
HEIGHT = "def f(t):\n    return 0 if t is None else 1 + max(f(t[0]), f(t[1]))"
TRIPS = "def f(n):\n    if n == 0:\n        return 0\n    return f(n - 2) + 1"


@pytest.mark.parametrize(
    "source, inputs, fault",
    [
        ("def f(n):\n    return n * f(n - 1)", [0, 3], "base-case-missing"),
        ("def f(s):\n    return f(s[1:]) + s[0]", ["", "ab"], "base-case-missing"),
        ("def f(s):\n    return s[0] + f(s[1:])", ["ab"], "base-case-missing"),
        (TRIPS, range(4), "no-progress"),
        (TRIPS.replace("n - 2", "n"), range(4), "no-progress"),
        (TRIPS.replace("return f(n - 2) + 1", "f(n - 1)"), range(4), "result-dropped"),
        (TRIPS.replace("- 2) + 1", "- 1) + m"), range(4), "crash"),
        (FIB, range(9), None),
        (APPENDS, [0, 1, 3], "shared-state"),
        (
            TRIPS.replace("return f(n - 2) + 1", "f(n - 1)\n    return n"),
            range(4),
            "result-dropped",
        ),
        (HEIGHT, [[[[None, None], [None, None]], [[None, None], [None, None]]]], None),
        pytest.param(FIB, [40], None, marks=pytest.mark.thorough),
        ("from functools import cache\n@cache\n" + FIB, range(30), None),
        (TRIPS.replace("n - 2", "n - 1"), [5000], None),
        (COUNT, range(5), None),
        ("def f(n):\n    return f(n - 1) + [n] + f(n - 1) if n else []", range(6), None),
    ],
)
def test_faults_that_need_no_example(source, inputs, fault):
    report = diagnose(source, None, inputs)
    assert (report.verdict, report.fault) == ("wrong" if fault else "unchecked", fault), report


@pytest.mark.parametrize(
    "answer", [each for each in ANSWERS if each["verdict"] == "correct"], ids=lambda a: a["id"]
)
def test_a_right_answer_shows_no_fault_by_itself(answer):
    assert diagnosed(answer, with_reference=False).verdict == "unchecked"


@pytest.mark.parametrize(
    "keywords, said",
    [
        ({"inputs": []}, "must be a list"),
        ({"inputs": 5}, "must be a list"),
        ({"inputs": "abc"}, "must be a list"),
        ({"reference": sum}, "inputs="),
        ({"inputs": LISTS, "reference": 6}, "no brackets"),
        ({"inputs": LISTS, "n": "items"}, "Hanoi function"),
        ({"inputs": [(1, 2)], "reference": lambda pair: 3}, "inside another"),
    ],
)
def test_bad_input_is_explained(keywords, said):
    with pytest.raises((ValueError, TypeError), match=said):
        he.diagnose(define(TOTAL, "total"), **keywords)


MUTANTS = [
    (name, source)
    for name in ("sum_digits", "reverse_string", "count_change", "subsets")
    for _line, source in edited_sources(PROBLEMS[name]["reference"])
]


@settings(max_examples=30)
@given(st.sampled_from(MUTANTS))
def test_any_edited_solution_gets_a_report_that_keeps_within_its_code(mutant):
    name, source = mutant
    report = diagnosed({"problem": name, "source": source})
    assert report.verdict in ("correct", "wrong")
    assert report.line is None or 1 <= report.line <= len(source.splitlines())


def test_a_students_process_cannot_change_the_verdict():
    task, verdict = (
        Task(Returns(LISTS), "total", TOTAL),
        Feedback("wrong", "No.", mistake="wrong-value"),
    )
    fn = define(TOTAL.replace("+", "-"), "total")

    def honest(question):
        return json.loads(json.dumps(remote.answer(fn, json.loads(json.dumps(question)))))

    def forged(question):
        return {**honest(question), "status": "right", "mistake": "none"}

    told = remote.ask(honest, task, verdict, ([2, 3],))
    assert (told.status, told.mistake, told.line) == ("wrong", "wrong-combination", 4)
    told = remote.ask(forged, task, verdict, ([2, 3],))
    assert (told.status, told.mistake) == ("wrong", "wrong-value")
    assert remote.ask(lambda question: None, task, verdict, ([2, 3],)) == verdict


def test_a_hanoi_exercise_keeps_its_own_fault_and_gains_the_tree():
    exercise = bank()["fill-the-calls"]
    wrong = exercise.solution.replace("n - 1, via, end, start", "n - 1, via, start, end")
    feedback = exercise.judge(define(wrong, exercise.function))
    assert (feedback.mistake, feedback.line, feedback.blamed_call) == ("wrong-pegs-in-call", 6, 0)
    assert "✓" in feedback.tree.svg


def test_a_memo_with_the_wrong_key_is_no_fault_of_the_base_case():
    exercise = bank()["mend-the-memo-key"]
    feedback = exercise.judge(define(exercise.wrong_answers()[0], exercise.function))
    assert feedback.mistake == "shared-state"


DECORATED = """def logged(fn):
    def wrapper(*args):
        return fn(*args)
    return wrapper

@logged
def f(n):
    if n == 0:
        return 1
    return n * f(n - 1)
"""
YIELDS = "def f(n):\n    if n > 0:\n        yield n\n        yield from f(n - 1)"
DOUBLES = "def f(a, i=0):\n    if i < len(a):\n        a[i] *= 2\n        f(a, i + 1)"


@pytest.mark.parametrize(
    "right, old, new, inputs, fault, line",
    [
        (DECORATED, "n * f", "n + f", range(4), "wrong-combination", 10),
        (YIELDS, "yield from f", "f", range(4), "result-dropped", 4),
        (YIELDS, "yield from f", "yield f", range(4), "wrong-combination", 4),
        (DOUBLES, "*= 2", "+= 2", [[], [2], [3, 4]], "wrong-combination", 3),
    ],
)
def test_decorators_generators_and_work_in_place(right, old, new, inputs, fault, line):
    report = diagnose(right.replace(old, new), right, inputs)
    assert (report.fault, report.line) == (fault, line), report


def test_a_right_function_that_goes_too_deep_gets_no_verdict():
    fn = define(TRIPS.replace("n - 2", "n - 1"), "f")
    report = he.diagnose(fn, inputs=[0, 2000], reference=lambda n: n)
    assert report.verdict == "unreadable" and "too deep" in repr(report)


def test_a_method_needs_its_object():
    kind = define("class Answer:\n    def f(self, n):\n        return n", "Answer")
    assert "`Answer().f`" in repr(he.diagnose(kind.f, inputs=[0, 1], reference=abs))
    assert he.diagnose(kind().f, inputs=[0, 1], reference=abs).verdict == "correct"


def test_a_loop_with_a_dummy_call_is_no_recursion_in_place_either():
    exercise = Code(
        id="double-all",
        title="Double",
        statement="Double each item.",
        function="f",
        starter="def f(a, i=0):\n    ...",
        solution=DOUBLES,
        check=Returns([[], [1], [1, 2], [3, 4, 5], [6, 7, 8, 9]], changes=True),
        example=([1],),
    )
    dummy = "def f(a, i=0):\n    if i == 0:\n        f(a, -1)\n        a[:] = [2 * x for x in a]"
    assert exercise.judge(define(DOUBLES, "f")).status == "right"
    assert exercise.judge(define(dummy, "f")).mistake == "not-recursive"


def test_a_card_sends_no_one_to_a_later_lesson():
    exercise = bank()["write-factorial"]
    wrong = "def factorial(n):\n    return 1 if n == 0 else 7 + factorial(n - 1)"
    feedback = exercise.judge(define(wrong, "factorial"))
    assert (
        feedback.lesson == 3 and "lesson 3" in repr(feedback) and "lesson 6" not in repr(feedback)
    )


def test_an_endless_drawing_is_explained():
    inputs = [(he.Pen(), n) for n in range(4)]
    report = diagnose(SQUARES.replace("n - 1", "n"), SQUARES, inputs)
    assert (report.fault, report.line) == ("no-progress", 5)


def test_a_wrong_answer_with_no_recursive_call_is_told_so():
    report = diagnose(
        "def total(items):\n    return items[0] if items else 0", TOTAL, LISTS, "total"
    )
    assert report.fault == "wrong-smaller-call" and "never calls itself" in repr(report)


def test_one_input_is_not_enough_to_blame_a_call_above_a_wrong_one():
    report = diagnose(FIB.replace("return n if", "return 1 if"), FIB, [4])
    blamed = he.trace(define(FIB, "f"), 4).calls[report.feedback.blamed_call]
    assert (report.fault, blamed.values) == ("base-case-wrong", (0,))


PICKS = """def f(left, chosen=None):
    chosen = [] if chosen is None else chosen
    if left == 0:
        return [list(chosen)]
    found = []
    for item in "ab":
        chosen.append(item)
        found += f(left - 1, chosen)
        chosen.pop()
    return found
"""


def test_an_undoing_that_is_indented_wrongly():
    report = diagnose(PICKS.replace("        chosen.pop", "    chosen.pop"), PICKS, range(3))
    assert (report.fault, report.line) == ("shared-state", 9)


def test_returning_what_append_gives_is_explained():
    right = "def f(n):\n    if n == 0:\n        return []\n    r = f(n - 1)\n    return r + [n]"
    report = diagnose(right.replace(" + [n]", ".append(n)"), right, range(3))
    assert report.line == 5 and "`append` changes a list in place" in repr(report)


def test_a_call_outside_the_contract_is_not_judged():
    right = "def f(n):\n    return 0 if n < 2 else 1 + f(n - 2)"
    wrong = "def f(n):\n    if n <= 0:\n        return -n\n    return 1 + f(n - 2)"
    assert "f(-1)` should" not in repr(diagnose(wrong, right, range(4)))


def test_a_known_slip_gets_its_authors_advice_and_no_other_cause():
    exercise = bank()["count-the-walks"]
    slip, advice = exercise.slips[0]
    feedback = exercise.judge(define(slip, exercise.function, exercise.given))
    assert feedback.advice == (advice,)
