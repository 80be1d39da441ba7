"""What a pen draws, growing step by step, with the strokes of the current call marked."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, groupby
from typing import Any

from hanoi_edu.drawing.pen import PenStep
from hanoi_edu.drawing.pen_marks import PenMark, Sheet, extent_of, on_paper
from hanoi_edu.drawing.pictures.moments import PicturedRun
from hanoi_edu.drawing.pictures.view import Unfit
from hanoi_edu.drawing.svg import BLUE, ORANGE, PAPER, Picture, tag
from hanoi_edu.language import _

HALO = {"fill": "none", "stroke": ORANGE, "stroke-opacity": 0.45, "stroke-width": 6}
HALO |= {"stroke-linecap": "round", "stroke-linejoin": "round"}
ARROW = "M0 0L-13 -5.5L-10 0L-13 5.5z"


def sketch_words() -> dict[str, str]:
    return {
        "none": _("This call draws nothing."),
        "some": _("The strokes of this call are shaded. Drawn so far: {done} of {count}."),
    }


def _last_paper(
    run: PicturedRun, events: list[int]
) -> tuple[list[PenMark], list[tuple[int, PenStep]]]:
    """The paper that was drawn on last, and what pens did on it, each with its step."""
    acts = [(bisect_left(events, e), act) for e, act in run.trace.effects if type(act) is PenStep]
    paper = next((act.paper for _step, act in reversed(acts) if act.mark), None)
    if paper is None:
        raise Unfit
    return paper, [(step, act) for step, act in acts if act.paper is paper]


def _marks_with_steps(
    paper: list[PenMark], acts: list[tuple[int, PenStep]]
) -> list[tuple[int, PenMark]]:
    """Each mark with the step at which it appears, the lowest on the paper first."""
    drawn_at = {id(act.mark): step for step, act in acts if act.mark}
    if not drawn_at.keys() <= set(map(id, paper)):
        raise Unfit  # the paper was wiped on the way
    # Marks from before the run are there from the start. A fill lies under its earlier outline.
    return [(drawn_at.get(id(mark), -1), mark) for mark in on_paper(paper)]


class Sketch:
    """A StepView. A stroke appears at the first step after the line that drew it."""

    def __init__(self, run: PicturedRun) -> None:
        self.title, self.steps = _("Drawing"), run.steps
        events = list(accumulate((step.event for step in run.steps), max))
        paper, acts = _last_paper(run, events)
        marks = _marks_with_steps(paper, acts)
        self.marks = [(step, mark) for step, mark in marks if step < len(events)]
        kinds = {mark.kind for _step, mark in marks}
        self.themed = "paper" not in kinds
        acts = [(step, act) for step, act in acts if step < len(events)] or acts[:1]
        stops = [act.after[:2] for _step, act in acts]
        self.sheet = Sheet([*extent_of(paper), acts[0][1].before[:2], *stops], 420, 280)
        poses = {0: acts[0][1].before} | {step: act.after for step, act in acts}
        self.poses = [(step, self._transform(*pose)) for step, pose in poses.items()]
        self.halo_on_top = not kinds.isdisjoint(("fill", "paper"))  # fills would hide the halo
        counted = ("stroke", "dot") if "stroke" in kinds else ("fill", "dot")
        inked = [(step, mark) for step, mark in self.marks if mark.kind in counted]
        self.strokes = sorted((step, self.sheet.outline(mark.points)) for step, mark in inked)

    def _transform(self, x: float, y: float, heading: float) -> str:
        return "translate({:g} {:g}) rotate({:.0f})".format(*self.sheet.place((x, y)), -heading)

    def _layers(self) -> list[tuple[PenMark, list[tuple[int, str]]]]:
        """Strokes in a row that look alike are one path, whose pieces come each at its step."""

        def style(entry: tuple[int, PenMark]) -> Any:
            return entry[1][2:] if entry[1].kind == "stroke" else id(entry)

        runs = [list(run) for _style, run in groupby(self.marks, style)]
        return [
            (run[0][1], [(step, self.sheet.outline(mark.points)) for step, mark in run])
            for run in runs
        ]

    def _span(self, step: int) -> tuple[int, int]:
        """The steps at which the running call's frame came onto the stack, and goes off it."""
        start, end, depth = step, step, int(self.steps[step].depth_change <= 0)
        while depth and start > 0:
            start -= 1
            depth -= self.steps[start].depth_change
        depth = int(self.steps[step].depth_change >= 0)
        while depth and end < len(self.steps) - 1:
            end += 1
            depth += self.steps[end].depth_change
        return start, end

    def at(self, step: int) -> Picture:
        start, end = self._span(step)
        own = [(at, outline) for at, outline in self.strokes if start < at <= end]
        shapes = [
            self.sheet.shape(mark, self.themed, "".join(d for at, d in pieces if at <= step))
            for mark, pieces in self._layers()
            if pieces[0][0] <= step
        ]
        shapes.insert(
            len(shapes) * self.halo_on_top, tag("path", d="".join(d for _at, d in own), **HALO)
        )
        pose = self.poses[bisect_right(self.poses, step, key=lambda pose: pose[0]) - 1][1]
        shapes.append(tag("g", _pen(), transform=pose))
        done = sum(at <= step for at, _outline in own)
        caption = sketch_words()["some" if own else "none"].format(done=done, count=len(own))
        return Picture("".join(shapes), self.sheet.width, self.sheet.height, caption)

    def data(self) -> dict[str, Any]:
        return {
            "kind": "sketch",
            "size": [self.sheet.width, self.sheet.height],
            "layers": [
                [self.sheet.shape(mark, self.themed), pieces] for mark, pieces in self._layers()
            ],
            "haloOnTop": self.halo_on_top,
            "strokes": self.strokes,
            "poses": self.poses,
            "halo": HALO,
            "pen": _pen(),
            "captions": sketch_words(),
        }


def _pen() -> str:
    return tag("path", d=ARROW, class_="accent", fill=BLUE, stroke=PAPER, stroke_width=0.8)
