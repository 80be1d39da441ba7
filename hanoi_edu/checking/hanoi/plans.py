"""Recover a program's plan from its moves alone, and say how it differs from the right one.

A recursive program's moves for n disks are its moves for n - 1 disks with the pegs renamed, and
single moves, in some order. That holds however it is written, so no source code is needed.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product, zip_longest
from typing import NamedTuple

from hanoi_edu.puzzle.classic import solve

SIZES = range(1, 6)
Pair = tuple[int, int]
PlanPart = tuple[int, ...]  # a move's two pegs, or the three pegs handed to a smaller call
STEPS = ("clear", "largest", "rebuild")
_PARTS: list[PlanPart] = [*product(range(3), repeat=3), *product(range(3), repeat=2)]
_MOST_PARTS, _MOST_PLANS = 4, 300


class PlanDifference(NamedTuple):
    """How a plan differs from the right one. The least costly difference is the likeliest."""

    cost: float
    fault: str  # of several, the one that spoils the smallest run first
    step: str  # one of STEPS, "smallest", or "" for the plan as a whole
    calls: int  # how many smaller calls show in the moves
    goal: int


class _Fault(NamedTuple):
    cost: float
    name: str
    step: str = ""


@cache
def shortest(n: int, start: int, goal: int) -> list[Pair]:
    pegs = dict(zip("ABC", (start, 3 - start - goal, goal), strict=True))
    return [(pegs[move.source], pegs[move.target]) for move in solve(n)]


def difference(
    moves: Sequence[Sequence[Pair]], start: int, goals: Sequence[int], targets_only: bool = False
) -> PlanDifference | None:
    """The smallest change to the right plan that gives these moves."""
    skip = int(targets_only)  # then the first peg of each move is left out
    seen: list[list[PlanPart]] = [
        [move[1:] if targets_only else move for move in run] for run in moves
    ]
    found = []
    plans = _plans(seen, [0] * (len(seen) - 1), skip, ()) if len(seen) > 1 else iter(())
    suspects = [_first_wrong_steps(moves, start, goal) for goal in goals]
    for plan in islice(plans, _MOST_PLANS):
        calls = sum(len(part) == 3 for part in plan)
        for preference, (goal, steps) in enumerate(zip(goals, suspects, strict=True)):
            for faults in filter(None, _comparisons(plan, seen[0], start, goal, skip)):
                shown = next((f for step in steps for f in faults if f.step == step), faults[0])
                cost = sum(fault.cost for fault in faults) + preference / 4
                found.append(PlanDifference(cost, shown.name, shown.step, calls, goal))
    return min(found, default=None)


def _first_wrong_steps(moves: Sequence[Sequence[Pair]], start: int, goal: int) -> list[str]:
    """The steps that can be to blame for the first wrong move of the smallest wrong run."""
    for n, run in enumerate(moves, 1):
        pairs = enumerate(zip_longest(run, shortest(n, start, goal)))
        stray = next((index for index, (made, right) in pairs if made != right), None)
        if stray is not None:
            largest = 2 ** (n - 1) - 1
            step = STEPS[(stray >= largest) + (stray > largest)]
            return ["smallest", "largest"] if n == 1 else [step, ""]
    return []


def _plans(
    seen: list[list[PlanPart]], places: list[int], skip: int, plan: tuple[PlanPart, ...]
) -> Iterator[tuple[PlanPart, ...]]:
    """Every list of parts that spells out each run from the run before it."""
    if all(place == len(run) for place, run in zip(places, seen[1:], strict=True)):
        yield plan
        return
    for part in _PARTS if len(plan) < _MOST_PARTS else ():
        reached = []
        for smaller, run, place in zip(seen, seen[1:], places, strict=False):
            piece = [part[skip:]]
            if len(part) == 3:
                piece = [tuple(part[peg] for peg in move) for move in smaller]
            if run[place : place + len(piece)] != piece:
                break
            reached.append(place + len(piece))
        else:
            if reached != places:
                yield from _plans(seen, reached, skip, (*plan, part))


@cache
def _right_plan(start: int, goal: int) -> list[PlanPart]:
    """Each smaller call swaps the spare with one other peg."""
    spare = 3 - start - goal
    swaps = {goal: spare, spare: goal}, {start: spare, spare: start}
    clear, rebuild = (tuple(swap.get(peg, peg) for peg in range(3)) for swap in swaps)
    return [clear, (start, goal), rebuild]


def _comparisons(
    plan: tuple[PlanPart, ...], first: list[PlanPart], start: int, goal: int, skip: int
) -> Iterator[list[_Fault]]:
    """Match the plan's parts to the three steps in every way, with the faults that each implies."""
    right = _right_plan(start, goal)
    calls, moves = ([-1, *(i for i, part in enumerate(plan) if len(part) == k)] for k in (3, 2))
    for places in product(calls, moves, calls):  # -1 leaves a step out
        if places[0] == places[2] >= 0:
            continue
        parts = [plan[place] if place >= 0 else None for place in places]
        used = [place for place in places if place >= 0]
        steps = zip(STEPS, parts, right, strict=True)
        faults = [_step_fault(*step) for step in steps if step[1] != step[2]]
        faults += [_Fault(1.3, "steps-out-of-order")] * (used != sorted(used))
        faults += [_Fault(1.3, "extra-moves")] * (len(plan) - len(used))
        # With 0 as the base case, the move for one disk is the middle step's.
        if first not in ([right[1][skip:]], [(parts[1] or ())[skip:]]):
            name = {0: "base-case-off-by-one", 1: "wrong-pegs-in-move"}.get(len(first))
            faults.append(_Fault(1.1, name or "extra-moves", "smallest"))
        yield faults


@cache
def _step_fault(step: str, part: PlanPart | None, right: PlanPart) -> _Fault:
    if part is None:
        return _Fault(1.3, "missing-step", step)
    if part == (0, 1, 2):
        return _Fault(1.0, "pegs-not-swapped", step)
    name = "wrong-pegs-in-call" if len(right) == 3 else "wrong-pegs-in-move"
    return _Fault(1.1 if len(set(part)) == len(part) else 1.2, name, step)
