"""What the tutor has found out, before it is put into words."""

from dataclasses import dataclass

from hanoi_edu.checking.running.call import Place
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tutor.trials import Trial


@dataclass(frozen=True)
class Finding:
    fault: str  # a key of RECURSION_FAULTS
    trial: Trial  # the run that shows it
    call: Call | None  # the call to blame
    place: Place | None  # None if the line is not known
    is_confirmed: bool = False  # that line raised the error, or an edit of it mends every input
    variable: str = ""  # the one that carries something from run to run
    first_trial: Trial | None = None  # the same input, before anything was left behind
