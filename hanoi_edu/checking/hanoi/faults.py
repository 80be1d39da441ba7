"""Tell from the evidence which fault a Hanoi function has, and in which run it shows."""

from typing import NamedTuple

from hanoi_edu.checking.hanoi.evidence import HanoiEvidence, SeenRun
from hanoi_edu.checking.hanoi.plans import Pair, PlanDifference, difference, shortest
from hanoi_edu.checking.hanoi.recording import LISTS, RETURNED
from hanoi_edu.puzzle.replay import replay


class FoundFault(NamedTuple):
    goal: int
    fault: str = ""  # a key of HANOI_FAULTS, or "" if the function is right
    run: SeenRun | None = None  # the smallest that shows this fault
    step: str = ""  # the step of the plan that is at fault, if it is known
    is_guess: bool = False  # the number of moves is the only evidence for this fault


def moves_are_right(seen: HanoiEvidence, run: SeenRun, goal: int) -> bool:
    only_counts = not seen.moves.channel and bool(run.counts)
    return only_counts or run.pairs == shortest(run.n, seen.moves.start, goal)


def is_right(seen: HanoiEvidence, run: SeenRun, goal: int) -> bool:
    counted = set(run.counts) <= {2**run.n - 1}
    return not (run.ending or run.flaw) and counted and moves_are_right(seen, run, goal)


def final_peg(run: SeenRun, start: int) -> int | None:
    """Where the whole tower ends, if every move is legal and it ends in one piece."""
    played = replay(run.pairs, "ABC"[start] * run.n, names=range(3))
    pegs = set(played.board.position)
    return "ABC".index(pegs.pop()) if played.refused is None and len(pegs) == 1 else None


def find_fault(seen: HanoiEvidence) -> FoundFault:
    runs, last = seen.runs, seen.runs[-1]
    goal = max(seen.moves.goals, key=lambda peg: sum(moves_are_right(seen, r, peg) for r in runs))
    failed = [run for run in runs if not is_right(seen, run, goal)]
    if not failed:
        return FoundFault(goal)
    if last.ending and last.ending.kind != "error":
        return FoundFault(goal, "never-stops", last, last.ending.kind)
    if flawed := [run for run in runs if run.flaw]:
        return FoundFault(goal, "state-mishandled", flawed[0])
    if last.ending:
        found = _fault_before_error(seen, goal)
    elif all(moves_are_right(seen, run, goal) for run in runs):
        return FoundFault(goal, "miscount", failed[0])
    elif not seen.moves.follow_labels:
        quoted = set(seen.moves.labels) & set(seen.call.pegs)
        found = FoundFault(goal, "hard-coded-moves", step="quoted" if quoted else "")
    else:
        found = _fault_in_moves(seen, runs, goal)
    wrong = (run for run in runs if not moves_are_right(seen, run, found.goal))
    return found._replace(run=found.run or next(wrong, last))


def _fault_before_error(seen: HanoiEvidence, goal: int) -> FoundFault:
    """The fault of a run that raised. With lists for pegs, a wrong plan can cause the error."""
    *earlier, last = seen.runs
    error = last.ending.error if last.ending else ""  # its text affects only the question asked
    joins_tuple = all(word in error for word in ("concatenate", "list", "tuple"))
    crash = FoundFault(
        goal, "crash", last, "None" if last.used_none_result else "tuple" * joins_tuple
    )
    if seen.moves.channel != LISTS and not last.took_from_empty_peg:
        return crash
    if len(earlier) > 1 and not moves_are_right(seen, earlier[-1], goal):
        return _fault_in_moves(seen, earlier, goal)
    if not last.took_from_empty_peg:
        return crash
    if last.n == 1:
        fault = "base-case-off-by-one" if last.moves else "wrong-pegs-in-move"
        return FoundFault(goal, fault, last, "smallest")
    if last.n > 2:  # the moves for 2 disks show all but the spare pegs of the smaller calls
        return FoundFault(goal, "wrong-pegs-in-call", last)
    plans = [
        difference([earlier[0].pairs, moves], seen.moves.start, seen.moves.goals)
        for moves in _continuations(last, seen.moves.start, goal)
    ]
    plan = min(filter(None, plans), default=None)
    if plan is None or plan.calls < seen.branching:  # a smaller call worked on copies
        return FoundFault(goal, "state-mishandled", last)
    return FoundFault(plan.goal, plan.fault, None, plan.step)


def _continuations(run: SeenRun, start: int, goal: int) -> list[list[Pair]]:
    """The moves so far, then a move from an empty peg, then any end of the right solution."""
    heights = [run.n * (peg == start) for peg in range(3)]
    for source, target in run.pairs:
        heights[source] -= 1
        heights[target] += 1
    best = shortest(run.n, start, goal)
    return [
        [*run.pairs, (source, target), *best[cut:]]
        for source in range(3)
        for target in range(3)
        for cut in range(1, len(best) + 1)
        if not heights[source] and source != target and cut > len(run.moves)
    ]


def _fault_in_moves(seen: HanoiEvidence, runs: list[SeenRun], goal: int) -> FoundFault:
    read = seen.moves
    plan = difference([run.pairs for run in runs], read.start, read.goals, read.by_disk)
    calls_unseen = seen.branching > (plan.calls if plan else 0)
    too_few = len(runs[-1].moves) < 2 ** runs[-1].n - 1
    counts_only = not read.channel and any(run.counts for run in runs)
    if counts_only or (
        seen.returns_moves and too_few and (calls_unseen or read.channel != RETURNED)
    ):
        return FoundFault(goal, "result-dropped")
    if found := _solves_another_task(seen, runs, goal):
        return found
    if read.channel == LISTS and (not seen.recursed or (plan and calls_unseen)):
        return FoundFault(goal, "state-mishandled")
    return _fault_in_plan(seen, runs, goal, plan)


def _solves_another_task(seen: HanoiEvidence, runs: list[SeenRun], goal: int) -> FoundFault | None:
    """The fault of a function that solves another size, reaches another peg, or takes detours."""
    start, goals = seen.moves.start, seen.moves.goals
    others = [goal, 3 - start - goal]
    for peg in others:
        for shift, least in ((-1, 0), (-1, 1), (1, 0)):
            if all(run.pairs == shortest(max(run.n + shift, least), start, peg) for run in runs):
                return FoundFault(peg if peg in goals else goal, "base-case-off-by-one")
    if all(run.pairs in [shortest(run.n, start, peg) for peg in others] for run in runs):
        return FoundFault(goal, "wrong-goal-peg")
    end, *other_ends = {final_peg(run, start) for run in runs}
    if not other_ends and end is not None and end in others:
        return FoundFault(end if end in goals else goal, "extra-moves")
    return None


def _fault_in_plan(
    seen: HanoiEvidence, runs: list[SeenRun], goal: int, plan: PlanDifference | None
) -> FoundFault:
    made, needed = len(runs[-1].moves), 2 ** runs[-1].n - 1
    if not seen.moves.channel:
        return FoundFault(goal, "missing-step", step="largest" if seen.recursed else "")
    has_answers = made > 1 or sum(moves_are_right(seen, run, goal) for run in runs) > 1
    if not seen.recursed and made <= len(runs[-2].moves) and has_answers:
        return FoundFault(goal, "hard-coded-moves")
    if plan:
        return FoundFault(plan.goal, plan.fault, step=plan.step)
    if made == needed:
        fault = "wrong-pegs-in-call" if seen.recursed else "wrong-pegs-in-move"
        # If the moves for 2 disks are right, so is the line that makes a move.
        is_known = not seen.recursed or moves_are_right(seen, runs[1], goal)
        return FoundFault(goal, fault, is_guess=not is_known)
    if made < needed:
        return FoundFault(
            goal,
            "missing-step",
            step="by hand" if seen.branching == 1 else "",
            is_guess=seen.branching > 1,
        )
    return FoundFault(goal, "extra-moves")
