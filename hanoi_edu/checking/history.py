"""What the cells that a notebook has run say about a function, and about a verdict on it.

Outside IPython there is no history, and nothing is found.
"""

import ast
import inspect
import linecache
import re
import symtable
import sys
import warnings
from difflib import get_close_matches
from typing import Any

from hanoi_edu.checking.feedback import UNREADABLE, Feedback
from hanoi_edu.language import _

STAMP_FORMAT = 1
# It works on a cell that Python cannot parse. labextension/verdicts.js has the same pattern.
defined_names = re.compile(r"^(?:\s*(?:async +)?def +|(?=\w+ *= *lambda\b))(\w+)", re.M).findall


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _cells_run() -> list[tuple[str, str]]:
    """Each cell so far, the running one last: as it was typed, and with its magics as Python."""
    history = getattr(_shell(), "history_manager", None)
    if history is None:
        return []
    return list(zip(history.input_hist_raw, history.input_hist_parsed, strict=False))


def name_of(fn: Any, expected: str) -> str:
    """The name that the notebook has for `fn`. The learner may have chosen another."""
    variables = getattr(_shell(), "user_ns", {})
    names = [name for name, value in variables.items() if value is fn and name[0] != "_"]
    return names[-1] if callable(fn) and names and expected not in names else expected


def _origin(fn: Any) -> str:
    """The cell or file in which the code of `fn` was written, or ""."""
    code = getattr(inspect.unwrap(getattr(fn, "func", fn)), "__code__", None)
    return "".join(linecache.getlines(code.co_filename)).strip() if code else ""


def _latest_definition(function: str) -> int | None:
    """The place in the history of the last cell that defined `function`, or tried to."""
    cells = _cells_run()
    places = [place for place, cell in enumerate(cells) if function in defined_names(cell[0])]
    return max(places, default=None)


def unread_cell(function: str) -> Feedback | None:
    """Feedback if Python refused the latest version of `function`, and so holds an older one."""
    place = _latest_definition(function)
    source = "" if place is None else _cells_run()[place][1]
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
    place, cells = _latest_definition(function), _cells_run()
    if place is None or function not in _global_names(cells[place][1])[0]:
        return None
    origin, name = _origin(fn), getattr(fn, "__name__", "")
    *earlier, latest = (python.strip() for _typed, python in cells[: place + 1])
    if name != function or origin == latest or origin not in filter(None, earlier):
        return None
    headline = _(
        "The cell that defines `{name}` stopped before it reached the definition. Fix its "
        "error, and run that cell again."
    )
    return Feedback(UNREADABLE, headline.format(name=function))


def misspelling(function: str) -> str | None:
    """A remark, if a function with nearly this name has been defined since."""
    place = _latest_definition(function)
    later = _cells_run()[0 if place is None else place + 1 :]
    names = [name for typed, _python in later for name in defined_names(typed)]
    close = get_close_matches(function, names, n=1, cutoff=0.85)
    message = _(
        "You have defined `{close}`, but the check uses `{name}`. Is that a typing mistake?"
    )
    return message.format(close=close[0], name=function) if close else None


def stamp(function: str = "") -> dict[str, Any]:
    """The cells that a verdict is about, for the entry `hanoi_edu` in its output's metadata.

    `cell` is the running cell. `code` lists those that define `function` and the names that it
    uses. `changed` takes the verdict's place once the notebook no longer holds them all, or
    `renamed` if no cell defines `function` any more.
    """
    cells = _cells_run()
    code = _defining_cells(function)
    is_written = any(function in defined_names(cell) for cell in code)
    if code:
        changed = _(
            "The code has changed since it was checked. Run the cell with the code, and then "
            "the cell with the check."
        )
    else:
        changed = _("This answer is not checked yet. Run this cell to check it.")
    renamed = _(
        "No cell defines {name} any more, so the check is about an earlier version. Give "
        "your function the name {name} again. Then run its cell, and the cell with the check."
    )
    return {
        "format": STAMP_FORMAT,
        "cell": cells[-1][0] if cells else "",
        "function": function if is_written else "",
        "code": code,
        "changed": changed,
        "renamed": renamed.format(name=function) if is_written else "",
    }


def _defining_cells(function: str) -> list[str]:
    cells = _cells_run() if function else []
    names = [_global_names(python) for _typed, python in cells]
    home = {name: place for place, (bound, _used) in enumerate(names) for name in bound}
    first = _latest_definition(function)
    places = [] if first is None else [first]
    if home.get(function, -1) > (first or -1):  # as by f = cache(f), or f = helper
        origin = _origin(_shell().user_ns.get(function))
        written = [at for at, cell in enumerate(cells) if origin and cell[1].strip() == origin]
        places = [*{home[function], *written[-1:]}]
    for place in places:  # the list grows, until it holds the helpers of every helper
        places += sorted({home[name] for name in names[place][1] & home.keys()} - {*places})
    return [cells[place][0] for place in places]


def _global_names(source: str) -> tuple[set[str], set[str]]:
    """The names that a cell assigns, and the global names that its functions use."""
    try:
        with warnings.catch_warnings(action="ignore"):
            cell = symtable.symtable(source, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(), set()
    scopes = cell.get_children()
    for scope in scopes:  # the list grows, until it holds every nested scope
        scopes += scope.get_children()
    used = {each.get_name() for scope in scopes for each in scope.get_symbols() if each.is_global()}
    return {each.get_name() for each in cell.get_symbols() if each.is_assigned()}, used
