"""A grid, with the current cell, those of the waiting calls, and each change and its undoing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise
from typing import Any

from hanoi_edu.drawing.pictures import cells
from hanoi_edu.drawing.pictures.cells import Access, Cell, Rows, rows_of
from hanoi_edu.drawing.pictures.grid_paper import GridPaper
from hanoi_edu.drawing.pictures.moments import Moment, PicturedRun, StackFrame
from hanoi_edu.drawing.pictures.queen_lists import names_queens
from hanoi_edu.drawing.pictures.syntax import expression, value_of
from hanoi_edu.drawing.pictures.view import FlipBook, Page, Shape, StepView, Unfit
from hanoi_edu.language import _
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.function import Function

Content = dict[Cell, Any]


@dataclass(eq=False)
class Layer:
    """A variable that says something of each cell: the grid itself, or cells that are marked."""

    name: str
    read: Callable[[Any], Content | None]  # gives None for a value of another shape
    symbol: str = ""  # of a marked cell; "" for the grid itself
    content: Content = field(default_factory=dict)
    value: Any = None
    earlier: dict[Cell, list[Any]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        self.variable = expression(self.name)

    def follow(self, run: PicturedRun, moment: Moment) -> list[tuple[Cell, Any, bool]]:
        """Update the content, and return (cell, old value, is an undo) for each changed cell."""
        for frame in reversed(moment.stack[-30:]):
            value = moment.now(value_of(self.variable, moment.scope(frame)))
            if value is self.value and value is not None:
                return []
            if (content := self.read(value)) is not None:
                break
        else:
            return []
        is_same = run.key(value) == run.key(self.value)
        before, self.content, self.value = self.content, content, value
        if not is_same:  # another object, such as a call's own copy, is not a change to this one
            self.earlier.clear()
            return []
        changes = []
        for cell in sorted({cell for cell, _held in content.items() ^ before.items()}):
            earlier, new = self.earlier[cell], content.get(cell)
            if self.symbol:
                is_undo = new is None
            elif is_undo := new in earlier:
                del earlier[earlier.index(new) :]
            else:
                earlier.append(before.get(cell))
            changes.append((cell, before.get(cell), is_undo))
        return changes


def grid_view(run: PicturedRun) -> StepView:
    accesses = list(cells.accesses_in(run))
    grids = {
        name: _versions(run, name, rows_of) for name in dict.fromkeys(a.grid for a in accesses)
    }
    grids = {name: versions for name, versions in grids.items() if versions}
    accesses = [access for access in accesses if access.grid in grids]
    if not (grids and run.recursive):
        raise Unfit
    return FlipBook(_("Grid"), run.pages(_of_grids(run, grids, accesses).draw))


def _versions(run: PicturedRun, name: str, read: Callable[[Any], Any]) -> list[Any]:
    """What `read` makes of each value that a variable has in a running call."""
    variable, seen = expression(name), {}
    for moment in run.moments():
        value = value_of(variable, moment.scope(moment.stack[-1]))
        seen[id(value)] = value
    return [version for version in map(read, seen.values()) if version is not None]


def _of_grids(run: PicturedRun, grids: dict[str, list[Rows]], accesses: list[Access]) -> "_Grid":
    values = {n: _values_in(grids[n]) for n in grids}
    stored = {access.grid for access in accesses if access.is_store}
    flags = [n for n in grids if n in stored and _holds_flags(grids[n][0], values[n])]
    name = min(grids, key=lambda name: (name in flags, name not in stored))
    first = grids[name][0]
    size = _size(first)
    same_size = {n for n in grids if set(map(_size, grids[n])) == {size}}
    if name not in same_size or any(a.is_turned for a in accesses if a.grid == name):
        raise Unfit
    same_size -= {access.grid for access in accesses if access.is_turned}
    accesses = [access for access in accesses if access.grid in same_size]
    other_flags = [other for other in flags if other != name and other in same_size]
    marks = _mark_layers(run, other_flags, accesses)
    if name in flags and names_queens(run) and _has_one_to_a_line(grids[name]):
        layer, paper = Layer(name, _true_cells, "queen"), GridPaper(size, Counter(), 1)
    else:
        layer, paper = Layer(name, _all_cells), _paper_for(first, values[name])
    return _Grid(run, paper, [layer, *marks], cache(lambda f: cells.cursor_of(run, f, accesses)))


def _values_in(versions: list[Rows]) -> set[Any]:
    return {value for rows in versions for row in rows for value in row}


def _holds_flags(first: Rows, values: set[Any]) -> bool:
    """Whether a grid only ever holds true or false, and starts all false."""
    return values <= {0, 1} and not any(map(any, first))


def _has_one_to_a_line(versions: list[Rows]) -> bool:
    """Whether no row ever has two flags, or no column. Otherwise they cannot be queens."""
    rows = [row for rows in versions for row in rows]
    columns = [column for rows in versions for column in zip(*rows, strict=True)]
    return any(max(map(sum, lines)) <= 1 for lines in (rows, columns))


def _size(rows: Rows) -> tuple[int, int]:
    return len(rows), len(rows[0])


def _mark_layers(run: PicturedRun, flags: list[str], accesses: list[Access]) -> list[Layer]:
    """The first two variables that mark cells: grids of flags, then collections of cells."""
    marks: dict[str, Callable[[Any], Content | None]] = dict.fromkeys(flags, _true_cells)
    for name, order in cells.cell_collections(run, accesses).items():
        if any(_versions(run, name, partial(_listed_cells, order))):
            marks[name] = partial(_listed_cells, order)
    return [Layer(n, marks[n], symbol) for n, symbol in zip(marks, ("dot", "ring"), strict=False)]


def _paper_for(first: Rows, values: set[Any]) -> GridPaper:
    is_sudoku = _size(first) == (9, 9) and len(values) > 6
    counts = Counter(value for row in first for value in row) + Counter(values)
    return GridPaper(_size(first), counts, 3 if is_sudoku else 0)


def _all_cells(value: Any) -> Content | None:
    rows = rows_of(value)
    if rows is None:
        return None
    return {(r, c): held for r, row in enumerate(rows) for c, held in enumerate(row)}


def _true_cells(value: Any) -> Content | None:
    content = _all_cells(value)
    return content and {cell: True for cell, held in content.items() if held}


def _listed_cells(order: int, value: Any) -> Content | None:
    if type(value) not in (list, tuple, set, frozenset):
        return None
    is_cells = all(type(item) is tuple and list(map(type, item)) == [int, int] for item in value)
    return {item[::order]: True for item in value} if is_cells else None


class _Grid:
    def __init__(
        self,
        run: PicturedRun,
        paper: GridPaper,
        layers: list[Layer],
        cursor: Callable[[Function], Access | None],
    ) -> None:
        self.run, self.paper, self.layers, self.cursor = run, paper, layers, cursor
        self.first: Content = {}
        self.undone: dict[Cell, Any] = {}  # cells whose latest change was an undo
        self._cells: dict[StackFrame, Cell | None] = {}
        self._shapes: dict[Layer, tuple[Content, list[Shape]]] = {}
        self._legend = paper.legend([(layer.symbol, layer.name) for layer in layers])

    def _cell_of(self, moment: Moment) -> Cell | None:
        frame = moment.stack[-1]
        if access := self.cursor(frame.call.function):
            row, column = (value_of(index, moment.scope(frame)) for index in access[2:4])
            if type(row) is type(column) is int:
                return row, column
        return None

    def draw(self, moment: Moment) -> Page:
        current = self._cells[moment.stack[-1]] = self._cell_of(moment)
        shapes, caption = [*self.paper.background, *self._legend], self.paper.where(current)
        for layer in self.layers:
            changes = layer.follow(self.run, moment)
            for cell, old, is_undo in changes:
                self.undone.pop(cell, None)
                self.undone |= {cell: old} if is_undo else {}
                shapes += self.paper.flash(cell, is_undo)
            if changes:
                caption = self._what_changed(layer, changes)
            shapes += self._drawn(layer)
        for cell in self.undone:
            shapes += self.paper.undo_sign(cell)
        waiting = list(filter(None, map(self._cells.get, moment.stack)))
        shapes += self._trail(waiting)
        if current:
            shapes += self.paper.cursor(current)
        return Page(shapes, self.paper.width, self.paper.height, caption)

    def _drawn(self, layer: Layer) -> list[Shape]:
        if layer not in self._shapes or self._shapes[layer][0] is not layer.content:
            if not layer.symbol:
                self.first = self.first or layer.content
            shapes = [
                shape
                for cell, held in layer.content.items()
                for shape in (
                    self.paper.symbol(cell, layer.symbol)
                    if layer.symbol
                    else self.paper.value(cell, held, held != self.first.get(cell))
                )
            ]
            self._shapes[layer] = layer.content, shapes
        return self._shapes[layer][1]

    def _trail(self, waiting: list[Cell]) -> Iterator[Shape]:
        if self.paper.block > 1:  # in a sudoku, the calls simply go along the rows
            return
        for cell in waiting[:-1]:
            yield from self.paper.outline(cell)
        for start, end in pairwise(waiting):
            if abs(start[0] - end[0]) + abs(start[1] - end[1]) == 1 and not self.paper.block:
                yield from self.paper.link(start, end)

    def _what_changed(self, layer: Layer, changes: list[tuple[Cell, Any, bool]]) -> str:
        (cell, old, is_undo), *others = sorted(changes, key=lambda change: change[2])
        if len(others) > (layer.symbol == "queen"):  # a queen that moves leaves one cell, too
            words = _("{count} cells of {name} have changed.")
        elif not layer.symbol:
            words = _("Row {row}, column {column} changes from {old} to {new}.")
            if is_undo:
                words = _("Undone: row {row}, column {column} goes back from {old} to {new}.")
        elif cell in layer.content:
            words = _("Row {row}, column {column} is now marked in {name}.")
        else:
            words = _("Undone: row {row}, column {column} is no longer marked in {name}.")
        values = {"old": describe(old, 12), "new": describe(layer.content.get(cell), 12)}
        return words.format(
            row=cell[0], column=cell[1], name=layer.name, count=len(changes), **values
        )
