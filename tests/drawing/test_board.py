from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.drawing.board import PITCH, draw_board
from hanoi_edu.drawing.states import draw_states
from hanoi_edu.puzzle.rules import Board


def drawn_positions(picture):
    """For each board in a picture: its disks, as {disk: the place of its peg from the left}."""
    root = ElementTree.fromstring(picture.svg)
    return [
        {
            int(disk.get("data-disk")): int(float(disk.get("transform")[10:].split()[0]) // PITCH)
            for disk in board.findall("*[@class='disk']")
        }
        for board in root.findall(".//*[@class='board']")
    ]


@given(st.text("ABC", max_size=70))
def test_each_disk_is_drawn_on_its_peg(position):
    expected = {disk: "ABC".index(peg) for disk, peg in enumerate(position, 1)}
    assert drawn_positions(he.board(position)) == [expected]


@given(st.lists(st.text(), min_size=3, max_size=3))
def test_any_peg_names_stay_text(names):
    picture = draw_board(Board("AB"), names=names)
    tags = {element.tag.split("}")[1] for element in ElementTree.fromstring(picture.svg).iter()}
    assert tags == {"svg", "g", "rect", "text"}


def test_the_text_alternative_lists_the_disks():
    assert he.board("BBA").alt == "Peg A: disk 3. Peg B: disks 2, 1. Peg C: empty."


def test_saving_never_overwrites(tmp_path):
    he.board(2).save(path := tmp_path / "board.svg")
    with pytest.raises(FileExistsError, match="already exists"):
        he.board(3).save(path)
    assert path.read_text(encoding="utf-8") == he.board(2).svg


@pytest.mark.parametrize("n", [2, 5, 64])
def test_the_four_states(n):
    boards = drawn_positions(draw_states(n, one_piece=False, fade=False, swap=False))
    assert [(board[1], board[n - 1], board[n]) for board in boards] == [
        (0, 0, 0),
        (1, 1, 0),
        (1, 1, 2),
        (0, 0, 2),
    ]


def test_with_swapped_pegs_the_middle_state_looks_like_state_2():
    *_earlier, middle, last = drawn_positions(draw_states(4, False, False, swap=True))
    assert middle == last


def test_the_plan_follows_the_roles():
    boards = drawn_positions(he.show.plan(4, "CAB"))
    assert boards == [{3: 2, 4: 2}, {3: 0, 4: 2}, {3: 0, 4: 1}, {3: 1, 4: 1}]


def test_a_job_takes_full_width_letters():
    assert he.show.job(2, "ＢｃＡ").svg == he.show.job(2, "BCA").svg


@pytest.mark.parametrize("pegs", ["AB", "AAB", "ABD", 3])
def test_a_job_needs_three_pegs(pegs):
    with pytest.raises(ValueError, match="three letters"):
        he.show.job(2, pegs)
