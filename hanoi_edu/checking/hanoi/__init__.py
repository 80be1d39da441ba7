"""Judge a learner's own Hanoi function, in whatever style it is written."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hanoi_edu.checking import function_runs, programs
from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.checking.programs import Diagnosis, diagnose

__all__ = ["Diagnosis", "Evidence", "diagnose", "failing_arguments", "judge_hanoi", "observe_hanoi"]


@dataclass(frozen=True)
class Evidence:
    recursed: bool
    facts: Any


def observe_hanoi(fn: Callable[..., Any], must_return: bool = False) -> Evidence:
    seen = function_runs.observe(fn, {"kind": "Hanoi", "returns": must_return})
    return Evidence(seen["recursed"], seen)


def judge_hanoi(seen: Evidence, must_return: bool = False) -> Feedback:
    return programs.judge_hanoi(seen.facts["hanoi"])


def failing_arguments(seen: Evidence) -> tuple[Any, ...] | None:
    return None
