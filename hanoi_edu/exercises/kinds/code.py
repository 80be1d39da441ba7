"""An exercise that is answered by writing a function."""

import ast
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import Any, Self

from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.recursion.demands import blanks_left
from hanoi_edu.checking.recursion.judge import Verdict, judge
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.source import DefinitionError, blank_lines, define
from hanoi_edu.checking.specs import Arguments, Draws, Prints, Returns, inputs_of
from hanoi_edu.exercises.kinds.base import Attempt, are_pairs, not_attempted, parsed
from hanoi_edu.exercises.kinds.function import FunctionExercise
from hanoi_edu.language import _, comments, translate_code
from hanoi_edu.tutor.explaining import explain
from hanoi_edu.tutor.remarks import in_place_method
from hanoi_edu.tutor.remote import ask

_SHORTEST_SECRET = 8  # characters of a line of the solution, without its spaces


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
    # `without_solution` fills these in, for a handout.
    recorded: str = ""  # what the solution does for the inputs
    recorded_slips: Sequence[tuple[str, str]] = ()  # how each slip fails, and its advice
    holds_back: bool = False  # grading tries further inputs
    # In grading: the places of the inputs that the student's card may not have tried.
    unseen_inputs: Sequence[int] = ()

    kind = "code"
    answered_in = "code"

    @property
    def function_to_write(self) -> str:
        return self.function

    @cached_property
    def _task(self) -> Task:
        return Task(
            self.check, self.function, self.solution, self.given, self.recorded, self.holds_back
        )

    def _own_texts(self) -> list[str]:
        advice = [words for _code, words in self.slips]
        return comments(self.starter) + super()._own_texts() + advice

    def reference_answer(self) -> str:
        return translate_code(self.solution)

    def wrong_answers(self) -> list[str]:
        return [source for source, _remark in (*self.wrong, *self.slips)]

    @property
    def handout_inputs(self) -> list[Arguments]:
        """The inputs that a handout tries, if this is a teacher's own exercise."""
        inputs = inputs_of(self.check)
        is_halved = isinstance(self.check, Returns | Prints | Draws)
        return inputs[: (len(inputs) + 1) // 2] if is_halved else inputs

    def fails_on_unseen_input(self, observation: Any) -> bool:
        """True if the first failure in what `observe` saw is one of the `unseen_inputs`."""
        failing = judge(self._task, observation).failing
        return any(self._task.inputs[place] == failing for place in self.unseen_inputs)

    def without_solution(self) -> Self:
        """Records stand in for the solution and the slips, for the smaller half of the inputs."""
        check = self.check
        if isinstance(check, Returns | Prints | Draws):
            check = check.only_on(self.handout_inputs)
        holds_back = len(inputs_of(check)) < len(inputs_of(self.check))
        shown = replace(self, check=check, holds_back=holds_back)
        slips = [
            (verdict.signature, advice)
            for slip, advice in self.slips
            if not self._gives_away(advice)
            and (verdict := shown.verdict_on(slip)).feedback.status == WRONG
        ]
        return replace(
            super(Code, shown).without_solution(),
            solution=f"def {self.function}(*arguments):\n    raise LookupError",
            recorded=shown._task.recording(self._task.reference.forms),
            recorded_slips=slips,
            unseen_inputs=(),
            wrong=(),
            slips=(),
        )

    def _gives_away(self, advice: str) -> bool:
        """True if the advice quotes a line of the solution that a handout does not show."""

        def tight(text: str) -> str:
            return "".join(text.split())

        shown = tight("".join([self.statement, self.starter, self.given, *self.hints]))
        lines = re.sub(r"(?m)#.*|:\s*$|^\s*(return|if|elif) ", "", self.solution).splitlines()
        secrets = [line for line in map(tight, lines) if len(line) >= _SHORTEST_SECRET]
        return any(line in tight(advice) and line not in shown for line in secrets)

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
        with restrained(answer) as restraint:
            verdict = judge(self._task, observe(answer, self.request()))
            # A function has no source when it was made by exec, or typed at a plain Python prompt.
            if verdict.feedback.status != RIGHT and not all(reach.sources):
                starter = Reach(define(self.starter, self.function, self.given))
                if reach.fingerprint == starter.fingerprint:
                    return Attempt(not_attempted(), answer, verdict.failing)
            feedback = self._explained(verdict, partial(explain, answer))
        return Attempt(restraint.noted(feedback), answer, verdict.failing)

    def judge_observation(
        self,
        observation: Any,
        source: str = "",
        send: Callable[[dict[str, Any]], Any] | None = None,
    ) -> Feedback:
        """Judge what `observe` saw in another process.

        With the answer cell's `source`, its blanks are found too. With `send`, which reaches
        `tutor.remote.answer` in that process, a wrong answer is explained.
        """
        verdict = judge(self._task, observation)
        if verdict.feedback.status != RIGHT and (blanks := blank_lines(source)):
            return self._finish(blanks_left(blanks))
        return self._explained(verdict, partial(ask, send) if send else None)

    def _explained(self, verdict: Verdict, tutor: Callable[..., Feedback] | None) -> Feedback:
        """The verdict's feedback, with the tutor's findings and a matching slip's advice."""
        feedback = verdict.feedback
        if feedback.status == WRONG:
            feedback = tutor(self._task, feedback, verdict.failing) if tutor else feedback
            advice = self._advice_on(verdict)
            # Another slip can fail in the same way as the use of a method that returns None.
            if advice and (in_place_method(feedback.code) or "") in advice:
                feedback = replace(feedback, advice=(self.say(advice),))
        return self._finish(feedback)

    def _advice_on(self, verdict: Verdict) -> str:
        """The advice of the first slip that fails in the same way, or ""."""
        inputs = self._task.inputs
        # A slip is tried only as far as the failing input, as later ones may be slow.
        count = inputs.index(verdict.failing) + 1 if verdict.failing in inputs else None
        tried = ((self.verdict_on(slip, count).signature, advice) for slip, advice in self.slips)
        known = chain(self.recorded_slips, tried)
        return next((advice for signature, advice in known if signature == verdict.signature), "")

    def verdict_on(self, source: str, count: int | None = None) -> Verdict:
        """The plain verdict on trusted code, such as a slip, for the first `count` inputs."""
        return judge(self._task, _observed(source, json.dumps(self._task.request(count))))

    def weakness(self) -> str | None:
        if weakness := super().weakness():
            return weakness
        with suppress(DefinitionError):
            if self.verdict_on(self.starter).feedback.status == RIGHT:
                message = _(
                    'The starter of "{id}" already passes its check. Add an input for which the '
                    "starter is wrong."
                )
                return message.format(id=self.id)
        return None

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
def _observed(source: str, request_json: str) -> dict[str, Any]:
    request = json.loads(request_json)
    return observe(define(source, request["function"], request["given"]), request)


def _definitions(tree: ast.Module) -> list[str]:
    """A cell's statements, but for lines such as `print(f(3))` that only try the function."""
    return [ast.dump(node) for node in tree.body if not isinstance(node, ast.Expr)]
