"""What Code and Order have in common: the answer is a function, which a check tries out."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from hanoi_edu.checking import functions
from hanoi_edu.checking.function_moves import ends_of, fewest_moves
from hanoi_edu.checking.function_values import is_plain
from hanoi_edu.checking.specs import Hanoi, Moves, Spec
from hanoi_edu.exercises.kinds.base import Attempt, Exercise, is_list
from hanoi_edu.language import _, comments, translate_code


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    function: str
    solution: str
    check: Spec
    example: tuple[Any, ...]  # the arguments for "Watch my answer"
    given: str = ""  # code that runs before the answer, and that the learner cannot change

    solution_is_code = True
    _code_fields = ("starter", "solution", "given", "wrong", "slips")

    def _own_texts(self) -> list[str]:
        return comments(self.given) + comments(self.solution)

    def solution_text(self) -> str:
        return translate_code(self.solution)

    def request(self) -> dict[str, Any]:
        """What `observe` needs to try an answer. It holds no expected value."""
        return functions.request_for(self.check, self.function)

    def examine(self, fn: Callable[..., Any]) -> Attempt:
        """Try a function in this process, even if it is the starter."""
        return self._examine(functions.observe(fn, self.request()), fn)

    def _examine(self, observation: Any, fn: Callable[..., Any] | None) -> Attempt:
        source = f"{self.given}\n{self.solution}"
        feedback, failing = functions.examine(self.check, source, self.function, observation)
        return Attempt(self._finish(feedback), fn, failing)

    def _problems(self) -> Iterator[str]:
        yield from super()._problems()
        yield from self._source_problems("solution", self.solution)
        check = self.check
        if not isinstance(check, Spec):
            yield _(
                "`check` must be one of Returns([...]), Prints([...]), Moves([...]) and Hanoi()."
            )
        if not isinstance(check, Hanoi) and not (check.inputs and is_list(check.inputs)):
            yield _("Give the check a list of inputs, smallest first: Returns([0, 1, 2, 10]).")
        if not all(map(is_plain, functions.inputs_of(check))):
            yield _("Inputs may hold only numbers, strings, lists, tuples, sets and dicts.")
        if isinstance(check, Moves):
            for args in functions.inputs_of(check):
                fewest_moves(*ends_of(check, args), check.rules)  # its errors name their own cure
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
        if self.function not in defined:
            message = _("The {field} must define the function {name}. Use one name in both places.")
            yield message.format(field=field, name=self.function)
