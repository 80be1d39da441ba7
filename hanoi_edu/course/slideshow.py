"""What a lecture needs to know of a cell, from its source alone."""

import ast
import re

from hanoi_edu.exercises.kinds.base import parsed

# The values of Jupyter's `slideshow.slide_type`.
SLIDE, SUBSLIDE, SAME, FRAGMENT, NOTES, SKIP = "slide", "subslide", "-", "fragment", "notes", "skip"
SLIDE_TYPES = (SLIDE, SUBSLIDE, SAME, FRAGMENT, NOTES, SKIP)
PREDICTION = re.compile(r"\b(?:Predict|Guess|Decide)\b(?! mode)|预测(?!模式)|猜")
QUESTION = re.compile(rf"[?？]|{PREDICTION.pattern}")
_SHOWS_VIEW = re.compile(r"(?m)^he\.")


def slide_type_of(metadata: object) -> str:
    """The slide type in a cell's metadata, or "" if it has none."""
    slideshow = metadata.get("slideshow") if isinstance(metadata, dict) else None
    found = slideshow.get("slide_type") if isinstance(slideshow, dict) else None
    return found if found in SLIDE_TYPES else ""


def has_output(code: str) -> bool:
    """False if the cell only imports, defines and assigns."""
    tree = parsed(code)
    silent = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Assign
    return tree is None or not all(isinstance(statement, silent) for statement in tree.body)


def code_to_project(code: str) -> str:
    """Of a cell that calls the package for a view, only its classes and recursive functions."""
    tree = parsed(code)
    if tree is None or not _SHOWS_VIEW.search(code):
        return code
    lines = code.splitlines()
    return "\n\n".join(
        "\n".join(lines[min(n.lineno for n in (each, *each.decorator_list)) - 1 : each.end_lineno])
        for each in tree.body
        if isinstance(each, ast.ClassDef)
        or isinstance(each, ast.FunctionDef)
        and any(getattr(node, "id", None) == each.name for node in ast.walk(each))
    )
