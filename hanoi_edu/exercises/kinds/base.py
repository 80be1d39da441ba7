"""What all kinds of exercise have in common.

Texts are written in plain English, and translated when shown. A statement is Markdown, with
$maths$. All other texts are plain, with `backticks` for code.
"""

import ast
import inspect
import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, UNREADABLE, Feedback
from hanoi_edu.exercises.typed import MOST_CHARACTERS, as_text
from hanoi_edu.language import _, listed
from hanoi_edu.syllabus import current_syllabus
from hanoi_edu.tracing.describing import describe

LEVELS = (1, 2, 3)  # a first step, ordinary homework, a hard exam question


class Attempt(NamedTuple):
    """A judged answer, with what a player needs to show it."""

    feedback: Feedback
    fn: Callable[..., Any] | None = None  # the function that the answer is, or makes
    failing: tuple[Any, ...] | None = None  # its smallest failing input


@dataclass(frozen=True, kw_only=True)
class Exercise:
    id: str  # never changes, as answered notebooks and marks refer to it
    title: str
    statement: str
    hints: Sequence[str] = ()  # up to three, from a nudge to nearly the answer
    explanation: str = ""  # why the answer is right; shown after a pass and with the solution
    points: int = 1
    minutes: int = 3
    topic: str | None = None  # one of the course's topics
    level: int | None = None  # one of LEVELS
    lesson: int | None = None  # the course fills this in
    offers_solution: bool = True  # False in a handout, and where a course withholds it
    is_withheld: bool = False  # by the course
    lacks_solution: bool = False  # it is withheld, and `as_withheld` has removed it

    kind: ClassVar[str] = ""  # the name of the class, in lower case
    # In the card, which writes it into `.answer(...)`; in a code cell; or in a text cell.
    answered_in: ClassVar[Literal["card", "code", "text"]] = "card"
    is_marked_by_hand: ClassVar[bool] = False
    is_sealed: ClassVar[bool] = False  # a verdict in a handout would give the answer away
    solution_is_code: ClassVar[bool] = False  # `solution_text` is shown in a fixed-width font
    _code_fields: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        """Let texts and code be written as indented, triple-quoted strings."""
        for name, value in list(vars(self).items()):
            if name != "example":
                tidy = _tidy_code if name in self._code_fields else _tidy_prose
                object.__setattr__(self, name, _tidy(value, tidy))

    @property
    def is_in_handout(self) -> bool:
        return not (self.offers_solution or self.is_withheld)

    @property
    def has_check(self) -> bool:
        """Whether its card can tell a right answer from a wrong one."""
        return not (self.is_marked_by_hand or (self.is_sealed and self.lacks_solution))

    def for_handout(self) -> Self:
        return replace(self, offers_solution=False, is_withheld=False)

    @property
    def function_to_write(self) -> str | None:
        """The name that the learner defines in a code cell. Only a Code has one."""
        return None

    @property
    def functions_to_write(self) -> list[str]:
        """That name, and those of any other functions that its parts test."""
        return []

    def part_lines(self) -> list[str]:
        """The title and points of each part, translated. Only a Code has parts."""
        return []

    @property
    def chosen(self) -> dict[str, Any]:
        """The numbers in use. Only a Predict has any."""
        return {}

    def versions(self) -> list[dict[str, Any]]:
        """Each choice of numbers for `with_numbers`. The lessons use the first."""
        return [{}]

    def with_numbers(self, numbers: Mapping[str, Any]) -> Self:
        """The same exercise, with these of its numbers fixed."""
        for name, value in numbers.items():
            raise self._no_version(name, value)
        return self

    def _no_version(self, name: str, value: Any) -> ValueError:
        message = _('Exercise "{id}" has no version with {name} = {value}.')
        return ValueError(message.format(id=self.id, name=name, value=describe(value)))

    def say(self, message: str) -> str:
        """One of this exercise's texts, translated and with its numbers filled in."""
        words = _(message)
        for name, value in self.chosen.items():
            words = words.replace("{{" + name + "}}", str(value))
        return words

    def texts(self) -> list[str]:
        """Every message that showing this exercise may look up in a catalogue."""
        found = [self.title, self.statement, *self.hints, self.explanation, *self._own_texts()]
        return list(dict.fromkeys(filter(None, found)))

    def _own_texts(self) -> list[str]:
        return []

    def reference_answer(self) -> Any:
        """What a perfect student hands in: a literal, or the text of the answer cell."""
        raise NotImplementedError

    def wrong_answers(self) -> list[Any]:
        """The known wrong answers, each in the form that `reference_answer` has."""
        return []

    def solution_text(self) -> str:
        """The solution as a reader sees it."""
        return str(self.reference_answer())

    def without_solution(self) -> Self:
        """What a handout's own check needs, and no more."""
        return replace(self, explanation="", offers_solution=False)

    def as_withheld(self) -> Self:
        """What a built course holds of a teacher's exercise whose solution it withholds."""
        return replace(self.without_solution(), is_withheld=True, lacks_solution=True)

    def judge(self, answer: Any) -> Feedback:
        """The feedback on an answer. Cards and grading both come here, so they always agree."""
        return self.attempt(answer).feedback

    def attempt(self, answer: Any) -> Attempt:
        """Like `judge`, with the function to watch if there is one."""
        if answer is None or (isinstance(answer, str) and not answer.strip()):
            return Attempt(not_attempted())
        return self._attempt(answer)

    def _attempt(self, answer: Any) -> Attempt:
        feedback = self._judge(answer)
        if self.has_check or feedback.status == UNREADABLE:
            return Attempt(self._finish(feedback))
        return self._unchecked(answer)

    def _unchecked(self, answer: Any) -> Attempt:
        message = _(
            "Your answer is `{answer}`. Your teacher has the solution, so it is not checked here."
        )
        return Attempt(Feedback(UNMARKED, message.format(answer=self.spelled(answer))))

    def _judge(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def _finish(self, feedback: Feedback) -> Feedback:
        """A pass gets the explanation. A fault gets a lesson to go back to."""
        if feedback.status == RIGHT:
            explanation = self.say(self.explanation)
            return replace(feedback, advice=(explanation,) if explanation else ())
        return current_syllabus().refer(feedback, self.lesson, self.topic)

    def spelled(self, answer: Any) -> str:
        """An answer from the cell, in the spelling that the card's controls use."""
        try:
            text = "" if answer is None else as_text(answer)
        except ValueError:  # a number with more digits than Python will write
            return ""
        return text[:MOST_CHARACTERS].encode(errors="replace").decode()

    def belief(self, answer: Any) -> str:
        """The chosen option, or the reply to a known wrong prediction, not yet translated."""
        return ""

    def is_untouched(self, source: str) -> bool:
        """Whether an answer cell is as it was handed out, in any language, but for comments."""
        tree = parsed(source)
        return tree is not None and all(
            isinstance(given, ast.Constant) and given.value is None
            for node in ast.walk(tree)
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "answer"
            for given in (*node.args, *(keyword.value for keyword in node.keywords))
        )

    def validate(self) -> None:
        """Raise a ValueError that names the first slip in this definition, and its cure."""
        try:
            problem = next(self._problems(), None)
        except Exception as error:  # a field of the wrong shape, or a failing function in one
            message = _("A field is not written as the teacher's guide shows it. {error}")
            problem = message.format(error=f"{type(error).__name__}: {error}")
        if problem:
            raise ValueError(_('Exercise "{id}": {problem}').format(id=self.id, problem=problem))

    def _problems(self) -> Iterator[str]:
        if not (is_text(self.id) and re.fullmatch(r"(?!\d+$)\w[\w.-]{0,59}", self.id)):
            yield _('An id may hold only letters, digits and hyphens, such as "sum-of-digits".')
        if not (is_text(self.title) and is_text(self.statement)):
            yield _("Give it a title and a statement, each in quotes.")
        if not is_list(self.hints, str) or len(self.hints) > 3:
            yield _('Give at most three hints, in a list: hints=["...", "..."].')
        if not all(type(count) is int and count > 0 for count in (self.points, self.minutes)):
            yield _("Give points and minutes as whole numbers, from 1.")
        if self.topic not in (None, *(topics := current_syllabus().topics)):
            yield _("Leave out the topic, or choose one of: {known}.").format(known=listed(topics))
        if self.level not in (None, *LEVELS):
            yield _("Leave out the level, or give it as 1, 2 or 3.")
        if not self.kind:
            yield _("Use one of the kinds Play, Predict, Choose, Order, Code and Written.")

    def weakness(self) -> str | None:
        """Why a worthless answer would pass this exercise, and the cure. None if none would."""
        return None


def not_attempted() -> Feedback:
    return Feedback(NOT_ATTEMPTED, _("Not attempted yet."))


def letters_in(answer: Any) -> str:
    """The letters and digits of an answer, in lower case, without all that stands between."""
    text = answer if isinstance(answer, str) else ""
    if isinstance(answer, list | tuple):
        text = " ".join(map(letters_in, answer))
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))


def parsed(source: str) -> ast.Module | None:
    """The syntax tree of a learner's cell, or None if Python cannot read it."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value)


def is_list(value: Any, of: Any = object) -> bool:
    return isinstance(value, list | tuple | range) and all(isinstance(item, of) for item in value)


def are_pairs(value: Any) -> bool:
    return is_list(value, list | tuple) and all(len(pair) == 2 for pair in value)


def _tidy(value: Any, tidy: Callable[[str], str]) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_tidy(item, tidy) for item in value)
    return tidy(value) if isinstance(value, str) else value


def _tidy_code(code: str) -> str:
    return textwrap.dedent(code).strip()


def _tidy_prose(words: str) -> str:
    # cleandoc also copes with a text that begins right after its opening quotes.
    return (textwrap.dedent if words.startswith("\n") else inspect.cleandoc)(words).strip()
