"""The only part of a check that runs in the learner's process. JSON goes in, and JSON comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hanoi_edu.checking import function_runs
from hanoi_edu.checking.hanoi import Evidence, observe_hanoi
from hanoi_edu.checking.running.observations import CodeFacts, Request, observe_calls, prepared
from hanoi_edu.checking.running.records import from_json, to_json


@dataclass(frozen=True)
class HanoiObservation:
    code: CodeFacts
    evidence: Evidence

    @property
    def recursed(self) -> bool:
        return self.evidence.recursed


def observe(fn: Callable[..., Any], request_json: dict[str, Any]) -> dict[str, Any]:
    """An Observation for a Request, or a HanoiObservation if the request asks for one."""
    if "kind" in request_json:  # until the judge has switched
        return function_runs.observe(fn, request_json)
    request = from_json(Request, request_json)
    if not request.hanoi:
        return to_json(observe_calls(fn, request))
    with prepared(fn, request.given) as reach:
        code = CodeFacts.of(reach)
        return to_json(HanoiObservation(code, observe_hanoi(fn, must_return=request.must_return)))
