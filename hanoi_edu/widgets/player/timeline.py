"""Turn a Trace and its moves into the lists that the player's script reads."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from hanoi_edu.checking.hanoi.watch_moves import MoveLog
from hanoi_edu.drawing.labels import Labels, call_key, clip
from hanoi_edu.drawing.pictures.choosing import view_of
from hanoi_edu.drawing.pictures.pegs import PEGS, PegMove, PegsView
from hanoi_edu.drawing.pictures.view import StepView
from hanoi_edu.puzzle.rules import Rules
from hanoi_edu.tracing.calls import Call, Step
from hanoi_edu.tracing.describing import describe_error
from hanoi_edu.tracing.record import Trace
from hanoi_edu.widgets.player.source import Listing
from hanoi_edu.widgets.player.variables import Texts, VariableLog

MOST_STEPS = 40_000
LONGEST_OUTPUT = 300  # characters kept of what one step prints


class Beat(NamedTuple):
    """One step of the player. The kinds are a Step's, and these:

    move      the code makes a move
    listed    a move in the list that the call will return, shown between its smaller calls
    replayed  a move in the list that the run has returned, shown after the run
    stop      the budget ran out
    cut       the player holds no more steps
    """

    kind: str
    call: int
    line: int
    row: int  # in the listing
    value: str = ""  # what was printed, returned, yielded or raised
    move: int = 0  # its number, from 1


class Timeline:
    def __init__(self, trace: Trace, log: MoveLog | None, rules: Rules) -> None:
        self.trace, self.labels, self.texts = trace, Labels(trace), Texts()
        self.calls: list[Call] = []
        self.beats: list[Beat] = []
        self.steps: list[Step] = []  # the step of the trace that each beat shows
        self.numbers: dict[Call, int] = {}
        self._moves: list[PegMove] = []
        self._errors: dict[int, str] = {}
        self._given: list[tuple[int, int]] = []  # a beat, and a result that it does not show whole
        functions = dict.fromkeys(call.function for call in trace.calls[:MOST_STEPS])
        self.listing = Listing(function.code for function in functions)
        self.variables = VariableLog(trace, self.texts)
        self._acts = _acts_of(trace, len(log.moves) if log else 0)
        self._read_steps(log.moves if log else [])
        self.board: PegsView | None = None
        if log:
            calls = [step.call for step in self.steps]
            self.board = PegsView(calls, self._moves, PEGS[log.start] * log.disks, log.names, rules)
        self.view: StepView | None = self.board or view_of(trace, self.steps)

    def _read_steps(self, moves: list[tuple[int, int, int]]) -> None:
        in_order = _follow_the_calls(self.trace, [index for index, _source, _target in moves])
        moves_at = defaultdict(list)
        for index, source, target in moves if in_order else ():
            moves_at[index].append((source, target))
        for index, step, caller in self._steps_with_callers():
            pairs = moves_at.get(index, [])
            if step.kind == "call" and caller:  # as in f(n - 1) + [move] + f(n - 1), on one line
                self._add_moves("listed", caller, pairs)
                pairs = []
            self._add_step(step, pairs)
            if len(self.beats) > MOST_STEPS:
                return self._add("cut", self.steps[-1])
        if self.trace.truncated and self.beats:
            failed = self.trace.failed_call or self.calls[0]
            self._add("stop", next(step for step in reversed(self.steps) if step.call is failed))
        elif not in_order:
            self._add_moves("replayed", self.steps[-1], [move[1:] for move in moves[:MOST_STEPS]])

    def _steps_with_callers(self) -> Iterator[tuple[int, Step, Step | None]]:
        """Each step with its index, and a line step for the caller that waits for it, if any."""
        stack: list[Step] = []
        event = 0
        for index, step in enumerate(self.trace.steps()):
            if step.depth_change <= 0:
                stack.pop()
            yield index, step, stack[-1]._replace(kind="line", event=event) if stack else None
            event = step.event
            if step.depth_change >= 0:
                stack.append(step)

    def _add_step(self, step: Step, pairs: list[tuple[int, int]]) -> None:
        if step.kind == "call":
            self.numbers[step.call] = len(self.calls)
            self.calls.append(step.call)
        self.variables.read(step, len(self.beats))
        value, kind = self._value(step), "move" if step.kind in self._acts else "listed"
        if step.kind == "output" and len(pairs) == 1:  # printing a move and making it are one step
            return self._add_moves(kind, step, pairs, value)
        if step.depth_change < 0:  # while the call is still on the stack
            self._add_moves(kind, step, pairs)
        if step.kind == "return" and step.call.function.is_generator:
            self._given.append((len(self.beats), self.texts.number(step.call.result)))
        elif value and step.depth_change < 0 and step.kind != "raise":
            number = self.texts.number(step.value)
            self._given += [(len(self.beats), number)] * self.texts.is_cut(number)
        if step.kind != "probe":
            self._add(step.kind, step, value)
        if step.depth_change >= 0:
            self._add_moves(kind, step, pairs)

    def _add_moves(self, kind: str, step: Step, pairs: list[Any], value: str = "") -> None:
        for source, target in pairs:
            self._moves.append(PegMove(len(self.beats), source, target))
            self._add(kind, step, value, len(self._moves))

    def _add(self, kind: str, step: Step, value: str = "", move: int = 0) -> None:
        row = self.listing.row(step.call.function.code, step.line)
        self.beats.append(Beat(kind, self.numbers[step.call], step.line, row, value, move))
        self.steps.append(step if kind == step.kind else step._replace(kind="line"))

    def _value(self, step: Step) -> str:
        if step.kind == "output":
            kept = clip(step.value, LONGEST_OUTPUT)
            return kept.encode(errors="replace").decode()
        if step.kind == "raise":
            if id(step.value) not in self._errors:  # one error may pass through many calls
                self._errors[id(step.value)] = clip(describe_error(step.value), 120)
            return self._errors[id(step.value)]
        is_given = step.kind == "return" and (step.value is not None or step.call.says_none)
        return self.texts.short(step.value) if is_given or step.kind == "yield" else ""

    def data(self) -> dict[str, Any]:
        """Equal calls share one entry of "labels", which is also how repeats are known."""
        recursive = {call.function for call in self.trace.recursive_calls}
        known: dict[Hashable, int] = {}
        labels: list[dict[str, Any]] = []
        calls = []
        for call in self.calls:
            parent = self.trace.callers.get(call)
            full, short = self.labels.full(call), self.labels.short(call)
            label = known.setdefault((call_key(call), full, short), len(labels))
            if label == len(labels):
                labels.append(
                    {
                        "name": clip(call.name, 30),
                        "full": full,
                        "recursive": call.function in recursive,
                        "short": short,
                        "named": self.labels.named(call),
                        "change": self.labels.change(call),
                        "args": self.variables.first_row(call),
                    }
                )
            is_shown = not (self.board and call.function.is_generator)
            result = self.labels.result(call, 18 if parent else 40) if is_shown else ""
            is_helper = int(self.labels.is_helper(call))
            calls.append([self.numbers[parent] if parent else -1, label, result, is_helper])
        return {
            "listing": self.listing.rows,
            "labels": labels,
            "calls": calls,
            "steps": [beat if beat.value or beat.move else beat[:4] for beat in self.beats],
            "variables": [
                [beat, self.numbers[call] if call else -1, row]
                for beat, call, row in self.variables.entries
            ],
            "given": self._given,
            "texts": self.texts.entries,
            "picture": self.view and {"title": self.view.title, **self.view.data()},
        }


def _acts_of(trace: Trace, moves: int) -> tuple[str, ...]:
    """The kinds of step at which the code makes a move, and does not just work out a result."""
    result = trace.result
    is_returned = _holds_moves(result) and (type(result) is str or len(result) == moves)
    return ("output", "yield") if is_returned else ("output", "yield", "probe")


def _follow_the_calls(trace: Trace, indices: list[int]) -> bool:
    """Whether the moves at these steps can be shown while the calls that return them run.

    They cannot if a call's result is dropped, or is joined in another order than the calls ran.
    """
    if indices != sorted(indices):
        return False
    steps = list(trace.steps()) if indices else []
    if not steps or steps[indices[0]].kind in _acts_of(trace, len(indices)):
        return True
    recursive = {call.function for call in trace.recursive_calls}
    made_before: dict[Call, int] = {}
    for index, step in enumerate(steps):
        made = bisect_right(indices, index)
        if step.kind == "call":
            made_before[step.call] = made
        elif step.kind == "return" and step.call.function in recursive:
            is_handed_a_list = any(type(value) is list for value in step.call.values)
            if _holds_moves(step.value) and made == made_before[step.call] and not is_handed_a_list:
                return False
    return True


def _holds_moves(result: Any) -> bool:
    return type(result) in (list, tuple, str) and len(result) > 0
