"""Cut a text cell into parts that each look the same in a cell of their own."""

import re
from collections.abc import Iterator

from hanoi_edu.course.building.lesson_files import SLIDE_MARK, SourceCell, without_code
from hanoi_edu.course.slideshow import SAME, SLIDE, SLIDE_TYPES
from hanoi_edu.language import _, listed

LIST_ITEM = re.compile(r"([-*+]|\d+[.)]) ")
_BREAK = re.compile(rf"\n(?:[ \t]*\n)+(?=\S)(?!<!-- *slide\b)|{SLIDE_MARK.pattern}", re.MULTILINE)
_LINK_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^\]]+\]: ")
_UNBROKEN = re.compile(
    r"<!--(?! *slide\b).*?-->|\$\$.+?\$\$|\\begin\{([a-z*]+)\}.+?\\end\{\1\}", re.DOTALL
)
_TAG = re.compile(r"<(/?)([A-Za-z]\w*)\b[^<>]*>")
_MARK_NAMES = {"same" if name == SAME else name: name for name in SLIDE_TYPES}


def paragraphs(cell: SourceCell) -> Iterator[tuple[int, int, str]]:
    """Where each paragraph starts and ends, and the slide type that a mark before it gives.

    A list, a formula or an HTML element is one paragraph. The last one may be empty.
    """
    text = _UNBROKEN.sub(lambda found: "." * len(found[0]), without_code(cell.text))
    is_whole = bool(_LINK_DEFINITION.search(text))  # a definition serves its own cell only
    start, mark = 0, ""
    for found in _BREAK.finditer(text):
        before = text[start : found.start()].strip()
        is_mark = found[0].startswith("<")
        in_list = LIST_ITEM.match(before) and LIST_ITEM.match(text, found.end())
        if not is_mark and (is_whole or in_list or _is_open(before, text[found.end() :])):
            continue
        if before:
            yield start, found.start(), mark
            mark = ""
        if is_mark:
            mark = _slide_type(cell, found)
        start = found.end()
    yield start, len(text), mark


def _is_open(before: str, after: str) -> bool:
    """Whether an HTML element that begins in `before` ends in `after`."""
    tags = _TAG.findall(before)
    return any(
        tags.count(("", name)) > tags.count(("/", name)) and f"</{name}>" in after
        for _slash, name in tags
    )


def _slide_type(cell: SourceCell, mark: re.Match[str]) -> str:
    name = mark["type"].strip(" :：") or SLIDE
    if name not in _MARK_NAMES:
        words = _("Write <!-- slide --> or <!-- slide: TYPE -->, where TYPE is one of: {known}.")
        raise cell.slip_at(words.format(known=listed(_MARK_NAMES)), mark.start())
    return _MARK_NAMES[name]
