"""Notice from a notebook's history that the checked function is not the one last written."""

import ast
import re
import warnings
from difflib import get_close_matches
from typing import Any

from hanoi_edu.checking.feedback import UNREADABLE, Feedback
from hanoi_edu.checking.history import (
    cells_run,
    defined_names,
    global_names,
    latest_definition,
    origin_of,
)
from hanoi_edu.language import _


def unread_cell(function: str) -> Feedback | None:
    """Feedback if Python refused the latest version of `function`, and so holds an older one."""
    place = latest_definition(function)
    source = "" if place is None else cells_run()[place][1]
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        headline = _(
            "Python could not read the cell that defines `{name}`. Fix this line, and run that "
            "cell again."
        ).format(name=function)
        foreign = re.search(r"U\+([0-9A-F]+)", error.msg)
        cure = _(
            "Python does not know the character {sign}. Delete it, and type it again with an "
            "English keyboard."
        )
        advice = (cure.format(sign=_character(int(foreign[1], 16))),) if foreign else ()
        line = "".join(source.split("\n")[(error.lineno or 1) - 1 :][:1])
        return Feedback(UNREADABLE, headline, code=line.strip()[:200], advice=advice)
    return None


def _character(number: int) -> str:
    sign = chr(number)
    return f"`{sign}`" if sign.isprintable() else _("that looks like a space")


def unfinished_cell(fn: Any, function: str) -> Feedback | None:
    """Feedback if `fn` is an older `function`, as the latest cell failed before its `def`."""
    place, cells = latest_definition(function), cells_run()
    if place is None or function not in global_names(cells[place][1])[0]:
        return None
    origin, name = origin_of(fn), getattr(fn, "__name__", "")
    *earlier, latest = (python.strip() for _typed, python in cells[: place + 1])
    if name != function or origin == latest or origin not in filter(None, earlier):
        return None
    headline = _(
        "The cell that defines `{name}` stopped before it reached the definition. Fix its "
        "error, and run that cell again."
    )
    return Feedback(UNREADABLE, headline.format(name=function))


def unattached_method(function: str) -> Feedback | None:
    """Feedback if the latest `def count(self)` stands outside its class, and is not attached."""
    owner, _dot, name = function.rpartition(".")
    place = latest_definition(function)
    later = "\n".join(typed for typed, _python in cells_run()[0 if place is None else place + 1 :])
    _before, *written = re.split(rf"(?m)^def +{name} *\( *self\b", later)
    if not (owner and written) or re.search(rf"\.{name} *=[^=]|setattr", written[-1]):
        return None
    headline = _("Your `{name}` stands outside the class, so it is not a method of `{owner}` yet.")
    advice = _(
        "End its cell with the line `{owner}.{name} = {name}`, with no indent. Run that cell, and "
        "then this one."
    )
    words = {"owner": owner, "name": name}
    return Feedback(UNREADABLE, headline.format(**words), advice=(advice.format(**words),))


def misspelling(function: str) -> str | None:
    """A remark, if a function with nearly this name has been defined since."""
    place = latest_definition(function)
    later = cells_run()[0 if place is None else place + 1 :]
    names = [name for typed, _python in later for name in defined_names(typed)]
    close = get_close_matches(function, names, n=1, cutoff=0.85)
    message = _(
        "You have defined `{close}`, but the check uses `{name}`. Is that a typing mistake?"
    )
    return message.format(close=close[0], name=function) if close else None
