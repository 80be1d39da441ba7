"""Draw the tree of calls."""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum, auto
from functools import cached_property
from html import escape

from hanoi_edu.drawing.folding import LETTER, SQUEEZE, Folder, box_width, path_to, result_width
from hanoi_edu.drawing.placing import BOX_HEIGHT, MARGIN, PlacedBox, Plan, plan_of
from hanoi_edu.drawing.svg import BLUE, INK, LINE, MONO, PAPER, SOFT, Picture, columns, tag, text
from hanoi_edu.language import N_, _, joined
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.record import Trace

COLUMN, MOST_ROWS = 810, 12
FAILURE = "#a63c00"
NOTES = {"result": "#00694d", "failure": FAILURE, "soft": SOFT}
# For each state of a call: the fill, the outline, and the colour of the label.
LOOKS = {
    "done": ("#eef2f6", LINE, INK),
    "waiting": ("#dcedf9", BLUE, INK),
    "current": (BLUE, BLUE, PAPER),
    "failed": ("#fde8dc", FAILURE, INK),
    "repeat": ("#ffe3a3", "#a87400", INK),
    "future": (PAPER, LINE, SOFT),
    "badge": (SOFT, SOFT, PAPER),
    "gap": (PAPER, "none", SOFT),
}


class CallMark(StrEnum):
    """A verdict on one call."""

    RIGHT = auto()
    WRONG = auto()
    BLAMED = auto()  # the mistake is made in this call itself
    UNKNOWN = auto()
    ASKED = auto()  # the tutor asks whether this call is right


# For each mark: its sign, its meaning, its look, and the width and dashes of its outline.
_MARKS = {
    CallMark.RIGHT: (
        "✓",
        N_("right for its arguments"),
        ("#e2f4ec", NOTES["result"], INK),
        1,
        None,
    ),
    CallMark.WRONG: ("✗", N_("wrong result"), LOOKS["failed"], 1.6, "5 2"),
    CallMark.BLAMED: ("!", N_("the mistake is here"), (FAILURE, "#e69f00", PAPER), 3.5, None),
    CallMark.UNKNOWN: ("·", N_("not checked"), ("#eef2f6", SOFT, INK), 1, "1 3"),
    CallMark.ASKED: ("?", N_("is this call right?"), ("#fff4d6", BLUE, INK), 3.5, None),
}
_IN_FOCUS = (CallMark.BLAMED, CallMark.ASKED)
_MARKS_TOLD = 8  # calls of each mark that the text alternative names


def _deepest(root: Call) -> Call:
    level = [root]
    while below := [child for call in level for child in call.children]:
        level = below
    return level[0]


def draw_tree(
    trace: Trace,
    width: float = COLUMN,
    *,
    focus: Call | None = None,
    state: Callable[[Call], str] | None = None,
    closed: Collection[Call] = (),
    most_rows: int = MOST_ROWS,
    marks: Mapping[Call, CallMark] | None = None,
) -> Picture:
    """Draw a run. The way to `focus` stays open, and `state` gives each call a key of LOOKS.

    `marks` are drawn in place of the states. The first call that is BLAMED or ASKED is the focus.
    """
    if trace.root is None:
        return Picture(text(_("No calls"), 80, 25), 160, 40, repr(trace))
    marks = marks or {}
    blamed = [call for call, mark in marks.items() if mark in _IN_FOCUS][:1]
    folder = _folder(trace, blamed[0] if blamed else focus, most_rows)
    folder.closed, folder.opened = closed, blamed
    folder.signs = {call: _MARKS[mark][0] + " " for call, mark in marks.items()}
    return _picture(folder, plan_of(folder, width), state, marks)


def _folder(trace: Trace, focus: Call | None, most_rows: int) -> Folder:
    focus = focus or trace.failed_call
    if focus is None and trace.max_depth > most_rows:
        focus = _deepest(trace.calls[0])
    return Folder(trace, path_to(trace, focus) if focus else [], most_rows)


def _picture(
    folder: Folder, plan: Plan, state: Callable[[Call], str] | None, marks: Mapping[Call, CallMark]
) -> Picture:
    trace = folder.trace

    def final_state(call: Call) -> str:
        return "failed" if call is trace.failed_call else "done" if call.returned else "waiting"

    boxes, edges = [], []
    for place in plan.places:
        node = place.node
        look = (state or final_state)(node.call) if node.call else "gap"
        look = "badge" if node.is_badge and look != "future" else look
        mark = marks.get(node.call) if node.call and not node.is_badge else None
        note = node.note if look in ("done", "failed", "repeat") else ""
        words = _note(place, note, mark or look)
        boxes.append(_draw_box(node.label, place.x, place.y, look, mark, words))
        edges += plan.edges(place, bool(note))
    lines = tag("path", d="".join(edges), fill="none", stroke=LINE, stroke_width=1.2)
    has_badge = any(place.node.is_badge for place in plan.places)
    legend, legend_width = _legend(set(marks.values()), has_badge, plan.height + 4)
    body = lines + tag("g", "".join(boxes), font_family=MONO) + legend
    alt = _("The tree of calls of {call}. {summary}")
    alt = alt.format(call=folder.full(trace.calls[0]), summary=repr(trace))
    size = max(plan.width, legend_width), plan.height + (BOX_HEIGHT + 14 if marks else 0)
    return Picture(body, *size, joined([alt, *_marks_in_words(folder, marks)]))


def _draw_box(
    label: str, x: float, y: float, look: str, mark: CallMark | None, note: str = ""
) -> str:
    usual = LOOKS[look], None, "3 3" if look == "future" else None
    (fill, stroke, ink), thickness, dashes = _MARKS[mark][2:] if mark else usual
    width = box_width(label)
    parts = tag("rect", x=x - width / 2, y=y, width=width, height=BOX_HEIGHT, fill=fill,
                rx=11 if look == "badge" else 6, stroke=stroke, stroke_width=thickness,
                stroke_dasharray=dashes, class_="paper" if fill == PAPER else None)  # fmt: skip
    if look != "future":
        parts += text(label, x, y + 15, 12, class_="soft" if ink == SOFT else None, fill=ink)
    return tag("g", parts + note, class_=f"he-node he-is-{mark or look}")


def _note(place: PlacedBox, note: str, look: str) -> str:
    if not note:
        return ""
    # A blamed call may return the right value, as when it only repeats work.
    is_good = note.startswith("= ") and look not in (CallMark.UNKNOWN, *_IN_FOCUS)
    kind = "failure" if look in ("failed", CallMark.WRONG) else "result" if is_good else "soft"
    return text(note, *place.note_at, 11, class_=kind, fill=NOTES[kind], word_spacing=-SQUEEZE)


def _legend(used: Collection[CallMark], has_badge: bool, y: float) -> tuple[str, float]:
    """A line that explains the marks, if there are any, and its width."""
    entries: list[tuple[str, str, str, CallMark | None]] = [
        (sign, _(meaning), "done", mark)
        for mark, (sign, meaning, *_style) in _MARKS.items()
        if mark in used
    ]
    if used and has_badge:
        entries.append(("+", _("calls not drawn"), "badge", None))
    parts, x = [], float(MARGIN)
    for sign, meaning, look, mark in entries:
        parts.append(tag("g", _draw_box(sign, x + 12, y, look, mark), font_family=MONO))
        parts.append(text(meaning, x + 30, y + 15, 12, text_anchor="start"))
        x += 42 + columns(meaning) * (LETTER - 0.5)
    return "".join(parts), x


def _marks_in_words(folder: Folder, marks: Mapping[Call, CallMark]) -> list[str]:
    sentences = {
        CallMark.BLAMED: _("The mistake is in {calls}."),
        CallMark.ASKED: _("The question is about {calls}."),
        CallMark.WRONG: _("Wrong: {calls}."),
        CallMark.RIGHT: _("Right: {calls}."),
        CallMark.UNKNOWN: _("Not checked: {calls}."),
    }
    told = []
    for mark, sentence in sentences.items():
        calls = [call for call in folder.trace.calls if marks.get(call) == mark]
        names = [f"{folder.full(call)} {folder.note(call)}".strip() for call in calls[:_MARKS_TOLD]]
        if len(calls) > len(names):
            names.append(_("and {count:,} more").format(count=len(calls) - len(names)))
        if names:
            told.append(sentence.format(calls="; ".join(names)))
    return told


def _cut_values(folder: Folder, plan: Plan) -> str:
    """The values that the picture cuts, as a list that opens with no script."""
    items: list[str] = []
    latest: dict[str, str] = {}
    drawn = [place.node.call for place in plan.places if not place.node.is_badge]
    for call in filter(None, drawn):
        cut = folder.labels.cut(call, result_width(folder.trace, call))
        # What the full label shows, or the call above has listed already, is not listed.
        label = folder.full(call) if plan.is_in_full or call is folder.trace.root else ""
        new = [
            (name, whole)
            for name, whole in cut
            if name == "return" or (latest.get(name) != whole and whole not in label)
        ]
        latest |= dict(cut)
        if new:
            lines = [f"{name} {w}" if name == "return" else f"{name} = {w}" for name, w in new]
            values = "".join(f"<dd><code>{escape(line)}</code></dd>" for line in lines)
            items.append(f"<dt><code>{escape(folder.full(call))}</code></dt>{values}")
    summary = tag("summary", escape(_("Show the values in full")))
    return f"<details>{summary}<dl>{''.join(items)}</dl></details>" if items else ""


class TreeStill:
    """The tree of a whole run, as a notebook shows it."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace

    @cached_property
    def _planned(self) -> tuple[Folder, Plan]:
        folder = _folder(self.trace, None, MOST_ROWS)
        return folder, plan_of(folder, COLUMN)

    @cached_property
    def picture(self) -> Picture:
        return _picture(*self._planned, None, {}) if self.trace.calls else draw_tree(self.trace)

    @property
    def html(self) -> str:
        image = self.picture._repr_html_() if self.trace.calls else ""
        values = _cut_values(*self._planned) if self.trace.calls else ""
        return f"<div>{image}<p>{escape(repr(self.trace))}</p>{values}</div>"
