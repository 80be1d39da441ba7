"""What a function is checked against: a spec, and what the solution does for its inputs."""

import ast
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from hanoi_edu.checking.observe import Seen, examine
from hanoi_edu.checking.recursion.endings import explain_ending
from hanoi_edu.checking.recursion.result_forms import forms_in
from hanoi_edu.checking.running.methods import classes_defined, members_defined
from hanoi_edu.checking.running.observations import Outcome, Request
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.records import from_json, to_json
from hanoi_edu.checking.running.source import define
from hanoi_edu.checking.running.values import Source
from hanoi_edu.checking.specs import Arguments, Hanoi, Moves, Returns, Spec, inputs_of
from hanoi_edu.language import _, joined
from hanoi_edu.tracing.describing import describe

_FUTURE_IMPORT = re.compile(r"(?m)^from __future__ .*")
_TRIES = 3  # of the solution, when only the clock ran out


class _SolutionError(Exception):
    """Holds the input on which the solution failed, and the outcome."""


@dataclass(frozen=True)
class Expected:
    """What the solution did for one input. Handouts store it, so its fields must stay."""

    result: Any
    arguments: tuple[Any, ...]
    output: str
    pens: list[Any]
    call_count: int

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        return cls(
            outcome.result, outcome.arguments, outcome.output, outcome.pens, outcome.call_count
        )


@dataclass(frozen=True)
class Reference:
    """All that a judge needs of the solution. Handouts store it, so its fields must stay."""

    expected: list[Expected]  # none for Hanoi and Moves, which the rules of the puzzle judge
    solvers: list[str]  # those of the package that the solution uses
    needs_recursion: bool  # for these inputs, its recursive calls do some of the work
    forms: list[str] | None = None  # in its results, for all inputs; None if any form will do


@dataclass(frozen=True)
class Task:
    spec: Spec
    function: str
    solution: str
    given: str = ""
    recorded: str = ""  # in a handout: the Reference as JSON, in place of the solution
    holds_back: bool = False  # in a handout: grading tries further inputs
    siblings: Sequence[str] = ()  # the other functions that the exercise asks for

    @cached_property
    def classes(self) -> list[str]:
        """The exercise's classes, if the answer writes a method of one. Otherwise none."""
        given, own = classes_defined(self.given), classes_defined(self.solution)
        members = [name for each in ast.parse(self.solution).body for name in members_defined(each)]
        adds_to_given = any(name.partition(".")[0] in given for name in members)
        asks_for_method = any("." in name for name in (self.function, *self.siblings))
        return list(dict.fromkeys(given + own)) if asks_for_method or adds_to_given else []

    @cached_property
    def definitions(self) -> str:
        """The code with whose names a judge makes an input. A class may be in the solution."""
        if not self.classes:
            return self.given
        code = f"{self.given}\n{self.solution}"
        return "\n".join([*_FUTURE_IMPORT.findall(code), _FUTURE_IMPORT.sub("", code)])

    @cached_property
    def inputs(self) -> list[Arguments]:
        return inputs_of(self.spec)

    @cached_property
    def drawn(self) -> list[Arguments]:
        """Those of `inputs` that `more` drew, smallest first."""
        drawn = [] if isinstance(self.spec, Hanoi) else self.spec.drawn_inputs
        return [args for args in self.inputs if args in drawn]

    @cached_property
    def chosen(self) -> list[Arguments]:
        """The other `inputs`, which the author wrote down."""
        return [args for args in self.inputs if args not in self.drawn]

    def request(self, count: int | None = None) -> dict[str, Any]:
        """What `observe` needs for the first `count` inputs. It holds nothing of the solution."""
        spec, inputs = self.spec, self.inputs[:count]
        limit = getattr(spec, "most_calls", None)
        most_calls: list[int | None] = [int(limit(*args)) for args in inputs] if limit else []
        hanoi = isinstance(spec, Hanoi)
        must_return = isinstance(spec, Hanoi) and spec.returns
        return to_json(
            Request(
                self.function,
                inputs,
                most_calls,
                self.given,
                hanoi,
                must_return,
                self.classes,
                list(self.siblings),
            )
        )

    @cached_property
    def reference(self) -> Reference:
        """Raises a ValueError if the solution itself fails."""
        if self.recorded:
            stored = json.loads(self.recorded)
            known = from_json(Reference, {"forms": None, **stored})
            if "forms" in stored:
                return known
            return replace(known, forms=forms_in(known.expected))  # formats 1 and 2
        request = json.dumps({**self.request(), "most_calls": []})
        kind: type = type(self.spec)
        try:
            return _reference(self.solution, request, kind)
        except _SolutionError as error:
            raise ValueError(self._solution_fails(*error.args)) from None

    def _solution_fails(self, args: Arguments, outcome: Outcome) -> str:
        fault = explain_ending(self.call_text(args), outcome, needs_value=False)
        parts = [_("The exercise's own solution fails on an input.")]
        parts += [fault.headline, *fault.details] if fault else []
        if args in self.drawn:
            parts.append(
                _("`more` drew that input. Let it give only inputs that the function takes.")
            )
        return joined(parts)

    def recording(self, forms: list[str] | None = None) -> str:
        """The text for `recorded`. `forms` are those for the inputs that are held back too."""
        return json.dumps(to_json(replace(self.reference, forms=forms or self.reference.forms)))

    def call_text(self, args: Arguments) -> str:
        """A call as a learner would write it: "power(2, 3)", or "Link(1).count()"."""
        parts = [arg.text if isinstance(arg, Source) else describe(arg, 120) for arg in args]
        owner, _dot, method = self.function.rpartition(".")
        if owner and parts:
            return f"{parts[0]}.{method}({', '.join(parts[1:])})"
        return f"{self.function}({', '.join(parts)})"


def is_idle(seen: Seen, kind: type) -> bool:
    """True if skipping the recursive calls changed nothing that this kind of spec checks."""
    effect = seen.effect_of_recursion
    return effect == "nothing" or (effect == "output" and kind is Returns)


@lru_cache(maxsize=256)
def _reference(solution: str, request_json: str, kind: type) -> Reference:
    request = from_json(Request, json.loads(request_json))
    fn = define(solution, request.function, request.given)
    if request.hanoi:
        return Reference([], sorted(Reach(fn).solvers), needs_recursion=True)
    for _try in range(_TRIES):
        seen = examine(fn, request)
        if seen.unmade:
            raise ValueError(seen.unmade.ending.error)
        last = seen.outcomes[-1]
        if not (last.ending and last.ending.kind == "clock"):
            break
    needs_recursion = seen.recursed_itself and not is_idle(seen, kind)
    reference = Reference([], seen.code.solvers, needs_recursion)
    if kind is Moves:
        return reference
    if explain_ending(request.function, last, needs_value=False):
        raise _SolutionError(request.inputs[len(seen.outcomes) - 1], last)
    forms = forms_in(seen.outcomes)
    return replace(reference, expected=list(map(Expected.of, seen.outcomes)), forms=forms)
