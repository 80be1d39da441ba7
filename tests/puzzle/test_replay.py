"""The replay agrees with the board's own rules, move by move."""

from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.puzzle.replay import replay
from hanoi_edu.puzzle.rules import Board, Rules

RULES = [Rules(), Rules(4), Rules(allowed="AB BC CA"), Rules(copies=2)]
pairs = st.tuples(st.sampled_from("ABCD"), st.sampled_from("ABCD"))


@given(st.sampled_from(RULES), st.text("ABC", max_size=4), st.lists(pairs, max_size=12))
def test_moves_are_played_up_to_the_first_that_the_board_refuses(rules, start, offered):
    board, moves, disks = Board(start, rules), [], []
    for move in offered[:-1]:
        if not board.refusal(*move):
            moves.append(move)
            disks.append(board.move(*move).disk)
    refusal = board.refusal(*offered[-1]) if offered else None
    played = replay([*moves, offered[-1], ("A", "B")] if refusal else moves, start, rules)
    assert (played.disks, played.board.stacks, played.refusal()) == (disks, board.stacks, refusal)


def test_pegs_may_have_other_names():
    played = replay([(0, 2), (1, 2)], "AA", names=range(3))
    assert (played.board.position, played.refused) == ("CA", ("B", "C"))
    assert "Peg middle is empty" in played.refusal(["left", "middle", "right"])
