"""Find out whether a function's recursive calls do any of its work.

The function is run with every recursive call skipped, and one fixed answer given in its place. If
that changes nothing for any input, the calls are only there for show.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import wraps
from types import CodeType
from typing import Any, Literal

import hanoi_edu
from hanoi_edu.checking.running.call import Run, run
from hanoi_edu.checking.running.observations import prepared
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.source import is_given
from hanoi_edu.checking.running.values import fresh, pack

Effect = Literal["nothing", "output", "more"]


class _Skipper:
    """Stands in for one function. It notes the first answer of a recursive call to it."""

    def __init__(self, fn: Callable[..., Any]) -> None:
        self.answers: list[Any] = []
        self.skips = False
        waiting = 0

        @wraps(fn)
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            nonlocal waiting
            if waiting and self.skips:
                return deepcopy(self.answers[0]) if self.answers else None
            waiting += 1
            try:
                answer = fn(*args, **kwargs)
            finally:
                waiting -= 1
            if waiting and not self.answers:
                self.answers.append(deepcopy(answer))
            return answer

        self.stand_in = stand_in


def effect_of_recursion(
    fn: Callable[..., Any], inputs: Sequence[tuple[Any, ...]], given: str
) -> Effect:
    """What changes, for any of the inputs, when the recursive calls are skipped."""
    with prepared(fn, given) as reach:
        names = {**reach.namespace, "he": hanoi_edu}
        skippers = {name: _Skipper(names[name]) for name in _own_functions(reach)}
        entry = next((s.stand_in for name, s in skippers.items() if names[name] is fn), fn)

        def effects(args: tuple[Any, ...], skips: bool) -> tuple[Any, str] | None:
            reach.restore()
            for name, skipper in skippers.items():
                reach.namespace[name], skipper.skips = skipper.stand_in, skips
            with _inner_recursion_removed(reach.functions if skips else []):
                done = run(entry, fresh(args, names))
            if done.failed or (skips and _recursed(done)):
                return None
            return pack([done.result, done.arguments, reach.objects]), done.trace.output

        effect: Effect = "nothing"
        for args in inputs:
            whole, skipped = effects(args, False), effects(args, True)
            if whole is None or skipped is None or whole[0] != skipped[0]:
                return "more"
            effect = effect if whole == skipped else "output"
        return effect


def _own_functions(reach: Reach) -> list[str]:
    """The global names by which the learner's functions, decorated or not, call one another."""
    used = {name for code in reach.codes for name in code.co_names} & reach.namespace.keys()
    return [
        name
        for name in sorted(used)
        if inspect.isroutine(value := reach.namespace[name])
        and inspect.unwrap(value) in reach.functions
    ]


def _recursed(done: Run) -> bool:
    """True if some recursion could not be skipped, as that of a method or a generator cannot."""
    return any(not is_given(call.function.code) for call in done.trace.recursive_calls)


@contextmanager
def _inner_recursion_removed(functions: Sequence[Any]) -> Iterator[None]:
    """An inner function has no global name. One that calls itself is made to return 0."""
    before = [(fn, fn.__code__) for fn in functions]
    for fn, code in before:
        fn.__code__ = code.replace(co_consts=tuple(map(_emptied, code.co_consts)))
    try:
        yield
    finally:
        for fn, code in before:
            fn.__code__ = code


def _emptied(constant: Any) -> Any:
    if not (isinstance(constant, CodeType) and constant.co_name in constant.co_freevars):
        return constant
    names = ", ".join(constant.co_freevars)  # the new code must take the same closure
    source = f"lambda {names}: lambda *_args, **_kwargs: ({names},) and 0"
    return eval(source)(*constant.co_freevars).__code__
