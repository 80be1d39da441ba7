import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.puzzle.rules import Board, Move, Rules


def test_a_position_lists_the_smallest_disk_first():
    assert Board("bba").stacks == {"A": [3], "B": [2, 1], "C": []}


def test_a_position_may_be_typed_in_full_width_letters():
    assert Board("ＢｂA").position == "BBA"


@given(st.text("ABCD", max_size=12), st.lists(st.text("ABCD", min_size=2, max_size=2)))
def test_no_sequence_of_tries_loses_a_disk_or_puts_it_on_a_smaller_one(position, tries):
    board = Board(position, Rules(4))
    assert board.position == position
    for source, target in tries:
        before = board.position
        if board.refusal(source, target):
            with pytest.raises(ValueError):
                board.move(source, target)
            assert board.position == before
        else:
            disk = board.move(source, target).disk
            assert before.index(source) == disk - 1
            assert board.position == before[: disk - 1] + target + before[disk:]
        assert board.stacks == Board(board.position, Rules(4)).stacks


@pytest.mark.parametrize(
    ("move", "words"),
    [("AA", "already on A"), ("CB", "C is empty"), ("AC", "no move from A to C")]
    + [("AB", "Disk 2 cannot go on disk 1"), ("AZ", "no move from A to Z")],
)
def test_each_refusal_gives_its_reason(move, words):
    assert words in Board("BA", Rules(allowed="AB BA BC CB")).refusal(*move)


def test_equal_disks_may_lie_on_each_other():
    board = Board("BAAA", Rules(copies=2))
    assert board.move("A", "B") == Move(2, "A", "B")
    assert "larger" in board.refusal("A", "B")


@pytest.mark.parametrize("allowed", ["ca bc ab ab", "AB, BC, CA", ["AB", "BC", "CA"]])
def test_the_same_rules_are_equal_however_they_are_written(allowed):
    assert Rules(allowed=allowed) == Rules(allowed="AB BC CA")
    assert hash(Rules(allowed=allowed)) == hash(Rules(allowed="AB BC CA"))


def test_by_default_every_move_is_allowed():
    assert len(Rules(5).pairs) == 20
    assert Rules(allowed="").pairs == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"pegs": pegs}, "number of pegs") for pegs in (2, 9, "3", 3.0)]
    + [({"copies": copies}, "each size") for copies in (0, 3)]
    + [({"allowed": text}, "two letters") for text in ("AD", "AA", "ABC", "A->B", 7)],
)
def test_bad_rules_are_explained(settings, words):
    with pytest.raises((TypeError, ValueError), match=words):
        Rules(**settings)


@pytest.mark.parametrize("position", ["ABD", "A B", 3, None, ["A"], "A" * 1001])
def test_bad_positions_are_explained(position):
    with pytest.raises(ValueError, match="not a position|number of disks"):
        Board(position)
