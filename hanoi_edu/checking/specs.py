"""What a function must do to be right. docs/exercises.md explains every field.

`recursive` is True if recursion is required, False if it is forbidden, and None if either will
do. `forbid` names constructs, built-ins, methods or modules that the answer may not use.
"""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from hanoi_edu.checking.inputs import Arguments as Arguments
from hanoi_edu.checking.inputs import WithInputs, size_of
from hanoi_edu.puzzle.rules import CLASSIC, Rules

MovesForm = Literal["any", "printed", "pairs"]  # "pairs": it returns a list of (source, target)


@dataclass(frozen=True)
class Returns(WithInputs):
    """For each input, it returns what the solution returns.

    `most_calls` and `most_depth` take an input's arguments, and give its limit.
    """

    recursive: bool | None = True
    most_calls: Callable[..., int] | None = None
    _: KW_ONLY
    most_depth: Callable[..., int] | None = None
    any_order: bool = False  # of the result's items
    form: Literal["any", "list"] = "any"  # "list": even with `any_order`, a set will not do
    accepts: str = ""  # the source of `def accepts(result, *arguments)`, which approves a result
    changes: bool | None = None  # arguments end as the solution leaves them; False: as they began
    generator: bool = False  # the call must give a generator, which yields the result's items
    forbid: Sequence[str] = ()

    def __post_init__(self) -> None:
        if isinstance(self.accepts, str):
            object.__setattr__(self, "accepts", textwrap.dedent(self.accepts).strip())


@dataclass(frozen=True)
class Prints(WithInputs):
    """For each input, it prints the lines that the solution prints."""

    recursive: bool | None = True
    _: KW_ONLY
    any_order: bool = False  # of the lines
    forbid: Sequence[str] = ()


@dataclass(frozen=True)
class Draws(WithInputs):
    """For each input, its `he.Pen` draws the lines that the solution's draws."""

    recursive: bool | None = True
    _: KW_ONLY
    same_end: bool = False  # the pen must end where the solution's does, facing the same way
    forbid: Sequence[str] = ()

    def _smallest_first(self, inputs: list[Arguments]) -> list[Arguments]:
        """The inputs, sorted first by the argument with the smallest values: usually the depth."""
        columns = [list(map(size_of, column)) for column in zip(*inputs, strict=False)]
        places = sorted(range(len(columns)), key=lambda place: max(columns[place]))
        return sorted(inputs, key=lambda args: [size_of(args[place]) for place in places])


@dataclass(frozen=True)
class Hanoi:
    """It solves the classic puzzle, in any style that `diagnose` can read.

    With `returns`, printing the moves is not enough: it must return or yield them.
    """

    recursive: bool | None = True
    returns: bool = False
    _: KW_ONLY
    form: MovesForm = "any"
    forbid: Sequence[str] = ()


@dataclass(frozen=True)
class Moves(WithInputs):
    """For each input, it returns, yields or prints a shortest list of moves under `rules`.

    `ends` takes the arguments and gives the start and goal positions. By default the first
    argument is n, and the tower goes from A to the last peg. Search says what is shortest.
    """

    rules: Rules = CLASSIC
    ends: Callable[..., tuple[str, str]] | None = None
    recursive: bool | None = True
    _: KW_ONLY
    returns: bool = False  # as in Hanoi
    form: MovesForm = "any"
    forbid: Sequence[str] = ()

    def ends_of(self, args: Arguments) -> tuple[str, str]:
        """The start and goal positions for one input."""
        if self.ends:
            return self.ends(*args)
        return self.rules.tower(args[0]), self.rules.tower(args[0], self.rules.letters[-1])


Spec = Returns | Prints | Draws | Hanoi | Moves


def inputs_of(spec: Spec) -> list[Arguments]:
    """Each chosen or drawn input as a tuple of arguments, smallest first."""
    return [] if isinstance(spec, Hanoi) else spec.all_inputs
