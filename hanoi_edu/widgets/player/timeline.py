"""Turn a Trace and its moves into the lists that the player's script reads."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, NamedTuple

from hanoi_edu.checking.programs import MoveLog
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.labels import (
    ShortLabels,
    call_key,
    clip,
    full_label,
    has_result,
    tight,
)
from hanoi_edu.puzzle.rules import Board, Rules
from hanoi_edu.tracing.record import Call, Step, Trace, describe, describe_error
from hanoi_edu.widgets.player.source import Listing
from hanoi_edu.widgets.player.variables import VariableLog, first_row

MOST_STEPS = 40_000
LONGEST_OUTPUT = 300  # characters kept of what one step prints
PEGS = "ABC"


class Beat(NamedTuple):
    """One step of the player. The kinds are a Step's, and "move", "stop" and "cut"."""

    kind: str
    call: int
    line: int
    row: int  # in the listing
    value: str = ""  # what was printed, returned, yielded or raised
    move: int = 0  # its number, from 1


class Timeline:
    def __init__(self, trace: Trace, log: MoveLog | None, rules: Rules) -> None:
        self.trace, self.log, self.rules = trace, log, rules
        self.calls: list[Call] = []
        self.beats: list[Beat] = []
        self.moves: list[tuple[int, int, int]] = []  # source, target, and the disk or 0
        self.refusal = ""  # why the first illegal move is illegal
        self.names = [clip(str(name), 14) for name in log.names] if log else []
        self._board = self.board_after(0)
        self._errors: dict[int, str] = {}
        self._numbers: dict[Call, int] = {}
        functions = dict.fromkeys(call.function for call in trace.calls[:MOST_STEPS])
        self.listing = Listing(function.code for function in functions)
        self.variables = VariableLog(trace)
        self._read_steps()

    def board_after(self, count: int) -> Board:
        board = Board(PEGS[self.log.start] * self.log.disks if self.log else "", self.rules)
        for source, target, disk in self.moves[:count]:
            if disk:
                board.move(PEGS[source], PEGS[target])
        return board

    def _read_steps(self) -> None:
        moves_at = defaultdict(list)
        for index, source, target in self.log.moves[:MOST_STEPS] if self.log else ():
            moves_at[index].append((source, target))
        for index, step in enumerate(self.trace.steps()):
            if step.kind == "call":
                self._numbers[step.call] = len(self.calls)
                self.calls.append(step.call)
            self.variables.read(step, len(self.beats))
            row = self.listing.row(step.call.function.code, step.line)
            beat = Beat(step.kind, self._numbers[step.call], step.line, row, self._value(step))
            moves = moves_at.get(index, ())
            # Printing a move and making it are one step.
            printed = beat.value if step.kind == "output" and len(moves) == 1 else ""
            if step.kind != "probe" and not printed:
                self.beats.append(beat)
            for source, target in moves:
                self.moves.append((source, target, self._play(source, target)))
                self.beats.append(beat._replace(kind="move", value=printed, move=len(self.moves)))
            if len(self.beats) > MOST_STEPS:
                self.beats.append(self.beats[-1]._replace(kind="cut", value="", move=0))
                return
        if self.trace.truncated and self.beats:
            failed = self._numbers.get(self.trace.failed_call or self.calls[0])
            last = next(beat for beat in reversed(self.beats) if beat.call == failed)
            self.beats.append(last._replace(kind="stop", value="", move=0))

    def _value(self, step: Step) -> str:
        if step.kind == "output":
            kept = clip(step.value, LONGEST_OUTPUT)
            return kept.encode(errors="replace").decode()
        if step.kind == "raise":
            if id(step.value) not in self._errors:  # one error may pass through many calls
                self._errors[id(step.value)] = clip(describe_error(step.value), 120)
            return self._errors[id(step.value)]
        if step.kind == "yield" or (step.kind == "return" and step.value is not None):
            return describe(step.value)
        return ""

    def _play(self, source: int, target: int) -> int:
        """Make a move and give its disk. From the first illegal move on, give 0."""
        if self.refusal:
            return 0
        names = self.names[source], self.names[target]
        self.refusal = self._board.refusal(PEGS[source], PEGS[target], names) or ""
        return 0 if self.refusal else self._board.move(PEGS[source], PEGS[target]).disk

    def roles(self, call: Call) -> list[str]:
        """For each peg, the parameter that holds its name in this call."""
        held = {
            str(value): name
            for name, value in reversed(call.args.items())
            if name != self._size_parameter() and (type(value) is str or _is_small(value))
        }
        return [clip(held.get(name, ""), 16) for name in self.names]

    def _size_parameter(self) -> str | None:
        """The name of the parameter that holds the number of disks."""
        for call in self.calls[:3] if self.log else ():
            for name, value in call.args.items():
                if _is_small(value) and self.log and value == self.log.disks:
                    return name
        return None

    def data(self) -> dict[str, Any]:
        """Equal calls share one entry of "labels", which is also how repeats are known."""
        short, size_name = ShortLabels(self.trace), self._size_parameter()
        parents = {child: call for call in self.calls for child in call.children}
        recursive = {call.function for call in self.trace.recursive_calls}
        known: dict[Hashable, int] = {}
        labels: list[dict[str, Any]] = []
        calls = []
        for call in self.calls:
            parent = parents.get(call)
            label = known.setdefault(call_key(call), len(labels))
            if label == len(labels):
                size = call.args.get(size_name or "")
                labels.append(
                    {
                        "name": clip(call.name, 30),
                        "full": full_label(call, name_dicts=True),  # the frame shows their content
                        "recursive": call.function in recursive,
                        "short": short.of_arguments(call),
                        "args": first_row(call),
                        "roles": self.roles(call),
                        "size": size if _is_small(size) else None,
                    }
                )
            shown = has_result(call) and not (self.log and call.function.is_generator)
            result = tight(call.result, 18 if parent else 40) if shown else ""
            calls.append([self._numbers[parent] if parent else -1, label, result])
        return {
            "listing": self.listing.rows,
            "labels": labels,
            "calls": calls,
            "steps": [beat if beat.value or beat.move else beat[:4] for beat in self.beats],
            "variables": [
                [beat, self._numbers[call] if call else -1, row]
                for beat, call, row in self.variables.entries
            ],
            "board": self._board_data() if self.log else None,
        }

    def _board_data(self) -> dict[str, Any]:
        start = self.board_after(0)
        return {
            "svg": draw_board(start, names=self.names, roles=[""] * 3).svg,
            "names": self.names,
            "stacks": list(start.stacks.values()),
            "moves": self.moves,
            "refusal": self.refusal,
        }


def _is_small(value: Any) -> bool:
    return type(value) is int and abs(value) < 10**6
