"""What a check asks for, and what was seen. Neither holds a right answer or a verdict."""

import ast
import inspect
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from types import CodeType
from typing import Any, Self

from hanoi_edu.checking.recursion.constructs import constructs_in
from hanoi_edu.checking.running.call import Ending, Run
from hanoi_edu.checking.running.methods import function_in
from hanoi_edu.checking.running.own_classes import given_around
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.records import Phrase
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.source import blank_lines, executed, is_given, new_namespace
from hanoi_edu.checking.running.values import fresh, pack, unpack
from hanoi_edu.drawing.labels import call_key
from hanoi_edu.drawing.pen import Pen
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.function import Function

_MANY_YIELDS = 10_000
_MOST_CARRIED = 2000  # items; a list that is extended by itself would soon fill the memory


@dataclass(frozen=True)
class Request:
    """The inputs to try. A Hanoi function has none, as it is run for 1 to 5 disks."""

    function: str
    inputs: list[tuple[Any, ...]] = field(default_factory=list)
    most_calls: list[int | None] = field(default_factory=list)  # for each input
    given: str = ""  # code that replaces the learner's definitions of the same names
    hanoi: bool = False
    must_return: bool = False  # a Hanoi function's moves are read from its result if they can be
    classes: list[str] = field(default_factory=list)  # of which the learner's version stays
    siblings: list[str] = field(default_factory=list)  # the exercise's other functions


class OwnWork:
    """The code whose recursion is a function's own: itself and its helpers.

    A sibling's recursion is not, nor that of a `__len__` which `while link:` happens to call.
    """

    def __init__(self, fn: Callable[..., Any], reach: Reach, siblings: Collection[str]) -> None:
        others = [inspect.unwrap(function_in(reach.namespace, name)) for name in siblings]
        others = [other for other in others if other and other is not inspect.unwrap(fn)]
        self.reach = Reach(fn, reach.classes, leaving_out=others) if others else reach
        self._codes, self._reached = set(self.reach.codes), set(reach.codes)
        self._has_classes = bool(reach.classes)
        self._of_siblings = {getattr(other, "__code__", None) for other in others}

    def uses(self, code: CodeType) -> bool:
        """True for the learner's code that the function calls on purpose, siblings included."""
        is_implicit = self._has_classes and code.co_name.endswith("__")
        return not is_given(code) and (code in self._reached or not is_implicit)

    def includes(self, code: CodeType) -> bool:
        is_borrowed = code in self._reached or code in self._of_siblings
        return self.uses(code) and (code in self._codes or not is_borrowed)


@dataclass(frozen=True)
class CodeFacts:
    """What the learner's code shows before it runs."""

    solvers: list[Phrase]  # those of the package that it names
    blanks: list[str]  # lines that still hold a `...`
    names: list[str]  # the built-ins, attributes, modules and imported names that it uses
    names_itself: bool
    uses_caret: bool

    @classmethod
    def of(cls, reach: Reach, work: OwnWork | None = None) -> Self:
        own = {code.co_name for code in reach.codes} | {v.name for v in reach.variables}
        part = work.reach if work else reach
        # Any `__eq__` uses `==`, so beside a loop that is no sign of recursion.
        is_implied = part.implies_itself and "loops" not in constructs_in(part.codes)
        return cls(
            solvers=sorted(reach.solvers),
            blanks=[line for source in reach.sources for line in _blanks(source, reach)],
            names=sorted(reach.names - own),
            names_itself=reach.leads_back_to(part) or is_implied,
            uses_caret=reach.uses_caret,
        )


def _blanks(source: str, reach: Reach) -> list[str]:
    """The lines with a blank, but for those in functions that this one never calls."""
    names = {code.co_name for code in reach.codes}
    return blank_lines(
        source, lambda node: isinstance(node, ast.FunctionDef) and node.name not in names
    )


@dataclass(frozen=True)
class Work:
    """What a call did for one input. Values are copies, in which objects have become Instances."""

    result: Any
    arguments: tuple[Any, ...]  # as the call left them
    output: str
    ending: Ending | None
    pens: list[Any]  # each Pen that it names or was given, with lines, position and heading
    made: tuple[Any, ...]  # the arguments before the call, if the learner's classes made them


@dataclass(frozen=True)
class Outcome(Work):
    """The work for one input, and how it was done."""

    is_lazy: bool  # the result was a generator or another iterator, and has become a list
    is_generator: bool
    first_yields: list[Any]  # of a generator that was stopped after it had yielded very many
    started: bool  # False if the function could not be called with these arguments
    recursed: bool
    recursed_itself: bool  # within its OwnWork
    call_count: int  # of the recursive function that was called most often
    depth: int  # the most calls of one recursive function that were under way at once
    repeats: bool  # some call was made twice
    widest: int  # the most calls that one call made
    silent_call: Phrase  # the last call of a recursive function that returned None
    carried: bool  # an earlier input left something in a container that outlives a call

    @classmethod
    def of(
        cls,
        done: Run,
        carried: bool = False,
        objects: tuple[Any, ...] = (),
        work: OwnWork | None = None,
        made: Sequence[Any] = (),
    ) -> Self:
        trace = done.trace
        recursive = {call.function for call in trace.recursive_calls}
        recursive = {f for f in recursive if (work.uses(f.code) if work else not is_given(f.code))}
        is_endless = trace.is_generator and trace.stopped and len(trace.result or ()) > _MANY_YIELDS
        calls = [call for call in trace.calls if call.function in recursive]
        silent = [call for call in calls if call.returned and call.result is None]
        things = {id(thing): thing for thing in (*done.arguments, done.result, *objects)}
        return cls(
            result=None if done.failed else copied(done.result),
            is_lazy=trace.is_lazy,
            is_generator=trace.is_generator,
            first_yields=list(map(copied, trace.result[:5])) if is_endless else [],
            arguments=tuple(map(copied, done.arguments)),
            output=trace.output[: 2000 if done.failed else None],
            ending=done.ending,
            started=bool(trace.calls),
            recursed=bool(recursive),
            recursed_itself=any(not work or work.includes(each.code) for each in recursive),
            call_count=max(Counter(call.function for call in calls).values(), default=1),
            depth=_depth(trace.root, recursive),
            repeats=len(set(map(call_key, calls[:200]))) < len(calls[:200]),
            widest=max((len(call.children) for call in trace.calls), default=0),
            silent_call=repr(silent[-1]) if silent else "",
            carried=carried,
            pens=[copied(thing) for thing in things.values() if isinstance(thing, Pen)],
            made=tuple(made),
        )


def copied(value: Any) -> Any:
    """The value as an Outcome holds it."""
    return unpack(pack(value))


def _depth(root: Call | None, recursive: set[Function]) -> int:
    """The most calls of one of these functions that were under way at once."""
    deepest = 1
    for function in recursive:
        waiting = [(root, 0)] if root else []
        while waiting:
            call, depth = waiting.pop()
            depth += call.function is function
            deepest = max(deepest, depth)
            waiting += [(child, depth) for child in call.children]
    return deepest


@dataclass(frozen=True)
class Observation:
    """The outcomes end with the first input that ended badly or took too many calls."""

    code: CodeFacts
    outcomes: list[Outcome]


@contextmanager
def prepared(
    fn: Callable[..., Any], given: str = "", classes: Collection[str] = ()
) -> Iterator[Reach]:
    """The function's reach with the `given` code in force. All is put back afterwards.

    Of the `classes`, the learner's version stays.
    """
    reach = Reach(fn)
    names = reach.namespace
    if not classes:
        with reach.undisturbed(), executed(given, names):
            yield Reach(fn) if given else reach
        return

    def with_classes() -> Reach:
        return Reach(fn, [names[name] for name in classes if isinstance(names.get(name), type)])

    with with_classes().undisturbed(), given_around(classes, given, names):
        yield with_classes()


def observe_calls(fn: Callable[..., Any], request: Request) -> Observation:
    """Try the inputs in turn. What one leaves in a global or a default is there for the next."""
    outcomes: list[Outcome] = []
    with restrained(fn) as restraint, prepared(fn, request.given, request.classes) as reach:
        restraint.consider(fn)
        work = OwnWork(fn, reach, request.siblings)
        code, contents = CodeFacts.of(reach, work), _contents(reach)
        names = source_names(reach, request.given)

        def make(args: tuple[Any, ...], made: list[Any]) -> tuple[Any, ...]:
            arguments = fresh(args, names)
            made += map(copied, arguments if request.classes else ())
            return arguments

        for args, most_calls in zip_longest(request.inputs, request.most_calls):
            if sum(map(len, reach.containers)) - sum(map(len, contents)) > _MOST_CARRIED:
                reach.restore()
            reach.clear_caches()
            carried = _contents(reach) != contents
            made: list[Any] = []
            done = restraint.first_call(partial(make, args, made))
            outcomes.append(Outcome.of(done, carried, tuple(reach.objects), work, made))
            if outcomes[-1].ending or outcomes[-1].call_count > (most_calls or math.inf):
                break
    return Observation(code, outcomes)


def _contents(reach: Reach) -> list[list[int]]:
    """The identities of the items in each container that outlives a call."""
    return [list(map(id, c.values() if isinstance(c, dict) else c)) for c in reach.containers]


def source_names(reach: Reach, given: str) -> dict[str, Any]:
    """What a Source sees: the given names, and the classes that the learner works on."""
    defined = new_namespace(given).keys() - {"__name__", "__builtins__", "he"}
    defined |= {
        name
        for name, value in reach.namespace.items()
        if any(value is each for each in reach.classes)
    }
    return new_namespace() | {name: reach.namespace[name] for name in defined}
