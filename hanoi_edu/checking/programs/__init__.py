from hanoi_edu.checking.hanoi import Diagnosis, diagnose  # noqa: F401
from hanoi_edu.checking.hanoi.watch_moves import MoveLog, follow  # noqa: F401
from hanoi_edu.checking.programs.faults import FAULTS  # noqa: F401
from hanoi_edu.checking.programs.judging import judge_hanoi  # noqa: F401
from hanoi_edu.checking.programs.observing import observe


def observe_hanoi(fn):  # type: ignore[no-untyped-def]  # noqa
    return observe(fn, {})
