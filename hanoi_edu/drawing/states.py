"""Pictures of the argument: a job, its four states, and the plan in three steps."""

import textwrap
from collections.abc import Sequence

from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.svg import SOFT, Picture, columns, text
from hanoi_edu.language import _, ngettext
from hanoi_edu.puzzle.rules import Board

Panel = tuple[str, str, Picture]  # a title, a line under it, and a picture
GAP = 28
# A narrow window shrinks the whole picture, so captions are sized as a share of its width.
CAPTION_SHARE = 1 / 42
CAPTION_SIZES = (13.5, 26)


def draw_panels(panels: Sequence[Panel], per_row: int = 2, scale: float = 0.56) -> Picture:
    """Titled pictures in rows."""
    width = max(240.0, *(picture.width * scale for *_titles, picture in panels))
    whole_width = per_row * (width + GAP) - GAP
    size = round(min(max(whole_width * CAPTION_SHARE, CAPTION_SIZES[0]), CAPTION_SIZES[1]), 1)
    captions = [_wrapped(line, width / size) for _title, line, _picture in panels]
    heading = size * (1.8 + 1.25 * max(map(len, captions)))
    height = heading + max(picture.height * scale for *_titles, picture in panels)
    parts = []
    for place, (title, _line, picture) in enumerate(panels):
        row, column = divmod(place, per_row)
        middle, y = column * (width + GAP) + width / 2, row * (height + GAP / 2)
        parts.append(picture.at(middle - picture.width * scale / 2, y + heading, scale))
        parts.append(text(title, middle, y + size * 1.4, size * 1.1, font_weight=600))
        parts += [
            text(line, middle, y + size * (2.75 + 1.25 * number), size, class_="soft", fill=SOFT)
            for number, line in enumerate(captions[place])
        ]
    rows = -(-len(panels) // per_row)
    alt = "\n".join(f"{title} — {picture.alt}" for title, _line, picture in panels)
    return Picture("".join(parts), whole_width, rows * (height + GAP / 2), alt)


def _wrapped(words: str, ems: float) -> list[str]:
    """Lines at most this wide. A column of text takes about 0.55 em."""
    columns_per_character = columns(words) / len(words) if words else 1
    return textwrap.wrap(words, int(ems / 0.55 / columns_per_character))


def _roles(pegs: str) -> list[str]:
    """The roles of A, B and C in the job whose source, spare and target are `pegs`."""
    names = [_("source"), _("spare"), _("target")]
    return [names[pegs.index(peg)] for peg in "ABC"]


def draw_job(n: int, pegs: str) -> Picture:
    before, after = (draw_board(Board(peg * n), roles=_roles(pegs)) for peg in pegs[::2])
    return draw_panels([(_("Start"), "", before), (_("Goal"), "", after)])


def draw_states(n: int, one_piece: bool, fade: bool, swap: bool) -> Picture:
    """`fade` and `swap` are what make the later states look like state 0."""

    def state(pile: str, largest: str, order: str = "ABC") -> Picture:
        board = Board(pile * (n - 1) + largest)
        faded = [n] if fade and largest == "C" else []
        return draw_board(board, one_piece=(n - 1) * one_piece, faded=faded, order=order)

    moved = _("The largest disk has moved to C.")
    drawn = _("The same position, with B drawn first.")
    middle = state("B", "C", "BAC" if swap else "ABC")
    return draw_panels(
        [
            (_("State 0"), _("All disks are on A."), state("A", "A")),
            (_("State 1"), _("The pile has moved to B."), state("B", "A")),
            (_("The middle state"), drawn if swap else moved, middle),
            (_("State 2"), _("The pile has moved back to A."), state("A", "C")),
        ]
    )


def draw_plan(n: int, pegs: str) -> Picture:
    """Each step shows the board before it, and the roles that the pegs have during it."""
    source, spare, target = tuple(pegs)

    def step(title: str, pile: str, largest: str, job: str) -> Panel:
        board = Board(pile * (n - 1) + largest)
        line = ngettext(
            "{n} disk from {source} to {target}, with {spare} as the spare.",
            "{n} disks from {source} to {target}, with {spare} as the spare.",
            n - 1,
        ).format(n=n - 1, source=job[0], spare=job[1], target=job[2])
        picture = draw_board(
            board, one_piece=n - 1, faded=[n], move=(job[0], job[2]), roles=_roles(job)
        )
        return title, line, picture

    largest = draw_board(
        Board(spare * (n - 1) + source), one_piece=n - 1, move=(source, target), roles=_roles(pegs)
    )
    done = draw_board(Board(target * n), one_piece=n - 1, roles=_roles(pegs))
    return draw_panels(
        [
            step(_("1. Clear the way"), source, source, source + target + spare),
            (_("2. Move the largest"), _("One move."), largest),
            step(_("3. Rebuild"), spare, target, spare + source + target),
            (_("Done"), _("All disks are on the target."), done),
        ]
    )
