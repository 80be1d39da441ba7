"""What the cells that a notebook has run say about a function, and about a verdict on it.

Outside IPython there is no history, and nothing is found.
"""

import inspect
import linecache
import re
import symtable
import sys
import warnings
from pathlib import Path
from typing import Any

from hanoi_edu.checking.running.methods import function_in
from hanoi_edu.language import _

STAMP_FORMAT = 1
# It works on a cell that Python cannot parse. labextension/verdicts.js has the same pattern.
defined_names = re.compile(r"^(?:\s*(?:async +)?def +|(?=\w+ *= *lambda\b))(\w+)", re.M).findall


def current_shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def starting_folder() -> Path:
    """Where the kernel started, which is the notebook's folder even after `os.chdir`."""
    return Path(getattr(current_shell(), "starting_dir", ""))


def cells_run() -> list[tuple[str, str]]:
    """Each cell so far, the running one last: as it was typed, and with its magics as Python."""
    history = getattr(current_shell(), "history_manager", None)
    if history is None:
        return []
    return list(zip(history.input_hist_raw, history.input_hist_parsed, strict=False))


def name_of(fn: Any, expected: str) -> str:
    """The name that the notebook has for `fn`. The learner may have chosen another."""
    variables = getattr(current_shell(), "user_ns", {})
    names = [name for name, value in variables.items() if value is fn and name[0] != "_"]
    return names[-1] if callable(fn) and names and expected not in names else expected


def origin_of(fn: Any) -> str:
    """The cell or file in which the code of `fn` was written, or ""."""
    code = getattr(inspect.unwrap(getattr(fn, "func", fn)), "__code__", None)
    return "".join(linecache.getlines(code.co_filename)).strip() if code else ""


def latest_definition(function: str) -> int | None:
    """The place in the history of the last cell that defined `function`, or tried to."""
    cells = cells_run()
    places = [place for place, cell in enumerate(cells) if _defines(cell[0], function)]
    return max(places, default=None)


def _defines(cell: str, function: str) -> bool:
    """A method is defined in its class, or by `Link.count = ...`."""
    owner, _dot, name = function.rpartition(".")
    if not owner:
        return name in defined_names(cell)
    in_class = re.search(rf"(?m)^\s*class +{owner}\b", cell) and name in defined_names(cell)
    return bool(in_class or re.search(rf"(?m)^\s*{owner}\.{name} *=[^=]", cell))


def stamp(function: str = "") -> dict[str, Any]:
    """The cells that a verdict is about, for the entry `hanoi_edu` in its output's metadata.

    `cell` is the running cell. `code` lists those that define `function` and the names that it
    uses. `changed` takes the verdict's place once the notebook no longer holds them all, or
    `renamed` if no cell defines `function` any more.
    """
    cells = cells_run()
    code = _defining_cells(function)
    name = function.rpartition(".")[2]
    is_written = any(name in defined_names(cell) for cell in code)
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
        "function": name if is_written else "",
        "code": code,
        "changed": changed,
        "renamed": renamed.format(name=name) if is_written else "",
    }


def shown_here(made: dict[str, Any]) -> dict[str, Any]:
    """A stamp for an output of the running cell, which may not be the one that `made` it."""
    cell = stamp()["cell"]
    return made | {"cell": cell, "code": made["code"] + [made["cell"]] * (cell != made["cell"])}


def _defining_cells(function: str) -> list[str]:
    cells = cells_run() if function else []
    names = [global_names(python) for _typed, python in cells]
    home = {name: place for place, (bound, _used) in enumerate(names) for name in bound}
    first = latest_definition(function)
    places = [] if first is None else [first]
    is_rebound = home.get(function, -1) > (first or -1)  # as by f = cache(f), or f = helper
    if is_rebound or (cells and "." in function):  # a method's `def` may stand in another cell
        origin = origin_of(function_in(current_shell().user_ns, function))
        written = [at for at, cell in enumerate(cells) if origin and cell[1].strip() == origin]
        places = [*{*([home[function]] if is_rebound else places), *written[-1:]}]
    for place in places:  # the list grows, until it holds the helpers of every helper
        places += sorted({home[name] for name in names[place][1] & home.keys()} - {*places})
    return [cells[place][0] for place in places]


def global_names(source: str) -> tuple[set[str], set[str]]:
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
