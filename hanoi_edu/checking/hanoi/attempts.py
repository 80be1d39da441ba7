"""Call a function by one convention for 1 to 5 disks, and read its moves from every channel."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from hanoi_edu.checking.hanoi.calling_conventions import UNUSUAL, Convention, plain_list
from hanoi_edu.checking.hanoi.pegs import LETTERS, State, tower_in
from hanoi_edu.checking.hanoi.plans import SIZES, shortest
from hanoi_edu.checking.hanoi.recording import LISTS, Recording
from hanoi_edu.checking.hanoi.signature import CallingHints, is_label, roles_of
from hanoi_edu.checking.moves.model import ReadMove
from hanoi_edu.checking.moves.runs import RunsReading, read_runs
from hanoi_edu.checking.moves.states import moves_between
from hanoi_edu.checking.moves.vocabulary import in_order
from hanoi_edu.checking.running.reach import Reach, Variable
from hanoi_edu.checking.running.restraint import restrained

_LINES_OF_A_STOPPED_RUN = 200  # that are read


def readings_of(
    runs: Sequence[Recording], given: tuple[str, ...], start: int, most: int | None = None
) -> Iterator[RunsReading]:
    """All readings of these runs, of `most` lines each. `given` are the labels passed in."""
    if all(run.states for run in runs) and any(len(run.states) > 1 for run in runs):
        yield _reading_of_states(runs, given)
    for channel in dict.fromkeys(name for run in runs for name in run.channels):
        lines = [run.channels.get(channel, [])[:most] for run in runs]
        if any(lines):
            read = read_runs(channel, lines, given or labels_passed_on(runs[-1]), start)
            if read and (set(given) != set(UNUSUAL) or read.labels == given):
                yield read


def labels_passed_on(run: Recording) -> tuple[str, ...]:
    """The three labels that the calls hand to one another, if there are just three."""
    values = [value for call in run.trace.calls[:200] for value in call.values]
    words = list(dict.fromkeys(value for value in values if type(value) is str and value.strip()))
    if len(words) == 3:
        return in_order(words)
    handed = [[v for v in call.values if type(v) is int] for call in run.trace.calls[:3]]
    threes = [sorted(three) for v in handed if len(v) > 3 for three in (v[1:4], v[:3])]
    return next((tuple(map(str, x)) for x in threes if x in ([0, 1, 2], [1, 2, 3])), ())


def _reading_of_states(runs: Sequence[Recording], given: tuple[str, ...]) -> RunsReading:
    labels = tuple(map(str, runs[-1].pegs.names if runs[-1].pegs else LETTERS))
    peg = [given.index(label) for label in labels] if set(given) == set(labels) else [0, 1, 2]
    moves = [
        [
            ReadMove(run.states[move.line][0], peg[move.source], peg[move.target])
            for move in moves_between([state for _step, state in run.states])[0]
        ]
        for run in runs
    ]
    if set(given) == set(labels):
        return RunsReading(LISTS, given, moves, sure=not any(run.pegs_are_local for run in runs))
    return RunsReading(LISTS, labels, moves, sure=not given)


class ConventionAttempt:
    """The runs of one convention, up to the first that fails. `reading` is their best one."""

    def __init__(
        self, fn: Callable[..., Any], convention: Convention, reach: Reach, hints: CallingHints
    ) -> None:
        self.fn, self.convention, self.reach, self.hints = fn, convention, reach, hints
        self.layout, self.labels = convention.layout, tuple(map(str, convention.labels))
        self.leftovers: list[Variable] = []  # moves and counts that the learner's own runs left
        self.runs: list[Recording] = []
        for n in SIZES:
            self.runs.append(self.record(n))
            if self.runs[-1].failed:
                break
        self.last = self.runs[-1]
        most = _LINES_OF_A_STOPPED_RUN if self.last.trace.truncated else None
        found = [
            reading
            for reading in readings_of(self.runs, self.labels, self.layout.start, most)
            if reading.channel.startswith(hints.channel)
            and (reading.channel == LISTS or convention.make_peg is not plain_list)
        ]
        self.readers_doubt = next((reading.doubt for reading in found if reading.doubt), "")
        self.readings = [reading for reading in found if reading.total or reading.channel == LISTS]
        self.reading = max(self.readings, key=self._preference, default=None)

    def record(self, n: int) -> Recording:
        """One run, as in a fresh notebook: without the moves and counts of earlier runs."""
        try:
            for variable in self.leftovers:
                value = variable.get()
                variable.set(type(value)()) if type(value) in (int, str) else value.clear()
            with restrained(self.fn) as restraint, restraint.with_disks(n):
                run = self.convention.record(self.fn, n, self.reach)
        finally:
            self.reach.restore()
        stale = [v for v in run.stale if not all(type(item) is int for item in v.get())]
        stale += [count.variable for count in run.counts if count.after > count.before > 1 == n]
        if stale and not self.leftovers:
            self.leftovers = stale
            return self.record(n)
        return run

    def rotated(self) -> "ConventionAttempt":
        """The same attempt, with each peg given the next one's label."""
        labels = self.convention.labels
        convention = replace(self.convention, labels=(*labels[1:], labels[0]))
        return ConventionAttempt(self.fn, convention, self.reach, self.hints)

    def ends(self, reading: RunsReading) -> tuple[int, list[int]]:
        """The peg that the tower starts on, and those that it may end on."""
        if self.layout.pegs:
            return self.layout.start, self.layout.goals
        said = {
            role: reading.labels.index(str(name))
            for role, name in self.hints.roles.items()
            if str(name) in reading.labels
        } or self._roles_in_helper(reading.labels)
        start = said.get("source", next((run[0].source for run in reading.moves if run), 0))
        if reading.channel == LISTS:
            start = tower_in(self.last.states[0][1]) or 0
        goals = [peg for peg in (2, 1, 0) if peg not in (start, said.get("spare"))]
        return start, [peg for peg in goals if peg == said.get("target")] or goals

    def _roles_in_helper(self, labels: tuple[str, ...]) -> dict[str, int]:
        """The peg of each role, by the parameter names of the helper that a wrapper calls."""
        stated = []
        for run in self.runs[-2:]:
            for call in run.trace.root.children[:50] if run.trace.root else []:
                given = {name: str(value) for name, value in call.args.items() if is_label(value)}
                pegs = {name: value for name, value in given.items() if value in labels}
                if str(run.n) in given.values() and sorted(pegs.values()) == sorted(labels):
                    places = [labels.index(value) for value in pegs.values()]
                    stated.append({role: places[i] for role, i in roles_of(tuple(pegs)).items()})
        agreed = len(stated) == 2 and stated[0] == stated[1] and len(stated[0]) > 1
        return stated[0] if agreed else {}

    def sizes_solved(self, reading: RunsReading, start: int, goal: int) -> int:
        return sum(
            not run.failed and pairs == shortest(run.n, start, goal)
            for run, pairs in zip(self.runs, reading.pairs, strict=True)
        )

    def sizes_right(self, reading: RunsReading | None) -> int:
        """For how many sizes these are the shortest solution."""
        if reading is None:
            return 0
        start, goals = self.ends(reading)
        return max(self.sizes_solved(reading, start, goal) for goal in goals)

    def is_perfect(self, reading: RunsReading | None) -> bool:
        return self.sizes_right(reading) == len(SIZES)

    def _preference(self, reading: RunsReading) -> tuple[bool, bool, bool, int]:
        return self.is_perfect(reading), reading.sure, reading.channel == LISTS, reading.total

    @cached_property
    def perfect(self) -> bool:
        return self.is_perfect(self.reading)

    @cached_property
    def sure(self) -> bool:
        """True if the moves were read without guessing."""
        if self.reading is None or not self.reading.sure:
            return False
        if len(self.layout.pegs) == 2 and self.reading.labels != self.labels:
            return False
        guessed_pegs = not self.convention.has_plain_pegs or self.convention.tower == "none"
        return not guessed_pegs or self.sizes_right(self.reading) > 0

    @property
    def is_read(self) -> bool:
        """True if every run ended well, and its moves were read without guessing."""
        return self.sure and not self.last.failed

    @property
    def trusted(self) -> RunsReading | None:
        """The reading if it is sure or perfect, or else None."""
        return self.reading if self.sure or self.perfect else None

    @cached_property
    def keeps_labels(self) -> bool:
        """True if its smaller calls get no labels but those that it was given."""
        calls = self.last.trace.calls[:20]
        own = [call for call in calls if call.function is calls[0].function]
        handed = [call.args.get(peg) for call in own for peg in self.layout.pegs]
        return all(peg in self.convention.labels for peg in handed if is_label(peg))

    @cached_property
    def size_is_known(self) -> bool:
        """True if its name says that `layout.size` is n, or if a call is handed n - 1."""
        calls, smaller = self.last.trace.calls[1:20], self.last.n - 1
        handed = (call.args.get(self.layout.size or "") for call in calls)
        return self.layout.certain or any(type(n) is int and n == smaller for n in handed)

    @cached_property
    def pegs_are_real(self) -> bool:
        """False if the watched local lists go out of use, or hold anything but disks."""
        for run in self.runs:
            if run.pegs_are_local and run.states:
                tower = sum(run.states[0][1], ())
                held = (disk for _step, state in run.states for disks in state for disk in disks)
                if run.pegs_were_dropped or not all(type(d) is int and d in tower for d in held):
                    return False
        return True

    def flaw_in(self, run: Recording) -> tuple[int, State] | None:
        """The first state of the pegs that no move explains, and its step."""
        watched = any(reading.channel == LISTS and reading.sure for reading in self.readings)
        if not watched or not self.pegs_are_real or run.trace.truncated:
            return None
        index = moves_between([state for _step, state in run.states])[1]
        if index is None:
            return None
        disks_before, disks = (sum(map(len, run.states[i][1])) for i in (0, index))
        if run.failed and index == len(run.states) - 1 and disks != disks_before:
            return None  # the error cut a move short
        solved = self.reading.moves[run.n - 1][-1].line if self.reading and self.perfect else None
        tidies_up = solved is not None and run.states[index][0] > solved
        return None if tidies_up else run.states[index]
