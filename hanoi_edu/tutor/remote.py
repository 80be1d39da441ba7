"""Ask the tutor in a student's process, once the mark is settled. JSON goes in and comes out."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from hanoi_edu.checking import specs
from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.checking.mistakes import MISTAKES, RECURSION_FAULTS
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.records import Damaged, from_json, to_json
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.puzzle.rules import Rules
from hanoi_edu.tutor.explaining import explain

_LONGEST_TEXT, _LARGEST_TREE = 3000, 200_000  # characters


@dataclass(frozen=True)
class _Question:
    """A Task with no function in it, and the judge's verdict."""

    task: Any  # its fields but for the spec
    spec_name: str
    options: Any  # the spec's fields that hold plain data
    rules: Rules | None
    ends: Any  # for Moves: each input, with its start and goal
    feedback: Feedback
    failing: Any


def ask(
    send: Callable[[dict[str, Any]], Any],
    task: Task,
    feedback: Feedback,
    failing: specs.Arguments | None,
) -> Feedback:
    """`explain`, through a `send` that gives what `answer` gave in the other process, or None.

    The student's code controls that process, so only words and a picture are taken from it.
    """
    is_hanoi = isinstance(task.spec, specs.Hanoi)
    if failing is None and not is_hanoi:
        return feedback
    try:
        reply = from_json(Feedback, send(to_json(_question(task, feedback, failing))))
    except Damaged:
        return feedback
    fault = (MISTAKES if is_hanoi else RECURSION_FAULTS).get(reply.mistake or "")
    return replace(
        feedback,
        headline=reply.headline[:_LONGEST_TEXT],
        details=tuple(text[:_LONGEST_TEXT] for text in reply.details[:10]),
        code=reply.code[:_LONGEST_TEXT],
        advice=tuple(text[:_LONGEST_TEXT] for text in reply.advice[:10]),
        line=reply.line,
        tree=reply.tree if reply.tree and len(reply.tree.body) < _LARGEST_TREE else None,
        mistake=reply.mistake if fault else feedback.mistake,
    )


def _fields(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def _question(task: Task, feedback: Feedback, failing: specs.Arguments | None) -> _Question:
    others = _fields(task)
    spec = others.pop("spec")
    fields = _fields(spec)
    rules = fields.pop("rules", None)
    options = {name: value for name, value in fields.items() if not callable(value)}
    if "inputs" in options:
        options["inputs"] = task.inputs
    ends = [(a, spec.ends_of(a)) for a in task.inputs] if isinstance(spec, specs.Moves) else []
    verdict = replace(feedback, picture=None)
    return _Question(others, type(spec).__name__, options, rules, ends, verdict, failing)


def answer(fn: Callable[..., Any], question_json: dict[str, Any]) -> dict[str, Any]:
    question = from_json(_Question, question_json)

    def ends(*args: Any) -> tuple[str, str]:
        for known, positions in question.ends:
            if known == args:
                return positions
        raise ValueError("These arguments are none of the inputs.")

    of_moves = {"rules": question.rules, "ends": ends} if question.rules else {}
    spec = getattr(specs, question.spec_name)(**{**question.options, **of_moves})
    task = Task(spec, **question.task)
    with restrained(fn, is_confined=True):
        return to_json(explain(fn, task, question.feedback, question.failing))
