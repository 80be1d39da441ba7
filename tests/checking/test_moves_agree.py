"""check_moves, diagnose, watch and a Moves exercise read the same moves in every style."""

import pytest
from checking.transcript_styles import ABC, SENTENCES, program, referee, write

import hanoi_edu as he
from hanoi_edu.checking.hanoi.watch_moves import follow
from hanoi_edu.exercises import Code, Moves

SOURCE = """
def hanoi(n, source="A", spare="B", target="C"):
    if n > 0:
        hanoi(n - 1, source, target, spare)
        print(SENTENCE.format(s=source, t=target, v=spare, d=n, z=n - 1, k=n))
        hanoi(n - 1, SECOND)
"""
STYLES = [
    *(sentence for sentence in SENTENCES if "{k" not in sentence),
    "Step {k}: move the top disk of {s} onto {t}",
    "| {k} | {d} | {s} | {t} |",
    "Nach {t} von {s}",
    "To {t}, move the top disk of {s}",
    "{s}{t}",
    "moving {d} disks from {s} to {t}\nmove {s} -> {t}",
]


def source_of(sentence, second="spare, source, target"):
    return SOURCE.replace("SENTENCE", repr(sentence)).replace("SECOND", second)


def define(source):
    names = {}
    exec(source, names)
    return names["hanoi"]


def exercise_feedback(fn):
    exercise = Code(
        id="sample",
        title="Print the moves.",
        statement="Print the moves.",
        function="hanoi",
        solution=source_of("{s} -> {t}"),
        check=Moves(range(5)),
        example=(3,),
        starter="",
    )
    return exercise.examine(fn).feedback


def watched_moves(fn):
    """The moves that he.watch puts on its board."""
    _trace, log = follow(fn, (3,))
    return [(log.names[source], log.names[target]) for _step, source, target in log.moves]


def pairs(moves):
    return [(ABC[source], ABC[target]) for _disk, source, target in moves]


@pytest.mark.parametrize("sentence", STYLES)
def test_all_four_accept_a_right_function(sentence):
    fn, report = define(source_of(sentence)), he.check_moves(write(program(3), 3, sentence), 3)
    assert report.verdict == "optimal"
    assert report.moves == watched_moves(fn) == pairs(program(3))
    assert he.diagnose(fn).verdict == "correct"
    assert exercise_feedback(fn).status == "right"


@pytest.mark.parametrize("sentence", [style for style in STYLES[:-1] if "{s}" in style])
def test_all_four_find_the_moves_of_a_wrong_function(sentence):
    fn, moves = define(source_of(sentence, "spare, target, source")), program(3, second="bca")
    report = he.check_moves(write(moves, 3, sentence), 3)
    assert (report.verdict, report.first_bad_move) == referee(moves, 3)
    assert report.moves == watched_moves(fn) == pairs(moves)
    assert he.diagnose(fn).fault == "wrong-pegs-in-call"
    assert exercise_feedback(fn).status == "wrong"


@pytest.mark.parametrize("sentence", ["{s} {v} {t}", "{s} -> {v} -> {t}"])
def test_lines_with_three_pegs_and_no_word_blame_nobody(sentence):
    assert he.diagnose(define(source_of(sentence, "spare, target, source"))).verdict != "wrong"
