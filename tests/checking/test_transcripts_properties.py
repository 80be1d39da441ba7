"""No change to a right solution goes unnoticed, and no text makes the reader fail."""

from checking.transcript_styles import FRAMES, PEGS, SENTENCES, program, referee, write
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hanoi_edu import check_moves

VERDICTS = {"optimal", "legal-not-optimal", "illegal", "incomplete", "unreadable"}
BITS = [
    *"ABCabc0123 \n\n\t,:|[](){}<>-'.#²٣\0\ud800ßİ",
    "->",
    " from ",
    " to ",
    "到",
    "disk ",
    "[]",
]
pegs_of_a_move = st.tuples(st.integers(0, 2), st.integers(0, 2))


@st.composite
def mutations(draw):
    n = draw(st.integers(2, 5))
    moves = program(n)
    i, j = (draw(st.integers(0, len(moves) - 1)) for _index in range(2))
    kind = draw(st.sampled_from(["drop", "repeat", "swap", "change", "insert", "cut"]))
    if kind == "drop":
        del moves[i]
    elif kind == "repeat":
        moves.insert(j, moves[i])
    elif kind == "swap":
        moves[i], moves[j] = moves[j], moves[i]
    elif kind == "change":
        moves[i] = (moves[i][0], *draw(pegs_of_a_move))
    elif kind == "insert":
        moves.insert(i + 1, (1, *draw(pegs_of_a_move)))
    else:
        del moves[i + 1 :]
    assume(referee(moves, n)[0] != "optimal")
    return moves, n


@settings(max_examples=80)
@given(
    mutations(),
    st.sampled_from([sentence for sentence in SENTENCES if "{s}" in sentence]),
    st.sampled_from(PEGS),
    st.sampled_from(FRAMES),
)
def test_no_mutation_passes_in_any_style(mutation, sentence, pegs, frame):
    moves, n = mutation
    assert check_moves(write(moves, n, sentence, pegs, frame), n).verdict != "optimal"


@settings(max_examples=80)
@given(mutations())
def test_mutated_pairs_get_the_referees_verdict(mutation):
    moves, n = mutation
    report = check_moves([move[1:] for move in moves], n)
    assert (report.verdict, report.first_bad_move) == referee(moves, n)


@given(st.integers(2, 5), st.sampled_from(["{s} -> {t}", "{s} {t}", *SENTENCES[:4]]))
def test_every_beginning_of_a_right_solution_is_incomplete(n, sentence):
    for count in range(1, 2**n - 1):
        assert check_moves(write(program(n)[:count], n, sentence), n).verdict == "incomplete"


@st.composite
def damaged_transcripts(draw):
    text = draw(
        st.builds(
            write, st.just(program(3)), st.just(3), *map(st.sampled_from, (SENTENCES, PEGS, FRAMES))
        )
        | st.just("[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]")
        | st.just("A: 2 1 | B: | C:\nA: 2 | B: 1 | C:\nA: | B: 1 | C: 2\nA: | B: | C: 2 1")
    )
    for _edit in range(draw(st.integers(1, 6))):
        place = draw(st.integers(0, len(text)))
        text = text[:place] + draw(st.sampled_from(BITS)) + text[place + draw(st.integers(0, 3)) :]
    return text


@settings(max_examples=80)
@given(
    st.text() | st.binary() | st.lists(st.sampled_from(BITS)).map("".join) | damaged_transcripts(),
    st.none() | st.integers(0, 5),
)
def test_any_text_gets_a_verdict_that_can_be_shown(text, n):
    report = check_moves(text, n)
    assert report.verdict in VERDICTS
    assert (report.first_bad_move is not None) == (report.verdict == "illegal")
    assert repr(report) and report._repr_html_().encode()
