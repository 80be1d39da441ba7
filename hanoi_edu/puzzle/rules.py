"""What a move is, and which moves are allowed.

Disks are numbered from 1, the smallest. A position is one peg letter per disk, smallest first:
"BBA" has disks 1 and 2 on B, and disk 3 on A.
"""

import operator
import reprlib
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple
from unicodedata import normalize

from hanoi_edu.language import N_, _, listed

MAX_DISKS = 1000
PEG_LETTERS = "ABCDEFGH"

# The playable board shows the same sentences, so they stand here as templates.
REFUSALS = {
    "same": N_("The disk is already on {source}. A move needs two different pegs."),
    "empty": N_("Peg {source} is empty, so there is no disk to take."),
    "forbidden": N_("These rules allow no move from {source} to {target}."),
    "larger": N_("Disk {disk} cannot go on disk {under}: it is larger."),
}


class Move(NamedTuple):
    disk: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.disk}: {self.source} -> {self.target}"


def whole_number(value: Any, name: str, low: int, high: int) -> int:
    """Return `value` as an int, or say why `name` cannot be that."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(
            _(
                "{name} must be a whole number, written without quotes or a decimal point. "
                "It was {value}."
            ).format(name=name, value=reprlib.repr(value))
        )
    number = operator.index(value)
    if not low <= number <= high:
        raise ValueError(
            _("{name} must be from {low} to {high}. It was {value}.").format(
                name=name, low=low, high=short_number(high), value=short_number(number)
            )
        )
    return number


def disk_count(n: Any, most: int = MAX_DISKS) -> int:
    return whole_number(n, _("The number of disks"), 0, most)


def short_number(number: int) -> str:
    """All the digits if they fit on a line, else a power of ten."""
    if abs(number) < 10**30:
        return f"{number:,}"
    from decimal import Decimal

    return "≈" + f"{Decimal(number):.2e}".replace("e+", " × 10^")


@dataclass(frozen=True)
class Rules:
    """A version of the puzzle. The tower starts on A and must end on the last peg.

    `allowed` lists the moves that may be made, such as "AB BC CA"; by default, all of them.
    `copies` is the number of disks of each size: 2 gives double disks.
    """

    pegs: int = 3
    allowed: str | None = None
    copies: int = 1

    def __post_init__(self) -> None:
        whole_number(self.pegs, _("The number of pegs"), 3, len(PEG_LETTERS))
        whole_number(self.copies, _("The number of disks of each size"), 1, 2)
        every = [a + b for a, b in permutations(self.letters, 2)]
        written = every if self.allowed is None else self.allowed
        if isinstance(written, list | tuple | set):
            written = " ".join(map(str, written))
        named = str(written).upper().replace(",", " ").split()
        for pair in named:
            if pair not in every:
                raise ValueError(
                    _(
                        "{pair!r} is not a move between the pegs {letters}. Write each allowed "
                        'move as two letters, with spaces between moves: "AB BC CA".'
                    ).format(pair=pair, letters=listed(self.letters))
                )
        object.__setattr__(self, "allowed", " ".join(pair for pair in every if pair in named))

    @property
    def letters(self) -> str:
        return PEG_LETTERS[: self.pegs]

    @property
    def pairs(self) -> list[str]:
        """The allowed moves, each as two letters."""
        return str(self.allowed).split()

    def size(self, disk: int) -> int:
        return (disk + self.copies - 1) // self.copies

    def tower(self, n: int, peg: str = "A") -> str:
        """The position with all disks of n sizes on one peg."""
        return peg * (disk_count(n) * self.copies)

    def start(self, n_or_position: Any) -> str:
        """A position, or a tower of n on A."""
        given = n_or_position
        return self.position(given) if isinstance(given, str) else self.tower(given)

    def position(self, letters: Any) -> str:
        """Return `letters` as a position, or say why it is not one."""
        position = normalize("NFKC", letters).upper() if isinstance(letters, str) else None
        if position is None or set(position) - set(self.letters):
            raise ValueError(
                _(
                    "{value} is not a position. Write one peg letter ({letters}) for each disk, "
                    'smallest disk first, in quotes: "BBA".'
                ).format(value=reprlib.repr(letters), letters=listed(self.letters))
            )
        disk_count(len(position) // self.copies)
        return position


CLASSIC = Rules()


def as_rules(rules: Any) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(_('Give the rules in this form: he.Rules(allowed="AB BC CA").'))
    return rules


class Board:
    """Pegs with disks on them. It makes legal moves, and gives its reason for refusing others."""

    def __init__(self, position: str, rules: Rules = CLASSIC) -> None:
        position = rules.position(position)
        self.rules = rules
        self.disks = len(position)
        self.stacks: dict[str, list[int]] = {peg: [] for peg in rules.letters}  # bottom first
        for disk in range(self.disks, 0, -1):
            self.stacks[position[disk - 1]].append(disk)

    @property
    def position(self) -> str:
        peg_of = {disk: peg for peg, stack in self.stacks.items() for disk in stack}
        return "".join(peg_of[disk] for disk in sorted(peg_of))

    def refusal(self, source: str, target: str, names: tuple[str, str] | None = None) -> str | None:
        """Why this move is illegal, or None. `names` are the learner's words for the two pegs."""
        disk = (self.stacks.get(source) or [0])[-1]
        under = (self.stacks.get(target) or [0])[-1]
        if source == target:
            reason = "same"
        elif source + target not in self.rules.pairs:
            reason = "forbidden"
        elif not disk:
            reason = "empty"
        elif under and self.rules.size(disk) > self.rules.size(under):
            reason = "larger"
        else:
            return None
        source, target = names or (source, target)
        return _(REFUSALS[reason]).format(source=source, target=target, disk=disk, under=under)

    def move(self, source: str, target: str) -> Move:
        if reason := self.refusal(source, target):
            raise ValueError(reason)
        self.stacks[target].append(self.stacks[source].pop())
        return Move(self.stacks[target][-1], source, target)
