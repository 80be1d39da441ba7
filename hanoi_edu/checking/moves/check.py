"""Judge the moves that a program in any language printed."""

from dataclasses import dataclass
from typing import Any

from hanoi_edu.checking.feedback import UNREADABLE, Feedback
from hanoi_edu.checking.moves import explanations
from hanoi_edu.checking.moves.ambiguity import rule_out_misreading
from hanoi_edu.checking.moves.disk_numbers import first_misnamed, numbered_size, stated_sizes
from hanoi_edu.checking.moves.inputs import take_in
from hanoi_edu.checking.moves.model import (
    COLUMNS,
    Pair,
    Reading,
    Unreadable,
    no_move,
    too_many_pegs,
)
from hanoi_edu.checking.moves.outcome import (
    ILLEGAL,
    LONGER,
    MovesOutcome,
    is_full_count,
    outcome_of,
)
from hanoi_edu.checking.moves.reader import read
from hanoi_edu.language import _
from hanoi_edu.puzzle.rules import disk_count


@dataclass(frozen=True, repr=False)
class MovesReport:
    """`verdict` is "optimal", "legal-not-optimal", "illegal", "incomplete" or "unreadable"."""

    verdict: str
    first_bad_move: int | None  # counting from 1, if the verdict is "illegal"
    moves: list[Pair]  # source and target, in the writer's own peg names
    feedback: Feedback

    def _repr_html_(self) -> str:
        return self.feedback._repr_html_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.feedback._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return repr(self.feedback)


def check_moves(text_or_moves: Any, n: int | None = None) -> MovesReport:
    """Replay a solution for `n` disks, and say whether it is legal, finished and shortest.

    Give what a program printed (as text, bytes, a Path or an open file), or a list of moves.
    The tower starts on the first move's peg and may end on either other peg. Without `n`, the
    number of disks is worked out from the text.
    """
    n = None if n is None else disk_count(n)
    lines: list[str] = []
    try:
        given = take_in(text_or_moves)
        if isinstance(given, Reading):
            return _judge(given, n, lines)
        lines = given
        if not any(map(str.strip, lines)):
            return MovesReport(UNREADABLE, None, [], explanations.nothing_yet())
        return _judge(read([lines])[0], n, lines)
    except Unreadable as doubt:
        return MovesReport(UNREADABLE, None, [], explanations.unreadable(doubt, lines))


def _judge(reading: Reading, n: int | None, lines: list[str]) -> MovesReport:
    if reading.joined:
        raise Unreadable(no_move(reading.joined), _("Use the same three peg names in every move."))
    if len(reading.names) > 3:
        index = next(i for i, move in enumerate(reading.moves) if reading.names[3] in move)
        raise too_many_pegs(reading.names, reading.lines[index] if reading.lines else None)
    outcome = outcome_of(reading.moves, reading.size if n is None else n, reading.names)
    is_open = n is None and reading.size is None
    if is_open and (size := _implied_size(reading, outcome)) != outcome.size:
        outcome = outcome_of(reading.moves, size, reading.names)
    if reading.flaw:
        outcome = outcome._replace(verdict=ILLEGAL)
    rule_out_misreading(reading, outcome)
    if reading.states and outcome.solved:
        _compare_with_states(reading.states)
    misnamed = first_misnamed(reading, outcome.moved) if reading.disks else None
    if misnamed and reading.kind != COLUMNS:  # these disk numbers are part of the move itself
        outcome = outcome_of(reading.moves[: misnamed.move], outcome.size)._replace(verdict=ILLEGAL)
    elif misnamed and outcome.verdict != ILLEGAL:
        raise explanations.pegs_and_disks_disagree(reading, misnamed)
    feedback = explanations.explain(reading, outcome, lines, misnamed, size_given=n is not None)
    bad = len(outcome.moved) + 1 if outcome.verdict == ILLEGAL else None
    return MovesReport(outcome.verdict, bad, reading.moves, feedback)


def _implied_size(reading: Reading, outcome: MovesOutcome) -> int:
    """The number of disks that the text states or implies. `outcome` has those that get moved."""
    count = len(reading.moves)
    size = max(outcome.size, numbered_size(reading))
    by_count = count.bit_length() if is_full_count(count) else 0
    stated = stated_sizes(reading)
    if stated and size not in stated:
        if not outcome.solved or (len(stated) == 1 and abs(min(stated) - size) == 1):
            return min(stated) if len(stated) == 1 else size
    elif outcome.verdict == ILLEGAL:
        return max(size, by_count or (0 if reading.disks else count.bit_length() - 1))
    elif stated or outcome.verdict != LONGER or (size > 1 and (by_count <= size or reading.disks)):
        return size
    # The stated number is far off, or this is a long way for few disks or a wrong way for more.
    raise Unreadable(
        _("I cannot tell how many disks these moves are for."),
        _("Give the number of disks: `n=3` in a notebook, or `--disks 3` in a terminal."),
    )


def _compare_with_states(states: Reading) -> None:
    """Raise Unreadable if the moves are right, but the pegs printed beside them are not."""
    outcome = outcome_of(states.moves, states.size)
    if states.flaw or outcome.verdict == ILLEGAL:
        raise Unreadable(
            _("The moves are legal, but the pegs that are printed with them do not match."),
            _("Check the lines that change your lists, or print only the moves."),
            states.flaw.number if states.flaw else states.lines[len(outcome.moved)],
        )
