"""Linked lists as boxes and arrows. Each box keeps its place, so only the arrows change."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from hanoi_edu.drawing.pictures.chains import ChainReader, ChainState
from hanoi_edu.drawing.pictures.moments import PicturedRun
from hanoi_edu.drawing.pictures.view import (
    LETTER,
    FlipBook,
    Page,
    Shape,
    StepView,
    Unfit,
    box,
    note,
)
from hanoi_edu.drawing.svg import INK, RED, columns, tag, text
from hanoi_edu.language import _, joined

HEIGHT, SLOT, GAP, NAME, ARC, MARGIN = 26, 16, 28, 13, 30, 14
MOST_ACROSS, MOST_ROWS, MOST_IN_CAPTION = 8, 6, 8

Seat = tuple[int, float]  # a row and a column


def links_view(run: PicturedRun) -> StepView:
    reader = ChainReader(run)
    states = reader.states()
    if not any(state.pointers for state in states):
        raise Unfit
    diagram = _Diagram(states, reader.field)
    pages = [(now.step, diagram.page(old, now)) for old, now in pairwise([states[0], *states])]
    return FlipBook(_("Links"), [*pages, *run.unknown_page()])


def _lists_in(states: list[ChainState], original: set[int]) -> list[list[int]]:
    """The links in the order in which they were first joined. New links form lists of their own."""
    after: dict[int, int] = {}
    before: dict[int, int] = {}

    def onwards(link: int) -> list[int]:
        links = [link]
        while links[-1] in after:
            links.append(after[links[-1]])
        return links

    first = next(state for state in states if state.links)
    for state in states:
        for link, (_label, target) in state.links.items():
            if isinstance(target, str) or link in after or target in before:
                continue
            is_alike = state is first or original.isdisjoint((link, target))
            if is_alike and link not in onwards(target):
                after[link], before[target] = target, link
    every = dict.fromkeys(link for state in states for link in state.links)
    return [onwards(link) for link in every if link not in before]


def _seats(states: list[ChainState], original: set[int]) -> dict[int, Seat]:
    """Each link's row and column. A new list ends just before the link that it first leads to."""
    times: dict[int, list[int]] = defaultdict(list)
    leads_to: dict[int, int] = {}
    for state in states:
        for link, (_label, target) in state.links.items():
            times[link].append(state.step)
            if isinstance(target, int):
                leads_to.setdefault(link, target)
    seats: dict[int, Seat] = {}
    busy_until: dict[int, int] = defaultdict(lambda: -1)
    for links in _lists_in(states, original):
        start = min(times[link][0] for link in links)
        end = states[-1].step if links[0] in original else max(times[link][-1] for link in links)
        joins = seats.get(leads_to.get(links[-1], 0))
        left = max(joins[1] - len(links) + 0.5, -0.5) if joins else 0
        for at in range(0, len(links), MOST_ACROSS):
            row = next((row for row in range(MOST_ROWS) if busy_until[row] < start), None)
            if row is None:
                raise Unfit
            busy_until[row] = end
            for column, link in enumerate(links[at : at + MOST_ACROSS]):
                seats[link] = row, left + column
    return seats


class _Diagram:
    def __init__(self, states: list[ChainState], field: str) -> None:
        first = next(state for state in states if state.links)
        self.field, self.labels = field, {link: own.label for link, own in first.links.items()}
        self.original = set(first.links)
        self.seats = _seats(states, self.original)
        every = {own for state in states for own in state.links.values()}
        self.box = max(HEIGHT + 2, max(columns(own.label) for own in every) * LETTER + 10)
        most_names = Counter[int]()
        longest = 0
        for state in states:
            for link, names in self._names(state).items():
                most_names |= {self.seats[link][0]: len(names)}
                longest = max(longest, *map(columns, names))
        self.pitch = max(self.box + SLOT + GAP, min(longest * 6.7 + 6, 100))
        self.middles, y = [], 4.0
        for row in range(1 + max(row for row, _column in self.seats.values())):
            # Names stand above the first row and below the others, clear of arrows between rows.
            names_room = 8 + NAME * most_names[row]
            self.middles.append(y + (ARC if row else names_room) + HEIGHT / 2)
            y += ARC + HEIGHT + names_room
        self.height = y + 34
        used = [column for _row, column in self.seats.values()]
        ends = sorted({own.next for own in every if isinstance(own.next, str)} - {""})
        self.legend = f"→ = {field}" + (f",  ╱ = {', '.join(ends[:3])}" if ends else "")
        across = (max(used) - min(used) + 1) * self.pitch
        self.width = max(across + 2 * MARGIN, 260)
        self.left = (self.width - across + self.pitch - SLOT) / 2 - min(used) * self.pitch

    def _names(self, state: ChainState) -> dict[int, list[str]]:
        names = defaultdict(list)
        for name, target in [*state.pointers.items(), ("return", state.result)]:
            if isinstance(target, int):
                names[target].append(name)
        return {link: own if len(own) < 5 else [*own[:3], "…"] for link, own in names.items()}

    def _middle(self, link: int) -> tuple[float, float]:
        """The centre of the box that holds the link's value."""
        row, column = self.seats[link]
        return self.left + column * self.pitch, self.middles[row]

    def page(self, before: ChainState, state: ChainState) -> Page:
        shapes: list[Shape] = [(0, note(self.legend, self.width / 2, self.height - 5))]
        looks: dict[int | None, str] = dict.fromkeys(state.given, "waiting")
        looks[state.given[-1]] = "current"
        changes = []
        for link, own in state.links.items():
            old = before.links.get(link)
            is_turned = bool(old and old.next not in ("", own.next))
            changes += [link] * is_turned
            look = "changed" if old and old.label not in ("", own.label) else looks.get(link)
            drawn = box(own.label, *self._middle(link), self.box, HEIGHT, look or "plain")
            shapes.append((1, tag("g", drawn, data_link=self._name(link))))
            shapes += self._next(link, own.next, is_turned)
            self.labels[link] = own.label
        for link in self.labels.keys() & self.original - state.links.keys():
            shapes.append(
                (1, box(self.labels[link], *self._middle(link), self.box, HEIGHT, "outside"))
            )
        for link, names in self._names(state).items():
            shapes += self._pointers(link, names)
        empty = [f"{name} = {end}" for name, end in state.pointers.items() if isinstance(end, str)]
        if empty:
            shapes.append((2, text(", ".join(empty[:3]), self.width / 2, self.height - 21, 11)))
        return Page(shapes, self.width, self.height, self._caption(state, changes))

    def _name(self, link: int) -> str:
        """The link's row and column as text. Unlike its identity, they are equal in every run."""
        return "{}:{:g}".format(*self.seats[link])

    def _pointers(self, link: int, names: list[str]) -> Iterator[Shape]:
        (x, y), is_above = self._middle(link), self.seats[link][0] == 0
        for place, name in enumerate(names):
            offset = HEIGHT / 2 + NAME * place
            baseline = y - offset - 6 if is_above else y + offset + 14
            named = {"font_weight": 600, "data_names": self._name(link)}
            yield 2, text(name, x + SLOT / 2, baseline, 11, **named)

    def _next(self, link: int, target: int | str, is_turned: bool) -> Iterator[Shape]:
        """The slot beside a link's value, with its arrow or with the stroke that ends a list."""
        x, y = self._middle(link)
        x += (self.box + SLOT) / 2
        yield 1, box("", x, y, SLOT, HEIGHT, "changed" if is_turned else "plain")
        if target == "":
            return
        pen = {"stroke": INK, "stroke_width": 1.4, "class_": "inked"}
        pen = {"stroke": RED, "stroke_width": 2.4} if is_turned else pen
        if isinstance(target, str):
            path, ends = f"M{x - 4:g} {y + 8:g}l8 -16", f"{self._name(link)} end"
        else:
            path, ends = self._arrow(link, target, x, y), f"{self._name(link)} {self._name(target)}"
        yield 3, tag("path", d=path, fill="none", stroke_linecap="round", data_next=ends, **pen)

    def _arrow(self, link: int, target: int, x: float, y: float) -> str:
        (row, column), (to_row, to_column) = self.seats[link], self.seats[target]
        start, (to_x, to_y) = complex(x, y), self._middle(target)
        if row == to_row and to_column == column + 1:
            end = complex(to_x - self.box / 2 - 1, y)
            first, second = start, start
        elif row == to_row:  # round the side that has no names, wider for a longer way
            side = 1 if row == 0 else -1
            end = complex(to_x + (0 if to_column <= column else -5), y + side * (HEIGHT / 2 + 1))
            bulge = side * min(22 + 4 * abs(to_column - column), ARC + 6) * 1j
            first, second = start + bulge + side * HEIGHT * 0.7j, end + bulge
        elif to_row < row and to_row > 0:  # the names below the target are in the way
            end = complex(to_x - self.box / 2 - 1, to_y + 7)
            first, second = start - ARC * 1j, end + complex(-GAP, ARC)
        else:
            side = 1 if to_row > row else -1
            end = complex(to_x, to_y - side * (HEIGHT / 2 + 1))
            first, second = start + side * ARC * 1.4j, end - side * ARC * 1j
        back = (second - end) / abs(second - end) * 7
        points = (start, first, second, end, end + back * (1 + 0.5j), end, end + back * (1 - 0.5j))
        written = (f"{point.real:.1f} {point.imag:.1f}" for point in points)
        return "M{}m-1.5 0a1.5 1.5 0 1 0 0 -.1m1.5 .1C{} {} {}M{}L{}L{}".format(*written)

    def _caption(self, state: ChainState, changes: list[int]) -> str:
        def label(target: int | str) -> str:
            return target if isinstance(target, str) else state.links[target].label

        sentences = [
            _("The {field} of {link} is now {target}.").format(
                field=self.field, link=label(link), target=label(state.links[link].next)
            )
            for link in changes[:2]
        ]
        if any(_way(state, link)[1] for link in changes):
            sentences.append(_("The links now form a cycle."))
        if sentences:
            return joined(sentences)
        starts = {"return": state.result} if state.result else state.pointers
        lists = []
        for name, start in list(starts.items())[:2]:
            way, is_cycle = _way(state, start)
            words = [label(target) or "?" for target in way[:MOST_IN_CAPTION]]
            lists.append(
                f"{name}: " + " → ".join(words + ["…"] * (is_cycle or len(way) > len(words)))
            )
        return "; ".join(lists)


def _way(state: ChainState, start: int | str) -> tuple[list[int | str], bool]:
    """The links from `start` to the end or to the first repeat, and whether it is a repeat."""
    way = [start]
    while isinstance(way[-1], int) and way[-1] not in way[:-1]:
        way.append(state.links[way[-1]].next)
    return way, isinstance(way[-1], int)
