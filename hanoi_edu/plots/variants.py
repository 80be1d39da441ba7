"""What other rules cost."""

from collections.abc import Callable
from itertools import pairwise

from hanoi_edu.language import _
from hanoi_edu.plots.chart import Axis, Chart, Panel, nth_line
from hanoi_edu.plots.rendering import drawn
from hanoi_edu.puzzle.classic import solve
from hanoi_edu.puzzle.rules import short_number, whole_number
from hanoi_edu.puzzle.solution import Solution
from hanoi_edu.puzzle.variants import solve_adjacent, solve_cyclic, solve_double, solve_pegs

MOST_PLOTTED = 100  # disks


@drawn
def rule_race(n: int = 10) -> Chart:
    """The moves from A to C under four sets of rules, and how one more disk multiplies them."""
    sizes = range(1, whole_number(n, _("The number of disks"), 2, MOST_PLOTTED) + 1)
    solvers: dict[str, Callable[[int], Solution]] = {
        _("neighbours only"): solve_adjacent,
        _("clockwise only"): solve_cyclic,
        _("double disks"): solve_double,
        _("classic"): solve,
    }
    moves, factors, ends = [], [], []
    for index, (name, solver) in enumerate(solvers.items()):
        counts = [float(solver(size).count) for size in sizes]
        ratios = [after / before for before, after in pairwise(counts)]
        moves.append(nth_line(index, sizes, counts, name))
        # Double disks grow exactly as the classic tower does: dashes let both lines show.
        factors.append(nth_line(index, sizes[1:], ratios, dashed=solver is solve))
        ends.append(f"{name}: {short_number(solver(n).count)}")
    disks, multiplies = Axis(_("disks")), _("One more disk multiplies the moves by")
    panels = [
        Panel(disks, Axis(log=True), lines=moves, title=_("Moves, on a log scale")),
        Panel(disks, Axis(low=1.8, high=4.1), lines=factors, title=multiplies),
    ]
    alt = _("A chart of the moves under four sets of rules. For n = {n}: {counts}.")
    return Chart(panels, alt.format(n=n, counts="; ".join(ends)), width=730)


@drawn
def more_pegs(n: int = 20) -> Chart:
    """The moves that Frame and Stewart's plan takes on 3 to 6 pegs, for up to n disks."""
    sizes = range(1, whole_number(n, _("The number of disks"), 1, MOST_PLOTTED) + 1)
    lines = []
    for index, pegs in enumerate(range(3, 7)):
        counts = [solve_pegs(size, pegs).count for size in sizes]
        name = _("{pegs} pegs: {count}").format(pegs=pegs, count=short_number(counts[-1]))
        lines.append(nth_line(index, sizes, [*map(float, counts)], name))
    title = _("Moves, on a log scale. The counts below are for n = {n}.").format(n=n)
    panel = Panel(Axis(_("disks")), Axis(log=True), lines=lines, title=title)
    alt = _("A chart of the moves on 3 to 6 pegs. For n = {n}: {counts}.")
    return Chart([panel], alt.format(n=n, counts="; ".join(line.name for line in lines)))
