"""Run a function under sys.settrace, and write what happens into one flat list.

The hooks run for every line, so they do as little as they can. calls.py builds the tree.
"""

import builtins
import dis
import inspect
import io
import signal
import sys
import threading
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from time import perf_counter
from types import AsyncGeneratorType, CodeType, CoroutineType, FrameType, GeneratorType
from typing import Any, NoReturn

from hanoi_edu.language import _
from hanoi_edu.tracing.budget import Budget, Stop, Timer
from hanoi_edu.tracing.function import RETURNS, Function, in_library
from hanoi_edu.tracing.printing import printing_to
from hanoi_edu.tracing.snapshots import Copier, Originals
from hanoi_edu.tracing.stack import Stack
from hanoi_edu.tracing.values import ATOMS
from hanoi_edu.tracing.variables import Variables

# An event is a line number, the Function of a new call, or one of these paired with a value.
RESUME, RETURN, YIELD, RAISE, OUTPUT, PROBE = (
    "resume", "return", "yield", "raise", "output", "probe",
)  # fmt: skip
# Two equal events, told apart with `is`: the code has no value after `return`, or it has one.
ENDED, SAID_NONE = ((RETURN, value) for value in (None, None))

_TOO_DEEP = "maximum recursion depth exceeded"
_PYTHONS_OWN = (_TOO_DEEP, "Stack overflow")  # how its RecursionError begins
SHALLOW = 64  # so few calls cannot fill the stack
LOOK_EVERY = 8  # calls, at the room that is left on the stack
_HIGHEST_LIMIT = 2**31 - 1  # that sys.setrecursionlimit takes
_YIELDS = {dis.opmap[name] for name in ("YIELD_VALUE", "RESUME")}
_UNSTARTED = {dis.opmap["RETURN_GENERATOR"], dis.opmap["POP_TOP"]}

# Set in a browser, in place of Stack.is_nearly_full.
is_stack_full: Callable[[], bool] | None = None
_running: ContextVar["Recorder | None"] = ContextVar("running", default=None)


class OutOfBudget(BaseException):
    """Ends a run. It is no Exception, so `except Exception` in the traced code lets it pass."""


class AsyncFunctionError(TypeError):
    """The traced function is an `async def`, so calling it ran none of its lines."""


class Rearm:
    """Python switches tracing off when a hook raises, and then drops the frame's own hook.

    As that hook, this object switches tracing on again when it is dropped. Without it, a loop
    with a bare `except:` would swallow OutOfBudget and run for ever.
    """

    def __init__(self, frame: FrameType, on_call: Any, on_event: Any) -> None:
        self.frame, self.on_call, self.on_event = frame, on_call, on_event

    def __del__(self) -> None:
        sys.settrace(self.on_call)
        self.frame.f_trace = self.on_event


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError(_("input() cannot be used here. Pass the value in as an argument."))


def _refuse_async(result: Any) -> None:
    if type(result) in (CoroutineType, AsyncGeneratorType):
        if type(result) is CoroutineType:
            result.close()
        raise AsyncFunctionError(
            _(
                "This function is defined with async def, so calling it does not run it. "
                "Remove the words async and await, and try again."
            )
        )


def _is_deep() -> bool:
    """True if more calls are under way, counting those that began the run, than is usual."""
    try:
        return bool(sys._getframe(2 * SHALLOW))
    except ValueError:
        return False


def _is_too_deep(error: BaseException | None) -> bool:
    return type(error) is RecursionError and str(error).startswith(_PYTHONS_OWN)


def is_tidying(frame: FrameType) -> bool:
    """Once a run is stopped, libraries may tidy up and generators may close."""
    return in_library(frame) or isinstance(sys.exception(), GeneratorExit)


def stack_test() -> Callable[[], bool]:
    """A function that tells if the stack of this thread is nearly full."""
    return is_stack_full or Stack().is_nearly_full


def note_effect(value: Any) -> None:
    """Add to the `effects` of the run that is being traced, if there is one."""
    if run := _running.get():
        run.effects.append((len(run.events), value))


class Recorder:
    """One run. `stopped` names the part of the budget that ran out, if any did."""

    def __init__(
        self, budget: Budget, probe: Callable[[], Any] | None, lines: bool, variables: bool
    ) -> None:
        self.budget, self.probe, self.lines = budget, probe, lines
        self.originals = Originals()
        self.variables = Variables(Copier(self.originals)) if variables else None
        self.events: list[Any] = []
        self.effects: list[tuple[int, Any]] = []  # each with the number of the next event
        self.printed = io.StringIO()
        # Kept apart from the events: tuples of plain values cost the garbage collector nothing.
        self.arguments: list[tuple[Any, ...]] = []
        self.depth = 0
        self.filled_stack = False  # before the budget's depth was reached
        self.result: Any = None
        self.yielded = False  # the result is a list of what a generator yielded
        self.error: BaseException | None = None
        self.stopped: str | None = None  # a Stop, "interrupt", or "" after a run that ended

    def run(self, fn: Callable[..., Any], args: Any, kwargs: Any) -> None:
        innermost = inspect.unwrap(fn)
        hook = self._hooks(getattr(innermost, "__code__", None))
        previous, limit, real_input = sys.gettrace(), sys.getrecursionlimit(), builtins.input
        # Our own limit on depth must be met before Python's, which would strike inside a hook.
        sys.setrecursionlimit(min(limit + 3 * int(self.budget.depth) + 200, _HIGHEST_LIMIT))
        builtins.input, outer_run = _no_input, _running.set(self)
        in_main = threading.current_thread() is threading.main_thread()
        takes_interrupts = in_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if takes_interrupts:
            signal.signal(signal.SIGINT, self._interrupt)
        try:
            with printing_to(self.printed, getattr(innermost, "__globals__", {})):
                try:
                    sys.settrace(hook)
                    self.result = fn(*args, **kwargs)
                    if type(self.result) is GeneratorType:
                        generator, self.result, self.yielded = self.result, [], True
                        self.result.extend(generator)
                finally:
                    sys.settrace(previous)
            _refuse_async(self.result)
        except OutOfBudget:
            pass
        except AsyncFunctionError as error:
            self.result, self.error = None, error.with_traceback(None)
        except (Exception, SystemExit) as error:
            self.error = error.with_traceback(None)
        finally:
            if takes_interrupts:
                signal.signal(signal.SIGINT, signal.default_int_handler)
            builtins.input = real_input
            _running.reset(outer_run)
            sys.setrecursionlimit(limit)
            self.stopped = self.stopped or ""  # hooks left on paused generators now do nothing
        if self.stopped == "interrupt":
            raise KeyboardInterrupt
        if not self.stopped and self.depth > SHALLOW and _is_too_deep(self.error):
            self.stopped, self.budget = Stop.DEPTH, replace(self.budget, depth=self.depth)
        if self.stopped == Stop.DEPTH and self.error is None:  # the traced code caught it
            self.result, self.error = None, RecursionError(_TOO_DEEP)
        self.events.append((OUTPUT, self.printed.tell()))

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        """Note an interrupt, and put off raising it: inside a hook, it would end the tracing."""
        again, self.stopped = self.stopped == "interrupt", "interrupt"
        while frame and frame.f_code.co_filename != __file__:
            frame = frame.f_back
        if again or (frame and frame.f_code.co_name == "run"):
            raise KeyboardInterrupt

    def _hooks(self, entry: CodeType | None) -> Any:
        """Make the hooks. They are closures because local names are the fastest to reach."""
        budget, probe, events, lines = self.budget, self.probe, self.events, self.lines
        copier = Copier(self.originals)
        add, tell, copy = events.append, self.printed.tell, copier.copy
        calls, most_calls, most_steps = self.arguments, budget.calls, budget.steps
        timer = Timer(budget.seconds)
        due = timer.due
        known: dict[int, Function] = {}  # by id, as code objects are slow to hash
        paused: dict[FrameType, int] = {}  # a generator's frame -> the number of its call
        numbers: dict[int, int] = {}  # the same for those that are running, by the frame's id
        stack: list[Function] = []
        printed = hidden_calls = watched_depth = 0
        is_full = stack_test()
        probed = raised = None
        unwinding, variables = False, self.variables

        def stop(frame: FrameType, reason: str) -> NoReturn:
            nonlocal unwinding
            self.stopped, unwinding = self.stopped or reason, True
            frame.f_trace = Rearm(frame, on_call, on_hidden_event)  # type: ignore[assignment]
            if self.stopped == Stop.DEPTH:
                raise RecursionError(_TOO_DEEP)
            raise OutOfBudget

        def check_time(frame: FrameType) -> None:
            nonlocal due
            excused = copier.seconds + (variables.copier.seconds if variables else 0)
            reason, due = timer.check(excused), timer.due
            if reason:
                stop(frame, reason)

        def check_depth(frame: FrameType) -> None:
            nonlocal watched_depth
            depth = len(stack)
            if depth >= budget.depth:
                stop(frame, Stop.DEPTH)
            if depth >= SHALLOW and depth % LOOK_EVERY == 0 and is_full():
                self.filled_stack, self.budget = True, replace(budget, depth=depth)
                stop(frame, Stop.DEPTH)
            if depth >= self.depth:
                self.depth, watched_depth = depth + 1, min(depth + 1, SHALLOW)

        def on_hidden_call(frame: FrameType) -> Any:
            """Library code can recurse too, as when `==` meets links that form a circle."""
            nonlocal hidden_calls
            hidden_calls += 1
            is_due = hidden_calls % (2 * LOOK_EVERY) == 0 and self.stopped is None
            if is_due and _is_deep() and is_full():
                self.filled_stack = True
                frame.f_trace = Rearm(frame, on_call, on_hidden_event)  # type: ignore[assignment]
                raise RecursionError(_TOO_DEEP)
            return on_hidden_event

        def note_effects(frame: FrameType) -> None:
            nonlocal printed, probed
            if tell() != printed:
                printed = tell()
                add((OUTPUT, printed))
                if printed > budget.characters:
                    stop(frame, Stop.CHARACTERS)
            if probe and (seen := probe()) != probed:
                probed = seen
                add((PROBE, seen))

        def on_call(frame: FrameType, event: str, arg: Any) -> Any:
            try:
                function = known[id(frame.f_code)]
            except KeyError:
                code = frame.f_code
                function = Function.of(code, code is not entry and in_library(frame))
                known[id(code)] = function
            if function.is_special or self.stopped:
                if function.spins:
                    frame.f_trace_opcodes = True
                if function.is_hidden or self.stopped:
                    return on_hidden_call(frame)
                if frame in paused:
                    note_effects(frame)
                    stack.append(function)
                    numbers[id(frame)] = number = paused.pop(frame)
                    if variables:
                        variables.note(frame, len(stack), len(events))
                    add((RESUME, number))
                    return on_event
                if function.bytecode[frame.f_lasti] in _UNSTARTED:  # closed before its first line
                    return on_hidden_event
                numbers[id(frame)] = len(calls)
            if probe or tell() != printed:
                note_effects(frame)
            if len(calls) >= most_calls:
                stop(frame, Stop.CALLS)
            if perf_counter() > due:
                check_time(frame)
            if len(stack) >= watched_depth:
                check_depth(frame)
            if not (lines or function.has_loop):
                frame.f_trace_lines = False
            values = function.read_arguments(frame.f_locals)
            for value in values:
                if type(value) not in ATOMS:
                    values = copy(values)
                    break
            calls.append(values)
            stack.append(function)
            if variables:
                variables.note(frame, len(stack), len(events))
            add(function)
            return on_event

        def on_event(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal raised
            if self.stopped is not None:
                return on_hidden_event(frame, event, arg)
            if probe or tell() != printed:
                note_effects(frame)
            if variables and event in ("line", "return"):
                variables.note(frame, len(stack), len(events))
            if event == "line":
                add(frame.f_lineno)
                if len(events) > most_steps:
                    stop(frame, Stop.STEPS)
                if perf_counter() > due:
                    check_time(frame)
            elif event == "return":
                # A return, a yield and a passing exception all arrive as "return".
                if arg is not None and perf_counter() > due:  # results may grow on the way back
                    check_time(frame)
                function, offset = stack.pop(), frame.f_lasti
                instruction = function.bytecode[offset]
                if instruction in RETURNS:
                    if arg is None:
                        add(SAID_NONE if offset in function.written_returns else ENDED)
                    elif type(arg) in ATOMS:
                        add((RETURN, arg))
                    else:  # the final result gets an allowance of its own
                        add((RETURN, *(copy if stack else Copier(self.originals).copy)([arg])))
                elif instruction in _YIELDS and raised != (id(frame), len(events)):
                    paused[frame] = numbers.pop(id(frame))
                    add((YIELD, *copy([arg])))
                else:
                    add(ENDED if last_error[0] is GeneratorExit else (RAISE, last_error[1]))
            elif event == "exception" and arg[0] is not StopIteration:
                raised, last_error[:] = (id(frame), len(events)), arg[:2]
            elif event == "opcode" and perf_counter() > due:
                check_time(frame)
            return on_event

        def on_hidden_event(frame: FrameType, event: str, arg: Any) -> Any:
            """Library code and comprehensions are not recorded, but they too can run for ever."""
            if event not in ("line", "opcode"):
                return on_hidden_event
            if self.stopped is None:
                if tell() > budget.characters:
                    stop(frame, Stop.CHARACTERS)
                if perf_counter() > due:
                    check_time(frame)
            elif self.stopped and not (unwinding and is_tidying(frame)):
                stop(frame, self.stopped)
            return on_hidden_event

        last_error: list[Any] = [None, None]
        return on_call
