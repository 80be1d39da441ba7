"""A Jupyter server extension: a saved lesson keeps each widget's still, and not the widget, and
links follow a lesson that is renamed.

A widget lives in its kernel. Were it saved, the lesson would say "model not found" the next day.
In JupyterLab and Notebook 7, widgets/labextension has done this and more before the server sees
the file. This hook serves other front ends, and installed settings name this module.
"""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from hanoi_edu.course.lessons import drop_widgets


def keep_stills(model: dict[str, Any], **unused: Any) -> None:
    notebook = model.get("content")
    if model.get("type") == "notebook" and "hanoi_edu" in (notebook or {}).get("metadata", {}):
        drop_widgets(model["content"])


def _relink_around(path: Path, opened: list[Path]) -> None:
    from hanoi_edu.course.folder import course_around
    from hanoi_edu.course.links import relink
    from hanoi_edu.course.storage import sole_writer

    if (path.suffix == ".ipynb" or path.is_dir()) and (root := course_around(path.parent)):
        with sole_writer(root):
            relink(root, leave=opened)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """Jupyter requires this, but it is too early: jupytext may yet replace the contents manager."""


async def _start_jupyter_server_extension(server: Any) -> None:
    files = server.contents_manager
    files.register_pre_save_hook(keep_stills)  # beside any hook of the user's

    async def follow_rename(logger: Any, schema_id: str, data: dict[str, Any]) -> None:
        """A notebook that is open is left alone, as its tab would report a conflict."""
        if data["action"] == "rename":
            top, sessions = Path(server.root_dir), await server.session_manager.list_sessions()
            opened = [top / each["path"] for each in sessions if each["kernel"].get("connections")]
            with suppress(OSError):
                await asyncio.to_thread(_relink_around, top / data["path"].strip("/"), opened)

    server.event_logger.add_listener(schema_id=files.event_schema_id, listener=follow_rename)
