"""The rule that makes a lecture of a lesson: it gives each cell one of Jupyter's slide types.

A cell has one type, so a text cell is cut where the type changes. The rule reads the text before
it is translated, so all languages are cut in the same places.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from hanoi_edu.course.building.lesson_files import SourceCell, without_code
from hanoi_edu.course.building.paragraphs import LIST_ITEM, paragraphs
from hanoi_edu.course.slideshow import (
    NOTES,
    PREDICTION,
    QUESTION,
    SAME,
    SKIP,
    SLIDE,
    SUBSLIDE,
    code_to_project,
    has_output,
)
from hanoi_edu.drawing.svg import columns

COLUMNS = 70  # characters in a row of a slide's text
ROWS_ALONE, ROWS_WITH_VIEW, ROWS_WITH_PLAYER = 9, 6, 3
_HOUSEKEEPING = re.compile(r"(\s*(import \S.*|from \S+ import .*|he\.scorecard\(.*))*\s*")
_EXPLORED = re.compile(r"(?m)^he\.(explore|watch|play|replay|show\.(?!job\(|plan\())")
_PICTURE = re.compile(r"(?m)^he\.(board|show)\b")
_TEXT_KINDS = {
    "heading": re.compile(r"#+ "),
    "aside": re.compile(r"<details|<!--.*-->\s*\Z", re.DOTALL),
    "list": LIST_ITEM,
    "display": re.compile(r"\$\$|\\begin|\||```|~~~|!\[|<(img|table|div)|> "),
}


@dataclass
class _Block:
    """A paragraph, a code cell or an exercise."""

    cell: SourceCell
    span: tuple[int, int]
    slide_type: str  # empty until a mark or the rule gives one

    @property
    def text(self) -> str:
        return self.cell.text[slice(*self.span)].strip()

    @property
    def kind(self) -> str:
        if self.cell.kind == "code" and _HOUSEKEEPING.fullmatch(self.text):
            return "housekeeping"
        if self.cell.kind != "markdown":
            return self.cell.kind
        return next((name for name, form in _TEXT_KINDS.items() if form.match(self.text)), "prose")

    @property
    def rows(self) -> float:
        text = re.sub(r"\]\([^)]*\)|\\[a-z]+|[*`$]", "", self.text)
        lines = re.split(r"\n|\\\\", text) if self.kind != "prose" else [text]
        rows = sum(ceil(columns(line) / COLUMNS) for line in lines)
        return 0 if self.kind == "heading" else rows + 0.5

    @property
    def is_run(self) -> bool:
        return self.kind == "code" and has_output(self.text)

    @property
    def is_explored(self) -> bool:
        """Whether its view has controls."""
        return self.kind == "code" and bool(_EXPLORED.search(self.text))

    @property
    def rows_beside(self) -> int:
        """The rows of text that fit on a slide with this code cell."""
        is_tall = "he.watch(" in self.text or code_to_project(self.text).count("\n") > 11
        return ROWS_WITH_PLAYER if is_tall else ROWS_WITH_VIEW

    def says(self, pattern: re.Pattern[str]) -> bool:
        return self.kind == "prose" and bool(pattern.search(without_code(self.text)))

    def is_answered_by(self, code: "_Block") -> bool:
        """A question about a picture or a view with controls needs it in sight."""
        is_looked_at = code.is_explored or _PICTURE.search(code.text)
        return code.is_run and self.says(PREDICTION if is_looked_at else QUESTION)


def with_slide_types(cells: list[SourceCell]) -> list[SourceCell]:
    """A lesson's cells, each with a type, and without the marks. Its own types are kept."""
    if any(cell.slide_type in (SLIDE, SUBSLIDE) for cell in cells):  # it is a slideshow already
        cells = [replace(cell, slide_type=cell.slide_type or SAME) for cell in cells]
    blocks = list(_blocks(cells))
    _hide(blocks)
    _break([block for block in blocks if block.slide_type not in (NOTES, SKIP)])
    by_cell = groupby(blocks, lambda block: id(block.cell))
    return [piece for _id, own in by_cell for piece in _pieces(list(own))]


def _blocks(cells: list[SourceCell]) -> Iterator[_Block]:
    waiting = ""  # a mark at the end of a text cell is for the next cell
    for cell in cells:
        spans = list(paragraphs(cell)) if cell.kind == "markdown" else [(0, len(cell.text), "")]
        own = cell.slide_type
        for start, end, mark in spans:
            waiting = mark or waiting
            if cell.kind == "code" or cell.text[start:end].strip():
                yield _Block(cell, (start, end), waiting or own)
                waiting, own = "", own if own in ("", NOTES, SKIP) else SAME


def _hide(blocks: list[_Block]) -> None:
    """Choose the notes, and what is skipped. A heading with such a mark takes its section along."""
    section, level = "", 0
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        depth = len(block.text) - len(block.text.lstrip("#"))
        if block.kind == "heading" and (not section or depth <= level):
            section, level = block.slide_type * (block.slide_type in (NOTES, SKIP)), depth
        if block.slide_type:
            continue
        if block.kind == "housekeeping":
            block.slide_type = SKIP
        elif section or block.kind == "aside" or not _is_shown(before, block, after):
            block.slide_type = section or NOTES


def _is_shown(before: _Block | None, block: _Block, after: _Block | None) -> bool:
    """Prose is shown if it stresses, asks, opens, comments or introduces. All else is shown."""
    if block.kind != "prose" or block.says(QUESTION) or "**" in without_code(block.text):
        return True
    if before and (before.kind == "heading" or before.is_run):
        return True
    if after and after.kind == "code":
        return block.rows < 3
    return bool(after and after.kind in ("list", "display"))


def _break(shown: list[_Block]) -> None:
    """Choose where slides begin. A subslide is one that goes on showing the latest view."""
    slide: list[_Block] = []
    view = None  # the latest code cell, while the text may still speak of it
    for block, after in zip(shown, [*shown[1:], None], strict=False):
        if not block.slide_type:
            if slide and _joins(slide, block, after):
                block.slide_type = SAME
            else:
                stays = view and _stays_with_view(slide[-1], block, after)
                block.slide_type = SUBSLIDE if stays else SLIDE
        slide = [block] if block.slide_type in (SLIDE, SUBSLIDE) else [*slide, block]
        if block.kind == "code" or block.slide_type == SLIDE:
            view = block if block.kind == "code" else None


def _leads_to_code(before: _Block, block: _Block, after: _Block | None) -> bool:
    """Whether a paragraph belongs on the next code cell's slide. An answer does not."""
    if not after or after.kind != "code" or block.kind != "prose" or before.is_run:
        return False
    return not block.is_answered_by(after) and block.rows <= after.rows_beside + 0.5


def _asks_about_code(block: _Block, after: _Block | None) -> bool:
    """Whether the next cell's function is to stand beside this question."""
    return bool(after and block.is_answered_by(after) and "def " in code_to_project(after.text))


def _joins(slide: list[_Block], block: _Block, after: _Block | None) -> bool:
    last = slide[-1]
    if block.kind == "heading" or last.kind == "exercise":
        return False
    if last.kind == "heading":
        return True
    rows = sum(each.rows for each in slide if each.kind != "code")
    code = next((each for each in slide if each.kind == "code"), None)
    has_view = bool(code) or slide[0].slide_type == SUBSLIDE
    if block.kind == "exercise":
        return False
    if block.kind == "code":
        return not (has_view or last.is_answered_by(block)) and rows <= block.rows_beside + 0.5
    if code and (code.is_explored or code.is_run and any(each.says(QUESTION) for each in slide)):
        return False  # what follows may be the answer
    if has_view and last.kind != "code" and _asks_about_code(block, after):
        return False
    if after and _leads_to_code(last, block, after):
        return not has_view and rows + block.rows <= after.rows_beside + 0.5
    rows += block.rows
    if after and after.kind in ("list", "display") and not last.is_run:
        rows += after.rows  # they stay together
    elif block.kind in ("list", "display") and last.kind == "prose" and not code:
        return rows <= ROWS_ALONE + 3
    return rows <= (code.rows_beside if code else ROWS_WITH_VIEW if has_view else ROWS_ALONE) + 0.5


def _stays_with_view(before: _Block, block: _Block, after: _Block | None) -> bool:
    if block.kind not in ("prose", "list") or _leads_to_code(before, block, after):
        return False
    if not before.is_run and _asks_about_code(block, after):
        return False
    return before.is_run or not (after and after.kind == "display")


def _pieces(blocks: list[_Block]) -> Iterator[SourceCell]:
    """One cell's blocks as cells. The last keeps the id, so a learner's next cell follows it."""
    runs: list[list[_Block]] = []
    for block in blocks:
        first = runs[-1][0].slide_type if runs else None
        if first and block.slide_type == (first if first in (NOTES, SKIP) else SAME):
            runs[-1].append(block)
        else:
            runs.append([block])
    for number, run in enumerate(runs, 1):
        cell = run[0].cell
        if cell.kind == "markdown":
            cell = cell.part(run[0].span[0], run[-1].span[1]).without_slide_marks()
        name = cell.id if number == len(runs) else f"{cell.id}-{number}"
        yield replace(cell, id=name, slide_type=run[0].slide_type)
