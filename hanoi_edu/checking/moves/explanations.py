"""Put the verdict on a list of moves into words and a picture."""

from dataclasses import replace
from itertools import takewhile

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.moves.disk_numbers import Misnamed
from hanoi_edu.checking.moves.model import (
    DESTINATIONS,
    LIST,
    STATES,
    Reading,
    Unreadable,
    backwards,
)
from hanoi_edu.checking.moves.outcome import (
    ILLEGAL,
    LONGER,
    OPTIMAL,
    MovesOutcome,
    is_full_count,
    outcome_of,
)
from hanoi_edu.checking.moves.vocabulary import three_names
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.language import _, joined, listed, ngettext
from hanoi_edu.puzzle.classic import solve
from hanoi_edu.puzzle.replay import Replay, replay
from hanoi_edu.puzzle.rules import short_number

QUOTE_WIDTH, MOST_DISKS_DRAWN = 90, 30


def nothing_yet() -> Feedback:
    return Feedback(
        NOT_ATTEMPTED,
        _("There are no moves to check yet."),
        advice=(_("Paste what your program printed. Lines like `A -> C` will do."),),
    )


def unreadable(doubt: Unreadable, lines: list[str]) -> Feedback:
    return Feedback(
        UNREADABLE,
        _("I cannot judge these moves."),
        (doubt.reason,),
        code="" if doubt.line is None else _quote(lines, doubt.line),
        advice=(doubt.cure,),
    )


def pegs_and_disks_disagree(reading: Reading, misnamed: Misnamed) -> Unreadable:
    return Unreadable(
        _misnamed(reading, misnamed),
        _(
            "If only the pegs are read, every move is legal. Correct the disk numbers that you "
            "print, or leave them out."
        ),
        reading.lines[misnamed.move],
    )


def explain(
    reading: Reading,
    outcome: MovesOutcome,
    lines: list[str],
    misnamed: Misnamed | None,
    size_given: bool,
) -> Feedback:
    if outcome.verdict == OPTIMAL:
        headline = ngettext(
            "This is the shortest solution: {count} move.",
            "This is the shortest solution: {count} moves.",
            len(reading.moves),
        )
        feedback = Feedback(RIGHT, headline.format(count=short_number(len(reading.moves))))
    elif outcome.verdict == ILLEGAL:
        feedback = _illegal(reading, outcome, lines, misnamed)
    elif outcome.verdict == LONGER:
        feedback = _longer(reading, outcome, lines)
    else:
        feedback = _incomplete(reading, outcome)
    how = _how_read(reading, outcome, size_given)
    return replace(feedback, details=(*feedback.details, *how))


def _how_read(reading: Reading, outcome: MovesOutcome, size_given: bool) -> list[str]:
    said = []
    if reading.moves and reading.kind != LIST:
        if reading.kind == STATES:
            sentence = _(
                "The check worked out the moves from the pegs that you printed. The first, on line "
                "{line}, goes from {source} to {target}."
            )
        elif reading.kind == DESTINATIONS:
            sentence = _(
                "The check read each line as a disk and the peg it goes to. The first move, on "
                "line {line}, goes from {source} to {target}."
            )
        else:
            sentence = _("The first move is on line {line}, and goes from {source} to {target}.")
        source, target = reading.moves[0]
        said.append(sentence.format(line=reading.lines[0] + 1, source=source, target=target))
    if skipped := sorted({line for line, _text in reading.skipped}.difference(reading.lines)):
        sentence = ngettext(
            "The check found no move on line {lines}.",
            "The check found no moves on lines {lines}.",
            len(skipped),
        )
        shown = [*(str(line + 1) for line in skipped[:5]), *["…"] * (len(skipped) > 5)]
        said.append(sentence.format(lines=listed(shown)))
    if not size_given:
        sentence = ngettext(
            "The check took the tower to have {count} disk.",
            "The check took the tower to have {count} disks.",
            outcome.size,
        )
        said.append(sentence.format(count=outcome.size))
    if outcome.solved and reading.moves:
        source, target = reading.moves[0][0], reading.moves[-1][1]
        said.append(
            _("The tower goes from {source} to {target}.").format(source=source, target=target)
        )
    return [joined(said)] if said else []


def _illegal(
    reading: Reading, outcome: MovesOutcome, lines: list[str], misnamed: Misnamed | None
) -> Feedback:
    index = len(outcome.moved)
    move = reading.moves[index] if index < len(reading.moves) else None
    line = reading.lines[index] if index < len(reading.lines) else None
    if move is None and reading.flaw:
        line, details = reading.flaw.number, [reading.flaw.text]
    elif misnamed and misnamed.move == index:
        details = [_misnamed(reading, misnamed)]
    else:
        played = _replay(reading, outcome.size, index + 1)
        details = [str(played.refusal(three_names(reading.names)))]
        details += [_misnamed(reading, misnamed)] if misnamed else []
    headline = _("Move {number} breaks the rules.")
    if move:
        headline = _("Move {number}, from {source} to {target}, breaks the rules.")
    if len(reading.moves) > 2 and index < 3 and outcome_of(backwards(reading.moves)).solved:
        advice = _("Each move would be right the other way round. Which peg do you print first?")
    else:
        advice = _("Look at the pegs just before this move. Which move did your plan need here?")
    source, target = move or ("", "")
    return Feedback(
        WRONG,
        headline.format(number=short_number(index + 1), source=source, target=target),
        tuple(details),
        _picture(reading, outcome.size, index),
        "" if line is None else _quote(lines, line),
        (advice,),
        mistake=ILLEGAL,
    )


def _misnamed(reading: Reading, misnamed: Misnamed) -> str:
    index, top = misnamed
    return _("Move {number} names disk {named}, but the top disk on {peg} is disk {top}.").format(
        number=index + 1, named=reading.disks[index], peg=reading.moves[index][0], top=top
    )


def _longer(reading: Reading, outcome: MovesOutcome, lines: list[str]) -> Feedback:
    index = _first_detour(reading, outcome.size, reading.moves[-1][1])
    source, target = reading.moves[index]
    return Feedback(
        WRONG,
        _("The puzzle is solved in {count} moves, but it can be done in {fewest}.").format(
            count=short_number(len(reading.moves)), fewest=short_number(2**outcome.size - 1)
        ),
        (
            _("Move {number}, from {source} to {target}, leaves the shortest way.").format(
                number=short_number(index + 1), source=source, target=target
            ),
        ),
        _picture(reading, outcome.size, index, bad=False),
        _quote(lines, reading.lines[index]) if reading.lines else "",
        (_("What is this move for? Does a later move undo it?"),),
        mistake="extra-moves",
    )


def _first_detour(reading: Reading, n: int, end: str) -> int:
    """How many moves from the start are those of the shortest solution that ends on `end`."""
    start = reading.moves[0][0]
    spare = next(name for name in three_names(reading.names) if name not in (start, end))
    pairs = zip(reading.moves, solve(n, start, spare, end), strict=False)
    return sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1][1:], pairs))


def _incomplete(reading: Reading, outcome: MovesOutcome) -> Feedback:
    count = len(reading.moves)
    detail = ngettext(
        "After {count} move, the disks are not all on a new peg. The shortest solution has "
        "{fewest}.",
        "After {count} moves, the disks are not all on a new peg. The shortest solution has "
        "{fewest}.",
        count,
    )
    fewest = 2**outcome.size - 1
    ends = set(three_names(reading.names)) - {reading.moves[0][0]} if count else ()
    right = max((_first_detour(reading, outcome.size, end) for end in ends), default=0)
    advice = _(
        "Move {number} is the first that no shortest solution makes. Which disk should move "
        "there, and to which peg?"
    ).format(number=short_number(right + 1))
    if right == count:
        detail = _(
            "The moves so far are the start of a shortest solution. Moves so far: {count}. Still "
            "to make: {left}."
        )
        advice = _(
            "Which move comes next? If a program printed these moves, check that you copied them "
            "all, and that it does all three steps of the plan."
        )
    if is_full_count(count) and outcome_of(reading.moves).solved:
        advice = _("These moves solve a smaller tower. Does your program stop one disk too early?")
    numbers = {"count": count, "fewest": fewest, "left": max(fewest - count, 0)}
    return Feedback(
        WRONG,
        _("No move breaks the rules, but the puzzle is not solved."),
        (detail.format(**{name: short_number(value) for name, value in numbers.items()}),),
        _picture(reading, outcome.size, count),
        advice=(advice,),
        mistake=outcome.verdict,
    )


def _replay(reading: Reading, size: int, count: int) -> Replay:
    """The first `count` moves, on a board whose pegs stand in the order of their names."""
    names = three_names(reading.names)
    start = names.index(reading.moves[0][0]) if reading.moves else 0
    return replay(reading.moves[:count], "ABC"[start] * size, names=names)


def _picture(reading: Reading, size: int, index: int, bad: bool = True) -> Picture | None:
    """The board before the move with this index, and an arrow for that move if there is one."""
    if size > MOST_DISKS_DRAWN:
        return None
    letter = dict(zip(three_names(reading.names), "ABC", strict=True))
    arrows = ((letter[source], letter[target]) for source, target in reading.moves[index:])
    board = _replay(reading, size, index).board
    return draw_board(board, move=next(arrows, None), bad=bad, names=[name[:16] for name in letter])


def _quote(lines: list[str], line: int) -> str:
    """The line with its number, marked, after the two before it."""
    shown = []
    for number in range(max(0, line - 2), line + 1):
        text = lines[number][: QUOTE_WIDTH + 1].rstrip()
        text = "".join(char if char.isprintable() else " " for char in text)
        text = text if len(text) <= QUOTE_WIDTH else text[:QUOTE_WIDTH] + "…"
        mark = ">" if number == line else " "
        shown.append(f"{mark} {number + 1:>{len(str(line + 1))}} | {text}")
    return "\n".join(shown)
