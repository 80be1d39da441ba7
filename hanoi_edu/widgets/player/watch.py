"""`he.watch`: code, stack, tree and board of one run, on one timeline."""

from collections.abc import Callable
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from hanoi_edu.checking.programs import MoveLog, follow
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.tree import LOOKS, NOTES, draw_tree
from hanoi_edu.language import _, get_language, joined
from hanoi_edu.puzzle.rules import CLASSIC, Rules
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.record import Trace
from hanoi_edu.widgets.live import Live
from hanoi_edu.widgets.player.still import Still
from hanoi_edu.widgets.player.timeline import MOST_STEPS, Timeline
from hanoi_edu.widgets.player.words import player_words

# Less than he.trace allows: all that is printed is read for moves, and few steps can be shown.
BUDGET = Budget(calls=100_000, steps=1_500_000, characters=1_000_000)


def watch(fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Player":
    """Run `fn(*args, **kwargs)`, and show the run step by step."""
    return player_of(*follow(fn, args, kwargs, Budget.current(BUDGET)))


def player_of(trace: Trace, log: MoveLog | None, rules: Rules = CLASSIC) -> "Player":
    timeline = Timeline(trace, log, rules)
    data = timeline.data() | {
        "notice": _notice(timeline),
        "looks": LOOKS,
        "notes": NOTES,
        "words": player_words(),
        "language": get_language(),
        "trusted": not timeline.refusal,  # whether a call that is stepped over did its job
        "predict": False,
        "repeats": "",
    }
    return Player(timeline, data)


def _notice(timeline: Timeline) -> str:
    """What went wrong, to be read before the first step."""
    sentences = []
    if timeline.refusal:
        number = 1 + [disk for _source, _target, disk in timeline.moves].index(0)
        illegal = _("Move {number} is illegal. {reason}")
        sentences.append(illegal.format(number=number, reason=timeline.refusal))
    sentences.append(timeline.trace.explanation)
    if timeline.beats and timeline.beats[-1].kind == "cut":
        sentences.append(
            _("The player holds only the first {most:,} steps.").format(most=MOST_STEPS)
        )
    if timeline.variables.ends_at is not None:
        message = _(
            "From step {number:,} on, each frame shows only the arguments that it began with."
        )
        sentences.append(message.format(number=timeline.variables.ends_at + 1))
    return joined(sentences)


class _Message(str):
    """The still of a run in which no call started."""

    def _repr_html_(self) -> str:
        return f"<p>{escape(self)}</p>"

    def __repr__(self) -> str:
        return str(self)


class Player(Live):
    """What `watch` gives. `.trace` is the record of the run."""

    def __init__(self, timeline: Timeline, data: dict[str, Any]) -> None:
        notice = data["notice"]
        still = Still(timeline, notice, data["repeats"]) if timeline.beats else _Message(notice)
        super().__init__("player", data, still)
        self._timeline, self.trace = timeline, timeline.trace

    def predict(self) -> "Player":
        """The same player, which stops and asks what happens next."""
        return Player(self._timeline, self.data | {"predict": True})

    def repeats(self, fold: bool = False) -> "Player":
        """The same player at its last step, with repeated calls marked, or also folded away."""
        return Player(self._timeline, self.data | {"repeats": "fold" if fold else "mark"})

    def save(self, path: str | PathLike[str]) -> None:
        """Write the player to a new .html file that works offline, or its still to a new .svg."""
        if Path(path).suffix.lower() == ".svg" and isinstance(self.still, Still):
            self.still.picture.save(path)
        else:
            super().save(path)

    def save_tree(self, path: str | PathLike[str]) -> None:
        """Write the tree of the whole run to a new .svg file."""
        draw_tree(self.trace).save(path)

    def save_board(self, path: str | PathLike[str]) -> None:
        """Write the board, as the player's last legal move left it, to a new .svg file."""
        timeline = self._timeline
        if not timeline.log:
            raise ValueError(_("This run made no Hanoi moves, so it has no board to save."))
        draw_board(timeline.board_after(len(timeline.moves)), names=timeline.names).save(path)
