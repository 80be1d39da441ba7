"""What the tutor has found out, with the facts that support it."""

from dataclasses import dataclass

from hanoi_edu.checking.running.call import Place
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tutor.trial import Trial


@dataclass(frozen=True)
class Finding:
    fault: str | None  # a key of RECURSION_FAULTS, or None if the runs show no kind
    trial: Trial  # the run that shows it
    call: Call | None = None  # the call to blame
    place: Place | None = None  # None if the line is not known
    is_confirmed: bool = False  # the run shows it by itself, or an edit mends every input
    facts: tuple[str, ...] = ()  # sentences on what happened, already translated
    question: str = ""  # in place of the usual one for this kind of fault
    headline: str = ""  # in place of the judge's headline and details
    is_evident: bool = False  # no search was needed, and no question is
