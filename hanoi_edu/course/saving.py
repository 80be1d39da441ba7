"""A Jupyter server extension: a saved lesson keeps each widget's still, and not the widget.

A widget lives in its kernel. Were it saved, the lesson would say "model not found" the next day.
In JupyterLab and Notebook 7, widgets/labextension has done this and more before the server sees
the file. This hook serves other front ends, and installed settings name this module.
"""

from typing import Any

from hanoi_edu.course.lessons import drop_widgets


def keep_stills(model: dict[str, Any], **unused: Any) -> None:
    notebook = model.get("content")
    if model.get("type") == "notebook" and "hanoi_edu" in (notebook or {}).get("metadata", {}):
        drop_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """Jupyter requires this, but it is too early: jupytext may yet replace the contents manager."""


async def _start_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)  # beside any hook of the user's
