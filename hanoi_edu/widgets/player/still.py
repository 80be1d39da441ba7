"""The player as one picture, for wherever no script runs."""

import re
import textwrap
from functools import cached_property

from hanoi_edu.drawing.labels import call_key, clip
from hanoi_edu.drawing.pictures.view import StepView
from hanoi_edu.drawing.svg import LINE, MONO, ORANGE, SOFT, Picture, columns, tag, text
from hanoi_edu.drawing.tree import FAILURE, LOOKS, draw_tree
from hanoi_edu.language import _, joined
from hanoi_edu.tracing.calls import DEPTH_CHANGES, Call
from hanoi_edu.widgets.player.timeline import Timeline
from hanoi_edu.widgets.player.words import step_sentences

WIDTH, PAD = 820, 12
CODE_WIDTH, STACK_WIDTH = 470, 240
CODE_LINES, FRAMES = 12, 7


class Still:
    """All panels at one step, drawn on first use."""

    def __init__(self, timeline: Timeline, notice: str, repeats: str, step: int | None) -> None:
        self.timeline, self.notice, self.repeats, self.step = timeline, notice, repeats, step

    def _repr_html_(self) -> str:
        return self.picture._repr_html_()

    def __repr__(self) -> str:
        run = _("A run of {call}, step by step. Calls: {calls:,}. Greatest depth: {depth:,}.")
        trace = self.timeline.trace
        run = run.format(
            call=self.timeline.labels.full(trace.calls[0]),
            calls=trace.call_count,
            depth=trace.max_depth,
        )
        return joined([run, self.notice])

    @cached_property
    def picture(self) -> Picture:
        index = len(self.timeline.beats) - 1 if self.repeats else telling_step(self.timeline)
        moment = _PanelsAtStep(self.timeline, index if self.step is None else self.step)
        parts, y = [], 8.0
        words = self.notice or moment.sentence()
        ink = {"class_": "failure", "fill": FAILURE} if self.notice else {}
        for line in _wrapped(words, 104):
            y += 20
            parts.append(text(line, PAD, y, 14, text_anchor="start", **ink))
        view = self.timeline.view
        code_width = WIDTH - 2 * PAD if not view else CODE_WIDTH if self.timeline.board else 420
        code = moment.code(code_width)
        upper = [(code, code.width, PAD, _("Code"))]
        if view:
            left = code_width + 2 * PAD
            upper.append(
                (moment.picture(view, WIDTH - left - PAD), WIDTH - left - PAD, left, view.title)
            )
        left = STACK_WIDTH + 2 * PAD
        lower = [
            (moment.frames(), STACK_WIDTH, PAD, _("Stack")),
            (moment.tree(WIDTH - left - PAD, self.repeats), WIDTH - left - PAD, left, _("Tree")),
        ]
        y += PAD
        for panels in (upper, lower):
            height = max(each.height * min(1, room / each.width) for each, room, *_rest in panels)
            for panel, room, x, title in panels:
                scale = min(1, room / panel.width)
                parts += [
                    tag("rect", x=x, y=y, width=room, height=height + 30, rx=8, fill="none",
                        stroke=LINE, stroke_width=0.6),
                    text(title, x + 8, y + 17, 12, text_anchor="start", fill=SOFT, font_weight=600),
                    panel.at(x + (room - panel.width * scale) / 2, y + 24, scale),
                ]  # fmt: skip
            y += height + 30 + PAD
        return Picture("".join(parts), WIDTH, y, repr(self))


def _wrapped(words: str, width: int) -> list[str]:
    return textwrap.wrap(words, width * len(words) // columns(words)) if words else []


def telling_step(timeline: Timeline) -> int:
    """The step of the first fault, or else a deep move or return in the run's second half."""
    beats, failed, board = timeline.beats, timeline.trace.failed_call, timeline.board
    best, depth = (False, False, False, 0, 0), 0
    for index, beat in enumerate(beats):
        call = timeline.calls[beat.call]
        is_illegal = board and beat.move and not board.disks[beat.move - 1]
        if is_illegal or (beat.kind in ("raise", "stop") and call is failed):
            return index
        change = DEPTH_CHANGES.get(beat.kind, 0)
        depth += change > 0
        # In a picture of data, a call that makes no calls has the least to show.
        shows_much = bool(beat.move if board or not timeline.view else call.children)
        late = index > len(beats) / 2
        best = max(best, (shows_much, beat.kind == "return", late, depth, -index))
        depth -= change < 0
    return -best[-1]


class _PanelsAtStep:
    """The panels as they are at one step."""

    def __init__(self, timeline: Timeline, index: int) -> None:
        self.timeline, self.index, self.beat = timeline, index, timeline.beats[index]
        self.call = timeline.calls[self.beat.call]
        self.stack: list[Call] = []
        self.lines: dict[Call, int] = {}  # for every call that has started
        for beat in timeline.beats[: index + 1]:
            call = timeline.calls[beat.call]
            self.lines[call] = beat.line
            change = DEPTH_CHANGES.get(beat.kind, 0)
            if change > 0:
                self.stack.append(call)
            elif change < 0:
                self.stack.pop()
        if self.call not in self.stack:
            self.stack.append(self.call)

    def sentence(self) -> str:
        beat, timeline = self.beat, self.timeline
        kind, caller = beat.kind, self.stack[-2] if len(self.stack) > 1 else None
        facts: dict[str, object] = {**beat._asdict(), "call": timeline.labels.full(self.call)}
        if caller:
            facts |= {"caller": timeline.labels.full(caller), "waiting": self.lines[caller]}
        if kind == "call" and not caller:
            kind = "start"
        elif kind == "return":
            kinds = ("done", "return") if caller else ("lastDone", "lastReturn")
            kind = kinds[bool(beat.value)]
        elif beat.move and (board := timeline.board):
            _step, source, target = board.moves[beat.move - 1]
            facts |= {"source": board.names[source], "target": board.names[target]}
            facts |= {"number": beat.move, "disk": board.disks[beat.move - 1]}
        return step_sentences()[kind].format(**facts)

    def code(self, width: float) -> Picture:
        rows = self.timeline.listing.rows
        first = max(0, min(self.beat.row - CODE_LINES // 2, len(rows) - CODE_LINES))
        parts, y = [], 0
        for place, (number, pieces) in enumerate(rows[first : first + CODE_LINES], first):
            if place == self.beat.row:
                mark = {"fill": ORANGE, "opacity": 0.25}
                parts.append(tag("rect", x=1, y=y, width=width - 2, height=18, **mark))
            line = re.sub(r"(?<=\S) +#", " #", "".join(piece for _colour, piece in pieces))
            line = clip(line, int((width - 42) / 7.25))
            indent = 7.25 * (len(line) - len(line.lstrip()))
            parts.append(text(number or "", 26, y + 13, 11, text_anchor="end", fill=SOFT))
            parts.append(text(line.lstrip(), 36 + indent, y + 13, 12, text_anchor="start"))
            y += 18
        return Picture(tag("g", "".join(parts), font_family=MONO), width, y, "")

    def picture(self, view: StepView, width: float) -> Picture:
        """The view, with its caption under it. A board needs none."""
        shown = view.at(self.index)
        if view is self.timeline.board:
            return shown
        scale = min(1.25, (width - 8) / shown.width, 320 / shown.height)
        parts, y = [shown.at((width - shown.width * scale) / 2, 0, scale)], shown.height * scale
        for line in _wrapped(shown.alt, 56):
            y += 15
            parts.append(text(line, width / 2, y, 12, class_="soft", fill=SOFT))
        return Picture("".join(parts), width, y + 4, shown.alt)

    def frames(self) -> Picture:
        shown: list[Call | None] = [*self.stack]
        if len(shown) > FRAMES:
            shown[FRAMES - 4 : -3] = [None]
        parts = []
        for place, call in enumerate(shown):
            y = 4 + 42 * place
            if call is None:
                parts.append(text(f"+{len(self.stack) - FRAMES + 1:,}", STACK_WIDTH / 2, y + 23))
                continue
            look = "current" if call is self.call else "waiting"
            fill, stroke, ink = LOOKS[look]
            given = self.timeline.variables.text_at(call, self.index)
            pen = {"class_": None, "text_anchor": "start", "fill": ink, "font_family": MONO}
            box = [
                tag("rect", x=6, y=y, width=STACK_WIDTH - 12, height=37, rx=6, fill=fill,
                    stroke=stroke),
                text(clip(call.name, 28), 12, y + 15, 12, font_weight=600, **pen),
                text(clip(given, 37), 12, y + 30, 9.8, **pen),
            ]  # fmt: skip
            parts.append(tag("g", "".join(box), class_=f"he-node he-is-{look}"))
        return Picture("".join(parts), STACK_WIDTH, 4 + 42 * len(shown), "")

    def tree(self, width: float, repeats: str) -> Picture:
        firsts: dict[object, Call] = {}
        calls = self.timeline.calls if repeats else []
        again = {call for call in calls if firsts.setdefault(call_key(call), call) is not call}
        trace, waiting = self.timeline.trace, set(self.stack[:-1])

        def state(call: Call) -> str:
            if call is self.call and not (repeats and call.returned):
                return "failed" if self.beat.kind in ("raise", "stop") else "current"
            if call not in self.lines:
                return "future"
            return "repeat" if call in again else "waiting" if call in waiting else "done"

        closed = again if repeats == "fold" else ()
        return draw_tree(trace, width, focus=self.call, state=state, closed=closed, most_rows=8)
