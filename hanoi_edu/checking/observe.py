"""The only part of a check that runs in the learner's process. JSON goes in, and JSON comes out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

from hanoi_edu.checking.hanoi import HanoiEvidence, observe_hanoi
from hanoi_edu.checking.recursion.constructs import constructs_in
from hanoi_edu.checking.recursion.debugging import debugging_in
from hanoi_edu.checking.recursion.idle_calls import Effect, effect_of_recursion
from hanoi_edu.checking.running.call import Ending, run
from hanoi_edu.checking.running.memos import empty_memos
from hanoi_edu.checking.running.observations import (
    CodeFacts,
    Outcome,
    OwnWork,
    Request,
    observe_calls,
    prepared,
    source_names,
)
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.records import Phrase, from_json, to_json
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.values import fresh

_TOWERS = [(n, "A", "B", "C") for n in (3, 4, 5)]


@dataclass(frozen=True)
class UnmadeInput:
    """The learner's own class failed to make an input, so nothing was tried."""

    number: int
    ending: Ending


@dataclass(frozen=True)
class Seen:
    """All that a judge gets. A Hanoi function has `evidence`, and any other has `outcomes`."""

    code: CodeFacts
    constructs: list[str]
    for_debugging: list[str]  # the constructs and names that only serve to show values
    emptied_memos: list[Phrase] | None  # None if there may be one that could not be emptied
    outcomes: list[Outcome]
    evidence: HanoiEvidence | None
    recursed: bool
    recursed_itself: bool  # within its OwnWork
    effect_of_recursion: Effect  # "more" too if it was not tested
    unmade: UnmadeInput | None = None


def examine(fn: Callable[..., Any], request: Request) -> Seen:
    tried = replace(request, inputs=_TOWERS) if request.hanoi else request
    with restrained(fn), prepared(fn, request.given, request.classes) as reach:
        code = CodeFacts.of(reach, OwnWork(fn, reach, request.siblings))
        constructs = constructs_in(reach.codes)
        if request.classes and (unmade := _unmade_input(reach, request)):
            return Seen(code, constructs, [], [], [], None, False, False, "more", unmade)
        for_debugging = _for_debugging(reach, request.function.rpartition(".")[2])
        memos = empty_memos(fn, reach, tried)
        evidence = observe_hanoi(fn, must_return=request.must_return) if request.hanoi else None
        outcomes = [] if evidence else observe_calls(fn, request).outcomes
        recursed = evidence.recursed if evidence else any(each.recursed for each in outcomes)
        itself = evidence.recursed if evidence else any(each.recursed_itself for each in outcomes)
        finished = sum(not each.ending for each in outcomes) == len(request.inputs)
        if outcomes:  # the other inputs make no recursive call that could be skipped
            inputs = compress(request.inputs, (each.recursed_itself for each in outcomes))
            tried = replace(request, inputs=list(inputs))
        effect = effect_of_recursion(fn, tried) if itself and finished else "more"
    return Seen(
        code, constructs, for_debugging, memos, outcomes, evidence, recursed, itself, effect
    )


def _unmade_input(reach: Reach, request: Request) -> UnmadeInput | None:
    names = source_names(reach, request.given)
    try:
        for number, args in enumerate(request.inputs):
            if ending := run(fresh, [args, names]).ending:
                return UnmadeInput(number, ending)
        return None
    finally:
        reach.restore()


def _for_debugging(reach: Reach, function: str) -> list[str]:
    offsets = debugging_in(reach, function)
    if not any(offsets.values()):
        return []
    working = {*constructs_in(reach.codes, offsets), *reach.names_without(offsets)}
    return sorted({*constructs_in(reach.codes), *reach.names} - working)


def observe(fn: Callable[..., Any], request_json: dict[str, Any]) -> dict[str, Any]:
    """What is Seen for a Request."""
    return to_json(examine(fn, from_json(Request, request_json)))
