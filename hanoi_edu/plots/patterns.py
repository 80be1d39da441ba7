"""Charts of patterns: the ruler sequence, and the rings of a search."""

from collections import Counter
from collections.abc import Mapping

from hanoi_edu.drawing.svg import BLUE, disk_colours
from hanoi_edu.language import _, ngettext
from hanoi_edu.plots.chart import Axis, Bars, Chart, Panel
from hanoi_edu.plots.rendering import drawn
from hanoi_edu.puzzle.classic import solve
from hanoi_edu.puzzle.rules import whole_number
from hanoi_edu.widgets.graph import read_distances


@drawn
def ruler(n: int) -> Chart:
    """One line for each move of n disks, as tall as the number of the disk that moves."""
    n = whole_number(n, _("The number of disks"), 1, 10)
    disks = [move.disk for move in solve(n)]
    colours = [disk_colours(disk)[0] for disk in disks]
    # An outline keeps yellow visible on white.
    bars = Bars(range(1, 2**n), disks, colours, thickness=min(0.7, n / 10), outlined=n <= 7)
    marked = range(1, 2**n) if n <= 4 else range(0, 2**n + 1, 2 ** (n - 3))
    panel = Panel(
        Axis(_("Move number"), low=0, high=2**n, ticks={move: str(move) for move in marked}),
        Axis(_("Disk that moves"), low=0),
        bars=[bars],
    )
    sequence = ", ".join(map(str, disks[:31])) + ", …" * (n > 5)
    alt = _("The disks in the order they move: {disks}").format(disks=sequence)
    return Chart([panel], alt, height=250)


@drawn
def rings(distance: Mapping[str, int]) -> Chart:
    """How many positions lie at each distance. `distance` is the result of a search."""
    sizes = Counter(read_distances(distance).values())
    labels = [*map(str, sizes.values())] if len(sizes) <= 32 else []
    title = ngettext(
        "{count:,} position, at distance {moves:,}.",
        "{count:,} positions. The farthest are at distance {moves:,}.",
        sizes.total(),
    )
    title = title.format(count=sizes.total(), moves=max(sizes))
    step = 2 ** max(max(sizes).bit_length() - 3, 0)  # the pattern repeats at the powers of two
    marked = range(0, max(sizes) + 1, step)
    panel = Panel(
        Axis(_("Distance, in moves"), ticks={moves: str(moves) for moves in marked}),
        Axis(_("Positions"), low=0),
        bars=[Bars(list(sizes), list(sizes.values()), [BLUE] * len(sizes), labels=labels)],
        title=title,
    )
    return Chart([panel], title, height=268)
