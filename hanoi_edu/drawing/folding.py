"""Choose the calls of a tree that a picture has room for, and fold the others into badges."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple

from hanoi_edu.drawing.labels import WIDEST, Labels
from hanoi_edu.drawing.layout import Box, extent
from hanoi_edu.drawing.shortening import clip
from hanoi_edu.drawing.svg import columns
from hanoi_edu.language import _, ngettext
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.record import Trace

WHOLE = 31  # a tree of up to this many calls is never folded
LETTER = 7.25  # the width of one character in a label
SQUEEZE = 3  # taken off each space in a note


@dataclass(eq=False)
class CallBox(Box):
    label: str = ""
    note: str = ""  # the second line: the result, the error, or what the call printed
    call: Call | None = None  # None for a gap
    is_badge: bool = False


class Style(NamedTuple):
    """How much of a tree to show."""

    levels: int  # that are open
    fan: int = 100  # of the children of one call
    in_full: bool = False  # full labels, not short ones
    folds_helpers: bool = False


class Folder:
    """Chooses the calls to draw. Those on `spine` are always among them."""

    def __init__(self, trace: Trace, spine: Sequence[Call], most_rows: int) -> None:
        self.trace, self.spine, self.most_rows = trace, spine, most_rows
        self.on_spine = set(spine)
        self.closed: Collection[Call] = ()
        self.opened: Collection[Call] = ()
        self.signs: Mapping[Call, str] = {}  # written before the labels
        self.labels = Labels(trace)
        self.label, self.full = cache(self.labels.in_tree), cache(self.labels.full)
        self.note = cache(self._note)
        self.sizes: dict[Call, int] = {}
        for call in reversed(trace.calls):
            self.sizes[call] = 1 + sum(map(self.sizes.__getitem__, call.children))

    def small(self) -> list[CallBox]:
        """The open tree, in full and in short labels. Empty beyond WHOLE calls, helpers aside."""
        folds = self.trace.call_count > WHOLE
        if folds and sum(not self.labels.is_helper(call) for call in self.trace.calls) > WHOLE:
            return []
        styles = (Style(WHOLE + 1, 100, in_full, folds) for in_full in (True, False))
        return [self.node(self.trace.calls[0], 1, style) for style in styles]

    def fit(self, width: float) -> CallBox:
        """The fullest drawing that is no wider than `width`, or else the narrowest."""

        def fits(node: CallBox) -> bool:
            left, right = extent(node)
            return right - left <= width

        root, levels = self.trace.calls[0], min(self.trace.max_depth, self.most_rows)
        if self.trace.call_count < 100 or self.trace.call_count == self.trace.max_depth:
            for in_full in (True, False):
                if fits(whole := self.node(root, 1, Style(levels, in_full=in_full))):
                    return whole
        for fan in (16, 12, 8, 6, 4, 3, 2):
            best = self.node(root, 1, Style(2, fan, folds_helpers=True))
            if fits(best):
                break
        for depth in range(3, levels + 1):
            deeper = self.node(root, 1, Style(depth, fan, folds_helpers=True))
            if not fits(deeper):
                break
            best = deeper
        return best

    def node(self, call: Call, level: int, style: Style) -> CallBox:
        label = self.signs.get(call, "") + self.label(call, style.in_full)
        note = self.note(call)
        node = CallBox(max(box_width(label), note_width(note)), label=label, note=note, call=call)
        skipped = len(self.spine) - level - 3
        is_last_row = level == self.most_rows - 4 and style.levels <= self.most_rows
        is_open = (level < style.levels or call in self.opened) and call not in self.closed
        if call in self.on_spine and is_last_row and skipped > 1:
            # A long chain: leave out its middle.
            words = ngettext("{count:,} more level", "{count:,} more levels", skipped)
            node.children = [gap := _gap(words.format(count=skipped))]
            gap.children = [self.node(self.spine[-3], level + 2, style._replace(levels=0))]
        elif is_open or (call in self.on_spine and call is not self.spine[-1]):
            node.children = list(self._children(call, level + 1, style))
        elif call.children:
            node.children = [self._badge(call.children)]
        return node

    def _children(self, parent: Call, level: int, style: Style) -> Iterator[CallBox]:
        """The boxes under a call, in order. Helper calls and a long row's middle become badges."""
        helpers = set(filter(self.labels.is_helper, parent.children if style.folds_helpers else ()))
        others = [call for call in parent.children if call not in helpers]
        shown = {*others[: style.fan - 1], *others[-1:]} | self.on_spine
        for is_shown, calls in groupby(parent.children, shown.__contains__):
            if is_shown:
                yield from (self.node(call, level, style) for call in calls)
            else:
                folded = list(calls)
                yield self._badge(folded, is_named=helpers.issuperset(folded))

    def _badge(self, calls: list[Call], is_named: bool = False) -> CallBox:
        """A box that counts these calls and all calls below them."""
        count = sum(map(self.sizes.__getitem__, calls))
        label = f"+{count:,}"
        if is_named and count == len(calls) and len({call.name for call in calls}) == 1:
            label += f" {calls[0].name}" * (len(calls[0].name) <= 12)
        return CallBox(box_width(label), label=label, call=calls[0], is_badge=True)

    def _note(self, call: Call) -> str:
        if call is self.trace.failed_call:
            return clip(type(call.error).__name__, WIDEST) if call.error else _("stopped here")
        if result := self.labels.result(call, result_width(self.trace, call)):
            return "= " + result
        printed = call.printed.strip().replace(" -> ", "→")
        return printed if len(printed) <= 9 and printed.isprintable() else ""


def result_width(trace: Trace, call: Call) -> int:
    return 2 * WIDEST if call is trace.root else 18


def _gap(label: str) -> CallBox:
    return CallBox(box_width(label), label=label)


def note_width(note: str) -> float:
    return columns(note) * LETTER * 11 / 12 - SQUEEZE * note.count(" ")


def box_width(label: str) -> float:
    return max(columns(label) * LETTER + 8, 24)


def path_to(trace: Trace, last: Call) -> list[Call]:
    """The calls from the root down to `last`."""
    path = [last]
    for call in reversed(trace.calls):  # a parent starts before its children
        if path[-1] in call.children:
            path.append(call)
    return path[::-1]
