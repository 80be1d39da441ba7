"""An exercise that is answered by writing a function."""

import ast
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import Any, Self

from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.recursion.demands import blanks_left
from hanoi_edu.checking.recursion.judge import Verdict, judge
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.methods import function_in
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.running.source import DefinitionError, blank_lines, define
from hanoi_edu.checking.specs import Arguments, Draws, Prints, Returns, Spec, inputs_of
from hanoi_edu.exercises.kinds.base import (
    Attempt,
    Exercise,
    are_pairs,
    is_list,
    is_text,
    not_attempted,
    parsed,
)
from hanoi_edu.exercises.kinds.function import FunctionExercise
from hanoi_edu.exercises.kinds.parts import (
    Part,
    PartResult,
    PartsFeedback,
    defines,
    with_worth,
    without_others,
)
from hanoi_edu.language import _, comments, translate_code
from hanoi_edu.tutor.explaining import explain
from hanoi_edu.tutor.remarks import in_place_method
from hanoi_edu.tutor.remote import ask

_SHORTEST_SECRET = 8  # characters of a line of the solution, without its spaces
_USUAL_POINTS = 2


@dataclass(frozen=True, kw_only=True)
class Code(FunctionExercise):
    """Write `function`, whose name no other exercise uses. `...` marks a blank in `starter`.

    `starter` and `solution` use nothing from other cells but `he` and what is `given`.
    An answer that fails just as one of the `slips` does gets that slip's advice.
    With `parts` in place of `check`, each of the `part_exercises` is judged by itself.
    """

    starter: str
    check: Spec = None  # type: ignore[assignment]
    parts: Sequence[Part] = ()
    task: str = "write"  # or "blanks", or "bug"
    wrong: Sequence[tuple[str, str | None]] = ()  # code, and the mistake its feedback must name
    slips: Sequence[tuple[str, str]] = ()  # likely wrong code, and what to tell its author
    points: int = None  # type: ignore[assignment]  # the parts' sum, or else _USUAL_POINTS
    minutes: int = 6
    # `without_solution` fills these in, for a handout.
    recorded: str = ""  # what the solution does for the inputs
    recorded_slips: Sequence[tuple[str, str]] = ()  # how each slip fails, and its advice
    holds_back: bool = False  # grading tries further inputs
    # In grading: the places of the inputs that the student's card may not have tried.
    unseen_inputs: Sequence[int] = ()

    kind = "code"
    answered_in = "code"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.points is None:
            object.__setattr__(self, "points", _USUAL_POINTS)
            with suppress(AttributeError, TypeError):  # `validate` names the slip
                object.__setattr__(self, "points", sum(p.points for p in self.parts) or self.points)

    @property
    def function_to_write(self) -> str:
        return self.function

    @property
    def functions_to_write(self) -> list[str]:
        names = [part.function or self.function for part in self.parts]
        return list(dict.fromkeys([self.function, *names]))

    @cached_property
    def part_exercises(self) -> list[Self]:
        """Each part as an exercise with one check. Without parts, this exercise itself."""
        return list(map(self._exercise_of, self.parts)) or [self]

    def _exercise_of(self, part: Part) -> Self:
        function = part.function or self.function
        others = [name for name in self.functions_to_write if name != function]
        return replace(
            self,
            **vars(replace(part, function=function)),
            parts=(),
            siblings=others,
            explanation="",
            slips=[each for each in self.slips if not others or defines(each[0], function)],
        )

    def part_lines(self) -> list[str]:
        parts = self.part_exercises if self.parts else []
        return [with_worth(self.say(part.title), part.points) for part in parts]

    def with_each_part(self, change: Callable[[Self], Self]) -> Self:
        """The exercise after `change`, which takes and returns an exercise with one check."""
        if not self.parts:
            return change(self)
        changed = map(change, self.part_exercises)
        parts = [Part(**{f.name: getattr(each, f.name) for f in fields(Part)}) for each in changed]
        return replace(self, parts=parts)

    @cached_property
    def _task(self) -> Task:
        return replace(super()._task, recorded=self.recorded, holds_back=self.holds_back)

    def _own_texts(self) -> list[str]:
        advice = [words for _code, words in self.slips]
        titles = [part.title for part in self.part_exercises]
        return comments(self.starter) + super()._own_texts() + advice + titles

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
        return replace(
            super(Code, self.with_each_part(Code._recorded)).without_solution(),
            solution=self._stand_in(),
            wrong=(),
            slips=(),
        )

    def _stand_in(self) -> str:
        """What a handout holds in place of the solution. Inputs may need the starter's classes."""
        if any(part._task.classes for part in self.part_exercises):
            kept = [node for node in ast.parse(self.starter).body if not isinstance(node, ast.Expr)]
            return ast.unparse(ast.Module([*kept, ast.Pass()], []))
        names = self.functions_to_write
        return "\n".join(f"def {name}(*arguments):\n    raise LookupError" for name in names)

    def _recorded(self) -> Self:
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
            shown,
            recorded=shown._task.recording(self._task.reference.forms),
            recorded_slips=slips,
            unseen_inputs=(),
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
        tree = parsed(self._own_code(source))
        starter = _definitions(ast.parse(self._own_code(self.starter)))
        return tree is not None and _definitions(tree) in ([], starter)

    def _own_code(self, source: str) -> str:
        return without_others(source, self.function, self.siblings)

    def _attempt(self, answer: Any) -> Attempt:
        if not callable(answer):
            message = _("This exercise asks for a function. End the line with `.check({name})`.")
            return Attempt(Feedback(UNREADABLE, message.format(name=self.checked_name)))
        functions = self.functions_from(answer)

        def try_part(part: Code, explains: bool) -> Attempt:
            fn = functions[part.function]
            return part.try_function(fn, explains) if fn else Attempt(not_attempted())

        return self.attempt_parts(try_part)

    def functions_from(self, answer: Any, names: dict[str, Any] | None = None) -> dict[str, Any]:
        """Each of the `functions_to_write`, or None, for what `.check(...)` was given.

        A plain function may have any name. The others are looked up in `names`, by default the
        answer's globals.
        """
        names = names or (Reach(answer).namespace if callable(answer) else {})
        found = {name: function_in(names, name) for name in self.functions_to_write}
        is_another = callable(answer) and any(answer is each for each in found.values())
        return found if is_another or "." in self.function else found | {self.function: answer}

    def attempt_parts(self, try_part: Callable[["Code", bool], Attempt]) -> Attempt:
        """`try_part` gets each part, and whether to explain a fault: only the first is."""
        if not self.parts:
            return try_part(self, True)
        attempts: list[Attempt] = []
        for part in self.part_exercises:
            has_fault = any(each.feedback.status in (WRONG, UNREADABLE) for each in attempts)
            attempts.append(try_part(part, not has_fault))
        feedback = self.combined([each.feedback for each in attempts])
        return attempts[feedback.explained]._replace(feedback=feedback)

    def combined(self, verdicts: Sequence[Feedback]) -> PartsFeedback:
        """The feedback on the whole, from that on each part."""
        pairs = zip(self.part_exercises, verdicts, strict=True)
        results = [PartResult(self.say(part.title), part.points, each) for part, each in pairs]
        feedback = PartsFeedback.of(results, any(part.holds_back for part in self.parts))
        if feedback.status == RIGHT and self.explanation:
            return replace(feedback, advice=(self.say(self.explanation),))
        return feedback

    def try_function(self, answer: Callable[..., Any], explains: bool = True) -> Attempt:
        """Judge a function by the one check. The tutor is asked only if it `explains`."""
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
            feedback = self._explained(verdict, partial(explain, answer) if explains else None)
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
        if verdict.feedback.status != RIGHT and (blanks := blank_lines(self._own_code(source))):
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
        if not self.parts:
            return self._weakness_of_check()
        for part in self.part_exercises:
            if weakness := part.weakness() or part._weakness_of_one_input():
                return _in_part(part.title, weakness)
        return None

    def _weakness_of_one_input(self) -> str | None:
        """Only the demand for recursion keeps a fixed result from passing."""
        if isinstance(self.check, Returns) and len(self._task.inputs) == 1:
            message = _('The check of "{id}" passes an answer that does no work. {cure}')
            cure = _("Add inputs for which the solution gives other results.")
            return None if self.check.recursive else message.format(id=self.id, cure=cure)
        return None

    def _weakness_of_check(self) -> str | None:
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
        if self.parts:
            yield from self._problems_of_parts()
            return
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

    def _problems_of_parts(self) -> Iterator[str]:
        if not is_list(self.parts, Part) or self.check is not None:
            yield _(
                'Give either a `check`, or a list of parts: parts=[Part(title="...", '
                "check=Returns([...]), points=2), ...]."
            )
        for place, part in enumerate(self.parts):
            titles = [each.title for each in self.parts[:place]]
            if not is_text(part.title) or part.title in titles:
                yield _("Give each part a title of its own, in quotes.")
        yield from Exercise._problems(self)
        for each in self.part_exercises:
            yield from (_in_part(each.title, problem) for problem in each._problems())
        if self.points != (total := sum(part.points for part in self.parts)):
            message = _("Leave out `points`. The parts' points add up to {total}.")
            yield message.format(total=total)
        if all(each.function != self.function for each in self.part_exercises):
            message = _("No part tests {name}. As `function`, name one that a part tests.")
            yield message.format(name=self.function)


def _in_part(title: str, problem: str) -> str:
    return _('Part "{title}": {problem}').format(title=title, problem=problem)


@lru_cache(maxsize=256)
def _observed(source: str, request_json: str) -> dict[str, Any]:
    request = json.loads(request_json)
    return observe(define(source, request["function"], request["given"]), request)


def _definitions(tree: ast.Module) -> list[str]:
    """A cell's statements, but for lines such as `print(f(3))` that only try the function."""
    return [ast.dump(node) for node in tree.body if not isinstance(node, ast.Expr)]
