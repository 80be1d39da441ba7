"""The parts of a Code exercise, each with its own check and points, and the feedback on them."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from hanoi_edu.checking.feedback import (
    NOT_ATTEMPTED,
    RIGHT,
    UNMARKED,
    UNREADABLE,
    WRONG,
    Feedback,
    inline_html,
)
from hanoi_edu.checking.specs import Spec
from hanoi_edu.exercises.kinds.base import parsed
from hanoi_edu.language import _, ngettext

_OF_THE_FAULT = ("mistake", "lesson", "line", "blamed_call", "picture", "tree")


@dataclass(frozen=True, kw_only=True)
class Part:
    title: str
    check: Spec
    points: int = 1
    function: str | None = None  # by default, the exercise's
    # The package fills these in, as it does for a Code without parts.
    recorded: str = ""
    recorded_slips: Sequence[tuple[str, str]] = ()
    holds_back: bool = False
    unseen_inputs: Sequence[int] = ()


class PartResult(NamedTuple):
    title: str  # translated
    points: int  # what the part is worth
    feedback: Feedback

    @property
    def earned(self) -> int:
        return self.points if self.feedback.status == RIGHT else 0


def with_worth(title: str, points: int) -> str:
    return _titled(title, ngettext("{count} point", "{count} points", points).format(count=points))


def _titled(title: str, points: str) -> str:
    return _("{title} ({points})").format(title=title, points=points)


def first_failing(verdicts: Sequence[Feedback]) -> int:
    """The place of the part to explain. One that was tried comes before one that was not."""
    rank = {WRONG: 0, UNREADABLE: 0, RIGHT: 2}
    return min(range(len(verdicts)), key=lambda place: rank.get(verdicts[place].status, 1))


@dataclass(frozen=True, repr=False)
class PartsFeedback(Feedback):
    """A headline for each part, and the whole feedback on the first that fails."""

    parts: tuple[PartResult, ...] = ()
    is_provisional: bool = False  # inputs are held back, so no points are promised

    @classmethod
    def of(cls, parts: Sequence[PartResult], is_provisional: bool = False) -> Self:
        verdicts = [part.feedback for part in parts]
        statuses = [verdict.status for verdict in verdicts]
        status = statuses[0] if len(set(statuses)) == 1 else WRONG
        headline = _("Parts that are right: {right} of {count}.")
        if is_provisional:
            headline = _("Parts that are right so far: {right} of {count}.")
        headline = headline.format(right=statuses.count(RIGHT), count=len(parts))
        if UNMARKED in statuses:
            status, headline = UNMARKED, verdicts[statuses.index(UNMARKED)].headline
        if status == NOT_ATTEMPTED and len({verdict.headline for verdict in verdicts}) == 1:
            headline = verdicts[0].headline
        fault = verdicts[first_failing(verdicts)]
        facts = {name: getattr(fault, name) for name in _OF_THE_FAULT}
        facts["try_again"] = any(verdict.try_again for verdict in verdicts)
        return cls(status, headline, **facts, parts=tuple(parts), is_provisional=is_provisional)

    @property
    def earned(self) -> int:
        return sum(part.earned for part in self.parts)

    @property
    def explained(self) -> int:
        return first_failing([part.feedback for part in self.parts])

    def _of_each_part(self) -> list[Feedback]:
        shown: list[Feedback] = []
        for place, part in enumerate(self.parts):
            headline = _titled(part.title, f"{part.earned} / {part.points}")
            if self.is_provisional or part.feedback.status == UNMARKED:
                headline = with_worth(part.title, part.points)
            feedback = part.feedback
            if feedback.status == RIGHT:  # a remark that several parts share is made once
                said = {line for each in shown for line in each.details}
                new = tuple(line for line in feedback.details if line not in said)
                feedback = replace(feedback, details=new)
            elif place != self.explained and feedback.status != UNMARKED:
                feedback = Feedback(feedback.status, "")
            details = (part.feedback.headline, *feedback.details)
            shown.append(replace(feedback, headline=headline, details=details))
        return shown

    def _repr_html_(self) -> str:
        pieces = [f"<p><b>{inline_html(self.headline)}</b></p>"]
        pieces += [f"<p>{inline_html(line)}</p>" for line in self.details]
        for part in self._of_each_part():
            pieces.append(f'<div style="margin:6px 0">{part._repr_html_()}</div>')
        pieces += [f"<p>{inline_html(line)}</p>" for line in self.advice]
        return f'<div class="he-parts tex2jax_ignore mathjax_ignore">{"".join(pieces)}</div>'

    def __repr__(self) -> str:
        parts = map(repr, self._of_each_part())
        return "\n".join([self.headline, *self.details, *parts, *self.advice])


def _definitions(tree: ast.Module, function: str) -> list[ast.stmt]:
    """A method is defined in its class, or outside it under its own name."""
    owner, __, name = function.rpartition(".")
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == owner]
    nodes = tree.body + [node for each in classes for node in each.body]
    return [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name]


def defines(source: str, function: str) -> bool:
    tree = parsed(source)
    return bool(tree and _definitions(tree, function))


def without_others(source: str, function: str, others: Sequence[str]) -> str:
    """The cell that defines `function`, without those of the `others` that it does not call."""
    tree = parsed(source) if others else None
    if not (tree and _definitions(tree, function)):
        return source
    unused = {node for name in others for node in _definitions(tree, name)}
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for __ in others:  # each may call the next
        called = {
            getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            for kept in functions
            if kept not in unused
            for node in ast.walk(kept)
            if isinstance(node, ast.Call)
        }
        unused = {node for node in unused if getattr(node, "name", "") not in called}
    for body in (tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))):
        body[:] = [node for node in body if node not in unused] or [ast.Pass()]
    return ast.unparse(tree) if unused else source
