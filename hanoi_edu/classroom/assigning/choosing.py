"""From the lessons, ids, topics and levels on a command line to exercises."""

from collections.abc import Iterable, Mapping, Sequence

from hanoi_edu.exercises.bank import bank, find, select
from hanoi_edu.exercises.model import Exercise
from hanoi_edu.language import _, listed


def choose(
    names: Sequence[str],
    own: Mapping[str, Exercise],
    topics: Sequence[str] = (),
    levels: Sequence[str] = (),
    pool: bool = False,
) -> list[Exercise]:
    """In the order given. A teacher's file counts in full, unless ids pick from it.

    Topics and levels narrow down what `names` gives. Without names, they choose from the bank.
    """
    named = [each for name in _words(names) for each in _named(name, own)]
    if topics or levels or pool:
        named = narrowed(named or bank().values(), topics, levels, pool)
    chosen = {exercise.id: exercise for exercise in named}
    if own.keys().isdisjoint(chosen):
        chosen |= own
    functions = {each.function_to_write for each in chosen.values() if each.id in own} - {None}
    for clash in [
        e for e in chosen.values() if e.function_to_write in functions and e.id not in own
    ]:
        message = _('"{id}" is left out, as one of your own exercises asks for `{name}` too.')
        print(message.format(id=clash.id, name=clash.function_to_write))
        del chosen[clash.id]
    if not chosen:
        raise ValueError(_("Name lessons or exercises, as in: hanoi-edu assign 3 5 --out hw1"))
    return list(chosen.values())


def narrowed(
    exercises: Iterable[Exercise], topics: Sequence[str], levels: Sequence[str], pool: bool
) -> list[Exercise]:
    """With `pool`, only exercises that stand in no lesson are left."""
    numbers = [int(word) if word.isdecimal() else 0 for word in _words(levels)]
    found = select([topic.lower() for topic in _words(topics)], numbers, exercises)
    found = [exercise for exercise in found if not pool or exercise.lesson is None]
    if not found:
        message = _("No exercise has that topic and level. `hanoi-edu exercises` lists them all.")
        raise ValueError(message)
    return found


def _words(arguments: Sequence[str]) -> list[str]:
    return " ".join(arguments).replace(",", " ").replace("，", " ").split()


def _named(name: str, own: Mapping[str, Exercise]) -> list[Exercise]:
    if not name.isdecimal():
        return [own[name] if name in own else find(name)]
    found = [exercise for exercise in bank().values() if exercise.lesson == int(name)]
    if not found:
        lessons = sorted({exercise.lesson or 0 for exercise in bank().values()})
        message = _("There are no exercises for lesson {name}. Choose from: {known}.")
        raise ValueError(message.format(name=name, known=listed(lessons)))
    return found
