"""Views of the plan for a tower, and of its states."""

from typing import Any
from unicodedata import normalize

from hanoi_edu.drawing.states import draw_job, draw_panels, draw_plan, draw_states
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.language import _
from hanoi_edu.puzzle.rules import MAX_DISKS, disk_count, whole_number
from hanoi_edu.widgets.live import Live
from hanoi_edu.widgets.sliders import Sliders


def job(n: int, pegs: str = "ABC") -> Picture:
    """The start and the goal of a job. `pegs` names its source, spare and target."""
    return draw_job(disk_count(n), _three_pegs(pegs))


def plan(n: int, pegs: str = "ABC") -> Picture:
    """The three steps that do a job."""
    return draw_plan(_with_a_pile(n), _three_pegs(pegs))


def states(n: int = 4, boxes: int = 3) -> Sliders:
    """State 0, state 1, the middle state and state 2, with a slider and 1 to 3 tick boxes."""
    labels = [
        _("Pile as one piece"),
        _("Fade the largest disk on C"),
        _("Swap pegs A and B in the middle state"),
    ][: whole_number(boxes, "boxes", 1, 3)]

    def switches(n: int) -> Live:
        pictures = [draw_states(n, bool(i & 1), bool(i & 2), bool(i & 4)) for i in range(2**boxes)]
        markup = [picture.flowing(lambda panel: panel.svg) for picture in pictures]
        data = {"labels": labels, "pictures": markup}
        return Live("toggles", data, pictures[0])

    n = _with_a_pile(n)
    return Sliders(switches, {"n": (2, max(n, 12), n)})


def side_by_side(first: Any, second: Any) -> Picture:
    """The trees of two traces, each with its cost."""
    if not all(getattr(trace, "root", None) for trace in (first, second)):
        raise TypeError(_("This needs two traces, each made by he.trace(function, arguments)."))
    panels = [(repr(trace.root), repr(trace), trace.picture) for trace in (first, second)]
    return draw_panels(panels, scale=1)


def _with_a_pile(n: int) -> int:
    return whole_number(n, _("The number of disks"), 2, MAX_DISKS)


def _three_pegs(pegs: str) -> str:
    letters = normalize("NFKC", str(pegs)).upper()
    if sorted(letters) != ["A", "B", "C"]:
        message = _(
            'Give the source, spare and target as three letters, with A, B and C once each: "BAC".'
        )
        raise ValueError(message)
    return letters
