"""Write down what a Hanoi function did, when it was called in the way that fits it best."""

import dis
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_edu.checking.hanoi.ambiguity import (
    doubt_about,
    lacks_instance,
    parameter_for_disks,
    unexplained_parameters,
)
from hanoi_edu.checking.hanoi.attempts import ConventionAttempt
from hanoi_edu.checking.hanoi.calling_conventions import (
    UNUSUAL,
    Convention,
)
from hanoi_edu.checking.hanoi.counts import reported_counts, works_out_a_result
from hanoi_edu.checking.hanoi.evidence import (
    MOST_MOVES,
    Doubt,
    HanoiEvidence,
    SeenCall,
    SeenMove,
    SeenMoves,
    SeenRun,
)
from hanoi_edu.checking.hanoi.fitting import best_attempt
from hanoi_edu.checking.hanoi.pegs import LETTERS
from hanoi_edu.checking.hanoi.recording import RETURNED, Recording
from hanoi_edu.checking.hanoi.results import texts_in
from hanoi_edu.checking.hanoi.signature import (
    NO_HINTS,
    CallingHints,
    innermost,
    meanings,
)
from hanoi_edu.checking.moves.model import ReadMove
from hanoi_edu.checking.moves.runs import RunsReading
from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.reach import Reach, is_learners_module
from hanoi_edu.checking.running.restraint import NotRepeatable, restrained
from hanoi_edu.checking.running.values import pack, unpack
from hanoi_edu.tracing.budget import Stop

_AS_LETTERS = str.maketrans("".join(UNUSUAL), "".join(LETTERS))


def observe_hanoi(
    fn: Callable[..., Any], must_return: bool = False, hints: CallingHints = NO_HINTS
) -> HanoiEvidence:
    """Run the function for 1 to 5 disks, and leave the learner's variables as they were."""
    if lacks_instance(fn):
        owner, method = fn.__qualname__.split(".")[-2:]
        return HanoiEvidence("no-instance", f"{owner}().{method}")
    reach = Reach(fn)
    with restrained(fn) as restraint:
        restraint.consider(fn)
        try:
            with reach.undisturbed(), restraint.repeating():
                attempt = best_attempt(fn, reach, hints)
                return _evidence(attempt, must_return) if attempt else HanoiEvidence("no-size")
        except NotRepeatable:
            return HanoiEvidence("acts-outside")
        except Exception as error:
            if not _is_raised_by_learner(error):
                raise
            return HanoiEvidence("unusual")


def _is_raised_by_learner(error: Exception) -> bool:
    """True if it comes from the learner's code, such as a property of a returned object."""
    frames = (frame for frame, _line in traceback.walk_tb(error.__traceback__))
    return any(is_learners_module(frame.f_globals.get("__name__")) for frame in frames)


def _evidence(attempt: ConventionAttempt, must_return: bool) -> HanoiEvidence:
    counts = _counts(attempt)
    doubt, follow_labels = doubt_about(attempt, counts, must_return), True
    detail = _detail(attempt, doubt)
    if not attempt.perfect and doubt != "ignores-n":
        # Moves that were read show that n is a number, so that test can be left out.
        with suppress(NotRepeatable) if attempt.is_read else nullcontext():
            if name := parameter_for_disks(attempt):
                doubt, detail = "size-is-no-number", name
    if not doubt:
        with suppress(NotRepeatable):
            attempt, follow_labels = _with_other_labels(attempt)
    returned = [r for r in attempt.readings if r.channel == RETURNED and attempt.is_perfect(r)]
    reading = returned[0] if must_return and returned else attempt.trusted
    if doubt == "no-moves" and attempt.reading and attempt.reading.complete:
        # Only their direction is in doubt, which an exercise with a fixed form settles.
        reading = attempt.reading if attempt.reading.labels == attempt.labels else reading
    made = reading.moves if reading else [[]] * len(attempt.runs)
    may_be_right = not doubt and not attempt.last.failed and (attempt.perfect or not reading)
    return HanoiEvidence(
        doubt,
        detail,
        _seen_call(attempt.fn, attempt.convention),
        replace(_seen_moves(attempt, reading), follow_labels=follow_labels),
        list(map(partial(_seen_run, attempt), attempt.runs, made, counts)),
        recursed=any(run.trace.recursive_calls for run in attempt.runs),
        branching=_branching(attempt.last),
        smaller_calls=_smaller_calls(attempt.last),
        returns_moves=_returns_moves(attempt.last),
        fails_for_zero=may_be_right and _fails_for_zero(attempt),
        results=_two_results(attempt) if must_return and may_be_right else [],
        is_lazy=attempt.last.trace.is_lazy,
    )


def _detail(attempt: ConventionAttempt, doubt: Doubt) -> str:
    if doubt == "joined-pegs" and attempt.reading:
        return attempt.reading.joined.translate(_AS_LETTERS)
    if doubt == "parameters":
        return ", ".join(unexplained_parameters(attempt))
    return attempt.readers_doubt if doubt == "no-moves" else attempt.layout.size or ""


def _counts(attempt: ConventionAttempt) -> list[list[int]]:
    reading = attempt.trusted
    made = list(map(len, reading.moves)) if reading else [2**run.n - 1 for run in attempt.runs]
    parameters = attempt.layout.parameters
    starts = [p.default for name, p in parameters.items() if "counter" in meanings(name)]
    slack = {0, *(start for start in starts if type(start) is int)}
    slack |= {-1 for variable in attempt.leftovers if type(variable.get()) is int}
    return reported_counts(attempt.runs, made, slack)


def _with_other_labels(attempt: ConventionAttempt) -> tuple[ConventionAttempt, bool]:
    """The attempt to judge, and whether the moves stay the same when the labels are rotated."""
    if not attempt.reading or not attempt.layout.pegs or set(attempt.labels) == set(UNUSUAL):
        return attempt, True
    if any(run.pegs or run.failed for run in attempt.runs):
        return attempt, True
    other = attempt.rotated()
    if not other.reading or other.perfect or not other.is_read:
        return attempt, True
    return other if attempt.perfect else attempt, other.reading.pairs == attempt.reading.pairs


def _fails_for_zero(attempt: ConventionAttempt) -> bool:
    """True if it never stops or crashes for 0 disks. A deliberate error does not count."""
    try:
        trace = attempt.record(0).trace
    except NotRepeatable:
        return False
    endless = trace.stopped not in (None, Stop.CLOCK)
    return endless or isinstance(trace.error, LookupError | TypeError)


def _two_results(attempt: ConventionAttempt) -> list[Any]:
    """What two runs in a row return for 2 disks, with nothing put back between them."""
    runs = (attempt.convention.record(attempt.fn, 2, attempt.reach) for _turn in range(2))
    try:
        return [unpack(pack(each.run.result)) for each in runs]
    except NotRepeatable:
        return [unpack(pack(attempt.runs[1].run.result))] * 2


def _seen_call(fn: Callable[..., Any], convention: Convention) -> SeenCall:
    layout = convention.layout
    passed = (layout.size, *layout.pegs, *layout.extras)
    return SeenCall(
        function=str(getattr(innermost(fn), "__name__", "f")),
        parameters=[name for name in layout.parameters if name in passed],
        size=layout.size or "",
        pegs=list(layout.pegs),
        labels=[] if convention.make_peg else [x for x in convention.labels if x not in UNUSUAL],
        given_lists=bool(convention.make_peg),
    )


def _seen_moves(attempt: ConventionAttempt, reading: RunsReading | None) -> SeenMoves:
    names = reading.labels if reading else attempt.labels or LETTERS
    labels = [] if set(names) == set(UNUSUAL) or attempt.convention.make_peg else list(names)
    if reading is None:
        lines = (line for run in attempt.runs for each in run.channels.values() for line in each)
        first = next((line.text.strip()[:80].translate(_AS_LETTERS) for line in lines), "")
        return SeenMoves("", labels, attempt.layout.start, attempt.layout.goals, odd_line=first)
    odd = reading.misspelt.translate(_AS_LETTERS)
    return SeenMoves(reading.channel, labels, *attempt.ends(reading), reading.by_disk, odd_line=odd)


def _seen_run(
    attempt: ConventionAttempt, run: Recording, made: list[ReadMove], counts: list[int]
) -> SeenRun:
    moves = [SeenMove(m.source, m.target, m.disk, _place(run, m.line)) for m in made[:MOST_MOVES]]
    seen, ending, trace = SeenRun(run.n, moves, counts), run.run.ending, run.trace
    if flaw := attempt.flaw_in(run):
        shown = "  ".join(str([disk for disk in peg if type(disk) is int]) for peg in flaw[1])
        seen = replace(seen, flaw=shown, place=_place(run, flaw[0]))
    if ending is None:
        return seen
    lines = (i for i in reversed(range(len(run.steps))) if run.steps[i].kind == "line")
    place = ending.place if ending.kind == "error" else _place(run, next(lines, 0))
    sizes = [call.args.get(attempt.layout.size or "") for call in trace.descent()][:6]
    return replace(
        seen,
        ending=replace(ending, error=ending.error.translate(_AS_LETTERS), call="", descent=[]),
        place=seen.place if flaw else place,
        sizes=[size for size in sizes if type(size) is int and abs(size) < 10**9],
        printed_lines=trace.output.count("\n"),
        took_from_empty_peg=_took_from_empty_peg(run),
        used_none_result=_used_none_result(run),
    )


def _took_from_empty_peg(run: Recording) -> bool:
    call = run.trace.failed_call
    if not call or not run.states or not isinstance(run.trace.error, IndexError):
        return False
    return not all(run.states[-1][1]) and bool({"pop", "popleft"} & {*call.function.code.co_names})


def _used_none_result(run: Recording) -> bool:
    call = run.trace.failed_call
    if not call or not isinstance(run.trace.error, TypeError | AttributeError):
        return False
    silent = any(c.function is call.function and c.result is None for c in call.children)
    return silent and works_out_a_result(call.function.code)


def _returns_moves(run: Recording) -> bool:
    yields = any(call.function.is_generator for call in run.trace.calls[:3])
    return yields or any(texts_in(call.result) for call in run.trace.recursive_calls[:50])


def _branching(run: Recording) -> int:
    """The most smaller calls that one call makes."""
    calls = run.trace.calls[:50]
    made = [sum(child.function is call.function for child in call.children) for call in calls]
    # A generator that is never read makes no calls, so its calls are counted in the code.
    for code in {call.function.code for call in calls if call.function.is_generator}:
        made.append(sum(step.argval == code.co_name for step in dis.get_instructions(code)))
    return max(made, default=0)


def _smaller_calls(run: Recording) -> list[Place]:
    """The two lines on which the outermost recursive function calls itself, or none."""
    first = run.trace.recursive_calls[:1]
    caller = next((call for call in run.trace.calls if first and first[0] in call.children), None)
    inner = [call for call in caller.children if call.function is caller.function] if caller else []
    starts = (i for i, step in enumerate(run.steps) if step.kind == "call" and step.call in inner)
    return [_place(run, index) for index in starts] if len(inner) == 2 else []


def _place(run: Recording, index: int) -> Place:
    """The line of a step. For the start of a call, or a step in a helper, the caller's line."""
    if not run.steps:
        return Place()
    step = run.steps[index]
    recursive = {call.function for call in run.trace.recursive_calls[:50]}
    if step.kind == "call" or (recursive and step.call.function not in recursive):
        earlier = reversed(run.steps[max(index - 40, 0) : index])
        step = next((s for s in earlier if s.kind == "line" and step.call in s.call.children), step)
    return Place.of(step)
