"""Carry a learner's work from their notebook into a newer version of it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from html import escape
from itertools import count, takewhile
from typing import Any

from hanoi_edu.course.lessons import COURSE_KEY
from hanoi_edu.course.originals import Cell, Notebook, digest, exercise_ids, text_of, words_of
from hanoi_edu.exercises.course import Course
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _

LEAST_LIKENESS = 0.45  # of a cell and its rewording, from 0 to 1
_CARD = re.compile(r"\.(exercise|scorecard)\(")


def merge(old: Notebook, originals: dict[str, str], new: Notebook, course: Course) -> Notebook:
    """`new`, with each cell that the learner added to `old` or changed in it.

    `originals` are the digests of `old` as it was built. An added cell follows the cell that it
    followed before, or that cell's rewording. A changed cell takes the place of ours if it is an
    answer, or if ours has not changed. Otherwise both are kept.
    """
    ours: list[Cell] = list(new["cells"])
    places = {cell["id"]: place for place, cell in enumerate(ours)}
    following: dict[int, list[Cell]] = {}
    place, found = -1, set()
    # An exercise may come back after a version of the lesson that lacked it.
    returning = {c["id"]: digest(c) for c in ours if c["id"].endswith("-answer")}
    held = {str(cell.get("id")) for cell in old["cells"]}
    originals = {name: returning[name] for name in returning if name in held} | originals
    for name, cell in _identified(old["cells"], originals):
        if name is None:
            following.setdefault(place, []).append(cell)
            continue
        found.add(name)
        place = places[name] if name in places else _rewording(cell, ours, place, originals)
        twin = ours[place] if name in places else None
        untouched = digest(cell) == originals[name]
        if twin and _takes_its_place(cell, twin, originals[name]):
            ours[place] = {**cell, "id": name, "metadata": cell["metadata"] | twin["metadata"]}
        elif not untouched and not (twin and digest(twin) == digest(cell)):
            following.setdefault(place, []).extend([_note(), cell])
        elif twin and cell.get("outputs") and _CARD.search(text_of(twin)) and not twin["outputs"]:
            ours[place] = {**twin, "outputs": [_run_again()]}
    # A blank answer would undo one that the learner has written in a cell of their own.
    dropped = _answered(old, originals.keys() - found, course)
    make_ids_unique([cell for kept in following.values() for cell in kept], ours)
    cells = following.get(-1, [])
    for place, cell in enumerate(ours):
        cells += [cell] * (cell["id"] not in dropped) + following.get(place, [])
    theirs = {key: value for key, value in old["metadata"].items() if key != COURSE_KEY}
    metadata = {**new["metadata"], **theirs, "hanoi_edu": new["metadata"]["hanoi_edu"]}
    return {**new, "cells": cells, "metadata": metadata}


def _identified(cells: list[Cell], originals: dict[str, str]) -> Iterator[tuple[str | None, Cell]]:
    """A copy of each cell, with the id of its original, or None if the learner added it.

    Pasting a cell, or saving in another program, can change its id. Then its text identifies it.
    """
    present = {str(cell.get("id")) for cell in cells}
    waiting = dict(originals)
    for cell in cells:
        name: str | None = str(cell.get("id"))
        if name not in waiting:
            text = digest(cell)
            name = next((n for n in waiting if waiting[n] == text and n not in present), None)
        waiting.pop(name or "", None)
        yield name, _without_stale_verdicts(cell)


def _without_stale_verdicts(cell: Cell) -> Cell:
    """A verdict that does not record its answer, as in release 1, may be about another."""
    copy, outputs = {"metadata": {}, **cell}, cell.get("outputs", [])
    is_stamped = any("hanoi_edu" in each.get("metadata", {}) for each in outputs)
    has_verdict = _CARD.search(text_of(cell)) or "he-feedback" in str(outputs)
    if cell["cell_type"] == "code" and outputs and has_verdict and not is_stamped:
        copy.update(outputs=[_run_again()], execution_count=None)
    return copy


def _run_again() -> dict[str, Any]:
    """An output that stands in for a card or a verdict that an update has removed."""
    words = _(
        "The lesson was updated, and your answers are kept. Run all cells to see this result."
    )
    html = f'<div style="border-left:4px solid #9aa5b1;padding:4px 12px">○ {escape(words)}</div>'
    data = {"text/plain": words, "text/html": html}
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _takes_its_place(cell: Cell, twin: Cell, original: str) -> bool:
    """Whether the learner's cell stands in for our new one, which has the same id."""
    if digest(cell) == digest(twin):  # only the outputs differ: keep an opening picture
        return bool(cell.get("outputs") or cell["cell_type"] != "code")
    is_changed = digest(cell) != original
    return is_changed and (digest(twin) == original or twin["id"].endswith("-answer"))


def _rewording(cell: Cell, ours: list[Cell], after: int, originals: dict[str, str]) -> int:
    """The place of the most similar new cell in the run that follows `after`, or else `after`."""
    run = takewhile(lambda at: ours[at]["id"] not in originals, range(after + 1, len(ours)))
    likeness = {after: LEAST_LIKENESS} | {
        at: SequenceMatcher(None, _words(cell), _words(ours[at]), autojunk=False).ratio()
        for at in run
        if ours[at]["cell_type"] == cell["cell_type"]
    }
    return max(likeness, key=likeness.__getitem__)


def _words(cell: Cell) -> list[str]:
    return words_of(text_of(cell)[:5000])


def _answered(old: Notebook, cell_ids: set[str], course: Course) -> set[str]:
    """Those of the cell ids that belong to answers which the notebook holds."""
    work = Submission.from_notebook(old)
    known = [course.exercises[name] for name in exercise_ids(cell_ids) if name in course.exercises]
    return {f"{each.id}-answer" for each in known if work and work.has_work([each])}


def _note() -> Cell:
    words = _("*You changed the next cell in an earlier version of this lesson, so it was kept.*")
    return {"cell_type": "markdown", "metadata": {}, "source": words}


def make_ids_unique(kept: list[Cell], ours: list[Cell]) -> None:
    taken = {cell["id"] for cell in ours}
    for cell in kept:
        if not isinstance(cell.get("id"), str) or cell["id"] in taken:
            cell["id"] = next(name for n in count(1) if (name := f"kept-{n}") not in taken)
        taken.add(cell["id"])
