"""What the cells that were run tell a card: why Python may hold no function, or an old one."""

import ast
import re
import sys
import warnings
from difflib import get_close_matches

from hanoi_edu.checking.feedback import UNREADABLE, Feedback
from hanoi_edu.language import _

_DEFINED = re.compile(r"^\s*def +(\w+)", re.MULTILINE).findall


def _history_of(function: str) -> tuple[str, list[str]]:
    """The latest cell that tried to define `function`, if any, and the cells run since."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    history: list[str] = shell.history_manager.input_hist_parsed if shell else []
    places = [place for place, cell in enumerate(history) if function in _DEFINED(cell)]
    return (history[places[-1]], history[places[-1] + 1 :]) if places else ("", history)


def unread_cell(function: str) -> Feedback | None:
    """If Python refused the latest version of `function`, an older one must not be judged."""
    source, _later = _history_of(function)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        headline = _(
            "Python could not read the cell above. Mend this line, and run that cell again."
        )
        wide = _("Type brackets, commas, colons and quotes with an English keyboard.")
        advice = (wide,) if "invalid character" in error.msg else ()
        line = "".join(source.split("\n")[(error.lineno or 1) - 1 :][:1])
        return Feedback(UNREADABLE, headline, code=line.strip()[:200], advice=advice)
    return None


def misspelling(function: str) -> str | None:
    """A remark, if a function with nearly this name has been defined since."""
    _source, later = _history_of(function)
    names = [name for cell in later for name in _DEFINED(cell)]
    close = get_close_matches(function, names, n=1, cutoff=0.85)
    message = _("You have defined `{close}`, but the check uses `{name}`. Is that a slip?")
    return message.format(close=close[0], name=function) if close else None
