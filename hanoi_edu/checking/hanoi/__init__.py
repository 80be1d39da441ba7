"""Judge a learner's own Hanoi function, in whatever style it is written.

Run: signature.py and calling_conventions.py guess how to call it, and recording.py calls it.
Read: attempts.py reads the moves of one guess, fitting.py picks the guess that fits best, and
observing.py makes HanoiEvidence of it. ambiguity.py and errors.py say when it cannot be trusted.
Judge: faults.py and plans.py find the mistake in the evidence. Explain: report.py words it.
"""

from hanoi_edu.checking.hanoi.evidence import HanoiEvidence
from hanoi_edu.checking.hanoi.observing import observe_hanoi
from hanoi_edu.checking.hanoi.report import failing_arguments, judge_hanoi

__all__ = ["HanoiEvidence", "failing_arguments", "judge_hanoi", "observe_hanoi"]
