"""Reasons to give no verdict. A false verdict does more harm than none."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from hanoi_edu.checking.moves import vocabulary
from hanoi_edu.checking.moves.forms import LONGEST_LINE, is_number, tidy
from hanoi_edu.checking.moves.model import (
    COLUMNS,
    DESTINATIONS,
    STATES,
    Line,
    Pair,
    Reading,
    Unreadable,
    backwards,
    move_or_remark,
    which_is_smallest,
)
from hanoi_edu.checking.moves.outcome import (
    ILLEGAL,
    INCOMPLETE,
    OPTIMAL,
    MovesOutcome,
    is_full_count,
    is_optimal,
    outcome_of,
)
from hanoi_edu.language import _

_LEFT_OUT = re.compile(r"\.\.\.|truncated|omitted|省略")
_DIGIT = re.compile(r"\d")
_LOOKED_AT = 5000  # moves, when looking for a second run or a second wording


def rule_out_misreading(reading: Reading, outcome: MovesOutcome) -> None:
    """Raise Unreadable if the fault in `outcome` may come from how the text was read."""
    if outcome.verdict == OPTIMAL or not reading.lines:
        return
    _parts_missing(reading, outcome)
    if not outcome.solved:
        _several_runs(reading, outcome)
        if reading.kind == DESTINATIONS:
            largest_first = reading.disks[0] == max(filter(None, reading.disks), default=None)
            if doubt := _unsure_destinations(reading, outcome.verdict == ILLEGAL and largest_first):
                raise doubt
        elif reading.kind == COLUMNS:
            _unsure_columns(reading, outcome)
    if reading.kind == COLUMNS and not reading.directed and is_number(reading.moves[0][0]):
        _other_numbers(reading)
    if reading.kind in (COLUMNS, DESTINATIONS):
        _remarks_taken_for_moves(reading, outcome)
        _moves_taken_for_remarks(reading, outcome)


def doubt_about_runs(readings: list[Reading], labels: Sequence[str]) -> str:
    """Why a fault in a function's runs may come from how they were read, or ""."""
    longest = max(readings, key=lambda reading: len(reading.moves))
    if longest.kind == STATES:
        return _("It prints the pegs but no moves, so I cannot be sure which moves it makes.")
    if longest.kind == DESTINATIONS:
        if doubt := _unsure_destinations(longest, longest.disks[0] not in (0, 1)):
            return doubt.reason
    elif not longest.directed and len(longest.moves) > 2 and is_optimal(backwards(longest.moves)):
        return _("I cannot tell which peg of each move is the source.")
    remarks = any(all(is_optimal(_without(r, form)) for r in readings) for form in _forms(longest))
    if remarks or _skips_possible_move(longest, list(dict.fromkeys([*longest.names, *labels]))):
        return _("I cannot tell which lines are moves and which are remarks.")
    return ""


def _skips_possible_move(reading: Reading, names: list[str]) -> bool:
    """True if a skipped line among the moves is like one, or if they are few and it names a peg."""
    first, last = reading.lines[0], reading.lines[-1]
    others = [line for line in reading.skipped if not _is_plan(line.text)]
    if len(reading.moves) >= 3:
        among = {text for line, text in others if first < line < last}
        return any(_may_be_move(text, reading.names) for text in among)
    headers = [line for line in others if line.number < first and _may_be_move(line.text, names)]
    texts = {line.text[:LONGEST_LINE] for line in others if line not in headers[:1]}
    return any(_mentions(text, name) for text in texts for name in names)


def _is_plan(text: str) -> bool:
    return bool(vocabulary.PLAN.search(re.sub(r"\d+", "*", text[:LONGEST_LINE].lower())))


def _last_line_needed(reading: Reading, outcome: MovesOutcome) -> int:
    return reading.lines[min(len(outcome.moved), len(reading.lines) - 1)]


def _parts_missing(reading: Reading, outcome: MovesOutcome) -> None:
    cure = _("Copy all of the output, or save it to a file, or use fewer disks.")
    steps = [step for step in reading.steps[:2] if step is not None]
    if len(steps) == 2 and steps[1] > steps[0] > 1 and not is_full_count(len(reading.moves)):
        reason = _("The first move here has number {step}, so the start seems to be missing.")
        raise Unreadable(reason.format(step=steps[0]), cure, reading.lines[0])
    if is_full_count(len(reading.moves)) and len(reading.skipped) > 3:
        return
    for line, text in reading.skipped:
        mark = _LEFT_OUT.search(tidy(text[:LONGEST_LINE]).lower())
        inside = line > reading.lines[0] or not text.strip(".… ") or (mark and mark[0] != "...")
        if mark and inside and line < _last_line_needed(reading, outcome):
            raise Unreadable(_("Some of the moves seem to be left out."), cure, line)


def _several_runs(reading: Reading, outcome: MovesOutcome) -> None:
    """Raise Unreadable if the text may hold two runs in a row."""
    moves = reading.moves[:_LOOKED_AT]
    unmarked = _second_solution(moves) if outcome.verdict == ILLEGAL else None
    if second := _marked_second_run(reading, moves) or unmarked:
        line = reading.lines[second]
        reason = _("This seems to hold several runs: another one starts on line {line}.")
        raise Unreadable(reason.format(line=line + 1), _("Check one run at a time."), line)


def _possible_starts(reading: Reading) -> list[int]:
    """The moves that leave the start peg after a gap in the lines, or restart the step numbers."""
    moves, steps = reading.moves, reading.steps[:_LOOKED_AT]
    gaps = [after - before for before, after in pairwise(reading.lines[:_LOOKED_AT])]
    usual = min(gaps, default=0)
    starts = [i for i, gap in enumerate(gaps, 1) if gap > usual and moves[i][0] == moves[0][0]]
    starts += [i for i, step in enumerate(steps[1:], 1) if step == steps[0] in (0, 1)]
    return sorted(set(starts)) if len(starts) <= 25 else []


def _marked_second_run(reading: Reading, moves: list[Pair]) -> int | None:
    starts, steps = _possible_starts(reading), reading.steps
    if not starts:
        return None
    runs = [moves[a:b] for a, b in pairwise([0, *starts, len(moves)])]
    counted = steps and all(steps[start] == steps[0] for start in starts)
    whole = all(is_full_count(len(run)) for run in runs) and len(runs[-1]) > 1
    solved = any(len(run) > 2 and outcome_of(run).solved for run in runs)
    return starts[0] if counted or whole or solved else None


def _second_solution(moves: list[Pair]) -> int | None:
    """Where the second starts, if the moves are shortest solutions from a loop over n."""
    for first, change in product(range(1, len(moves).bit_length()), (-1, 0, 1)):
        place, n = 0, first
        while n > 0 and place < len(moves) and moves[place][0] == moves[0][0]:
            if outcome_of(moves[place : place + 2**n - 1], n).verdict != OPTIMAL:
                break
            place, n = place + 2**n - 1, n + change
        to_the_end = place == len(moves) or (len(moves) == _LOOKED_AT and place > _LOOKED_AT / 3)
        if to_the_end and place > 2**first - 1 and max(first, n) > 1:
            return 2**first - 1
    return None


def _unsure(reading: Reading, reason: str = "") -> Unreadable:
    return Unreadable(
        reason or _("I cannot tell which words or numbers are the pegs."),
        _("Print each move with an arrow from source to target: `A -> C`."),
        reading.lines[0],
    )


def _unsure_destinations(reading: Reading, largest_first: bool) -> Unreadable | None:
    if not reading.directed:
        reason = _("Each line seems to name a disk and one peg, but the moves do not fit together.")
        return _unsure(reading, reason)
    return which_is_smallest(reading.lines[0]) if largest_first else None


def _unsure_columns(reading: Reading, outcome: MovesOutcome) -> None:
    small = [name for name in reading.names if re.fullmatch("[a-z]", name)]
    if len(small) == 1 < len(reading.names):  # a word like "a" or "o"
        raise _unsure(reading)
    if reading.directed or outcome.verdict != ILLEGAL:
        return
    other = outcome_of(backwards(reading.moves))
    if len(other.moved) > max(len(outcome.moved), 2):
        raise _unsure(reading, _("I cannot tell which peg of each move is the source."))
    if not outcome.moved or (reading.unexplained and is_number(reading.moves[0][0])):
        raise _unsure(reading)


def _other_numbers(reading: Reading) -> None:
    """Raise Unreadable if bare numbers may be a header, a pile or a drawing, and no move."""
    first, last = reading.lines[0], reading.lines[-1]
    among = [line for line, text in reading.skipped if first < line < last and _DIGIT.search(text)]
    if 2 * len(among) > len(reading.moves) or len(set(reading.forms)) > 2:
        raise _unsure(reading)
    if len(reading.moves) > 2 and is_optimal(reading.moves[1:]):
        raise move_or_remark(first)


def _forms(reading: Reading) -> list[int]:
    """The first few forms, if the moves come in more than one."""
    forms = sorted(set(reading.forms))
    return forms[:6] if len(forms) > 1 else []


def _without(reading: Reading, form: int) -> list[Pair]:
    return [move for move, its in zip(reading.moves, reading.forms, strict=True) if its != form]


def _remarks_taken_for_moves(reading: Reading, outcome: MovesOutcome) -> None:
    """Lines such as "moving 2 disks from A to B" may describe the plan between the real moves."""
    for form in _forms(reading):
        kept = _without(reading, form)
        # Without the moves of disk 1, the rest of a solution always solves a smaller tower.
        if len(kept) > 2 and 2 * len(kept) + 1 != len(reading.moves):
            other = outcome_of(kept)
            odd_count = outcome.verdict == ILLEGAL and not is_full_count(len(reading.moves))
            further = other.verdict != ILLEGAL or len(other.moved) > len(outcome.moved)
            if other.verdict == OPTIMAL or (odd_count and further):
                raise move_or_remark(reading.lines[reading.forms.index(form)])
    if len(set(reading.forms)) == len(reading.moves) > 1:  # no wording occurs twice
        raise move_or_remark(reading.lines[0])


def _moves_taken_for_remarks(reading: Reading, outcome: MovesOutcome) -> None:
    """Look at the skipped lines that stand where a move is missing."""
    count = len(reading.moves)
    if count > 2 and is_full_count(count) and outcome.verdict == ILLEGAL:
        return
    for line, text in _lines_where_a_move_fits(reading, outcome):
        # The last line of all may be a move that was cut off before its second peg.
        last = line == reading.skipped[-1].number > reading.lines[-1]
        if _may_be_move(text, reading.names, last and outcome.verdict == INCOMPLETE):
            raise move_or_remark(line)
    shaky = count < 3 or outcome.verdict == ILLEGAL or not reading.directed
    if shaky and len(reading.skipped) > max(count, 3):
        raise move_or_remark(reading.skipped[len(reading.skipped) // 2].number)


def _lines_where_a_move_fits(reading: Reading, outcome: MovesOutcome) -> Iterator[Line]:
    count, last = len(reading.moves), _last_line_needed(reading, outcome)
    for line in reading.skipped:
        place = bisect_left(reading.lines, line.number)
        opening = place == 0 and len(outcome.moved) < 3 and outcome.verdict == ILLEGAL
        closing = place == count and outcome.verdict == INCOMPLETE
        summary = vocabulary.WHOLE_TOWER.search(tidy(line.text[:LONGEST_LINE]).lower())
        at_an_end = is_full_count(count + 1) and (opening or closing) and not summary
        if reading.lines[0] < line.number <= last or count == 1 or at_an_end:
            yield line


def _may_be_move(text: str, names: list[str], needs_both_pegs: bool = False) -> bool:
    """True if the text names two pegs, or one peg and a direction."""
    words = tidy(text[:LONGEST_LINE])
    pegs = sum(_mentions(words, name) for name in names)
    return pegs == 2 or (
        pegs == 1 and not needs_both_pegs and vocabulary.has_direction(words.lower())
    )


def _mentions(text: str, name: str) -> bool:
    """True if the text has the name as a word, or as capitals joined to other words."""
    alone = re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text, re.I)
    if name.isascii() and len(name) == 1:
        joined = re.sub("[A-Z]{3,}", "", text)
        return bool(alone or (name.isupper() and re.search(f"{name}(?![a-z])", joined)))
    return bool(alone) or name in text
