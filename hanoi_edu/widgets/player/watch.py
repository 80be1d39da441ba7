"""`he.watch`: code, stack, tree and picture of one run, on one timeline."""

from collections.abc import Callable
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from hanoi_edu.checking import stale_code
from hanoi_edu.checking.hanoi.watch_moves import MoveLog, follow
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.folding import WHOLE
from hanoi_edu.drawing.svg import check_suffix
from hanoi_edu.drawing.tree import LOOKS, NOTES, draw_tree
from hanoi_edu.language import _, get_language, joined
from hanoi_edu.puzzle.rules import CLASSIC, Rules
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.record import Trace, require_function
from hanoi_edu.widgets.live import Live
from hanoi_edu.widgets.player.still import Still
from hanoi_edu.widgets.player.timeline import MOST_STEPS, Timeline
from hanoi_edu.widgets.player.words import player_words

# Less than he.trace allows: all that is printed is read for moves, and few steps can be shown.
BUDGET = Budget(calls=100_000, steps=1_500_000, characters=1_000_000)


def watch(fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Player":
    """Run `fn(*args, **kwargs)`, and show the run step by step."""
    require_function(fn, "he.watch")
    trace, log = follow(fn, args, kwargs, Budget.current(BUDGET))
    return player_of(trace, log, warning=_warning_if_old(fn))


def _warning_if_old(fn: Callable[..., Any]) -> str:
    """Plain text, if the cell with the latest version of `fn` has failed."""
    name = getattr(fn, "__name__", "")
    failure = stale_code.unread_cell(name) or stale_code.unfinished_cell(fn, name)
    if failure is None:
        return ""
    old = _("This is a run of an earlier version of {name}.").format(name=name)
    line = failure.code and _("The line is: {code}").format(code=failure.code)
    return joined([old, failure.headline.replace("`", ""), line])


def player_of(
    trace: Trace, log: MoveLog | None, rules: Rules = CLASSIC, warning: str = ""
) -> "Player":
    timeline = Timeline(trace, log, rules)
    trouble = _notice(timeline)
    data = timeline.data() | {
        "notice": joined([warning, trace.advice, trouble]),
        "hasTrouble": bool(trouble),
        "whole": WHOLE,
        "looks": LOOKS,
        "notes": NOTES,
        "words": player_words(),
        "language": get_language(),
        "trusted": _did_its_job(timeline),
        "predict": False,
        "repeats": "",
        "opensAt": None,
    }
    return Player(timeline, data)


def _did_its_job(timeline: Timeline) -> bool:
    """Whether the run is known to be right, which is only when it solves a Hanoi board."""
    trace = timeline.trace
    return bool(timeline.board and timeline.board.is_solved and not trace.explanation)


def _notice(timeline: Timeline) -> str:
    """What went wrong, to be read before the first step."""
    sentences = []
    if timeline.board and timeline.board.refusal:
        number = 1 + timeline.board.disks.index(0)
        illegal = _("Move {number} is illegal. {reason}")
        sentences.append(illegal.format(number=number, reason=timeline.board.refusal))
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
        still = (
            Still(timeline, notice, data["repeats"], data["opensAt"])
            if timeline.beats
            else _Message(notice)
        )
        super().__init__("player", data, still)
        self._timeline, self.trace = timeline, timeline.trace

    def predict(self) -> "Player":
        """The same player, which stops and asks what happens next."""
        return Player(self._timeline, self.data | {"predict": True})

    def repeats(self, fold: bool = False) -> "Player":
        """The same player at its last step, with repeated calls marked, or also folded away."""
        return Player(self._timeline, self.data | {"repeats": "fold" if fold else "mark"})

    def at(self, call: Call | int, end: bool = False) -> "Player":
        """The same player, opened where a call of `.trace` starts or ends, if it goes so far."""
        number = call if isinstance(call, int) else self._timeline.numbers.get(call)
        own = [index for index, beat in enumerate(self._timeline.beats) if beat.call == number]
        return Player(self._timeline, self.data | {"opensAt": own[-end] if own else None})

    def save(self, path: str | PathLike[str]) -> None:
        """Write the player to a new .html file that works offline, or its still to a new .svg."""
        check_suffix(path, ".html", ".svg", ".htm")
        if Path(path).suffix.lower() != ".svg":
            super().save(path)
        elif isinstance(self.still, Still):
            self.still.picture.save(path)
        else:
            raise ValueError(self.still)

    def save_tree(self, path: str | PathLike[str]) -> None:
        """Write the tree of the whole run to a new .svg file."""
        draw_tree(self.trace).save(path)

    def save_board(self, path: str | PathLike[str]) -> None:
        """Write the board, as the player's last legal move left it, to a new .svg file."""
        board = self._timeline.board
        if not board:
            raise ValueError(_("This run made no Hanoi moves, so it has no board to save."))
        draw_board(board.last_board, names=board.names).save(path)
