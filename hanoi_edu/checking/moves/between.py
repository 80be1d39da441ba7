"""Judge a list of moves between two given positions, under any rules."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from hanoi_edu.checking.feedback import UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.moves.ambiguity import doubt_about_runs
from hanoi_edu.checking.moves.inputs import as_move
from hanoi_edu.checking.moves.model import (
    DESTINATIONS,
    NoMoves,
    Reading,
    Unreadable,
    no_move,
    not_a_peg,
)
from hanoi_edu.checking.moves.runs import misspelt_move, moves_from, read_with_any_names
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.language import _, listed, ngettext
from hanoi_edu.puzzle.replay import replay
from hanoi_edu.puzzle.rules import Board, Rules
from hanoi_edu.puzzle.search import search

Pairs = Sequence[tuple[str, str]]


class MovesRun(NamedTuple):
    """What one call returned and printed, and the positions that its moves must join."""

    result: Any
    output: str
    start: str
    goal: str


@lru_cache(maxsize=1024)
def fewest_moves(start: str, goal: str, rules: Rules) -> int:
    way = search(start, goal, rules)
    if way is None:
        message = _("These rules allow no way from {start} to {goal}.")
        raise ValueError(message.format(start=start, goal=goal))
    return way.count


def fault_in_moves(
    moves: Pairs, start: str, goal: str, rules: Rules, fewest: int | None
) -> Feedback | None:
    """What is wrong with these moves, or None. With `fewest`, a longer way is wrong too."""
    played = replay(moves, start, rules)
    board = played.board
    if played.refused:
        source, target = played.refused
        headline = _("Move {number}, from {source} to {target}, is not allowed.")
        return Feedback(
            WRONG,
            headline.format(number=len(played.disks) + 1, source=source, target=target),
            (str(played.refusal()),),
            draw_board(board, move=played.refused, bad=True),
            mistake="illegal-move",
        )
    count = len(moves)
    if _sizes(board) != _sizes(Board(goal, rules)):
        headline = ngettext(
            "After {count} move, the disks are not yet at the goal.",
            "After {count} moves, the disks are not yet at the goal.",
            count,
        ).format(count=count)
        details = (_("The board shows where they ended."),)
        return Feedback(WRONG, headline, details, draw_board(board), mistake="incomplete")
    if fewest is not None and count > fewest:
        return Feedback(
            WRONG,
            _("The moves are legal and reach the goal, but there is a shorter way."),
            (_("Moves made: {count}. Moves needed: {fewest}.").format(count=count, fewest=fewest),),
            _first_detour(moves, start, goal, rules, fewest),
            advice=(_("The arrow marks the first wasted move."),),
            mistake="extra-moves",
        )
    return None


def _sizes(board: Board) -> list[list[int]]:
    """The position, with disks of equal size counted as alike."""
    return [list(map(board.rules.size, stack)) for stack in board.stacks.values()]


def _first_detour(moves: Pairs, start: str, goal: str, rules: Rules, fewest: int) -> Picture:
    def after(count: int) -> Board:
        return replay(moves[:count], start, rules).board

    # Once a move is wasted it stays wasted, so halving finds the first with few searches.
    good, wasted = 0, fewest + 1
    while wasted - good > 1:
        middle = (good + wasted) // 2
        if middle + fewest_moves(after(middle).position, goal, rules) == fewest:
            good = middle
        else:
            wasted = middle
    return draw_board(after(good), move=moves[good])


def faults_in_runs(
    runs: Sequence[MovesRun], rules: Rules, fixed_form: bool = False
) -> list[Feedback | None]:
    """For each run of one function: None if its moves are legal and shortest, or else feedback.

    The moves may be returned or printed. A run is right if either channel shows it to be. With
    `fixed_form`, moves that cannot be read are wrong.
    """
    channels = [[_as_lines(run.result) for run in runs], [run.output.splitlines() for run in runs]]
    found = [
        list(_faults_in_channel(runs, lines, rules, fixed_form)) for lines in channels if any(lines)
    ]
    found = found or [[_fault([], run, rules) for run in runs]]
    best = [
        min(faults, key=lambda fault: (fault is not None, bool(fault and fault.status != WRONG)))
        for faults in zip(*found, strict=True)
    ]
    return [_as_wrong(fault) if fault and fixed_form else fault for fault in best]


def _as_wrong(fault: Feedback) -> Feedback:
    if fault.status != UNREADABLE:
        return fault
    headline = _("What it gives is not a solution in the form that the exercise asks for.")
    return Feedback(WRONG, headline, advice=fault.advice, mistake="wrong-form")


def _as_lines(result: Any) -> list[str]:
    if not isinstance(result, str | list | tuple):
        return [] if not result else ["?"]
    if isinstance(result, str):
        return result.splitlines()
    return [_as_line(item) for item in result]


def _as_line(item: Any) -> str:
    if move := as_move(item):
        return f"{move[1]} -> {move[2]}"
    plain = isinstance(item, list | tuple) and all(isinstance(part, str | int) for part in item)
    return str(item) if plain or isinstance(item, str | dict) else "?"


def _faults_in_channel(
    runs: Sequence[MovesRun], lines: list[list[str]], rules: Rules, fixed_form: bool
) -> Iterator[Feedback | None]:
    try:
        readings = read_with_any_names(lines, rules.letters)
        namings = _namings(readings, rules)
    except Unreadable as doubt:
        for run in runs:  # a heading with no moves under it is right if none are needed
            done = isinstance(doubt, NoMoves) and run.start == run.goal and not run.result
            yield None if done else _unreadable(doubt.reason)
        return
    ways = [
        [
            _fault(_in_letters(r, letter, run.start), run, rules)
            for r, run in zip(readings, runs, strict=True)
        ]
        for letter in namings
    ]
    misread = doubt_about_runs(readings, rules.letters)
    best = max(ways, key=lambda faults: faults.count(None))
    for reading, texts, fault in zip(readings, lines, best, strict=True):
        if reading.joined:
            yield Feedback(WRONG, no_move(reading.joined), mistake="wrong-pegs-in-move")
        elif fixed_form and (misspelt := misspelt_move(reading, texts)):
            yield Feedback(WRONG, not_a_peg(misspelt), mistake="wrong-form")
        else:
            yield _unreadable(misread) if fault and misread else fault


def _namings(readings: list[Reading], rules: Rules) -> list[dict[str, str]]:
    """The ways to match the printed names to the pegs: as letters, or numbers from 1 or from 0."""
    used = {name for reading in readings for _source, name in reading.moves}
    used |= {name for reading in readings if reading.kind != DESTINATIONS for name in reading.names}
    numbers = [str(number) for number in range(rules.pegs + 1)]
    families = [rules.letters, rules.letters.lower(), numbers[1:], numbers[:-1]]
    namings = [dict(zip(names, rules.letters, strict=True)) for names in families]
    if fitting := [letter for letter in namings if used <= letter.keys()]:
        return fitting
    reason = _("The pegs here are {letters}, but the moves name {names}.")
    names = listed(name[:20] for name in sorted(used)[:8])
    raise Unreadable(reason.format(letters=listed(rules.letters), names=names), "")


def _in_letters(reading: Reading, letter: dict[str, str], start: str) -> Pairs:
    name = {peg: name for name, peg in letter.items()}
    moves = moves_from(reading, name["A"], [name[peg] for peg in start])
    return [(letter[source], letter[target]) for source, target in moves]


def _fault(moves: Pairs, run: MovesRun, rules: Rules) -> Feedback | None:
    fewest = fewest_moves(run.start, run.goal, rules)
    return fault_in_moves(moves, run.start, run.goal, rules, fewest)


def _unreadable(reason: str) -> Feedback:
    cure = _('Return a list of pairs such as `("A", "C")`, or print lines: `A -> C`.')
    return Feedback(UNREADABLE, _("I cannot judge these moves."), (reason,), advice=(cure,))
