"""The teacher's end of a student's process: hand it answers, hold it to limits, and end it."""

import json
import math
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

import psutil

from hanoi_edu.classroom.grading.sandbox import SCRATCH_BYTES, Sandbox, environment
from hanoi_edu.language import _

MAX_REPLY_BYTES = 8_000_000
MAX_PROCESSES = 16
_START_SECONDS = 60
_WATCH_SECONDS = 0.05
_LONGEST_TICK = 0.5  # a longer gap between two looks means that this process was paused too
_MOST_SLOWDOWN = 20  # of the clock against CPU time, on a busy computer


@dataclass(frozen=True)
class JobOutcome:
    """One of: an observation; `stopped`, which names a limit or "crash"; or neither.

    The limit "time" is CPU time. "clock" means waiting, which says nothing about the answer.
    """

    observation: Any = None
    stopped: str = ""
    statement: int | None = None  # the one that was running, if the function was not yet reached
    error: str = ""  # the first error of any statement, if the function never came to exist
    refusal: str = ""  # the guard's error, if it stopped a statement before the observation


def _forward(stream: IO[bytes], lines: "queue.Queue[bytes]", wanted: threading.Event) -> None:
    with stream:
        while wanted.is_set():
            line = stream.readline(MAX_REPLY_BYTES + 1)
            while wanted.is_set():
                with suppress(queue.Full):
                    lines.put(line, timeout=_WATCH_SECONDS)
                    break
            if not line:
                return


class _Stopwatch:
    """The CPU time of a job, and how long it has waited without using any."""

    def __init__(self, processes: Iterable[psutil.Process]) -> None:
        self.used: dict[int, float] = {}
        self.before = self._read(processes)
        self.cpu = self.waited = self.awake = 0.0
        self.last_look = time.monotonic()

    def _read(self, processes: Iterable[psutil.Process]) -> float:
        for process in processes:
            with suppress(psutil.Error):
                times = process.cpu_times()
                self.used[process.pid] = times.user + times.system
        return sum(self.used.values())

    def look(self, processes: Iterable[psutil.Process]) -> None:
        cpu, now = self._read(processes) - self.before, time.monotonic()
        tick = min(now - self.last_look, _LONGEST_TICK)
        self.awake += tick
        self.waited += tick if cpu == self.cpu else 0
        self.cpu, self.last_look = cpu, now


def _own_process_group() -> dict[str, Any]:
    """Options that keep the teacher's Ctrl+C away from a student's process."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def _as_user(user: int | None, folder: str) -> dict[str, Any]:
    """Give `folder` to this user, and return the options that start a process as them."""
    if user is None:
        return {}
    os.chmod(os.path.dirname(folder), 0o711)
    shutil.chown(folder, user, user)
    return {"user": user, "group": user, "extra_groups": []}


class Runner:
    """Runs the answers of one student. Use it in a `with` block.

    `seconds` is the CPU time for one job. After `total_seconds` on the clock, every job is stopped.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        seconds: float,
        scratch_root: str | None = None,
        total_seconds: float = math.inf,
    ) -> None:
        self.sandbox, self.seconds, self.scratch_root = sandbox, seconds, scratch_root
        self.deadline = time.monotonic() + total_seconds
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _start(self) -> None:
        self.scratch = tempfile.TemporaryDirectory(
            dir=self.scratch_root, ignore_cleanup_errors=True
        )
        folder = os.path.join(self.scratch.name, "work")  # its parent holds nothing else
        os.mkdir(folder)
        self.lines: queue.Queue[bytes] = queue.Queue(maxsize=4)
        self.listening = threading.Event()
        self.listening.set()
        self.process = subprocess.Popen(
            self.sandbox.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment("/scratch" if self.sandbox.isolated else folder),
            **_own_process_group(),
            **_as_user(self.sandbox.user, folder),
        )
        self.root = psutil.Process(self.process.pid)
        self.seen: set[psutil.Process] = set()
        self.pids: set[int] = set()  # of the whole computer, at the last look
        self.family: list[psutil.Process] = []
        arguments = (self.process.stdout, self.lines, self.listening)
        threading.Thread(target=_forward, args=arguments, daemon=True).start()
        try:
            self.forks = json.loads(self.lines.get(timeout=_START_SECONDS))["forks"]
        except (queue.Empty, ValueError):
            raise OSError(_("The process for running the answers did not start.")) from None
        self.at_rest = set(self._family())

    def _family(self) -> list[psutil.Process]:
        """The process and its descendants. They are remembered, in case they become orphans."""
        before, self.pids = self.pids, set(psutil.pids())
        self.family = [member for member in self.family if member.pid in self.pids]
        if not self.pids <= before:  # finding descendants is slow, as it reads every process
            with suppress(psutil.Error):
                self.family = [self.root, *self.root.children(recursive=True)]
                self.seen.update(self.family)
        return self.family

    def stop(self) -> None:
        """End the process. The next job starts a new one."""
        if self.process is None:
            return
        process, self.process = self.process, None
        self.listening.clear()
        self._family()
        for member in self.seen:
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        with suppress(OSError):
            assert process.stdin
            process.stdin.close()
        process.wait()
        self.scratch.cleanup()

    def _working(self, family: list[psutil.Process]) -> set[psutil.Process]:
        """The processes that run the job. A process that forks only waits for its copy."""
        return set(family) - self.at_rest if self.forks else set(family)

    def _over_limit(self, watch: _Stopwatch) -> str:
        family, memory = self._family(), 0
        for member in family:
            with suppress(psutil.Error):
                memory += member.memory_info().rss
        if len(family) > len(self.at_rest) + MAX_PROCESSES:
            return "processes"
        if memory > self.sandbox.memory:
            return "memory"
        watch.look(self._working(family))
        if watch.cpu > self.seconds:
            return "time"
        is_stuck = watch.waited > self.seconds or watch.awake > _MOST_SLOWDOWN * self.seconds
        return "clock" if is_stuck or time.monotonic() >= self.deadline else ""

    def run(self, job: dict[str, Any]) -> JobOutcome:
        """Raises OSError only if the fault is not the student's."""
        if time.monotonic() >= self.deadline:
            return JobOutcome(stopped="clock")
        if self.process is None:
            self._start()
        assert self.process and self.process.stdin
        job = {**job, "memory": self.sandbox.memory, "file_size": SCRATCH_BYTES}
        self.process.stdin.write(json.dumps(job).encode() + b"\n")
        self.process.stdin.flush()
        outcome = self._listen()
        if outcome.stopped or not self.forks or set(self._family()) != self.at_rest:
            self.stop()
        return outcome

    def _listen(self) -> JobOutcome:
        watch = _Stopwatch(self._working(list(self.at_rest)))
        next_look = time.monotonic() + _WATCH_SECONDS
        statement, received, outcome, is_set_up = None, 0, None, False
        while True:
            if time.monotonic() > next_look:
                if limit := self._over_limit(watch):
                    return JobOutcome(stopped=limit, statement=statement)
                next_look = time.monotonic() + _WATCH_SECONDS
            try:
                line = self.lines.get(timeout=_WATCH_SECONDS)
            except queue.Empty:
                continue
            received += len(line)
            if received > MAX_REPLY_BYTES:
                return JobOutcome(stopped="output", statement=statement)
            reply = _parse(line)
            if not line or "ended" in reply:
                self.forks = self.forks and bool(line)
                return outcome or JobOutcome(stopped="crash", statement=statement)
            if "running" in reply:
                statement = reply["running"] if type(reply["running"]) is int else None
                if statement is None and not is_set_up:  # the check's own time begins here
                    watch, is_set_up = _Stopwatch(self._working(self.family)), True
            elif "observation" in reply:
                outcome = JobOutcome(
                    reply["observation"], refusal=str(reply.get("refusal", ""))[:300]
                )
            elif "undefined" in reply:
                outcome = JobOutcome(error=str(reply["undefined"])[:300])


def _parse(line: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return reply if isinstance(reply, dict) else {}
