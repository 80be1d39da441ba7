"""The boards of n queens and other grids, in the ways that people write them."""

import linecache
import re

import pytest
from drawing.test_pictures import Seen

SOLUTION = {(0, 1), (1, 3), (2, 0), (3, 2)}  # the first that a search by rows finds
SEARCH = """
def safe(board, {index}, {value}):
    return all(abs(board[k] - {value}) not in (0, {index} - k) for k in range({index}))
def queens(board, {index}):
    if {index} == 4:
        return {found}
    for {value} in range(4):
        if safe(board, {index}, {value}):
            {place}
            if queens({passed}, {index} + 1):
                return True
            {undo}
    return False
"""
STYLES = {  # the empty board, how a queen is placed, what is passed on, and how it is undone
    "zeros": ("[0] * 4", "board[I] = V", "board", "board[I] = 0"),
    "zeros, never undone": ("[0] * 4", "board[I] = V", "board", ""),
    "minus ones": ("[-1] * 4", "board[I] = V", "board", "board[I] = -1"),
    "Nones, never undone": ("[None] * 4", "board[I] = V", "board", ""),
    "a longer list": ("[0] * 9", "board[I] = V", "board", ""),
    "a dict": ("{}", "board[I] = V", "board", "del board[I]"),
    "append": ("[]", "board.append(V)", "board", "board.pop()"),
    "a new list": ("[]", "", "board + [V]", ""),
    "a new tuple": ("()", "", "board + (V,)", ""),
    "a copy": ("[0] * 4", "board = board[:]; board[I] = V", "board", ""),
}


def seen(source, call):
    file, names = f"<{hash(source)}>", {}
    linecache.cache[file] = (0, None, source.splitlines(True), file)
    exec(compile(source, file, "exec"), names)
    return Seen(*eval(call, names))


def search(style, index="row", value="col", found=True):
    empty, *parts = (part.replace("I", index).replace("V", value) for part in STYLES[style])
    place, passed, undo = parts
    source = SEARCH.format(
        index=index, value=value, found=found, place=place, passed=passed, undo=undo
    )
    return seen(source, f"queens, {empty}, 0")


def cells(svg, look):
    """The cells with this sign, from where it is drawn."""
    starts = (
        re.match(r"M(\S+) ([\d.]+)", each.get("d"))
        for each in svg.iterfind(f".//*[@data-look='{look}']")
    )
    return {(int((float(at[2]) - 24) // 30), int((float(at[1]) - 24) // 30)) for at in starts}


def has_board(run):
    return run.view is not None and run.view.title == "Grid"


@pytest.mark.parametrize("by_column", [False, True], ids=["by row", "by column"])
@pytest.mark.parametrize("style", STYLES)
def test_the_board_shows_the_queens_that_are_placed(style, by_column):
    run = search(style, *["row", "col"][:: -1 if by_column else 1])
    order, stood = -1 if by_column else 1, set()
    for step, svg in run.pictures():
        queens = cells(svg, "queen")
        stood |= queens
        assert cells(svg, "undone") <= stood - queens
        if step.kind == "call" and step.call.name == "queens":
            board, count = step.call.values
            assert queens == {(k, board[k])[::order] for k in range(count)}
    assert queens == {cell[::order] for cell in SOLUTION}
    assert bool(cells(svg, "undone")) == bool(STYLES[style][3])


@pytest.mark.parametrize("style", ["zeros", "zeros, never undone", "append", "a new list"])
def test_a_search_for_every_solution_shows_each_and_ends_empty(style):
    boards = [cells(svg, "queen") for _step, svg in search(style, found=False).pictures()]
    full = {frozenset(board) for board in boards if len(board) == 4}
    assert full == {frozenset(SOLUTION), frozenset(cell[::-1] for cell in SOLUTION)}
    assert boards[-1] == set()


def test_a_queen_in_column_0_of_a_list_of_zeros_is_announced_and_undone():
    told = [caption for caption in search("zeros").captions() if "queen" in caption]
    assert told[0] == "A queen is placed in row 0, column 0."
    assert "Undone: the queen leaves row 0, column 0." in told


def test_without_names_for_rows_and_columns_there_is_no_board():
    assert not has_board(search("zeros", "i", "j"))
    assert has_board(search("zeros", "i", "col")) and has_board(search("append", "行", "列"))


def test_rows_that_count_from_1_get_no_board():
    source = SEARCH.format(
        index="row", value="col", found=True, place="board[row] = col", passed="board", undo=""
    )
    source = source.replace("range(4)", "range(1, 5)").replace("== 4", "== 5")
    assert not has_board(seen(source.replace("range(row)", "range(1, row)"), "queens, [0] * 5, 1"))


HELPERS = """
class Queens:
    def __init__(self):
        self.at = [0] * 4
    def put(self, r, c):
        self.at[r] = c
    def lift(self, r):
        self.at[r] = 0
    def solve(self, r=0):
        c = 0
        while r < 4 and c < 4:
            if all(self.at[k] != c and abs(self.at[k] - c) != r - k for k in range(r)):
                self.put(r, c)
                if self.solve(r + 1):
                    return True
                self.lift(r)
            c += 1
        return r == 4
"""
PAIRS = """
def queens(placed, row):
    for col in range(4):
        if row < 4 and all(c != col and abs(c - col) != row - r for c, r in placed):
            placed.add((col, row))
            if queens(placed, row + 1):
                return True
            placed.remove((col, row))
    return row == 4
"""


@pytest.mark.parametrize(
    ("source", "call"), [(HELPERS, "[Queens().solve]"), (PAIRS, "queens, set(), 0")]
)
def test_helpers_and_pairs_end_on_the_solution(source, call):
    *_, (_step, svg) = seen(source, call).pictures()
    assert cells(svg, "queen") == SOLUTION and svg.get("width") == str(2 * 24 + 4 * 30)


def test_attacked_cells_are_not_drawn_as_queens():
    def queens(attacked, row):
        if row < 2:
            for col in range(2):
                attacked[row][col] = True
            queens(attacked, row + 1)

    run = Seen(queens, [[False] * 2 for _ in range(2)], 0)
    assert has_board(run) and not any(cells(svg, "queen") for _step, svg in run.pictures())


def test_a_grid_that_is_stored_by_column_is_not_drawn_by_row():
    def fill(grid, col, row):
        if col < 2:
            grid[col][row] = 1
            fill(grid, col + 1, row)

    assert not has_board(Seen(fill, [[0] * 3, [0] * 3], 0, 2))


def test_directions_are_not_marked_as_cells():
    def walk(maze, r, c, turns, path):
        for dr, dc in [(0, 1), (1, 0)]:
            if maze[r][c] == "." and r + dr < 2 and c + dc < 2:
                turns.append((dr, dc))
                walk(maze, r + dr, c + dc, turns, path + [(r + dr, c + dc)])

    svg = Seen(walk, ["..", ".."], 0, 0, [], []).view.at(0).svg
    assert ">path<" in svg and ">turns<" not in svg


PRINTING = """
def main():
    queens([0] * 4, 0)
    line = []
    for col in range(4):
        line.append(col)
"""


@pytest.mark.parametrize(("value", "has_one"), [("col", True), ("j", False)])
def test_a_list_that_is_filled_for_printing_is_not_taken_for_the_queens(value, has_one):
    place = f"board[i] = {value}"
    source = SEARCH.format(index="i", value=value, found=True, place=place, passed="board", undo="")
    run = seen(source + PRINTING, "[main]")
    assert has_board(run) == has_one
    assert not has_one or cells([*run.pictures()][-1][1], "queen") == SOLUTION


def test_the_queens_of_paused_generators_stay():
    def queens(board, row):
        if row == 4:
            yield board[:]
        for col in range(4 * (row < 4)):
            if all(abs(board[r] - col) not in (0, row - r) for r in range(row)):
                board[row] = col
                yield from queens(board, row + 1)

    for step, svg in Seen(queens, [0] * 4, 0).pictures("yield"):
        assert cells(svg, "queen") == set(enumerate(step.value))
