"""The scripts and styles in front/, and the form of what they show."""

from functools import cache
from pathlib import Path
from typing import Any

FRONT = Path(__file__).parent / "front"
Scene = dict[str, Any]  # {"kind": ..., "data": ...}, as mount() in core.js takes it


@cache
def front_code(suffix: str) -> str:
    """All scripts, or all styles, as one text."""
    paths = sorted(FRONT.glob(f"*.{suffix}"), key=lambda path: (path.stem != "core", path.name))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
