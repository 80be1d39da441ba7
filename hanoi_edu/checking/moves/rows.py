"""From the rows of each run to a Reading: drop remarks, and sort out step and disk numbers."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, islice, takewhile
from operator import attrgetter, not_

from hanoi_edu.checking.moves import vocabulary
from hanoi_edu.checking.moves.columns import MoveRow, disks_named, read_rows
from hanoi_edu.checking.moves.forms import PegNames, group_lines, is_counter
from hanoi_edu.checking.moves.model import COLUMNS, MOST_DISKS, Line, Reading, move_or_remark
from hanoi_edu.checking.moves.outcome import OPTIMAL, is_full_count, is_optimal, outcome_of
from hanoi_edu.checking.moves.splitting import Pieces

MOST_SKIPPED = 5000  # of the lines that hold no move, only so many are looked at again
Found = list[MoveRow | None]  # for each piece of a run, its move if it has one
_wording = attrgetter("wording")


def find_rows(runs: Sequence[Pieces], names: PegNames) -> list[Found]:
    rows = read_rows(group_lines([pieces.texts for pieces in runs], names))
    return [list(map(rows.get, pieces.texts)) for pieces in runs]


def make_readings(runs: Sequence[Pieces], found: list[Found]) -> list[Reading]:
    """A Reading for each run. The first shows which wordings are moves, and which remarks."""
    found = _without_plans(found)
    rows = list(filter(None, found[0]))
    span = _span_of_moves(rows, list(compress(runs[0].lines, found[0])))
    readings = [_reading(runs[0], found[0], *span)]
    for pieces, others in zip(runs[1:], found[1:], strict=True):
        wordings = set(map(_wording, rows[slice(*span)]))
        remarks = set(map(_wording, rows)) - wordings
        own = list(map(_wording, filter(None, others)))
        places = [i for i, wording in enumerate(own) if wording in wordings]
        places = places or [i for i, wording in enumerate(own) if wording not in remarks]
        first, end = (places[0], places[-1] + 1) if places else (0, 0)
        readings.append(_reading(pieces, others, first, end))
    return readings


def _reading(pieces: Pieces, found: Found, first: int, end: int) -> Reading:
    """The Reading of a run whose moves are its rows from `first` up to `end`."""
    rows = list(filter(None, found))
    if end - first < len(rows):
        found, places = list(found), list(compress(range(len(found)), found))
        for place in places[:first] + places[end:]:
            found[place] = None
        rows = rows[first:end]
    reading = Reading(
        COLUMNS,
        list(map(attrgetter("move"), rows)),
        list(compress(pieces.lines, found)),
        forms=list(map(attrgetter("form"), rows)),
        skipped=other_lines(pieces, found),
        directed=not rows or rows[0].directed,
        joined=next(filter(None, map(attrgetter("joined"), rows)), ""),
    )
    _add_numbers(reading, list(map(attrgetter("numbers"), rows)))
    return reading


def other_lines(pieces: Pieces, found: Sequence[object]) -> list[Line]:
    others = compress(zip(pieces.lines, pieces.texts, strict=True), map(not_, found))
    return list(islice((Line(*other) for other in others if other[1].strip()), MOST_SKIPPED))


def _add_numbers(reading: Reading, numbers: list[tuple[int, ...]]) -> None:
    """A column that counts up holds steps. One that keeps coming back to a value holds disks."""
    width = max(map(len, numbers[1:200] or numbers), default=0)
    for place in range(-width, 0):
        sample = [row[place] for row in numbers[:200] if len(row) >= width]
        column = (row[place] if len(row) >= width else None for row in numbers)
        counts = Counter(sample)
        if is_counter(sample):
            reading.steps = list(column)
            continue
        if len(counts) > 1 and 3 * max(counts.values()) > len(sample) and max(sample) <= MOST_DISKS:
            reading.disks = list(column)
        usual = sample[:2] in ([1, 2], [0, 1]) and len(set(sample[::2])) == 1
        if not usual and not disks_named(reading.moves[:200], sample):
            reading.unexplained = True


def _without_plans(found: list[Found]) -> list[Found]:
    """Drop lines among the moves that announce a call, like "moving 2 disks from A to B".

    Real moves can be worded so too. They are kept if the count is then that of a solution, and in
    a single run they are dropped only if that leaves a shortest solution.
    """
    wordings = Counter(map(_wording, filter(None, found[0][:2000])))
    plans = {w for w, times in wordings.items() if times > 1 and vocabulary.PLAN.search(w)}
    if not plans or not any(times > 1 and w not in plans for w, times in wordings.items()):
        return found
    kept = [[None if row and row.wording in plans else row for row in run] for run in found]
    before, after = (
        [row.move for row in filter(None, run) if wordings[row.wording] > 1]
        for run in (found[0], kept[0])
    )
    drop = not is_full_count(len(before)) and (len(found) > 1 or is_optimal(after))
    return kept if drop else found


def _span_of_moves(rows: list[MoveRow], lines: list[int]) -> tuple[int, int]:
    """Where the moves start and end, without lines like "Moving 3 disks from A to C"."""
    wordings = Counter(map(_wording, rows[:100]))
    usual = [w for w, times in wordings.items() if times > 1 and vocabulary.WHOLE_TOWER.search(w)]

    def is_summary(row: MoveRow) -> bool:
        words = row.wording
        return bool(vocabulary.WHOLE_TOWER.search(words)) and not any(w in words for w in usual)

    skip = len(list(takewhile(is_summary, rows)))
    stop = len(rows) - len(list(takewhile(is_summary, reversed(rows))))
    if skip >= stop:
        skip, stop = 0, len(rows)
    first, end = _without_headers(rows[skip:stop], lines[skip], lines[stop - 1])
    return skip + first, skip + end


def _without_headers(rows: list[MoveRow], first_line: int, last_line: int) -> tuple[int, int]:
    """Where the moves start and end, given that "Goal: A -> C" may be a header.

    A line at either end whose wording occurs once is a header or a summary, unless it is a
    move with something joined on, such as a prompt. Replaying both ways tells which.
    """
    count = len(rows)
    wordings = Counter(map(_wording, rows))
    if len(wordings) == count and len({row.move for row in rows}) == 1:
        shortest = min(range(count), key=lambda i: len(rows[i].wording))
        return shortest, shortest + 1  # one move, announced or summed up
    once = {wording for wording, times in wordings.items() if times == 1}
    usual = tuple(wordings.keys() - once)
    head = len(list(takewhile(once.__contains__, map(_wording, rows))))
    tail = count - len(list(takewhile(once.__contains__, map(_wording, reversed(rows)))))
    if tail - head == count or tail - head < 2 or 2 * len(once) > count + 1:
        return 0, count

    def is_joined(row: MoveRow) -> bool:
        return row.wording.endswith(usual) or row.wording.startswith(usual)

    def from_start_peg(row: MoveRow) -> bool:
        return row.move[0] == rows[head].move[0]

    ends = [tail, min(tail + 1, count)]
    # A summary says where the tower went from. A line that names another peg is one more move.
    if tail < count and is_joined(rows[tail]) and not from_start_peg(rows[tail]):
        ends = ends[1:]
    spans = dict.fromkeys((first, end) for first in (head, max(head - 1, 0)) for end in ends)
    first, end = max(spans, key=lambda span: _fit(rows, *span))
    for taken, row, line in ((first < head, first, first_line), (end > tail, end - 1, last_line)):
        # "A -> C done" may close a run that lacks its last move, unless it names disk 1.
        opens = row == first and not vocabulary.GOAL.search(rows[row].wording)
        is_move = opens or 1 in rows[row].numbers
        if taken and from_start_peg(rows[row]) and not (is_move and is_joined(rows[row])):
            raise move_or_remark(line)
    return first, end


def _fit(rows: list[MoveRow], first: int, end: int) -> tuple[bool, bool, int]:
    """Whether these rows are optimal, whether they look whole, and how far they are legal."""
    outcome = outcome_of([row.move for row in rows[first:end]])
    whole = outcome.solved or is_full_count(end - first)
    return outcome.verdict == OPTIMAL, whole, first + len(outcome.moved)
