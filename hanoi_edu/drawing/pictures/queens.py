"""A chessboard for n queens that are kept in a list or a dict, with one entry for each."""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from hanoi_edu.drawing.pictures.cells import MOST_SIDE, Cell
from hanoi_edu.drawing.pictures.grid_paper import GridPaper
from hanoi_edu.drawing.pictures.moments import Moment, PicturedRun, StackFrame
from hanoi_edu.drawing.pictures.queen_lists import QueenList, queen_lists
from hanoi_edu.drawing.pictures.syntax import value_of
from hanoi_edu.drawing.pictures.view import FlipBook, Page, StepView, Unfit
from hanoi_edu.language import _


class _Position(NamedTuple):
    """The board at one step. Each cell is (index, value), whichever of them is the row."""

    step: int
    queens: frozenset[Cell]
    removed: frozenset[Cell]  # by the line that has just run
    tried: tuple[Cell | None, ...]  # by each call on the stack


def queens_view(run: PicturedRun) -> StepView:
    if run.recursive:
        for source in queen_lists(run):
            with suppress(Unfit):
                positions = list(_Follower(run, source).positions())
                side = _side(run, source, positions)
                pages = _pages(source, _keep_solution(positions, side), side)
                return FlipBook(_("Grid"), [*pages, *run.unknown_page()])
    raise Unfit


class _Follower:
    """Follows the queens through a run.

    In a list that grows, each entry is a queen. A list of fixed length may hold zeros and
    leftovers, so there a queen stands from its assignment until its call undoes it or moves on.
    """

    def __init__(self, run: PicturedRun, source: QueenList) -> None:
        self.run, self.source = run, source
        self.placed: dict[Cell, StackFrame] = {}
        self._lengths: dict[StackFrame, int] = {}  # of the list, as each call began
        self._stores = {
            (function, node.lineno): node.slice
            for function in run.functions
            for node in run.syntax(function)
            if isinstance(node, ast.Subscript)
            and not isinstance(node.ctx, ast.Load)
            and ast.unparse(node.value) == ast.unparse(source.owner)
        }

    def positions(self) -> Iterator[_Position]:
        last, held = _Position(-1, frozenset(), frozenset(), ()), None
        ran: tuple[StackFrame, int] | None = None
        tried: dict[StackFrame, Cell | None] = {}
        added = 0  # queens, since the last recursive call began
        for moment in self.run.moments(every_step=True):
            if not moment.is_known or moment.step is None:
                return
            frame, before, held = moment.stack[-1], held, self._list(moment)
            tried[frame] = self._cell(moment, frame)
            queens = self._entries(held)
            is_same = self.run.key(held) == self.run.key(before)
            removed = last.queens - queens if is_same else frozenset()
            if self.source.line:
                removed |= self._assign(moment, *ran, queens) if ran else frozenset()
                self._drop_leftovers(moment, queens)
                queens = frozenset(self.placed)
            if frame.call.function in self.run.recursive and moment.step.kind == "call":
                added = 0
            elif is_same and (added := added + len(queens) - len(last.queens)) > 1:
                raise Unfit  # a list that a loop fills, as for printing, holds no queens
            now = _Position(moment.index, queens, removed, tuple(map(tried.get, moment.stack)))
            if now[1:] != last[1:]:
                yield (last := now)
            ran = (frame, frame.line) if moment.step.kind == "line" else None

    def _list(self, moment: Moment) -> Any:
        """The list of queens, as it is now in the newest call that has the variable."""
        values = (value_of(self.source.owner, moment.scope(f)) for f in reversed(moment.stack))
        return moment.now(next((value for value in values if value is not None), ()))

    def _entries(self, held: Any) -> frozenset[Cell]:
        if self.source.key and not self.source.line:
            pairs = list(held) if type(held) in (list, tuple, set, frozenset) else [None]
        elif type(held) in (list, tuple, dict):
            pairs = list(held.items() if type(held) is dict else enumerate(held))
        else:
            raise Unfit
        cells = [p for p in pairs if type(p) is tuple and list(map(type, p)) == [int, int]]
        if len(cells) < len(pairs) and not self.source.line:
            raise Unfit
        return frozenset(cell[:: self.source.order] for cell in cells)

    def _cell(self, moment: Moment, frame: StackFrame) -> Cell | None:
        """The cell that a call is trying."""
        if frame.call.function is not self.source.function:
            return None
        scope = moment.scope(frame)
        index, value = value_of(self.source.key, scope), value_of(self.source.value, scope)
        if self.source.key is None:  # the length before this call adds its queen
            index = self._lengths.setdefault(frame, len(self._entries(self._list(moment))))
        return (index, value) if type(index) is type(value) is int else None

    def _assign(
        self, moment: Moment, frame: StackFrame, line: int, entries: frozenset[Cell]
    ) -> frozenset[Cell]:
        """Take in a line that has run. Returns the queens that it removed."""
        function = frame.call.function
        if (function, line) == (self.source.function, self.source.line):
            cell = self._cell(moment, frame)
            callers = [f for f in moment.stack if f.call.function in self.run.recursive]
            if cell is None or cell not in entries or not callers:
                raise Unfit
            self.placed[cell] = callers[-1]
            return frozenset()
        if (function, line) not in self._stores:
            return frozenset()
        index = value_of(self._stores[function, line], moment.scope(frame))
        removed = frozenset(cell for cell in self.placed if cell[0] == index)
        if type(index) is not int:
            raise Unfit
        self.placed = {cell: by for cell, by in self.placed.items() if cell not in removed}
        return removed

    def _drop_leftovers(self, moment: Moment, entries: frozenset[Cell]) -> None:
        top, is_over = moment.stack[-1], moment.step and moment.step.kind in ("return", "raise")
        self.placed = {
            cell: frame
            for cell, frame in self.placed.items()
            if cell in entries
            and (frame is not top or (not is_over and self._cell(moment, top) in (None, cell)))
        }


def _side(run: PicturedRun, source: QueenList, positions: list[_Position]) -> int:
    """The size of the board. Unfit unless the queens fill it from one edge, and count from 0."""
    cells = {cell for position in positions for cell in position.queens}
    values = {value for _index, value in cells}
    loops = [node for node in run.syntax(source.function) if isinstance(node, ast.For)]
    if any(ast.unparse(loop.target) == ast.unparse(source.value) for loop in loops):
        values |= {cell[1] for position in positions for cell in position.tried if cell}
    if not cells or min(values) != 0 or max(values) >= MOST_SIDE:
        raise Unfit
    side = max(values) + 1
    for position in positions:
        indices = sorted(index for index, _value in position.queens)
        fits = indices in (list(range(len(indices))), list(range(side - len(indices), side)))
        if not fits or len(indices) > side:
            raise Unfit
    return side


def _keep_solution(positions: list[_Position], side: int) -> list[_Position]:
    """The positions, with the last full board kept to the end if the calls then only return."""
    for place in reversed(range(len(positions))):
        position = positions[place]
        if len(position.queens) == side:
            later = positions[place + 1 :]
            tried = {cell for each in later for cell in each.tried if cell and cell[0] < side}
            tried = tried.union(*(each.queens for each in later))
            if tried <= position.queens and not any(each.removed for each in later):
                later = [each._replace(queens=position.queens) for each in later]
            return [*positions[: place + 1], *later]
    return positions


def _pages(source: QueenList, positions: list[_Position], side: int) -> Iterator[tuple[int, Page]]:
    paper, order = GridPaper((side, side), Counter(), 1), -1 if source.is_by_column else 1
    before: frozenset[Cell] = frozenset()
    undone: frozenset[Cell] = frozenset()

    def turned(cell: Cell) -> Cell:
        return cell[::order][0], cell[::order][1]

    for step, queens, removed, tried in positions:
        added, before = queens - before, queens
        undone = (undone | removed) - queens
        shapes, caption = list(paper.background), ""
        for cell in filter(None, tried[:-1]):
            shapes += paper.outline(turned(cell))
        if (current := tried[-1]) and paper.holds(current):
            shapes += paper.cursor(turned(current))
            caption = paper.where(turned(current))
        shapes += [shape for cell in queens for shape in paper.symbol(turned(cell), "queen")]
        shapes += [shape for cell in undone for shape in paper.undo_sign(turned(cell))]
        for cells, words in [
            (removed, _("Undone: the queen leaves row {row}, column {column}.")),
            (added, _("A queen is placed in row {row}, column {column}.")),
        ]:
            for cell in sorted(map(turned, cells)):
                shapes += paper.flash(cell, cells is removed)
                caption = words.format(row=cell[0], column=cell[1])
        yield step, Page(shapes, paper.width, paper.height, caption)
