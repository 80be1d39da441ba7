"""Fit a mended exercise to the handouts, so that students' answers keep their meaning."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from hanoi_edu.classroom.files import digest
from hanoi_edu.exercises import Choose, Code, Order
from hanoi_edu.exercises.exercise_json import freeze
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _, listed

_ASKED = ("statement", "given", "starter", "start", "goal", "rules")


def fitted(new: Exercise, old: Exercise) -> Exercise:
    """`new` with the numbers and letters of `old`. Raises if old answers could not be graded."""
    asks_for_more = not {*new.functions_to_write} <= {*old.functions_to_write}
    if asks_for_more or (new.kind, new.function_to_write) != (old.kind, old.function_to_write):
        raise _unfit(old, _("Keep its kind, and the names of its functions."))
    if old.chosen not in new.versions():
        numbers = listed(f"{name}={value}" for name, value in old.chosen.items()) or "–"
        cure = _("Keep the names in `numbers`, and the values that were dealt: {numbers}.")
        raise _unfit(old, cure.format(numbers=numbers))
    new = replace(new.with_numbers(old.chosen), offers_solution=True, is_withheld=False)
    new = replace(new, lesson=new.lesson if old.lesson is None else old.lesson)
    if isinstance(new, Choose) and isinstance(old, Choose):
        places = _places(*([text for text, __ in each.options] for each in (old, new)))
        if places is None:
            cure = _("Keep each option. Either reword options, or move and add them.")
            raise _unfit(old, cure)
        if places != sorted(places):
            return replace(new, options=[new.options[place] for place in places])
    if isinstance(new, Order) and isinstance(old, Order):
        places = _places(old.lines, new.lines)
        if places is None or places[0] != 0 or len(places) != len(old.lines):
            cure = _("Keep the first line and the number of lines. Reword or move lines, not both.")
            raise _unfit(old, cure)
        if old.lines == new.lines:
            return replace(new, sorts_lines=old.sorts_lines, lettering=old.lettering)
        return replace(new, lettering=[places[index] for index in old.line_of_letter().values()])
    return new


def _places(old: Sequence[str], new: Sequence[str]) -> list[int] | None:
    """For each old text its place in `new`, then the places of added ones. None if in doubt."""
    places = list(range(len(new)))
    if Counter(old) <= Counter(new):
        found: list[int] = []
        for text in old:
            found.append(next(n for n in places if new[n] == text and n not in found))
        return found + [n for n in places if n not in found]
    is_reworded_in_place = len(old) == len(new) and all(
        before == after or (before not in new and after not in old)
        for before, after in zip(old, new, strict=True)
    )
    return places if is_reworded_in_place else None


def _unfit(old: Exercise, cure: str) -> ValueError:
    message = _(
        'The answers in students\' handouts would not fit the new "{id}". {cure} Or leave it as it '
        "was, and give everyone its points with the student `*` in marks.csv."
    )
    return ValueError(message.format(id=old.id, cure=cure))


def differs(old: Exercise, new: Exercise) -> bool:
    """Only grading sets `unseen_inputs`, so they do not count."""
    before, after = (
        each.with_each_part(partial(replace, unseen_inputs=())) if isinstance(each, Code) else each
        for each in (old, new)
    )
    return digest(freeze(before)) != digest(freeze(after))


def changes(old: Exercise, new: Exercise) -> Iterator[str]:
    """What a teacher should know of the mending, in sentences."""
    if old.is_sealed and old.solution_text() != new.solution_text():
        message = _("The answer was {old}, and is now {new}.")
        numbers = listed(f"{name}={value}" for name, value in old.chosen.items())
        answer = new.solution_text() + (f" ({numbers})" if numbers else "")
        yield message.format(old=old.solution_text(), new=answer)
    if old.points != new.points:
        message = _("Its points were {old}, and are now {new}. Marks that you gave are not scaled.")
        yield message.format(old=old.points, new=new.points)
    if isinstance(new, Choose | Order):
        yield _("The letters mean what they did in the handout.")
    if _asked(old) != _asked(new):
        yield _("The question has changed. Answers to the old one are graded by the new one.")


def _asked(exercise: Exercise) -> list[object]:
    options = [text for text, __ in getattr(exercise, "options", ())]
    lines = sorted(getattr(exercise, "lines", ()))
    return [options, lines, *(getattr(exercise, name, None) for name in _ASKED)]
