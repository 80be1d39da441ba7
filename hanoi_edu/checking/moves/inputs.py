"""Take in what check_moves is given, within a size limit: as lines, or as a list's Reading."""

import io
import re
import reprlib
from collections.abc import Iterable
from itertools import islice
from os import PathLike
from typing import Any

from hanoi_edu.checking.moves.model import LIST, MOST_MOVES, Reading, Unreadable
from hanoi_edu.language import _
from hanoi_edu.language.decoding import decode
from hanoi_edu.puzzle.solution import Solution

MOST_CHARACTERS = 200_000_000  # or bytes, for a file
_COLOUR = r"\x1b\[[0-9;?]{0,20}[A-Za-z]"


def take_in(given: Any) -> list[str] | Reading:
    if isinstance(given, PathLike):
        with open(given, "rb") as file:
            return take_in(file)
    if isinstance(given, io.BufferedIOBase):
        given = given.read(MOST_CHARACTERS + 1)
    if isinstance(given, str | bytes | bytearray):
        return _split_lines(given)
    if callable(given):
        raise TypeError(_("check_moves takes moves. To check a function, use he.diagnose."))
    if not isinstance(given, Iterable) or isinstance(given, set | frozenset | dict):
        raise TypeError(
            _(
                "check_moves takes a text or a list of moves, but it was given {kind}. If your "
                "function prints its moves, paste them between triple quotes, or use he.diagnose."
            ).format(kind="None" if given is None else type(given).__name__)
        )
    size = _tower_size(given) if isinstance(given, Solution) else None
    items = list(islice(given, MOST_MOVES + 1))  # a generator may be endless
    _limit(len(items), MOST_MOVES)
    if items and all(isinstance(item, str) for item in items):
        return _split_lines("\n".join(item.rstrip("\r\n") for item in items))
    return _read_list(items, size)


def without_colour(text: str) -> str:
    return re.sub(_COLOUR, "", text) if "\x1b" in text else text


def _limit(amount: int, most: int) -> None:
    if amount > most:
        reason = _(
            "This is too much to check. The limit is {size} MB and {lines:,} lines or moves."
        )
        raise Unreadable(
            reason.format(size=MOST_CHARACTERS // 10**6, lines=MOST_MOVES),
            _("Run your program with fewer disks. A mistake nearly always shows with 3, 4 or 5."),
        )


def _split_lines(text: str | bytes | bytearray) -> list[str]:
    _limit(len(text), MOST_CHARACTERS)
    if not isinstance(text, str):
        text = decode(re.sub(_COLOUR.encode(), b"", text)).text  # colour codes pass for binary
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    _limit(text.count("\n"), MOST_MOVES)
    return without_colour(text).split("\n")


def _tower_size(solution: Solution) -> int:
    _limit(solution.count, MOST_MOVES)
    if len(set(solution.start)) > 1 or solution.rules.copies > 1:
        raise Unreadable(
            _("These moves do not start from an ordinary tower on one peg."),
            _("Use he.replay to watch them."),
        )
    return len(solution.start)


def as_move(item: Any) -> tuple[int | None, str, str] | None:
    """The disk, source and target in a pair, or in a triple with the disk at either end."""
    if not isinstance(item, tuple | list):
        return None
    match item:
        case [str() | int() as source, str() | int() as target]:
            return None, str(source), str(target)
        case [int() as disk, str() | int() as source, str() | int() as target] | [
            str() as source,
            str() | int() as target,
            int() | None as disk,
        ]:
            return disk, str(source), str(target)
    return None


def _read_list(items: list[Any], size: int | None) -> Reading:
    moves, disks = [], []
    for number, item in enumerate(items, 1):
        if (move := as_move(item)) is None:
            reason = _("Item {number} is not a move: `{item}`.")
            raise Unreadable(
                reason.format(number=number, item=reprlib.repr(item)),
                _('Give each move as a pair like `("A", "C")`, or a triple like `(1, "A", "C")`.'),
            )
        disks.append(move[0])
        moves.append(move[1:])
    return Reading(LIST, moves, disks=disks if any(disks) else (), size=size)
