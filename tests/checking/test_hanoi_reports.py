"""What a diagnosis says, and the evidence that passes from a student's process to the judge."""

import json
import re
import runpy
from dataclasses import replace

import pytest
from checking.program_styles import BROKEN, FROM_ONE, FROM_ZERO, SIGNATURES, STYLES, define, write
from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.checking.hanoi import HanoiEvidence, judge_hanoi, observe_hanoi
from hanoi_edu.checking.mistakes import HANOI_FAULTS, MISTAKES, RECURSION_FAULTS
from hanoi_edu.checking.running.records import Damaged, from_json, to_json
from hanoi_edu.exercises import Code, Hanoi
from hanoi_edu.syllabus import our_syllabus
from hanoi_edu.tracing.budget import Stop, Timer

TEXTBOOK = write(FROM_ZERO, STYLES["arrows"])
RIGHT = json.dumps(to_json(observe_hanoi(define(TEXTBOOK))))


def in_exercise(fn, **options):
    """The feedback of an exercise that is checked by `Hanoi(**options)`."""
    exercise = Code(
        id="sample",
        title="Solve the puzzle.",
        statement="Solve the puzzle.",
        function="f",
        solution=write(FROM_ZERO, STYLES["pairs"]),
        check=Hanoi(**options),
        example=(3, "A", "B", "C"),
        starter="",
    )
    return exercise.examine(fn).feedback


def status_of(data):
    try:
        return judge_hanoi(from_json(HanoiEvidence, data)).status
    except Damaged:
        return "damaged"


@pytest.mark.parametrize("style", ["arrows", "pairs", "yields", "global log", "lists"])
def test_it_shows_the_smallest_size_the_move_and_the_line(style, tmp_path):
    path = tmp_path / "answer.py"
    source = write(FROM_ONE.with_step(1, "sv"), STYLES[style], SIGNATURES[2])
    path.write_text(source, encoding="utf-8")
    feedback = he.diagnose(runpy.run_path(str(path))["entry"], target="c").feedback
    assert "with 2 disks" in feedback.details[0]
    assert (
        feedback.details[1] == "Move 2 goes from A to B. Disk 2 cannot go on disk 1: it is larger."
    )
    assert feedback.picture.alt == "Peg A: disk 2. Peg B: disk 1. Peg C: empty."
    assert feedback.code.endswith(STYLES[style].move.format("a", "b"))
    assert "`b` as the spare" in feedback.advice[-1] and 'target="c"' in feedback.advice[-1]


@pytest.mark.parametrize(("place", "step"), [(0, "clears the way"), (2, "rebuilds")])
def test_the_question_points_at_the_step_that_is_wrong(place, step):
    feedback = he.diagnose(
        define(write(FROM_ZERO.with_step(place, "tvs"), STYLES["pairs"]))
    ).feedback
    assert step in feedback.advice[0] and feedback.advice[0].endswith("?")
    assert feedback.code == "" and "Line" in feedback.details[-1]  # exec keeps no source


@pytest.mark.parametrize(("place", "line"), [(0, 4), (2, 6)])
def test_a_call_with_the_wrong_pegs_is_quoted(place, line, tmp_path):
    steps = ["f(n - 1, a, c, b)", "print(a, '->', c)", "f(n - 1, b, a, c)"]
    steps[place] = "f(n - 1, c, b, a)"
    path = tmp_path / "answer.py"
    path.write_text("\n    ".join(["def f(n, a, b, c):", "if n == 0:", "    return", *steps]))
    feedback = he.diagnose(runpy.run_path(str(path))["f"]).feedback
    assert f"{line} │ f(n - 1, c, b, a)" in feedback.code and "5 │ print" in feedback.code


def test_a_returned_list_is_traced_to_the_line_that_filled_it():
    source = write(FROM_ONE.with_step(1, "sv"), STYLES["out list"]).replace(
        "entry = f", "def entry(n):\n    moves = []\n    f(n, *'ABC', moves)\n    return moves"
    )
    assert "Line 7 of `f` made that move." in he.diagnose(define(source)).feedback.details


def test_each_fault_sends_the_learner_to_its_lesson():
    for name, fault in (HANOI_FAULTS | RECURSION_FAULTS).items():
        lesson, advice = our_syllabus().pointer_for(name)
        assert f"lesson {lesson}" in advice and fault.question.endswith("?")


def test_the_names_of_release_1_stay_valid():
    names = """printed-not-returned missing-return not-recursive recursive used-solver
    too-many-calls wrong-value wrong-output blanks-left illegal-move incomplete wrong-prediction
    wrong-choice wrong-order"""
    assert {*names.split(), *HANOI_FAULTS} <= MISTAKES.keys()
    assert (len(HANOI_FAULTS), len(RECURSION_FAULTS)) == (15, 10)


@pytest.mark.parametrize(
    ("plan", "fault", "evidence"),
    [
        (replace(FROM_ZERO.with_step(0, "svt"), base=1), "base-case-off-by-one", "with 1 disk,"),
        (FROM_ONE.with_step(0, "vst").with_step(1, "sv"), "wrong-pegs-in-call", "Move 1 "),
        (FROM_ONE.with_step(0, "vst").with_step(2, "svt"), "wrong-pegs-in-call", "Move 1 "),
        (FROM_ONE.with_step(0, "ssv").with_step(1, "sv"), "wrong-pegs-in-move", "Move 2 "),
        (replace(FROM_ONE, base_move="sv", shrink=2), "never-stops", "without end"),
    ],
)
def test_with_two_faults_the_evidence_shows_the_one_that_is_named(plan, fault, evidence):
    report = he.diagnose(define(write(plan, STYLES["arrows"])))
    assert report.fault == fault and evidence in " ".join(report.feedback.details[:2])


@pytest.mark.parametrize(
    "source",
    [
        "def f(n): return n * f(n - 1) if n else 1",
        "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)",
        "def f(n): return n + f(n - 1) if n else 0",
        "def f(n): return 2 * f(n - 1) if n else 1",
        "def f(n): return n ** 2",
        "def f(n): return 2 ** (n - 1)",
        "def f(n): return 2 * f(n - 1) + 1 if n else 1",
        "def f(n): return n / 2",
        "def f(n): return n < 0",
        "def f(n, a, b): return f(n - 1, b, a + b) if n else a",
        "def f(n, x, y, z): return n * x + y - z",
        "def knight_moves(n): return 8 * knight_moves(n - 1) if n else 1\nf = knight_moves",
        "def square(n): return n * n\nf = square",
        "def f(n):\n r = 1\n for k in range(1, n + 1): r *= k\n return r",
        "def f(n):\n if n: print(n); f(n - 1)",
        "def f(items): return items[0] + f(items[1:]) if items else 0",
        "def f(text): return f(text[1:]) + text[0] if text else ''",
        "def f(base, n): return base * f(base, n - 1) if n else 1",
        "def f(a, b): return f(b, a % b) if b else a",
        "def f(n, a=0, b=1): return f(n - 1, b, a + b) if n else a",
        "def f(n): return n == 0 or not f(n - 1)",
        "def f(n): return [s + c for s in f(n - 1) for c in '01'] if n else ['']",
        "def f(tree): return 1 + max(f(tree.left), f(tree.right)) if tree else 0",
    ],
)
def test_a_right_answer_to_another_problem_is_pointed_to_inputs(source):
    report = he.diagnose(define(source, "f"))
    assert report.verdict == "unreadable" and "inputs=" in repr(report)


def test_a_number_that_may_be_meant_as_a_count_is_compared_with_the_right_one():
    assert "n = 2 should give 3, not 4" in repr(he.diagnose(lambda n: n**2))


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("print(source + ' -> ' + target + ': ' + n)", "wrong"),
        ("print('{peg}'.format(source))", "wrong"),
        ("print(len(n))", "wrong"),
        ("print(source.title_of(), target.title_of())", "unreadable"),
        ("print(source[0][0][1] + 1, target[0][0][1] + 1)", "unreadable"),
        ("print(source.split(':')[1], target.split(':')[1])", "unreadable"),
        ("print({'ab': 1, 'cd': 2}[source], target)", "unreadable"),
        ("print(source.pop().size, target)", "unreadable"),
        ("source(target)", "unreadable"),
    ],
)
def test_an_error_is_the_learners_only_if_no_guess_can_have_caused_it(line, verdict):
    report = he.diagnose(define(TEXTBOOK.replace("print(source, '->', target)", line)))
    assert report.verdict == verdict
    assert not re.search("Sink|Stack|_Any|◐", repr(report))


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        (TEXTBOOK.replace("def f", "async def f"), "unreadable", "`async def`"),
        ("def entry(n):\n while n: print('A -> C ' * 99)", "wrong", "printed so much"),
        ("def entry(n, a, b, c):\n while n: print(n)", "wrong", "lines by then"),
        ("import sys\ndef entry(n): sys.setrecursionlimit(10**10)", "wrong", "recursion limit"),
    ],
)
def test_a_run_that_cannot_finish_is_told_the_cause(source, verdict, words):
    report = he.diagnose(define(source))
    assert report.verdict == verdict and words in repr(report)


def test_there_is_no_verdict_when_only_the_clock_ran_out(monkeypatch):
    monkeypatch.setattr(Timer, "__init__", lambda timer, seconds: setattr(timer, "due", 0))
    monkeypatch.setattr(Timer, "check", lambda *args: Stop.CLOCK)
    report = he.diagnose(define(TEXTBOOK))
    assert (report.verdict, report.fault, report.feedback.try_again) == ("unreadable", None, True)
    assert "no verdict" in repr(report)


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        (write(FROM_ZERO, STYLES["pairs"]), None),
        (write(FROM_ZERO, STYLES["yields"]), None),
        (TEXTBOOK, "printed-not-returned"),
        (write(FROM_ZERO, STYLES["global log"]), "missing-return"),
        (write(FROM_ZERO, replace(STYLES["pairs"], call="out.append({})")), "wrong-value"),
        (write(FROM_ZERO, replace(STYLES["global log"], end="return log")), "wrong-value"),
    ],
)
def test_moves_that_must_be_returned(source, mistake):
    assert in_exercise(define(source)).status == "right"
    assert in_exercise(define(source), returns=True).mistake == mistake


def test_a_smallest_case_of_one_disk_is_right_with_a_note():
    one, zero = (he.diagnose(define(write(p, STYLES["arrows"]))) for p in (FROM_ONE, FROM_ZERO))
    assert one.verdict == "correct" and "0 disks" in repr(one) and "0 disks" not in repr(zero)


def test_a_tuple_added_to_a_list_gets_its_own_question():
    source = "def entry(n, a, b, c): return entry(n - 1, a, c, b) + (a, c) if n else []"
    assert "inside a list?" in repr(he.diagnose(define(source)))


def test_a_learners_text_stays_text():
    html = he.diagnose(define("def entry(n): return n + {}['<b id=x>']"))._repr_html_()
    assert "&lt;b id=x&gt;" in html and "<b id=x>" not in html


@pytest.mark.parametrize(("plan", "fault"), BROKEN[::3])
def test_an_exercise_names_the_same_fault(plan, fault):
    assert in_exercise(define(write(plan, STYLES["yields"]))).mistake == fault


def test_recursion_in_a_helper_counts():
    fn = define(write(FROM_ZERO, STYLES["numbers"]))
    assert in_exercise(fn).status == "right"
    assert in_exercise(fn, recursive=False).mistake == "recursive"


def test_a_count_alone_does_not_pass_an_exercise():
    fn = define("def entry(n): return 2 * entry(n - 1) + 1 if n else 0")
    assert he.diagnose(fn).verdict == "correct"
    assert in_exercise(fn).status == "unreadable"


@pytest.mark.parametrize("thing", [print, dict, define("def entry(n): raise SystemExit")])
def test_what_cannot_be_followed_is_unreadable(thing):
    assert he.diagnose(thing).verdict == "unreadable"


ODD_RESULTS = """
class Touchy:
    def __getattribute__(self, name): raise KeyError(name)
class Endless(list):
    def __len__(self): raise KeyError
class Shy:
    __slots__ = ()
    _fields = 3
loop = []
loop += [loop, loop]
def entry(n, a, b, c): return RESULT
"""


@pytest.mark.parametrize(
    "result",
    ["Touchy()", "[Endless()]", "Shy()", "loop", "[10**5000, 1]", "{1: {2}}", "b'AC'", "Shy"],
)
def test_an_odd_result_gets_feedback(result):
    report = he.diagnose(define(ODD_RESULTS.replace("RESULT", result)))
    assert report.verdict in ("wrong", "unreadable")


def test_a_bug_of_ours_is_not_blamed_on_the_learner(monkeypatch):
    monkeypatch.setattr("hanoi_edu.checking.hanoi.attempts.read_runs", None)
    with pytest.raises(TypeError):
        he.diagnose(define(TEXTBOOK))


def test_the_judge_replays_the_moves_itself():
    evidence = json.loads(RIGHT)
    assert status_of(evidence) == "right"
    assert status_of({**evidence, "runs": evidence["runs"][:4]}) == "damaged"
    evidence["runs"][4]["moves"].pop()
    assert status_of(evidence) == "wrong"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("n"), inner),
    max_leaves=6,
)


@given(st.data(), JSON)
def test_damaged_evidence_never_turns_wrong_into_right(data, value):
    evidence = json.loads(RIGHT)
    evidence["runs"][3]["moves"].reverse()
    run = evidence["runs"][1]
    parts = [evidence, evidence["call"], evidence["moves"], run, run["moves"][0]]
    part = data.draw(st.sampled_from(parts))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    assert status_of(evidence) != "right"
    assert status_of(value) == "damaged"
