"""What each marker last said about an answer. It tells a correction from a disagreement.

A marker is the browser in which the page of written answers was filled in, or else the place of
a file of marks, or marks.csv itself.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

UNKNOWN = ""  # the marker of a mark from a history of format 1
BY_HAND = "marks.csv"


@dataclass(frozen=True)
class Opinion:
    marker: str
    file: str  # as it is shown to the teacher
    points: float | None
    comment: str
    version: str  # of the answer that was marked
    time: float
    stands: bool = True  # False once it has been knowingly replaced


Opinions = tuple[Opinion, ...]  # at most one of each marker


def marker_of(path: Path) -> str:
    """A browser saves "marks.csv" again as "marks (1).csv", so both have one marker."""
    return str(path.resolve().with_name(re.sub(r" ?\(\d+\)$", "", path.stem) + path.suffix))


def standing(opinions: Iterable[Opinion]) -> Opinions:
    """Those that give points and have not been replaced."""
    return tuple(each for each in opinions if each.stands and each.points is not None)


def rivals(opinions: Opinions) -> Opinions:
    """The standing opinions, if their points differ."""
    found = standing(opinions)
    return found if len({each.points for each in found}) > 1 else ()


def with_opinion(opinions: Opinions, new: Opinion, replaced: Opinions) -> Opinions:
    others = (each for each in opinions if each.marker != new.marker)
    return (*(replace(each, stands=False) if each in replaced else each for each in others), new)
