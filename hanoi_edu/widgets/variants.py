"""Other rules: their road maps, and two ways to test a guess at their cost against search."""

from collections.abc import Callable
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNREADABLE, WRONG, Feedback
from hanoi_edu.drawing.roads import SIDE, draw_roads
from hanoi_edu.drawing.svg import Picture, columns, text
from hanoi_edu.language import _, joined, listed
from hanoi_edu.puzzle.rules import CLASSIC, Rules, as_rules, whole_number
from hanoi_edu.puzzle.search import most_disks, search
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.record import record
from hanoi_edu.widgets.live import Live

LAB_DISKS = 6
QUICK_SEARCH = 20_000  # positions


def roads(*rule_sets: Rules) -> Picture:
    """The allowed moves of each set of rules as a map, side by side."""
    maps = [draw_roads(as_rules(rules)) for rules in rule_sets or [CLASSIC]]
    pitch = SIDE + 24
    return Picture(
        "".join(picture.at(pitch * index + 12, 0) for index, picture in enumerate(maps)),
        pitch * len(maps),
        max(picture.height for picture in maps),
        joined(picture.alt for picture in maps),
    )


def rule_lab() -> Live:
    """Switch moves on and off, and test a guessed recurrence against search."""
    words = {
        "moves": _("Allowed moves"),
        "target": _("From A to"),
        "double": _("Double disks"),
        "guess": _("Your guess"),
        "timesLast": _("The number that multiplies F(n − 1)"),
        "timesEarlier": _("The number that multiplies F(n − 2)"),
        "plus": _("The number added"),
        "search": _("Search"),
        "noWay": _("no way"),
        "fits": _("Your guess fits every row. Can you say why?"),
        "fails": _("For n = {n}, your guess gives {guess} but search finds {truth}."),
        "stuck": _("With these moves there is no way for n = {n}."),
        "blank": _("Type a whole number in each box."),
    }
    pairs = ["AB", "BC", "CA", "BA", "CB", "AC"]  # a row of clockwise moves, and their opposites
    data = {"svg": draw_roads(CLASSIC).svg, "pairs": pairs, "disks": LAB_DISKS, "words": words}
    return Live("rulelab", data, _lab_still())


def _lab_still() -> Picture:
    picture = draw_roads(CLASSIC)
    counts = [_fewest(n, CLASSIC, "C") for n in range(LAB_DISKS + 1)]
    rows: list[tuple[object, ...]] = [("n", _("Search"), "2 × F(n − 1) + 1")]
    rows += [(n, counts[n], f"2 × {counts[n - 1]} + 1 ✓") for n in range(1, LAB_DISKS + 1)]
    table = "".join(
        text(cell, x, 28 + 26 * line, 15, font_weight=None if line else 600)
        for line, row in enumerate(rows)
        for cell, x in zip(row, (280, 350, 470), strict=True)
    )
    found = _("Search finds these counts: {counts}.").format(counts=listed(counts[1:]))
    return Picture(picture.body + table, 560, picture.height, f"{picture.alt} {found}")


def against_search(
    guess: Callable[[int], Any],
    rules: Rules = CLASSIC,
    target: str | None = None,
    up_to: int | None = None,
) -> Feedback:
    """Compare `guess(n)` with the fewest moves that take n disks from A to target.

    It tries n = 1 to `up_to`: by default, as far as search is quick. A guess of None means
    that there is no way.
    """
    if not callable(guess):
        raise TypeError(
            _("Give the name of your function, without brackets: he.show.against_search(count).")
        )
    rules = as_rules(rules)
    target = rules.letters[-1] if target is None else target
    if not isinstance(target, str) or target.upper() not in list(rules.letters):
        message = _("The target must be one of the pegs {letters}, in quotes.")
        raise ValueError(message.format(letters=listed(rules.letters)))
    most = most_disks(rules) // rules.copies
    if up_to is None:
        up_to = max(n for n in range(most + 1) if rules.pegs ** (n * rules.copies) <= QUICK_SEARCH)
    up_to = whole_number(up_to, "up_to", 1, most)

    rows, first_miss = [], None
    for n in range(1, up_to + 1):
        run = record(guess, [n], lines=False)
        if run.error is not None or run.stopped:
            headline = _("Your function gave no answer for n = {n}.").format(n=n)
            return Feedback(UNREADABLE, headline, (run.explanation,))
        truth = _fewest(n, rules, target)
        if not isinstance(run.result, int | float) and (run.result, truth) != (None, None):
            message = _("For n = {n} your function returned {value}. It should return a number.")
            return Feedback(UNREADABLE, message.format(n=n, value=f"`{describe(run.result)}`"))
        fits = run.result == truth
        found = _("no way") if truth is None else str(truth)
        rows.append((str(n), describe(run.result, 20), found, "✓" if fits else "✗"))
        first_miss = first_miss or (None if fits else n)
    if first_miss:
        headline = _("Search disagrees, first at n = {n}.").format(n=first_miss)
    else:
        headline = _("Search agrees from n = 1 to {n}.").format(n=up_to)
    return Feedback(WRONG if first_miss else RIGHT, headline, code=_aligned(rows))


def _fewest(n: int, rules: Rules, target: str) -> int | None:
    way = search(n, rules.tower(n, target), rules)
    return None if way is None else way.count


def _aligned(rows: list[tuple[str, str, str, str]]) -> str:
    """Words stand in every line, as a heading in Chinese would not line up with its column."""
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    padded = (map(str.rjust, row, widths) for row in rows)
    line = _("n = {n}   your guess: {guess}   search: {truth}   {mark}")
    return "\n".join(
        line.format(n=n, guess=guess, truth=truth, mark=mark) for n, guess, truth, mark in padded
    )
