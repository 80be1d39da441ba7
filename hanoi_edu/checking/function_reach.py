from hanoi_edu.checking.running.reach import Reach  # noqa: F401
