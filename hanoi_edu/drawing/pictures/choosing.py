"""Choose the picture that suits a run."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from hanoi_edu.drawing.pictures.grid import grid_view
from hanoi_edu.drawing.pictures.links import links_view
from hanoi_edu.drawing.pictures.moments import PicturedRun
from hanoi_edu.drawing.pictures.nested import nested_view
from hanoi_edu.drawing.pictures.queens import queens_view
from hanoi_edu.drawing.pictures.reading import reading_view
from hanoi_edu.drawing.pictures.sequence import sequence_view
from hanoi_edu.drawing.pictures.sketch import Sketch
from hanoi_edu.drawing.pictures.view import StepView, Unfit
from hanoi_edu.tracing.calls import Step
from hanoi_edu.tracing.record import Trace


def view_of(trace: Trace, steps: Sequence[Step]) -> StepView | None:
    """The first picture that fits these steps of a trace that has its variables, or None."""
    run = PicturedRun(trace, steps)
    makers: list[Callable[[], StepView]] = [
        partial(Sketch, run),
        partial(grid_view, run),
        partial(queens_view, run),
        partial(reading_view, run),
        partial(links_view, run),
        *(partial(nested_view, run, function) for function in run.recursive),
        *(partial(sequence_view, run, function) for function in run.recursive),
    ]
    for make in makers:
        with suppress(Unfit):
            return make()
    return None
