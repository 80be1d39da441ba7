"""A live view: data for a script in front/, and a still for wherever no script runs."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from hanoi_edu.checking.editor import with_warning
from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.drawing.svg import Picture, check_suffix, save_new
from hanoi_edu.language import _, get_language
from hanoi_edu.widgets.assets import Scene, front_code

Output = tuple[dict[str, Any], dict[str, Any]]  # a cell's output: its data and its metadata


@dataclass(repr=False, eq=False)
class Live:
    """`kind` names the script that shows `data`.

    `still` is a Picture, or anything else with a repr and `_repr_html_`. `on_message` gets what
    the script sends, and whatever it returns, unless None, goes back to the script.
    """

    kind: str
    data: dict[str, Any]
    still: Picture | Any
    on_message: Callable[[Any], Any] | None = None

    @property
    def scene(self) -> Scene:
        return {"kind": self.kind, "data": self.data}

    def save(self, path: str | PathLike[str]) -> None:
        """Write this view to a new .html file, which works offline."""
        save_page(path, self.scene)

    def make_widget(self) -> Any:
        from hanoi_edu.widgets.view import View  # it loads ipywidgets, which is slow

        return View.of({0: self.scene}, 0, self.on_message)

    def _repr_mimebundle_(self, **options: Any) -> Output:
        return live_output(self.still, self.make_widget, lambda: self.scene, explained=True)

    def stamped(self, stamp: dict[str, Any], warning: str, *, explained: bool = False) -> Output:
        """The output of a verdict. The script and the still both show the `warning` of its age."""
        self.data["ageWarning"] = warning
        data, metadata = live_output(
            self.still, self.make_widget, lambda: self.scene, explained=explained, warning=warning
        )
        return data, metadata | {"hanoi_edu": stamp}

    def __repr__(self) -> str:
        return repr(self.still)


def live_output(
    still: Any,
    widget: Callable[[], Any],
    scene: Callable[[], Scene],
    *,
    explained: bool = False,
    warning: str = "",
) -> Output:
    """What a notebook stores: a widget and its still or, for the static site, a script.

    `widget` gives a View, or a box that ends with one. If `explained`, a line under the still
    says how to get the controls back.
    """
    if os.environ.get("HANOI_EDU_STATIC"):
        return {"text/plain": repr(still), "text/html": embedded(scene())}, {}
    shown = widget()
    view = {"version_major": 2, "version_minor": 0, "model_id": shown.model_id}
    stored = still_bundle(still, explained=explained, warning=warning)
    # Colab shows no view without anywidget's metadata.
    __, metadata = getattr(shown, "children", [shown])[-1]._repr_mimebundle_()
    return {**stored, "application/vnd.jupyter.widget-view+json": view}, metadata


def still_bundle(still: Any, *, explained: bool = False, warning: str = "") -> dict[str, str]:
    stored = with_warning(still, warning)
    if explained:
        words = _("This is a saved picture. To use it, run the cells from the top to this one.")
        stored["text/html"] += f"<p><small>{escape(words)}</small></p>"
    return stored


def feedback_html(feedback: Feedback) -> str:
    """Feedback for a live view. Unlike an image, SVG in the page follows a dark theme."""
    html = feedback._repr_html_()
    for name, picture in {"picture": feedback.picture, "tree": feedback.tree}.items():
        if picture:
            inline = f'<div class="he-card-{name}">{picture.svg}</div>'
            html = html.replace(picture._repr_html_(), inline)
    return html


def kernel_words() -> dict[str, str]:
    """What a view says while it has no reply from Python."""
    return {
        "waiting": _("One moment…"),
        "silent": _(
            "Python has not replied yet. It may be busy with another cell. If it was restarted, "
            "run this cell again."
        ),
        "noKernel": _("This page cannot run Python. Open the notebook in Jupyter to check this."),
    }


def copy_words() -> dict[str, str]:
    """What a view says about an answer that it could not write into its cell."""
    return {
        "paste": _(
            "This is not in the cell, so it will not be saved. Copy the code below. In the cell, "
            "delete the old call and paste this one. Then run the cell."
        ),
        "copyButton": _("Copy"),
        "copied": _("Copied. Now paste it into the cell."),
        "notCopied": _("The code is selected. Press Ctrl+C, or ⌘C on a Mac."),
    }


def save_page(path: str | PathLike[str], scene: Scene) -> None:
    check_suffix(path, ".html", ".htm")
    save_new(
        path,
        f'<!doctype html><html lang="{get_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(Path(path).stem)}</title>{page_assets()}"
        f'<main style="max-width:980px;margin:2em auto">{embedded(scene)}</main></html>',
    )


def embedded(scene: Scene) -> str:
    """A scene as HTML, for a page that has `page_assets` in its head."""
    data = json.dumps(scene, separators=(",", ":")).replace("<", "\\u003c")
    return f"<div><script>hanoiEdu.embed(document.currentScript.parentNode, {data})</script></div>"


def page_assets() -> str:
    code = front_code("js") + "\nreturn { embed, mount, noKernel }"
    script = f'"use strict";var hanoiEdu=(()=>{{{code}}})()'
    return f"<style>{front_code('css')}</style><script>{script}</script>"
