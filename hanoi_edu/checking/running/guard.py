"""See, and refuse, what code does outside its process: to files, processes and the network.

It rests on Python's audit events, so it stops accidents, and not code that means harm. Those events
leave out a file or a connection that is already open, for which see exposure.py.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from hanoi_edu.language import _

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# For each path that an event changes: its place among the arguments, and that of its `dir_fd`.
_FILE_EVENTS: dict[str, list[tuple[int, int | None]]] = {
    **dict.fromkeys(["os.remove", "os.rmdir"], [(0, 1)]),
    **dict.fromkeys(["os.mkdir", "os.chmod"], [(0, 2)]),
    **dict.fromkeys(["os.chown", "os.utime"], [(0, 3)]),
    **dict.fromkeys(["os.rename", "os.link"], [(0, 2), (1, 3)]),
    **dict.fromkeys(["_winapi.CopyFile2", "_winapi.CreateJunction"], [(1, None)]),
    "os.symlink": [(1, 2)],
    **dict.fromkeys(
        [
            "open", "os.truncate", "os.chflags", "os.setxattr", "os.removexattr", "os.mkfifo",
            "os.mknod", "shutil.rmtree", "sqlite3.connect", "_winapi.CreateFile",
        ],
        [(0, None)],
    ),
}  # fmt: skip
_OTHER_EVENTS = {
    "subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork",
    "os.forkpty", "os.startfile", "os.kill", "os.killpg", "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess", "_winapi.TerminateProcess", "webbrowser.open",
    "socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo",
    "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo", "syslog.syslog",
    "winreg.CreateKey", "winreg.DeleteKey", "winreg.DeleteValue", "winreg.SetValue",
}  # fmt: skip
# A check follows one thread only, so it counts the start of another as an act.
_THREAD_EVENTS = {"_thread.start_new_thread", "_thread.start_joinable_thread"}
_EVENTS = frozenset([*_FILE_EVENTS, *_OTHER_EVENTS, *_THREAD_EVENTS])
# These raise no audit event of their own in some versions of Python.
_UNAUDITED = ["os.mkfifo", "os.mknod", "_posixsubprocess.fork_exec", "_winapi.CopyFile2"]
_COMMAND_NOT_FOUND = 127

_watch: ContextVar[tuple[list[str], bool] | None] = ContextVar("watch", default=None)
_scratch: str | None = None


class Refused(PermissionError):
    """Raised in place of an act that the guard does not allow."""


@contextmanager
def watching(acts: list[str], refuse: bool) -> Iterator[None]:
    """Add to `acts` the name of each act of this thread outside the process."""
    _install()
    token = _watch.set((acts, refuse))
    try:
        yield
    finally:
        _watch.reset(token)


def confine(folder: str) -> None:
    """For the rest of this process, refuse every act but a change inside `folder`."""
    global _scratch
    _scratch = os.path.realpath(folder)
    for event in _UNAUDITED:
        module, name = event.split(".")
        if module == "os" or module.startswith("_win") == (os.name == "nt"):
            names = vars(import_module(module))
            names.update({name: _audited(event, names[name])} if name in names else {})
    # It reports failure by its result, and an answer that only clears the screen must go on.
    vars(os)["system"] = lambda command: _COMMAND_NOT_FOUND
    _forbid_attached_databases()
    _install()


def _forbid_attached_databases() -> None:
    """SQLite opens the file of an ATTACH by itself, with no audit event."""
    sqlite = import_module("_sqlite3") if find_spec("_sqlite3") else None
    if sqlite is None:
        return
    connect = sqlite.connect

    def connect_alone(*args: Any, **kwargs: Any) -> Any:
        connection = connect(*args, **kwargs)
        connection.setlimit(sqlite.SQLITE_LIMIT_ATTACHED, 0)
        return connection

    for module in filter(None, [sqlite, sys.modules.get("sqlite3")]):
        vars(module)["connect"] = connect_alone


def _audited(event: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        sys.audit(event, *args)
        return function(*args, **kwargs)

    return call


@cache
def _install() -> None:
    """A hook cannot be removed, and slows tracing down, so it is added only when it is needed."""
    sys.addaudithook(_on_event)


def _on_event(event: str, args: tuple[Any, ...]) -> None:
    if event not in _EVENTS or not ((watch := _watch.get()) or _scratch):
        return
    if event == "open" and (not args[2] & _WRITING or args[0] == os.devnull):
        return
    if sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
        return  # Python saves the bytecode of a module
    acts, refuse = watch or ([], False)
    acts.append(event)
    if refuse or (_scratch and not _stays_inside(event, args, _scratch)):
        message = _(
            "{act} is not allowed here. This code may not start a program, use the network, or "
            "change a file outside its own folder."
        )
        path = args[0] if event in _FILE_EVENTS and isinstance(args[0], str) else None
        raise Refused(message.format(act=event if path is None else f"{event}({path!r})"))


def _stays_inside(event: str, args: tuple[Any, ...], folder: str) -> bool:
    if event not in _FILE_EVENTS:
        return event in _THREAD_EVENTS
    if event == "open" and args[0] == folder:  # as `tempfile` does, to make a file in it
        return True
    return all(
        _is_inside(args[path], -1 if base is None else args[base], folder)
        for path, base in _FILE_EVENTS[event]
    )


def _is_inside(path: Any, dir_fd: int | None, folder: str) -> bool:
    if isinstance(path, int):  # a descriptor, which was checked when it was opened
        return True
    path = os.fsdecode(path)
    if dir_fd is not None and dir_fd >= 0:
        base = os.fstat(dir_fd)
        own = (at for at, *_entries in os.walk(folder) if os.path.samestat(os.stat(at), base))
        path = os.path.join(next(own, os.path.dirname(folder)), path)
    place = os.path.normcase(os.path.realpath(path.removeprefix("file:")))
    return place.startswith(os.path.normcase(folder) + os.sep)
