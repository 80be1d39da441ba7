"""Find out whether a function's recursive calls do any of its work.

The function is run again with every recursive call skipped, and one fixed answer in its place.
If that changes nothing, the inputs may just be too few. So the calls count as idle only if they are
also the same call for every input, or if a wrong answer in their place changes nothing either.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import wraps
from types import CodeType
from typing import Any, Literal

import hanoi_edu
from hanoi_edu.checking.running.call import Run, run
from hanoi_edu.checking.running.observations import prepared
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.restraint import NotRepeatable, restrained
from hanoi_edu.checking.running.source import is_given
from hanoi_edu.checking.running.values import fresh, pack

Effect = Literal["nothing", "output", "more"]
Mode = Literal["whole", "fixed", "spoiled"]
_ENOUGH_INPUTS = 3  # that make the same recursive call, to show that it ignores the input


class _Skipper:
    """Stands in for one function, and treats recursive calls to it as `mode` says."""

    def __init__(self, fn: Callable[..., Any]) -> None:
        self.mode: Mode = "whole"
        self.answers: list[Any] = []  # the first that a recursive call gave
        self.skipped: list[Any] = []  # the packed arguments of each call that got that answer
        self._first_arguments: tuple[Any, ...] = ()
        waiting = 0

        @wraps(fn)
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            nonlocal waiting
            if waiting and self.mode != "whole":
                return self._skip([*args, *kwargs.values()])
            if not waiting:
                self._first_arguments = args
            waiting += 1
            try:
                answer = fn(*args, **kwargs)
            finally:
                waiting -= 1
            if waiting and not self.answers:
                self.answers.append(deepcopy(answer))
            return answer

        self.stand_in = stand_in

    def _skip(self, arguments: list[Any]) -> Any:
        answer = deepcopy(self.answers[0]) if self.answers else None
        if self.mode == "fixed":
            # A list or a grid that is only handed on does not make one call differ from another.
            shared = {id(a) for a in self._first_arguments if isinstance(a, list | dict | set)}
            self.skipped.append(pack([a for a in arguments if id(a) not in shared] or arguments))
            return answer
        for argument in arguments:  # a call may do its work in place
            if isinstance(argument, list | dict | set):
                argument.clear()
        return _other_than(answer)


def _other_than(answer: Any) -> Any:
    if answer is None or isinstance(answer, bool):
        return not answer
    if isinstance(answer, int | float):
        return answer + 1000
    if type(answer) in (str, list, tuple):
        return answer + type(answer)("?")
    return None


class _Experiment:
    def __init__(self, fn: Callable[..., Any], reach: Reach) -> None:
        self.reach, self.names = reach, {**reach.namespace, "he": hanoi_edu}
        self.skippers = {name: _Skipper(self.names[name]) for name in _own_functions(reach)}
        entries = (each.stand_in for name, each in self.skippers.items() if self.names[name] is fn)
        self.entry = next(entries, fn)
        self.inputs_that_recursed = 0

    def _work(self, args: tuple[Any, ...], mode: Mode) -> tuple[Any, str] | None:
        """The values and the output that one run leaves. None if it shows nothing."""
        reach = self.reach
        reach.restore()
        for name, skipper in self.skippers.items():
            reach.namespace[name], skipper.mode = skipper.stand_in, mode
        functions = [] if mode == "whole" else reach.functions
        with _inner_recursion_removed(functions, answer=int(mode == "spoiled")):
            done = run(self.entry, fresh(args, self.names))
        if done.failed or (mode != "whole" and _recursed(done)):
            return None
        return pack([done.result, done.arguments, reach.objects]), done.trace.output

    def effect(self, inputs: Sequence[tuple[Any, ...]], mode: Mode) -> Effect:
        effect: Effect = "nothing"
        for args in inputs:
            before = len(self._skipped)
            whole, skipped = self._work(args, "whole"), self._work(args, mode)
            self.inputs_that_recursed += len(self._skipped) > before
            if whole is None or skipped is None or whole[0] != skipped[0]:
                return "more"
            effect = effect if whole == skipped else "output"
        return effect

    @property
    def _skipped(self) -> list[Any]:
        return [call for skipper in self.skippers.values() for call in skipper.skipped]

    @property
    def made_one_fixed_call(self) -> bool:
        calls = self._skipped
        return self.inputs_that_recursed >= _ENOUGH_INPUTS and calls.count(calls[0]) == len(calls)


def effect_of_recursion(
    fn: Callable[..., Any], inputs: Sequence[tuple[Any, ...]], given: str
) -> Effect:
    """What the recursive calls are needed for, over all the inputs."""
    with (
        restrained(fn) as restraint,
        prepared(fn, given) as reach,
        restraint.repeating(),
        suppress(NotRepeatable),
    ):
        experiment = _Experiment(fn, reach)
        fixed = experiment.effect(inputs, "fixed")
        if fixed == "more" or experiment.made_one_fixed_call:
            return fixed
        spoiled = experiment.effect(inputs, "spoiled")
        return fixed if spoiled == "nothing" else spoiled
    return "more"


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
def _inner_recursion_removed(functions: Sequence[Any], answer: int) -> Iterator[None]:
    """An inner function has no global name. One that calls itself is made to return `answer`."""
    before = [(fn, fn.__code__) for fn in functions]
    for fn, code in before:
        fn.__code__ = code.replace(co_consts=tuple(_emptied(c, answer) for c in code.co_consts))
    try:
        yield
    finally:
        for fn, code in before:
            fn.__code__ = code


def _emptied(constant: Any, answer: int) -> Any:
    if not (isinstance(constant, CodeType) and constant.co_name in constant.co_freevars):
        return constant
    names = ", ".join(constant.co_freevars)  # the new code must take the same closure
    source = f"lambda {names}: lambda *_args, **_kwargs: ({names},) and {answer}"
    return eval(source)(*constant.co_freevars).__code__
