"""A string or list as a row of cells, with the part that each call is responsible for."""

import ast
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from hanoi_edu.drawing.pictures.moments import Moment, PicturedRun, StackFrame, Visit
from hanoi_edu.drawing.pictures.parts import Track, tracks_of
from hanoi_edu.drawing.pictures.syntax import SEQUENCES, value_of
from hanoi_edu.drawing.pictures.view import (
    LETTER,
    FlipBook,
    Page,
    Shape,
    StepView,
    Unfit,
    box,
    note,
    written,
)
from hanoi_edu.drawing.svg import INK, columns, tag, text
from hanoi_edu.language import _, joined, listed
from hanoi_edu.tracing.function import Function

WIDEST = 520  # a longer row is wrapped
CELL, BAR, MOST_BARS, MARGIN = 30, 9, 10, 10


def sequence_view(run: PicturedRun, function: Function) -> StepView:
    tracks = tracks_of(run, function)[:2]
    if not tracks:
        raise Unfit
    rows: list[_SequenceRow] = []
    for track in tracks:
        rows.append(
            _SequenceRow(run, function, track, rows[-1].bottom if rows else 0, len(tracks) == 1)
        )
    width = max(row.width for row in rows)

    def draw(moment: Moment) -> Page:
        frames = [frame for frame in moment.stack if frame.call.function is function]
        shapes = [shape for row in rows for shape in row.shapes(moment, frames)]
        caption = joined([row.caption(moment.stack[-1]) for row in rows])
        return Page(shapes, width, rows[-1].bottom + 4, caption)

    return FlipBook(_("String") if all(row.is_text for row in rows) else _("List"), run.pages(draw))


class _SequenceRow:
    """From the top: the name, the indices, the cells, the pointers, and a bar for each call."""

    def __init__(
        self, run: PicturedRun, function: Function, track: Track, top: float, room_for_bars: bool
    ) -> None:
        self.run, self.track, self.top = run, track, top
        self.name, self.visits = ast.unparse(track.variable), run.visits(function)
        values = [value_of(track.variable, visit.scope) for visit in self.visits.values()]
        self.is_text = type(values[0]) is str
        self.whole, self.title = values[0], self.name
        if track.is_sliced:  # in a smaller call, the same name stands for a part with other indices
            self.title = _("the original {name}").format(name=self.name)
        longest = max(map(len, values))
        labels = {self._label(item) for value in (*values[:200], values[-1]) for item in value}
        self.pitch = max(CELL, max(map(columns, labels), default=1) * LETTER + 10) + 2
        self.lines = max(math.ceil(longest / (WIDEST // self.pitch)), 1)
        self.across = max(math.ceil(longest / self.lines), 1)
        margin = MARGIN + (self.pitch if track.pointers else 0)  # room to point at index -1
        self.width = max(2 * margin + self.across * self.pitch, columns(self.title) * 7.3 + 20)
        self.left = (self.width - self.across * self.pitch) / 2
        self.line = CELL + 18 + (24 if track.pointers else 0)
        depths: dict[Visit | None, int] = {None: 0}
        for visit in self.visits.values():
            depths[visit] = depths[visit.above] + 1
        has_bars = self.lines == 1 and track.parts and room_for_bars
        self.bars = min(max(depths.values()), MOST_BARS) if has_bars else 0
        self.bottom = top + 22 + self.lines * self.line + self.bars * BAR + 4
        self._before: list[Any] = []

    def _label(self, item: Any) -> str:
        return item.replace(" ", "␣") if self.is_text else written(item, 8)

    def _middle(self, index: int) -> tuple[float, float]:
        line = min(max(index // self.across, 0), self.lines - 1)
        x = self.left + (index - line * self.across + 0.5) * self.pitch
        return x, self.top + 36 + CELL / 2 + line * self.line

    def _items(self, moment: Moment, frames: list[StackFrame]) -> list[Any]:
        """The outermost call's items: as they are now or, if they are sliced, as they were."""
        if frames:
            self.whole = value_of(self.track.variable, self.visits[frames[0].call].scope)
        items = self.whole if self.track.is_sliced else moment.now(self.whole)
        if type(items) not in SEQUENCES or len(items) > self.across * self.lines:
            raise Unfit
        return list(items)

    def shapes(self, moment: Moment, frames: list[StackFrame]) -> Iterator[Shape]:
        items = self._items(moment, frames)
        labels = list(map(self._label, items))
        is_inside = moment.step is not None and moment.step.depth_change <= 0
        before = self._before if is_inside and len(self._before) == len(labels) else labels
        self._before = labels
        part = self.track.parts.get(frames[-1].call) if frames else None
        yield (
            0,
            text(self.title, self.width / 2, self.top + 15, 12, font_weight=600),
        )
        for index, label in enumerate(labels):
            x, y = self._middle(index)
            look = "plain" if part is None else "owned" if index in part else "outside"
            look = "changed" if label != before[index] else look
            yield 0, box(label, x, y, self.pitch - 2, CELL, look)
            yield 0, note(str(index), x, y - CELL / 2 - 4)
        for row, frame in enumerate(frames[-self.bars :] if self.bars else ()):
            look = "current" if frame is frames[-1] else "done"
            for first, last in _stretches(self.track.parts[frame.call]):
                (left, _y), (right, _y) = self._middle(first), self._middle(last)
                y = self.top + 26 + self.line + row * BAR
                yield (
                    0,
                    box("", (left + right) / 2, y, right - left + self.pitch - 2, BAR - 3, look),
                )
        yield from self._pointers(moment, len(items))

    def _pointers(self, moment: Moment, length: int) -> Iterator[Shape]:
        scope, names = moment.scope(moment.stack[-1]), defaultdict(list)
        held = value_of(self.track.variable, scope)
        if type(held) in SEQUENCES and self.run.key(held) == self.run.key(self.whole):
            for name in self.track.pointers:
                if type(index := moment.stack[-1].variables.get(name)) is int:
                    names[index].append(name)
        reached = {0: -1e9, 1: -1e9}  # how far each of two rows of labels is filled
        for index in sorted(index for index in names if -1 <= index <= length):
            x, y = self._middle(index)
            label = ",".join(names[index])
            half = columns(label) * 3.4
            middle = min(max(x, half), self.width - half)
            row = int(middle - half < reached[0] and index % self.across != 0)
            reached[row] = middle + half + 3
            tip = tag("path", d=f"M{x:g} {y + 17:g}l4 6h-8z", class_="ink", fill=INK)
            yield 1, tip + text(label, middle, y + 33 + 9 * row, 11)

    def caption(self, frame: StackFrame) -> str:
        part = self.track.parts.get(frame.call)
        if part is None:
            return ""
        if not part:
            return _("No part of {name} is left for this call.").format(name=self.title)
        if len(part) == 1:
            words = _("This call is responsible for index {first} of {name}.")
        elif part[-1] - part[0] == len(part) - 1:
            words = _("This call is responsible for indexes {first} to {last} of {name}.")
        else:
            words = _("This call is responsible for indexes {indices} of {name}.")
        return words.format(first=part[0], last=part[-1], indices=listed(part), name=self.title)


def _stretches(indices: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each run of neighbours."""
    for _offset, pairs in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        run = [index for _place, index in pairs]
        yield run[0], run[-1]
