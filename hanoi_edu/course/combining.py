"""Make one notebook of the work in two copies of it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from hanoi_edu.course.answers import NotebookCopy, other_answer_id
from hanoi_edu.course.choosing_answers import AnswerChoice, GivenAnswer, extends
from hanoi_edu.course.merging import make_ids_unique
from hanoi_edu.course.originals import Cell, Notebook, digest, text_of
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import MARKER
from hanoi_edu.language import _
from hanoi_edu.widgets.cards.saved import UNCHECKED

# A zip file rounds its dates down by up to this, so the arriving copy is taken to be so much later.
DATE_STEP = 2  # seconds
_TEACHERS_CELLS = ("introduction", "own")  # of a handout; they differ from release to release


@dataclass
class Combination:
    notebook: Notebook
    is_changed: bool = False
    taken: list[Exercise] = field(default_factory=list)  # these now have the arriving answer
    declined: list[Exercise] = field(default_factory=list)  # these had another, which stays
    set_aside: list[Exercise] = field(default_factory=list)  # the other answer stands below
    has_unchecked: bool = False  # a function has arrived without a verdict


def combine(present: NotebookCopy, arriving: NotebookCopy) -> Combination:
    """`present` with the work of `arriving`. Each exercise keeps one answer, with its verdict."""
    arriving = replace(arriving, saved=arriving.saved + DATE_STEP)
    exercises = {each.id: each for each in [*arriving.exercises, *present.exercises]}
    pairs = [(GivenAnswer(present, e), GivenAnswer(arriving, e)) for e in exercises.values()]
    choices = [AnswerChoice.between(*pair) for pair in pairs if any(each.text for each in pair)]
    cells = _interleaved(present, arriving, choices)
    result = Combination({**present.notebook, "cells": cells, "nbformat_minor": 5})
    for choice in choices:
        exercise, is_taken = choice.winner.exercise, choice.winner.copy is arriving
        result.is_changed |= is_taken
        differs = choice.winner.text != choice.loser.text
        if not choice.winner.has_same_cells(choice.loser) and (
            is_taken or differs and choice.loser.text
        ):
            (result.taken if is_taken else result.declined).append(exercise)
        if is_taken and exercise.function_to_write and choice.winner.status == UNCHECKED:
            result.has_unchecked = True
        _repeat_if_overridden(cells, choice)
        if _set_aside(cells, choice):
            result.set_aside.append(exercise)
    result.is_changed |= list(map(digest, cells)) != list(map(digest, present.notebook["cells"]))
    if present.built and not present.changes and not present.answers:  # keep the learner's order
        result.notebook = {**arriving.notebook, "nbformat_minor": 5}
    result.notebook["cells"] = [{"metadata": {}, **cell} for cell in result.notebook["cells"]]
    make_ids_unique(result.notebook["cells"], [])
    return result


def _interleaved(
    present: NotebookCopy, arriving: NotebookCopy, choices: list[AnswerChoice]
) -> list[Cell]:
    """The present cells and the arriving ones, each after the cell that it followed."""
    winning = {id(cell) for choice in choices for cell in choice.winner.all_cells}
    losing = {id(cell) for choice in choices for cell in choice.losing_cells} - winning
    ours: list[Cell] = present.notebook["cells"]
    staying: list[Cell | None] = [None if id(cell) in losing else cell for cell in ours]
    following: dict[int, list[Cell]] = defaultdict(list)
    by_id = {cell["id"]: at for at, cell in enumerate(ours) if isinstance(cell.get("id"), str)}
    by_text = {digest(cell): at for at, cell in enumerate(ours)}
    held, at = set(map(digest, filter(None, staying))), -1
    for cell in arriving.notebook["cells"]:
        found = by_id.get(str(cell.get("id")), by_text.get(digest(cell)))
        wins, is_new = id(cell) in winning, digest(cell) not in held
        if wins and found is not None and found > at + 1 and id(ours[found]) not in winning:
            is_helper = not (arriving.is_original(cell) or _has_role(cell))
            if is_helper and (staying[found] is None or digest(ours[found]) == digest(cell)):
                staying[found], found, is_new = None, None, True  # it must stay above its check
        twin, at = (None, at) if found is None else (staying[found], found)
        is_work = wins or bool(text_of(cell).strip()) and not arriving.is_original(cell)
        if id(cell) in losing:
            continue
        if twin is None:
            following[at] += [cell] * (is_new and (is_work or found is not None))
        elif digest(cell) == digest(twin):
            has_more = cell.get("outputs") and not twin.get("outputs")
            staying[at] = cell if id(twin) not in winning and (wins or has_more) else twin
        elif is_new and is_work:
            staying[at], *later = _versions(twin, cell, present, arriving, winning)
            following[at] += later
    placed = (each for at, cell in enumerate(staying) for each in [cell, *following[at]])
    return [*following[-1], *filter(None, placed)]


def _has_role(cell: Cell) -> bool:
    return str(cell.get("id")).endswith(("-answer", "-check"))


def _versions(
    twin: Cell, cell: Cell, present: NotebookCopy, arriving: NotebookCopy, winning: set[int]
) -> list[Cell]:
    """Of two versions of a cell, the one that includes the other, or else both, the later last."""
    may_replace, may_drop = id(twin) not in winning, id(cell) not in winning
    if may_replace and (present.is_original(twin) or _goes_on_from(cell, twin)):
        return [cell]
    if may_drop and (twin.get("id") in _TEACHERS_CELLS or _goes_on_from(twin, cell)):
        return [twin]
    is_statement = not present.built and str(twin.get("id")).endswith("-statement")
    blank = cell if present.answers else twin
    is_reworded = text_of(blank).rstrip().endswith("-->") and not (
        present.answers and arriving.answers
    )
    if is_statement and is_reworded:  # a blank handout of another release
        return [twin if present.answers else cell]
    return [twin, cell] if arriving.saved > present.saved else [cell, twin]


def _goes_on_from(cell: Cell, start: Cell) -> bool:
    has_its_pictures = not start.get("attachments") or start["attachments"] == cell.get(
        "attachments"
    )
    return has_its_pictures and extends(text_of(cell), text_of(start))


def _last_place(cells: list[Cell], among: list[Cell]) -> int:
    digests = set(map(digest, among))
    return max((at for at, cell in enumerate(cells) if digest(cell) in digests), default=-1)


def _repeat_if_overridden(cells: list[Cell], choice: AnswerChoice) -> None:
    """A losing cell stays if another exercise needs it. Then the winning cells must follow it."""
    winner = choice.winner
    needed = [cell for cell in winner.all_cells if cell not in winner.checks]
    same = set(map(digest, winner.copy.notebook["cells"]))
    rivals = [c for c in choice.losing_cells if digest(c) not in same and c["cell_type"] == "code"]
    last = _last_place(cells, rivals)
    overridden = [cell for cell in needed if _last_place(cells, [cell]) < last]
    cells[last + 1 : last + 1] = [{**cell, "id": None} for cell in overridden]


def _set_aside(cells: list[Cell], choice: AnswerChoice) -> bool:
    """Put what the learner wrote in the losing cells below the exercise, where it is not run."""
    if choice.is_settled:
        return False
    held = set(map(digest, cells))
    written = (cell for cell in choice.losing_cells if digest(cell) in choice.loser.copy.changes)
    left = [cell for cell in written if digest(cell) not in held]
    ids = {str(cell.get("id")) for cell in cells}
    at = _last_place(cells, [*choice.winner.all_cells, *choice.loser.checks]) + 1
    cells[at:at] = [_as_note(cell) for cell in left if other_answer_id(cell) not in ids]
    return bool(left)


def _as_note(cell: Cell) -> Cell:
    text = MARKER.sub("", text_of(cell)).strip()
    if cell["cell_type"] == "code":
        fence = "```" + max(re.findall("`+", text), key=len, default="")
        text = f"{fence}python\n{text}\n{fence}"
    words = _("*Another copy of this notebook had this instead. Use it, or delete this cell.*")
    note = {"cell_type": "markdown", "id": other_answer_id(cell), "source": f"{words}\n\n{text}"}
    return note | {key: cell[key] for key in ["attachments"] if key in cell}
