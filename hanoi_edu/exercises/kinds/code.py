"""An exercise that is answered by writing a function."""

import ast
import json
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from hanoi_edu.checking import functions
from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.function_reach import Reach
from hanoi_edu.checking.function_runs import blank_lines, define
from hanoi_edu.checking.specs import Hanoi, Prints, Returns
from hanoi_edu.exercises.kinds.base import Attempt, are_pairs, not_attempted, parsed
from hanoi_edu.exercises.kinds.function import FunctionExercise
from hanoi_edu.language import _, comments, translate_code
from hanoi_edu.tracing.record import record


@dataclass(frozen=True, kw_only=True)
class Code(FunctionExercise):
    """Write `function`, whose name no other exercise uses. `...` marks a blank in `starter`.

    `starter` and `solution` use nothing from other cells but `he` and what is `given`.
    An answer that fails just as one of the `slips` does gets that slip's advice.
    """

    starter: str
    task: str = "write"  # or "blanks", or "bug"
    wrong: Sequence[tuple[str, str | None]] = ()  # code, and the mistake its feedback must name
    slips: Sequence[tuple[str, str]] = ()  # likely wrong code, and what to tell its author
    points: int = 2
    minutes: int = 6

    kind = "code"
    answered_in = "code"

    @property
    def function_to_write(self) -> str:
        return self.function

    def _own_texts(self) -> list[str]:
        advice = [words for _code, words in self.slips]
        return comments(self.starter) + super()._own_texts() + advice

    def reference_answer(self) -> str:
        return translate_code(self.solution)

    def wrong_answers(self) -> list[str]:
        return [source for source, _remark in (*self.wrong, *self.slips)]

    def without_solution(self) -> Self:
        """A table of results stands in for the solution, for the smaller half of the inputs."""
        check, body = self.check, "pass"
        if isinstance(check, Returns | Prints):
            check = replace(check, inputs=check.inputs[: (len(check.inputs) + 1) // 2])
            solution, table = define(self.solution, self.function), {}
            for arguments in functions.inputs_of(check):
                key, run = repr(arguments), record(solution, [*map(deepcopy, arguments)])
                table[key] = run.output if isinstance(check, Prints) else run.result
            found = f"{table!r}[repr(arguments)]"
            body = f"print({found}, end='')" if isinstance(check, Prints) else f"return {found}"
        source = f"def {self.function}(*arguments):\n    {body}"
        return replace(super().without_solution(), solution=source, check=check, wrong=(), slips=())

    def is_untouched(self, source: str) -> bool:
        tree = parsed(source)
        starter = _definitions(ast.parse(self.starter))
        return tree is not None and _definitions(tree) in ([], starter)

    def _attempt(self, answer: Any) -> Attempt:
        if not callable(answer):
            message = _("This exercise asks for a function. End the line with `.check({name})`.")
            return Attempt(Feedback(UNREADABLE, message.format(name=self.function)))
        reach = Reach(answer)
        if reach.sources and all(text and self.is_untouched(text) for text in reach.sources):
            return Attempt(not_attempted(), answer)
        attempt = self.examine(answer)
        # A function has no source when it was made by exec, or typed at a plain Python prompt.
        if attempt.feedback.status != RIGHT and not all(reach.sources):
            starter = Reach(define(self.starter, self.function))
            if reach.fingerprint == starter.fingerprint:
                return attempt._replace(feedback=not_attempted())
        return attempt

    def judge_observation(self, observation: Any, source: str = "") -> Feedback:
        """Judge what `observe` saw. With the answer cell's `source`, its blanks are found too."""
        feedback = self._examine(observation, None).feedback
        if feedback.status != RIGHT and (blanks := blank_lines(source)):
            return self._finish(functions.blanks_left(blanks))
        return feedback

    def _examine(self, observation: Any, fn: Callable[..., Any] | None) -> Attempt:
        attempt = super()._examine(observation, fn)
        feedback, failing, check = attempt.feedback, attempt.failing, self.check
        if failing is not None and not isinstance(check, Hanoi):  # later inputs may be slow
            inputs = functions.inputs_of(check)
            check = replace(check, inputs=inputs[: inputs.index(failing) + 1])
        for slip, advice in self.slips if feedback.status == WRONG else ():
            seen = _slip_run(slip, json.dumps(functions.request_for(check, self.function)))
            known = functions.judge(check, self.solution, self.function, seen)
            if (known.headline, known.details) == (feedback.headline, feedback.details):
                return attempt._replace(feedback=replace(feedback, advice=(self.say(advice),)))
        return attempt

    def _problems(self) -> Iterator[str]:
        yield from super()._problems()
        yield from self._source_problems("starter", self.starter)
        if self.task not in ("write", "blanks", "bug"):
            yield _('`task` must be "write", "blanks" or "bug".')
        if not are_pairs(self.wrong):
            yield _(
                'Give each wrong answer as a pair: ("its code", "the mistake\'s name" or None).'
            )
        if not are_pairs(self.slips):
            yield _('Give each slip as a pair: ("its code", "what to tell its author").')
        if ast.dump(ast.parse(self.starter)) == ast.dump(ast.parse(self.solution)):
            yield _("The starter equals the solution. Put `...` where the learner should write.")


@lru_cache(maxsize=256)
def _slip_run(source: str, request_json: str) -> dict[str, Any]:
    asked = json.loads(request_json)
    return functions.observe(define(source, asked["function"]), asked)


def _definitions(tree: ast.Module) -> list[str]:
    """A cell's statements, but for lines such as `print(f(3))` that only try the function."""
    return [ast.dump(node) for node in tree.body if not isinstance(node, ast.Expr)]
