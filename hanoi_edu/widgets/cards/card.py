"""`he.exercise(...)`: one card for an exercise, with its check, its hints and its solution."""

import builtins
import sys
from collections import Counter
from collections.abc import Mapping
from os import PathLike
from typing import Any

from hanoi_edu.checking import history
from hanoi_edu.checking.editor import age_warning
from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.restraint import NotRepeatable
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.course import current_course
from hanoi_edu.exercises.kinds.base import Attempt, Exercise, not_attempted
from hanoi_edu.exercises.kinds.function import FunctionExercise
from hanoi_edu.exercises.kinds.parts import PartsFeedback
from hanoi_edu.language import _
from hanoi_edu.puzzle.rules import whole_number
from hanoi_edu.widgets.cards import parts
from hanoi_edu.widgets.cards.code_checks import NO_ARGUMENT, UNDEFINED, checked
from hanoi_edu.widgets.cards.easier import note_try
from hanoi_edu.widgets.cards.notes import Note, paragraph
from hanoi_edu.widgets.cards.questions import question_of
from hanoi_edu.widgets.cards.saved import BEGUN, NOT_IN_CELL, PARTLY_RIGHT, UNCHECKED
from hanoi_edu.widgets.cards.scores import note_result, numbered_title
from hanoi_edu.widgets.cards.watching import player_scene
from hanoi_edu.widgets.live import Live, Output, still_bundle

_hints_given = Counter[str]()


def exercise(
    name: str | Exercise, *, numbers: Mapping[str, Any] | None = None, solution: bool = True
) -> "Card":
    """The card of an exercise. A handout fixes its `numbers`, and offers no `solution`."""
    if isinstance(name, Exercise):
        name.validate()
    found = name if isinstance(name, Exercise) else current_course().find(name)
    chosen = found.with_numbers(numbers or {})
    card = Card(chosen if solution else chosen.for_handout())
    if isinstance(chosen, Code):
        function = chosen.checked_name
        # If the answer cell was never run, the rest of `he.exercise(...).check(f)` would end in
        # a NameError. A stand-in for f lets check() say what to do. It then takes it away again.
        caller = sys._getframe(1)
        is_check_line = caller.f_code.co_names[-2:] == ("check", function)
        is_top_level = caller.f_locals is caller.f_globals
        if is_check_line and is_top_level and not hasattr(builtins, function):
            caller.f_globals.setdefault(function, UNDEFINED)
            card._namespace = caller.f_globals
    return card


class Card:
    """An exercise, with the answer last given to it and that answer's `feedback`."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._answer = ""  # as the controls spell it
        self._attempt = Attempt(_opening_feedback(exercise))
        self._status = UNMARKED if exercise.is_marked_by_hand else UNCHECKED  # for the scorecard
        self._in_cell = "", self._status  # the answer that the cell holds, with its status
        self._is_written = True  # whether the last answer was written into the cell
        self._stamp = history.stamp()
        self._namespace: dict[str, Any] = {}
        self._used = False  # whether the learner has used the controls since it was made

    @property
    def feedback(self) -> Feedback:
        return self._attempt.feedback

    def answer(self, value: Any = None, *more: Any) -> "Card":
        """Check an answer. The card writes the answer given in it between these brackets."""
        if self._exercise.answered_in != "card":
            raise self._wrong_ending()
        if more:
            raise TypeError(_('Put the whole answer in one pair of quotes: .answer("1, 2, 3").'))
        card = Card(self._exercise)
        card._judge(value)
        return card

    def check(self, fn: Any = NO_ARGUMENT) -> "Card":
        """Check the function that the exercise asks for."""
        exercise = self._exercise
        if not isinstance(exercise, Code):
            raise self._wrong_ending()
        if self._namespace.get(exercise.checked_name) is UNDEFINED:
            del self._namespace[exercise.checked_name]
        functions = exercise.functions_from(fn, self._namespace)

        def try_part(part: Code, explains: bool) -> Attempt:
            return checked(part, functions[part.function], self._namespace, explains)

        attempt = exercise.attempt_parts(try_part)
        is_unchecked = attempt.feedback.status == NOT_ATTEMPTED and attempt.fn is None
        card = Card(exercise)
        stamps = [history.stamp(history.name_of(each, name)) for name, each in functions.items()]
        cells = [cell for stamp in stamps for cell in stamp["code"]]
        card._stamp = stamps[0] | {"code": list(dict.fromkeys(cells))}
        card._record(attempt, UNCHECKED if is_unchecked else None)
        return card

    def hint(self, number: int | None = None) -> Note:
        """The next hint, or the one with this number."""
        exercise, count = self._exercise, len(self._exercise.hints)
        if not count:
            return paragraph(_("This exercise has no hints."))
        if number is None:
            number = _hints_given[exercise.id] = min(_hints_given[exercise.id] + 1, count)
        number = whole_number(number, _("The number of the hint"), 1, count)
        hint = exercise.say(exercise.hints[number - 1])
        words = _("Hint {number} of {count}: {hint}")
        return paragraph(words.format(number=number, count=count, hint=hint))

    def solution(self) -> Note:
        """The reference solution, and why it is right."""
        if not self._exercise.offers_solution:
            return paragraph(_("This exercise offers no solution. Try a hint."))
        return parts.solution_note(self._exercise)

    def save(self, path: str | PathLike[str]) -> None:
        """Write this card to a new .html file, which works offline."""
        self._live.save(path)

    def _wrong_ending(self) -> TypeError:
        """The error for a line that ends in a way that does not suit the exercise."""
        advice = {
            "code": _("This exercise asks for a function. End the line with `.check({name})`."),
            "text": _(
                "Write this answer in the text cell above. End this line after he.exercise(...)."
            ),
            "card": _("End the line with .answer(None), run it, and answer in the card."),
        }[self._exercise.answered_in]
        return TypeError(advice.format(name=getattr(self._exercise, "checked_name", "")))

    def _record(self, attempt: Attempt, status: str | None = None) -> None:
        feedback = attempt.feedback
        if isinstance(feedback, PartsFeedback) and feedback.earned and feedback.status == WRONG:
            status = PARTLY_RIGHT
        self._attempt, self._status = attempt, status or feedback.status
        note_try(self._exercise, self._answer, attempt)
        if self._is_written:
            self._in_cell = self._answer, self._status
        counted = self._in_cell[1]
        is_missed = self._is_outside_cell and counted != RIGHT
        note_result(self._exercise, NOT_IN_CELL if is_missed else counted)

    @property
    def _is_outside_cell(self) -> bool:
        """Whether the card has an answer that its cell lacks."""
        return self._answer not in ("", self._in_cell[0])

    def _judge(self, value: Any) -> None:
        self._answer = self._exercise.spelled(value)
        attempt = self._exercise.attempt(value)
        if question_of(self._exercise).is_unfinished(self._answer, attempt.feedback):
            self._take_unchecked(self._answer)
        else:
            self._record(attempt)

    def _take_unchecked(self, answer: str) -> None:
        """Note an answer that the learner is still working on."""
        self._answer = answer
        headline = question_of(self._exercise).under_way()
        self._record(Attempt(Feedback(BEGUN, headline) if answer else not_attempted()))

    def _reply(self, message: dict[str, Any]) -> dict[str, Any] | None:
        """Do what the script asks. Its `ticket` goes back, so that it can drop a late reply."""
        wish, reply = message.get("do"), {"ticket": message.get("ticket")}
        if wish == "recall":  # the card was drawn again, as it was when it was made
            if not self._used:
                return None
            reply |= {"answer": self._answer, "inCell": self._in_cell[0]}
        if wish == "change" and question_of(self._exercise).ends_wrongly(message["answer"]):
            wish = "check"
        self._used |= wish in ("change", "check")
        self._is_written = message.get("isWritten", self._is_written)
        remark = ""
        try:
            if wish == "change":
                self._take_unchecked(message["answer"])
            if wish == "check":
                self._judge(message["answer"])
            if self._attempt.fn and isinstance(self._exercise, FunctionExercise):
                reply["scene"] = player_scene(self._exercise, self._attempt)
        except NotRepeatable:
            remark = _(
                "This function may act outside Python, such as by writing to a file, so the card "
                "does not run it again. To watch it, run `he.watch({name}, ...)` yourself."
            ).format(name=getattr(self._attempt.fn, "__name__", self._exercise.function_to_write))
        except (TypeError, ValueError) as error:  # nobody would see it raised
            failure = Feedback(UNREADABLE, str(error))
            return {**reply, "verdict": parts.verdict(self._exercise, failure)}
        if wish != "change":
            shown = parts.outside_cell(self.feedback) if self._is_outside_cell else self.feedback
            verdict = reply["verdict"] = parts.verdict(self._exercise, shown)
            verdict["html"] += paragraph(remark).html if remark else ""
        return {**reply, "status": self._status, "still": still_bundle(self._still)}

    @property
    def _still(self) -> Note:
        return parts.still(self._exercise, self._answer, self.feedback)

    @property
    def _live(self) -> Live:
        data = parts.card_data(self._exercise, self._answer, self.feedback)
        if self._exercise.answered_in == "code" and (fn := self._attempt.fn):
            data |= {"watchable": True, "source": "\n".join(Reach(fn).sources)[:5000].strip()}
        return Live("card", data, self._still, self._reply)

    def _output_stamp(self) -> dict[str, Any]:
        return history.shown_here(self._stamp) | {
            "exercise": self._exercise.id,
            "title": numbered_title(self._exercise),
            "status": self._status,
        }

    def _repr_mimebundle_(self, **options: Any) -> Output:
        live, stamp = self._live, self._output_stamp()
        live.data["stamp"] = stamp
        has_verdict = bool(self._answer) or self._status not in (NOT_ATTEMPTED, UNCHECKED, UNMARKED)
        return live.stamped(stamp, age_warning() if has_verdict else "")

    def __repr__(self) -> str:
        return repr(self._still)


def _opening_feedback(exercise: Exercise) -> Feedback:
    if not exercise.is_marked_by_hand:
        return not_attempted()
    # Python cannot see a text cell, so the words must suit an empty one and a written one.
    if exercise.offers_solution:
        words = _("There is no automatic check. Compare your answer above with the solution.")
    elif exercise.is_withheld:
        words = _("There is no automatic check. Your teacher has the solution.")
    else:
        words = _("There is no automatic check. Your teacher will mark your answer above.")
    return Feedback(UNMARKED, words)
