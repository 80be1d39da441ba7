"""`he.exercise(...)`: one card for an exercise, with its check, its hints and its solution."""

import builtins
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import Any

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNREADABLE, Feedback
from hanoi_edu.checking.function_moves import ends_of
from hanoi_edu.checking.function_reach import Reach
from hanoi_edu.checking.history import misspelling, unread_cell
from hanoi_edu.checking.programs import follow
from hanoi_edu.checking.programs.surroundings import Surroundings
from hanoi_edu.checking.specs import Moves
from hanoi_edu.exercises import judging
from hanoi_edu.exercises.bank import find
from hanoi_edu.exercises.model import Code, Exercise, Order, Written
from hanoi_edu.exercises.validation import validate
from hanoi_edu.exercises.wording import say
from hanoi_edu.language import _
from hanoi_edu.puzzle.rules import CLASSIC, whole_number
from hanoi_edu.tracing.record import describe
from hanoi_edu.widgets.cards import parts
from hanoi_edu.widgets.cards.scores import UNCHECKED, note_status
from hanoi_edu.widgets.live import Live
from hanoi_edu.widgets.player.watch import BUDGET, player_of

_UNDEFINED = object()
_hints_given = Counter[str]()


def exercise(
    name: str | Exercise, *, numbers: Mapping[str, Any] | None = None, solution: bool = True
) -> "Card":
    """The card of an exercise. A handout fixes its `numbers`, and offers no `solution`."""
    if isinstance(name, Exercise):
        validate(name)
    chosen = judging.with_numbers(name if isinstance(name, Exercise) else find(name), numbers or {})
    card = Card(chosen if solution else replace(chosen, offers_solution=False))
    if isinstance(chosen, Code):
        # If the answer cell was never run, the rest of `he.exercise(...).check(f)` would end in
        # a NameError. A stand-in for f lets check() say what to do. It then takes it away again.
        caller, function = sys._getframe(1), chosen.function
        is_check_line = caller.f_code.co_names[-2:] == ("check", function)
        if (
            is_check_line
            and caller.f_locals is caller.f_globals
            and not hasattr(builtins, function)
        ):
            caller.f_globals.setdefault(function, _UNDEFINED)
            card._namespace = caller.f_globals
    return card


class Card:
    """An exercise, with the answer last given to it and that answer's `feedback`."""

    def __init__(self, exercise: Exercise, feedback: Feedback | None = None) -> None:
        self._exercise = exercise
        self._answer = ""
        self._fn: Callable[..., Any] | None = None
        self._failing: tuple[Any, ...] | None = None
        self._namespace: dict[str, Any] = {}
        self._changed = False  # whether the learner has used the card since it was made
        if isinstance(exercise, Written):
            feedback = parts.written_feedback(exercise)
        self.feedback = feedback or judging.not_attempted()

    def answer(self, value: Any = None, *more: Any) -> "Card":
        """Check an answer. The card writes the answer given in it between these brackets."""
        exercise = self._exercise
        self._refuse_unless(not isinstance(exercise, Code | Written))
        if more:
            raise TypeError(_('Put the whole answer in one pair of quotes: .answer("1, 2, 3").'))
        card = Card(exercise)
        card._judge(value)
        return card

    def check(self, fn: Any = _UNDEFINED) -> "Card":
        """Check the function that the exercise asks for."""
        exercise = self._exercise
        self._refuse_unless(isinstance(exercise, Code))
        assert isinstance(exercise, Code)
        name, card = exercise.function, Card(exercise)
        stood_in = self._namespace.get(name) is _UNDEFINED
        if stood_in:
            del self._namespace[name]
        if broken := unread_cell(name):
            card.feedback = broken
        elif callable(fn):
            card._fn = fn
            card.feedback, card._failing = judging.try_function(exercise, fn)
            if card.feedback.status == NOT_ATTEMPTED:
                card._introduce(exercise, fn)
        elif stood_in:
            advice = _(
                "Python does not know `{name}` yet. Run the cell above, which defines it, and "
                "then this one. If that cell shows an error, mend the error first."
            )
            card.feedback = replace(card.feedback, details=(advice.format(name=name),))
        else:
            headline = _("The check needs the function itself: `.check({name})`, with no call.")
            got = _(
                "It got `{value}`. If a variable has that name too, run your function's cell again."
            )
            details = () if fn is _UNDEFINED else (got.format(value=describe(fn)),)
            card.feedback = Feedback(UNREADABLE, headline.format(name=name), details)
        if card.feedback.status != RIGHT and (remark := misspelling(name)):
            card.feedback = replace(card.feedback, details=(remark, *card.feedback.details))
        note_status(exercise, card.feedback.status)
        return card

    def hint(self, number: int | None = None) -> parts.Note:
        """The next hint, or the one with this number."""
        exercise, count = self._exercise, len(self._exercise.hints)
        if not count:
            return parts.paragraph(_("This exercise has no hints."))
        if number is None:
            number = _hints_given[exercise.id] = min(_hints_given[exercise.id] + 1, count)
        number = whole_number(number, _("The number of the hint"), 1, count)
        hint = say(exercise, exercise.hints[number - 1])
        words = _("Hint {number} of {count}: {hint}")
        return parts.paragraph(words.format(number=number, count=count, hint=hint))

    def solution(self) -> parts.Note:
        """The reference solution, and why it is right."""
        if not self._exercise.offers_solution:
            return parts.paragraph(_("This exercise offers no solution. Try a hint."))
        return parts.solution_note(self._exercise)

    def save(self, path: str | PathLike[str]) -> None:
        """Write this card to a new .html file, which works offline."""
        self._live.save(path)

    def _refuse_unless(self, fits: bool) -> None:
        if fits:
            return
        if isinstance(self._exercise, Code):
            message = _("This exercise asks for a function. End the line with `.check({name})`.")
            raise TypeError(message.format(name=self._exercise.function))
        if isinstance(self._exercise, Written):
            raise TypeError(
                _("Write this answer in the text cell above. End this line after he.exercise(...).")
            )
        raise TypeError(_("End the line with .answer(None), run it, and answer in the card."))

    def _introduce(self, exercise: Code, fn: Callable[..., Any]) -> None:
        """Say how to begin. A bug hunt begins with the symptoms, and no hint at their cause."""
        advice = _("Write your answer in the cell above, and run it. Then run this one again.")
        self.feedback, self._failing = replace(self.feedback, advice=(advice,)), None
        if exercise.task == "bug":
            fault, self._failing = judging.examine_function(exercise, fn)
            symptoms = _("The symptoms so far: {symptoms}").format(symptoms=fault.headline)
            details = (symptoms, *fault.details)
            self.feedback = replace(
                self.feedback,
                details=details,
                code=fault.code,
                picture=fault.picture,
                advice=(_("Mend the cell above, and run it. Then run this one again."),),
            )

    def _judge(self, value: Any) -> None:
        exercise = self._exercise
        self._answer = parts.shown_answer(exercise, value)
        if isinstance(exercise, Order) and self._answer:
            self.feedback, self._fn, self._failing = judging.try_order(exercise, value)
        else:
            self.feedback = judging.judge_answer(exercise, value)
        note_status(exercise, self.feedback.status)

    def _reply(self, message: dict[str, Any]) -> dict[str, Any] | None:
        """Do what the script asks. Its `ticket` goes back, so that it can drop a late reply."""
        wish, reply = message.get("do"), {"ticket": message.get("ticket")}
        if wish == "change":
            self._answer, self._changed = message["answer"], True
            self.feedback = judging.not_attempted()
            note_status(self._exercise, UNCHECKED if self._answer else NOT_ATTEMPTED)
            return None
        if wish == "recall":  # the page was reloaded, and shows the card as it was made
            return {**reply, "answer": self._answer} if self._changed else None
        try:
            if wish == "check":
                self._changed = True
                self._judge(message["answer"])
            if isinstance(self._exercise, Code | Order):
                reply["scene"] = self._player(self._exercise)
        except (TypeError, ValueError) as error:  # nobody would see it raised
            return {**reply, "verdict": parts.verdict(Feedback(UNREADABLE, str(error)))}
        return {**reply, "verdict": parts.verdict(self.feedback)}

    def _player(self, exercise: Code | Order) -> dict[str, Any] | None:
        """The learner's function at work on the smallest input that fails, or on the example."""
        if self._fn is None:
            return None
        args = exercise.example if self._failing is None else self._failing
        with Surroundings(self._fn).undisturbed():
            run, log = follow(self._fn, deepcopy(args), {}, BUDGET)
        rules = CLASSIC
        if log and isinstance(exercise.check, Moves):
            # The exercise knows where the tower starts, and which moves are allowed.
            own, (start, _goal) = exercise.check.rules, ends_of(exercise.check, args)
            fits = set(log.names) == set(own.letters) and len(set(start)) == own.copies == 1
            log = replace(log, start=log.names.index(start[0])) if fits else None
            rules = own if fits else CLASSIC
        player = player_of(run, log, rules)
        player.data["trusted"] = self.feedback.status == RIGHT
        return player.scene

    @cached_property
    def _live(self) -> Live:
        exercise = self._exercise
        data = parts.card_data(exercise, self._answer, self.feedback)
        if isinstance(exercise, Code) and self._fn:
            data |= {"watchable": True, "source": "\n".join(Reach(self._fn).sources)[:5000].strip()}
        return Live("card", data, parts.still(exercise, self._answer, self.feedback), self._reply)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self._live._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return repr(self._live)
