"""Protection in Gradescope's container, where grading starts as root and there is no bubblewrap."""

import ctypes
import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hanoi_edu.classroom.grading.sandbox import SOLUTION_FOLDERS, Sandbox

_NOBODY = 65534
# The smallest container has 768 MB. No answer runs while the files are read.
_ANSWER_BYTES = 448 * 2**20
_READING_BYTES = 600 * 2**20
_NETWORK_CALLS = (b"socket", b"io_uring_setup")
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000  # seccomp's actions


def lock_down(root: Path) -> Sandbox:
    """Close `root` to other users, and give up the network. Returns the sandbox for answers."""
    root.chmod(0o700)
    if not _give_up_network():
        print("seccomp is not available, so only the basic protection refuses the network.")
    return Sandbox.as_user(_NOBODY, _ANSWER_BYTES)


def hide_solutions() -> None:
    """The folders themselves stay open, as the search for catalogues passes through one."""
    for folder in filter(Path.is_dir, SOLUTION_FOLDERS):
        for path in folder.iterdir():
            path.chmod(0o700 if path.is_dir() else 0o600)


def _give_up_network() -> bool:
    """Make the kernel refuse new sockets to this process and its descendants, if it can."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))
    errors = [
        seccomp.seccomp_rule_add(rules, _FAIL_WITH | errno.EACCES, call, 0)
        for call in map(seccomp.seccomp_syscall_resolve_name, _NETWORK_CALLS)
    ]
    return not any([*errors, seccomp.seccomp_load(rules)])


@contextmanager
def memory_for_reading() -> Iterator[None]:
    """Inside this block, a huge notebook raises MemoryError before the container is killed."""
    assert sys.platform != "win32"
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (_READING_BYTES, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)
