"""Slips in a teacher's spec, each worded with its cure."""

import builtins
import inspect
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from numbers import Real
from typing import Any

from hanoi_edu.checking.inputs import Arguments, WithInputs
from hanoi_edu.checking.moves.between import fewest_moves
from hanoi_edu.checking.recursion import compare
from hanoi_edu.checking.recursion.constructs import CONSTRUCTS, OPERATORS
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.source import define, new_namespace
from hanoi_edu.checking.running.values import Source, fresh, is_plain, same
from hanoi_edu.checking.specs import Draws, Hanoi, Moves, Prints, Returns, Spec, inputs_of
from hanoi_edu.language import _, joined, listed
from hanoi_edu.tracing.describing import describe, describe_error

_MODULES = ("math", "itertools", "functools", "operator", "collections", "copy", "re", "heapq")


def spec_problems(spec: Spec, given: str) -> Iterator[str]:
    """What is wrongly written in a spec. The solution is not run."""
    if not isinstance(spec, Spec):
        yield _(
            "`check` must be one of Returns([...]), Prints([...]), Draws([...]), Moves([...]) and "
            "Hanoi()."
        )
    yield from _forbid_problems(spec.forbid, given)
    if isinstance(spec, Hanoi | Moves) and spec.form not in ("any", "printed", "pairs"):
        yield _('`form` must be "any", "printed" or "pairs".')
    if isinstance(spec, Returns) and spec.form not in ("any", "list"):
        yield _('`form` must be "any" or "list".')
    if isinstance(spec, Hanoi):
        return
    if not (
        isinstance(spec.inputs, list | tuple | range) and (spec.inputs or spec.more or spec.drawn)
    ):
        yield _("Give the check a list of inputs, smallest first: Returns([0, 1, 2, 10]).")
    names = new_namespace(given)
    for args in spec.chosen_inputs:
        yield from _use_problems(spec, args, names)
    yield from _more_problems(spec, names)
    if isinstance(spec, Returns) and spec.accepts != "":
        yield from _accepts_problems(spec, given)


def _more_problems(spec: WithInputs, names: dict[str, Any]) -> Iterator[str]:
    cure = _(
        "Give `more` as a function that takes a `random.Random` and returns one input: "
        "more=lambda random: random.randint(0, 20)."
    )
    if spec.more is not None and not callable(spec.more):
        yield cure
    try:
        drawn = spec.drawn_inputs
    except Exception as error:
        fact = _("`more` fails with {error}.").format(error=describe_error(error))
        yield joined([fact, cure])
    for args in drawn:
        try:
            problem = next(_drawn_problems(spec, args, names), None)
        except Exception as error:  # of a limit, or of `ends`
            problem = _("The check cannot use it. {error}").format(error=describe_error(error))
        if problem:
            shown = describe(args[0] if len(args) == 1 else args, 120)
            yield joined([_("`more` drew {input}.").format(input=shown), problem])


def _drawn_problems(spec: WithInputs, args: Arguments, names: dict[str, Any]) -> Iterator[str]:
    if spec.inputs and len(args) not in map(len, spec.chosen_inputs):
        yield _(
            "The listed inputs have another number of arguments. Return several arguments as a "
            "tuple, in round brackets."
        )
    yield from _use_problems(spec, args, names)


def _use_problems(spec: WithInputs, args: Arguments, names: dict[str, Any]) -> Iterator[str]:
    """Why the spec cannot use one of its inputs."""
    yield from input_problems(args, names)
    if isinstance(spec, Moves):
        fewest_moves(*spec.ends_of(args), spec.rules)  # its errors name their own cure
    for limit in (spec.most_calls, spec.most_depth) if isinstance(spec, Returns) else ():
        if limit is not None and not (callable(limit) and isinstance(limit(*args), Real)):
            yield _("Give a limit as a function of an input: most_calls=lambda n: 2 * n + 1.")


def input_problems(args: tuple[Any, ...], names: dict[str, Any]) -> Iterator[str]:
    if not is_plain(args):
        yield _(
            "Inputs may hold only numbers, strings, lists, tuples, sets and dicts. Write anything "
            'else as source text: Source("Node(1)"), with the class in `given`.'
        )
    if ending := run(lambda: fresh(args, names)).ending:
        message = _(
            "The input {input} cannot be made. {error}. A Source may use only `he` and what is "
            "in `given`."
        )
        yield message.format(input=describe(args, 120), error=ending.error or ending.kind)


def object_problems(task: Task) -> Iterator[str]:
    """Why the inputs do not suit a method."""
    owner, _dot, method = task.function.rpartition(".")
    if isinstance(task.spec, Hanoi):
        yield _("Hanoi() checks a plain function. Check a method with Moves(inputs).")
    names = new_namespace(task.definitions)
    for args in task.inputs:
        if not (args and isinstance(args[0], Source) and hasattr(fresh(args[0], names), method)):
            message = _(
                "The first argument of each input must be the object, written as source text: "
                'Source("{owner}(...)"). It is not in {input}.'
            )
            yield message.format(owner=owner, input=describe(args, 120))


def _accepts_problems(spec: Returns, given: str) -> Iterator[str]:
    try:
        parameters = inspect.signature(define(spec.accepts, "accepts", given))
        for args in inputs_of(spec):
            parameters.bind(None, *args)
    except (AttributeError, KeyError, SyntaxError, TypeError, ValueError) as error:
        message = _(
            "Write `accepts` as source text in quotes, with the result and then each argument as "
            'its parameters: accepts="def accepts(result, n): ...". {error}'
        )
        yield message.format(error=f"{type(error).__name__}: {error}")


@cache
def _known_names() -> frozenset[str]:
    holders = [builtins, str, list, dict, set, int, *map(import_module, _MODULES)]
    names = {name for holder in holders for name in dir(holder) if name[0] != "_"}
    return frozenset({*names, *sys.stdlib_module_names, *CONSTRUCTS, *OPERATORS})


def _forbid_problems(forbid: Any, given: str) -> Iterator[str]:
    """A misspelt word would forbid nothing."""
    if not (isinstance(forbid, list | tuple | set) and all(isinstance(w, str) for w in forbid)):
        yield _('Give `forbid` as a list of words: forbid=["loops", "sum"].')
    known = _known_names() | set(re.findall(r"\w+", given))
    for word in forbid:
        first = word.partition(".")[0]
        if first not in known and not (first.isidentifier() and find_spec(first)):
            message = _(
                '`forbid` does not know "{word}". Name a built-in, a method or a module, or one '
                "of: {known}."
            )
            close = get_close_matches(word, known, n=1, cutoff=0.8)
            yield message.format(word=word, known=listed([*close, *CONSTRUCTS, *OPERATORS]))


def weakness(task: Task) -> str | None:
    """Why an answer that does no work would pass, and the cure. None if none would."""
    spec, expected = task.spec, task.reference.expected
    if not expected:
        return None
    idlers: list[Callable[..., Any]] = [lambda *args: None]
    if isinstance(spec, Returns) and len(expected) > 1:
        idlers.append(lambda *args: expected[0].result)
        if not isinstance(expected[-1].result, int):  # counting up to n is a fair exercise
            idlers.append(lambda *args: args[0])
    if not any(_passes(task, idler) for idler in idlers):
        return None
    return _cure(task)


def _passes(task: Task, fn: Callable[..., Any]) -> bool:
    names = new_namespace(task.definitions)
    for args, expected in zip(task.inputs, task.reference.expected, strict=True):
        got = Outcome.of(run(fn, fresh(args, names)))
        if not compare.is_right(task.spec, args, expected, got, task.definitions):
            return False
    return True


def _cure(task: Task) -> str:
    spec, runs = task.spec, task.reference.expected
    idle = Outcome.of(run(lambda: None))
    if any(compare.drawings(expected, idle).expected for expected in runs):
        return _("The solution draws, so check it with Draws(inputs).")
    begun = (compare.as_given(args, task.definitions) for args in task.inputs)
    changes = not all(map(same, begun, (expected.arguments for expected in runs)))
    if changes and not isinstance(spec, Draws):
        return _(
            "The solution changes its arguments, so check it with Returns(inputs, changes=True)."
        )
    if not isinstance(spec, Prints) and any(expected.output.strip() for expected in runs):
        return _("The solution prints, so check it with Prints(inputs).")
    if not isinstance(spec, Returns) and any(expected.result is not None for expected in runs):
        return _("The solution returns a value, so check it with Returns(inputs).")
    if isinstance(spec, Draws):
        return _('The solution draws nothing. Give each input a pen: Source("he.Pen()").')
    approves = isinstance(spec, Returns) and spec.accepts
    if approves and not weakness(replace(task, spec=Returns(task.inputs))):
        return _("Make `accepts` stricter.")
    return _("Add inputs for which the solution gives other results.")
