"""What a diagnosis says, and the evidence that passes from a student's process to the judge."""

import json
import runpy

import pytest
from checking.program_styles import BROKEN, FROM_ONE, FROM_ZERO, SIGNATURES, STYLES, define, write
from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.checking.programs import FAULTS, judge_hanoi, observe_hanoi
from hanoi_edu.checking.programs.advice import IDEAS

RIGHT = observe_hanoi(define(write(FROM_ZERO, STYLES["arrows"])))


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
    assert all(f"lesson {fault.lesson}" in IDEAS[kind] for kind, fault in FAULTS.items())


def test_a_smallest_case_of_one_disk_is_right_with_a_note():
    one, zero = (he.diagnose(define(write(p, STYLES["arrows"]))) for p in (FROM_ONE, FROM_ZERO))
    assert one.verdict == "correct" and "0 disks" in repr(one) and "0 disks" not in repr(zero)


def test_a_learners_text_stays_text():
    html = he.diagnose(define("def entry(n): return n + globals()['<b id=x>']"))._repr_html_()
    assert "&lt;b id=x&gt;" in html and "<b id=x>" not in html


@pytest.mark.parametrize(("plan", "fault"), BROKEN[::3])
def test_evidence_survives_json(plan, fault):
    evidence = observe_hanoi(define(write(plan, STYLES["yields"])))
    assert judge_hanoi(json.loads(json.dumps(evidence))).mistake == fault


@pytest.mark.parametrize(
    ("source", "recursed"),
    [
        (write(FROM_ZERO, STYLES["numbers"]), True),
        ("from hanoi_edu import solve as go\ndef entry(n): return list(go(n))", False),
    ],
)
def test_evidence_tells_whether_it_recursed(source, recursed):
    assert observe_hanoi(define(source))["recursed"] == recursed


def test_a_count_alone_does_not_pass_an_exercise():
    assert he.diagnose(lambda n: 2**n - 1).verdict == "correct"
    assert judge_hanoi(observe_hanoi(lambda n: 2**n - 1)).status == "unreadable"


@pytest.mark.parametrize("thing", [None, 3, print, dict, define("def entry(n): raise SystemExit")])
def test_observing_never_raises(thing):
    assert judge_hanoi(observe_hanoi(thing)).status == "unreadable"


def test_the_judge_replays_the_moves_itself():
    evidence = json.loads(json.dumps(RIGHT))
    assert judge_hanoi(evidence).status == "right"
    assert judge_hanoi({**evidence, "runs": evidence["runs"][:4]}).status == "unreadable"
    assert judge_hanoi({**evidence, "version": 0}).status == "unreadable"
    evidence["runs"][4]["moves"].pop()
    assert judge_hanoi(evidence).status == "wrong"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("n"), inner),
    max_leaves=6,
)


@given(st.sampled_from([*RIGHT, *RIGHT["runs"][0]]), JSON)
def test_damaged_evidence_never_turns_wrong_into_right(key, value):
    evidence = json.loads(json.dumps(RIGHT))
    evidence["runs"][3]["moves"].reverse()
    (evidence if key in evidence else evidence["runs"][1])[key] = value
    assert judge_hanoi(evidence).status in ("wrong", "unreadable")
    assert judge_hanoi(value).status == "unreadable"
