"""Boards to look at, to play on, and to watch a solution on."""

import random
from collections.abc import Callable, Iterable
from itertools import accumulate, islice
from typing import Any

from hanoi_edu.drawing.board import draw_board, peg_sentences
from hanoi_edu.drawing.roads import describe_roads
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.language import _, listed
from hanoi_edu.puzzle.replay import replay as replay_moves
from hanoi_edu.puzzle.rules import CLASSIC, REFUSALS, Board, Rules, as_rules, disk_count
from hanoi_edu.puzzle.solution import Solution
from hanoi_edu.widgets.live import Live
from hanoi_edu.widgets.sliders import Sliders

MOST_PLAYED = 10  # disks
MOST_REPLAYED = 70_000  # moves


def board(n: int | str, rules: Rules = CLASSIC) -> Picture:
    """A picture of n disks on A, or of a position such as "BBA"."""
    return draw_board(Board(as_rules(rules).start(n), rules))


def play(
    n: int | str = 3, goal: str | None = None, rules: Rules = CLASSIC, shuffle: bool = False
) -> Live | Sliders:
    """A board to play on: n disks and a slider, or a position such as "BBA".

    `shuffle` starts from a random position, and shows how many moves are left.
    """

    if isinstance(goal, Rules):
        raise TypeError(_("Write rules= before the rules, as in he.play(3, rules=my_rules)."))
    rules = as_rules(rules)

    def game(n: int | str) -> Live:
        start = rules.start(n)
        picture = board(start, rules)  # the still stays the same from run to run
        if shuffle and start:  # with the largest disk away from its goal, there is work to do
            away = rules.letters.replace((goal or rules.letters)[-1].upper(), "")
            start = "".join([*random.choices(rules.letters, k=len(start) - 1), random.choice(away)])
        data = play_data(start, goal, rules) | {"shuffle": shuffle, "showLeft": shuffle}
        return Live("play", data, picture)

    if isinstance(n, str) or goal is not None:
        return game(n)
    n = disk_count(n, MOST_PLAYED // rules.copies)
    return Sliders(game, {"n": (min(n, 1), max(n, 8 // rules.copies), n)}, preload=True)


def play_data(start: str, goal: str | None = None, rules: Rules = CLASSIC) -> dict[str, Any]:
    """What playable() in play.js needs. Set "hints" to False for a board that gives none."""
    start = rules.position(start)
    disk_count(len(start), MOST_PLAYED)
    goal = rules.letters[-1] * len(start) if goal is None else rules.position(goal)
    if len(goal) != len(start):
        raise ValueError(_("The start and the goal need the same number of disks."))
    tower = len(set(goal)) == 1
    return {
        "svg": board(start, rules).svg,
        "goalSvg": None if tower else board(goal, rules).svg,
        "start": start,
        "goal": goal,
        "pegs": rules.letters,
        "pairs": rules.pairs,
        "copies": rules.copies,
        "roads": "" if rules.pairs == Rules(rules.pegs).pairs else describe_roads(rules),
        "hints": True,
        "words": {
            **{reason: _(sentence) for reason, sentence in REFUSALS.items()},
            **board_words(),
            "begin": _(
                "Move every disk to {peg}. Click a peg to lift its top disk, then the peg to put "
                "it on. Or drag the disk."
            ).format(peg=goal[0])
            if tower
            else _("Reach the goal. Click a peg to lift its top disk, then the peg to put it on."),
            "keys": _("You can type the pegs' letters."),
            "goal": _("Goal"),
            "holding": _("Disk {disk} is lifted from {source}. Where should it go?"),
            "moved": _("Disk {disk}: {source} → {target}"),
            "astray": _("The whole tower is on {peg}, but the target is {goal}."),
            "count": _("Moves: {count}"),
            "left": _("Fewest moves from here: {count}"),
            "hint": _("Hint"),
            "tryMove": _("Try {source} → {target}. Fewest moves from here: {count}."),
            "noWay": _("Under these rules the goal cannot be reached from here."),
            "solved": _("Solved! Moves: {count}. Can you do it in fewer?"),
            "solvedBest": _("Solved! Moves: {count}. No way is shorter."),
            "solvedPlain": _("Goal reached. Moves: {count}."),
            "undo": _("Undo"),
            "restart": _("Start again"),
            "sure": _("This erases your answer. To erase it, press “Start again” once more."),
            "shuffle": _("Shuffle"),
        },
    }


def replay(
    moves: Iterable[Any] | Callable[..., Any], n: int | None = None, rules: Rules = CLASSIC
) -> Live | Sliders:
    """Play a solution, or a list of (source, target) pairs that starts with n disks on A.

    Given a function of n instead, such as `he.solve`, it adds a slider that starts at n.
    """
    rules = as_rules(rules)
    if callable(moves):
        solver, first = moves, disk_count(3 if n is None else n, MOST_PLAYED)
        span = (min(first, 1), max(first, 7), first)
        return Sliders(lambda n: replay(solver(n), n, rules), {"n": span}, preload=True)
    rules = moves.rules if isinstance(moves, Solution) else rules
    pairs = _pairs(moves, rules)
    if isinstance(moves, Solution):
        start = moves.start
    else:
        taken = accumulate((pair[0] == "A") - (pair[1] == "A") for pair in pairs)
        start = rules.tower(max([0, *taken]) if n is None else n)
    played = replay_moves(pairs, start, rules)
    picture, made, refusal = board(start, rules), len(played.disks), played.refusal()
    data = {
        "svg": picture.svg,
        "start": start,
        "pegs": rules.letters,
        "moves": pairs[:made],
        "count": len(pairs),
        "refusal": refusal
        and _("Move {number} is illegal. {reason}").format(number=made + 1, reason=refusal),
        "words": {
            **board_words(),
            **transport_words(),
            "begin": _("The start. Moves to play: {count}."),
            "move": _("Move {number} of {count}: disk {disk}, {source} → {target}"),
        },
    }
    return Live("replay", data, picture)


def _pairs(moves: Any, rules: Rules) -> list[str]:
    try:
        pairs = [f"{move[-2]}{move[-1]}".upper() for move in islice(moves, MOST_REPLAYED + 1)]
    except (TypeError, IndexError, KeyError):
        pairs = [""]
    if any(len(pair) != 2 or set(pair) - set(rules.letters) for pair in pairs):
        raise ValueError(
            _(
                'This needs moves between the pegs {letters}, such as he.solve(3) or [("A", "B"), '
                '("A", "C")]. For a function that prints its moves, use he.watch.'
            ).format(letters=listed(rules.letters))
        )
    if len(pairs) > MOST_REPLAYED:
        raise ValueError(
            _("The player holds at most {most:,} moves. Use fewer disks.").format(
                most=MOST_REPLAYED
            )
        )
    return pairs


def board_words() -> dict[str, Any]:
    """The words that BoardView in board.js needs for its text alternative and its button."""
    return {
        "peg": peg_sentences(),
        "fillScreen": _("Full screen"),
        "leaveScreen": _("Leave full screen"),
    }


def transport_words() -> dict[str, str]:
    """The words that transport() in transport.js needs."""
    return {
        "first": _("To the start"),
        "back": _("Back"),
        "play": _("Play"),
        "pause": _("Pause"),
        "forward": _("Step"),
        "last": _("To the end"),
        "timeline": _("Timeline"),
        "speed": _("Speed"),
    }
