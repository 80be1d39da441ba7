"""Whether the editor that runs a cell has our JupyterLab extension.

Without it, as in VS Code and Colab, nothing withdraws a verdict when its cells are edited. So
there each verdict says that it may be out of date.
"""

from html import escape
from typing import Any

from hanoi_edu.checking.history import current_shell
from hanoi_edu.language import _


def lacks_extension() -> bool:
    """True if a person runs this cell in an editor without the extension.

    labextension/running.js marks its requests. A program that runs notebooks allows no input().
    """
    request = getattr(current_shell(), "parent_header", None) or {}
    is_interactive = request.get("content", {}).get("allow_stdin")
    return bool(is_interactive) and "hanoi_edu" not in request.get("metadata", {})


def age_warning() -> str:
    """What stands under a verdict, or "" where the extension keeps verdicts true."""
    if not lacks_extension():
        return ""
    return _(
        "This result may be out of date. It misses later changes, and changes in a cell that you "
        "have not run. After a change, run the changed cell, and check again."
    )


def with_warning(shown: Any, warning: str) -> dict[str, str]:
    """The text and HTML of an output, with the warning, if any, as their last line."""
    text, html = repr(shown), shown._repr_html_()
    if warning:
        text, html = f"{text}\n{warning}", f"{html}<p><small>{escape(warning)}</small></p>"
    return {"text/plain": text, "text/html": html}
