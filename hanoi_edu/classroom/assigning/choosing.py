"""From the lessons and ids on a command line to exercises."""

from collections.abc import Mapping, Sequence

from hanoi_edu.exercises.bank import bank, find
from hanoi_edu.exercises.model import Exercise
from hanoi_edu.language import _, listed


def choose(names: Sequence[str], own: Mapping[str, Exercise]) -> list[Exercise]:
    """In the order given. A teacher's file counts in full, unless ids pick from it."""
    chosen: dict[str, Exercise] = {}
    for name in (word for each in names for word in each.replace(",", " ").split()):
        if name.isdecimal():
            found = [exercise for exercise in bank().values() if exercise.lesson == int(name)]
            if not found:
                lessons = sorted({exercise.lesson or 0 for exercise in bank().values()})
                message = _("There are no exercises for lesson {name}. Choose from: {known}.")
                raise ValueError(message.format(name=name, known=listed(lessons)))
        else:
            found = [own[name] if name in own else find(name)]
        chosen |= {exercise.id: exercise for exercise in found}
    if own.keys().isdisjoint(chosen):
        chosen |= own
    if not chosen:
        raise ValueError(_("Name lessons or exercises, as in: hanoi-edu assign 3 5 --out hw1"))
    return list(chosen.values())
