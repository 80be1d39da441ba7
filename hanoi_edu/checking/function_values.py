from hanoi_edu.checking.running.values import is_plain, pack, same, unpack  # noqa: F401
