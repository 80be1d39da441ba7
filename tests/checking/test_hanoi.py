"""he.diagnose: its verdicts, on given cases, on written ones and on mutations."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from checking.program_styles import (
    BROKEN,
    FROM_ONE,
    FROM_ZERO,
    SIGNATURES,
    STYLES,
    define,
    write,
    written_cases,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from sampling import sampled

import hanoi_edu as he
from hanoi_edu.checking.mistakes import HANOI_FAULTS

DATA = Path(__file__).parent / "data"
# For each case, the fault or verdict of release 1, and the number of the move that it showed.
RELEASE_1 = json.loads((DATA / "release_1_diagnoses.json").read_text(encoding="utf-8"))
SHOWS_ANOTHER_MOVE = {
    # The report of a run that never stops now shows that run, and no move.
    "while in place of if": None,
    "the middle move is a call with n": None,
    # A list that is empty ends the run, and the move that failed is shown.
    "the calls get copies": 2,
}


def cases_in(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


def answer(fn, **keywords):
    report = he.diagnose(fn, **keywords)
    return report.fault or report.verdict


def check(name, fn, expected):
    """The answer is the label, and the move shown is that of release 1 where it was right."""
    report = he.diagnose(fn)
    assert (report.fault or report.verdict) == expected
    shown = re.search(r"Move (\d+) (goes|takes)", repr(report))
    then, move = RELEASE_1.get(name, [None, None])
    if then == expected:
        assert (shown and int(shown[1])) == SHOWS_ANOTHER_MOVE.get(name, move)


@pytest.mark.parametrize("case", cases_in("programs.jsonl"), ids=lambda case: case["id"])
def test_labelled_cases(case):
    check(case["id"], define(case["source"], case["entry"]), case["fault"] or case["verdict"])


@pytest.mark.parametrize("case", sampled(written_cases(), lambda case: case[0]))
def test_written_cases(case):
    title, expected, source = case
    check(title, define(source, "f"), expected)


REASONS = {
    "fp01": "do not follow the `n`",
    "fp02": "do not follow the `n`",
    "fp06": "what to pass for `rack`",
    "fp10": "`Answer().restack`",
    "fp14": "such as a list of disks",
}


@pytest.mark.parametrize("case", cases_in("misjudged_programs.jsonl"), ids=lambda case: case["id"])
def test_a_hard_case_gets_the_true_verdict_or_the_true_reason(case):
    report = he.diagnose(define(case["source"], case["entry"]))
    if reason := REASONS.get(case["id"]):
        assert report.verdict == "unreadable" and reason in repr(report)
    else:
        assert (report.verdict, report.fault) == (case["verdict"], case["fault"])


def test_every_kind_of_fault_has_a_case():
    """These cases have no source text, which tests/tutor/test_hanoi_tutor.py gives its own."""
    labels = {expected for _, expected, _ in written_cases()}
    assert labels - {"correct", "unreadable"} == {*HANOI_FAULTS} - {"wrong-indentation"}


@pytest.mark.parametrize("style", STYLES)
def test_right_plans_pass_in_every_style(style):
    for plan, signature in zip([FROM_ZERO, FROM_ONE] * 2, SIGNATURES, strict=True):
        assert answer(define(write(plan, STYLES[style], signature))) == "correct"


# What is said in place of the label. None of these is called correct.
KNOWN_MISSES = {"lists, top first 10": "wrong-moves"}
BROKEN_IN_STYLES = {
    f"{style} {j}": (write(plan, STYLES[style], SIGNATURES[(i + j) // 7 % 4]), fault)
    for i, style in enumerate(STYLES)
    for j, (plan, fault) in enumerate(BROKEN)
    if (i + j) % 7 == 0
}


@pytest.mark.parametrize("name", BROKEN_IN_STYLES)
def test_broken_plans_are_named_in_every_style(name):
    source, fault = BROKEN_IN_STYLES[name]
    check(name, define(source), KNOWN_MISSES.get(name, fault))


@st.composite
def mutations(draw):
    """A right plan after one or two edits of any kind."""
    plan = draw(st.sampled_from([FROM_ZERO, FROM_ONE]))
    for _ in range(draw(st.integers(1, 2))):
        places = range(len(plan.steps))
        place = draw(st.sampled_from(places))
        size = len(plan.steps[place][1])
        plan = draw(
            st.sampled_from(
                [
                    plan.with_step(place, draw(st.text("svt", min_size=size, max_size=size))),
                    plan.in_order(*draw(st.permutations(places))),
                    plan.in_order(*(other for other in places if other != place)),
                    plan.in_order(*places, place),
                    replace(plan, base=draw(st.sampled_from([None, -1, 0, 1, 2]))),
                    replace(plan, base_move=draw(st.sampled_from(["", "st", "sv", "ts", "vt"]))),
                    replace(plan, shrink=draw(st.sampled_from([0, 2, -1]))),
                ]
            )
        )
    return plan


def keeps_the_moves(plan):
    try:
        return all(plan.moves(n) == FROM_ZERO.moves(n) for n in range(1, 6))
    except RecursionError:
        return False


# In the styles left out, a mutation can be another right program: a disk that is lifted and put
# back leaves no trace in a list, and a wrapper may aim at either peg.
TELLING = ["arrows", "sentence", "backwards", "chinese", "dicts", "text", "counts", "yield loop"]


@settings(max_examples=30)
@given(mutations(), st.sampled_from(TELLING), st.sampled_from(SIGNATURES[:2]))
def test_every_mutation_that_changes_the_moves_is_caught(plan, style, signature):
    report = he.diagnose(define(write(plan, STYLES[style], signature)))
    assert report.verdict == ("correct" if keeps_the_moves(plan) else "wrong")


TEXTBOOK = write(FROM_ZERO, STYLES["arrows"], SIGNATURES[2])


def test_keywords_overrule_the_guess():
    fn = define(TEXTBOOK)
    assert answer(fn, target="b") == "wrong-goal-peg"
    assert answer(fn, n="n", source="a", spare="b", target="c") == "correct"
    only_n = define(write(FROM_ZERO, STYLES["numbers"]))
    assert (answer(only_n, target=3), answer(only_n, target=2)) == ("correct", "wrong-goal-peg")


def test_keywords_settle_what_was_unreadable():
    cases = {title: source for title, _, source in written_cases()}
    odd_order = define(cases["letters in an order that nobody uses"], "f")
    assert answer(odd_order, source="b", target="c") == "correct"
    both = define(cases["it prints all the moves and returns only some"], "f")
    assert answer(both, moves="printed") == "correct"
    assert answer(both, moves="returned") == "result-dropped"
    picky = define(TEXTBOOK.replace("    if n", "    assert a[:3] == 'rod'\n    if n"))
    assert (answer(picky), answer(picky, pegs=["rod1", "rod2", "rod3"])) == (
        "unreadable",
        "correct",
    )


@pytest.mark.parametrize(
    "keywords",
    [{"spare": "x"}, {"n": 3}, {"source": "a", "target": "a"}, {"pegs": "AAB"}, {"moves": "sung"}],
)
def test_a_bad_keyword_is_refused(keywords):
    with pytest.raises(ValueError, match="must"):
        he.diagnose(define(TEXTBOOK), **keywords)


def test_calling_the_function_by_mistake_is_explained():
    with pytest.raises(TypeError, match="without brackets"):
        he.diagnose(None)


def test_it_leaves_the_learners_things_as_they_were(capsys):
    names = {}
    exec(
        """
class Game:
    games = 0
    def __init__(self): self.log = ["old"]
    def f(self, n, a, b, c, seen={}):
        global count, latest
        if n:
            self.f(n - 1, a, c, b)
            print(a, "->", c)
            count += 1; latest = self.last = seen[n] = c; Game.games += 1
            self.log.append(c); nested["moves"].append((a, c))
            self.f(n - 1, b, a, c)
count, nested, game = 15, {"moves": [1]}, Game()
""",
        names,
    )
    before, inner = dict(names), names["nested"]["moves"]
    assert answer(names["game"].f) == "correct"
    assert names == before and names["nested"]["moves"] is inner and inner == [1]
    assert vars(names["game"]) == {"log": ["old"]} and names["Game"].games == 0
    assert names["Game"].f.__defaults__ == ({},)
    assert capsys.readouterr().out == ""
