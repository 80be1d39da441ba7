"""The board: pegs and numbered disks."""

from collections.abc import Collection, Sequence

from hanoi_edu.drawing.svg import BLUE, LINE, PAPER, RED, SOFT, Picture, disk_colours, tag, text
from hanoi_edu.language import _, joined, listed
from hanoi_edu.puzzle.rules import Board

PITCH = 200  # from one peg to the next
TALLEST_PILE = 220


def draw_board(
    board: Board,
    *,
    move: tuple[str, str] | None = None,
    bad: bool = False,
    faded: Collection[int] = (),
    names: Sequence[str] | None = None,
    roles: Sequence[str] = (),
    one_piece: int = 0,
    order: str | None = None,
) -> Picture:
    """Draw a board.

    `move` adds an arrow between two pegs, crossed out if `bad`. `names` replaces the pegs'
    letters, and `roles` are written under them. Disks 1 to `one_piece`, which must lie on one
    peg, are drawn as a single block. `order` lists the pegs from left to right.
    """
    order = order or board.rules.letters
    step = min(24.0, TALLEST_PILE / max(board.disks, 1))
    top = 48
    floor = top + step * max(board.disks, 2) + 14
    width = PITCH * len(order)
    centre = {peg: PITCH * (place + 0.5) for place, peg in enumerate(order)}
    solid = {"class_": "line", "fill": LINE, "rx": 4}
    parts = [tag("rect", x=8, y=floor, width=width - 16, height=8, **solid)]
    for peg, name in zip(order, names or order, strict=True):
        parts.append(
            tag("rect", x=centre[peg] - 4, y=top, width=8, height=floor - top + 4, **solid)
        )
        parts.append(text(name, centre[peg], floor + 30, 18, font_weight=600))
    for peg, role in zip(order, roles, strict=False):
        parts.append(text(role, centre[peg], floor + 51, 17, class_="soft", fill=SOFT))
    for peg, stack in board.stacks.items():
        for level, disk in enumerate(stack):
            if disk < one_piece:
                continue
            shape = _disk(board, disk, step, disk in faded)
            if disk == one_piece:
                shape = _block(board, disk, step)
            parts.append(
                tag(
                    "g",
                    shape,
                    class_="disk",
                    data_disk=disk,
                    transform=f"translate({centre[peg]:g} {floor - step * level:.5g})",
                )
            )
    if move and set(move) <= centre.keys():
        parts.append(_arrow(centre[move[0]], centre[move[1]], top - 6, bad))
    # The script in the browser reads the geometry from here.
    body = tag("g", "".join(parts), class_="board", data_floor=floor, data_step=step,
               data_pitch=PITCH, data_top=top)  # fmt: skip
    return Picture(body, width, floor + (62 if roles else 42), describe_board(board, names))


def peg_sentences() -> list[str]:
    """For a peg with no disk, with one, and with more."""
    return [_("Peg {peg}: empty."), _("Peg {peg}: disk {disks}."), _("Peg {peg}: disks {disks}.")]


def describe_board(board: Board, names: Sequence[str] | None = None) -> str:
    sentences = []
    for name, stack in zip(names or board.stacks, board.stacks.values(), strict=True):
        disks = listed(stack if len(stack) <= 12 else [stack[0], "…", stack[-1]])
        sentence = peg_sentences()[min(len(stack), 2)]
        sentences.append(sentence.format(peg=name, disks=disks))
    return joined(sentences)


def _half_width(board: Board, disk: int) -> float:
    sizes = max(board.rules.size(board.disks), 3)
    return 22 + 68 * (board.rules.size(disk) - 1) / (sizes - 1)


def _disk(board: Board, disk: int, step: float, is_faded: bool) -> str:
    """A disk, with the middle of its lower edge at the origin."""
    half, (colour, ink) = _half_width(board, disk), disk_colours(board.rules.size(disk))
    numbered = step >= 11
    height = step - 1 if numbered else step
    box = {"x": -half, "y": -step, "width": 2 * half, "height": height, "rx": height / 2.5}
    shape = tag("rect", **box, fill=colour, opacity=0.18 if is_faded else None)
    if is_faded:  # the peg must not show through the number
        shape = tag("rect", **box, class_="paper", fill=PAPER) + shape
    if not numbered:
        return shape
    size = min(16.0, step - 2)
    digits = {"class_": "soft", "fill": SOFT} if is_faded else {"class_": None, "fill": ink}
    return shape + text(disk, 0, size * 0.33 - step / 2, size, font_weight=600, **digits)


def _block(board: Board, disks: int, step: float) -> str:
    low, high, height = _half_width(board, disks), _half_width(board, 1), step * disks
    corners = f"{-low:g},-1 {low:g},-1 {high:g},{-height:g} {-high:g},{-height:g}"
    shape = tag("polygon", points=corners, fill="#cbd2d9", stroke=SOFT, stroke_linejoin="round")
    label = "1" if disks == 1 else f"1…{disks}"
    return shape + text(label, 0, 5 - height / 2, 16, class_=None, fill="#000", font_weight=600)


def _arrow(start: float, end: float, y: float, bad: bool) -> str:
    colour, middle = RED if bad else BLUE, (start + end) / 2
    if start == end:
        start, end = start - 22, end + 22
    pen = {"fill": "none", "stroke": colour, "stroke_width": 3, "stroke_linecap": "round"}
    path = f"M{start:g} {y} C{start:g} {y - 38} {end:g} {y - 38} {end:g} {y} m-7 -9 l7 9 l7 -9"
    cross = f" M{middle - 8:g} {y - 36} l16 16 m0 -16 l-16 16" if bad else ""
    return tag("path", d=path + cross, **pen)
