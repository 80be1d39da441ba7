from hanoi_edu.checking.programs.following import MoveLog, follow  # noqa: F401
