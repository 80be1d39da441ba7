"""Choose the renderer: matplotlib where it is installed, and SVG elsewhere."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from hanoi_edu.language import get_language, speaking
from hanoi_edu.plots import with_svg
from hanoi_edu.plots.chart import Chart

Arguments = ParamSpec("Arguments")


def drawn(describe: Callable[Arguments, Chart]) -> Callable[Arguments, Any]:
    """Make a function that describes a chart return it drawn: as a Figure, or else a Picture."""

    @wraps(describe)
    def draw(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
        if not _has_matplotlib():
            return with_svg.draw(describe(*args, **kwargs))
        from hanoi_edu.plots import fonts, with_matplotlib

        font = fonts.font_for(get_language())
        with speaking(get_language() if font else "en"):
            chart = describe(*args, **kwargs)
        return with_matplotlib.draw(chart, font or fonts.DEFAULT_FONT)

    return draw


def _has_matplotlib() -> bool:
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        return False
    return True
