"""A Jupyter server extension: a saved lesson keeps each widget's still, and not the widget, and
links follow a lesson that is renamed.

A widget lives in its kernel. Were it saved, the lesson would say "model not found" the next day.
In JupyterLab and Notebook 7, widgets/labextension has done this and more before the server sees
the file. This hook serves other front ends, and installed settings name this module.
"""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import url_path_join
from tornado.web import authenticated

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


def _present_path(top: Path, source: str, name: str) -> str | None:
    """The file that counts for the course's notebook `name`, for a link in the file `source`."""
    from hanoi_edu.course.folder import CourseFolder, course_around
    from hanoi_edu.course.links import link_targets

    path = Path(os.path.normpath(top / source))
    if path.is_relative_to(top) and (root := course_around(path.parent)):
        folder = CourseFolder(root)
        language = next((c.identity.language for c in folder.files if c.path == path), "")
        if (target := link_targets(folder).get((language, name))) and target.is_relative_to(top):
            return target.relative_to(top).as_posix()
    return None


class _LinkHandler(APIHandler):
    """Tells labextension/plugin.js where a card's link leads. A card has only the built name."""

    @authenticated
    async def get(self) -> None:
        top, path = Path(self.contents_manager.root_dir), None
        asked = self.get_argument("source"), self.get_argument("name")
        with suppress(OSError, ValueError):
            path = await asyncio.to_thread(_present_path, top, *asked)
        self.finish({"path": path})


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """It is too early for the hooks: jupytext may yet replace the contents manager."""
    address = url_path_join(server.base_url, "hanoi-edu/link")
    server.web_app.add_handlers(".*$", [(address, _LinkHandler)])


async def _start_jupyter_server_extension(server: Any) -> None:
    files = server.contents_manager
    files.register_pre_save_hook(keep_stills)  # beside any hook of the user's

    async def follow_rename(logger: Any, schema_id: str, data: dict[str, Any]) -> None:
        """A notebook that is open is left alone, as its tab would report a conflict."""
        if data["action"] == "rename":
            top, sessions = Path(server.root_dir), await server.session_manager.list_sessions()
            opened = [top / each["path"] for each in sessions if each["kernel"].get("connections")]
            with suppress(OSError, ValueError):
                await asyncio.to_thread(_relink_around, top / data["path"].strip("/"), opened)

    server.event_logger.add_listener(schema_id=files.event_schema_id, listener=follow_rename)
