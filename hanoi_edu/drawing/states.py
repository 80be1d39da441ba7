"""Pictures of the argument: a job, its four states, and the plan in three steps."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.svg import SOFT, Picture, columns, text
from hanoi_edu.language import _, ngettext
from hanoi_edu.puzzle.rules import Board

Panel = tuple[str, str, Picture]  # a title, a line under it, and a picture
GAP = 28
CAPTION_SHARE = 1 / 22  # of a panel's width, since a narrow window shrinks the panel
CAPTION_SIZES = (13.5, 26)
NARROWEST_PANEL = 270  # pixels on a page; with less room for two, the panels stand in one column


@dataclass(frozen=True, repr=False)
class Panels(Picture):
    """Pictures in rows of two. A page gets each by itself, so that the rows can break."""

    panels: Sequence[Picture] = ()

    def flowing(self, markup: Callable[[Picture], str]) -> str:
        """HTML that holds the `markup` of each panel."""
        style = f"display:inline-block;width:50%;min-width:{NARROWEST_PANEL}px;vertical-align:top"
        parts = "".join(f'<div style="{style}">{markup(panel)}</div>' for panel in self.panels)
        return f'<div style="max-width:{self.width:.0f}px">{parts}</div>'

    def _repr_html_(self) -> str:
        return self.flowing(Picture._repr_html_)


def draw_panels(panels: Sequence[Panel], scale: float = 0.6) -> Panels:
    """Titled pictures of one size."""
    inner = max(240.0, *(picture.width * scale for *_titles, picture in panels))
    size = round(min(max(inner * CAPTION_SHARE, CAPTION_SIZES[0]), CAPTION_SIZES[1]), 1)
    captions = [_wrapped(line, inner / size) for _title, line, _picture in panels]
    heading = size * (1.8 + 1.25 * max(map(len, captions)))
    width = inner + GAP
    height = heading + max(picture.height * scale for *_titles, picture in panels) + GAP / 2
    drawn = []
    for (title, _line, picture), caption in zip(panels, captions, strict=True):
        body = picture.at((width - picture.width * scale) / 2, heading, scale)
        body += text(title, width / 2, size * 1.4, round(size * 1.1, 1), font_weight=600)
        for number, line in enumerate(caption):
            y = size * (2.75 + 1.25 * number)
            body += text(line, width / 2, y, size, class_="soft", fill=SOFT)
        drawn.append(Picture(body, width, height, f"{title} — {picture.alt}"))
    whole = "".join(each.at(i % 2 * width, i // 2 * height) for i, each in enumerate(drawn))
    alt = "\n".join(each.alt for each in drawn)
    return Panels(whole, 2 * width, (len(drawn) + 1) // 2 * height, alt, drawn)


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


def draw_states(n: int, one_piece: bool, fade: bool, swap: bool) -> Panels:
    """The four states. `fade` and `swap` redraw the later ones to look like state 0."""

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
