"""Verdicts on printed moves. The stored cases are model-written and model-labelled."""

import json
import random
from pathlib import Path

import pytest
from checking.transcript_styles import (
    ABC,
    FRAMES,
    NUMBERS,
    SENTENCES,
    program,
    referee,
    sample,
    sample_runs,
    write,
)

from hanoi_edu import check_moves

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "data/transcripts.jsonl").read_text("utf-8").splitlines()
]
# The generated samples, by number, that get no verdict.
KNOWN_MISSES = {
    5, 24, 46, 51, 59, 65, 83, 89, 110, 116, 118, 130, 144, 163, 175, 177, 182, 211, 235, 237, 246,
    248, 249, 305, 324, 330, 355, 362, 376, 383, 384, 387, 407, 410, 412, 426, 428, 444, 446, 448,
    458, 472, 474, 490, 537, 564, 592, 656, 657, 665, 684, 687, 690, 702, 704, 712, 715,
}  # fmt: skip
RIGHT, WRONG = program(3), program(3, second="bca")


def judged(text, n=None):
    report = check_moves(text, n)
    return report.verdict, report.first_bad_move


def arrows(moves):
    return write(moves, 3, "{s} -> {t}")


def pairs(moves):
    return [(ABC[source], ABC[target]) for _disk, source, target in moves]


def states(moves, show):
    pegs = [[3, 2, 1], [], []]
    shown = [show(pegs, None)]
    for move in moves:
        pegs[move[2]].append(pegs[move[1]].pop())
        shown.append(show(pegs, move))
    return "\n".join(shown)


def spaced(items):
    return " ".join(map(str, items))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_labelled_cases_with_and_without_the_number_of_disks(case):
    expected = case["verdict"], case["first_bad_move"]
    assert judged(case["text"], case["n"]) == judged(case["text"]) == expected
    assert len(check_moves(case["text"]).moves) == len(case["moves"])


def test_many_styles_get_the_referees_verdict_apart_from_the_known_misses():
    chance = random.Random(0)
    for number, sentence in enumerate(SENTENCES * 12):
        text, n, expected = sample(sentence, chance)
        allowed = [expected, ("unreadable", None)] if number in KNOWN_MISSES else [expected]
        assert judged(text, n) in allowed, (number, text)


@pytest.mark.parametrize(
    ("sentence", "pegs"),
    [
        ("Move disk {d} from source {s} to destination {t}", ABC),
        ("Mova o disco {d} da haste {s} para a haste {t}", ABC),
        ("Pindahkan cakram {d} dari tiang {s} ke tiang {t}", ("asal", "bantu", "tujuan")),
        ("disk {d}: {s} -> {t}", ("I", "II", "III")),
        ("从{s}移动到{t}", ("左边", "中间", "右边")),
        ("move {d} from {s} via {v} to {t}", NUMBERS),
        ("Move disk {d}.0 from {s}.0 to {t}.0", NUMBERS),
    ],
)
def test_wrong_runs_are_read_even_if_one_peg_never_varies(sentence, pegs):
    for moves in sample_runs(3):
        assert judged(write(moves, 3, sentence, pegs), 3) == referee(moves, 3)


@pytest.mark.parametrize("sentence", ["{d} {s} {t}", "| {k} | {d} | {s} | {t} |"])
def test_disk_numbers_show_which_bare_numbers_are_pegs(sentence):
    for moves in (WRONG, sample_runs(3)[-1]):
        assert judged(write(moves, 3, sentence, NUMBERS), 3) == referee(moves, 3)


def test_steps_may_count_from_zero():
    text = "".join(f"step {k}: {s} -> {t}\n" for k, (s, t) in enumerate(pairs(WRONG)))
    assert judged(text) == referee(WRONG, 3)


@pytest.mark.parametrize("start", [0, 1])
def test_printed_pegs_with_two_disks(start):
    lines = ["[2, 1] [] []", "[2] [1] []", "[] [1] [2]", "[] [] [2, 1]"]
    assert judged("\n".join(lines[start:])) == ("optimal", None)


@pytest.mark.parametrize("sentence", SENTENCES)
def test_a_right_solution_is_recognised_in_every_sentence_and_frame(sentence):
    for frame in FRAMES:
        assert judged(write(program(4), 4, sentence, ABC, frame)) == ("optimal", None), frame


@pytest.mark.parametrize(
    "sentence", ["{s}->{t}", "({s}, {t})", "Move {d} from {s} to {t}", "{s}{t}"]
)
@pytest.mark.parametrize("end", [", ", "; ", " ", "", "\t", "\\n", "\n\n", "\r", "\r\r\n"])
def test_moves_need_not_be_one_to_a_line(sentence, end):
    for pegs in (ABC, NUMBERS):
        for moves in (RIGHT, WRONG):
            assert judged(write(moves, 3, sentence, pegs, end=end), 3) == referee(moves, 3)


@pytest.mark.parametrize(
    "show",
    [
        lambda moves: json.dumps(pairs(moves), indent=2),
        lambda moves: json.dumps([{"from": s, "to": t} for s, t in pairs(moves)]),
        lambda moves: f"3 disks: {[[s, t] for _d, s, t in moves]}",
        lambda moves: "[" + write(moves, 3, "{s} to {t}", end=", ") + "BUILD SUCCESSFUL",
        lambda moves: write(moves, 3, "{s} to {t}", end=" "),
        lambda moves: "Goal: A -> C\n" + arrows(moves),
        lambda moves: "The moves are: " + arrows(moves),
        lambda moves: write(moves, 3, "{s} -> {t}", "🔴🟢🔵"),
        lambda moves: write(moves, 3, "从{s}移动到{t}", ["左边", "中间", "右边"]),
        lambda moves: write(moves, 3, "hanoi({d}, {s}, {v}, {t})\n{s} -> {t}\nNone"),
        lambda moves: "".join(f"Disk {4 - d} from {s} to {t}\n" for d, s, t in moves),
        lambda moves: (
            "def h(n, a, b, c):\n  print(a, '->', c)\n  h(n-1, b, a, c)\n" + arrows(moves)
        ),
    ],
)
def test_other_habits(show):
    for moves in (RIGHT, WRONG):
        assert judged(show(moves), 3) == referee(moves, 3)


@pytest.mark.parametrize(
    "show",
    [
        lambda pegs, move: spaced(pegs) if move else "",
        lambda pegs, move: str([peg[::-1] for peg in pegs]),
        lambda pegs, move: str(dict(zip("XYZ", pegs, strict=True))),
        lambda pegs, move: "".join(f"Peg {i}: {spaced(p)}\n" for i, p in enumerate(pegs, 1)),
        lambda pegs, move: "".join(f"{i} {spaced(p)}\n" for i, p in zip(ABC, pegs, strict=True)),
        lambda pegs, move: "A:{} B:{} C:{}".format(*("".join(map(str, p)) for p in pegs)),
        lambda pegs, move: " | ".join(map(spaced, pegs)),
        lambda pegs, move: spaced((peg + [0, 0, 0])[:3] for peg in pegs),
        lambda pegs, move: (f"{move[1]} -> {move[2]}  " if move else "") + spaced(pegs),
    ],
)
def test_printed_pegs(show):
    for moves in (RIGHT, RIGHT[:5], program(3, middle="ab")[:3]):
        assert judged(states(moves, show)) == referee(moves, 3)


@pytest.mark.parametrize(
    ("state", "fault"),
    [("[3] [] [1]", "vanished"), ("[3, 2] [2] [1]", "more disks"), ("[2] [] [1, 3]", "top of one")],
)
def test_printed_pegs_that_lose_copy_or_dig_out_a_disk(state, fault):
    report = check_moves(f"[3, 2, 1] [] []\n[3, 2] [] [1]\n{state}")
    assert (report.verdict, report.first_bad_move) == ("illegal", 2)
    assert fault in repr(report)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (arrows(program(1) + program(2) + RIGHT), "several runs"),
        (arrows(WRONG) + "\n" + arrows(RIGHT), "several runs"),
        (write(RIGHT, 3, "{k}. {s} {t}") * 2, "several runs"),
        (arrows(RIGHT[:2]) + "...\n" + arrows(RIGHT[4:]), "left out"),
        (write(RIGHT, 3, "{k}. {s} to {t}").split("\n", 2)[2], "start seems to be missing"),
        (write(RIGHT, 3, "tankoon {t} tangosta {s}"), "which peg of each move is the source"),
        (write(RIGHT, 3, "disk {d}: {s} -> {t}").replace("k 3", "k 1"), "Move 4 names disk 1"),
        (arrows(RIGHT).replace("B -> C", "B -> D"), "more than three pegs"),
        (arrows(RIGHT).replace("B -> A", "B -> "), "line 5 is a move or a remark"),
        (write(RIGHT, 3, "plan: move {s} to {t}\n{s} -> {t}"), "a move or a remark"),
        ("1 2\n2 3\n1 3", "a peg or a disk"),
        ("2 3\n1 2\n1 3\n2 3", "line 1 is a move or a remark"),
        ("A -> C\nC -> B\nB -> A\nA -> C", "how many disks"),
        (write(program(3, order=(1, 0, 2)), 3, "Move disk {d} to {t}"), "highest number"),
        ("15\n" + arrows(RIGHT), "how many disks"),
        ("[3, 2, 1] [] []\n[] [] [3, 2, 1]", "More than one disk"),
        ("[3, 2, 1] [] []\n[3, 2] [] [1]\n[3] [1] [2]", "different order"),
        ("[1, 2] [] []\n[1] [2] []\n[] [2] [1]\n[] [] [1, 2]", "highest number"),
        ("def hanoi(n, a, b, c):\n    print(a, '->', c)", "looks like a program"),
        ('Exception in thread "main" java.lang.StackOverflowError', "an error message"),
        ("I am a student and I want to go to a zoo", "no moves"),
    ],
)
def test_doubt_is_reported_with_its_reason_and_a_cure(text, reason):
    report = check_moves(text)
    assert report.verdict == report.feedback.status == "unreadable"
    assert reason in repr(report)
    assert report.feedback.advice


@pytest.mark.parametrize("heights", ["A:{}  B:{}  C:{}", "left = {}, middle = {}, right = {}"])
def test_heights_of_the_piles_are_not_taken_for_disks(heights):
    def alone(pegs, _move):
        return heights.format(*map(len, pegs))

    def beside_moves(pegs, move):
        return ("{}->{}  ".format(*pairs([move])[0]) if move else "") + alone(pegs, move)

    for n in (3, None):
        assert judged(states(RIGHT, beside_moves), n) == ("optimal", None)
        assert judged(states(RIGHT[:5], beside_moves), n) == ("incomplete", None)
        assert "how many disks each peg holds" in repr(check_moves(states(RIGHT, alone), n))


@pytest.mark.parametrize("draw", [str, lambda disk: "#" * disk])
def test_pegs_drawn_upright_are_named_as_the_reason_and_hide_no_moves(draw):
    def upright(pegs, _move):
        levels = ([draw(peg[i]) if peg[i:] else " " for peg in pegs] for i in (2, 1, 0))
        return "\n".join(["Pegs:", *map(" | ".join, levels)])

    def with_moves(pegs, move):
        return (arrows([move]) if move else "") + upright(pegs, move)

    assert "drawn upright" in repr(check_moves(states(RIGHT, upright), 3))
    assert judged(states(RIGHT, with_moves), 3) == ("optimal", None)


def test_lines_that_announce_a_call_are_not_moves():
    text = write(RIGHT, 3, "moving {d} disks from {s} to {t}\nmove {s} -> {t}")
    assert judged(text, 3) == ("optimal", None)


def test_right_moves_beside_wrong_pegs_get_no_verdict():
    text = states(RIGHT, lambda pegs, move: (arrows([move]) if move else "") + spaced(pegs))
    assert judged(text) == ("optimal", None)
    assert "do not match" in repr(check_moves(text.replace("[3] [2] [1]", "[3] [] [1]")))


def test_a_stated_or_printed_number_of_disks_exposes_a_base_case_that_stops_early():
    assert judged(arrows(program(2))) == ("optimal", None)
    assert judged("Number of disks: 3\n" + arrows(program(2))) == ("incomplete", None)
    assert judged("Disk 2: A -> B\nDisk 3: A -> C\nDisk 2: B -> C") == ("incomplete", None)


def test_output_cut_off_in_the_middle_of_a_line_is_incomplete():
    assert judged(write(RIGHT, 3, "Move {d} from {s} to {t}")[:-3], 3) == ("incomplete", None)


def test_a_fault_deep_in_a_long_text_is_found():
    moves = program(13)
    sentence = "Step {k:,}: disk {d} from {s} to {t}"
    assert judged(write(moves, 13, sentence, NUMBERS)) == ("optimal", None)
    moves[7000] = moves[7000][0], moves[7000][2], moves[7000][1]
    assert judged(write(moves, 13, sentence, NUMBERS)) == referee(moves, 13)
