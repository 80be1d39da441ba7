"""Tell the learner's own errors from those that guessed arguments caused.

The function is called again, with stand-ins that allow every operation in place of the guessed
arguments. An error that comes back unchanged cannot have been caused by them.
"""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from hanoi_edu.checking.hanoi.attempts import ConventionAttempt
from hanoi_edu.checking.hanoi.calling_conventions import BUDGET, UNUSUAL, without_pauses
from hanoi_edu.checking.hanoi.evidence import Doubt
from hanoi_edu.checking.hanoi.recording import LISTS
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.reach import Reach, Variable, is_learners
from hanoi_edu.tracing.describing import describe_error


class _AnyPeg(str):
    """A label that can also be used as a number, a list, an object or a function."""

    def _itself(self, *args: Any, **kwargs: Any) -> Any:
        return self

    def __getattribute__(self, name: str) -> Any:
        return super().__getattribute__(name) if name.startswith("_") else self

    def __add__(self, other: Any) -> Any:
        return super().__add__(other) if isinstance(other, str) else self

    def __radd__(self, other: Any) -> Any:
        return "".join([other, self]) if isinstance(other, str) else self

    def __iter__(self) -> Iterator[Any]:
        return iter([self])

    def __index__(self) -> int:
        return 0

    __call__ = __getitem__ = __setitem__ = __sub__ = __rsub__ = __xor__ = __rxor__ = _itself
    __mod__ = __lt__ = __le__ = __gt__ = __ge__ = _itself


class _AnySize(int):
    """A number that can also be used as a list of disks or as an object."""

    def __getattr__(self, name: str) -> Any:
        return super().__getattribute__(name) if name.startswith("_") else _AnyPeg(name)

    def __len__(self) -> int:
        return int(self)

    def __getitem__(self, index: Any) -> Any:
        return list(range(self, 0, -1))[index]

    def __add__(self, other: Any) -> Any:
        return other if isinstance(other, list | tuple) else super().__add__(other)

    def __sub__(self, other: Any) -> Any:
        return other if isinstance(other, set) else super().__sub__(other)

    __radd__ = __add__


_AnySize.__name__ = "int"  # so that an error which names its type reads as it did before


def doubt_about_error(attempt: ConventionAttempt) -> Doubt:
    """Why the error that ended the last run may not be the learner's, or "" if it is."""
    last, layout = attempt.last, attempt.layout
    error, call = last.run.error, last.trace.failed_call
    if call is None:
        return "call-failed"
    if type(error) is NameError:
        return "needs-setting-up" if _is_assigned_elsewhere(error.name, attempt.reach) else ""
    if isinstance(error, UnboundLocalError | ZeroDivisionError) or _follows_from_its_steps(attempt):
        return ""
    deliberate = type(error).__name__ in call.function.code.co_names
    if deliberate or not isinstance(error, TypeError | AttributeError | LookupError):
        return "call-failed"
    if _may_need_setting_up(attempt):
        return "needs-setting-up"
    stand_ins: dict[str, Any] = {name: _AnyPeg(name) for name in _guessed(attempt)}
    if stand_ins and not _fails_alike(attempt, stand_ins):
        return "call-failed"
    if layout.size not in (None, "n") and last.n == 1:
        stand_ins[str(layout.size)] = _AnySize(1)
        return "" if _fails_alike(attempt, stand_ins) else "size-is-no-number"
    return ""


def _follows_from_its_steps(attempt: ConventionAttempt) -> bool:
    """True if it moved disks until a list was empty or refused one, or passed a peg as n."""
    last = attempt.last
    if attempt.sure and attempt.reading and attempt.reading.channel == LISTS:
        set_up_rightly = last.n > 1 or attempt.convention.has_plain_pegs
        return set_up_rightly and not isinstance(last.run.error, TypeError | AttributeError)
    size = (
        last.trace.failed_call.args.get(str(attempt.layout.size)) if last.trace.failed_call else 0
    )
    return last.n > 1 and attempt.size_is_known and any(size is label for label in UNUSUAL)


def _guessed(attempt: ConventionAttempt) -> list[str]:
    """The parameters, other than n, whose values did not come from the learner."""
    layout, convention = attempt.layout, attempt.convention
    is_own = attempt.hints.labels or layout.default_labels == convention.labels[: len(layout.pegs)]
    return [*(() if is_own and not convention.make_peg else layout.pegs), *layout.extras]


def _is_assigned_elsewhere(name: str | None, reach: Reach) -> bool:
    """True if another function, which the learner would call first, makes this global."""
    others = [f for f in list(reach.namespace.values()) if inspect.isfunction(f) and is_learners(f)]
    mentioning = (f for f in others if name in f.__code__.co_names and f not in reach.functions)
    return any(name in Reach(f).assigned - reach.assigned for f in mentioning)


def _may_need_setting_up(attempt: ConventionAttempt) -> bool:
    """True if the error may come from a variable outside that other code is meant to fill."""
    outside = [v for v in attempt.reach.variables if not v.is_default]
    if isinstance(attempt.last.run.error, LookupError):
        return any(isinstance(variable.get(), list | dict | None) for variable in outside)
    unset = [variable for variable in outside if variable.get() is None]
    return bool(unset) and not _fails_alike(attempt, {}, unset)


def _fails_alike(
    attempt: ConventionAttempt, stand_ins: dict[str, Any], unset: Sequence[Variable] = ()
) -> bool:
    """True if the same error comes with stand-ins for these arguments and variables."""
    with attempt.reach.undisturbed(), without_pauses():
        for variable in unset:
            variable.set(_AnyPeg(variable.name))
        given = attempt.convention.arguments(attempt.last.n, attempt.reach, **stand_ins)
        again = run(attempt.fn, given.args, given.kwargs, BUDGET)
    first = attempt.last.run
    if again.error is None or first.error is None or again.place != first.place:
        return False
    return describe_error(again.error) == describe_error(first.error)
