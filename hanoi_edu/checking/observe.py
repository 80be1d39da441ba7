"""The only part of a check that runs in the learner's process. JSON goes in, and JSON comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hanoi_edu.checking.hanoi import Evidence, observe_hanoi
from hanoi_edu.checking.recursion.constructs import constructs_in
from hanoi_edu.checking.recursion.idle_calls import Effect, effect_of_recursion
from hanoi_edu.checking.running.observations import (
    CodeFacts,
    Outcome,
    Request,
    observe_calls,
    prepared,
)
from hanoi_edu.checking.running.records import from_json, to_json
from hanoi_edu.checking.running.restraint import restrained

_TOWERS = [(n, "A", "B", "C") for n in (3, 4, 5)]


@dataclass(frozen=True)
class Seen:
    """All that a judge gets. A Hanoi function has `evidence`, and any other has `outcomes`."""

    code: CodeFacts
    constructs: list[str]
    outcomes: list[Outcome]
    evidence: Evidence | None
    recursed: bool
    effect_of_recursion: Effect  # "more" too if it was not tested


def examine(fn: Callable[..., Any], request: Request) -> Seen:
    with restrained(fn):
        return _examine(fn, request)


def _examine(fn: Callable[..., Any], request: Request) -> Seen:
    with prepared(fn, request.given) as reach:
        code, constructs = CodeFacts.of(reach), constructs_in(reach.codes)
        evidence = observe_hanoi(fn, must_return=request.must_return) if request.hanoi else None
    if evidence:
        outcomes, inputs, recursed = [], _TOWERS, evidence.recursed
    else:
        outcomes, inputs = observe_calls(fn, request).outcomes, request.inputs
        recursed = any(outcome.recursed for outcome in outcomes)
    finished = len(outcomes) == len(request.inputs) and not any(each.ending for each in outcomes)
    effect = effect_of_recursion(fn, inputs, request.given) if recursed and finished else "more"
    return Seen(code, constructs, outcomes, evidence, recursed, effect)


def observe(fn: Callable[..., Any], request_json: dict[str, Any]) -> dict[str, Any]:
    """What is Seen for a Request."""
    return to_json(examine(fn, from_json(Request, request_json)))
