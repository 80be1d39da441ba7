"""Learn recursion through the Tower of Hanoi: `import hanoi_edu as he`."""

from importlib import import_module
from typing import Any

__version__ = "1.2.0"

# Each public name, and the module that holds it. A module loads when one of its names is first
# used, so `import hanoi_edu` costs nothing and needs neither matplotlib nor ipywidgets.
_HOMES = {
    "set_language": "language",
    "Move": "puzzle.rules",
    "Rules": "puzzle.rules",
    "solve": "puzzle.classic",
    "move_count": "puzzle.classic",
    "move_at": "puzzle.classic",
    "position_after": "puzzle.classic",
    "solve_by_detour": "puzzle.classic",
    "shortest_path": "puzzle.paths",
    "solve_adjacent": "puzzle.variants",
    "solve_cyclic": "puzzle.variants",
    "solve_double": "puzzle.variants",
    "solve_pegs": "puzzle.variants",
    "search": "puzzle.search",
    "Budget": "tracing.budget",
    "trace": "tracing.trace",
    "Pen": "drawing.pen",
    "check_moves": "checking.moves.check",
    "diagnose": "widgets.questioning",
    "watch": "widgets.player.watch",
    "board": "widgets.boards",
    "play": "widgets.boards",
    "replay": "widgets.boards",
    "explore": "widgets.sliders",
    "exercise": "widgets.cards.card",
    "scorecard": "widgets.cards.scores",
    "progress": "course.progress_map",
    "saved_answers": "course.saved_answers",
}
_MODULES = {"plots": "plots", "show": "widgets.show"}
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in __all__:
        import_module(f"{__name__}.language.streams").escape_unprintable()
    if name in _MODULES:
        return import_module(f"{__name__}.{_MODULES[name]}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
