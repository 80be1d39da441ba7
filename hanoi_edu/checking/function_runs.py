"""Run a learner's function on the requested inputs, and write down what happened as JSON.

This is the only part of a check that runs in the learner's process. It knows no right answer.
"""

import linecache
import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from hanoi_edu.checking.function_reach import Reach
from hanoi_edu.checking.function_values import pack, unpack
from hanoi_edu.checking.programs import diagnose, observe_hanoi
from hanoi_edu.checking.running.source import blank_lines, define
from hanoi_edu.checking.running.values import MOST_ITEMS
from hanoi_edu.drawing.labels import call_key
from hanoi_edu.puzzle.solution import Solution
from hanoi_edu.tracing.budget import Budget
from hanoi_edu.tracing.record import Trace, describe_error, record

FORMAT = 1  # of requests and observations
_BUDGET = Budget(characters=1_000_000)
_CALLS_SHOWN = 5


__all__ = ["FORMAT", "blank_lines", "define", "observe"]


def observe(fn: Callable[..., Any], request: dict[str, Any]) -> dict[str, Any]:
    """What `fn` does with each input, up to the first that ends badly or takes too many calls."""
    reach = Reach(fn)
    sizes = list(map(len, reach.containers))
    seen: dict[str, Any] = {
        "format": FORMAT,
        "solvers": sorted(reach.solvers),
        "blanks": [line for source in reach.sources for line in blank_lines(source)],
        "names_itself": reach.names_itself,
        "uses_caret": reach.uses_caret,
        "warm_memo": any(sizes),
        "runs": [],
    }
    with reach.undisturbed():
        if request["kind"] == "Hanoi":
            evidence = observe_hanoi(fn)
            if request["returns"] and evidence.get("channel") == "printed":
                seen["only_prints"] = diagnose(fn, moves="returned").verdict != "correct"
            if request["returns"]:
                seen["list_fault"] = _list_fault(fn)
            return {**seen, "hanoi": evidence, "recursed": evidence["recursed"]}
        for packed, most_calls in zip(request["inputs"], request["most_calls"], strict=True):
            reach.clear_caches()
            carried = list(map(len, reach.containers)) != sizes
            run = {**_run(fn, unpack(packed)), "carried": carried}
            seen["runs"].append(run)
            if run["error"] or run["stopped"] or run["calls"] > (most_calls or math.inf):
                break
    return {**seen, "recursed": any(run["recursed"] for run in seen["runs"])}


def _list_fault(fn: Callable[..., Any]) -> str | None:
    """A key of LIST_FAULTS, if the list that `fn` returns is not a plain list of its moves."""
    lists = (list, tuple)
    result = record(fn, (2, *"ABC"), budget=_BUDGET).result
    moves = list(result) if type(result) in lists else []
    inner = [item for item in moves if type(item) in lists]
    if any(not item or any(type(part) in lists for part in item) for item in inner):
        return "nested"
    if any(type(item) is str and len(item) == 1 for item in moves):
        return "flat"
    again = record(fn, (2, *"ABC"), budget=_BUDGET).result
    return "kept" if type(again) is list and len(again) > len(moves) else None


def _run(fn: Callable[..., Any], args: tuple[Any, ...]) -> dict[str, Any]:
    trace = ending = record(fn, args, budget=_BUDGET)
    if isinstance(trace.result, Iterator | Solution):
        ending = record(lambda: list(islice(trace.result, MOST_ITEMS)), budget=_BUDGET)
    repeated = {call.function for call in trace.recursive_calls}
    counts = Counter(call.function for call in trace.calls if call.function in repeated)
    early = [call for call in trace.calls[:200] if call.function in repeated]
    failed = ending.error or ending.stopped
    descent = islice(trace.descent(), _CALLS_SHOWN) if trace.stopped == "depth" else ()
    # The innermost call that gave None, of a function whose other calls need its value.
    silent = [
        call
        for call in trace.calls
        if call.returned and call.result is None and call.function in repeated
    ]
    return {
        "result": None if failed else pack(ending.result),
        "output": trace.output[: 2000 if failed else None],
        "error": describe_error(ending.error) if ending.error and not ending.stopped else None,
        "stopped": ending.stopped,
        "started": bool(trace.calls),
        "recursed": bool(repeated),
        # Helpers are not counted, so that splitting the work among them costs nothing.
        "calls": max(counts.values(), default=1),
        "repeats": len(set(map(call_key, early))) < len(early),
        "widest": max((len(call.children) for call in trace.calls), default=0),
        "descent": [repr(call) for call in descent],
        "failed_call": repr(trace.failed_call) if trace.failed_call else None,
        "line": _failed_line(trace) if trace.error and not trace.stopped else "",
        "silent_call": repr(silent[-1]) if silent else None,
    }


def _failed_line(trace: Trace) -> str:
    for step in trace.steps():
        if step.kind == "raise" and step.call is trace.failed_call:
            return linecache.getline(step.call.function.code.co_filename, step.line).strip()
    return ""
