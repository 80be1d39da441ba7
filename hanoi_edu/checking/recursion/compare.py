"""Whether one call did what its spec asks for. Nothing here is worded."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.checking.moves.between import MovesRun, faults_in_runs
from hanoi_edu.checking.recursion.task import Expected
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.observations import Outcome, Work
from hanoi_edu.checking.running.records import Damaged
from hanoi_edu.checking.running.source import define, new_namespace
from hanoi_edu.checking.running.values import (
    canonical,
    fresh,
    is_pen,
    pack,
    same,
    unpack,
    without_extra_attributes,
)
from hanoi_edu.checking.specs import Arguments, Draws, Moves, Prints, Returns, Spec
from hanoi_edu.drawing.pen_marks import Comparison, PenMark, Sheet, draw_marks, extent_of
from hanoi_edu.drawing.svg import Picture

_MOST_LINES_SHOWN = 800
COLLECTIONS = (list, tuple, set, frozenset, range)
_given_names = lru_cache(maxsize=64)(new_namespace)


class Difference(Enum):
    """The part of a call's work that is wrong."""

    ENDING = auto()  # it crashed or was stopped
    RESULT = auto()
    OUTPUT = auto()
    MOVES = auto()
    DRAWING = auto()
    PEN_END = auto()
    CHANGE = auto()  # an argument does not end as the solution leaves it
    NOT_KEPT = auto()  # an argument does not end as it began


def is_right(
    spec: Spec, args: Arguments, expected: Expected | Work, got: Work, given: str = ""
) -> bool:
    """True if `got` is right for these arguments, whatever the way in which it was reached."""
    return difference(spec, args, expected, got, given) is None


def difference(
    spec: Spec, args: Arguments, expected: Expected | Work, got: Work, given: str = ""
) -> Difference | None:
    if got.ending:
        return Difference.ENDING
    match spec:
        case Returns():
            return _in_values(spec, args, expected, got, given)
        case Prints():
            order: Callable[[list[str]], object] = Counter if spec.any_order else list
            is_same = order(lines_in(expected.output)) == order(lines_in(got.output))
            return None if is_same else Difference.OUTPUT
        case Draws() if not drawings(expected, got).same:
            return Difference.DRAWING
        case Draws() if spec.same_end and not _same_end(expected.pens, got.pens):
            return Difference.PEN_END
        case Moves() if move_faults(spec, [args], [got])[0]:
            return Difference.MOVES
    return None


def _in_values(
    spec: Returns, args: Arguments, expected: Expected | Work, got: Work, given: str
) -> Difference | None:
    # Where the work is done in place and the solution returns nothing, any result will do.
    has_result = not spec.changes or expected.result is not None or bool(spec.accepts)
    gives_pen = is_pen(expected.result) and is_pen(got.result)
    has_result = has_result and not gives_pen
    if has_result and not is_right_result(spec, args, expected.result, got.result, given):
        return Difference.RESULT
    if (spec.changes or gives_pen) and expected.pens and not drawings(expected, got).same:
        return Difference.DRAWING
    if spec.changes and wrong_change(expected.arguments, got) is not None:
        return Difference.CHANGE
    if spec.changes is False and wrong_argument(got.made or as_given(args, given), got) is not None:
        return Difference.NOT_KEPT
    return None


def is_right_result(spec: Spec, args: Arguments, expected: Any, got: Any, given: str = "") -> bool:
    """True if the value `got` is right, where the solution returns `expected`."""
    try:
        if isinstance(spec, Returns) and spec.accepts:
            return (expected is None and got is None) or _is_accepted(spec, args, got, given)
        if isinstance(spec, Returns) and spec.any_order and isinstance(expected, COLLECTIONS):
            got = without_extra_attributes(expected, got)
            return isinstance(got, COLLECTIONS) and unmatched(expected, got) == ([], [])
    except OverflowError:
        return False
    return same(expected, got) or same(expected, without_extra_attributes(expected, got))


@lru_cache(maxsize=64)
def _approver(source: str, given: str) -> Callable[..., Any]:
    return define(source, "accepts", given)


def _is_accepted(spec: Returns, args: Arguments, result: Any, given: str) -> bool:
    """A result of a shape that makes `accepts` fail is not approved."""
    canonical(result)
    accepts = _approver(spec.accepts, given)
    done = run(accepts, [unpack(pack(result)), *fresh(args, accepts.__globals__)])
    return not done.failed and bool(done.result)


def unmatched(expected: Any, got: Any) -> tuple[list[Any], list[Any]]:
    """The items that `got` lacks, and those that it has too many of."""
    canonical(got)

    def surplus(items: Any, others: Any) -> list[Any]:
        left = Counter(map(canonical, others))
        found = []
        for item in sorted(items, key=canonical) if isinstance(items, set) else items:
            left[key := canonical(item)] -= 1
            if left[key] < 0:
                found.append(item)
        return found

    return surplus(expected, got), surplus(got, expected)


def wrong_argument(expected: Arguments, got: Work) -> int | None:
    """The index of the first argument that ended otherwise. Pens are compared by their drawing."""
    if len(expected) != len(got.arguments):
        raise Damaged("expected other arguments")
    pairs = enumerate(zip(expected, got.arguments, strict=True))
    return next((i for i, pair in pairs if not is_pen(pair[0]) and not same(*pair)), None)


def wrong_change(expected: Arguments, got: Work) -> int | None:
    """Like `wrong_argument`, for arguments that are meant to change."""
    cut = without_extra_attributes(expected, got.arguments)
    return wrong_argument(expected, replace(got, arguments=cut))


def as_given(args: Arguments, given: str) -> Arguments:
    """An input before any call has changed it, in the form of an Outcome's arguments."""
    return tuple(unpack(pack(arg)) for arg in fresh(args, _given_names(given)))


def lines_in(output: str) -> list[str]:
    return [line.rstrip() for line in output.splitlines() if line.strip()]


def move_faults(
    spec: Moves, inputs: Sequence[Arguments], outcomes: Sequence[Work]
) -> list[Feedback | None]:
    """The fault in each outcome's moves. All are read together, as one may explain another."""
    runs = [
        MovesRun(got.result, "" if spec.returns else got.output, *spec.ends_of(args))
        for args, got in zip(inputs, outcomes, strict=False)
    ]
    return faults_in_runs(runs, spec.rules, fixed_form=spec.form != "any")


def drawings(expected: Expected | Work, got: Work) -> Comparison:
    return Comparison(_lines(got.pens), _lines(expected.pens))


def fullest_drawing(outcomes: list[Outcome]) -> Picture | None:
    """The drawing with the most lines, of those that are small enough to save with a verdict."""
    drawn = [_lines(outcome.pens) for outcome in outcomes]
    lines = max((each for each in drawn if len(each) <= _MOST_LINES_SHOWN), key=len, default=[])
    marks = [PenMark("stroke", ((x1, y1), (x2, y2)), "black") for x1, y1, x2, y2 in lines]
    return draw_marks(marks, Sheet(extent_of(marks), 360, 240)) if marks else None


def _lines(pens: list[Any]) -> list[list[float]]:
    """What these unpacked pens drew. One whose drawing was too large to pack gives nothing."""
    try:
        drawn = [line for pen in pens if is_pen(pen) for line in pen.lines]
        lines = [[float(x1), float(y1), float(x2), float(y2)] for x1, y1, x2, y2 in drawn]
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise Damaged("expected a drawing") from error
    if not all(abs(number) < 1e110 for line in lines for number in line):
        raise Damaged("expected a drawing")
    return lines


def pen_end(pens: list[Any]) -> tuple[float, float, float]:
    """Where the first pen stands, and its heading in degrees."""
    try:
        (x, y), heading = pens[0].position, pens[0].heading
        return float(x), float(y), float(heading)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise Damaged("expected a pen") from error


def _same_end(expected: list[Any], got: list[Any]) -> bool:
    (*wanted, wanted_heading), (*reached, heading) = pen_end(expected), pen_end(got)
    return math.dist(wanted, reached) < 0.01 and (heading - wanted_heading + 0.01) % 360 < 0.02
