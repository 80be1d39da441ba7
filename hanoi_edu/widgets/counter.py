"""A binary counter linked to the board."""

from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.svg import LINE, MONO, PAPER, SOFT, Picture, disk_colours, tag, text
from hanoi_edu.language import _
from hanoi_edu.puzzle.classic import position_after
from hanoi_edu.puzzle.rules import Board, whole_number
from hanoi_edu.widgets.boards import board_words, transport_words
from hanoi_edu.widgets.live import Live

MOST_BITS = 10


def counter(n: int = 4, gray: bool = False) -> Live:
    """Count the moves of n disks in binary. `gray` adds a row of lamps for the Gray code."""
    n = whole_number(n, _("The number of disks"), 1, MOST_BITS)
    data = {
        "svg": draw_board(Board("A" * n)).svg,
        "gray": bool(gray),
        "colours": [disk_colours(disk) for disk in range(1, n + 1)],
        "words": {
            **board_words(),
            **transport_words(),
            "disk": _("Disk"),
            "binary": _("Binary"),
            "worth": _("Place value"),
            "lamps": _("Lamps"),
            "bit": _("Bit of disk {disk}"),
            "lamp": _("Lamp of disk {disk}"),
            "begin": _("No moves yet. Press Step, or click a bit."),
            "move": _("Move {number} is {bits} in binary: disk {disk}, {source} → {target}"),
            "seen": _("Lamps so far: {patterns}"),
        },
    }
    return Live("counter", data, _still(n, max(1, 2**n * 3 // 8), bool(gray)))


def _still(n: int, k: int, gray: bool) -> Picture:
    """The board after k moves, with the rows of bits under it."""
    board = draw_board(Board(position_after(n, k)))
    rows = [(_("Binary"), k), *[(_("Lamps"), k ^ k >> 1)] * gray]
    parts = [board.body]
    for row, (name, number) in enumerate(rows):
        y = board.height + 44 * row
        left = board.width / 2 - 21 * n
        parts.append(text(name, left - 8, y + 24, text_anchor="end", class_="soft", fill=SOFT))
        for column, bit in enumerate(format(number, f"0{n}b")):
            x = left + 42 * column
            colour, ink = disk_colours(n - column) if bit == "1" else (PAPER, "#000")
            parts.append(tag("rect", x=x, y=y, width=36, height=36, rx=6, fill=colour, stroke=LINE))
            parts.append(text(bit, x + 18, y + 25, 20, font_family=MONO, class_=None, fill=ink))
    alt = _("After move {number}, the counter shows {bits}. {board}")
    alt = alt.format(number=k, bits=format(k, f"0{n}b"), board=board.alt)
    return Picture("".join(parts), board.width, board.height + 44 * len(rows), alt)
