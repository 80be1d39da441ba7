"""Runs inside the browser's kernel. It stops runaway code, as the stop button cannot."""

import functools
import importlib.util
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from traceback import walk_stack, walk_tb
from types import FrameType, ModuleType
from typing import Any

from hanoi_edu.course.cell_errors import learners_line, load_ipython_extension
from hanoi_edu.course.live.site_course import follow_site_course
from hanoi_edu.language import _
from hanoi_edu.tracing import recorder
from hanoi_edu.tracing.budget import Budget, Stop

CELL = Budget(seconds=15, characters=200_000)  # `with he.Budget(...)` overrides it
_MOST_MEMORY = 1_000_000_000  # bytes
_UNBUFFERED_WRITES = 200
# Recursion through C code, such as `sum` over a generator, also uses the browser's own stack, and
# Python does not survive its overflow. In Chromium that comes at about 250,000 bytes of C stack.
_C_STACK = 200_000
_TRACED_C_STACK = 150_000  # the tracer stops a run before Python would, in one of its hooks
_SILENT = "# silent\n"  # see front/python.js
_sleep = time.sleep
_TICK = 14  # SIGALRM, a name that Windows lacks
# Pyodide keeps asking item 0 of its "interrupt buffer" for a signal. Ours ticks every 200 ms.
_CLOCK = """(signal) => {
  let due = 0;
  return {
    isOn: false,
    get 0() {
      if (!this.isOn || Date.now() < due) return 0;
      due = Date.now() + 200;
      return signal;
    },
    set 0(cleared) {},
  };
}"""


class Stopped(KeyboardInterrupt):
    """Ends a runaway cell. `except Exception` in the learner's code does not catch it."""

    def _render_traceback_(self) -> list[str]:
        return list(self.args)


class Guard:
    """Limits the time, memory and output of each cell, and of each use of a widget."""

    def __init__(self, clock: Any, memory: Callable[[], int]) -> None:
        self.clock, self.memory = clock, memory
        self.pending: list[str] = []
        self.stream: Any = None
        self.begin()

    def begin(self) -> None:
        self.seconds, self.excused, self.writes, self.characters = 0.0, 0.0, 0, 0
        self.last_tick, self.most_memory = time.monotonic(), max(self.memory(), _MOST_MEMORY)

    @contextmanager
    def watching(self) -> Iterator[None]:
        self.begin()
        self.clock.isOn = True
        try:
            yield
        finally:
            self.clock.isOn = False
            self.flush()

    def tick(self, number: int, frame: FrameType | None) -> None:
        now = time.monotonic()
        passed, self.last_tick = now - self.last_tick, now
        if sys.gettrace():  # the tracer has a budget of its own
            return
        self.flush()
        passed = min(passed, 1)  # a longer gap is a wait for input(), or a sleeping tablet
        self.seconds += passed
        if _is_inside_course(frame):  # a check may take long on a slow device
            self.excused += passed * 0.75
        limit = Budget.current(CELL).seconds
        if self.seconds - self.excused > limit:
            words = _(
                "This cell was stopped after {seconds:g} seconds. Is there a loop that never ends, "
                "or a recursion with very many calls? If the code only needs more time, put it "
                "under the line `with he.Budget(seconds={more:g}):`."
            )
            _stop(words.format(seconds=int(self.seconds), more=limit * 4), frame)
        if self.memory() > self.most_memory:
            words = _(
                "This cell was stopped because it filled the memory. Is there a loop that never "
                "ends, and keeps adding to a list?"
            )
            _stop(words, frame)

    def sleep(self, seconds: float) -> None:
        """Pyodide looks at our clock only while lines of Python run."""
        _sleep(min(seconds, 0))  # refuses what Python refuses
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            _sleep(min(left, 0.5))
            if self.clock.isOn:
                self.tick(_TICK, sys._getframe())

    def write(self, stream: Any, text: str) -> int:
        """Each write is a message to the page, and a flood of them would freeze it."""
        if stream is not self.stream:
            self.flush()
        self.stream = stream
        self.pending.append(text)
        self.writes += 1
        self.characters += len(text)
        if self.writes <= _UNBUFFERED_WRITES:
            self.flush()
        if self.characters > CELL.characters:
            budget = Budget.current(CELL)
            if self.characters > budget.characters:
                _stop(budget.explain(Stop.CHARACTERS), sys._getframe())
        return len(text)

    def flush(self) -> None:
        pending, self.pending = self.pending, []
        if pending and self.stream.publish_stream_callback:
            self.stream.publish_stream_callback(self.stream.name, "".join(pending))


def _is_inside_course(frame: FrameType | None) -> bool:
    modules = {str(each.f_globals.get("__name__")) for each, _line in walk_stack(frame)}
    return any(name.startswith("hanoi_edu.") for name in modules - {__name__})


def _stop(words: str, frame: FrameType | None) -> None:
    """Raise Stopped, unless none of the learner's code is running."""
    if place := learners_line(walk_stack(frame) if frame else []):
        raise Stopped(words, place)


def _explain_depth(shell: Any, kind: type, error: Exception, trace: Any, **unused: Any) -> None:
    """IPython's own account of a thousand frames takes many seconds here."""
    lines = [
        f"RecursionError: {error}",
        _("Too many calls were waiting, each for the next."),
        learners_line(reversed(list(walk_tb(trace)))),
        _("Is there a base case, and does every call get closer to it?"),
    ]
    shell._showtraceback(kind, error, lines)


def _use_python_cache() -> None:
    """Each call through the usual cache, which is written in C, uses the browser's small stack."""
    spec = importlib.util.find_spec("functools")
    assert spec and spec.loader
    plain = importlib.util.module_from_spec(spec)
    in_c = sys.modules["_functools"]
    sys.modules["_functools"] = ModuleType("empty")
    spec.loader.exec_module(plain)
    sys.modules["_functools"] = in_c
    vars(functools)["_lru_cache_wrapper"] = plain._lru_cache_wrapper


def _limit_c_stack(runtime: Any) -> None:
    """Have Python raise RecursionError in time. Pyodide may give each run a new thread state."""
    lowest = runtime._emscripten_stack_get_base() - _C_STACK
    thread = runtime._PyThreadState_Get()
    runtime._PyUnstable_ThreadState_SetStackProtection(thread, lowest, _C_STACK)


def protect_stack() -> Callable[[], None]:
    """Keep deep recursion from crashing Python. Call what this returns before each run."""
    import pyodide_js

    _use_python_cache()
    runtime = pyodide_js._module
    lowest = runtime._emscripten_stack_get_base() - _TRACED_C_STACK
    recorder.is_stack_full = lambda: runtime._emscripten_stack_get_current() < lowest
    return lambda: _limit_c_stack(runtime)


def start() -> None:
    import pyodide_js
    from IPython import get_ipython
    from pyodide.code import run_js
    from pyodide_kernel.display import LiteStream

    sys.path.sort(key=lambda folder: not folder)  # see _PREFIXES in runtime.py
    limit_stack = protect_stack()
    follow_site_course()
    runtime = pyodide_js._module
    guard = Guard(run_js(_CLOCK)(_TICK), lambda: runtime.HEAP8.length)
    signal.signal(_TICK, guard.tick)
    pyodide_js.setInterruptBuffer(guard.clock)
    LiteStream.write = lambda stream, text: guard.write(stream, text)
    vars(time)["sleep"] = guard.sleep
    shell = get_ipython()
    run, take_message = shell.kernel.run, shell.kernel.comm_manager.comm_msg
    publish = shell.display_pub.publish

    async def run_cell(code: str) -> dict[str, Any]:
        if code.startswith(_SILENT):
            shell.run_cell(code, silent=True)
            return {"status": "ok"}
        with guard.watching():
            return dict(await run(code))

    def use_widget(*message: Any) -> None:
        limit_stack()
        with suppress(Stopped), guard.watching():
            take_message(*message)

    def display(*args: Any, **options: Any) -> None:
        guard.flush()
        publish(*args, **options)

    shell.kernel.run, shell.kernel.comm_manager.comm_msg = run_cell, use_widget
    shell.display_pub.publish = display
    load_ipython_extension(shell)
    shell.set_custom_exc((RecursionError,), _explain_depth)
    shell._format_exception_for_storage = lambda error: {}  # slow, and for a history that is off
    shell.Completer.use_jedi = False  # the site leaves it out
    shell.events.register("pre_execute", limit_stack)
    shell.events.register("post_execute", guard.flush)
