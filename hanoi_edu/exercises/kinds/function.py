"""What Code and Order have in common: the answer is a function, which a check tries out."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.recursion import authoring
from hanoi_edu.checking.recursion.endings import unmade_input
from hanoi_edu.checking.recursion.judge import judge
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running import observations
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.methods import members_defined
from hanoi_edu.checking.running.source import DefinitionError, define, new_namespace
from hanoi_edu.checking.running.values import fresh
from hanoi_edu.checking.specs import Arguments, Spec
from hanoi_edu.exercises.kinds.base import Attempt, Exercise
from hanoi_edu.language import _, comments, translate_code


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    function: str  # or a method, such as "Link.count"
    solution: str
    check: Spec
    example: tuple[Any, ...]  # the arguments for "Watch my answer"
    given: str = ""  # code that runs before the answer, and that the learner cannot change
    siblings: Sequence[str] = ()  # filled in for a part: the functions of the other parts

    solution_is_code = True
    _code_fields = ("starter", "solution", "given", "wrong", "slips")

    def _own_texts(self) -> list[str]:
        return comments(self.given) + comments(self.solution)

    def solution_text(self) -> str:
        return translate_code(self.solution)

    @cached_property
    def _task(self) -> Task:
        return Task(self.check, self.function, self.solution, self.given, siblings=self.siblings)

    @property
    def checked_name(self) -> str:
        """What `.check(...)` gets. For a method it is the class, which exists before the method."""
        return self.function.partition(".")[0]

    def request(self) -> dict[str, Any]:
        """What `observe` needs to try an answer. It holds no expected value."""
        return self._task.request()

    def examine(self, fn: Callable[..., Any]) -> Attempt:
        """Try a function, even if it is the starter. A fault's cause is not looked for."""
        verdict = judge(self._task, observe(fn, self.request()))
        return Attempt(self._finish(verdict.feedback), fn, verdict.failing)

    @contextmanager
    def prepared(self, fn: Callable[..., Any], args: Arguments) -> Iterator[Arguments]:
        """New arguments for one call of `fn`, with the `given` code in force.

        The learner's variables are put back afterwards.
        """
        with observations.prepared(fn, self.given, self._task.classes) as reach:
            names = reach.namespace | {"he": new_namespace()["he"]}
            if self._task.classes and (ending := run(fresh, [args, names]).ending):
                raise ValueError(unmade_input(args, ending).headline)
            yield fresh(args, names)

    def weakness(self) -> str | None:
        try:
            cure = authoring.weakness(self._task)
        except ValueError as error:  # the solution fails
            return _('Exercise "{id}": {problem}').format(id=self.id, problem=error)
        message = _('The check of "{id}" passes an answer that does no work. {cure}')
        return cure and message.format(id=self.id, cure=cure)

    def _problems(self) -> Iterator[str]:
        yield from super()._problems()
        yield from self._source_problems("solution", self.solution)
        try:
            names = new_namespace(self.given)
        except (SyntaxError, DefinitionError) as error:
            yield _("Fix the code in `given`. {error}").format(error=error)
        if self.given and self.function in {*names, *_members_in(self.given)}:
            message = _("`given` must not define {name}, which the learner is to write.")
            yield message.format(name=self.function)
        if self._task.classes:
            try:
                define(self.solution, self.function, self.given)
            except (DefinitionError, KeyError) as error:
                message = _("Running the solution does not give {name}. {error}")
                yield message.format(name=self.function, error=error)
        yield from authoring.spec_problems(self.check, self._task.definitions)
        if "." in self.function:
            yield from authoring.object_problems(self._task)
        if not isinstance(self.example, tuple):
            yield _(
                "Write example as a tuple of arguments. One argument needs a comma: example=(3,)."
            )

    def _source_problems(self, field: str, source: str) -> Iterator[str]:
        try:
            compile(source, field, "exec")
        except SyntaxError as error:
            message = _("Mend line {line} of the {field}: {error}. A blank is written as `...`.")
            yield message.format(line=error.lineno, field=field, error=error.msg)
        defined = {
            getattr(node, "name", None) or getattr(node, "id", None)
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.FunctionDef) or isinstance(getattr(node, "ctx", 0), ast.Store)
        }
        owner, _dot, method = self.function.rpartition(".")
        if owner and not any(name.endswith(f".{method}") for name in _members_in(source)):
            message = _(
                "The {field} must define the method {name}: write it in `class {owner}`, or end "
                "with `{name} = {method}`."
            )
            yield message.format(field=field, name=self.function, owner=owner, method=method)
        if not owner and self.function not in defined:
            message = _("The {field} must define the function {name}. Use one name in both places.")
            yield message.format(field=field, name=self.function)


def _members_in(source: str) -> list[str]:
    return [name for statement in ast.parse(source).body for name in members_defined(statement)]
