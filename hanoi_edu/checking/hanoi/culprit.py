"""The line to blame for a fault, and the fault's name as far as evidence supports it."""

from typing import NamedTuple

from hanoi_edu.checking.hanoi.evidence import HanoiEvidence
from hanoi_edu.checking.hanoi.faults import FoundFault
from hanoi_edu.checking.hanoi.recording import PRINTED
from hanoi_edu.checking.running.call import Place

FAULTS_OF_A_CALL = ("pegs-not-swapped", "wrong-pegs-in-call")
# Faults that are inferred from the moves, although other slips can give the same moves.
_INFERRED = (
    *FAULTS_OF_A_CALL, "wrong-pegs-in-move", "hard-coded-moves", "steps-out-of-order",
    "missing-step", "result-dropped", "base-case-off-by-one",
)  # fmt: skip


class Culprit(NamedTuple):
    place: Place
    evidence: str = ""  # a sentence that says why, and names the line
    faults: tuple[str, ...] | None = None  # those that its repair fits, or None if it has none
    others: tuple[Place, ...] = ()  # further lines that the repair changes


def culprit_in_run(seen: HanoiEvidence, found: FoundFault) -> Culprit | None:
    """The line that the run alone shows: that of an error, or of the plan's wrong step."""
    run = found.run
    if run and run.ending and found.fault == "crash":  # a None was made by an earlier line
        return None if "NoneType" in run.ending.error else Culprit(run.place)
    if found.fault in FAULTS_OF_A_CALL:
        calls = dict(zip(("clear", "rebuild"), seen.smaller_calls, strict=False))
        return Culprit(calls[found.step]) if found.step in calls else None
    if run and found.fault == "wrong-pegs-in-move" and seen.moves.channel == PRINTED:
        middle = 2 ** (run.n - 1) - 1
        is_known = found.step in ("smallest", "largest") and len(run.moves) == 2 * middle + 1
        return Culprit(run.moves[middle].place) if is_known else None
    return None


def named_fault(found: FoundFault, culprit: Culprit | None) -> tuple[str, str]:
    """The fault and its step. An inferred fault is replaced if the repair contradicts it."""
    fitting = culprit.faults if culprit else None
    if found.fault not in _INFERRED or found.fault in (fitting or ()):
        return found.fault, found.step
    if fitting is None and not found.is_guess:
        return found.fault, found.step
    return fitting[0] if fitting else "wrong-moves", ""
