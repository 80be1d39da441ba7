"""A text that is parsed, with a bar for each call under the part that it reads.

The calls are those that are given a position, and return the next one with their result. A
position is an index, or the rest of the text.
"""

import ast
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

from hanoi_edu.drawing.labels import clip
from hanoi_edu.drawing.pictures.moments import Moment, PicturedRun
from hanoi_edu.drawing.pictures.syntax import SEQUENCES, calls_to, is_variable, names_in, value_of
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
from hanoi_edu.drawing.svg import columns
from hanoi_edu.language import _
from hanoi_edu.tracing.calls import Call

MOST_ITEMS, MOST_LEVELS = 24, 16
WIDEST, CELL, BAR, MARGIN = 520, 30, 23, 10


class Span(NamedTuple):
    """A call reads from `start` up to, but not including, `end`."""

    start: int
    end: int
    level: int  # how many reading calls wait for it


def reading_view(run: PicturedRun) -> StepView:
    for parameter, place in dict.fromkeys(_handed_on(run)):
        calls = [call for call in run.trace.calls if parameter in call.function.parameters]
        readers = {call.function for call in calls if type(call.result) is tuple}
        calls = [call for call in calls if call.function in readers]
        if calls and all(type(call.result) is tuple and place < len(call.result) for call in calls):
            whole, ends = _positions(run, calls, parameter, place)
            return FlipBook(_("Reading"), run.pages(_ReadingBars(whole, _spans(run, ends)).draw))
    raise Unfit


def _handed_on(run: PicturedRun) -> Iterator[tuple[str, int]]:
    """Each parameter that is given an item of an earlier call's result, and that item's place."""
    names = {function.code.co_name for function in run.functions}
    for nodes in map(run.syntax, run.functions):
        given = [
            pair for f in run.functions for call in calls_to(f, nodes) for pair in call.items()
        ]
        for node in nodes:
            match node:
                case ast.Assign([ast.Tuple(targets)], ast.Call(called)) if (
                    ast.unparse(called).split(".")[-1] in names
                ):
                    places = {ast.unparse(target): at for at, target in enumerate(targets)}
                    own = [c for f in run.functions for c in calls_to(f, [node.value])]
                    for parameter, argument in given:
                        if any(parameter in call for call in own):
                            used = sorted(names_in(argument) & places.keys())
                            yield from ((parameter, places[name]) for name in used)


def _positions(
    run: PicturedRun, calls: list[Call], parameter: str, place: int
) -> tuple[Sequence[Any], dict[Call, tuple[int, int]]]:
    """The whole text, and the indices at which each call starts and ends."""
    pairs = {call: (call.args[parameter], call.result[place]) for call in calls}
    positions = [position for pair in pairs.values() for position in pair]
    is_index = all(type(position) is int for position in positions)
    whole = _indexed_by(run, calls, parameter) if is_index else positions[0]
    if type(whole) not in SEQUENCES or not 0 < len(whole) <= MOST_ITEMS:
        raise Unfit
    if is_index:
        return whole, pairs
    keys = list(map(run.key, whole))

    def index(rest: Any) -> int:
        if type(rest) is not type(whole):
            raise Unfit
        start = len(whole) - len(rest)
        if list(map(run.key, rest)) != keys[start:]:
            raise Unfit
        return start

    return whole, {call: (index(given), index(rest)) for call, (given, rest) in pairs.items()}


def _indexed_by(run: PicturedRun, calls: list[Call], parameter: str) -> Any:
    """The one string or list that the code indexes with this parameter, and that never changes."""
    visits = [run.visits(call.function).get(call) for call in calls]
    values = [
        value_of(node.value, visit.scope)
        for node in run.all_syntax()
        if isinstance(node, ast.Subscript) and is_variable(node.value)
        if parameter in names_in(node.slice)
        for visit in visits
        if visit
    ]
    values = [value for value in values if type(value) in SEQUENCES]
    if len({tuple(map(run.key, value)) for value in values}) != 1:
        raise Unfit
    return values[0]


def _spans(run: PicturedRun, ends: dict[Call, tuple[int, int]]) -> dict[Call, Span]:
    """Raises Unfit unless each call reads within its caller's part, and after the call before."""
    spans: dict[Call, Span] = {}
    reached: dict[Call | None, int] = {None: 0}
    for call, (start, end) in ends.items():
        above = run.trace.callers.get(call)
        while above and above not in ends:
            above = run.trace.callers.get(above)
        outer = spans[above] if above else Span(0, end, -1)
        if not reached[above] <= start <= end <= outer.end or outer.level + 1 == MOST_LEVELS:
            raise Unfit
        spans[call] = Span(start, end, outer.level + 1)
        reached[above], reached[call] = end, start
    return spans


class _ReadingBars:
    """From the top: the indices, the cells, and a row of bars for each level of calls."""

    def __init__(self, whole: Sequence[Any], spans: dict[Call, Span]) -> None:
        if not 0 < max(span.end for span in spans.values()) <= len(whole):
            raise Unfit
        self.spans, self.between = spans, "" if type(whole) is str else " "
        self.labels = [
            clip(item.replace(" ", "␣"), 8) if type(item) is str else written(item, 8)
            for item in whole
        ]
        names = {call.name for call in spans}
        shared = commonprefix(list(names)).rfind("_") + 1  # as in read_sum and read_item
        self.names = {name: name[shared:] or name for name in names}
        for_names = min(max(map(columns, self.names.values())), 8) * LETTER + 6
        for_items = max(CELL, max(map(columns, self.labels)) * LETTER + 10) + 2
        self.pitch = max(for_items, min(for_names, WIDEST // len(whole)))
        self.width = 2 * MARGIN + len(whole) * self.pitch
        self.height = CELL + 28 + BAR * (1 + max(span.level for span in spans.values()))
        self.started: list[Call] = []

    def draw(self, moment: Moment) -> Page:
        calls = [frame.call for frame in moment.stack if frame.call in self.spans]
        self.started += [call for call in calls if call not in self.started]
        looks = dict.fromkeys(self.started, "done") | dict.fromkeys(calls, "waiting")
        looks |= dict.fromkeys(calls[-1:], "current")
        span = self.spans[calls[-1]] if calls else None
        shapes = [*self._cells(span), *(s for pair in looks.items() for s in self._bar(*pair))]
        is_reading = span and calls[-1] is moment.stack[-1].call
        caption = self._caption(span) if span and is_reading else ""
        return Page(shapes, self.width, self.height, caption)

    def _cells(self, span: Span | None) -> Iterator[Shape]:
        for index, label in enumerate(self.labels):
            x = MARGIN + (index + 0.5) * self.pitch
            look = "owned" if span and span.start <= index < span.end else "plain"
            yield 0, note(str(index), x, 13)
            yield 0, box(label, x, 18 + CELL / 2, self.pitch - 2, CELL, look)

    def _bar(self, call: Call, look: str) -> Iterator[Shape]:
        start, end, level = self.spans[call]
        if end > start:
            x, width = MARGIN + (start + end) / 2 * self.pitch, (end - start) * self.pitch - 3
            name = clip(self.names[call.name], int(width // LETTER))
            yield 1, box(name, x, CELL + 24 + (level + 0.5) * BAR, width, BAR - 4, look)

    def _caption(self, span: Span) -> str:
        part, rest = self.labels[span.start : span.end], self.labels[span.end :]
        if not part:
            return _("This call reads nothing.")
        if rest:
            words = _("This call reads “{part}”, and leaves “{rest}”.")
        else:
            words = _("This call reads “{part}”, and leaves nothing.")
        return words.format(part=self.between.join(part), rest=self.between.join(rest))
