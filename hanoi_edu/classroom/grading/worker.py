"""The student's process: it runs one answer at a time and reports what it saw, never a verdict.

It reads jobs from standard input and writes replies to standard output, one JSON line each.
Where there is fork, each job gets a new copy of this process; elsewhere a process does one job.
Every import here is paid for once for each student, so keep them light.
"""

import __future__

import ast
import builtins
import gc
import json
import linecache
import os
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn

import hanoi_edu
from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.running.guard import Refused, confine
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.source import compiled, function_in
from hanoi_edu.language import set_language

_SET_CHILD_SUBREAPER = 36
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag  # a notebook may have asked for them


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() cannot be answered during grading")


def _show_nothing(*values: Any, **options: Any) -> None:
    """What a notebook displays is not printed output, so a check does not see it there either."""


class _Shell:
    """What `get_ipython()` returns. Its methods, which run magics, do nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return _show_nothing


def _imitate_notebook(sources: Iterable[str]) -> None:
    vars(builtins).update(input=_no_input, display=_show_nothing, get_ipython=_Shell)
    if any("IPython" in source for source in sources):  # without a kernel, its functions print
        from IPython import display

        vars(display).update(display=_show_nothing, clear_output=_show_nothing)


def _set_limits(job: dict[str, Any]) -> None:
    """The teacher's process watches time and memory too; these limits just strike sooner."""
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_AS: job["memory"],
            resource.RLIMIT_FSIZE: job["file_size"],
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # macOS refuses a limit on address space
                resource.setrlimit(kind, (most, most))


def _run(job: dict[str, Any], channel: int) -> None:
    def reply(dumps: Any = json.dumps, **message: Any) -> None:
        data = (dumps(message) + "\n").encode()
        while data:
            data = data[os.write(channel, data) :]

    _set_limits(job)
    if "--basic" in sys.argv:
        confine(os.getcwd())
    set_language(job["language"])
    _imitate_notebook(job["cells"].values())
    main = type(sys)("__main__")
    sys.modules["__main__"], namespace = main, vars(main)
    namespace["he"] = hanoi_edu
    if given := (job["request"] or {}).get("given"):
        exec(compiled(given), namespace)
    for name, source in job["cells"].items():
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    error, refusal, recursion_limit = "", "", sys.getrecursionlimit()
    trees = {name: ast.parse(source) for name, source in job["cells"].items()}
    for index, (name, place) in enumerate(job["statements"]):
        reply(running=index)
        statement = trees[name].body[place]
        try:
            exec(compile(ast.Module([statement], []), name, "exec", _LAZY_ANNOTATIONS), namespace)
        except BaseException as failure:
            described = f"{type(failure).__name__}: {failure}"[:300]
            error = error or described
            refusal = described if isinstance(failure, Refused) else refusal
            if getattr(statement, "name", "") == job["name"]:  # no earlier version stands in
                namespace.pop(job["name"], None)
        sys.setrecursionlimit(max(recursion_limit, sys.getrecursionlimit()))
    reply(running=None)
    if job["request"] is None and job["name"] in namespace:
        reply(observation=repr(namespace[job["name"]])[:10_000])
    elif not (fn := function_in(namespace, job["name"])):
        reply(undefined=error)
    elif "question" in job:
        reply(observation=_tutor()(fn, job["question"]))
    else:
        with restrained(fn, is_confined=True):
            reply(observation=observe(fn, job["request"]), refusal=refusal)


def _tutor() -> Callable[..., Any]:
    """Only a wrong answer needs it."""
    from hanoi_edu.tutor.remote import answer

    return answer


def _run_in_copy(job: dict[str, Any], channel: int, jobs: int) -> None:
    """Run a job in a child, and end everything if the teacher's process goes away meanwhile."""
    assert sys.platform != "win32"
    child = os.fork()
    if child == 0:
        try:
            os.close(jobs)
            _run(job, channel)
        finally:
            os._exit(0)
    while not os.waitpid(child, os.WNOHANG)[0]:
        if select.select([jobs], [], [], 0.003)[0]:
            os.killpg(0, signal.SIGKILL)
    os.write(channel, b'\n{"ended": true}\n')


def _run_here(job: dict[str, Any], channel: int, jobs: int) -> NoReturn:
    """Run a job in this process and end it, or end it sooner if the teacher's process goes away."""

    def end_with_teacher() -> None:
        with suppress(OSError):
            os.read(jobs, 1)
        os._exit(1)

    threading.Thread(target=end_with_teacher, daemon=True).start()
    try:
        _run(job, channel)
    finally:
        os._exit(0)  # on Windows, closing `jobs` would wait for the read


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C must never look like an answer's error
    jobs, channel, nowhere = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    if sys.platform == "linux" and "--basic" in sys.argv:
        import ctypes

        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # No file of exercises can be loaded or imported without this, and they hold the solutions.
    sys.modules["hanoi_edu.exercises"] = None  # type: ignore[assignment]
    # The command line turned collection off for the imports. Frozen objects are not copied by fork.
    gc.freeze()
    gc.enable()
    can_fork = hasattr(os, "fork")
    os.write(channel, json.dumps({"ready": True, "forks": can_fork}).encode() + b"\n")
    for line in os.fdopen(jobs, "rb"):
        job = json.loads(line)
        if not can_fork:
            _run_here(job, channel, jobs)
        if "question" in job:
            _tutor()  # imported once, and not in each copy
        _run_in_copy(job, channel, jobs)
    os._exit(0)
