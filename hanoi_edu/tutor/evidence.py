"""Weigh all that points to a line: the trace, hints, and edits that mend the function."""

from collections import defaultdict
from math import hypot
from typing import NamedTuple

from hanoi_edu.checking.running.call import Place
from hanoi_edu.tutor.candidates import EditOrigin
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.plausibility import Signs, weight_of
from hanoi_edu.tutor.repair import Extent, Repair, RepairSearch

# Each pair is for a function without a solution, and for one with a solution.
SURE = (0.9, 0.8)  # a line's share of all weight, with which the search ends early
_UNTRIED = (6, 3)  # the weight of the untried edits, as a multiple of the next one's
_FAR_FETCHED = (1, 0)  # and that of the later round
_ENOUGH, _ENOUGH_IN_EXERCISE = 0.72, 0.5  # the share with which a line is named
_FURTHER_DOUBT = 1.5  # of weak clues, where the inputs were not chosen to find each slip
_ALIKE = 0.3  # of its weight is left to a repair of another line that acts as the leader's does
_SLIGHT = 0.2  # of the best clue's weight; a lighter one has no say in the kind of fault
_LEAST_LUCK = -4


class Clue(NamedTuple):
    places: tuple[Place, ...]  # none for the possibility that no clue points to the fault
    signs: Signs
    weight: float
    source: Repair | Finding | None

    @property
    def results(self) -> tuple[str, ...] | None:
        return self.source.results if isinstance(self.source, Repair) else None


class Leader(NamedTuple):
    place: Place | None  # the line with the most weight
    weight: float
    total: float  # that of all clues


class LineEvidence:
    def __init__(self, search: RepairSearch, seen: Finding) -> None:
        self.search, self._luck = search, max(search.tests.luck, _LEAST_LUCK)
        self.clues: list[Clue] = []
        run = search.failing.run
        self._add({"doubt": 1, "luck": self._luck, "doubt after an error": run.failed}, None)
        if seen.place:
            kinds = {"endless run": bool(run.trace.stopped), "error": seen.fault == "crash"}
            self._add({"trace": 1, **kinds}, seen)
        for kind, found in search.candidates.hints:
            self._add({kind: 1}, found)

    def _add(self, signs: Signs, source: Repair | Finding | None) -> None:
        places = {source.place if source else None, getattr(source, "partner", None)}
        signs = signs | {"solution": self.search.trials.has_solution}
        if isinstance(source, Repair) and source.extent is not Extent.PART:
            signs["luck of a repair"] = self._luck
        self.clues.append(Clue(tuple(filter(None, places)), signs, weight_of(signs), source))

    def gather(self) -> None:
        """Try the edits, likeliest first, until one line stands out or none is left."""
        search, leader = self.search, Leader(None, 0, 1)
        column = search.trials.has_solution
        for candidates in search.candidates.rounds():
            for candidate in candidates:
                untried = _UNTRIED[column] * candidate.weight + _FAR_FETCHED[column]
                if leader.weight > SURE[column] * (leader.total + untried):
                    return
                if not search.is_spent and (repair := search.attempt(candidate)):
                    self._add(repair.signs, repair)
                    leader = self.leader()
            if search.is_spent:
                break
        repairs = (each.source for each in self.clues if isinstance(each.source, Repair))
        if all(each.candidate.origin is EditOrigin.GRAFT for each in repairs):
            for repair in search.partial_repairs():
                self._add(repair.signs, repair)

    def leader(self) -> Leader:
        place = _heaviest([(clue.places, clue.weight) for clue in self.clues]).place
        results = next((clue.results for clue in self._of_line(place)), None)
        weights = []
        for clue in self._unexplained():
            is_alike = results is not None and clue.results == results and place not in clue.places
            weights.append((clue.places, clue.weight * (_ALIKE if is_alike else 1)))
        return _heaviest(weights)

    def _unexplained(self) -> list[Clue]:
        """Without the facts that a repair accounts for.

        One that a solution finds right accounts for all, and one that reads a lost value for that.
        """
        if any(clue.results == () for clue in self.clues):
            return [clue for clue in self.clues if not isinstance(clue.source, Finding)]
        is_read = any(clue.signs.get("odder code", 0) <= -1 for clue in self.clues)
        return [clue for clue in self.clues if not (is_read and "unread value" in clue.signs)]

    def _of_line(self, place: Place | None) -> list[Clue]:
        return sorted((c for c in self.clues if place in c.places), key=lambda c: -c.weight)

    def best(self) -> tuple[Place | None, list[Repair | Finding]]:
        """The leading line, and its weightiest clues. There are none unless it stands out."""
        place, weight, total = self.leader()
        clues, enough = self._of_line(place), _ENOUGH_IN_EXERCISE
        if place and clues and not self.search.trials.is_exercise:
            enough = _ENOUGH
            total += _FURTHER_DOUBT if self._is_weak(clues[0], place) else 0
        clues = clues if weight >= enough * total else []
        sources = (clue.source for clue in clues if clue.weight >= _SLIGHT * clues[0].weight)
        return place, [each for each in sources if each]

    def _is_weak(self, clue: Clue, place: Place) -> bool:
        trials = self.search.trials
        if isinstance(clue.source, Repair):
            edit, origin = clue.source.candidate.edit, clue.source.candidate.origin
            return trials.has_solution and origin is EditOrigin.GRAFT and not edit.fault
        # The call that repeats is often right, where a test before it is not.
        is_endless = bool(clue.signs.get("endless run"))
        return is_endless and not trials.program.always_recurses(place.function)


def _heaviest(weights: list[tuple[tuple[Place, ...], float]]) -> Leader:
    """Further clues for the same lines count for less than the first."""
    groups: dict[frozenset[Place], float] = defaultdict(float)
    for places, weight in weights:
        groups[frozenset(places)] = hypot(groups[frozenset(places)], weight)
    lines: dict[Place, float] = defaultdict(float)
    for group, weight in groups.items():
        for place in sorted(group):
            lines[place] += weight
    best = max(lines, key=lines.__getitem__, default=None)
    return Leader(best, lines[best] if best else 0, sum(groups.values()))
