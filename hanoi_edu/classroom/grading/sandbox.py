"""The command line that starts a student's process, with as much protection as there is."""

import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hanoi_edu.language import OUR_FOLDER, _

MEMORY_BYTES = 1024 * 2**20
SCRATCH_BYTES = 32 * 2**20
_PACKAGE = Path(__file__).resolve().parents[2]
# The package's own folders that a student's code must not see. They hold the bank's solutions.
SOLUTION_FOLDERS = (_PACKAGE / "exercises", _PACKAGE / "examples", OUR_FOLDER.parent)
_BLOCKED_BY_APPARMOR = re.compile("(?i)permission|not permitted|uid map|RTM_NEWADDR|apparmor")
_START = (
    "import gc; gc.disable(); import os, sys; sys.path += sys.argv[1].split(os.pathsep); "
    "from hanoi_edu.classroom.grading.worker import main; main()"
)


def _libraries() -> list[str]:
    folders = [sysconfig.get_path("purelib"), *site.getsitepackages(), site.getusersitepackages()]
    usable = [f for f in folders if f in sys.path and f.endswith("-packages") and os.path.isdir(f)]
    return list(dict.fromkeys(map(os.path.realpath, usable)))


def _python() -> list[str]:
    # A virtual environment's Python is a link, or on Windows a program that starts the real one.
    is_windows = sys.platform == "win32"
    executable = vars(sys)["_base_executable"] if is_windows else os.path.realpath(sys.executable)
    path = os.pathsep.join([str(_PACKAGE.parent), *_libraries()])
    return [executable, "-I", "-S", "-X", "utf8", "-c", _START, path]


def environment(scratch: str) -> dict[str, str]:
    """Nothing of the teacher's, but for the one variable without which Windows starts nothing."""
    names = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], scratch)
    system = {"SYSTEMROOT": os.environ["SYSTEMROOT"]} if sys.platform == "win32" else {}
    return {**names, **system, "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg"}


def _bubblewrap(program: str, private: Iterable[Path]) -> list[str]:
    """An empty file system, with only Python and its libraries mounted into it, read-only."""
    visible = [
        *("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache"),
        *(os.path.realpath(os.path.join(sys.base_prefix, name)) for name in ("lib", "lib64")),
        *(_python()[0], *_libraries(), str(_PACKAGE)),
    ]
    command = [program, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    command += ["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]
    command += ["--size", str(SCRATCH_BYTES), "--tmpfs", "/scratch", "--chdir", "/scratch"]
    for path in dict.fromkeys(visible):
        command += ["--ro-bind-try", path, path]
    for secret in (*SOLUTION_FOLDERS, *(path.resolve() for path in private)):
        if secret.exists() and any(secret.is_relative_to(path) for path in visible):
            hidden = str(secret)
            cover = ["--tmpfs", hidden, "--remount-ro", hidden]
            command += cover if secret.is_dir() else ["--ro-bind", os.devnull, hidden]
    return [*command, "--remount-ro", "/", *_python()]


def _failure(command: list[str]) -> str:
    """Start the worker with no job, and say what went wrong, if anything did."""
    try:
        trial = subprocess.run(
            command,
            input=b"",
            capture_output=True,
            env=environment("/scratch"),
            timeout=60,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    lines = trial.stderr.decode(errors="replace").strip().splitlines()
    return "" if b"ready" in trial.stdout else (lines or [f"exit {trial.returncode}"])[-1]


@dataclass(frozen=True)
class Sandbox:
    command: list[str]
    isolated: bool
    failure: str = ""  # why an installed bubblewrap does not work
    program: str = "/usr/bin/bwrap"
    memory: int = MEMORY_BYTES  # for one answer
    user: int | None = None  # the number of the user and group to run as, which only root can set

    @classmethod
    def as_user(cls, user: int, memory: int) -> "Sandbox":
        """Basic protection, and the file permissions of another user."""
        return cls([*_python(), "--basic"], isolated=False, memory=memory, user=user)

    @classmethod
    def best(cls, private: Iterable[Path] = (), isolate: bool = True) -> "Sandbox":
        """Use bubblewrap if it works. The `private` paths stay hidden wherever they lie."""
        basic = [*_python(), "--basic"]
        if failure := _failure(basic):  # this also leaves compiled modules for a quick start
            raise OSError(_("Python cannot be started for grading: {error}").format(error=failure))
        program = shutil.which("bwrap") if isolate else None
        if program is None:
            return cls(basic, isolated=False)
        command = _bubblewrap(program, private)
        failure = _failure(command)
        if "--size" in failure:  # bubblewrap before 0.7 cannot limit the scratch folder
            del command[command.index("--size") : command.index("--size") + 2]
            failure = _failure(command)
        if failure:
            return cls(basic, False, failure, os.path.realpath(program))
        return cls(command, True)

    def describe(self) -> str:
        if self.isolated:
            return _(
                "Protection: bubblewrap. Student code has no network, and cannot see the key, "
                "other submissions or your files."
            )
        warning = _(
            "Protection: basic, without bubblewrap. Student code is refused the network, new "
            "processes, and changes outside its scratch folder. That stops accidents, and not a "
            "student who means harm. The code can read your files."
        )
        if not self.failure:
            return warning
        cause = _("bubblewrap is installed but does not work: {error}").format(error=self.failure)
        return "\n".join([warning, cause, *self._remedy()])

    def _remedy(self) -> list[str]:
        if not _BLOCKED_BY_APPARMOR.search(self.failure):
            return []
        advice = _(
            "On Ubuntu 24.04 and later, AppArmor blocks bubblewrap. To allow it, run these two "
            "commands once, and grade again:"
        )
        profile = f"abi <abi/4.0>, profile bwrap {self.program} flags=(unconfined) {{ userns, }}"
        return [
            advice,
            f"  echo {shlex.quote(profile)} | sudo tee /etc/apparmor.d/bwrap",
            "  sudo apparmor_parser -r /etc/apparmor.d/bwrap",
        ]
