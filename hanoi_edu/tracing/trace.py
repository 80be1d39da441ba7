"""`he.trace`: run a function, and keep its tree of calls."""

from collections.abc import Callable
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from hanoi_edu.tracing.record import Trace

if TYPE_CHECKING:
    from hanoi_edu.drawing.svg import Picture
    from hanoi_edu.drawing.tree import TreeStill


def trace(fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "DrawnTrace":
    """Run `fn(*args, **kwargs)` and keep its tree of calls. What it prints is in `.output`."""
    return DrawnTrace.of(fn, args, kwargs, lines=False)


class DrawnTrace(Trace):
    """A Trace that a notebook shows as a tree. drawing/ is loaded only when it is shown."""

    @cached_property
    def _still(self) -> "TreeStill":
        from hanoi_edu.drawing.tree import TreeStill

        return TreeStill(self)

    @property
    def picture(self) -> "Picture":
        return self._still.picture

    def save(self, path: str | PathLike[str]) -> None:
        """Write the tree to a new .svg file."""
        self.picture.save(path)

    def _repr_html_(self) -> str:
        return self._still.html
