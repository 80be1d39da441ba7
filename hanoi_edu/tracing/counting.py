"""Run a function under a budget, and keep only its result, its output and the lines that ran."""

import os
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NoReturn

from hanoi_edu.tracing.budget import Budget, Stop, Timer
from hanoi_edu.tracing.function import has_silent_loop
from hanoi_edu.tracing.recorder import (
    LOOK_EVERY,
    SHALLOW,
    OutOfBudget,
    Rearm,
    Recorder,
    is_tidying,
    stack_test,
)

_UNCOUNTED = os.path.join(os.path.dirname(os.path.dirname(__file__)), ""), "<frozen"
_UNTIMED = 0.003  # seconds; most runs end sooner, and the CPU clock is slow to read


class CountingRecorder(Recorder):
    """A comprehension counts as a call. This package's code and Python's frozen modules do not.

    The budget's `calls` are not limited, as each call takes a step.
    """

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget, None, lines=True, variables=False)
        self.steps: list[tuple[str, int]] = []  # the file and the number of each line
        self.call_count = 0

    def _hooks(self, entry: CodeType | None) -> Any:
        budget, steps, is_full = self.budget, self.steps, stack_test()
        depth, unwinding, due = 0, False, perf_counter() + _UNTIMED
        timer: Timer | None = None

        def stop(frame: FrameType, reason: str) -> NoReturn:
            nonlocal unwinding
            self.stopped, unwinding = self.stopped or reason, True
            frame.f_trace = Rearm(frame, on_event, on_event)  # type: ignore[assignment]
            raise OutOfBudget

        def on_event(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal depth, due, timer
            if self.stopped is not None:
                is_working = self.stopped and event in ("line", "opcode")
                if is_working and not (unwinding and is_tidying(frame)):
                    stop(frame, self.stopped)
                return on_event
            hook: Any = on_event
            if event == "line":
                steps.append((frame.f_code.co_filename, frame.f_lineno))
                if len(steps) > budget.steps:
                    stop(frame, Stop.STEPS)
            elif event == "call" and frame.f_code.co_filename.startswith(_UNCOUNTED):
                hook = None
            elif event == "call":
                depth += 1
                self.call_count += 1
                if has_silent_loop(frame.f_code):
                    frame.f_trace_opcodes = True
                is_due = depth >= SHALLOW and depth % LOOK_EVERY == 0
                if depth > budget.depth or (is_due and is_full()):
                    stop(frame, Stop.DEPTH)
            elif event == "return":
                depth -= 1
            if perf_counter() > due:
                timer = timer or Timer(budget.seconds)
                if self.printed.tell() > budget.characters:
                    stop(frame, Stop.CHARACTERS)
                if reason := timer.check():
                    stop(frame, reason)
                due = timer.due
            return hook

        return on_event
