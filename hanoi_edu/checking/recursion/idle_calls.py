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
from types import CodeType, GeneratorType, MethodType
from typing import Any, Literal

from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.observations import OwnWork, Request, prepared, source_names
from hanoi_edu.checking.running.reach import Reach, Variable
from hanoi_edu.checking.running.restraint import NotRepeatable, restrained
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
        self._waiting = 0  # calls that are under way
        self._yields = inspect.isgeneratorfunction(fn)  # or it has returned a generator

        @wraps(fn)
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            if self._waiting and self.mode != "whole":
                answer = self._skip([*args, *kwargs.values()])
                if not self._yields:
                    return answer
                return (item for item in ([None] if answer is True else answer or []))
            if not self._waiting:
                self._first_arguments = args
            self._waiting += 1
            try:
                answer = fn(*args, **kwargs)
            finally:
                self._waiting -= 1
            if isinstance(answer, GeneratorType):
                self._yields = True
                return self._followed(answer, is_inner=self._waiting > 0)
            if self._waiting and not self.answers:
                self.answers.append(deepcopy(answer))
            return answer

        self.stand_in = stand_in

    def _followed(self, generator: Iterator[Any], is_inner: bool) -> Iterator[Any]:
        """Yield the generator's items, and count its call as under way while it computes each."""
        items: list[Any] = []
        while True:
            self._waiting += 1
            try:
                item = next(generator)
            except StopIteration as end:
                if is_inner and not self.answers:
                    self.answers.append(deepcopy(items))
                return end.value
            finally:
                self._waiting -= 1
            items.append(item)
            try:
                yield item
            except GeneratorExit:  # the caller took only the first items
                if is_inner and not self.answers:
                    self.answers.append(deepcopy(items))
                raise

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
    def __init__(self, fn: Callable[..., Any], reach: Reach, request: Request) -> None:
        self.variables = reach.variables if request.hanoi else []  # it may keep its moves there
        self.reach, self.names = reach, source_names(reach, request.given)
        self.work = OwnWork(fn, reach, request.siblings)
        # After `Link.count = count`, one function has two places, which share a skipper.
        places = _places_of(self.work.reach.functions, reach)
        skippers = {id(own): _Skipper(own) for own in (_plain(place.get()) for place in places)}
        self.skippers = {place: skippers[id(_plain(place.get()))] for place in places}
        stand_ins = {key: each.stand_in for key, each in skippers.items()}
        self.entry = stand_ins.get(id(fn), fn)
        if isinstance(fn, MethodType):
            self.entry = MethodType(stand_ins.get(id(fn.__func__), fn.__func__), fn.__self__)
        self.inputs_that_recursed = 0

    def _work(self, args: tuple[Any, ...], mode: Mode) -> tuple[Any, str] | None:
        """The values and the output that one run leaves. None if it shows nothing."""
        reach = self.reach
        reach.restore()
        arguments = fresh(args, self.names)
        for place, skipper in self.skippers.items():
            is_marked = isinstance(own := place.get(), staticmethod | classmethod)
            place.set(type(own)(skipper.stand_in) if is_marked else skipper.stand_in)
            skipper.mode = mode
        functions = [] if mode == "whole" else self.work.reach.functions
        with _inner_recursion_removed(functions, answer=int(mode == "spoiled")):
            done = run(self.entry, arguments)
        # Some recursion cannot be skipped, such as that of a function in a dict.
        recursive = (call.function.code for call in done.trace.recursive_calls)
        if done.failed or (mode != "whole" and any(map(self.work.includes, recursive))):
            return None
        kept = [variable.get() for variable in self.variables]
        return pack([done.result, done.arguments, reach.objects, kept]), done.trace.output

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
        return [call for skipper in set(self.skippers.values()) for call in skipper.skipped]

    @property
    def made_one_fixed_call(self) -> bool:
        calls = self._skipped
        return self.inputs_that_recursed >= _ENOUGH_INPUTS and calls.count(calls[0]) == len(calls)


def effect_of_recursion(fn: Callable[..., Any], request: Request) -> Effect:
    """What the recursive calls are needed for, over all the inputs."""
    with (
        restrained(fn) as restraint,
        prepared(fn, request.given, request.classes) as reach,
        restraint.repeating(),
        suppress(NotRepeatable),
    ):
        experiment = _Experiment(fn, reach, request)
        fixed = experiment.effect(request.inputs, "fixed")
        if fixed == "more" or experiment.made_one_fixed_call:
            return fixed
        spoiled = experiment.effect(request.inputs, "spoiled")
        return fixed if spoiled == "nothing" else spoiled
    return "more"


def _places_of(functions: Sequence[Any], reach: Reach) -> list[Variable]:
    """The globals and methods by which these functions, decorated or not, are called."""
    return [
        place
        for place in reach.places
        if (place.holder is reach.namespace or isinstance(place.holder, type))
        and inspect.isroutine(value := _plain(place.get()))
        and inspect.unwrap(value) in functions
    ]


def _plain(member: Any) -> Any:
    return member.__func__ if isinstance(member, staticmethod | classmethod) else member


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
    result = f"iter([0] * {answer})" if constant.co_flags & inspect.CO_GENERATOR else answer
    source = f"lambda {names}: lambda *_args, **_kwargs: ({names},) and {result}"
    return eval(source)(*constant.co_freevars).__code__
